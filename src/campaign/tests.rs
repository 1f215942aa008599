//! Tests of whole worlds: what a Leviathan inherits from its burrow, and how the autopilot plays it.

use std::collections::BTreeSet;

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;

use super::*;
use crate::action::clock::Clock;
use crate::action::components::{InSite, Position};
use crate::action::items::loot::Loot;
use crate::action::outcome::DiveOutcome;
use crate::action::site::Site;
use crate::autopilot::PilotSkills;
use crate::burrow::{FightReason, History, HistoryEvent};
use crate::campaign::autoplay::PilotSetup;
use crate::content::{OrganKind, Rulebook};
use crate::leviathan::Anatomy;
use crate::leviathan::bequest::{BargainOutcome, Emigrant};
use crate::leviathan::placed_bequest::PlacedBequest;
use crate::leviathan::sea::DiveParty;
use crate::leviathan::summary::RunSummary;
use crate::rules::Seed;
use crate::rules::geometry::{NEIGHBOUR_OFFSETS, cell_of};

/// An app with Act II's rules and the autopilot, and no window.
fn autoplay_app() -> App {
    let mut app = App::new();
    app.add_plugins(crate::campaign::autoplay::plugin);
    app
}

#[test]
fn every_relic_and_emigrant_is_the_burrows_own_and_lies_where_the_rules_say() {
    let mut historian = HeadlessBurrow::without_map();
    for seed in (0..300).map(Seed::from) {
        let anatomy = Anatomy::roll(&seed, Rulebook::standard());
        let thread = PlacedBequest::new(historian.bequest(&WorldSpec::standard(seed.clone())), &anatomy, &seed);
        let annals = historian.0.resource::<History>();
        let made: Vec<_> = annals.treasures().map(|treasure| treasure.1).collect();
        assert!(thread.relics.iter().all(|laid| made.contains(&laid.relic.make) == laid.relic.made.is_some()));
        assert_eq!(thread.quest_relics().iter().filter(|laid| laid.relic.made.is_some()).count(), made.len().min(3));

        let throat = anatomy.first_of_kind(OrganKind::Throat);
        let is_hidden = |organ: &usize| {
            *organ != throat
                && anatomy.neighbours(throat).all(|near| near != *organ)
                && anatomy.organs[*organ].kind != OrganKind::Veins
        };
        assert_eq!(
            thread.quest_relics().iter().map(|laid| laid.organ).filter(is_hidden).collect::<BTreeSet<_>>().len(),
            3
        );

        assert_eq!(thread.emigrants.len(), annals.emigrants().len().min(3));
        for (her, _) in &thread.emigrants {
            let who = annals.emigrants().iter().find(|who| (&who.name, who.id.0) == (&her.name, her.look.0)).unwrap();
            let turned =
                annals.fights().any(|fight| fight.quarrel == FightReason::Hunger && fight.attacker.who.id == who.id);
            let page_tells = her.page.iter().any(|(_, words)| words.starts_with("Turned on"));
            assert_eq!((her.betrayed.is_some(), page_tells), (turned, turned));
            assert!(her.dialogue_lines().iter().chain([&her.answers.as_str()]).all(|line| !line.contains('{')));
        }
    }
}

#[test]
fn the_three_are_those_named_most_and_the_oldest_on_a_tie() {
    let mut historian = HeadlessBurrow::without_map();
    for seed in (0..50).map(Seed::from) {
        let relics = historian.bequest(&WorldSpec::standard(seed.clone())).relics;
        let annals = historian.0.resource::<History>();
        let age = |make| annals.events().filter_map(HistoryEvent::created_treasure).position(|each| each.1 == make);
        assert!(relics.is_sorted_by_key(|relic| (std::cmp::Reverse(relic.page.len()), age(relic.make))), "seed {seed}");
    }
}

proptest! {
    #![proptest_config(crate::testing::proptest_cases(24))]

    #[test]
    fn the_page_changes_nothing_that_is_played_and_all_of_it_can_be_walked_to(seed: u64) {
        let (seed, rulebook, mut app) = (Seed::from(seed), Rulebook::standard(), autoplay_app());
        let (brief, whole) = (HeadlessBurrow::without_map().bequest(&WorldSpec::standard(seed.clone())), HeadlessBurrow::with_map().bequest(&WorldSpec::standard(seed.clone())));
        prop_assert!(brief.relics.iter().map(|relic| relic.make).eq(whole.relics.iter().map(|relic| relic.make)));
        prop_assert_eq!(&brief.emigrants, &whole.emigrants);

        let world = app.world_mut();
        WorldSpec::standard(seed.clone()).start_dive(world, whole, DiveParty::from_skipped_chase(&seed, rulebook));
        let sites: Vec<Site> = world.query::<&Site>().iter(world).sort_by_key::<&Site, _>(|site| site.id).cloned().collect();
        let throat = world.resource::<Anatomy>().first_of_kind(OrganKind::Throat);
        let onward = |&id: &usize| sites[id].doors.iter().filter(|door| door.is_passable).map(|door| door.to);
        prop_assert_eq!(bfs_reach(throat, onward).count(), sites.len());

        let mut things = world.query::<(&Position, &InSite, AnyOf<(&Loot, &Emigrant)>)>();
        let things: Vec<_> = things.iter(world).filter(|(.., (loot, _))| loot.is_none_or(|loot| loot.relic.is_some())).collect();
        let thread = world.resource::<PlacedBequest>();
        prop_assert_eq!(things.len(), thread.relics.len() + thread.emigrants.len());
        for (at, inside, _) in things {
            let site = world.get::<Site>(inside.0).unwrap();
            let steps = |&cell: &IVec2| NEIGHBOUR_OFFSETS.map(|side| cell + side).into_iter().filter(|&cell| site.tiles[cell].solid < -0.6);
            prop_assert!(bfs_reach(cell_of(site.doors[0].arrival_point()), steps).any(|cell| cell == cell_of(at.0)));
        }
    }
}

/// Lets the autopilot play each seed's dive, and returns the summaries.
fn autoplay_seeds(seeds: impl Iterator<Item = u64>, skills: PilotSkills) -> Vec<RunSummary> {
    let (mut app, mut historian) = (autoplay_app(), HeadlessBurrow::without_map());
    seeds
        .map(Seed::from)
        .map(|seed| {
            crate::campaign::autoplay::play_dive(
                app.world_mut(),
                &WorldSpec::standard(seed.clone()),
                historian.bequest(&WorldSpec::standard(seed.clone())),
                PilotSetup { trade: None, skills },
            )
        })
        .collect()
}

#[test]
fn the_autopilot_is_cheated_only_when_it_does_not_know_her_life() {
    let mut historian = HeadlessBurrow::without_map();
    let has_a_cheat =
        |seed: &u64| historian.bequest(&WorldSpec::standard(*seed)).emigrants.iter().any(|her| her.betrayed.is_some());
    let seeds: Vec<u64> = (40_014..).filter(has_a_cheat).take(8).collect();
    let [(kept, cheated), (_, cheated_unawares)] = [true, false].map(|knows_lives| {
        let tales = autoplay_seeds(seeds.iter().copied(), PilotSkills { knows_lives, ..default() });
        let dealings = || tales.iter().flat_map(|tale| &tale.record.dealings).map(|(_, dealing)| *dealing);
        (
            dealings().filter(|each| matches!(each, BargainOutcome::Kept(_))).count(),
            dealings().filter(|each| *each == BargainOutcome::Betrayed).count(),
        )
    });
    assert!(kept > 0 && cheated == 0 && cheated_unawares > 0, "{kept}, {cheated}, {cheated_unawares}");
}

#[test]
fn the_autopilot_brings_up_more_relics_with_their_powers_than_without() {
    let [with, without] = [true, false].map(|has_powers| {
        let tales = autoplay_seeds(0..30, PilotSkills { has_powers, ..default() });
        assert!(tales.iter().all(|tale| tale.ending.is_some()));
        let escapes = tales.iter().filter(|tale| matches!(tale.ending, Some((DiveOutcome::Escaped, _))));
        escapes.flat_map(|tale| &tale.quest).filter(|(_, came_up)| *came_up).count()
    });
    assert!(with > without, "{with} against {without}");
}

/// Autoplays one seed with an empty bequest, and returns its outcome, time, gold and organ counts.
fn autoplay_result(world: &mut World, seed: u64) -> (Option<DiveOutcome>, Clock, u32, (usize, usize)) {
    let tale = crate::campaign::autoplay::play_dive(world, &WorldSpec::standard(seed), default(), default());
    (tale.ending.as_ref().map(|(outcome, _)| *outcome), tale.clock, tale.gold, tale.organs)
}

#[test]
fn the_autopilot_is_never_stuck_and_a_seed_gives_one_run_whatever_came_before() {
    let [mut forward, mut backward] = [App::new(), App::new()];
    forward.add_plugins(autoplay::plugin);
    backward.add_plugins(autoplay::plugin);
    let runs: Vec<_> = (0..6).map(|seed| autoplay_result(forward.world_mut(), seed)).collect();
    let again: Vec<_> = (0..6).rev().map(|seed| autoplay_result(backward.world_mut(), seed)).collect();
    assert!(runs.iter().eq(again.iter().rev()), "{runs:?} against {again:?}");
    assert!(runs.iter().all(|(outcome, ..)| outcome.is_some()), "{runs:?}");
    assert!(
        runs.iter()
            .any(|&(outcome, _, gold, (organs, _))| outcome == Some(DiveOutcome::Escaped) && gold > 0 && organs >= 8)
    );
}

#[test]
fn a_dive_takes_sites_that_were_carved_ahead_only_if_they_are_its_own() {
    let spec = WorldSpec::standard(7);
    let bequest = HeadlessBurrow::without_map().bequest(&spec);
    let sites_after = |carved_for: Option<u64>| {
        let mut app = autoplay_app();
        let world = app.world_mut();
        if let Some(seed) = carved_for {
            world.insert_resource(crate::leviathan::dive::CarvedSites::new(&seed.into(), &spec.rules));
        }
        spec.start_dive(world, bequest.clone(), DiveParty::from_skipped_chase(&spec.seed, &spec.rules));
        let mut sites = world.query::<&Site>();
        Vec::from_iter(sites.iter(world).sort_by_key::<&Site, _>(|site| site.id).map(|site| (site.look, site.room)))
    };
    assert_eq!(sites_after(Some(7)), sites_after(None));
    assert_eq!(sites_after(Some(8)), sites_after(None));
}

#[test]
fn a_runner_that_is_given_other_rules_plays_by_them() {
    let (mut historian, mut rules) = (HeadlessBurrow::without_map(), Rulebook::default());
    historian.play(&WorldSpec::standard(7));
    rules.spiders.founders += 2;
    let wanted = rules.spiders.founders as usize;
    historian.start(&WorldSpec::new(7.into(), rules));
    assert_eq!(historian.0.resource::<History>().entries.last().unwrap().census.spiders.len(), wanted);
}
