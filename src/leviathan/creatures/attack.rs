//! Every attack is shown first, on the floor. It follows its quarry, locks, and can be stepped out of or dodged.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::stalking::{Hunt, stalk};
use super::{Creature, Dormant, Fleeing, Friend, Latched, MemberOf, NextAttack, Peaceful};
use crate::leviathan::air::Exertion;
use crate::leviathan::blows::{Blow, Harm};
use crate::leviathan::conditions::Prone;
use crate::leviathan::experience::Experience;
use crate::leviathan::movement::{Body, Facing, Holds, Inside, Position, Shove};
use crate::leviathan::outcome::Cause;
use crate::leviathan::sailor::{Dodge, Explorer, Sailor};
use crate::leviathan::zone::Zone;
use crate::leviathan::{Clock, News, ROUND, Site, Step};
use crate::rules::Rulebook;
use crate::rules::book::{Habit, StatLine, Style};

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct WindUp {
    #[entities]
    pub target: Entity,
    /// From the creature to where it is aiming.
    pub aim: Vec2,
    /// One for each blow.
    pub zones: Vec<Zone>,
    pub began: Clock,
    pub locks: Clock,
    pub due: Clock,
}

impl WindUp {
    /// From 0, to 1 when the blow falls.
    pub fn progress(&self, now: Clock) -> f32 {
        now.since(self.began) / self.due.since(self.began)
    }

    fn take_aim(&mut self, line: &StatLine, from: Vec2, quarry: Vec2) {
        let (reach, width) = (line.fighting.reach, line.fighting.width);
        self.aim = (quarry - from).clamp_length_max(reach);
        let heading = self.aim.normalize_or(Vec2::X);
        self.zones = match line.fighting.style {
            Style::None => Vec::new(),
            Style::Lane => vec![Zone::Lane { from, heading, reach, width }],
            Style::Sweep => vec![Zone::Sweep { from, heading, reach, angle: width }],
            Style::Burst => vec![Zone::Spot { centre: from, radius: reach }],
            Style::Spot | Style::Leap => vec![Zone::Spot { centre: from + self.aim, radius: width / 2.0 }],
            Style::Arms => {
                let (arms, root) = (line.attacks.unwrap_or(1), line.fighting.radius);
                let headings = (0..arms).map(|arm| Vec2::from_angle(arm as f32 / arms as f32 * TAU).rotate(heading));
                headings
                    .map(|heading| Zone::Lane { from: from + heading * root, heading, reach: reach - root, width })
                    .collect()
            }
        };
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        ((track, wind_up).chain().after(stalk).in_set(Step::Decide), strike.in_set(Step::Retaliate)),
    )
    .add_observer(drain_experience);
}

fn track(
    mut attackers: Query<(&Creature, &mut WindUp, &mut Facing, &Position, &Inside)>,
    quarries: Query<(&Position, &Inside)>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    for (creature, mut wind_up, mut facing, position, inside) in &mut attackers {
        if let Ok((quarry, place)) = quarries.get(wind_up.target)
            && place == inside
            && *clock < wind_up.locks
        {
            wind_up.take_aim(&rulebook.bestiary[&creature.species], position.0, quarry.0);
            facing.0 = wind_up.aim.normalize_or(facing.0);
        }
    }
}

fn wind_up(
    mut commands: Commands,
    ready: Query<
        (Entity, &Creature, &Body, &Position, &Inside, &MemberOf, &Hunt),
        (
            Without<Dormant>,
            Without<WindUp>,
            Without<Latched>,
            Without<Fleeing>,
            Without<Peaceful>,
            Without<Friend>,
            Without<Prone>,
        ),
    >,
    winding_up: Query<&WindUp>,
    mut next_attacks: Query<&mut NextAttack>,
    (positions, sites): (Query<&Position>, Query<&Site>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let rules = &rulebook.play.blows;
    let mut targets: Vec<Entity> = winding_up.iter().map(|wind_up| wind_up.target).collect();
    for (entity, creature, _, position, inside, member, hunt) in
        ready.iter().sort_by_key::<&Body, _>(|body| body.number)
    {
        let (line, fighting) = (&rulebook.bestiary[&creature.species], creature.fighting);
        let Some((target, quarry)) = hunt.quarry.and_then(|target| Some((target, positions.get(target).ok()?.0)))
        else {
            continue;
        };
        let Ok(mut next) = next_attacks.get_mut(if line.swarms { member.0 } else { entity }) else { continue };
        if *clock >= next.0.max(hunt.stalled_until)
            && position.distance(quarry) < fighting.reach * rules.strikes_from
            && targets.iter().filter(|each| **each == target).count() < rules.winding_up_at_once
            && sites.get(inside.0).is_ok_and(|site| site.can_see(position.0, quarry))
        {
            let at_a_time = if fighting.style == Style::Arms { 1 } else { line.attacks.unwrap_or(1) };
            next.0 = clock.after(ROUND / at_a_time as f32);
            let (locks, due) = (clock.after(fighting.wind_up - rules.aim_locks), clock.after(fighting.wind_up));
            let mut wind_up = WindUp { target, aim: Vec2::ZERO, zones: Vec::new(), began: *clock, locks, due };
            wind_up.take_aim(line, position.0, quarry);
            commands.entity(entity).insert(wind_up);
            targets.push(target);
        }
    }
}

fn strike(
    mut commands: Commands,
    mut attackers: Query<(Entity, &Creature, &Body, &WindUp, &Position, &Inside, &mut Shove, &mut Hunt)>,
    bodies: Query<(Entity, &Body, &Position, Option<&Dodge>, Has<Sailor>, Has<Explorer>), Without<Dormant>>,
    sites: Query<(&Site, &Holds)>,
    mut news: MessageWriter<News>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    for (attacker, creature, _, wind_up, position, inside, mut shove, mut hunt) in
        attackers.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        let Some((site, holds)) = sites.get(inside.0).ok().filter(|_| *clock >= wind_up.due) else { continue };
        let (line, fighting) = (&rulebook.bestiary[&creature.species], creature.fighting);
        let (heading, distance) = wind_up.aim.normalize_and_length();
        let passes_through = line.has(Habit::Tramples) || line.has(Habit::Flies);
        let mut lunge = if fighting.style == Style::Leap { distance } else { fighting.lunge };
        commands.entity(attacker).try_remove::<WindUp>();
        commands.trigger(Exertion(attacker));
        commands.trigger(Exertion(wind_up.target));
        let mut present: Vec<_> = bodies.iter_many(holds.iter()).filter(|(other, ..)| *other != attacker).collect();
        present.sort_by_key(|(_, body, ..)| body.number);
        for (target, body, at, dodge, is_a_sailor, is_explorer) in present {
            let is_exposed = (is_a_sailor || line.has(Habit::Tramples)) && site.can_see(position.0, at.0);
            for _ in wind_up.zones.iter().filter(|zone| is_exposed && zone.touches(at.0, body.radius * 0.6)) {
                if dodge.is_some_and(|dodge| dodge.is_underway(*clock)) {
                    news.write_batch(is_explorer.then_some(News::Dodged { at: at.0 }));
                    continue;
                }
                if !passes_through {
                    lunge = lunge.min(position.distance(at.0) - fighting.radius - body.radius).max(0.0);
                }
                let shove = (at.0 - position.0).normalize_or_zero() * rulebook.play.blows.knock_back;
                let (bonus, cause) = (creature.hd as i32, Cause::Creature(creature.species));
                commands.trigger(Blow { attacker, target, bonus, damage: line.damage, shove, cause });
            }
        }
        shove.0 += heading * lunge;
        hunt.stalled_until = clock.after(fighting.stall);
    }
}

fn drain_experience(
    harm: On<Harm>,
    explorers: Query<(), With<Explorer>>,
    mut experience: ResMut<Experience>,
    mut news: MessageWriter<News>,
    rulebook: Res<Rulebook>,
) {
    if let Cause::Creature(species) = harm.cause
        && harm.hit.is_some_and(|hit| hit.is_solid)
        && explorers.contains(harm.entity)
    {
        let xp = rulebook.bestiary[&species].xp_drain.min(experience.xp);
        experience.xp -= xp;
        news.write_batch((xp > 0).then_some(News::Drained { xp }));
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
        assert_eq!(harm_after(|run| _ = run.wait(0.2).stand_at(Vec2::Y * 3.0)), 0);
        assert_eq!(harm_after(|run| _ = run.wait(0.2).walk(Vec2::X).press(Deed::Dodge)), 0);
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
