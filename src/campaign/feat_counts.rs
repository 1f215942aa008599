//! Counts what feats are judged by, of a burrow and of a dive.

use super::build_bequest;
use crate::action::outcome::DiveOutcome;
use crate::burrow::patronage::Patronage;
use crate::burrow::{BurrowState, History, SpiderAgeEnding};
use crate::content::{FeatCount, FeatCounts, Rulebook};
use crate::leviathan::bequest::BargainOutcome;
use crate::leviathan::messages::GuardianEvent;
use crate::leviathan::sea::EntryMethod;
use crate::leviathan::summary::RunSummary;

/// Counts how an age ended, from the words of its verdict.
pub fn of_verdict(verdict: &str) -> FeatCounts {
    let endings = [
        (FeatCount::WebOpened, SpiderAgeEnding::WebOpened),
        (FeatCount::LoneQueen, SpiderAgeEnding::LoneQueen),
        (FeatCount::Extinct, SpiderAgeEnding::Extinct),
    ];
    endings.map(|(kind, ending)| (kind, u32::from(ending.description() == verdict))).into()
}

/// Counts a finished burrow.
pub fn of_burrow(age: &BurrowState, annals: &History, rulebook: &Rulebook) -> FeatCounts {
    let patronage = Patronage::after(&annals.entries, &rulebook.patron);
    let favourite = build_bequest(age, annals, rulebook).haunting.favourite;
    let mut counts = of_verdict(age.ending.map_or("", SpiderAgeEnding::description));
    counts.extend([
        (FeatCount::Queens, annals.crowning_count() as u32),
        (FeatCount::Omens, patronage.sent.len() as u32),
        (FeatCount::Prophecies, patronage.prophecy.is_some_and(|it| it.is_fulfilled == Some(true)).into()),
        (FeatCount::FavouriteCrowned, favourite.as_ref().is_some_and(|her| her.who.was_queen).into()),
        (FeatCount::FavouriteLeft, favourite.is_some_and(|her| her.is_in_person).into()),
    ]);
    counts
}

/// Counts a finished dive.
pub fn of_dive(tale: &RunSummary, rulebook: &Rulebook) -> FeatCounts {
    let record = &tale.record;
    let slain = record.guardians.iter().filter(|(_, event)| *event == GuardianEvent::Slain);
    let kept = record.dealings.iter().filter(|(_, dealing)| matches!(dealing, BargainOutcome::Kept(_)));
    let remade =
        tale.relics_brought_up().filter(|relic| rulebook.circumstances.buried.is_some_and(|it| it.form == relic.form));
    FeatCounts::from([
        (FeatCount::Escapes, matches!(tale.ending, Some((DiveOutcome::Escaped, _))).into()),
        (FeatCount::Relics, tale.relics_brought_up().count() as u32),
        (FeatCount::Slain, record.slain + record.hearts),
        (FeatCount::GuardiansSlain, slain.count() as u32),
        (FeatCount::ShadesAtRest, record.laid_the_shade_to_rest.into()),
        (FeatCount::CrewSaved, tale.crew_saved as u32),
        (FeatCount::SlewTheBeast, (record.entrance == EntryMethod::SlewTheBeast).into()),
        (FeatCount::Hearts, record.hearts),
        (FeatCount::Coughs, record.rode_a_cough.into()),
        (FeatCount::Yolks, record.lit_the_yolk.into()),
        (FeatCount::Bargains, kept.count() as u32),
        (FeatCount::Seconds, tale.clock.seconds() as u32),
        (FeatCount::Features, record.features.len() as u32),
        (FeatCount::Score, tale.score),
        (FeatCount::Vows, rulebook.circumstances.vows.len() as u32),
        (FeatCount::ShipmatesAtRest, record.laid_a_shipmate_to_rest.into()),
        (FeatCount::RemadeRelics, remade.count() as u32),
    ])
}
