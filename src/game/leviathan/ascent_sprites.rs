//! Paints the bubbles of the swim up, and the beast that follows with its bite marked.

use super::DiveViewSystems;
use super::body_visual::BodyVisual;
use crate::action::clock::Clock;
use crate::action::components::Player;
use crate::action::hit_zone::HitZone;
use crate::art::leviathan::sea::PIXELS_PER_FOOT;
use crate::art::leviathan::{TILE, ascent, telegraph};
use crate::art::smoothstep;
use crate::content::Rulebook;
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, StageCamera, depth};
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::ascent::{Ascent, BITE_REACH};
use crate::leviathan::organs::heart::Sinking;
use crate::leviathan::swim::Swimming;
use bevy::prelude::*;

/// How many pixels under the swimmer the beast's snout keeps, between bites.
const FOLLOWING_GAP: f32 = 72.0;

/// Marks a pooled sprite that is repainted each frame with a bubble, the beast or its mark.
#[derive(Component)]
struct AscentSprite;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_ascent.in_set(DiveViewSystems).in_set(FrameSet::Paint));
}

/// Paints the bubbles in view, and the beast if it is chasing: it lines up under a marked bite, and then lunges.
fn paint_ascent(
    player: Single<(&BodyVisual, &Swimming), With<Player>>,
    mut commands: Commands,
    sprites: Query<Entity, With<AscentSprite>>,
    (ascent, alarm, sinking): (If<Res<Ascent>>, Option<Res<Alarm>>, Option<Res<Sinking>>),
    (clock, rulebook, time, lens): (Res<Clock>, Res<Rulebook>, Res<Time>, Res<StageCamera>),
    mut snout: Local<Option<Vec2>>,
) {
    let ((drawn, swimming), now) = (*player, time.elapsed_secs_wrapped());
    let bubbles = ascent
        .bubbles
        .iter()
        .map(|bubble| *bubble * PIXELS_PER_FOOT)
        .filter(|at| lens.view().inflate(30.0).contains(*at));
    let mut pictures: Vec<CanvasSprite> =
        bubbles.map(|at| CanvasSprite::new(ascent::paint_bubble(at, now), depth::AIR)).collect();
    if sinking.is_none() && alarm.is_some_and(|alarm| alarm.answered >= Alarm::CONVULSIONS) {
        let warning = rulebook.alarm.ascent.warning;
        let bite = ascent.bite.map(|(across, due)| (across * PIXELS_PER_FOOT, 1.0 - due.since(*clock) / warning));
        let (x, progress) = bite.unwrap_or((swimming.across * PIXELS_PER_FOOT * 0.5, 0.0));
        // It is held as an offset from the swimmer's depth.
        let wanted = Vec2::new(x, FOLLOWING_GAP - (FOLLOWING_GAP + 60.0) * smoothstep(0.8, 0.95, progress));
        let snout = snout.get_or_insert(wanted);
        snout.smooth_nudge(&wanted, if progress > 0.8 { 22.0 } else { 3.5 }, time.delta_secs());
        let gape = bite.map_or(0.1, |_| smoothstep(0.0, 0.5, progress));
        pictures
            .push(CanvasSprite::new(ascent::paint_jaws(*snout + Vec2::Y * drawn.at.y, gape, now), depth::FLOOR + 60.0));
        if bite.is_some() {
            let from = Vec2::new(x, drawn.at.y + FOLLOWING_GAP) / TILE;
            let width = 2.0 * BITE_REACH * PIXELS_PER_FOOT / TILE;
            let lane = HitZone::Lane { from, heading: Vec2::NEG_Y, reach: (FOLLOWING_GAP + 60.0) / TILE, width };
            pictures.push(CanvasSprite::new(telegraph::paint(lane, progress, true), depth::FLOOR + 50.0));
        }
    }
    let mut spare = sprites.iter();
    for picture in pictures {
        let entity = spare.next().unwrap_or_else(|| commands.spawn(AscentSprite).id());
        commands.entity(entity).insert(picture);
    }
    spare.for_each(|entity| commands.entity(entity).despawn());
}
