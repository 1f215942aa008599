//! Chooses the chronicle's sentences for the Age of Spiders, other than its fights.

use super::{ChronicleTopic, Chronicler};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::{Biography, reigns};
use crate::burrow::{HistoryEvent, RoomKind, SpiderAgeEnding, SpiderRef};
use crate::content::HuntResult;
use crate::rules::words::{counted, join_with_and, number_word, ordinal_word};

/// Years after which a reign is remarked on.
const LONG_REIGN_YEARS: u32 = 4;
/// One in so many of the lines that come every year is a stock one. The rest are built from the spider's life.
const STOCK_ODDS: u32 = 5;

impl Chronicler {
    /// The sentences to write for an entry of the Age of Spiders.
    pub(super) fn spider_topics(&mut self, entries: &[HistoryEntry], index: usize) -> Vec<ChronicleTopic> {
        let (before, entry) = (&entries[..index], &entries[index]);
        let spider = |who: &SpiderRef| ("spider", who.titled_name());
        let queen = |who: &SpiderRef| ("queen", who.titled_name());
        let topic = match &entry.happening {
            HistoryEvent::Founded { founders } => {
                let sisters = ("sisters", counted(founders.len(), "sister"));
                ("founded", vec![("burrow", self.burrow.clone()), names_blank(founders), sisters, self.land_blank()])
            }
            HistoryEvent::EggSacsBurst { brood, population, .. } => {
                self.brood_topic(brood, *population, entries, index)
            }
            HistoryEvent::Hunted { spider: who, catch, .. } if is_best_hunt_of_summer(entries, index) => match catch {
                HuntResult::Travellers(_) => {
                    let prey = ("prey", self.dice.pick(&self.land.travellers).clone());
                    self.deed_topic(["travellers", "travellers_told"], who, prey, before)
                }
                HuntResult::Wildlife(_) => {
                    ("wildlife", vec![spider(who), ("prey", self.dice.pick(&self.land.wildlife).clone())])
                }
                HuntResult::Attack | HuntResult::Nothing => ("lean_summer", vec![]),
            },
            HistoryEvent::TreasureWoven { spider: who, treasure } => {
                self.deed_topic(["treasure", "treasure_told"], who, ("treasure", treasure.to_string()), before)
            }
            HistoryEvent::QueenFed { queen: who, eaten: 0, .. } => ("queen_starved", vec![queen(who)]),
            HistoryEvent::QueenFed { queen: who, .. } => ("queen_fed", vec![queen(who)]),
            HistoryEvent::Dug { kind, treasure, .. } => {
                let mut blanks = self.census_blanks(entries, index);
                blanks.extend(treasure.map(|treasure| ("treasure", treasure.to_string())));
                if let RoomKind::Added { name, story, .. } = kind {
                    blanks.extend([("chamber", name.0.into()), ("story", story.0.into())]);
                    return vec![(if treasure.is_some() { "added_treasury" } else { "added_chamber" }, blanks)];
                }
                return Vec::from_iter(chamber_topic(*kind).map(|key| (key, blanks)));
            }
            HistoryEvent::WebStretched { tokens, population } if tokens < population => {
                let lamps = [("lit", counted(*tokens as usize, "lamp")), ("wanted", number_word(*population as usize))];
                (if super::is_routine(entries, index) { "web_stretched" } else { "web_counted" }, lamps.into())
            }
            HistoryEvent::TributePaid { queen: who, .. } => {
                let years = reigns(before).last().map_or(0, |reign| entry.date.year() - reign.from.year());
                let key = if years >= LONG_REIGN_YEARS { "long_reign" } else { "tribute" };
                (key, vec![queen(who), ("years", counted(years as usize, "year"))])
            }
            HistoryEvent::Moved { spider: who } => ("moved", vec![spider(who)]),
            HistoryEvent::Crowned { spider: who, title } => {
                let introduced = ("spider", self.introduce(who, before).unwrap_or(who.name.clone()));
                let nth = ("nth", ordinal_word(reigns(before).len() + 1));
                ("crowned", vec![introduced, ("queen", format!("Queen {} {title}", who.name)), nth])
            }
            HistoryEvent::AgeEnded { ending, queen: who } => {
                let key = match ending {
                    SpiderAgeEnding::WebOpened => "web_opened",
                    SpiderAgeEnding::LoneQueen => "lone_queen",
                    SpiderAgeEnding::Extinct => "extinct",
                    SpiderAgeEnding::YearLimit => "year_limit",
                };
                (key, who.iter().map(queen).chain(self.census_blanks(entries, index)).collect())
            }
            HistoryEvent::Parted { ending, left, stayed } => {
                let leaving = if *ending == SpiderAgeEnding::WebOpened { "emigrated" } else { "scattered" };
                let parties = [(leaving, left), ("stayed", stayed)].into_iter().filter(|(_, party)| !party.is_empty());
                return parties.map(|(key, party)| (key, vec![self.party_blank(party, before)])).collect();
            }
            _ => return Vec::new(),
        };
        vec![topic]
    }

    /// The topic for something that one spider did: now and then the first key, and mostly the second, with an aside.
    fn deed_topic(
        &mut self,
        [stock, told]: [&'static str; 2],
        who: &SpiderRef,
        object: (&'static str, String),
        before: &[HistoryEntry],
    ) -> ChronicleTopic {
        let introduced = if self.dice.d(STOCK_ODDS) == 1 { None } else { self.introduce(who, before) };
        (
            if introduced.is_some() { told } else { stock },
            vec![("spider", introduced.unwrap_or(who.titled_name())), object],
        )
    }

    /// The topic for a spring's newcomers, with what is most remarkable about them.
    fn brood_topic(
        &mut self,
        brood: &[SpiderRef],
        elders: u32,
        entries: &[HistoryEntry],
        index: usize,
    ) -> ChronicleTopic {
        let mut blanks = vec![names_blank(brood), ("count", number_word(brood.len()))];
        if self.dice.d(STOCK_ODDS) == 1 {
            return (if brood.len() == 1 { "brood_one" } else { "brood_many" }, blanks);
        }
        let mothers = Vec::from_iter(brood.iter().filter_map(|who| Biography::of(entries, who.id)?.mother()));
        let pilgrims = brood.len() - mothers.len();
        let litter = |id| mothers.iter().filter(|mother| mother.id == id).count();
        let busiest = mothers.iter().max_by_key(|mother| litter(mother.id));
        let earlier = entries[..index].iter().filter_map(|entry| match &entry.happening {
            HistoryEvent::EggSacsBurst { brood, .. } => Some(brood.len()),
            _ => None,
        });
        let key = match busiest {
            Some(_) if brood.len() == 1 => "brood_only_child",
            None if brood.len() == 1 => "brood_one",
            _ if earlier.max().is_some_and(|most| brood.len() > most.max(3)) => "brood_record",
            _ if pilgrims >= 2 => "brood_pilgrims",
            Some(mother) if litter(mother.id) >= 2 => "brood_of_one_mother",
            _ => "brood_counted",
        };
        blanks.extend([("elders", number_word(elders as usize)), ("pilgrims", number_word(pilgrims))]);
        if let Some(mother) = busiest {
            let introduced = self.introduce(&mother.to_ref(), &entries[..index]).unwrap_or(mother.name.to_string());
            blanks.extend([("mother", introduced), ("litter", number_word(litter(mother.id)))]);
        }
        (key, blanks)
    }

    /// Blanks that say how the burrow stands: its land, the living, the dead, its years, and its foremost spider.
    fn census_blanks(&mut self, entries: &[HistoryEntry], index: usize) -> Vec<(&'static str, String)> {
        let (before, entry) = (&entries[..index], &entries[index]);
        let fights = before
            .iter()
            .filter_map(|entry| if let HistoryEvent::Fought(it) = &entry.happening { Some(it) } else { None });
        let dead: usize = fights.map(|fight| if fight.outcome().is_some() { 1 } else { 2 }).sum();
        let foremost =
            entry.census.spiders.iter().max_by_key(|state| (state.is_queen, entry.census.larder_of(state).size()));
        let foremost = foremost.map(|state| SpiderRef { is_queen: state.is_queen, ..state.spider.to_ref() });
        vec![
            self.land_blank(),
            ("living", counted(entry.census.spiders.len(), "spider")),
            ("dead", counted(dead, "death")),
            ("years", counted(entry.date.year() as usize, "year")),
            ("foremost", foremost.map(|who| who.titled_name()).unwrap_or_default()),
        ]
    }

    /// The "names" blank for a party, with an aside on its eldest, who is named last.
    fn party_blank(&mut self, party: &[SpiderRef], before: &[HistoryEntry]) -> (&'static str, String) {
        let eldest = self.introduce(&party[0], before).unwrap_or(party[0].titled_name());
        ("names", join_with_and(&Vec::from_iter(party[1..].iter().map(SpiderRef::titled_name).chain([eldest]))))
    }
}

/// Whether an entry is the first of its summer's best catches, the only hunt that gets a line.
fn is_best_hunt_of_summer(entries: &[HistoryEntry], index: usize) -> bool {
    let catches = entries.iter().enumerate().filter_map(|(at, entry)| match entry.happening {
        HistoryEvent::Hunted { catch, .. } if entry.date == entries[index].date => Some((at, catch.prey())),
        _ => None,
    });
    catches.rev().max_by_key(|(_, prey)| *prey).is_some_and(|(at, _)| at == index)
}

/// The key of the wordings for digging a kind of room, if that gets a line.
fn chamber_topic(kind: RoomKind) -> Option<&'static str> {
    (!matches!(kind, RoomKind::Lair | RoomKind::RoyalLarder)).then(|| kind.key())
}

/// The "names" blank: these spiders' names, listed in prose.
fn names_blank(spiders: &[SpiderRef]) -> (&'static str, String) {
    ("names", join_with_and(&spiders.iter().map(SpiderRef::titled_name).collect::<Vec<_>>()))
}
