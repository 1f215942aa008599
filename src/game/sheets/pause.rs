//! Pausing: by a key, or because the player has gone away.

use bevy::input::gamepad::GamepadConnectionEvent;
use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::rest::rest;
use super::{Opens, Sheet, Sheets};
use crate::game::burrow::Ambient;
use crate::game::input::legends::{EXPLORING, WATCHING};
use crate::game::input::{Action, Asked, Device, asked};
use crate::game::keeping::Players;
use crate::game::leviathan::{Lockstep, Piloted};
use crate::game::screen::{WorldSeed, go_to};
use crate::game::ui::*;
use crate::game::{Frame, Screen};
use crate::save::Keeper;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (go_to(Screen::Title).run_if(asked(Action::Quit)), Lockstep::toggle.run_if(asked(Action::Lockstep)))
                .run_if(|sheets: Res<Sheets>| !sheets.is_empty())
                .in_set(Frame::Advance),
            (has_gone_away.pipe(pause), rest).chain().after(Frame::Advance).before(Frame::Aim),
        ),
    );
}

fn has_gone_away(
    mut focus: MessageReader<WindowFocused>,
    mut pads: MessageReader<GamepadConnectionEvent>,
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
    pads.read().filter(|pad| pad.disconnected()).count() > 0 || has_lost_focus
}

/// What plays by itself is left to go on.
fn pause(
    In(has_gone_away): In<bool>,
    mut sheets: ResMut<Sheets>,
    (asked, screen, ambient, piloted): (Res<Asked>, Res<State<Screen>>, Res<Ambient>, Res<Piloted>),
) {
    let is_wanted = asked.contains(&Action::Pause) || has_gone_away && !ambient.0 && !piloted.0;
    if is_wanted && sheets.is_empty() && *screen != Screen::Title {
        sheets.push(Sheet::Pause);
    }
}

pub(super) fn fill(
    In(page): In<Entity>,
    mut commands: Commands,
    (seed, screen, device): (Res<WorldSeed>, Res<State<Screen>>, Res<Device>),
    (lockstep, keeper, players): (Res<Lockstep>, Res<Keeper>, Players),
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
                    menu.spawn(lockstep.button());
                }
                let leave = match (players.include_the_player(), keeper.failure()) {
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
        page.spawn(text(format!("Seed {}", seed.0), 20.0, GOLD));
    });
}
