//! Attacks: the shape that one covers, and its timing.

use serde::{Deserialize, Serialize};

use crate::rules::Roll;
use crate::rules::id::define_id;

define_id! {
    /// The key of an entry in `attacks`.
    AttackId
}

/// An attack that a creature's phases can name. Its fields are those of [`Fighting`].
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttackDef {
    pub style: Style,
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

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fighting {
    pub style: Style,
    pub radius: f32,
    pub reach: f32,
    /// Across a lane or a spot, or the angle of a sweep in radians.
    pub width: f32,
    pub wind_up: f32,
    pub lunge: f32,
    pub stall: f32,
    pub stand_off: f32,
    pub circling: f32,
    /// Replaces the damage in the stat line.
    pub damage: Option<Roll>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    None,
    Lane,
    Sweep,
    /// All round itself.
    Burst,
    /// On the ground where its quarry stands.
    Spot,
    /// The same, and it lands there.
    Leap,
    /// All its attacks at once, each a lane.
    Arms,
}

impl Fighting {
    /// The same body and footwork, with another attack.
    pub fn with(self, AttackDef { style, reach, width, wind_up, lunge, stall, damage }: AttackDef) -> Self {
        Self { style, reach, width, wind_up, lunge, stall, damage, ..self }
    }
}
