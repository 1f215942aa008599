//! The map's features, which no spider made: caves, ores, water, rifts, lava and the elders' halls.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{BurrowMap, MapTile, MapTunnel};
use crate::burrow::model::monster_event::MapHazard;
use crate::content::{CavernKind, ElderPeople, HallKind};
use crate::rules::geometry::oval_distance;

/// What a natural feature of the burrow's map is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FeatureKind {
    Mithral,
    Gold,
    /// A natural cave, with the number of gems in it.
    Cave(CavernKind, u32),
    /// One of the three in which the first spiders slept.
    FoundersCave,
    WyrmsDen,
    Passage,
    Rift,
    River,
    Grotto,
    Lake,
    Lava,
    Crater,
    /// A room or tunnel that an elder people dug.
    Hall(ElderPeople, HallKind),
}

impl FeatureKind {
    /// The feature's label for the player. Those that are only a way through have none.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Mithral => Some("Mithral"),
            Self::Gold => Some("Gold vein"),
            Self::Cave(CavernKind::Plague, _) => Some("Plague cave"),
            Self::Cave(CavernKind::Fate, _) => Some("Fate cave"),
            Self::Cave(CavernKind::Gems, _) => Some("Gem cave"),
            Self::River => Some("River"),
            Self::Lake => Some("Lake"),
            Self::Lava => Some("Lava"),
            Self::Crater => Some("Crater"),
            _ => None,
        }
    }
}

/// A natural feature on the burrow's map, shaped as an oval, a tunnel or both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapFeature {
    pub kind: FeatureKind,
    /// The rectangle that its oval fills, in tiles.
    pub area: Option<Rect>,
    pub tunnel: Option<MapTunnel>,
    /// The index of the history entry that made it.
    pub entry: usize,
    /// The index of the history entry in which a spider made it her lair.
    pub taken: Option<usize>,
}

impl MapFeature {
    /// How far its oval is squared off: 0 is an ellipse.
    pub fn squareness(&self) -> f32 {
        if self.is_hall() { 1.0 } else { 0.2 }
    }

    /// Whether it is mithral or gold, which are solid and hollow nothing out.
    pub fn is_ore(&self) -> bool {
        matches!(self.kind, FeatureKind::Mithral | FeatureKind::Gold)
    }

    pub fn is_hall(&self) -> bool {
        matches!(self.kind, FeatureKind::Hall(..))
    }

    /// Whether it is one of the elders' rooms, and an area breaks into it.
    pub(super) fn is_hall_in(&self, area: Rect) -> bool {
        self.is_hall() && self.area.is_some_and(|hall| !hall.intersect(area.inflate(-1.0)).is_empty())
    }

    /// The hazard that kills a monster that enters it, if any.
    pub fn hazard(&self) -> Option<MapHazard> {
        match self.kind {
            FeatureKind::Lava => Some(MapHazard::Lava),
            FeatureKind::Cave(CavernKind::Plague, _) => Some(MapHazard::Plague),
            FeatureKind::Cave(CavernKind::Fate, _) => Some(MapHazard::Fate),
            _ => None,
        }
    }

    /// Whether the spiders' tunnels must go round it.
    pub(super) fn blocks_tunnels(&self) -> bool {
        use FeatureKind::*;
        self.taken.is_none() && matches!(self.kind, Cave(..) | WyrmsDen | Lava | Crater | Lake)
    }

    /// The bounding box of its oval and its tunnel.
    pub fn bounds(&self) -> Rect {
        let parts = self.area.into_iter().chain(self.tunnel.as_ref().map(MapTunnel::bounds));
        parts.fold(Rect::EMPTY, |all, part| all.union(part))
    }

    /// The signed distance to its wall, in tiles.
    pub fn distance(&self, point: Vec2) -> f32 {
        let to_the_oval = self.area.map_or(f32::MAX, |area| oval_distance(point, area, self.squareness()));
        self.tunnel.as_ref().map_or(to_the_oval, |tunnel| to_the_oval.min(tunnel.distance(point)))
    }
}

impl BurrowMap {
    /// Adds a natural feature to the map, and hollows out its tiles unless it is ore.
    pub(super) fn add_feature(&mut self, kind: FeatureKind, area: Option<Rect>, tunnel: Option<MapTunnel>) {
        let feature = MapFeature { kind, area, tunnel, entry: self.entries_seen, taken: None };
        let sorts: &[fn(&mut MapTile) -> &mut f32] = match kind {
            _ if feature.is_ore() => &[],
            FeatureKind::Rift | FeatureKind::Passage | FeatureKind::Hall(..) => &[|tile| &mut tile.natural],
            _ => &[|tile| &mut tile.natural, |tile| &mut tile.forbidding],
        };
        for &sort in sorts {
            if let Some(area) = feature.area {
                self.carve_shape(area, sort, |point| oval_distance(point, area, feature.squareness()));
            }
            if let Some(tunnel) = &feature.tunnel {
                self.carve_tunnel(tunnel, sort);
            }
        }
        self.features.push(feature);
    }

    /// Adds a feature shaped as a straight tunnel, for a test.
    #[cfg(test)]
    pub fn add_test_feature(&mut self, kind: FeatureKind, from: Vec2, to: Vec2) {
        self.add_feature(kind, None, Some(MapTunnel::through(&[from, to], super::tunnel::TUNNEL_RADIUS)));
    }

    /// Points spread through every deposit of ore, away from the edges of the map.
    pub fn ore_points(&self) -> Vec<Vec2> {
        let points = self.features.iter().filter(|feature| feature.is_ore()).flat_map(|ore| {
            let vein = ore.tunnel.iter().flat_map(|vein| vein.path.iter().copied().step_by(5));
            let offsets = [(0.0, 0.0), (-0.9, -0.5), (0.9, -0.5), (-0.9, 0.7), (0.9, 0.7)].map(Vec2::from);
            vein.chain(
                ore.area.into_iter().flat_map(move |area| offsets.map(|by| area.center() + by * area.half_size())),
            )
        });
        points.filter(|&point| self.diggable_area(8.0).contains(point)).collect()
    }

    /// The features that the latest history entry made.
    pub fn newest_features(&self) -> impl Iterator<Item = &MapFeature> {
        self.features.iter().filter(|feature| feature.entry == self.entries_seen)
    }

    /// The hazard that a point is inside, if any.
    pub fn hazard_at(&self, point: Vec2) -> Option<MapHazard> {
        self.features.iter().find_map(|feature| feature.hazard().filter(|_| feature.distance(point) < 0.0))
    }

    /// Finds lava or plague that the latest entry made near enough to a point to fill the same room.
    pub fn new_hazard_near(&self, point: Vec2) -> Option<MapHazard> {
        let spreading = |feature: &MapFeature| feature.hazard().filter(|&hazard| hazard != MapHazard::Fate);
        self.newest_features().find_map(|feature| spreading(feature).filter(|_| feature.distance(point) < 6.0))
    }
}
