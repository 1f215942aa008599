//! What a sailor means to do. Every kind of controller writes this, and the rules read nothing else.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::TICK;
use super::schedule::Step;

/// A press that comes a little early is kept for this many seconds.
const BUFFER: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    Thrust,
    Throw,
    Dodge,
    Loot,
    /// It shares a key with looting, but holding the key down does not repeat it.
    Bargain,
    Drop,
    Torch,
    ThrowTorch,
    Bandage,
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Intent {
    /// Up to one unit long, with `y` down.
    pub walk: Vec2,
    /// With none, the explorer faces the way they walk.
    pub aim: Option<Dir2>,
    presses: Vec<(Deed, f32)>,
}

impl Intent {
    pub fn press(&mut self, deed: Deed) {
        self.take(deed);
        self.presses.push((deed, BUFFER));
    }

    /// Whether `deed` was asked for. It is asked for no longer.
    pub fn take(&mut self, deed: Deed) -> bool {
        let before = self.presses.len();
        self.presses.retain(|(pressed, _)| *pressed != deed);
        self.presses.len() < before
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, forget_stale_presses.in_set(Step::Endure));
}

fn forget_stale_presses(mut intents: Query<&mut Intent>) {
    for mut intent in &mut intents {
        intent.presses.retain_mut(|(_, left)| {
            *left -= TICK;
            *left > 0.0
        });
    }
}
