//! Starts and clears a dive: spawns the organs, their contents and the sailors.

use bevy::prelude::*;

use super::bequest::Bequest;
use super::carving::carve;
use super::legacy::Thread;
use super::messages::update_messages;
use super::organs::heart::Sinking;
use super::placing::Placer;
use super::record::Record;
use super::sea::{Boarding, Entrance};
use super::silk::Silk;
use super::stirring::Restless;
use super::wandering::Wandering;
use super::{Anatomy, organs};
use crate::action::breath::OrganAir;
use crate::action::clock::Clock;
use crate::action::combat::experience::Experience;
use crate::action::components::{Dormant, Explorer, Inside, Luck, OfTheLeviathan, Party, Position};
use crate::action::items::looting::Looting;
use crate::action::items::torches;
use crate::action::level::Site;
use crate::action::outcome::Outcome;
use crate::content::{OrganKind, Place, Rulebook};
use crate::rules::{Seed, despawn_all};

/// Despawns the current dive's entities, if any, and drops its clock, outcome and pending messages.
pub fn surface(world: &mut World) {
    world.remove_resource::<Clock>();
    despawn_all::<OfTheLeviathan>(world);
    world.remove_resource::<Outcome>();
    world.remove_resource::<Sinking>();
    world.remove_resource::<Silk>();
    // Each message lasts through two updates.
    (0..2).for_each(|_| update_messages(world));
}

/// Generates and spawns this seed's Leviathan, with the explorer in the Throat. Clears any earlier dive first.
pub fn dive(world: &mut World, seed: &Seed, bequest: Bequest, boarding: Boarding) {
    surface(world);
    let rulebook = world.resource::<Rulebook>().clone();
    let anatomy = Anatomy::roll(seed, &rulebook);
    let sites = carve(&anatomy, seed);
    let thread = Thread::lay(bequest, &anatomy, seed);
    let mut commands = world.commands();
    let places: Vec<Entity> = sites.iter().map(|_| commands.spawn_empty().id()).collect();
    let is_dead = boarding.entrance == Entrance::SlewTheBeast;
    let mut placer = Placer {
        rulebook: &rulebook,
        thread: &thread,
        dice: seed.dice("placing"),
        census: default(),
        taken: Vec::new(),
        is_dead,
    };

    let throat = anatomy.first(OrganKind::Throat);
    let explorer = boarding.explorer.clone().embodied(&mut placer.census, &rulebook);
    let explorer = commands.spawn((explorer, Explorer, Position(Vec2::ZERO), Inside(places[throat]))).id();
    torches::issue(&mut commands, explorer, rulebook.play.explorer.torches);

    for site in &sites {
        let host = &anatomy.organs[if let Place::Wreck(_) = site.place { site.doors[0].to } else { site.id }];
        commands.entity(places[site.id]).insert((OrganAir(host.air), Restless::default(), site.clone()));
        if let Place::Organ(kind) = site.place {
            organs::give_its_effect(&mut commands.entity(places[site.id]), kind);
            organs::gills::spawn_wall(&mut commands, places[site.id], site);
        }
        placer.taken = if site.id == throat { vec![Vec2::ZERO] } else { Vec::new() };
        placer.fill(&mut commands, places[site.id], site, host);
        placer.add_the_thread(&mut commands, places[site.id], site);
    }

    // Survivors wash up along the Bile Path, or in some other large organ.
    let mut shores: Vec<&Site> = sites
        .iter()
        .filter(|site| matches!(site.place, Place::Organ(kind) if kind.is_large() && site.id != throat))
        .collect();
    for survivor in boarding.survivors.into_iter().take(shores.len()) {
        let site = shores.swap_remove(placer.dice.index(shores.len()));
        let at = site.find_place(&mut placer.dice, |at| -(site.exit_distance(at) - 9.0).abs());
        commands.spawn((
            survivor.embodied(&mut placer.census, &rulebook),
            Dormant,
            Position(at),
            Inside(places[site.id]),
        ));
    }

    let went_on_as = boarding.lost.as_ref().map(|_| boarding.explorer.name);
    commands.insert_resource(Record {
        entrance: boarding.entrance,
        went_on_as,
        crew_lost: Vec::from_iter(boarding.lost),
        ..default()
    });
    commands.insert_resource(placer.census);
    commands.insert_resource(anatomy);
    commands.insert_resource(thread);
    commands.insert_resource(Luck(seed.dice("luck")));
    commands.insert_resource(Experience::default());
    commands.insert_resource(Party::default());
    commands.insert_resource(Looting::default());
    commands.insert_resource(Wandering);
    commands.insert_resource(Clock::default());
    world.flush();
}
