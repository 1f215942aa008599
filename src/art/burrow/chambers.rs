//! What is in each room, behind its spider.

use bevy::prelude::*;

use super::hollow::{BULGE, Hollow, hearth, larder_side};
use super::hollows::Hollows;
use super::warren::Warren;
use super::{eyes, in_pixels, spider, web_of_worlds};
use crate::art::palette::{ACID, BONE, DUSK, EARTH, FLESH, INK, ROT, Rgb, VOID, WATER};
use crate::art::shapes::{Blob, curve};
use crate::art::{Canvas, ease};
use crate::burrow::annals::RoomState;
use crate::burrow::page::{Dig, SURFACE, wall_distance};
use crate::burrow::{RoomKind, TreasureId};
use crate::rules::Dice;
use crate::rules::geometry::{cells, centre_of, covering};

/// Whether a room's picture changes with time alone.
pub fn is_lively(kind: RoomKind) -> bool {
    matches!(
        kind,
        RoomKind::Haunt | RoomKind::CountlessEyes | RoomKind::WebOfWorlds | RoomKind::Midden | RoomKind::Loom
    )
}

/// All that a room's picture depends on, but time.
#[derive(Clone, PartialEq)]
pub struct Circumstances {
    pub state: RoomState,
    /// How long it has been in use.
    pub years: u32,
    /// Its light is out.
    pub is_deserted: bool,
    /// The spiders have no Queen, but may yet.
    pub is_throne_empty: bool,
    pub guise: spider::Guise,
}

pub fn paint(dig: &Dig, now: &Circumstances, hollows: &Hollows, time: f32) -> Canvas {
    let (area, state) = (in_pixels(dig.area), &now.state);
    let dice = Dice::new(dig.area.center().as_uvec2().dot(UVec2::new(1, 4096)).into());
    let glow = if dig.kind == RoomKind::WebOfWorlds { web_of_worlds::GLOW + 4.0 } else { 12.0 };
    let mut room = Furnisher { canvas: Canvas::new(covering(area.inflate(glow))), dig, area, hollows, dice, time };
    if now.is_deserted {
        room.gloom();
    }
    match dig.kind {
        RoomKind::Lair => room.lair(state, now.is_deserted),
        RoomKind::QueensLair => room.queens_lair(now.is_deserted && now.is_throne_empty),
        RoomKind::RoyalLarder => room.royal_larder(state),
        RoomKind::Haunt => room.haunt(!now.is_deserted, now.guise),
        RoomKind::Midden => room.midden(now.years),
        RoomKind::Loom => room.loom(),
        RoomKind::CountlessEyes => eyes::paint(&mut room.canvas, area, time),
        RoomKind::WebOfWorlds => web_of_worlds::paint(&mut room.canvas, area, state.room.growth, time),
    }
    for (treasure, at) in treasure_places(dig, state, hollows) {
        room.canvas.treasure(at, treasure.1);
    }
    if dig.kind != RoomKind::Haunt || dig.tunnel.path[0].y < SURFACE {
        (0..state.room.loot).for_each(|heap| room.coins(heap as f32 * 9.0 - 4.0));
    }
    room.canvas
}

/// Where each of a room's treasures is shown.
pub fn treasure_places(dig: &Dig, state: &RoomState, hollows: &Hollows) -> Vec<(TreasureId, Vec2)> {
    let area = in_pixels(dig.area);
    let place = |index: u32| match state.larder {
        Some(_) => hook(dig, hollows, index)[1] + Vec2::Y * 5.0,
        None => Vec2::new(area.center().x, area.max.y - 13.0),
    };
    state.treasures().zip((0..).map(place)).collect()
}

/// The two ends of the thread that one place in a larder hangs on.
fn hook(dig: &Dig, hollows: &Hollows, index: u32) -> [Vec2; 2] {
    let (place, stagger) = ([0.0, -1.0, 1.0, -2.0, 2.0_f32][index as usize % 5], (index % 2) as f32);
    let (across, thread) = match dig.kind {
        RoomKind::Lair => (larder_side(dig) * (25.0 - 5.2 * index as f32), 2.0 + 11.0 * stagger),
        _ if index < 5 => (place * 8.5, 3.0 + 3.0 * stagger),
        _ => (place * 8.0 + 4.0, 22.0 - 2.5 * place.abs()),
    };
    let under = in_pixels(dig.area).center() + Vec2::X * across;
    let ceiling = under - Vec2::Y * to_wall(dig, hollows, under, Vec2::NEG_Y);
    [ceiling, ceiling + Vec2::Y * thread]
}

struct Furnisher<'a> {
    canvas: Canvas,
    dig: &'a Dig,
    area: Rect,
    hollows: &'a Hollows,
    dice: Dice,
    time: f32,
}

/// How far it is to a room's wall. Where a tunnel opens, it is to where the wall would be.
fn to_wall(dig: &Dig, hollows: &Hollows, from: Vec2, heading: Vec2) -> f32 {
    let area = in_pixels(dig.area);
    let outline = (0..200)
        .map(|step| step as f32)
        .find(|&step| wall_distance(dig.kind, area, from + heading * step) > 3.0 + BULGE);
    hollows.reach(from, heading, outline.unwrap_or(0.0))
}

impl Furnisher<'_> {
    /// The floor or the ceiling, that far across from the middle.
    fn wall(&self, across: f32, heading: Vec2) -> Vec2 {
        let from = self.area.center() + Vec2::X * across;
        from + heading * to_wall(self.dig, self.hollows, from, heading)
    }

    fn web(&mut self, hub: Vec2, spokes: u32, radius: f32, alpha: f32) {
        self.tinted_web(hub, spokes, radius, (EARTH[8], alpha));
    }

    fn tinted_web(&mut self, hub: Vec2, spokes: u32, radius: f32, silk: (Rgb, f32)) {
        let (dig, hollows) = (self.dig, self.hollows);
        self.canvas.web(hub, spokes, radius, silk, &mut self.dice, |heading| to_wall(dig, hollows, hub, heading));
    }

    fn mushrooms(&mut self, count: u32) {
        let glow = *Hollow::from(self.dig).lighting.0.last().expect("a ramp has colours");
        for _ in 0..count {
            let across = self.dice.between(0.25, 0.42) * self.area.width() * self.dice.pick(&[-1.0, 1.0]);
            let foot = self.wall(across, Vec2::Y);
            let cap = (foot - Vec2::Y * self.dice.between(3.0, 6.0)).floor() + 0.5;
            self.canvas.line(foot, cap, BONE[3], 1.0);
            self.canvas.edged_blob(Blob::new(cap, self.dice.between(1.8, 2.8), 1.1), &[glow], DUSK[2]);
        }
    }

    /// Treasures take the first hooks, and prey the rest.
    fn hang(&mut self, state: &RoomState, size: f32) {
        let Some(larder) = &state.larder else { return };
        for index in 0..larder.size() {
            let [ceiling, end] = hook(self.dig, self.hollows, index);
            self.canvas.line(ceiling, end, BONE[4], 1.0);
            if index as usize >= larder.treasures.len() {
                self.canvas.cocoon(end, size);
            }
        }
    }

    /// A dark of the room's own hue. Any other would dither into mud.
    fn shade(&self) -> Rgb {
        Hollow::from(self.dig).lighting.0[2]
    }

    fn gloom(&mut self) {
        let shade = self.shade();
        for at in cells(self.canvas.bounds()) {
            let fading = ease(9.0, 0.0, wall_distance(self.dig.kind, self.area, centre_of(at)));
            self.canvas.wash(at, shade, 0.72 * fading);
        }
    }

    fn coins(&mut self, across: f32) {
        let floor = self.wall(across, Vec2::Y);
        for _ in 0..26 {
            let spread = self.dice.between(-5.0, 5.0);
            let coin = floor + Vec2::new(spread, -1.0 - self.dice.between(0.0, 5.5 - spread.abs()));
            self.canvas.dot(coin, *self.dice.pick(&EARTH[6..]));
        }
    }

    /// What a sister leaves of a lair's last owner.
    fn bones(&mut self) {
        for across in [-15.0, -10.0, -5.0, 2.0, 8.0, 13.0] {
            let (at, half) = (self.wall(across, Vec2::Y) - Vec2::Y * 4.0, self.dice.direction() * Vec2::new(4.0, 2.0));
            self.canvas.bone(at, half, BONE[4]);
        }
        let across = self.dice.between(-8.0, 8.0);
        self.canvas.skull(self.wall(across, Vec2::Y) - Vec2::Y * 7.0);
    }

    fn lair(&mut self, state: &RoomState, is_deserted: bool) {
        let side = larder_side(self.dig);
        let corner = self.area.center() + Vec2::new(side * 15.0, -2.0);
        self.canvas.haze(Blob::new(corner, 17.0, 19.0), self.shade(), 0.45, true);
        if is_deserted {
            let silk = Hollow::from(self.dig).lighting.0[5];
            self.tinted_web(hearth(self.dig) - Vec2::Y * 6.0, 11, 30.0, (silk, 1.0));
            self.bones();
        } else {
            self.web(corner + Vec2::Y * 4.0, 9, 21.0, 0.42);
        }
        self.mushrooms(2);
        self.hang(state, 1.0);
    }

    fn queens_lair(&mut self, is_awaited: bool) {
        self.web(hearth(self.dig) - Vec2::Y * 6.0, 14, 48.0, 0.5);
        self.mushrooms(9);
        for across in [-30.0, -24.0, 27.0] {
            self.canvas.skull(self.wall(across, Vec2::Y) - Vec2::Y * 4.0);
        }
        if is_awaited {
            self.crown(hearth(self.dig) - Vec2::Y * 6.0);
        }
    }

    /// It hangs in the web until someone takes it.
    fn crown(&mut self, at: Vec2) {
        self.canvas.haze(Blob::round(at, 30.0), FLESH[1], 0.85, true);
        self.canvas.line(self.wall(0.0, Vec2::NEG_Y), at, BONE[5], 1.0);
        self.canvas.crown(at + Vec2::Y * 7.0, 1.6);
        self.canvas.sparkle(at + Vec2::new(-16.0, -12.0), 3.0, EARTH[8]);
    }

    fn royal_larder(&mut self, state: &RoomState) {
        self.web(self.area.center() - Vec2::Y * 4.0, 9, 24.0, 0.2);
        self.mushrooms(3);
        self.hang(state, 1.1);
    }

    fn haunt(&mut self, is_swarming: bool, guise: spider::Guise) {
        let warren = Warren::new(self.area);
        let middle = warren.nest;
        if self.dice.d(4) == 1 || !is_swarming {
            for place in [(-2.0, 1.5), (2.0, 1.5), (0.0, -1.5)] {
                self.canvas.edged_blob(Blob::round(middle + Vec2::from(place), 2.1), &BONE[3..], ROT[0]);
            }
        } else {
            spider::spiderling(&mut self.canvas, middle, 2.0, self.time * 5.0 + middle.x, guise);
        }
        let run = self.time * self.dice.between(0.9, 1.9) + self.dice.between(0.0, 9.0);
        if is_swarming && self.dice.d(2) == 1 {
            spider::spiderling(&mut self.canvas, warren.along((run * 0.6).sin()), 1.0, run * 14.0, guise);
        }
    }

    fn midden(&mut self, years: u32) {
        let (area, middle) = (self.area, self.area.center().x);
        let height = (12.0 + 2.6 * years as f32).min(area.height() * 0.7);
        let top = |x: f32| area.max.y - height + (x - middle).abs() * 0.4;
        let is_heap = |point: Vec2| point.y > top(point.x) && wall_distance(RoomKind::Midden, area, point) < -1.0;
        self.canvas.fill(area, |point| is_heap(point).then_some(DUSK[2]));
        for scrap in 0..110 {
            let at = area.min + area.size() * Vec2::new(self.dice.between(0.12, 0.88), self.dice.between(0.2, 0.96));
            let (half, colour) = (self.dice.direction() * self.dice.between(2.0, 4.0), *self.dice.pick(&BONE[3..]));
            match scrap % 9 {
                _ if !is_heap(at) => {}
                0 => self.canvas.skull(at),
                1 => self.canvas.edged_blob(
                    Blob::new(at, 3.4, 2.0).toward(half.normalize()),
                    &[ROT[0], ROT[1], ROT[2]],
                    INK,
                ),
                2..6 => self.canvas.bone(at, half, colour),
                _ => {}
            }
        }
        for rib in 0..5 {
            let foot = Vec2::new(middle - 8.0 + 3.0 * rib as f32, top(middle) + 4.0);
            self.canvas.polyline(
                &curve(foot, foot + Vec2::new(-4.0, -6.0), foot + Vec2::new(1.0, -11.0 + (rib as f32 - 2.0).abs()), 4),
                BONE[5],
                1.0,
            );
        }
        for fly in 0..7 {
            let buzz = self.time * (1.3 + 0.2 * fly as f32) + fly as f32 * 2.0;
            self.canvas
                .dot(Vec2::new(middle + 9.0 * buzz.sin(), top(middle) - 12.0 + 7.0 * (buzz * 1.9).cos()), ACID[5]);
        }
    }

    fn loom(&mut self) {
        let (middle, floor) = (self.area.center(), self.area.max.y - 2.0);
        let (beam, fell) = (middle.y - 14.0, middle.y + 3.0);
        self.web(middle - Vec2::Y * 8.0, 13, 40.0, 0.4);
        self.canvas.haze(Blob::new(middle + Vec2::Y * 4.0, 21.0, 22.0), DUSK[1], 0.7, true);
        for warp in -5..=5 {
            let x = middle.x + 3.0 * warp as f32;
            self.canvas.line(Vec2::new(x, beam), Vec2::new(x, floor - 9.0), BONE[5], 0.6);
            self.canvas.blob(Blob::round(Vec2::new(x + 0.5, floor - 8.0 - (warp % 2) as f32 * 2.0), 1.3), &BONE[2..5]);
        }
        self.canvas.fill(Rect::new(middle.x - 16.0, beam, middle.x + 15.0, fell - 1.0), |point| {
            let diamond =
                ((point.x - middle.x).rem_euclid(10.0) - 5.0).abs() + ((point.y - beam).rem_euclid(10.0) - 5.0).abs();
            Some([EARTH[7], VOID[2], VOID[0], WATER[5], VOID[1]][(diamond / 2.0) as usize % 5])
        });
        for side in [-1.0, 1.0] {
            let post = curve(
                Vec2::new(middle.x + side * 19.0, floor - 2.0),
                Vec2::new(middle.x + side * 24.0, middle.y),
                Vec2::new(middle.x + side * 18.0, beam - 6.0),
                8,
            );
            self.canvas.tendril(&post, [3.8, 2.0], &[INK]);
            self.canvas.tendril(&post, [2.8, 1.0], &BONE[2..]);
        }
        let ends = [-21.0, 21.0].map(|across| Vec2::new(middle.x + across, beam));
        self.canvas.limb(ends[0], ends[1], [2.6; 2], &[INK]);
        self.canvas.limb(ends[0], ends[1], [1.6; 2], &BONE[3..]);
        self.canvas.skull(Vec2::new(middle.x, beam - 2.0));
        self.canvas.bone(Vec2::new(middle.x + 14.0 * (self.time * 2.2).sin(), fell + 1.0), Vec2::X * 4.0, EARTH[8]);
    }
}
