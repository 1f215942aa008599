//! Tests each organ's effect, with loaded dice.

use bevy::prelude::*;

use super::egg_cavity::Yolk;
use super::heart::Sinking;
use crate::action::combat::conditions::Prone;
use crate::action::combat::hazards::Hazard;
use crate::action::components::{Dormant, Inside, Native, Position, Rooted};
use crate::action::health::{Harm, Health};
use crate::action::input::Deed;
use crate::action::outcome::Cause;
use crate::action::sailor::Sailor;
use crate::content::OrganKind::*;
use crate::content::Species;
use crate::leviathan::Anatomy;
use crate::leviathan::fixture::Run;
use crate::leviathan::messages::{DiveMessage, OrganMessage};
use crate::leviathan::record::Record;
use crate::leviathan::swim::Swimming;

/// Deals harpoon damage to an entity at once.
fn wound(run: &mut Run, entity: Entity, amount: u32) {
    run.world().trigger(Harm::from_hazard(entity, amount, Cause::HARPOON));
    run.world().flush();
}

#[test]
fn the_tongue_moves_on_2_in_6_for_1d4_and_knocks_prone_for_half_a_round() {
    let mut run = Run::in_lively(Mouth);
    assert_eq!(run.wait(1.0).load(&[3, 2, 4]).wait(2.5).count::<Hazard>(), 0);
    assert_eq!((run.wait(0.7).count::<Hazard>(), run.lost()), (1, 0));
    assert_eq!((run.wait(0.8).lost(), run.count::<Prone>()), (4, 1));
    assert_eq!(run.walk(Vec2::X).wait(0.5).get::<Position>().0, Vec2::ZERO);
    assert_eq!(run.wait(0.5).count::<Prone>(), 0);
}

#[test]
fn the_wind_blows_one_way_and_then_the_other() {
    let mut run = Run::in_lively(Throat);
    let places = [7.9, 2.0, 8.0, 6.0].map(|seconds| run.wait(seconds).get::<Position>().x);
    assert!(places[0] == 0.0 && places[1] > 4.0 && places[3] < places[2] - 4.0, "{places:?}");
}

#[test]
fn only_a_sentient_beast_taunts_and_it_knows_what_has_been_done() {
    for sentient in [false, true] {
        let mut run = Run::in_lively(Throat);
        run.world().resource_mut::<Anatomy>().sentient = sentient;
        run.world().resource_mut::<Record>().crew_lost = vec!["Ann Pike".into()];
        assert_eq!(
            run.wait(11.0).has_heard(
                |news| matches!(news, DiveMessage::Organ(OrganMessage::Taunt(words)) if words.contains("Ann Pike"))
            ),
            sentient
        );
    }
}

#[test]
fn the_beast_does_not_call_the_explorer_her_own_companion() {
    let mut run = Run::in_lively(Throat);
    let heir = run.get::<Sailor>().name;
    run.world().resource_mut::<Anatomy>().sentient = true;
    run.world().resource_mut::<Record>().crew_found = vec!["Ann Pike".into(), heir];
    assert!(run.wait(11.0).has_heard(
        |news| matches!(news, DiveMessage::Organ(OrganMessage::Taunt(words)) if words.contains("Ann Pike"))
    ));
}

#[test]
fn the_tale_says_what_killed_each_of_the_crew() {
    let mut run = Run::in_empty(Throat);
    let mate = run.find_crew();
    let name = run.of::<Sailor>(mate).name;
    run.world().trigger(Harm::from_hazard(mate, 99, Cause::ACID));
    run.world().flush();
    let story = run.wait(0.1).world().run_system_cached(crate::leviathan::tale::tell).unwrap().story.join(" ");
    assert!(story.contains(&format!("You lost {name} to acid,")), "{story}");
}

#[test]
fn what_a_hazard_kills_is_not_counted_as_slain() {
    for (cause, slain) in [(Cause::ACID, 0), (Cause::HARPOON, 1)] {
        let mut run = Run::in_empty(Throat);
        let crab = run.muster(Species("crustacean"), 1, Vec2::X * 6.0)[0];
        run.world().trigger(Harm::from_hazard(crab, 99, cause));
        run.world().flush();
        assert_eq!(run.wait(0.1).world().resource::<Record>().slain, slain);
    }
}

#[test]
fn acid_spares_what_was_stocked_there_and_nothing_else() {
    let mut run = Run::in_empty(Stomach);
    let lake = run.site().pool.unwrap().center();
    let crabs = run.stand_at(-lake * 2.0).muster(Species("crustacean"), 2, lake + Vec2::new(6.0, 3.0));
    run.world().entity_mut(crabs[1]).remove::<Native>();
    run.wait(0.01).load(&[1]).wait(0.1);
    assert!(run.of::<Health>(crabs[0]).now == 40 && run.of::<Health>(crabs[1]).now < 40);
}

#[test]
fn ichor_is_marked_first_and_does_1d4() {
    let mut run = Run::in_lively(Bowels);
    run.wait(2.1);
    let mut hazards = run.world().query_filtered::<&Position, With<Hazard>>();
    let mark = hazards.iter(run.world()).next().unwrap().0;
    assert_eq!(run.stand_at(mark).load(&[3]).wait(0.6).lost(), 0);
    assert_eq!(run.wait(0.2).lost(), 3);
}

#[test]
fn mucus_halves_speed() {
    let mut run = Run::in_lively(Lungs);
    let start = run.site().find_place(&mut crate::rules::Dice::new(1), |at| -at.length());
    assert!((run.stand_at(start).walk(Vec2::X).wait(0.3).get::<Position>().distance(start) - 0.9).abs() < 0.01);
}

#[test]
fn a_burning_torch_brings_a_cough_on_1_in_6_which_throws_those_who_fail_or_let_go() {
    let ends_in = |faces: &[u32], deed: Deed| {
        Run::in_lively(Lungs).wait(19.0).load(faces).wait(2.6).press(deed).wait(1.0).organ()
    };
    assert_eq!(ends_in(&[2, 20], Deed::Loot), Lungs);
    assert_eq!(ends_in(&[1, 12], Deed::Loot), Lungs);
    assert_eq!(ends_in(&[1, 13], Deed::Loot), Throat);
    assert_eq!(ends_in(&[1, 1], Deed::Dodge), Throat);
    assert_eq!(Run::in_lively(Lungs).press(Deed::Torch).wait(19.0).load(&[1, 20]).wait(4.0).organ(), Lungs);
}

#[test]
fn the_pulse_is_1d6_every_three_rounds_until_the_heart_is_dead() {
    let mut run = Run::in_lively(Heart);
    let heart = run.stand_at(Vec2::X * 9.0).muster(Species::HEART, 2, Vec2::ZERO)[0];
    assert_eq!(run.wait(1.0).load(&[5]).wait(4.9).lost(), 0);
    assert_eq!((run.wait(0.2).lost(), run.of::<Health>(heart).now), (5, 40));
    wound(&mut run, heart, 99);
    assert_eq!(run.rounds(6).lost(), 5);
}

#[test]
fn the_last_heart_warns_and_then_the_beast_sinks_and_its_valves_hang_open() {
    let mut run = Run::in_empty(Heart);
    let heart = run.stand_at(Vec2::X * 9.0).muster(Species::HEART, 1, Vec2::ZERO)[0];
    wound(run.wait(0.1), heart, 99);
    assert!(
        run.of::<Health>(heart).now == 1
            && run.has_heard(|news| *news == DiveMessage::Organ(OrganMessage::LastHeartFalters))
    );
    wound(run.wait(3.0), heart, 1);
    assert_eq!(run.wait(0.1).push_at_door(Lungs).wait(0.6).organ(), Lungs);
    assert!(run.world().contains_resource::<Sinking>());

    let (at, inward) = run.go_to(Gills).site().exit_wall.unwrap();
    run.stand_at(at + inward).walk(Vec2::ZERO).wait(50.0).walk(-inward).wait(0.1);
    run.load(&[20, 8]).press(Deed::Thrust).wait(5.0).load(&[20, 3, 1]).press(Deed::Thrust).wait(0.1);
    assert_eq!(run.get::<Swimming>().came_out_at, 210.0);
}

#[test]
fn a_thrown_torch_lights_the_yolk_for_1d4_turns_at_1d10_a_round() {
    let mut run = Run::in_lively(EggCavity);
    let yolk = run.site().pool.unwrap();
    let shore = Vec2::new(yolk.center().x + 6.0, yolk.min.y - 1.5);
    let fetus = run.stand_at(shore).muster(Species::FETUS, 1, yolk.center() + Vec2::new(6.0, 3.0))[0];
    run.world().entity_mut(fetus).insert(Rooted);
    run.walk(Vec2::Y * 0.01).wait(0.1).load(&[4, 1, 10, 1, 1]).press(Deed::ThrowTorch).wait(1.2);
    assert_eq!(run.of::<Health>(fetus).now, 40);
    assert_eq!((run.wait(0.5).of::<Health>(fetus).now, run.count::<Dormant>()), (30, 0));
    let inside = run.stand_at(-yolk.max).wait(5.0).get::<Inside>();
    assert_eq!((run.of::<Yolk>(inside.0), run.of::<Health>(fetus).now), (Yolk::Still, 28));
}

#[test]
fn a_torch_flares_on_1_in_6_in_an_air_bladder_unless_it_is_doused_in_time() {
    let lost = |faces: &[u32], deed: Deed| {
        Run::in_lively(AirBladder)
            .go_to(Throat)
            .wait(2.0)
            .load(faces)
            .go_to(AirBladder)
            .wait(1.0)
            .press(deed)
            .wait(1.0)
            .lost()
    };
    assert_eq!([lost(&[2], Deed::Loot), lost(&[1, 5], Deed::Loot), lost(&[1, 5], Deed::Torch)], [0, 5, 0]);
}
