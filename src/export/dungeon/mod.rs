//! Exports the Leviathan for tabletop play. It is read from a newly begun run, so it is the one that the game plays.

mod contents;
mod diagram;
mod heist_text;
mod landings;
mod layout;
pub mod map;
mod painting;
mod plan;
mod referee_text;
#[cfg(test)]
mod tests;
pub mod text;

use bevy::prelude::*;

use super::ExportError;
use super::document::Line;
use crate::action::components::SiteContents;
use crate::action::site::{Door, Site};
use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::content::{CreatureId, DoorKind, FeatureDef, Rulebook, SiteKind};
use crate::leviathan::features::cache::Cache;
use crate::leviathan::placed_bequest::PlacedBequest;
use crate::leviathan::placing::TreasureIndex;
use crate::leviathan::sea::DiveParty;
use crate::leviathan::{self, Anatomy};
use crate::rules::Seed;

/// A generated and stocked Leviathan, held in its own ECS world for the exporters to read.
pub(super) struct Dungeon {
    seed: Seed,
    world: World,
    /// By id: each site's entity, and the site with a landing beyond each door.
    sites: Vec<(Entity, Site)>,
}

impl Dungeon {
    /// Plays the burrow of `spec`, and begins a dive in a new world with no crew washed up.
    pub fn generate(spec: &WorldSpec) -> Self {
        let mut world = std::mem::take(App::new().add_plugins(leviathan::plugin).world_mut());
        // Which of the crew wash up depends on how the scene at sea is played.
        let boarding = DiveParty { survivors: Vec::new(), ..DiveParty::from_skipped_chase(&spec.seed, &spec.rules) };
        // The watcher's favourite and boons go with one sailor, and are no part of the dungeon.
        let mut bequest = HeadlessBurrow::with_map().bequest(spec);
        (bequest.haunting.favourite, bequest.haunting.boons) = default();
        spec.start_dive(&mut world, bequest, boarding);
        let mut sites = world.query::<(Entity, &Site)>();
        let sites = sites.iter(&world).sort_by_key::<&Site, _>(|site| site.id);
        let sites = sites.map(|(entity, site)| (entity, landings::with_landings(site))).collect();
        Self { seed: spec.seed.clone(), world, sites }
    }

    /// The rules that the Leviathan was generated under.
    fn rulebook(&self) -> &Rulebook {
        self.world.resource()
    }

    /// The Leviathan's rolled organs and passages.
    fn anatomy(&self) -> &Anatomy {
        self.world.resource()
    }

    /// The burrow's relics and emigrants, with the organs that they were placed in.
    fn placed_bequest(&self) -> &PlacedBequest {
        self.world.resource()
    }

    /// The organ or wreck with that id.
    fn site(&self, id: usize) -> &Site {
        &self.sites[id].1
    }

    /// Every organ and wreck, in order of id.
    fn sites(&self) -> impl Iterator<Item = &Site> {
        self.sites.iter().map(|(_, site)| site)
    }

    /// The organ with that id, and then any wreck in it.
    fn organ_and_wrecks(&self, id: usize) -> Vec<&Site> {
        let is_its_wreck = |site: &Site| matches!(site.place, SiteKind::Wreck(_)) && site.doors[0].to == id;
        self.sites().filter(|site| site.id == id || is_its_wreck(site)).collect()
    }

    /// The sites to show: those of the organ with this number in the key, or else all.
    fn shown_sites(&self, organ: Option<usize>) -> Result<Vec<&Site>, ExportError> {
        match (organ, self.anatomy().organs.len()) {
            (None, _) => Ok(self.sites().collect()),
            (Some(asked), count) if (1..=count).contains(&asked) => Ok(self.organ_and_wrecks(asked - 1)),
            (Some(asked), count) => Err(ExportError::NoSuchOrgan { asked, count }),
        }
    }

    /// The entities in a site, in the order that they were put there.
    fn entities_in(&self, site: &Site) -> impl Iterator<Item = EntityRef<'_>> {
        let holds = self.world.get::<SiteContents>(self.sites[site.id].0);
        holds.into_iter().flat_map(RelationshipTarget::iter).map(|entity| self.world.entity(entity))
    }

    /// The feature that an entity is the cache of. Caches that no organ draws are the sailor's own kit, and have none.
    fn feature_of(&self, thing: EntityRef) -> Option<&FeatureDef> {
        Some(&self.rulebook().features[&thing.get::<Cache>()?.feature]).filter(|feature| !feature.organs.is_empty())
    }

    /// Whether a treasure in a site is inside a mimic.
    fn is_a_mimic(&self, site: &Site, thing: EntityRef) -> bool {
        let organ = self.anatomy().organs.get(site.id).unwrap_or_else(|| &self.anatomy().organs[site.doors[0].to]);
        let squatter = thing.get().and_then(|&TreasureIndex(index)| organ.contents.treasures[index].squatter);
        squatter.is_some_and(|band| band.species == CreatureId::MIMIC)
    }

    /// A site's number in the key. Organs count from 1, and a wreck takes its organ's number and an "a".
    fn key_number(&self, id: usize) -> String {
        if id < self.anatomy().organs.len() {
            (id + 1).to_string()
        } else {
            format!("{}a", self.site(id).doors[0].to + 1)
        }
    }

    /// A site's key number and name, as in "3 Stomach".
    fn title(&self, id: usize) -> String {
        format!("{} {}", self.key_number(id), self.site(id).place.name())
    }

    /// A site's title, linked to its entry.
    fn link(&self, id: usize) -> Line {
        Line::link(self.key_number(id), self.title(id))
    }

    /// The words before and after the place that a door leads to, as in "valve to " and ", one way".
    fn exit_words(door: &Door) -> (String, &'static str) {
        let by = match door.kind {
            DoorKind::Sphincter => "gullet".into(),
            DoorKind::Valve => "valve".into(),
            DoorKind::Hatch => "hole".into(),
            DoorKind::Vein { feet } => format!("{feet} ft vein"),
        };
        match (door.is_passable, door.is_one_way) {
            (false, _) => (by + " from ", ", no exit"),
            (_, true) => (by + " to ", ", one way"),
            _ => (by + " to ", ""),
        }
    }
}
