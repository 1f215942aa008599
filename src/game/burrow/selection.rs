//! Selects things in the burrow by pointer or keys, and draws brackets round the selected and the hovered.

use bevy::picking::hover::Hovered;
use bevy::prelude::*;

use super::BurrowViewReset;
use super::camera::{BurrowCamera, BurrowViewport};
use super::ground::BurrowTerrain;
use super::monsters::MonsterActor;
use super::playhead::ShownHistory;
use super::selected::{BurrowSelection, Selectable};
use super::spider_actor::SpiderActor;
use crate::art::Canvas;
use crate::art::burrow::chambers::treasure_positions;
use crate::art::burrow::tiles_to_pixels;
use crate::art::burrow::tokens_and_traces::loose_token_positions;
use crate::art::palette::WATER;
use crate::burrow::map::BurrowMap;
use crate::burrow::model::monster::TokenKind;
use crate::game::input::RequestedActions;
use crate::game::input_action::InputAction;
use crate::game::render::{CanvasSprite, StageCamera, depth};
use crate::game::screen::ScreenScoped;
use crate::game::ui::ClickTracker;
use crate::game::{FrameSet, Screen};
use crate::rules::geometry::cells_covering;

/// Logical pixels by which a tap may miss and still select something.
const TOUCH_TOLERANCE: f32 = 16.0;

/// Everything that can be selected, with its rectangle in pixels. Smaller kinds come first.
#[derive(Resource, Default)]
pub(super) struct SelectableAreas(Vec<(Selectable, Rect)>);

/// Corner brackets round a rectangle. Index 0 marks the selection, and 1 what is hovered.
#[derive(Component)]
#[require(ScreenScoped)]
struct SelectionBrackets(usize, IRect);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BurrowSelection>()
        .init_resource::<SelectableAreas>()
        .add_observer(|_: On<BurrowViewReset>, mut selected: ResMut<BurrowSelection>| selected.0 = None)
        .add_observer(select_on_click)
        .add_systems(
            Update,
            (
                apply_selection_input.after(super::panel_focus::toggle_panel_focus).in_set(FrameSet::Advance),
                (collect_selectable_areas, update_brackets).chain().in_set(FrameSet::Paint),
            )
                .run_if(in_state(Screen::Burrow)),
        );
}

/// Selects what is under a click or tap on the viewport, or clears the selection. A tap prefers spiders.
fn select_on_click(
    click: On<Pointer<Click>>,
    (viewports, window): (Query<(), With<BurrowViewport>>, Single<&Window>),
    (clicks, things, lens): (Res<ClickTracker>, Res<SelectableAreas>, Res<StageCamera>),
    mut selected: ResMut<BurrowSelection>,
) {
    if viewports.contains(click.entity) && clicks.is_click_not_drag(&click) {
        let at = lens.window_to_world(click.pointer_location.position, &window);
        let slack = f32::from(click.pointer_id.is_touch()) * TOUCH_TOLERANCE * window.scale_factor() / lens.scale();
        let spider = things
            .0
            .iter()
            .find(|(thing, area)| matches!(thing, Selectable::Spider(_)) && area.inflate(slack / 2.0).contains(at));
        let exact = || things.0.iter().find(|(_, area)| area.contains(at));
        let near = || things.0.iter().find(|(_, area)| area.inflate(slack).contains(at));
        selected.0 = spider.filter(|_| slack > 0.0).or_else(exact).or_else(near).map(|(thing, _)| *thing);
    }
}

/// Handles the actions that follow the selected spider, select the next or previous thing, and deselect.
pub(super) fn apply_selection_input(
    mut selected: ResMut<BurrowSelection>,
    mut framing: ResMut<BurrowCamera>,
    mut asked: ResMut<RequestedActions>,
    things: Res<SelectableAreas>,
) {
    if let Some(Selectable::Spider(id)) = selected.0.filter(|_| asked.contains(&InputAction::Follow)) {
        let spider = (framing.follows != Some(id)).then_some(id);
        framing.follow(spider);
    }
    let step = isize::from(asked.contains(&InputAction::Next)) - isize::from(asked.contains(&InputAction::Previous));
    if step != 0 && !things.0.is_empty() {
        let mut round = things.0.clone();
        round.sort_by_key(|(thing, _)| match thing {
            Selectable::Spider(id) => (0, id.0),
            Selectable::Monster(id) => (1, id.0),
            Selectable::Room(id) => (2, id.0),
            Selectable::Treasure(id) => (3, id.0),
        });
        round.dedup_by_key(|(thing, _)| *thing);
        let place = round.iter().position(|(thing, _)| selected.0 == Some(*thing));
        let (thing, area) =
            round[place.map_or(step.min(0), |place| place as isize + step).rem_euclid(round.len() as isize) as usize];
        selected.0 = Some(thing);
        framing.look_at(area.center() - Vec2::X * 40.0);
    }
    if selected.0.is_some() && asked.consume_back() {
        selected.0 = None;
    }
}

/// Refills [`SelectableAreas`] with the treasures, spiders, monsters and rooms now shown.
fn collect_selectable_areas(
    mut things: ResMut<SelectableAreas>,
    (puppets, figures): (Query<&SpiderActor>, Query<&MonsterActor>),
    (shown, page, ground): (ShownHistory, Res<BurrowMap>, Res<BurrowTerrain>),
) {
    let (census, hollows) = (shown.census(), &ground.hollows);
    let kept =
        census.rooms.iter().flat_map(|state| treasure_positions(page.excavation_of(state.room.id), state, hollows));
    let loose = loose_token_positions(census, hollows).filter_map(|(token, floor)| match token.kind {
        TokenKind::Treasure(treasure) => Some((treasure, floor - Vec2::Y * 6.0)),
        _ => None,
    });
    let treasures = kept
        .chain(loose)
        .map(|(treasure, at)| (Selectable::Treasure(treasure), Rect::from_center_size(at, Vec2::new(10.0, 12.0))));
    let spiders = puppets.iter().map(|SpiderActor { id, pose, .. }| {
        (
            Selectable::Spider(*id),
            Rect::from_center_size(pose.at - pose.heading * 5.0 * pose.size, Vec2::splat(32.0 * pose.size)),
        )
    });
    let monsters = figures.iter().map(|figure| (Selectable::Monster(figure.id), figure.pick_rect()));
    let rooms = page
        .digs
        .iter()
        .filter(|dig| dig.entry < shown.entries().len())
        .map(|dig| (Selectable::Room(dig.room), tiles_to_pixels(dig.area)));
    things.0 = treasures.chain(spiders).chain(monsters).chain(rooms).collect();
}

/// Keeps brackets drawn round the selected thing and the hovered thing.
fn update_brackets(
    (viewport, window): (Single<&Hovered, With<BurrowViewport>>, Single<&Window>),
    mut commands: Commands,
    brackets: Query<(Entity, &SelectionBrackets)>,
    (things, selected, lens): (Res<SelectableAreas>, Res<BurrowSelection>, Res<StageCamera>),
) {
    let things = &things.0;
    let cursor = lens.cursor_to_world(&window).filter(|_| viewport.0);
    let pointed = things.iter().find(|(_, area)| cursor.is_some_and(|cursor| area.contains(cursor)));

    let chosen = things.iter().find(|(thing, _)| selected.0 == Some(*thing));
    for (index, wanted) in
        [chosen, pointed].into_iter().map(|thing| thing.map(|(_, area)| cells_covering(*area))).enumerate()
    {
        let drawn = brackets.iter().find(|(_, brackets)| brackets.0 == index);
        if drawn.map(|(_, brackets)| brackets.1) != wanted {
            drawn.into_iter().for_each(|(entity, _)| commands.entity(entity).despawn());
            commands.spawn_batch(wanted.map(|area| {
                (SelectionBrackets(index, area), CanvasSprite::new(paint_brackets(area, WATER[6 - index]), depth::AIR))
            }));
        }
    }
}

/// Paints a bracket in each corner of `area`.
fn paint_brackets(area: IRect, colour: crate::art::palette::Rgb) -> Canvas {
    let mut canvas = Canvas::new(area);
    let area = area.as_rect();
    canvas.fill_with(area, |point| {
        let inward = (point - area.min).min(area.max - point);
        (inward.min_element() < 1.0 && inward.max_element() < 5.0).then_some(colour)
    });
    canvas
}
