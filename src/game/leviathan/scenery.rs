//! Shows the terrain of wherever the explorer is: an organ, a wreck or the sea.

use bevy::prelude::*;

use super::InView;
use super::current_site::{Arrived, Here};
use super::easel::Easel;
use super::torchlight::Torchlit;
use crate::action::components::{Explorer, Inside};
use crate::action::level::Site;
use crate::art::leviathan::sea::{self, FOOT};
use crate::game::screen::WorldSeed;
use crate::game::stage::terrain::{Layer, Terrain, whole_tiles};
use crate::game::stage::{Mood, stage_image};
use crate::game::{Frame, Screen};
use crate::leviathan::swim::Swimming;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, change_the_scene.in_set(InView).in_set(Frame::Advance))
        .add_systems(OnExit(Screen::Leviathan), |mut commands: Commands| commands.remove_resource::<Here>());
}

/// When the player changes site, swaps the terrain, fades in, sets [`CurrentSite`] and triggers [`SiteChanged`].
fn change_the_scene(
    explorer: Single<AnyOf<(&Inside, &Swimming)>, With<Explorer>>,
    mut commands: Commands,
    mut terrain: Terrain,
    organs: Query<&Site>,
    (mut easel, mut mood): (ResMut<Easel>, ResMut<Mood>),
    (here, torchlit, seed): (Option<Res<Here>>, Res<Torchlit>, Res<WorldSeed>),
) {
    let (inside, swimming) = *explorer;
    let now = Here(inside.map(|inside| inside.0));
    if here.is_some_and(|here| *here == now) {
        return;
    }
    if let Some(site) = now.0.and_then(|entity| organs.get(entity).ok()) {
        let painted = easel.finished(site);
        terrain.images.insert(&torchlit.surface, stage_image(&painted.surface)).expect("the handle is held");
        terrain.lay_with(Layer::Flesh, &painted.lit, torchlit.material.clone());
    } else if let Some(swimming) = swimming {
        let bounds = whole_tiles(Rect::new(-500.0, -300.0, 500.0, swimming.came_out_at * FOOT + 250.0));
        terrain.lift(Layer::Flesh);
        terrain.lay(Layer::Sea, &sea::paint(bounds, swimming.came_out_at, seed.dice("scenery").key()));
    }
    mood.fade_in();
    commands.insert_resource(now);
    commands.trigger(Arrived);
}
