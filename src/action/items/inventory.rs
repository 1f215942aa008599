//! Carried items. Each is an entity.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::loot::Loot;
use crate::action::components::{Party, Player};
use crate::action::stats::Stats;
use crate::content::{CurseId, RelicKind, Stat};

/// Relates a torch, a perk or a piece of loot to the sailor who carries it.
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

    /// The item to drop next. What weighs nothing is kept.
    pub fn next_to_drop(&self) -> Option<(Entity, &Loot)> {
        let heavy = self.entries().filter(|(_, loot)| loot.weight > 0);
        heavy.min_by_key(|(_, loot)| loot.drop_order())
    }
}

/// A run condition: whether the player has a stat above 0.
pub fn player_has(stat: Stat) -> impl Fn(Query<&Stats, With<Player>>) -> bool + Clone {
    move |players| players.iter().any(|stats| stats.has(stat))
}
