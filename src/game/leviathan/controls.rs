//! Turns the player's hands into the explorer's [`Intent`].

use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::ActionState;

use super::Piloted;
use super::chronicle::Reading;
use super::map::MapOpen;
use super::pace::Paused;
use crate::art::leviathan::TILE;
use crate::game::input::{Action, direction};
use crate::game::stage::Lens;
use crate::leviathan::blows::Defence;
use crate::leviathan::creatures::{Friend, Peaceful};
use crate::leviathan::movement::{Inside, Position};
use crate::leviathan::sailor::Explorer;
use crate::leviathan::{Deed, Intent};

/// Without a mouse or a second stick, blows go to the nearest thing within this many tiles.
const ASSIST: f32 = 11.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        read_the_hands
            .after(InputManagerSystem::Update)
            .run_if(|reading: Res<Reading>| reading.0.is_none())
            .run_if(|paused: Res<Paused>, map: Res<MapOpen>, piloted: Res<Piloted>| !paused.0 && !map.0 && !piloted.0),
    );
}

fn read_the_hands(
    explorer: Single<(&mut Intent, &Position, Option<&Inside>), With<Explorer>>,
    (actions, window): (Single<&ActionState<Action>>, Single<&Window>),
    targets: Query<(&Position, &Inside), (With<Defence>, Without<Intent>, Without<Peaceful>, Without<Friend>)>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut cursor_moves: MessageReader<CursorMoved>,
    lens: Res<Lens>,
    mut aims_by_mouse: Local<bool>,
) {
    let (mut intent, position, inside) = explorer.into_inner();
    let attacks = actions.pressed(&Action::Thrust) || actions.pressed(&Action::Throw);
    let is_clicking = mouse.get_pressed().len() > 0;
    *aims_by_mouse = is_clicking || !attacks && (*aims_by_mouse || cursor_moves.read().count() > 0);

    let stick = Some(direction(&actions, Action::Aim)).filter(|&stick| stick != Vec2::ZERO);
    // The pointer aims from the explorer's hands, which are a tile above their feet.
    let pointed =
        lens.under_cursor(&window).filter(|_| *aims_by_mouse).map(|cursor| cursor / TILE + Vec2::Y * 0.6 - position.0);
    let near = targets.iter().filter(|(_, organ)| Some(*organ) == inside).map(|(target, _)| target.0 - position.0);
    let nearest =
        near.filter(|offset| attacks && offset.length() < ASSIST).min_by(|a, b| a.length().total_cmp(&b.length()));
    intent.aim = stick.or(pointed).or(nearest).and_then(|aim| Dir2::new(aim).ok());
    intent.walk = direction(&actions, Action::Move);

    // Thrusting and looting go on while the button is held.
    for (action, deed) in [(Action::Thrust, Deed::Thrust), (Action::Loot, Deed::Loot)] {
        if actions.pressed(&action) {
            intent.press(deed);
        }
    }
    let once = [
        (Action::Throw, Deed::Throw),
        (Action::Dodge, Deed::Dodge),
        (Action::Loot, Deed::Bargain),
        (Action::Drop, Deed::Drop),
        (Action::Torch, Deed::Torch),
        (Action::ThrowTorch, Deed::ThrowTorch),
        (Action::Bandage, Deed::Bandage),
    ];
    once.into_iter().filter(|(action, _)| actions.just_pressed(action)).for_each(|(_, deed)| intent.press(deed));
}
