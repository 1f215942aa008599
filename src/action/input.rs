//! The input of each sailor. The player, the autopilot and the crew's AI all write it; the rules read nothing else.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::TICK;
use super::schedule::TickSet;

/// Seconds for which a press is kept, so that one that comes a little early still counts.
const PRESS_BUFFER_SECONDS: f32 = 0.2;

/// A button action that a sailor can be asked to perform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ActorAction {
    Thrust,
    Throw,
    Dodge,
    Loot,
    /// Accepts an offer. It shares a key with looting, but holding the key down does not repeat it.
    Bargain,
    Drop,
    /// Douses or relights the torch.
    Torch,
    ThrowTorch,
    Bandage,
    /// Uses the trade's skill.
    Skill,
    /// Uses the chosen relic.
    Power,
    /// Chooses the next relic.
    NextPower,
    /// Tells the followers to wait, or to come.
    Order,
}

/// A sailor's input for this tick: where to walk, where to aim, and the buffered button presses.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct ActorInput {
    /// The direction to walk, up to one unit long, with `y` down.
    pub walk: Vec2,
    /// The direction to face. With none, the sailor faces the way they walk.
    pub aim: Option<Dir2>,
    /// Each buffered press, with the seconds until it expires.
    presses: Vec<(ActorAction, f32)>,
}

impl ActorInput {
    /// Buffers a press of an action, replacing any earlier press of it.
    pub fn press(&mut self, deed: ActorAction) {
        self.consume_press(deed);
        self.presses.push((deed, PRESS_BUFFER_SECONDS));
    }

    /// Removes a buffered press of `deed`, and returns whether there was one.
    pub fn consume_press(&mut self, deed: ActorAction) -> bool {
        let before = self.presses.len();
        self.presses.retain(|(pressed, _)| *pressed != deed);
        self.presses.len() < before
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, expire_buffered_presses.in_set(TickSet::Endure));
}

/// Counts down each buffered press, and drops those that have run out.
fn expire_buffered_presses(mut intents: Query<&mut ActorInput>) {
    for mut intent in &mut intents {
        intent.presses.retain_mut(|(_, left)| {
            *left -= TICK;
            *left > 0.0
        });
    }
}
