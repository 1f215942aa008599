//! Wandering monsters arrive, three at a time.

use bevy::prelude::*;

use super::meeting::meet;
use super::ruin::{NEAR, Ruin, tell};
use crate::burrow::map::{Page, SURFACE};
use crate::burrow::model::doing::Doing;
use crate::burrow::model::monster::Monster;
use crate::burrow::model::rng::{Fancy, RulesRng};
use crate::burrow::{Age, Era, RoomKind};
use crate::content::Rulebook;

/// Brings in a band of monsters in the first year, and by chance in later years.
pub fn admit_a_band(mut commands: Commands, mut rng: ResMut<RulesRng>, age: Res<Age>, rulebook: Res<Rulebook>) {
    let rules = &rulebook.ages.monsters;
    if age.era == Era::Monsters(1) || rng.chance("band", rules.later_bands) {
        (0..rules.band).for_each(|place| commands.run_system_cached_with(arrive, place == 0));
    }
}

/// Rolls and spawns one wandering monster. A band's first comes through the Web of Worlds, if there is one.
/// Ruling: it stops in a room or a tunnel of the burrow that would not kill it.
fn arrive(
    In(is_first): In<bool>,
    mut ruin: Ruin,
    (mut rng, mut fancy): (ResMut<RulesRng>, ResMut<Fancy>),
    (page, rulebook): (Res<Page>, Res<Rulebook>),
) {
    let kinds = &rulebook.ages.monsters.kinds;
    let roll = rng.roll("monster", kinds.die());
    let web = page.digs.iter().find(|dig| is_first && dig.kind == RoomKind::WebOfWorlds).map(|dig| dig.area.center());
    let digs = page.digs.iter().filter(|dig| dig.kind != RoomKind::Haunt);
    let mut spots: Vec<Vec2> =
        digs.flat_map(|dig| [dig.area.center(), dig.tunnel.path[dig.tunnel.path.len() / 2]]).collect();
    let is_safe = |spot: &Vec2| spot.y > SURFACE + 2.0 && page.hazard_at(*spot).is_none();
    if spots.iter().any(is_safe) {
        spots.retain(is_safe);
    }
    let at = web.unwrap_or_else(|| *fancy.pick(&spots));

    let mut monster = ruin.make(*kinds.row(roll), at);
    if web.is_some() {
        monster =
            Monster { name: format!("the extra-planar {}", monster.kind.name()), is_extraplanar: true, ..monster };
    }
    let host = ruin.everyone().into_iter().find(|(_, other)| other.at.distance(at) < NEAR);
    let entity = ruin.spawn(monster.clone());
    tell(&mut ruin.commands, Doing::Arrived { monster, roll });
    if let Some(hazard) = page.hazard_at(at) {
        ruin.commands.run_system_cached_with(super::settling::perish, (entity, hazard));
    } else if let Some((host, _)) = host {
        ruin.commands.run_system_cached_with(meet, [entity, host]);
    }
}
