//! Act I on the screen. The rules play a whole season at once; these views act it out afterward.

mod bar;
pub(super) mod camera;
mod card;
mod chronicle;
mod cues;
mod duel;
mod errands;
mod ground;
pub(super) mod playhead;
mod quarry;
mod rooms;
mod spiders;
mod summary;
mod timeline;

use bevy::prelude::*;

use super::input::{Action, asked};
use super::screen::{WorldSeed, go_to};
use super::stage::Mood;
use super::{Frame, Screen};
use crate::art::palette::INK;
use crate::burrow::{self, Date};
use playhead::Playhead;

/// The interface's panels: the chronicle's width, and the bar's height.
const PANELS: Vec2 = Vec2::new(260.0, 62.0);

/// Everything that runs while a burrow is in view, on the title screen too.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct InView;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((burrow::plugin, burrow::page::plugin))
        .configure_sets(Update, InView.run_if(not(in_state(Screen::Leviathan))))
        .add_plugins((
            playhead::plugin,
            ground::plugin,
            rooms::plugin,
            spiders::plugin,
            errands::plugin,
            quarry::plugin,
            camera::plugin,
        ))
        .add_plugins((chronicle::plugin, bar::plugin, timeline::plugin, duel::plugin, card::plugin, summary::plugin))
        .add_systems(OnEnter(Screen::Burrow), begin)
        .add_systems(OnEnter(Screen::Title), begin_behind_the_title)
        .add_systems(
            Update,
            go_to(Screen::Title).run_if(in_state(Screen::Burrow).and_then(asked(Action::Quit))).in_set(Frame::Advance),
        );
}

/// A burrow has been founded, and its views should start afresh.
#[derive(Event)]
struct Curtain;

fn raise_the_curtain(world: &mut World, seed: &crate::rules::Seed) {
    burrow::found(world, seed);
    world.insert_resource(Playhead::default());
    let mut mood = world.resource_mut::<Mood>();
    mood.fade_in();
    mood.vignette = INK.extend(0.0);
    world.trigger(Curtain);
}

fn begin(world: &mut World) {
    let seed = world.resource::<WorldSeed>().0.clone();
    raise_the_curtain(world, &seed);
}

/// It is another seed's, so as to give nothing away.
fn begin_behind_the_title(world: &mut World) {
    let seed = world.resource::<WorldSeed>().after(1);
    raise_the_curtain(world, &seed);
    playhead::cut_to_end_of(world, Date(21));
}
