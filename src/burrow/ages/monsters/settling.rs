//! Spawns the monsters and tokens that are on the map before any wandering monster comes, and kills by hazard.

use bevy::prelude::*;

use super::ruin::{Ruin, tell};
use crate::burrow::map::{FeatureKind, Page};
use crate::burrow::model::doing::{Doing, Hazard};
use crate::burrow::model::larder::{HasLarder, Larder};
use crate::burrow::model::monster::{CarriedBy, Monster, TokenKind};
use crate::burrow::model::room::Room;
use crate::burrow::model::spider::{LivesIn, Queen};
use crate::burrow::{Spider, Who};
use crate::content::{Cavern, MonsterKind, Rulebook};

/// Turns spiders who stayed into giant spiders, a living Queen into an alpha predator, and valuables into tokens.
pub fn inherit(
    mut ruin: Ruin,
    spiders: Query<(Entity, &Spider, &LivesIn, Has<Queen>)>,
    mut rooms: Query<(&mut Room, Option<&HasLarder>)>,
    mut larders: Query<&mut Larder>,
    page: Res<Page>,
) {
    for (entity, spider, home, is_queen) in spiders.iter().sort_by_key::<&Spider, _>(|spider| spider.id) {
        let (lair, _) = rooms.get(home.0).expect("rooms outlast spiders");
        let monster = ruin
            .make(if is_queen { MonsterKind::Queen } else { MonsterKind::GiantSpider }, page.area_of(lair.id).center());
        ruin.embody(
            entity,
            Monster { name: Who { is_queen, ..spider.who() }.styled(), spider: Some(spider.id), ..monster },
        );
    }
    for (mut room, larder) in rooms.iter_mut().sort_by_key::<&Room, _>(|room| room.id) {
        let mut treasures = std::mem::take(&mut room.treasures);
        if let Some(mut larder) = larder.and_then(|larder| larders.get_mut(larder.larder()).ok()) {
            treasures.append(&mut larder.treasures);
        }
        let loot = (0..std::mem::take(&mut room.loot)).map(|_| TokenKind::Loot);
        for kind in treasures.into_iter().map(TokenKind::Treasure).chain(loot) {
            ruin.token(kind, page.area_of(room.id).center());
        }
    }
}

/// Spawns the monsters and tokens of the newest map features, and kills those whom new lava or plague has reached.
pub fn fill_the_new_caves(mut ruin: Ruin, page: Res<Page>, rulebook: Res<Rulebook>) {
    for (kind, at) in page.newest_features().filter_map(|feature| Some((feature.kind, feature.area?.center()))) {
        match kind {
            FeatureKind::Cave(Cavern::Beast, _) => {
                let beast = ruin.make(MonsterKind::PrimordialBeast, at);
                ruin.spawn(beast);
            }
            FeatureKind::Cave(_, gems) => (0..gems).for_each(|_| {
                ruin.token(TokenKind::Gem, at);
            }),
            FeatureKind::WyrmsDen => {
                let wyrm = ruin.make(MonsterKind::Wyrm, at);
                let wyrm = ruin.spawn(wyrm);
                for _ in 0..rulebook.ages.primordial.hoard {
                    ruin.token(TokenKind::Hoard, at).insert(CarriedBy(wyrm));
                }
            }
            FeatureKind::Crater => {
                ruin.token(TokenKind::Star, at + Vec2::Y * 5.0);
            }
            _ => {}
        }
    }
    tell(&mut ruin.commands, Doing::Settled);
    for (entity, monster) in ruin.everyone() {
        if let Some(hazard) = page.new_hazard_near(monster.at) {
            ruin.commands.run_system_cached_with(perish, (entity, hazard));
        }
    }
}

/// Kills a monster, and records which hazard did it.
pub fn perish(In((entity, hazard)): In<(Entity, Hazard)>, mut ruin: Ruin) {
    let monster = ruin.monster(entity).expect("it is alive");
    ruin.kill(entity);
    tell(&mut ruin.commands, Doing::Perished { monster, hazard });
}
