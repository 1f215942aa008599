//! Treasure and remains: taking them, carrying them and letting them go.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::blows::Harm;
use super::experience::Earned;
use super::movement::{Holds, Inside, Position};
use super::sailor::{Explorer, Sailor};
use super::stocking::Treasure;
use super::{Clock, Deed, Intent, News, ROUND, Step, torches};
use crate::rules::book::{Arm, Armour, Curse, Guard, Power, Species, Supply, TreasureKind, Weapon};
use crate::rules::{Dice, Make, Rulebook};

/// How near loot must be, in tiles.
pub const REACH: f32 = 2.6;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loot {
    pub kind: LootKind,
    pub gold: u32,
    pub weight: u32,
    /// Its row among the arms.
    pub arm: Option<usize>,
    pub curse: Option<Curse>,
    /// A trap that has not been sprung, or a claim that has not been pressed.
    pub guard: Option<Guard>,
    /// Whether it has given its xp.
    pub is_found: bool,
    pub relic: Option<Make>,
    /// Whether it is one of the three.
    pub is_sought: bool,
    /// Whether its power has gone out of it.
    pub is_spent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LootKind {
    Treasure(TreasureKind),
    /// Of a dead creature or, with no species, of someone who came before.
    Remains(Option<Species>, Supply),
    /// Newly swallowed.
    Flotsam(Supply),
}

impl Loot {
    pub const fn plain(kind: LootKind, gold: u32, weight: u32) -> Self {
        Self {
            kind,
            gold,
            weight,
            arm: None,
            curse: None,
            guard: None,
            is_found: false,
            relic: None,
            is_sought: false,
            is_spent: false,
        }
    }

    /// One of the three. It weighs nothing, so it is never dropped.
    pub(super) fn sought(make: Make, rulebook: &Rulebook) -> Self {
        let plain = Self::plain(LootKind::Treasure(TreasureKind::Artifact), rulebook.thread.relics.gold, 0);
        Self { relic: Some(make), is_sought: true, ..plain }
    }

    pub fn power(&self) -> Option<Power> {
        self.relic.filter(|_| !self.is_spent).map(Make::power)
    }

    pub(super) fn of(treasure: &Treasure, rulebook: &Rulebook, dice: &mut Dice) -> Self {
        let spoils = &rulebook.spoils;
        let curses: Vec<Curse> = spoils.curses.keys().copied().collect();
        let curse = (treasure.guard == Some(Guard::Cursed)).then(|| *dice.pick(&curses));
        let weight =
            treasure.weight * if curse == Some(Curse::Anchor) { spoils.curse_figures.anchor_weight } else { 1 };
        Self {
            arm: (treasure.kind == TreasureKind::Arms).then(|| dice.index(spoils.arms.len())),
            curse,
            guard: treasure.guard.filter(|guard| matches!(guard, Guard::Trapped | Guard::Wanted)),
            ..Self::plain(LootKind::Treasure(treasure.kind), treasure.gold, weight)
        }
    }

    pub(super) fn scraps(kind: impl FnOnce(Supply) -> LootKind, rulebook: &Rulebook, dice: &mut Dice) -> Self {
        let rules = &rulebook.play.remains;
        Self::plain(kind(*rules.finds.roll(dice)), dice.roll(rules.gold), 0)
    }

    pub fn supply(&self) -> Supply {
        match self.kind {
            LootKind::Remains(_, supply) | LootKind::Flotsam(supply) => supply,
            LootKind::Treasure(_) => Supply::Nothing,
        }
    }
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Haul {
    pub carried: Vec<Loot>,
    /// Gold that has been paid out of it.
    pub spent: u32,
    /// Whether an emigrant has told the way.
    pub has_directions: bool,
    /// The crew at hand, who share the weight.
    pub helpers: u32,
    /// The nearest loot within reach.
    #[entities]
    pub at_hand: Option<Entity>,
    /// When the explorer began on it.
    pub looting_since: Option<Clock>,
}

impl Haul {
    pub fn gold(&self) -> u32 {
        self.carried.iter().map(|loot| loot.gold).sum::<u32>().saturating_sub(self.spent)
    }

    pub fn relics(&self) -> impl Iterator<Item = Make> {
        self.carried.iter().filter_map(|loot| loot.relic)
    }

    pub fn has(&self, power: Power) -> bool {
        self.carried.iter().any(|loot| loot.power() == Some(power))
    }

    /// Uses up a power, and says whether there was one to use.
    pub(super) fn spend(&mut self, power: Power) -> bool {
        self.carried.iter_mut().find(|loot| loot.power() == Some(power)).map(|loot| loot.is_spent = true).is_some()
    }

    /// Whether the map shows every organ, and where the three lie.
    pub fn is_charted(&self) -> bool {
        self.has_directions || self.has(Power::Sight)
    }

    pub fn weight(&self) -> u32 {
        self.carried.iter().map(|loot| loot.weight).sum()
    }

    /// The pounds that each sailor bears.
    pub fn burden(&self) -> f32 {
        if self.has(Power::Buoyancy) { 0.0 } else { self.weight() as f32 / (1 + self.helpers) as f32 }
    }

    /// The index of what is dropped next: something cursed, or else what is worth least for its weight,
    /// with relics last. What weighs nothing is kept.
    pub fn ballast(&self) -> Option<usize> {
        let heavy = self.carried.iter().enumerate().filter(|(_, loot)| loot.weight > 0);
        heavy
            .min_by_key(|(_, loot)| (loot.curse.is_none(), loot.relic.is_some(), 100 * loot.gold / loot.weight))
            .map(|(index, _)| index)
    }

    /// Whether it holds all three of the relics that were sought.
    pub fn has_the_three(&self) -> bool {
        self.carried.iter().filter(|loot| loot.is_sought).count() == 3
    }

    pub fn curses(&self) -> impl Iterator<Item = Curse> {
        self.carried.iter().filter_map(|loot| loot.curse)
    }

    pub fn is_cursed(&self, curse: Curse) -> bool {
        self.curses().any(|carried| carried == curse)
    }

    pub fn breath_per_round(&self, rulebook: &Rulebook) -> f32 {
        let cursed = if self.is_cursed(Curse::DrownedMan) { rulebook.spoils.curse_figures.drowned_man } else { 1.0 };
        cursed * if self.has(Power::Air) { rulebook.thread.figures.breath } else { 1.0 }
    }

    /// The latest first.
    pub fn arms<'a>(&self, rulebook: &'a Rulebook) -> impl Iterator<Item = &'a Arm> {
        self.carried.iter().rev().filter_map(|loot| Some(&rulebook.spoils.arms[loot.arm?]))
    }

    pub fn weapon(&self, rulebook: &Rulebook) -> Weapon {
        self.arms(rulebook).find_map(|arm| arm.weapon).unwrap_or(rulebook.play.harpoon.thrust)
    }

    pub fn armour(&self, rulebook: &Rulebook) -> Option<Armour> {
        self.arms(rulebook).find_map(|arm| arm.armour)
    }
}

/// The explorer has taken a treasure that was trapped or wanted.
#[derive(Event)]
pub(super) struct Disturbed(pub Guard, pub Loot);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (loot, drop_ballast).chain().in_set(Step::Handle)).add_observer(be_disturbed);
}

/// Looting takes an undisturbed round.
pub(super) fn loot(
    explorer: Single<(Entity, &mut Sailor, &mut Haul, &mut Intent, &Position, Option<&Inside>), With<Explorer>>,
    mut commands: Commands,
    holds: Query<&Holds>,
    lying: Query<(Entity, &Loot, &Position)>,
    mut news: MessageWriter<News>,
    clock: Res<Clock>,
) {
    let (bearer, mut explorer, mut haul, mut intent, position, inside) = explorer.into_inner();
    let here = inside.and_then(|inside| holds.get(inside.0).ok()).into_iter().flat_map(RelationshipTarget::iter);
    let near = lying.iter_many(here).filter(|(.., at)| at.distance(position.0) < REACH);
    let nearest = near.min_by(|a, b| a.2.distance(position.0).total_cmp(&b.2.distance(position.0)));
    haul.at_hand = nearest.map(|(entity, ..)| entity);
    let Some((entity, &loot, _)) = nearest.filter(|_| intent.walk == Vec2::ZERO) else {
        haul.looting_since = None;
        return;
    };
    if intent.take(Deed::Loot) {
        haul.looting_since.get_or_insert(*clock);
    }
    if haul.looting_since.take_if(|began| clock.since(*began) >= ROUND).is_none() {
        return;
    }
    match loot.supply() {
        Supply::Torch => torches::issue(&mut commands, bearer, 1),
        Supply::Bandage => explorer.bandages += 1,
        Supply::Nothing => {}
    }
    // A flame would give away what a Cold Light hides.
    commands.entity(bearer).insert_if(torches::Doused, || loot.power() == Some(Power::ColdLight));
    let taken = Loot { guard: None, is_found: true, ..loot };
    haul.carried.push(taken);
    haul.at_hand = None;
    commands.entity(entity).despawn();
    news.write(News::Looted(loot));
    if !loot.is_found {
        commands.trigger(Earned(loot.gold));
    }
    if let Some(guard) = loot.guard {
        commands.trigger(Disturbed(guard, taken));
    }
}

fn be_disturbed(harm: On<Harm>, mut hauls: Query<&mut Haul>) {
    if let Ok(mut haul) = hauls.get_mut(harm.entity) {
        haul.looting_since = None;
    }
}

fn drop_ballast(
    explorer: Single<(&mut Haul, &mut Intent, &Position, Option<&Inside>), With<Explorer>>,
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

    const BULLION: Loot = Loot { is_found: true, ..Loot::plain(LootKind::Treasure(TreasureKind::Bullion), 140, 14) };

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
