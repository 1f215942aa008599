//! Tests that a game that is saved and loaded goes on exactly as one that is not.

use std::any::TypeId;

use bevy::prelude::*;

use crate::action::ai::stalking::KeepsAwake;
use crate::action::clock::Clock;
use crate::action::combat::harpoon::TargetRadius;
use crate::action::components::{Explorer, MovementModifiers, OfTheLeviathan, Position};
use crate::action::outcome::Outcome;
use crate::action::stats::Stats;
use crate::autopilot::Skills;
use crate::burrow::map::Page;
use crate::burrow::{self, Age, Annals};
use crate::campaign::{Historian, WorldSpec};
use crate::leviathan::record::Record;
use crate::rules::snapshot::{Column, Snapshot, SnapshotRecorder};
use crate::rules::{Dice, Seed};
use crate::save::format;

/// Makes a `World` with the plugins that `rules` adds.
fn world_with(rules: fn(&mut App)) -> World {
    let mut app = App::new();
    rules(&mut app);
    std::mem::take(app.world_mut())
}

/// Adds the plugins that simulate the burrow.
fn burrow_rules(app: &mut App) {
    app.add_plugins((burrow::plugin, burrow::map::plugin));
}

/// Adds the plugins that autoplay a dive.
fn leviathan_rules(app: &mut App) {
    app.add_plugins(crate::campaign::autoplay::plugin);
}

/// Saves a world to bytes, and loads it into a new one.
fn reloaded(world: &mut World, mut recorder: SnapshotRecorder, columns: &[Column], rules: fn(&mut App)) -> World {
    let snapshot = recorder.take(world, columns);
    let mut fresh = world_with(rules);
    format::decode::<Snapshot>(&format::encode(&snapshot)).unwrap().restore(&mut fresh, columns).unwrap();
    fresh
}

/// Asserts that every component of the entities marked `M` is either saved or worked out again after loading.
#[track_caller]
fn assert_nothing_is_left_out<M: Component>(world: &mut World, columns: &[Column]) {
    // These are worked out again after loading.
    let derived = [
        TypeId::of::<Stats>(),
        TypeId::of::<MovementModifiers>(),
        TypeId::of::<TargetRadius>(),
        TypeId::of::<KeepsAwake>(),
    ];
    let saved: Vec<TypeId> = columns.iter().map(|column| column.type_id).chain(derived).collect();
    for entity in world.query_filtered::<Entity, With<M>>().iter(world) {
        assert!(world.inspect_entity(entity).unwrap().all(|info| saved.contains(&info.type_id().unwrap())));
    }
}

#[test]
fn a_burrow_saved_and_loaded_at_random_chapters_ends_as_the_unbroken_one_does() {
    let (mut dice, columns) = (Dice::new(1), burrow::saved::columns());
    for seed in ["42", "7~12.3", "silk", "666"].map(Seed::from) {
        let (mut unbroken, mut world) = (world_with(burrow_rules), world_with(burrow_rules));
        burrow::play_history(&mut unbroken, &seed);
        burrow::found(&mut world, &seed);
        let mut recorder = SnapshotRecorder::default();
        while !world.resource::<Age>().is_over {
            recorder.take(&mut world, &columns);
            burrow::play_on(&mut world);
            assert_nothing_is_left_out::<burrow::model::OfTheBurrow>(&mut world, &columns);
            if dice.d(4) == 1 {
                world = reloaded(&mut world, std::mem::take(&mut recorder), &columns, burrow_rules);
            }
        }
        assert!(world.resource::<Annals>() == unbroken.resource::<Annals>(), "{seed}");
        assert!(world.resource::<Page>().digs == unbroken.resource::<Page>().digs, "{seed}");
    }
}

#[test]
fn a_run_saved_and_loaded_at_random_ticks_ends_as_the_unbroken_one_does() {
    let (mut dice, columns) = (Dice::new(2), crate::campaign::autoplay::columns());
    let mut historian = Historian::brief();
    let state = |world: &mut World| {
        let at = *world.query_filtered::<&Position, With<Explorer>>().single(world).unwrap();
        (*world.resource::<Clock>(), at, world.get_resource::<Outcome>().copied(), world.resource::<Record>().clone())
    };
    for seed in (0..12).map(Seed::from) {
        let [mut unbroken, mut world] = [(); 2].map(|()| world_with(leviathan_rules));
        for world in [&mut unbroken, &mut world] {
            crate::campaign::autoplay::embark(
                world,
                &WorldSpec::standard(seed.clone()),
                historian.bequest(&WorldSpec::standard(seed.clone())),
                Skills::default(),
            );
        }
        let mut recorder = SnapshotRecorder::default();
        while !unbroken.contains_resource::<Outcome>() {
            for _ in 0..dice.d(900) {
                crate::campaign::autoplay::tick(&mut unbroken);
                crate::campaign::autoplay::tick(&mut world);
            }
            assert_eq!(state(&mut world), state(&mut unbroken), "seed {seed}");
            assert_nothing_is_left_out::<OfTheLeviathan>(&mut world, &columns);
            // Half of the saves only bring an earlier snapshot up to date.
            if dice.d(2) == 1 {
                recorder.take(&mut world, &columns);
            } else {
                world = reloaded(&mut world, std::mem::take(&mut recorder), &columns, leviathan_rules);
            }
        }
    }
}
