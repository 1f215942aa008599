//! Turns keyboard, mouse, gamepad and touch input into the player's [`ActorInput`].

use bevy::prelude::*;

use crate::action::ai::creature::Peaceful;
use crate::action::combat::attack_roll::Defence;
use crate::action::components::{Ally, InSite, Player, Position};
use crate::action::input::{ActorAction, ActorInput};
use crate::art::leviathan::TILE;
use crate::game::input::{HeldInput, InputSet, RequestedActions};
use crate::game::input_action::{InputAction, InputDevice};
use crate::game::modes::Pilot;
use crate::game::render::StageCamera;
use crate::game::ui::Overlay;

/// Without a mouse, attacks are aimed at targets within this many tiles.
const AIM_ASSIST_RANGE: f32 = 11.0;
/// A stick that points within this many radians of a target in range snaps to it.
const AIM_ASSIST_ANGLE: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    let is_at_the_controls = |covers: Query<(), With<Overlay>>, pilot_mode: Res<State<Pilot>>| {
        covers.is_empty() && !pilot_mode.is_autopilot()
    };
    app.add_systems(PreUpdate, record_player_input.run_if(is_at_the_controls).in_set(InputSet::Play));
}

/// Picks the aim: the target nearest the stick's line, else the stick's direction. With no stick, the nearest target.
fn assisted_aim(stick: Option<Vec2>, targets: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    let cost = |target: &Vec2| stick.map_or(target.length(), |stick| stick.angle_to(*target).abs());
    let likely = targets
        .filter(|target| target.length() < AIM_ASSIST_RANGE && (stick.is_none() || cost(target) < AIM_ASSIST_ANGLE));
    likely.min_by(|a, b| cost(a).total_cmp(&cost(b))).or(stick)
}

/// Writes this frame's movement, aim and button presses to the player's [`ActorInput`].
fn record_player_input(
    explorer: Single<(&mut ActorInput, &Position, Option<&InSite>), With<Player>>,
    (hands, asked, device, window): (HeldInput, Res<RequestedActions>, Res<InputDevice>, Single<&Window>),
    targets: Query<(&Position, &InSite), (With<Defence>, Without<ActorInput>, Without<Peaceful>, Without<Ally>)>,
    (mouse, lens): (Res<ButtonInput<MouseButton>>, Res<StageCamera>),
    mut cursor_moves: MessageReader<CursorMoved>,
    mut aims_by_mouse: Local<bool>,
) {
    let (mut intent, position, inside) = explorer.into_inner();
    let wants = |action: InputAction| hands.is_held(action) || asked.contains(&action);
    let attacks = wants(InputAction::Thrust)
        || [InputAction::Throw, InputAction::Skill, InputAction::Power].into_iter().any(wants);
    let (is_clicking, has_moved) = (mouse.get_pressed().len() > 0, cursor_moves.read().count() > 0);
    *aims_by_mouse = *device == InputDevice::Keys
        && (is_clicking || !wants(InputAction::Thrust) && !wants(InputAction::Throw) && (*aims_by_mouse || has_moved));

    let stick = Some(hands.aim()).filter(|&stick| stick != Vec2::ZERO);
    // The pointer aims from the explorer's hands, which are above their feet.
    let pointed = lens
        .cursor_to_world(&window)
        .filter(|_| *aims_by_mouse)
        .map(|cursor| cursor / TILE + Vec2::Y * 0.6 - position.0);
    let near =
        targets.iter().filter(|(_, organ)| attacks && Some(*organ) == inside).map(|(target, _)| target.0 - position.0);
    intent.aim = pointed.or_else(|| assisted_aim(stick, near)).and_then(|aim| Dir2::new(aim).ok());
    intent.walk = hands.movement();

    // Thrusting and looting go on while the button is held.
    for (action, deed) in [(InputAction::Thrust, ActorAction::Thrust), (InputAction::Loot, ActorAction::Loot)] {
        if wants(action) {
            intent.press(deed);
        }
    }
    let once = [
        (InputAction::Throw, ActorAction::Throw),
        (InputAction::Dodge, ActorAction::Dodge),
        (InputAction::Loot, ActorAction::Bargain),
        (InputAction::Drop, ActorAction::Drop),
        (InputAction::Torch, ActorAction::Torch),
        (InputAction::ThrowTorch, ActorAction::ThrowTorch),
        (InputAction::Bandage, ActorAction::Bandage),
        (InputAction::Skill, ActorAction::Skill),
        (InputAction::Power, ActorAction::Power),
        (InputAction::NextPower, ActorAction::NextPower),
        (InputAction::Order, ActorAction::Order),
    ];
    once.into_iter().filter(|(action, _)| asked.contains(action)).for_each(|(_, deed)| intent.press(deed));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_is_drawn_to_a_foe_near_its_line_and_to_no_other() {
        let foes = [Vec2::new(6.0, 2.0), Vec2::new(-2.0, 0.0), Vec2::new(0.0, 30.0)];
        let aims = [Some(Vec2::X), Some(Vec2::Y), None].map(|stick| assisted_aim(stick, foes.into_iter()));
        assert_eq!(aims, [foes[0], Vec2::Y, foes[1]].map(Some));
    }
}
