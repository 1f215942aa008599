//! Tests the beast's answer to each relic, and the air that is left in its flood.

use bevy::prelude::*;
use proptest::prelude::*;

use super::flood::Flood;
use super::hunters::Hunter;
use super::level::Alarm;
use super::pockets::pocket_positions;
use crate::action::ai::creature::Creature;
use crate::action::air_supply::AirPocket;
use crate::action::breath::{Breath, SiteAir};
use crate::action::clock::ROUND;
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{InSite, Party, Position};
use crate::action::health::{Damage, Health};
use crate::action::input::ActorAction;
use crate::action::items::loot::Loot;
use crate::action::movement::walking_speed;
use crate::action::outcome::DamageSource;
use crate::action::site::Site;
use crate::action::walk_distances::WalkDistances;
use crate::content::AirQuality::{self, Good, Thin};
use crate::content::OrganKind::{self, Bowels, Gills, Lungs, Mouth, Stomach, Throat};
use crate::content::{CreatureId, Rulebook};
use crate::leviathan::anatomy::Anatomy;
use crate::leviathan::ascent::Ascent;
use crate::leviathan::carving::carve_sites;
use crate::leviathan::fixture::TestDive;
use crate::leviathan::organs::gills::GillWall;
use crate::leviathan::organs::heart::Sinking;
use crate::leviathan::swim::Swimming;
use crate::rules::{Seed, despawn_all};

const NO_AIR: AirQuality = AirQuality::None;

/// A quiet organ in which the explorer has just taken so many relics, and cannot die.
fn after_thefts(organ: OrganKind, count: usize) -> TestDive {
    let mut run = TestDive::in_quiet_organ(organ);
    run.edit(|health: &mut Health| *health = Health::full(5000));
    for index in 0..count {
        let relic = run.quest_relic(index);
        run.spawn_and_loot(relic);
    }
    run
}

/// Stops any more waves of defences, and removes those that have set out.
fn call_off_defences(run: &mut TestDive) {
    run.world().resource_mut::<Rulebook>().alarm.levels_of_defence.iter_mut().for_each(|level| level.most_hunting = 0);
    despawn_all::<Hunter>(run.world());
}

/// The air of the first organ of each of these kinds.
fn air_in<const N: usize>(run: &mut TestDive, kinds: [OrganKind; N]) -> [AirQuality; N] {
    let world = run.world();
    let mut sites = world.query::<(&Site, &SiteAir)>();
    kinds.map(|kind| {
        sites.iter(world).filter(|(site, _)| site.is_organ(kind)).min_by_key(|(site, _)| site.id).unwrap().1.0
    })
}

/// Whether a creature is in the explorer's site.
fn has_company(run: &mut TestDive) -> bool {
    let (here, world) = (run.get::<InSite>(), run.world());
    world.query_filtered::<&InSite, With<Creature>>().iter(world).any(|inside| *inside == here)
}

#[test]
fn the_first_relic_brings_defences_from_another_organ_after_a_warning() {
    let mut run = after_thefts(Bowels, 1);
    assert_eq!(run.wait(5.5).count::<Hunter>(), 0);
    assert!(run.wait(1.0).count::<Hunter>() > 0 && !has_company(&mut run));
    assert!((0..50).any(|_| has_company(run.wait(1.0))));
    assert_eq!(run.count::<Flood>(), 0);
}

#[test]
fn a_relic_that_is_taken_again_rouses_nothing() {
    let mut run = after_thefts(Bowels, 1);
    let relic = Loot { is_found: true, ..run.quest_relic(0) };
    assert_eq!(run.spawn_and_loot(relic).world().resource::<Alarm>().level, 1);
}

#[test]
fn the_sea_spreads_from_the_mouth_and_gills_up_the_veins_and_fills_no_organ_of_good_air() {
    let mut run = after_thefts(Throat, 2);
    call_off_defences(&mut run);
    let (kinds, rules) = ([Mouth, Stomach, Bowels, Throat, Lungs], &Rulebook::standard().alarm);
    assert_eq!(air_in(run.wait(rules.warning + rules.flood.interval - 1.0), kinds), [Thin, Thin, Thin, Good, Good]);
    assert_eq!(air_in(run.wait(2.0), kinds), [NO_AIR, Thin, Thin, Good, Good]);
    // The Bowels are three passages from the Mouth, but two from the Gills by the Veins.
    assert_eq!(air_in(run.wait(2.0 * rules.flood.interval), kinds), [NO_AIR, NO_AIR, NO_AIR, Good, Good]);
}

/// A flooded Bowels with a pocket of air five tiles from the explorer.
fn under_water() -> TestDive {
    let mut run = TestDive::in_quiet_organ(Bowels);
    let inside = run.get::<InSite>();
    run.world().entity_mut(inside.0).insert(Flood { rises_at: default(), full_at: default(), drains_at: None });
    run.world().spawn((AirPocket { radius: 3.0 }, Position(Vec2::X * 5.0), inside));
    run
}

#[test]
fn a_pocket_gives_breath_back_quickly() {
    let mut run = under_water();
    let full = run.get::<Breath>().con;
    assert_eq!(run.wait_rounds(6).get::<Breath>().left, full - 6);
    assert_eq!(run.stand_at(Vec2::X * 5.0).wait_rounds(1).get::<Breath>().left, full - 2);
}

#[test]
fn a_creature_that_needs_air_makes_for_a_pocket_and_drowns_if_a_sailor_holds_it() {
    let survives = |explorer: Vec2| {
        let mut run = under_water();
        let pirate = run.spawn_creatures(CreatureId("crazed_sailor"), 1, Vec2::X * 9.0)[0];
        run.edit(|health: &mut Health| *health = Health::full(5000));
        (0..600).for_each(|_| _ = run.stand_at(explorer).wait(0.1));
        run.world().get_entity(pirate).is_ok()
    };
    assert_eq!([Vec2::NEG_X * 8.0, Vec2::X * 5.0].map(survives), [true, false]);
}

#[test]
fn an_air_skin_is_shared_with_the_crew_and_filled_again_in_good_air() {
    let mut run = under_water();
    despawn_all::<AirPocket>(run.world());
    let mate = run.recruit_crewmate();
    run.world().resource_mut::<Party>().air_skins = 1;
    run.press(ActorAction::Bandage).wait_rounds(6);
    assert_eq!(run.world().resource::<Party>().air_skins, 1);
    run.press(ActorAction::Bandage).wait(0.05);
    assert!([run.get::<Breath>(), run.component_of(mate)].iter().all(|breath| breath.left == breath.con));
    assert_eq!(run.world().resource::<Party>().air_skins, 0);
    assert_eq!(run.go_to(Throat).wait(0.1).world().resource::<Party>().air_skins, 1);
}

#[test]
fn the_third_relic_brings_the_chaser_and_robbed_guardians_and_convulsions() {
    let mut run = after_thefts(Bowels, 3);
    call_off_defences(&mut run);
    let crab = run.spawn_guarded_relic("bell_crab", Vec2::X * 20.0);
    run.wait(6.2);
    assert!(run.count::<Hunter>() == 2 && run.world().get::<Hunter>(crab).is_some());
    assert!((0..45).any(|_| run.wait(0.1).count::<FloorHazard>() > 0));
}

#[test]
fn the_wall_is_cut_under_attack_only_after_the_third_relic() {
    let defenders = |thefts: usize| {
        let mut run = after_thefts(Gills, thefts);
        run.wait(6.2);
        call_off_defences(&mut run);
        let wall = run.first_with::<GillWall>();
        run.world().trigger(Damage::from_hazard(wall, 9, DamageSource::HARPOON));
        run.wait(0.05).count::<Hunter>()
    };
    assert!(defenders(2) == 0 && defenders(3) > 0);
}

#[test]
fn a_dead_beast_sends_nobody_but_floods_at_the_first_relic() {
    let mut run = after_thefts(Bowels, 1);
    run.wait(7.0).world().insert_resource(Sinking(default()));
    assert!(run.wait(70.0).count::<Hunter>() == 0 && air_in(&mut run, [Mouth]) == [NO_AIR]);
}

/// Swims up from this depth with the least breath there can be, steering by `steer`, and returns the dive.
fn swim_from(depth: f32, thefts: u32, steer: impl Fn(&Ascent, Swimming) -> f32) -> TestDive {
    let mut run = TestDive::in_quiet_organ(Gills);
    let explorer = run.explorer();
    let least = Breath::full(Rulebook::standard().play.explorer.con.min_total());
    run.world().insert_resource(Alarm { level: thefts, answered: thefts, has_flooded: true, ..default() });
    run.world().entity_mut(explorer).remove::<InSite>().insert((Swimming::from_depth(depth), least, Health::full(500)));
    while run.wait(0.1).outcome().is_none() {
        let swimming = run.get::<Swimming>();
        let sidestroke = steer(run.world().resource(), swimming);
        run.walk(Vec2::new(sidestroke, -1.0));
    }
    run
}

#[test]
fn the_bubbles_are_enough_for_the_deepest_swim_from_a_sunken_beast() {
    let to_bubble =
        |ascent: &Ascent, swimming: Swimming| ascent.bubbles.last().map_or(0.0, |bubble| bubble.x - swimming.across);
    assert_eq!(swim_from(400.0, 0, to_bubble).health_lost(), 0);
    assert!(swim_from(400.0, 0, |_, _| 0.0).health_lost() > 0);
}

#[test]
fn the_beast_bites_one_who_stays_in_its_mark_and_only_after_the_third_relic() {
    let aside = |ascent: &Ascent, _| ascent.bite.map_or(0.0, |(across, _)| if across > 0.0 { -1.0 } else { 1.0 });
    assert!(swim_from(70.0, 3, |_, _| 0.0).health_lost() > 0);
    assert_eq!([swim_from(70.0, 3, aside).health_lost(), swim_from(70.0, 2, |_, _| 0.0).health_lost()], [0, 0]);
}

proptest! {
    #![proptest_config(crate::testing::proptest_cases(24))]

    #[test]
    fn the_shortest_breath_reaches_from_any_pocket_through_any_door_to_the_next(seed: u64) {
        let (seed, rulebook) = (Seed::from(seed), Rulebook::standard());
        let (anatomy, play) = (Anatomy::roll(&seed, rulebook), &rulebook.play);
        let tiles = play.explorer.con.min_total() as f32 * ROUND * walking_speed(play.explorer.mv) * play.air.waterlogged_speed;
        for (site, _) in carve_sites(&anatomy, &seed).iter().zip(&anatomy.organs).filter(|(_, organ)| organ.air == Thin) {
            let walks = WalkDistances::new(site, &pocket_positions(site, rulebook.alarm.flood.pocket_spacing));
            let furthest = walks.iter().filter(|(at, _)| !site.is_in_pool(*at)).map(|(_, walk)| walk).fold(0.0, f32::max);
            prop_assert!(2.0 * furthest < tiles, "{furthest} in organ {}", site.id);
        }
    }
}
