//! Runs burrows unattended: one world after another in ambient mode, and the one behind the title screen.

use bevy::prelude::*;

use super::playhead::{self, Playhead, Shown};
use crate::burrow::Era;
use crate::campaign::WorldSpec;
use crate::game::modes::{Spectating, switch_to};
use crate::game::screen::go_to;
use crate::game::world_rules::{build_the_rulebook, draw_a_new_world};
use crate::game::{Frame, Screen};

/// Seconds for which ambient mode shows a finished world's summary before starting the next world.
const READING_TIME: f32 = 15.0;
/// The chapter at which the title screen's burrow starts, late enough to have something to show.
const TITLE_CHAPTER: u32 = 22;

pub(super) fn plugin(app: &mut App) {
    let has_been_read =
        |ambient: Res<State<Spectating>>, playhead: Res<Playhead>, time: Res<Time>, mut read: Local<f32>| {
            *read = if ambient.is_ambient() && playhead.is_finished { *read + time.delta_secs() } else { 0.0 };
            *read > READING_TIME
        };
    let has_outlived_its_spiders = |shown: Shown, next: Res<NextState<Screen>>| {
        matches!((shown.latest().era, &*next), (Era::Monsters(_), NextState::Unchanged))
    };
    // Only the player puts to sea, so the world is theirs from then on.
    app.add_systems(OnEnter(Screen::Sea), switch_to(Spectating::ByHand));
    app.add_systems(OnEnter(Screen::Title), live_behind_the_title.after(build_the_rulebook)).add_systems(
        Update,
        (
            (draw_a_new_world, go_to(Screen::Burrow)).run_if(in_state(Screen::Burrow).and_then(has_been_read)),
            go_to(Screen::Title).run_if(in_state(Screen::Title).and_then(has_outlived_its_spiders)),
        )
            .in_set(Frame::Advance),
    );
}

/// Founds the burrow shown behind the title. It uses another seed each time, so as not to spoil the player's world.
fn live_behind_the_title(world: &mut World, mut visits: Local<u64>) {
    *visits += 1;
    world.commands().set_state(Spectating::ByHand);
    world.insert_resource(Playhead::default());
    world.resource::<WorldSpec>().after(*visits).found_burrow(world);
    super::raise_the_curtain(world);
    playhead::cut_to_end_of(world, TITLE_CHAPTER);
    let entries = &world.resource::<crate::burrow::Annals>().entries;
    // A short age is over by then, and is shown from its founding instead.
    if entries.last().is_some_and(|entry| entry.era != Era::Spiders) {
        playhead::cut_to_end_of(world, 1);
    }
}
