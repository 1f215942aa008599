//! Opens and closes the map and the chronicle, of which only one can be open.

use bevy::prelude::*;

use super::InView;
use crate::action::outcome::Outcome;
use crate::game::Frame;
use crate::game::input::Asked;
use crate::game::input_action::Action;
use crate::game::modes::DiveView;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, switch_view.run_if(not(resource_exists::<Outcome>)).in_set(InView).in_set(Frame::Advance));
}

/// Toggles the map or the chronicle on its action, and closes either on Back.
fn switch_view(mut commands: Commands, view: Res<State<DiveView>>, mut asked: ResMut<Asked>) {
    let views = [(Action::Map, DiveView::Map), (Action::Chronicle, DiveView::Chronicle)];
    if let Some((_, wanted)) = views.into_iter().find(|(action, _)| asked.contains(action)) {
        commands.set_state(if *view == wanted { DiveView::Playing } else { wanted });
    } else if *view != DiveView::Playing && asked.take_back() {
        commands.set_state(DiveView::Playing);
    }
}
