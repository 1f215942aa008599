//! Sphincters, valves and the mouths of veins: the explorer pushes through from one organ to the next.

use bevy::prelude::*;

use super::explorer::Explorer;
use super::movement::{Inside, Position, Shove, Stride, move_bodies};
use super::organs::Organ;
use super::{Clock, News, Site, Step};

/// How near to a door's middle one must come.
pub const REACH: f32 = 1.9;
/// A door stays clenched for this many seconds behind someone.
const CLENCH: f32 = 0.4;

/// On an organ that the explorer has been in.
#[derive(Component)]
pub struct Visited;

#[derive(Component)]
struct CameThrough(Clock);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, go_through_doors.after(move_bodies).in_set(Step::Move)).add_observer(visit);
}

fn visit(entered: On<Insert, Inside>, mut commands: Commands, explorers: Query<&Inside, With<Explorer>>) {
    if let Ok(inside) = explorers.get(entered.entity) {
        commands.entity(inside.0).insert(Visited);
    }
}

fn go_through_doors(
    explorer: Single<(Entity, &Inside, &Position, &Stride, Option<&CameThrough>), With<Explorer>>,
    mut commands: Commands,
    organs: Query<(Entity, &Organ, &Site)>,
    mut news: MessageWriter<News>,
    clock: Res<Clock>,
) {
    let (explorer, inside, position, stride, came_through) = *explorer;
    let Ok((_, _, site)) = organs.get(inside.0) else { return };
    if came_through.is_some_and(|last| clock.since(last.0) < CLENCH) {
        return;
    }
    let pushing = stride.0.normalize_or_zero() + 2.0 * site.current(position.0);
    let Some(door) =
        site.doors.iter().find(|door| door.at.distance(position.0) < REACH && pushing.dot(door.inward) < -0.3)
    else {
        return;
    };
    commands.entity(explorer).insert(CameThrough(*clock));
    if !door.is_passable {
        news.write(News::ValveHeld);
        return;
    }
    let (organ, _, beyond) = organs.iter().find(|(_, organ, _)| organ.id == door.to).expect("a passage has two ends");
    let far_side = beyond.doors.iter().find(|far| far.passage == door.passage).expect("a passage has two doors");
    commands.entity(explorer).insert((Inside(organ), Position(far_side.threshold()), Shove(far_side.inward * 0.6)));
}

#[cfg(test)]
mod tests {
    use super::super::fixture::Run;
    use crate::rules::book::OrganKind::{self, *};

    fn after_pushing(from: OrganKind, toward: OrganKind) -> OrganKind {
        let mut run = Run::in_empty(from);
        run.push_at_door(toward).wait(0.5);
        run.organ()
    }

    #[test]
    fn valves_keep_the_bloody_path_one_way() {
        for (from, to) in [(Gills, Lungs), (Lungs, Heart), (Heart, Veins), (Veins, Gills)] {
            assert_eq!(after_pushing(from, to), to);
            assert_eq!(after_pushing(to, from), to);
        }
    }

    #[test]
    fn the_other_passages_go_both_ways() {
        for (a, b) in
            [(Mouth, Throat), (Throat, Stomach), (Stomach, Bowels), (Throat, Gills), (Veins, Stomach), (Veins, Bowels)]
        {
            assert_eq!((after_pushing(a, b), after_pushing(b, a)), (b, a));
        }
    }

    #[test]
    fn blood_carries_a_floater_at_twenty_feet_a_round() {
        let mut run = Run::in_empty(Veins);
        let vein = run.door(Gills).approach;
        let feet = crate::rules::geometry::path_length(&vein[1..]) * 2.5;
        run.stand_at(vein[1]).wait(feet / 10.0 - 0.6);
        assert_eq!(run.organ(), Veins);
        assert_eq!(run.wait(0.9).organ(), Gills);
    }
}
