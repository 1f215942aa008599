//! A wanderer's year: it may move, and a spider that stays put webs her spot.

use bevy::prelude::*;

use super::Ruin;
use crate::burrow::map::HALF_FINGER;
use crate::burrow::model::monster::TraceKind;
use crate::burrow::model::monster_event::{MonsterEvent, MovePurpose};
use crate::content::MonsterKind;

impl Ruin<'_> {
    /// Rolls whether a wanderer moves this year, and moves it if so. Mimics and wyrms never do.
    pub(super) fn play_wanderer(&mut self, entity: Entity) {
        let (monster, wanders) = (self.monster(entity), self.rules().wanders);
        if matches!(monster.kind, MonsterKind::Mimic | MonsterKind::Wyrm) {
            return;
        }
        let roll = self.rng().roll_die("wandering", wanders.sides);
        if roll > wanders.faces {
            self.spin_web(entity);
        } else if monster.kind == MonsterKind::Ankheg {
            let path = self.search(|map, dice| map.digging_path(monster.at, None, dice));
            self.move_along(entity, path, MovePurpose::Wandering(roll));
        } else {
            self.walk_at_random(entity, HALF_FINGER, MovePurpose::Wandering(roll));
        }
    }

    /// Leaves a web where a monster stands, if it is a spider and has none there already.
    pub(super) fn spin_web(&mut self, entity: Entity) {
        let monster = self.monster(entity);
        if monster.kind.is_spider() && !self.is_on_own_web(&monster) {
            self.spawn_trace(TraceKind::Web { owner: monster.id, at: monster.at });
            self.report(MonsterEvent::Webbed { monster });
        }
    }
}
