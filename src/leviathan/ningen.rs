//! Befriending the Ningen, a peaceful creature that follows whoever bandages it. It wants only to get out.

use bevy::prelude::*;

use super::messages::EncounterMessage;
use crate::action::ai::creature::{Creature, Peaceful};
use crate::action::components::{Ally, Follower, InSite, Player, Position};
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::looting::take_loot;
use crate::action::pathing::PathFollower;
use crate::action::sailor::Sailor;
use crate::action::schedule::TickSet;
use crate::content::CreatureId;

/// Whether two positions are in the same site, and near enough to hand something over.
pub fn is_within_trade_range(a: (&Position, &InSite), b: (&Position, &InSite)) -> bool {
    a.1 == b.1 && a.0.distance(b.0.0) < 5.5
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, befriend_ningen.before(take_loot).in_set(TickSet::Handle));
}

/// Spends a bandage to make a nearby Ningen a follower, when the player presses Loot.
fn befriend_ningen(
    explorer: Single<(&mut Sailor, &mut ActorInput, &Position, &InSite), With<Player>>,
    mut commands: Commands,
    strangers: Query<(Entity, &Creature, &Position, &InSite), With<Peaceful>>,
    mut news: MessageWriter<EncounterMessage>,
) {
    let (mut sailor, mut intent, position, inside) = explorer.into_inner();
    let mut near = strangers.iter().filter(|&(_, _, at, place)| is_within_trade_range((position, inside), (at, place)));
    if let Some((ningen, ..)) = near.find(|(_, creature, ..)| creature.species == CreatureId::NINGEN)
        && sailor.bandages > 0
        && intent.consume_press(ActorAction::Loot)
    {
        sailor.bandages -= 1;
        commands.entity(ningen).remove::<Peaceful>().insert((Ally, Follower, PathFollower::avoiding_pools()));
        news.write(EncounterMessage::Befriended);
    }
}
