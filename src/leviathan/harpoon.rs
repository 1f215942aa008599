//! The harpoon: thrust, or thrown and hauled back on its line.

use bevy::prelude::*;

use super::air::Exertion;
use super::blows::{Blow, Defence, Lane};
use super::explorer::Explorer;
use super::movement::{Body, Facing, Inside, Position};
use super::organs::gills::{GillWall, WALL_RADIUS};
use super::outcome::Cause;
use super::{Clock, Deed, Intent, Site, Step, TICK};
use crate::rules::Rulebook;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Harpoon {
    /// With the time and the way of its last thrust.
    Held(Option<(Clock, Vec2)>),
    Flying {
        at: Vec2,
        heading: Vec2,
        range: f32,
    },
    Reeling {
        at: Vec2,
    },
}

impl Default for Harpoon {
    fn default() -> Self {
        Self::Held(None)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, wield.in_set(Step::Strike)).add_observer(haul_in_at_doors);
}

fn haul_in_at_doors(left: On<Discard, Inside>, mut harpoons: Query<&mut Harpoon>) {
    if let Ok(mut harpoon) = harpoons.get_mut(left.entity) {
        *harpoon = Harpoon::default();
    }
}

pub(super) fn wield(
    explorer: Single<(Entity, &mut Harpoon, &mut Intent, &Position, &Facing, &Inside), With<Explorer>>,
    mut commands: Commands,
    targets: Query<(Entity, &Position, &Inside, AnyOf<(&Body, &GillWall)>), (With<Defence>, Without<Explorer>)>,
    sites: Query<&Site>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    let (attacker, mut harpoon, mut intent, &Position(hand), &Facing(facing), inside) = explorer.into_inner();
    let Ok(site) = sites.get(inside.0) else { return };
    let rules = &rulebook.play.harpoon;

    // Strikes the nearest `most` in a lane, and says whether there were any.
    let mut strike = |lane: Lane, most: usize| {
        let mut struck: Vec<_> = targets
            .iter()
            .filter(|(_, at, organ, (body, _))| {
                *organ == inside && lane.touches(at.0, body.map_or(WALL_RADIUS, |body| body.radius))
            })
            .map(|(target, at, _, (body, _))| (at.distance(lane.from), target, body.is_some()))
            .collect();
        struck.sort_by(|a, b| a.0.total_cmp(&b.0));
        for &(_, target, is_alive) in struck.iter().take(most) {
            let bonus = rulebook.play.explorer.attack_bonus;
            commands.trigger(Blow {
                attacker,
                target,
                bonus,
                damage: rules.damage,
                heading: lane.heading,
                cause: Cause::Harpoon,
            });
            if is_alive {
                commands.trigger(Exertion(attacker));
            }
        }
        !struck.is_empty()
    };

    match *harpoon {
        Harpoon::Held(Some((last, _))) if clock.since(last) < rules.recovery => {}
        Harpoon::Held(_) if intent.take(Deed::Thrust) => {
            strike(Lane { from: hand, heading: facing, reach: rules.reach, width: rules.width }, 3);
            *harpoon = Harpoon::Held(Some((*clock, facing)));
        }
        Harpoon::Held(_) if intent.take(Deed::Throw) => {
            *harpoon = Harpoon::Flying { at: hand, heading: facing, range: rules.throw_range };
        }
        Harpoon::Held(_) => {}
        Harpoon::Flying { at, heading, range } => {
            let step = rules.throw_speed * TICK;
            let next = at + heading * step;
            let has_hit = strike(Lane { from: at, heading, reach: step + 1.0, width: 1.0 }, 1);
            let has_stopped = has_hit || range <= step || site.clearance(next) < 0.0;
            *harpoon = if has_stopped {
                Harpoon::Reeling { at: next }
            } else {
                Harpoon::Flying { at: next, heading, range: range - step }
            };
        }
        Harpoon::Reeling { at } => {
            let at = at.move_towards(hand, rules.reel_speed * TICK);
            // Taking it in hand again costs what a thrust does, so that throws are no quicker at arm's length.
            *harpoon = if at == hand { Harpoon::Held(Some((*clock, Vec2::ZERO))) } else { Harpoon::Reeling { at } };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::blows::Health;
    use super::super::fixture::Run;
    use super::*;
    use crate::rules::book::{OrganKind, Species};

    fn is_hurt(deed: Deed, worm_at: Vec2) -> bool {
        let mut run = Run::in_empty(OrganKind::Mouth);
        let worm = run.muster(Species::GiantTapeworm, 1, worm_at)[0];
        run.load(&[1]).press(deed).wait(0.6);
        let health = run.of::<Health>(worm);
        health.now < health.max
    }

    #[test]
    fn a_thrust_is_short_a_throw_is_long_and_both_must_be_aimed() {
        assert!(is_hurt(Deed::Thrust, Vec2::X * 4.0) && !is_hurt(Deed::Thrust, Vec2::X * 6.0));
        assert!(is_hurt(Deed::Throw, Vec2::X * 12.0));
        assert!(!is_hurt(Deed::Thrust, Vec2::X * -3.0) && !is_hurt(Deed::Throw, Vec2::Y * 6.0));
    }

    #[test]
    fn a_thrown_harpoon_comes_back() {
        let mut run = Run::in_empty(OrganKind::Mouth);
        assert!(matches!(run.press(Deed::Throw).wait(0.2).get(), Harpoon::Flying { .. }));
        assert!(matches!(run.wait(2.0).get(), Harpoon::Held(_)));
    }
}
