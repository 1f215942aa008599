//! Continues a stored world, unless another window is playing it.

use std::task::Poll;

use bevy::prelude::*;

use super::checkpoint::CurrentWorld;
use super::{HallOfWorlds, refresh_hall};
use crate::game::modes::{DiveFlow, SeaPhase};
use crate::game::screen::WorldSeed;
use crate::game::ui::Toasts;
use crate::game::{FrameSet, Screen};
use crate::leviathan::sea::ChasePhase;
use crate::save::{LoadedGame, SharedStore, StorageLock, WorldId};

/// The world that the player has asked to continue, while its lock is awaited.
#[derive(Resource)]
struct ResumeRequest(WorldId, Box<dyn StorageLock>);

pub(super) fn plugin(app: &mut App) {
    let has_an_answer = |request: Option<Res<ResumeRequest>>| request.is_some_and(|it| it.1.is_held().is_ready());
    app.add_systems(Update, finish_resume.run_if(has_an_answer).after(FrameSet::Advance).before(FrameSet::Aim))
        .add_systems(OnExit(Screen::Title), |mut commands: Commands| commands.remove_resource::<ResumeRequest>());
}

/// A system that requests a stored world's lock, to continue it where it was left and under its own rules.
pub fn resume_world(In(id): In<WorldId>, world: &mut World) {
    if !world.contains_resource::<ResumeRequest>() {
        let lock = world.resource::<SharedStore>().lock().lock(id);
        world.insert_resource(ResumeRequest(id, lock));
    }
}

/// Enters the requested world once its lock has been answered, or says in a toast why it cannot.
fn finish_resume(world: &mut World) {
    let Some(ResumeRequest(id, lock)) = world.remove_resource() else { return };
    let name = world.resource::<HallOfWorlds>().iter().find(|record| record.id == id).map(|record| record.name.clone());
    if let Err(cause) = load_world(world, id, lock) {
        world.resource_mut::<Toasts>().show(format!("{} {cause}.", name.unwrap_or("That world".into())));
        world.run_system_cached(refresh_hall).expect("the store is there");
    }
}

/// Loads a stored world and switches to its screen. An error finishes a sentence that begins with its name.
fn load_world(world: &mut World, id: WorldId, lock: Box<dyn StorageLock>) -> Result<(), String> {
    if lock.is_held() == Poll::Ready(false) {
        return Err("is open in another window. Leave it there first".into());
    }
    let stored = world.resource::<SharedStore>().lock().world(id);
    let saved = stored.map_err(|cause| format!("cannot be read: {cause}"))?.ok_or("is no longer stored")?;
    let game = saved.load_game().map_err(|cause| format!("cannot be continued: {cause}"))?;
    world.insert_resource(WorldSeed(saved.record.seed.clone().ok_or("has no seed")?));
    // A sub-state that is set along with its screen is the one that the screen begins in.
    match &game {
        LoadedGame::Sea { chase, .. } if chase.phase != ChasePhase::Choosing => {
            world.resource_mut::<NextState<SeaPhase>>().set(SeaPhase::Chase)
        }
        LoadedGame::Port => world.resource_mut::<NextState<SeaPhase>>().set(SeaPhase::Port),
        LoadedGame::Leviathan { .. } => world.resource_mut::<NextState<DiveFlow>>().set(DiveFlow::Waiting),
        _ => {}
    }
    world.resource_mut::<NextState<Screen>>().set(match game {
        LoadedGame::Burrow { .. } => Screen::Burrow,
        LoadedGame::Sea { .. } | LoadedGame::Port => Screen::Sea,
        LoadedGame::Leviathan { .. } => Screen::Leviathan,
    });
    world.insert_resource(saved.record.rules.clone());
    world.insert_resource(game);
    world.insert_resource(CurrentWorld::new(saved, lock));
    Ok(())
}
