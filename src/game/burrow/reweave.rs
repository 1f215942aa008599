//! Reweaving: keeps the seasons that have been seen, and rolls the rest with new dice.

use bevy::prelude::*;

use super::playhead::{self, ShownHistory};
use crate::art::palette::VOID;
use crate::burrow::Era;
use crate::game::input::action_requested;
use crate::game::input_action::InputAction;
use crate::game::render::ScreenTint;
use crate::game::screen::{WorldSeed, go_to_screen};
use crate::game::{FrameSet, Screen};
use crate::rules::Seed;

/// Requests a jump to the fork of a rewoven world: holds how many seasons it shares with the previous one.
#[derive(Resource)]
struct PendingReweave(u32);

/// The chapter at which the world in view has just been rewoven.
#[derive(Resource)]
pub struct ReweaveFork(pub u32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (reweave_seed, go_to_screen(Screen::Burrow))
            .run_if(in_state(Screen::Burrow).and_then(action_requested(InputAction::Reweave)))
            .in_set(FrameSet::Advance),
    );
}

/// Changes the seed to an unused one that keeps the seasons seen so far and rerolls the rest.
fn reweave_seed(mut commands: Commands, mut seed: ResMut<WorldSeed>, shown: ShownHistory, mut seen: Local<Vec<Seed>>) {
    let (now, played) = (shown.latest(), shown.annals.seasons.len() as u32);
    let kept = match now.era {
        Era::Primordial | Era::Elders => 0,
        Era::Spiders => played.min(now.date.0 + u32::from(!shown.is_mid_chapter())),
        Era::Disaster | Era::Monsters(_) => played,
    };
    seen.push(seed.0.clone());
    seed.0 = (1..).map(|nth| seed.forked(kept, nth)).find(|other| !seen.contains(other)).expect("there is no last");
    commands.insert_resource(PendingReweave(kept));
}

/// Jumps a newly rewoven world to the chapter where it diverges. For any other world, clears [`ReweaveFork`].
pub(super) fn jump_to_fork(world: &mut World) {
    if let Some(PendingReweave(seasons)) = world.remove_resource() {
        playhead::jump_to_chapter_end(world, seasons);
        world.resource_mut::<ScreenTint>().flash(VOID[3], 0.6);
        world.insert_resource(ReweaveFork(seasons));
    } else {
        world.remove_resource::<ReweaveFork>();
    }
}
