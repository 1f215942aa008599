//! Builds the summary of a dive: its ending, story and score.

use bevy::prelude::*;

use super::Anatomy;
use super::alarm::level::Alarm;
use super::bequest::BargainOutcome;
use super::exploration::Visited;
use super::messages::GuardianEvent;
use super::organs::heart::Sinking;
use super::placed_bequest::PlacedBequest;
use super::prose::{self, StoryBeat};
use super::run_stats::RunStats;
use super::sea::EntryMethod;
use super::swim::Swimming;
use crate::action::clock::Clock;
use crate::action::components::{Ally, Follower, Player};
use crate::action::items::inventory::PlayerItems;
use crate::action::items::loot::Loot;
use crate::action::outcome::DiveOutcome;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::content::{CreatureId, Epitaph, GuardianId, RelicKind, Rulebook};
use crate::rules::words::with_article;

/// A dive's ending, story, score and statistics.
pub struct RunSummary {
    /// The explorer's name.
    pub name: String,
    /// The outcome and its text, or `None` while the dive goes on.
    pub ending: Option<(DiveOutcome, Epitaph)>,
    pub story: Vec<String>,
    pub gold: u32,
    /// The worth of the gold, crew and relics that were brought up.
    pub score: u32,
    /// Each quest relic, and whether it was brought up.
    pub quest: Vec<(RelicKind, bool)>,
    /// The ending's last line about the burrow.
    pub closing: String,
    pub crew_saved: usize,
    /// The sailor whom the player ended as, and then any who came up with them.
    pub sailors: Vec<Sailor>,
    /// What the player carried at the end.
    pub items: Vec<Loot>,
    /// How many organs were visited, and how many there are.
    pub organs: (usize, usize),
    pub clock: Clock,
    pub record: RunStats,
}

impl RunSummary {
    /// The quest relics that reached the surface.
    pub fn relics_brought_up(&self) -> impl Iterator<Item = RelicKind> {
        self.quest.iter().filter(|(_, came_up)| *came_up).map(|(relic, _)| *relic)
    }

    /// The explorer's name, followed by "escaped" or "died".
    pub fn headline(&self) -> String {
        format!(
            "{} {}",
            self.name,
            if matches!(self.ending, Some((DiveOutcome::Escaped, _))) { "escaped" } else { "died" }
        )
    }
}

/// Joins names into an English list, or returns `None` if there are none.
fn join_names(names: &[String]) -> Option<String> {
    (!names.is_empty()).then(|| crate::rules::words::join_with_and(names))
}

/// Builds the `RunSummary` of the current dive.
pub fn summarise_run(
    (sailor, haul): (Single<&Sailor, With<Player>>, PlayerItems),
    (crew, tows): (Query<(&Sailor, Has<Swimming>), With<Follower>>, Query<(), (With<Ally>, With<Swimming>)>),
    visited: Query<&Site, With<Visited>>,
    (outcome, sinking, thread): (Option<Res<DiveOutcome>>, Option<Res<Sinking>>, Res<PlacedBequest>),
    (record, anatomy, clock, rulebook): (Res<RunStats>, Res<Anatomy>, Res<Clock>, Res<Rulebook>),
) -> RunSummary {
    let has_escaped = outcome.as_deref() == Some(&DiveOutcome::Escaped);
    let names = |came_out: bool| {
        let those = crew.iter().filter(|(_, is_swimming)| has_escaped && *is_swimming == came_out);
        let mut names: Vec<String> = those.map(|(sailor, _)| sailor.name.clone()).collect();
        names.sort();
        names
    };
    let (saved, left) = (names(true), names(false));
    let when = |is_so: bool| is_so.then(String::new);
    let dealt = |is: fn(BargainOutcome) -> bool| {
        join_names(
            &record
                .dealings
                .iter()
                .filter(|(_, dealing)| is(*dealing))
                .map(|(name, _)| name.clone())
                .collect::<Vec<_>>(),
        )
    };
    let guardians = |was_slain: bool| {
        let is_slain = |id: GuardianId| record.guardians.contains(&(id, GuardianEvent::Slain));
        let those = record
            .guardians
            .iter()
            .filter(|&&(id, event)| is_slain(id) == was_slain && (event == GuardianEvent::Slain) == was_slain);
        join_names(&Vec::from_iter(those.map(|(id, _)| rulebook.guardians[id].name.clone())))
    };
    let mourned = |name: &String| match record.killers.get(name) {
        Some(cause) if let Some(her) = record.proper_name(CreatureId(cause.0), &rulebook) => format!("{name} to {her}"),
        Some(beast) if beast.species(&rulebook).is_some() => format!("{name} to the {}", beast.name(&rulebook)),
        Some(cause) => format!("{name} to {}", cause.name(&rulebook)),
        None => name.clone(),
    };
    let beats = [
        (StoryBeat::Leapt, when(record.entrance == EntryMethod::Leapt)),
        (StoryBeat::Swallowed, when(record.entrance == EntryMethod::Swallowed)),
        (StoryBeat::SlewTheBeast, when(record.entrance == EntryMethod::SlewTheBeast)),
        (StoryBeat::Ships, when(record.has_boarded)),
        (StoryBeat::Foe, record.greatest_foe.map(|(_, foe)| rulebook.bestiary[&foe].name.clone())),
        (StoryBeat::RobbedAGuardian, guardians(false)),
        (StoryBeat::SlewAGuardian, guardians(true)),
        (StoryBeat::Flooded, when(record.alarm >= Alarm::FLOOD && sinking.is_none())),
        (StoryBeat::Fire, when(record.lit_the_yolk)),
        (StoryBeat::Cough, when(record.rode_a_cough)),
        (StoryBeat::Paid, record.paid.clone()),
        (StoryBeat::Bargained, dealt(|dealing| matches!(dealing, BargainOutcome::Kept(_)))),
        (StoryBeat::Betrayed, dealt(|dealing| dealing == BargainOutcome::Betrayed)),
        (StoryBeat::SlewAnEmigrant, dealt(|dealing| dealing == BargainOutcome::Slain)),
        (StoryBeat::Revived, when(record.was_revived)),
        (StoryBeat::Sank, when(sinking.is_some() && record.entrance != EntryMethod::SlewTheBeast)),
        (StoryBeat::CrewLost, join_names(&Vec::from_iter(record.crew_lost.iter().map(mourned)))),
        (StoryBeat::WentOnAs, record.went_on_as.clone()),
        (StoryBeat::Cursed, haul.curses().next().map(|curse| rulebook.spoils.curses[&curse].name.clone())),
        (StoryBeat::CrewLeft, join_names(&left)),
        (StoryBeat::Dropped, (record.gold_sunk > 0).then(|| record.gold_sunk.to_string())),
        (
            StoryBeat::Ningen,
            (has_escaped && !tows.is_empty()).then(|| rulebook.bestiary[&CreatureId::NINGEN].name.clone()),
        ),
        (StoryBeat::CrewSaved, join_names(&saved)),
    ];
    let came_up = |make: RelicKind| (make, has_escaped && haul.relics().any(|carried| carried == make));
    let quest: Vec<(RelicKind, bool)> = thread.quest_relics().iter().map(|laid| came_up(laid.relic.make)).collect();
    let relics = quest.iter().filter(|(_, came_up)| *came_up).count();
    let worth =
        haul.gold() + saved.len() as u32 * rulebook.play.crew.worth + relics as u32 * rulebook.thread.relics.worth;
    let mut ending = outcome.map(|outcome| (*outcome, prose::epitaph(*outcome, worth, &rulebook)));
    if let (Some((DiveOutcome::Died(cause), epitaph)), Some(her)) = (&mut ending, &record.last_emigrant)
        && cause.0 == CreatureId::SPIDER.0
    {
        epitaph.title = epitaph.title.replace(&with_article(&rulebook.bestiary[&CreatureId::SPIDER].name), her);
    }
    let by_name = |name: &String| crew.iter().map(|(sailor, _)| sailor).find(|sailor| sailor.name == *name);
    RunSummary {
        name: sailor.name.clone(),
        ending,
        story: beats.into_iter().filter_map(|(beat, about)| Some(prose::story_line(beat, &about?))).collect(),
        gold: haul.gold(),
        score: rulebook.vowed_score(worth) * u32::from(has_escaped),
        quest,
        closing: prose::closing_line(relics, &thread.burrow),
        crew_saved: saved.len(),
        sailors: [*sailor].into_iter().chain(saved.iter().filter_map(by_name)).cloned().collect(),
        items: haul.iter().copied().collect(),
        organs: (visited.iter().filter(|site| site.id < anatomy.organs.len()).count(), anatomy.organs.len()),
        clock: *clock,
        record: record.clone(),
    }
}
