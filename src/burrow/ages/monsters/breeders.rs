//! Breeders: they multiply and spread, and need loot to keep their numbers.

use bevy::prelude::*;

use super::Ruin;
use crate::burrow::map::{BEAD, FINGER};
use crate::burrow::model::monster::{Monster, Territory};
use crate::burrow::model::monster_event::{GroupChange, MonsterEvent, MovePurpose};

impl Ruin<'_> {
    /// Plays a year of breeders: they grow, spread and take loot. If it is too little they starve, and raid or split.
    pub(super) fn play_breeders(&mut self, group: Entity) {
        let born = 1 + u32::from(self.loot(group) > self.monster(group).population);
        self.monster_mut(group).population += born;
        self.monster_mut(group).territory.reach += BEAD;
        let mut changes = vec![GroupChange::Grew, GroupChange::Spread];
        changes.extend(self.take_loot_in_territory(group));
        if self.unfed_breeders(group) > 0 {
            self.monster_mut(group).population -= 1;
            changes.push(GroupChange::Starved);
        }
        self.report_changes(group, changes);

        if self.unfed_breeders(group) == 0 {
            return self.defend_territory(group);
        }
        // Ruling: they raid if a neighbour within a finger has loot, and split only if none has.
        let neighbours = self.foes_within(group, FINGER).into_iter().filter(|&foe| self.loot(foe) > 0);
        match neighbours.min_by_key(|&foe| self.monster(foe).population) {
            Some(weakest) => self.attack(group, weakest),
            None => self.split_off_colony(group),
        }
    }

    /// How many of a group of breeders its loot does not keep.
    fn unfed_breeders(&self, group: Entity) -> u32 {
        self.monster(group).population.saturating_sub(self.rules().breeders_per_loot * self.loot(group))
    }

    /// Sends the unfed off to settle a finger away. One always stays.
    fn split_off_colony(&mut self, group: Entity) {
        let parent = self.monster(group);
        let population = self.unfed_breeders(group).min(parent.population - 1);
        if population == 0 {
            return;
        }
        self.monster_mut(group).population -= population;
        self.report_changes(group, vec![GroupChange::Split]);
        let name = format!("the outcast {}", parent.kind.name());
        let monster = Monster { name, population, ..self.new_monster(parent.kind, parent.at) };
        let colony = self.spawn_monster(monster.clone());
        self.report(MonsterEvent::Multiplied { monster });
        self.walk_at_random(colony, FINGER, MovePurpose::Roaming);
        if self.is_alive(colony) {
            self.monster_mut(colony).territory = Territory::around(self.monster(colony).at);
        }
    }
}
