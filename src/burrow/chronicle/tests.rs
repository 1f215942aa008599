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

/// Plays a seed, and returns each sentence that is not routine, with the names of spiders, relics and the burrow masked.
fn masked_sentences(app: &mut App, seed: u64) -> Vec<String> {
    play_whole_history(app.world_mut(), &seed.into());
    let annals = app.world().resource::<History>();
    let spiders =
        annals.entries.iter().flat_map(|entry| &entry.census.spiders).map(|state| state.spider.name.to_string());
    let queens = crate::burrow::lore::reigns(&annals.entries).into_iter().map(|reign| reign.name());
    let relics = annals.treasures().map(|treasure| treasure.to_string());
    let mut names = Vec::from_iter(BTreeSet::from_iter(spiders.chain(queens).chain(relics)));
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let lines = Chronicler::new(&seed.into(), "N").write_notable(&annals.entries).into_iter();
    let masked = lines.map(|(_, line)| {
        names.iter().fold(line, |line, name| line.replace(name, "N").replace(&capitalised(name), "N"))
    });
    // A list of names counts as one name.
    let masked = masked.map(|line| (0..4).fold(line, |line, _| line.replace("N, N", "N").replace("N and N", "N")));
    masked.flat_map(|line| Vec::from_iter(line.split_inclusive(". ").map(|it| it.trim().to_owned()))).collect()
}

#[test]
fn under_a_quarter_of_a_fifth_history_has_been_read_before() {
    let (mut app, mut read_before, mut all) = (app(), Vec::new(), 0);
    for first in (0..100).step_by(5) {
        let read = BTreeSet::from_iter((first..first + 4).flat_map(|seed| masked_sentences(&mut app, seed)));
        let fifth = masked_sentences(&mut app, first + 4);
        all += fifth.len();
        read_before.extend(fifth.into_iter().filter(|sentence| read.contains(sentence)));
    }
    println!("{} of {all} sentences had been read before", read_before.len());
    assert!(read_before.len() * 4 < all, "{read_before:#?}");
}

#[test]
fn every_line_is_whole_and_under_a_filter_and_tribute_and_meals_are_routine() {
    let (mut app, mut topics_used) = (app(), BTreeSet::new());
    for seed in (0..80).map(Seed::from) {
        play_whole_history(app.world_mut(), &seed);
        let (entries, mut chronicler) =
            (&app.world().resource::<History>().entries, Chronicler::new(&seed, "The Test"));
        for (index, entry) in entries.iter().enumerate() {
            let Some(line) = chronicler.write(entries, index) else { continue };
            assert!(["{", "}", "  ", ",,", ",.", " ,"].iter().all(|flaw| !line.contains(flaw)), "{line}");
            assert!(
                ChronicleSubject::ALL.iter().any(|subject| subject.covers(&entry.happening)),
                "{line} has no filter"
            );
            if matches!(entry.happening, HistoryEvent::TributePaid { .. } | HistoryEvent::QueenFed { .. }) {
                assert!(is_routine(entries, index) && ChronicleSubject::Throne.covers(&entry.happening));
            }
        }
        topics_used.extend(chronicler.unused.into_keys());
    }
    for key in
        ["kin", "who_ate_her_kin", "who_has_a_grudge", "feud", "record_eaten", "house_ended", "reign_ended", "rematch"]
    {
        assert!(topics_used.contains(key), "{key}");
    }
}

#[test]
fn every_topic_has_wordings_to_choose_between() {
    assert_eq!(WORDINGS.iter().find(|(_, wordings)| wordings.len() < 2), None);
}

#[test]
fn a_fights_line_says_what_the_two_are_to_each_other() {
    let mut burrow = crate::burrow::fixture::TestBurrow::with_larders(&[0]);
    // The only spider has one daughter, and then eats her.
    burrow.play_season(crate::burrow::Season::Spring, &[1]).play_season(crate::burrow::Season::Summer, &[1, 6, 1]);
    let lines =
        Chronicler::new(&Seed::from(1), "The Test").write_notable(&burrow.world().resource::<History>().entries);
    assert!(lines.last().unwrap().1.contains(" daughter"), "{}", lines.last().unwrap().1);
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
    assert!(lines.iter().any(|line| line.to_lowercase().contains("two sisters")));
    assert!(lines.iter().all(|line| !line.to_lowercase().contains("three sisters")));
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
