//! The watcher's part in a burrow: a favourite, a prophecy, and omens.
//!
//! Each [`PatronChoice`] is written into the seed. [`Patronage`] is how things stand, and follows from the history
//! alone, so it is never saved.

mod choices;
mod state;
mod tally;

use bevy::prelude::*;

pub use choices::{PatronChoice, PatronView};
pub use state::{Favour, Patronage};

use super::history::record::History;
use super::model::calendar::BurrowState;
use super::model::history_event::HistoryEvent;
use super::model::spider::Spider;
use crate::content::Rulebook;

pub fn plugin(app: &mut App) {
    app.add_observer(rebuild_patronage).add_observer(update_patronage);
}

/// Works out the [`Patronage`] of a history that has just been begun or loaded.
fn rebuild_patronage(_: On<Insert, History>, mut commands: Commands, history: Res<History>, rulebook: Res<Rulebook>) {
    commands.insert_resource(Patronage::after(&history.entries, &rulebook.patron));
}

/// Brings the [`Patronage`] up to date with an event.
fn update_patronage(
    event: On<HistoryEvent>,
    mut patronage: ResMut<Patronage>,
    spiders: Query<&Spider>,
    (state, rulebook): (Res<BurrowState>, Res<Rulebook>),
) {
    patronage.record(&event, state.date, spiders.iter(), &rulebook.patron);
}
