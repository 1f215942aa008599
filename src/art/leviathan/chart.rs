//! Paints the explorer's map: the organs found so far, inside the outline of the beast.

use bevy::prelude::*;

use crate::art::Canvas;
use crate::art::palette::{ACID, BONE, DANGER, EARTH, FLESH, ROT, WATER};
use crate::art::shapes::{Blob, bezier, place_points};
use crate::content::{AirQuality, RelicKind};
use crate::leviathan::anatomy::Passage;

/// The size of the chart at scale 1, in pixels.
const CHART_SIZE: Vec2 = Vec2::new(244.0, 118.0);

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
    (Vec2::new(118.0, 53.0) + place * Vec2::new(84.0, 82.0)) / CHART_SIZE
}

/// Paints the chart. `marks` has one for each organ, by id. A passage shows once either end has been visited.
pub fn paint(marks: &[ChartMarker], passages: &[Passage], scale: f32) -> Canvas {
    let mut canvas = Canvas::new(IRect::from_corners(IVec2::ZERO, (CHART_SIZE * scale).as_ivec2()));
    paint_beast_outline(&mut canvas, scale);
    let point = |organ: usize| to_image_fraction(marks[organ].place) * CHART_SIZE * scale;
    let known: Vec<&Passage> =
        passages.iter().filter(|each| marks[each.from].air.or(marks[each.to].air).is_some()).collect();
    // Lines and symbols grow more slowly than the chart.
    let pen = scale.sqrt();
    for passage in &known {
        let (from, to) = (point(passage.from), point(passage.to));
        // A vein is dashed. `inked` is the share of each dash that is drawn.
        let (colour, dashes, inked) = match passage.vein_feet {
            Some(_) => ([FLESH[5]], (from.distance(to) / pen / 6.0).ceil(), 0.45),
            None => ([ROT[2]], 1.0, 1.0),
        };
        for dash in 0..dashes as u32 {
            let [start, end] = [0.0, inked].map(|part| from.lerp(to, (dash as f32 + part) / dashes));
            canvas.tapered_line(start, end, [0.8 * pen; 2], &colour);
        }
        if passage.one_way {
            let barbs = place_points(Vec2::ZERO, Vec2::splat(pen), [(3.0, 0.0), (-2.5, 3.2), (-2.5, -3.2)]);
            canvas.polygon(&barbs.map(|barb| from.midpoint(to) + (to - from).normalize().rotate(barb)), |_| FLESH[6]);
        }
    }
    for (organ, mark) in marks.iter().enumerate() {
        let spot = Blob::round(point(organ), 3.6 * pen);
        if let Some(water) = mark.water {
            paint_water(&mut canvas, spot.centre, pen, water);
        }
        if let Some(make) = mark.relic {
            canvas.relic(spot.centre + Vec2::new(7.0, -7.0) * pen, make, 0.55 * pen);
        }
        if mark.is_hunted {
            paint_hunters(&mut canvas, spot.centre + Vec2::new(-8.0, -6.0) * pen, pen);
        }
        if known.iter().all(|each| ![each.from, each.to].contains(&organ)) {
            continue;
        }
        if mark.is_here {
            canvas.outlined_blob(spot.grown(4.0), &[WATER[0]], EARTH[8]);
        }
        match mark.air {
            None => canvas.outlined_blob(spot.grown(-0.6), &[WATER[0]], BONE[3]),
            Some(air) => paint_air_symbol(&mut canvas, spot.centre, pen, air),
        }
        if mark.is_way_out && mark.air.is_some() {
            canvas
                .polygon(&place_points(spot.centre, Vec2::splat(pen), [(0.0, -3.4), (3.0, 2.0), (-3.0, 2.0)]), |_| {
                    WATER[0]
                });
        }
    }
    canvas
}

/// Paints the symbol for an organ's air: a disc, diamond or cross, so that colour is not the only cue.
fn paint_air_symbol(canvas: &mut Canvas, at: Vec2, pen: f32, air: AirQuality) {
    match air {
        AirQuality::Good => canvas.outlined_blob(Blob::round(at, 3.6 * pen), &[WATER[6]], WATER[6]),
        AirQuality::Thin => {
            let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
            canvas.polygon(&place_points(at, Vec2::splat(pen * 5.6), corners), |_| ACID[4]);
        }
        AirQuality::None => {
            for arm in [Vec2::ONE, Vec2::new(1.0, -1.0)].map(|arm| arm * 3.2 * pen) {
                canvas.tapered_line(at - arm, at + arm, [1.3 * pen; 2], &[FLESH[6]]);
            }
        }
    }
}

/// Paints the water round an organ's symbol: a full disc, or a ring of drops where it is coming.
fn paint_water(canvas: &mut Canvas, at: Vec2, pen: f32, water: ChartWater) {
    match water {
        ChartWater::Full => canvas.outlined_blob(Blob::round(at, 8.5 * pen), &[WATER[3]], WATER[5]),
        ChartWater::Coming => (0..10)
            .map(|drop| Vec2::from_angle(drop as f32 * 0.628))
            .for_each(|way| canvas.blob(Blob::round(at + way * 8.5 * pen, 1.2 * pen), &[WATER[6]])),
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
    let mut icons = [(); 3].map(|()| Canvas::around(Vec2::ZERO, IVec2::splat(11)));
    paint_water(&mut icons[0], Vec2::ZERO, 1.0, ChartWater::Coming);
    paint_water(&mut icons[1], Vec2::ZERO, 1.0, ChartWater::Full);
    paint_hunters(&mut icons[2], Vec2::ZERO, 1.5);
    icons
}

/// Paints one air's symbol on its own canvas, for the map's legend.
pub fn paint_legend_icon(air: AirQuality) -> Canvas {
    let mut canvas = Canvas::around(Vec2::ZERO, IVec2::splat(9));
    paint_air_symbol(&mut canvas, Vec2::ZERO, 1.5, air);
    canvas
}

/// Paints the Leviathan's silhouette, with an eye and teeth, as the chart's background.
fn paint_beast_outline(canvas: &mut Canvas, scale: f32) {
    // Each bend is a point to pull toward and a point to end at.
    let bends = [
        [(20.0, 6.0), (100.0, 8.0)],
        [(170.0, 10.0), (208.0, 42.0)],
        [(222.0, 34.0), (238.0, 16.0)],
        [(224.0, 48.0), (238.0, 78.0)],
        [(222.0, 62.0), (210.0, 58.0)],
        [(180.0, 92.0), (118.0, 97.0)],
        [(120.0, 104.0), (126.0, 113.0)],
        [(104.0, 108.0), (92.0, 98.0)],
        [(30.0, 98.0), (9.0, 76.0)],
        [(22.0, 72.0), (33.0, 62.0)],
        [(18.0, 56.0), (7.0, 46.0)],
    ];
    let mut outline = vec![Vec2::new(7.0, 46.0) * scale];
    for bend in bends {
        let [pull, to] = place_points(Vec2::ZERO, Vec2::splat(scale), bend);
        outline.extend(bezier(outline[outline.len() - 1], pull, to, 12));
    }
    canvas.polygon(&outline, |_| WATER[0]);
    canvas.tapered_path(&outline, [0.7 * scale.sqrt(); 2], &[WATER[4]]);
    canvas.blob(Blob::round(Vec2::new(34.0, 36.0) * scale, 2.2 * scale), &[EARTH[7]]);
    // Teeth: two that point down, and two that point up.
    for (x, y, way) in [(12.0, 51.0, 1.0), (21.0, 57.0, 1.0), (14.0, 73.0, -1.0), (23.0, 69.0, -1.0)] {
        canvas.polygon(
            &place_points(
                Vec2::new(x, y) * scale,
                Vec2::new(1.0, way) * scale,
                [(-2.0, -1.0), (3.0, 1.5), (-1.0, 6.0)],
            ),
            |_| BONE[4],
        );
    }
}
