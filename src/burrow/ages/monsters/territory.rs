//! What delvers and breeders do with their ground: take the loot in it, and fight whoever it runs into.

use bevy::prelude::*;

use super::Ruin;
use super::movement::are_allies;
use crate::burrow::map::BEAD;
use crate::burrow::model::monster::Territory;
use crate::burrow::model::monster_event::GroupChange;
use crate::content::MonsterRole;

impl Territory {
    /// The ground of a group that has just settled: a bead each way from its home.
    pub(super) fn around(home: Vec2) -> Self {
        Self { posts: vec![home], reach: BEAD }
    }
}

impl Ruin<'_> {
    /// Gives a group the loose tokens in its territory, and returns that change if there were any.
    pub(super) fn take_loot_in_territory(&mut self, group: Entity) -> Option<GroupChange> {
        let Territory { posts, reach } = self.monster(group).territory;
        let held = self.map().distances_from(&posts, reach);
        Some(self.take_loose_tokens(group, |at| held.to(at).is_some()))
            .filter(|took| !took.is_empty())
            .map(GroupChange::Took)
    }

    /// Has a group attack the nearest foe that stands in its territory, or whose territory meets its own.
    pub(super) fn defend_territory(&mut self, group: Entity) {
        let (monster, mut foes) = (self.monster(group), self.all_monsters());
        foes.retain(|(_, other)| !are_allies(&monster, other));
        let widest = foes.iter().map(|(_, foe)| foe.territory.reach).fold(0.0, f32::max);
        let distances = self.map().distances_from(&monster.territory.posts, monster.territory.reach + widest);
        let gaps = foes.iter().filter_map(|(entity, foe)| {
            let posts = foe.territory.posts.iter().filter(|_| foe.role() != MonsterRole::Castle);
            let borders = posts.filter_map(|&post| Some(distances.to(post)? - foe.territory.reach));
            Some((*entity, borders.chain(distances.to(foe.front())).reduce(f32::min)?))
        });
        let nearest = gaps.filter(|(_, gap)| *gap <= monster.territory.reach).min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((foe, _)) = nearest {
            self.attack(group, foe);
        }
    }
}
