//! Founding: three caves, three spiders, empty larders and a name.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::age::{Fancy, Fate};
use super::room::{Numbering, Rooms};
use super::spider::LivesIn;
use super::{Age, Annals, Date, Era, Happening, OfTheBurrow, RoomKind, Spider, SpiderId, upheaval};
use crate::rules::{Rulebook, Seed, despawn_all, names};

/// Clears away any earlier world, plays this seed's Primordial Age, and founds its burrow.
pub fn found(world: &mut World, seed: &Seed) {
    despawn_all::<OfTheBurrow>(world);
    let mut fancy = seed.dice(Fancy::CONCERN);
    let name = names::burrow(&mut fancy);
    world.insert_resource(Age {
        seed: seed.clone(),
        name,
        date: Date(0),
        ending: None,
        era: Era::Primordial,
        is_over: false,
    });
    world.insert_resource(Fate(seed.dice(Fate::CONCERN)));
    world.insert_resource(Fancy(fancy));
    world.insert_resource(Numbering::default());
    world.insert_resource(GivenNames::default());
    world.insert_resource(Annals::default());
    upheaval::play_the_primordial_age(world);
    world.resource_mut::<Age>().era = Era::Spiders;
    world.run_system_cached(settle_the_founders).expect("the age has begun");
}

fn settle_the_founders(mut commands: Commands, mut rooms: Rooms, mut nursery: Nursery, rulebook: Res<Rulebook>) {
    let mut founders = Vec::new();
    for _ in 0..rulebook.spiders.founders {
        let lair = rooms.spawn(&mut commands, RoomKind::Lair, Vec::new());
        let spider = nursery.raise(None);
        founders.push(spider.who());
        commands.spawn((spider, LivesIn(lair)));
    }
    commands.trigger(Happening::Founded { founders });
}

/// The name of every spider so far, by number. No two share one.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct GivenNames(Vec<String>);

/// Makes spiders.
#[derive(SystemParam)]
pub(super) struct Nursery<'w> {
    age: Res<'w, Age>,
    pub fancy: ResMut<'w, Fancy>,
    given: ResMut<'w, GivenNames>,
}

impl Nursery<'_> {
    pub fn raise(&mut self, mother: Option<SpiderId>) -> Spider {
        let id = SpiderId(self.given.0.len() as u32);
        let name = names::spider(&mut self.fancy, |name| self.given.0.iter().any(|given| given == name));
        self.given.0.push(name.clone());
        Spider { id, name, born: self.age.date, mother, look: self.fancy.key(), sisters_eaten: 0 }
    }
}
