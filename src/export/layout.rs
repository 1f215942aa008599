//! Reports where a burrow's rooms lie, for `burrow --layout`.

use serde::Serialize;

use crate::burrow::map::{BurrowMap, Excavation, RoomOrigin, SURFACE_Y};
use crate::burrow::{BurrowState, History};
use crate::content::{ElderPeople, LandId};

/// A burrow's land, its elders, its way in and its rooms, in tiles.
#[derive(Serialize)]
pub struct LayoutReport {
    land: LandId,
    elders: Option<ElderPeople>,
    entrance: Entrance,
    rooms: Vec<RoomReport>,
}

/// Where the way down leaves the forest floor.
#[derive(Serialize)]
struct Entrance {
    x: f32,
    y: f32,
}

/// One room of the spiders', or one chamber of the Haunt. `x` and `y` are its middle.
#[derive(Serialize)]
struct RoomReport {
    kind: &'static str,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    reused: bool,
    tunnel: f32,
}

impl LayoutReport {
    pub fn new(age: &BurrowState, annals: &History, map: &BurrowMap) -> Self {
        Self {
            land: LandId::of(&age.seed),
            elders: annals.elders(),
            entrance: Entrance { x: map.forest, y: SURFACE_Y },
            rooms: map.digs.iter().map(RoomReport::from).collect(),
        }
    }
}

impl From<&Excavation> for RoomReport {
    fn from(dig: &Excavation) -> Self {
        let ((x, y), (width, height)) = (dig.area.center().into(), dig.area.size().into());
        let tunnel = (dig.newly_dug * 10.0).round() / 10.0;
        Self { kind: dig.kind.key(), x, y, width, height, reused: dig.origin != RoomOrigin::Rock, tunnel }
    }
}
