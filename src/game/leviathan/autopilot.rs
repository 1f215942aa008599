//! Switches control between the player and the autopilot, and labels what the autopilot is doing.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::body_visual::BodyVisual;
use crate::action::components::Player;
use crate::action::outcome::DiveOutcome;
use crate::art::palette::WATER;
use crate::autopilot::{Autopilot, PilotSkills};
use crate::game::input::{HeldInput, RequestedActions};
use crate::game::input_action::InputAction;
use crate::game::modes::Pilot;
use crate::game::screen::WorldSeed;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};

/// The text of the label over the explorer that says what the autopilot is trying to do.
#[derive(PartialEq)]
struct AutopilotLabel(&'static str);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            toggle_autopilot
                .in_set(FrameSet::Advance)
                .run_if(in_state(Screen::Sea).or_else(in_state(Screen::Leviathan))),
            update_autopilot_label.in_set(FrameSet::Paint).in_set(DiveViewSystems),
        ),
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

/// Keeps a label with the autopilot's current goal over the explorer while it is in control.
fn update_autopilot_label(
    explorer: Single<&BodyVisual, With<Player>>,
    mut commands: Commands,
    shown: Option<Single<(Entity, &mut PinnedLabel, &mut BuiltFrom<AutopilotLabel>)>>,
    (pilot, outcome): (Option<Res<Autopilot>>, Option<Res<DiveOutcome>>),
) {
    let wanted = PinnedLabel { at: explorer.at - Vec2::Y * 50.0, rank: Some(200) };
    match (pilot.filter(|_| outcome.is_none()), shown.map(Single::into_inner)) {
        (Some(_), None) => _ = commands.spawn((label_background(), wanted, BuiltFrom::<AutopilotLabel>::default())),
        (Some(pilot), Some((entity, mut pin, mut showing))) => {
            *pin = wanted;
            showing.rebuild_if_changed(
                commands.entity(entity),
                AutopilotLabel(pilot.aim.description()),
                |tag, doing| {
                    tag.spawn(italic(doing.0, 15.0, WATER[6]));
                },
            );
        }
        (None, Some((entity, ..))) => commands.entity(entity).despawn(),
        (None, None) => {}
    }
}
