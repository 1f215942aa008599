//! Tests how features are drawn, and what each of their parts does.

use std::collections::BTreeSet;

use super::cache::Cache;
use super::patch::FloorPatch;
use super::placing::roll_features;
use super::text::describe_risks;
use crate::action::ai::creature::{Creature, Sleeping};
use crate::action::breath::Breath;
use crate::action::clock::Clock;
use crate::action::components::Party;
use crate::action::health::Health;
use crate::action::input::ActorAction;
use crate::action::items::loot::Loot;
use crate::action::sailor::Sailor;
use crate::content::AirQuality::{self, Thin};
use crate::content::{Opening, OrganKind, Rulebook, TreasureKind};
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::anatomy::Anatomy;
use crate::leviathan::fixture::TestDive;
use crate::rules::Seed;
use bevy::prelude::*;

/// A quiet Bowels with this feature at the explorer's feet, and their torch out.
fn at_feature(id: &'static str) -> TestDive {
    let mut run = TestDive::in_quiet_organ(OrganKind::Bowels);
    run.press(ActorAction::Torch).wait(0.05).spawn_feature(id, Vec2::X * 2.0);
    run
}

fn is_open(run: &mut TestDive) -> bool {
    let cache = run.first_with::<Cache>();
    run.component_of::<Cache>(cache).is_open()
}

#[test]
fn there_are_forty_features_with_twelve_for_bowels_alone_and_each_has_a_risk() {
    let drawn = Vec::from_iter(
        Rulebook::standard().features.values().filter(|feature| !feature.organs.is_empty() && !feature.is_a_stall),
    );
    assert!(drawn.len() >= 40 && drawn.iter().filter(|feature| feature.organs == [OrganKind::Bowels]).count() >= 12);
    for feature in drawn {
        // In these two, the organ makes a risk of the time that the work takes.
        let is_dangerous_to_linger = matches!(feature.organs[..], [OrganKind::Veins | OrganKind::Heart]);
        let has_a_price = matches!(feature.opens, Opening::Price(_));
        assert!(
            !describe_risks(feature, Rulebook::standard()).is_empty() || has_a_price || is_dangerous_to_linger,
            "{}",
            feature.name
        );
    }
}

#[test]
fn every_organ_has_a_feature_written_for_it_and_none_comes_twice() {
    let (rulebook, mut seen) = (Rulebook::standard(), BTreeSet::new());
    for seed in (0..500).map(Seed::from) {
        let anatomy = Anatomy::roll(&seed, rulebook);
        let features = Vec::from_iter(roll_features(&anatomy, &seed, rulebook).into_iter().flatten());
        assert_eq!(BTreeSet::from_iter(&features).len(), anatomy.organs.len());
        let veins = anatomy.organs.iter().filter(|organ| organ.kind == OrganKind::Veins).count();
        assert!(
            veins > 4
                || anatomy
                    .organs
                    .iter()
                    .all(|organ| rulebook.features[&features[organ.id]].organs.contains(&organ.kind))
        );
        seen.extend(features);
    }
    let drawn = rulebook.features.values().filter(|feature| !feature.organs.is_empty() && !feature.is_a_stall);
    assert_eq!(seen.len(), drawn.count());
}

#[test]
fn work_is_kept_when_the_player_steps_away_and_a_sump_costs_breath() {
    let mut run = at_feature("bladderwrack");
    let full = run.get::<Breath>().left;
    run.press(ActorAction::Loot).wait(5.0);
    assert_eq!((is_open(&mut run), run.get::<Breath>().left), (false, full - 2));
    run.stand_at(Vec2::NEG_X * 9.0).wait(5.0).stand_at(Vec2::ZERO).wait(4.0);
    assert!(!is_open(&mut run));
    run.press(ActorAction::Loot).wait(3.1);
    assert_eq!((is_open(&mut run), run.world().resource::<Party>().air_skins), (true, 1));
}

#[test]
fn a_price_is_taken_once_and_only_from_one_who_has_it() {
    let mut run = at_feature("rag_and_bone");
    let bandages = run.get::<Sailor>().bandages;
    run.give(Loot::plain(TreasureKind::Bullion, 99, 0)).press(ActorAction::Bargain).wait(0.1);
    assert!(!is_open(&mut run));
    run.give(Loot::plain(TreasureKind::Bullion, 150, 0));
    (0..2).for_each(|_| _ = run.press(ActorAction::Bargain).wait(0.3));
    assert_eq!((run.query_items(|items| items.gold()), run.get::<Sailor>().bandages), (149, bandages + 1));
}

#[test]
fn a_price_in_blood_is_never_the_last_hit_point() {
    let mut run = at_feature("figurehead");
    run.edit(|health: &mut Health| *health = Health { now: 6, max: 10 }).press(ActorAction::Bargain).wait(0.3);
    assert!(!is_open(&mut run));
    run.edit(|health: &mut Health| health.now = 7).press(ActorAction::Bargain).wait(0.3);
    assert_eq!(run.get::<Health>(), Health { now: 6, max: 15 });
}

#[test]
fn cutting_a_plug_floods_the_organ_for_a_while() {
    let mut run = at_feature("ambergris");
    run.load_dice(&[20, 8]).press(ActorAction::Thrust).wait(0.9);
    assert!(!is_open(&mut run));
    run.load_dice(&[20, 4]).press(ActorAction::Thrust).wait(0.1);
    assert_eq!(run.query_items(|items| items.gold()), 300);
    assert_eq!(
        [2.0, 2.0, 22.0, 2.0].map(|seconds| run.wait(seconds).get::<Breath>().air),
        [Thin, AirQuality::None, AirQuality::None, Thin]
    );
}

#[test]
fn gas_chokes_in_the_dark_and_explodes_at_a_flame() {
    let mut run = at_feature("marsh_gas");
    assert_eq!(run.wait_rounds(2).health_lost(), 2);
    run.press(ActorAction::Torch).wait(0.1).load_dice(&[3, 4]).wait(1.0);
    assert_eq!((run.health_lost(), run.count::<FloorPatch>()), (9, 0));
}

#[test]
fn vents_go_off_in_turn_until_the_cache_is_open() {
    let mut run = at_feature("giant_clam");
    run.edit(|health: &mut Health| *health = Health::full(99)).load_dice(&[5]).wait(3.5);
    assert_eq!(run.health_lost(), 5);
    let lost = run.press(ActorAction::Loot).wait(5.0).health_lost();
    assert!(is_open(&mut run) && run.wait(10.0).health_lost() == lost);
}

#[test]
fn an_ambush_comes_out_when_its_cache_opens() {
    let mut run = at_feature("swallowed_bell");
    assert_eq!(run.press(ActorAction::Loot).wait(2.9).count::<Creature>(), 0);
    assert_eq!(run.wait(0.2).count::<Creature>(), 3);
}

#[test]
fn a_short_cut_leads_to_the_throat_until_the_beast_convulses() {
    let destination = |level: u32| {
        let mut run = at_feature("back_stairs");
        run.world().insert_resource(Alarm { level, answers_at: Clock::default().after(99.0), ..default() });
        run.press(ActorAction::Loot).wait(3.1).organ()
    };
    assert_eq!([0, 3].map(destination), [OrganKind::Throat, OrganKind::Bowels]);
}

#[test]
fn sleepers_wake_sooner_for_a_torch_and_for_moving_while_they_listen() {
    let seconds_to_wake = |is_lit: bool, is_restless: bool| {
        let mut run = at_feature("nursery_of_lice");
        if is_lit {
            run.press(ActorAction::Torch);
        }
        let sway = |tenth: u32| Vec2::Y * f32::from(is_restless) * if tenth.is_multiple_of(2) { 1.0 } else { -1.0 };
        (1..200).find(|&tenth| run.walk(sway(tenth)).wait(0.1).count::<Sleeping>() == 0).unwrap() as f32 / 10.0
    };
    let [careful, lit, restless] =
        [(false, false), (true, false), (false, true)].map(|(lit, restless)| seconds_to_wake(lit, restless));
    let rules = Rulebook::standard().play.sleep;
    assert!(
        (careful - rules.patience).abs() < 0.2 && (lit - rules.patience / rules.torch).abs() < 0.2,
        "{careful}, {lit}"
    );
    // One spell of listening does nearly all of it.
    assert!((restless - 4.1).abs() < 0.2, "{restless}");
}

#[test]
fn every_beast_has_each_stall_once() {
    for seed in 0..3 {
        let mut run = TestDive::from_seed(seed);
        let world = run.world();
        let stalls = world
            .query::<&Cache>()
            .iter(world)
            .filter(|cache| Rulebook::standard().features[&cache.feature].is_a_stall)
            .count();
        assert_eq!(stalls, 3);
    }
}
