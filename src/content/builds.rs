//! The types that `trades.toml` and `perks.toml` are read into: who a sailor is, and what they can become.

use serde::Deserialize;

use super::spoils::ArmDef;
use super::{AbilityDef, Enchantment, ThemeId};
use crate::rules::id::define_id;

define_id! {
    /// The key of an entry in `trades`.
    TradeId
}

/// A sailor with no trade named is the harpooner.
impl Default for TradeId {
    fn default() -> Self {
        Self("harpooner")
    }
}

define_id! {
    /// The key of an entry in `perks`.
    PerkId
}

/// A kind of sailor: a look, a weapon, a skill and a flaw.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TradeDef {
    pub name: String,
    /// The theme of perks that suits it.
    pub theme: ThemeId,
    /// Added to the rolled hit points.
    #[serde(default)]
    pub extra_health: i32,
    /// Added to the rolled Constitution.
    #[serde(default)]
    pub extra_breath: i32,
    /// The weapon that is used until another is found.
    pub arm: ArmDef,
    pub skill: AbilityDef,
    /// Its flaw, with any advantage that goes with it.
    pub flaw: Enchantment,
}

/// The tuning of burning, bleeding, oil, webs and kegs.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ElementRules {
    /// The damage a second of burning. Good air doubles it.
    pub burn: u32,
    /// The seconds for which a body burns when a flame touches it.
    pub catches_for: f32,
    /// The seconds for which lit oil burns.
    pub oil_burns: f32,
    /// Multiplies the speed of a creature on oil.
    pub oil_speed: f32,
    /// The seconds for which a web holds a creature.
    pub web_holds: f32,
    /// The damage to a snared body when its silk burns.
    pub silk_flash: u32,
    /// A bleeding body takes a point of damage for each so many tiles that it moves.
    pub bleed_tiles: f32,
    /// It takes a point for each so many seconds, too.
    pub bleed_seconds: f32,
    /// The damage of being thrown against a wall.
    pub slam: u32,
    /// The seconds after a stun or a snare in which a creature cannot suffer another.
    pub wary_for: f32,
    /// The seconds that a keg's fuse lasts.
    pub fuse: f32,
}
