//! Tests of whole histories: the odds of each ending, and what holds for any seed.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::history::record;
use super::model::rng::{RollAddress, RulesRng};
use super::*;
use crate::rules::Seed;
use crate::testing::{assert_odds, proptest_cases};

/// Builds an app with the burrow's rules and no map.
fn app() -> App {
    let mut app = App::new();
    app.add_plugins(plugin);
    app
}

/// Plays a seed's whole history, and returns a copy of it.
fn history_of(app: &mut App, seed: impl Into<Seed>) -> History {
    play_whole_history(app.world_mut(), &seed.into());
    app.world().resource::<History>().clone()
}

#[test]
fn ages_end_at_the_rulebooks_odds() {
    let mut app = app();
    let (mut endings, mut years) = (Vec::new(), 0);
    for seed in 0..4000 {
        play_whole_history(app.world_mut(), &Seed::from(seed));
        let age = app.world().resource::<BurrowState>();
        endings.push(age.ending.unwrap());
        years += age.date.year();
    }
    for (ending, odds) in
        [(SpiderAgeEnding::WebOpened, 0.812), (SpiderAgeEnding::LoneQueen, 0.171), (SpiderAgeEnding::Extinct, 0.017)]
    {
        let hits = endings.iter().filter(|&&each| each == ending).count();
        assert_odds(&format!("{ending:?}"), hits, endings.len(), odds);
    }
    assert!((f64::from(years) / 4000.0 - 13.5).abs() < 0.3, "{years} years in all");
}

#[test]
fn a_roll_that_is_replaced_at_its_address_changes_that_roll_and_none_before_it() {
    let first_summers_hunts = |replaced: Option<u32>| {
        let mut app = app();
        start_burrow_history(app.world_mut(), &Seed::from(42));
        let second_hunt = RollAddress { chapter: 2, name: "hunt", nth: 1 };
        app.world_mut().resource_mut::<RulesRng>().replacements.extend(replaced.map(|face| (second_hunt, face)));
        (0..2).for_each(|_| play_next_chapter(app.world_mut()));
        let happenings = app.world().resource::<History>().events();
        Vec::from_iter(
            happenings.filter_map(|it| if let HistoryEvent::Hunted { roll, .. } = it { Some(*roll) } else { None }),
        )
    };
    let drawn = first_summers_hunts(None);
    let other = if drawn[1] == 2 { 3 } else { 2 };
    assert_eq!(first_summers_hunts(Some(other)), [&[drawn[0], other], &drawn[2..]].concat());
}

#[test]
fn an_age_that_reaches_the_year_limit_ends() {
    let mut app = app();
    app.world_mut().resource_mut::<Rulebook>().spiders.year_limit = 2;
    play_whole_history(app.world_mut(), &Seed::from(42));
    let age = app.world().resource::<BurrowState>();
    assert_eq!((age.ending, age.date.year()), (Some(SpiderAgeEnding::YearLimit), 2));
}

#[test]
fn a_reweaving_keeps_the_seasons_before_it_and_changes_the_rest() {
    let mut app = app();
    let [plain, first, second] = ["42", "42~6.1", "42~6.2"].map(|seed| history_of(&mut app, seed).seasons);
    assert_eq!(plain[..6], first[..6]);
    assert_ne!(plain, first);
    assert_ne!(first, second);
}

proptest! {
    #![proptest_config(proptest_cases(48))]

    #[test]
    fn every_moment_is_lawful(seed: u64) {
        let annals = history_of(&mut app(), seed);
        for record::HistoryEntry { census, .. } in &annals.entries {
            for state in &census.rooms {
                let cap = if state.room.kind == RoomKind::RoyalLarder { 10 } else { 5 };
                prop_assert!(state.larder.as_ref().is_none_or(|larder| larder.size() <= cap));
            }
            let lairs: BTreeSet<_> = census.spiders.iter().map(|state| state.lair).collect();
            prop_assert_eq!(lairs.len(), census.spiders.len());
            prop_assert!(census.spiders.iter().filter(|state| state.is_queen).count() <= 1);
        }
        let ruin = &annals.entries.last().unwrap().census.rooms;
        prop_assert_eq!(ruin.iter().flat_map(record::RoomState::treasures).count(), annals.treasures().count());
    }

    #[test]
    fn neither_the_page_nor_an_earlier_world_changes_an_age(seed: u64, earlier: u64) {
        let mut used = app();
        used.add_plugins(map::plugin);
        history_of(&mut used, earlier);
        let [with, without] = [&mut used, &mut app()].map(|app| {
            let history = history_of(app, seed);
            let entries = history.entries.iter().filter(|entry| entry.era != Era::Elders);
            let mut happenings = Vec::from_iter(entries.map(|entry| entry.happening.clone()));
            let disaster = happenings.iter().rposition(|happening| matches!(happening, HistoryEvent::Upheaved(_)));
            happenings.truncate(disaster.unwrap() + 1);
            happenings.retain(|happening| !matches!(happening, HistoryEvent::InTheRuin(_)));
            happenings
        });
        prop_assert_eq!(with, without);
    }
}
