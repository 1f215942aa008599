//! Creatures wait until someone comes near, then close in, round whatever is in the way.

use bevy::prelude::*;
use pathfinding::prelude::astar;

use super::{Creature, Fleeing, Group, Latched, MemberOf, NextAttack, WindUp};
use crate::leviathan::blows::Harm;
use crate::leviathan::explorer::Explorer;
use crate::leviathan::movement::{Body, Facing, Inside, Position, Stride, walking_speed};
use crate::leviathan::torches::Torch;
use crate::leviathan::{Clock, Site, Step};
use crate::rules::Rulebook;
use crate::rules::geometry::{SIDES, cell_of, centre_of};

/// Where a creature that cannot see its quarry makes for.
#[derive(Component, Default)]
pub(super) struct Waypoint(Option<Vec2>);

/// Seconds between searches for a way round.
const RETHINK: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (notice, stalk).chain().in_set(Step::Decide)).add_observer(wake_when_hurt);
}

fn notice(
    explorer: Single<(&Position, &Inside), With<Explorer>>,
    creatures: Query<(&Position, &Inside, &MemberOf)>,
    mut groups: Query<&mut Group>,
    torches: Query<&Torch>,
    sites: Query<&Site>,
    rulebook: Res<Rulebook>,
) {
    let (quarry, inside) = *explorer;
    let Ok(site) = sites.get(inside.0) else { return };
    let range = rulebook.play.blows.notice * if torches.iter().any(|torch| torch.is_lit) { 1.0 } else { 0.5 };
    for (position, _, member) in creatures.iter().filter(|(_, organ, _)| *organ == inside) {
        if let Ok(mut group) = groups.get_mut(member.0) {
            group.is_awake =
                group.is_awake || position.distance(quarry.0) < range && site.can_see(position.0, quarry.0);
        }
    }
}

fn wake_when_hurt(harm: On<Harm>, members: Query<&MemberOf>, mut groups: Query<&mut Group>) {
    if let Some(mut group) = members.get(harm.entity).ok().and_then(|member| groups.get_mut(member.0).ok()) {
        group.is_awake = true;
    }
}

pub(super) fn stalk(
    explorer: Single<(&Position, Option<&Inside>), With<Explorer>>,
    mut creatures: Query<(
        (&Creature, &Body, &Position, &Inside, &MemberOf, &NextAttack),
        (Has<WindUp>, Has<Latched>, Has<Fleeing>),
        (&mut Stride, &mut Facing, &mut Waypoint),
    )>,
    groups: Query<&Group>,
    sites: Query<&Site>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    let (&Position(quarry), hunting_ground) = *explorer;
    for ((creature, body, &Position(at), inside, member, next_attack), state, (mut stride, mut facing, mut waypoint)) in
        &mut creatures
    {
        let (is_winding_up, is_latched, is_fleeing) = state;
        stride.0 = Vec2::ZERO;
        let is_hunting = Some(inside) == hunting_ground && groups.get(member.0).is_ok_and(|group| group.is_awake);
        let Ok(site) = sites.get(inside.0) else { continue };
        if !is_hunting || is_winding_up {
            continue;
        }
        let (toward, distance) = (quarry - at).normalize_and_length();
        // Those who must wait their turn hang back, and circle.
        let stand_off = creature.fighting.reach * if *clock < next_attack.0 { 1.1 } else { 0.6 };
        let circling = toward.perp() * if body.number % 2 == 0 { 0.3 } else { -0.3 };
        let heading = if is_fleeing {
            (circling - toward) * f32::from(distance < rulebook.play.blows.notice)
        } else if is_latched {
            toward * (distance - 2.0).clamp(0.0, 1.0)
        } else if site.can_see(at, quarry) {
            waypoint.0 = None;
            circling + toward * (distance - stand_off).clamp(-0.4, 1.0)
        } else {
            if waypoint.0.is_none() || clock.strikes(RETHINK) {
                waypoint.0 = Some(way_round(site, at, quarry).unwrap_or(at));
            }
            waypoint.0.map_or(Vec2::ZERO, |next| next - at)
        };
        stride.0 = heading.clamp_length_max(1.0) * walking_speed(rulebook.bestiary[&creature.species].mv);
        facing.0 = if is_fleeing { -toward } else { toward };
    }
}

/// A point a few tiles along the shortest way.
fn way_round(site: &Site, from: Vec2, to: Vec2) -> Option<Vec2> {
    let goal = cell_of(to);
    let steps = |&at: &IVec2| {
        SIDES.map(|side| (at + side, 1)).into_iter().filter(|(next, _)| site.tiles.nearest(*next).solid < -0.6)
    };
    let (path, _) =
        astar(&cell_of(from), steps, |&at| at.manhattan_distance(goal), |&at| at.manhattan_distance(goal) <= 1)?;
    path.into_iter().take(4).next_back().map(centre_of)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::leviathan::Deed;
    use crate::leviathan::blows::Health;
    use crate::leviathan::fixture::Run;
    use crate::rules::book::{OrganKind, Species};

    #[test]
    fn creatures_wait_until_someone_is_near_and_nearer_in_the_dark() {
        let comes = |distance: f32, in_the_dark: bool| {
            let mut run = Run::in_empty(OrganKind::Mouth);
            if in_the_dark {
                run.press(Deed::Torch);
            }
            let sailor = run.wait(0.1).muster(Species::CrazedSailor, 1, Vec2::X * distance)[0];
            run.wait(1.0).of::<Position>(sailor).x < distance - 1.0
        };
        assert_eq!(
            [comes(17.0, false), comes(12.0, false), comes(12.0, true), comes(7.0, true)],
            [false, true, false, true]
        );
    }

    #[test]
    fn they_find_their_way_round_an_obstacle() {
        let mut run = Run::in_empty(OrganKind::Heart);
        run.stand_at(Vec2::new(6.0, 4.0)).muster(Species::CrazedSailor, 1, Vec2::new(-4.5, 4.0));
        let health = run.wait(0.1).stand_at(Vec2::new(3.4, -3.0)).wait(5.0).get::<Health>();
        assert!(health.now < health.max);
    }
}
