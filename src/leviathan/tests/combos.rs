//! Tests that each combination does more than its parts, and is reported for the codex.

use bevy::prelude::*;

use crate::action::ai::creature::Pursuit;
use crate::action::air_supply::AirPocket;
use crate::action::breath::{Breath, SiteAir};
use crate::action::combat::statuses::Burning;
use crate::action::components::{Facing, InSite, Position};
use crate::action::effect_events::RunEffect;
use crate::action::health::Health;
use crate::action::input::ActorAction;
use crate::action::items::torches::Torch;
use crate::content::EffectAction::*;
use crate::content::OrganKind::*;
use crate::content::OrganKind::{Gills, Mouth};
use crate::content::{AirQuality, EffectAction, OrganKind, PatchDef, PatchKind};
use crate::leviathan::combos::Combo;
use crate::leviathan::features::patch::FloorPatch;
use crate::leviathan::fixture::TestDive;
use crate::leviathan::messages::DiveMessage;
use crate::leviathan::organs::gills::GillWall;
use crate::rules::Dice;

/// Where the foe stands.
const AHEAD: Vec2 = Vec2::new(7.0, 0.0);

/// One part of a combination.
type Part = fn(&mut TestDive, Entity);

/// Plays each part alone and then both, on a fresh foe, and checks that both do more harm than the two added up.
#[track_caller]
fn assert_more_than_parts(combo: Combo, organ: OrganKind, species: &'static str, seconds: f32, parts: [Part; 2]) {
    let [first, second, both] = [&parts[..1], &parts[1..], &parts[..]].map(|parts| {
        let mut run = TestDive::in_quiet_organ(organ);
        let foe = run.edit(|health: &mut Health| *health = Health::full(500)).spawn_dummy(species, AHEAD);
        parts.iter().for_each(|part| part(&mut run, foe));
        (run.wait(seconds).harm_to(foe), has_found(&mut run, combo))
    });
    assert!(both.0 > first.0 + second.0, "{combo:?}: {} against {} and {}", both.0, first.0, second.0);
    assert_eq!([first.1, second.1, both.1], [false, false, true], "{combo:?}");
}

/// Whether a combination has been reported.
fn has_found(run: &mut TestDive, combo: Combo) -> bool {
    run.has_message(|message| *message == DiveMessage::Combo(combo))
}

/// Spawns something in the explorer's site.
fn place(run: &mut TestDive, thing: impl Bundle, at: Vec2) {
    let inside = run.get::<InSite>();
    run.world().spawn((thing, Position(at), inside));
}

/// Sets the air of the explorer's site.
fn set_air(run: &mut TestDive, air: AirQuality) {
    let InSite(site) = run.get();
    run.world().entity_mut(site).insert(SiteAir(air));
}

/// Does something to one foe.
fn afflict(run: &mut TestDive, foe: Entity, action: EffectAction, amount: f32) {
    let bearer = run.explorer();
    run.world().trigger(RunEffect { bearer, ..RunEffect::on(foe, action, amount) });
    run.world().flush();
}

const SPILL_OIL: Part = |run, _| _ = run.cause(SpillOil, 12.0, 9.0, 3.0);
const IGNITE: Part = |run, foe| afflict(run, foe, Ignite, 4.0);
const SNARE: Part = |run, foe| afflict(run, foe, Snare, 20.0);

#[test]
fn a_dropped_torch_makes_a_grease_fire_of_oil() {
    let torch: Part = |run, _| place(run, Torch { is_lit: true, ..default() }, AHEAD - Vec2::Y * 2.5);
    assert_more_than_parts(Combo::GreaseFire, Mouth, "undead_sailor", 6.0, [SPILL_OIL, torch]);
}

#[test]
fn a_snare_burns_in_a_flash() {
    assert_more_than_parts(Combo::FlashFire, Mouth, "undead_sailor", 5.0, [SNARE, IGNITE]);
}

#[test]
fn fire_spreads_through_a_crowd_and_then_ends() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let crowd = [0.0, 2.0, 9.0].map(|aside| run.spawn_dummy("undead_sailor", AHEAD + Vec2::Y * (aside - 4.0)));
    IGNITE(&mut run, crowd[0]);
    assert_eq!(run.wait(4.5).count::<Burning>(), 0);
    assert_eq!(crowd.map(|foe| run.harm_to(foe) > 0), [true, true, false]);
    assert!(has_found(&mut run, Combo::Wildfire));
}

#[test]
fn good_air_doubles_a_fire() {
    assert_more_than_parts(
        Combo::Bellows,
        Mouth,
        "undead_sailor",
        5.0,
        [|run, _| set_air(run, AirQuality::Good), IGNITE],
    );
}

#[test]
fn fire_burns_under_water_only_in_a_pocket_of_air() {
    let light_under_water: Part = |run, foe| {
        set_air(run, AirQuality::None);
        IGNITE(run, foe);
    };
    assert_more_than_parts(
        Combo::FireUnderWater,
        Mouth,
        "undead_sailor",
        5.0,
        [|run, _| _ = run.cause(SetAir, 12.0, 9.0, 3.0), light_under_water],
    );
}

#[test]
fn a_burning_foe_lights_gas() {
    let gas: Part = |run, _| place(run, FloorPatch(PatchDef { kind: PatchKind::Gas, radius: 3.0 }), AHEAD);
    assert_more_than_parts(Combo::WalkingFuse, Mouth, "undead_sailor", 5.0, [gas, IGNITE]);
}

#[test]
fn a_burning_foe_lights_yolk() {
    let wade: Part = |run, foe| {
        let site = run.site();
        let at =
            site.tiles.iter().min_by(|a, b| a.1.pool.max(a.1.solid).total_cmp(&b.1.pool.max(b.1.solid))).unwrap().0;
        run.world().entity_mut(foe).insert(Position(at.as_vec2()));
    };
    let light_ashore: Part = |run, foe| {
        if run.component_of::<Position>(foe).0 == AHEAD {
            let site = run.site();
            let shore = site.find_open_spot(&mut Dice::new(0), |at| site.shore_distance(at));
            run.world().entity_mut(foe).insert(Position(shore));
        }
        IGNITE(run, foe);
    };
    assert_more_than_parts(Combo::Omelette, EggCavity, "undead_sailor", 5.0, [wade, light_ashore]);
}

#[test]
fn a_flame_sets_a_keg_off_early() {
    assert_more_than_parts(
        Combo::ShortFuse,
        Mouth,
        "undead_sailor",
        0.6,
        [IGNITE, |run, _| _ = run.cause(SetKeg, 3.0, 9.0, 4.0)],
    );
}

#[test]
fn a_keg_opens_the_wall_of_the_gills() {
    let mut run = TestDive::in_quiet_organ(Gills);
    let (wall, inward) = run.site().exit_wall.unwrap();
    run.stand_at(wall + inward * 8.0).edit(|facing: &mut Facing| facing.0 = -inward);
    let world = run.cause(SetKeg, 3.0, 8.0, 4.0).wait(1.1).load_dice(&[4, 4, 4]).wait(0.2).world();
    assert!(world.query::<&GillWall>().iter(world).any(|wall| wall.is_open));
    assert!(has_found(&mut run, Combo::Demolition));
}

#[test]
fn no_blow_glances_off_a_helpless_foe() {
    let thrust: Part =
        |run, _| _ = run.stand_at(AHEAD - Vec2::X * 3.0).wait(0.1).load_dice(&[1, 7]).press(ActorAction::Thrust);
    assert_more_than_parts(Combo::SittingDuck, Mouth, "crustacean", 0.1, [SNARE, thrust]);
}

#[test]
fn a_foe_that_is_thrown_against_a_wall_is_hurt() {
    let by_the_wall: Part = |run, foe| {
        let wall = run.site().raycast(Vec2::ZERO, Vec2::X, 99.0);
        run.world().entity_mut(foe).insert(Position(Vec2::X * (wall - 1.5)));
    };
    assert_more_than_parts(
        Combo::HardLanding,
        Mouth,
        "undead_sailor",
        0.5,
        [by_the_wall, |run, foe| afflict(run, foe, Shove, 4.0)],
    );
}

#[test]
fn a_foe_bleeds_faster_as_it_flees() {
    let frighten: Part = |run, foe| {
        run.world().entity_mut(foe).insert(Pursuit::default());
        afflict(run, foe, Frighten, 20.0);
    };
    assert_more_than_parts(
        Combo::BloodTrail,
        Mouth,
        "crazed_sailor",
        3.0,
        [|run, foe| afflict(run, foe, Bleed, 6.0), frighten],
    );
}

#[test]
fn a_snared_foe_cannot_reach_air() {
    let flood: Part = |run, foe| {
        set_air(run, AirQuality::None);
        place(run, AirPocket { radius: 3.0 }, AHEAD + Vec2::Y * 5.0);
        run.world().entity_mut(foe).insert(Breath { left: 0, ..Breath::full(1) });
    };
    assert_more_than_parts(Combo::WeightedNet, Mouth, "crazed_sailor", 3.0, [flood, SNARE]);
}

#[test]
fn a_snared_foe_cannot_leave_acid() {
    let in_acid: Part = |run, foe| {
        place(run, FloorPatch(PatchDef { kind: PatchKind::Acid, radius: 1.5 }), AHEAD);
        run.world().entity_mut(foe).insert(Pursuit::default());
    };
    assert_more_than_parts(Combo::AcidBath, Mouth, "undead_sailor", 2.5, [in_acid, SNARE]);
}
