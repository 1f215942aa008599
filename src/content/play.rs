//! The types that `play.toml` is read into: the tuning of Act II's real-time play.
//!
//! Distances are in tiles and times in seconds, unless a name says otherwise.

use serde::{Deserialize, Serialize};

use super::features::FeatureRules;
use super::guardians::NerveRules;
use super::{ElementRules, Weapon};
use crate::rules::{Chance, Roll};

/// All the tuning of Act II's real-time play.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayRules {
    pub explorer: ExplorerRules,
    pub crew: CrewRules,
    pub experience: ExperienceRules,
    pub harpoon: HarpoonRules,
    pub blows: CombatRules,
    pub air: AirRules,
    pub elements: ElementRules,
    pub organs: OrganRules,
    pub sleep: SleepRules,
    pub features: FeatureRules,
    pub nerves: NerveRules,
    pub wandering: WanderingRules,
    pub guards: GuardRules,

    pub way_out: EscapeRules,
    pub sea: SeaRules,
}

/// The player's starting stats and supplies.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExplorerRules {
    pub hit_points: Roll,
    /// Constitution: the rounds for which breath can be held.
    pub con: Roll,
    /// Defence.
    pub def: i32,
    /// Saving throw.
    pub sv: u32,
    /// Movement rate.
    pub mv: u32,
    pub attack_bonus: i32,
    pub radius: f32,
    pub torches: u32,
    /// How far a torch can be thrown.
    pub torch_throw: f32,
    pub bandages: u32,
    /// Skins of air, which start full.
    pub air_skins: u32,
    pub bandage_heals: Roll,
    pub dodge: DodgeRules,
    /// The pounds of loot that halve the walking speed.
    pub halving_weight: f32,
}

/// The distance, duration and cooldown of the player's dodge.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DodgeRules {
    pub distance: f32,
    pub seconds: f32,
    pub recovery: f32,
}

/// The stats of the player's harpoon, thrust and thrown.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HarpoonRules {
    pub thrust: Weapon,
    /// The most creatures that one thrust hits.
    pub most_struck: usize,
    pub throw_range: f32,
    pub throw_speed: f32,
    pub reel_speed: f32,
}

/// The tuning of combat: hits, creatures' timing and senses, and conditions.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CombatRules {
    /// The damage of a hit that is not solid.
    pub glance: u32,
    pub knock_back: f32,
    /// The most creatures that may wind up an attack on one target at the same time.
    pub winding_up_at_once: usize,
    /// An attack follows its target until this long before it lands.
    pub aim_locks: f32,
    /// The share of its reach at which a creature begins an attack.
    pub strikes_from: f32,
    /// The share of its speed at which it comes on until its aim locks.
    pub closes: f32,
    /// The distance at which creatures notice the player.
    pub notice: f32,
    pub lurkers_notice: f32,
    /// How long a creature pursues a target that it has lost.
    pub gives_up: f32,
    /// The damage a round of a creature that has latched on.
    pub suction: u32,
    /// How long a knock-down lasts.
    pub prone: f32,
    /// The damage a round of poison.
    pub poison: u32,
    pub poison_rounds: Roll,
}

/// The rules of breath, drowning and being winded in good, thin and no air.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AirRules {
    /// The breath regained each round in good air.
    pub good_breath: u32,
    /// The breath regained each round in thin air.
    pub thin_breath: u32,
    pub good_heals_per_minute: Roll,
    pub drowning: Roll,
    /// Multiplies the speed of a waterlogged body.
    pub waterlogged_speed: f32,
    /// An air skin fills the lungs of every sailor within this distance.
    pub skin_reach: f32,
    pub max_winded: u32,
    /// How long a torch lasts in thin air.
    pub torch_minutes: Roll,
    /// The rounds of combat in thin air that add a level of being winded.
    pub rounds_per_winded: u32,
    /// The penalty to hit for each level of being winded.
    pub winded_to_hit: u32,
    /// The penalty to Defence for each level of being winded.
    pub winded_def: u32,
}

/// The damage and timing of each organ's hazards.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrganRules {
    /// The damage a round of the Stomach's acid.
    pub acid: Roll,
    pub crawl_feet_per_round: f32,
    pub current_feet_per_round: f32,
    pub flood: FloodRules,
    pub wind: WindRules,
    pub mucus_speed: f32,
    pub ichor: HazardRules,
    /// The burst of flame when a torch flares in the Air Bladder.
    pub gout: HazardRules,
    pub cough_warning: f32,
    pub yolk_warning: f32,
    /// How long the last Heart cannot die for, after its warning.
    pub last_heart_holds: f32,
    pub tongue: HazardRules,
    pub tongue_moves: Chance,
    pub cough: Chance,
    pub flare: Chance,
    /// The damage of the Heart's pulse, which comes every `pulse_rounds`.
    pub pulse: Roll,
    pub pulse_rounds: u32,
    /// The damage of burning yolk, which burns for `yolk_turns`.
    pub yolk: Roll,
    pub yolk_turns: Roll,
}

/// The timing of an organ's floods: for `rounds` out of `every` rounds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloodRules {
    pub rounds: u32,
    pub every: u32,
}

/// The rules for cutting through the wall of the Gills and swimming to the surface.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EscapeRules {
    /// The wall opens once it has taken more damage than this.
    pub wound: u32,
    /// The damage that the wall heals each round.
    pub heals: Roll,
    pub swim_feet_per_round: f32,
    /// The pounds of loot, for each swimmer, that halve the swimming speed.
    pub halving_weight: f32,
    /// Multiplies the swimming speed when the Ningen tows.
    pub tow: f32,
}

/// The number and stats of the ship's crew, and how they follow the player.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrewRules {
    pub aboard: usize,
    pub survivors: usize,
    pub hit_points: Roll,
    pub strikes_every: f32,
    /// Multiplies the wait for a follower's skill.
    pub skill_slowness: f32,
    /// The distance from which a castaway is found.
    pub hail: f32,
    /// The crew fight within this distance of the player.
    pub leash: f32,
    /// How late they react to an attack.
    pub slowness: f32,
    /// What each one who is rescued adds to the ending's grade.
    pub worth: u32,
}

/// The experience given for kills, and what levels cost and give.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExperienceRules {
    pub per_hd: u32,
    /// The experience needed for each new level.
    pub levels: Vec<u32>,
    /// The most seconds for which a choice of perks waits for a fight to end.
    pub offered_within: f32,
    /// How many perks of one theme add its mastery.
    pub mastery: usize,
    /// The gold that buys another choice of perks.
    pub reroll: u32,
    /// The hit points gained with each level.
    pub hit_points: Roll,
}

/// The speed of an organ's wind, which blows for `rounds` out of `every` rounds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindRules {
    pub speed: f32,
    pub rounds: u32,
    pub every: u32,
}

/// The damage, radius and seconds of warning of an area hazard.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct HazardRules {
    pub damage: Roll,
    pub radius: f32,
    pub warning: f32,
}

/// How often wandering monsters come, and when a claimant comes for its treasure.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WanderingRules {
    pub every_turns: u32,
    pub chance: Chance,
    /// Each so much gold carried adds one face to `chance`, up to `most_faces`.
    pub gold_per_face: u32,
    pub most_faces: u32,
    pub claimant_comes_after: f32,
    pub claimant_waits: f32,
}

/// The tuning of the traps and mimics that guard treasure.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardRules {
    pub trap: HazardRules,
    /// The seconds of looting after which a mimic wakes.
    pub mimic_waits: f32,
}

/// The timing of the fight with the beast at sea, and the ship's harpoon.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeaRules {
    /// How long the signs of the beast last before it surfaces.
    pub sign_seconds: f32,
    /// How many turns it stays at the surface.
    pub turns_up: u32,
    pub harpoon: Roll,
    pub reload: f32,
}

/// How sleeping creatures are disturbed. They wake when their disturbance reaches 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SleepRules {
    /// The player disturbs them from within this distance.
    pub radius: f32,
    /// How long they put up with a player who is careful.
    pub patience: f32,
    /// How long a watchful one puts up with anyone.
    pub watchful_patience: f32,
    /// Multiplies the disturbance of a lit torch.
    pub torch: f32,
    /// Multiplies the disturbance of moving or striking while they listen.
    pub noise: f32,
    /// They listen for the last `listens` seconds of each `every`.
    pub listens: f32,
    pub every: f32,
    /// How long they take to settle again.
    pub settles: f32,
}
