//! Tests each organ's effect, with loaded dice.

use bevy::prelude::*;

use super::egg_cavity::Yolk;
use super::heart::Sinking;
use crate::action::combat::conditions::Prone;
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{Dormant, HomeSite, Immobile, InSite, Position};
use crate::action::health::{Damage, Health};
use crate::action::input::ActorAction;
use crate::action::outcome::DamageSource;
use crate::action::sailor::Sailor;
use crate::content::CreatureId;
use crate::content::OrganKind::*;
use crate::leviathan::Anatomy;
use crate::leviathan::fixture::TestDive;
use crate::leviathan::messages::{DiveMessage, OrganMessage};
use crate::leviathan::run_stats::RunStats;
use crate::leviathan::swim::Swimming;

/// Deals harpoon damage to an entity at once.
fn deal_damage(run: &mut TestDive, entity: Entity, amount: u32) {
    run.world().trigger(Damage::from_hazard(entity, amount, DamageSource::HARPOON));
    run.world().flush();
}

#[test]
fn the_tongue_moves_on_2_in_6_for_1d4_and_knocks_prone_for_half_a_round() {
    let mut run = TestDive::in_active_organ(Mouth);
    let tongue = run.site().pool.unwrap().center();
    assert_eq!(run.stand_at(tongue).wait(1.0).load_dice(&[3, 2, 4]).wait(2.5).count::<FloorHazard>(), 0);
    assert_eq!((run.wait(0.7).count::<FloorHazard>(), run.health_lost()), (1, 0));
    assert_eq!((run.wait(0.8).health_lost(), run.count::<Prone>()), (4, 1));
    assert_eq!(run.walk(Vec2::X).wait(0.5).get::<Position>().0, tongue);
    assert_eq!(run.wait(0.5).count::<Prone>(), 0);
}

#[test]
fn the_wind_blows_one_way_and_then_the_other() {
    let mut run = TestDive::in_active_organ(Throat);
    let places = [7.9, 2.0, 8.0, 6.0].map(|seconds| run.wait(seconds).get::<Position>().x);
    assert!(places[0] == 0.0 && places[1] > 4.0 && places[3] < places[2] - 4.0, "{places:?}");
}

#[test]
fn only_a_sentient_beast_taunts_and_it_knows_what_has_been_done() {
    for sentient in [false, true] {
        let mut run = TestDive::in_active_organ(Throat);
        run.world().resource_mut::<Anatomy>().sentient = sentient;
        run.world().resource_mut::<RunStats>().crew_lost = vec!["Ann Pike".into()];
        assert_eq!(
            run.wait(11.0).has_message(
                |news| matches!(news, DiveMessage::Organ(OrganMessage::Taunt(words)) if words.contains("Ann Pike"))
            ),
            sentient
        );
    }
}

#[test]
fn the_beast_does_not_call_the_explorer_her_own_companion() {
    let mut run = TestDive::in_active_organ(Throat);
    let heir = run.get::<Sailor>().name;
    run.world().resource_mut::<Anatomy>().sentient = true;
    run.world().resource_mut::<RunStats>().crew_found = vec!["Ann Pike".into(), heir];
    assert!(run.wait(11.0).has_message(
        |news| matches!(news, DiveMessage::Organ(OrganMessage::Taunt(words)) if words.contains("Ann Pike"))
    ));
}

#[test]
fn the_tale_says_what_killed_each_of_the_crew() {
    let mut run = TestDive::in_quiet_organ(Throat);
    let mate = run.recruit_crewmate();
    let name = run.component_of::<Sailor>(mate).name;
    run.world().trigger(Damage::from_hazard(mate, 99, DamageSource::ACID));
    run.world().flush();
    let story =
        run.wait(0.1).world().run_system_cached(crate::leviathan::summary::summarise_run).unwrap().story.join(" ");
    assert!(story.contains(&format!("You lost {name} to acid,")), "{story}");
}

#[test]
fn what_a_hazard_kills_is_not_counted_as_slain() {
    for (cause, slain) in [(DamageSource::ACID, 0), (DamageSource::HARPOON, 1)] {
        let mut run = TestDive::in_quiet_organ(Throat);
        let crab = run.spawn_creatures(CreatureId("crustacean"), 1, Vec2::X * 6.0)[0];
        run.world().trigger(Damage::from_hazard(crab, 99, cause));
        run.world().flush();
        assert_eq!(run.wait(0.1).world().resource::<RunStats>().slain, slain);
    }
}

#[test]
fn acid_spares_what_was_stocked_there_and_nothing_else() {
    let mut run = TestDive::in_quiet_organ(Stomach);
    let lake = run.site().pool.unwrap().center();
    let crabs = run.stand_at(-lake * 2.0).spawn_creatures(CreatureId("crustacean"), 2, lake + Vec2::new(6.0, 3.0));
    run.world().entity_mut(crabs[1]).remove::<HomeSite>();
    run.wait(0.01).load_dice(&[1]).wait(0.1);
    assert!(run.component_of::<Health>(crabs[0]).now == 40 && run.component_of::<Health>(crabs[1]).now < 40);
}

#[test]
fn no_ichor_falls_where_something_sleeps() {
    let mut run = TestDive::in_active_organ(Bowels);
    let (place, at) = (run.get::<crate::action::components::InSite>().0, run.get::<Position>().0);
    let bed = run.world().spawn(crate::action::ai::creature::Sleeping::at(place, at, 30.0, false)).id();
    run.world().get_mut::<crate::action::ai::creature::Sleeping>(bed).unwrap().is_distracted = true;
    assert!((0..8).all(|_| run.wait(0.5).count::<FloorHazard>() == 0));
    run.world().despawn(bed);
    assert!((0..8).any(|_| run.wait(0.5).count::<FloorHazard>() > 0));
}

#[test]
fn ichor_is_marked_first_and_does_1d4() {
    let mut run = TestDive::in_active_organ(Bowels);
    run.wait(2.1);
    let mut hazards = run.world().query_filtered::<&Position, With<FloorHazard>>();
    let mark = hazards.iter(run.world()).next().unwrap().0;
    assert_eq!(run.stand_at(mark).load_dice(&[3]).wait(0.6).health_lost(), 0);
    assert_eq!(run.wait(0.2).health_lost(), 3);
}

#[test]
fn mucus_halves_speed() {
    let mut run = TestDive::in_active_organ(Lungs);
    let start = run.site().find_open_spot(&mut crate::rules::Dice::new(1), |at| -at.length());
    assert!((run.stand_at(start).walk(Vec2::X).wait(0.3).get::<Position>().distance(start) - 0.9).abs() < 0.01);
}

#[test]
fn a_burning_torch_brings_a_cough_on_1_in_6_which_throws_those_who_fail_or_let_go() {
    let ends_in = |faces: &[u32], deed: ActorAction| {
        TestDive::in_active_organ(Lungs).wait(19.0).load_dice(faces).wait(2.6).press(deed).wait(1.0).organ()
    };
    assert_eq!(ends_in(&[2, 20], ActorAction::Loot), Lungs);
    assert_eq!(ends_in(&[1, 12], ActorAction::Loot), Lungs);
    assert_eq!(ends_in(&[1, 13], ActorAction::Loot), Throat);
    assert_eq!(ends_in(&[1, 1], ActorAction::Dodge), Throat);
    assert_eq!(
        TestDive::in_active_organ(Lungs).press(ActorAction::Torch).wait(19.0).load_dice(&[1, 20]).wait(4.0).organ(),
        Lungs
    );
}

#[test]
fn the_pulse_is_1d6_every_three_rounds_until_the_heart_is_dead() {
    let mut run = TestDive::in_active_organ(Heart);
    let heart = run.stand_at(Vec2::X * 9.0).spawn_creatures(CreatureId::HEART, 2, Vec2::ZERO)[0];
    assert_eq!(run.wait(1.0).load_dice(&[5]).wait(4.9).health_lost(), 0);
    assert_eq!((run.wait(0.2).health_lost(), run.component_of::<Health>(heart).now), (5, 40));
    deal_damage(&mut run, heart, 99);
    assert_eq!(run.wait_rounds(6).health_lost(), 5);
}

#[test]
fn the_last_heart_warns_and_then_the_beast_sinks_and_its_valves_hang_open() {
    let mut run = TestDive::in_quiet_organ(Heart);
    let heart = run.stand_at(Vec2::X * 9.0).spawn_creatures(CreatureId::HEART, 1, Vec2::ZERO)[0];
    deal_damage(run.wait(0.1), heart, 99);
    assert!(
        run.component_of::<Health>(heart).now == 1
            && run.has_message(|news| *news == DiveMessage::Organ(OrganMessage::LastHeartFalters))
    );
    deal_damage(run.wait(3.0), heart, 1);
    assert_eq!(run.wait(0.1).push_at_door(Lungs).wait(0.6).organ(), Lungs);
    assert!(run.world().contains_resource::<Sinking>());

    let gills = run.go_to(Gills).site();
    let (at, inward) = gills.exit_wall.unwrap();
    run.stand_at(at + inward).walk(Vec2::ZERO).wait(50.0).walk(-inward).wait(0.1);
    run.load_dice(&[20, 8])
        .press(ActorAction::Thrust)
        .wait(5.0)
        .load_dice(&[20, 3])
        .press(ActorAction::Thrust)
        .wait(0.1);
    let afloat = super::gills::feet_to_surface(&gills, None, default(), crate::content::Rulebook::standard());
    assert_eq!(run.get::<Swimming>().came_out_at, afloat + 200.0);
}

#[test]
fn a_thrown_torch_lights_the_yolk_for_1d4_turns_at_1d10_a_round() {
    let mut run = TestDive::in_active_organ(EggCavity);
    let yolk = run.site().pool.unwrap();
    let shore = Vec2::new(yolk.center().x + 6.0, yolk.min.y - 1.5);
    let fetus = run.stand_at(shore).spawn_creatures(CreatureId::FETUS, 1, yolk.center() + Vec2::new(6.0, 3.0))[0];
    run.world().entity_mut(fetus).insert(Immobile);
    run.walk(Vec2::Y * 0.01).wait(0.1).load_dice(&[4, 1, 10, 1, 1]).press(ActorAction::ThrowTorch).wait(1.2);
    assert_eq!(run.component_of::<Health>(fetus).now, 40);
    assert_eq!((run.wait(0.5).component_of::<Health>(fetus).now, run.count::<Dormant>()), (30, 0));
    let inside = run.stand_at(-yolk.max).wait(5.0).get::<InSite>();
    assert_eq!((run.component_of::<Yolk>(inside.0), run.component_of::<Health>(fetus).now), (Yolk::Still, 28));
}

#[test]
fn a_torch_flares_on_1_in_6_in_an_air_bladder_unless_it_is_doused_in_time() {
    let lost = |faces: &[u32], deed: ActorAction| {
        TestDive::in_active_organ(AirBladder)
            .go_to(Throat)
            .wait(2.0)
            .load_dice(faces)
            .go_to(AirBladder)
            .wait(1.0)
            .press(deed)
            .wait(1.0)
            .health_lost()
    };
    assert_eq!(
        [lost(&[2], ActorAction::Loot), lost(&[1, 5], ActorAction::Loot), lost(&[1, 5], ActorAction::Torch)],
        [0, 5, 0]
    );
}
