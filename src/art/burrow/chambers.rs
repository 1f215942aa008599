//! Paints the contents of each room, behind its spider.

use bevy::prelude::*;

use super::haunt_chamber::HauntChamber;
use super::hollow::{HollowShape, LAIR_BULGE, larder_side, light_position};
use super::hollow_layer::HollowLayer;
use super::spider_pose::{SpiderLook, SpiderStyle};
use super::style::BurrowStyle;
use super::{ageing, deserted_lair, eyes, halls, loom, midden, ornament, spider, tiles_to_pixels, web_of_worlds};
use crate::art::palette::{BONE, DUSK, EARTH, INK, ROT, Rgb, VOID, ramp_lerp};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, one_if, smoothstep};
use crate::burrow::history::record::{HistoryEntry, RoomState};
use crate::burrow::lore::reigns;
use crate::burrow::map::{Excavation, RoomOrigin, SURFACE_Y, wall_distance};
use crate::burrow::{RoomKind, TreasureId};
use crate::rules::Dice;
use crate::rules::geometry::{cells, cells_covering, centre_of};

/// Whether a room's picture changes with time alone.
pub fn is_animated(kind: RoomKind) -> bool {
    matches!(
        kind,
        RoomKind::Haunt | RoomKind::CountlessEyes | RoomKind::WebOfWorlds | RoomKind::Midden | RoomKind::Loom
    )
}

/// Everything that a room's picture depends on, except time.
#[derive(Clone, PartialEq)]
pub struct RoomAppearance {
    pub state: RoomState,
    /// Years that the room has been in use.
    pub years: u32,
    /// Whether the room is abandoned, and so painted with its light out.
    pub is_deserted: bool,
    /// The spiders have no Queen, but may yet.
    pub is_throne_empty: bool,
    /// The number and the look of each Queen so far, from [`queens_of`].
    pub queens: Vec<(u32, u64)>,
    pub guise: SpiderStyle,
}

/// The number and the look of each Queen who has reigned, for the banners in a room of this kind.
pub fn queens_of(kind: RoomKind, entries: &[HistoryEntry]) -> Vec<(u32, u64)> {
    let reigns = if kind == RoomKind::QueensLair { reigns(entries) } else { Vec::new() };
    let queens = reigns.iter().filter_map(|reign| entries[reign.crowned].census.spider(reign.queen.id));
    queens.map(|queen| (queen.spider.id.0, queen.spider.look)).collect()
}

/// Paints a room's furnishings, larder and treasure, at `time` in seconds.
pub fn paint(dig: &Excavation, now: &RoomAppearance, style: &BurrowStyle, hollows: &HollowLayer, time: f32) -> Canvas {
    let (area, state) = (tiles_to_pixels(dig.area), &now.state);
    let dice =
        Dice::new(dig.tunnel.path.iter().fold(dig.entry as u64, |key, point| key + u64::from(point.x.to_bits())));
    let glow = match dig.kind {
        RoomKind::WebOfWorlds => web_of_worlds::GLOW_WIDTH + 4.0,
        RoomKind::CountlessEyes => 17.0,
        _ => 12.0,
    };
    let mut room =
        RoomPainter { canvas: Canvas::new(cells_covering(area.inflate(glow))), dig, area, style, hollows, dice, time };
    let is_awaited = dig.kind == RoomKind::QueensLair && now.is_deserted && now.is_throne_empty;
    if now.is_deserted && !is_awaited {
        room.dim_back_wall(match dig.kind {
            RoomKind::Lair => deserted_lair::decor_for(dig, now.guise).light,
            _ => &HollowShape::of_room(dig, style).lighting.0[..6],
        });
    }
    if let RoomOrigin::Hall(people) = dig.origin {
        halls::paint_pillars(&mut room.canvas, people, area);
    }
    match dig.kind {
        RoomKind::Lair => room.paint_lair(state, now.is_deserted, now.guise),
        RoomKind::QueensLair => room.paint_queens_lair(is_awaited, &now.queens),
        RoomKind::RoyalLarder => room.paint_royal_larder(state),
        RoomKind::Haunt => room.paint_haunt(!now.is_deserted, now.guise),
        RoomKind::Midden => midden::paint(&mut room.canvas, area, now.years, time, &mut room.dice),
        RoomKind::Loom => {
            room.paint_web(area.center() - Vec2::Y * 8.0, 13, 40.0, 0.22);
            room.paint_ornament(12);
            loom::paint(&mut room.canvas, area, style, time, &mut room.dice);
        }
        RoomKind::Added { .. } => {
            room.paint_web(area.center(), 11, 44.0, 0.3);
            room.paint_ornament(16);
        }
        RoomKind::CountlessEyes => eyes::paint(&mut room.canvas, area, style, time),
        RoomKind::WebOfWorlds => {
            web_of_worlds::paint(&mut room.canvas, area, style, state.room.growth, time, &mut room.dice)
        }
    }
    if state.larder.as_ref().is_some_and(|larder| !larder.treasures.is_empty()) {
        let rock = Blob::new(treasure_ledge(dig, hollows) + Vec2::Y * 1.5, 9.0, 4.0);
        room.canvas.outlined_blob(rock, &DUSK[2..6], DUSK[1]);
    }
    for (treasure, at) in treasure_positions(dig, state, hollows).into_iter().rev() {
        room.canvas.relic(at, treasure.1, if state.larder.is_some() { 0.42 } else { 0.55 });
    }
    if dig.kind != RoomKind::Haunt || dig.tunnel.path[0].y < SURFACE_Y {
        (0..state.room.loot).for_each(|heap| room.paint_coins(heap as f32 * 9.0 - 4.0));
    }
    room.canvas
}

/// Each of a room's treasures, and where it is drawn, in pixels.
pub fn treasure_positions(dig: &Excavation, state: &RoomState, hollows: &HollowLayer) -> Vec<(TreasureId, Vec2)> {
    let area = tiles_to_pixels(dig.area);
    let place = |index: u32| match state.larder {
        // They are heaped in rows of two and three.
        Some(_) => {
            let (across, row) = [(3.5, 0), (-4.5, 0), (-0.5, 1), (7.5, 1), (-8.5, 1)][index as usize % 5];
            treasure_ledge(dig, hollows)
                + Vec2::new(across * larder_side(dig), -6.0 - 6.5 * (row + index / 5 * 2) as f32)
        }
        None => Vec2::new(area.center().x, area.max.y - 13.0),
    };
    state.treasures().zip((0..).map(place)).collect()
}

/// Where a larder's treasures stand, to one side of its owner, in pixels.
fn treasure_ledge(dig: &Excavation, hollows: &HollowLayer) -> Vec2 {
    let floor = wall_point(dig, hollows, 16.0 * larder_side(dig), Vec2::Y);
    floor.with_y(floor.y.min(tiles_to_pixels(dig.area).max.y - 1.0))
}

/// The top and bottom of the thread that a larder's `index`th cocoon hangs from.
fn larder_thread(dig: &Excavation, hollows: &HollowLayer, index: u32) -> [Vec2; 2] {
    let (place, stagger) = ([0.0, -1.0, 1.0, -2.0, 2.0_f32][index as usize % 5], (index % 2) as f32);
    let (across, thread) = match dig.kind {
        RoomKind::Lair => (larder_side(dig) * (25.0 - 4.8 * index as f32), 1.0 + 10.0 * stagger),
        _ if index < 5 => (place * 8.5, 3.0 + 3.0 * stagger),
        _ => (place * 8.0 + 4.0, 22.0 - 2.5 * place.abs()),
    };
    let ceiling = wall_point(dig, hollows, across, Vec2::NEG_Y);
    [ceiling, ceiling + Vec2::Y * thread]
}

/// Paints the contents of one room onto its canvas.
struct RoomPainter<'a> {
    canvas: Canvas,
    dig: &'a Excavation,
    area: Rect,
    style: &'a BurrowStyle,
    hollows: &'a HollowLayer,
    dice: Dice,
    time: f32,
}

/// Pixels from a point to the room's wall along `heading`. Where a tunnel opens, to where the wall would be.
fn raycast_to_wall(dig: &Excavation, hollows: &HollowLayer, from: Vec2, heading: Vec2) -> f32 {
    let area = tiles_to_pixels(dig.area);
    let outline = (0..200)
        .map(|step| step as f32)
        .find(|&step| wall_distance(dig.kind, area, from + heading * step) > 3.0 + LAIR_BULGE);
    hollows.raycast(from, heading, outline.unwrap_or(0.0))
}

/// The point on the floor (`heading` down) or ceiling (up), `across` pixels from the room's middle.
fn wall_point(dig: &Excavation, hollows: &HollowLayer, across: f32, heading: Vec2) -> Vec2 {
    let from = tiles_to_pixels(dig.area).center() + Vec2::X * across;
    from + heading * raycast_to_wall(dig, hollows, from, heading)
}

impl RoomPainter<'_> {
    /// The point on the floor `across` pixels from the room's middle.
    fn floor_point(&self, across: f32) -> Vec2 {
        wall_point(self.dig, self.hollows, across, Vec2::Y)
    }

    /// Paints an orb web whose spokes end at the room's walls.
    fn paint_web(&mut self, hub: Vec2, spokes: u32, radius: f32, alpha: f32) {
        let (dig, hollows, silk) = (self.dig, self.hollows, (EARTH[8], alpha));
        self.canvas
            .web(hub, spokes, radius, silk, &mut self.dice, |heading| raycast_to_wall(dig, hollows, hub, heading));
    }

    /// Paints `count` pieces of the civilisation's ornament round the walls, where no tunnel opens.
    fn paint_ornament(&mut self, count: u32) {
        let (hub, hollows, most) = (self.area.center(), self.hollows, self.area.half_size().length());
        // A room that is still rock has no walls yet.
        let wall = |heading: Vec2| {
            Some(hollows.raycast(hub, heading, most))
                .filter(|&far| 0.0 < far && far < most)
                .map(|far| hub + heading * far)
        };
        ornament::paint(&mut self.canvas, self.style, hub, count, wall);
    }

    /// The brightest colour of the room's light.
    fn glow_colour(&self) -> Rgb {
        *HollowShape::of_room(self.dig, self.style).lighting.0.last().expect("a ramp has colours")
    }

    /// Paints `count` glowing mushrooms on the floor, toward the sides.
    fn paint_mushrooms(&mut self, count: u32) {
        let glow = self.glow_colour();
        for _ in 0..count {
            let across = self.dice.between(0.25, 0.42) * self.area.width() * self.dice.pick(&[-1.0, 1.0]);
            let foot = self.floor_point(across);
            let cap = (foot - Vec2::Y * self.dice.between(3.0, 6.0)).floor() + 0.5;
            self.canvas.line(foot, cap, BONE[3], 1.0);
            self.canvas.outlined_blob(Blob::new(cap, self.dice.between(1.8, 2.8), 1.1), &[glow], DUSK[2]);
        }
    }

    /// Paints a hanging cocoon for each prey in the room's larder.
    fn paint_cocoons(&mut self, state: &RoomState, size: f32) {
        for index in 0..state.larder.as_ref().map_or(0, |larder| larder.prey) {
            let [ceiling, end] = larder_thread(self.dig, self.hollows, index);
            self.canvas.line(ceiling, end, BONE[4], 1.0);
            self.canvas.cocoon(end, size);
        }
    }

    /// Repaints a deserted room's back wall in the dimmer light of `ramp`.
    fn dim_back_wall(&mut self, ramp: &[Rgb]) {
        for at in cells(self.canvas.bounds()).filter(|&at| self.hollows.canvas.is_opaque(at)) {
            let point = centre_of(at);
            let fading = smoothstep(10.0, 3.0, wall_distance(self.dig.kind, self.area, point));
            let light = 1.08 - 0.78 * ((point - self.area.center()) / self.area.half_size()).length();
            let is_open = !self.hollows.is_rock(point);
            self.canvas.blend_pixel(
                at,
                ramp_lerp(ramp, light + 1.6 * self.hollows.cobble_shade(point)),
                fading * one_if(is_open),
            );
        }
    }

    /// Paints a heap of coins on the floor, `across` pixels from the middle.
    fn paint_coins(&mut self, across: f32) {
        let floor = self.floor_point(across);
        for _ in 0..26 {
            let spread = self.dice.between(-5.0, 5.0);
            let coin = floor + Vec2::new(spread, -1.0 - self.dice.between(0.0, 5.5 - spread.abs()));
            self.canvas.dot(coin, *self.dice.pick(&EARTH[6..]));
        }
    }

    /// Paints what is left of a dead spider's web, and her husk or whatever has moved in.
    fn paint_deserted_lair(&mut self, guise: SpiderStyle) {
        let (dig, hollows, side) = (self.dig, self.hollows, larder_side(self.dig));
        let hub = self.area.center() + Vec2::new(side * 17.0, -8.0);
        self.canvas.web(hub, 7, 15.0, (BONE[3], 0.9), &mut self.dice, |heading| {
            raycast_to_wall(dig, hollows, hub, heading).min(24.0)
        });
        let wall = |across: f32, heading: Vec2| wall_point(dig, hollows, across * side, heading);
        (deserted_lair::decor_for(dig, guise).paint)(
            &mut self.canvas,
            light_position(dig).midpoint(self.area.center()),
            &wall,
            &mut self.dice,
        );
    }

    /// Paints a lair: its web and mushrooms, or its remains if deserted, and its cocoons.
    fn paint_lair(&mut self, state: &RoomState, is_deserted: bool, guise: SpiderStyle) {
        if is_deserted {
            self.paint_deserted_lair(guise);
        } else {
            // In the wall's own colour it dithers cleanly, and fades where her legs need a plain wall behind them.
            let (dig, hollows, hub) = (self.dig, self.hollows, light_position(self.dig));
            let silk = (self.glow_colour(), 0.48);
            self.canvas.web(hub, 9, 36.0, silk, &mut self.dice, |heading| raycast_to_wall(dig, hollows, hub, heading));
            self.paint_mushrooms(2);
        }
        self.paint_cocoons(state, 1.0);
    }

    /// Paints the Queen's lair: a great web, ornament, each Queen's banner, and the throne while one is awaited.
    fn paint_queens_lair(&mut self, is_awaited: bool, queens: &[(u32, u64)]) {
        self.paint_web(light_position(self.dig) - Vec2::Y * 6.0, self.style.spokes, 48.0, 0.5);
        self.paint_mushrooms(5);
        self.paint_ornament(22);
        let queens = Vec::from_iter(queens.iter().map(|&(number, key)| SpiderLook::new(number, key)));
        ageing::paint_queens_banners(&mut self.canvas, self.area, &queens, self.hollows);
        for across in [-30.0, -24.0, 27.0] {
            self.canvas.skull(self.floor_point(across) - Vec2::Y * 4.0);
        }
        if is_awaited {
            self.paint_throne();
        }
    }

    /// Paints a throne of silk, with the unclaimed crown on it.
    fn paint_throne(&mut self) {
        let foot = self.area.center() + Vec2::Y * 36.0;
        let seat = foot - Vec2::Y * 24.0;
        for rib in -4..=4 {
            let way = Vec2::from_angle(rib as f32 * 0.3).rotate(Vec2::NEG_Y);
            let tip = seat + way * (43.0 - 3.0 * (rib as f32).abs());
            let rib = bezier(seat, seat.midpoint(tip) + Vec2::X * way.x * 10.0, tip, 6);
            self.canvas.tapered_path(&rib, [4.2, 0.6], &[INK, INK, DUSK[2], DUSK[4]]);
            self.canvas.sparkle(tip, 1.0, EARTH[8]);
        }
        for (up, half) in [(3.0, 27.0), (10.0, 21.0), (17.0, 16.0)] {
            self.canvas.outlined_blob(Blob::new(foot - Vec2::Y * up, half, 5.0), &BONE[2..], INK);
        }
        self.canvas.outlined_blob(Blob::new(seat + Vec2::Y, 13.0, 4.5), &VOID[..4], INK);
        self.canvas.crown(seat - Vec2::Y * 2.0, 1.5);
    }

    /// Paints the royal larder: cocoons, skulls on its empty threads, and a heap of bones.
    fn paint_royal_larder(&mut self, state: &RoomState) {
        self.paint_web(self.area.center() - Vec2::Y * 2.0, 9, 22.0, 0.2);
        self.paint_ornament(12);
        for index in state.larder.as_ref().map_or(0, |larder| larder.size())..5 {
            let [ceiling, end] = larder_thread(self.dig, self.hollows, index);
            self.canvas.line(ceiling, end + Vec2::Y * 5.0, BONE[4], 1.0);
            self.canvas.skull(end + Vec2::Y * 7.0);
        }
        // What is left of the Queen's dinners.
        for (across, up) in [(-16.0, 6.0), (15.0, 6.0), (-3.0, 13.0), (5.0, 12.0), (-8.0, 6.0), (0.0, 6.0), (8.0, 6.0)]
        {
            let at = self.floor_point(across) - Vec2::Y * up;
            self.canvas.bone(at, self.dice.direction() * Vec2::new(6.0, 4.0), BONE[4]);
            self.canvas.skull(at + Vec2::Y);
        }
        self.paint_cocoons(state, 1.1);
    }

    /// Paints one chamber of the Haunt: eggs, or moving spiderlings if it is swarming.
    fn paint_haunt(&mut self, is_swarming: bool, guise: SpiderStyle) {
        let warren = HauntChamber::new(self.area);
        let middle = warren.nest;
        if self.dice.d(3) == 1 || !is_swarming {
            for place in [(-2.0, 1.5), (2.0, 1.5), (0.0, -1.5)] {
                self.canvas.outlined_blob(Blob::round(middle + Vec2::from(place), 2.1), &BONE[3..], ROT[0]);
            }
        } else {
            spider::paint_spiderling(&mut self.canvas, middle + Vec2::Y, 1.5, self.time * 5.0 + middle.x, guise);
        }
        let run = self.time * self.dice.between(0.9, 1.9) + self.dice.between(0.0, 9.0);
        if is_swarming && self.dice.d(2) == 1 {
            spider::paint_spiderling(&mut self.canvas, warren.point_along((run * 0.6).sin()), 1.0, run * 14.0, guise);
        }
    }
}
