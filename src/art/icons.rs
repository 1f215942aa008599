//! Paints the UI's icons.

use bevy::prelude::*;

use super::Canvas;
use super::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, WATER};
use super::shapes::{Blob, place_points};
use crate::content::{AirQuality, RelicKind};
use crate::rules::Dice;
use crate::rules::geometry::{cells, centre_of};

/// A UI icon that `paint` can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Icon {
    /// A heart, filled by that many quarters.
    Heart(u8),
    Bubble {
        is_full: bool,
    },
    /// A bubble that the thing in hand would use up.
    BubbleAtStake,
    GoodAir,
    ThinAir,
    NoAir,
    Torch(TorchIcon),
    Coins,
    Bandage,
    AirSkin,
    Crown,
    Cocoon,
    Treasure(RelicKind),
    /// A die: the face that it shows, and whether it is the defender's.
    Die(u32, bool),
    Play,
    Pause,
    Step,
    Faster,
    Skip,
    Eye,
    /// A decoration for a panel's top right corner.
    Cobweb,
}

/// Which state the torch icon shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TorchIcon {
    Lit,
    Fresh,
    Wet,
    Spent,
}

impl From<AirQuality> for Icon {
    fn from(air: AirQuality) -> Self {
        match air {
            AirQuality::Good => Self::GoodAir,
            AirQuality::Thin => Self::ThinAir,
            AirQuality::None => Self::NoAir,
        }
    }
}

/// Paints an icon, centred on the origin.
pub fn paint(icon: Icon) -> Canvas {
    let half = match icon {
        Icon::Bubble { .. } | Icon::BubbleAtStake => IVec2::splat(3),
        Icon::Heart(_) => IVec2::splat(5),
        Icon::Torch(_) => IVec2::new(5, 10),
        Icon::Cocoon => IVec2::new(4, 6),
        Icon::Cobweb => IVec2::new(40, 26),
        Icon::Play | Icon::Pause | Icon::Step | Icon::Faster | Icon::Skip | Icon::Eye => IVec2::splat(10),
        _ => IVec2::splat(6),
    };
    let mut canvas = Canvas::around(Vec2::ZERO, half);
    match icon {
        Icon::Heart(quarters) => canvas.fill_with(Rect::new(-5.0, -5.0, 4.0, 4.0), |point| {
            let folded = Vec2::new((point.x + 0.5).abs(), point.y);
            let is_inside = folded.distance(Vec2::new(2.1, -1.6)) < 2.5 || folded.y > -1.0 && folded.x + folded.y < 4.0;
            // A quarter of the heart is 2.3 pixels wide.
            let is_filled = point.x + 5.0 < 2.3 * f32::from(quarters);
            let shine = if point.distance(Vec2::new(-3.0, -2.2)) < 0.9 { FLESH[7] } else { DANGER[1] };
            is_inside.then_some(if is_filled { shine } else { DUSK[4] })
        }),
        Icon::Bubble { is_full: true } => {
            canvas.blob(Blob::round(Vec2::ZERO, 2.9), &[WATER[4], WATER[5], WATER[5], WATER[6]])
        }
        Icon::Bubble { is_full: false } => {
            canvas.blob_with(Blob::round(Vec2::ZERO, 2.9), |at, _| if at.length() > 0.6 { WATER[2] } else { DUSK[1] })
        }
        Icon::BubbleAtStake => canvas.polygon(
            &place_points(Vec2::ZERO, Vec2::splat(3.2), [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]),
            |_| EARTH[6],
        ),
        Icon::GoodAir | Icon::ThinAir => {
            let (colour, lengths) =
                if icon == Icon::GoodAir { (WATER[6], [11, 11, 11]) } else { (ACID[5], [11, 7, 3]) };
            for (row, length) in (0..).zip(lengths) {
                (0..length).for_each(|x| canvas.set(IVec2::new(x - 6, row * 4 - 4 - x / 3 % 2), colour, 1.0));
            }
        }
        Icon::NoAir => canvas.tapered_line(
            Vec2::new(0.0, 1.8),
            Vec2::new(0.0, -5.0),
            [3.8, 0.5],
            &[DANGER[0], DANGER[1], FLESH[7]],
        ),
        Icon::Torch(look) => paint_torch(&mut canvas, look),
        Icon::Coins => (0..3).for_each(|coin| {
            canvas.outlined_blob(
                Blob::new(Vec2::new((coin % 2) as f32 - 0.5, 3.0 - 2.6 * coin as f32), 4.4, 1.9),
                &EARTH[6..],
                EARTH[4],
            )
        }),
        Icon::Bandage => {
            canvas.fill_rect(Rect::new(-5.0, -4.0, 5.0, 4.0), BONE[5]);
            canvas.fill_rect(Rect::new(-1.0, -3.0, 1.0, 3.0), ACID[3]);
            canvas.fill_rect(Rect::new(-3.0, -1.0, 3.0, 1.0), ACID[3]);
        }
        Icon::AirSkin => {
            canvas.tapered_line(Vec2::ZERO, Vec2::new(3.5, -4.5), [2.0, 1.2], &EARTH[4..7]);
            canvas.blob(Blob::new(Vec2::new(-0.5, 1.0), 5.0, 4.4), &WATER[3..]);
        }
        Icon::Cobweb => canvas.web(Vec2::new(39.0, -26.0), 22, 62.0, (BONE[3], 0.4), &mut Dice::new(3), |heading| {
            78.0 - 30.0 * heading.y
        }),
        Icon::Crown => canvas.crown(Vec2::Y * 4.0, 0.8),
        Icon::Cocoon => canvas.cocoon(Vec2::NEG_Y * 6.0, 0.95),
        Icon::Treasure(make) => canvas.small_relic(Vec2::ZERO, make),
        Icon::Die(face, is_defenders) => paint_die(&mut canvas, face, is_defenders),
        Icon::Play => paint_antialiased(&mut canvas, |at| is_in_arrow(at, -4.0, 12.0)),
        Icon::Pause => paint_antialiased(&mut canvas, |at| is_in_bar(at.abs(), 2.0)),
        Icon::Step => paint_antialiased(&mut canvas, |at| is_in_arrow(at, -6.0, 9.0) || is_in_bar(at, 3.0)),
        Icon::Faster => paint_antialiased(&mut canvas, |at| is_in_arrow(at, -7.0, 8.0) || is_in_arrow(at, 1.0, 8.0)),
        Icon::Skip => paint_antialiased(&mut canvas, |at| {
            is_in_arrow(at, -8.0, 7.0) || is_in_arrow(at, -1.0, 7.0) || is_in_bar(at, 5.0)
        }),
        Icon::Eye => paint_antialiased(&mut canvas, |at| {
            at.y.abs() < 6.0 - at.x * at.x / 15.0 && !(2.2..4.2).contains(&at.length())
        }),
    }
    canvas
}

/// Fills the shape `is_inside` with 4×4 antialiasing, for icons that stand beside text.
fn paint_antialiased(canvas: &mut Canvas, is_inside: fn(Vec2) -> bool) {
    for at in cells(canvas.bounds()) {
        let samples = cells(IRect::new(0, 0, 4, 4)).filter(|part| is_inside(at.as_vec2() + centre_of(*part) / 4.0));
        canvas.set(at, BONE[5], samples.count() as f32 / 16.0);
    }
}

/// Whether a point is inside a right-pointing triangle whose base is at `left`.
fn is_in_arrow(at: Vec2, left: f32, width: f32) -> bool {
    at.x > left && at.y.abs() < 6.5 * (1.0 - (at.x - left) / width)
}

/// Whether a point is inside an upright bar, 3 pixels wide, that starts at `left`.
fn is_in_bar(at: Vec2, left: f32) -> bool {
    (left..left + 3.0).contains(&at.x) && at.y.abs() < 6.0
}

/// Paints the torch icon: lit, fresh, wet or spent.
fn paint_torch(canvas: &mut Canvas, look: TorchIcon) {
    let head = Vec2::new(0.0, if look == TorchIcon::Spent { 4.0 } else { -1.0 });
    canvas.tapered_line(head, Vec2::new(-1.0, 9.0), [1.2, 0.9], &EARTH[3..6]);
    match look {
        TorchIcon::Lit => canvas.flame(head, 3.4, 0.3),
        TorchIcon::Fresh => canvas.blob(Blob::new(head, 2.4, 3.0), &BONE[3..]),
        TorchIcon::Spent => canvas.blob(Blob::round(head, 1.8), &BONE[..2]),
        TorchIcon::Wet => {
            canvas.blob(Blob::new(head, 2.4, 3.0), &WATER[2..5]);
            canvas.tapered_line(Vec2::new(3.0, 6.5), Vec2::new(3.0, 3.0), [1.5, 0.4], &WATER[4..]);
        }
    }
}

/// Paints a die's face with its pips. The defender's is red.
fn paint_die(canvas: &mut Canvas, face: u32, is_defenders: bool) {
    let colour = if is_defenders { FLESH[6] } else { BONE[5] };
    // The limit of 10.5 cuts off the corner pixels.
    canvas.fill_with(Rect::new(-6.0, -6.0, 6.0, 6.0), |point| (point.abs().element_sum() < 10.5).then_some(colour));
    // Opposite pairs of pips, each with the lowest face that shows it.
    let pairs = [(2, Vec2::new(3.0, -3.0)), (4, Vec2::splat(3.0)), (6, Vec2::X * 3.0)];
    let pips = pairs.into_iter().filter(|(least, _)| face >= *least).flat_map(|(_, pip)| [pip, -pip]);
    for pip in pips.chain((face % 2 == 1).then_some(Vec2::ZERO)) {
        canvas.fill_rect(Rect::from_center_size(pip, Vec2::splat(2.0)), INK);
    }
}
