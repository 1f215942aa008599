//! Tests trades, skills, the uses of relics, perks, arms and orders.

use bevy::prelude::*;

use crate::action::air_supply::AirPocket;
use crate::action::breath::Breath;
use crate::action::builds::perks::{AnswerPerkChoice, PerkChoice, count_of_theme};
use crate::action::clock::Clock;
use crate::action::combat::conditions::Prone;
use crate::action::combat::experience::Experience;
use crate::action::combat::statuses::{Bleeding, Burning, Unseen};
use crate::action::components::{Dormant, Position};
use crate::action::health::{Damage, Health};
use crate::action::input::ActorAction;
use crate::action::items::enchantments::Perk;
use crate::action::items::loot::Loot;
use crate::action::outcome::DamageSource;
use crate::action::sailor::Sailor;
use crate::action::stats::Stats;
use crate::content::OrganKind::Mouth;
use crate::content::relics::{RelicForm, RelicMaterial};
use crate::content::{ArmId, CreatureId, EffectAction, PerkId, RelicKind, Rulebook, Stat, ThemeId, TreasureKind};
use crate::leviathan::fixture::TestDive;
use crate::leviathan::sea::SeaChase;
use crate::rules::Seed;

/// A dive in a quiet organ, with a foe that keeps still this many tiles ahead.
fn facing_a_foe(tiles: f32) -> (TestDive, Entity) {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let foe = run.spawn_dummy("undead_sailor", Vec2::X * tiles);
    (run, foe)
}

/// An arm as loot.
fn arm(id: &'static str) -> Loot {
    Loot { arm: Some(ArmId(id)), ..Loot::plain(TreasureKind::Arms, 1, 8) }
}

#[test]
fn a_ship_offers_one_sailor_of_each_trade_from_one_roll() {
    let rulebook = Rulebook::standard();
    let chase = SeaChase::new(&Seed::from(7), rulebook);
    let rolled = |sailor: &Sailor| sailor.hit_points as i32 - rulebook.trades[&sailor.trade].extra_health;
    assert!(
        chase.on_offer(rulebook).map(|sailor| &sailor.trade).eq(rulebook.trades.keys()) && rulebook.trades.len() == 6
    );
    assert!(chase.on_offer(rulebook).all(|sailor| rolled(sailor) == rolled(&chase.crew[0].0)));
}

#[test]
fn a_harpooner_hauls_a_foe_in_and_must_then_wait() {
    let (mut run, foe) = facing_a_foe(10.0);
    assert!(run.press(ActorAction::Skill).wait(1.0).component_of::<Position>(foe).x < 3.4 && run.count::<Prone>() == 1);
    let harm = run.harm_to(foe);
    assert_eq!(run.press(ActorAction::Skill).wait(1.0).harm_to(foe), harm);
    assert_eq!(run.wait(10.0).press(ActorAction::Skill).wait(0.1).harm_to(foe), 2 * harm);
}

#[test]
fn a_diver_darts_through_a_foe_for_a_breath_and_cannot_with_none() {
    let (mut run, foe) = facing_a_foe(4.0);
    run.as_trade("pearl_diver").edit(|breath: &mut Breath| breath.left = 0);
    assert!(run.press(ActorAction::Skill).wait(0.5).get::<Position>().x < 0.1);
    run.edit(|breath: &mut Breath| breath.left = 2).press(ActorAction::Skill).wait(0.5);
    assert!(
        run.get::<Position>().x > 7.0 && run.get::<Breath>().left == 1 && run.world().get::<Bleeding>(foe).is_some()
    );
}

#[test]
fn a_cooks_fat_burns_only_if_the_torch_is_lit() {
    let burning = [false, true].map(|is_doused| {
        let (mut run, _) = facing_a_foe(7.0);
        if is_doused {
            run.press(ActorAction::Torch);
        }
        run.as_trade("cook").press(ActorAction::Skill).wait(0.5).count::<Burning>()
    });
    assert_eq!(burning, [1, 0]);
}

#[test]
fn ether_lasts_until_a_blow() {
    let (mut run, _) = facing_a_foe(3.0);
    assert_eq!(run.as_trade("surgeon").press(ActorAction::Skill).wait(3.0).count::<Prone>(), 1);
    assert_eq!(run.press(ActorAction::Thrust).wait(0.1).count::<Prone>(), 0);
}

#[test]
fn a_ward_takes_damage_first_but_does_not_keep_out_water() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let explorer = run.cause(EffectAction::Ward, 4.0, 0.0, 0.0).explorer();
    let lost = [DamageSource::DROWNED, DamageSource::ACID, DamageSource::ACID].map(|cause| {
        run.world().trigger(Damage::from_hazard(explorer, 3, cause));
        run.health_lost()
    });
    assert_eq!(lost, [3, 3, 5]);
}

#[test]
fn a_foe_cannot_be_kept_stunned() {
    let (mut run, _) = facing_a_foe(3.0);
    let stunned = [(); 5].map(|()| {
        run.cause(EffectAction::Stun, 1.0, 0.0, 5.0).wait(0.5).count::<Prone>() + run.wait(0.6).count::<Prone>()
    });
    assert_eq!(stunned, [1, 0, 0, 0, 1]);
}

#[test]
fn nothing_attacks_one_who_has_vanished_until_they_strike() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let foe = run.spawn_creatures(CreatureId("undead_sailor"), 1, Vec2::X * 3.0)[0];
    run.world().entity_mut(foe).remove::<Dormant>();
    assert_eq!(run.cause(EffectAction::Vanish, 7.0, 0.0, 0.0).wait(4.0).health_lost(), 0);
    assert_eq!(run.load_dice(&[1, 7]).press(ActorAction::Thrust).wait(0.1).harm_to(foe), 7);
    assert!(run.wait(2.0).health_lost() > 0);
}

#[test]
fn every_relic_has_a_use_and_the_button_moves_on_to_one_that_is_ready() {
    let rulebook = Rulebook::standard();
    assert!(rulebook.thread.powers.values().all(|power| power.ability.is_some()));
    let mut run = TestDive::in_quiet_organ(Mouth);
    for form in [RelicForm::Bell, RelicForm::Veil] {
        run.give(Loot::quest_relic(RelicKind { material: RelicMaterial::Chitin, form }, rulebook));
    }
    let used = [(); 3].map(|()| (run.press(ActorAction::Power).wait(0.3).count::<AirPocket>(), run.count::<Unseen>()));
    assert_eq!(used, [(1, 0), (1, 1), (1, 1)]);
}

#[test]
fn weapons_cover_different_floor() {
    let struck = |id| {
        let mut run = TestDive::in_quiet_organ(Mouth);
        let foes =
            [(2.5, 0.0), (1.9, 2.2), (-3.0, 0.0), (6.5, 0.0)].map(|at| run.spawn_dummy("undead_sailor", at.into()));
        run.give(arm(id)).press(ActorAction::Thrust).wait(0.05);
        foes.map(|foe| u8::from(run.harm_to(foe) > 0))
    };
    assert_eq!(
        ["belaying_pin", "cutlass", "kedge", "blunderbuss"].map(struck),
        [[1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0], [1, 0, 0, 1]]
    );
}

#[test]
fn a_weapon_is_swapped_for_the_one_in_hand_and_armour_stays_on() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    run.give(arm("cutlass")).give(arm("breastplate")).spawn_and_loot(arm("gaff"));
    let stats = run.get::<Stats>();
    assert_eq!([stats.weapon, stats.armour], ["gaff", "breastplate"].map(|id| Some(ArmId(id))));
    let world = run.world();
    let lying = world.query_filtered::<&Loot, With<Position>>().single(world).unwrap().arm;
    assert_eq!(lying, Some(ArmId("cutlass")));
}

/// Gains a level with nothing near, and returns the perks on offer.
fn level_up(run: &mut TestDive) -> Vec<PerkId> {
    let levelled_at = *run.world().resource::<Clock>();
    run.world().insert_resource(Experience { level: 1, levelled_at, ..default() });
    run.wait(1.1).world().resource::<PerkChoice>().0.clone()
}

#[test]
fn a_level_stops_time_until_one_of_three_perks_is_taken() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let (offered, stopped_at) = (level_up(&mut run), *run.world().resource::<Clock>());
    let other = *Rulebook::standard().perks.keys().find(|perk| !offered.contains(perk)).unwrap();
    run.world().trigger(AnswerPerkChoice::Take(other));
    assert!(offered.len() == 3 && *run.wait(1.0).world().resource::<Clock>() == stopped_at);
    run.world().trigger(AnswerPerkChoice::Take(offered[1]));
    run.world().flush();
    assert!(*run.wait(1.0).world().resource::<Clock>() > stopped_at && run.count::<Perk>() == 1);
}

#[test]
fn gold_buys_three_other_perks() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let first = level_up(run.give(Loot::plain(TreasureKind::Bullion, 150, 1)));
    let offers = [(); 2].map(|()| {
        run.world().trigger(AnswerPerkChoice::Reroll);
        run.world().flush();
        run.world().resource::<PerkChoice>().0.clone()
    });
    assert!(offers[0].iter().all(|perk| !first.contains(perk)) && offers[1] == offers[0]);
    assert_eq!(run.query_items(|items| items.gold()), 50);
}

#[test]
fn a_choice_holds_a_perk_of_the_leading_theme_and_none_that_nothing_could_set_off() {
    let (mut run, rulebook) = (TestDive::in_quiet_organ(Mouth), Rulebook::standard());
    run.take_perk(PerkId("second_wind"));
    for _ in 0..40 {
        let offered = level_up(&mut run);
        assert!(count_of_theme(&offered, Some(ThemeId("air")), rulebook) > 0);
        assert!(!offered.iter().any(|perk| ["second_wind", "leech", "pyre"].contains(&perk.0)), "{offered:?}");
        run.world().trigger(AnswerPerkChoice::Pass);
        run.world().flush();
    }
}

#[test]
fn a_third_perk_of_a_theme_adds_its_mastery() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let mastered = ["brimstone", "barbs", "pyre", "panic"]
        .map(|perk| run.take_perk(PerkId(perk)).get::<Stats>().has(Stat::GreekFire));
    assert_eq!(mastered, [false, false, false, true]);
}

#[test]
fn a_perk_for_kills_sees_the_state_of_what_died() {
    let healed = [0.0, 5.0].map(|seconds| {
        let (mut run, foe) = facing_a_foe(3.0);
        run.take_perk(PerkId("leech"))
            .edit(|health: &mut Health| health.now = 1)
            .cause(EffectAction::Bleed, seconds, 0.0, 5.0)
            .wait(0.1);
        run.world().trigger(Damage::from_hazard(foe, 99, DamageSource::ACID));
        run.world().flush();
        run.get::<Health>().now > 1
    });
    assert_eq!(healed, [false, true]);
}

#[test]
fn every_trade_with_every_perk_and_arm_at_once_fights_to_an_end() {
    let rulebook = Rulebook::standard();
    for (trade, weapon) in rulebook.trades.keys().cycle().zip(&rulebook.spoils.arms) {
        let mut run = TestDive::in_quiet_organ(Mouth);
        rulebook.perks.keys().for_each(|&perk| _ = run.take_perk(perk));
        let foes =
            run.as_trade(trade.0).give(arm(weapon.id.0)).spawn_creatures(CreatureId("undead_sailor"), 6, Vec2::X * 4.0);
        for action in
            [ActorAction::Thrust, ActorAction::Skill, ActorAction::Dodge, ActorAction::Throw, ActorAction::Bandage]
                .repeat(4)
        {
            run.press(action).wait(0.5);
        }
        assert!(foes.iter().any(|&foe| run.harm_to(foe) > 10), "{trade:?} with {:?}", weapon.id);
    }
}

#[test]
fn the_crew_wait_when_told_and_come_when_called() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let mate = run.recruit_crewmate();
    run.press(ActorAction::Order).wait(0.1).stand_at(Vec2::X * 12.0);
    assert!(run.wait(2.0).component_of::<Position>(mate).x < 0.0);
    assert!(run.press(ActorAction::Order).wait(3.0).component_of::<Position>(mate).x > 6.0);
}

#[test]
fn a_crowd_keeps_a_gap_between_its_members() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let crowd = [0.0, 0.1, 0.2].map(|aside| run.spawn_dummy("undead_sailor", Vec2::new(8.0 + aside * aside, aside)));
    let [a, b, c] = crowd.map(|foe| run.wait(1.0).component_of::<Position>(foe).0);
    assert!([a.distance(b), b.distance(c), c.distance(a)].iter().all(|gap| *gap > 1.9));
}
