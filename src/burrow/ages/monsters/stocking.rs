//! Spawns the monsters and tokens that are on the map before any wandering monster comes, and kills by hazard.

use bevy::prelude::*;

use super::ruin::{RuinEntities, trigger_monster_event};
use crate::burrow::map::{BurrowMap, FeatureKind};
use crate::burrow::model::larder::{HasLarder, Larder};
use crate::burrow::model::monster::{Monster, TokenCarriedBy, TokenKind};
use crate::burrow::model::monster_event::{MapHazard, MonsterEvent};
use crate::burrow::model::room::Room;
use crate::burrow::model::spider::{LivesIn, Queen};
use crate::burrow::{Spider, SpiderRef};
use crate::content::{CavernKind, MonsterKind, Rulebook};

/// Turns spiders who stayed into giant spiders, a living Queen into an alpha predator, and valuables into tokens.
pub fn convert_spiders_and_loot(
    mut ruin: RuinEntities,
    spiders: Query<(Entity, &Spider, &LivesIn, Has<Queen>)>,
    mut rooms: Query<(&mut Room, Option<&HasLarder>)>,
    mut larders: Query<&mut Larder>,
    page: Res<BurrowMap>,
) {
    for (entity, spider, home, is_queen) in spiders.iter().sort_by_key::<&Spider, _>(|spider| spider.id) {
        let (lair, _) = rooms.get(home.0).expect("rooms outlast spiders");
        let monster = ruin.new_monster(
            if is_queen { MonsterKind::Queen } else { MonsterKind::GiantSpider },
            page.area_of(lair.id).center(),
        );
        ruin.insert_monster(
            entity,
            Monster {
                name: SpiderRef { is_queen, ..spider.to_ref() }.titled_name(),
                spider: Some(spider.id),
                ..monster
            },
        );
    }
    for (mut room, larder) in rooms.iter_mut().sort_by_key::<&Room, _>(|room| room.id) {
        let mut treasures = std::mem::take(&mut room.treasures);
        if let Some(mut larder) = larder.and_then(|larder| larders.get_mut(larder.larder()).ok()) {
            treasures.append(&mut larder.treasures);
        }
        let loot = (0..std::mem::take(&mut room.loot)).map(|_| TokenKind::Loot);
        for kind in treasures.into_iter().map(TokenKind::Treasure).chain(loot) {
            ruin.spawn_token(kind, page.area_of(room.id).center());
        }
    }
}

/// Spawns the monsters and tokens of the newest map features, and kills those whom new lava or plague has reached.
pub fn stock_new_caves(mut ruin: RuinEntities, page: Res<BurrowMap>, rulebook: Res<Rulebook>) {
    for (kind, at) in page.newest_features().filter_map(|feature| Some((feature.kind, feature.area?.center()))) {
        match kind {
            FeatureKind::Cave(CavernKind::Beast, _) => {
                let beast = ruin.new_monster(MonsterKind::PrimordialBeast, at);
                ruin.spawn_monster(beast);
            }
            FeatureKind::Cave(_, gems) => (0..gems).for_each(|_| {
                ruin.spawn_token(TokenKind::Gem, at);
            }),
            FeatureKind::WyrmsDen => {
                let wyrm = ruin.new_monster(MonsterKind::Wyrm, at);
                let wyrm = ruin.spawn_monster(wyrm);
                for _ in 0..rulebook.ages.primordial.hoard {
                    ruin.spawn_token(TokenKind::Hoard, at).insert(TokenCarriedBy(wyrm));
                }
            }
            FeatureKind::Crater => {
                ruin.spawn_token(TokenKind::Star, at + Vec2::Y * 5.0);
            }
            _ => {}
        }
    }
    trigger_monster_event(&mut ruin.commands, MonsterEvent::Settled);
    for (entity, monster) in ruin.all_monsters() {
        if let Some(hazard) = page.new_hazard_near(monster.at) {
            ruin.commands.run_system_cached_with(kill_by_hazard, (entity, hazard));
        }
    }
}

/// Kills a monster, and records which hazard did it.
pub fn kill_by_hazard(In((entity, hazard)): In<(Entity, MapHazard)>, mut ruin: RuinEntities) {
    let monster = ruin.monster(entity).expect("it is alive");
    ruin.kill(entity);
    trigger_monster_event(&mut ruin.commands, MonsterEvent::Perished { monster, hazard });
}
