//! An alpha predator's year. A Queen who has outlived her age is one.

use bevy::prelude::*;

use super::Ruin;
use crate::burrow::map::FINGER;
use crate::burrow::model::monster_event::{GroupChange, MovePurpose};

impl Ruin<'_> {
    /// Hunts within a finger, or else gathers loot as near, or else spends some, or else moves on.
    pub(super) fn play_alpha(&mut self, alpha: Entity) {
        if let Some(&prey) = self.foes_within(alpha, FINGER).first() {
            return self.attack(alpha, prey);
        }
        let from = self.monster(alpha).at;
        let distances = self.map().distances_from(&[from], FINGER);
        let tokens = self.loose_token_places().into_iter().filter_map(|at| Some((at, distances.to(at)?)));
        let nearest = tokens.min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some(path) = nearest.and_then(|(at, _)| self.map().monster_path(from, at)) {
            self.move_along(alpha, path, MovePurpose::Gathering);
        } else if self.spend_loot(alpha) {
            self.report_changes(alpha, vec![GroupChange::Spent]);
            self.spin_web(alpha);
        } else {
            self.walk_at_random(alpha, FINGER, MovePurpose::Roaming);
        }
    }
}
