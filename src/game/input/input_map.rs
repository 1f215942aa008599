//! Keeps leafwing's input map in step with the bindings, and with the pad in use.

use bevy::input::InputSystems;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

use crate::game::input_action::InputAction;
use crate::game::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn(InputMap::<InputAction>::default());
    // There are no chords, and looking for clashes between them takes time in every frame.
    app.insert_resource(ClashStrategy::PressAll)
        .add_systems(First, rebuild_input_map.run_if(resource_changed::<Settings>))
        .add_systems(PreUpdate, select_active_gamepad.after(InputSystems).before(InputManagerSystem::Update));
}

/// Rebuilds the `InputMap` from the bindings in the settings, keeping its gamepad.
fn rebuild_input_map(mut map: Single<&mut InputMap<InputAction>>, settings: Res<Settings>) {
    let pad = map.gamepad();
    **map = settings.bindings.to_input_map();
    pad.into_iter().for_each(|pad| _ = map.set_gamepad(pad));
}

/// Points the `InputMap` at the gamepad on which anything was last pressed or pushed.
fn select_active_gamepad(mut map: Single<&mut InputMap<InputAction>>, pads: Query<(Entity, &Gamepad)>) {
    let is_pushed = |pad: &Gamepad| pad.left_stick().length().max(pad.right_stick().length()) > 0.5;
    let is_in_hand = map.gamepad().and_then(|pad| pads.get(pad).ok()).is_some_and(|(_, pad)| is_pushed(pad));
    let taken_up =
        pads.iter().find(|(_, pad)| pad.get_just_pressed().next().is_some() || !is_in_hand && is_pushed(pad));
    if let Some((pad, _)) = taken_up {
        map.set_gamepad(pad);
    }
}
