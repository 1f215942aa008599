//! Every attack is shown first, as a lane that fills, and can be stepped out of or dodged.

use bevy::prelude::*;

use super::stalking::stalk;
use super::{Creature, Fleeing, Group, Latched, MemberOf, NextAttack};
use crate::leviathan::air::Exertion;
use crate::leviathan::blows::{Blow, Lane};
use crate::leviathan::explorer::{Dodge, Explorer};
use crate::leviathan::harpoon::wield;
use crate::leviathan::movement::{Body, Inside, Position, Shove};
use crate::leviathan::outcome::Cause;
use crate::leviathan::{Clock, News, ROUND, Site, Step};
use crate::rules::Rulebook;

#[derive(Component, Clone, Copy, Debug)]
pub struct WindUp {
    pub heading: Vec2,
    pub began: Clock,
}

impl WindUp {
    pub fn lane(&self, creature: &Creature, from: Vec2) -> Lane {
        Lane { from, heading: self.heading, reach: creature.fighting.reach, width: creature.fighting.width }
    }

    /// From 0, to 1 when the blow falls.
    pub fn progress(&self, creature: &Creature, now: Clock) -> f32 {
        now.since(self.began) / creature.fighting.wind_up
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (wind_up.after(stalk).in_set(Step::Decide), strike.after(wield).in_set(Step::Strike)));
}

fn wind_up(
    explorer: Single<(&Position, &Inside), With<Explorer>>,
    mut commands: Commands,
    ready: Query<
        (Entity, &Creature, &Body, &Position, &Inside, &MemberOf),
        (Without<WindUp>, Without<Latched>, Without<Fleeing>),
    >,
    winding_up: Query<(), With<WindUp>>,
    mut next_attacks: Query<&mut NextAttack>,
    groups: Query<&Group>,
    sites: Query<&Site>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    let (quarry, inside) = *explorer;
    let Ok(site) = sites.get(inside.0) else { return };
    let mut places = rulebook.play.blows.winding_up_at_once.saturating_sub(winding_up.iter().len());
    for (entity, creature, _, position, organ, member) in ready.iter().sort_by_key::<&Body, _>(|body| body.number) {
        let line = &rulebook.bestiary[&creature.species];
        let Ok(mut next) = next_attacks.get_mut(if line.swarms { member.0 } else { entity }) else { continue };
        let may_attack =
            places > 0 && organ == inside && *clock >= next.0 && groups.get(member.0).is_ok_and(|group| group.is_awake);
        if may_attack
            && position.distance(quarry.0) < creature.fighting.reach * 0.8
            && site.can_see(position.0, quarry.0)
        {
            places -= 1;
            next.0 = clock.after(ROUND / line.attacks.unwrap_or(1) as f32);
            commands
                .entity(entity)
                .insert(WindUp { heading: (quarry.0 - position.0).normalize_or(Vec2::X), began: *clock });
        }
    }
}

fn strike(
    explorer: Single<(Entity, &Position, &Body, &Dodge, Option<&Inside>), With<Explorer>>,
    mut commands: Commands,
    mut attackers: Query<(Entity, &Creature, &Body, &WindUp, &Position, &Inside, &mut Shove)>,
    mut news: MessageWriter<News>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    let (target, quarry, body, dodge, inside) = *explorer;
    for (attacker, creature, _, wind_up, position, organ, mut shove) in
        attackers.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        if wind_up.progress(creature, *clock) < 1.0 {
            continue;
        }
        let heading = wind_up.heading;
        let in_the_lane =
            Some(organ) == inside && wind_up.lane(creature, position.0).touches(quarry.0, body.radius * 0.6);
        let lands = in_the_lane && !dodge.is_underway(*clock);
        let room = if lands { position.distance(quarry.0) - creature.fighting.radius - body.radius } else { f32::MAX };
        shove.0 += heading * creature.fighting.lunge.min(room);
        commands.entity(attacker).remove::<WindUp>();
        commands.trigger(Exertion(attacker));
        commands.trigger(Exertion(target));
        if lands {
            let (damage, cause) = (rulebook.bestiary[&creature.species].damage, Cause::Creature(creature.species));
            commands.trigger(Blow { attacker, target, bonus: creature.hd as i32, damage, heading, cause });
        } else if in_the_lane {
            news.write(News::Dodged { at: quarry.0 });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::leviathan::blows::Health;
    use crate::leviathan::fixture::Run;
    use crate::leviathan::outcome::Outcome;
    use crate::leviathan::{Deed, TICK};
    use crate::rules::book::{OrganKind, Species};

    /// The harm taken from one sailor's first attack, by an explorer who does `reply` halfway through its wind-up.
    fn harm_after(reply: impl Fn(&mut Run)) -> u32 {
        let mut run = Run::in_empty(OrganKind::Throat);
        run.muster(Species::CrazedSailor, 1, Vec2::X * 2.0);
        reply(run.load(&[12, 5]).wait(0.3));
        let health = run.wait(0.7).get::<Health>();
        health.max - health.now
    }

    #[test]
    fn an_attack_lands_only_on_one_who_stays_in_its_lane() {
        assert_eq!(harm_after(|_| {}), 5);
        assert_eq!(harm_after(|run| _ = run.walk(Vec2::Y)), 0);
        assert_eq!(harm_after(|run| _ = run.wait(0.33).walk(Vec2::X).press(Deed::Dodge)), 0);
    }

    #[test]
    fn at_most_two_wind_up_at_once_and_a_crowd_kills() {
        let mut run = Run::in_empty(OrganKind::Throat);
        run.muster(Species::CrazedSailor, 9, Vec2::X * 3.0);
        let winding = (0..1800).map(|_| run.wait(TICK).count::<WindUp>()).max();
        assert_eq!(winding, Some(2));
        assert_eq!(run.outcome(), Some(Outcome::Died(Cause::Creature(Species::CrazedSailor))));
    }

    #[test]
    fn a_swarm_attacks_once_a_round() {
        let mut run = Run::in_empty(OrganKind::Throat);
        run.muster(Species::GiantIsopod, 20, Vec2::X * 3.0);
        let health = run.load(&[1; 9]).rounds(5).get::<Health>();
        assert_eq!(health.max - health.now, 5);
    }
}
