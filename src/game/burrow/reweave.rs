//! Reweaving: keeps the seasons that have been seen, and rolls the rest with new dice.

use bevy::prelude::*;

use super::playhead::{self, Shown};
use crate::art::palette::VOID;
use crate::burrow::Era;
use crate::game::input::asked;
use crate::game::input_action::Action;
use crate::game::screen::{WorldSeed, go_to};
use crate::game::stage::Mood;
use crate::game::{Frame, Screen};
use crate::rules::Seed;

/// Requests a jump to the fork of a rewoven world: holds how many seasons it shares with the previous one.
#[derive(Resource)]
struct Kept(u32);

/// The chapter at which the world in view has just been rewoven.
#[derive(Resource)]
pub struct Fork(pub u32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (reweave, go_to(Screen::Burrow))
            .run_if(in_state(Screen::Burrow).and_then(asked(Action::Reweave)))
            .in_set(Frame::Advance),
    );
}

/// Changes the seed to an unused one that keeps the seasons seen so far and rerolls the rest.
fn reweave(mut commands: Commands, mut seed: ResMut<WorldSeed>, shown: Shown, mut seen: Local<Vec<Seed>>) {
    let (now, played) = (shown.latest(), shown.annals.seasons.len() as u32);
    let kept = match now.era {
        Era::Primordial => 0,
        Era::Spiders => played.min(now.date.0 + u32::from(!shown.is_mid_chapter())),
        Era::Disaster | Era::Monsters(_) => played,
    };
    seen.push(seed.0.clone());
    seed.0 = (1..).map(|nth| seed.rewoven(kept, nth)).find(|other| !seen.contains(other)).expect("there is no last");
    commands.insert_resource(Kept(kept));
}

/// Jumps a newly rewoven world to the chapter where it diverges. For any other world, clears [`ReweaveFork`].
pub(super) fn resume(world: &mut World) {
    if let Some(Kept(seasons)) = world.remove_resource() {
        playhead::cut_to_end_of(world, seasons);
        world.resource_mut::<Mood>().flash(VOID[3], 0.6);
        world.insert_resource(Fork(seasons));
    } else {
        world.remove_resource::<Fork>();
    }
}
