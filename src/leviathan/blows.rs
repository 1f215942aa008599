//! Aim and timing decide whether a blow lands. Dice decide how well.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::air::Winded;
use super::loot::Haul;
use super::movement::{Body, Inside, Position, Shove};
use super::organs::heart::LastHeart;
use super::outcome::Cause;
use super::{Clock, Luck, News};
use crate::rules::book::{Curse, Power};
use crate::rules::{Roll, Rulebook};

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Defence(pub i32);

/// An attack that has landed.
#[derive(Event, Clone, Copy, Debug)]
pub(super) struct Blow {
    pub attacker: Entity,
    pub target: Entity,
    pub bonus: i32,
    pub damage: Roll,
    /// The way that it goes, and the tiles that a solid hit throws a sailor-sized target.
    pub shove: Vec2,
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
    pub shove: Vec2,
}

impl Harm {
    pub(super) fn from_hazard(entity: Entity, amount: u32, cause: Cause) -> Self {
        Self { entity, amount, cause, hit: None }
    }
}

/// Someone has run out of hit points.
#[derive(EntityEvent)]
pub(super) struct Slain {
    pub entity: Entity,
    pub cause: Cause,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(roll_the_blow).add_observer(suffer);
}

fn roll_the_blow(
    blow: On<Blow>,
    mut commands: Commands,
    defences: Query<&Defence>,
    (winded, hauls): (Query<&Winded>, Query<&Haul>),
    mut luck: ResMut<Luck>,
    rulebook: Res<Rulebook>,
) {
    let Ok(defence) = defences.get(blow.target) else { return };
    let rules = &rulebook.play;
    let levels = |fighter: Entity| winded.get(fighter).map_or(0, |winded| winded.levels);
    let armour = hauls.get(blow.target).ok().and_then(|haul| haul.armour(&rulebook)).map_or(0, |armour| armour.def);
    let attack = luck.d(20) as i32 + blow.bonus - (levels(blow.attacker) * rules.air.winded_to_hit) as i32;
    let is_solid = attack >= 10 + defence.0 + armour - (levels(blow.target) * rules.air.winded_def) as i32
        || hauls.get(blow.attacker).is_ok_and(|haul| haul.has(Power::Venom));
    let is_doubled = hauls.iter_many([blow.attacker, blow.target]).any(|haul| haul.is_cursed(Curse::BloodPrice));
    let price = if is_doubled { rulebook.spoils.curse_figures.blood_price } else { 1 };
    let amount = if is_solid { luck.roll(blow.damage) * price } else { rules.blows.glance };
    let hit = Some(Hit { attacker: blow.attacker, is_solid, shove: blow.shove });
    commands.trigger(Harm { entity: blow.target, amount, cause: blow.cause, hit });
}

fn suffer(
    harm: On<Harm>,
    mut commands: Commands,
    mut victims: Query<(&mut Health, &mut Shove, &Body, &Position, Option<&Inside>, Option<&mut LastHeart>)>,
    mut hauls: Query<&mut Haul>,
    mut news: MessageWriter<News>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let Ok((mut health, mut shove, body, position, inside, last_heart)) = victims.get_mut(harm.entity) else { return };
    if health.now == 0 {
        return;
    }
    health.now = health.now.saturating_sub(harm.amount);
    if health.now == 0 && last_heart.is_some_and(|mut heart| heart.clings_on(*clock, &rulebook, &mut news)) {
        health.now = 1;
    }
    if let Some(hit) = harm.hit {
        shove.0 += hit.shove * if hit.is_solid { 1.0 } else { 0.25 } / body.radius.max(1.0).powi(2);
    }
    news.write(News::Harmed { harm: *harm, at: position.0, place: inside.map(|inside| inside.0) });
    if health.now == 0 && hauls.get_mut(harm.entity).is_ok_and(|mut haul| haul.spend(Power::SecondLife)) {
        health.now = ((health.max as f32 * rulebook.thread.figures.second_life) as u32).clamp(1, health.max);
        news.write(News::Revived);
    }
    if health.now == 0 {
        commands.trigger(Slain { entity: harm.entity, cause: harm.cause });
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
