//! The start of a run: makes entities of the organs, what is in them, and the sailors.

use bevy::prelude::*;

use super::carving::{FixtureKind, Place, carve};
use super::creatures::{Corpse, Dormant, Mimicry, Muster};
use super::experience::Experience;
use super::loot::{Loot, LootKind};
use super::movement::{Census, Facing, Inside, Position};
use super::organs::heart::Sinking;
use super::organs::{self, OrganAir};
use super::outcome::Outcome;
use super::record::Record;
use super::sailor::Explorer;
use super::sea::{Boarding, Entrance};
use super::stocking::{Band, Contents};
use super::wandering::Wandering;
use super::{Anatomy, Clock, Luck, News, Site, torches};
use crate::rules::book::{OrganKind, Species};
use crate::rules::{Dice, Rulebook, Seed, despawn_all};

/// Marks every entity of a run.
#[derive(Component, Default)]
pub struct OfTheLeviathan;

/// Clears away the run, if there is one.
pub fn surface(world: &mut World) {
    world.remove_resource::<Clock>();
    despawn_all::<OfTheLeviathan>(world);
    world.remove_resource::<Outcome>();
    world.remove_resource::<Sinking>();
    world.resource_mut::<Messages<News>>().clear();
}

/// Begins this seed's run, with the explorer in the Throat.
pub fn dive(world: &mut World, seed: &Seed, boarding: Boarding) {
    surface(world);
    let rulebook = world.resource::<Rulebook>().clone();
    let anatomy = Anatomy::roll(seed, &rulebook);
    let sites = carve(&anatomy, seed);
    let mut commands = world.commands();
    let places: Vec<Entity> = sites.iter().map(|_| commands.spawn_empty().id()).collect();
    let is_dead = boarding.entrance == Entrance::SlewTheBeast;
    let mut placer =
        Placer { rulebook: &rulebook, dice: seed.dice("placing"), census: default(), taken: Vec::new(), is_dead };

    let throat = anatomy.first(OrganKind::Throat);
    let explorer = boarding.explorer.clone().embodied(&mut placer.census, &rulebook);
    let explorer = commands.spawn((explorer, Explorer, Position(Vec2::ZERO), Inside(places[throat]))).id();
    torches::issue(&mut commands, explorer, rulebook.play.explorer.torches);

    for site in &sites {
        let host = &anatomy.organs[if let Place::Wreck(_) = site.place { site.doors[0].to } else { site.id }];
        commands.entity(places[site.id]).insert((OrganAir(host.air), site.clone()));
        if let Place::Organ(kind) = site.place {
            organs::give_its_effect(&mut commands.entity(places[site.id]), kind);
            organs::gills::spawn_wall(&mut commands, places[site.id], site);
        }
        placer.taken = if site.id == throat { vec![Vec2::ZERO] } else { Vec::new() };
        placer.fill(&mut commands, places[site.id], site, &host.contents);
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
    commands.insert_resource(Luck(seed.dice("luck")));
    commands.insert_resource(Experience::default());
    commands.insert_resource(Wandering);
    commands.insert_resource(Clock::default());
    world.flush();
}

/// Finds places for a site's contents, apart from each other and from the ways in.
struct Placer<'a> {
    rulebook: &'a Rulebook,
    dice: Dice,
    census: Census,
    taken: Vec<Vec2>,
    is_dead: bool,
}

impl Placer<'_> {
    fn fill(&mut self, commands: &mut Commands, place: Entity, site: &Site, contents: &Contents) {
        let in_wreck = !site.cabins.is_empty();
        // A wreck's first room has its monster, if there is one, and each of the others a treasure.
        let cabin = |index: usize| site.cabins.get(index).map_or(site.room, |cabin| cabin.inflate(-2.0));
        for &band in contents.creatures.iter().filter(|band| band.in_wreck == in_wreck) {
            let egg = site.fixtures.iter().find(|fixture| fixture.kind == FixtureKind::Egg);
            let at = match band.species {
                Species::SeaBeastHeart => Vec2::ZERO,
                Species::FetalSeaBeast => egg.map_or(Vec2::ZERO, |egg| egg.at + Vec2::new(5.5, 2.0)),
                _ => self.place(site, cabin(0), 24.0),
            };
            self.spawn_band(commands, place, site, band, at);
        }
        for (index, treasure) in (1..).zip(contents.treasures.iter().filter(|treasure| treasure.in_wreck == in_wreck)) {
            let at = self.place(site, cabin(index), 14.0);
            let loot =
                commands.spawn((Loot::of(treasure, self.rulebook, &mut self.dice), Position(at), Inside(place))).id();
            match treasure.squatter {
                Some(Band { species: Species::Mimic, .. }) => _ = commands.entity(loot).insert(Mimicry),
                Some(band) => self.spawn_band(commands, place, site, band, site.settle(at + Vec2::new(-1.2, 1.0), 1.5)),
                None => {}
            }
        }
        // Even an empty organ has those who came before.
        let is_large = matches!(site.place, Place::Organ(kind) if kind.is_large());
        for _ in 0..1 + u32::from(is_large) {
            let at = self.place(site, cabin(0), 12.0);
            self.lay_remains(commands, None, at, place);
        }
    }

    fn lay_remains(&mut self, commands: &mut Commands, species: Option<Species>, at: Vec2, place: Entity) {
        let remains = Loot::scraps(|supply| LootKind::Remains(species, supply), self.rulebook, &mut self.dice);
        commands.spawn((remains, Position(at), Inside(place)));
    }

    fn spawn_band(&mut self, commands: &mut Commands, place: Entity, site: &Site, band: Band, at: Vec2) {
        let Band { species, count, .. } = band;
        if band.dead {
            self.lay_remains(commands, Some(species), at, place);
            for _ in 1..count {
                let (facing, scatter) = (self.dice.direction(), self.dice.between(2.0, 4.5));
                let at = site.settle(at + facing * site.sight(at, facing, scatter), 0.8);
                commands.spawn((Corpse(species, self.dice.key()), Position(at), Facing(facing), Inside(place)));
            }
        } else if species == Species::SeaBeastHeart && self.is_dead {
            commands.spawn((Corpse(species, self.dice.key()), Position(at), Facing::default(), Inside(place)));
        } else {
            let muster = Muster { species, count, place, at, is_stocked: true };
            muster.spawn(commands, site, &mut self.census, self.rulebook, &mut self.dice);
        }
    }

    fn place(&mut self, site: &Site, within: Rect, privacy: f32) -> Vec2 {
        let at = site.find_place_in(within, &mut self.dice, |at| {
            let apart = self.taken.iter().map(|other| other.distance(at)).fold(f32::MAX, f32::min);
            // A hull hides what lies just behind it.
            let is_hidden = site
                .fixtures
                .iter()
                .any(|hull| matches!(hull.kind, FixtureKind::Wreck(_)) && hull.distance(at + Vec2::Y * 3.0) < 3.0);
            apart.min(privacy) + site.exit_distance(at).min(privacy) - 50.0 * f32::from(is_hidden)
        });
        self.taken.push(at);
        at
    }
}
