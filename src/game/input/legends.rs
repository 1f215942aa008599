//! The controls of each act, in the words that list them for the player.

use crate::game::input_action::InputAction;

/// The controls of Act I that the pause menu lists, each with its description.
pub const BURROW_CONTROLS: [(InputAction, &str); 10] = [
    (InputAction::Omen, "your favourite and omens"),
    (InputAction::PlayOrPause, "stop or play"),
    (InputAction::Faster, "faster"),
    (InputAction::Slower, "slower"),
    (InputAction::Step, "next season"),
    (InputAction::StepBack, "the season before"),
    (InputAction::Move, "look about"),
    (InputAction::ZoomIn, "zoom in"),
    (InputAction::Next, "a spider’s or a room’s card"),
    (InputAction::Browse, "use the chronicle and the bar"),
];

/// The controls of Act II that the pause menu lists, each with its description.
pub const DIVE_CONTROLS: [(InputAction, &str); 15] = [
    (InputAction::Move, "walk"),
    (InputAction::Thrust, "thrust"),
    (InputAction::Throw, "throw"),
    (InputAction::Dodge, "dodge"),
    (InputAction::Skill, "skill"),
    (InputAction::Loot, "loot"),
    (InputAction::Map, "map"),
    (InputAction::Power, "use a relic"),
    (InputAction::Kit, "your kit, perks and dice"),
    (InputAction::Order, "tell the crew to wait or come"),
    (InputAction::Chronicle, "read of a relic or a spider"),
    (InputAction::Bandage, "bandage"),
    (InputAction::Torch, "douse or light the torch"),
    (InputAction::ThrowTorch, "throw the torch"),
    (InputAction::Drop, "drop loot"),
];
