//! Selects things in the burrow by pointer or keys, and draws brackets round the selected and the hovered.

use bevy::picking::hover::Hovered;
use bevy::prelude::*;

use super::Curtain;
use super::camera::{Framing, Viewport};
use super::ground::Ground;
use super::monsters::Figure;
use super::playhead::Shown;
use super::puppet::Puppet;
use super::selected::{Selected, Thing};
use crate::art::Canvas;
use crate::art::burrow::chambers::treasure_places;
use crate::art::burrow::in_pixels;
use crate::art::burrow::leavings::lying;
use crate::art::palette::WATER;
use crate::burrow::map::Page;
use crate::burrow::model::monster::TokenKind;
use crate::game::input::Asked;
use crate::game::input_action::Action;
use crate::game::screen::OnScreen;
use crate::game::stage::{Lens, Picture, depth};
use crate::game::ui::Clicks;
use crate::game::{Frame, Screen};
use crate::rules::geometry::covering;

/// Logical pixels by which a tap may miss and still select something.
const SLACK: f32 = 16.0;

/// Everything that can be selected, with its rectangle in pixels. Smaller kinds come first.
#[derive(Resource, Default)]
pub(super) struct Things(Vec<(Thing, Rect)>);

/// Corner brackets round a rectangle. Index 0 marks the selection, and 1 what is hovered.
#[derive(Component)]
#[require(OnScreen)]
struct Brackets(usize, IRect);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selected>()
        .init_resource::<Things>()
        .add_observer(|_: On<Curtain>, mut selected: ResMut<Selected>| selected.0 = None)
        .add_observer(click)
        .add_systems(
            Update,
            (
                obey.after(super::browsing::browse).in_set(Frame::Advance),
                (find_things, point).chain().in_set(Frame::Paint),
            )
                .run_if(in_state(Screen::Burrow)),
        );
}

/// Selects what is under a click or tap on the viewport, or clears the selection. A tap prefers spiders.
fn click(
    click: On<Pointer<Click>>,
    (viewports, window): (Query<(), With<Viewport>>, Single<&Window>),
    (clicks, things, lens): (Res<Clicks>, Res<Things>, Res<Lens>),
    mut selected: ResMut<Selected>,
) {
    if viewports.contains(click.entity) && clicks.is_steady(&click) {
        let at = lens.under(click.pointer_location.position, &window);
        let slack = f32::from(click.pointer_id.is_touch()) * SLACK * window.scale_factor() / lens.scale();
        let spider = things
            .0
            .iter()
            .find(|(thing, area)| matches!(thing, Thing::Spider(_)) && area.inflate(slack / 2.0).contains(at));
        let exact = || things.0.iter().find(|(_, area)| area.contains(at));
        let near = || things.0.iter().find(|(_, area)| area.inflate(slack).contains(at));
        selected.0 = spider.filter(|_| slack > 0.0).or_else(exact).or_else(near).map(|(thing, _)| *thing);
    }
}

/// Handles the actions that follow the selected spider, select the next or previous thing, and deselect.
pub(super) fn obey(
    mut selected: ResMut<Selected>,
    mut framing: ResMut<Framing>,
    mut asked: ResMut<Asked>,
    things: Res<Things>,
) {
    if let Some(Thing::Spider(id)) = selected.0.filter(|_| asked.contains(&Action::Follow)) {
        let spider = (framing.follows != Some(id)).then_some(id);
        framing.follow(spider);
    }
    let step = isize::from(asked.contains(&Action::Next)) - isize::from(asked.contains(&Action::Previous));
    if step != 0 && !things.0.is_empty() {
        let mut round = things.0.clone();
        round.sort_by_key(|(thing, _)| match thing {
            Thing::Spider(id) => (0, id.0),
            Thing::Monster(id) => (1, id.0),
            Thing::Room(id) => (2, id.0),
            Thing::Treasure(id) => (3, id.0),
        });
        round.dedup_by_key(|(thing, _)| *thing);
        let place = round.iter().position(|(thing, _)| selected.0 == Some(*thing));
        let (thing, area) =
            round[place.map_or(step.min(0), |place| place as isize + step).rem_euclid(round.len() as isize) as usize];
        selected.0 = Some(thing);
        framing.look_at(area.center() - Vec2::X * 40.0);
    }
    if selected.0.is_some() && asked.take_back() {
        selected.0 = None;
    }
}

/// Refills [`SelectableAreas`] with the treasures, spiders, monsters and rooms now shown.
fn find_things(
    mut things: ResMut<Things>,
    (puppets, figures): (Query<&Puppet>, Query<&Figure>),
    (shown, page, ground): (Shown, Res<Page>, Res<Ground>),
) {
    let (census, hollows) = (shown.census(), &ground.hollows);
    let kept = census.rooms.iter().flat_map(|state| treasure_places(page.dig_of(state.room.id), state, hollows));
    let loose = lying(census, hollows).filter_map(|(token, floor)| match token.kind {
        TokenKind::Treasure(treasure) => Some((treasure, floor - Vec2::Y * 6.0)),
        _ => None,
    });
    let treasures = kept
        .chain(loose)
        .map(|(treasure, at)| (Thing::Treasure(treasure), Rect::from_center_size(at, Vec2::new(10.0, 12.0))));
    let spiders = puppets.iter().map(|Puppet { id, pose, .. }| {
        (
            Thing::Spider(*id),
            Rect::from_center_size(pose.at - pose.heading * 5.0 * pose.size, Vec2::splat(32.0 * pose.size)),
        )
    });
    let monsters = figures.iter().map(|figure| (Thing::Monster(figure.id), figure.area()));
    let rooms = page
        .digs
        .iter()
        .filter(|dig| dig.entry < shown.entries().len())
        .map(|dig| (Thing::Room(dig.room), in_pixels(dig.area)));
    things.0 = treasures.chain(spiders).chain(monsters).chain(rooms).collect();
}

/// Keeps brackets drawn round the selected thing and the hovered thing.
fn point(
    (viewport, window): (Single<&Hovered, With<Viewport>>, Single<&Window>),
    mut commands: Commands,
    brackets: Query<(Entity, &Brackets)>,
    (things, selected, lens): (Res<Things>, Res<Selected>, Res<Lens>),
) {
    let things = &things.0;
    let cursor = lens.under_cursor(&window).filter(|_| viewport.0);
    let pointed = things.iter().find(|(_, area)| cursor.is_some_and(|cursor| area.contains(cursor)));

    let chosen = things.iter().find(|(thing, _)| selected.0 == Some(*thing));
    for (index, wanted) in [chosen, pointed].into_iter().map(|thing| thing.map(|(_, area)| covering(*area))).enumerate()
    {
        let drawn = brackets.iter().find(|(_, brackets)| brackets.0 == index);
        if drawn.map(|(_, brackets)| brackets.1) != wanted {
            drawn.into_iter().for_each(|(entity, _)| commands.entity(entity).despawn());
            commands.spawn_batch(
                wanted.map(|area| (Brackets(index, area), Picture::new(corners(area, WATER[6 - index]), depth::AIR))),
            );
        }
    }
}

/// Paints a bracket in each corner of `area`.
fn corners(area: IRect, colour: crate::art::palette::Rgb) -> Canvas {
    let mut canvas = Canvas::new(area);
    let area = area.as_rect();
    canvas.fill(area, |point| {
        let inward = (point - area.min).min(area.max - point);
        (inward.min_element() < 1.0 && inward.max_element() < 5.0).then_some(colour)
    });
    canvas
}
