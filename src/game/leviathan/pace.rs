//! Sets how fast game time runs: the speed setting, lockstep, pauses, and hit-stop.

use std::time::Duration;

use bevy::prelude::*;

use super::InView;
use crate::action::outcome::Outcome;
use crate::action::schedule::Tick;
use crate::game::input::{Asked, Hands};
use crate::game::input_action::Action;
use crate::game::modes::{DiveFlow, DiveView, Pacing, Pilot};
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::{Frame, Screen};

/// Real seconds left for which the game runs at a tenth of its speed, to give a hit weight.
#[derive(Resource, Default)]
pub struct HitStop(pub f32);

pub(super) fn plugin(app: &mut App) {
    // A slow frame, or a tab that was hidden, may not leap ahead by more than this.
    app.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_millis(150)))
        .init_resource::<HitStop>()
        .configure_sets(FixedUpdate, Tick.run_if(not(in_state(DiveFlow::Waiting))))
        .add_systems(OnExit(Screen::Leviathan), let_time_run)
        .add_systems(
            Update,
            (wait.run_if(in_state(DiveFlow::Waiting)), keep_time).in_set(InView).in_set(Frame::Advance),
        );
}

/// Restores virtual time to normal speed.
fn let_time_run(mut time: ResMut<Time<Virtual>>) {
    time.set_relative_speed(1.0);
}

/// Unfreezes a resumed dive at the player's first input.
fn wait(
    mut commands: Commands,
    hands: Hands,
    asked: Res<Asked>,
    covers: Query<(), With<Overlay>>,
    flow: Res<State<DiveFlow>>,
) {
    let is_playing = hands.are_playing(&asked) || asked.contains(&Action::Autopilot);
    if is_playing && covers.is_empty() && !flow.is_added() {
        commands.set_state(DiveFlow::Running);
    }
}

/// Sets virtual time's speed: 0 under the map or chronicle or in idle lockstep, 0.1 in hit-stop, else the setting.
fn keep_time(
    (mut time, mut hit_stop): (ResMut<Time<Virtual>>, ResMut<HitStop>),
    (view, lockstep, outcome): (Res<State<DiveView>>, Res<State<Pacing>>, Option<Res<Outcome>>),
    (hands, pilot_mode, settings, real): (Hands, Res<State<Pilot>>, Res<Settings>, Res<Time<Real>>),
) {
    let waits = *view != DiveView::Playing || lockstep.is_lockstep() && !pilot_mode.is_autopilot() && !hands.are_busy();
    hit_stop.0 -= real.delta_secs();
    time.set_relative_speed(if waits && outcome.is_none() {
        0.0
    } else if hit_stop.0 > 0.0 {
        0.1
    } else {
        settings.game_speed.clamp(10, 100) as f32 / 100.0
    });
}
