//! Builds the summary of a dive: its ending, story and score.

use bevy::prelude::*;

use super::Anatomy;
use super::bequest::Dealing;
use super::exploration::Visited;
use super::legacy::Thread;
use super::organs::heart::Sinking;
use super::prose::{self, Beat};
use super::record::Record;
use super::sea::Entrance;
use super::swim::Swimming;
use crate::action::ai::crew::Follower;
use crate::action::clock::Clock;
use crate::action::components::{Explorer, Friend};
use crate::action::items::inventory::PlayerItems;
use crate::action::level::Site;
use crate::action::outcome::Outcome;
use crate::action::sailor::Sailor;
use crate::content::{Epitaph, Make, Rulebook, Species};

/// A dive's ending, story, score and statistics.
pub struct Tale {
    /// The explorer's name.
    pub name: String,
    /// The outcome and its text, or `None` while the dive goes on.
    pub ending: Option<(Outcome, Epitaph)>,
    pub story: Vec<String>,
    pub gold: u32,
    /// The worth of the gold, crew and relics that were brought up.
    pub score: u32,
    /// Each quest relic, and whether it was brought up.
    pub quest: Vec<(Make, bool)>,
    /// The ending's last line about the burrow.
    pub closing: String,
    pub crew_saved: usize,
    /// How many organs were visited, and how many there are.
    pub organs: (usize, usize),
    pub clock: Clock,
    pub record: Record,
}

impl Tale {
    /// The explorer's name, followed by "escaped" or "died".
    pub fn verdict(&self) -> String {
        format!("{} {}", self.name, if matches!(self.ending, Some((Outcome::Escaped, _))) { "escaped" } else { "died" })
    }
}

/// Joins names into an English list, or returns `None` if there are none.
fn listed(names: &[String]) -> Option<String> {
    (!names.is_empty()).then(|| crate::rules::words::list(names))
}

/// Builds the `RunSummary` of the current dive.
pub fn tell(
    (sailor, haul): (Single<&Sailor, With<Explorer>>, PlayerItems),
    (crew, tows): (Query<(&Sailor, Has<Swimming>), With<Follower>>, Query<(), (With<Friend>, With<Swimming>)>),
    visited: Query<&Site, With<Visited>>,
    (outcome, sinking, thread): (Option<Res<Outcome>>, Option<Res<Sinking>>, Res<Thread>),
    (record, anatomy, clock, rulebook): (Res<Record>, Res<Anatomy>, Res<Clock>, Res<Rulebook>),
) -> Tale {
    let has_escaped = outcome.as_deref() == Some(&Outcome::Escaped);
    let names = |came_out: bool| {
        let those = crew.iter().filter(|(_, is_swimming)| has_escaped && *is_swimming == came_out);
        let mut names: Vec<String> = those.map(|(sailor, _)| sailor.name.clone()).collect();
        names.sort();
        names
    };
    let (saved, left) = (names(true), names(false));
    let when = |is_so: bool| is_so.then(String::new);
    let dealt = |is: fn(Dealing) -> bool| {
        listed(
            &record
                .dealings
                .iter()
                .filter(|(_, dealing)| is(*dealing))
                .map(|(name, _)| name.clone())
                .collect::<Vec<_>>(),
        )
    };
    let mourned = |name: &String| match record.killers.get(name) {
        Some(beast) if beast.species(&rulebook).is_some() => format!("{name} to the {}", beast.name(&rulebook)),
        Some(cause) => format!("{name} to {}", cause.name(&rulebook)),
        None => name.clone(),
    };
    let beats = [
        (Beat::Leapt, when(record.entrance == Entrance::Leapt)),
        (Beat::Swallowed, when(record.entrance == Entrance::Swallowed)),
        (Beat::SlewTheBeast, when(record.entrance == Entrance::SlewTheBeast)),
        (Beat::Ships, when(record.has_boarded)),
        (Beat::Foe, record.greatest_foe.map(|(_, foe)| rulebook.bestiary[&foe].name.clone())),
        (Beat::Fire, when(record.lit_the_yolk)),
        (Beat::Cough, when(record.rode_a_cough)),
        (Beat::Paid, record.paid.clone()),
        (Beat::Bargained, dealt(|dealing| matches!(dealing, Dealing::Kept(_)))),
        (Beat::Betrayed, dealt(|dealing| dealing == Dealing::Betrayed)),
        (Beat::SlewAnEmigrant, dealt(|dealing| dealing == Dealing::Slain)),
        (Beat::Revived, when(record.was_revived)),
        (Beat::Sank, when(sinking.is_some() && record.entrance != Entrance::SlewTheBeast)),
        (Beat::CrewLost, listed(&Vec::from_iter(record.crew_lost.iter().map(mourned)))),
        (Beat::WentOnAs, record.went_on_as.clone()),
        (Beat::Cursed, haul.curses().next().map(|curse| rulebook.spoils.curses[&curse].name.clone())),
        (Beat::CrewLeft, listed(&left)),
        (Beat::Dropped, (record.gold_sunk > 0).then(|| record.gold_sunk.to_string())),
        (Beat::Ningen, (has_escaped && !tows.is_empty()).then(|| rulebook.bestiary[&Species::NINGEN].name.clone())),
        (Beat::CrewSaved, listed(&saved)),
    ];
    let came_up = |make: Make| (make, has_escaped && haul.relics().any(|carried| carried == make));
    let quest: Vec<(Make, bool)> = thread.quest().iter().map(|laid| came_up(laid.relic.make)).collect();
    let relics = quest.iter().filter(|(_, came_up)| *came_up).count();
    let worth =
        haul.gold() + saved.len() as u32 * rulebook.play.crew.worth + relics as u32 * rulebook.thread.relics.worth;
    Tale {
        name: sailor.name.clone(),
        ending: outcome.map(|outcome| (*outcome, prose::epitaph(*outcome, worth, &rulebook))),
        story: beats.into_iter().filter_map(|(beat, about)| Some(prose::beat(beat, &about?))).collect(),
        gold: haul.gold(),
        score: worth * u32::from(has_escaped),
        quest,
        closing: prose::closing(relics, &thread.burrow),
        crew_saved: saved.len(),
        organs: (visited.iter().filter(|site| site.id < anatomy.organs.len()).count(), anatomy.organs.len()),
        clock: *clock,
        record: record.clone(),
    }
}
