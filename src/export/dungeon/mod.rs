//! The Leviathan for the table. It is read from a run that has just begun, so it is the one that the game plays.

mod diagram;
mod layout;
mod lore;
pub mod map;
pub mod tabletop;
pub mod text;
mod walls;

use bevy::prelude::*;

use crate::action::components::Holds;
use crate::action::level::{Door, Site};
use crate::campaign::{Historian, WorldSpec};
use crate::content::{DoorKind, Rulebook};
use crate::leviathan::legacy::Thread;
use crate::leviathan::sea::Boarding;
use crate::leviathan::{self, Anatomy};
use crate::rules::Seed;

pub(super) struct Dungeon {
    seed: Seed,
    world: World,
    /// By id.
    sites: Vec<Entity>,
}

impl Dungeon {
    pub fn of(spec: &WorldSpec) -> Self {
        let mut world = std::mem::take(App::new().add_plugins(leviathan::plugin).world_mut());
        // Which of the crew wash up depends on how the scene at sea is played.
        let boarding = Boarding { survivors: Vec::new(), ..Boarding::skipping(&spec.seed, &spec.rules) };
        spec.dive(&mut world, Historian::thorough().bequest(spec), boarding);
        let mut sites = world.query::<(Entity, &Site)>();
        let sites = sites.iter(&world).sort_by_key::<&Site, _>(|site| site.id).map(|(entity, _)| entity).collect();
        Self { seed: spec.seed.clone(), world, sites }
    }

    fn rulebook(&self) -> &Rulebook {
        self.world.resource()
    }

    fn anatomy(&self) -> &Anatomy {
        self.world.resource()
    }

    fn thread(&self) -> &Thread {
        self.world.resource()
    }

    fn site(&self, id: usize) -> &Site {
        self.world.get(self.sites[id]).expect("it is a site")
    }

    fn sites(&self) -> impl Iterator<Item = &Site> {
        (0..self.sites.len()).map(|id| self.site(id))
    }

    /// What is in a site, in the order that it was put there.
    fn held(&self, site: &Site) -> impl Iterator<Item = EntityRef<'_>> {
        let holds = self.world.get::<Holds>(self.sites[site.id]);
        holds.into_iter().flat_map(RelationshipTarget::iter).map(|entity| self.world.entity(entity))
    }

    /// Organs count from 1, and a wreck takes its organ's number and an "a".
    fn number(&self, id: usize) -> String {
        if id < self.anatomy().organs.len() {
            (id + 1).to_string()
        } else {
            format!("{}a", self.site(id).doors[0].to + 1)
        }
    }

    fn title(&self, id: usize) -> String {
        format!("{} {}", self.number(id), self.site(id).place.name())
    }

    fn exit(&self, door: &Door) -> String {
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
