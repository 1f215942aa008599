//! Saving what the player does as they do it, and continuing it later.

mod autosave;
mod checkpoint;
mod preferences;
mod resume;
mod status;
mod transfer;

use bevy::prelude::*;

pub use checkpoint::{CurrentWorld, PlayerInvolvement};
pub use resume::resume_world;
pub use status::SaveStatus;
pub use transfer::{export_button, import_button, temporary_storage_warning};

use super::Screen;
use crate::save::{SharedStore, WorldRecord};

/// Every stored world, with the latest played first, as of the last [`refresh_hall`].
#[derive(Resource, Default, Deref)]
pub struct HallOfWorlds(Vec<WorldRecord>);

impl HallOfWorlds {
    /// The latest played world that is unfinished, which Continue opens.
    pub fn latest_unfinished(&self) -> Option<&WorldRecord> {
        self.iter().find(|record| record.left_at.is_some())
    }
}

pub(super) fn plugin(app: &mut App) {
    let has_come_back = |mut focus: MessageReader<bevy::window::WindowFocused>| focus.read().any(|it| it.focused);
    app.init_resource::<HallOfWorlds>()
        .add_plugins((preferences::plugin, checkpoint::plugin, autosave::plugin))
        .add_plugins((resume::plugin, status::plugin, transfer::plugin))
        .add_systems(OnEnter(Screen::Title), (checkpoint::close_current_world, refresh_hall).chain())
        .add_systems(Update, refresh_hall.run_if(in_state(Screen::Title).and_then(has_come_back)));
}

/// Reads the hall from the worlds' files, which another window may have added to.
pub fn refresh_hall(store: Res<SharedStore>, mut hall: ResMut<HallOfWorlds>) {
    let mut store = store.lock();
    store.refresh();
    hall.0 = store.hall();
}
