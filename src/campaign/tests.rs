//! Tests of whole worlds: what a Leviathan inherits from its burrow, and how the autopilot plays it.

use std::collections::BTreeSet;

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;

use super::*;
use crate::action::clock::Clock;
use crate::action::components::{Inside, Position};
use crate::action::items::loot::Loot;
use crate::action::level::Site;
use crate::action::outcome::Outcome;
use crate::autopilot::Skills;
use crate::burrow::{Annals, Happening, Quarrel};
use crate::content::{OrganKind, Rulebook};
use crate::leviathan::Anatomy;
use crate::leviathan::bequest::{Dealing, Emigrant};
use crate::leviathan::legacy::Thread;
use crate::leviathan::sea::Boarding;
use crate::leviathan::tale::Tale;
use crate::rules::Seed;
use crate::rules::geometry::{SIDES, cell_of};

/// An app with Act II's rules and the autopilot, and no window.
fn leviathan() -> App {
    let mut app = App::new();
    app.add_plugins(crate::campaign::autoplay::plugin);
    app
}

#[test]
fn every_relic_and_emigrant_is_the_burrows_own_and_lies_where_the_rules_say() {
    let mut historian = Historian::brief();
    for seed in (0..300).map(Seed::from) {
        let anatomy = Anatomy::roll(&seed, Rulebook::standard());
        let thread = Thread::lay(historian.bequest(&WorldSpec::standard(seed.clone())), &anatomy, &seed);
        let annals = historian.0.resource::<Annals>();
        let made: Vec<_> = annals.treasures().map(|treasure| treasure.1).collect();
        assert!(thread.relics.iter().all(|laid| made.contains(&laid.relic.make) == laid.relic.made.is_some()));
        assert_eq!(thread.quest().iter().filter(|laid| laid.relic.made.is_some()).count(), made.len().min(3));

        let throat = anatomy.first(OrganKind::Throat);
        let is_hidden = |organ: &usize| {
            *organ != throat
                && anatomy.neighbours(throat).all(|near| near != *organ)
                && anatomy.organs[*organ].kind != OrganKind::Veins
        };
        assert_eq!(thread.quest().iter().map(|laid| laid.organ).filter(is_hidden).collect::<BTreeSet<_>>().len(), 3);

        assert_eq!(thread.emigrants.len(), annals.emigrants().len().min(3));
        for (her, _) in &thread.emigrants {
            let who = annals.emigrants().iter().find(|who| (&who.name, who.id.0) == (&her.name, her.look.0)).unwrap();
            let turned =
                annals.fights().any(|fight| fight.quarrel == Quarrel::Hunger && fight.attacker.who.id == who.id);
            let page_tells = her.page.iter().any(|(_, words)| words.starts_with("Turned on"));
            assert_eq!((her.betrayed.is_some(), page_tells), (turned, turned));
            assert!(her.talk().iter().chain([&her.answers.as_str()]).all(|line| !line.contains('{')));
        }
    }
}

#[test]
fn the_three_are_those_named_most_and_the_oldest_on_a_tie() {
    let mut historian = Historian::brief();
    for seed in (0..50).map(Seed::from) {
        let relics = historian.bequest(&WorldSpec::standard(seed.clone())).relics;
        let annals = historian.0.resource::<Annals>();
        let age = |make| annals.happenings().filter_map(Happening::treasure).position(|each| each.1 == make);
        assert!(relics.is_sorted_by_key(|relic| (std::cmp::Reverse(relic.page.len()), age(relic.make))), "seed {seed}");
    }
}

proptest! {
    #![proptest_config(crate::testing::cases(24))]

    #[test]
    fn the_page_changes_nothing_that_is_played_and_all_of_it_can_be_walked_to(seed: u64) {
        let (seed, rulebook, mut app) = (Seed::from(seed), Rulebook::standard(), leviathan());
        let (brief, whole) = (Historian::brief().bequest(&WorldSpec::standard(seed.clone())), Historian::thorough().bequest(&WorldSpec::standard(seed.clone())));
        prop_assert!(brief.relics.iter().map(|relic| relic.make).eq(whole.relics.iter().map(|relic| relic.make)));
        prop_assert_eq!(&brief.emigrants, &whole.emigrants);

        let world = app.world_mut();
        WorldSpec::standard(seed.clone()).dive(world, whole, Boarding::skipping(&seed, rulebook));
        let sites: Vec<Site> = world.query::<&Site>().iter(world).sort_by_key::<&Site, _>(|site| site.id).cloned().collect();
        let throat = world.resource::<Anatomy>().first(OrganKind::Throat);
        let onward = |&id: &usize| sites[id].doors.iter().filter(|door| door.is_passable).map(|door| door.to);
        prop_assert_eq!(bfs_reach(throat, onward).count(), sites.len());

        let mut things = world.query::<(&Position, &Inside, AnyOf<(&Loot, &Emigrant)>)>();
        let things: Vec<_> = things.iter(world).filter(|(.., (loot, _))| loot.is_none_or(|loot| loot.relic.is_some())).collect();
        let thread = world.resource::<Thread>();
        prop_assert_eq!(things.len(), thread.relics.len() + thread.emigrants.len());
        for (at, inside, _) in things {
            let site = world.get::<Site>(inside.0).unwrap();
            let steps = |&cell: &IVec2| SIDES.map(|side| cell + side).into_iter().filter(|&cell| site.tiles[cell].solid < -0.6);
            prop_assert!(bfs_reach(cell_of(site.doors[0].threshold()), steps).any(|cell| cell == cell_of(at.0)));
        }
    }
}

/// Lets the autopilot play each seed's dive, and returns the summaries.
fn runs(seeds: impl Iterator<Item = u64>, skills: Skills) -> Vec<Tale> {
    let (mut app, mut historian) = (leviathan(), Historian::brief());
    seeds
        .map(Seed::from)
        .map(|seed| {
            crate::campaign::autoplay::play(
                app.world_mut(),
                &WorldSpec::standard(seed.clone()),
                historian.bequest(&WorldSpec::standard(seed.clone())),
                skills,
            )
        })
        .collect()
}

#[test]
fn the_autopilot_is_cheated_only_when_it_does_not_know_her_life() {
    let mut historian = Historian::brief();
    let has_a_cheat =
        |seed: &u64| historian.bequest(&WorldSpec::standard(*seed)).emigrants.iter().any(|her| her.betrayed.is_some());
    let seeds: Vec<u64> = (0..).filter(has_a_cheat).take(8).collect();
    let [(kept, cheated), (_, cheated_unawares)] = [true, false].map(|knows_lives| {
        let tales = runs(seeds.iter().copied(), Skills { knows_lives, ..default() });
        let dealings = || tales.iter().flat_map(|tale| &tale.record.dealings).map(|(_, dealing)| *dealing);
        (
            dealings().filter(|each| matches!(each, Dealing::Kept(_))).count(),
            dealings().filter(|each| *each == Dealing::Betrayed).count(),
        )
    });
    assert!(kept > 0 && cheated == 0 && cheated_unawares > 0, "{kept}, {cheated}, {cheated_unawares}");
}

#[test]
fn the_autopilot_brings_up_more_relics_with_their_powers_than_without() {
    let [with, without] = [true, false].map(|has_powers| {
        let tales = runs(0..30, Skills { has_powers, ..default() });
        assert!(tales.iter().all(|tale| tale.ending.is_some()));
        let escapes = tales.iter().filter(|tale| matches!(tale.ending, Some((Outcome::Escaped, _))));
        escapes.flat_map(|tale| &tale.quest).filter(|(_, came_up)| *came_up).count()
    });
    assert!(with > without, "{with} against {without}");
}

/// Autoplays one seed with an empty bequest, and returns its outcome, time, gold and organ counts.
fn played(world: &mut World, seed: u64) -> (Option<Outcome>, Clock, u32, (usize, usize)) {
    let tale = crate::campaign::autoplay::play(world, &WorldSpec::standard(seed), default(), Skills::default());
    (tale.ending.as_ref().map(|(outcome, _)| *outcome), tale.clock, tale.gold, tale.organs)
}

#[test]
fn the_autopilot_is_never_stuck_and_a_seed_gives_one_run_whatever_came_before() {
    let [mut forward, mut backward] = [App::new(), App::new()];
    forward.add_plugins(autoplay::plugin);
    backward.add_plugins(autoplay::plugin);
    let runs: Vec<_> = (0..6).map(|seed| played(forward.world_mut(), seed)).collect();
    let again: Vec<_> = (0..6).rev().map(|seed| played(backward.world_mut(), seed)).collect();
    assert!(runs.iter().eq(again.iter().rev()), "{runs:?} against {again:?}");
    assert!(runs.iter().all(|(outcome, ..)| outcome.is_some()), "{runs:?}");
    assert!(
        runs.iter()
            .any(|&(outcome, _, gold, (organs, _))| outcome == Some(Outcome::Escaped) && gold > 0 && organs >= 8)
    );
}
