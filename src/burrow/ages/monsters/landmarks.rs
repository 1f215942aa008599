//! The special features of the Age of Monsters, and the evil temple's year.

use bevy::prelude::*;

use super::Ruin;
use crate::burrow::map::FINGER;
use crate::burrow::model::elder_event::HallSite;
use crate::burrow::model::monster::{TokenKind, TraceKind};
use crate::burrow::model::monster_event::MonsterEvent;
use crate::content::{Landmark, MonsterRole};

impl Ruin<'_> {
    /// Rolls a special feature, and puts it on the map.
    pub(super) fn add_landmark(&mut self) {
        let (landmark, at) = (self.roll_on("landmark", |rules| &rules.landmarks).1, self.empty_room());
        let mut site = HallSite { area: None, path: vec![at] };
        match landmark {
            Landmark::Temple => return self.bring_group(|rules| &rules.temple),
            Landmark::Room => return self.build_room(),
            Landmark::Artifact => _ = self.spawn_token(TokenKind::Artifact, at),
            Landmark::Statue => self.spawn_trace(TraceKind::Statue(at)),
            Landmark::Shrine => self.spawn_trace(TraceKind::Shrine(at)),
            Landmark::Cavern => match self.search(|map, dice| map.find_cave_near(at, dice)) {
                Some(cave) => site = cave,
                None => return,
            },
        }
        self.report(MonsterEvent::Appeared { landmark, site, builder: None });
    }

    /// Has the richest group under the ground spend one piece of loot on a new room.
    fn build_room(&mut self) {
        let groups = self.groups().into_iter().filter(|(_, group)| group.role() != MonsterRole::Castle);
        let Some((group, builder)) = groups.rev().max_by_key(|(group, _)| self.loot(*group)) else { return };
        let site = self.search(|map, dice| map.find_cave_near(builder.at, dice));
        if let Some(site) = site.filter(|_| self.spend_loot(group)) {
            self.monster_mut(group).territory.posts.push(site.centre());
            self.report(MonsterEvent::Appeared { landmark: Landmark::Room, site, builder: Some(self.monster(group)) });
        }
    }

    /// Plays a temple's year: it goes to convert its nearest neighbour within a finger.
    pub(super) fn play_temple(&mut self, temple: Entity) {
        let loot = self.take_loot_in_territory(temple);
        self.report_changes(temple, Vec::from_iter(loot));
        if let Some(&neighbour) = self.foes_within(temple, FINGER).first() {
            self.attack(temple, neighbour);
        }
    }
}
