//! Spawns the monsters and tokens that are on the map before any newcomer arrives, and kills by hazard.

use bevy::prelude::*;

use super::Ruin;
use crate::burrow::map::FeatureKind;
use crate::burrow::model::larder::{HasLarder, Larder};
use crate::burrow::model::monster::{Monster, TokenCarriedBy, TokenKind};
use crate::burrow::model::monster_event::{MapHazard, MonsterEvent};
use crate::burrow::model::room::Room;
use crate::burrow::model::spider::{LivesIn, Queen};
use crate::burrow::{RoomId, Spider, SpiderRef};
use crate::content::{CavernKind, MonsterKind, Rulebook};

/// Lists each living spider with her lair, eldest first.
fn list_spiders(
    spiders: Query<(Entity, &Spider, &LivesIn, Has<Queen>)>,
    rooms: Query<&Room>,
) -> Vec<(Entity, SpiderRef, RoomId)> {
    let listed =
        spiders.iter().sort_by_key::<&Spider, _>(|spider| spider.id).map(|(entity, spider, home, is_queen)| {
            (entity, SpiderRef { is_queen, ..spider.to_ref() }, rooms.get(home.0).expect("rooms outlast spiders").id)
        });
    listed.collect()
}

/// Empties every room of its treasures and loot, and lists each piece with its room.
fn empty_rooms(
    mut rooms: Query<(&mut Room, Option<&HasLarder>)>,
    mut larders: Query<&mut Larder>,
) -> Vec<(TokenKind, RoomId)> {
    let mut found = Vec::new();
    for (mut room, larder) in rooms.iter_mut().sort_by_key::<&Room, _>(|room| room.id) {
        let mut treasures = std::mem::take(&mut room.treasures);
        if let Some(mut larder) = larder.and_then(|larder| larders.get_mut(larder.larder()).ok()) {
            treasures.append(&mut larder.treasures);
        }
        let loot = (0..std::mem::take(&mut room.loot)).map(|_| TokenKind::Loot);
        found.extend(treasures.into_iter().map(TokenKind::Treasure).chain(loot).map(|kind| (kind, room.id)));
    }
    found
}

impl Ruin<'_> {
    /// Turns spiders who stayed into giant spiders, a living Queen into an alpha predator, and valuables into tokens.
    pub(super) fn convert_spiders_and_loot(&mut self) {
        for (entity, who, lair) in self.0.run_system_cached(list_spiders).expect("it needs no resource") {
            let kind = if who.is_queen { MonsterKind::Queen } else { MonsterKind::GiantSpider };
            let monster = self.new_monster(kind, self.map().area_of(lair).center());
            self.insert_monster(entity, Monster { name: who.titled_name(), spider: Some(who.id), ..monster });
        }
        for (kind, room) in self.0.run_system_cached(empty_rooms).expect("it needs no resource") {
            self.spawn_token(kind, self.map().area_of(room).center());
        }
    }

    /// Spawns the monsters and tokens of the newest map features, and kills those whom new lava or plague has reached.
    pub(super) fn stock_new_caves(&mut self) {
        let caves = self.map().newest_features().filter_map(|feature| Some((feature.kind, feature.area?.center())));
        for (kind, at) in Vec::from_iter(caves) {
            match kind {
                FeatureKind::Cave(CavernKind::Beast, _) => {
                    let beast = self.new_monster(MonsterKind::PrimordialBeast, at);
                    self.spawn_monster(beast);
                }
                FeatureKind::Cave(_, gems) => (0..gems).for_each(|_| _ = self.spawn_token(TokenKind::Gem, at)),
                FeatureKind::WyrmsDen => {
                    let wyrm = self.new_monster(MonsterKind::Wyrm, at);
                    let wyrm = self.spawn_monster(wyrm);
                    for _ in 0..self.0.resource::<Rulebook>().ages.primordial.hoard {
                        self.spawn_token(TokenKind::Hoard, at).insert(TokenCarriedBy(wyrm));
                    }
                }
                FeatureKind::Crater => _ = self.spawn_token(TokenKind::Star, at + Vec2::Y * 5.0),
                _ => {}
            }
        }
        let monsters = self.all_monsters().into_iter();
        let doomed =
            Vec::from_iter(monsters.filter_map(|(entity, it)| Some((entity, self.map().new_hazard_near(it.at)?))));
        self.report(MonsterEvent::Settled);
        doomed.into_iter().for_each(|(entity, hazard)| self.kill_by_hazard(entity, hazard));
    }

    /// Kills a monster, and records which hazard did it.
    pub(super) fn kill_by_hazard(&mut self, entity: Entity, hazard: MapHazard) {
        let monster = self.monster(entity);
        self.kill(entity);
        self.report(MonsterEvent::Perished { monster, hazard });
    }
}
