//! Makes the Leviathan's maps and scenes, in colour or in ink. Doors are labelled, since the sites do not touch.

use bevy::prelude::*;

use super::layout::SheetLayout;
use super::{Dungeon, painting, plan};
use crate::action::ai::creature::{Creature, GroupMembers, MemberOf};
use crate::action::components::Position;
use crate::action::items::loot::Loot;
use crate::action::site::{FEET_PER_TILE, Site};
use crate::art::leviathan::TILE;
use crate::art::leviathan::chart::{self, ChartMarker};
use crate::art::palette::{ACID, EARTH, FLESH, VOID, WATER};
use crate::art::print::{PrintImage, PrintStyle};
use crate::export::document::MapFigure;
use crate::export::ink::{self, InkMap, InkStyle};
use crate::export::plan::{LabelKind, Mark, Plan, TILES_PER_SQUARE};
use crate::export::{
    CAPTION_STYLE, ExportError, ExportOptions, MINOR_LABEL_STYLE, PLACE_LABEL_STYLE, TITLE_STYLE, credit_line, scene,
};
use crate::leviathan::anatomy::RolledOrgan;
use crate::leviathan::bequest::Emigrant;
use crate::leviathan::guardians::guardian::Guardian;
use crate::rules::words::capitalised;

/// Tiles of wall that a painted map shows round each site.
const PAINTED_WALL: f32 = 5.0;
/// Tiles of wall that a scene or an ink map shows round each site.
const THIN_WALL: f32 = 2.6;
/// The same for the scene of a beast so large that its squares would otherwise be too small.
const THINNEST_WALL: f32 = 1.2;
/// The size of the sheet's top left corner that is kept for the title, in tiles.
const TITLE_BLOCK_SIZE: IVec2 = IVec2::new(124, 78);
const INK: InkStyle = InkStyle { scale: 11.0, lettering: 3.8, squares: 1 };
/// The tiles that the width of a printed page holds.
const TILES_PER_PAGE: f32 = 175.0;

/// Renders the map of the whole beast, or of one organ.
pub fn render(dungeon: &Dungeon, options: ExportOptions) -> Result<PrintImage, ExportError> {
    let (sites, is_for_players) = (dungeon.shown_sites(options.organ)?, options.is_for_players);
    if options.is_in_ink {
        let plan = plan::build(dungeon, &SheetLayout::in_key_order(&sites, THIN_WALL, IVec2::ZERO), is_for_players);
        return Ok(ink::draw_sheet(&plan, INK, ["The Leviathan", &credit_line(&dungeon.seed, dungeon.rulebook())]));
    }
    let has_title = options.organ.is_none() && !is_for_players;
    let layout = SheetLayout::in_key_order(&sites, PAINTED_WALL, TITLE_BLOCK_SIZE * i32::from(has_title));
    let mut print = painting::paint_sheet(dungeon, &layout, is_for_players);
    if has_title {
        draw_title_block(&mut print, dungeon);
    }
    let plan = plan::build(dungeon, &layout, is_for_players);
    plan.passage_areas(TILE, Vec2::ZERO).for_each(|area| print.reserve_area(area));
    for (_, at) in &plan.marks {
        print.reserve_area(Rect::from_center_size((*at - Vec2::Y) * TILE, Vec2::splat(36.0)));
    }
    draw_plan_labels(&mut print, &plan, TILE);
    for place in layout.places.iter().filter(|_| !is_for_players) {
        let label = |thing: EntityRef| Some((thing.get::<Position>()?.0, entity_label(thing, place.site, dungeon)?));
        for (at, (words, style)) in dungeon.entities_in(place.site).filter_map(label) {
            print.draw_label(&words, place.on_sheet(at + Vec2::Y * 1.5) * TILE, style);
        }
    }
    Ok(print)
}

/// Lays out a scene, with thinner walls if it would be too large for squares of the usual size.
pub(super) fn scene_layout<'a>(sites: &[&'a Site]) -> SheetLayout<'a> {
    let layout = SheetLayout::tightest(sites, THIN_WALL);
    if scene::has_room_for_usual_squares(layout.size) { layout } else { SheetLayout::tightest(sites, THINNEST_WALL) }
}

/// Makes the scene of the whole beast, or of one organ. Its picture is always the players' copy.
pub fn to_scene(dungeon: &Dungeon, options: ExportOptions) -> Result<Vec<u8>, ExportError> {
    let layout = scene_layout(&dungeon.shown_sites(options.organ)?);
    let plan = plan::build(dungeon, &layout, true);
    let pixels = scene::pixels_per_square(&plan, options.grid)?;
    let scale = pixels as f32 / TILES_PER_SQUARE as f32;
    let picture = if options.is_in_ink {
        ink::draw(&plan, InkStyle { scale, ..INK }).image
    } else {
        let mut print = painting::paint_sheet(dungeon, &layout, true).resized(layout.size / TILES_PER_SQUARE * pixels);
        plan.passage_areas(scale, Vec2::ZERO).for_each(|area| print.reserve_area(area));
        draw_plan_labels(&mut print, &plan, scale);
        print
    };
    Ok(scene::to_uvtt(&plan, &picture, dungeon.rulebook()))
}

/// Draws an organ and any wreck in it in ink, for its entry in the key.
pub(super) fn figure(dungeon: &Dungeon, organ: usize, is_for_players: bool) -> MapFigure {
    let layout = SheetLayout::stacked(&dungeon.organ_and_wrecks(organ), THIN_WALL);
    let InkMap { image, links } = ink::draw(&plan::build(dungeon, &layout, is_for_players), INK);
    let width = (100.0 * layout.size.x as f32 / TILES_PER_PAGE).min(58.0);
    MapFigure { image, links, width, caption: format!("A plan of organ {}", dungeon.key_number(organ)) }
}

/// Draws a plan's labels in colour, at `scale` pixels to a tile.
fn draw_plan_labels(print: &mut PrintImage, plan: &Plan, scale: f32) {
    for label in &plan.labels {
        let style = match label.kind {
            LabelKind::Place => PrintStyle { size: 44.0, ..PLACE_LABEL_STYLE },
            LabelKind::Exit => PrintStyle { size: 24.0, colour: WATER[6], ..MINOR_LABEL_STYLE },
        };
        print.draw_label(&label.words, label.at * scale, style);
    }
}

/// The map label and text style for an emigrant, a guardian, a feature, a band's first member, a relic or a treasure.
fn entity_label(thing: EntityRef, site: &Site, dungeon: &Dungeon) -> Option<(String, PrintStyle)> {
    if let Some(her) = thing.get::<Emigrant>() {
        return Some((her.full_name.clone(), PrintStyle { size: 24.0, colour: VOID[4], ..PLACE_LABEL_STYLE }));
    }
    if let Some(guardian) = thing.get::<Guardian>() {
        return Some((
            dungeon.rulebook().guardians[&guardian.id].name.clone(),
            PrintStyle { size: 24.0, colour: FLESH[7], ..PLACE_LABEL_STYLE },
        ));
    }
    if let Some(feature) = dungeon.feature_of(thing) {
        return Some((feature.name.clone(), PrintStyle { colour: ACID[6], ..MINOR_LABEL_STYLE }));
    }
    if let Some((creature, member)) = thing.get::<Creature>().zip(thing.get::<MemberOf>()) {
        let band = dungeon.world.get::<GroupMembers>(member.0).filter(|band| band.iter().next() == Some(thing.id()))?;
        return Some((
            format!("{} × {}", band.len(), dungeon.rulebook().bestiary[&creature.species].name),
            MINOR_LABEL_STYLE,
        ));
    }
    let loot = thing.get::<Loot>()?;
    let (words, style) = match loot.relic {
        Some(make) => {
            (capitalised(&make.to_string()), PrintStyle { size: 24.0, colour: EARTH[7], ..PLACE_LABEL_STYLE })
        }
        None => (format!("{} gold", loot.gold), PrintStyle { colour: EARTH[7], ..MINOR_LABEL_STYLE }),
    };
    let danger = match plan::mark_of(dungeon, site, thing)? {
        Mark::Mimic => "in a mimic",
        Mark::Trap => "trapped",
        Mark::Curse => "cursed",
        _ => return Some((words, style)),
    };
    Some((format!("{words}, {danger}"), PrintStyle { colour: FLESH[7], ..style }))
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
    print.draw_line(
        Vec2::new(46.0, 641.5),
        Vec2::new(46.0 + 50.0 / FEET_PER_TILE * TILE, 641.5),
        1.5,
        CAPTION_STYLE.colour,
    );
    print.draw_text(
        "50 ft.   A disc is good air, a diamond thin, and a cross none.",
        Vec2::new(240.0, 626.0),
        CAPTION_STYLE,
    );
    print.draw_text(&credit_line(&dungeon.seed, dungeon.rulebook()), Vec2::new(46.0, 660.0), CAPTION_STYLE);
}
