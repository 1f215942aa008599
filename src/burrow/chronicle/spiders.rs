//! Chooses the chronicle's sentences for the Age of Spiders, drawing on mothers, grudges and reigns.

use super::{Chronicler, PROSE, Topic};
use crate::burrow::history::annals::Entry;
use crate::burrow::lore::{Life, reigns};
use crate::burrow::{Ending, Fight, Happening, Quarrel, RoomKind, Who};
use crate::content::Hunt;
use crate::rules::words::{count, counted, list};

/// Years after which a reign is remarked on.
const LONG_REIGN: u32 = 4;

impl Chronicler {
    /// The sentences to write for an entry of the Age of Spiders.
    pub(super) fn of_the_spiders(&mut self, entries: &[Entry], index: usize) -> Vec<Topic> {
        let spider = |who: &Who| ("spider", who.styled());
        let queen = |who: &Who| ("queen", who.styled());
        let topic = match &entries[index].happening {
            Happening::Founded { founders } => {
                let sisters = ("sisters", counted(founders.len(), "sister"));
                ("founded", vec![("burrow", self.burrow.clone()), names_of(founders), sisters])
            }
            Happening::EggSacsBurst { brood, .. } if brood.len() == 1 => ("brood_one", vec![names_of(brood)]),
            Happening::EggSacsBurst { brood, .. } => {
                ("brood_many", vec![names_of(brood), ("count", count(brood.len()))])
            }
            Happening::Hunted { spider: who, catch, .. } if is_the_summers_news(entries, index) => match catch {
                Hunt::Travellers(_) => {
                    ("travellers", vec![spider(who), ("prey", self.dice.pick(&PROSE.travellers).clone())])
                }
                Hunt::Wildlife(_) => ("wildlife", vec![spider(who), ("prey", self.dice.pick(&PROSE.wildlife).clone())]),
                Hunt::Attack | Hunt::Nothing => ("lean_summer", vec![]),
            },
            Happening::TreasureWoven { spider: who, treasure } => {
                ("treasure", vec![spider(who), ("treasure", treasure.to_string())])
            }
            Happening::QueenFed { queen: who, eaten: 0, .. } => ("queen_starved", vec![queen(who)]),
            Happening::QueenFed { queen: who, .. } => ("queen_fed", vec![queen(who)]),
            Happening::Dug { kind, treasure, .. } => {
                let blanks = treasure.iter().map(|treasure| ("treasure", treasure.to_string())).collect();
                return chamber_topic(*kind).map(|key| (key, blanks)).into_iter().collect();
            }
            Happening::WebStretched { tokens, population } if tokens < population => ("web_stretched", vec![]),
            Happening::TributePaid { queen: who, .. } => match long_reign(entries, index) {
                Some(years) => ("long_reign", vec![queen(who), years]),
                None => ("tribute", vec![queen(who)]),
            },
            Happening::Fought(fight) => {
                return [fight_topic(fight)].into_iter().chain(aside(fight, entries, index)).collect();
            }
            Happening::Moved { spider: who } => ("moved", vec![spider(who)]),
            Happening::Crowned { spider: who, title } => {
                let crowned = ("crowned", vec![spider(who), ("queen", format!("Queen {} {title}", who.name))]);
                let mother = entries[index].census.spider(who.id).and_then(|state| state.spider.mother);
                let royal = reigns(&entries[..index]).into_iter().find(|reign| Some(reign.queen.id) == mother);
                return [crowned]
                    .into_iter()
                    .chain(royal.map(|reign| ("heir", vec![("mother", reign.queen.name.clone())])))
                    .collect();
            }
            Happening::AgeEnded { ending, queen: who } => {
                let key = match ending {
                    Ending::WebOpened => "web_opened",
                    Ending::LoneQueen => "lone_queen",
                    Ending::Extinct => "extinct",
                    Ending::YearLimit => "year_limit",
                };
                (key, who.iter().map(queen).collect())
            }
            Happening::Parted { ending, left, stayed } => {
                let leaving = if *ending == Ending::WebOpened { "emigrated" } else { "scattered" };
                let parties = [(leaving, left), ("stayed", stayed)].into_iter().filter(|(_, party)| !party.is_empty());
                return parties.map(|(key, party)| (key, vec![names_of(party)])).collect();
            }
            _ => return Vec::new(),
        };
        vec![topic]
    }
}

/// Whether an entry is the first of its summer's best catches, the only hunt that gets a line.
fn is_the_summers_news(entries: &[Entry], index: usize) -> bool {
    let catches = entries.iter().enumerate().filter_map(|(at, entry)| match entry.happening {
        Happening::Hunted { catch, .. } if entry.date == entries[index].date => Some((at, catch.prey())),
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
fn fight_topic(fight: &Fight) -> Topic {
    let Some((winner, loser)) = fight.outcome() else {
        let key = if fight.quarrel == Quarrel::Challenge { "throne_emptied" } else { "both_died" };
        return (key, vec![("attacker", fight.attacker.who.styled()), ("defender", fight.defender.who.styled())]);
    };
    let key = match (fight.quarrel, *winner == fight.attacker.who) {
        (Quarrel::Hunger, true) => "ambush_won",
        (Quarrel::Hunger, false) => "ambush_lost",
        (Quarrel::Rivalry, _) => "rivals",
        (Quarrel::Challenge, true) => "queen_fell",
        (Quarrel::Challenge, false) => "queen_held",
    };
    (key, vec![("winner", winner.styled()), ("loser", loser.styled())])
}

/// An extra sentence after a fight, if there is cause: kinship, a grudge, a long reign's end or a narrow win.
fn aside(fight: &Fight, entries: &[Entry], index: usize) -> Option<Topic> {
    let (winner, loser) = fight.outcome()?;
    let [victor, victim] = [winner, loser].map(|who| Life::of(&entries[..index], who.id).expect("she was alive"));
    let (winner_blank, loser_blank) = (("winner", winner.styled()), ("loser", loser.styled()));
    if victor.spider.mother == Some(loser.id) {
        Some(("ate_mother", vec![winner_blank]))
    } else if victim.spider.mother == Some(winner.id) {
        Some(("ate_daughter", vec![winner_blank]))
    } else if let Some(kin) = victor.grudge_against(loser.id) {
        Some(("avenged", vec![winner_blank, ("kin", kin)]))
    } else if let Some(kin) = victim.grudge_against(winner.id) {
        Some(("grudge_failed", vec![loser_blank, ("kin", kin)]))
    } else if loser.is_queen {
        long_reign(entries, index).map(|years| ("long_reign_ended", vec![years]))
    } else {
        (winner.is_queen && fight.margin() == 1).then(|| ("narrowly", vec![loser_blank]))
    }
}

/// The "years" blank for the current reign, if it has lasted at least [`LONG_REIGN_YEARS`].
fn long_reign(entries: &[Entry], index: usize) -> Option<(&'static str, String)> {
    let years = entries[index].date.year() - reigns(&entries[..index]).last()?.from.year();
    (years >= LONG_REIGN).then(|| ("years", counted(years as usize, "year")))
}

/// The "names" blank: these spiders' names, listed in prose.
fn names_of(spiders: &[Who]) -> (&'static str, String) {
    ("names", list(&spiders.iter().map(Who::styled).collect::<Vec<_>>()))
}
