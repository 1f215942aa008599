//! How fast time moves: the player's own speed, lockstep, and the catch of a solid hit.

use std::time::Duration;

use bevy::prelude::*;

use super::chronicle::Reading;
use super::map::MapOpen;
use super::{InView, Piloted};
use crate::game::input::{Action, Asked, Hands};
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::{Frame, Screen};
use crate::leviathan::outcome::Outcome;

/// Whether time moves only while a key or button is down.
#[derive(Resource)]
pub struct Lockstep(pub bool);

impl Lockstep {
    pub fn toggle(mut lockstep: ResMut<Self>, mut settings: ResMut<Settings>) {
        lockstep.0 ^= true;
        settings.lockstep = lockstep.0;
    }

    pub fn button(&self) -> impl Bundle + use<> {
        button(if self.0 { "Time waits for you" } else { "Time runs freely" }, Action::Lockstep)
    }
}

/// A run has been continued. Time stands still until the player moves, acts or calls the autopilot.
#[derive(Resource)]
pub struct Waiting;

/// Real seconds for which time is all but stopped.
#[derive(Resource, Default)]
pub struct HitStop(pub f32);

pub(super) fn plugin(app: &mut App) {
    // A slow frame, or a tab that was hidden, may not leap ahead by more than this.
    app.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_millis(150)))
        .init_resource::<HitStop>()
        .configure_sets(FixedUpdate, crate::leviathan::Tick.run_if(not(resource_exists::<Waiting>)))
        .add_systems(OnExit(Screen::Leviathan), let_time_run)
        .add_systems(
            Update,
            (wait.run_if(resource_exists::<Waiting>), keep_time).in_set(InView).in_set(Frame::Advance),
        );
}

fn let_time_run(mut commands: Commands, mut time: ResMut<Time<Virtual>>) {
    commands.remove_resource::<Waiting>();
    time.set_relative_speed(1.0);
}

fn wait(
    mut commands: Commands,
    hands: Hands,
    asked: Res<Asked>,
    covers: Query<(), With<Overlay>>,
    waiting: Res<Waiting>,
) {
    let is_playing = hands.are_playing(&asked) || asked.contains(&Action::Autopilot);
    if is_playing && covers.is_empty() && !waiting.is_added() {
        commands.remove_resource::<Waiting>();
    }
}

fn keep_time(
    (mut time, mut hit_stop): (ResMut<Time<Virtual>>, ResMut<HitStop>),
    (map, reading, lockstep, outcome): (Res<MapOpen>, Res<Reading>, Res<Lockstep>, Option<Res<Outcome>>),
    (hands, piloted, settings, real): (Hands, Res<Piloted>, Res<Settings>, Res<Time<Real>>),
) {
    let waits = map.0 || reading.0.is_some() || lockstep.0 && !piloted.0 && !hands.are_busy();
    hit_stop.0 -= real.delta_secs();
    time.set_relative_speed(if waits && outcome.is_none() {
        0.0
    } else if hit_stop.0 > 0.0 {
        0.1
    } else {
        settings.game_speed.clamp(10, 100) as f32 / 100.0
    });
}
