//! Exports the burrow for tabletop play: its history, and the ruin that the monsters hold, keyed by number.

mod denizens;
mod exits;
mod history;
mod key;
pub mod map;
mod painting;
mod rumours;
#[cfg(test)]
mod tests;
pub mod text;

use bevy::prelude::*;

use super::document::Line;
use crate::burrow::history::record::{BurrowCensus, HistoryEntry};
use crate::burrow::map::{BurrowMap, Excavation, FeatureKind, MapFeature, SURFACE_Y};
use crate::burrow::{BurrowState, History, RoomKind, Spider};
use crate::content::{CavernKind, Rulebook};
use crate::rules::geometry::{path_distance, path_length, point_along};
use crate::rules::words::capitalised;

/// A burrow at the end of its history, with its places numbered.
pub(super) struct Ruin<'a> {
    age: &'a BurrowState,
    annals: &'a History,
    page: &'a BurrowMap,
    rulebook: &'a Rulebook,
    /// Who and what is in it.
    census: &'a BurrowCensus,
    places: Vec<RuinPlace<'a>>,
}

impl<'a> Ruin<'a> {
    /// Reads the ruin from a world whose burrow has been played to its end, with a map.
    pub fn new(world: &'a World) -> Self {
        let (annals, page) = (world.resource::<History>(), world.resource::<BurrowMap>());
        let (census, places) = (&annals.entries[annals.entries.len() - 1].census, numbered_places(page, annals));
        Self { age: world.resource(), annals, page, rulebook: world.resource(), census, places }
    }

    /// The place that contains a point, or else the one closest to it. Ore holds nothing.
    fn nearest_place(&self, point: Vec2) -> &RuinPlace<'a> {
        let hollows = self.places.iter().filter(|place| !place.is_ore());
        hollows.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).expect("the founders had lairs")
    }

    /// The number of the place that a point is keyed under, which is the forest's if it is above ground.
    fn number_at(&self, point: Vec2) -> usize {
        if point.y < SURFACE_Y { FOREST } else { self.nearest_place(point).number }
    }

    /// The number and name of a place or of the forest, linked to its entry.
    fn link(&self, number: usize) -> Line {
        let place = number.checked_sub(1).map(|index| &self.places[index]);
        Line::link(number, place.map_or("the forest".into(), |place| format!("{number} {}", place.name)))
    }
}

/// The number that stands for the forest. Places count from 1.
const FOREST: usize = 0;

/// A numbered room or natural feature of the ruin, the same on the map and in the key.
struct RuinPlace<'a> {
    number: usize,
    name: String,
    what: PlaceSource<'a>,
}

/// What a `RuinPlace` is on the burrow's map: a dug room or a natural feature.
enum PlaceSource<'a> {
    Room(&'a Excavation),
    Feature(&'a MapFeature),
}

/// Lists and numbers the ruin's places: the spiders' rooms in the order dug, then the natural features and halls.
fn numbered_places<'a>(page: &'a BurrowMap, annals: &History) -> Vec<RuinPlace<'a>> {
    let rooms = page.digs.iter().filter(|dig| std::ptr::eq(page.excavation_of(dig.room), *dig)).map(|dig| {
        let last = last_occupant(dig, &annals.entries).filter(|_| dig.kind == RoomKind::Lair);
        let lair = |her: &Spider| {
            let last_home =
                annals.entries.iter().rev().find_map(|entry| entry.census.spider(her.id)).map(|state| state.lair);
            format!("{}’s {}lair", her.name, if last_home == Some(dig.room) { "" } else { "old " })
        };
        (last.map_or(dig.kind.name().into(), lair), PlaceSource::Room(dig))
    });
    let features = page.features.iter().enumerate().filter(|(index, feature)| {
        feature.taken.is_none() && !page.features[..*index].iter().any(|other| are_one_place(feature, other))
    });
    let features = features.filter_map(|(_, feature)| Some((feature_name(feature)?, PlaceSource::Feature(feature))));
    (1..).zip(rooms.chain(features)).map(|(number, (name, what))| RuinPlace { number, name, what }).collect()
}

/// Whether both are strokes of one river, rift or flow of lava.
fn are_one_place(a: &MapFeature, b: &MapFeature) -> bool {
    matches!(a.kind, FeatureKind::River | FeatureKind::Rift | FeatureKind::Lava)
        && (a.kind, a.entry) == (b.kind, b.entry)
}

/// The name of a feature in the key, or `None` if it is not keyed.
fn feature_name(feature: &MapFeature) -> Option<String> {
    if let FeatureKind::Hall(people, hall) = feature.kind {
        return feature.area.map(|_| capitalised(&format!("{} {}", people.adjective(), hall.name())));
    }
    let name = feature.kind.name().or(match feature.kind {
        FeatureKind::Cave(CavernKind::Beast, _) => Some("Beast’s cave"),
        FeatureKind::Cave(..) => Some("Cave"),
        FeatureKind::WyrmsDen => Some("Wyrm’s den"),
        FeatureKind::Grotto => Some("Grotto"),
        FeatureKind::Rift => Some("Rift"),
        _ => None,
    });
    name.map(String::from)
}

/// The last spider to have lived in a room, if any did.
fn last_occupant<'a>(dig: &Excavation, entries: &'a [HistoryEntry]) -> Option<&'a Spider> {
    entries.iter().rev().find_map(|entry| Some(&entry.census.occupant(dig.room)?.spider))
}

impl RuinPlace<'_> {
    /// The place's number and name, as in "3. Midden".
    fn title(&self) -> String {
        format!("{}. {}", self.number, self.name)
    }

    fn is_ore(&self) -> bool {
        matches!(self.what, PlaceSource::Feature(feature) if feature.is_ore())
    }

    /// Where the place's number goes on a map, in tiles.
    fn label_position(&self) -> Vec2 {
        let path = self.tunnel_path();
        self.area().map_or_else(|| point_along(path, 0.3 * path_length(path)), |area| area.center())
    }

    /// The place's rectangle in tiles, or `None` for a feature that is only a path.
    fn area(&self) -> Option<Rect> {
        match self.what {
            PlaceSource::Room(dig) => Some(dig.area),
            PlaceSource::Feature(feature) => feature.area,
        }
    }

    /// The points of the place's tunnel, in tiles. Empty if it has none.
    fn tunnel_path(&self) -> &[Vec2] {
        match self.what {
            PlaceSource::Room(dig) => &dig.tunnel.path,
            PlaceSource::Feature(feature) => feature.tunnel.as_ref().map_or(&[], |tunnel| &tunnel.path),
        }
    }

    /// Whether a point is in the place's area, or within a tile of it.
    fn contains(&self, point: Vec2) -> bool {
        self.area().is_some_and(|area| area.inflate(1.0).contains(point))
    }

    /// The distance in tiles from a point to the place or its tunnel, or -1 from within it.
    fn distance(&self, point: Vec2) -> f32 {
        let to_the_area = self.area().map_or(f32::MAX, |area| point.distance(point.clamp(area.min, area.max)));
        if self.contains(point) { -1.0 } else { to_the_area.min(path_distance(point, self.tunnel_path())) }
    }
}
