//! Asks for a phone that is held upright to be turned, and pauses whenever it is turned either way.

use bevy::prelude::*;

use crate::art::palette::INK;
use crate::game::Frame;
use crate::game::input_action::Device;
use crate::game::ui::*;

/// Logical pixels across the narrowest upright screen that can be played on, which is a small tablet's.
const NARROWEST: f32 = 600.0;

/// Whether a touch screen is held in portrait, and whether it is then too narrow to play on.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) struct Orientation {
    pub is_upright: bool,
    /// Whether the game is hidden behind the request to turn.
    pub is_too_narrow: bool,
}

/// Marks the full-screen message that asks for the phone to be turned sideways.
#[derive(Component)]
struct TurnRequest;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Orientation>().add_systems(
        Update,
        (measure, ask_for_a_turn.run_if(resource_changed::<Orientation>)).chain().in_set(Frame::Advance),
    );
}

/// Sets [`ScreenOrientation`] from the window's size and the input device.
fn measure(window: Single<&Window>, device: Res<Device>, mut orientation: ResMut<Orientation>) {
    let is_upright = *device == Device::Touch && window.height() > window.width();
    orientation.set_if_neq(Orientation { is_upright, is_too_narrow: is_upright && window.width() < NARROWEST });
}

/// Shows the prompt to turn the phone while the screen is too narrow, and removes it otherwise.
fn ask_for_a_turn(mut commands: Commands, orientation: Res<Orientation>, shown: Query<Entity, With<TurnRequest>>) {
    shown.iter().for_each(|request| commands.entity(request).despawn());
    if orientation.is_too_narrow {
        commands.spawn((
            TurnRequest,
            placed([Some(0.0); 4], Node { justify_content: JustifyContent::Center, ..centred_column(30.0) }),
            BackgroundColor(colour(INK)),
            GlobalZIndex(40),
            children![
                (text("Turn your phone sideways", 88.0, BRIGHT), centred(), Announced("notice")),
                italic("Nothing will happen until you do.", 56.0, PLAIN),
            ],
        ));
    }
}
