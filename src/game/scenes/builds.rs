//! Sets up the screenshot scenes of trades, skills and perks.

use bevy::prelude::*;

use crate::action::ai::creature::Creature;
use crate::action::ai::crew::Waiting;
use crate::action::combat::experience::Experience;
use crate::action::components::{BodyCounter, Facing, Follower, InSite, Position};
use crate::action::input::{ActorAction, ActorInput};
use crate::action::sailor::Sailor;
use crate::content::{Rulebook, TradeId};
use crate::game::input::RequestedActions;
use crate::game::input_action::InputAction;
use crate::game::scene_setup::heist::take_relics;
use crate::game::scene_setup::{give_perks, player_entity_mut, set_up_melee};
use crate::game::screen::WorldSeed;
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::sea::SeaChase;

/// Has a cook fling hot fat at the nearest of a crowd, and returns the seconds to let that play.
pub(super) fn cook_in_a_melee(world: &mut World) -> f32 {
    set_up_melee(world, 1);
    let (at, inside) = {
        let player = player_entity_mut(world);
        let (at, inside) = player.components::<(&Position, &InSite)>();
        (at.0, *inside)
    };
    let mut foes = world.query_filtered::<(&Position, &InSite), With<Creature>>();
    let offsets = foes.iter(world).filter(|(_, place)| **place == inside).map(|(there, _)| there.0 - at);
    let toward = offsets.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(Vec2::X);
    let mut input = ActorInput::default();
    input.press(ActorAction::Skill);
    player_entity_mut(world)
        .insert((input, Facing(toward.normalize_or(Vec2::X))))
        .entry::<Sailor>()
        .and_modify(|mut sailor| sailor.trade = TradeId("cook"));
    1.1
}

/// Gives the player two perks and a level to spend, and returns the seconds until the choice is offered.
pub(super) fn at_a_new_level(world: &mut World) -> f32 {
    give_perks(world, &["sticky_point", "fang"]);
    world.resource_mut::<Experience>().level += 1;
    take_relics(world, 1, default());
    1.8
}

/// Opens the kit of a sailor who has perks and relics.
pub(super) fn with_the_kit_open(world: &mut World) {
    give_perks(world, &["sticky_point", "fang", "second_wind", "spinneret"]);
    take_relics(world, Alarm::FLOOD, default());
    world.resource_mut::<RequestedActions>().push(InputAction::Kit);
}

/// Stands a sailor of each trade in a row, waiting.
pub(super) fn with_one_of_each_trade(world: &mut World) {
    let (rulebook, inside) = (world.resource::<Rulebook>().clone(), player_entity_mut(world).get::<InSite>().copied());
    let chase = SeaChase::new(world.resource::<WorldSeed>(), &rulebook);
    for (place, sailor) in chase.on_offer(&rulebook).enumerate().skip(1) {
        let sailor = sailor.clone().into_bundle(&mut world.resource_mut::<BodyCounter>(), &rulebook);
        let at = Position(Vec2::new(4.0 * place as f32 - 12.0, -4.0));
        world.spawn((sailor, Follower, Waiting, at, inside.expect("the dive has begun")));
    }
}
