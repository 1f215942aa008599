//! Named scenes of the real game, for `silkmaw shot`.

mod burrow;
mod leviathan;
mod list;

use std::sync::mpsc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;

pub use list::SCENES;

use super::modes::NoticeMode;
use super::{Frame, Launch, Screen};
use crate::campaign::WorldSpec;

/// Seconds that each frame covers, so that a scene is the same on any machine.
const STEP: f32 = 0.1;
/// How many seeds are searched for a scene. There is a limit since house rules may leave a scene out.
pub const SEARCH: u64 = 500;

/// A scene that `silkmaw shot` can capture: the title screen, or a moment of either act.
#[derive(Clone, Copy)]
pub enum Scene {
    Title,
    Burrow(burrow::Act1),
    Leviathan(leviathan::Act2),
}

/// The launch settings for the first world that has the scene, from this seed on.
pub fn find(scene: Scene, first: &WorldSpec) -> Option<Launch> {
    let (screen, seed) = (0..SEARCH).map(|step| first.after(step)).find_map(|spec| match scene {
        Scene::Title => Some((Screen::Title, spec.seed)),
        Scene::Burrow(scene) => scene.is_in(&spec).then_some((Screen::Burrow, spec.seed)),
        Scene::Leviathan(scene) => Some((scene.screen(&spec)?, spec.seed)),
    })?;
    Some(Launch::new(seed, screen))
}

/// How a scene is captured: how many frames, and whether the UI is hidden.
#[derive(Clone, Copy)]
pub struct Film {
    pub frames: u32,
    /// Whether the UI is hidden.
    pub is_bare: bool,
}

/// Runs the game, and returns the scene's screenshots stacked in one image, or none if the window is closed first.
pub fn shoot(scene: Scene, film: Film, launch: Launch) -> Option<image::RgbImage> {
    let (sender, pictures) = mpsc::channel();
    let direct = move |world: &mut World, mut frame: Local<u32>, mut first: Local<u32>| {
        *frame += 1;
        if *frame == 1 {
            let seconds = match scene {
                Scene::Title => 0.8,
                Scene::Burrow(scene) => scene.set(world),
                Scene::Leviathan(scene) => scene.set(world),
            };
            let moment = 2 + (seconds / STEP).round() as u32;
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
    super::app(launch)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(STEP)))
        .insert_state(NoticeMode::Hidden)
        .add_systems(
            Update,
            (direct.before(Frame::Advance), hide_the_interface.after(Frame::Present).run_if(move || film.is_bare)),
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
fn hide_the_interface(mut roots: Query<&mut Node, Without<ChildOf>>) {
    roots.iter_mut().for_each(|mut root| root.display = Display::None);
}
