//! The rooms and tunnels cut into the rock: glowing back walls, a black line, and a lit rim.

use bevy::prelude::*;

use super::{TILE, ground, in_pixels};
use crate::art::noise::{Cells, Noise};
use crate::art::palette::{ACID, DUSK, EARTH, FLESH, ROT, Rgb, VOID, WATER, blend};
use crate::art::{Canvas, ease, when};
use crate::burrow::RoomKind;
use crate::burrow::page::{Dig, wall_distance};
use crate::rules::geometry::{bounding, cell_of, cells, centre_of, covering, segment_distance, smooth_union};
use crate::rules::{Dice, Grid};

/// How far into the rock a hollow shows.
const HALO: f32 = 26.0;

const AMBER: [Rgb; 8] = [DUSK[1], EARTH[1], EARTH[2], EARTH[3], EARTH[4], EARTH[5], EARTH[6], EARTH[7]];
const TEAL: [Rgb; 8] = [DUSK[1], WATER[0], WATER[1], WATER[2], WATER[3], WATER[4], WATER[5], WATER[6]];
const ROSE: [Rgb; 7] = [DUSK[2], DUSK[3], DUSK[5], DUSK[6], DUSK[7], DUSK[8], FLESH[7]];
const ROYAL: [Rgb; 8] = [FLESH[1], FLESH[2], FLESH[3], FLESH[4], FLESH[5], FLESH[6], EARTH[6], EARTH[7]];
const FETID: [Rgb; 5] = [ACID[0], ACID[1], ROT[1], ROT[2], ACID[5]];
const WEIRD: [Rgb; 6] = [DUSK[1], VOID[0], VOID[1], VOID[2], VOID[3], VOID[4]];

/// The ramp that a room's light climbs, and how far up it.
pub(super) fn lighting(dig: &Dig) -> (&'static [Rgb], f32) {
    match dig.kind {
        RoomKind::Lair => ([&AMBER[..], &TEAL, &ROSE, &AMBER, &TEAL][dig.room.0 as usize % 5], 1.0),
        RoomKind::QueensLair => (&ROYAL, 1.0),
        RoomKind::RoyalLarder => (&AMBER, 0.6),
        RoomKind::Haunt => (&AMBER, 0.95),
        RoomKind::Midden => (&FETID, 0.72),
        RoomKind::Loom => (&WEIRD, 0.62),
        RoomKind::CountlessEyes => (&TEAL, 0.48),
        RoomKind::WebOfWorlds => (&WEIRD, 0.8),
    }
}

/// Where a room's light hangs: behind the spider, and away from her cocoons.
pub fn hearth(dig: &Dig) -> Vec2 {
    let area = in_pixels(dig.area);
    area.center() + Vec2::new(-larder_side(dig) * 7.0 * when(dig.kind == RoomKind::Lair), area.height() * 0.07)
}

pub(super) fn larder_side(dig: &Dig) -> f32 {
    (dig.area.center().x - dig.tunnel.path[0].x).signum()
}

/// Everything that a dig changes.
pub fn extent(dig: &Dig) -> IRect {
    covering(in_pixels(dig.area.union(bounding(&dig.tunnel.path).inflate(dig.tunnel.radius))).inflate(HALO + 6.0))
}

pub struct Hollows {
    pub canvas: Canvas,
    /// Each pixel's distance from the nearest hollow, negative in the open.
    field: Grid<f32>,
    lumps: Noise,
    drips: Noise,
    cobbles: Cells,
}

impl Hollows {
    pub fn new(bounds: IRect, look: u64) -> Self {
        let dice = &mut Dice::new(look);
        Self {
            canvas: Canvas::new(bounds),
            field: Grid::filled(bounds, HALO),
            lumps: Noise::new(dice, 21.0, 19.0),
            drips: Noise::new(dice, 4.5, 60.0),
            cobbles: Cells::new(dice, 10.0, 7.5),
        }
    }

    /// How far a ray goes before it meets rock, up to `limit`.
    pub fn reach(&self, from: Vec2, heading: Vec2, limit: f32) -> f32 {
        let is_rock = |point: Vec2| *self.field.nearest(cell_of(point)) > 0.0 && point.y > ground(point.x);
        (0..limit as u32).map(|step| step as f32).find(|&step| is_rock(from + heading * step)).unwrap_or(limit)
    }

    /// Paints `area` afresh, from each dig and how much of it is done: first its tunnel, then its room.
    pub fn repaint(&mut self, area: IRect, digs: &[(&Dig, f32)], rock: &Canvas) {
        let area = area.intersect(self.field.bounds());
        let near: Vec<(&Dig, f32)> =
            digs.iter().copied().filter(|(dig, _)| !extent(dig).intersect(area).is_empty()).collect();
        self.field.edit(area, |_, distance| *distance = HALO);
        let mut lights: Grid<(f32, usize)> = Grid::filled(area, (0.0, 0));
        for (index, &(dig, done)) in near.iter().enumerate() {
            self.drive(area, dig, ease(0.0, 0.6, done));
            let opened = ease(0.5, 1.0, done);
            if opened > 0.0 {
                self.open(area, dig, opened);
                let (hearth, span) = (
                    hearth(dig),
                    in_pixels(dig.area).half_size() + HALO * if dig.kind == RoomKind::Haunt { 0.4 } else { 0.9 },
                );
                lights.edit(covering(Rect::from_center_half_size(hearth, span)), |at, brightest| {
                    let light = (1.0 - ((centre_of(at) - hearth) / span).length()) * opened;
                    if light > brightest.0 {
                        *brightest = (light, index);
                    }
                });
            }
        }
        for at in cells(area) {
            let (light, source) = lights[at];
            let lighting = near.get(source).filter(|_| light > 0.0).map_or((&AMBER[..], 0.0), |(dig, _)| lighting(dig));
            let distance = self.field[at];
            let point = centre_of(at);
            if distance >= HALO || point.y < ground(point.x) - 1.0 || point.y < ground(point.x) + 2.0 && distance > 1.0
            {
                self.canvas.set(at, Vec3::ZERO, 0.0);
            } else if distance < 0.0 {
                self.canvas.set(at, self.back_wall(at, light, lighting), 1.0);
            } else {
                self.canvas.set(at, self.rim(at, rock.colour(at), light, lighting), 1.0);
            }
        }
    }

    fn drive(&mut self, area: IRect, dig: &Dig, driven: f32) {
        let path = &dig.tunnel.path;
        let mut tunnel = Grid::filled(area.intersect(extent(dig)), HALO);
        let points: Vec<Vec2> = path.iter().step_by(2).chain(path.last()).map(|&point| point * TILE).collect();
        for leg in points.windows(2).take((driven * points.len() as f32) as usize) {
            tunnel.edit(covering(bounding(leg).inflate(HALO)), |at, distance| {
                *distance = distance.min(segment_distance(centre_of(at), leg[0], leg[1]))
            });
        }
        for (at, &from_middle) in tunnel.iter().filter(|(_, distance)| **distance < HALO) {
            let radius = dig.tunnel.radius * TILE;
            let distance = from_middle - radius * (1.0 + 0.16 * self.lumps.at(centre_of(at)));
            self.field[at] = smooth_union(self.field[at], distance, radius * 0.5);
        }
    }

    fn open(&mut self, area: IRect, dig: &Dig, opened: f32) {
        let room = in_pixels(dig.area);
        let roughness = match dig.kind {
            RoomKind::CountlessEyes | RoomKind::WebOfWorlds => 0.0,
            RoomKind::Haunt => 0.5,
            _ => 1.0,
        };
        let (lumps, drips) = (&self.lumps, &self.drips);
        self.field.edit(area.intersect(covering(room.inflate(HALO))), |at, field| {
            let point = centre_of(at);
            let stalactite =
                (drips.at(point) - 0.35).max(0.0) * 7.0 * ease(-0.1, -0.4, (point.y - room.center().y) / room.height());
            let rough = roughness * (2.3 * lumps.at(point) + stalactite * roughness - 0.6);
            let wall = wall_distance(dig.kind, room, point) + rough + (1.0 - opened) * room.half_size().min_element();
            *field = smooth_union(*field, wall, 1.0 + 4.0 * roughness);
        });
    }

    fn back_wall(&self, at: IVec2, light: f32, (ramp, brightness): (&[Rgb], f32)) -> Rgb {
        let distance = self.field[at];
        if distance > -1.15 {
            return DUSK[1];
        }
        let point = centre_of(at);
        let cobble = 0.03 * self.cobbles.shade(point) - 0.055 * when(self.cobbles.edge(point) < 0.1);
        let overhang = when(*self.field.nearest(at - IVec2::new(1, 4)) > 0.0);
        let tunnel = blend(&AMBER, 0.36 + 0.17 * ease(0.0, -6.0, distance) + 0.7 * cobble - 0.16 * overhang);
        let glow = (light * 0.72 + 0.25 * ease(0.0, -12.0, distance)) * brightness + 0.06;
        tunnel.lerp(blend(ramp, glow.max(0.36) + cobble - 0.14 * overhang), ease(0.12, 0.38, light))
    }

    fn rim(&self, at: IVec2, rock: Rgb, light: f32, (ramp, brightness): (&[Rgb], f32)) -> Rgb {
        let (distance, point) = (self.field[at], centre_of(at));
        let glow = ramp[ramp.len() - 2] * light * brightness;
        if distance > 6.5 {
            return rock * (1.0 - 0.36 * ease(15.0, 4.0, distance)) * (glow * 1.5 + 1.0);
        }
        let (shade, edge) = (self.cobbles.shade(point * 1.7), self.cobbles.edge(point * 1.7));
        let stone = (rock * 0.5 + DUSK[4] * 0.42) * (0.9 + 0.2 * shade - 0.4 * when(edge < 0.16));
        let is_floor = *self.field.nearest(at - IVec2::Y * 3) < 0.0;
        if distance < 1.3 + when(is_floor) * 1.2 {
            stone * 1.25 + glow * (0.5 + 0.45 * when(is_floor)) + 0.07
        } else if distance < 4.6 + 1.7 * shade {
            stone * (glow * 1.3 + 0.9)
        } else {
            rock * 0.64 * (glow * 1.5 + 1.0)
        }
    }
}
