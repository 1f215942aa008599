//! The castle on the surface: it clears farms toward the forest, and sends soldiers down.

use bevy::prelude::*;

use super::Ruin;
use crate::burrow::map::{FeatureKind, MapFeature};
use crate::burrow::model::monster::{Monster, Territory, TokenCarriedBy};
use crate::burrow::model::monster_event::{GroupChange, MonsterEvent};
use crate::content::MonsterKind;

/// How far from the way in the keep may stand, in tiles. The first with firm ground is used.
const KEEP_OFFSETS: [f32; 6] = [46.0, -46.0, 58.0, -58.0, 34.0, -34.0];
/// The tiles from one of the castle's buildings to the next.
const FARM_SPACING: f32 = 8.0;
/// How many stay at home when an expedition goes out.
const GARRISON: u32 = 2;

impl Ruin<'_> {
    /// Where the keep stands: beside the forest, and clear of any lake, crater or volcano.
    pub(super) fn castle_site(&mut self) -> Vec2 {
        self.search(|map, dice| {
            let side = *dice.pick(&[-1.0, 1.0]);
            let is_in_the_way = |feature: &MapFeature, at: Vec2| {
                matches!(feature.kind, FeatureKind::Lake | FeatureKind::Crater | FeatureKind::Lava)
                    && feature.distance(at) < 16.0
            };
            let sites = KEEP_OFFSETS.map(|offset| map.forest_floor(side * offset));
            sites.into_iter().find(|&at| !map.features.iter().any(|it| is_in_the_way(it, at))).unwrap_or(sites[0])
        })
    }

    /// Gives the castle a keep, and a farm for each of its people after the first.
    pub(super) fn lay_out_farms(&mut self, castle: Entity) {
        let Monster { at, population, .. } = self.monster(castle);
        let step = Vec2::X * FARM_SPACING * (self.map().forest - at.x).signum();
        let posts = (0..population).map(|nth| at + step * nth as f32).collect();
        self.monster_mut(castle).territory = Territory { posts, reach: 0.0 };
    }

    /// Plays the castle's year: it gains one and a farm, and sends an expedition if it is large enough.
    pub(super) fn play_castle(&mut self, castle: Entity) {
        if self.monster(castle).population < self.rules().castle_people {
            self.monster_mut(castle).population += 1;
            self.lay_out_farms(castle);
            self.report_changes(castle, vec![GroupChange::Grew]);
        }
        if self.monster(castle).population >= self.rules().expedition_at {
            self.send_expedition(castle);
        }
    }

    /// Sends all but the garrison down to explore. Any who live bring their loot home.
    fn send_expedition(&mut self, castle: Entity) {
        let home = self.monster(castle);
        let monster =
            Monster { population: home.population - GARRISON, ..self.new_monster(MonsterKind::Soldiers, home.at) };
        self.monster_mut(castle).population = GARRISON;
        let party = self.spawn_monster(monster.clone());
        self.report(MonsterEvent::Multiplied { monster });
        self.explore(party);
        if self.is_alive(party) {
            let carried = self.tokens_of(party);
            carried.iter().for_each(|&(token, _)| _ = self.0.entity_mut(token).insert(TokenCarriedBy(castle)));
            self.monster_mut(castle).population += self.monster(party).population;
            self.lay_out_farms(castle);
            self.leave(party, home.at, carried);
        } else {
            self.lay_out_farms(castle);
        }
    }
}
