//! The list of benchmarks, and the scripts that drive the game during each.

use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::Benchmark::{self, Frames};
use super::{BenchMetrics, LastFrame, needs_more_frames, round_to_tenths};
use crate::action::breath::Breath;
use crate::action::clock::Clock;
use crate::action::components::{InSite, Position};
use crate::action::health::Health;
use crate::action::site::Site;
use crate::burrow::{Era, History};
use crate::game::Screen::{self, Burrow, Leviathan};
use crate::game::burrow::playhead::{Playhead, jump_to_chapter_end, jump_to_entry};
use crate::game::input::RequestedActions;
use crate::game::input_action::InputAction;
use crate::game::modes::SeaPhase;
use crate::game::platform;
use crate::game::scene_setup::heist::{in_flood, near_guardian};
use crate::game::scene_setup::{player_entity_mut, set_up_melee};
use crate::game::screen::WorldSeed;
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::exploration::Visited;
use crate::save::SharedStore;

/// The seed of the largest burrow among the first 10,000, which lasts 29 years.
const LARGEST_BURROW_SEED: u64 = 7177;
/// The seed that the Act II benchmarks use.
pub(super) const LEVIATHAN_SEED: u64 = 42;
/// Seconds spent in each organ, which is about as long as it takes to run through one.
const SECONDS_PER_ORGAN: f32 = 3.0;
/// How many organs the `organs` benchmark stays in.
const ORGANS_TO_VISIT: usize = 8;
/// Frames for which the `openings` benchmark shows each screen, which is two seconds on most displays.
const FRAMES_PER_SCREEN: u32 = 120;
/// Frames for which each act of a new world is shown.
const FRAMES_PER_ACT: u32 = 4;

/// Every benchmark, with its name on the command line.
pub const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("floor", Benchmark::Floor),
    ("burrow", Frames(LARGEST_BURROW_SEED, Burrow, |world| seek_and_set_speed(world, 56, 4), play_burrow)),
    ("fight", Frames(LEVIATHAN_SEED, Leviathan, |world| set_up_melee(world, 1), sustain_fight)),
    ("guardian", Frames(LEVIATHAN_SEED, Leviathan, |world| _ = near_guardian(world, true, true), sustain_fight)),
    ("flood", Frames(LEVIATHAN_SEED, Leviathan, |world| _ = in_flood(world, Alarm::FLOOD), sustain_fight)),
    ("monsters", Frames(LARGEST_BURROW_SEED, Burrow, seek_age_of_monsters, play_burrow)),
    ("digging", Frames(LARGEST_BURROW_SEED, Burrow, |world| seek_and_set_speed(world, 0, 2), play_burrow)),
    ("scrubbing", Frames(LARGEST_BURROW_SEED, Burrow, |world| seek_and_set_speed(world, 116, 0), scrub_timeline)),
    ("organs", Frames(LEVIATHAN_SEED, Leviathan, |_| {}, tour_organs)),
    ("openings", Frames(0, Leviathan, |_| {}, open_screens_in_turn)),
    ("worlds", Frames(0, Screen::Title, |_| {}, cycle_through_worlds)),
    ("ticks", Benchmark::Ticks),
];

/// Pauses Act I's playback at the end of `chapter`, and raises its speed by `gear` steps.
fn seek_and_set_speed(world: &mut World, chapter: u32, gear: usize) {
    jump_to_chapter_end(world, chapter);
    world.resource_mut::<Playhead>().is_paused = true;
    world.resource_mut::<RequestedActions>().extend([InputAction::Faster].repeat(gear));
}

/// Pauses Act I's playback at the start of the Age of Monsters.
fn seek_age_of_monsters(world: &mut World) {
    seek_and_set_speed(world, u32::MAX, 0);
    let first = world.resource::<History>().entries.iter().position(|entry| matches!(entry.era, Era::Monsters(_)));
    jump_to_entry(world, first.expect("monsters come to every ruin"));
}

/// Lets Act I play, until it ends or enough frames have been timed.
fn play_burrow(world: &mut World, frame: u32) -> bool {
    let mut playhead = world.resource_mut::<Playhead>();
    playhead.is_paused = false;
    !playhead.is_finished && needs_more_frames(world, frame)
}

/// Drags the playhead back and forth, a season a frame, and now and then jumps it by half the age.
fn scrub_timeline(world: &mut World, frame: u32) -> bool {
    jump_to_chapter_end(world, ((frame + frame / 30 * 58) % 232).abs_diff(116));
    needs_more_frames(world, frame)
}

/// Sets the player's hit points to 999 and fills their lungs, so that they cannot die during a benchmark.
pub(super) fn keep_player_alive(world: &mut World) {
    player_entity_mut(world).get_mut::<Health>().expect("the explorer has health").now = 999;
    player_entity_mut(world).entry::<Breath>().and_modify(|mut breath| breath.left = breath.con);
}

/// Keeps the player alive in a fight, until enough frames have been timed.
fn sustain_fight(world: &mut World, frame: u32) -> bool {
    keep_player_alive(world);
    needs_more_frames(world, frame)
}

/// Teleports the player to an adjoining site every few seconds, preferring unvisited ones, and records each.
fn tour_organs(world: &mut World, _: u32) -> bool {
    keep_player_alive(world);
    let entered = world.resource::<BenchMetrics>().get("entered").and_then(|all| all.as_array()).map_or(0, Vec::len);
    if world.resource::<Clock>().seconds() > SECONDS_PER_ORGAN * (entered + 1) as f32 {
        let here = player_entity_mut(world).get::<InSite>().expect("the explorer has not left").0;
        let mut sites = world.query::<(Entity, &Site, Has<Visited>)>();
        let doors = &world.get::<Site>(here).expect("it is a site").doors;
        let beyond = sites.iter(world).filter(|(_, site, _)| doors.iter().any(|door| door.to == site.id));
        let (next, site, _) = beyond.min_by_key(|(_, site, is_seen)| (*is_seen, site.id)).expect("it has a door");
        let (at, name) = (site.push_out_of_walls(site.room.center(), 1.0), site.place.name());
        world.entity_mut(here).insert(Visited::default());
        player_entity_mut(world).insert((Position(at), InSite(next)));
        world.resource_mut::<BenchMetrics>().push("entered", name);
    }
    entered <= ORGANS_TO_VISIT
}

/// Goes through the screens of five worlds as a player does, and records the longest frame on each.
fn open_screens_in_turn(world: &mut World, frame: u32) -> bool {
    let (visit, frames_shown) = (frame / FRAMES_PER_SCREEN, frame % FRAMES_PER_SCREEN);
    let screens = [(Burrow, "burrow_ms"), (Screen::Sea, "sea_ms"), (Leviathan, "leviathan_ms")];
    let (number, (screen, series)) = (visit / 3, screens[visit as usize % 3]);
    let took = world.resource::<LastFrame>().0;
    if frames_shown == 0 && number < 5 {
        world.insert_resource(WorldSeed(u64::from(10 * number + 1).into()));
        world.resource_mut::<NextState<Screen>>().set(screen);
        world.resource_mut::<BenchMetrics>().push(series, 0.0);
    } else if frames_shown > 0 {
        let longest = &mut world.resource_mut::<BenchMetrics>().into_inner()[series][number as usize];
        *longest = longest.as_f64().map_or(took, |longest| longest.max(took)).into();
    }
    if (screen, frames_shown) == (Screen::Sea, FRAMES_PER_SCREEN / 4) {
        world.resource_mut::<NextState<SeaPhase>>().set(SeaPhase::Chase);
    }
    number < 5
}

/// When the current world's seed was chosen, for timing how long its act takes to appear.
#[derive(Resource)]
struct SeedChosenAt(Instant);

/// Opens both acts of 50 worlds in turn, recording load times, entity counts and memory.
/// Each act is timed from the choice of its seed until its second frame has been drawn.
fn cycle_through_worlds(world: &mut World, frame: u32) -> bool {
    let (number, screen) = (frame / FRAMES_PER_ACT / 2, [Burrow, Leviathan][(frame / FRAMES_PER_ACT % 2) as usize]);
    match (frame % FRAMES_PER_ACT, screen) {
        (0, _) => {
            world.insert_resource(WorldSeed(u64::from(number + 1).into()));
            world.resource_mut::<NextState<Screen>>().set(screen);
            world.insert_resource(SeedChosenAt(Instant::now()));
        }
        (2, _) => {
            let waited = round_to_tenths(world.resource::<SeedChosenAt>().0.elapsed().as_secs_f64() * 1000.0);
            world
                .resource_mut::<BenchMetrics>()
                .push(if screen == Burrow { "burrow_ms" } else { "leviathan_ms" }, waited);
            if screen == Burrow {
                jump_to_chapter_end(world, u32::MAX);
            }
        }
        (3, Leviathan) => {
            delete_earlier_saves(world);
            let entities = world.entities().count_spawned();
            let mut findings = world.resource_mut::<BenchMetrics>();
            findings.push("entities", entities);
            findings.push("memory_mb", platform::memory_usage() / 1_000_000);
        }
        _ => {}
    }
    number < 50
}

/// Deletes all saves but the latest. A benchmark's storage is in memory, where a player's would be on disk.
fn delete_earlier_saves(world: &World) {
    let mut store = world.resource::<SharedStore>().lock();
    for record in store.hall().iter().skip(1) {
        store.delete_world(record.id).expect("memory cannot fail");
    }
}
