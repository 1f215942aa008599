//! The controls of each act, in the words that list them for the player.

use crate::game::input_action::Action;

/// The controls of Act I that the pause menu lists, each with its description.
pub const WATCHING: [(Action, &str); 9] = [
    (Action::PlayOrPause, "stop or play"),
    (Action::Faster, "faster"),
    (Action::Slower, "slower"),
    (Action::Step, "next season"),
    (Action::StepBack, "the season before"),
    (Action::Move, "look about"),
    (Action::ZoomIn, "zoom in"),
    (Action::Next, "a spider’s or a room’s card"),
    (Action::Browse, "use the chronicle and the bar"),
];

/// The controls of Act II that the pause menu lists, each with its description.
pub const EXPLORING: [(Action, &str); 11] = [
    (Action::Move, "walk"),
    (Action::Thrust, "thrust"),
    (Action::Throw, "throw"),
    (Action::Dodge, "dodge"),
    (Action::Loot, "loot"),
    (Action::Map, "map"),
    (Action::Chronicle, "read of a relic or a spider"),
    (Action::Bandage, "bandage"),
    (Action::Torch, "douse or light the torch"),
    (Action::ThrowTorch, "throw the torch"),
    (Action::Drop, "drop loot"),
];
