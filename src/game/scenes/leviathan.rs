//! Sets up the screenshot scenes of Act II.

use super::{builds, heist};
use crate::action::ai::creature::{Creature, CreatureGroup};
use crate::action::ai::spawn::CreatureSpawn;
use crate::action::clock::{Clock, TICK};
use crate::action::components::{Dormant, Facing, InSite, Position};
use crate::action::items::inventory::CarriedBy;
use crate::action::items::loot::Loot;
use crate::action::items::torches::Torch;
use crate::action::outcome::{DamageSource, DiveOutcome};
use crate::action::site::Site;
use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::content::{CreatureId, OrganKind, Rulebook, SiteKind};
use crate::game::Screen;
use crate::game::input::RequestedActions;
use crate::game::input_action::InputAction;
use crate::game::modes::{SeaPhase, TimeMode};
use crate::game::scene_setup::heist::{in_flood, near_guardian};
use crate::game::scene_setup::{
    player_entity_mut, set_up_melee, spawn_creatures, spot_in_sight_of, teleport_player_to,
};
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::bequest::Emigrant;
use crate::leviathan::exploration::Visited;
use crate::leviathan::features::cache::Cache;
use crate::leviathan::features::patch::FloorPatch;
use crate::leviathan::lesson_step::Lesson;
use crate::leviathan::sea::{SeaChase, SeaCommand};
use crate::leviathan::swim::Swimming;
use crate::leviathan::{Anatomy, carving};
use crate::rules::despawn_all;
use bevy::prelude::*;

use crate::game::leviathan::RouteGoal;

/// A moment of Act II that `silkmaw shot` can capture.
#[derive(Clone, Copy)]
pub enum LeviathanScene {
    /// At sea, this many seconds after a sailor is chosen, or else before the choice.
    Sea(Option<f32>),
    /// In a site of this kind, with the clock at this many seconds, when the organ's effect is showing.
    Inside(SiteKind, f32),
    Interlude,
    /// Beside a quest relic, and whether its page is open.
    Relic(bool),
    /// Beside an emigrant, and whether her page is open.
    Emigrant(bool),
    /// Near the feature of the first Bowels.
    Feature,
    /// Near a guardian, and whether it is fighting.
    Guardian(bool),
    /// Fighting the shade.
    Shade,
    /// In a flooded organ, with two relics taken.
    Flood,
    /// The same with three, and the chaser behind.
    Chase,
    /// On the swim up, with the beast about to bite.
    Ascent,
    Fire,
    Melee,
    /// The same, as a cook uses their skill.
    Skill,
    Perks,
    Kit,
    Crew,
    Death,
    Creatures,
    Map,
    Swim,
    Ending,
}

impl LeviathanScene {
    /// The screen to launch on for this scene, or none if this world does not have the scene.
    pub(super) fn starting_screen(self, spec: &WorldSpec) -> Option<Screen> {
        let place = match self {
            Self::Sea(_) | Self::Interlude => return Some(Screen::Sea),
            Self::Emigrant(_) if HeadlessBurrow::without_map().bequest(spec).emigrants.is_empty() => return None,
            Self::Inside(place, _) => place,
            Self::Fire => SiteKind::Organ(OrganKind::EggCavity),
            _ => return Some(Screen::Leviathan),
        };
        let sites = carving::carve_sites(&Anatomy::roll(&spec.seed, &spec.rules), &spec.seed);
        sites.iter().any(|site| site.place == place).then_some(Screen::Leviathan)
    }

    /// Arranges the world for the scene, and returns the seconds to let it play before the screenshot.
    pub fn set_up(self, world: &mut World) -> f32 {
        world.remove_resource::<Lesson>();
        match self {
            Self::Interlude => {}
            Self::Sea(seconds) => {
                world.commands().set_state(SeaPhase::Chase);
                let rulebook = world.resource::<Rulebook>().clone();
                let mut chase = world.resource_mut::<SeaChase>();
                seconds.and_then(|_| chase.apply_command(SeaCommand::Choose(0), &rulebook));
                (0..(seconds.unwrap_or(0.0) / TICK) as u32).for_each(|_| _ = chase.tick(&rulebook));
            }
            Self::Relic(is_read) => {
                let mut loot = world.query::<(&Loot, &Position, &InSite)>();
                let relic = loot.iter(world).find(|(loot, ..)| loot.is_sought).map(|(_, at, inside)| (*at, *inside));
                place_player_near(world, relic, if is_read { 2.0 } else { 10.5 }, is_read);
            }
            Self::Emigrant(is_read) => {
                let mut emigrants = world.query::<(&Emigrant, &Position, &InSite)>();
                let her =
                    emigrants.iter(world).max_by_key(|(her, ..)| her.page.len()).map(|(_, at, inside)| (*at, *inside));
                place_player_near(world, her, 5.0, is_read);
            }
            Self::Inside(place, seconds) => {
                if place != SiteKind::Organ(OrganKind::Throat) {
                    teleport_player_to(world, place);
                }
                world.insert_resource(Clock::default().after(seconds));
            }
            Self::Fire => {
                let (cavity, site, _) = teleport_player_to(world, SiteKind::Organ(OrganKind::EggCavity));
                let torch = Torch { is_lit: true, ..default() };
                world.spawn((torch, Position(site.pool.unwrap_or_default().center() + Vec2::Y * 5.0), InSite(cavity)));
                return 1.4;
            }
            Self::Feature => heist::near_feature(world),
            Self::Guardian(is_fighting) => return near_guardian(world, false, is_fighting),
            Self::Shade => return near_guardian(world, true, true),
            Self::Flood => return in_flood(world, Alarm::FLOOD),
            Self::Chase => return in_flood(world, Alarm::CONVULSIONS),
            Self::Ascent => return heist::on_ascent(world),
            Self::Melee => {
                set_up_melee(world, 1);
                return 0.5;
            }
            Self::Skill => return builds::cook_in_a_melee(world),
            Self::Perks => return builds::at_a_new_level(world),
            Self::Kit => builds::with_the_kit_open(world),
            Self::Crew => builds::with_one_of_each_trade(world),
            Self::Death => {
                world.insert_resource(DiveOutcome::Died(DamageSource::creature(CreatureId("phagocyte"))));
                return 1.7;
            }
            Self::Creatures => set_up_creature_lineup(world),
            Self::Map => {
                let sites: Vec<Entity> = world.query_filtered::<Entity, With<Site>>().iter(world).collect();
                world.insert_batch(sites.into_iter().map(|site| (site, Visited::default())));
                world.resource_mut::<RequestedActions>().push(InputAction::Map);
                let bowels = world.resource::<Anatomy>().first_of_kind(OrganKind::Bowels);
                world.insert_resource(RouteGoal(Some(bowels)));
            }
            Self::Swim => {
                player_entity_mut(world)
                    .remove::<InSite>()
                    .insert(Swimming { depth: 18.0, ..Swimming::from_depth(30.0) });
            }
            Self::Ending => {
                let found: Vec<Loot> =
                    world.query::<&Loot>().iter(world).filter(|loot| loot.is_sought).copied().take(2).collect();
                let bearer = player_entity_mut(world).id();
                world.spawn_batch(found.into_iter().map(move |loot| (loot, CarriedBy(bearer))));
                player_entity_mut(world)
                    .remove::<InSite>()
                    .insert(Swimming { depth: 0.0, ..Swimming::from_depth(60.0) });
                world.insert_resource(DiveOutcome::Escaped);
                return 1.7;
            }
        }
        0.8
    }
}

/// Moves the player to about `tiles` from a thing, and opens its chronicle page if `is_read`.
fn place_player_near(world: &mut World, thing: Option<(Position, InSite)>, tiles: f32, is_read: bool) {
    let (Position(there), inside) = thing.expect("the seed was chosen for it");
    let site = world.get::<Site>(inside.0).expect("it is in a site");
    let at = spot_in_sight_of(site, there, tiles);
    player_entity_mut(world).insert((Position(at), inside));
    world.resource_mut::<RequestedActions>().extend(is_read.then_some(InputAction::Chronicle));
}

/// Lays out one of each creature but the spider and the guardians in a grid in the Throat, with time stopped.
fn set_up_creature_lineup(world: &mut World) {
    let (place, mut site, _) = teleport_player_to(world, SiteKind::Organ(OrganKind::Throat));
    despawn_all::<Creature>(world);
    despawn_all::<Loot>(world);
    despawn_all::<Cache>(world);
    despawn_all::<FloorPatch>(world);
    despawn_all::<CreatureGroup>(world);
    // It is opened out, so that all of them fit and can be seen.
    carving::open_out(&mut site);
    world.entity_mut(place).insert(site.clone());
    player_entity_mut(world).insert(Position(Vec2::Y));
    let rulebook = Rulebook::standard();
    let is_shown = |species: &&CreatureId| {
        ![CreatureId::SPIDER, CreatureId::FAVOURITE].contains(species)
            && rulebook.guardians.values().all(|it| it.species != **species)
    };
    for (index, &species) in rulebook.bestiary.keys().filter(is_shown).enumerate() {
        let (column, row) = ((index % 6) as f32, (index / 6) as f32);
        let at = Vec2::new(column * 9.2 - 24.0 + row, row * 7.5 - 10.0);
        spawn_creatures(world, &site, CreatureSpawn { species, count: 1, place, at, is_stocked: true });
    }
    let all: Vec<Entity> = world.query_filtered::<Entity, With<Creature>>().iter(world).collect();
    for creature in all {
        world.entity_mut(creature).remove::<Dormant>().insert(Facing(Vec2::new(0.94, 0.34)));
    }
    // Time stops at once, so that no creature leaves its place.
    world.resource_mut::<NextState<TimeMode>>().set(TimeMode::Lockstep);
    world.run_schedule(StateTransition);
}
