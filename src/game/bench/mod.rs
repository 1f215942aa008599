//! `silkmaw bench`: times the heaviest scenes, and an empty one to judge them by.

mod benchmarks;
mod crowd;
#[cfg(not(target_arch = "wasm32"))]
pub mod floor;
#[cfg(not(target_arch = "wasm32"))]
pub mod offscreen;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use serde_json::{Map, Value, json};

pub use benchmarks::BENCHMARKS;

use super::{LaunchOptions, Screen};

/// Frames at the start that are not timed, while shaders are compiled and sounds are made.
const WARM_UP_FRAMES: u32 = 120;
/// The fewest frames that a benchmark of no set length times.
const TIMED_FRAMES: u32 = 300;
/// The fewest seconds that it times, so that a fast machine sees as much of the scene.
const TIMED_SECONDS: f32 = 5.0;

/// A function that drives a benchmark in each frame, counted from 0, and returns whether to go on.
type FrameScript = fn(&mut World, u32) -> bool;

/// One of the benchmarks that `silkmaw bench` can run.
#[derive(Clone, Copy)]
pub enum Benchmark {
    /// Times frames of a bare tilemap, as a baseline.
    Floor,
    /// Times frames of the game, given a seed, a screen, a setup function and a script.
    Frames(u64, Screen, fn(&mut World), FrameScript),
    /// Times fixed ticks, with no window.
    Ticks,
}

/// The JSON fields that a benchmark's script records, besides the frame times.
#[derive(Resource, Default, Deref, DerefMut)]
struct BenchMetrics(Map<String, Value>);

/// When the warm-up ended.
#[derive(Resource)]
struct TimingBegan(Instant);

/// The milliseconds that the frame before this one took.
#[derive(Resource)]
struct LastFrame(f64);

/// Whether a benchmark that has timed so many frames should go on.
fn needs_more_frames(world: &mut World, frame: u32) -> bool {
    frame < TIMED_FRAMES || world.resource::<TimingBegan>().0.elapsed().as_secs_f32() < TIMED_SECONDS
}

impl BenchMetrics {
    /// Appends a value to the named JSON array, creating it if need be.
    fn push(&mut self, series: &str, figure: impl Into<Value>) {
        self.entry(series).or_insert(json!([])).as_array_mut().expect("a series is a list").push(figure.into());
    }
}

impl Benchmark {
    /// Looks a benchmark up by name, ignoring case.
    pub fn from_name(name: &str) -> Option<Self> {
        BENCHMARKS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, trial)| *trial)
    }

    /// Runs the benchmark and reports one JSON object. `Floor` has no game, and is run by [`run_floor_benchmark`].
    pub fn run(
        self,
        open: impl FnOnce(LaunchOptions) -> App,
        report: impl Fn(String) + Send + Sync + 'static,
    ) -> AppExit {
        match self {
            Self::Floor => return AppExit::error(),
            Self::Ticks => report(crowd::measure_tick_cost().to_string()),
            Self::Frames(seed, screen, set_up, direct) => {
                let mut app = open(LaunchOptions::new(seed.into(), screen));
                app.insert_resource(super::platform::open_audio_output());
                return time_frames(app, set_up, direct, report);
            }
        }
        AppExit::Success
    }
}

/// Times the baseline of one bare tilemap, in a window or offscreen at a size, and reports one JSON object.
#[cfg(not(target_arch = "wasm32"))]
pub fn run_floor_benchmark(offscreen: Option<UVec2>, report: impl Fn(String) + Send + Sync + 'static) -> AppExit {
    use bevy::core_pipeline::CorePipelinePlugin;

    use super::core_pipeline::Core2dOnlyPlugin;
    use super::engine::{windowed_plugins, windowless_plugins};

    let (mut app, engine) = (App::new(), if offscreen.is_some() { windowless_plugins() } else { windowed_plugins() });
    app.add_plugins(engine.disable::<Core2dOnlyPlugin>().add_after::<Core2dOnlyPlugin>(CorePipelinePlugin));
    match offscreen {
        Some(size) => app.add_plugins(offscreen::plugin(size)),
        None => app.insert_resource(bevy::winit::WinitSettings::continuous()),
    };
    app.add_plugins(floor::plugin);
    time_frames(app, |_| {}, needs_more_frames, report)
}

/// Runs the app, timing each frame after the warm-up until the script stops, and reports the results as JSON.
fn time_frames(
    mut app: App,
    set_up: fn(&mut World),
    direct: FrameScript,
    report: impl Fn(String) + Send + Sync + 'static,
) -> AppExit {
    let stopwatch = move |world: &mut World, mut frame: Local<u32>, mut marks: Local<Vec<Instant>>| {
        *frame += 1;
        if *frame == WARM_UP_FRAMES - 20 {
            set_up(world);
        }
        let Some(counted) = frame.checked_sub(WARM_UP_FRAMES) else { return };
        let took = marks.last().map_or(0.0, |last| last.elapsed().as_secs_f64() * 1000.0);
        world.insert_resource(LastFrame(round_to_tenths(took)));
        marks.push(Instant::now());
        world.get_resource_or_insert_with(|| TimingBegan(marks[0]));
        if !direct(world, counted) {
            let mut findings = std::mem::take(&mut world.resource_mut::<BenchMetrics>().0);
            findings.extend(frame_time_stats(&marks));
            report(Value::from(findings).to_string());
            world.write_message(AppExit::Success);
        }
    };
    app.init_resource::<BenchMetrics>().add_systems(First, stopwatch).run()
}

/// The frame count, frames a second, and median, 99th percentile and slowest milliseconds, from frame start times.
fn frame_time_stats(marks: &[Instant]) -> [(String, Value); 5] {
    let mut frames: Vec<f64> = marks.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1000.0).collect();
    frames.sort_by(f64::total_cmp);
    let (count, rank) = (frames.len() as f64, |share: f64| frames[(frames.len() as f64 * share).ceil() as usize - 1]);
    let figures = [
        ("frames", count),
        ("fps", 1000.0 * count / frames.iter().sum::<f64>()),
        ("median_ms", rank(0.5)),
        ("p99_ms", rank(0.99)),
        ("slowest_ms", rank(1.0)),
    ];
    figures.map(|(name, figure)| (name.into(), round_to_tenths(figure).into()))
}

fn round_to_tenths(figure: f64) -> f64 {
    (figure * 10.0).round() / 10.0
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_99th_percentile_of_200_frames_leaves_out_the_slowest_two() {
        let mut now = Instant::now();
        let lengths = [0, 500, 30, 90].into_iter().chain([10; 197]);
        let marks: Vec<Instant> = lengths.map(|ms| (now += Duration::from_millis(ms), now).1).collect();
        assert_eq!(
            frame_time_stats(&marks).map(|(_, figure)| figure.as_f64().unwrap()),
            [200.0, 77.2, 10.0, 30.0, 500.0]
        );
    }
}
