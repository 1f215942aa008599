//! Starts and clears a dive: spawns the organs, their contents and the sailors.

use bevy::prelude::*;

use super::alarm::level::Alarm;
use super::alarm::pockets::pocket_positions;
use super::ascent::Ascent;
use super::bequest::Bequest;
use super::carving::carve_sites;
use super::favourite::spawn_favourite;
use super::features::placing::roll_features;
use super::guardians::placing::roll_guardians;
use super::guardians::shade::write_shade_into_rules;
use super::lesson_step::Lesson;
use super::messages::update_messages;
use super::organs::heart::Sinking;
use super::placed_bequest::PlacedBequest;
use super::placing::ContentPlacer;
use super::run_stats::RunStats;
use super::sea::{DiveParty, EntryMethod};
use super::trade::grant_reward;
use super::wandering::WanderersEnabled;
use super::{Anatomy, organs};
use crate::action::air_supply::AirPocket;
use crate::action::breath::SiteAir;
use crate::action::builds::perks::PerkChoice;
use crate::action::clock::Clock;
use crate::action::combat::experience::Experience;
use crate::action::components::{DiveEntity, Dormant, GameplayRng, InSite, Party, Player, Position};
use crate::action::items::looting::Looting;
use crate::action::items::torches;
use crate::action::outcome::DiveOutcome;
use crate::action::site::Site;
use crate::content::{AirQuality, OrganKind, Rulebook, SiteKind};
use crate::rules::{Seed, despawn_all};

/// Sites that were carved ahead of time. [`start_dive`] takes them if they are its own, and is quicker for it.
#[derive(Resource)]
pub struct CarvedSites {
    seed: Seed,
    anatomy: Anatomy,
    sites: Vec<Site>,
}

impl CarvedSites {
    /// Rolls and carves a seed's Leviathan.
    pub fn new(seed: &Seed, rulebook: &Rulebook) -> Self {
        let anatomy = Anatomy::roll(seed, rulebook);
        Self { seed: seed.clone(), sites: carve_sites(&anatomy, seed), anatomy }
    }

    /// The site where the dive begins.
    pub fn throat(&self) -> &Site {
        &self.sites[self.anatomy.first_of_kind(OrganKind::Throat)]
    }
}

/// Despawns the current dive's entities, if any, and drops its clock, outcome and pending messages.
pub fn clear_dive(world: &mut World) {
    world.remove_resource::<Clock>();
    despawn_all::<DiveEntity>(world);
    world.remove_resource::<DiveOutcome>();
    world.remove_resource::<Sinking>();
    world.remove_resource::<Alarm>();
    world.remove_resource::<Lesson>();
    world.remove_resource::<PerkChoice>();
    world.remove_resource::<Ascent>();
    // Each message lasts through two updates.
    (0..2).for_each(|_| update_messages(world));
}

/// Generates and spawns this seed's Leviathan, with the explorer in the Throat. Clears any earlier dive first.
pub fn start_dive(world: &mut World, seed: &Seed, bequest: Bequest, boarding: DiveParty) {
    clear_dive(world);
    let mut rulebook = world.resource::<Rulebook>().clone();
    let anatomy = Anatomy::roll(seed, &rulebook);
    let carved = world.remove_resource::<CarvedSites>().filter(|it| it.seed == *seed && it.anatomy == anatomy);
    let sites = carved.map_or_else(|| carve_sites(&anatomy, seed), |carved| carved.sites);
    let thread = PlacedBequest::new(bequest, &anatomy, seed);
    write_shade_into_rules(&thread, &mut rulebook);
    let features = roll_features(&anatomy, seed, &rulebook);
    let guardians = roll_guardians(&anatomy, &thread, seed, &rulebook);
    let mut commands = world.commands();
    let places: Vec<Entity> = sites.iter().map(|_| commands.spawn_empty().id()).collect();
    let is_dead = boarding.entrance == EntryMethod::SlewTheBeast;
    let mut placer = ContentPlacer {
        rulebook: &rulebook,
        thread: &thread,
        dice: seed.dice("placing"),
        census: default(),
        taken: Vec::new(),
        is_dead,
    };

    let throat = anatomy.first_of_kind(OrganKind::Throat);
    let explorer = boarding.explorer.clone().into_bundle(&mut placer.census, &rulebook);
    let explorer = commands.spawn((explorer, Player, Position(Vec2::ZERO), InSite(places[throat]))).id();
    torches::give_torches(&mut commands, explorer, rulebook.play.explorer.torches);

    let mut guarded = Vec::new();
    for site in &sites {
        let host = &anatomy.organs[if let SiteKind::Wreck(_) = site.place { site.doors[0].to } else { site.id }];
        commands.entity(places[site.id]).insert((SiteAir(host.air), site.clone()));
        if let SiteKind::Organ(kind) = site.place {
            organs::insert_organ_effect(&mut commands.entity(places[site.id]), kind);
            organs::gills::spawn_wall(&mut commands, places[site.id], site);
        }
        placer.taken = if site.id == throat { vec![Vec2::ZERO] } else { Vec::new() };
        let place = places[site.id];
        if site.id == throat {
            placer.spawn_lesson(&mut commands, place, site);
        }
        if site.id == host.id && host.air == AirQuality::Thin {
            let rules = rulebook.alarm.flood;
            for at in pocket_positions(site, rules.pocket_spacing) {
                commands.spawn((AirPocket { radius: rules.pocket_radius }, Position(at), InSite(place)));
                placer.taken.push(at);
            }
        }
        placer.spawn_contents(&mut commands, place, site, host);
        if let Some(&Some(feature)) = features.get(site.id) {
            placer.place_feature(&mut commands, place, site, feature);
        }
        if let Some(relic) = placer.spawn_bequest(&mut commands, place, site)
            && let Some(&(guardian, _)) = guardians.iter().find(|(_, organ)| *organ == site.id)
        {
            placer.spawn_guardian(&mut commands, place, site, guardian, relic);
            guarded.push(site.id);
        }
        placer.place_stalls(&mut commands, place, site, &anatomy);
    }

    // Survivors wash up along the Bile Path, or in some other large organ that has no guardian.
    let mut shores: Vec<&Site> = sites
        .iter()
        .filter(|site| matches!(site.place, SiteKind::Organ(kind) if kind.is_large() && site.id != throat))
        .filter(|site| !guarded.contains(&site.id))
        .collect();
    for survivor in boarding.survivors.into_iter().take(shores.len()) {
        let site = shores.swap_remove(placer.dice.index(shores.len()));
        let at = site.find_open_spot(&mut placer.dice, |at| -(site.exit_distance(at) - 9.0).abs());
        commands.spawn((
            survivor.into_bundle(&mut placer.census, &rulebook),
            Dormant,
            Position(at),
            InSite(places[site.id]),
        ));
    }

    if thread.haunting.favourite.is_some() {
        spawn_favourite(&mut commands, places[throat], &sites[throat], &mut placer.census, &rulebook);
    }

    let boons = Vec::from_iter(thread.haunting.boons.iter().flat_map(|(_, rewards)| rewards.clone()));
    let went_on_as = boarding.lost.as_ref().map(|_| boarding.explorer.name.clone());
    commands.insert_resource(RunStats {
        entrance: boarding.entrance,
        trade: boarding.explorer.trade,
        went_on_as,
        crew_lost: Vec::from_iter(boarding.lost),
        ..default()
    });
    commands.insert_resource(placer.census);
    commands.insert_resource(anatomy);
    commands.insert_resource(thread);
    commands.insert_resource(GameplayRng(seed.dice("luck")));
    commands.insert_resource(Experience::default());
    commands.insert_resource(Party { air_skins: rulebook.play.explorer.air_skins, ..default() });
    commands.insert_resource(Alarm::default());
    commands.insert_resource(Lesson::Thrust);
    commands.insert_resource(Looting::default());
    commands.insert_resource(WanderersEnabled);
    commands.insert_resource(Clock::default());
    boons.into_iter().for_each(|reward| commands.run_system_cached_with(grant_reward, reward));
    world.flush();
}
