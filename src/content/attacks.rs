//! Definitions of creatures' attacks: the shape that each covers, and its timing.

use serde::{Deserialize, Serialize};

use crate::rules::Roll;
use crate::rules::id::define_id;

define_id! {
    /// The key of an entry in `attacks`.
    AttackId
}

/// An attack that a creature's phases can name. Its fields are those of [`FightingDef`].
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttackDef {
    pub style: AttackStyle,
    pub reach: f32,
    #[serde(default)]
    pub width: f32,
    pub wind_up: f32,
    #[serde(default)]
    pub lunge: f32,
    #[serde(default)]
    pub stall: f32,
    /// Replaces the creature's own damage.
    pub damage: Option<Roll>,
}

/// A creature's size, movement in combat, and attack. Distances are in tiles.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct FightingDef {
    pub style: AttackStyle,
    /// The radius of its body.
    pub radius: f32,
    pub reach: f32,
    /// The width of a lane or a spot, or the angle of a sweep in radians.
    pub width: f32,
    /// Seconds for which the attack is shown before it lands.
    pub wind_up: f32,
    /// How far the attack carries the creature forward.
    pub lunge: f32,
    /// Seconds for which it stands still afterwards.
    pub stall: f32,
    /// The distance that it likes to keep from its target, as a share of its reach.
    pub stand_off: f32,
    /// The share of its speed that it spends going round its target.
    pub circling: f32,
    /// Replaces the damage in its [`CreatureDef`](super::CreatureDef).
    pub damage: Option<Roll>,
}

/// The shape of the area that an attack hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AttackStyle {
    #[default]
    None,
    /// A straight strip ahead.
    Lane,
    /// An arc ahead.
    Sweep,
    /// A circle round the creature.
    Burst,
    /// A circle on the ground where its target stands.
    Spot,
    /// A spot that the creature also jumps to.
    Leap,
    /// All its attacks at once, each a lane.
    Arms,
}

impl FightingDef {
    /// Returns a copy with another attack, and the same size and movement.
    pub fn with_attack(self, AttackDef { style, reach, width, wind_up, lunge, stall, damage }: AttackDef) -> Self {
        Self { style, reach, width, wind_up, lunge, stall, damage, ..self }
    }
}
