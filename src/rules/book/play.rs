//! The shape of `play.toml`.

use serde::Deserialize;

use crate::rules::{Roll, Table};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayRules {
    pub explorer: ExplorerRules,
    pub harpoon: HarpoonRules,
    pub blows: BlowRules,
    pub air: AirRules,
    pub organs: OrganRules,
    pub remains: RemainsRules,
    pub way_out: WayOutRules,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExplorerRules {
    pub hit_points: Roll,
    pub con: Roll,
    pub def: i32,
    pub mv: u32,
    pub attack_bonus: i32,
    pub radius: f32,
    pub torches: u32,
    pub bandages: u32,
    pub bandage_heals: Roll,
    pub dodge: DodgeRules,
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
    pub damage: Roll,
    pub reach: f32,
    pub width: f32,
    pub recovery: f32,
    pub throw_range: f32,
    pub throw_speed: f32,
    pub reel_speed: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlowRules {
    pub glance: u32,
    pub winding_up_at_once: usize,
    pub notice: f32,
    pub suction: u32,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
}
