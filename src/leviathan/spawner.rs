//! Spawns groups of creatures in the course of a dive.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::action::ai::spawn::CreatureSpawn;
use crate::action::components::{BodyCounter, GameplayRng};
use crate::action::site::Site;
use crate::content::{Encounter, Rulebook};

/// System parameter that rolls an encounter's numbers and spawns it, awake.
#[derive(SystemParam)]
pub struct EncounterSpawner<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub sites: Query<'w, 's, (Entity, &'static Site)>,
    pub luck: ResMut<'w, GameplayRng>,
    pub rulebook: Res<'w, Rulebook>,
    bodies: ResMut<'w, BodyCounter>,
}

impl EncounterSpawner<'_, '_> {
    /// Spawns an encounter round a point in a site, and returns its group and its members.
    pub fn spawn(&mut self, Encounter { species, count }: Encounter, place: Entity, at: Vec2) -> (Entity, Vec<Entity>) {
        let (_, site) = self.sites.get(place).expect("creatures are spawned in a site");
        let spawn = CreatureSpawn { species, count: self.luck.roll(count), place, at, is_stocked: false };
        let def = &self.rulebook.bestiary[&species];
        spawn.spawn_with_def(def, &mut self.commands, site, &mut self.bodies, &self.rulebook, &mut self.luck)
    }

    /// Spawns an encounter about `tiles` from a point and in sight of it, and returns its members.
    pub fn spawn_near(&mut self, encounter: Encounter, place: Entity, near: Vec2, tiles: f32) -> Vec<Entity> {
        let (_, site) = self.sites.get(place).expect("creatures are spawned in a site");
        let area = Rect::from_center_half_size(near, Vec2::splat(tiles + 2.0));
        let merit = |at: Vec2| 20.0 * f32::from(site.is_in_sight(near, at)) - (at.distance(near) - tiles).abs();
        let at = site.find_open_spot_in(area, &mut self.luck, merit);
        self.spawn(encounter, place, at).1
    }
}
