//! Paints one small upright figure: an elder, a member of a band, or a looter.

use bevy::prelude::*;

use crate::art::Canvas;
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, ROT, Rgb, VOID, WATER};
use crate::art::shapes::{Blob, place_points};
use crate::content::{ElderPeople, MonsterKind};

/// How one kind of folk looks.
#[derive(Clone, Copy)]
pub(super) struct FolkLook {
    /// Its width and height, as multiples of a person's.
    build: Vec2,
    skin: Rgb,
    clothes: Rgb,
    head: (Headwear, Rgb),
    tool: Tool,
}

/// What is on or about a figure's head.
#[derive(Clone, Copy)]
enum Headwear {
    Helmet,
    Cone,
    Ears,
    Snout,
    Cap,
    Beard,
    Hair,
}

/// What a figure holds.
#[derive(Clone, Copy)]
enum Tool {
    Nothing,
    Pick,
    Spear,
    Torch,
    Club,
}

impl FolkLook {
    const fn new(build: (f32, f32), skin: Rgb, clothes: Rgb, head: (Headwear, Rgb), tool: Tool) -> Self {
        Self { build: Vec2::new(build.0, build.1), skin, clothes, head, tool }
    }

    pub fn of_elders(people: ElderPeople) -> Self {
        match people {
            ElderPeople::Dwarves => Self::new((1.1, 0.7), FLESH[7], WATER[4], (Headwear::Beard, FLESH[6]), Tool::Pick),
            ElderPeople::DarkElves => Self::new((0.8, 1.05), DUSK[6], VOID[3], (Headwear::Hair, EARTH[8]), Tool::Spear),
        }
    }

    /// The look of the `nth` of a band, or `None` for a monster that does not walk upright.
    pub fn of_monster(kind: MonsterKind, nth: usize) -> Option<Self> {
        use {Headwear::*, Tool::*};
        Some(match kind {
            MonsterKind::Gnomes => Self::new((1.0, 0.7), FLESH[7], WATER[5], (Cone, DANGER[1]), Pick),
            MonsterKind::Kobolds => Self::new((0.9, 0.8), FLESH[6], EARTH[5], (Snout, FLESH[6]), Pick),
            MonsterKind::Molefolk => Self::new((1.3, 0.75), DUSK[6], BONE[3], (Snout, DUSK[8]), Pick),
            MonsterKind::Goblins => Self::new((0.95, 0.8), ACID[4], EARTH[4], (Ears, ACID[4]), Club),
            MonsterKind::Myconids => Self::new((0.9, 0.85), BONE[5], BONE[4], (Cap, VOID[3]), Nothing),
            MonsterKind::Ratlings => Self::new((0.9, 0.75), BONE[3], ROT[2], (Snout, DUSK[8]), Spear),
            MonsterKind::Cultists => Self::new((1.0, 1.05), DUSK[1], DANGER[0], (Cone, DANGER[0]), Torch),
            MonsterKind::Soldiers => Self::new((1.0, 1.05), FLESH[7], WATER[4], (Helmet, BONE[4]), Spear),
            MonsterKind::Looter => Self::new((1.1, 1.15), FLESH[7], EARTH[6], (Cap, DUSK[5]), Torch),
            MonsterKind::Troll => Self::new((2.6, 1.85), ROT[2], ROT[1], (Ears, ROT[2]), Club),
            MonsterKind::Adventurers => [
                Self::new((1.1, 1.1), FLESH[7], DANGER[1], (Helmet, BONE[5]), Spear),
                Self::new((0.9, 1.05), EARTH[5], VOID[3], (Cone, VOID[2]), Torch),
                Self::new((1.1, 0.75), FLESH[7], ACID[4], (Beard, EARTH[6]), Club),
            ][nth % 3],
            _ => return None,
        })
    }

    /// Paints the figure standing at `foot`, outlined. `facing` is 1 or -1, and `gait` is its walk's phase in radians.
    pub fn paint(&self, onto: &mut Canvas, foot: Vec2, facing: f32, gait: f32) {
        let (scale, bulk) = (self.build * Vec2::new(facing, 1.0), self.build.x);
        let mut canvas = Canvas::around(foot - Vec2::Y * 9.0 * self.build.y, (self.build * 14.0 + 5.0).as_ivec2());
        let [hip, shoulder, head, hand] =
            place_points(foot, scale, [(0.0, -5.0), (0.4, -9.0), (0.8, -12.4), (4.0, -7.0)]);
        let by_head =
            |points: [(f32, f32); 3]| place_points(head, Vec2::new(facing, 1.0) * bulk.max(1.0).sqrt(), points);
        for side in [-1.0, 1.0] {
            let step = Vec2::X * side * (1.0 + 1.4 * gait.sin().abs()) * bulk;
            canvas.tapered_line(hip, foot + step - Vec2::Y, [0.9 * bulk; 2], &[self.clothes * 0.6]);
        }
        canvas.tapered_line(hip, shoulder, [2.3 * bulk, 1.8 * bulk], &[self.clothes * 0.7, self.clothes]);
        canvas.blob(Blob::round(head, 2.1 * bulk.max(1.0).sqrt()), &[self.skin]);
        let (headwear, colour) = self.head;
        match headwear {
            Headwear::Helmet => canvas.blob(Blob::new(head - Vec2::Y * 1.4, 2.5, 1.6), &[colour]),
            Headwear::Cap => canvas.blob(Blob::new(head - Vec2::Y * 2.0, 4.4, 1.8), &[colour * 0.7, colour]),
            Headwear::Cone => canvas.polygon(&by_head([(-3.0, -0.6), (-1.0, -8.0), (3.0, -0.6)]), |_| colour),
            Headwear::Ears => canvas.polygon(&by_head([(-0.5, 1.0), (-6.0, -3.0), (0.0, -2.0)]), |_| colour),
            Headwear::Snout => canvas.polygon(&by_head([(1.0, -1.4), (6.0, 1.0), (1.0, 2.0)]), |_| colour),
            Headwear::Beard => canvas.polygon(&by_head([(-1.5, 0.6), (3.2, 0.6), (1.5, 6.0)]), |_| colour),
            Headwear::Hair => canvas.polygon(&by_head([(2.0, -2.6), (-2.4, -2.6), (-3.6, 6.0)]), |_| colour),
        }
        canvas.dot(head + Vec2::new(facing, -0.4), INK);
        let tip = hand + Vec2::new(2.0 + gait.sin(), -7.0) * scale;
        match self.tool {
            Tool::Nothing => {}
            Tool::Pick => {
                canvas.line(hand, tip, EARTH[5], 1.0);
                canvas.tapered_line(
                    tip - Vec2::new(2.5 * facing, 1.0),
                    tip + Vec2::new(3.0 * facing, 1.5),
                    [0.9, 0.6],
                    &[BONE[5]],
                );
            }
            Tool::Spear => canvas.tapered_line(hand + Vec2::Y * 6.0, tip - Vec2::Y * 4.0, [0.5, 0.8], &[BONE[4]]),
            Tool::Club => canvas.tapered_line(hand, tip, [0.6 * bulk, 1.4 * bulk], &EARTH[3..6]),
            Tool::Torch => {
                canvas.line(hand, tip, EARTH[4], 1.0);
                canvas.blob(Blob::new(tip, 1.4, 2.2), &EARTH[6..]);
            }
        }
        canvas.outline(INK);
        onto.overlay(&canvas);
    }
}
