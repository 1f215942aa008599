//! Delvers: they make for ore, and mine it.

use bevy::prelude::*;

use super::Ruin;
use crate::burrow::map::{BEAD, HALF_FINGER, SURFACE_Y};
use crate::burrow::model::monster_event::{GroupChange, MovePurpose};
use crate::rules::geometry::truncate_path;

impl Ruin<'_> {
    /// Plays a year of delvers: they mine or spread, take loot, grow if they are rich, and leave if they are poor.
    pub(super) fn play_delvers(&mut self, group: Entity) {
        if self.loot(group) == 0 {
            return self.leave_for_the_sea(group);
        }
        let posts = self.monster(group).territory.posts;
        let to_the_posts = |point: Vec2| posts.iter().map(|post| post.distance(point)).fold(f32::MAX, f32::min);
        let ore = self.map().ore_points().into_iter().min_by_key(|&ore| to_the_posts(ore) as u32);
        let mut changes = Vec::new();
        if ore.is_some_and(|ore| to_the_posts(ore) <= BEAD) {
            self.give_loot(group, 1);
            changes.push(GroupChange::Mined);
        } else {
            // With no ore to make for, the best way is the one that leads furthest from their own ground.
            self.spread_delvers(group, ore, |point| ore.map_or(-to_the_posts(point), |ore| ore.distance(point)));
            if !self.is_alive(group) {
                return;
            }
        }
        changes.extend(self.take_loot_in_territory(group));
        if self.loot(group) > self.monster(group).population {
            self.monster_mut(group).population += 1;
            changes.push(GroupChange::Grew);
        }
        self.report_changes(group, changes);
        self.defend_territory(group);
    }

    /// Moves delvers half a finger along the tunnels to where `remoteness` is least. They dig if that gains little.
    fn spread_delvers(&mut self, group: Entity, ore: Option<Vec2>, remoteness: impl Fn(Vec2) -> f32) {
        let from = self.monster(group).at;
        let ends = self.map().distances_from(&[from], HALF_FINGER).points().into_iter().map(|(end, _)| end);
        let best = ends.filter(|end| end.y > SURFACE_Y + 2.0).min_by(|a, b| remoteness(*a).total_cmp(&remoteness(*b)));
        let walk = best.filter(|&end| remoteness(end) <= remoteness(from) - BEAD);
        match walk.and_then(|end| self.map().monster_path(from, end)) {
            Some(path) => self.move_along(group, truncate_path(&path, HALF_FINGER), MovePurpose::Spreading),
            None => {
                let path = self.search(|map, dice| map.digging_path(from, ore, dice));
                self.move_along(group, path, MovePurpose::Digging);
            }
        }
    }
}
