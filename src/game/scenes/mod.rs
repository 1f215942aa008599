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

use super::leviathan::notices::Hush;
use super::{Frame, Launch, Screen};
use crate::rules::Seed;

/// Seconds that each frame covers, so that a scene is the same on any machine.
const STEP: f32 = 0.1;

#[derive(Clone, Copy)]
pub enum Scene {
    Title,
    Burrow(burrow::Act1),
    Leviathan(leviathan::Act2),
}

/// Opens the game at the first seed from this one on that has the scene, and returns the window's picture.
/// There is none if the window is closed first.
pub fn shoot(scene: Scene, seed: &Seed) -> Option<image::RgbImage> {
    let (screen, seed) = (0..).map(|step| seed.after(step)).find_map(|seed| match scene {
        Scene::Title => Some((Screen::Title, seed)),
        Scene::Burrow(scene) => scene.is_in(&seed).then_some((Screen::Burrow, seed)),
        Scene::Leviathan(scene) => Some((scene.screen(&seed)?, seed)),
    })?;
    let (sender, pictures) = mpsc::channel();
    let direct = move |world: &mut World, mut frame: Local<u32>, mut last: Local<u32>| {
        *frame += 1;
        if *frame == 1 {
            let seconds = match scene {
                Scene::Title => 0.8,
                Scene::Burrow(scene) => scene.set(world),
                Scene::Leviathan(scene) => scene.set(world),
            };
            *last = 2 + (seconds / STEP).round() as u32;
        } else if *frame == *last {
            let sender = sender.clone();
            world.spawn(Screenshot::primary_window()).observe(
                move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                    sender.send(shot.image.clone()).expect("the receiver outlives the app");
                    exit.write(AppExit::Success);
                },
            );
        }
    };
    super::app(Launch::new(seed, screen))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(STEP)))
        .insert_resource(Hush)
        .add_systems(Update, direct.before(Frame::Advance))
        .run();
    Some(pictures.try_recv().ok()?.try_into_dynamic().ok()?.into_rgb8())
}
