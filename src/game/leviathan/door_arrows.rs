//! Points out each way out of the current site: at its door, or from the edge of the view if that is out of sight.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::current_site::CurrentSite;
use crate::action::site::{Door, Site};
use crate::art::leviathan::{TILE, patches};
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, StageCamera, depth};
use crate::game::screen::ScreenScoped;

/// The share of the view's width and height that the arrows keep within. It is an oval, which clears the HUD's corners.
const VIEW_SHARE: Vec2 = Vec2::new(0.94, 0.7);
/// How far in front of its door an arrow lies, in pixels.
const DOOR_GAP: f32 = 14.0;

/// The arrow to one door of the current site.
#[derive(Component, PartialEq)]
#[require(ScreenScoped)]
struct DoorArrow {
    /// Index among the doors that can be passed.
    door: usize,
    /// Where it is drawn, in pixels.
    at: IVec2,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sync_door_arrows.in_set(DiveViewSystems).in_set(FrameSet::Paint));
}

/// Where the arrow to a door lies in a view, in pixels, and which way it points.
fn arrow_pose(door: &Door, view: Rect) -> (Vec2, Vec2) {
    let offset = door.at * TILE + door.inward * DOOR_GAP - view.center();
    let beyond = (offset / (view.half_size() * VIEW_SHARE)).length();
    if beyond > 1.0 {
        (view.center() + offset / beyond, offset.normalize())
    } else {
        (view.center() + offset, -door.inward)
    }
}

/// Paints an arrow for each door that can be passed, and again whenever it moves.
fn sync_door_arrows(
    mut commands: Commands,
    (arrows, sites): (Query<(Entity, &DoorArrow)>, Query<&Site>),
    (here, lens): (Res<CurrentSite>, Res<StageCamera>),
) {
    let doors = Vec::from_iter(sites.iter_many(here.0).flat_map(|site| &site.doors).filter(|door| door.is_passable));
    for (entity, _) in arrows.iter().filter(|(_, arrow)| arrow.door >= doors.len()) {
        commands.entity(entity).despawn();
    }
    for (index, door) in doors.into_iter().enumerate() {
        let (at, heading) = arrow_pose(door, lens.view());
        let wanted = DoorArrow { door: index, at: at.round().as_ivec2() };
        let arrow = arrows.iter().find(|(_, arrow)| arrow.door == index);
        if arrow.is_none_or(|(_, arrow)| *arrow != wanted) {
            let entity = arrow.map_or_else(|| commands.spawn_empty().id(), |(entity, _)| entity);
            let picture = CanvasSprite::new(patches::paint_door_arrow(at.round(), heading), depth::FLOOR + 50.0);
            commands.entity(entity).insert((wanted, picture));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::DoorKind;

    #[test]
    fn an_arrow_lies_at_a_door_in_view_and_points_to_one_that_is_not() {
        let view = Rect::new(-320.0, -180.0, 320.0, 180.0);
        let pose = |at: Vec2| {
            let (kind, inward) = (DoorKind::Valve, Vec2::Y);
            let door = Door {
                passage: 0,
                to: 1,
                kind,
                is_passable: true,
                is_one_way: false,
                at: at / TILE,
                inward,
                approach: Vec::new(),
            };
            arrow_pose(&door, view)
        };
        assert_eq!(pose(Vec2::new(96.0, -48.0)), (Vec2::new(96.0, DOOR_GAP - 48.0), Vec2::NEG_Y));
        let (at, heading) = pose(Vec2::new(960.0, -DOOR_GAP));
        assert!(at.distance(Vec2::X * 320.0 * VIEW_SHARE.x) < 0.1 && heading.distance(Vec2::X) < 0.01);
    }
}
