//! What the player can ask for, and the devices that they ask with.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

/// Its names are part of the settings' format.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Action {
    /// The left stick, which walks, swims or pans as the four directions do.
    #[actionlike(DualAxis)]
    Move,
    #[actionlike(DualAxis)]
    Aim,
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    Pause,
    Again,
    NewWorld,
    Quit,
    Watch,
    Explore,
    Lockstep,
    HouseRules,
    Ambient,
    SaveDocument,
    SaveMap,
    SaveScene,

    PlayOrPause,
    Step,
    StepBack,
    Faster,
    Slower,
    SkipToEnd,
    ZoomIn,
    ZoomOut,
    Director,
    Follow,
    Reweave,
    Next,
    Previous,
    Browse,

    Autopilot,
    Thrust,
    Throw,
    Dodge,
    Loot,
    Drop,
    Torch,
    ThrowTorch,
    Bandage,
    Map,
    Chronicle,
}

/// The one last used.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    #[default]
    Keys,
    Pad,
    Touch,
}
