//! Renders every site on one sheet, as the game paints it. Doors are labelled, since the sites do not touch.

use super::Dungeon;
use super::layout::SheetLayout;
use crate::action::ai::creature::{Corpse, Creature, GroupMembers, MemberOf};
use crate::action::components::{Facing, Position};
use crate::action::items::loot::Loot;
use crate::action::site::{FEET_PER_TILE, Site};
use crate::art::leviathan::bestiary::spider::SpiderFigure;
use crate::art::leviathan::bestiary::{self, CreaturePose};
use crate::art::leviathan::chart::{self, ChartMarker};
use crate::art::leviathan::{TILE, caches, doors, fixtures, loot, patches, terrain};
use crate::art::palette::{ACID, EARTH, FLESH, INK, VOID, WATER};
use crate::art::print::{PrintImage, PrintStyle};
use crate::art::{Canvas, smoothstep};
use crate::content::{CreatureId, DoorKind, Rulebook, SiteKind};
use crate::export::{CAPTION_STYLE, MINOR_LABEL_STYLE, PLACE_LABEL_STYLE, TITLE_STYLE, credit_line};
use crate::leviathan::anatomy::RolledOrgan;
use crate::leviathan::bequest::Emigrant;
use crate::leviathan::features::cache::Cache;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::guardians::nerves::Nerve;
use crate::rules::geometry::cell_of;
use crate::rules::words::capitalised;
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::tasks::{ComputeTaskPool, TaskPool};

/// Tiles of wall that the referee's map shows round each site.
const WALL_MARGIN: f32 = 7.0;
/// The size of the sheet's top left corner that is kept for the title, in tiles.
const TITLE_BLOCK_SIZE: IVec2 = IVec2::new(124, 78);

/// Renders what players may see, at one pixel for each art pixel: the sites, and the hearts that hang in them.
pub(super) fn render_unlabelled(dungeon: &Dungeon, layout: &SheetLayout) -> PrintImage {
    let is_a_heart = |thing: &EntityRef| {
        let species = thing.get::<Creature>().map(|it| it.species).or(thing.get::<Corpse>().map(|it| it.0));
        species == Some(CreatureId::HEART)
    };
    render_sites(dungeon, layout, |site| {
        dungeon
            .entities_in(site)
            .filter(is_a_heart)
            .filter_map(|it| paint_entity(it, site, dungeon.rulebook()))
            .collect()
    })
}

/// Renders the referee's map, with every site, door, creature and treasure of the key drawn and labelled.
pub fn render_referee_map(dungeon: &Dungeon) -> PrintImage {
    let layout = SheetLayout::in_key_order(dungeon, WALL_MARGIN, TITLE_BLOCK_SIZE);
    let mut print = render_sites(dungeon, &layout, |site| {
        dungeon.entities_in(site).filter_map(|thing| paint_entity(thing, site, dungeon.rulebook())).collect()
    });
    draw_title_block(&mut print, dungeon);
    for site in dungeon.sites() {
        let pixel = |at: Vec2| layout.site_to_sheet(site, at) * TILE;
        let captioned = dungeon.entities_in(site).filter(|thing| entity_label(*thing, dungeon).is_some());
        let spots = captioned.filter_map(|thing| Some(thing.get::<Position>()?.0 - Vec2::Y));
        for at in spots.chain(site.doors.iter().map(|door| door.at)) {
            print.reserve_area(Rect::from_center_size(pixel(at), Vec2::splat(40.0)));
        }
        for door in &site.doors {
            let aside = match (door.kind, site.place) {
                (DoorKind::Hatch, SiteKind::Organ(_)) => Vec2::NEG_Y * 2.0,
                _ => door.inward * Vec2::new(0.0, 4.2) + Vec2::Y * 4.0 * door.inward.x.abs(),
            };
            print.draw_label(
                &dungeon.describe_exit(door),
                pixel(door.at - aside),
                PrintStyle { colour: WATER[6], ..MINOR_LABEL_STYLE },
            );
        }
        if let Some((at, _)) = site.exit_wall {
            print.draw_label(
                "the way out",
                pixel(at + Vec2::Y * 3.5),
                PrintStyle { colour: WATER[6], ..MINOR_LABEL_STYLE },
            );
        }
        for (at, (words, style)) in dungeon
            .entities_in(site)
            .filter_map(|thing| Some((thing.get::<Position>()?, entity_label(thing, dungeon)?)))
        {
            print.draw_label(&words, pixel(at.0 + Vec2::Y * 3.0), style);
        }
        // Last, because a title is still clear when it is pushed aside.
        print.draw_label(
            &dungeon.title(site.id),
            title_position(site, &layout) * TILE,
            PrintStyle { size: 44.0, ..PLACE_LABEL_STYLE },
        );
    }
    print
}

/// Where a site's title goes on the sheet, in tiles: above the top left of its room.
fn title_position(site: &Site, layout: &SheetLayout) -> Vec2 {
    layout.site_to_sheet(site, site.room.min + Vec2::new(6.0, -4.5))
}

/// Paints every site onto one sheet. `figures` gives what stands in a site besides its fixtures, each with the y of
/// its feet, for depth sorting.
fn render_sites(dungeon: &Dungeon, layout: &SheetLayout, figures: impl Fn(&Site) -> Vec<(f32, Canvas)>) -> PrintImage {
    let mut print = PrintImage::new(layout.size * TILE as i32);
    let floors = ComputeTaskPool::get_or_init(TaskPool::default).scope(|scope| {
        for (site, &(area, _)) in dungeon.sites().zip(&layout.places) {
            let bounds = IRect { min: area.min * TILE as i32, max: area.max * TILE as i32 };
            scope.spawn(async move { paint_lit_terrain(site, bounds, layout.wall) });
        }
    });
    for ((site, &(area, shift)), mut canvas) in dungeon.sites().zip(&layout.places).zip(floors) {
        let mut standing = figures(site);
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

/// The map label and text style for an emigrant, a guardian, a feature, a band's first member, a relic or a treasure.
fn entity_label(thing: EntityRef, dungeon: &Dungeon) -> Option<(String, PrintStyle)> {
    if let Some(her) = thing.get::<Emigrant>() {
        return Some((her.full_name.clone(), PrintStyle { size: 24.0, colour: VOID[4], ..PLACE_LABEL_STYLE }));
    }
    if let Some(guardian) = thing.get::<Guardian>() {
        return Some((
            dungeon.rulebook().guardians[&guardian.id].name.clone(),
            PrintStyle { size: 24.0, colour: FLESH[7], ..PLACE_LABEL_STYLE },
        ));
    }
    if let Some(cache) = thing.get::<Cache>() {
        let feature =
            Some(&dungeon.rulebook().features[&cache.feature]).filter(|feature| !feature.organs.is_empty())?;
        return Some((feature.name.clone(), PrintStyle { colour: ACID[6], ..MINOR_LABEL_STYLE }));
    }
    if let Some((creature, member)) = thing.get::<Creature>().zip(thing.get::<MemberOf>()) {
        let band = dungeon.world.get::<GroupMembers>(member.0).filter(|band| band.iter().next() == Some(thing.id()))?;
        return Some((
            format!("{} × {}", band.len(), dungeon.rulebook().bestiary[&creature.species].name),
            MINOR_LABEL_STYLE,
        ));
    }
    match thing.get::<Loot>()? {
        Loot { relic: Some(make), .. } => {
            Some((capitalised(&make.to_string()), PrintStyle { size: 24.0, colour: EARTH[7], ..PLACE_LABEL_STYLE }))
        }
        Loot { gold, .. } => Some((format!("{gold} gold"), PrintStyle { colour: EARTH[7], ..MINOR_LABEL_STYLE })),
    }
}

/// Draws the map's title block: the title, the organs inside the outline of the beast, and a scale.
fn draw_title_block(print: &mut PrintImage, dungeon: &Dungeon) {
    print.draw_text("The Whirling Straight Leviathan", Vec2::new(44.0, 26.0), TITLE_STYLE);
    print.draw_text(
        &format!("that swallowed the relics of {}", dungeon.placed_bequest().burrow),
        Vec2::new(46.0, 102.0),
        PrintStyle { size: 34.0, ..CAPTION_STYLE },
    );
    let anatomy = dungeon.anatomy();
    let mark = |(site, organ): (&Site, &RolledOrgan)| ChartMarker {
        place: site.on_chart,
        air: Some(organ.air),
        is_here: false,
        relic: dungeon
            .placed_bequest()
            .quest_relics()
            .iter()
            .find(|laid| laid.organ == site.id)
            .map(|laid| laid.relic.make),
        is_way_out: site.exit_wall.is_some(),
        water: None,
        is_hunted: false,
    };
    let marks: Vec<ChartMarker> = dungeon.sites().zip(&anatomy.organs).map(mark).collect();
    let sites = Vec::from_iter(dungeon.sites());
    let (corner, canvas) = (IVec2::new(50, 150), chart::paint(&marks, &sites, &anatomy.passages, &[], 4.0));
    print.paste(&canvas, corner, 1);
    for (id, mark) in marks.iter().enumerate() {
        let at = corner.as_vec2() + chart::to_image_fraction(mark.place) * canvas.bounds().size().as_vec2();
        print.draw_label(&dungeon.title(id), at + Vec2::Y * 22.0, PrintStyle { size: 19.0, ..PLACE_LABEL_STYLE });
    }
    print.fill_rect(Rect::new(46.0, 640.0, 46.0 + 50.0 / FEET_PER_TILE * TILE, 643.0), CAPTION_STYLE.colour);
    print.draw_text(
        "50 ft.   A disc is good air, a diamond thin, and a cross none.",
        Vec2::new(240.0, 626.0),
        CAPTION_STYLE,
    );
    print.draw_text(&credit_line(&dungeon.seed, dungeon.rulebook()), Vec2::new(46.0, 660.0), CAPTION_STYLE);
}
