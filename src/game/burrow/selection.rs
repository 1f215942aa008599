//! What is under the pointer, and what has been clicked. Brackets mark both.

use bevy::picking::hover::Hovered;
use bevy::prelude::*;

use super::Curtain;
use super::camera::{Framing, Viewport};
use super::ground::Ground;
use super::monsters::Figure;
use super::playhead::Shown;
use super::puppet::Puppet;
use crate::art::Canvas;
use crate::art::burrow::chambers::treasure_places;
use crate::art::burrow::in_pixels;
use crate::art::burrow::leavings::lying;
use crate::art::palette::WATER;
use crate::burrow::page::Page;
use crate::burrow::ruin::{MonsterId, TokenKind};
use crate::burrow::{RoomId, SpiderId, TreasureId};
use crate::game::input::{Action, Asked};
use crate::game::screen::OnScreen;
use crate::game::stage::{Lens, Picture, depth};
use crate::game::{Frame, Screen};
use crate::rules::geometry::covering;

/// A press that moves farther than this is a drag, and not a click.
const WOBBLE: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Treasure(TreasureId),
    Spider(SpiderId),
    Monster(MonsterId),
    Room(RoomId),
}

#[derive(Resource, Default)]
pub struct Selected(pub Option<Thing>);

#[derive(Resource, Default)]
struct Pointing {
    at: Option<Thing>,
    pressed: Vec2,
}

/// The first marks what is selected, and the second what is pointed at.
#[derive(Component)]
#[require(OnScreen)]
struct Brackets(usize, IRect);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selected>()
        .init_resource::<Pointing>()
        .add_observer(|_: On<Curtain>, mut selected: ResMut<Selected>| selected.0 = None)
        .add_observer(|press: On<Pointer<Press>>, mut pointing: ResMut<Pointing>| {
            pointing.pressed = press.pointer_location.position
        })
        .add_observer(click)
        .add_systems(
            Update,
            (obey.in_set(Frame::Advance), things.pipe(point).in_set(Frame::Paint)).run_if(in_state(Screen::Burrow)),
        );
}

fn click(
    click: On<Pointer<Click>>,
    viewports: Query<(), With<Viewport>>,
    pointing: Res<Pointing>,
    mut selected: ResMut<Selected>,
) {
    if viewports.contains(click.entity) && click.pointer_location.position.distance(pointing.pressed) < WOBBLE {
        selected.0 = pointing.at;
    }
}

fn obey(mut selected: ResMut<Selected>, mut framing: ResMut<Framing>, mut asked: ResMut<Asked>) {
    if let Some(Thing::Spider(id)) = selected.0.filter(|_| asked.contains(&Action::Follow)) {
        let spider = (framing.follows != Some(id)).then_some(id);
        framing.follow(spider);
    }
    if asked.contains(&Action::Back) && selected.0.take().is_some() {
        asked.retain(|action| *action != Action::Back);
    }
}

/// All that can be clicked, with where it is. The smaller come first.
fn things(
    puppets: Query<&Puppet>,
    figures: Query<&Figure>,
    shown: Shown,
    page: Res<Page>,
    ground: Res<Ground>,
) -> Vec<(Thing, Rect)> {
    let (census, hollows) = (shown.census(), &ground.hollows);
    let kept = census.rooms.iter().flat_map(|state| treasure_places(page.dig_of(state.room.id), state, hollows));
    let loose = lying(census, hollows).filter_map(|(token, floor)| match token.kind {
        TokenKind::Treasure(treasure) => Some((treasure, floor - Vec2::Y * 6.0)),
        _ => None,
    });
    let treasures = kept
        .chain(loose)
        .map(|(treasure, at)| (Thing::Treasure(treasure), Rect::from_center_size(at, Vec2::new(11.0, 15.0))));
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
    treasures.chain(spiders).chain(monsters).chain(rooms).collect()
}

fn point(
    In(things): In<Vec<(Thing, Rect)>>,
    (viewport, window): (Single<&Hovered, With<Viewport>>, Single<&Window>),
    mut commands: Commands,
    brackets: Query<(Entity, &Brackets)>,
    (mut pointing, selected, lens): (ResMut<Pointing>, Res<Selected>, Res<Lens>),
) {
    let cursor = lens.under_cursor(&window).filter(|_| viewport.0);
    let pointed = things.iter().find(|(_, area)| cursor.is_some_and(|cursor| area.contains(cursor)));
    pointing.at = pointed.map(|(thing, _)| *thing);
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

fn corners(area: IRect, colour: crate::art::palette::Rgb) -> Canvas {
    let mut canvas = Canvas::new(area);
    let area = area.as_rect();
    canvas.fill(area, |point| {
        let inward = (point - area.min).min(area.max - point);
        (inward.min_element() < 1.0 && inward.max_element() < 5.0).then_some(colour)
    });
    canvas
}
