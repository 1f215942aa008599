//! Reweaving: keeps the seasons that have been seen, and rolls the rest with new dice.

use bevy::prelude::*;

use super::playhead::{self, ShownHistory};
use crate::art::palette::VOID;
use crate::burrow::{Date, Era, History, Omen};
use crate::content::OmenKind;
use crate::game::input::action_requested;
use crate::game::input_action::InputAction;
use crate::game::render::ScreenTint;
use crate::game::screen::{WorldSeed, go_to_screen};
use crate::game::{FrameSet, Screen};
use crate::rules::Seed;

/// Where playback goes on from, once the world has been played again from a changed seed.
#[derive(Resource, Clone, Copy)]
pub(super) enum PendingReweave {
    /// After the seasons that the new world shares with the old.
    Fork(u32),
    /// At the fight that this omen has had thrown again.
    Rethrow(Date, Omen),
}

/// The chapter at which the world in view has just been rewoven.
#[derive(Resource)]
pub struct ReweaveFork(pub u32);

/// A key for each set of dice that the player has forked away from.
#[derive(Resource, Default)]
pub struct DiceSeen(Vec<u64>);

impl DiceSeen {
    /// Forks a seed after so many seasons, to dice that the player has not seen.
    pub(super) fn fork(&mut self, seed: &Seed, kept: u32) -> Seed {
        let key = |seed: &Seed| seed.dice_after("fork", kept).next_u64();
        self.0.push(key(seed));
        (1..).map(|nth| seed.forked(kept, nth)).find(|other| !self.0.contains(&key(other))).expect("there is no last")
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DiceSeen>().add_systems(
        Update,
        (reweave_seed, go_to_screen(Screen::Burrow))
            .run_if(in_state(Screen::Burrow).and_then(action_requested(InputAction::Reweave)))
            .in_set(FrameSet::Advance),
    );
}

/// Changes the seed to an unused one that keeps the seasons seen so far and rerolls the rest.
fn reweave_seed(mut commands: Commands, mut seed: ResMut<WorldSeed>, shown: ShownHistory, mut seen: ResMut<DiceSeen>) {
    let (now, played) = (shown.latest(), shown.annals.seasons.len() as u32);
    let kept = match now.era {
        Era::Primordial | Era::Elders => 0,
        Era::Spiders => played.min(now.date.0 + u32::from(!shown.is_mid_chapter())),
        Era::Disaster | Era::Monsters(_) => played,
    };
    seed.0 = seen.fork(&seed, kept);
    commands.insert_resource(PendingReweave::Fork(kept));
}

/// Jumps a newly rewoven world to where it diverges.
pub(super) fn jump_to_fork(world: &mut World) {
    world.remove_resource::<ReweaveFork>();
    match world.remove_resource() {
        None => return,
        Some(PendingReweave::Fork(seasons)) => {
            playhead::jump_to_chapter_end(world, seasons);
            world.insert_resource(ReweaveFork(seasons));
        }
        Some(PendingReweave::Rethrow(date, omen)) => {
            playhead::jump_to_chapter_end(world, date.0 + 1);
            let entries = &world.resource::<History>().entries;
            let struck = entries.iter().rposition(|entry| entry.happening.struck_omen(OmenKind::Rethrow) == Some(omen));
            struck.into_iter().for_each(|entry| playhead::jump_to_entry(world, entry));
        }
    }
    world.resource_mut::<ScreenTint>().flash(VOID[3], 0.6);
}
