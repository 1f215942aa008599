//! Moves keyboard or gamepad focus between the camera and the panels, with one button.

use bevy::prelude::*;

use crate::game::input::Asked;
use crate::game::input_action::Action;
use crate::game::modes::{BurrowFocus, switch_to};
use crate::game::ui::*;
use crate::game::{Frame, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Burrow), switch_to(BurrowFocus::Camera))
        .add_systems(OnEnter(BurrowFocus::Panels), spawn_panel_menu)
        .add_systems(Update, browse.run_if(in_state(Screen::Burrow)).in_set(Frame::Advance));
}

/// Switches [`BurrowFocus`] on the Browse action. Back and SkipToEnd also leave the panels.
pub(super) fn browse(mut commands: Commands, focus: Res<State<BurrowFocus>>, mut asked: ResMut<Asked>) {
    let toggles = asked.contains(&Action::Browse);
    match **focus {
        BurrowFocus::Panels if toggles || asked.contains(&Action::SkipToEnd) || asked.take_back() => {
            commands.set_state(BurrowFocus::Camera)
        }
        BurrowFocus::Camera if toggles => commands.set_state(BurrowFocus::Panels),
        _ => {}
    }
}

/// Spawns the menu that lets focus move among the panels' buttons, with its key hints.
fn spawn_panel_menu(mut commands: Commands) {
    let menu = Menu { layer: 0, also: &[Action::Browse], is_everywhere: true };
    let node = placed([None, Some(12.0), Some(super::PANELS.x + 12.0), None], column(0.0));
    let hints = children![
        hint(Action::Move, "move"),
        hint(Action::Confirm, "choose"),
        hint(Action::Browse, "leave the panels")
    ];
    commands.spawn((DespawnOnExit(BurrowFocus::Panels), menu, plate(node), hints));
}
