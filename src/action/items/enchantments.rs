//! Lists what is at work on a sailor: their trade, arms, curses, relics and perks. Totals it into their [`Stats`].

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::inventory::{CarriedBy, Inventory};
use super::loot::Loot;
use super::torches::Torch;
use crate::action::breath::Breath;
use crate::action::combat::statuses::{Bleeding, Burning, Helpless, Unseen};
use crate::action::components::{DiveEntity, Follower, InSite};
use crate::action::health::Health;
use crate::action::sailor::Sailor;
use crate::action::schedule::{ActionSystems, TickSet};
use crate::action::stats::{StatSource, Stats};
use crate::content::{
    AirQuality, ArmDef, Armour, Effect, EffectCondition, PerkId, Rulebook, Stat, StatModifier, ThemeId,
};

/// A perk that the player has taken. It is carried like an item, and passes to whoever takes over.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(DiveEntity)]
pub struct Perk {
    pub id: PerkId,
    /// Whether it works only once, and has.
    pub is_spent: bool,
}

/// The modifiers and effects that one thing gives a sailor.
#[derive(Clone, Copy)]
pub struct Contribution<'a> {
    /// The item or perk that gives them. A trade's have none.
    pub item: Option<Entity>,
    pub modifiers: &'a [StatModifier],
    pub effects: &'a [Effect],
}

/// System parameter that reads what sailors carry, and tests the conditions of its effects.
#[derive(SystemParam)]
pub struct Loadouts<'w, 's> {
    sailors: Query<'w, 's, (&'static Sailor, Option<&'static Inventory>, Option<&'static InSite>)>,
    items: Query<'w, 's, (Entity, &'static CarriedBy, AnyOf<(&'static Loot, &'static Perk, &'static Torch)>)>,
    vitals: Query<'w, 's, (&'static Health, &'static Breath, Has<Unseen>)>,
    followers: Query<'w, 's, &'static InSite, (With<Follower>, With<Sailor>)>,
    foes: Query<'w, 's, (Has<Burning>, Has<Bleeding>)>,
    helpless: Query<'w, 's, (), Helpless>,
    pub rulebook: Res<'w, Rulebook>,
}

impl Loadouts<'_, '_> {
    /// What a sailor carries, in the order taken.
    fn carried(
        &self,
        bearer: Entity,
    ) -> impl Iterator<Item = (Entity, (Option<&Loot>, Option<&Perk>, Option<&Torch>))> {
        let inventory = self.sailors.get(bearer).ok().and_then(|(_, inventory, _)| inventory);
        let items = self.items.iter_many(inventory.into_iter().flat_map(RelationshipTarget::iter));
        // The inventory may not yet have heard of an item that has just left it.
        items.filter(move |(_, by, _)| by.0 == bearer).map(|(item, _, what)| (item, what))
    }

    /// The loot that a sailor carries, in the order taken.
    pub fn loot(&self, bearer: Entity) -> impl Iterator<Item = (Entity, &Loot)> {
        self.carried(bearer).filter_map(|(item, (loot, ..))| Some((item, loot?)))
    }

    /// The perks that a sailor has, in the order taken.
    pub fn perks(&self, bearer: Entity) -> impl Iterator<Item = (Entity, &Perk)> {
        self.carried(bearer).filter_map(|(item, (_, perk, _))| Some((item, perk?)))
    }

    /// The weapon and the armour that a sailor uses, each with its item if it was found. Of two, the later counts.
    pub fn arms(&self, bearer: Entity) -> [Option<(Option<Entity>, &ArmDef)>; 2] {
        let found = || self.loot(bearer).filter_map(|(item, loot)| Some((Some(item), self.rulebook.arm(loot.arm?))));
        let own = self.sailors.get(bearer).ok().map(|(sailor, ..)| (None, &self.rulebook.trades[&sailor.trade].arm));
        [
            found().filter(|(_, arm)| arm.weapon.is_some()).last().or(own),
            found().filter(|(_, arm)| arm.armour.is_some()).last(),
        ]
    }

    /// All that is at work on a sailor, in a stable order. A second curse or power of one kind adds nothing.
    pub fn contributions(&self, bearer: Entity) -> Vec<Contribution<'_>> {
        let Ok((sailor, ..)) = self.sailors.get(bearer) else { return Vec::new() };
        let rulebook = &*self.rulebook;
        let mut found = vec![(None, &rulebook.trades[&sailor.trade].flaw)];
        for (item, enchantment) in
            self.loot(bearer).flat_map(|(item, loot)| loot.enchantments(rulebook).map(move |it| (item, it)))
        {
            if found.iter().all(|(_, other)| !std::ptr::eq(*other, enchantment)) {
                found.push((Some(item), enchantment));
            }
        }
        let mut themes: Vec<ThemeId> = Vec::new();
        for (item, perk) in self.perks(bearer) {
            let def = &rulebook.perks[&perk.id];
            found.extend((!perk.is_spent).then_some((Some(item), def)));
            themes.extend(def.theme);
            // A mastery belongs to the perk that completes it.
            let mastered = def.theme.filter(|theme| {
                themes.iter().filter(|each| *each == theme).count() == rulebook.play.experience.mastery
            });
            found.extend(mastered.map(|theme| (Some(item), &rulebook.themes[&theme])));
        }
        let arms = self.arms(bearer).into_iter().flatten().map(|(item, arm)| Contribution {
            item,
            modifiers: &arm.modifiers,
            effects: &arm.effects,
        });
        arms.chain(found.into_iter().map(|(item, it)| Contribution {
            item,
            modifiers: &it.modifiers,
            effects: &it.effects,
        }))
        .collect()
    }

    /// Whether a condition is true of a sailor and the foe in question. No condition is always true.
    pub fn holds(&self, condition: Option<EffectCondition>, bearer: Entity, subject: Option<Entity>) -> bool {
        let Some(condition) = condition else { return true };
        let (Ok((health, breath, is_unseen)), Ok((.., inside))) = (self.vitals.get(bearer), self.sailors.get(bearer))
        else {
            return false;
        };
        let (is_burning, is_bleeding) = subject.and_then(|foe| self.foes.get(foe).ok()).unwrap_or_default();
        match condition {
            EffectCondition::Hurt => (1..health.max).contains(&health.now),
            EffectCondition::BadlyHurt => health.now * 2 <= health.max,
            EffectCondition::HoldingBreath => breath.air == AirQuality::None,
            EffectCondition::DeepBreath => breath.left * 2 >= breath.con,
            EffectCondition::ShortOfBreath => breath.air == AirQuality::None && breath.left <= 2,
            EffectCondition::TorchLit => {
                self.carried(bearer).any(|(_, (.., torch))| torch.is_some_and(|torch| torch.is_lit))
            }
            EffectCondition::WithCrew => self.followers.iter().any(|place| Some(place) == inside),
            EffectCondition::FoeBurning => is_burning,
            EffectCondition::FoeBleeding => is_bleeding,
            EffectCondition::FoeHelpless => subject.is_some_and(|foe| is_unseen || self.helpless.contains(foe)),
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, update_stats.before(TickSet::Think).in_set(ActionSystems))
        .add_observer(|_: On<Insert, (CarriedBy, Inventory)>, mut commands: Commands| {
            commands.run_system_cached(update_stats)
        })
        .add_observer(|_: On<Remove, CarriedBy>, mut commands: Commands| commands.run_system_cached(update_stats));
}

/// Recomputes each sailor's [`Stats`] from all that is at work on them.
pub fn update_stats(mut sailors: Query<(Entity, &mut Stats), With<Sailor>>, loadouts: Loadouts) {
    for (sailor, mut stats) in &mut sailors {
        let [weapon, armour] = loadouts.arms(sailor).map(|arm| arm.map(|(_, arm)| arm));
        (stats.weapon, stats.armour) = (weapon.map(|arm| arm.id), armour.map(|arm| arm.id));
        stats.weight = loadouts.loot(sailor).map(|(_, loot)| loot.weight).sum();
        let worn = armour.and_then(|arm| arm.armour).into_iter().flat_map(|Armour { def, dodge }| {
            [StatModifier::plus(Stat::Defence, def as f32), StatModifier::times(Stat::DodgeDistance, dodge)]
        });
        let others = loadouts
            .contributions(sailor)
            .into_iter()
            .flat_map(|it| it.modifiers)
            .filter(|it| loadouts.holds(it.condition, sailor, None));
        stats.set_modifiers(StatSource::Items, worn.chain(others.copied()));
    }
}
