//! Spawns a group of creatures from their definition.

use bevy::prelude::*;

use super::creature::{Creature, CreatureGroup, MemberOf, Peaceful};
use crate::action::breath::Breath;
use crate::action::combat::attack_roll::Defence;
use crate::action::combat::conditions::SavingThrow;
use crate::action::components::{BodyCounter, Dormant, Facing, Flying, HomeSite, Immobile, InSite, Position};
use crate::action::health::Health;
use crate::action::movement::CROWD_SPACING;
use crate::action::site::Site;
use crate::content::{CreatureDef, CreatureId, Habit, Rulebook};
use crate::rules::Dice;

/// Describes a group of creatures to spawn: their kind, number, site and position.
#[derive(Clone, Copy)]
pub struct CreatureSpawn {
    pub species: CreatureId,
    pub count: u32,
    /// The site's entity.
    pub place: Entity,
    pub at: Vec2,
    /// Whether they start [`Dormant`], with this site as their [`HomeSite`].
    pub is_stocked: bool,
}

impl CreatureSpawn {
    /// Spawns the creatures from their definition in the bestiary, and returns the group's entity.
    pub fn spawn(
        self,
        commands: &mut Commands,
        site: &Site,
        census: &mut BodyCounter,
        rulebook: &Rulebook,
        dice: &mut Dice,
    ) -> Entity {
        self.spawn_with_def(&rulebook.bestiary[&self.species], commands, site, census, rulebook, dice).0
    }

    /// Spawns the creatures from the given definition, and returns the group's entity and its members.
    pub fn spawn_with_def(
        self,
        line: &CreatureDef,
        commands: &mut Commands,
        site: &Site,
        census: &mut BodyCounter,
        rulebook: &Rulebook,
        dice: &mut Dice,
    ) -> (Entity, Vec<Entity>) {
        let (species, fighting, mut members) = (self.species, line.fighting, Vec::new());
        let group = commands.spawn(CreatureGroup { mustered: self.count as usize, has_fought: false }).id();
        for index in 0..self.count {
            let hd = dice.roll(line.hd.dice);
            let hit_points = line.hd.hit_points(hd, |sides| dice.d(sides));
            let body = census.next_body(fighting.radius);
            // A sunflower's spiral spaces any number evenly.
            let heading = Vec2::from_angle(index as f32 * 2.4);
            let rings = if index == 0 { 0.0 } else { (index as f32 + 1.5).sqrt() };
            let spread = site.raycast(self.at, heading, rings * (fighting.radius + CROWD_SPACING));
            let at = if line.mv == 0 {
                self.at
            } else {
                site.push_out_of_walls(self.at + heading * spread, body.wall_collision_radius())
            };
            let mut creature = commands.spawn((
                Creature { species, hd, fighting, look: dice.next_u64(), attacks_made: 0 },
                (Health::full(hit_points), Defence(line.def), SavingThrow(line.sv)),
                (body, Position(at), Facing(dice.direction()), InSite(self.place), MemberOf(group)),
            ));
            creature
                .insert_if((Dormant, HomeSite(self.place)), || self.is_stocked)
                .insert_if(Immobile, || line.mv == 0)
                .insert_if(Flying, || line.has_habit(Habit::Flies))
                .insert_if(Peaceful, || line.has_habit(Habit::Peaceful));
            if line.breathes_air {
                creature.insert(Breath::full(dice.roll(rulebook.play.explorer.con)));
            }
            members.push(creature.id());
        }
        (group, members)
    }
}
