//! The record of an age: each happening, with the burrow as it left it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::larder::{HasLarder, Larder};
use super::room::Room;
use super::spider::{LivesIn, Queen};
use super::{Age, Date, Fight, Happening, RoomId, RoomKind, Spider, SpiderId, Who};

/// The whole burrow at one moment, in order of id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census {
    pub spiders: Vec<SpiderState>,
    pub rooms: Vec<RoomState>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SpiderState {
    pub spider: Spider,
    pub lair: RoomId,
    pub is_queen: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoomState {
    pub room: Room,
    pub larder: Option<Larder>,
}

impl Census {
    pub fn spider(&self, id: SpiderId) -> Option<&SpiderState> {
        self.spiders.iter().find(|state| state.spider.id == id)
    }

    pub fn queen(&self) -> Option<&SpiderState> {
        self.spiders.iter().find(|state| state.is_queen)
    }

    pub fn chamber(&self, kind: RoomKind) -> Option<&RoomState> {
        self.rooms.iter().find(|state| state.room.kind == kind)
    }

    pub fn royal_larder(&self) -> Option<&Larder> {
        self.chamber(RoomKind::RoyalLarder)?.larder.as_ref()
    }

    pub fn larder_of(&self, spider: &SpiderState) -> &Larder {
        let own = self.rooms[spider.lair.0 as usize].larder.as_ref();
        own.or(self.royal_larder()).expect("every spider has a larder")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub date: Date,
    pub happening: Happening,
    pub census: Census,
}

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Annals {
    pub entries: Vec<Entry>,
    /// The burrow after each season, by date.
    pub seasons: Vec<Census>,
}

impl Annals {
    pub fn happenings(&self) -> impl Iterator<Item = &Happening> {
        self.entries.iter().map(|entry| &entry.happening)
    }

    pub fn fights(&self) -> impl Iterator<Item = &Fight> {
        self.happenings().filter_map(|happening| match happening {
            Happening::Fought(fight) => Some(fight),
            _ => None,
        })
    }

    /// Each Queen, with her title and the date of her crowning.
    pub fn queens(&self) -> impl Iterator<Item = (&Who, &str, Date)> {
        self.entries.iter().filter_map(|entry| match &entry.happening {
            Happening::Crowned { spider, title } => Some((spider, title.as_str(), entry.date)),
            _ => None,
        })
    }

    /// The name of every treasure, in the order made.
    pub fn treasures(&self) -> impl Iterator<Item = &str> {
        self.happenings().filter_map(|happening| match happening {
            Happening::Dug { treasure, .. } => treasure.as_deref(),
            Happening::TreasureWoven { treasure, .. } => Some(treasure),
            _ => None,
        })
    }

    pub fn spiders_ever(&self) -> usize {
        let arrivals = self.happenings().map(|happening| match happening {
            Happening::Founded { founders } => founders.len(),
            Happening::CameOfAge { .. } => 1,
            _ => 0,
        });
        arrivals.sum()
    }

    pub fn peak_population(&self) -> usize {
        self.entries.iter().map(|entry| entry.census.spiders.len()).max().unwrap_or(0)
    }
}

#[derive(SystemParam)]
pub(super) struct CensusTaker<'w, 's> {
    spiders: Query<'w, 's, (&'static Spider, &'static LivesIn, Has<Queen>)>,
    rooms: Query<'w, 's, (&'static Room, Option<&'static HasLarder>)>,
    larders: Query<'w, 's, &'static Larder>,
}

impl CensusTaker<'_, '_> {
    pub fn take(&self) -> Census {
        let spiders = self.spiders.iter().map(|(spider, home, is_queen)| {
            let (lair, _) = self.rooms.get(home.0).expect("rooms outlast spiders");
            SpiderState { spider: spider.clone(), lair: lair.id, is_queen }
        });
        let rooms = self.rooms.iter().map(|(room, larder)| RoomState {
            room: room.clone(),
            larder: larder.and_then(|larder| self.larders.get(larder.larder()).ok()).cloned(),
        });
        let mut census = Census { spiders: spiders.collect(), rooms: rooms.collect() };
        census.spiders.sort_by_key(|state| state.spider.id);
        census.rooms.sort_by_key(|state| state.room.id);
        census
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(record);
}

fn record(happening: On<Happening>, taker: CensusTaker, age: Res<Age>, mut annals: ResMut<Annals>) {
    annals.entries.push(Entry { date: age.date, happening: happening.clone(), census: taker.take() });
}

pub(super) fn close_the_season(world: &mut World) {
    let close = |taker: CensusTaker, mut annals: ResMut<Annals>| annals.seasons.push(taker.take());
    world.run_system_cached(close).expect("the age has begun");
}
