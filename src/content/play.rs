//! The shape of `play.toml`.

use serde::{Deserialize, Serialize};

use super::Weapon;
use crate::rules::{Chance, Roll, Table};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayRules {
    pub explorer: ExplorerRules,
    pub crew: CrewRules,
    pub experience: ExperienceRules,
    pub harpoon: HarpoonRules,
    pub blows: BlowRules,
    pub air: AirRules,
    pub organs: OrganRules,
    pub stirring: StirringRules,
    pub wandering: WanderingRules,
    pub guards: GuardRules,
    pub remains: RemainsRules,
    pub way_out: WayOutRules,
    pub sea: SeaRules,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExplorerRules {
    pub hit_points: Roll,
    pub con: Roll,
    pub def: i32,
    pub sv: u32,
    pub mv: u32,
    pub attack_bonus: i32,
    pub radius: f32,
    pub torches: u32,
    pub torch_throw: f32,
    pub bandages: u32,
    pub bandage_heals: Roll,
    pub dodge: DodgeRules,
    pub halving_weight: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DodgeRules {
    pub distance: f32,
    pub seconds: f32,
    pub recovery: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HarpoonRules {
    pub thrust: Weapon,
    pub most_struck: usize,
    pub throw_range: f32,
    pub throw_speed: f32,
    pub reel_speed: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlowRules {
    pub glance: u32,
    pub knock_back: f32,
    pub winding_up_at_once: usize,
    pub aim_locks: f32,
    pub strikes_from: f32,
    pub closes: f32,
    pub notice: f32,
    pub lurkers_notice: f32,
    pub gives_up: f32,
    pub suction: u32,
    pub prone: f32,
    pub poison: u32,
    pub poison_rounds: Roll,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AirRules {
    pub good_breath: u32,
    pub thin_breath: u32,
    pub good_heals_per_minute: Roll,
    pub drowning: Roll,
    pub waterlogged_speed: f32,
    pub max_winded: u32,
    pub torch_minutes: Roll,
    pub rounds_per_winded: u32,
    pub winded_to_hit: u32,
    pub winded_def: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrganRules {
    pub acid: Roll,
    pub crawl_feet_per_round: f32,
    pub current_feet_per_round: f32,
    pub flood: Flood,
    pub wind: WindRules,
    pub mucus_speed: f32,
    pub ichor: HazardRules,
    pub gout: HazardRules,
    pub cough_warning: f32,
    pub yolk_warning: f32,
    pub last_heart_holds: f32,
    pub tongue: HazardRules,
    pub tongue_moves: Chance,
    pub cough: Chance,
    pub flare: Chance,
    pub pulse: Roll,
    pub pulse_rounds: u32,
    pub yolk: Roll,
    pub yolk_turns: Roll,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flood {
    pub rounds: u32,
    pub every: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemainsRules {
    pub gold: Roll,
    pub finds: Table<Supply>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Supply {
    Nothing,
    Torch,
    Bandage,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WayOutRules {
    pub wound: u32,
    pub heals: Roll,
    pub swim_feet_per_round: f32,
    pub halving_weight: f32,
    pub tow: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrewRules {
    pub aboard: usize,
    pub survivors: usize,
    pub hit_points: Roll,
    pub strikes_every: f32,
    pub hail: f32,
    pub leash: f32,
    pub slowness: f32,
    pub worth: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExperienceRules {
    pub per_hd: u32,
    pub levels: Vec<u32>,
    pub hit_points: Roll,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindRules {
    pub speed: f32,
    pub rounds: u32,
    pub every: u32,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct HazardRules {
    pub damage: Roll,
    pub radius: f32,
    pub warning: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StirringRules {
    pub after: f32,
    pub debris: HazardRules,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WanderingRules {
    pub every_turns: u32,
    pub chance: Chance,
    pub gold_per_face: u32,
    pub most_faces: u32,
    pub claimant_comes_after: f32,
    pub claimant_waits: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardRules {
    pub trap: HazardRules,
    pub mimic_waits: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeaRules {
    pub sign_seconds: f32,
    pub turns_up: u32,
    pub harpoon: Roll,
    pub reload: f32,
}
