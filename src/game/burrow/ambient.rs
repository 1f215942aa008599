//! Runs burrows unattended: one world after another in ambient mode, and the one behind the title screen.

use bevy::prelude::*;

use super::playhead::{self, Playhead, ShownHistory};
use crate::burrow::Era;
use crate::campaign::WorldSpec;
use crate::game::modes::{SpectateMode, switch_to_state};
use crate::game::screen::go_to_screen;
use crate::game::world_rules::{build_rulebook, randomise_world};
use crate::game::{FrameSet, Screen};

/// Seconds for which ambient mode shows a finished world's summary before starting the next world.
const SUMMARY_SECONDS: f32 = 15.0;
/// The chapter at which the title screen's burrow starts, late enough to have something to show.
const TITLE_CHAPTER: u32 = 22;

pub(super) fn plugin(app: &mut App) {
    let has_been_read =
        |ambient: Res<State<SpectateMode>>, playhead: Res<Playhead>, time: Res<Time>, mut read: Local<f32>| {
            *read = if ambient.is_ambient() && playhead.is_finished { *read + time.delta_secs() } else { 0.0 };
            *read > SUMMARY_SECONDS
        };
    let has_outlived_its_spiders = |shown: ShownHistory, next: Res<NextState<Screen>>| {
        matches!((shown.latest().era, &*next), (Era::Monsters(_), NextState::Unchanged))
    };
    // Only the player puts to sea, so the world is theirs from then on.
    app.add_systems(OnEnter(Screen::Sea), switch_to_state(SpectateMode::ByHand));
    app.add_systems(OnEnter(Screen::Title), start_title_burrow.after(build_rulebook)).add_systems(
        Update,
        (
            (randomise_world, go_to_screen(Screen::Burrow)).run_if(in_state(Screen::Burrow).and_then(has_been_read)),
            go_to_screen(Screen::Title).run_if(in_state(Screen::Title).and_then(has_outlived_its_spiders)),
        )
            .in_set(FrameSet::Advance),
    );
}

/// Founds the burrow shown behind the title. It uses another seed each time, so as not to spoil the player's world.
fn start_title_burrow(world: &mut World, mut visits: Local<u64>) {
    *visits += 1;
    world.commands().set_state(SpectateMode::ByHand);
    world.insert_resource(Playhead::default());
    world.resource::<WorldSpec>().after(*visits).start_burrow(world);
    super::reset_burrow_view(world);
    playhead::jump_to_chapter_end(world, TITLE_CHAPTER);
    let entries = &world.resource::<crate::burrow::History>().entries;
    // A short age is over by then, and is shown from its founding instead.
    if entries.last().is_some_and(|entry| entry.era != Era::Spiders) {
        playhead::jump_to_chapter_end(world, 1);
    }
}
