//! The chronicle: the annals in words, from `assets/prose/chronicle.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::annals::Entry;
use super::{Ending, Fight, Happening, Quarrel, RoomKind, Who};
use crate::rules::book::{Hunt, embedded};
use crate::rules::{Dice, Seed};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Prose {
    wildlife: Vec<String>,
    travellers: Vec<String>,
    lines: BTreeMap<String, Vec<String>>,
}

static PROSE: LazyLock<Prose> = LazyLock::new(|| embedded!("prose/chronicle.toml"));

/// A kind of line, and what fills its blanks.
type Topic = (&'static str, Vec<(&'static str, String)>);

/// Writes an age's lines in order. It uses up each topic's wordings before any comes again.
pub struct Chronicler {
    burrow: String,
    dice: Dice,
    /// For each topic, the wordings not yet used and the last that was.
    unused: BTreeMap<&'static str, (Vec<usize>, Option<usize>)>,
}

impl Chronicler {
    pub fn new(seed: &Seed, burrow: &str) -> Self {
        Self { burrow: burrow.into(), dice: seed.dice("chronicle"), unused: BTreeMap::new() }
    }

    /// The words for `entries[index]`, if it is worth any. Its whole season must be in `entries`.
    pub fn write(&mut self, entries: &[Entry], index: usize) -> Option<String> {
        let sentences: Vec<String> = self.topics(entries, index).into_iter().map(|topic| self.word(topic)).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn topics(&mut self, entries: &[Entry], index: usize) -> Vec<Topic> {
        let spider = |who: &Who| ("spider", who.styled());
        let queen = |who: &Who| ("queen", who.styled());
        let topic = match &entries[index].happening {
            Happening::Founded { founders } => ("founded", vec![("burrow", self.burrow.clone()), names_of(founders)]),
            Happening::EggSacsBurst { brood, .. } if brood.len() == 1 => ("brood_one", vec![("names", list(brood))]),
            Happening::EggSacsBurst { brood, .. } => {
                ("brood_many", vec![("names", list(brood)), ("count", count(brood.len()))])
            }
            Happening::Hunted { spider: who, catch, .. } => {
                if !is_the_summers_news(entries, index) {
                    return Vec::new();
                }
                match catch {
                    Hunt::Travellers(_) => {
                        ("travellers", vec![spider(who), ("prey", self.dice.pick(&PROSE.travellers).clone())])
                    }
                    Hunt::Wildlife(_) => {
                        ("wildlife", vec![spider(who), ("prey", self.dice.pick(&PROSE.wildlife).clone())])
                    }
                    Hunt::Attack | Hunt::Nothing => ("lean_summer", vec![]),
                }
            }
            Happening::TreasureWoven { spider: who, treasure } => {
                ("treasure", vec![spider(who), ("treasure", treasure.clone())])
            }
            Happening::QueenFed { queen: who, eaten: 0, .. } => ("queen_starved", vec![queen(who)]),
            Happening::QueenFed { queen: who, .. } => ("queen_fed", vec![queen(who)]),
            Happening::Dug { kind, treasure, .. } => {
                let blanks = treasure.iter().map(|name| ("treasure", name.clone())).collect();
                return chamber_topic(*kind).map(|key| (key, blanks)).into_iter().collect();
            }
            Happening::WebStretched { tokens, population } if tokens < population => ("web_stretched", vec![]),
            Happening::TributePaid { queen: who, .. } => ("tribute", vec![queen(who)]),
            Happening::Fought(fight) => fight_topic(fight),
            Happening::Moved { spider: who } => ("moved", vec![spider(who)]),
            Happening::Crowned { spider: who, title } => {
                ("crowned", vec![spider(who), ("queen", format!("Queen {} {title}", who.name))])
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
            Happening::SeasonBegan
            | Happening::HauntGrew { .. }
            | Happening::CameOfAge { .. }
            | Happening::WebStretched { .. } => {
                return Vec::new();
            }
        };
        vec![topic]
    }

    fn word(&mut self, (key, blanks): Topic) -> String {
        let wordings = &PROSE.lines[key];
        let (unused, last) = self.unused.entry(key).or_default();
        if unused.is_empty() {
            unused.extend((0..wordings.len()).filter(|&index| Some(index) != *last));
        }
        let chosen = unused.swap_remove(self.dice.index(unused.len()));
        *last = Some(chosen);
        blanks
            .iter()
            .fold(wordings[chosen].clone(), |line, (blank, words)| line.replace(&format!("{{{blank}}}"), words))
    }
}

/// A summer's hunting gets one line: for the first of its best catches.
fn is_the_summers_news(entries: &[Entry], index: usize) -> bool {
    let catches = entries.iter().enumerate().filter_map(|(at, entry)| match entry.happening {
        Happening::Hunted { catch, .. } if entry.date == entries[index].date => match catch {
            Hunt::Wildlife(prey) | Hunt::Travellers(prey) => Some((at, prey)),
            Hunt::Attack | Hunt::Nothing => Some((at, 0)),
        },
        _ => None,
    });
    catches.rev().max_by_key(|(_, prey)| *prey).is_some_and(|(at, _)| at == index)
}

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

fn names_of(spiders: &[Who]) -> (&'static str, String) {
    ("names", list(&spiders.iter().map(Who::styled).collect::<Vec<_>>()))
}

/// "Ysolk, Vex and Thrissa".
pub fn list(names: &[String]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}

/// A small number as a word.
pub fn count(number: usize) -> String {
    let words = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen";
    words.split(' ').nth(number).map_or_else(|| number.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use bevy::prelude::*;

    use super::super::{Annals, play_age};
    use super::*;

    #[test]
    fn every_blank_is_filled_and_no_line_comes_twice_running() {
        let mut app = App::new();
        app.add_plugins(super::super::plugin);
        for seed in (0..200).map(Seed::from) {
            play_age(app.world_mut(), &seed);
            let entries = &app.world().resource::<Annals>().entries;
            let mut chronicler = Chronicler::new(&seed, "The Test");
            let lines: Vec<String> = (0..entries.len()).filter_map(|index| chronicler.write(entries, index)).collect();
            assert!(lines[0].contains("The Test"), "{}", lines[0]);
            assert_eq!(lines.iter().find(|line| line.contains(['{', '}'])), None);
            assert!(lines.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }
}
