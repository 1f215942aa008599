//! Tests each relic power against the same dive without it, the silk trail, and each kind of bargain.

use bevy::prelude::*;

use crate::action::ai::creature::{Creature, Fleeing, Peaceful};
use crate::action::breath::Breath;
use crate::action::components::{Census, Inside, Party, Position};
use crate::action::health::{Harm, Health};
use crate::action::input::Deed;
use crate::action::items::loot::{Loot, LootKind};
use crate::action::outcome::{Cause, Outcome};
use crate::action::sailor::Sailor;
use crate::content::OrganKind::*;
use crate::content::relics::{FORM_FAMILIES, Material};
use crate::content::{Make, OrganKind, Power, Rulebook, Species, TreasureKind};
use crate::leviathan::anatomy::Anatomy;
use crate::leviathan::bequest::{Boon, Dealing, Emigrant, Want};
use crate::leviathan::emigrants::Parley;
use crate::leviathan::fixture::Run;
use crate::leviathan::messages::{DiveMessage, EncounterMessage};
use crate::leviathan::silk::Silk;
use crate::leviathan::swim::Swimming;
use crate::leviathan::wandering::Wandering;
use crate::rules::Dice;

/// A quest relic that has this power.
fn relic(power: Power) -> Loot {
    let makes = FORM_FAMILIES.map(|forms| Make { material: Material::Chitin, form: forms[0] });
    let make = makes.into_iter().find(|make| Rulebook::standard().power_of(*make).0 == power);
    Loot::sought(make.unwrap(), Rulebook::standard())
}

/// Plays the same dive without the power and with it, and returns both results.
fn without_and_with<T>(power: Power, begin: impl Fn() -> Run, play: impl Fn(&mut Run) -> T) -> [T; 2] {
    [true, false].map(|is_spent| play(begin().give(Loot { is_spent, ..relic(power) })))
}

/// Kills an entity with acid damage.
fn kill(run: &mut Run, victim: Entity) {
    run.world().trigger(Harm::from_hazard(victim, 999, Cause::ACID));
    run.world().flush();
}

#[test]
fn kept_breath_lasts_twice_as_long() {
    let used = |run: &mut Run| run.get::<Breath>().con - run.rounds(6).get::<Breath>().left;
    assert_eq!(without_and_with(Power("air"), || Run::in_empty(Veins), used), [6, 3]);
}

#[test]
fn a_cold_light_takes_the_torchs_place_and_is_not_noticed() {
    let is_noticed = |loot: Loot| {
        let mut run = Run::in_empty(Mouth);
        let sailor = run.take(loot).muster(Species("crazed_sailor"), 1, Vec2::X * 12.0)[0];
        run.wait(1.0).of::<Position>(sailor).x < 11.0
    };
    assert_eq!([Power("air"), Power("cold_light")].map(|power| is_noticed(relic(power))), [true, false]);
}

#[test]
fn a_lullaby_stills_the_pulse() {
    assert_eq!(
        without_and_with(Power("lullaby"), || Run::in_lively(Heart), |run| run.wait(0.1).load(&[5]).rounds(3).lost()),
        [5, 0]
    );
}

/// The kind of organ that the silk leads to next, if a relic is in the Heart, three passages from the Throat.
fn silk_from(run: &mut Run, organ: OrganKind) -> Option<OrganKind> {
    let heart = run.go_to(Heart).get::<Inside>();
    run.world().spawn((relic(Power("air")), Position(Vec2::X * 8.0), heart));
    let site = run.go_to(organ).wait(0.5).site();
    let passage = run.world().get_resource::<Silk>()?.passage?;
    let door = site.doors.iter().find(|door| door.passage == passage)?;
    Some(run.world().resource::<Anatomy>().organs[door.to].kind)
}

#[test]
fn the_silk_shows_from_two_passages_away_and_with_far_sight_from_anywhere() {
    assert_eq!(silk_from(&mut Run::in_empty(Gills), Gills), Some(Lungs));
    assert_eq!(
        without_and_with(Power("sight"), || Run::in_empty(Throat), |run| silk_from(run, Throat)),
        [None, Some(Gills)]
    );
}

#[test]
fn unlocking_opens_a_valve_from_the_wrong_side() {
    let go_back = |power| Run::in_empty(Lungs).take(relic(power)).push_at_door(Gills).wait(0.5).organ();
    assert_eq!([Power("air"), Power("unlocking")].map(go_back), [Lungs, Gills]);
}

#[test]
fn buoyancy_takes_the_weight_off_the_swim_and_quickens_it() {
    let feet_in_a_round = |run: &mut Run| {
        let explorer = run.explorer();
        run.world().entity_mut(explorer).remove::<Inside>().insert(Swimming { depth: 100.0, came_out_at: 100.0 });
        run.give(Loot::plain(LootKind::Treasure(TreasureKind::Bullion), 1, 90));
        (100.0 - run.walk(Vec2::NEG_Y).rounds(1).get::<Swimming>().depth).round()
    };
    assert_eq!(without_and_with(Power("buoyancy"), || Run::in_empty(Gills), feet_in_a_round), [6.0, 18.0]);
}

#[test]
fn a_second_life_is_given_once() {
    let die_twice = |run: &mut Run| {
        let explorer = run.edit(|health: &mut Health| *health = Health::full(20)).explorer();
        kill(run, explorer);
        let after_one = run.get::<Health>().now;
        kill(run, explorer);
        (after_one, run.outcome())
    };
    let died = Some(Outcome::Died(Cause::ACID));
    assert_eq!(without_and_with(Power("second_life"), || Run::in_empty(Throat), die_twice), [(0, died), (7, died)]);
}

#[test]
fn dread_tests_morale_at_the_first_blow() {
    let fleeing = |run: &mut Run| {
        run.muster(Species("giant_tapeworm"), 1, Vec2::X * 3.0);
        run.load(&[1, 11]).press(Deed::Thrust).wait(0.1).count::<Fleeing>()
    };
    assert_eq!(without_and_with(Power("dread"), || Run::in_empty(Throat), fleeing), [0, 1]);
}

#[test]
fn with_venom_a_roll_of_one_is_a_solid_hit() {
    let harm = |run: &mut Run| {
        let worm = run.muster(Species("giant_tapeworm"), 1, Vec2::X * 3.0)[0];
        40 - run.load(&[1, 7]).press(Deed::Thrust).wait(0.1).of::<Health>(worm).now
    };
    assert_eq!(without_and_with(Power("venom"), || Run::in_empty(Throat), harm), [1, 7]);
}

#[test]
fn no_wanderer_finds_one_who_is_shrouded() {
    let come = |run: &mut Run| {
        run.world().insert_resource(Wandering);
        run.wait(19.9).load(&[1, 1]).wait(0.2).count::<Creature>()
    };
    assert_eq!(without_and_with(Power("shroud"), || Run::in_empty(Throat), come), [1, 0]);
}

/// A test dive with an emigrant in reach of an explorer who has 5 hit points and a relic worth 150 gold.
fn parley(wants: Want, gives: Boon, cheats: bool, sisters_eaten: u32) -> (Run, Entity) {
    let mut run = Run::in_empty(Mouth);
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
    };
    let (site, Inside(place)) = (run.site(), run.get());
    run.world().resource_scope(|world, mut census: Mut<Census>| {
        her.settle(
            &mut world.commands(),
            (place, &site, Vec2::X * 4.0),
            &mut census,
            Rulebook::standard(),
            &mut Dice::new(1),
        );
    });
    run.world().flush();
    run.give(relic(Power("air"))).edit(|health: &mut Health| health.now = 5);
    let her = run.first::<Emigrant>();
    (run, her)
}

#[test]
fn she_has_one_more_hd_for_every_two_sisters_up_to_six() {
    let hd = |eaten| {
        let (mut run, her) = parley(Want::Gold, Boon::Silk, false, eaten);
        run.of::<Creature>(her).hd
    };
    assert_eq!([0, 1, 2, 5, 20].map(hd), [2, 2, 3, 4, 6]);
}

#[test]
fn she_keeps_to_her_web_until_she_is_struck() {
    let (mut run, her) = parley(Want::Gold, Boon::Silk, true, 0);
    let at = run.of::<Position>(her);
    assert!(run.wait(6.0).of::<Position>(her) == at && run.get::<Health>().now == 5);
    assert!(run.has_heard(|news| matches!(
        news,
        DiveMessage::Encounter(EncounterMessage::Parleyed { dealing: Dealing::Met, .. })
    )));
    assert_ne!(run.load(&[1]).press(Deed::Thrust).wait(2.0).of::<Position>(her), at);
}

#[test]
fn she_does_not_block_the_way() {
    let (mut run, _) = parley(Want::Gold, Boon::Silk, false, 0);
    assert!(run.walk(Vec2::X).wait(1.5).get::<Position>().x > 8.9);
}

#[test]
fn gold_buys_silk_once_and_only_if_there_is_enough() {
    let (mut run, her) = parley(Want::Gold, Boon::Silk, false, 0);
    run.world().resource_mut::<Party>().spent = 91;
    assert!(run.press(Deed::Bargain).wait(0.5).of::<Parley>(her).is_open());
    run.edit_loot(|loot| loot.gold = 241).press(Deed::Bargain).wait(0.5).press(Deed::Bargain).wait(0.5);
    assert_eq!((run.items(|it| it.gold()), run.lost(), run.get::<Sailor>().bandages), (90, 0, 3));
}

#[test]
fn an_honest_emigrant_hands_a_relic_back_and_a_cheat_must_be_killed_for_it() {
    let (mut run, _) = parley(Want::Relic, Boon::Directions, false, 0);
    let haul = run.press(Deed::Bargain).wait(0.1).items(|it| (it.relics().count(), it.is_charted()));
    assert!(haul == (1, true) && run.count::<Peaceful>() == 1);

    let (mut run, her) = parley(Want::Relic, Boon::Directions, true, 0);
    let haul = run.press(Deed::Bargain).wait(0.1).items(|it| (it.relics().count(), it.is_charted()));
    assert!(haul == (0, false) && run.count::<Peaceful>() == 0);
    kill(&mut run, her);
    assert!(run.world().query::<&Loot>().iter(run.world()).any(|loot| *loot == relic(Power("air"))));
}

#[test]
fn a_crewmate_buys_passage_to_a_relic_or_else_to_the_gills() {
    for (has_a_relic, goal) in [(true, Lungs), (false, Gills)] {
        let (mut run, _) = parley(Want::Crewmate, Boon::SafePassage, false, 0);
        let lungs = run.go_to(Lungs).get::<Inside>();
        run.world().spawn_batch(has_a_relic.then_some((relic(Power("dread")), Position(Vec2::ZERO), lungs)));
        assert_eq!(run.go_to(Mouth).press(Deed::Bargain).wait(0.5).organ(), Mouth);
        run.find_crew();
        assert_eq!((run.wait(0.1).press(Deed::Bargain).wait(0.1).organ(), run.count::<Sailor>()), (goal, 1));
    }
}
