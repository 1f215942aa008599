//! Makes the ruin's maps and scene, in colour or in ink, numbered to match the key.

use bevy::prelude::*;

use super::exits::{RuinTile, classify_tiles};
use super::{FOREST, PlaceSource, Ruin, denizens, painting};
use crate::art::burrow::TILE;
use crate::art::palette::{EARTH, FLESH};
use crate::art::print::{PrintImage, PrintStyle};
use crate::burrow::map::{FeatureKind, SURFACE_Y};
use crate::burrow::model::monster::TraceKind;
use crate::content::MonsterKind;
use crate::export::document::MapFigure;
use crate::export::ink::{self, InkMap, InkStyle};
use crate::export::plan::{LabelKind, Mark, Plan, PlanLabel, PlanLight, PlanTile, TILES_PER_SQUARE};
use crate::export::{
    CAPTION_STYLE, ExportError, ExportOptions, MINOR_LABEL_STYLE, PLACE_LABEL_STYLE, TITLE_STYLE, credit_line, scene,
};
use crate::rules::Grid;
use crate::rules::geometry::{cells_covering, centre_of};

/// Output pixels for each art pixel.
const SCALE: i32 = 2;
/// The height of the title band over the picture, in output pixels.
const TITLE_HEIGHT: i32 = 132;
const INK: InkStyle = InkStyle { scale: 10.0, lettering: 4.6, squares: 2 };
/// The tiles of sky that a document's map leaves off.
const SPARE_SKY: i32 = 24;

/// Makes the plan, from `top` tiles down. The players' copy has no marks and no numbers.
pub(super) fn build_plan(ruin: &Ruin, is_for_players: bool, top: i32) -> Plan {
    let (page, shift, kinds) = (ruin.page, IVec2::Y * top, classify_tiles(ruin.page, &ruin.places));
    let mut plan = Plan::new(Grid::from_fn(IRect { max: page.bounds().max - shift, ..page.bounds() }, |at| {
        let (wall, is_passage) = (page.clearance(at + shift), *kinds.nearest(at + shift) == RuinTile::Tunnel);
        PlanTile { wall, solid: wall, is_passage, ..PlanTile::SOLID }
    }));
    let on_plan = |at: Vec2| at - shift.as_vec2();
    plan.surface = SURFACE_Y - top as f32;
    for feature in &page.features {
        let is_wet =
            matches!(feature.kind, FeatureKind::River | FeatureKind::Lake | FeatureKind::Grotto | FeatureKind::Lava);
        if is_wet || feature.is_ore() && !is_for_players {
            let area = cells_covering(feature.bounds().inflate(2.0));
            plan.tiles.edit(IRect { min: area.min - shift, max: area.max - shift }, |at, tile| {
                let nearest = if is_wet { &mut tile.pool } else { &mut tile.ore };
                *nearest = nearest.min(feature.distance(centre_of(at + shift)));
            });
        }
        let lava = feature.tunnel.iter().filter(|_| feature.kind == FeatureKind::Lava).flat_map(|it| it.path.first());
        plan.lights.extend(lava.map(|at| PlanLight { at: on_plan(*at), range: 16.0, colour: FLESH[7] }));
    }
    let way_in = on_plan(Vec2::new(page.forest, SURFACE_Y - 4.0));
    plan.lights.push(PlanLight { at: way_in, range: 60.0, colour: EARTH[8] });
    if is_for_players {
        return plan;
    }
    let label = |words: String, at: Vec2, kind: LabelKind, number: usize| PlanLabel {
        words,
        at,
        kind,
        link: Some(number.to_string()),
    };
    plan.labels.push(label("the forest".into(), way_in, LabelKind::Exit, FOREST));
    for place in &ruin.places {
        let (words, kind) = if place.is_ore() {
            (place.title(), LabelKind::Exit)
        } else {
            (place.number.to_string(), LabelKind::Place)
        };
        plan.labels.push(label(words, on_plan(place.label_position()), kind, place.number));
    }
    plan.marks.extend(marks(ruin).into_iter().map(|(mark, at)| (mark, on_plan(at))));
    plan
}

/// The referee's marks: one for each monster, and one of each other kind for each place that has any.
fn marks(ruin: &Ruin) -> Vec<(Mark, Vec2)> {
    let loose = ruin.census.tokens.iter().filter(|(_, bearer)| bearer.is_none());
    let loot = loose.map(|(token, _)| (token.kind.treasure().map_or(Mark::Treasure, |_| Mark::Relic), token.at));
    let webs = ruin.census.traces.iter().filter_map(|trace| match trace.kind {
        TraceKind::Web { at, .. } => Some((Mark::Trap, at)),
        _ => None,
    });
    let is_deadly = |at: &Vec2| ruin.page.hazard_at(*at).is_some();
    let hazards = ruin.places.iter().map(|place| place.label_position()).filter(is_deadly).map(|at| (Mark::Trap, at));
    let mut marks = Vec::from_iter(loot.chain(webs).chain(hazards));
    marks.sort_by_cached_key(|&(mark, at)| (ruin.number_at(at), mark as u8));
    marks.dedup_by_key(|(mark, at)| (ruin.number_at(*at), *mark));
    let mark_of = |kind: MonsterKind| if kind == MonsterKind::Mimic { Mark::Mimic } else { Mark::Monster };
    ruin.census.monsters.iter().map(|monster| (mark_of(monster.kind), monster.at)).chain(marks).collect()
}

/// Draws the map for a document's first page, and returns it with its legend.
pub(super) fn figure(ruin: &Ruin, is_for_players: bool) -> (MapFigure, String) {
    let plan = build_plan(ruin, is_for_players, SPARE_SKY);
    let InkMap { image, links } = ink::draw(&plan, INK);
    // A deep ruin is drawn narrower, to leave room on the page for the rules.
    let width = (56.0 * plan.size().x as f32 / plan.size().y as f32).min(100.0);
    let legend = format!(
        "Seen from the side. A square is 10 ft. Dots are ore, and dashes water or lava. {}",
        ink::describe_marks(&plan.marks)
    );
    (MapFigure { image, links, width, caption: "A map of the ruin, seen from the side".into() }, legend)
}

/// Renders the ruin's map under its title. The referee's has numbered places, and names who holds them.
pub fn render(ruin: &Ruin, options: ExportOptions) -> PrintImage {
    let credit = format!("The ruin, after the Age of Monsters. {}", credit_line(&ruin.age.seed, ruin.rulebook));
    if options.is_in_ink {
        return ink::draw_sheet(&build_plan(ruin, options.is_for_players, SPARE_SKY), INK, [&ruin.age.name, &credit]);
    }
    let canvas = painting::paint(ruin, options.is_for_players);
    let mut print = PrintImage::new(canvas.bounds().size() * SCALE + IVec2::Y * TITLE_HEIGHT);
    print.paste(&canvas, IVec2::Y * TITLE_HEIGHT, SCALE);
    print.draw_text(&ruin.age.name, Vec2::new(36.0, 14.0), TITLE_STYLE);
    print.draw_text(&credit, Vec2::new(38.0, 88.0), CAPTION_STYLE);
    if options.is_for_players {
        return print;
    }
    let (plan, scale, shift) = (build_plan(ruin, false, 0), TILE * SCALE as f32, Vec2::Y * TITLE_HEIGHT as f32);
    let on_the_sheet = |at: Vec2| at * scale + shift;
    plan.passage_areas(scale, shift).for_each(|area| print.reserve_area(area));
    for area in ruin.places.iter().filter_map(|place| Some(place.area()?.inflate(-2.2))) {
        print.reserve_area(Rect { min: on_the_sheet(area.min), max: on_the_sheet(area.max) });
    }
    for place in &ruin.places {
        let at = place.area().map_or(place.label_position(), |area| area.center().with_y(area.max.y));
        let style = PrintStyle { is_italic: !matches!(place.what, PlaceSource::Room(_)), ..PLACE_LABEL_STYLE };
        print.draw_label(&place.title(), on_the_sheet(at), style);
    }
    // The key tells of the other wanderers, who would only crowd the map.
    for monster in ruin.census.monsters.iter().filter(|monster| denizens::is_a_faction(monster)) {
        print.draw_label(&monster.name, on_the_sheet(monster.at - Vec2::Y * 4.0), MINOR_LABEL_STYLE);
    }
    for (mark, at) in plan.marks.iter().filter(|(mark, _)| matches!(mark, Mark::Mimic | Mark::Trap)) {
        let words = if *mark == Mark::Mimic { "mimic" } else { "danger" };
        print.draw_label(words, on_the_sheet(*at), PrintStyle { colour: FLESH[7], ..MINOR_LABEL_STYLE });
    }
    print
}

/// Makes the ruin's scene. Its picture is always the players' copy.
pub fn to_scene(ruin: &Ruin, options: ExportOptions) -> Result<Vec<u8>, ExportError> {
    let plan = build_plan(ruin, true, 0);
    let pixels = scene::pixels_per_square(&plan, options.grid)?;
    let picture = if options.is_in_ink {
        ink::draw(&plan, InkStyle { scale: pixels as f32 / TILES_PER_SQUARE as f32, squares: 1, ..INK }).image
    } else {
        let canvas = painting::paint(ruin, true);
        let mut print = PrintImage::new(canvas.bounds().size());
        print.paste(&canvas, IVec2::ZERO, 1);
        print.resized(plan.size() / TILES_PER_SQUARE * pixels)
    };
    Ok(scene::to_uvtt(&plan, &picture, ruin.rulebook))
}
