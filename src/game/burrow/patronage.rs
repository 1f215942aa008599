//! Keeps track of how the watcher's affairs stand at the playhead, and writes their choices into the seed.

use bevy::prelude::*;

use crate::burrow::patronage::{PatronChoice, PatronView, Patronage};
use crate::burrow::{BurrowState, Date, HistoryEvent};
use crate::campaign::WorldSpec;
use crate::content::{OmenKind, Rulebook};
use crate::game::audio::PlaySound;
use crate::game::burrow::playhead::{ShownHistory, advance_playhead};
use crate::game::burrow::reweave::{DiceSeen, PendingReweave};
use crate::game::modes::SpectateMode;
use crate::game::screen::WorldSeed;
use crate::game::{FrameSet, Screen};
use crate::rules::Seed;

/// How the watcher's affairs stand at the playhead, with the choices that have yet to be played.
#[derive(Resource, Default)]
pub struct ShownPatronage {
    pub patronage: Patronage,
    /// What can be chosen, while the Age of Spiders lasts.
    pub view: Option<PatronView>,
    /// Whether later seasons have been seen, or are written in the seed, so that a choice now would fork the world.
    pub is_rewound: bool,
    /// How many entries had been shown and played, and the seed, when this was worked out.
    made_from: Option<(usize, usize, Seed)>,
}

/// The systems that act on [`ShownPatronage`] before playback moves on.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PatronSystems;

pub(super) fn plugin(app: &mut App) {
    let in_the_burrow = || in_state(Screen::Burrow);
    app.init_resource::<ShownPatronage>()
        .add_systems(OnExit(Screen::Burrow), |mut patron: ResMut<ShownPatronage>| *patron = default())
        .configure_sets(
            Update,
            PatronSystems.before(advance_playhead).run_if(in_the_burrow()).in_set(FrameSet::Advance),
        )
        .add_systems(
            Update,
            update_shown_patronage.before(PatronSystems).run_if(in_the_burrow()).in_set(FrameSet::Advance),
        );
}

/// Works out [`ShownPatronage`] again when the playhead, the history or the seed has changed.
fn update_shown_patronage(
    mut patron: ResMut<ShownPatronage>,
    shown: ShownHistory,
    (state, rulebook): (Res<BurrowState>, Res<Rulebook>),
) {
    let (entries, rules) = (shown.entries(), &rulebook.patron);
    let made_from = Some((entries.len(), shown.annals.entries.len(), state.seed.clone()));
    if patron.made_from == made_from {
        return;
    }
    let has_ended = entries.iter().any(|entry| matches!(entry.happening, HistoryEvent::AgeEnded { .. }));
    let view = PatronView::after(entries, &state.seed, rules).filter(|_| !has_ended);
    *patron = ShownPatronage {
        patronage: view.as_ref().map_or_else(|| Patronage::after(entries, rules), |view| view.patronage.clone()),
        is_rewound: shown.annals.last_chapter() > shown.latest().chapter()
            || state.seed.is_written_beyond(shown.latest().date.0 + 1),
        view,
        made_from,
    };
}

/// Writes a choice into the seed. After a rewind it forks the world first, and a new throw replays its fight.
pub fn make_choice(
    In(choice): In<PatronChoice>,
    mut commands: Commands,
    (patron, shown, mut seen): (Res<ShownPatronage>, ShownHistory, ResMut<DiceSeen>),
    (mut seed, mut spec, mut state): (ResMut<WorldSeed>, ResMut<WorldSpec>, ResMut<BurrowState>),
) {
    let now = shown.latest().date;
    let next = Date(now.0 + 1);
    let kept = if patron.is_rewound { seen.fork(&seed, next.0) } else { seed.0.clone() };
    let (date, replay) = match choice {
        PatronChoice::Omen(omen) if omen.kind == OmenKind::Rethrow => (now, Some(PendingReweave::Rethrow(now, omen))),
        _ => (next, patron.is_rewound.then_some(PendingReweave::Fork(next.0))),
    };
    seed.0 = kept.marked(choice.to_mark(date));
    if let Some(replay) = replay {
        commands.insert_resource(replay);
        commands.set_state(Screen::Burrow);
    } else {
        (spec.seed, state.seed) = (seed.0.clone(), seed.0.clone());
    }
    // A world that the player has a hand in is theirs, and is saved.
    commands.set_state(SpectateMode::ByHand);
    commands.trigger(PlaySound::new("omen"));
}
