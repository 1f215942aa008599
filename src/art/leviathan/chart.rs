//! Paints the explorer's map: the organs found so far, inked onto a plate of the beast.

use bevy::math::Rect;
use bevy::prelude::*;

use super::plate::{PAPER, PLATE_SIZE, SEPIA, paint_plate};
use crate::action::site::Site;
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, ROT, WATER};
use crate::art::shapes::{Blob, place_points};
use crate::art::{Canvas, one_if};
use crate::content::{AirQuality, OrganKind, RelicKind, SiteKind};
use crate::leviathan::anatomy::Passage;

/// What the chart shows of one organ.
#[derive(PartialEq)]
pub struct ChartMarker {
    /// The organ's position in chart coordinates, whose origin is the middle of the beast.
    pub place: Vec2,
    /// The organ's air, or `None` until it has been visited.
    pub air: Option<AirQuality>,
    pub is_here: bool,
    pub is_way_out: bool,
    /// The quest relic that is said to lie there, if any.
    pub relic: Option<RelicKind>,
    /// The water that is in it, or on its way.
    pub water: Option<ChartWater>,
    /// Whether the beast's defences are in it.
    pub is_hunted: bool,
}

/// How the sea stands in an organ.
#[derive(Clone, Copy, PartialEq)]
pub enum ChartWater {
    /// It is filling now, or is next.
    Coming,
    Full,
}

/// Converts an organ's chart coordinates to a position on the picture, from 0 to 1 each way.
pub fn to_image_fraction(place: Vec2) -> Vec2 {
    // The middle of the beast's body, and the pixels in one unit of chart coordinates.
    (Vec2::new(118.0, 53.0) + place * Vec2::new(84.0, 82.0)) / PLATE_SIZE
}

/// Paints the chart. `marks` and `sites` have one for each organ, by id. A passage shows once either end is known.
/// The passages in `route`, by index, are picked out.
pub fn paint(marks: &[ChartMarker], sites: &[&Site], passages: &[Passage], route: &[usize], scale: f32) -> Canvas {
    let mut canvas = paint_plate(scale);
    let point = |organ: usize| to_image_fraction(marks[organ].place) * PLATE_SIZE * scale;
    let known: Vec<&Passage> =
        passages.iter().filter(|each| marks[each.from].air.or(marks[each.to].air).is_some()).collect();
    // Lines and symbols grow more slowly than the chart.
    let pen = scale.sqrt();
    for passage in route.iter().map(|&index| passages[index]) {
        canvas.tapered_line(point(passage.from), point(passage.to), [2.8 * pen; 2], &[EARTH[6]]);
    }
    for passage in &known {
        let (from, to) = (point(passage.from), point(passage.to));
        // A vein is dashed. `inked` is the share of each dash that is drawn.
        let (colour, dashes, inked) = match passage.vein_feet {
            Some(_) => ([DANGER[0]], (from.distance(to) / pen / 6.0).ceil(), 0.45),
            None => ([SEPIA], 1.0, 1.0),
        };
        for dash in 0..dashes as u32 {
            let [start, end] = [0.0, inked].map(|part| from.lerp(to, (dash as f32 + part) / dashes));
            canvas.tapered_line(start, end, [0.8 * pen; 2], &colour);
        }
        if passage.one_way {
            let barbs = place_points(Vec2::ZERO, Vec2::splat(pen), [(3.0, 0.0), (-2.5, 3.2), (-2.5, -3.2)]);
            canvas.polygon(&barbs.map(|barb| from.midpoint(to) + (to - from).normalize().rotate(barb)), |_| SEPIA);
        }
    }
    for (organ, mark) in marks.iter().enumerate() {
        let spot = Blob::round(point(organ), 3.6 * pen);
        if let Some(water) = mark.water {
            paint_water(&mut canvas, spot.centre, pen, water);
        }
        match mark.air {
            Some(air) => {
                paint_organ(&mut canvas, sites[organ], spot.centre, (2.0 + 6.0 * scale).min(30.0));
                paint_air_symbol(&mut canvas, spot.centre, 0.6 * pen, air);
            }
            // It is only pencilled in.
            None if known.iter().any(|each| [each.from, each.to].contains(&organ)) => {
                canvas.outlined_blob(spot, &[PAPER], BONE[2])
            }
            None => {}
        }
        if mark.is_way_out && mark.air.is_some() {
            let arrow = [(0.0, -13.0), (3.6, -8.5), (1.2, -8.5), (1.2, -5.5), (-1.2, -5.5), (-1.2, -8.5), (-3.6, -8.5)];
            canvas.polygon(&place_points(spot.centre, Vec2::splat(pen), arrow), |_| WATER[3]);
        }
        if mark.is_here {
            let ring = (0..=32).map(|step| spot.centre + Vec2::from_angle(step as f32 * 0.197) * (5.0 + 5.0 * scale));
            canvas.tapered_path(&Vec::from_iter(ring), [0.9 * pen; 2], &[DANGER[1]]);
        }
        if let Some(make) = mark.relic {
            canvas.relic(spot.centre + Vec2::new(8.0, -7.0) * pen, make, 0.55 * pen);
        }
        if mark.is_hunted {
            paint_hunters(&mut canvas, spot.centre + Vec2::new(-9.0, -6.0) * pen, pen);
        }
    }
    canvas
}

/// Paints an organ in its true shape, `reach` pixels to each side of a point, in ink and a wash of colour.
fn paint_organ(canvas: &mut Canvas, site: &Site, at: Vec2, reach: f32) {
    let tiles_per_pixel = site.room.half_size().max_element() / reach;
    let wash = match site.place {
        SiteKind::Organ(OrganKind::Heart | OrganKind::Veins) => FLESH[5],
        SiteKind::Organ(OrganKind::Stomach | OrganKind::Bowels) => ROT[2],
        SiteKind::Organ(OrganKind::Gills | OrganKind::AirBladder) => WATER[5],
        SiteKind::Organ(OrganKind::EggCavity) => EARTH[6],
        _ => DUSK[8],
    };
    canvas.fill_with(Rect::from_center_half_size(at, Vec2::splat(reach + 2.0)), |point| {
        let outside =
            site.tiles.sample(site.room.center() + (point - at) * tiles_per_pixel, |tile| tile.flesh) / tiles_per_pixel;
        let is_hatched = outside > -4.0 && reach > 12.0 && (point.x - point.y).rem_euclid(3.0) < 1.0;
        match outside {
            1.2.. => None,
            0.0.. => Some(SEPIA),
            _ => Some(PAPER.lerp(wash, 0.65).lerp(SEPIA, 0.4 * one_if(is_hatched))),
        }
    });
}

/// Paints the symbol for an organ's air: a disc, diamond or cross, so that colour is not the only cue.
fn paint_air_symbol(canvas: &mut Canvas, at: Vec2, pen: f32, air: AirQuality) {
    match air {
        AirQuality::Good => canvas.outlined_blob(Blob::round(at, 3.6 * pen), &[EARTH[8]], SEPIA),
        AirQuality::Thin => {
            let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
            canvas.polygon(&place_points(at, Vec2::splat(pen * 5.6), corners), |_| ACID[1]);
        }
        AirQuality::None => {
            for arm in [Vec2::ONE, Vec2::new(1.0, -1.0)].map(|arm| arm * 3.2 * pen) {
                canvas.tapered_line(at - arm, at + arm, [1.3 * pen; 2], &[INK]);
            }
        }
    }
}

/// Paints the water round an organ's symbol: a full disc, or a ring of drops where it is coming.
fn paint_water(canvas: &mut Canvas, at: Vec2, pen: f32, water: ChartWater) {
    match water {
        ChartWater::Full => canvas.outlined_blob(Blob::round(at, 5.0 * pen * (1.0 + pen)), &[WATER[5]], WATER[3]),
        ChartWater::Coming => (0..10)
            .map(|drop| Vec2::from_angle(drop as f32 * 0.628))
            .for_each(|way| canvas.blob(Blob::round(at + way * 5.0 * pen * (1.0 + pen), 1.2 * pen), &[WATER[3]])),
    }
}

/// Paints the mark of the beast's defences: a spiked cell.
fn paint_hunters(canvas: &mut Canvas, at: Vec2, pen: f32) {
    for way in (0..6).map(|spike| Vec2::from_angle(spike as f32 * 1.047)) {
        canvas.tapered_line(at, at + way * 4.6 * pen, [1.8 * pen, 0.5], &[DANGER[1]]);
    }
    canvas.blob(Blob::round(at, 1.6 * pen), &[EARTH[8]]);
}

/// Paints the symbols for water that is coming, water that has come, and the defences, for the map's legend.
pub fn paint_alarm_legend() -> [Canvas; 3] {
    let mut icons = [(); 3].map(|()| scrap_of_paper());
    paint_water(&mut icons[0], Vec2::ZERO, 1.0, ChartWater::Coming);
    paint_water(&mut icons[1], Vec2::ZERO, 1.0, ChartWater::Full);
    paint_hunters(&mut icons[2], Vec2::ZERO, 1.5);
    icons
}

/// Paints one air's symbol on its own canvas, for the map's legend.
pub fn paint_legend_icon(air: AirQuality) -> Canvas {
    let mut canvas = scrap_of_paper();
    paint_air_symbol(&mut canvas, Vec2::ZERO, 1.4, air);
    canvas
}

/// A small square of paper, for a symbol of the legend.
fn scrap_of_paper() -> Canvas {
    let mut canvas = Canvas::around(Vec2::ZERO, IVec2::splat(12));
    canvas.fill_rect(canvas.bounds().as_rect(), PAPER);
    canvas
}
