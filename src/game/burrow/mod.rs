//! Draws Act I. The rules simulate a whole chapter at once; these views animate it afterward.

mod ambient;
mod banner;
mod bar;
mod browsing;
pub(super) mod camera;
mod card;
mod chronicle;
pub(super) mod cues;
pub mod director;
mod duel;
mod errands;
mod features;
mod ground;
mod header;
mod herd;
mod layout;
mod monsters;
pub(super) mod playhead;
mod puppet;
mod quarry;
mod reweave;
mod rooms;
pub(super) mod selected;
pub(super) mod selection;
mod sounds;
mod spectacle;
mod spiders;
mod summary;
mod timeline;
mod tokens;

use bevy::prelude::*;

use super::input::asked;
use super::input_action::Action;
use super::screen::go_to;
use super::stage::Mood;
use super::world_rules::build_the_rulebook;
use super::{Frame, Screen};
use crate::art::palette::INK;
use crate::burrow;
use crate::burrow::model::OfTheBurrow;
use crate::campaign::WorldSpec;
use crate::rules::despawn_all;
use crate::save::LoadedGame;
use playhead::Playhead;

/// The chronicle panel's width (x) and the control bar's height (y), in UI pixels.
const PANELS: Vec2 = Vec2::new(260.0, 62.0);

/// System set that runs while a burrow is on screen, including behind the title.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct InView;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((burrow::plugin, burrow::map::plugin))
        .configure_sets(Update, InView.run_if(in_state(Screen::Title).or_else(in_state(Screen::Burrow))))
        .add_plugins((playhead::plugin, director::plugin, camera::plugin, ambient::plugin, reweave::plugin))
        .add_plugins((ground::plugin, rooms::plugin, features::plugin, tokens::plugin, spectacle::plugin))
        .add_plugins((spiders::plugin, errands::plugin, quarry::plugin, herd::plugin, monsters::plugin))
        .add_plugins((header::plugin, bar::plugin, timeline::plugin, chronicle::plugin, banner::plugin, duel::plugin))
        .add_plugins((selection::plugin, browsing::plugin, sounds::plugin, card::plugin, summary::plugin))
        .add_systems(OnEnter(Screen::Burrow), (build_the_rulebook, begin, reweave::resume).chain())
        .add_systems(
            Update,
            go_to(Screen::Title).run_if(in_state(Screen::Burrow).and_then(asked(Action::Quit))).in_set(Frame::Advance),
        );
}

/// Triggered when a burrow is founded or loaded, so that its views reset.
#[derive(Event)]
struct Curtain;

/// Rewinds the playhead, fades the screen in and triggers [`BurrowViewReset`].
fn raise_the_curtain(world: &mut World) {
    world.resource_mut::<Playhead>().rewind();
    let mut mood = world.resource_mut::<Mood>();
    mood.fade_in();
    mood.vignette = INK.extend(0.0);
    world.trigger(Curtain);
    world.flush();
}

/// Restores the saved burrow and its playhead if one was loaded, or else founds a new burrow.
fn begin(world: &mut World) {
    if let Some(LoadedGame::Burrow { snapshot, shown, speed }) = world.remove_resource() {
        despawn_all::<OfTheBurrow>(world);
        snapshot.restore(world, &burrow::saved::columns()).expect("it has been checked");
        raise_the_curtain(world);
        playhead::return_to(world, (shown, speed));
    } else {
        world.resource::<WorldSpec>().clone().found_burrow(world);
        raise_the_curtain(world);
    }
}
