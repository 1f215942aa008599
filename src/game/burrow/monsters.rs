//! Draws each monster that is not one of the burrow's own spiders. Its position follows from the playhead alone.

use bevy::prelude::*;

use super::InView;
use super::ground::Ground;
use super::playhead::{Cut, Shown};
use super::rooms::beat;
use super::spiders::{NameTag, Names};
use crate::art::burrow::monsters::{self, Stance};
use crate::art::burrow::spider_pose::{Look, Pose};
use crate::art::burrow::{TILE, hollow, spider};
use crate::burrow::Happening;
use crate::burrow::map::Page;
use crate::burrow::model::doing::Doing;
use crate::burrow::model::monster::{Monster, MonsterId};
use crate::content::MonsterKind;
use crate::game::screen::OnScreen;
use crate::game::settings::Settings;
use crate::game::stage::{Lens, Picture};
use crate::game::ui::{Pin, QUIET, italic, tag};
use crate::game::{Frame, Screen};
use crate::rules::despawn_all;
use crate::rules::geometry::{path_length, point_along};
use crate::rules::words::capitalised;

/// How many tiles of its route an arriving monster is shown walking.
const ENTRANCE: f32 = 34.0;

/// The animated on-screen figure of one monster in the burrow.
#[derive(Component)]
#[require(OnScreen)]
pub struct Figure {
    pub id: MonsterId,
    /// Its position on the tunnel's centre line, in pixels.
    at: Vec2,
    /// Pixels from `at` down to its feet.
    drop: f32,
    heading: Vec2,
    /// The phase of its walk cycle.
    gait: f32,
    /// The route by which it arrives, in tiles.
    way_in: Vec<Vec2>,
    /// The animation frame last painted, or 0 if none.
    frame: u32,
}

impl Figure {
    /// The rectangle in which a click selects the monster, in pixels.
    pub fn area(&self) -> Rect {
        Rect::from_center_size(self.at + Vec2::Y * (self.drop - 10.0), Vec2::new(32.0, 26.0))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Cut>, mut commands: Commands| commands.queue(despawn_all::<Figure>))
        .add_systems(Update, (keep_to_the_census, act).chain().in_set(InView).in_set(Frame::Paint));
}

/// The monster event being animated, if any, and its progress from 0 to 1.
fn under_way<'a>(shown: &'a Shown) -> Option<(&'a Doing, f32)> {
    let next = shown.entries().len();
    let Happening::InTheRuin(doing) = &shown.annals.entries.get(next)?.happening else { return None };
    Some((doing, shown.playhead.progress(next))).filter(|(_, progress)| *progress > 0.0)
}

/// The monsters that need an actor: those alive or arriving, except the burrow's own spiders.
fn on_stage<'a>(shown: &'a Shown) -> impl Iterator<Item = &'a Monster> {
    let arriving = under_way(shown).filter(|(doing, _)| matches!(doing, Doing::Arrived { .. }));
    let all = shown.census().monsters.iter().chain(arriving.into_iter().flat_map(|(doing, _)| doing.monsters()));
    all.filter(|monster| monster.spider.is_none())
}

/// Spawns an actor and name tag for each monster shown, and despawns those of monsters that are gone.
fn keep_to_the_census(
    mut commands: Commands,
    figures: Query<(Entity, &Figure)>,
    (page, ground, shown): (Res<Page>, Res<Ground>, Shown),
    screen: Res<State<Screen>>,
) {
    for (entity, _) in figures.iter().filter(|(_, figure)| on_stage(&shown).all(|monster| monster.id != figure.id)) {
        commands.entity(entity).despawn();
    }
    for monster in on_stage(&shown).filter(|monster| figures.iter().all(|(_, figure)| figure.id != monster.id)) {
        let walks_in = shown.census().monster(monster.id).is_none()
            && !monster.is_extraplanar
            && monster.kind != MonsterKind::Mimic;
        let way_in =
            walks_in.then(|| page.route(page.forest_floor(0.0), monster.at)).flatten().unwrap_or(vec![monster.at]);
        let at = monster.at * TILE;
        let drop = ground.hollows.floor(at).y - at.y;
        let figure =
            commands.spawn(Figure { id: monster.id, at, drop, heading: Vec2::X, gait: 0.0, way_in, frame: 0 }).id();
        if *screen == Screen::Burrow {
            let name = capitalised(monster.name.trim_start_matches("the "));
            commands.spawn((Names(figure), tag(), Pin { at, rank: Some(1) }, children![italic(name, 14.0, QUIET)]));
        }
    }
}

/// Moves each monster's actor and name tag, and repaints those in view.
fn act(
    mut commands: Commands,
    mut figures: Query<(Entity, &mut Figure, Option<&NameTag>)>,
    mut pins: Query<&mut Pin>,
    (ground, shown): (Res<Ground>, Shown),
    (lens, time): (Res<Lens>, Res<Time>),
    settings: Res<Settings>,
) {
    for (entity, mut figure, label) in &mut figures {
        let Some(monster) = on_stage(&shown).find(|monster| monster.id == figure.id) else { continue };
        let doing = under_way(&shown).filter(|(doing, _)| doing.monsters().any(|other| other.id == monster.id));
        let at = TILE * doing.map_or(monster.at, |(doing, progress)| place(monster, &figure.way_in, doing, progress));
        let moved = at - figure.at;
        figure.gait += moved.length().min(3.0) * 0.4;
        figure.heading = match doing {
            Some((Doing::Met(meeting), _)) => meeting.monsters[0].at.midpoint(meeting.monsters[1].at) - monster.at,
            _ => moved,
        }
        .normalize_or(figure.heading);
        figure.at = at;
        figure.drop.smooth_nudge(&(ground.hollows.floor(at).y - at.y), 14.0, time.delta_secs());
        if let Some(mut pin) = label.and_then(|label| pins.get_mut(*label.collection()).ok()) {
            pin.at = at + Vec2::Y * (figure.drop + 10.0);
        }

        let frame = beat(&time, monster.id.0 as usize) + 1;
        if (doing.is_some() || figure.frame != frame) && lens.view().inflate(60.0).contains(at) {
            figure.frame = frame;
            let picture = Picture::new(
                paint(monster, &figure, &ground, time.elapsed_secs(), settings.guise()),
                5.0 + monster.id.0 as f32 * 0.01,
            );
            commands.entity(entity).insert(picture);
        }
    }
}

/// Where a monster is, in tiles, at `progress` (0 to 1) through an event.
fn place(monster: &Monster, way_in: &[Vec2], doing: &Doing, progress: f32) -> Vec2 {
    match doing {
        Doing::Arrived { .. } => {
            point_along(way_in, path_length(way_in) - ENTRANCE.min(path_length(way_in)) * (1.0 - progress))
        }
        Doing::Went { path, .. } => {
            // A burrower keeps just behind the face of its tunnel.
            let lag = if monster.kind == MonsterKind::Ankheg { hollow::DRIVING.0 } else { 0.0 };
            point_along(path, path_length(path) * f32::inverse_lerp(lag, 1.0, progress))
        }
        Doing::Met(meeting) => {
            let toward = meeting.monsters[0].at.midpoint(meeting.monsters[1].at) - monster.at;
            monster.at + toward.normalize_or(Vec2::X) * 1.5 * (progress * 19.0).sin()
        }
        _ => monster.at,
    }
}

/// Paints one frame of a monster in its actor's current pose.
fn paint(
    monster: &Monster,
    figure: &Figure,
    ground: &Ground,
    time: f32,
    guise: crate::art::burrow::spider_pose::Guise,
) -> crate::art::Canvas {
    let mut canvas = if monster.kind.is_spider() {
        let pose = Pose { gait: (figure.gait * 2.0 + time, 0.5), ..Pose::at_rest(figure.at, figure.heading, 0.8) };
        spider::paint(&Look::new(6, monster.id.0.into()).in_the(guise), &pose, &|from, heading, limit| {
            ground.hollows.reach(from, heading, limit)
        })
    } else {
        let foot = figure.at + Vec2::Y * figure.drop;
        monsters::paint(
            monster.kind,
            Stance { foot, facing: figure.heading.x.signum(), gait: figure.gait, time: time + monster.id.0 as f32 },
        )
    };
    if monster.is_extraplanar {
        monsters::estrange(&mut canvas, time);
    }
    canvas
}
