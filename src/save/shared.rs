//! One store that the game, a writing thread and a signal's handler can all reach.

use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use bevy::prelude::*;

use super::store::SaveStore;
use super::world::SavedWorld;

/// A thread-safe handle to the [`SaveStore`].
#[derive(Resource, Clone)]
pub struct SharedStore(Arc<SharedStoreInner>);

/// The state behind every clone of a [`SharedStore`].
struct SharedStoreInner {
    store: Mutex<SaveStore>,
    /// The world as it was in the last frame, if that is not in the store yet.
    checkpoint: Mutex<Option<SavedWorld>>,
    /// Wakes the writing thread, if there is one.
    writer: OnceLock<SyncSender<()>>,
}

/// Locks a mutex even if it is poisoned: a panic elsewhere is a reason to save, and not to give up.
fn lock_ignoring_poison<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SharedStore {
    pub fn new(store: SaveStore) -> Self {
        Self(Arc::new(SharedStoreInner { store: store.into(), checkpoint: default(), writer: default() }))
    }

    /// Keeps a world for the next flush. It never waits for the disk, so it can be called in every frame.
    pub fn set_checkpoint(&self, world: SavedWorld) {
        *lock_ignoring_poison(&self.0.checkpoint) = Some(world);
    }

    /// Locks the store, and puts the checkpoint in it. It waits for a write that is under way.
    pub fn lock(&self) -> MutexGuard<'_, SaveStore> {
        let mut store = lock_ignoring_poison(&self.0.store);
        let checkpoint = lock_ignoring_poison(&self.0.checkpoint).take();
        checkpoint.into_iter().for_each(|world| _ = store.put(world));
        store
    }

    /// Locks the store as the last flush left it, unless another flush is under way.
    pub fn try_lock(&self) -> Option<MutexGuard<'_, SaveStore>> {
        self.0.store.try_lock().ok()
    }

    /// Writes everything before it returns.
    pub fn flush(&self) {
        self.lock().flush();
    }

    /// Writes everything soon: on the writing thread if there is one, and otherwise now.
    pub fn request_flush(&self) {
        match self.0.writer.get() {
            // If the channel is full, a flush is on its way already.
            Some(writer) => _ = writer.try_send(()),
            None => self.flush(),
        }
    }

    /// Starts the writing thread, so that a slow disk holds up no frame.
    pub fn spawn_writer_thread(&self) {
        let ((writer, requests), store) = (mpsc::sync_channel(1), self.clone());
        if self.0.writer.set(writer).is_ok() {
            std::thread::spawn(move || requests.iter().for_each(|()| store.flush()));
        }
    }
}
