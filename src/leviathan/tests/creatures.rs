//! Tests each creature's own rule, and those of the crew, the guards and the spoils, with loaded dice.

use bevy::prelude::*;

use crate::action::ai::creature::{Creature, WindUp};
use crate::action::breath::Breath;
use crate::action::clock::TICK;
use crate::action::combat::conditions::{Latched, Poisoned};
use crate::action::combat::experience::Experience;
use crate::action::components::{Dormant, InSite, Position};
use crate::action::health::{Damage, Health};
use crate::action::input::ActorAction;
use crate::action::items::loot::Loot;
use crate::action::items::torches::Torch;
use crate::action::outcome::{DamageSource, DiveOutcome};
use crate::action::sailor::Sailor;
use crate::content::OrganKind::*;
use crate::content::{ArmId, AttackStyle, CreatureId, CurseId, GuardKind, Habit, Rulebook, TreasureKind};
use crate::leviathan::fixture::TestDive;
use crate::leviathan::messages::{DiveMessage, EncounterMessage};
use crate::leviathan::mimic::MimicChest;
use crate::leviathan::swim::Swimming;
use crate::leviathan::wandering::{TreasureClaim, WanderersEnabled};

/// Bullion worth 100 gold, for tests.
const CHEST: Loot = Loot::plain(TreasureKind::Bullion, 100, 14);

/// A test dive with one creature `distance` tiles from an explorer who has 200 hit points.
fn dive_with_creature(species: CreatureId, distance: f32) -> (TestDive, Entity) {
    let mut run = TestDive::in_quiet_organ(Throat);
    let creature =
        run.edit(|health: &mut Health| *health = Health::full(200)).spawn_creatures(species, 1, Vec2::X * -distance)[0];
    (run, creature)
}

/// Runs the dive for this many seconds, and returns each attack wind-up that the creature began.
fn collect_wind_ups(run: &mut TestDive, creature: Entity, seconds: f32) -> Vec<WindUp> {
    let ticks = (0..(seconds / TICK) as u32).filter_map(|_| run.wait(TICK).world().get::<WindUp>(creature).cloned());
    let mut all: Vec<WindUp> = ticks.collect();
    all.dedup_by_key(|wind_up| wind_up.began);
    all
}

#[test]
fn all_that_fight_show_each_blow_for_half_a_second_first_and_make_their_attacks_once_a_round() {
    for (&species, line) in &Rulebook::standard().bestiary {
        let (mut run, creature) = dive_with_creature(species, line.fighting.radius + 1.5);
        let shown = collect_wind_ups(&mut run, creature, 1.95);
        let blows: usize = shown.iter().map(|wind_up| wind_up.zones.len()).sum();
        let is_harmless = line.fighting.style == AttackStyle::None || line.has_habit(Habit::Peaceful);
        assert_eq!(blows as u32, if is_harmless { 0 } else { line.attacks.unwrap_or(1) }, "{species:?}");
        assert!(shown.iter().all(|wind_up| wind_up.due.since(wind_up.began) > 0.49), "{species:?}");
        assert_eq!(run.health_lost() == 0, is_harmless, "{species:?}");
    }
}

#[test]
fn the_whale_tramples_what_is_in_its_way() {
    let (mut run, _) = dive_with_creature(CreatureId("berserk_whale"), 8.0);
    let bystander = run.spawn_creatures(CreatureId::NINGEN, 1, Vec2::X * -4.5)[0];
    assert_eq!(run.load_dice(&[20, 3, 4, 20, 5, 6]).wait(1.1).component_of::<Health>(bystander).now, 29);
}

#[test]
fn the_islander_lands_where_the_explorer_stood_and_the_squid_dives_past() {
    let (mut run, islander) = dive_with_creature(CreatureId("gyre_islander"), 6.0);
    assert!(run.wait(0.7).stand_at(Vec2::X * 8.0).wait(0.5).component_of::<Position>(islander).length() < 1.0);
    let (mut run, squid) = dive_with_creature(CreatureId("winged_squid"), 5.0);
    assert!(run.wait(0.9).component_of::<Position>(squid).x > 1.0);
}

#[test]
fn merfolk_keep_their_distance_and_the_shark_stalls_after_a_dash() {
    let (mut run, raider) = dive_with_creature(CreatureId("merfolk_raider"), 3.0);
    assert!(run.wait_rounds(3).component_of::<Position>(raider).distance(run.get::<Position>().0) > 5.0);
    let (mut run, shark) = dive_with_creature(CreatureId("mechanized_shark"), 6.0);
    let stopped = run.wait(1.2).component_of::<Position>(shark);
    assert!(run.wait(0.3).component_of::<Position>(shark).distance(stopped.0) < 0.2);
}

#[test]
fn the_undead_lie_still_until_someone_is_very_near() {
    assert_eq!(
        [8.0, 6.0]
            .map(|distance| dive_with_creature(CreatureId("undead_sailor"), distance).0.wait(0.1).count::<Dormant>()),
        [1, 0]
    );
}

#[test]
fn a_grapple_holds_and_does_not_drain() {
    let (mut run, _) = dive_with_creature(CreatureId("sea_snake"), 4.0);
    let held_at = run.load_dice(&[20, 5]).wait(1.5).get::<Position>();
    assert!(run.walk(Vec2::Y).wait_rounds(3).get::<Position>().distance(held_at.0) < 0.5);
    assert_eq!((run.health_lost(), run.count::<Latched>()), (5, 1));
}

#[test]
fn the_ghost_drains_100_xp_and_never_a_level() {
    let (mut run, _) = dive_with_creature(CreatureId("ghost"), 9.0);
    run.world().insert_resource(Experience { xp: 350, level: 1, choices_made: 1, ..default() });
    assert_eq!(run.load_dice(&[20, 2]).wait(1.0).health_lost(), 2);
    assert_eq!(*run.world().resource::<Experience>(), Experience { xp: 250, level: 1, choices_made: 1, ..default() });
}

#[test]
fn the_mimic_passes_for_loot_until_it_is_handled_and_gives_it_up_when_slain() {
    let mut run = TestDive::in_quiet_organ(Throat);
    let inside = run.get::<InSite>();
    run.world().spawn((CHEST, MimicChest, Position(Vec2::X * 2.0), inside));
    assert_eq!(run.wait_rounds(2).count::<Creature>(), 0);
    assert_eq!((run.press(ActorAction::Loot).wait(0.7).count::<Creature>(), run.count::<Loot>()), (1, 0));
    let mimic = run.first_with::<Creature>();
    run.world().trigger(Damage::from_hazard(mimic, 99, DamageSource::HARPOON));
    assert_eq!(run.wait(0.1).count::<Loot>(), 1);
}

#[test]
fn the_ningen_strikes_only_back_follows_a_kindness_and_tows() {
    let (mut run, ningen) = dive_with_creature(CreatureId::NINGEN, 3.0);
    run.walk(Vec2::NEG_X * 0.01).press(ActorAction::Thrust);
    assert_eq!(collect_wind_ups(&mut run, ningen, 1.0).len(), 1);

    let (mut run, ningen) = dive_with_creature(CreatureId::NINGEN, 3.0);
    assert_eq!(run.press(ActorAction::Loot).wait(0.1).get::<Sailor>().bandages, 1);
    run.push_at_door(Gills).wait(0.5).walk(Vec2::ZERO).wait(6.0);
    assert_eq!((run.component_of::<InSite>(ningen), run.organ()), (run.get::<InSite>(), Gills));
    for swimmer in [run.explorer(), ningen] {
        run.world().entity_mut(swimmer).remove::<InSite>().insert(Swimming::from_depth(100.0));
    }
    assert_eq!(run.wait_rounds(1).get::<Swimming>().depth.round(), 76.0);
}

#[test]
fn sailors_who_are_lured_into_a_vein_drown() {
    let mut run = TestDive::in_quiet_organ(Stomach);
    let door = run.edit(|health: &mut Health| *health = Health::full(900)).door_to(Veins);
    let sailor =
        run.stand_at(door.arrival_point()).spawn_creatures(CreatureId("crazed_sailor"), 1, door.at + door.inward * 5.0)
            [0];
    run.world().get_mut::<Breath>(sailor).unwrap().left = 0;
    run.wait(0.1).walk(-door.inward).wait(0.5).walk(Vec2::ZERO).wait(60.0);
    assert!(run.world().get_entity(sailor).is_err() && run.organ() == Veins);
}

#[test]
fn wanderers_come_on_1_in_6_every_eight_turns_from_out_of_sight_and_more_for_gold() {
    let come = |gold: u32, face: u32| {
        let mut run = TestDive::in_quiet_organ(Throat);
        run.world().insert_resource(WanderersEnabled);
        run.give(Loot { gold, ..CHEST }).wait(39.0).load_dice(&[face, 5, 1, 2]).wait(1.0);
        let here = run.get::<InSite>();
        let mut creatures = run.world().query::<(&Creature, &InSite)>();
        creatures
            .iter(run.world())
            .filter(|(creature, inside)| creature.species == CreatureId("echindaspawn") && **inside != here)
            .count()
    };
    assert_eq!([come(0, 1), come(0, 2), come(400, 2), come(400, 3)], [3, 0, 3, 0]);
}

#[test]
fn a_claimant_takes_the_treasure_and_goes_or_else_fights() {
    for (is_paid, is_spent) in [(true, false), (true, true), (false, false)] {
        let mut run = TestDive::in_quiet_organ(Throat);
        run.spawn_and_loot(Loot { guard: Some(GuardKind::Wanted), ..CHEST }).load_dice(&[2]);
        run.edit_loot(|loot| loot.is_spent = is_spent);
        assert!((0..400).any(|_| {
            run.wait(0.1).has_message(|news| matches!(news, DiveMessage::Encounter(EncounterMessage::Claimed { .. })))
        }));
        run.press(if is_paid { ActorAction::Loot } else { ActorAction::Torch }).wait(8.0);
        assert_eq!(
            (run.query_items(|it| it.gold()) == 0, run.health_lost() == 0, run.count::<TreasureClaim>()),
            (is_paid, is_paid, 0)
        );
    }
}

#[test]
fn a_trap_is_a_save_or_1d6_and_poison() {
    let sprung = |faces: &[u32]| {
        let mut run = TestDive::in_quiet_organ(Throat);
        run.spawn_and_loot(Loot { guard: Some(GuardKind::Trapped), ..CHEST }).load_dice(faces).wait_rounds(5);
        (run.health_lost(), run.count::<Poisoned>())
    };
    assert_eq!([sprung(&[12]), sprung(&[13, 4, 3])], [(0, 0), (7, 0)]);
}

#[test]
fn gold_is_xp_once_and_200_is_a_level() {
    let mut run = TestDive::in_quiet_organ(Throat);
    let before = run.get::<Health>().max;
    run.load_dice(&[2])
        .spawn_and_loot(Loot { gold: 200, ..CHEST })
        .press(ActorAction::Drop)
        .wait(0.1)
        .press(ActorAction::Loot)
        .wait(2.1);
    let Experience { xp, level, .. } = *run.world().resource();
    assert_eq!((xp, level, run.get::<Health>().max), (200, 1, before + 2));
}

#[test]
fn arms_are_used_while_they_are_carried() {
    let with = |arm: &'static str| {
        let (mut run, crab) = dive_with_creature(CreatureId("crustacean"), 6.0);
        run.give(Loot { arm: Some(ArmId(arm)), ..CHEST }).walk(Vec2::NEG_X * 0.01);
        run.load_dice(&[20, 10]).press(ActorAction::Thrust).wait(0.05).component_of::<Health>(crab).now
    };
    assert_eq!([with("whaling_lance"), with("breastplate")], [30, 40]);
    let (mut run, _) = dive_with_creature(CreatureId("crazed_sailor"), 2.0);
    run.give(Loot { arm: Some(ArmId("breastplate")), ..CHEST });
    assert_eq!(run.load_dice(&[14]).wait(1.0).health_lost(), 1);
}

#[test]
fn each_curse_does_what_it_says() {
    let under = |curse: CurseId, organ| {
        let mut run = TestDive::in_quiet_organ(organ);
        run.give(Loot { curse: Some(curse), weight: 0, ..CHEST });
        run
    };
    assert!((under(CurseId("anchor"), Throat).walk(Vec2::X).wait(1.0).get::<Position>().x - 4.8).abs() < 0.01);
    let breath = under(CurseId("drowned_man"), Veins).wait_rounds(3).get::<Breath>();
    assert_eq!(breath.con - breath.left, 6);
    let mut run = under(CurseId("beacon"), Mouth);
    run.spawn_creatures(CreatureId("crazed_sailor"), 1, Vec2::X * 18.0);
    assert_eq!(run.wait(0.1).count::<Dormant>(), 0);
    let mut run = under(CurseId("snuffer"), Throat);
    let torch = run.wait(0.1).first_with::<Torch>();
    assert!(!run.component_of::<Torch>(torch).is_lit);
    let mut run = under(CurseId("blood_price"), Throat);
    run.spawn_creatures(CreatureId("crazed_sailor"), 1, Vec2::X * 2.0);
    assert_eq!(run.load_dice(&[20, 4]).wait(1.0).health_lost(), 8);
    let mut run = under(CurseId("red_thirst"), Throat);
    assert_eq!(
        run.edit(|health: &mut Health| health.now = 1).press(ActorAction::Bandage).wait_rounds(11).get::<Health>().now,
        1
    );
    let isopod = run.spawn_creatures(CreatureId("giant_isopod"), 1, Vec2::X * 9.0)[0];
    run.world().trigger(Damage::from_hazard(isopod, 99, DamageSource::HARPOON));
    assert_eq!(run.wait(0.1).get::<Health>().now, 4);
}

#[test]
fn the_dark_that_the_explorer_chose_passes_to_the_one_who_goes_on() {
    let mut run = TestDive::in_quiet_organ(Throat);
    let (mate, explorer) = (run.recruit_crewmate(), run.explorer());
    run.press(ActorAction::Torch).wait(0.1).world().trigger(Damage::from_hazard(explorer, 99, DamageSource::ACID));
    assert!(run.wait(0.1).world().entity(mate).contains::<crate::action::items::torches::Doused>());
}

#[test]
fn crew_follow_fight_and_carry_and_one_goes_on_when_the_explorer_dies() {
    let mut run = TestDive::in_quiet_organ(Throat);
    let mate = run.recruit_crewmate();
    run.spawn_and_loot(CHEST).push_at_door(Gills).wait(0.5).walk(Vec2::ZERO).wait(6.0);
    assert_eq!(
        (run.component_of::<InSite>(mate), run.query_items(|it| it.weight_per_sailor())),
        (run.get::<InSite>(), 7.0)
    );
    let near = run.component_of::<Position>(mate).0.move_towards(Vec2::ZERO, 3.0);
    let ghost = run.spawn_creatures(CreatureId("ghost"), 1, near)[0];
    assert!((0..3).any(|_| run.wait_rounds(1).component_of::<Health>(ghost).now < 40));

    for (heir, outcome) in [(mate, None), (mate, Some(DiveOutcome::Died(DamageSource::ACID)))] {
        let explorer = run.explorer();
        run.world().trigger(Damage::from_hazard(explorer, 99, DamageSource::ACID));
        assert_eq!((run.wait(0.1).explorer(), run.outcome(), run.query_items(|it| it.gold())), (heir, outcome, 100));
    }
}
