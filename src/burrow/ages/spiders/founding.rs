//! Spawns the founding spiders in their lairs, and creates and names every new spider.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::rooms::BurrowRooms;
use crate::burrow::model::calendar::BurrowState;
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::rng::CosmeticRng;
use crate::burrow::model::room::RoomKind;
use crate::burrow::model::spider::{LivesIn, Spider, SpiderId};
use crate::content::Rulebook;
use crate::rules::names;

/// Spawns each founding spider in a lair of her own, and triggers [`HistoryEvent::Founded`].
pub fn spawn_founders(
    mut commands: Commands,
    mut rooms: BurrowRooms,
    mut nursery: SpiderFactory,
    rulebook: Res<Rulebook>,
) {
    let mut founders = Vec::new();
    for _ in 0..rulebook.spiders.founders {
        let lair = rooms.spawn(&mut commands, RoomKind::Lair, Vec::new());
        let spider = nursery.create(None);
        founders.push(spider.to_ref());
        commands.spawn((spider, LivesIn(lair)));
    }
    commands.trigger(HistoryEvent::Founded { founders });
}

/// The name of every spider so far, by number. No two share one.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct GivenNames(pub Vec<String>);

/// System parameter that creates new spiders, each with an id, an unused name and a look.
#[derive(SystemParam)]
pub struct SpiderFactory<'w> {
    age: Res<'w, BurrowState>,
    pub fancy: ResMut<'w, CosmeticRng>,
    given: ResMut<'w, GivenNames>,
}

impl SpiderFactory<'_> {
    /// Creates the [`Spider`] component for a new spider, without spawning her.
    pub fn create(&mut self, mother: Option<SpiderId>) -> Spider {
        let id = SpiderId(self.given.0.len() as u32);
        let name = names::spider(&mut self.fancy, |name| self.given.0.iter().any(|given| given == name));
        self.given.0.push(name.clone());
        Spider { id, name: name.into(), born: self.age.date, mother, look: self.fancy.next_u64(), sisters_eaten: 0 }
    }
}
