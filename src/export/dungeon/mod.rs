//! Exports the Leviathan for tabletop play. It is read from a newly begun run, so it is the one that the game plays.

mod diagram;
mod heist_text;
mod layout;
pub mod map;
mod referee_text;
pub mod tabletop;
pub mod text;
mod walls;

use bevy::prelude::*;

use crate::action::components::SiteContents;
use crate::action::site::{Door, Site};
use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::content::{DoorKind, Rulebook};
use crate::leviathan::placed_bequest::PlacedBequest;
use crate::leviathan::sea::DiveParty;
use crate::leviathan::{self, Anatomy};
use crate::rules::Seed;

/// A generated and stocked Leviathan, held in its own ECS world for the exporters to read.
pub(super) struct Dungeon {
    seed: Seed,
    world: World,
    /// Each site's entity, by id.
    sites: Vec<Entity>,
}

impl Dungeon {
    /// Plays the burrow of `spec`, and begins a dive in a new world with no crew washed up.
    pub fn generate(spec: &WorldSpec) -> Self {
        let mut world = std::mem::take(App::new().add_plugins(leviathan::plugin).world_mut());
        // Which of the crew wash up depends on how the scene at sea is played.
        let boarding = DiveParty { survivors: Vec::new(), ..DiveParty::from_skipped_voyage(&spec.seed, &spec.rules) };
        // The watcher's favourite and boons go with one sailor, and are no part of the dungeon.
        let mut bequest = HeadlessBurrow::with_map().bequest(spec);
        (bequest.haunting.favourite, bequest.haunting.boons) = default();
        spec.start_dive(&mut world, bequest, boarding);
        let mut sites = world.query::<(Entity, &Site)>();
        let sites = sites.iter(&world).sort_by_key::<&Site, _>(|site| site.id).map(|(entity, _)| entity).collect();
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
        self.world.get(self.sites[id]).expect("it is a site")
    }

    /// Every organ and wreck, in order of id.
    fn sites(&self) -> impl Iterator<Item = &Site> {
        (0..self.sites.len()).map(|id| self.site(id))
    }

    /// The entities in a site, in the order that they were put there.
    fn entities_in(&self, site: &Site) -> impl Iterator<Item = EntityRef<'_>> {
        let holds = self.world.get::<SiteContents>(self.sites[site.id]);
        holds.into_iter().flat_map(RelationshipTarget::iter).map(|entity| self.world.entity(entity))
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

    /// Describes a door and where it leads, as in "valve to 3 Stomach, one way".
    fn describe_exit(&self, door: &Door) -> String {
        let by = match door.kind {
            DoorKind::Sphincter => "gullet".into(),
            DoorKind::Valve => "valve".into(),
            DoorKind::Hatch => "hole".into(),
            DoorKind::Vein { feet } => format!("{feet} ft vein"),
        };
        match (door.is_passable, door.is_one_way) {
            (false, _) => format!("{by} from {}, no exit", self.title(door.to)),
            (_, true) => format!("{by} to {}, one way", self.title(door.to)),
            _ => format!("{by} to {}", self.title(door.to)),
        }
    }
}
