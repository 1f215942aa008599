//! What the autopilot knows in one tick.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::ai::creature::{Creature, Sleeping};
use crate::action::breath::Breath;
use crate::action::builds::abilities::{Cooldowns, UsablePower};
use crate::action::clock::Clock;
use crate::action::components::{Dodge, Party};
use crate::action::health::Health;
use crate::action::hit_zone::HitZone;
use crate::action::items::loot::Loot;
use crate::action::items::looting::Looting;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::content::{PatchDef, Price, Rulebook};
use crate::leviathan::bequest::Emigrant;
use crate::leviathan::features::cache::Cache;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::organs::egg_cavity::Yolk;
use crate::leviathan::organs::gills::GillWall;
use crate::leviathan::swim::Swimming;

/// A hostile creature that the autopilot can see.
pub struct SeenFoe {
    pub entity: Entity,
    pub creature: Creature,
    pub at: Vec2,
    /// Its velocity, in tiles a second.
    pub stride: Vec2,
    /// The distance in tiles from the player to its edge.
    pub gap: f32,
    pub is_awake: bool,
    /// Whether it is asking for a treasure.
    pub is_claiming: bool,
    pub is_a_guardian: bool,
    /// Whether it will follow anywhere.
    pub is_hunting: bool,
    /// Whether it is snared, stunned or asleep.
    pub is_helpless: bool,
}

/// Someone not hostile whom the autopilot could go to meet.
#[derive(Clone, Copy)]
pub enum Stranger<'a> {
    Castaway,
    Ningen,
    /// An emigrant whose offer is still open, and whether she can be paid.
    Emigrant(&'a Emigrant, bool),
}

/// An attack or hazard that the autopilot has seen coming: where it will land, and when.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Threat {
    pub zone: HitZone,
    pub due: Clock,
    /// Whether it is still tracking the player.
    pub follows: bool,
}

/// A snapshot of what the autopilot knows in this tick, about the player and the site that they are in.
pub struct PilotView<'a> {
    pub now: Clock,
    pub rulebook: &'a Rulebook,
    pub site: &'a Site,
    pub at: Vec2,
    pub sailor: &'a Sailor,
    pub health: Health,
    pub breath: Breath,
    pub stats: &'a Stats,

    /// Whether it has read the shade's page, and so knows her weakness.
    pub knows_lives: bool,
    pub is_charted: bool,
    pub looting: Looting,
    pub cooldowns: &'a Cooldowns,
    pub powers: Vec<UsablePower<'a>>,
    /// The index in `powers` of the one that is on the button.
    pub chosen_power: usize,
    /// The fires on the floor that could burn it.
    pub fires: Vec<HitZone>,
    pub is_burning: bool,
    pub dodge: Dodge,
    pub has_the_harpoon: bool,
    /// A creature that has latched onto the player.
    pub holder: Option<Entity>,
    pub is_poisoned: bool,
    pub is_doused: bool,
    pub has_light: bool,
    /// Whether a flame hazard has been showing for long enough to react to.
    pub is_flaring: bool,
    /// Whether a Heart's pulse threatens this site.
    pub pulses: bool,
    pub yolk: Option<Yolk>,
    /// The hostile creatures in view, nearest first.
    pub foes: Vec<SeenFoe>,
    pub threats: Vec<Threat>,
    pub loot: Vec<(Entity, Loot, Vec2)>,
    pub strangers: Vec<(Entity, Vec2, Stranger<'a>)>,
    pub party: Party,
    /// How many relics have roused the beast.
    pub alarm: u32,
    /// Whether the site is full of water, or will be in a moment.
    pub is_flooded: bool,
    /// Whether it has a torch that would burn.
    pub has_a_dry_torch: bool,
    pub sleepers: Vec<SeenSleepers>,
    /// The caches that are still shut.
    pub caches: Vec<(Entity, Cache, Vec2)>,
    pub patches: Vec<(PatchDef, Vec2)>,
    pub pockets: Vec<Vec2>,
    /// The nerves that are ready to be struck.
    pub nerves: Vec<Vec2>,
    /// The prices of the site's caches and guardian that it could pay.
    pub affordable: Vec<Price>,
    pub exit_wall: Option<(GillWall, Vec2)>,
}

/// Sleepers or a waiting guardian that the autopilot has seen.
#[derive(Clone, Copy)]
pub struct SeenSleepers {
    /// The middle of their circle.
    pub at: Vec2,
    pub sleeping: Sleeping,
    /// The guardian, if that is who it is, and where it stands.
    pub guardian: Option<(Guardian, Vec2)>,
}

/// What the autopilot knows on the swim up.
pub struct SwimView {
    pub swimming: Swimming,
    pub breath: Breath,
    pub health: Health,
    pub air_skins: u32,
    /// The rounds of breath that the rest of the swim takes, less what its bubbles give.
    pub breath_needed: f32,
    /// How many feet across the next bubble is.
    pub bubble: Option<f32>,
    /// How many feet across the beast is about to bite, once that has shown for long enough to react to.
    pub bite: Option<f32>,
}
