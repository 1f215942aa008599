//! Paints neighbouring sites ahead of time, a little each frame, so that changing rooms does not stall.

use std::collections::BTreeMap;
use std::pin::Pin;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::tasks::futures_lite::future::{block_on, poll_once};

use super::InView;
use super::current_site::{Here, bounds};
use crate::action::components::{Explorer, Position};
use crate::action::level::Site;
use crate::art::leviathan::relief::Terrain;
use crate::art::leviathan::terrain;
use crate::game::stage::Allowance;
use crate::game::{Frame, Screen};

/// How many sites' painted terrain is kept, since each takes megabytes.
const MOST: usize = 6;

/// A future that paints one site's terrain, and can be polled a little each frame.
type Painting = Pin<Box<dyn Future<Output = Terrain> + Send>>;

/// Caches the painted terrain of nearby sites by site id, and holds the one paint job in progress.
#[derive(Resource, Default)]
pub struct Easel {
    painted: BTreeMap<usize, Terrain>,
    begun: Option<(usize, SyncCell<Painting>)>,
}

/// Creates the future that paints a site's terrain.
fn begin(site: &Site) -> Painting {
    let site = site.clone();
    Box::pin(async move { terrain::paint(&site, bounds(&site)).await })
}

impl Easel {
    /// Returns a site's terrain, blocking to finish painting it if it is not cached.
    pub fn finished(&mut self, site: &Site) -> &Terrain {
        self.painted.entry(site.id).or_insert_with(|| {
            let begun = self.begun.take_if(|(id, _)| *id == site.id);
            block_on(begun.map_or_else(|| begin(site), |(_, painting)| SyncCell::to_inner(painting)))
        })
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Easel>()
        .add_systems(OnExit(Screen::Leviathan), |mut easel: ResMut<Easel>| *easel = default())
        .add_systems(Update, paint_ahead.in_set(InView).in_set(Frame::Present));
}

/// Spends the frame budget painting the sites behind the nearest doors, and evicts ones no longer needed.
fn paint_ahead(
    explorer: Single<&Position, With<Explorer>>,
    sites: Query<&Site>,
    mut easel: ResMut<Easel>,
    (here, allowance): (Res<Here>, Res<Allowance>),
) {
    let Some(site) = here.0.filter(|_| !here.is_changed()).and_then(|here| sites.get(here).ok()) else { return };
    let mut doors: Vec<_> = site.doors.iter().filter(|door| door.is_passable).collect();
    doors.sort_by_key(|door| door.at.distance(explorer.0) as u32);
    let wanted: Vec<usize> = [site.id].into_iter().chain(doors.iter().map(|door| door.to)).take(MOST).collect();

    let Easel { painted, begun } = &mut *easel;
    let spare = painted.keys().copied().find(|id| painted.len() > MOST && !wanted.contains(id));
    spare.map(|id| painted.remove(&id));
    if begun.is_none() {
        let next = wanted.iter().find(|id| !painted.contains_key(id));
        *begun = sites.iter().find(|site| Some(&site.id) == next).map(|site| (site.id, SyncCell::new(begin(site))));
    }
    let has_time = allowance.begin();
    while let Some((id, painting)) = begun.as_mut().filter(|_| has_time()) {
        if let Some(terrain) = block_on(poll_once(painting.get())) {
            painted.insert(*id, terrain);
            *begun = None;
        }
    }
}
