//! Aim and timing decide whether a blow lands. Dice decide how well.

use bevy::prelude::*;

use super::air::Winded;
use super::explorer::Explorer;
use super::movement::{Position, Shove};
use super::outcome::{Cause, Outcome};
use super::{Luck, News};
use crate::rules::geometry::segment_distance;
use crate::rules::{Roll, Rulebook};

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Health {
    pub now: u32,
    pub max: u32,
}

impl Health {
    pub fn full(max: u32) -> Self {
        Self { now: max, max }
    }

    /// Returns how much was healed.
    pub fn heal(&mut self, amount: u32) -> u32 {
        let healed = amount.min(self.max - self.now);
        self.now += healed;
        healed
    }
}

/// Def, which is armour.
#[derive(Component, Clone, Copy, Debug)]
pub struct Defence(pub i32);

/// The strip of floor that an attack covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    pub from: Vec2,
    pub heading: Vec2,
    pub reach: f32,
    pub width: f32,
}

impl Lane {
    pub fn touches(&self, centre: Vec2, radius: f32) -> bool {
        let half = self.width / 2.0;
        let (start, end) = (self.from + self.heading * half, self.from + self.heading * (self.reach - half));
        segment_distance(centre, start, end) < half + radius
    }
}

/// An attack that has landed.
#[derive(Event, Clone, Copy, Debug)]
pub(super) struct Blow {
    pub attacker: Entity,
    pub target: Entity,
    pub bonus: i32,
    pub damage: Roll,
    pub heading: Vec2,
    pub cause: Cause,
}

#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct Harm {
    pub entity: Entity,
    pub amount: u32,
    pub cause: Cause,
    /// How it landed, if it was a blow.
    pub hit: Option<Hit>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub attacker: Entity,
    pub is_solid: bool,
    pub heading: Vec2,
}

impl Harm {
    pub(super) fn from_hazard(entity: Entity, amount: u32, cause: Cause) -> Self {
        Self { entity, amount, cause, hit: None }
    }
}

/// A creature has run out of hit points.
#[derive(EntityEvent)]
pub(super) struct Slain(pub Entity);

/// Tiles that a solid hit throws its target.
const KNOCK_BACK: f32 = 1.1;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(roll_the_blow).add_observer(suffer);
}

fn roll_the_blow(
    blow: On<Blow>,
    mut commands: Commands,
    defences: Query<&Defence>,
    winded: Query<&Winded>,
    mut luck: ResMut<Luck>,
    rulebook: Res<Rulebook>,
) {
    let Ok(defence) = defences.get(blow.target) else { return };
    let rules = &rulebook.play;
    let levels = |fighter: Entity| winded.get(fighter).map_or(0, |winded| winded.levels);
    let attack = luck.d(20) as i32 + blow.bonus - (levels(blow.attacker) * rules.air.winded_to_hit) as i32;
    let is_solid = attack >= 10 + defence.0 - (levels(blow.target) * rules.air.winded_def) as i32;
    let amount = if is_solid { luck.roll(blow.damage) } else { rules.blows.glance };
    let hit = Some(Hit { attacker: blow.attacker, is_solid, heading: blow.heading });
    commands.trigger(Harm { entity: blow.target, amount, cause: blow.cause, hit });
}

fn suffer(
    harm: On<Harm>,
    mut commands: Commands,
    mut victims: Query<(&mut Health, &mut Shove, &Position, Has<Explorer>)>,
    mut news: MessageWriter<News>,
) {
    let Ok((mut health, mut shove, position, is_explorer)) = victims.get_mut(harm.entity) else { return };
    if health.now == 0 {
        return;
    }
    health.now = health.now.saturating_sub(harm.amount);
    if let Some(hit) = harm.hit {
        shove.0 += hit.heading * KNOCK_BACK * if hit.is_solid { 1.0 } else { 0.25 };
    }
    news.write(News::Harmed { harm: *harm, at: position.0 });
    match (health.now, is_explorer) {
        (0, true) => commands.insert_resource(Outcome::Died(harm.cause)),
        (0, false) => commands.trigger(Slain(harm.entity)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::super::Deed;
    use super::super::fixture::Run;
    use super::*;
    use crate::rules::book::{OrganKind, Species};

    /// The harm that a thrust does to a tapeworm, whose Def is 3.
    fn thrust(winded: u32, faces: &[u32]) -> u32 {
        let mut run = Run::in_empty(OrganKind::Mouth);
        let worm = run.muster(Species::GiantTapeworm, 1, Vec2::X * 3.0)[0];
        run.edit(|explorer: &mut Winded| explorer.levels = winded).load(faces).press(Deed::Thrust).wait(0.1);
        let health = run.of::<Health>(worm);
        health.max - health.now
    }

    #[test]
    fn a_roll_that_meets_10_plus_def_is_solid_and_any_other_glances() {
        assert_eq!((thrust(0, &[10, 6]), thrust(0, &[9])), (6, 1));
    }

    #[test]
    fn each_level_of_winded_takes_two_from_the_roll() {
        assert_eq!((thrust(2, &[14, 6]), thrust(2, &[13])), (6, 1));
    }
}
