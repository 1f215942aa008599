//! Chooses the chronicle's sentences for the Age of Spiders, drawing on mothers, grudges and reigns.

use super::{ChronicleTopic, Chronicler, TEMPLATES};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::{Biography, reigns};
use crate::burrow::{FightReason, HistoryEvent, RoomKind, SpiderAgeEnding, SpiderFight, SpiderRef};
use crate::content::HuntResult;
use crate::rules::words::{counted, join_with_and, number_word};

/// Years after which a reign is remarked on.
const LONG_REIGN_YEARS: u32 = 4;

impl Chronicler {
    /// The sentences to write for an entry of the Age of Spiders.
    pub(super) fn spider_topics(&mut self, entries: &[HistoryEntry], index: usize) -> Vec<ChronicleTopic> {
        let spider = |who: &SpiderRef| ("spider", who.titled_name());
        let queen = |who: &SpiderRef| ("queen", who.titled_name());
        let topic = match &entries[index].happening {
            HistoryEvent::Founded { founders } => {
                let sisters = ("sisters", counted(founders.len(), "sister"));
                ("founded", vec![("burrow", self.burrow.clone()), names_blank(founders), sisters])
            }
            HistoryEvent::EggSacsBurst { brood, .. } if brood.len() == 1 => ("brood_one", vec![names_blank(brood)]),
            HistoryEvent::EggSacsBurst { brood, .. } => {
                ("brood_many", vec![names_blank(brood), ("count", number_word(brood.len()))])
            }
            HistoryEvent::Hunted { spider: who, catch, .. } if is_best_hunt_of_summer(entries, index) => match catch {
                HuntResult::Travellers(_) => {
                    ("travellers", vec![spider(who), ("prey", self.dice.pick(&TEMPLATES.travellers).clone())])
                }
                HuntResult::Wildlife(_) => {
                    ("wildlife", vec![spider(who), ("prey", self.dice.pick(&TEMPLATES.wildlife).clone())])
                }
                HuntResult::Attack | HuntResult::Nothing => ("lean_summer", vec![]),
            },
            HistoryEvent::TreasureWoven { spider: who, treasure } => {
                ("treasure", vec![spider(who), ("treasure", treasure.to_string())])
            }
            HistoryEvent::QueenFed { queen: who, eaten: 0, .. } => ("queen_starved", vec![queen(who)]),
            HistoryEvent::QueenFed { queen: who, .. } => ("queen_fed", vec![queen(who)]),
            HistoryEvent::Dug { kind, treasure, .. } => {
                let blanks = treasure.iter().map(|treasure| ("treasure", treasure.to_string())).collect();
                return chamber_topic(*kind).map(|key| (key, blanks)).into_iter().collect();
            }
            HistoryEvent::WebStretched { tokens, population } if tokens < population => ("web_stretched", vec![]),
            HistoryEvent::TributePaid { queen: who, .. } => match long_reign_blank(entries, index) {
                Some(years) => ("long_reign", vec![queen(who), years]),
                None => ("tribute", vec![queen(who)]),
            },
            HistoryEvent::Fought(fight) => {
                return [fight_topic(fight)].into_iter().chain(fight_aside_topic(fight, entries, index)).collect();
            }
            HistoryEvent::Moved { spider: who } => ("moved", vec![spider(who)]),
            HistoryEvent::Crowned { spider: who, title } => {
                let crowned = ("crowned", vec![spider(who), ("queen", format!("Queen {} {title}", who.name))]);
                let mother = entries[index].census.spider(who.id).and_then(|state| state.spider.mother);
                let royal = reigns(&entries[..index]).into_iter().find(|reign| Some(reign.queen.id) == mother);
                return [crowned]
                    .into_iter()
                    .chain(royal.map(|reign| ("heir", vec![("mother", reign.queen.name.clone())])))
                    .collect();
            }
            HistoryEvent::AgeEnded { ending, queen: who } => {
                let key = match ending {
                    SpiderAgeEnding::WebOpened => "web_opened",
                    SpiderAgeEnding::LoneQueen => "lone_queen",
                    SpiderAgeEnding::Extinct => "extinct",
                    SpiderAgeEnding::YearLimit => "year_limit",
                };
                (key, who.iter().map(queen).collect())
            }
            HistoryEvent::Parted { ending, left, stayed } => {
                let leaving = if *ending == SpiderAgeEnding::WebOpened { "emigrated" } else { "scattered" };
                let parties = [(leaving, left), ("stayed", stayed)].into_iter().filter(|(_, party)| !party.is_empty());
                return parties.map(|(key, party)| (key, vec![names_blank(party)])).collect();
            }
            _ => return Vec::new(),
        };
        vec![topic]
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

/// The template key for digging a kind of room, if that gets a line.
fn chamber_topic(kind: RoomKind) -> Option<&'static str> {
    match kind {
        RoomKind::Haunt => Some("haunt_begun"),
        RoomKind::Midden => Some("midden"),
        RoomKind::QueensLair => Some("queens_lair"),
        RoomKind::Loom => Some("loom"),
        RoomKind::CountlessEyes => Some("countless_eyes"),
        RoomKind::WebOfWorlds => Some("web_of_worlds"),
        RoomKind::Lair | RoomKind::RoyalLarder => None,
    }
}

/// The sentence to write for a fight between two spiders.
fn fight_topic(fight: &SpiderFight) -> ChronicleTopic {
    let Some((winner, loser)) = fight.outcome() else {
        let key = if fight.quarrel == FightReason::Challenge { "throne_emptied" } else { "both_died" };
        return (
            key,
            vec![("attacker", fight.attacker.who.titled_name()), ("defender", fight.defender.who.titled_name())],
        );
    };
    let key = match (fight.quarrel, *winner == fight.attacker.who) {
        (FightReason::Hunger, true) => "ambush_won",
        (FightReason::Hunger, false) => "ambush_lost",
        (FightReason::Rivalry, _) => "rivals",
        (FightReason::Challenge, true) => "queen_fell",
        (FightReason::Challenge, false) => "queen_held",
    };
    (key, vec![("winner", winner.titled_name()), ("loser", loser.titled_name())])
}

/// An extra sentence after a fight, if there is cause: kinship, a grudge, a long reign's end or a narrow win.
fn fight_aside_topic(fight: &SpiderFight, entries: &[HistoryEntry], index: usize) -> Option<ChronicleTopic> {
    let (winner, loser) = fight.outcome()?;
    let [victor, victim] = [winner, loser].map(|who| Biography::of(&entries[..index], who.id).expect("she was alive"));
    let (winner_blank, loser_blank) = (("winner", winner.titled_name()), ("loser", loser.titled_name()));
    if victor.spider.mother == Some(loser.id) {
        Some(("ate_mother", vec![winner_blank]))
    } else if victim.spider.mother == Some(winner.id) {
        Some(("ate_daughter", vec![winner_blank]))
    } else if let Some(kin) = victor.grudge_against(loser.id) {
        Some(("avenged", vec![winner_blank, ("kin", kin)]))
    } else if let Some(kin) = victim.grudge_against(winner.id) {
        Some(("grudge_failed", vec![loser_blank, ("kin", kin)]))
    } else if loser.is_queen {
        long_reign_blank(entries, index).map(|years| ("long_reign_ended", vec![years]))
    } else {
        (winner.is_queen && fight.margin() == 1).then(|| ("narrowly", vec![loser_blank]))
    }
}

/// The "years" blank for the current reign, if it has lasted at least [`LONG_REIGN_YEARS`].
fn long_reign_blank(entries: &[HistoryEntry], index: usize) -> Option<(&'static str, String)> {
    let years = entries[index].date.year() - reigns(&entries[..index]).last()?.from.year();
    (years >= LONG_REIGN_YEARS).then(|| ("years", counted(years as usize, "year")))
}

/// The "names" blank: these spiders' names, listed in prose.
fn names_blank(spiders: &[SpiderRef]) -> (&'static str, String) {
    ("names", join_with_and(&spiders.iter().map(SpiderRef::titled_name).collect::<Vec<_>>()))
}
