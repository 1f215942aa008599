//! Gathers what the autopilot may know: what the window would show a player, and what it showed before.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Autopilot, REACTION_SECONDS};
use crate::action::ai::creature::{Creature, Fleeing, MemberOf, Peaceful, WindUp};
use crate::action::breath::Breath;
use crate::action::clock::{Clock, seconds_to_ticks};
use crate::action::combat::conditions::{HeldBy, Poisoned};
use crate::action::combat::harpoon::Harpoon;
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{Ally, Dodge, Dormant, InSite, Player, Position, SiteContents, Velocity};
use crate::action::health::Health;
use crate::action::hit_zone::HitZone;
use crate::action::items::inventory::PlayerItems;
use crate::action::items::loot::{Loot, LootKind};
use crate::action::items::looting::Looting;
use crate::action::items::torches::{CarriedTorches, Doused};
use crate::action::outcome::DamageSource;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::content::{AirQuality, AttackStyle, Habit, Rulebook, Stat};
use crate::leviathan::Anatomy;
use crate::leviathan::bequest::Emigrant;
use crate::leviathan::emigrants::BargainState;
use crate::leviathan::exploration::Visited;
use crate::leviathan::organs::egg_cavity::Yolk;
use crate::leviathan::organs::gills::GillWall;
use crate::leviathan::organs::heart::PulseThreats;
use crate::leviathan::silk::SilkTrail;
use crate::leviathan::swim::{Swimming, swim_speed};
use crate::leviathan::wandering::TreasureClaim;

/// How many tiles the window shows to each side of its centre.
const VIEW_HALF_SIZE: Vec2 = Vec2::new(28.0, 16.0);
/// The most tiles that the view shifts from the player toward the middle of a room.
const MAX_VIEW_OFFSET: Vec2 = Vec2::new(12.0, 6.0);

/// A system parameter with all the game state from which the autopilot's [`PilotView`] is built.
#[derive(SystemParam)]
pub struct PilotSenses<'w, 's> {
    explorer: Single<
        'w,
        's,
        (
            Entity,
            (&'static Sailor, &'static Health, &'static Breath, &'static Dodge, &'static Harpoon),
            (&'static Position, Option<&'static InSite>, Option<&'static Swimming>),
            (Option<&'static HeldBy>, Has<Poisoned>, Has<Doused>),
        ),
        With<Player>,
    >,
    pub sites:
        Query<'w, 's, (&'static Site, Option<&'static SiteContents>, Option<&'static Visited>, Option<&'static Yolk>)>,
    creatures: Query<
        'w,
        's,
        (
            (
                Entity,
                &'static Creature,
                &'static Position,
                &'static Velocity,
                &'static MemberOf,
                Option<&'static WindUp>,
            ),
            (Has<Dormant>, Has<Fleeing>, Has<Peaceful>),
        ),
        Without<Ally>,
    >,
    hazards: Query<'w, 's, (&'static FloorHazard, &'static Position)>,
    loot: Query<'w, 's, (Entity, &'static Loot, &'static Position)>,
    castaways: Query<'w, 's, (Entity, &'static Position), (With<Sailor>, With<Dormant>)>,
    walls: Query<'w, 's, (&'static GillWall, &'static Position)>,
    claims: Query<'w, 's, &'static TreasureClaim>,
    tows: Query<'w, 's, (), (With<Ally>, With<Swimming>)>,
    items: PlayerItems<'w, 's>,
    pub pulses: PulseThreats<'w, 's>,
    looting: Res<'w, Looting>,
    torches: CarriedTorches<'w, 's>,
    emigrants: Query<'w, 's, (&'static Emigrant, &'static BargainState)>,
    silk: Option<Res<'w, SilkTrail>>,
    anatomy: Res<'w, Anatomy>,
    clock: Res<'w, Clock>,
    rulebook: Res<'w, Rulebook>,
}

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
    pub gold: u32,
    pub is_charted: bool,
    pub looting: Looting,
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
    /// The passage that the silk runs down.
    pub silk: Option<usize>,
    pub exit_wall: Option<(GillWall, Vec2)>,
}

impl PilotSenses<'_, '_> {
    /// Builds this tick's view, and adds what is seen to the autopilot's memory. Returns none in the open sea.
    pub fn observe(&self, pilot: &mut Autopilot) -> Option<PilotView<'_>> {
        let (me, (sailor, &health, &breath, &dodge, harpoon), (&Position(at), inside, _), state) = *self.explorer;
        let (held_by, is_poisoned, is_doused) = state;
        let (site, holds, visited, yolk) = self.sites.get(inside?.0).ok()?;
        let (now, here) = (*self.clock, || holds.into_iter().flat_map(RelationshipTarget::iter));
        // A wreck's rooms are dark until they are entered.
        let dark_from =
            site.cabins.get(visited.map_or(1, |visited| visited.cabins)).map_or(f32::MAX, |cabin| cabin.min.x - 1.0);
        let middle = at
            - (at * 0.55).clamp(-MAX_VIEW_OFFSET, MAX_VIEW_OFFSET)
                * f32::from(site.room.contains(at) && site.cabins.is_empty());
        let sees = |place: Vec2| (place - middle).abs().cmplt(VIEW_HALF_SIZE).all() && place.x < dark_from;
        let mut knows = |entity: Entity, place: Vec2| {
            pilot.noticed.contains(&entity) || sees(place) && pilot.noticed.insert(entity)
        };

        let mut view = PilotView {
            now,
            rulebook: &self.rulebook,
            site,
            at,
            sailor,
            health,
            breath,
            stats: self.items.stats(),
            gold: self.items.gold(),
            is_charted: self.items.is_map_revealed(),
            looting: *self.looting,
            dodge,
            has_the_harpoon: matches!(harpoon, Harpoon::Held(_)),
            holder: held_by.and_then(|holders| holders.iter().next()),
            is_poisoned,
            is_doused,
            has_light: self.torches.iter().any(|torch| torch.is_lit),
            is_flaring: false,
            pulses: self.pulses.is_dangerous(site.id),
            silk: self.silk.as_ref().filter(|silk| silk.site == site.id).and_then(|silk| silk.passage),
            yolk: yolk.copied(),
            foes: Vec::new(),
            threats: Vec::new(),
            loot: self
                .loot
                .iter_many(here())
                .filter(|(each, _, at)| knows(*each, at.0))
                .map(|(each, loot, at)| (each, *loot, at.0))
                .collect(),
            strangers: self
                .castaways
                .iter_many(here())
                .filter(|(each, at)| knows(*each, at.0))
                .map(|(each, at)| (each, at.0, Stranger::Castaway))
                .collect(),
            exit_wall: self.walls.iter_many(here()).next().map(|(wall, at)| (*wall, at.0)),
        };
        for ((entity, &creature, place, stride, member, wind_up), (is_dormant, is_fleeing, is_peaceful)) in
            self.creatures.iter_many(here())
        {
            let (line, is_claiming) = (&self.rulebook.bestiary[&creature.species], self.claims.contains(member.0));
            // One that lurks passes for bones.
            if !sees(place.0)
                || is_fleeing
                || creature.fighting.style == AttackStyle::None
                || is_dormant && line.has_habit(Habit::Lurks) && yolk.is_none()
            {
                continue;
            }
            if is_peaceful && !is_claiming {
                let stranger = match self.emigrants.get(entity) {
                    Ok((emigrant, parley)) => parley
                        .is_open()
                        .then_some(Stranger::Emigrant(emigrant, emigrant.can_be_paid(&self.items, &self.rulebook))),
                    Err(_) => Some(Stranger::Ningen),
                };
                view.strangers.extend(stranger.map(|stranger| (entity, place.0, stranger)));
                continue;
            }
            let gap = place.distance(at) - creature.fighting.radius;
            view.foes.push(SeenFoe {
                entity,
                creature,
                at: place.0,
                stride: stride.0,
                gap,
                is_awake: !is_dormant,
                is_claiming,
            });
            if let Some(wind_up) = wind_up {
                let (due, follows) = (wind_up.due, wind_up.target == me && now < wind_up.locks);
                view.threats.extend(wind_up.zones.iter().map(|&zone| Threat { zone, due, follows }));
            }
        }
        view.foes.sort_by(|a, b| a.gap.total_cmp(&b.gap));
        for (hazard, centre) in self.hazards.iter_many(here()) {
            view.is_flaring |= hazard.cause == DamageSource::FLAME && now.since(hazard.began) >= REACTION_SECONDS;
            view.threats.push(Threat { zone: hazard.zone(centre.0), due: hazard.due_at(), follows: false });
        }
        // It acts on the threats as they were a moment ago.
        pilot.glimpses.push_back((site.id, std::mem::take(&mut view.threats)));
        if pilot.glimpses.len() as u32 > seconds_to_ticks(REACTION_SECONDS)
            && let Some((place, threats)) = pilot.glimpses.pop_front()
        {
            view.threats = threats.into_iter().filter(|threat| place == site.id && now <= threat.due).collect();
        }

        let seen = site.doors.iter().filter(|door| sees(door.approach[0]) || sees(door.at));
        pilot.doors.extend(seen.map(|door| (site.id, door.passage)));
        let stretches = super::lookouts::lookout_points(site)
            .filter(|(_, lookout)| (*lookout - at).abs().cmplt(Vec2::new(13.0, 10.0)).all() && sees(*lookout));
        pilot.surveyed.entry(site.id).or_default().extend(stretches.map(|(stretch, _)| stretch));
        Some(view)
    }

    /// The air in a site that has been visited, as the map shows it.
    pub fn air_of(&self, site: &Site) -> AirQuality {
        self.anatomy.organs.get(site.id).map_or(AirQuality::Thin, |organ| organ.air)
    }

    /// Whether a site holds hostile creatures, and no treasure or wreck to fight them for, as Far Sight would show.
    pub fn has_foes_but_no_treasure(&self, site: &Site) -> bool {
        let holds = self.sites.iter().find(|(each, ..)| each.id == site.id).and_then(|(_, holds, ..)| holds);
        let held = || holds.into_iter().flat_map(RelationshipTarget::iter);
        let has_a_wreck = self.anatomy.organs.get(site.id).is_some_and(|organ| organ.contents.wreck.is_some());
        self.creatures.iter_many(held()).any(|(_, (.., is_peaceful))| !is_peaceful)
            && !has_a_wreck
            && !self.loot.iter_many(held()).any(|(_, loot, _)| matches!(loot.kind, LootKind::Treasure(_)))
    }

    /// Whether the swim up with this load takes more breath than is left. Spare health allows a little drowning.
    pub fn is_too_heavy_to_surface(&self) -> bool {
        let (_, (_, health, breath, ..), (.., swimming), _) = *self.explorer;
        let speed = swim_speed(&self.items, !self.tows.is_empty(), &self.rulebook);
        let rounds = swimming.map_or(0.0, |swimming| swimming.depth / speed);
        rounds
            > breath.left as f32 / self.items.stats().get(Stat::BreathCost) + (health.now.saturating_sub(1) / 5) as f32
    }
}
