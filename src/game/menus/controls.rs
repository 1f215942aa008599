//! Changing the bindings: choose an action, and press its new key or pad button.

use bevy::prelude::*;

use super::{MenuPage, MenuStack, ReplacesMenu, menu_header};
use crate::game::FrameSet;
use crate::game::bindings::{BindingScope, DEFAULT_BINDINGS};
use crate::game::input::ButtonNames;
use crate::game::input_action::InputAction;
use crate::game::settings::Settings;
use crate::game::ui::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, capture_new_binding.in_set(FrameSet::Advance));
}

/// Binds the next key or gamepad button pressed to the action that is waiting. Escape, Enter or Start cancels.
fn capture_new_binding(
    (mut sheets, mut settings, mut focus): (ResMut<MenuStack>, ResMut<Settings>, ResMut<MenuFocus>),
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
) {
    let Some(&MenuPage::Controls(scope, Some(action))) = sheets.last() else {
        focus.is_deaf = false;
        return;
    };
    // The press that chose the action is not its new button.
    if !std::mem::replace(&mut focus.is_deaf, true) {
        return;
    }
    match (keys.get_just_pressed().next(), pads.iter().flat_map(Gamepad::get_just_pressed).next()) {
        (None, None) => return,
        (Some(KeyCode::Escape | KeyCode::Enter | KeyCode::NumpadEnter), _) | (_, Some(GamepadButton::Start)) => {}
        (Some(&key), _) => settings.bindings.bind_key(action, key),
        (_, Some(&button)) => settings.bindings.bind_button(action, button),
    }
    sheets.pop();
    sheets.push(MenuPage::Controls(scope, None));
}

/// Fills the page with a button for each action of one act, showing its key and gamepad button.
pub(super) fn build_controls_page(
    In((page, scope, waiting)): In<(Entity, BindingScope, Option<InputAction>)>,
    mut commands: Commands,
    keys: ButtonNames,
) {
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header("Keys and pad"));
        page.spawn(row(8.0)).with_children(|tabs| {
            for (name, tab) in [("In the Leviathan", BindingScope::Leviathan), ("In the burrow", BindingScope::Burrow)]
            {
                tabs.spawn((
                    chip(name, tab == scope),
                    Focusable { is_main: tab == scope },
                    ReplacesMenu(MenuPage::Controls(tab, None)),
                ));
            }
            tabs.spawn(chip("Put them all back", false))
                .observe(|_: On<Activated>, mut settings: ResMut<Settings>| settings.bindings = default());
        });
        page.spawn(grid(3, 7.0)).with_children(|grid| {
            for binding in
                DEFAULT_BINDINGS.iter().filter(|binding| [scope, BindingScope::BothActs].contains(&binding.scope))
            {
                let names: Vec<_> = [keys.key_name(binding.action), keys.gamepad_button_name(binding.action)]
                    .into_iter()
                    .flatten()
                    .collect();
                let value = if waiting == Some(binding.action) { "press one".into() } else { names.join(" · ") };
                grid.spawn((
                    choice_button(binding.does, &value),
                    ReplacesMenu(MenuPage::Controls(scope, Some(binding.action))),
                ));
            }
        });
        let words = match waiting {
            Some(_) => "Press a key or a pad’s button. Esc or Start leaves it as it is.",
            None => "Keys go by their place on the keyboard. The mouse and the sticks cannot be changed.",
        };
        page.spawn(italic(words, 16.0, QUIET));
    });
}
