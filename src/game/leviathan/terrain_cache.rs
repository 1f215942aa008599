//! Paints the sites that the explorer may enter next, a little each frame, so that entering one does not stall.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::DiveViewSystems;
use super::current_site::{CurrentSite, terrain_bounds};
use crate::action::components::{Player, Position};
use crate::action::site::Site;
use crate::art::leviathan::terrain;
use crate::art::leviathan::terrain_layers::TerrainLayers;
use crate::campaign::WorldSpec;
use crate::game::modes::SeaPhase;
use crate::game::render::{FrameBudget, PaintJob};
use crate::game::{FrameSet, Screen};
use crate::leviathan::dive::CarvedSites;
use crate::save::LoadedGame;

/// How many sites' painted terrain is kept, since each takes megabytes.
const MAX_CACHED_SITES: usize = 6;

/// Caches the painted terrain of nearby sites by site id, and holds the one paint job in progress.
#[derive(Resource, Default)]
pub struct TerrainCache {
    painted: BTreeMap<usize, TerrainLayers>,
    begun: Option<(usize, PaintJob<TerrainLayers>)>,
}

/// Triggered when a site's terrain has been painted and cached. Holds the site's id.
#[derive(Event)]
pub struct SitePainted(pub usize);

/// Starts a job that paints a site's terrain, and returns it with the site's id.
fn start_painting(site: &Site) -> (usize, PaintJob<TerrainLayers>) {
    let site = site.clone();
    (site.id, PaintJob::new(async move { terrain::paint(&site, terrain_bounds(&site)).await }))
}

impl TerrainCache {
    /// A site's terrain, if it has been painted.
    pub fn get(&self, site: &Site) -> Option<&TerrainLayers> {
        self.painted.get(&site.id)
    }

    /// Makes a site the next to be painted, unless it is cached. With an unlimited budget, it is painted now.
    pub fn prioritise(&mut self, site: &Site, budget: &FrameBudget) {
        if self.painted.contains_key(&site.id) {
            return;
        }
        let (id, job) = self.begun.take_if(|(id, _)| *id == site.id).unwrap_or_else(|| start_painting(site));
        if budget.is_unlimited() {
            self.painted.insert(id, job.finish());
        } else {
            self.begun = Some((id, job));
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let clear = |mut cache: ResMut<TerrainCache>| *cache = default();
    let is_not_this_dive = not(in_state(Screen::Leviathan)).or_else(resource_exists::<LoadedGame>);
    app.init_resource::<TerrainCache>()
        .add_systems(OnEnter(SeaPhase::Chase), prepare_the_dive)
        .add_systems(OnExit(Screen::Sea), clear.run_if(is_not_this_dive))
        .add_systems(OnExit(Screen::Leviathan), clear)
        .add_systems(
            Update,
            (choose_next_site.in_set(DiveViewSystems), advance_paint_job).chain().in_set(FrameSet::Present),
        );
}

/// Carves the beast and starts painting its Throat, where the dive will begin, while the ship is still at sea.
fn prepare_the_dive(mut commands: Commands, mut cache: ResMut<TerrainCache>, spec: Res<WorldSpec>) {
    let carved = CarvedSites::new(&spec.seed, &spec.rules);
    *cache = TerrainCache { painted: default(), begun: Some(start_painting(carved.throat())) };
    commands.insert_resource(carved);
}

/// Starts painting the site behind the nearest door that lacks it, and evicts sites that are no longer needed.
fn choose_next_site(
    explorer: Single<&Position, With<Player>>,
    sites: Query<&Site>,
    mut cache: ResMut<TerrainCache>,
    here: Res<CurrentSite>,
) {
    let Some(site) = here.0.filter(|_| !here.is_changed()).and_then(|here| sites.get(here).ok()) else { return };
    let mut doors: Vec<_> = site.doors.iter().filter(|door| door.is_passable).collect();
    doors.sort_by_key(|door| door.at.distance(explorer.0) as u32);
    let wanted: Vec<usize> =
        [site.id].into_iter().chain(doors.iter().map(|door| door.to)).take(MAX_CACHED_SITES).collect();

    let TerrainCache { painted, begun } = &mut *cache;
    let spare = painted.keys().copied().find(|id| painted.len() > MAX_CACHED_SITES && !wanted.contains(id));
    spare.map(|id| painted.remove(&id));
    if begun.is_none() {
        let next = wanted.iter().find(|id| !painted.contains_key(id));
        *begun = sites.iter().find(|site| Some(&site.id) == next).map(start_painting);
    }
}

/// Spends the frame budget on the paint job in progress, and caches its terrain when it is done.
fn advance_paint_job(mut commands: Commands, mut cache: ResMut<TerrainCache>, budget: Res<FrameBudget>) {
    if let Some((id, job)) = &mut cache.begun
        && let (id, Some(terrain)) = (*id, job.advance(&budget))
    {
        cache.painted.insert(id, terrain);
        cache.begun = None;
        commands.trigger(SitePainted(id));
    }
}
