//! Tests that a game that is saved and loaded goes on exactly as one that is not.

use std::any::TypeId;

use bevy::prelude::*;

use crate::action::ai::pursuit::KeepsCreaturesAwake;
use crate::action::clock::Clock;
use crate::action::combat::harpoon::TargetRadius;
use crate::action::components::{DiveEntity, MovementModifiers, Player, Position};
use crate::action::outcome::DiveOutcome;
use crate::action::stats::Stats;

use crate::burrow::map::BurrowMap;
use crate::burrow::{self, BurrowState, History};
use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::leviathan::run_stats::RunStats;
use crate::rules::snapshot::{Snapshot, SnapshotColumn, SnapshotRecorder};
use crate::rules::{Dice, Seed};
use crate::save::format;

/// Makes a `World` with the plugins that `rules` adds.
fn world_with(rules: fn(&mut App)) -> World {
    let mut app = App::new();
    rules(&mut app);
    std::mem::take(app.world_mut())
}

/// Adds the plugins that simulate the burrow.
fn add_burrow_plugins(app: &mut App) {
    app.add_plugins((burrow::plugin, burrow::map::plugin));
}

/// Adds the plugins that autoplay a dive.
fn add_leviathan_plugins(app: &mut App) {
    app.add_plugins(crate::campaign::autoplay::plugin);
}

/// Saves a world to bytes, and loads it into a new one.
fn save_and_reload(
    world: &mut World,
    mut recorder: SnapshotRecorder,
    columns: &[SnapshotColumn],
    rules: fn(&mut App),
) -> World {
    let snapshot = recorder.take(world, columns);
    let mut fresh = world_with(rules);
    format::decode::<Snapshot>(&format::encode(&snapshot)).unwrap().restore(&mut fresh, columns).unwrap();
    fresh
}

/// Asserts that every component of the entities marked `M` is either saved or worked out again after loading.
#[track_caller]
fn assert_all_components_saved<M: Component>(world: &mut World, columns: &[SnapshotColumn]) {
    // These are worked out again after loading.
    let derived = [
        TypeId::of::<Stats>(),
        TypeId::of::<MovementModifiers>(),
        TypeId::of::<TargetRadius>(),
        TypeId::of::<KeepsCreaturesAwake>(),
    ];
    let saved: Vec<TypeId> = columns.iter().map(|column| column.type_id).chain(derived).collect();
    for entity in world.query_filtered::<Entity, With<M>>().iter(world) {
        assert!(world.inspect_entity(entity).unwrap().all(|info| saved.contains(&info.type_id().unwrap())));
    }
}

#[test]
fn a_burrow_saved_and_loaded_at_random_chapters_ends_as_the_unbroken_one_does() {
    let (mut dice, columns) = (Dice::new(1), burrow::saved::saved_columns());
    for seed in ["42", "7~12.3", "silk", "666"].map(Seed::from) {
        let (mut unbroken, mut world) = (world_with(add_burrow_plugins), world_with(add_burrow_plugins));
        burrow::play_whole_history(&mut unbroken, &seed);
        burrow::start_burrow_history(&mut world, &seed);
        let mut recorder = SnapshotRecorder::default();
        while !world.resource::<BurrowState>().is_over {
            recorder.take(&mut world, &columns);
            burrow::play_next_chapter(&mut world);
            assert_all_components_saved::<burrow::model::BurrowEntity>(&mut world, &columns);
            if dice.d(4) == 1 {
                world = save_and_reload(&mut world, std::mem::take(&mut recorder), &columns, add_burrow_plugins);
            }
        }
        assert!(world.resource::<History>() == unbroken.resource::<History>(), "{seed}");
        assert!(world.resource::<BurrowMap>().digs == unbroken.resource::<BurrowMap>().digs, "{seed}");
    }
}

#[test]
fn a_run_saved_and_loaded_at_random_ticks_ends_as_the_unbroken_one_does() {
    let (mut dice, columns) = (Dice::new(2), crate::campaign::autoplay::snapshot_columns());
    let mut historian = HeadlessBurrow::without_map();
    let state = |world: &mut World| {
        let at = *world.query_filtered::<&Position, With<Player>>().single(world).unwrap();
        (
            *world.resource::<Clock>(),
            at,
            world.get_resource::<DiveOutcome>().copied(),
            world.resource::<RunStats>().clone(),
        )
    };
    for seed in (0..12).map(Seed::from) {
        let [mut unbroken, mut world] = [(); 2].map(|()| world_with(add_leviathan_plugins));
        for world in [&mut unbroken, &mut world] {
            crate::campaign::autoplay::start_autopilot_dive(
                world,
                &WorldSpec::standard(seed.clone()),
                historian.bequest(&WorldSpec::standard(seed.clone())),
                default(),
            );
        }
        let mut recorder = SnapshotRecorder::default();
        while !unbroken.contains_resource::<DiveOutcome>() {
            for _ in 0..dice.d(900) {
                crate::campaign::autoplay::tick(&mut unbroken);
                crate::campaign::autoplay::tick(&mut world);
            }
            assert_eq!(state(&mut world), state(&mut unbroken), "seed {seed}");
            assert_all_components_saved::<DiveEntity>(&mut world, &columns);
            // Half of the saves only bring an earlier snapshot up to date.
            if dice.d(2) == 1 {
                recorder.take(&mut world, &columns);
            } else {
                world = save_and_reload(&mut world, std::mem::take(&mut recorder), &columns, add_leviathan_plugins);
            }
        }
    }
}
