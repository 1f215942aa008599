//! Sets the scenes of Act II.

use bevy::prelude::*;

use crate::game::input::{Action, Asked};
use crate::leviathan::creatures::{self, Creature, Muster};
use crate::leviathan::doors::Visited;
use crate::leviathan::explorer::Explorer;
use crate::leviathan::movement::{Inside, Position};
use crate::leviathan::organs::Organ;
use crate::leviathan::outcome::Outcome;
use crate::leviathan::stocking::Band;
use crate::leviathan::swim::Swimming;
use crate::leviathan::{Anatomy, Site};
use crate::rules::book::{OrganKind, Species};
use crate::rules::{Dice, Rulebook, Seed};

#[derive(Clone, Copy)]
pub enum Act2 {
    Organ(OrganKind),
    Creatures,
    Map,
    Swim,
    Ending,
}

impl Act2 {
    pub(super) fn is_in(self, seed: &Seed) -> bool {
        let Self::Organ(kind) = self else { return true };
        Anatomy::roll(seed, Rulebook::standard()).organs.iter().any(|organ| organ.kind == kind)
    }

    /// Returns the seconds to let it play.
    pub(super) fn set(self, world: &mut World) -> f32 {
        match self {
            Self::Organ(kind) => {
                enter(world, kind);
            }
            Self::Creatures => muster_one_of_each(world),
            Self::Map => {
                let organs: Vec<Entity> = world.query_filtered::<Entity, With<Organ>>().iter(world).collect();
                world.insert_batch(organs.into_iter().map(|organ| (organ, Visited)));
                world.resource_mut::<Asked>().push(Action::Map);
            }
            Self::Swim => {
                explorer(world).remove::<Inside>().insert(Swimming { depth: 18.0, came_out_at: 30.0 });
            }
            Self::Ending => {
                explorer(world).remove::<Inside>().insert(Swimming { depth: 0.0, came_out_at: 60.0 });
                world.insert_resource(Outcome::Escaped);
                return 1.7;
            }
        }
        0.8
    }
}

fn explorer(world: &mut World) -> EntityWorldMut<'_> {
    let explorer = world.query_filtered::<Entity, With<Explorer>>().single(world).expect("the dive has begun");
    world.entity_mut(explorer)
}

/// Stands the explorer near the organ's creatures if it has any, or else near its middle.
fn enter(world: &mut World, kind: OrganKind) -> (Entity, Site, Vec2) {
    let id = world.resource::<Anatomy>().first(kind);
    let mut organs = world.query::<(Entity, &Organ, &Site)>();
    let (organ, _, site) = organs.iter(world).find(|(_, organ, _)| organ.id == id).expect("every organ is carved");
    let site = site.clone();
    let mut creatures = world.query_filtered::<(&Position, &Inside), With<Creature>>();
    let foe = creatures.iter(world).find(|(_, inside)| inside.0 == organ).map(|(position, _)| position.0);
    let merit = |at: Vec2| {
        foe.map_or(0.0, |foe| -3.0 * (foe.distance(at) - 7.0).abs()) - (at * Vec2::new(1.0, 2.0)).length()
            + 2.0 * site.clearance(at).min(4.0)
    };
    let at = site.find_place(&mut Dice::new(0), merit);
    explorer(world).insert((Inside(organ), Position(at)));
    (organ, site, at)
}

fn muster_one_of_each(world: &mut World) {
    let (organ, site, at) = enter(world, OrganKind::Stomach);
    let dice = &mut Dice::new(0);
    let away = at.x.signum();
    let bands = [
        (Species::GiantTapeworm, 1, (4.0, 4.5)),
        (Species::GiantIsopod, 14, (11.0, -6.0)),
        (Species::CrazedSailor, 2, (12.0, 4.0)),
    ];
    for (index, (species, count, offset)) in (1..).zip(bands) {
        let band = Band { species, count, dead: false, in_wreck: false };
        let muster =
            Muster { band, organ, at: at + Vec2::from(offset) * Vec2::new(away, 1.0), first_number: 1000 * index };
        creatures::spawn(&mut world.commands(), muster, &site, Rulebook::standard(), dice);
    }
    world.flush();
}
