//! Paints the sites on a sheet as the game paints them.

use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool, block_on};

use super::Dungeon;
use super::layout::{PlacedSite, SheetLayout};
use crate::action::ai::creature::{Corpse, Creature};
use crate::action::components::{Facing, Position};
use crate::action::items::loot::Loot;
use crate::action::site::Site;
use crate::art::leviathan::bestiary::spider::SpiderFigure;
use crate::art::leviathan::bestiary::{self, CreaturePose};
use crate::art::leviathan::{TILE, caches, doors, fixtures, loot, patches, terrain};
use crate::art::palette::INK;
use crate::art::print::PrintImage;
use crate::art::{Canvas, smoothstep};
use crate::content::{CreatureId, Rulebook};
use crate::leviathan::bequest::Emigrant;
use crate::leviathan::features::cache::Cache;
use crate::leviathan::guardians::nerves::Nerve;
use crate::rules::geometry::cell_of;

fn is_a_heart(thing: &EntityRef) -> bool {
    let species = thing.get::<Creature>().map(|it| it.species).or(thing.get::<Corpse>().map(|it| it.0));
    species == Some(CreatureId::HEART)
}

/// Paints every site onto one sheet, at one pixel for each art pixel. Of what is in them, players see only the hearts.
pub(super) fn paint_sheet(dungeon: &Dungeon, layout: &SheetLayout, is_for_players: bool) -> PrintImage {
    let mut print = PrintImage::new(layout.size * TILE as i32);
    let floors = ComputeTaskPool::get_or_init(TaskPool::default).scope(|scope| {
        for &PlacedSite { site, area, .. } in &layout.places {
            let bounds = IRect { min: area.min * TILE as i32, max: area.max * TILE as i32 };
            scope.spawn(async move { paint_lit_terrain(site, bounds, layout.wall) });
        }
    });
    for (&PlacedSite { site, area, shift }, mut canvas) in layout.places.iter().zip(floors) {
        let seen = dungeon.entities_in(site).filter(|thing| !is_for_players || is_a_heart(thing));
        let mut standing = Vec::from_iter(seen.filter_map(|thing| paint_entity(thing, site, dungeon.rulebook())));
        standing.extend(site.fixtures.iter().map(|fixture| (fixture.at.y, fixtures::paint(fixture, site, 0.0))));
        standing.extend(site.exit_wall.map(|(at, inward)| (f32::MIN, doors::paint_gill_wall(at, inward, 0.0, 0.0))));
        standing.sort_by(|a, b| a.0.total_cmp(&b.0));
        standing.iter().for_each(|(_, figure)| canvas.overlay(figure));
        print.paste(&canvas, (area.min + shift) * TILE as i32, 1);
    }
    print
}

/// Paints a site as though a torch burned everywhere, fading out within `wall` tiles of its floor.
fn paint_lit_terrain(site: &Site, bounds: IRect, wall: f32) -> Canvas {
    let crate::art::leviathan::terrain_layers::TerrainLayers { mut lit, surface } =
        block_on(terrain::paint(site, bounds));
    lit.recolour_all(|point, colour| match site.tiles.nearest(cell_of(point / TILE)).flesh {
        // Torchlight covers the first 43% of the wall's margin, and the fade to black starts at 57%.
        depth if depth < 0.43 * wall => {
            colour + surface.colour(cell_of(point)).min(Vec3::splat(0.55)) * Vec3::new(0.55, 0.42, 0.25)
        }
        depth if depth >= wall => INK,
        _ => colour.lerp(INK, smoothstep(0.57 * wall, wall - 0.5, site.tiles.sample(point / TILE, |tile| tile.flesh))),
    });
    lit
}

/// Paints an emigrant, creature, corpse, feature, nerve or piece of loot, and returns it with its y for depth sorting.
fn paint_entity(thing: EntityRef, site: &Site, rulebook: &Rulebook) -> Option<(f32, Canvas)> {
    let body = |species: CreatureId| bestiary::body_art(rulebook.bestiary[&species].body);
    let position = thing.get::<Position>()?;
    let (at, facing) = (position.0 * TILE, thing.get::<Facing>().copied().unwrap_or_default().0);
    let canvas = if let Some(her) = thing.get::<Emigrant>() {
        let mut canvas = crate::art::leviathan::webs::paint_web(site, position.0);
        canvas.overlay(&bestiary::spider::paint(
            &SpiderFigure { look: her.look, ..SpiderFigure::any(0, false) },
            &CreaturePose::still(at, Vec2::Y, 0),
        ));
        canvas
    } else if let Some(creature) = thing.get::<Creature>() {
        let spine = bestiary::initial_spine(at, facing);
        (body(creature.species).paint)(&CreaturePose {
            spine: &spine,
            ..CreaturePose::still(at, facing, creature.look)
        })
    } else if let Some(&Corpse(species, look)) = thing.get() {
        bestiary::paint_corpse(body(species), at, facing, look)
    } else if let Some(cache) = thing.get::<Cache>() {
        let feature = Some(&rulebook.features[&cache.feature]).filter(|feature| !feature.organs.is_empty())?;
        let mut canvas = Canvas::around(at, IVec2::splat(70));
        feature.patch.into_iter().for_each(|patch| canvas.overlay(&patches::paint_patch(patch, position.0, site, 0.0)));
        canvas.overlay(&caches::paint(feature.prop, at, false, 0.0));
        // Its sleepers lie on its patch.
        return Some((position.y - feature.patch.map_or(0.0, |patch| patch.radius), canvas));
    } else if thing.contains::<Nerve>() {
        caches::paint_nerve(at, true, 0.0)
    } else {
        let loot: &Loot = thing.get()?;
        loot::paint(loot, false, at, 0.0)
    };
    Some((position.y, canvas))
}
