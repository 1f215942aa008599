//! Keeps a tap that is shorter than a frame from being lost.

use std::hash::Hash;

use bevy::ecs::message::MessageUpdateSystems;
use bevy::input::InputSystems;
use bevy::picking::PickingSystems;
use bevy::picking::pointer::{PointerAction, PointerInput};
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;

/// Buttons that went down and up within one frame.
#[derive(Resource)]
struct LatchedTaps<B: Send + Sync + 'static>(Vec<B>);

/// A plugin that holds a button tapped within one frame down for that frame, since the bindings would miss it.
pub(super) fn latch_button_taps<B: Copy + Eq + Hash + Send + Sync + 'static>(app: &mut App) {
    let release = |mut buttons: ResMut<ButtonInput<B>>, taps: Res<LatchedTaps<B>>| {
        taps.0.iter().for_each(|&tap| buttons.reset(tap))
    };
    let hold = |mut buttons: ResMut<ButtonInput<B>>, mut taps: ResMut<LatchedTaps<B>>| {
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
    app.insert_resource(LatchedTaps::<B>(Vec::new())).add_systems(
        PreUpdate,
        (
            release.before(InputSystems),
            hold.after(InputSystems).before(InputManagerSystem::Unify).before(bevy::ui::UiSystems::Focus),
        ),
    );
}

/// A plugin that delays by a frame the release of a pointer pressed in the same frame.
/// Bevy clicks what was under the pointer a frame ago.
pub(super) fn latch_pointer_taps(app: &mut App) {
    let release = |mut inputs: MessageWriter<PointerInput>, mut taps: ResMut<LatchedTaps<PointerInput>>| {
        inputs.write_batch(taps.0.drain(..));
    };
    let hold = |mut inputs: MessageMutator<PointerInput>, mut taps: ResMut<LatchedTaps<PointerInput>>| {
        let mut pressed = Vec::new();
        for input in inputs.read() {
            match input.action {
                PointerAction::Press(button) => pressed.push((input.pointer_id, button)),
                PointerAction::Release(button) if pressed.contains(&(input.pointer_id, button)) => {
                    taps.0.push(input.clone());
                    input.action = PointerAction::Move { delta: Vec2::ZERO };
                }
                _ => {}
            }
        }
    };
    app.insert_resource(LatchedTaps::<PointerInput>(Vec::new())).add_systems(
        First,
        (release.after(MessageUpdateSystems).before(PickingSystems::Input), hold.in_set(PickingSystems::PostInput)),
    );
}
