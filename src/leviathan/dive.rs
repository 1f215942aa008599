//! The start of a run: makes entities of the organs, what is in them, and the explorer.

use bevy::prelude::*;

use super::carving::{FixtureKind, carve};
use super::loot::{self, Loot};
use super::movement::{Inside, Position};
use super::organs::{self, Organ, OrganAir};
use super::outcome::{Outcome, Record};
use super::stocking::{Band, Contents};
use super::{Anatomy, Clock, Luck, Site, creatures, explorer};
use crate::rules::book::OrganKind;
use crate::rules::{Dice, Rulebook, Seed, despawn_all};

/// Marks every entity of a run.
#[derive(Component, Default)]
pub struct OfTheLeviathan;

/// Clears away the run, if there is one.
pub fn surface(world: &mut World) {
    despawn_all::<OfTheLeviathan>(world);
    world.remove_resource::<Clock>();
    world.remove_resource::<Outcome>();
}

/// Begins this seed's run, with the explorer in the Throat.
pub fn dive(world: &mut World, seed: &Seed) {
    surface(world);
    let rulebook = world.resource::<Rulebook>().clone();
    let anatomy = Anatomy::roll(seed, &rulebook);
    let mut commands = world.commands();
    let mut placer = Placer { rulebook: &rulebook, dice: seed.dice("placing"), taken: Vec::new(), creatures: 0 };

    for (roll, site) in anatomy.organs.iter().zip(carve(&anatomy, seed)) {
        let organ = commands.spawn((Organ { id: roll.id, kind: roll.kind }, OrganAir(roll.air))).id();
        placer.taken.clear();
        if roll.id == anatomy.first(OrganKind::Throat) {
            explorer::spawn(&mut commands, organ, &rulebook, &mut seed.dice("sailor"));
            placer.taken.push(Vec2::ZERO);
        }
        placer.fill(&mut commands, organ, &site, &roll.contents);
        organs::gills::spawn_wall(&mut commands, organ, &site);
        commands.entity(organ).insert(site);
    }
    commands.insert_resource(anatomy);
    commands.insert_resource(Luck(seed.dice("luck")));
    commands.insert_resource(Record::default());
    commands.insert_resource(Clock::default());
    world.flush();
}

/// Finds places for an organ's contents, apart from each other and from the ways in.
struct Placer<'a> {
    rulebook: &'a Rulebook,
    dice: Dice,
    taken: Vec<Vec2>,
    creatures: u32,
}

impl Placer<'_> {
    fn fill(&mut self, commands: &mut Commands, organ: Entity, site: &Site, contents: &Contents) {
        for &band in &contents.creatures {
            let at = self.place(site, band.in_wreck, 24.0);
            self.spawn_band(commands, organ, site, band, at);
        }
        for treasure in &contents.treasures {
            let at = self.place(site, treasure.in_wreck, 14.0);
            commands.spawn((Loot::from(treasure), Position(at), Inside(organ)));
            if let Some(band) = treasure.squatter {
                self.spawn_band(commands, organ, site, band, at);
            }
        }
        // Even an empty organ has someone who came before.
        let at = self.place(site, false, 8.0);
        commands.spawn((loot::remains(None, self.rulebook, &mut self.dice), Position(at), Inside(organ)));
    }

    fn spawn_band(&mut self, commands: &mut Commands, organ: Entity, site: &Site, band: Band, at: Vec2) {
        if band.dead {
            commands.spawn((
                loot::remains(Some(band.species), self.rulebook, &mut self.dice),
                Position(at),
                Inside(organ),
            ));
        } else {
            let muster = creatures::Muster { band, organ, at, first_number: self.creatures };
            creatures::spawn(commands, muster, site, self.rulebook, &mut self.dice);
            self.creatures += band.count;
        }
    }

    fn place(&mut self, site: &Site, in_wreck: bool, privacy: f32) -> Vec2 {
        let wreck = site.fixtures.iter().find(|fixture| in_wreck && matches!(fixture.kind, FixtureKind::Wreck(_)));
        let at = site.find_place(&mut self.dice, |at| {
            let apart = self.taken.iter().map(|other| other.distance(at)).fold(f32::MAX, f32::min);
            match wreck {
                // A hull hides what lies just behind it.
                Some(wreck) => 3.0 * apart.min(3.0) - wreck.distance(at) + (at.y - wreck.at.y).min(2.0),
                None => apart.min(privacy) + site.exit_distance(at).min(privacy),
            }
        });
        self.taken.push(at);
        at
    }
}
