//! Shows the terrain of wherever the explorer is: an organ, a wreck or the sea.

use bevy::prelude::*;
use bevy::tasks::block_on;

use super::DiveViewSystems;
use super::current_site::{CurrentSite, SiteChanged, terrain_bounds};
use super::terrain_cache::{SitePainted, TerrainCache};
use super::torchlight::ExplorerLight;
use crate::action::components::{InSite, Player};
use crate::action::site::Site;
use crate::art::leviathan::sea::{self, PIXELS_PER_FOOT};
use crate::art::leviathan::terrain_draft;
use crate::game::render::terrain::{TerrainLayer, TerrainTilemaps, round_out_to_tiles};
use crate::game::render::{FrameBudget, ProgressiveCanvas, ScreenTint, stage_image};
use crate::game::screen::WorldSeed;
use crate::game::{FrameSet, Screen};
use crate::leviathan::swim::Swimming;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(replace_draft)
        .add_systems(Update, switch_site_terrain.in_set(DiveViewSystems).in_set(FrameSet::Advance))
        .add_systems(OnExit(Screen::Leviathan), |mut commands: Commands| commands.remove_resource::<CurrentSite>());
}

/// When the player changes site, swaps the terrain, fades in, sets [`CurrentSite`] and triggers [`SiteChanged`].
/// A site that is not painted yet is shown as a draft.
fn switch_site_terrain(
    explorer: Single<AnyOf<(&InSite, &Swimming)>, With<Player>>,
    mut commands: Commands,
    mut terrain: TerrainTilemaps,
    organs: Query<&Site>,
    (mut cache, mut mood, budget): (ResMut<TerrainCache>, ResMut<ScreenTint>, Res<FrameBudget>),
    (here, torchlit, seed): (Option<Res<CurrentSite>>, Res<ExplorerLight>, Res<WorldSeed>),
) {
    let (inside, swimming) = *explorer;
    let now = CurrentSite(inside.map(|inside| inside.0));
    if here.is_some_and(|here| *here == now) {
        return;
    }
    if let Some(site) = now.0.and_then(|entity| organs.get(entity).ok()) {
        cache.prioritise(site, &budget);
        let painted = match cache.get(site) {
            Some(painted) => painted,
            None => &block_on(terrain_draft::paint(site, terrain_bounds(site))),
        };
        terrain.images.insert(&torchlit.surface, stage_image(&painted.surface)).expect("the handle is held");
        terrain.spawn_layer_with(TerrainLayer::Flesh, &painted.lit, torchlit.material.clone());
    } else if let Some(swimming) = swimming {
        let bounds =
            round_out_to_tiles(Rect::new(-500.0, -300.0, 500.0, swimming.came_out_at * PIXELS_PER_FOOT + 250.0));
        terrain.despawn_layer(TerrainLayer::Flesh);
        let (depth, look) = (swimming.came_out_at, seed.dice("scenery").next_u64());
        let backdrop = ProgressiveCanvas::new(&budget, |detail| sea::paint(bounds, depth, look, detail));
        terrain.spawn_progressive_layer(TerrainLayer::Sea, backdrop);
    }
    mood.fade_in();
    commands.insert_resource(now);
    commands.trigger(SiteChanged);
}

/// Shows the finished terrain of the site on screen in place of its draft.
fn replace_draft(
    painted: On<SitePainted>,
    mut terrain: TerrainTilemaps,
    sites: Query<&Site>,
    (here, cache, torchlit): (Option<Res<CurrentSite>>, Res<TerrainCache>, Res<ExplorerLight>),
) {
    let site = here.and_then(|here| sites.get(here.0?).ok()).filter(|site| site.id == painted.0);
    if let Some(layers) = site.and_then(|site| cache.get(site)) {
        terrain.images.insert(&torchlit.surface, stage_image(&layers.surface)).expect("the handle is held");
        terrain.repaint(TerrainLayer::Flesh, &layers.lit);
    }
}
