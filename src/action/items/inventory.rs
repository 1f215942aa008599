//! Carried items. Each is an entity, and what it does to its bearer goes into their [`Stats`].

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::loot::Loot;
use crate::action::components::{Party, Player};
use crate::action::sailor::Sailor;
use crate::action::stats::{StatSource, Stats};
use crate::content::{Armour, CurseId, Enchantment, RelicKind, Rulebook, Stat, StatModifier};

/// Relates a torch or a piece of loot to the sailor who carries it.
#[derive(Component, Serialize, Deserialize)]
#[relationship(relationship_target = Inventory)]
pub struct CarriedBy(pub Entity);

/// What someone carries, in the order in which they took it.
#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = CarriedBy)]
pub struct Inventory(Vec<Entity>);

/// A system parameter that reads the loot that the player carries, and their stats.
#[derive(SystemParam)]
pub struct PlayerItems<'w, 's> {
    player: Single<'w, 's, (&'static Stats, Option<&'static Inventory>), With<Player>>,
    loot: Query<'w, 's, (Entity, &'static Loot)>,
    pub party: Res<'w, Party>,
}

impl PlayerItems<'_, '_> {
    /// The player's stats.
    pub fn stats(&self) -> &Stats {
        self.player.0
    }

    /// Each piece of loot with its entity, in the order taken.
    pub fn entries(&self) -> impl Iterator<Item = (Entity, &Loot)> {
        self.loot.iter_many(self.player.1.into_iter().flat_map(RelationshipTarget::iter))
    }

    /// Each piece of loot, in the order taken.
    pub fn iter(&self) -> impl Iterator<Item = &Loot> {
        self.entries().map(|(_, loot)| loot)
    }

    /// The worth in gold of all carried loot, less what has been spent.
    pub fn gold(&self) -> u32 {
        self.iter().map(|loot| loot.gold).sum::<u32>().saturating_sub(self.party.spent)
    }

    /// The kind of each carried relic.
    pub fn relics(&self) -> impl Iterator<Item = RelicKind> {
        self.iter().filter_map(|loot| loot.relic)
    }

    /// The curse on each carried item that has one.
    pub fn curses(&self) -> impl Iterator<Item = CurseId> {
        self.iter().filter_map(|loot| loot.curse)
    }

    /// Whether the player carries all three quest relics.
    pub fn has_all_quest_relics(&self) -> bool {
        self.iter().filter(|loot| loot.is_sought).count() == 3
    }

    /// Whether the map shows every site, because of directions or an item.
    pub fn is_map_revealed(&self) -> bool {
        self.party.has_directions || self.stats().has(Stat::Map)
    }

    /// The pounds that each sailor bears, with the load shared among the crew at hand.
    pub fn weight_per_sailor(&self) -> f32 {
        self.stats().weight_per_sailor(self.party.helpers)
    }

    /// The item to drop next: something cursed, or else what is worth least for its weight, with relics last.
    /// What weighs nothing is kept.
    pub fn next_to_drop(&self) -> Option<(Entity, &Loot)> {
        let heavy = self.entries().filter(|(_, loot)| loot.weight > 0);
        heavy.min_by_key(|(_, loot)| (loot.curse.is_none(), loot.relic.is_some(), 100 * loot.gold / loot.weight))
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<Insert, (CarriedBy, Inventory)>, mut commands: Commands| {
        commands.run_system_cached(update_stats)
    })
    .add_observer(|_: On<Remove, CarriedBy>, mut commands: Commands| commands.run_system_cached(update_stats));
}

/// The curses and powers on some items, each with the first item that has it. A second of one kind adds nothing.
pub fn distinct_enchantments<'a>(
    items: impl Iterator<Item = (Entity, &'a Loot)>,
    rulebook: &'a Rulebook,
) -> Vec<(Entity, &'a Enchantment)> {
    let mut found: Vec<(Entity, &Enchantment)> = Vec::new();
    for (item, enchantment) in items.flat_map(|(item, loot)| loot.enchantments(rulebook).map(move |it| (item, it))) {
        if found.iter().all(|(_, other)| !std::ptr::eq(*other, enchantment)) {
            found.push((item, enchantment));
        }
    }
    found
}

/// Recomputes each sailor's [`Stats`] from their items. Of two weapons or two armours, the later is used.
pub fn update_stats(
    mut sailors: Query<(Entity, &mut Stats, Option<&Inventory>), With<Sailor>>,
    (loot, bearers): (Query<(Entity, &Loot)>, Query<&CarriedBy>),
    rulebook: Res<Rulebook>,
) {
    for (sailor, mut stats, inventory) in &mut sailors {
        // The inventory may not yet have heard of an item that has just left it.
        let is_carried = |item: &Entity| bearers.get(*item).is_ok_and(|by| by.0 == sailor);
        let items = || loot.iter_many(inventory.into_iter().flat_map(RelationshipTarget::iter).filter(is_carried));
        let arms = || items().filter_map(|(_, loot)| Some(rulebook.arm(loot.arm?)));
        let armour = arms().filter_map(|arm| Some((arm.id, arm.armour?))).last();
        stats.weapon = arms().filter(|arm| arm.weapon.is_some()).last().map(|arm| arm.id);
        stats.armour = armour.map(|(id, _)| id);
        stats.weight = items().map(|(_, loot)| loot.weight).sum();
        let worn = armour.into_iter().flat_map(|(_, Armour { def, dodge })| {
            [StatModifier::plus(Stat::Defence, def as f32), StatModifier::times(Stat::DodgeDistance, dodge)]
        });
        let enchanted =
            distinct_enchantments(items(), &rulebook).into_iter().flat_map(|(_, it)| it.modifiers.iter().copied());
        stats.set_modifiers(StatSource::Items, worn.chain(enchanted));
    }
}

/// A run condition: whether the player has a stat above 0.
pub fn player_has(stat: Stat) -> impl Fn(Query<&Stats, With<Player>>) -> bool + Clone {
    move |players| players.iter().any(|stats| stats.has(stat))
}
