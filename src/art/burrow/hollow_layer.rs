//! Paints all that is cut into the rock: glowing back walls, water and lava, a black line, and a lit rim.

use bevy::prelude::*;

use super::hollow::{HALO_WIDTH, HollowFill, HollowShape, Lighting};
use super::look::BurrowLook;
use super::{TILE, ground_y, ground_y_lookup, ores, tunnel_props};
use crate::art::noise::{CellNoise, Noise};
use crate::art::palette::{BONE, DUSK, EARTH, FLESH, Rgb, WATER, ramp_lerp};
use crate::art::{Canvas, one_if, smoothstep};
use crate::rules::geometry::{along_segment, bounding_box, cell_of, cells, cells_covering, centre_of, smooth_union};
use crate::rules::{Dice, Grid};

/// The colour ramp of a bare passage. It is grey, so that it is not taken for water.
const STONE_RAMP: [Rgb; 6] = [DUSK[0], DUSK[1], DUSK[2], BONE[1], BONE[2], BONE[3]];

/// The picture of all rooms, tunnels and caves, with a distance field for finding their walls.
pub struct HollowLayer {
    pub canvas: Canvas,
    /// Each pixel's distance from the nearest hollow, negative in the open.
    field: Grid<f32>,
    lumps: Noise,
    drips: Noise,
    cobbles: CellNoise,
    /// The ramp of the spiders' tunnels.
    lining: &'static [Rgb],
}

/// The light and fill gathered for one pixel during a repaint.
#[derive(Clone, Copy)]
struct HollowPixel {
    /// The brightest light on it, and the index of the hollow that casts it.
    light: (f32, usize),
    fill: HollowFill,
    /// Pixels under the surface of its liquid.
    depth: f32,
    /// Whether its liquid is a waterfall.
    is_falling: bool,
}

impl HollowPixel {
    /// Records the light from hollow `source`, if it is the brightest so far.
    fn add_light(&mut self, light: f32, source: usize) {
        if light > self.light.0 {
            self.light = (light, source);
        }
    }

    /// Merges in another hollow's fill. A liquid runs through whatever is there, and a bare rift leaves a lining be.
    fn merge_fill(&mut self, fill: HollowFill, depth: f32, is_falling: bool) {
        let is_dry =
            matches!(self.fill, HollowFill::Silk | HollowFill::Crawlway | HollowFill::Bare | HollowFill::Masonry);
        if fill == HollowFill::Lava || fill == HollowFill::Water && depth > 0.0 && self.fill != HollowFill::Lava {
            *self = Self { fill, depth: if is_dry { depth } else { depth.max(self.depth) }, is_falling, ..*self };
        } else if fill == HollowFill::Silk && is_dry || self.fill == HollowFill::Bare && fill != HollowFill::Water {
            self.fill = fill;
        }
    }
}

/// Displaces a point by noise if `fill` is a crawlway, so that tunnels laid out on a lattice do not look straight.
fn warp_crawlway(lumps: &Noise, fill: HollowFill, point: Vec2) -> Vec2 {
    let stray = || Vec2::new(lumps.at(point * 1.2), lumps.at(point * 1.2 + 99.0));
    if fill == HollowFill::Crawlway { point + 1.9 * stray() } else { point }
}

/// How much the joints between cut stones darken a point.
fn brick_shade(point: Vec2) -> f32 {
    let course = (point.y / 4.0).floor();
    -0.09 * one_if(point.y.rem_euclid(4.0) < 1.0 || (point.x + 4.0 * course).rem_euclid(8.0) < 1.0)
}

impl HollowLayer {
    /// Creates a layer of solid rock over `bounds`, for a burrow that has this look.
    pub fn new(bounds: IRect, look: &BurrowLook) -> Self {
        let dice = &mut Dice::new(look.key);
        Self {
            canvas: Canvas::new(bounds),
            field: Grid::filled(bounds, HALO_WIDTH),
            lumps: Noise::new(dice, 21.0, 19.0),
            drips: Noise::new(dice, 4.5, 60.0),
            cobbles: CellNoise::new(dice, 10.0, 7.5),
            lining: look.style.tunnels,
        }
    }

    /// Whether a point is underground and outside every hollow.
    pub fn is_rock(&self, point: Vec2) -> bool {
        *self.field.nearest(cell_of(point)) > 0.0 && point.y > ground_y(point.x)
    }

    /// A point's distance from the nearest hollow's wall, in pixels: negative in the open.
    pub fn wall_distance(&self, point: Vec2) -> f32 {
        *self.field.nearest(cell_of(point))
    }

    /// How many pixels a ray goes before it meets rock, up to `limit`.
    pub fn raycast(&self, from: Vec2, heading: Vec2, limit: f32) -> f32 {
        (0..limit as u32).map(|step| step as f32).find(|&step| self.is_rock(from + heading * step)).unwrap_or(limit)
    }

    /// The point on the floor under `over`. In a deep shaft, it is a point a little way down.
    pub fn floor_below(&self, over: Vec2) -> Vec2 {
        let drop = self.raycast(over, Vec2::Y, 46.0);
        over + Vec2::Y * if drop < 46.0 { drop } else { 7.0 }
    }

    /// How much the stones of the back wall lighten or darken a point.
    pub(super) fn cobble_shade(&self, point: Vec2) -> f32 {
        0.022 * self.cobbles.shade(point) - 0.04 * one_if(self.cobbles.edge(point) < 0.1)
    }

    /// Rebuilds the distance field and the picture in `area`, from each hollow and its progress from 0 to 1.
    pub fn repaint(&mut self, area: IRect, hollows: &[(HollowShape, f32)], rock: &Canvas) {
        let area = area.intersect(self.field.bounds());
        let is_near = |(hollow, done): &&(HollowShape, f32)| {
            hollow.dirty_area(0.0, *done).is_some_and(|all| !all.intersect(area).is_empty())
        };
        let near: Vec<&(HollowShape, f32)> = hollows.iter().filter(is_near).collect();
        self.field.edit(area, |_, distance| *distance = HALO_WIDTH);
        let mut spots =
            Grid::filled(area, HollowPixel { light: (0.0, 0), fill: HollowFill::Bare, depth: 0.0, is_falling: false });
        let mut seams = Canvas::new(area);
        for (index, &&(hollow, done)) in near.iter().enumerate() {
            if hollow.fill == HollowFill::Ore {
                ores::paint(&mut seams, &hollow, done);
            } else {
                self.carve_tunnel(&mut spots, &hollow, index, done);
                self.carve_room(&mut spots, &hollow, index, hollow.open_fraction(done));
            }
        }
        let surface = ground_y_lookup(area);
        for at in cells(area) {
            let (spot, distance) = (spots[at], self.field[at]);
            let lighting = near
                .get(spot.light.1)
                .filter(|_| spot.light.0 > 0.0)
                .map_or((self.lining, 0.0), |each| each.0.lighting);
            let below = at.y as f32 + 0.5 - surface(at.x as f32);
            let is_ore = seams.is_opaque(at);
            // `distance` is in pixels from the nearest hollow, and `below` in pixels under the ground's surface.
            if distance >= HALO_WIDTH && !is_ore || below < -1.0 || below < 2.0 && distance > 1.0 {
                self.canvas.set(at, Vec3::ZERO, 0.0);
            } else if distance < 0.0 {
                self.canvas.set(at, self.interior_colour(at, spot, lighting), 1.0);
            } else if is_ore && distance > 6.5 {
                self.canvas.set(at, seams.colour(at), 1.0);
            } else {
                self.canvas.set(at, self.rim_colour(at, rock.colour(at), spot, lighting), 1.0);
            }
        }
        self.paint_tunnel_props(&spots, &near);
    }

    /// Paints the bones, cocoons and cobwebs in the spiders' tunnels, clipped to their walls.
    fn paint_tunnel_props(&mut self, spots: &Grid<HollowPixel>, near: &[&(HollowShape, f32)]) {
        let rooms: Vec<Rect> = near.iter().filter_map(|(hollow, _)| hollow.room).collect();
        let mut litter = Canvas::new(spots.bounds());
        for (hollow, done) in near.iter().filter(|(hollow, _)| hollow.fill == HollowFill::Silk) {
            tunnel_props::paint(&mut litter, hollow, *done, &rooms);
        }
        // The outermost 1.15 pixels of a hollow are its dark outline.
        for (at, _) in spots.iter().filter(|&(at, spot)| spot.fill != HollowFill::Silk || self.field[at] > -1.15) {
            litter.set(at, Vec3::ZERO, 0.0);
        }
        self.canvas.overlay(&litter);
    }

    /// Adds the dug part of a hollow's tunnel to the distance field, and its fill and light to `spots`.
    fn carve_tunnel(&mut self, spots: &mut Grid<HollowPixel>, hollow: &HollowShape, index: usize, done: f32) {
        let Some((tunnel, extent)) = hollow.tunnel.zip(hollow.dirty_area(0.0, done)) else { return };
        let path = &tunnel.path[..hollow.dug_points(done)];
        let points: Vec<Vec2> = path.iter().step_by(2).chain(path.last()).map(|&point| point * TILE).collect();
        // For each pixel: the way to it from the middle of the tunnel, and whether the tunnel is steep there.
        let mut nearest = Grid::filled(spots.bounds().intersect(extent), (Vec2::X * HALO_WIDTH, false));
        for leg in points.windows(2) {
            let is_steep = (leg[1].y - leg[0].y).abs() > 1.5 * (leg[1].x - leg[0].x).abs();
            nearest.edit(cells_covering(bounding_box(leg).inflate(HALO_WIDTH)), |at, nearest| {
                let point = warp_crawlway(&self.lumps, hollow.fill, centre_of(at));
                let offset = point - leg[0].lerp(leg[1], along_segment(point, leg[0], leg[1]));
                if offset.length_squared() < nearest.0.length_squared() {
                    *nearest = (offset, is_steep);
                }
            });
        }
        let radius = tunnel.radius * TILE + 0.6 * one_if(hollow.fill == HollowFill::Crawlway);
        // The share of its radius by which the tunnel's wall wanders.
        let wildness = match hollow.fill {
            HollowFill::Crawlway => 0.16,
            HollowFill::Silk => 0.38,
            HollowFill::Masonry => 0.0,
            _ => 0.34,
        };
        for (at, &(offset, is_steep)) in nearest.iter().filter(|(_, nearest)| nearest.0.length() < HALO_WIDTH) {
            let swelling = match hollow.fill {
                HollowFill::Water if !is_steep => 0.6 * self.lumps.at(centre_of(at) * 0.35).max(-0.3),
                HollowFill::Silk => 0.42 * self.lumps.at(centre_of(at) * 0.6 + 50.0).max(-0.4) - 0.06,
                _ => 0.0,
            };
            let distance =
                offset.length() - radius * (1.0 + swelling + wildness * self.lumps.at(centre_of(at))).max(0.84);
            self.field[at] = smooth_union(self.field[at], distance, radius * 0.5);
            match hollow.fill {
                _ if distance > 1.5 => {}
                HollowFill::Water if is_steep => spots[at].merge_fill(HollowFill::Water, 6.0 - offset.x.abs(), true),
                HollowFill::Water => spots[at].merge_fill(HollowFill::Water, offset.y + 2.0, false),
                fill => spots[at].merge_fill(fill, -distance, false),
            }
            let glow = match hollow.fill {
                HollowFill::Lava => 0.8,
                HollowFill::Water => 0.55,
                _ => 0.42 * hollow.starlight(centre_of(at)),
            };
            spots[at].add_light(glow * (1.0 - offset.length() / HALO_WIDTH), index);
        }
    }

    /// Adds a hollow's room, `opened` from 0 to 1, to the distance field, and its fill and light to `spots`.
    fn carve_room(&mut self, spots: &mut Grid<HollowPixel>, hollow: &HollowShape, index: usize, opened: f32) {
        let Some(room) = hollow.room.filter(|_| opened > 0.0) else { return };
        let (lumps, drips, roughness) = (&self.lumps, &self.drips, hollow.roughness);
        let outline = hollow.wall_distance_fn(room);
        let span = hollow.light_span(room);
        self.field.edit(spots.bounds().intersect(cells_covering(room.inflate(HALO_WIDTH))), |at, field| {
            let point = centre_of(at);
            let stalactite = (drips.at(point) - 0.35).max(0.0)
                * 7.0
                * smoothstep(-0.1, -0.4, (point.y - room.center().y) / room.height());
            let rough = roughness * (2.3 * lumps.at(point) + stalactite * roughness - 0.6);
            let wall = outline(warp_crawlway(lumps, hollow.fill, point))
                + rough
                + (1.0 - opened) * room.half_size().min_element();
            *field = smooth_union(*field, wall, 1.0 + 5.0 * roughness);
            if wall < 1.5 {
                spots[at].merge_fill(
                    hollow.fill,
                    if hollow.fill == HollowFill::Water { point.y - room.center().y - 3.5 } else { -wall },
                    false,
                );
            }
            spots[at].add_light((1.0 - ((point - hollow.hearth) / span).length()) * opened, index);
        });
    }

    /// The colour of a pixel inside a hollow: its outline, liquid or lit back wall.
    fn interior_colour(&self, at: IVec2, spot: HollowPixel, (ramp, brightness): Lighting) -> Rgb {
        let (distance, point, light) = (self.field[at], centre_of(at), spot.light.0);
        match spot.fill {
            // The outermost 1.15 pixels are the dark outline.
            _ if distance > -1.15 => return DUSK[1],
            HollowFill::Water => return self.water_colour(point, spot),
            HollowFill::Crawlway => {
                let worn = 0.26 * smoothstep(-1.0, -3.2, distance)
                    - 0.14 * one_if(*self.field.nearest(at - IVec2::Y * 3) > 0.0);
                return ramp_lerp(
                    &self.lining[2..],
                    0.24 + worn + 3.0 * self.cobble_shade(point * 2.0) + 1.15 * (light - 0.3).max(0.0),
                );
            }
            HollowFill::Lava => {
                let crust = one_if(self.cobbles.edge(point * 0.8) > 0.42 && self.cobbles.shade(point * 0.8) > 0.2);
                let heat =
                    0.3 + 0.4 * smoothstep(0.0, 9.0, spot.depth) + 0.2 * self.lumps.at(point * 1.6) - 0.42 * crust;
                return ramp_lerp(&[FLESH[2], FLESH[4], FLESH[6], EARTH[6], EARTH[7], EARTH[8]], heat);
            }
            _ => {}
        }
        let cobble = if spot.fill == HollowFill::Masonry { brick_shade(point) } else { self.cobble_shade(point) };
        let overhang = one_if(*self.field.nearest(at - IVec2::new(1, 4)) > 0.0);
        let is_underfoot = *self.field.nearest(at + IVec2::Y * 4) > 0.0;
        let lining = if spot.fill == HollowFill::Silk { self.lining } else { &STONE_RAMP };
        let tunnel = ramp_lerp(
            lining,
            0.35 + 0.17 * smoothstep(0.0, -6.0, distance) + 1.4 * cobble - 0.2 * overhang + 0.12 * one_if(is_underfoot),
        );
        let glow = (light * 0.7 + 0.3 * smoothstep(0.0, -13.0, distance)) * brightness + 0.02;
        tunnel.lerp(ramp_lerp(ramp, glow.max(0.42) + cobble - 0.14 * overhang), smoothstep(0.08, 0.34, light))
    }

    /// The colour of a pixel of water: a waterfall, surface foam or the depths.
    fn water_colour(&self, point: Vec2, spot: HollowPixel) -> Rgb {
        if spot.is_falling {
            return ramp_lerp(&WATER[3..], 0.1 * spot.depth + 0.3 + 0.5 * self.drips.at(point * Vec2::new(2.0, 2.5)));
        }
        let streak = one_if(self.drips.at(Vec2::new(point.y * 2.2, point.x * 3.0)) > 0.45);
        if spot.depth < 1.2 + 3.0 * (self.cobbles.shade(point * 2.5) - 0.3).max(0.0) {
            WATER[6]
        } else {
            ramp_lerp(&WATER[1..6], 0.85 - 0.045 * spot.depth + 0.25 * streak)
        }
    }

    /// The colour of a pixel of rock near a hollow: a lit edge, then a band of stones, then shaded rock.
    fn rim_colour(&self, at: IVec2, rock: Rgb, spot: HollowPixel, (ramp, brightness): Lighting) -> Rgb {
        let (distance, point, light) = (self.field[at], centre_of(at), spot.light.0);
        let glow = ramp[ramp.len() - 2] * light * brightness;
        // Coloured light on coloured rock would speckle it with strange hues.
        let lit = 1.0 + 0.4 * glow.element_sum();
        if distance > 5.0 {
            return rock * (1.0 - 0.3 * smoothstep(10.0, 4.0, distance)) * lit;
        }
        let (shade, edge) = (self.cobbles.shade(point * 1.7), self.cobbles.edge(point * 1.7));
        let stone = (rock * 0.5 + DUSK[4] * 0.42) * (0.9 + 0.2 * shade - 0.4 * one_if(edge < 0.16));
        let is_floor = *self.field.nearest(at - IVec2::Y * 3) < 0.0;
        if distance < 1.15 {
            match (is_floor, light > 0.16) {
                _ if spot.fill == HollowFill::Crawlway => self.lining[if is_floor { 4 } else { 2 }],
                (true, true) => ramp[ramp.len() - 2],
                (false, true) | (true, false) => DUSK[6],
                (false, false) => DUSK[5],
            }
        } else if distance < 3.7 + 1.3 * shade {
            stone * (lit - 0.38)
        } else {
            DUSK[1].lerp(rock, 0.35)
        }
    }
}
