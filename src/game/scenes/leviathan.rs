//! Sets up the screenshot scenes of Act II.

use bevy::prelude::*;

use crate::action::ai::creature::Creature;
use crate::action::ai::spawn::Muster;
use crate::action::clock::{Clock, TICK};
use crate::action::components::{Dormant, Facing, Inside, Position};
use crate::action::items::inventory::CarriedBy;
use crate::action::items::loot::Loot;
use crate::action::items::torches::Torch;
use crate::action::level::Site;
use crate::action::outcome::Outcome;
use crate::campaign::{Historian, WorldSpec};
use crate::content::{OrganKind, Place, Rulebook, Species};
use crate::game::Screen;
use crate::game::arranging::{enter, explorer, melee, muster};
use crate::game::input::Asked;
use crate::game::input_action::Action;
use crate::game::modes::{Pacing, SeaPhase};
use crate::leviathan::bequest::Emigrant;
use crate::leviathan::exploration::Visited;
use crate::leviathan::sea::{Order, Voyage};
use crate::leviathan::swim::Swimming;
use crate::leviathan::{Anatomy, carving};
use crate::rules::despawn_all;

/// A moment of Act II that `silkmaw shot` can capture.
#[derive(Clone, Copy)]
pub enum Act2 {
    /// At sea, this many seconds after a sailor is chosen, or else before the choice.
    Sea(Option<f32>),
    /// In a site of this kind, with the clock at this many seconds, when the organ's effect is showing.
    Inside(Place, f32),
    Interlude,
    /// Beside a quest relic, and whether its page is open.
    Relic(bool),
    /// Beside an emigrant, and whether her page is open.
    Emigrant(bool),
    Fire,
    Melee,
    Creatures,
    Map,
    Swim,
    Ending,
}

impl Act2 {
    /// The screen to launch on for this scene, or none if this world does not have the scene.
    pub(super) fn screen(self, spec: &WorldSpec) -> Option<Screen> {
        let place = match self {
            Self::Sea(_) | Self::Interlude => return Some(Screen::Sea),
            Self::Emigrant(_) if Historian::brief().bequest(spec).emigrants.is_empty() => return None,
            Self::Inside(place, _) => place,
            Self::Fire => Place::Organ(OrganKind::EggCavity),
            _ => return Some(Screen::Leviathan),
        };
        let sites = carving::carve(&Anatomy::roll(&spec.seed, &spec.rules), &spec.seed);
        sites.iter().any(|site| site.place == place).then_some(Screen::Leviathan)
    }

    /// Arranges the world for the scene, and returns the seconds to let it play before the screenshot.
    pub(super) fn set(self, world: &mut World) -> f32 {
        match self {
            Self::Interlude => {}
            Self::Sea(seconds) => {
                world.commands().set_state(SeaPhase::Voyage);
                let rulebook = world.resource::<Rulebook>().clone();
                let mut voyage = world.resource_mut::<Voyage>();
                seconds.and_then(|_| voyage.obey(Order::Choose(0), &rulebook));
                (0..(seconds.unwrap_or(0.0) / TICK) as u32).for_each(|_| _ = voyage.tick(&rulebook));
            }
            Self::Relic(is_read) => {
                let mut loot = world.query::<(&Loot, &Position, &Inside)>();
                let relic = loot.iter(world).find(|(loot, ..)| loot.is_sought).map(|(_, at, inside)| (*at, *inside));
                stand_by(world, relic, if is_read { 2.0 } else { 8.5 }, is_read);
            }
            Self::Emigrant(is_read) => {
                let mut emigrants = world.query::<(&Emigrant, &Position, &Inside)>();
                let her =
                    emigrants.iter(world).max_by_key(|(her, ..)| her.page.len()).map(|(_, at, inside)| (*at, *inside));
                stand_by(world, her, 5.0, is_read);
            }
            Self::Inside(place, seconds) => {
                enter(world, place);
                world.insert_resource(Clock::default().after(seconds));
            }
            Self::Fire => {
                let (cavity, site, _) = enter(world, Place::Organ(OrganKind::EggCavity));
                let torch = Torch { is_lit: true, ..default() };
                world.spawn((torch, Position(site.pool.unwrap_or_default().center() + Vec2::Y * 5.0), Inside(cavity)));
                return 1.4;
            }
            Self::Melee => {
                melee(world, 1);
                return 0.5;
            }
            Self::Creatures => sheet(world),
            Self::Map => {
                let sites: Vec<Entity> = world.query_filtered::<Entity, With<Site>>().iter(world).collect();
                world.insert_batch(sites.into_iter().map(|site| (site, Visited::default())));
                world.resource_mut::<Asked>().push(Action::Map);
            }
            Self::Swim => {
                explorer(world).remove::<Inside>().insert(Swimming { depth: 18.0, came_out_at: 30.0 });
            }
            Self::Ending => {
                let found: Vec<Loot> =
                    world.query::<&Loot>().iter(world).filter(|loot| loot.is_sought).copied().take(2).collect();
                let bearer = explorer(world).id();
                world.spawn_batch(found.into_iter().map(move |loot| (loot, CarriedBy(bearer))));
                explorer(world).remove::<Inside>().insert(Swimming { depth: 0.0, came_out_at: 60.0 });
                world.insert_resource(Outcome::Escaped);
                return 1.7;
            }
        }
        0.8
    }
}

/// Moves the player to about `tiles` from a thing, and opens its chronicle page if `is_read`.
fn stand_by(world: &mut World, thing: Option<(Position, Inside)>, tiles: f32, is_read: bool) {
    let (Position(there), inside) = thing.expect("the seed was chosen for it");
    let site = world.get::<Site>(inside.0).expect("it is in a site");
    let at = site.settle(there.move_towards(Vec2::Y * 4.0, tiles), 1.0);
    explorer(world).insert((Position(at), inside));
    world.resource_mut::<Asked>().extend(is_read.then_some(Action::Chronicle));
}

/// Lays out one of each creature but the spider in a grid in the Throat, with time stopped.
fn sheet(world: &mut World) {
    let (place, site, _) = enter(world, Place::Organ(OrganKind::Throat));
    despawn_all::<Creature>(world);
    despawn_all::<Loot>(world);
    explorer(world).insert(Position(Vec2::Y));
    for (index, &species) in
        Rulebook::standard().bestiary.keys().filter(|species| **species != Species::SPIDER).enumerate()
    {
        let (column, row) = ((index % 6) as f32, (index / 6) as f32);
        let at = Vec2::new(column * 9.2 - 24.0 + 2.0 * row, row * 7.0 - 6.0);
        muster(world, &site, Muster { species, count: 1, place, at, is_stocked: true });
    }
    let all: Vec<Entity> = world.query_filtered::<Entity, With<Creature>>().iter(world).collect();
    for creature in all {
        world.entity_mut(creature).remove::<Dormant>().insert(Facing(Vec2::new(0.94, 0.34)));
    }
    world.commands().set_state(Pacing::Lockstep);
}
