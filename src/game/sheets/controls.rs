//! Changing the bindings: choose an action, and press its new key or pad button.

use bevy::prelude::*;

use super::{Sheet, Sheets, Turns, grid, head};
use crate::game::Frame;
use crate::game::bindings::{STANDARD, Scope};
use crate::game::input::Keys;
use crate::game::input_action::Action;
use crate::game::settings::Settings;
use crate::game::ui::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, listen.in_set(Frame::Advance));
}

/// Binds the next key or gamepad button pressed to the action that is waiting. Escape, Enter or Start cancels.
fn listen(
    (mut sheets, mut settings, mut focus): (ResMut<Sheets>, ResMut<Settings>, ResMut<Focus>),
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
) {
    let Some(&Sheet::Controls(scope, Some(action))) = sheets.last() else {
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
        (Some(&key), _) => settings.bindings.give_key(action, key),
        (_, Some(&button)) => settings.bindings.give_button(action, button),
    }
    sheets.pop();
    sheets.push(Sheet::Controls(scope, None));
}

/// Fills the page with a button for each action of one act, showing its key and gamepad button.
pub(super) fn fill(
    In((page, scope, waiting)): In<(Entity, Scope, Option<Action>)>,
    mut commands: Commands,
    keys: Keys,
) {
    commands.entity(page).with_children(|page| {
        page.spawn(head("Keys and pad"));
        page.spawn(row(8.0)).with_children(|tabs| {
            for (name, tab) in [("In the Leviathan", Scope::Leviathan), ("In the burrow", Scope::Burrow)] {
                tabs.spawn((
                    chip(name, tab == scope),
                    Choosable { is_main: tab == scope },
                    Turns(Sheet::Controls(tab, None)),
                ));
            }
            tabs.spawn(chip("Put them all back", false))
                .observe(|_: On<Chosen>, mut settings: ResMut<Settings>| settings.bindings = default());
        });
        page.spawn(grid(3)).with_children(|grid| {
            for binding in STANDARD.iter().filter(|binding| [scope, Scope::BothActs].contains(&binding.scope)) {
                let names: Vec<_> = [keys.on_the_keyboard(binding.action), keys.on_the_pad(binding.action)]
                    .into_iter()
                    .flatten()
                    .collect();
                let value = if waiting == Some(binding.action) { "press one".into() } else { names.join(" · ") };
                grid.spawn((choice(binding.does, &value), Turns(Sheet::Controls(scope, Some(binding.action)))));
            }
        });
        let words = match waiting {
            Some(_) => "Press a key or a pad’s button. Esc or Start leaves it as it is.",
            None => "Keys go by their place on the keyboard. The mouse and the sticks cannot be changed.",
        };
        page.spawn(italic(words, 16.0, QUIET));
    });
}
