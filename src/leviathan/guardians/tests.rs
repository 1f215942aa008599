//! Tests how guardians are drawn, robbed and fought.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::guardian::Guardian;
use super::nerves::Nerve;
use crate::action::ai::creature::{Creature, MemberOf, Pursuit, Sleeping};
use crate::action::clock::Clock;
use crate::action::combat::attack_roll::Defence;
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{InSite, Position};
use crate::action::health::{Damage, Health};
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::loot::Loot;
use crate::action::items::torches::Torch;
use crate::action::outcome::DamageSource;
use crate::content::{GuardianId, OrganKind, Rulebook, TreasureKind};
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::fixture::TestDive;
use crate::leviathan::messages::GuardianEvent;
use crate::leviathan::run_stats::RunStats;

/// Where the tests put the relic.
const RELIC: Vec2 = Vec2::new(9.5, 0.0);

/// A quiet Bowels with a guarded relic just out of its circle's reach, and the guardian.
fn near_guardian(id: &'static str) -> (TestDive, Entity) {
    let mut run = TestDive::in_quiet_organ(OrganKind::Bowels);
    run.world().remove_resource::<Alarm>();
    let guardian = run.edit(|health: &mut Health| *health = Health::full(500)).spawn_guarded_relic(id, RELIC);
    (run, guardian)
}

/// Takes the relic, and returns whether its guardian is still waiting.
fn takes_it_unnoticed(run: &mut TestDive) -> bool {
    run.stand_at(RELIC + Vec2::Y).press(ActorAction::Loot).wait(2.1);
    run.query_items(|items| items.relics().count()) == 1 && run.count::<Sleeping>() == 1
}

#[test]
fn each_of_six_or_more_guardians_has_phases_music_and_a_way_to_be_robbed() {
    let rulebook = Rulebook::standard();
    assert!(rulebook.guardians.len() >= 6);
    for def in rulebook.guardians.values().filter(|def| def.species.0 != GuardianId::SHADE.0) {
        assert!(
            rulebook.bestiary[&def.species].phases.len() >= 3 && def.stages.iter().any(|stage| stage.stirs.is_some())
        );
        assert!(def.sleeps || def.blind || def.lure.is_some() || def.price.is_some(), "{}", def.name);
    }
    assert_eq!(BTreeSet::from_iter(rulebook.guardians.values().map(|def| &def.music)).len(), rulebook.guardians.len());
}

#[test]
fn each_relic_has_a_guardian_of_its_own_whose_circle_holds_it() {
    for seed in 0..30 {
        let mut run = TestDive::from_seed(seed);
        let world = run.world();
        let relics = Vec::from_iter(
            world
                .query::<(&Loot, &Position, &InSite)>()
                .iter(world)
                .filter(|it| it.0.is_sought)
                .map(|it| (*it.1, *it.2)),
        );
        let guardians = Vec::from_iter(
            world.query::<(&Guardian, &MemberOf)>().iter(world).map(|(guardian, group)| (guardian.id, group.0)),
        );
        assert_eq!(BTreeSet::from_iter(guardians.iter().map(|(id, _)| id)).len(), 3);
        for (_, group) in guardians {
            let (&at, &inside, _) = world.entity(group).components::<(&Position, &InSite, &Sleeping)>();
            assert!(relics.contains(&(at, inside)));
        }
    }
}

#[test]
fn a_sleeper_can_be_robbed_in_the_dark_and_a_watcher_cannot() {
    let robs = |id| takes_it_unnoticed(near_guardian(id).0.press(ActorAction::Torch).wait(0.05));
    assert_eq!(["bell_crab", "drowned_captain"].map(robs), [true, false]);
}

#[test]
fn a_paid_guardian_lets_its_relic_go() {
    let (mut run, _) = near_guardian("drowned_captain");
    run.stand_at(RELIC - Vec2::X * 7.0)
        .give(Loot::plain(TreasureKind::Bullion, 310, 0))
        .press(ActorAction::Bargain)
        .wait(0.1);
    assert_eq!(run.query_items(|items| items.gold()), 10);
    assert!(takes_it_unnoticed(&mut run));
    assert_eq!(run.world().resource::<RunStats>().guardians, [(GuardianId("drowned_captain"), GuardianEvent::Paid)]);
}

#[test]
fn a_thrown_torch_draws_a_guardian_off_until_it_eats_it() {
    let (mut run, angler) = near_guardian("great_angler");
    let (torches, post) = (run.count::<Torch>(), run.component_of::<Position>(angler));
    run.edit(|input: &mut ActorInput| input.aim = Dir2::from_xy(1.0, -2.0).ok())
        .press(ActorAction::ThrowTorch)
        .wait(1.5);
    assert!(run.component_of::<Position>(angler).distance(post.0) > 2.0 && takes_it_unnoticed(&mut run));
    assert_eq!(run.world().resource::<RunStats>().guardians, [(GuardianId("great_angler"), GuardianEvent::Robbed)]);
    run.wait(6.0);
    assert_eq!((run.count::<Torch>(), run.count::<Sleeping>()), (torches - 1, 0));
}

#[test]
fn each_stage_calls_its_help_once_and_the_last_stirs_the_organ() {
    let (mut run, captain) = near_guardian("drowned_captain");
    run.stand_at(RELIC - Vec2::X * 4.0).wait(1.0);
    let after_wound = |run: &mut TestDive, now: u32| {
        run.world().entity_mut(captain).insert(Health { now, max: 100 });
        run.wait(0.1).count::<Creature>()
    };
    assert_eq!([90, 80, 60, 50, 30].map(|now| after_wound(&mut run, now)), [3, 3, 5, 5, 5]);
    let hazard = run.wait(2.0).first_with::<FloorHazard>();
    assert_eq!(run.component_of::<FloorHazard>(hazard).cause, DamageSource::ICHOR);
}

#[test]
fn a_struck_nerve_hurts_and_stuns_the_guardian_beside_it_and_must_then_recover() {
    let (mut run, squid) = near_guardian("elder_squid");
    let (nerve, whole) = (run.first_with::<Nerve>(), run.component_of::<Health>(squid).now);
    run.stand_at(Vec2::NEG_X * 25.0);
    (0..2).for_each(|_| run.world().trigger(Damage::from_hazard(nerve, 1, DamageSource::HARPOON)));
    run.wait(0.9).load_dice(&[6, 6, 6, 2]).wait(0.2);
    assert!((18..=20).contains(&(whole - run.component_of::<Health>(squid).now)));
    let now = *run.world().resource::<Clock>();
    assert!(run.world().get::<Pursuit>(squid).unwrap().stalled_until.since(now) > 2.0);
    assert_eq!([1.0, 8.0].map(|seconds| run.wait(seconds).world().get::<Defence>(nerve).is_some()), [false, true]);
}

#[test]
fn killing_a_guardian_gives_its_rewards() {
    let (mut run, crab) = near_guardian("bell_crab");
    run.world().trigger(Damage::from_hazard(crab, 999, DamageSource::HARPOON));
    assert_eq!(run.wait(0.1).query_items(|items| items.gold()), 150);
}
