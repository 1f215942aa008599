//! Paints what lies about the ruin: tokens, ambush webs, trails of slime and monuments.

use bevy::prelude::*;

use super::TILE;
use super::halls::block;
use super::hollow_layer::HollowLayer;
use crate::art::Canvas;
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, WATER};
use crate::art::shapes::Blob;
use crate::burrow::history::record::BurrowCensus;
use crate::burrow::model::monster::{LootToken, TokenKind, TraceKind};
use crate::rules::Dice;
use crate::rules::geometry::{bounding_box, cells_covering};

/// Paints a relic, coins, a gem or a star, resting on the point `floor`.
pub fn paint_token(kind: TokenKind, floor: Vec2) -> Canvas {
    let mut canvas = Canvas::around(floor, IVec2::splat(22));
    match kind {
        TokenKind::Treasure(treasure) => canvas.small_relic(floor - Vec2::Y * 6.0, treasure.1),
        TokenKind::Loot | TokenKind::Hoard => {
            for (across, up) in [(-2.5, 1.5), (2.5, 1.5), (0.0, 3.5)] {
                canvas.outlined_blob(Blob::new(floor + Vec2::new(across, -up), 2.4, 1.4), &EARTH[5..], EARTH[1]);
            }
        }
        TokenKind::Gem => {
            canvas.outlined_blob(Blob::round(floor - Vec2::Y * 3.0, 2.2), &[DANGER[0], DANGER[1], FLESH[7]], INK);
            canvas.sparkle(floor - Vec2::new(1.0, 5.0), 1.0, EARTH[8]);
        }
        TokenKind::Artifact => {
            canvas.translucent_blob(Blob::round(floor - Vec2::Y * 7.0, 11.0), ACID[5], 0.8, true);
            canvas.tapered_line(floor - Vec2::Y, floor - Vec2::Y * 14.0, [0.6, 1.5], &WATER[5..]);
            canvas.tapered_line(floor - Vec2::new(3.5, 11.0), floor + Vec2::new(3.5, -11.0), [0.9; 2], &EARTH[6..]);
        }
        TokenKind::Star => {
            canvas.sparkle(floor - Vec2::Y * 6.0, 7.0, WATER[6]);
            canvas.blob(Blob::round(floor - Vec2::Y * 6.0, 3.4), &[WATER[5], WATER[6], EARTH[8]]);
        }
    }
    canvas
}

/// Paints what a monster has left: an ambush web, a trail of slime, a statue or a shrine.
pub fn paint_trace(kind: &TraceKind, hollows: &HollowLayer) -> Canvas {
    match kind {
        &TraceKind::Web { at, .. } => {
            let (hub, mut canvas) = (at * TILE, Canvas::around(at * TILE, IVec2::splat(34)));
            canvas.web(hub, 12, 26.0, (EARTH[8], 0.75), &mut Dice::new(at.x as u64), |heading| {
                hollows.raycast(hub, heading, 32.0)
            });
            canvas
        }
        &TraceKind::Statue(at) | &TraceKind::Shrine(at) => {
            let foot = hollows.floor_below(at * TILE + Vec2::X * 12.0).floor();
            let (mut canvas, top) = (Canvas::around(foot - Vec2::Y * 14.0, IVec2::splat(22)), foot - Vec2::Y * 6.0);
            block(&mut canvas, Rect::from_corners(top - Vec2::X * 6.0, foot + Vec2::X * 6.0), &BONE[2..5]);
            if matches!(kind, TraceKind::Statue(_)) {
                canvas.outlined_blob(Blob::new(top - Vec2::Y * 8.0, 4.0, 8.0), &BONE[2..], INK);
                canvas.tapered_line(top - Vec2::Y * 12.0, top + Vec2::new(8.0, -20.0), [1.5, 1.0], &BONE[3..]);
                canvas.outlined_blob(Blob::round(top - Vec2::Y * 19.0, 3.0), &BONE[3..], INK);
            } else {
                canvas.translucent_blob(Blob::round(top - Vec2::Y * 7.0, 16.0), EARTH[8], 0.9, true);
                canvas.sparkle(top - Vec2::Y * 8.0, 6.0, EARTH[8]);
                canvas.flame(top, 1.0, 0.0);
            }
            canvas
        }
        TraceKind::Slime(path) => {
            let floor: Vec<Vec2> = path.iter().map(|&point| hollows.floor_below(point * TILE) - Vec2::Y).collect();
            let mut canvas = Canvas::new(cells_covering(bounding_box(&floor).inflate(5.0)));
            floor.iter().for_each(|&smear| canvas.blob(Blob::new(smear, 3.6, 1.6), &[DUSK[7], DUSK[8], WATER[6]]));
            canvas
        }
    }
}

/// Each token that nobody carries, and the floor point that it rests on. Those in one place lie side by side.
pub fn loose_token_positions<'a>(
    census: &'a BurrowCensus,
    hollows: &'a HollowLayer,
) -> impl Iterator<Item = (LootToken, Vec2)> {
    let loose = || census.tokens.iter().filter(|(_, bearer)| bearer.is_none()).map(|(token, _)| *token);
    loose().map(move |token| {
        let place = loose().filter(|other| other.at == token.at && other.number < token.number).count() as i32;
        // They alternate left and right, 7 pixels apart: 0, -1, 1, -2, 2.
        let across = Vec2::X * ((place + 1) / 2 * (1 - place % 2 * 2)) as f32 * 7.0;
        let room = (hollows.raycast(token.at * TILE, across.normalize_or_zero(), 40.0) - 4.0).max(0.0);
        (token, hollows.floor_below(token.at * TILE + across.clamp_length_max(room)))
    })
}
