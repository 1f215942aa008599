//! Tests each creature's own rule, and those of the crew, the guards and the spoils, with loaded dice.

use bevy::prelude::*;

use crate::action::ai::creature::{Creature, WindUp};
use crate::action::breath::Breath;
use crate::action::clock::TICK;
use crate::action::combat::conditions::{Latched, Poisoned};
use crate::action::combat::experience::Experience;
use crate::action::components::{Dormant, Inside, Position};
use crate::action::health::{Harm, Health};
use crate::action::input::Deed;
use crate::action::items::loot::{Loot, LootKind};
use crate::action::items::torches::Torch;
use crate::action::outcome::{Cause, Outcome};
use crate::action::sailor::Sailor;
use crate::content::OrganKind::*;
use crate::content::{ArmId, Curse, Guard, Habit, Rulebook, Species, Style, TreasureKind};
use crate::leviathan::fixture::Run;
use crate::leviathan::messages::{DiveMessage, EncounterMessage};
use crate::leviathan::mimic::Mimicry;
use crate::leviathan::swim::Swimming;
use crate::leviathan::wandering::{Claim, Wandering};

/// Bullion worth 100 gold, for tests.
const CHEST: Loot = Loot::plain(LootKind::Treasure(TreasureKind::Bullion), 100, 14);

/// A test dive with one creature `distance` tiles from an explorer who has 200 hit points.
fn facing(species: Species, distance: f32) -> (Run, Entity) {
    let mut run = Run::in_empty(Throat);
    let creature =
        run.edit(|health: &mut Health| *health = Health::full(200)).muster(species, 1, Vec2::X * -distance)[0];
    (run, creature)
}

/// Runs the dive for this many seconds, and returns each attack wind-up that the creature began.
fn wind_ups(run: &mut Run, creature: Entity, seconds: f32) -> Vec<WindUp> {
    let ticks = (0..(seconds / TICK) as u32).filter_map(|_| run.wait(TICK).world().get::<WindUp>(creature).cloned());
    let mut all: Vec<WindUp> = ticks.collect();
    all.dedup_by_key(|wind_up| wind_up.began);
    all
}

#[test]
fn all_that_fight_show_each_blow_for_half_a_second_first_and_make_their_attacks_once_a_round() {
    for (&species, line) in &Rulebook::standard().bestiary {
        let (mut run, creature) = facing(species, line.fighting.radius + 1.5);
        let shown = wind_ups(&mut run, creature, 1.95);
        let blows: usize = shown.iter().map(|wind_up| wind_up.zones.len()).sum();
        let is_harmless = line.fighting.style == Style::None || line.has(Habit::Peaceful);
        assert_eq!(blows as u32, if is_harmless { 0 } else { line.attacks.unwrap_or(1) }, "{species:?}");
        assert!(shown.iter().all(|wind_up| wind_up.due.since(wind_up.began) > 0.49), "{species:?}");
        assert_eq!(run.lost() == 0, is_harmless, "{species:?}");
    }
}

#[test]
fn the_whale_tramples_what_is_in_its_way() {
    let (mut run, _) = facing(Species("berserk_whale"), 8.0);
    let bystander = run.muster(Species::NINGEN, 1, Vec2::X * -4.5)[0];
    assert_eq!(run.load(&[20, 3, 4, 20, 5, 6]).wait(1.1).of::<Health>(bystander).now, 29);
}

#[test]
fn the_islander_lands_where_the_explorer_stood_and_the_squid_dives_past() {
    let (mut run, islander) = facing(Species("gyre_islander"), 6.0);
    assert!(run.wait(0.7).stand_at(Vec2::X * 8.0).wait(0.5).of::<Position>(islander).length() < 1.0);
    let (mut run, squid) = facing(Species("winged_squid"), 5.0);
    assert!(run.wait(0.9).of::<Position>(squid).x > 1.0);
}

#[test]
fn merfolk_keep_their_distance_and_the_shark_stalls_after_a_dash() {
    let (mut run, raider) = facing(Species("merfolk_raider"), 3.0);
    assert!(run.rounds(3).of::<Position>(raider).distance(run.get::<Position>().0) > 5.0);
    let (mut run, shark) = facing(Species("mechanized_shark"), 6.0);
    let stopped = run.wait(1.2).of::<Position>(shark);
    assert!(run.wait(0.3).of::<Position>(shark).distance(stopped.0) < 0.2);
}

#[test]
fn the_undead_lie_still_until_someone_is_very_near() {
    assert_eq!(
        [8.0, 6.0].map(|distance| facing(Species("undead_sailor"), distance).0.wait(0.1).count::<Dormant>()),
        [1, 0]
    );
}

#[test]
fn a_grapple_holds_and_does_not_drain() {
    let (mut run, _) = facing(Species("sea_snake"), 4.0);
    let held_at = run.load(&[20, 5]).wait(1.5).get::<Position>();
    assert!(run.walk(Vec2::Y).rounds(3).get::<Position>().distance(held_at.0) < 0.5);
    assert_eq!((run.lost(), run.count::<Latched>()), (5, 1));
}

#[test]
fn the_ghost_drains_100_xp_and_never_a_level() {
    let (mut run, _) = facing(Species("ghost"), 9.0);
    run.world().insert_resource(Experience { xp: 350, level: 1 });
    assert_eq!(run.load(&[20, 2]).wait(1.0).lost(), 2);
    assert_eq!(*run.world().resource::<Experience>(), Experience { xp: 250, level: 1 });
}

#[test]
fn the_mimic_passes_for_loot_until_it_is_handled_and_gives_it_up_when_slain() {
    let mut run = Run::in_empty(Throat);
    let inside = run.get::<Inside>();
    run.world().spawn((CHEST, Mimicry, Position(Vec2::X * 2.0), inside));
    assert_eq!(run.rounds(2).count::<Creature>(), 0);
    assert_eq!((run.press(Deed::Loot).wait(0.7).count::<Creature>(), run.count::<Loot>()), (1, 0));
    let mimic = run.first::<Creature>();
    run.world().trigger(Harm::from_hazard(mimic, 99, Cause::HARPOON));
    assert_eq!(run.wait(0.1).count::<Loot>(), 1);
}

#[test]
fn the_ningen_strikes_only_back_follows_a_kindness_and_tows() {
    let (mut run, ningen) = facing(Species::NINGEN, 3.0);
    run.walk(Vec2::NEG_X * 0.01).press(Deed::Thrust);
    assert_eq!(wind_ups(&mut run, ningen, 1.0).len(), 1);

    let (mut run, ningen) = facing(Species::NINGEN, 3.0);
    assert_eq!(run.press(Deed::Loot).wait(0.1).get::<Sailor>().bandages, 1);
    run.push_at_door(Gills).wait(0.5).walk(Vec2::ZERO).wait(6.0);
    assert_eq!((run.of::<Inside>(ningen), run.organ()), (run.get::<Inside>(), Gills));
    for swimmer in [run.explorer(), ningen] {
        run.world().entity_mut(swimmer).remove::<Inside>().insert(Swimming { depth: 100.0, came_out_at: 100.0 });
    }
    assert_eq!(run.rounds(1).get::<Swimming>().depth.round(), 76.0);
}

#[test]
fn sailors_who_are_lured_into_a_vein_drown() {
    let mut run = Run::in_empty(Stomach);
    let door = run.edit(|health: &mut Health| *health = Health::full(900)).door(Veins);
    let sailor = run.stand_at(door.threshold()).muster(Species("crazed_sailor"), 1, door.at + door.inward * 5.0)[0];
    run.world().get_mut::<Breath>(sailor).unwrap().left = 0;
    run.wait(0.1).walk(-door.inward).wait(0.5).walk(Vec2::ZERO).wait(60.0);
    assert!(run.world().get_entity(sailor).is_err() && run.organ() == Veins);
}

#[test]
fn wanderers_come_on_1_in_6_every_four_turns_from_out_of_sight_and_more_for_gold() {
    let come = |gold: u32, face: u32| {
        let mut run = Run::in_empty(Throat);
        run.world().insert_resource(Wandering);
        run.give(Loot { gold, ..CHEST }).wait(19.0).load(&[face, 5, 1, 2]).wait(1.0);
        let here = run.get::<Inside>();
        let mut creatures = run.world().query::<(&Creature, &Inside)>();
        creatures
            .iter(run.world())
            .filter(|(creature, inside)| creature.species == Species("echindaspawn") && **inside != here)
            .count()
    };
    assert_eq!([come(0, 1), come(0, 2), come(150, 2), come(150, 3)], [3, 0, 3, 0]);
}

#[test]
fn a_claimant_takes_the_treasure_and_goes_or_else_fights() {
    for (is_paid, is_spent) in [(true, false), (true, true), (false, false)] {
        let mut run = Run::in_empty(Throat);
        run.take(Loot { guard: Some(Guard::Wanted), ..CHEST }).load(&[2]);
        run.edit_loot(|loot| loot.is_spent = is_spent);
        assert!((0..400).any(|_| {
            run.wait(0.1).has_heard(|news| matches!(news, DiveMessage::Encounter(EncounterMessage::Claimed { .. })))
        }));
        run.press(if is_paid { Deed::Loot } else { Deed::Torch }).wait(8.0);
        assert_eq!((run.items(|it| it.gold()) == 0, run.lost() == 0, run.count::<Claim>()), (is_paid, is_paid, 0));
    }
}

#[test]
fn a_trap_is_a_save_or_1d6_and_poison() {
    let sprung = |faces: &[u32]| {
        let mut run = Run::in_empty(Throat);
        run.take(Loot { guard: Some(Guard::Trapped), ..CHEST }).load(faces).rounds(5);
        (run.lost(), run.count::<Poisoned>())
    };
    assert_eq!([sprung(&[12]), sprung(&[13, 4, 3])], [(0, 0), (7, 0)]);
}

#[test]
fn gold_is_xp_once_and_500_is_a_level() {
    let mut run = Run::in_empty(Throat);
    let before = run.get::<Health>().max;
    run.load(&[4]).take(Loot { gold: 500, ..CHEST }).press(Deed::Drop).wait(0.1).press(Deed::Loot).wait(2.1);
    assert_eq!(
        (*run.world().resource::<Experience>(), run.get::<Health>().max),
        (Experience { xp: 500, level: 1 }, before + 4)
    );
}

#[test]
fn arms_are_used_while_they_are_carried() {
    let with = |arm: &'static str| {
        let (mut run, crab) = facing(Species("crustacean"), 6.0);
        run.give(Loot { arm: Some(ArmId(arm)), ..CHEST }).walk(Vec2::NEG_X * 0.01);
        run.load(&[20, 10]).press(Deed::Thrust).wait(0.05).of::<Health>(crab).now
    };
    assert_eq!([with("whaling_lance"), with("breastplate")], [30, 40]);
    let (mut run, _) = facing(Species("crazed_sailor"), 2.0);
    run.give(Loot { arm: Some(ArmId("breastplate")), ..CHEST });
    assert_eq!(run.load(&[14]).wait(1.0).lost(), 1);
}

#[test]
fn each_curse_does_what_it_says() {
    let under = |curse: Curse, organ| {
        let mut run = Run::in_empty(organ);
        run.give(Loot { curse: Some(curse), weight: 0, ..CHEST });
        run
    };
    assert!((under(Curse("anchor"), Throat).walk(Vec2::X).wait(1.0).get::<Position>().x - 4.8).abs() < 0.01);
    let breath = under(Curse("drowned_man"), Veins).rounds(3).get::<Breath>();
    assert_eq!(breath.con - breath.left, 6);
    let mut run = under(Curse("beacon"), Mouth);
    run.muster(Species("crazed_sailor"), 1, Vec2::X * 18.0);
    assert_eq!(run.wait(0.1).count::<Dormant>(), 0);
    let mut run = under(Curse("snuffer"), Throat);
    let torch = run.wait(0.1).first::<Torch>();
    assert!(!run.of::<Torch>(torch).is_lit);
    let mut run = under(Curse("blood_price"), Throat);
    run.muster(Species("crazed_sailor"), 1, Vec2::X * 2.0);
    assert_eq!(run.load(&[20, 4]).wait(1.0).lost(), 8);
    let mut run = under(Curse("red_thirst"), Throat);
    assert_eq!(run.edit(|health: &mut Health| health.now = 1).press(Deed::Bandage).rounds(11).get::<Health>().now, 1);
    let isopod = run.muster(Species("giant_isopod"), 1, Vec2::X * 9.0)[0];
    run.world().trigger(Harm::from_hazard(isopod, 99, Cause::HARPOON));
    assert_eq!(run.wait(0.1).get::<Health>().now, 4);
}

#[test]
fn the_dark_that_the_explorer_chose_passes_to_the_one_who_goes_on() {
    let mut run = Run::in_empty(Throat);
    let (mate, explorer) = (run.find_crew(), run.explorer());
    run.press(Deed::Torch).wait(0.1).world().trigger(Harm::from_hazard(explorer, 99, Cause::ACID));
    assert!(run.wait(0.1).world().entity(mate).contains::<crate::action::items::torches::Doused>());
}

#[test]
fn crew_follow_fight_and_carry_and_one_goes_on_when_the_explorer_dies() {
    let mut run = Run::in_empty(Throat);
    let mate = run.find_crew();
    run.take(CHEST).push_at_door(Gills).wait(0.5).walk(Vec2::ZERO).wait(6.0);
    assert_eq!((run.of::<Inside>(mate), run.items(|it| it.burden())), (run.get::<Inside>(), 7.0));
    let near = run.get::<Position>().0 * 0.6;
    let ghost = run.muster(Species("ghost"), 1, near)[0];
    assert!(run.rounds(1).of::<Health>(ghost).now < 40);

    for (heir, outcome) in [(mate, None), (mate, Some(Outcome::Died(Cause::ACID)))] {
        let explorer = run.explorer();
        run.world().trigger(Harm::from_hazard(explorer, 99, Cause::ACID));
        assert_eq!((run.wait(0.1).explorer(), run.outcome(), run.items(|it| it.gold())), (heir, outcome, 100));
    }
}
