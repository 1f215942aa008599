//! Sets how fast game time runs: the speed setting, lockstep, pauses, and hit-stop.

use std::time::Duration;

use bevy::prelude::*;

use super::DiveViewSystems;
use crate::action::outcome::DiveOutcome;
use crate::action::schedule::ActionSystems;
use crate::game::input::{HeldInput, RequestedActions};
use crate::game::input_action::InputAction;
use crate::game::modes::{DiveFlow, DiveView, Pilot, TimeMode};
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};

/// Real seconds left for which the game runs at a tenth of its speed, to give a hit weight.
#[derive(Resource, Default)]
pub struct HitStop(pub f32);

pub(super) fn plugin(app: &mut App) {
    // A slow frame, or a tab that was hidden, may not leap ahead by more than this.
    app.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_millis(150)))
        .init_resource::<HitStop>()
        .configure_sets(FixedUpdate, ActionSystems.run_if(not(in_state(DiveFlow::Waiting))))
        .add_systems(OnExit(Screen::Leviathan), reset_time_scale)
        .add_systems(
            Update,
            (resume_on_input.run_if(in_state(DiveFlow::Waiting)), update_time_scale)
                .in_set(DiveViewSystems)
                .in_set(FrameSet::Advance),
        );
}

/// Restores virtual time to normal speed.
fn reset_time_scale(mut time: ResMut<Time<Virtual>>) {
    time.set_relative_speed(1.0);
}

/// Unfreezes a resumed dive at the player's first input.
fn resume_on_input(
    mut commands: Commands,
    hands: HeldInput,
    asked: Res<RequestedActions>,
    covers: Query<(), With<Overlay>>,
    flow: Res<State<DiveFlow>>,
) {
    let is_playing = hands.is_playing(&asked) || asked.contains(&InputAction::Autopilot);
    if is_playing && covers.is_empty() && !flow.is_added() {
        commands.set_state(DiveFlow::Running);
    }
}

/// Sets virtual time's speed: 0 under the map or chronicle or in idle lockstep, 0.1 in hit-stop, else the setting.
fn update_time_scale(
    (mut time, mut hit_stop): (ResMut<Time<Virtual>>, ResMut<HitStop>),
    (view, lockstep, outcome): (Res<State<DiveView>>, Res<State<TimeMode>>, Option<Res<DiveOutcome>>),
    (hands, pilot_mode, settings, real): (HeldInput, Res<State<Pilot>>, Res<Settings>, Res<Time<Real>>),
) {
    let waits = *view != DiveView::Playing || lockstep.is_lockstep() && !pilot_mode.is_autopilot() && !hands.any_held();
    hit_stop.0 -= real.delta_secs();
    time.set_relative_speed(if waits && outcome.is_none() {
        0.0
    } else if hit_stop.0 > 0.0 {
        0.1
    } else {
        settings.game_speed.clamp(10, 100) as f32 / 100.0
    });
}
