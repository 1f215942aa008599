//! Picks each organ's feature, and spawns its parts.

use bevy::prelude::*;

use super::cache::Cache;
use super::patch::FloorPatch;
use super::vents::Vents;
use crate::action::ai::creature::Sleeping;
use crate::action::ai::spawn::CreatureSpawn;
use crate::action::air_supply::DeepWater;
use crate::action::combat::attack_roll::Defence;
use crate::action::components::{InSite, Position};
use crate::action::site::Site;
use crate::content::{Encounter, FeatureId, Opening, OrganKind, PatchKind, Rulebook};
use crate::leviathan::anatomy::Anatomy;
use crate::leviathan::placing::ContentPlacer;
use crate::rules::{Dice, Seed};

/// A feature that is written for more kinds of organ than this is not local to any.
const MOST_LOCAL_ORGANS: usize = 2;

/// Picks each organ's feature, by id. None comes twice, and an organ goes without only if none is left.
pub fn roll_features(anatomy: &Anatomy, seed: &Seed, rulebook: &Rulebook) -> Vec<Option<FeatureId>> {
    let mut dice = seed.dice("features");
    let mut unused: Vec<(FeatureId, &[OrganKind])> =
        rulebook.features.iter().filter(|(_, def)| !def.is_a_stall).map(|(id, def)| (*id, &def.organs[..])).collect();
    unused.retain(|(_, organs)| !organs.is_empty());
    let features = anatomy.organs.iter().map(|organ| {
        let wants_local = dice.chance(rulebook.play.features.local);
        let misfit =
            |organs: &[OrganKind]| (!organs.contains(&organ.kind), (organs.len() <= MOST_LOCAL_ORGANS) != wants_local);
        let best = unused.iter().map(|(_, organs)| misfit(organs)).min()?;
        let fitting: Vec<usize> = (0..unused.len()).filter(|&index| misfit(unused[index].1) == best).collect();
        Some(unused.remove(*dice.pick(&fitting)).0)
    });
    features.collect()
}

impl ContentPlacer<'_> {
    /// Spawns a site's feature where there is room for it, away from the doors and the other contents.
    pub fn place_feature(&mut self, commands: &mut Commands, place: Entity, site: &Site, id: FeatureId) {
        let at = self.reserve_arena(site);
        self.spawn_feature(commands, place, site, id, at);
    }

    /// Spawns the stalls that stand in this organ, with dice of their own so that they move nothing else.
    pub fn place_stalls(&mut self, commands: &mut Commands, place: Entity, site: &Site, anatomy: &Anatomy) {
        let usual = std::mem::replace(&mut self.dice, Dice::new(site.look.rotate_left(1)));
        let is_here = |kind: &OrganKind| {
            anatomy.organs.iter().find(|organ| organ.kind == *kind).is_some_and(|organ| organ.id == site.id)
        };
        for (&id, _) in
            self.rulebook.features.iter().filter(|(_, def)| def.is_a_stall && def.organs.iter().any(is_here))
        {
            self.place_feature(commands, place, site, id);
        }
        self.dice = usual;
    }

    /// Spawns a feature's cache at `at`, with its patch, vents and sleepers.
    pub fn spawn_feature(&mut self, commands: &mut Commands, place: Entity, site: &Site, id: FeatureId, at: Vec2) {
        let def = &self.rulebook.features[&id];
        commands
            .spawn((Cache { feature: id, progress: 0.0, is_being_worked: false }, Position(at), InSite(place)))
            .insert_if(Defence(0), || matches!(def.opens, Opening::Cut(_)))
            .insert_if(Vents(id), || def.vents.is_some());
        if let Some(patch) = def.patch {
            let is_deep = matches!(patch.kind, PatchKind::Sump | PatchKind::Undertow);
            commands
                .spawn((FloorPatch(patch), Position(at), InSite(place)))
                .insert_if(DeepWater { radius: patch.radius }, || is_deep);
        }
        if let Some(Encounter { species, count }) = def.sleepers {
            let bed = site.push_out_of_walls(at + self.dice.direction() * 3.0, 1.5);
            let spawn = CreatureSpawn { species, count: self.dice.roll(count), place, at: bed, is_stocked: true };
            let group = spawn.spawn(commands, site, &mut self.census, self.rulebook, &mut self.dice);
            commands.entity(group).insert(Sleeping::at(place, at, self.rulebook.play.sleep.radius, false));
        }
    }
}
