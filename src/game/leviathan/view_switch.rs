//! Opens and closes the map and the chronicle, of which only one can be open.

use bevy::prelude::*;

use super::DiveViewSystems;
use crate::action::outcome::DiveOutcome;
use crate::game::FrameSet;
use crate::game::input::RequestedActions;
use crate::game::input_action::InputAction;
use crate::game::modes::DiveView;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        switch_view.run_if(not(resource_exists::<DiveOutcome>)).in_set(DiveViewSystems).in_set(FrameSet::Advance),
    );
}

/// Toggles the map or the chronicle on its action, and closes either on Back.
fn switch_view(mut commands: Commands, view: Res<State<DiveView>>, mut asked: ResMut<RequestedActions>) {
    let views = [(InputAction::Map, DiveView::Map), (InputAction::Chronicle, DiveView::Chronicle)];
    if let Some((_, wanted)) = views.into_iter().find(|(action, _)| asked.contains(action)) {
        commands.set_state(if *view == wanted { DiveView::Playing } else { wanted });
    } else if *view != DiveView::Playing && asked.consume_back() {
        commands.set_state(DiveView::Playing);
    }
}
