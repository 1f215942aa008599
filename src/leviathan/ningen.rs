//! Befriending the Ningen, a peaceful creature that follows whoever bandages it. It wants only to get out.

use bevy::prelude::*;

use super::messages::EncounterMessage;
use crate::action::ai::creature::{Creature, Peaceful};
use crate::action::ai::crew::Follower;
use crate::action::components::{Explorer, Friend, Inside, Position};
use crate::action::input::{Deed, Intent};
use crate::action::items::looting::take_loot;
use crate::action::route::Route;
use crate::action::sailor::Sailor;
use crate::action::schedule::Step;
use crate::content::Species;

/// Whether two positions are in the same site, and near enough to hand something over.
pub fn is_within_offer(a: (&Position, &Inside), b: (&Position, &Inside)) -> bool {
    a.1 == b.1 && a.0.distance(b.0.0) < 5.5
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, be_kind.before(take_loot).in_set(Step::Handle));
}

/// Spends a bandage to make a nearby Ningen a follower, when the player presses Loot.
fn be_kind(
    explorer: Single<(&mut Sailor, &mut Intent, &Position, &Inside), With<Explorer>>,
    mut commands: Commands,
    strangers: Query<(Entity, &Creature, &Position, &Inside), With<Peaceful>>,
    mut news: MessageWriter<EncounterMessage>,
) {
    let (mut sailor, mut intent, position, inside) = explorer.into_inner();
    let mut near = strangers.iter().filter(|&(_, _, at, place)| is_within_offer((position, inside), (at, place)));
    if let Some((ningen, ..)) = near.find(|(_, creature, ..)| creature.species == Species::NINGEN)
        && sailor.bandages > 0
        && intent.take(Deed::Loot)
    {
        sailor.bandages -= 1;
        commands.entity(ningen).remove::<Peaceful>().insert((Friend, Follower, Route::wary()));
        news.write(EncounterMessage::Befriended);
    }
}
