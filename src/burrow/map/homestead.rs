//! The homestead: the rock under the forest, where the first lairs and the great chambers are dug to a plan, so that
//! they can be seen together under the sky.

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::placement::{rect_gap, room_size};
use super::tunnel::TUNNEL_RADIUS;
use super::{BEAD, BurrowMap, FeatureKind, LAKE_Y, MAP_SIZE, MapFeature, MapTunnel, SURFACE_Y};
use crate::burrow::{RoomId, RoomKind};
use crate::rules::Dice;
use crate::rules::assets::embedded;

/// The map position from which a homestead plan's positions are measured.
const PLAN_ORIGIN: Vec2 = Vec2::new(MAP_SIZE.x as f32 / 2.0, SURFACE_Y);
/// The part of the map that is reserved for the homestead. It takes in the black lake, so nothing is dug across that.
pub(super) const HOMESTEAD_AREA: Rect =
    Rect { min: Vec2::new(PLAN_ORIGIN.x - 64.0, SURFACE_Y), max: Vec2::new(PLAN_ORIGIN.x + 64.0, LAKE_Y + 6.0) };
/// The corner of the rock that is left to the spiderlings: its distance from the forest and its depth, in tiles.
const NURSERY_CORNER: Vec2 = Vec2::new(8.0, 18.0);
/// How far into the homestead the tunnel to an outlying room may reach, in tiles.
const VERGE_WIDTH: f32 = 14.0;

/// The contents of `homesteads.toml`.
#[derive(Deserialize)]
struct HomesteadPlans {
    homesteads: Vec<HomesteadPlan>,
}

/// One authored layout for the first lairs and the great chambers, in tiles from [`PLAN_ORIGIN`].
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HomesteadPlan {
    forest: f32,
    /// How far the Haunt's rock reaches sideways from the forest: negative to the left.
    haunt: f32,
    waterfall: f32,
    nook: Option<Vec2>,
    plots: Vec<PlannedPlot>,
}

/// One room or tunnel fork in a [`HomesteadPlan`].
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlannedPlot {
    kind: Option<RoomKind>,
    at: Vec2,
    /// The index of the plot that its tunnel starts from, or `None` for the forest.
    from: Option<usize>,
    /// The bends that its tunnel passes through.
    #[serde(default)]
    by: Vec<Vec2>,
}

/// Every authored homestead plan, parsed on first use.
pub(super) fn plans() -> &'static [HomesteadPlan] {
    static PLANS: LazyLock<HomesteadPlans> = LazyLock::new(|| embedded!("homesteads.toml"));
    &PLANS.homesteads
}

/// A place in the homestead that is reserved for a room, or for a fork in the tunnels.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plot {
    pub kind: Option<RoomKind>,
    pub area: Rect,
    /// The way to another plot passes through it.
    pub leads_on: bool,
    /// From the middle of another plot, or from the forest.
    pub way: MapTunnel,
    from: Option<usize>,
    /// Its way is open, though that may be only to a room beyond it.
    is_reached: bool,
    is_dug: bool,
}

/// The planned middle of the burrow: the plots reserved for its first lairs and great chambers.
/// A map that was saved without one has no plots, and digs wherever there is room.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Homestead {
    pub plots: Vec<Plot>,
    pub(super) waterfall: f32,
    /// Where one primordial cave may lie, until one does.
    pub(super) nook: Option<Vec2>,
}

impl PlannedPlot {
    /// Converts the planned plot to map positions, and shapes its tunnel.
    fn to_plot(&self, plan: &HomesteadPlan, dice: &mut Dice) -> Plot {
        let start = PLAN_ORIGIN + self.from.map_or(Vec2::new(plan.forest, -2.0), |from| plan.plots[from].at);
        let end = PLAN_ORIGIN + self.at;
        let way = match self.kind {
            Some(RoomKind::RoyalLarder) => MapTunnel::through(&[start, end], TUNNEL_RADIUS),
            _ if self.by.is_empty() => MapTunnel::winding(dice, start, end, TUNNEL_RADIUS),
            _ => {
                let bends = self.by.iter().map(|&bend| PLAN_ORIGIN + bend + dice.direction() * 0.8);
                MapTunnel::through(&[start].into_iter().chain(bends).chain([end]).collect::<Vec<_>>(), TUNNEL_RADIUS)
                    .smoothed(5)
            }
        };
        let area = Rect::from_center_size(end, self.kind.map_or(Vec2::ZERO, room_size));
        let leads_on = plan.plots.iter().any(|other| other.from.is_some_and(|from| plan.plots[from].at == self.at));
        Plot { kind: self.kind, area, leads_on, way, from: self.from, is_reached: false, is_dug: false }
    }
}

impl Homestead {
    /// Claims the next free plot of a kind. Returns its area, and the tunnel to it through any plots not yet reached.
    pub(super) fn claim_plot(&mut self, kind: RoomKind) -> Option<(Rect, MapTunnel)> {
        let index = self.plots.iter().position(|plot| plot.kind == Some(kind) && !plot.is_dug)?;
        self.plots[index].is_dug = true;
        let (mut path, mut next) = (Vec::new(), Some(index));
        while let Some(plot) = next.map(|index| &mut self.plots[index]) {
            path = [&plot.way.path[..], path.get(1..).unwrap_or_default()].concat();
            plot.is_reached = true;
            next = plot.from.filter(|&from| !self.plots[from].is_reached);
        }
        Some((self.plots[index].area, MapTunnel { path, radius: TUNNEL_RADIUS }))
    }

    /// Whether an area overlaps the homestead's reserved ground, where only planned hollows may lie.
    pub(super) fn overlaps(&self, area: Rect) -> bool {
        !self.plots.is_empty() && !HOMESTEAD_AREA.inflate(3.0).intersect(area).is_empty()
    }

    /// Whether the homestead forbids an outlying room's tunnel at a point, keeping `keep_off` tiles from undug plots.
    pub(super) fn blocks_tunnel(&self, point: Vec2, keep_off: f32) -> bool {
        let is_on_the_verge =
            (point.x - PLAN_ORIGIN.x).abs() > HOMESTEAD_AREA.half_size().x - VERGE_WIDTH && point.y < LAKE_Y - 10.0;
        let is_wanted = |plot: &Plot| {
            plot.area.inflate(keep_off).contains(point) || !plot.is_reached && plot.way.distance(point) < keep_off
        };
        self.overlaps(Rect::from_center_size(point, Vec2::ONE))
            && (!is_on_the_verge || self.plots.iter().filter(|plot| !plot.is_dug).any(is_wanted))
    }
}

impl BurrowMap {
    /// How far a point is, in tiles, from all that the homestead may come to hold.
    pub fn distance_to_reserved(&self, point: Vec2) -> f32 {
        let from = |area: Rect| rect_gap(area, Rect::from_corners(point, point));
        // A name hangs under each room.
        let plots =
            self.homestead.plots.iter().map(|plot| {
                from(Rect { max: plot.area.max + Vec2::Y * 3.0, ..plot.area }).min(plot.way.distance(point))
            });
        let fall = from(Rect::from_center_size(Vec2::new(self.waterfall_x(), LAKE_Y), Vec2::new(16.0, 34.0)));
        plots
            .chain([fall])
            .chain(self.homestead.nook.map(|nook| nook.distance(point) - BEAD))
            .fold(from(self.nursery), f32::min)
    }

    /// Sets the homestead's plots, the forest and the spiderlings' rock from a plan.
    pub(super) fn apply_homestead_plan(&mut self, plan: &HomesteadPlan) {
        let plots = plan.plots.iter().map(|plot| plot.to_plot(plan, &mut self.dice)).collect();
        let nook = plan.nook.map(|nook| PLAN_ORIGIN + nook);
        self.homestead = Homestead { plots, waterfall: PLAN_ORIGIN.x + plan.waterfall, nook };
        (self.forest, self.heart) = (PLAN_ORIGIN.x + plan.forest, PLAN_ORIGIN + Vec2::Y * 28.0);
        let near = Vec2::new(self.forest + NURSERY_CORNER.x.copysign(plan.haunt), SURFACE_Y);
        self.nursery = Rect::from_corners(near, Vec2::new(self.forest + plan.haunt, SURFACE_Y + NURSERY_CORNER.y));
    }

    /// Carves a lair for each founder, and records the first three as natural caves.
    pub(super) fn dig_founder_lairs(&mut self, founders: u32) {
        for room in (0..founders).map(RoomId) {
            let (area, tunnel) =
                self.homestead.claim_plot(RoomKind::Lair).unwrap_or_else(|| self.find_room_position(RoomKind::Lair));
            self.carve_room(room, RoomKind::Lair, area, tunnel);
            // The first three caves were there from the dawn, each joined to the first.
            let (first, cave) = (self.digs[0].area.center(), area.center());
            let path = self.spider_path(first, cave).filter(|_| cave != first);
            self.features.extend((room.0 < 3).then(|| MapFeature {
                kind: FeatureKind::FoundersCave,
                area: Some(Rect::from_center_size(cave, Vec2::splat(BEAD))),
                tunnel: path.map(|path| MapTunnel { path, radius: TUNNEL_RADIUS }),
                entry: 0,
                taken: Some(self.entries_seen),
            }));
        }
    }
}
