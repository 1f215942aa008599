//! The default key and gamepad button for each action, and the player's changes. Keys go by physical position.

use std::collections::BTreeMap;

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

use super::input_action::InputAction;

/// The part of the game in which an action is used. Two actions in one scope may not share a button.
#[derive(Clone, Copy, PartialEq)]
pub enum BindingScope {
    /// Menu actions. These cannot be rebound, so that the menus always work.
    Menus,
    Burrow,
    Leviathan,
    BothActs,
}

/// An action's default key and gamepad button, with its label and scope.
pub struct DefaultBinding {
    pub action: InputAction,
    /// The label on the controls page.
    pub does: &'static str,
    pub scope: BindingScope,
    key: KeyCode,
    pad: Option<GamepadButton>,
}

/// The default key and gamepad button of every button action.
#[rustfmt::skip]
pub const DEFAULT_BINDINGS: &[DefaultBinding] = {
    use {InputAction as A, GamepadButton as Pad, KeyCode as Key, BindingScope::*};
    const fn bind(scope: BindingScope, action: InputAction, does: &'static str, key: Key, pad: Option<Pad>) -> DefaultBinding {
        DefaultBinding { action, does, scope, key, pad }
    }
    &[
        bind(Menus, A::Confirm, "", Key::Enter, None),
        bind(Menus, A::Back, "", Key::Escape, Some(Pad::East)),
        bind(Menus, A::Pause, "", Key::Escape, Some(Pad::Start)),
        bind(Menus, A::Again, "", Key::Backspace, None),
        bind(Menus, A::NewWorld, "", Key::KeyN, None),
        bind(Menus, A::Quit, "", Key::KeyT, None),
        bind(Menus, A::Watch, "", Key::KeyB, None),
        bind(Menus, A::Explore, "", Key::KeyX, None),
        bind(Menus, A::Lockstep, "", Key::KeyL, None),
        bind(Menus, A::HouseRules, "", Key::KeyH, None),
        bind(Menus, A::Ambient, "", Key::KeyV, None),
        bind(Menus, A::SaveDocument, "", Key::Digit1, None),
        bind(Menus, A::SaveMap, "", Key::Digit2, None),
        bind(Menus, A::SaveScene, "", Key::Digit3, None),
        bind(Menus, A::SavePage, "", Key::Digit4, None),
        bind(BothActs, A::Up, "Up", Key::KeyW, None),
        bind(BothActs, A::Left, "Left", Key::KeyA, None),
        bind(BothActs, A::Down, "Down", Key::KeyS, None),
        bind(BothActs, A::Right, "Right", Key::KeyD, None),
        bind(Burrow, A::PlayOrPause, "Stop or play", Key::Space, Some(Pad::South)),
        bind(Burrow, A::Step, "Next season", Key::Period, Some(Pad::DPadRight)),
        bind(Burrow, A::StepBack, "Season before", Key::Comma, Some(Pad::DPadLeft)),
        bind(Burrow, A::Faster, "Faster", Key::BracketRight, Some(Pad::DPadUp)),
        bind(Burrow, A::Slower, "Slower", Key::BracketLeft, Some(Pad::DPadDown)),
        bind(Burrow, A::SkipToEnd, "Skip to the end", Key::End, None),
        bind(Burrow, A::ZoomIn, "Zoom in", Key::Equal, Some(Pad::RightTrigger2)),
        bind(Burrow, A::ZoomOut, "Zoom out", Key::Minus, Some(Pad::LeftTrigger2)),
        bind(Burrow, A::Director, "Director", Key::KeyC, Some(Pad::Select)),
        bind(Burrow, A::Next, "Next card", Key::KeyE, Some(Pad::RightTrigger)),
        bind(Burrow, A::Previous, "Card before", Key::KeyQ, Some(Pad::LeftTrigger)),
        bind(Burrow, A::Follow, "Follow her", Key::KeyF, Some(Pad::RightThumb)),
        bind(Burrow, A::Omen, "Favourite and omens", Key::KeyO, Some(Pad::West)),
        bind(Burrow, A::Browse, "Use the panels", Key::Tab, Some(Pad::North)),
        bind(Burrow, A::Reweave, "Reweave", Key::KeyR, None),
        bind(Leviathan, A::Thrust, "Thrust", Key::KeyJ, Some(Pad::RightTrigger2)),
        bind(Leviathan, A::Throw, "Throw", Key::KeyK, Some(Pad::LeftTrigger2)),
        bind(Leviathan, A::Dodge, "Dodge", Key::Space, Some(Pad::South)),
        bind(Leviathan, A::Skill, "Skill", Key::Digit1, Some(Pad::East)),
        bind(Leviathan, A::Power, "Use a relic", Key::Digit2, Some(Pad::LeftTrigger)),
        bind(Leviathan, A::NextPower, "Next relic", Key::Digit3, Some(Pad::RightThumb)),
        bind(Leviathan, A::Order, "Crew: wait or come", Key::KeyX, Some(Pad::LeftThumb)),
        bind(Leviathan, A::Kit, "Kit", Key::KeyV, None),
        bind(Leviathan, A::Loot, "Loot or bargain", Key::KeyE, Some(Pad::West)),
        bind(Leviathan, A::Drop, "Drop loot", Key::KeyQ, Some(Pad::DPadLeft)),
        bind(Leviathan, A::Bandage, "Bandage", Key::KeyR, Some(Pad::North)),
        bind(Leviathan, A::Torch, "Douse or light", Key::KeyF, Some(Pad::DPadUp)),
        bind(Leviathan, A::ThrowTorch, "Throw the torch", Key::KeyG, Some(Pad::RightTrigger)),
        bind(Leviathan, A::Map, "Map", Key::Tab, Some(Pad::Select)),
        bind(Leviathan, A::Chronicle, "Read", Key::KeyC, Some(Pad::DPadRight)),
        bind(Leviathan, A::Autopilot, "Autopilot", Key::KeyP, Some(Pad::DPadDown)),
    ]
};

/// Second keys for some actions. Each works unless the player has bound it to something else.
const ALTERNATE_KEYS: [(InputAction, KeyCode); 10] = [
    (InputAction::Up, KeyCode::ArrowUp),
    (InputAction::Down, KeyCode::ArrowDown),
    (InputAction::Left, KeyCode::ArrowLeft),
    (InputAction::Right, KeyCode::ArrowRight),
    (InputAction::Confirm, KeyCode::NumpadEnter),
    (InputAction::ZoomIn, KeyCode::NumpadAdd),
    (InputAction::ZoomOut, KeyCode::NumpadSubtract),
    (InputAction::Map, KeyCode::KeyM),
    (InputAction::Skill, KeyCode::KeyL),
    (InputAction::Power, KeyCode::KeyI),
];

/// The keys and gamepad buttons that the player has rebound. Other actions keep their defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    keys: BTreeMap<InputAction, KeyCode>,
    pad: BTreeMap<InputAction, Option<GamepadButton>>,
}

/// Looks up an action's row in [`DEFAULT_BINDINGS`].
fn default_binding(action: InputAction) -> Option<&'static DefaultBinding> {
    DEFAULT_BINDINGS.iter().find(|binding| binding.action == action)
}

/// The rebindable actions that are in use wherever this one is, itself included.
fn actions_sharing_scope(action: InputAction) -> impl Iterator<Item = InputAction> {
    let scope = default_binding(action).map(|binding| binding.scope);
    let meets = move |other: BindingScope| {
        scope.is_some_and(|scope| scope == other || [scope, other].contains(&BindingScope::BothActs))
    };
    DEFAULT_BINDINGS
        .iter()
        .filter(move |other| other.scope != BindingScope::Menus && meets(other.scope))
        .map(|other| other.action)
}

/// Lists the changes needed to bind `action` to `new`: whatever held it takes the old button.
/// A displaced action may displace another in its turn, in the other act.
fn rebind_with_swaps<T: Copy + PartialEq>(
    action: InputAction,
    new: Option<T>,
    held: impl Fn(InputAction) -> Option<T>,
) -> Vec<(InputAction, Option<T>)> {
    let (mut moves, mut next) = (vec![(action, new)], 0);
    while let Some(&(mover, to)) = moves.get(next) {
        for rival in actions_sharing_scope(mover).filter(|rival| to.is_some() && held(*rival) == to) {
            if moves.iter().all(|(moved, _)| *moved != rival) {
                moves.push((rival, held(mover)));
            }
        }
        next += 1;
    }
    moves
}

impl Bindings {
    /// The key bound to an action. It has none if it was left to its default, and the player put another there.
    pub fn key(&self, action: InputAction) -> Option<KeyCode> {
        let is_free = |binding: &&DefaultBinding| match binding.scope {
            BindingScope::Menus => !self.is_key_rebound(binding.key),
            _ => actions_sharing_scope(action).all(|other| self.keys.get(&other) != Some(&binding.key)),
        };
        self.keys.get(&action).copied().or(default_binding(action).filter(is_free).map(|binding| binding.key))
    }

    /// Whether the player has put an action on this key.
    pub fn is_key_rebound(&self, key: KeyCode) -> bool {
        self.keys.values().any(|bound| *bound == key)
    }

    /// The gamepad button bound to an action.
    pub fn button(&self, action: InputAction) -> Option<GamepadButton> {
        let is_free = |button: &GamepadButton| {
            actions_sharing_scope(action).all(|other| self.pad.get(&other) != Some(&Some(*button)))
        };
        self.pad.get(&action).copied().unwrap_or_else(|| default_binding(action)?.pad.filter(is_free))
    }

    /// Binds a key to an action. Whatever had the key takes this action's old one, so that nothing is left without.
    pub fn bind_key(&mut self, action: InputAction, key: KeyCode) {
        let swapped = rebind_with_swaps(action, Some(key), |action| self.key(action));
        self.keys.extend(swapped.into_iter().filter_map(|(action, key)| Some((action, key?))));
    }

    /// Binds a gamepad button to an action, swapping with whatever had it.
    pub fn bind_button(&mut self, action: InputAction, button: GamepadButton) {
        let swapped = rebind_with_swaps(action, Some(button), |action| self.button(action));
        self.pad.extend(swapped);
    }

    /// Builds leafwing's `InputMap` from these bindings, the mouse buttons, the sticks and the alternate keys.
    pub fn to_input_map(&self) -> InputMap<InputAction> {
        let mut map =
            InputMap::new([(InputAction::Thrust, MouseButton::Left), (InputAction::Throw, MouseButton::Right)])
                .with_dual_axis(InputAction::Move, GamepadStick::LEFT.with_circle_deadzone(0.2))
                .with_dual_axis(InputAction::Aim, GamepadStick::RIGHT.with_circle_deadzone(0.3));
        for &DefaultBinding { action, .. } in DEFAULT_BINDINGS {
            map.insert_one_to_many(action, self.key(action)).insert_one_to_many(action, self.button(action));
        }
        map.insert_multiple(ALTERNATE_KEYS.into_iter().filter(|(_, spare)| !self.is_key_rebound(*spare)));
        map
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    proptest! {
            #[test]
            fn no_two_actions_of_one_act_ever_share_a_key(changes in prop::collection::vec([select(rebindable_actions()), select(rebindable_actions())], 1..6)) {
                let mut bindings = Bindings::default();
                for [action, other] in changes {
                    let key = bindings.key(other).unwrap();
                    bindings.bind_key(action, key);
                    prop_assert_eq!(bindings.key(action), Some(key));
                }
                for action in rebindable_actions() {
                    prop_assert!(actions_sharing_scope(action).all(|rival| rival == action || bindings.key(rival) != bindings.key(action)));
                }
            }
    }

    /// Every action that the player may rebind.
    fn rebindable_actions() -> Vec<InputAction> {
        DEFAULT_BINDINGS
            .iter()
            .filter(|binding| binding.scope != BindingScope::Menus)
            .map(|binding| binding.action)
            .collect()
    }

    #[test]
    fn no_two_actions_of_one_act_share_a_button_and_a_taken_key_is_swapped() {
        let mut bindings = Bindings::default();
        for action in
            DEFAULT_BINDINGS.iter().filter(|binding| binding.scope != BindingScope::Menus).map(|binding| binding.action)
        {
            for rival in actions_sharing_scope(action).filter(|rival| *rival != action) {
                assert_ne!(bindings.key(action), bindings.key(rival));
                assert!(bindings.button(action).is_none() || bindings.button(action) != bindings.button(rival));
            }
        }
        bindings.bind_key(InputAction::Dodge, KeyCode::KeyE);
        bindings.bind_key(InputAction::Step, KeyCode::KeyT);
        let keys = [InputAction::Dodge, InputAction::Loot, InputAction::Next, InputAction::Quit]
            .map(|action| bindings.key(action));
        assert_eq!(keys, [Some(KeyCode::KeyE), Some(KeyCode::Space), Some(KeyCode::KeyE), None]);
    }
}
