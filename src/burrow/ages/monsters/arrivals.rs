//! Wandering monsters arrive, three at a time.

use bevy::prelude::*;

use super::fight::resolve_monster_fight;
use super::ruin::{CONTACT_DISTANCE, RuinEntities, trigger_monster_event};
use crate::burrow::map::{BurrowMap, SURFACE_Y};
use crate::burrow::model::monster::Monster;
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::model::rng::{CosmeticRng, RulesRng};
use crate::burrow::{BurrowState, Era, RoomKind};
use crate::content::Rulebook;

/// Brings in a band of monsters in the first year, and by chance in later years.
pub fn roll_monster_arrivals(
    mut commands: Commands,
    mut rng: ResMut<RulesRng>,
    age: Res<BurrowState>,
    rulebook: Res<Rulebook>,
) {
    let rules = &rulebook.ages.monsters;
    if age.era == Era::Monsters(1) || rng.chance("band", rules.later_bands) {
        (0..rules.band).for_each(|place| commands.run_system_cached_with(spawn_arriving_monster, place == 0));
    }
}

/// Rolls and spawns one wandering monster. A band's first comes through the Web of Worlds, if there is one.
/// Ruling: it stops in a room or a tunnel of the burrow that would not kill it.
fn spawn_arriving_monster(
    In(is_first): In<bool>,
    mut ruin: RuinEntities,
    (mut rng, mut fancy): (ResMut<RulesRng>, ResMut<CosmeticRng>),
    (page, rulebook): (Res<BurrowMap>, Res<Rulebook>),
) {
    let kinds = &rulebook.ages.monsters.kinds;
    let roll = rng.roll("monster", kinds.die());
    let web = page.digs.iter().find(|dig| is_first && dig.kind == RoomKind::WebOfWorlds).map(|dig| dig.area.center());
    let digs = page.digs.iter().filter(|dig| dig.kind != RoomKind::Haunt);
    let mut spots: Vec<Vec2> =
        digs.flat_map(|dig| [dig.area.center(), dig.tunnel.path[dig.tunnel.path.len() / 2]]).collect();
    let is_safe = |spot: &Vec2| spot.y > SURFACE_Y + 2.0 && page.hazard_at(*spot).is_none();
    if spots.iter().any(is_safe) {
        spots.retain(is_safe);
    }
    let at = web.unwrap_or_else(|| *fancy.pick(&spots));

    let mut monster = ruin.new_monster(*kinds.row(roll), at);
    if web.is_some() {
        monster =
            Monster { name: format!("the extra-planar {}", monster.kind.name()), is_extraplanar: true, ..monster };
    }
    let host = ruin.all_monsters().into_iter().find(|(_, other)| other.at.distance(at) < CONTACT_DISTANCE);
    let entity = ruin.spawn_monster(monster.clone());
    trigger_monster_event(&mut ruin.commands, MonsterEvent::Arrived { monster, roll });
    if let Some(hazard) = page.hazard_at(at) {
        ruin.commands.run_system_cached_with(super::stocking::kill_by_hazard, (entity, hazard));
    } else if let Some((host, _)) = host {
        ruin.commands.run_system_cached_with(resolve_monster_fight, [entity, host]);
    }
}
