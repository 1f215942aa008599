//! The choices that are open to the watcher, and how they are written in a seed.

use super::state::{Favour, Patronage};
use crate::burrow::history::record::{BurrowCensus, HistoryEntry, SpiderState};
use crate::burrow::model::calendar::{Date, Era};
use crate::burrow::model::patron_event::{Omen, PatronEvent};
use crate::burrow::model::spider::{SpiderId, SpiderRef};
use crate::content::relics::FORM_FAMILIES;
use crate::content::{OmenKind, PatronRules, ProphecyId};
use crate::rules::{Seed, SeedMark};

/// How many prophecies are offered.
const PROPHECIES_OFFERED: usize = 3;
/// How many disasters are offered.
const DISASTERS_OFFERED: usize = 2;
/// The fewest sisters from whom one can be sent to the sea.
const FEWEST_FOR_A_DREAM: usize = 3;

/// Something that the watcher can choose to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PatronChoice {
    Favour(SpiderId),
    /// The prophecy at this place in the offer.
    Prophecy(u32),
    Omen(Omen),
}

impl PatronChoice {
    /// The choice as it is written in a seed, to count from the season `date`.
    pub fn to_mark(self, date: Date) -> SeedMark {
        let (code, target) = match self {
            Self::Favour(spider) => ('f', spider.0),
            Self::Prophecy(place) => ('p', place),
            Self::Omen(omen) => (omen.kind.code(), omen.target),
        };
        SeedMark { season: date.0, code, target }
    }

    /// Reads a mark of a seed, if its letter means anything.
    fn from_mark(SeedMark { code, target, .. }: SeedMark, rules: &PatronRules) -> Option<Self> {
        match code {
            'f' => Some(Self::Favour(SpiderId(target))),
            'p' => Some(Self::Prophecy(target)),
            _ => rules.omens.keys().find(|kind| kind.code() == code).map(|&kind| Self::Omen(Omen { kind, target })),
        }
    }
}

/// All that the watcher can see between two seasons. It holds no dice of the rules.
#[derive(Clone, Debug, PartialEq)]
pub struct PatronView {
    pub census: BurrowCensus,
    pub patronage: Patronage,
    /// The season from which a choice that is made now will count.
    pub next: Date,
    /// The prophecies on offer.
    pub prophecies: Vec<ProphecyId>,
    /// The disasters on offer, by their places in the rules.
    pub disasters: Vec<u32>,
}

impl PatronView {
    /// Builds the view of a burrow that is about to play the season `next`.
    pub fn new(census: BurrowCensus, patronage: Patronage, next: Date, seed: &Seed, rules: &PatronRules) -> Self {
        let prophecies = draw(rules.prophecies.keys().copied().collect(), PROPHECIES_OFFERED, seed, "prophecies");
        let disasters = draw((0..rules.disasters.len() as u32).collect(), DISASTERS_OFFERED, seed, "disasters offered");
        Self { census, patronage, next, prophecies, disasters }
    }

    /// Builds the view after these entries, with the choices that the seed already holds for the next season.
    pub fn after(entries: &[HistoryEntry], seed: &Seed, rules: &PatronRules) -> Option<Self> {
        let now = entries.last().filter(|now| now.era == Era::Spiders)?;
        let mut view =
            Self::new(now.census.clone(), Patronage::after(entries, rules), Date(now.date.0 + 1), seed, rules);
        view.take_marks(seed, rules);
        Some(view)
    }

    /// Makes each choice that the seed holds for the next season, and returns the events of those that are open.
    pub fn take_marks(&mut self, seed: &Seed, rules: &PatronRules) -> Vec<PatronEvent> {
        let season = self.next.0;
        let marks = seed.marks().iter().filter(|mark| mark.season == season);
        marks.filter_map(|mark| self.choose(PatronChoice::from_mark(*mark, rules)?, rules)).collect()
    }

    /// Makes a choice and returns its event, unless it is not open.
    pub fn choose(&mut self, choice: PatronChoice, rules: &PatronRules) -> Option<PatronEvent> {
        let event = match choice {
            PatronChoice::Favour(id) if self.possible_favourites(rules).contains(&id) => {
                let state = self.census.spider(id)?;
                PatronEvent::Favoured(SpiderRef { is_queen: state.is_queen, ..state.spider.to_ref() })
            }
            PatronChoice::Prophecy(place) if self.can_prophesy(rules) => {
                PatronEvent::Prophesied(*self.prophecies.get(place as usize)?)
            }
            PatronChoice::Omen(omen) if self.possible_omens(omen.kind, rules).contains(&omen) => {
                PatronEvent::OmenSent(omen)
            }
            _ => return None,
        };
        self.patronage.record_patron_event(&event);
        Some(event)
    }

    /// The spiders who could be given the favour: any at the founding, and later a dead favourite's heirs.
    pub fn possible_favourites(&self, rules: &PatronRules) -> Vec<SpiderId> {
        let living = || self.census.spiders.iter().map(|state| &state.spider);
        match self.patronage.favour {
            Favour::Unclaimed if self.next.0 <= rules.offer_seasons => living().map(|spider| spider.id).collect(),
            Favour::Vacant { dead, killer } => {
                let heirs = living().filter(|spider| spider.mother == Some(dead) || killer == Some(spider.id));
                let heirs = Vec::from_iter(heirs.map(|spider| spider.id));
                if heirs.is_empty() { living().map(|spider| spider.id).collect() } else { heirs }
            }
            _ => Vec::new(),
        }
    }

    /// Whether a prophecy can be chosen. Many are about the favourite, so she comes first.
    pub fn can_prophesy(&self, rules: &PatronRules) -> bool {
        self.patronage.prophecy.is_none() && self.patronage.favourite().is_some() && self.next.0 <= rules.offer_seasons
    }

    /// Every omen of a kind that could be sent now. A throw is asked for again only as its dice land.
    pub fn possible_omens(&self, kind: OmenKind, rules: &PatronRules) -> Vec<Omen> {
        let patronage = &self.patronage;
        let times_sent = patronage.sent.iter().filter(|omen| omen.kind == kind).count();
        if patronage.omens_left(rules) == 0 || rules.omens[&kind].limit.is_some_and(|limit| times_sent >= limit) {
            return Vec::new();
        }
        let ids = |wanted: &dyn Fn(&SpiderState) -> bool| {
            Vec::from_iter(self.census.spiders.iter().filter(|state| wanted(state)).map(|state| state.spider.id.0))
        };
        let sisters = ids(&|state| !state.is_queen);
        let is_first = patronage.first_waiting(kind).is_none();
        let targets = match kind {
            OmenKind::Travellers => sisters,
            OmenKind::Grudge if sisters.len() > 1 => sisters,
            OmenKind::Dream if is_first && sisters.len() >= FEWEST_FOR_A_DREAM => sisters,
            OmenKind::Hide => {
                let is_new_year = self.next.0.is_multiple_of(4);
                ids(&|state| !state.is_queen && (is_new_year || !patronage.hidden.contains(&state.spider.id)))
            }
            OmenKind::Fangs => ids(&|_| true),
            OmenKind::Brood if is_first => ids(&|_| true),
            OmenKind::Spoil if self.census.queen().is_some() => vec![0],
            OmenKind::Whisper if is_first => (0..FORM_FAMILIES.len() as u32).collect(),
            OmenKind::Disaster if is_first => self.disasters.clone(),
            _ => Vec::new(),
        };
        let omens = targets.into_iter().map(|target| Omen { kind, target });
        omens.filter(|omen| !patronage.waiting.contains(omen)).collect()
    }
}

/// Draws up to `count` of `all`, with the seed's stream of this name.
fn draw<T>(mut all: Vec<T>, count: usize, seed: &Seed, stream: &str) -> Vec<T> {
    let mut dice = seed.dice(stream);
    (0..count.min(all.len())).map(|_| all.swap_remove(dice.index(all.len()))).collect()
}
