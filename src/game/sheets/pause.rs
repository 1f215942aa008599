//! The pause menu, opened by a key or because the player has gone away.

use bevy::input::gamepad::GamepadConnectionEvent;
use bevy::prelude::*;
use bevy::window::{WindowFocused, WindowOccluded};

use super::rest::rest;
use super::upright::Orientation;
use super::{Opens, Sheet, Sheets, paragraph};
use crate::content::Rulebook;
use crate::game::host::{Covered, StorageIsTemporary};
use crate::game::input::legends::{EXPLORING, WATCHING};
use crate::game::input::{Asked, asked};
use crate::game::input_action::{Action, Device};
use crate::game::modes::{Pacing, Pilot, Spectating};
use crate::game::saving::{Players, SaveStatus, temporary_storage_warning};
use crate::game::screen::{WorldSeed, go_to};
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::world_rules::seed_label;
use crate::game::{Frame, Screen};
use crate::rules::words::{capitalised, clipped};
use crate::save::WorldRules;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (go_to(Screen::Title).run_if(asked(Action::Quit)), toggle_lockstep.run_if(asked(Action::Lockstep)))
                .run_if(|sheets: Res<Sheets>| !sheets.is_empty())
                .in_set(Frame::Advance),
            (has_gone_away.pipe(pause), rest).chain().after(Frame::Advance).before(Frame::Aim),
        ),
    );
}

/// Switches between real time and lockstep, and stores the choice in the settings.
fn toggle_lockstep(mut commands: Commands, lockstep: Res<State<Pacing>>, mut settings: ResMut<Settings>) {
    settings.lockstep = !lockstep.is_lockstep();
    commands.set_state(if settings.lockstep { Pacing::Lockstep } else { Pacing::RealTime });
}

/// Whether the window just lost focus, was hidden or was turned, or a gamepad was unplugged.
/// On losing focus it also releases the mouse buttons.
fn has_gone_away(
    mut focus: MessageReader<WindowFocused>,
    mut pads: MessageReader<GamepadConnectionEvent>,
    (mut occlusions, orientation): (MessageReader<WindowOccluded>, Res<Orientation>),
    mut mouse: ResMut<ButtonInput<MouseButton>>,
    mut had_focus: Local<bool>,
) -> bool {
    // A window that is opening says that it has no focus, before it is given any.
    let losses = focus.read().filter(|window| std::mem::replace(&mut *had_focus, window.focused) && !window.focused);
    let has_lost_focus = losses.count() > 0;
    if has_lost_focus {
        // Bevy lets go of the keys by itself.
        mouse.release_all();
    }
    let was_hidden = occlusions.read().filter(|window| window.occluded).count() > 0;
    let was_turned = orientation.is_changed() && !orientation.is_added();
    pads.read().filter(|pad| pad.disconnected()).count() > 0 || has_lost_focus || was_hidden || was_turned
}

/// Opens the pause menu on request, or if the player is away. What plays by itself goes on, unless it is covered.
fn pause(
    In(has_gone_away): In<bool>,
    mut sheets: ResMut<Sheets>,
    (asked, screen, ambient, pilot_mode): (Res<Asked>, Res<State<Screen>>, Res<State<Spectating>>, Res<State<Pilot>>),
    (covered, orientation): (Res<Covered>, Res<Orientation>),
) {
    let is_hidden = covered.0 || orientation.is_too_narrow;
    let is_wanted = asked.contains(&Action::Pause)
        || is_hidden
        || has_gone_away && !ambient.is_ambient() && !pilot_mode.is_autopilot();
    if is_wanted && sheets.is_empty() && *screen != Screen::Title {
        sheets.push(Sheet::Pause);
    }
}

/// Fills the page with the pause menu's buttons, the list of controls, the seed and any house rules.
pub(super) fn fill(
    In(page): In<Entity>,
    mut commands: Commands,
    (seed, screen, device): (Res<WorldSeed>, Res<State<Screen>>, Res<Device>),
    (lockstep, status, players): (Res<State<Pacing>>, Res<SaveStatus>, Players),
    (rules, rulebook, temporary): (Res<WorldRules>, Res<Rulebook>, Option<Res<StorageIsTemporary>>),
) {
    let is_watching = *screen == Screen::Burrow;
    commands.entity(page).with_children(|page| {
        page.spawn(text("Paused", 38.0, BRIGHT));
        if !is_watching {
            page.spawn((
                italic("Find the three relics, then cut your way out through the Gills.", 18.0, PLAIN),
                centred(),
            ));
        }
        page.spawn(Node { column_gap: px(30), ..default() }).with_children(|columns| {
            columns.spawn(Node { width: px(350), ..column(7.0) }).with_children(|menu| {
                menu.spawn(button("Go on", Action::Back)).insert(Choosable { is_main: true });
                menu.spawn(row(7.0)).with_children(|row| {
                    row.spawn((choice("Settings", ""), Opens(Sheet::Settings)));
                    row.spawn((choice("Codex", ""), Opens(Sheet::Codex(0, 0))));
                });
                if !is_watching {
                    menu.spawn(button(
                        if lockstep.is_lockstep() { "Time waits for you" } else { "Time runs freely" },
                        Action::Lockstep,
                    ));
                }
                if status.0.as_ref().is_some_and(|failure| failure.is_full) {
                    menu.spawn((choice("Make room", ""), Opens(Sheet::Hall(0))));
                }
                let leave = match (players.include_the_player(), &status.0) {
                    (false, _) => "Leave",
                    (true, Some(_)) => "Leave, without saving",
                    (true, None) => "Save and leave",
                };
                menu.spawn(button(leave, Action::Quit));
            });
            if *device != Device::Touch {
                let controls: &[_] = if is_watching { &WATCHING } else { &EXPLORING };
                columns.spawn((
                    column(2.0),
                    Children::spawn(SpawnIter(controls.iter().map(|&(action, does)| hint(action, does)))),
                ));
            }
        });
        page.spawn(row(0.0)).with_child((choice(&seed_label(&seed), "copy"), Opens(Sheet::CopySeed(seed.0.clone()))));
        if let Some((file, changes)) = rules.house.as_ref().zip(rulebook.changes_in_words()) {
            let words = format!("{} change {}", capitalised(&file.label()), clipped(&changes, 200));
            page.spawn(paragraph((italic(words, 16.0, GOLD), centred())));
        }
        if temporary.is_some() {
            page.spawn(temporary_storage_warning());
        }
    });
}
