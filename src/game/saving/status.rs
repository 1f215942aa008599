//! Tells the player of a save that was set aside, and says so for as long as something is not being saved.

use bevy::prelude::*;

use crate::game::FrameSet;
use crate::game::ui::Toasts;
use crate::save::{SaveFailure, SharedStore};

/// Why something is not being saved, as of the last write.
#[derive(Resource, Default, PartialEq)]
pub struct SaveStatus(pub Option<SaveFailure>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SaveStatus>().add_systems(Update, report_save_status.in_set(FrameSet::Advance));
}

/// Shows the store's notices as toasts, and a lasting one for as long as saving fails.
fn report_save_status(store: Res<SharedStore>, mut status: ResMut<SaveStatus>, mut toasts: ResMut<Toasts>) {
    let Some(mut store) = store.try_lock() else { return };
    store.take_notices().into_iter().for_each(|notice| toasts.show(notice));
    if status.set_if_neq(SaveStatus(store.failure().cloned())) {
        if status.0.is_none() {
            toasts.show("Saving again.".into());
        }
        toasts.lasting = status.0.as_ref().map(|SaveFailure { cause, is_full }| {
            let advice = if *is_full { "Make room from the menu or the hall" } else { "You can play on" };
            format!("Not saving: {cause}. {advice}.")
        });
    }
}
