//! Moves keyboard or gamepad focus between the camera and the panels, with one button.

use bevy::prelude::*;

use crate::game::input::RequestedActions;
use crate::game::input_action::InputAction;
use crate::game::modes::{BurrowFocus, switch_to_state};
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Burrow), switch_to_state(BurrowFocus::Camera))
        .add_systems(OnEnter(BurrowFocus::Panels), spawn_panel_menu)
        .add_systems(Update, toggle_panel_focus.run_if(in_state(Screen::Burrow)).in_set(FrameSet::Advance));
}

/// Switches [`BurrowFocus`] on the Browse action. Back and SkipToEnd also leave the panels, or the family tree.
pub(super) fn toggle_panel_focus(
    mut commands: Commands,
    focus: Res<State<BurrowFocus>>,
    mut asked: ResMut<RequestedActions>,
) {
    let toggles = asked.contains(&InputAction::Browse);
    match **focus {
        BurrowFocus::Panels | BurrowFocus::FamilyTree
            if toggles || asked.contains(&InputAction::SkipToEnd) || asked.consume_back() =>
        {
            commands.set_state(BurrowFocus::Camera)
        }
        BurrowFocus::Camera if toggles => commands.set_state(BurrowFocus::Panels),
        _ => {}
    }
}

/// Spawns the menu that lets focus move among the panels' buttons, with its key hints.
fn spawn_panel_menu(mut commands: Commands) {
    let menu = Menu { layer: 0, also: &[InputAction::Browse], is_everywhere: true };
    let node = absolute([None, Some(12.0), Some(super::PANEL_SIZES.x + 12.0), None], column(0.0));
    let hints = children![
        control_hint(InputAction::Move, "move"),
        control_hint(InputAction::Confirm, "choose"),
        control_hint(InputAction::Browse, "leave the panels")
    ];
    commands.spawn((DespawnOnExit(BurrowFocus::Panels), menu, plate(node), hints));
}
