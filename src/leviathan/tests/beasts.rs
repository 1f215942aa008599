//! Tests whole beasts: their tables' odds, and what holds in any dive.

use bevy::prelude::*;
use proptest::prelude::*;

use crate::action::components::{Body, Immobile, InSite, Position};
use crate::action::health::Health;
use crate::action::input::ActorAction;
use crate::action::site::Site;
use crate::content::{AirQuality, CreatureId, GuardKind, OrganKind, Rulebook, Stocking, TreasureKind};
use crate::leviathan::anatomy::Anatomy;
use crate::leviathan::fixture::TestDive;
use crate::leviathan::stocking::StockedGroup;
use crate::rules::{Dice, Seed};
use crate::testing::{assert_odds, proptest_cases};

/// Asserts that each kind is rolled about as often as its share of a die's faces.
#[track_caller]
fn assert_table_odds<T: PartialEq + std::fmt::Debug>(rolled: impl Iterator<Item = T>, faces: &[(T, u32)]) {
    let rolled: Vec<T> = rolled.collect();
    let sides: u32 = faces.iter().map(|(_, faces)| faces).sum();
    for (kind, faces) in faces {
        let hits = rolled.iter().filter(|each| *each == kind).count();
        assert_odds(&format!("{kind:?}"), hits, rolled.len(), f64::from(*faces) / f64::from(sides));
    }
}

#[test]
fn ten_thousand_beasts_match_their_tables() {
    use OrganKind::*;
    let beasts: Vec<Anatomy> = (0..10_000).map(|seed| Anatomy::roll(&Seed::from(seed), Rulebook::standard())).collect();
    let organs = || beasts.iter().flat_map(|beast| &beast.organs);
    let treasures = || organs().flat_map(|organ| &organ.contents.treasures);
    let has_wreck = |kind| organs().filter(move |organ| organ.kind == kind).map(|organ| organ.contents.wreck.is_some());
    let wreck_sizes = |kind| {
        organs().filter(move |organ| organ.kind == kind).filter_map(|organ| Some(organ.contents.wreck?.treasures))
    };
    let monsters = || {
        let stocked = organs().filter(|organ| organ.contents.stocking == Stocking::Monster && organ.kind != Veins);
        stocked.map(|organ| organ.contents.creatures[0])
    };

    assert_table_odds(beasts.iter().map(|beast| beast.sentient), &[(true, 1), (false, 3)]);
    assert_table_odds(
        beasts.iter().map(|beast| beast.organs.len()),
        &(9..=18).map(|count| (count, 1)).collect::<Vec<_>>(),
    );
    assert_table_odds(
        organs().filter(|organ| organ.extra).map(|organ| organ.kind),
        &[(Bowels, 5), (Heart, 1), (Gills, 1), (Veins, 1), (EggCavity, 1), (AirBladder, 1)],
    );
    assert_table_odds(
        beasts.iter().flat_map(|beast| &beast.passages).filter_map(|passage| passage.vein_feet),
        &[20, 30, 40, 50, 60, 70].map(|feet| (feet, 1)),
    );
    assert_table_odds(
        organs().map(|organ| organ.contents.stocking),
        &[(Stocking::Empty, 5), (Stocking::Monster, 1), (Stocking::Treasure, 1), (Stocking::GuardedTreasure, 1)],
    );
    assert_table_odds(has_wreck(Stomach), &[(true, 25), (false, 75)]);
    assert_table_odds(has_wreck(Bowels), &[(true, 33), (false, 67)]);
    assert_table_odds(wreck_sizes(Stomach), &[(2, 1), (3, 1)]);
    assert_table_odds(wreck_sizes(Bowels), &[(2, 1), (3, 1), (4, 1), (5, 1)]);
    assert_table_odds(monsters().map(|band| band.dead), &[(true, 1), (false, 5)]);
    assert_table_odds(
        monsters().map(|band| band.species),
        &[
            CreatureId("crazed_sailor"),
            CreatureId("giant_tapeworm"),
            CreatureId("crustacean"),
            CreatureId("giant_isopod"),
            CreatureId("berserk_whale"),
        ]
        .map(|species| (species, 1)),
    );
    assert_table_odds(
        treasures().map(|treasure| treasure.kind),
        &[
            (TreasureKind::Bullion, 4),
            (TreasureKind::TradeGoods, 2),
            (TreasureKind::Arms, 1),
            (TreasureKind::Artifact, 1),
        ],
    );
    assert_table_odds(
        treasures().filter_map(|treasure| treasure.guard),
        &[(GuardKind::Squatter, 3), (GuardKind::Cursed, 1), (GuardKind::Trapped, 1), (GuardKind::Wanted, 1)],
    );
    assert_table_odds(
        treasures().filter_map(|treasure| treasure.squatter).map(|StockedGroup { species, .. }| species),
        &[
            CreatureId("sea_snake"),
            CreatureId("undead_sailor"),
            CreatureId::MIMIC,
            CreatureId("giant_squid"),
            CreatureId("giant_isopod"),
            CreatureId("ghost"),
        ]
        .map(|species| (species, 1)),
    );
    for organ in organs() {
        let air = match organ.kind {
            Throat | Lungs | AirBladder => AirQuality::Good,
            Veins => AirQuality::None,
            Mouth | Stomach | Bowels | Gills | Heart | EggCavity => AirQuality::Thin,
        };
        assert_eq!(organ.air, air);
    }
}

/// Plays random inputs among a crowd, asserts that nobody is ever in a wall, and returns each body's final state.
fn play_random_inputs(seed: u64, organ: OrganKind) -> Vec<(u32, Position, Health)> {
    let mut run = TestDive::from_seed(seed);
    let mut hands = Dice::new(seed);
    let site = run.go_to(organ).site();
    let start = site.find_open_spot(&mut hands, |_| 0.0);
    run.stand_at(start).edit(|health: &mut Health| *health = Health::full(900));
    run.recruit_crewmate();
    for _ in 0..3 {
        let species = *hands.pick(&Rulebook::standard().bestiary.keys().copied().collect::<Vec<_>>());
        run.spawn_creatures(species, hands.d(3), site.find_open_spot(&mut hands, |_| 0.0));
    }
    let mut bodies = run.world().query_filtered::<(&Body, &Position, &Health, Option<&InSite>), Without<Immobile>>();
    for _ in 0..60 {
        use ActorAction::*;
        let deed = *hands.pick(&[Thrust, Throw, Dodge, Loot, Bargain, Drop, Torch, ThrowTorch, Bandage]);
        run.walk(hands.direction()).press(deed).wait(hands.between(0.1, 1.2));
        let world = &*run.world();
        for (body, position, _, inside) in bodies.iter(world) {
            let clearance = inside.map(|inside| world.get::<Site>(inside.0).unwrap().clearance(position.0));
            assert!(
                clearance.is_none_or(|clearance| clearance > body.wall_collision_radius() / 2.0),
                "{body:?} at {position:?}"
            );
        }
    }
    let in_order = bodies.iter(run.world()).sort_by_key::<&Body, _>(|body| body.number);
    in_order.map(|(body, position, health, _)| (body.number, *position, *health)).collect()
}

proptest! {
    #![proptest_config(proptest_cases(16))]

    #[test]
    fn mashing_never_puts_anyone_in_a_wall_and_the_same_hands_make_the_same_run(seed: u64, organ in 0..8_usize) {
        let organ = Rulebook::standard().leviathan.organs[organ];
        prop_assert_eq!(play_random_inputs(seed, organ), play_random_inputs(seed, organ));
    }
}
