//! Decides when the latest checkpoint is written.

use bevy::prelude::*;
use bevy::window::{ExitSystems, WindowCloseRequested, WindowFocused, WindowOccluded};

use super::checkpoint::take_checkpoint;
use super::preferences::PreferenceSyncSystems;
use crate::action::builds::message::BuildMessage;
use crate::action::combat::message::CombatMessage;
use crate::action::outcome::DiveOutcome;
use crate::game::Screen;
use crate::game::modes::MenuState;
use crate::game::settings::Settings;
use crate::leviathan::messages::{DiveMessage, DiveMessages};
use crate::save::{Codex, SharedStore};

/// The most seconds between writes, and so about the most that a crash can cost.
const AUTOSAVE_SECONDS: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    let flush = |store: Res<SharedStore>| store.flush();
    let is_closing = on_message::<AppExit>.or_else(on_message::<WindowCloseRequested>);
    app.add_systems(
        Last,
        (is_save_urgent.pipe(autosave_when_due), flush.run_if(is_closing))
            .after(take_checkpoint)
            .after(PreferenceSyncSystems)
            .after(ExitSystems),
    );
}

/// Whether the player has done something that they would hate to lose, or may be about to leave.
fn is_save_urgent(
    (mut focus, mut occlusions): (MessageReader<WindowFocused>, MessageReader<WindowOccluded>),
    (mut news, outcome): (DiveMessages, Option<Res<DiveOutcome>>),
    (screen, menus, settings, codex): (Res<State<Screen>>, Res<State<MenuState>>, Res<Settings>, Res<Codex>),
) -> bool {
    let matters = |message: &DiveMessage| {
        use DiveMessage::{Combat, Crew, Encounter, Item, Organ};
        matches!(
            message,
            DiveMessage::Build(BuildMessage::PerkTaken(_))
                | Item(_)
                | Crew(_)
                | Encounter(_)
                | Organ(_)
                | Combat(CombatMessage::Levelled { .. })
        )
    };
    focus.read().count() + occlusions.read().count() + news.read().into_iter().filter(matters).count() > 0
        || outcome.is_some_and(|outcome| outcome.is_added())
        || screen.is_changed()
        || menus.is_changed()
        || settings.is_changed()
        || codex.is_changed()
}

/// Asks the store to write, if that is urgent or [`AUTOSAVE_SECONDS`] have passed.
fn autosave_when_due(In(is_urgent): In<bool>, store: Res<SharedStore>, time: Res<Time<Real>>, mut waited: Local<f32>) {
    *waited += time.delta_secs();
    if is_urgent || *waited >= AUTOSAVE_SECONDS {
        *waited = 0.0;
        store.request_flush();
    }
}
