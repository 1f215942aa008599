//! Treasure and remains: taking them, carrying them and letting them go.

use bevy::prelude::*;

use super::blows::Harm;
use super::explorer::Explorer;
use super::movement::{Inside, Position, Stride};
use super::stocking::Treasure;
use super::{Clock, Deed, Intent, News, ROUND, Step, torches};
use crate::rules::book::{Species, Supply, TreasureKind};
use crate::rules::{Dice, Rulebook};

/// How near loot must be, in tiles.
const REACH: f32 = 2.6;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loot {
    pub kind: LootKind,
    pub gold: u32,
    pub weight: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LootKind {
    Treasure(TreasureKind),
    /// Of a dead creature or, with no species, of someone who came before.
    Remains(Option<Species>, Supply),
}

impl From<&Treasure> for Loot {
    fn from(treasure: &Treasure) -> Self {
        Self { kind: LootKind::Treasure(treasure.kind), gold: treasure.gold, weight: treasure.weight }
    }
}

pub(super) fn remains(species: Option<Species>, rulebook: &Rulebook, dice: &mut Dice) -> Loot {
    let rules = &rulebook.play.remains;
    Loot { kind: LootKind::Remains(species, *rules.finds.roll(dice)), gold: dice.roll(rules.gold), weight: 0 }
}

#[derive(Component, Clone, Debug, Default)]
pub struct Haul {
    pub carried: Vec<Loot>,
    /// The nearest loot within reach.
    pub at_hand: Option<Entity>,
    /// When the explorer began on it.
    pub looting_since: Option<Clock>,
}

impl Haul {
    pub fn gold(&self) -> u32 {
        self.carried.iter().map(|loot| loot.gold).sum()
    }

    pub fn weight(&self) -> u32 {
        self.carried.iter().map(|loot| loot.weight).sum()
    }

    /// The index of what is worth least for its weight. Loose coins weigh nothing, and are kept.
    pub fn ballast(&self) -> Option<usize> {
        let heavy = self.carried.iter().enumerate().filter(|(_, loot)| loot.weight > 0);
        heavy.min_by_key(|(_, loot)| 100 * loot.gold / loot.weight).map(|(index, _)| index)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (loot, drop_ballast).chain().in_set(Step::Strike)).add_observer(be_disturbed);
}

/// Looting takes an undisturbed round.
fn loot(
    explorer: Single<(Entity, &mut Explorer, &mut Haul, &mut Intent, &Position, &Stride, Option<&Inside>)>,
    mut commands: Commands,
    lying: Query<(Entity, &Loot, &Position, &Inside)>,
    mut news: MessageWriter<News>,
    clock: Res<Clock>,
) {
    let (bearer, mut explorer, mut haul, mut intent, position, stride, inside) = explorer.into_inner();
    let near = lying.iter().filter(|(_, _, at, organ)| Some(*organ) == inside && at.distance(position.0) < REACH);
    let nearest = near.min_by(|a, b| a.2.distance(position.0).total_cmp(&b.2.distance(position.0)));
    haul.at_hand = nearest.map(|(entity, ..)| entity);

    let Some((entity, &loot, ..)) = nearest.filter(|_| stride.0 == Vec2::ZERO) else {
        haul.looting_since = None;
        return;
    };
    if intent.take(Deed::Loot) {
        haul.looting_since.get_or_insert(*clock);
    }
    if haul.looting_since.take_if(|began| clock.since(*began) >= ROUND).is_none() {
        return;
    }
    match loot.kind {
        LootKind::Remains(_, Supply::Torch) => torches::issue(&mut commands, bearer, 1),
        LootKind::Remains(_, Supply::Bandage) => explorer.bandages += 1,
        _ => {}
    }
    haul.carried.push(loot);
    haul.at_hand = None;
    commands.entity(entity).despawn();
    news.write(News::Looted(loot));
}

fn be_disturbed(harm: On<Harm>, mut hauls: Query<&mut Haul>) {
    if let Ok(mut haul) = hauls.get_mut(harm.entity) {
        haul.looting_since = None;
    }
}

fn drop_ballast(
    explorer: Single<(&mut Haul, &mut Intent, &Position, Option<&Inside>)>,
    mut commands: Commands,
    mut news: MessageWriter<News>,
) {
    let (mut haul, mut intent, &position, inside) = explorer.into_inner();
    if intent.take(Deed::Drop)
        && let Some(index) = haul.ballast()
    {
        let loot = haul.carried.remove(index);
        // In the open sea it sinks for good.
        if let Some(&inside) = inside {
            commands.spawn((loot, position, inside));
        }
        news.write(News::Dropped(loot));
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::Run;
    use super::super::outcome::Cause;
    use super::*;
    use crate::rules::book::OrganKind;

    const BULLION: Loot = Loot { kind: LootKind::Treasure(TreasureKind::Bullion), gold: 140, weight: 14 };

    fn looting() -> Run {
        let mut run = Run::in_empty(OrganKind::Throat);
        let inside = run.get::<Inside>();
        run.world().spawn((BULLION, Position(Vec2::X), inside));
        run.press(Deed::Loot).wait(1.9);
        run
    }

    #[test]
    fn looting_takes_a_round() {
        let mut run = looting();
        assert_eq!(run.get::<Haul>().gold(), 0);
        assert_eq!(run.wait(0.2).get::<Haul>().carried, [BULLION]);
    }

    #[test]
    fn a_step_or_a_wound_disturbs_it() {
        assert_eq!(looting().walk(Vec2::X).wait(0.05).walk(Vec2::ZERO).wait(3.0).get::<Haul>().gold(), 0);
        let mut run = looting();
        let harm = Harm::from_hazard(run.explorer(), 1, Cause::Acid);
        run.world().trigger(harm);
        assert_eq!(run.wait(3.0).get::<Haul>().gold(), 0);
    }

    #[test]
    fn what_is_worth_least_for_its_weight_is_dropped_first_and_can_be_taken_again() {
        let mut run = looting();
        run.wait(0.2).edit(|haul: &mut Haul| haul.carried.push(Loot { gold: 100, weight: 4, ..BULLION }));
        assert_eq!(run.press(Deed::Drop).wait(0.1).get::<Haul>().gold(), 100);
        assert_eq!(run.press(Deed::Loot).wait(2.1).get::<Haul>().gold(), 240);
    }
}
