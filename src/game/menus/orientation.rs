//! Asks for a phone that is held upright to be turned, and pauses whenever it is turned either way.

use bevy::prelude::*;

use crate::art::palette::INK;
use crate::game::FrameSet;
use crate::game::input_action::InputDevice;
use crate::game::ui::*;

/// Logical pixels across the narrowest upright screen that can be played on, which is a small tablet's.
const MIN_PORTRAIT_WIDTH: f32 = 600.0;

/// Whether a touch screen is held in portrait, and whether it is then too narrow to play on.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) struct ScreenOrientation {
    pub is_upright: bool,
    /// Whether the game is hidden behind the request to turn.
    pub is_too_narrow: bool,
}

/// Marks the full-screen message that asks for the phone to be turned sideways.
#[derive(Component)]
struct RotatePrompt;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ScreenOrientation>().add_systems(
        Update,
        (update_orientation, update_rotate_prompt.run_if(resource_changed::<ScreenOrientation>))
            .chain()
            .in_set(FrameSet::Advance),
    );
}

/// Sets [`ScreenOrientation`] from the window's size and the input device.
fn update_orientation(window: Single<&Window>, device: Res<InputDevice>, mut orientation: ResMut<ScreenOrientation>) {
    let is_upright = *device == InputDevice::Touch && window.height() > window.width();
    orientation
        .set_if_neq(ScreenOrientation { is_upright, is_too_narrow: is_upright && window.width() < MIN_PORTRAIT_WIDTH });
}

/// Shows the prompt to turn the phone while the screen is too narrow, and removes it otherwise.
fn update_rotate_prompt(
    mut commands: Commands,
    orientation: Res<ScreenOrientation>,
    shown: Query<Entity, With<RotatePrompt>>,
) {
    shown.iter().for_each(|request| commands.entity(request).despawn());
    if orientation.is_too_narrow {
        commands.spawn((
            RotatePrompt,
            absolute([Some(0.0); 4], Node { justify_content: JustifyContent::Center, ..centred_column(30.0) }),
            BackgroundColor(colour(INK)),
            GlobalZIndex(40),
            children![
                (text("Turn your phone sideways", 88.0, BRIGHT), centred_text(), Announced("notice")),
                italic("Nothing will happen until you do.", 56.0, PLAIN),
            ],
        ));
    }
}
