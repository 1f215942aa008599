//! Tests of the chronicle's templates, and of burrow and spider names.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::*;
use crate::burrow::{BurrowState, History, map, play_whole_history, start_burrow_history};

/// Builds an app with the burrow's rules and its map.
fn app() -> App {
    let mut app = App::new();
    app.add_plugins((crate::burrow::plugin, map::plugin));
    app
}

#[test]
fn a_blank_that_opens_a_sentence_is_capitalised() {
    assert_eq!(
        fill_template("{a} met {a}. {a} won.", &[("a", "the ooze".into())]),
        "The ooze met the ooze. The ooze won."
    );
}

#[test]
fn every_blank_is_filled_and_wordings_seldom_come_again() {
    let (mut app, mut topics_used) = (app(), BTreeSet::new());
    let (mut notable, mut repeated) = (0, 0);
    for seed in (0..150).map(Seed::from) {
        play_whole_history(app.world_mut(), &seed);
        let entries = &app.world().resource::<History>().entries;
        let (mut chronicler, mut used) = (Chronicler::new(&seed, "The Test"), Vec::new());
        for (index, entry) in entries.iter().enumerate() {
            for (key, blanks) in chronicler.topics(entries, index) {
                let wording = chronicler.pick_wording(key);
                assert!(!fill_template(wording, &blanks).contains(['{', '}']), "{wording}");
                assert_ne!(used.last(), Some(&wording));
                assert!(
                    ChronicleSubject::ALL.iter().any(|subject| subject.covers(&entry.happening)),
                    "{key} has no filter"
                );
                if !matches!(entry.happening, HistoryEvent::Hunted { .. } | HistoryEvent::QueenFed { .. }) {
                    (notable, repeated) = (notable + 1, repeated + usize::from(used.contains(&wording)));
                }
                used.push(wording);
                topics_used.insert(key);
            }
        }
    }
    assert!(repeated * 50 < notable, "{repeated} of {notable}");
    for key in
        ["ate_mother", "ate_daughter", "avenged", "grudge_failed", "narrowly", "long_reign", "long_reign_ended", "heir"]
    {
        assert!(topics_used.contains(key), "{key}");
    }
}

#[test]
fn the_founding_counts_its_sisters() {
    let mut app = app();
    play_whole_history(app.world_mut(), &Seed::from(1));
    let mut entries = app.world().resource::<History>().entries.clone();
    entries.retain(|entry| matches!(entry.happening, HistoryEvent::Founded { .. }));
    let HistoryEvent::Founded { founders } = &mut entries[0].happening else { unreachable!() };
    founders.pop();
    let mut chronicler = Chronicler::new(&Seed::from(1), "The Test");
    let (key, blanks) = chronicler.topics(&entries, 0).remove(0);
    let lines: Vec<String> = (0..30).map(|_| fill_template(chronicler.pick_wording(key), &blanks)).collect();
    assert!(lines.iter().any(|line| line.contains("two sisters")));
    assert!(lines.iter().all(|line| !line.contains("three sisters")));
}

#[test]
fn burrows_have_many_names_and_no_two_spiders_share_one() {
    let mut app = App::new();
    app.add_plugins(crate::burrow::plugin);
    let name = |seed: u64| {
        start_burrow_history(app.world_mut(), &seed.into());
        app.world().resource::<BurrowState>().name.clone()
    };
    assert!((0..2000).map(name).collect::<BTreeSet<_>>().len() >= 1200);
    for seed in 0..100 {
        play_whole_history(app.world_mut(), &seed.into());
        let annals = app.world().resource::<History>();
        let names = annals.entries.iter().flat_map(|entry| &entry.census.spiders).map(|state| &state.spider.name);
        assert_eq!(names.collect::<BTreeSet<_>>().len(), annals.total_spiders());
    }
}
