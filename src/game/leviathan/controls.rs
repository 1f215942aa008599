//! Turns keyboard, mouse, gamepad and touch input into the player's [`ActorInput`].

use bevy::prelude::*;

use crate::action::ai::creature::Peaceful;
use crate::action::combat::blows::Defence;
use crate::action::components::{Explorer, Friend, Inside, Position};
use crate::action::input::{Deed, Intent};
use crate::art::leviathan::TILE;
use crate::game::input::{Asked, Hands, Listening};
use crate::game::input_action::{Action, Device};
use crate::game::modes::Pilot;
use crate::game::stage::Lens;
use crate::game::ui::Overlay;

/// Without a mouse, attacks are aimed at targets within this many tiles.
const REACH: f32 = 11.0;
/// A stick that points within this many radians of a target in range snaps to it.
const CONE: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    let is_at_the_controls = |covers: Query<(), With<Overlay>>, pilot_mode: Res<State<Pilot>>| {
        covers.is_empty() && !pilot_mode.is_autopilot()
    };
    app.add_systems(PreUpdate, read_the_hands.run_if(is_at_the_controls).in_set(Listening::Play));
}

/// Picks the aim: the target nearest the stick's line, else the stick's direction. With no stick, the nearest target.
fn assisted(stick: Option<Vec2>, targets: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    let cost = |target: &Vec2| stick.map_or(target.length(), |stick| stick.angle_to(*target).abs());
    let likely = targets.filter(|target| target.length() < REACH && (stick.is_none() || cost(target) < CONE));
    likely.min_by(|a, b| cost(a).total_cmp(&cost(b))).or(stick)
}

/// Writes this frame's movement, aim and button presses to the player's [`ActorInput`].
fn read_the_hands(
    explorer: Single<(&mut Intent, &Position, Option<&Inside>), With<Explorer>>,
    (hands, asked, device, window): (Hands, Res<Asked>, Res<Device>, Single<&Window>),
    targets: Query<(&Position, &Inside), (With<Defence>, Without<Intent>, Without<Peaceful>, Without<Friend>)>,
    (mouse, lens): (Res<ButtonInput<MouseButton>>, Res<Lens>),
    mut cursor_moves: MessageReader<CursorMoved>,
    mut aims_by_mouse: Local<bool>,
) {
    let (mut intent, position, inside) = explorer.into_inner();
    let wants = |action: Action| hands.holds(action) || asked.contains(&action);
    let attacks = wants(Action::Thrust) || wants(Action::Throw);
    let (is_clicking, has_moved) = (mouse.get_pressed().len() > 0, cursor_moves.read().count() > 0);
    *aims_by_mouse = *device == Device::Keys && (is_clicking || !attacks && (*aims_by_mouse || has_moved));

    let stick = Some(hands.aim()).filter(|&stick| stick != Vec2::ZERO);
    // The pointer aims from the explorer's hands, which are above their feet.
    let pointed =
        lens.under_cursor(&window).filter(|_| *aims_by_mouse).map(|cursor| cursor / TILE + Vec2::Y * 0.6 - position.0);
    let near =
        targets.iter().filter(|(_, organ)| attacks && Some(*organ) == inside).map(|(target, _)| target.0 - position.0);
    intent.aim = pointed.or_else(|| assisted(stick, near)).and_then(|aim| Dir2::new(aim).ok());
    intent.walk = hands.walk();

    // Thrusting and looting go on while the button is held.
    for (action, deed) in [(Action::Thrust, Deed::Thrust), (Action::Loot, Deed::Loot)] {
        if wants(action) {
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
    once.into_iter().filter(|(action, _)| asked.contains(action)).for_each(|(_, deed)| intent.press(deed));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_is_drawn_to_a_foe_near_its_line_and_to_no_other() {
        let foes = [Vec2::new(6.0, 2.0), Vec2::new(-2.0, 0.0), Vec2::new(0.0, 30.0)];
        let aims = [Some(Vec2::X), Some(Vec2::Y), None].map(|stick| assisted(stick, foes.into_iter()));
        assert_eq!(aims, [foes[0], Vec2::Y, foes[1]].map(Some));
    }
}
