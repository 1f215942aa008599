//! Tests each relic power against the same dive without it, and each kind of bargain.

use bevy::prelude::*;

use crate::action::ai::creature::{Creature, Fleeing, Peaceful};
use crate::action::breath::Breath;
use crate::action::components::{BodyCounter, InSite, Party, Position};
use crate::action::health::{Damage, Health};
use crate::action::input::ActorAction;
use crate::action::items::loot::Loot;
use crate::action::outcome::{DamageSource, DiveOutcome};
use crate::action::sailor::Sailor;
use crate::content::OrganKind::*;
use crate::content::relics::{FORM_FAMILIES, RelicMaterial};
use crate::content::{CreatureId, PowerId, RelicKind, Rulebook, TreasureKind};
use crate::leviathan::bequest::{BargainOutcome, BargainPrice, BargainReward, Emigrant};
use crate::leviathan::emigrants::BargainState;
use crate::leviathan::fixture::TestDive;
use crate::leviathan::messages::{DiveMessage, EncounterMessage};
use crate::leviathan::swim::Swimming;
use crate::leviathan::wandering::WanderersEnabled;
use crate::rules::Dice;

/// A quest relic that has this power.
fn relic_with_power(power: PowerId) -> Loot {
    let makes = FORM_FAMILIES.map(|forms| RelicKind { material: RelicMaterial::Chitin, form: forms[0] });
    let make = makes.into_iter().find(|make| Rulebook::standard().power_of(*make).0 == power);
    Loot::quest_relic(make.unwrap(), Rulebook::standard())
}

/// Plays the same dive without the power and with it, and returns both results.
fn without_and_with<T>(power: PowerId, begin: impl Fn() -> TestDive, play: impl Fn(&mut TestDive) -> T) -> [T; 2] {
    [true, false].map(|is_spent| play(begin().give(Loot { is_spent, ..relic_with_power(power) })))
}

/// Kills an entity with acid damage.
fn kill(run: &mut TestDive, victim: Entity) {
    run.world().trigger(Damage::from_hazard(victim, 999, DamageSource::ACID));
    run.world().flush();
}

#[test]
fn kept_breath_lasts_twice_as_long() {
    let used = |run: &mut TestDive| run.get::<Breath>().con - run.wait_rounds(6).get::<Breath>().left;
    assert_eq!(without_and_with(PowerId("air"), || TestDive::in_quiet_organ(Veins), used), [6, 3]);
}

#[test]
fn a_cold_light_takes_the_torchs_place_and_is_not_noticed() {
    let is_noticed = |loot: Loot| {
        let mut run = TestDive::in_quiet_organ(Mouth);
        let sailor = run.spawn_and_loot(loot).spawn_creatures(CreatureId("crazed_sailor"), 1, Vec2::X * 12.0)[0];
        run.wait(1.0).component_of::<Position>(sailor).x < 11.0
    };
    assert_eq!([PowerId("air"), PowerId("cold_light")].map(|power| is_noticed(relic_with_power(power))), [true, false]);
}

#[test]
fn a_lullaby_stills_the_pulse() {
    assert_eq!(
        without_and_with(
            PowerId("lullaby"),
            || TestDive::in_active_organ(Heart),
            |run| run.wait(0.1).load_dice(&[5]).wait_rounds(3).health_lost()
        ),
        [5, 0]
    );
}

#[test]
fn unlocking_opens_a_valve_from_the_wrong_side() {
    let go_back = |power| {
        TestDive::in_quiet_organ(Lungs).spawn_and_loot(relic_with_power(power)).push_at_door(Gills).wait(0.5).organ()
    };
    assert_eq!([PowerId("air"), PowerId("unlocking")].map(go_back), [Lungs, Gills]);
}

#[test]
fn buoyancy_takes_the_weight_off_the_swim_and_quickens_it() {
    let feet_in_a_round = |run: &mut TestDive| {
        let explorer = run.explorer();
        run.world().entity_mut(explorer).remove::<InSite>().insert(Swimming::from_depth(100.0));
        run.give(Loot::plain(TreasureKind::Bullion, 1, 90));
        (100.0 - run.walk(Vec2::NEG_Y).wait_rounds(1).get::<Swimming>().depth).round()
    };
    assert_eq!(without_and_with(PowerId("buoyancy"), || TestDive::in_quiet_organ(Gills), feet_in_a_round), [6.0, 18.0]);
}

#[test]
fn a_second_life_is_given_once() {
    let die_twice = |run: &mut TestDive| {
        let explorer = run.edit(|health: &mut Health| *health = Health::full(20)).explorer();
        kill(run, explorer);
        let after_one = run.get::<Health>().now;
        kill(run, explorer);
        (after_one, run.outcome())
    };
    let died = Some(DiveOutcome::Died(DamageSource::ACID));
    assert_eq!(
        without_and_with(PowerId("second_life"), || TestDive::in_quiet_organ(Throat), die_twice),
        [(0, died), (7, died)]
    );
}

#[test]
fn dread_tests_morale_at_the_first_blow() {
    let fleeing = |run: &mut TestDive| {
        run.spawn_creatures(CreatureId("giant_tapeworm"), 1, Vec2::X * 3.0);
        run.load_dice(&[1, 11]).press(ActorAction::Thrust).wait(0.1).count::<Fleeing>()
    };
    assert_eq!(without_and_with(PowerId("dread"), || TestDive::in_quiet_organ(Throat), fleeing), [0, 1]);
}

#[test]
fn with_venom_a_roll_of_one_is_a_solid_hit() {
    let harm = |run: &mut TestDive| {
        let worm = run.spawn_creatures(CreatureId("giant_tapeworm"), 1, Vec2::X * 3.0)[0];
        40 - run.load_dice(&[1, 7]).press(ActorAction::Thrust).wait(0.1).component_of::<Health>(worm).now
    };
    assert_eq!(without_and_with(PowerId("venom"), || TestDive::in_quiet_organ(Throat), harm), [1, 7]);
}

#[test]
fn no_wanderer_finds_one_who_is_shrouded() {
    let come = |run: &mut TestDive| {
        run.world().insert_resource(WanderersEnabled);
        run.wait(39.9).load_dice(&[1, 1]).wait(0.2).count::<Creature>()
    };
    assert_eq!(without_and_with(PowerId("shroud"), || TestDive::in_quiet_organ(Throat), come), [1, 0]);
}

/// A test dive with an emigrant in reach of an explorer who has 5 hit points and a relic worth 150 gold.
fn dive_with_emigrant(
    wants: BargainPrice,
    gives: BargainReward,
    cheats: bool,
    sisters_eaten: u32,
) -> (TestDive, Entity) {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let [name, full_name, asks, answers] = ["Vex"; 4].map(String::from);
    let (betrayed, page, memories, knows) = (cheats.then(|| "Ysolk".into()), vec![], vec![], vec![]);
    let her = Emigrant {
        name,
        full_name,
        look: (0, 0),
        sisters_eaten,
        wants,
        gives,
        betrayed,
        page,
        memories,
        knows,
        asks,
        answers,
        kin: vec![],
        foes: vec![],
    };
    let (site, InSite(place)) = (run.site(), run.get());
    run.world().resource_scope(|world, mut census: Mut<BodyCounter>| {
        her.spawn_in_web(
            &mut world.commands(),
            (place, &site, Vec2::X * 4.0),
            &mut census,
            Rulebook::standard(),
            &mut Dice::new(1),
        );
    });
    run.world().flush();
    run.give(relic_with_power(PowerId("air"))).edit(|health: &mut Health| health.now = 5);
    let her = run.first_with::<Emigrant>();
    (run, her)
}

#[test]
fn she_has_one_more_hd_for_every_two_sisters_up_to_six() {
    let hd = |eaten| {
        let (mut run, her) = dive_with_emigrant(BargainPrice::Gold, BargainReward::Silk, false, eaten);
        run.component_of::<Creature>(her).hd
    };
    assert_eq!([0, 1, 2, 5, 20].map(hd), [2, 2, 3, 4, 6]);
}

#[test]
fn she_keeps_to_her_web_until_she_is_struck() {
    let (mut run, her) = dive_with_emigrant(BargainPrice::Gold, BargainReward::Silk, true, 0);
    let at = run.component_of::<Position>(her);
    assert!(run.wait(6.0).component_of::<Position>(her) == at && run.get::<Health>().now == 5);
    assert!(run.has_message(|news| matches!(
        news,
        DiveMessage::Encounter(EncounterMessage::Parleyed { dealing: BargainOutcome::Met, .. })
    )));
    assert_ne!(run.load_dice(&[1]).press(ActorAction::Thrust).wait(2.0).component_of::<Position>(her), at);
}

#[test]
fn she_does_not_block_the_way() {
    let (mut run, _) = dive_with_emigrant(BargainPrice::Gold, BargainReward::Silk, false, 0);
    assert!(run.walk(Vec2::X).wait(1.5).get::<Position>().x > 8.9);
}

#[test]
fn gold_buys_silk_once_and_only_if_there_is_enough() {
    let (mut run, her) = dive_with_emigrant(BargainPrice::Gold, BargainReward::Silk, false, 0);
    run.world().resource_mut::<Party>().spent = 91;
    assert!(run.press(ActorAction::Bargain).wait(0.5).component_of::<BargainState>(her).is_open());
    run.edit_loot(|loot| loot.gold = 241).press(ActorAction::Bargain).wait(0.5).press(ActorAction::Bargain).wait(0.5);
    assert_eq!((run.query_items(|it| it.gold()), run.health_lost(), run.get::<Sailor>().bandages), (90, 0, 3));
}

#[test]
fn a_bargain_angers_her_foe_and_softens_her_kin_and_her_death_does_the_opposite() {
    for is_killed in [false, true] {
        let (mut run, her) = dive_with_emigrant(BargainPrice::Relic, BargainReward::Silk, false, 0);
        let emigrant = run.world().get::<Emigrant>(her).unwrap().clone();
        run.world().entity_mut(her).insert(Emigrant {
            kin: vec!["Kin".into()],
            foes: vec!["Foe".into()],
            ..emigrant.clone()
        });
        let [kin, foe] = [("Kin", 901), ("Foe", 902)].map(|(name, number)| {
            let body = crate::action::components::Body { radius: 1.0, number };
            run.world()
                .spawn((Emigrant { name: name.into(), ..emigrant.clone() }, BargainState::default(), Peaceful, body))
                .id()
        });
        if is_killed {
            kill(&mut run, her);
        } else {
            run.press(ActorAction::Bargain).wait(0.1);
        }
        let (friend, enemy) = if is_killed { (foe, kin) } else { (kin, foe) };
        assert!(run.component_of::<BargainState>(friend).is_grateful && run.world().get::<Peaceful>(enemy).is_none());
    }
}

#[test]
fn an_honest_emigrant_hands_a_relic_back_and_a_cheat_must_be_killed_for_it() {
    let (mut run, _) = dive_with_emigrant(BargainPrice::Relic, BargainReward::Directions, false, 0);
    let haul = run.press(ActorAction::Bargain).wait(0.1).query_items(|it| (it.relics().count(), it.is_map_revealed()));
    assert!(haul == (1, true) && run.count::<Peaceful>() == 1);

    let (mut run, her) = dive_with_emigrant(BargainPrice::Relic, BargainReward::Directions, true, 0);
    let haul = run.press(ActorAction::Bargain).wait(0.1).query_items(|it| (it.relics().count(), it.is_map_revealed()));
    assert!(haul == (0, false) && run.count::<Peaceful>() == 0);
    kill(&mut run, her);
    assert!(run.world().query::<&Loot>().iter(run.world()).any(|loot| *loot == relic_with_power(PowerId("air"))));
}

#[test]
fn a_crewmate_buys_passage_to_a_relic_or_else_to_the_gills() {
    for (has_a_relic, goal) in [(true, Lungs), (false, Gills)] {
        let (mut run, _) = dive_with_emigrant(BargainPrice::Crewmate, BargainReward::SafePassage, false, 0);
        let lungs = run.go_to(Lungs).get::<InSite>();
        run.world().spawn_batch(has_a_relic.then_some((
            relic_with_power(PowerId("dread")),
            Position(Vec2::ZERO),
            lungs,
        )));
        assert_eq!(run.go_to(Mouth).press(ActorAction::Bargain).wait(0.5).organ(), Mouth);
        run.recruit_crewmate();
        assert_eq!((run.wait(0.1).press(ActorAction::Bargain).wait(0.1).organ(), run.count::<Sailor>()), (goal, 1));
    }
}
