//! The Ningen follows whoever is kind to it. It wants only to get out.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Creature, Peaceful};
use crate::leviathan::crew::Follower;
use crate::leviathan::loot::loot;
use crate::leviathan::movement::{Inside, Position};
use crate::leviathan::route::Route;
use crate::leviathan::sailor::{Explorer, Sailor};
use crate::leviathan::{Deed, Intent, News, Step};
use crate::rules::book::Species;

/// On a Ningen that has been given a bandage. Sailors' blows pass it by.
#[derive(Component, Serialize, Deserialize)]
pub struct Friend;

/// Whether one place is near enough to another to hand something over.
pub fn is_within_offer(a: (&Position, &Inside), b: (&Position, &Inside)) -> bool {
    a.1 == b.1 && a.0.distance(b.0.0) < 5.5
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, be_kind.before(loot).in_set(Step::Handle));
}

fn be_kind(
    explorer: Single<(&mut Sailor, &mut Intent, &Position, &Inside), With<Explorer>>,
    mut commands: Commands,
    strangers: Query<(Entity, &Creature, &Position, &Inside), With<Peaceful>>,
    mut news: MessageWriter<News>,
) {
    let (mut sailor, mut intent, position, inside) = explorer.into_inner();
    let mut near = strangers.iter().filter(|&(_, _, at, place)| is_within_offer((position, inside), (at, place)));
    if let Some((ningen, ..)) = near.find(|(_, creature, ..)| creature.species == Species::Ningen)
        && sailor.bandages > 0
        && intent.take(Deed::Loot)
    {
        sailor.bandages -= 1;
        commands.entity(ningen).remove::<Peaceful>().insert((Friend, Follower, Route::wary()));
        news.write(News::Befriended);
    }
}
