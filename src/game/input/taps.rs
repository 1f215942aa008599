//! Keeps a tap that is shorter than a frame from being lost.

use std::hash::Hash;

use bevy::input::InputSystems;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;

/// Buttons that went down and up within one frame.
#[derive(Resource)]
struct Taps<B: Send + Sync + 'static>(Vec<B>);

/// Holds each such tap down for that frame, since the bindings would miss it.
pub(super) fn latch<B: Copy + Eq + Hash + Send + Sync + 'static>(app: &mut App) {
    let release =
        |mut buttons: ResMut<ButtonInput<B>>, taps: Res<Taps<B>>| taps.0.iter().for_each(|&tap| buttons.reset(tap));
    let hold = |mut buttons: ResMut<ButtonInput<B>>, mut taps: ResMut<Taps<B>>| {
        // The last frame's taps are seen to come up, or whatever they pressed in the interface would stay down.
        for tap in taps.0.drain(..) {
            if !buttons.just_pressed(tap) {
                buttons.press(tap);
                buttons.clear_just_pressed(tap);
                buttons.release(tap);
            }
        }
        taps.0.extend(buttons.get_just_pressed().filter(|&&button| !buttons.pressed(button)));
        for &tap in &taps.0 {
            buttons.clear_just_released(tap);
            buttons.press(tap);
        }
    };
    app.insert_resource(Taps::<B>(Vec::new())).add_systems(
        PreUpdate,
        (
            release.before(InputSystems),
            hold.after(InputSystems).before(InputManagerSystem::Unify).before(bevy::ui::UiSystems::Focus),
        ),
    );
}
