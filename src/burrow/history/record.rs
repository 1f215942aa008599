//! Records the burrow's history: each event, with a snapshot of the burrow just after it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::burrow::model::calendar::{BurrowState, Date, Era, SpiderAgeEnding};
use crate::burrow::model::history_event::{HistoryEvent, SpiderFight};
use crate::burrow::model::larder::{HasLarder, Larder, TreasureId};
use crate::burrow::model::monster::{LootToken, Monster, MonsterId, MonsterTrace, TokenCarriedBy, TokenKind};
use crate::burrow::model::room::{Room, RoomId, RoomKind};
use crate::burrow::model::spider::{LivesIn, Queen, Spider, SpiderId, SpiderRef};
use crate::burrow::model::upheaval::Upheaval;
use crate::content::{ElderPeople, MonsterRole};

/// A snapshot of the whole burrow at one moment. Each list is in order of id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BurrowCensus {
    pub spiders: Vec<SpiderState>,
    pub rooms: Vec<RoomState>,
    pub monsters: Vec<Monster>,
    /// Each token, with the monster that carries it, if any.
    pub tokens: Vec<(LootToken, Option<MonsterId>)>,
    pub traces: Vec<MonsterTrace>,
}

/// A spider in a census, with her lair and rank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpiderState {
    pub spider: Spider,
    pub lair: RoomId,
    pub is_queen: bool,
}

/// A room in a census, with its larder if it has one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomState {
    pub room: Room,
    pub larder: Option<Larder>,
}

impl RoomState {
    /// The treasures in the room itself and in its larder.
    pub fn treasures(&self) -> impl Iterator<Item = TreasureId> {
        self.room.treasures.iter().chain(self.larder.iter().flat_map(|larder| &larder.treasures)).copied()
    }
}

impl BurrowCensus {
    /// Finds a living spider by id.
    pub fn spider(&self, id: SpiderId) -> Option<&SpiderState> {
        self.spiders.iter().find(|state| state.spider.id == id)
    }

    /// The reigning Queen, if there is one.
    pub fn queen(&self) -> Option<&SpiderState> {
        self.spiders.iter().find(|state| state.is_queen)
    }

    /// The spider who lives in a room, if any.
    pub fn occupant(&self, room: RoomId) -> Option<&SpiderState> {
        self.spiders.iter().find(|state| state.lair == room)
    }

    /// Finds a living monster by id.
    pub fn monster(&self, id: MonsterId) -> Option<&Monster> {
        self.monsters.iter().find(|monster| monster.id == id)
    }

    /// The kinds of the tokens that a monster carries.
    pub fn carried_by(&self, id: MonsterId) -> Vec<TokenKind> {
        self.tokens.iter().filter(|(_, bearer)| *bearer == Some(id)).map(|(token, _)| token.kind).collect()
    }

    /// The first room of this kind, if one has been dug.
    pub fn chamber(&self, kind: RoomKind) -> Option<&RoomState> {
        self.rooms.iter().find(|state| state.room.kind == kind)
    }

    /// The Royal Larder's contents, if it has been dug.
    pub fn royal_larder(&self) -> Option<&Larder> {
        self.chamber(RoomKind::RoyalLarder)?.larder.as_ref()
    }

    /// A spider's larder. The Queen's is the Royal Larder.
    pub fn larder_of(&self, spider: &SpiderState) -> &Larder {
        let own = self.rooms[spider.lair.0 as usize].larder.as_ref();
        own.or(self.royal_larder()).expect("every spider has a larder")
    }
}

/// One recorded event, with its date and a snapshot of the burrow just after it.
#[derive(Clone, Debug, PartialEq)]
pub struct HistoryEntry {
    pub era: Era,
    /// Outside the Age of Spiders, its first season or its last.
    pub date: Date,
    pub happening: HistoryEvent,
    pub census: BurrowCensus,
}

impl HistoryEntry {
    /// The index of the entry's chapter, which is one step of the timeline.
    /// All before the spiders is one chapter, and so is each season, the disaster, and each later year.
    pub fn chapter(&self) -> u32 {
        match self.era {
            Era::Primordial | Era::Elders => 0,
            Era::Spiders => self.date.0 + 1,
            Era::Disaster => self.date.0 + 2,
            Era::Monsters(year) => self.date.0 + 2 + year,
        }
    }

    /// A label for the entry's year that is short enough for a margin, such as "Year 3" or "Ruin 2".
    pub fn short_date_label(&self) -> String {
        match self.era {
            Era::Primordial | Era::Elders => "Of old".into(),
            Era::Spiders => format!("Year {}", self.date.year()),
            Era::Disaster => "Disaster".into(),
            Era::Monsters(year) => format!("Ruin {year}"),
        }
    }

    /// The entry's date in full, such as "Year 3, Spring" or "The Great Disaster".
    pub fn date_label(&self) -> String {
        match self.era {
            Era::Primordial => "The Primordial Age".into(),
            Era::Elders => "The Elder Age".into(),
            Era::Spiders => self.date.to_string(),
            Era::Disaster => "The Great Disaster".into(),
            Era::Monsters(year) => format!("Age of Monsters, Year {year}"),
        }
    }
}

/// Every event of the burrow so far, in order, and a snapshot after each season.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct History {
    pub entries: Vec<HistoryEntry>,
    /// The burrow after each season, by date.
    pub seasons: Vec<BurrowCensus>,
}

impl History {
    /// Every recorded event, in order.
    pub fn events(&self) -> impl Iterator<Item = &HistoryEvent> {
        self.entries.iter().map(|entry| &entry.happening)
    }

    /// The entries up to the end of the Age of Spiders.
    pub fn before_the_disaster(&self) -> &[HistoryEntry] {
        &self.entries[..self.entries.partition_point(|entry| !entry.era.is_after_spiders())]
    }

    /// Every fight between spiders, in order.
    pub fn fights(&self) -> impl Iterator<Item = &SpiderFight> {
        self.events().filter_map(|happening| match happening {
            HistoryEvent::Fought(fight) => Some(fight),
            _ => None,
        })
    }

    /// The index of the last complete chapter. The founding opens the first spring's, before that is played.
    pub fn last_chapter(&self) -> u32 {
        self.entries.last().filter(|_| !self.seasons.is_empty()).map_or(0, HistoryEntry::chapter)
    }

    /// How many Queens have been crowned.
    pub fn crowning_count(&self) -> usize {
        self.events().filter(|happening| matches!(happening, HistoryEvent::Crowned { .. })).count()
    }

    /// The people who dug before the spiders, if any did.
    pub fn elders(&self) -> Option<ElderPeople> {
        self.events().find_map(|event| if let HistoryEvent::Elders(event) = event { Some(event.people) } else { None })
    }

    /// Whether the Age of Monsters had a castle, and has it no longer.
    pub fn has_castle_fallen(&self) -> bool {
        let has_one = |entry: &HistoryEntry| entry.census.monsters.iter().any(|it| it.role() == MonsterRole::Castle);
        self.entries.iter().any(has_one) && !self.entries.last().is_some_and(has_one)
    }

    /// The Great Disaster, once it has struck.
    pub fn disaster(&self) -> Option<&Upheaval> {
        self.entries.iter().find_map(|entry| match (&entry.happening, entry.era) {
            (HistoryEvent::Upheaved(upheaval), Era::Disaster) => Some(upheaval),
            _ => None,
        })
    }

    /// Every treasure made so far, in the order made.
    pub fn treasures(&self) -> impl Iterator<Item = TreasureId> {
        self.events().filter_map(HistoryEvent::created_treasure)
    }

    /// The spiders who left through the Web, eldest first.
    pub fn emigrants(&self) -> &[SpiderRef] {
        let left = self.events().find_map(|happening| match happening {
            HistoryEvent::Parted { ending: SpiderAgeEnding::WebOpened, left, .. } => Some(&left[..]),
            _ => None,
        });
        left.unwrap_or_default()
    }

    /// How many spiders have ever lived in the burrow.
    pub fn total_spiders(&self) -> usize {
        let arrivals = self.events().map(|happening| match happening {
            HistoryEvent::Founded { founders } => founders.len(),
            HistoryEvent::CameOfAge { .. } => 1,
            _ => 0,
        });
        arrivals.sum()
    }

    /// The most spiders that were alive at once.
    pub fn peak_population(&self) -> usize {
        self.entries.iter().map(|entry| entry.census.spiders.len()).max().unwrap_or(0)
    }
}

/// System parameter that takes a [`BurrowCensus`] of the world.
#[derive(SystemParam)]
pub struct CensusTaker<'w, 's> {
    spiders: Query<'w, 's, (&'static Spider, &'static LivesIn, Has<Queen>)>,
    rooms: Query<'w, 's, (&'static Room, Option<&'static HasLarder>)>,
    larders: Query<'w, 's, &'static Larder>,
    monsters: Query<'w, 's, &'static Monster>,
    tokens: Query<'w, 's, (&'static LootToken, Option<&'static TokenCarriedBy>)>,
    traces: Query<'w, 's, &'static MonsterTrace>,
}

impl CensusTaker<'_, '_> {
    /// Takes a snapshot of the spiders, rooms, monsters, tokens and traces.
    pub fn take(&self) -> BurrowCensus {
        // Sorting comes before copying, since references are quicker to move.
        let spiders = sorted_by_key(self.spiders, |(spider, ..)| spider.id).map(|(spider, home, is_queen)| {
            let (lair, _) = self.rooms.get(home.0).expect("rooms outlast spiders");
            SpiderState { spider: spider.clone(), lair: lair.id, is_queen }
        });
        let rooms = sorted_by_key(self.rooms, |(room, _)| room.id).map(|(room, larder)| RoomState {
            room: room.clone(),
            larder: larder.and_then(|larder| self.larders.get(larder.larder()).ok()).cloned(),
        });
        let bearer = |by: Option<&TokenCarriedBy>| Some(self.monsters.get(by?.0).ok()?.id);
        let tokens = sorted_by_key(self.tokens, |(token, _)| token.number).map(|(token, by)| (*token, bearer(by)));
        BurrowCensus {
            spiders: spiders.collect(),
            rooms: rooms.collect(),
            monsters: sorted_by_key(self.monsters, |monster| monster.id).cloned().collect(),
            tokens: tokens.collect(),
            traces: sorted_by_key(self.traces, |trace| trace.number).cloned().collect(),
        }
    }
}

/// Returns the items in order of a key that each has to itself.
fn sorted_by_key<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl FnMut(&T) -> K) -> std::vec::IntoIter<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable_by_key(key);
    items.into_iter()
}

pub fn plugin(app: &mut App) {
    app.add_observer(record_history_event);
}

/// Appends each triggered event to the history, with a census.
fn record_history_event(
    happening: On<HistoryEvent>,
    taker: CensusTaker,
    age: Res<BurrowState>,
    mut annals: ResMut<History>,
) {
    annals.entries.push(HistoryEntry {
        era: age.era,
        date: age.date,
        happening: happening.clone(),
        census: taker.take(),
    });
}

/// Appends an end-of-season census to the history.
pub fn record_season_census(world: &mut World) {
    let close = |taker: CensusTaker, mut annals: ResMut<History>| annals.seasons.push(taker.take());
    world.run_system_cached(close).expect("the age has begun");
}
