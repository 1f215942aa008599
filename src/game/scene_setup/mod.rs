//! Places the player and creatures for screenshot scenes and benchmarks.

pub mod heist;

use bevy::prelude::*;

use crate::action::ai::creature::Creature;
use crate::action::ai::spawn::CreatureSpawn;
use crate::action::combat::experience::Experience;
use crate::action::components::{BodyCounter, InSite, Player, Position};
use crate::action::items::enchantments::Perk;
use crate::action::items::inventory::CarriedBy;
use crate::action::site::Site;
use crate::content::{CreatureId, OrganKind, PerkId, Rulebook, SiteKind};
use crate::leviathan::exploration::Visited;
use crate::rules::Dice;

/// Mutable access to the player's entity. Panics if no dive has begun.
pub fn player_entity_mut(world: &mut World) -> EntityWorldMut<'_> {
    let explorer = world.query_filtered::<Entity, With<Player>>().single(world).expect("the dive has begun");
    world.entity_mut(explorer)
}

/// Moves the player into the first site of this kind: near its creatures if it has any, or else near its middle.
/// Returns the site's entity, the site, and the player's position.
pub fn teleport_player_to(world: &mut World, place: SiteKind) -> (Entity, Site, Vec2) {
    let mut sites = world.query::<(Entity, &Site)>();
    let first = sites.iter(world).filter(|(_, site)| site.place == place).min_by_key(|(_, site)| site.id);
    let (entity, site) = first.map(|(entity, site)| (entity, site.clone())).expect("the seed was chosen for it");
    let mut creatures = world.query_filtered::<(&Position, &InSite), With<Creature>>();
    let foes = creatures.iter(world).filter(|(_, inside)| inside.0 == entity).map(|(position, _)| position.0);
    let foe = foes.min_by(|a, b| a.length().total_cmp(&b.length()));
    let merit = |at: Vec2| {
        foe.map_or(0.0, |foe| 30.0 * f32::from(site.can_see(at, foe)) - 3.0 * (foe.distance(at) - 7.0).abs())
            - (at * Vec2::new(1.0, 2.0)).length()
            + 2.0 * site.clearance(at).min(4.0)
    };
    let at = if site.is_organ(OrganKind::Mouth) {
        Vec2::new(-4.0, 3.0)
    } else {
        site.find_open_spot(&mut Dice::new(0), merit)
    };
    let throat = player_entity_mut(world).get::<InSite>().expect("the dive has begun").0;
    world.entity_mut(throat).insert(Visited::default());
    player_entity_mut(world).insert((Position(at), InSite(entity)));
    (entity, site, at)
}

/// Spawns a group of creatures at once, with dice seeded by their kind.
pub fn spawn_creatures(world: &mut World, site: &Site, muster: CreatureSpawn) {
    let rulebook = world.resource::<Rulebook>().clone();
    world.resource_scope(|world, mut census: Mut<BodyCounter>| {
        muster.spawn(
            &mut world.commands(),
            site,
            &mut census,
            &rulebook,
            &mut Dice::new(rulebook.bestiary.get_index_of(&muster.species).unwrap_or(0) as u64),
        );
    });
    world.flush();
}

/// Moves the player to the Stomach, and spawns three groups of creatures there, `times` over.
pub fn set_up_melee(world: &mut World, times: usize) {
    let (place, site, at) = teleport_player_to(world, SiteKind::Organ(OrganKind::Stomach));
    let bands = [
        (CreatureId("giant_tapeworm"), 1, (4.0, 4.5)),
        (CreatureId("giant_isopod"), 12, (15.0, -6.0)),
        (CreatureId("crazed_sailor"), 2, (16.0, 4.0)),
    ];
    for (species, count, offset) in bands.repeat(times) {
        let at = at + Vec2::from(offset) * Vec2::new(-site.pool.unwrap_or_default().center().x.signum(), 1.0);
        spawn_creatures(world, &site, CreatureSpawn { species, count, place, at, is_stocked: true });
    }
}

/// An open spot about `tiles` from a point and in sight of it, to one side where there is room.
pub fn spot_in_sight_of(site: &Site, there: Vec2, tiles: f32) -> Vec2 {
    let merit = |at: Vec2| {
        20.0 * f32::from(site.can_see(at, there))
            - 3.0 * (at.distance(there) - tiles).abs()
            - 0.3 * (at.y - there.y - 1.0).abs()
    };
    site.find_open_spot_in(Rect::from_center_half_size(there, Vec2::splat(tiles + 1.0)), &mut Dice::new(0), merit)
}

/// Gives the player these perks.
pub fn give_perks(world: &mut World, perks: &[&'static str]) {
    let player = player_entity_mut(world).id();
    for &id in perks {
        world.spawn((Perk { id: PerkId(id), is_spent: false }, CarriedBy(player)));
    }
    let level = perks.len() as u32;
    world.insert_resource(Experience { level, choices_made: level, ..default() });
    world.flush();
}
