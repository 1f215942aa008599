//! The Great Spiders' components, and a system parameter for querying them and their larders.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::BurrowEntity;
use super::calendar::Date;
use super::larder::{HasLarder, IsRoyalLarder, Larder};

/// A spider's number, in order of coming of age, so the lowest is the eldest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpiderId(pub u32);

/// A Great Spider of the burrow.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(BurrowEntity)]
pub struct Spider {
    pub id: SpiderId,
    /// It is copied into every census, which a `SmolStr` does without allocating.
    pub name: SmolStr,
    pub born: Date,
    /// Founders and pilgrims have none here.
    pub mother: Option<SpiderId>,
    /// The random seed of her colours, markings and size.
    pub look: u64,
    pub sisters_eaten: u32,
}

impl Spider {
    /// Makes a [`SpiderRef`] to her, with `is_queen` false.
    pub fn to_ref(&self) -> SpiderRef {
        SpiderRef { id: self.id, name: self.name.to_string(), is_queen: false }
    }
}

/// Marks the spider who is the reigning Queen.
#[derive(Component, Serialize, Deserialize)]
pub struct Queen;

/// Relationship from a spider to the room that is her lair.
#[derive(Component, Serialize, Deserialize)]
#[relationship(relationship_target = Occupant)]
pub struct LivesIn(pub Entity);

/// Relationship target on a room: the spider who lives in it.
#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = LivesIn)]
pub struct Occupant(Entity);

/// System parameter for reading and changing the living spiders and their larders.
#[derive(SystemParam)]
pub struct LivingSpiders<'w, 's> {
    spiders: Query<'w, 's, (Entity, &'static mut Spider, &'static LivesIn, Has<Queen>)>,
    lairs: Query<'w, 's, &'static HasLarder>,
    royal: Query<'w, 's, Entity, With<IsRoyalLarder>>,
    larders: Query<'w, 's, &'static mut Larder>,
}

impl LivingSpiders<'_, '_> {
    /// How many spiders are alive, the Queen included.
    pub fn population(&self) -> u32 {
        self.spiders.iter().len() as u32
    }

    pub fn is_alive(&self, spider: Entity) -> bool {
        self.spiders.contains(spider)
    }

    /// The entity of the spider with this id, if she lives.
    pub fn find(&self, id: SpiderId) -> Option<Entity> {
        self.spiders.iter().find_map(|(entity, spider, ..)| (spider.id == id).then_some(entity))
    }

    /// A living spider's id.
    pub fn id(&self, spider: Entity) -> SpiderId {
        self.spiders.get(spider).expect("she is alive").1.id
    }

    /// The reigning Queen's entity, if there is one.
    pub fn queen(&self) -> Option<Entity> {
        self.spiders.iter().find_map(|(entity, _, _, is_queen)| is_queen.then_some(entity))
    }

    /// Every spider, eldest first.
    pub fn all(&self) -> Vec<Entity> {
        self.spiders.iter().sort_by_key::<&Spider, _>(|spider| spider.id).map(|(entity, ..)| entity).collect()
    }

    /// Every spider but the Queen, eldest first.
    pub fn sisters(&self) -> Vec<Entity> {
        let queen = self.queen();
        self.all().into_iter().filter(|&spider| Some(spider) != queen).collect()
    }

    /// Makes a [`SpiderRef`] to a living spider. Panics if she is dead.
    pub fn spider_ref(&self, spider: Entity) -> SpiderRef {
        let (_, spider, _, is_queen) = self.spiders.get(spider).expect("she is alive");
        SpiderRef { is_queen, ..spider.to_ref() }
    }

    /// Mutable access to a living spider's [`Spider`] component.
    pub fn spider_mut(&mut self, spider: Entity) -> Mut<'_, Spider> {
        self.spiders.get_mut(spider).expect("she is alive").1
    }

    /// The room entity that a spider lives in.
    pub fn lair(&self, spider: Entity) -> Entity {
        self.spiders.get(spider).expect("she is alive").2.0
    }

    /// A spider's larder. The Queen's is the Royal Larder.
    pub fn larder(&self, spider: Entity) -> &Larder {
        self.larders.get(self.larder_entity(spider)).expect("a larder")
    }

    /// Mutable access to a spider's larder. The Queen's is the Royal Larder.
    pub fn larder_mut(&mut self, spider: Entity) -> Mut<'_, Larder> {
        self.larders.get_mut(self.larder_entity(spider)).expect("a larder")
    }

    pub fn royal_larder_mut(&mut self) -> Mut<'_, Larder> {
        self.larders.get_mut(self.royal_larder_entity()).expect("a larder")
    }

    /// The entity of a spider's larder. The Queen's is the Royal Larder.
    fn larder_entity(&self, spider: Entity) -> Entity {
        // The Queen's Lair is the only home with no larder of its own.
        self.lairs.get(self.lair(spider)).map_or_else(|_| self.royal_larder_entity(), HasLarder::larder)
    }

    /// The Royal Larder's entity. Panics if it has not been dug.
    fn royal_larder_entity(&self) -> Entity {
        self.royal.single().expect("the Royal Larder is dug with the Queen's Lair")
    }
}

/// A spider's id, name and rank at the time of an event. It stays valid after she dies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpiderRef {
    pub id: SpiderId,
    pub name: String,
    pub is_queen: bool,
}

impl SpiderRef {
    /// Her name, with "Queen" before it if she is the Queen.
    pub fn titled_name(&self) -> String {
        if self.is_queen { format!("Queen {}", self.name) } else { self.name.clone() }
    }
}
