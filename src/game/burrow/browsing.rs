//! With no pointer, one button moves the focus into the panels, and out again.

use bevy::prelude::*;

use crate::game::input::{Action, Asked};
use crate::game::screen::OnScreen;
use crate::game::ui::*;
use crate::game::{Frame, Screen};

#[derive(Component)]
pub struct Browsing;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, browse.run_if(in_state(Screen::Burrow)).in_set(Frame::Advance));
}

pub(super) fn browse(
    mut commands: Commands,
    browsing: Option<Single<Entity, With<Browsing>>>,
    mut asked: ResMut<Asked>,
) {
    match browsing {
        Some(browsing)
            if asked.contains(&Action::Browse) || asked.contains(&Action::SkipToEnd) || asked.take_back() =>
        {
            commands.entity(*browsing).despawn();
        }
        None if asked.contains(&Action::Browse) => {
            let menu = Menu { layer: 0, also: &[Action::Browse], is_everywhere: true };
            let node = placed([None, Some(12.0), Some(super::PANELS.x + 12.0), None], column(0.0));
            let hints = children![
                hint(Action::Move, "move"),
                hint(Action::Confirm, "choose"),
                hint(Action::Browse, "leave the panels")
            ];
            commands.spawn((Browsing, OnScreen, menu, plate(node), hints));
        }
        _ => {}
    }
}
