//! The pause menu, opened by a key or because the player has gone away.

use bevy::input::gamepad::GamepadConnectionEvent;
use bevy::prelude::*;
use bevy::window::{WindowFocused, WindowOccluded};

use super::idle::throttle_when_idle;
use super::orientation::ScreenOrientation;
use super::{MenuPage, MenuStack, OpensMenu, paragraph};
use crate::content::Rulebook;
use crate::game::input::legends::{BURROW_CONTROLS, DIVE_CONTROLS};
use crate::game::input::{RequestedActions, action_requested};
use crate::game::input_action::{InputAction, InputDevice};
use crate::game::modes::{Pilot, SpectateMode, TimeMode};
use crate::game::platform::{CanvasCovered, StorageIsTemporary};
use crate::game::saving::{PlayerInvolvement, SaveStatus, temporary_storage_warning};
use crate::game::screen::{WorldSeed, go_to_screen};
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::world_rules::seed_label;
use crate::game::{FrameSet, Screen};
use crate::rules::words::{capitalised, counted, truncate_end};
use crate::save::WorldRules;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (
                go_to_screen(Screen::Title).run_if(action_requested(InputAction::Quit)),
                toggle_lockstep.run_if(action_requested(InputAction::Lockstep)),
            )
                .run_if(|sheets: Res<MenuStack>| !sheets.is_empty())
                .in_set(FrameSet::Advance),
            (detect_player_away.pipe(open_pause_menu), throttle_when_idle)
                .chain()
                .after(FrameSet::Advance)
                .before(FrameSet::Aim),
        ),
    );
}

/// Switches between real time and lockstep, and stores the choice in the settings.
fn toggle_lockstep(mut commands: Commands, lockstep: Res<State<TimeMode>>, mut settings: ResMut<Settings>) {
    settings.lockstep = !lockstep.is_lockstep();
    commands.set_state(if settings.lockstep { TimeMode::Lockstep } else { TimeMode::RealTime });
}

/// Whether the window just lost focus, was hidden or was turned, or a gamepad was unplugged.
/// On losing focus it also releases the mouse buttons.
fn detect_player_away(
    mut focus: MessageReader<WindowFocused>,
    mut pads: MessageReader<GamepadConnectionEvent>,
    (mut occlusions, orientation): (MessageReader<WindowOccluded>, Res<ScreenOrientation>),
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
fn open_pause_menu(
    In(has_gone_away): In<bool>,
    mut sheets: ResMut<MenuStack>,
    (asked, screen, ambient, pilot_mode): (
        Res<RequestedActions>,
        Res<State<Screen>>,
        Res<State<SpectateMode>>,
        Res<State<Pilot>>,
    ),
    (covered, orientation): (Res<CanvasCovered>, Res<ScreenOrientation>),
) {
    let is_hidden = covered.0 || orientation.is_too_narrow;
    let is_wanted = asked.contains(&InputAction::Pause)
        || is_hidden
        || has_gone_away && !ambient.is_ambient() && !pilot_mode.is_autopilot();
    if is_wanted && sheets.is_empty() && *screen != Screen::Title {
        sheets.push(MenuPage::Pause);
    }
}

/// Fills the page with the pause menu's buttons, the list of controls, the seed and any house rules.
pub(super) fn build_pause_page(
    In(page): In<Entity>,
    mut commands: Commands,
    (seed, screen, device): (Res<WorldSeed>, Res<State<Screen>>, Res<InputDevice>),
    (lockstep, status, players): (Res<State<TimeMode>>, Res<SaveStatus>, PlayerInvolvement),
    (rules, rulebook, temporary): (Res<WorldRules>, Res<Rulebook>, Option<Res<StorageIsTemporary>>),
) {
    let is_watching = *screen == Screen::Burrow;
    commands.entity(page).with_children(|page| {
        page.spawn(text("Paused", 38.0, BRIGHT));
        if !is_watching {
            page.spawn((
                italic("Find the three relics, then cut your way out through the Gills.", 18.0, PLAIN),
                centred_text(),
            ));
        }
        page.spawn(Node { column_gap: px(30), ..default() }).with_children(|columns| {
            columns.spawn(Node { width: px(350), ..column(7.0) }).with_children(|menu| {
                menu.spawn(button("Go on", InputAction::Back)).insert(Focusable { is_main: true });
                menu.spawn(row(7.0)).with_children(|row| {
                    if *screen == Screen::Leviathan {
                        row.spawn((choice_button("Kit", ""), OpensMenu(MenuPage::Kit)));
                    }
                    row.spawn((choice_button("Settings", ""), OpensMenu(MenuPage::Settings)));
                    row.spawn((choice_button("Codex", ""), OpensMenu(MenuPage::Codex(0, 0))));
                });
                if !is_watching {
                    menu.spawn(button(
                        if lockstep.is_lockstep() { "Time waits for you" } else { "Time runs freely" },
                        InputAction::Lockstep,
                    ));
                }
                if status.0.as_ref().is_some_and(|failure| failure.is_full) {
                    menu.spawn((choice_button("Make room", ""), OpensMenu(MenuPage::Hall(0))));
                }
                let leave = match (players.has_played(), &status.0) {
                    (false, _) => "Leave",
                    (true, Some(_)) => "Leave, without saving",
                    (true, None) => "Save and leave",
                };
                menu.spawn(button(leave, InputAction::Quit));
            });
            if *device != InputDevice::Touch {
                let controls: &[_] = if is_watching { &BURROW_CONTROLS } else { &DIVE_CONTROLS };
                columns.spawn((
                    column(2.0),
                    Children::spawn(SpawnIter(controls.iter().map(|&(action, does)| control_hint(action, does)))),
                ));
            }
        });
        page.spawn(row(0.0))
            .with_child((choice_button(&seed_label(&seed), "copy"), OpensMenu(MenuPage::CopySeed(seed.0.clone()))));
        if let Some((file, changes)) = rules.house.as_ref().zip(rulebook.describe_changes()) {
            let words = format!("{} change {}", capitalised(&file.label()), truncate_end(&changes, 200));
            page.spawn(paragraph((italic(words, 16.0, GOLD), centred_text())));
        }
        if let Some(vows) = rulebook.name_vows(&rules.vows) {
            page.spawn((italic(format!("Under {vows}"), 16.0, GOLD), centred_text()));
        }
        if let Some(voyage) = &rules.voyage
            && let Some(beast) = voyage.strait.as_ref().and_then(|strait| voyage.beast_of(strait, &rulebook))
            && let Some(age) = voyage.age(&rulebook)
        {
            let needs = counted(age.relics, "relic");
            let words = format!("This is {}: {}. The voyage needs {needs} from it.", beast.name, beast.means);
            page.spawn(paragraph((italic(words, 16.0, GOLD), centred_text())));
        }
        if temporary.is_some() {
            page.spawn(temporary_storage_warning());
        }
    });
}
