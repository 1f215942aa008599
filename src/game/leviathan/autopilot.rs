//! Switches control between the player and the autopilot.

use bevy::prelude::*;

use crate::autopilot::{Autopilot, PilotSkills};
use crate::game::input::{HeldInput, RequestedActions};
use crate::game::input_action::InputAction;
use crate::game::modes::Pilot;
use crate::game::screen::WorldSeed;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        toggle_autopilot.in_set(FrameSet::Advance).run_if(in_state(Screen::Sea).or_else(in_state(Screen::Leviathan))),
    )
    .add_systems(OnEnter(Screen::Leviathan), sync_autopilot.after(super::load_or_start_dive))
    .add_systems(OnEnter(Pilot::Player), sync_autopilot)
    .add_systems(OnEnter(Pilot::Autopilot), sync_autopilot)
    .add_systems(OnExit(Screen::Leviathan), |mut commands: Commands| commands.remove_resource::<Autopilot>());
}

/// Inserts or removes [`Autopilot`] to match [`Pilot`]. It runs before the first tick, so the run matches `autoplay`.
fn sync_autopilot(mut commands: Commands, pilot_mode: Res<State<Pilot>>, seed: Res<WorldSeed>) {
    if pilot_mode.is_autopilot() {
        commands.insert_resource(Autopilot::new(&seed, PilotSkills::default()));
    } else {
        commands.remove_resource::<Autopilot>();
    }
}

/// Toggles the autopilot on its action, and turns it off when the player moves or acts.
fn toggle_autopilot(
    mut commands: Commands,
    pilot_mode: Res<State<Pilot>>,
    hands: HeldInput,
    (asked, covers): (Res<RequestedActions>, Query<(), With<Overlay>>),
) {
    if asked.contains(&InputAction::Autopilot)
        || pilot_mode.is_autopilot() && covers.is_empty() && hands.is_playing(&asked)
    {
        commands.set_state(if pilot_mode.is_autopilot() { Pilot::Player } else { Pilot::Autopilot });
    }
}
