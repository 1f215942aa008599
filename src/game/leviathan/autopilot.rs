//! Switches control between the player and the autopilot, and labels what the autopilot is doing.

use bevy::prelude::*;

use super::InView;
use super::drawn::Drawn;
use crate::action::components::Explorer;
use crate::action::outcome::Outcome;
use crate::art::palette::WATER;
use crate::autopilot::{Autopilot, Skills};
use crate::game::input::{Asked, Hands};
use crate::game::input_action::Action;
use crate::game::modes::Pilot;
use crate::game::screen::WorldSeed;
use crate::game::ui::*;
use crate::game::{Frame, Screen};

/// The text of the label over the explorer that says what the autopilot is trying to do.
#[derive(PartialEq)]
struct Doing(&'static str);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            hand_over.in_set(Frame::Advance).run_if(in_state(Screen::Sea).or_else(in_state(Screen::Leviathan))),
            show.in_set(Frame::Paint).in_set(InView),
        ),
    )
    .add_systems(OnEnter(Screen::Leviathan), seat_the_pilot.after(super::dive))
    .add_systems(OnEnter(Pilot::Player), seat_the_pilot)
    .add_systems(OnEnter(Pilot::Autopilot), seat_the_pilot)
    .add_systems(OnExit(Screen::Leviathan), |mut commands: Commands| commands.remove_resource::<Autopilot>());
}

/// Inserts or removes [`Autopilot`] to match [`Pilot`]. It runs before the first tick, so the run matches `autoplay`.
fn seat_the_pilot(mut commands: Commands, pilot_mode: Res<State<Pilot>>, seed: Res<WorldSeed>) {
    if pilot_mode.is_autopilot() {
        commands.insert_resource(Autopilot::new(&seed, Skills::default()));
    } else {
        commands.remove_resource::<Autopilot>();
    }
}

/// Toggles the autopilot on its action, and turns it off when the player moves or acts.
fn hand_over(
    mut commands: Commands,
    pilot_mode: Res<State<Pilot>>,
    hands: Hands,
    (asked, covers): (Res<Asked>, Query<(), With<Overlay>>),
) {
    if asked.contains(&Action::Autopilot) || pilot_mode.is_autopilot() && covers.is_empty() && hands.are_playing(&asked)
    {
        commands.set_state(if pilot_mode.is_autopilot() { Pilot::Player } else { Pilot::Autopilot });
    }
}

/// Keeps a label with the autopilot's current goal over the explorer while it is in control.
fn show(
    explorer: Single<&Drawn, With<Explorer>>,
    mut commands: Commands,
    shown: Option<Single<(Entity, &mut Pin, &mut Showing<Doing>)>>,
    (pilot, outcome): (Option<Res<Autopilot>>, Option<Res<Outcome>>),
) {
    let wanted = Pin { at: explorer.at - Vec2::Y * 50.0, rank: Some(200) };
    match (pilot.filter(|_| outcome.is_none()), shown.map(Single::into_inner)) {
        (Some(_), None) => _ = commands.spawn((tag(), wanted, Showing::<Doing>::default())),
        (Some(pilot), Some((entity, mut pin, mut showing))) => {
            *pin = wanted;
            showing.show(commands.entity(entity), Doing(pilot.aim.in_words()), |tag, doing| {
                tag.spawn(italic(doing.0, 15.0, WATER[6]));
            });
        }
        (None, Some((entity, ..))) => commands.entity(entity).despawn(),
        (None, None) => {}
    }
}
