//! Scatters large scenery through the rock. It fills what is undug, and each piece is dug away when a hollow meets it.

use bevy::prelude::*;

use super::look::{BurrowLook, SceneryKind};
use super::{HORIZON, TILE, buried, fossils, grottoes, scatter_bands, tiles_to_pixels, veins};
use crate::art::Canvas;
use crate::art::palette::EARTH;
use crate::art::shapes::Blob;
use crate::burrow::map::{BurrowMap, MapTunnel, rect_gap};
use crate::rules::Dice;
use crate::rules::geometry::{cells_covering, oval_distance};

/// Square pixels of rock for each attempt at placing a piece.
const AREA_PER_TRY: f32 = 700.0;
/// The least rock between two pieces, in pixels.
const SPACING: f32 = 20.0;
/// The least distance between two pieces of one kind, in pixels, for each pixel of their width.
const SPACING_OF_A_KIND: f32 = 2.4;

/// One piece of scenery.
pub struct SceneryPiece {
    kind: SceneryKind,
    /// In pixels.
    pub area: Rect,
    key: u64,
}

/// The width and height of a kind of scenery, in pixels.
fn size_of(kind: SceneryKind) -> Vec2 {
    Vec2::from(match kind {
        SceneryKind::GlowWorms => (136.0, 46.0),
        SceneryKind::Geode => (52.0, 50.0),
        SceneryKind::Mammoth => (60.0, 38.0),
        SceneryKind::Grotto => (46.0, 32.0),
        SceneryKind::Wreck => (56.0, 30.0),
        SceneryKind::Magma => (42.0, 26.0),
        SceneryKind::Idol => (30.0, 34.0),
        SceneryKind::Serpent | SceneryKind::Log | SceneryKind::GoldSeam => (52.0, 16.0),
        SceneryKind::Ammonite => (24.0, 22.0),
    })
}

/// Scatters a land's scenery through `bounds`. A map that grows downward keeps the pieces that it had.
pub fn scatter(bounds: IRect, look: &BurrowLook) -> Vec<SceneryPiece> {
    const BAND: f32 = 128.0;
    let (area, mut dice, mut pieces) =
        (bounds.as_rect(), Dice::new(look.key.rotate_left(31)), Vec::<SceneryPiece>::new());
    for top in scatter_bands(Rect { min: area.min.with_y(HORIZON + 30.0), ..area }, BAND, AREA_PER_TRY) {
        let (kind, key) = (*dice.pick(&look.land.scenery), dice.next_u64());
        let size = size_of(kind);
        let at = Vec2::new(dice.between(area.min.x, area.max.x), top + size.y / 2.0 + dice.between(0.0, BAND));
        let area = Rect::from_center_size(at.round(), size);
        let gap = |other: &SceneryPiece| if other.kind == kind { SPACING_OF_A_KIND * size.x } else { SPACING };
        if pieces.iter().all(|other| rect_gap(other.area, area) > gap(other)) {
            pieces.push(SceneryPiece { kind, area, key });
        }
    }
    pieces
}

impl SceneryPiece {
    /// The index of the first history entry whose room, tunnel or feature runs into the piece, if any does.
    pub fn dug_away_at(&self, map: &BurrowMap) -> Option<usize> {
        let area = Rect { min: self.area.min / TILE, max: self.area.max / TILE };
        let is_in_room = |room: Rect| !tiles_to_pixels(room).intersect(self.area.inflate(2.0)).is_empty();
        let is_crossed = |tunnel: &MapTunnel| {
            tunnel.path.iter().any(|&point| {
                area.inflate(4.0).contains(point) && oval_distance(point, area, 0.5) < tunnel.radius + 0.8
            })
        };
        let digs = map.digs.iter().filter(|dig| is_in_room(dig.area) || is_crossed(&dig.tunnel)).map(|dig| dig.entry);
        let features = map
            .features
            .iter()
            .filter(|it| it.area.is_some_and(is_in_room) || it.tunnel.as_ref().is_some_and(is_crossed));
        digs.chain(features.map(|feature| feature.entry)).min()
    }

    pub fn paint(&self) -> Canvas {
        let (at, half, dice) = (self.area.center(), self.area.half_size(), &mut Dice::new(self.key));
        let (mut picture, shape) =
            (Canvas::new(cells_covering(self.area.inflate(10.0))), Blob::new(at, half.x, half.y));
        let canvas = &mut picture;
        match self.kind {
            SceneryKind::Grotto => grottoes::paint_grotto(canvas, shape, dice),
            SceneryKind::Geode => grottoes::paint_geode(canvas, shape, dice),
            SceneryKind::GlowWorms => grottoes::paint_glow_worm_cave(canvas, self.area, dice),
            SceneryKind::Serpent => fossils::paint_skeleton(canvas, at, dice),
            SceneryKind::Ammonite => fossils::paint_ammonite(canvas, at, 1.8),
            SceneryKind::GoldSeam => {
                veins::paint_straight_vein(canvas, at, Vec2::new(half.x, dice.between(-6.0, 6.0)), &EARTH[4..8], dice)
            }
            SceneryKind::Log => buried::paint_log(canvas, at, dice),
            SceneryKind::Wreck => buried::paint_wreck(canvas, at, dice),
            SceneryKind::Idol => buried::paint_idol(canvas, at, dice),
            SceneryKind::Mammoth => buried::paint_mammoth(canvas, shape, dice),
            SceneryKind::Magma => buried::paint_magma(canvas, shape, dice),
        }
        picture
    }
}
