//! What each year brings: wanderers, a group or a special feature.

use bevy::prelude::*;

use super::Ruin;
use super::ruin::CONTACT_DISTANCE;
use crate::burrow::map::{BEAD, FINGER, SURFACE_Y};
use crate::burrow::model::monster::{Monster, Territory};
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::{BurrowState, Era, RoomKind};
use crate::content::{GroupRules, MonsterKind, MonsterRole, MonsterRules, Newcomer};

/// Picks one sort of group's rules out of the age's.
pub(super) type GroupTable = fn(&MonsterRules) -> &GroupRules;

/// Brings a castle, delvers, breeders and an alpha predator in the first year, and rolls for each later one.
pub fn roll_arrivals(world: &mut World) {
    let is_first_year = world.resource::<BurrowState>().era == Era::Monsters(1);
    let mut ruin = Ruin(world);
    if is_first_year {
        let groups: [GroupTable; 4] = [|it| &it.castle, |it| &it.delvers, |it| &it.breeders, |it| &it.alphas];
        return groups.into_iter().for_each(|group| ruin.bring_group(group));
    }
    let (wanderers, band) = (ruin.rules().later_bands, ruin.rules().band);
    if ruin.rng().chance("band", wanderers) {
        return (0..band).for_each(|place| ruin.bring_wanderer(place == 0));
    }
    match ruin.roll_on("newcomer", |rules| &rules.newcomers).1 {
        Newcomer::Delvers => ruin.bring_group(|rules| &rules.delvers),
        Newcomer::Breeders => ruin.bring_group(|rules| &rules.breeders),
        Newcomer::Alpha => ruin.bring_group(|rules| &rules.alphas),
        Newcomer::Landmark => ruin.add_landmark(),
        Newcomer::Adventurers if ruin.groups().len() >= ruin.rules().groups_for_adventurers => {
            ruin.bring_group(|rules| &rules.adventurers)
        }
        Newcomer::Adventurers => {}
    }
}

impl Ruin<'_> {
    /// Rolls a group's kind and size, and settles it with its loot.
    pub(super) fn bring_group(&mut self, table: GroupTable) {
        let (roll, kind) = self.roll_on("group", |rules| &table(rules).kinds);
        let GroupRules { starting_people, starting_loot, .. } = *table(self.rules());
        let population = self.rng().roll("people", starting_people).max(1);
        let at = match kind.role() {
            MonsterRole::Castle => self.castle_site(),
            MonsterRole::Adventurers => self.map().forest_floor(0.0),
            _ => self.empty_room(),
        };
        let holds_ground = matches!(kind.role(), MonsterRole::Delvers | MonsterRole::Breeders | MonsterRole::Temple);
        let territory = if holds_ground { Territory::around(at) } else { default() };
        let is_second = self.groups().iter().any(|(_, other)| other.kind == kind);
        let name = format!("the {}{}", if is_second { "new " } else { "" }, kind.name());
        let monster = Monster { name, population, territory, ..self.new_monster(kind, at) };
        let group = self.spawn_monster(monster);
        self.give_loot(group, if kind == MonsterKind::Dragon { self.rules().dragon_loot } else { starting_loot });
        if kind.role() == MonsterRole::Castle {
            self.lay_out_farms(group);
        }
        self.report(MonsterEvent::Arrived { monster: self.monster(group), roll });
    }

    /// Picks the middle of a safe room of the spiders'. Ruling: it has no loot, and no near neighbour, if any is so.
    pub(super) fn empty_room(&mut self) -> Vec2 {
        let (monsters, tokens) = (self.all_monsters(), self.loose_token_places());
        self.search(|map, dice| {
            let rooms = map.digs.iter().filter(|dig| dig.kind != RoomKind::Haunt).map(|dig| dig.area.center());
            let merit = |at: Vec2| {
                let elbow_room = monsters.iter().map(|(_, other)| other.at.distance(at)).fold(FINGER, f32::min);
                let loot = tokens.iter().filter(|token| token.distance(at) < 1.5 * BEAD).count();
                let danger = if map.hazard_at(at).is_some() { 1000.0 } else { 0.0 };
                (elbow_room + dice.between(0.0, 14.0) - 16.0 * loot as f32 - danger, at)
            };
            rooms.map(merit).max_by(|a, b| a.0.total_cmp(&b.0)).expect("the founders had lairs").1
        })
    }

    /// Rolls and spawns one wanderer. A band's first comes through the Web of Worlds, if there is one.
    /// Ruling: it stops in a room or a tunnel of the burrow that would not kill it.
    fn bring_wanderer(&mut self, is_first: bool) {
        let (roll, kind) = self.roll_on("monster", |rules| &rules.kinds);
        let web = self
            .map()
            .digs
            .iter()
            .find(|dig| is_first && dig.kind == RoomKind::WebOfWorlds)
            .map(|dig| dig.area.center());
        let at = web.unwrap_or_else(|| {
            self.search(|map, dice| {
                let digs = map.digs.iter().filter(|dig| dig.kind != RoomKind::Haunt);
                let mut spots = Vec::from_iter(
                    digs.flat_map(|dig| [dig.area.center(), dig.tunnel.path[dig.tunnel.path.len() / 2]]),
                );
                let is_safe = |spot: &Vec2| spot.y > SURFACE_Y + 2.0 && map.hazard_at(*spot).is_none();
                if spots.iter().any(is_safe) {
                    spots.retain(is_safe);
                }
                *dice.pick(&spots)
            })
        });

        let mut monster = self.new_monster(kind, at);
        if web.is_some() {
            monster = Monster { name: format!("the extra-planar {}", kind.name()), is_extraplanar: true, ..monster };
        }
        let host = self.all_monsters().into_iter().find(|(_, other)| other.at.distance(at) < CONTACT_DISTANCE);
        let entity = self.spawn_monster(monster.clone());
        self.report(MonsterEvent::Arrived { monster, roll });
        if let Some(hazard) = self.map().hazard_at(at) {
            self.kill_by_hazard(entity, hazard);
        } else if let Some((host, _)) = host {
            self.resolve_conflict([entity, host]);
        }
    }
}
