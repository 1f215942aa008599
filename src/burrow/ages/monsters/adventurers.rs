//! Adventurers: in a single year they go from foe to foe, and then run with what they have.

use bevy::prelude::*;

use super::Ruin;
use crate::burrow::map::FINGER;
use crate::burrow::model::monster::TraceKind;
use crate::burrow::model::monster_event::GroupChange;

impl Ruin<'_> {
    /// Has a party explore, and leave with its loot if any of it lives.
    pub(super) fn play_adventurers(&mut self, party: Entity) {
        self.explore(party);
        if self.is_alive(party) {
            self.leave_for_the_sea(party);
        }
    }

    /// Sends a party against the nearest foe, again and again, until it is dead, out of foes, or cut down to one.
    /// Ruling: it passes by any foe with whom a fight has cost nobody a life.
    pub(super) fn explore(&mut self, party: Entity) {
        let (mustered, mut passed_by, mut has_prayed) = (self.monster(party).population, Vec::new(), false);
        while let Some(foe) = self.foes_within(party, f32::MAX).into_iter().find(|foe| !passed_by.contains(foe)) {
            let lives = self.total_population();
            self.attack(party, foe);
            if !self.is_alive(party) {
                return;
            }
            if self.total_population() >= lives {
                passed_by.push(foe);
            }
            let is_depleted = self.monster(party).population < mustered;
            if is_depleted && !has_prayed && self.is_near_a_shrine(party) {
                has_prayed = true;
                self.monster_mut(party).population += 1;
                self.report_changes(party, vec![GroupChange::Healed]);
            } else if is_depleted && self.monster(party).population == 1 {
                return;
            }
        }
    }

    /// How many live in the ruin, in all its groups.
    fn total_population(&mut self) -> u32 {
        self.all_monsters().iter().map(|(_, monster)| monster.population).sum()
    }

    /// Whether there is a shrine within a finger of a party.
    fn is_near_a_shrine(&mut self, party: Entity) -> bool {
        let at = self.monster(party).at;
        self.traces().iter().any(|trace| matches!(trace, TraceKind::Shrine(shrine) if shrine.distance(at) <= FINGER))
    }
}
