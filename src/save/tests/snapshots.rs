//! A game that is saved and loaded goes on exactly as one that is not.

use std::any::TypeId;

use bevy::prelude::*;

use crate::burrow::page::Page;
use crate::burrow::{self, Age, Annals};
use crate::legacy::Historian;
use crate::leviathan::autopilot::{self, Skills};
use crate::leviathan::outcome::Outcome;
use crate::leviathan::record::Record;
use crate::leviathan::sailor::Explorer;
use crate::leviathan::{self, Clock, OfTheLeviathan, movement::Position};
use crate::rules::snapshot::{Column, Snapshot, SnapshotRecorder};
use crate::rules::{Dice, Rulebook, Seed};
use crate::save::format;

fn world_with(rules: fn(&mut App)) -> World {
    let mut app = App::new();
    rules(&mut app);
    std::mem::take(app.world_mut())
}

fn burrow_rules(app: &mut App) {
    app.add_plugins((burrow::plugin, burrow::page::plugin));
}

fn leviathan_rules(app: &mut App) {
    app.add_plugins(leviathan::plugin);
}

/// Saves a world to bytes, and loads it into a new one.
fn reloaded(world: &mut World, mut recorder: SnapshotRecorder, columns: &[Column], rules: fn(&mut App)) -> World {
    let snapshot = recorder.take(world, columns);
    let mut fresh = world_with(rules);
    format::decode::<Snapshot>(&format::encode(&snapshot)).unwrap().restore(&mut fresh, columns).unwrap();
    fresh
}

#[track_caller]
fn assert_nothing_is_left_out<M: Component>(world: &mut World, columns: &[Column]) {
    let saved: Vec<TypeId> = columns.iter().map(|column| column.type_id).collect();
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
            assert_nothing_is_left_out::<burrow::OfTheBurrow>(&mut world, &columns);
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
    let (mut dice, columns) = (Dice::new(2), leviathan::saved::columns());
    let mut historian = Historian::brief(Rulebook::standard());
    let state = |world: &mut World| {
        let at = *world.query_filtered::<&Position, With<Explorer>>().single(world).unwrap();
        (*world.resource::<Clock>(), at, world.get_resource::<Outcome>().copied(), world.resource::<Record>().clone())
    };
    for seed in (0..12).map(Seed::from) {
        let [mut unbroken, mut world] = [(); 2].map(|()| world_with(leviathan_rules));
        for world in [&mut unbroken, &mut world] {
            autopilot::embark(world, &seed, historian.bequest(&seed), Skills::default());
        }
        let mut recorder = SnapshotRecorder::default();
        while !unbroken.contains_resource::<Outcome>() {
            for _ in 0..dice.d(900) {
                autopilot::tick(&mut unbroken);
                autopilot::tick(&mut world);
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
