//! Named scenes of the real game, for `silkmaw shot`.

mod builds;
mod burrow;
mod heist;
mod leviathan;
mod list;
mod voyage;

use std::sync::mpsc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;

pub use list::SCENES;

use super::modes::NoticeMode;
use super::{FrameSet, LaunchOptions, Screen};
use crate::campaign::WorldSpec;

/// Seconds that each frame covers, so that a scene is the same on any machine.
const FRAME_SECONDS: f32 = 0.1;
/// How many seeds are searched for a scene. There is a limit since house rules may leave a scene out.
pub const MAX_SEEDS_TRIED: u64 = 500;

/// A scene that `silkmaw shot` can capture: the title screen, or a moment of either act.
#[derive(Clone, Copy)]
pub enum ShotScene {
    Title,
    Burrow(burrow::BurrowScene),
    Leviathan(leviathan::LeviathanScene),
    Voyage(voyage::VoyageScene),
}

/// The launch settings for the first world that has the scene, from this seed on.
pub fn find_world_with_scene(scene: ShotScene, first: &WorldSpec) -> Option<LaunchOptions> {
    let (screen, seed) = (0..MAX_SEEDS_TRIED).map(|step| first.after(step)).find_map(|spec| match scene {
        ShotScene::Title | ShotScene::Voyage(_) => Some((Screen::Title, spec.seed)),
        ShotScene::Burrow(scene) => scene.occurs_in(&spec).then_some((Screen::Burrow, spec.seed)),
        ShotScene::Leviathan(scene) => Some((scene.starting_screen(&spec)?, spec.seed)),
    })?;
    Some(LaunchOptions::new(seed, screen))
}

/// How a scene is captured: how many frames, and whether the UI is hidden.
#[derive(Clone, Copy)]
pub struct ShotOptions {
    pub frames: u32,
    /// Whether the UI is hidden.
    pub is_bare: bool,
}

/// Runs the game, and returns the scene's screenshots stacked in one image, or none if the window is closed first.
pub fn capture_scene(scene: ShotScene, film: ShotOptions, launch: LaunchOptions) -> Option<image::RgbImage> {
    let (sender, pictures) = mpsc::channel();
    let direct = move |world: &mut World, mut frame: Local<u32>, mut first: Local<u32>| {
        *frame += 1;
        if *frame == 1 {
            let seconds = match scene {
                ShotScene::Title => 0.8,
                ShotScene::Voyage(scene) => scene.set_up(world),
                ShotScene::Burrow(scene) => scene.set_up(world),
                ShotScene::Leviathan(scene) => scene.set_up(world),
            };
            let moment = 2 + (seconds / FRAME_SECONDS).round() as u32;
            *first = moment.saturating_sub(film.frames / 2).max(moment.min(6));
        } else if let Some(nth) = frame.checked_sub(*first).filter(|nth| *nth < film.frames) {
            let sender = sender.clone();
            world.spawn(Screenshot::primary_window()).observe(
                move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                    sender.send(shot.image.clone()).expect("the receiver outlives the app");
                    exit.write_batch((nth + 1 == film.frames).then_some(AppExit::Success));
                },
            );
        }
    };
    super::build_app(launch)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(FRAME_SECONDS)))
        .insert_state(NoticeMode::Hidden)
        .add_systems(
            Update,
            (direct.before(FrameSet::Advance), hide_ui.after(FrameSet::Present).run_if(move || film.is_bare)),
        )
        .run();
    let frames: Vec<image::RgbImage> =
        pictures.try_iter().map(|frame| Some(frame.try_into_dynamic().ok()?.into_rgb8())).collect::<Option<_>>()?;
    let (width, height) = frames.first()?.dimensions();
    image::RgbImage::from_raw(
        width,
        height * film.frames,
        frames.into_iter().flat_map(image::RgbImage::into_raw).collect(),
    )
}

/// Hides every root UI node.
fn hide_ui(mut roots: Query<&mut Node, Without<ChildOf>>) {
    roots.iter_mut().for_each(|mut root| root.display = Display::None);
}
