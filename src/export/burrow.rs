//! Reports an Age of Spiders as one JSON object.

use serde::Serialize;

use super::layout::LayoutReport;
use crate::burrow::history::record::{BurrowCensus, HistoryEntry};
use crate::burrow::patronage::Patronage;
use crate::burrow::{BurrowState, Date, FightReason, History, RoomKind, Season, SpiderAgeEnding, lore};
use crate::content::{Disaster, PowerId, Rulebook};

/// The JSON summary of a burrow's history: its ending, totals, seasons, relics and emigrants.
#[derive(Serialize)]
pub struct BurrowReport<'a> {
    seed: String,
    name: &'a str,
    ending: Option<SpiderAgeEnding>,
    years: u32,
    spiders_ever: usize,
    peak_population: usize,
    queens: usize,
    fights: usize,
    challenges: usize,
    usurped: usize,
    treasures: usize,
    chambers: Vec<&'static str>,
    disaster: Option<Disaster>,
    seasons: Vec<SeasonReport>,
    relics: Vec<MadeRelicReport<'a>>,
    emigrants: Vec<EmigrantReport<'a>>,
    /// How many were spent.
    omens: usize,
    prophecy: Option<ProphecyReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<LayoutReport>,
}

/// The watcher's prophecy, in the burrow's JSON.
#[derive(Serialize)]
struct ProphecyReport {
    name: String,
    fulfilled: bool,
}

/// A relic in the burrow's JSON: who made it, when, and its power.
#[derive(Serialize)]
struct MadeRelicReport<'a> {
    name: String,
    maker: Option<&'a str>,
    year: u32,
    power: PowerId,
}

/// A spider who left through the Web, in the burrow's JSON.
#[derive(Serialize)]
struct EmigrantReport<'a> {
    name: &'a str,
}

/// One season's population and larder sizes, in the burrow's JSON.
#[derive(Serialize)]
struct SeasonReport {
    year: u32,
    season: Season,
    population: usize,
    larders: Vec<u32>,
    royal_larder: u32,
}

impl<'a> BurrowReport<'a> {
    pub fn new(age: &'a BurrowState, annals: &'a History, rulebook: &Rulebook) -> Self {
        let rooms = annals.seasons.last().into_iter().flat_map(|census| &census.rooms);
        let patronage = Patronage::after(&annals.entries, &rulebook.patron);
        Self {
            seed: age.seed.to_string(),
            name: &age.name,
            ending: age.ending,
            years: age.date.year(),
            spiders_ever: annals.total_spiders(),
            peak_population: annals.peak_population(),
            queens: annals.crowning_count(),
            fights: annals.fights().count(),
            challenges: annals.fights().filter(|fight| fight.quarrel == FightReason::Challenge).count(),
            usurped: annals.fights().filter(|fight| fight.is_usurpation()).count(),
            treasures: annals.treasures().count(),
            chambers: rooms.filter_map(|state| chamber_key(state.room.kind)).collect(),
            disaster: annals.disaster().and_then(|upheaval| upheaval.disaster),
            seasons: (0..)
                .map(Date)
                .zip(&annals.seasons)
                .map(|(date, census)| SeasonReport::new(date, census))
                .collect(),
            relics: annals.entries.iter().filter_map(|entry| MadeRelicReport::from_entry(entry, rulebook)).collect(),
            emigrants: annals.emigrants().iter().map(|who| EmigrantReport { name: &who.name }).collect(),
            omens: patronage.sent.len(),
            prophecy: patronage.prophecy.map(|prophecy| ProphecyReport {
                name: rulebook.patron.prophecies[&prophecy.id].name.clone(),
                fulfilled: prophecy.is_fulfilled == Some(true),
            }),
            layout: None,
        }
    }

    /// Adds where its rooms lie.
    pub fn with_layout(self, layout: Option<LayoutReport>) -> Self {
        Self { layout, ..self }
    }
}

impl<'a> MadeRelicReport<'a> {
    /// Reports the relic that was made in a history entry, if one was.
    fn from_entry(entry: &'a HistoryEntry, rulebook: &Rulebook) -> Option<Self> {
        let make = entry.happening.created_treasure()?.1;
        let maker = lore::treasure_maker(entry).map(|maker| maker.name.as_str());
        Some(Self { name: make.to_string(), maker, year: entry.date.year(), power: rulebook.power_of(make).0 })
    }
}

impl SeasonReport {
    fn new(date: Date, census: &BurrowCensus) -> Self {
        let sisters = census.spiders.iter().filter(|state| !state.is_queen);
        Self {
            year: date.year(),
            season: date.season(),
            population: census.spiders.len(),
            larders: sisters.map(|state| census.larder_of(state).size()).collect(),
            royal_larder: census.royal_larder().map_or(0, |larder| larder.size()),
        }
    }
}

/// A room kind's name in the JSON, or `None`: only the rows of the Burrowing table count as chambers.
fn chamber_key(kind: RoomKind) -> Option<&'static str> {
    (!matches!(kind, RoomKind::Lair | RoomKind::Haunt | RoomKind::RoyalLarder)).then(|| kind.key())
}
