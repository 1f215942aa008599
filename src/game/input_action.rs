//! The actions that the player can request, and the kinds of input device.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

/// Something that the player can request by key, gamepad or on-screen button. Variant names are saved in the settings.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum InputAction {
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
    SavePage,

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
    Omen,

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
    Skill,
    Power,
    NextPower,
    Order,
    Kit,
}

/// The kind of input device that the player used last.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum InputDevice {
    #[default]
    Keys,
    Pad,
    Touch,
}
