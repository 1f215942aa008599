//! The list of benchmarks, and the scripts that drive the game during each.

use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::Trial::{self, Frames};
use super::{Findings, tenths};
use crate::action::clock::Clock;
use crate::action::components::{Inside, Position};
use crate::action::health::Health;
use crate::action::level::Site;
use crate::game::Screen::{self, Burrow, Leviathan};
use crate::game::arranging::{explorer, melee};
use crate::game::burrow::playhead::{Playhead, cut_to_end_of};
use crate::game::host;
use crate::game::input::Asked;
use crate::game::input_action::Action;
use crate::game::screen::WorldSeed;
use crate::leviathan::exploration::Visited;

/// How many frames a fixed-length benchmark times.
pub(super) const FRAMES: u32 = 300;
/// The seed of the largest burrow among the first 10,000, which lasts 29 years.
const LARGEST: u64 = 7177;
/// The seed that the Act II benchmarks use.
pub(super) const BEAST: u64 = 42;
/// Seconds spent in each organ, which is about as long as it takes to run through one.
const STAY: f32 = 3.0;
/// How many organs the `organs` benchmark stays in.
const ORGANS: usize = 8;
/// Frames for which each act of a new world is shown.
const GLIMPSE: u32 = 4;

/// Every benchmark, with its name on the command line.
pub const TRIALS: &[(&str, Trial)] = &[
    ("floor", Trial::Floor),
    ("burrow", Frames(LARGEST, Burrow, |world| play_from(world, 56, 4), watch)),
    ("fight", Frames(BEAST, Leviathan, |world| melee(world, 1), fight)),
    ("digging", Frames(LARGEST, Burrow, |world| play_from(world, 0, 2), watch)),
    ("scrubbing", Frames(LARGEST, Burrow, |world| play_from(world, 116, 0), scrub)),
    ("organs", Frames(BEAST, Leviathan, |_| {}, go_from_organ_to_organ)),
    ("worlds", Frames(0, Screen::Title, |_| {}, begin_world_after_world)),
    ("ticks", Trial::Ticks),
];

/// Pauses Act I's playback at the end of `chapter`, and raises its speed by `gear` steps.
fn play_from(world: &mut World, chapter: u32, gear: usize) {
    cut_to_end_of(world, chapter);
    world.resource_mut::<Playhead>().is_paused = true;
    world.resource_mut::<Asked>().extend([Action::Faster].repeat(gear));
}

/// Lets Act I play, until it ends or enough frames have been timed.
fn watch(world: &mut World, frame: u32) -> bool {
    let mut playhead = world.resource_mut::<Playhead>();
    playhead.is_paused = false;
    frame < FRAMES && !playhead.is_finished
}

/// Drags the playhead back and forth, a season a frame, and now and then jumps it by half the age.
fn scrub(world: &mut World, frame: u32) -> bool {
    cut_to_end_of(world, ((frame + frame / 30 * 58) % 232).abs_diff(116));
    frame < FRAMES
}

/// Sets the player's hit points to 999, so that they cannot die during a benchmark.
pub(super) fn keep_alive(world: &mut World) {
    explorer(world).get_mut::<Health>().expect("the explorer has health").now = 999;
}

/// Keeps the player alive in a fight, until enough frames have been timed.
fn fight(world: &mut World, frame: u32) -> bool {
    keep_alive(world);
    frame < FRAMES
}

/// Teleports the player to an adjoining site every few seconds, preferring unvisited ones, and records each.
fn go_from_organ_to_organ(world: &mut World, _: u32) -> bool {
    keep_alive(world);
    let entered = world.resource::<Findings>().get("entered").and_then(|all| all.as_array()).map_or(0, Vec::len);
    if world.resource::<Clock>().seconds() > STAY * (entered + 1) as f32 {
        let here = explorer(world).get::<Inside>().expect("the explorer has not left").0;
        let mut sites = world.query::<(Entity, &Site, Has<Visited>)>();
        let doors = &world.get::<Site>(here).expect("it is a site").doors;
        let beyond = sites.iter(world).filter(|(_, site, _)| doors.iter().any(|door| door.to == site.id));
        let (next, site, _) = beyond.min_by_key(|(_, site, is_seen)| (*is_seen, site.id)).expect("it has a door");
        let (at, name) = (site.settle(site.room.center(), 1.0), site.place.name());
        world.entity_mut(here).insert(Visited::default());
        explorer(world).insert((Position(at), Inside(next)));
        world.resource_mut::<Findings>().push("entered", name);
    }
    entered <= ORGANS
}

/// When the current world's seed was chosen, for timing how long its act takes to appear.
#[derive(Resource)]
struct Chosen(Instant);

/// Opens both acts of 50 worlds in turn, recording load times, entity counts and memory.
/// Each act is timed from the choice of its seed until its second frame has been drawn.
fn begin_world_after_world(world: &mut World, frame: u32) -> bool {
    let (number, screen) = (frame / GLIMPSE / 2, [Burrow, Leviathan][(frame / GLIMPSE % 2) as usize]);
    match (frame % GLIMPSE, screen) {
        (0, _) => {
            world.insert_resource(WorldSeed(u64::from(number + 1).into()));
            world.resource_mut::<NextState<Screen>>().set(screen);
            world.insert_resource(Chosen(Instant::now()));
        }
        (2, _) => {
            let waited = tenths(world.resource::<Chosen>().0.elapsed().as_secs_f64() * 1000.0);
            world.resource_mut::<Findings>().push(if screen == Burrow { "burrow_ms" } else { "leviathan_ms" }, waited);
            if screen == Burrow {
                cut_to_end_of(world, u32::MAX);
            }
        }
        (3, Leviathan) => {
            let entities = world.entities().count_spawned();
            let mut findings = world.resource_mut::<Findings>();
            findings.push("entities", entities);
            findings.push("memory_mb", host::memory() / 1_000_000);
        }
        _ => {}
    }
    number < 50
}
