//! Draws each monster that is not one of the burrow's own spiders. Its position follows from the playhead alone.

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::ground::BurrowTerrain;
use super::playhead::{PlayheadJumped, ShownHistory};
use super::rooms::staggered_frame;
use super::spiders::{NameTag, NameTagOf};
use crate::art::Canvas;
use crate::art::burrow::monsters::{self, MonsterPose};
use crate::art::burrow::spider_pose::{SpiderLook, SpiderPose, SpiderStyle};
use crate::art::burrow::{TILE, hollow, spider, territory, tokens_and_traces};
use crate::burrow::HistoryEvent;
use crate::burrow::map::BurrowMap;
use crate::burrow::model::monster::{Monster, MonsterId, TokenKind};
use crate::burrow::model::monster_event::{MonsterEvent, MovePurpose};
use crate::content::{MonsterKind, MonsterRole};
use crate::game::render::{CanvasSprite, StageCamera};
use crate::game::screen::ScreenScoped;
use crate::game::settings::Settings;
use crate::game::ui::{PinnedLabel, QUIET, italic, label_background};
use crate::game::{FrameSet, Screen};
use crate::rules::despawn_all;
use crate::rules::geometry::{path_length, point_along};
use crate::rules::words::capitalised;

/// How many tiles of its route an arriving monster is shown walking.
const ARRIVAL_WALK_TILES: f32 = 34.0;

/// The animated on-screen figure of one monster in the burrow.
#[derive(Component)]
#[require(ScreenScoped)]
pub struct MonsterActor {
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
    /// The population that its name tag shows, or 0 if it has no tag.
    tagged: u32,
}

impl MonsterActor {
    /// The rectangle in which a click selects the monster, in pixels.
    pub fn pick_rect(&self) -> Rect {
        Rect::from_center_size(self.at + Vec2::Y * (self.drop - 10.0), Vec2::new(32.0, 26.0))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<PlayheadJumped>, mut commands: Commands| commands.queue(despawn_all::<MonsterActor>))
        .add_systems(
            Update,
            (sync_monster_actors, sync_name_tags.run_if(in_state(Screen::Burrow)), animate_monsters)
                .chain()
                .in_set(BurrowViewSystems)
                .in_set(FrameSet::Paint),
        );
}

/// The monster event being animated, if any, and its progress from 0 to 1.
fn current_monster_event<'a>(shown: &'a ShownHistory) -> Option<(&'a MonsterEvent, f32)> {
    let next = shown.entries().len();
    let HistoryEvent::InTheRuin(doing) = &shown.annals.entries.get(next)?.happening else { return None };
    Some((doing, shown.playhead.progress(next))).filter(|(_, progress)| *progress > 0.0)
}

/// The monsters that need an actor: those alive or arriving, except the burrow's own spiders.
fn visible_monsters<'a>(shown: &'a ShownHistory) -> impl Iterator<Item = &'a Monster> {
    let arriving = current_monster_event(shown).and_then(|(doing, _)| match doing {
        MonsterEvent::Arrived { monster, .. } | MonsterEvent::Stole { monster, .. } => Some(monster),
        _ => None,
    });
    let all = shown.census().monsters.iter().chain(arriving);
    all.filter(|monster| monster.spider.is_none())
}

/// Spawns an actor for each monster shown, and despawns those of monsters that are gone.
fn sync_monster_actors(
    mut commands: Commands,
    figures: Query<(Entity, &MonsterActor)>,
    (page, ground, shown): (Res<BurrowMap>, Res<BurrowTerrain>, ShownHistory),
) {
    for (entity, _) in
        figures.iter().filter(|(_, figure)| visible_monsters(&shown).all(|monster| monster.id != figure.id))
    {
        commands.entity(entity).despawn();
    }
    for monster in visible_monsters(&shown).filter(|monster| figures.iter().all(|(_, figure)| figure.id != monster.id))
    {
        let walks_in = shown.census().monster(monster.id).is_none()
            && !monster.is_extraplanar
            && !matches!(monster.kind, MonsterKind::Mimic | MonsterKind::Castle);
        let way_in = walks_in
            .then(|| page.spider_path(page.forest_floor(0.0), monster.at))
            .flatten()
            .unwrap_or(vec![monster.at]);
        let at = monster.at * TILE;
        let drop = ground.hollows.floor_below(at).y - at.y;
        commands.spawn(MonsterActor {
            id: monster.id,
            at,
            drop,
            heading: Vec2::X,
            gait: 0.0,
            way_in,
            frame: 0,
            tagged: 0,
        });
    }
}

/// Gives each actor a name tag, and a new one when its number changes. A group's is in the colour of its ground.
fn sync_name_tags(
    mut commands: Commands,
    mut figures: Query<(Entity, &mut MonsterActor, Option<&NameTag>)>,
    shown: ShownHistory,
) {
    for (entity, mut figure, old_tag) in &mut figures {
        let monster = visible_monsters(&shown).find(|monster| monster.id == figure.id);
        let Some(monster) = monster.filter(|monster| monster.population != figure.tagged) else { continue };
        figure.tagged = monster.population;
        old_tag.into_iter().for_each(|tag| commands.entity(*tag.collection()).despawn());
        let name = capitalised(monster.name.trim_start_matches("the "));
        let name = if monster.population > 1 { format!("{name} × {}", monster.population) } else { name };
        let is_a_group = monster.role() != MonsterRole::Wanderer;
        commands.spawn((
            NameTagOf(entity),
            label_background(),
            PinnedLabel { at: figure.at, rank: Some(if is_a_group { 4 } else { 1 }) },
            children![italic(name, 14.0, if is_a_group { territory::colour_of(monster.kind) } else { QUIET })],
        ));
    }
}

/// Moves each monster's actor and name tag, and repaints those in view.
fn animate_monsters(
    mut commands: Commands,
    mut figures: Query<(Entity, &mut MonsterActor, Option<&NameTag>)>,
    mut pins: Query<&mut PinnedLabel>,
    (ground, shown): (Res<BurrowTerrain>, ShownHistory),
    (lens, time): (Res<StageCamera>, Res<Time>),
    settings: Res<Settings>,
) {
    for (entity, mut figure, label) in &mut figures {
        let Some(monster) = visible_monsters(&shown).find(|monster| monster.id == figure.id) else { continue };
        let doing =
            current_monster_event(&shown).filter(|(doing, _)| doing.monsters().any(|other| other.id == monster.id));
        let at = TILE
            * doing.map_or(monster.at, |(doing, progress)| {
                position_during_event(monster, &figure.way_in, doing, progress)
            });
        let moved = at - figure.at;
        figure.gait += moved.length().min(3.0) * 0.4;
        figure.heading = match doing {
            Some((MonsterEvent::Met(meeting), _)) => {
                meeting.monsters[0].front().midpoint(meeting.monsters[1].front()) - monster.at
            }
            _ => moved,
        }
        .normalize_or(figure.heading);
        figure.at = at;
        figure.drop.smooth_nudge(&(ground.hollows.floor_below(at).y - at.y), 14.0, time.delta_secs());
        if let Some(mut pin) = label.and_then(|label| pins.get_mut(*label.collection()).ok()) {
            pin.at = at + Vec2::Y * (figure.drop + 10.0);
        }

        let frame = staggered_frame(&time, monster.id.0 as usize) + 1;
        if (doing.is_some() || figure.frame != frame) && lens.view().inflate(60.0).contains(at) {
            figure.frame = frame;
            let body = paint_monster_actor(monster, &figure, &ground, time.elapsed_secs(), settings.spider_look());
            let relic = shown.census().carried_by(monster.id).into_iter().rfind(|token| token.treasure().is_some());
            let canvas = with_token_held_up(body, relic, at + Vec2::Y * (figure.drop - 20.0));
            commands.entity(entity).insert(CanvasSprite::new(canvas, 5.0 + monster.id.0 as f32 * 0.01));
        }
    }
}

/// Adds a token to a monster's picture, at `over`.
fn with_token_held_up(body: Canvas, token: Option<TokenKind>, over: Vec2) -> Canvas {
    let Some(token) = token.map(|token| tokens_and_traces::paint_token(token, over)) else { return body };
    let mut both = Canvas::new(body.bounds().union(token.bounds()));
    both.overlay(&body);
    both.overlay(&token);
    both
}

/// Where a monster is, in tiles, at `progress` (0 to 1) through an event.
fn position_during_event(monster: &Monster, way_in: &[Vec2], doing: &MonsterEvent, progress: f32) -> Vec2 {
    match doing {
        _ if monster.role() == MonsterRole::Castle => monster.at,
        MonsterEvent::Arrived { monster: comer, .. } | MonsterEvent::Stole { monster: comer, .. }
            if comer.id == monster.id =>
        {
            point_along(way_in, path_length(way_in) - ARRIVAL_WALK_TILES.min(path_length(way_in)) * (1.0 - progress))
        }
        MonsterEvent::Left { path, .. } => point_along(path, path_length(path) * progress),
        MonsterEvent::Went { path, purpose, .. } => {
            // A burrower keeps just behind the face of its tunnel.
            let digs = monster.kind == MonsterKind::Ankheg || *purpose == MovePurpose::Digging;
            let lag = if digs { hollow::TUNNELLING_SPAN.0 } else { 0.0 };
            point_along(path, path_length(path) * f32::inverse_lerp(lag, 1.0, progress))
        }
        MonsterEvent::Met(meeting) => {
            let toward = meeting.monsters[0].front().midpoint(meeting.monsters[1].front()) - monster.at;
            monster.at + toward.normalize_or(Vec2::X) * 1.5 * (progress * 19.0).sin()
        }
        _ => monster.at,
    }
}

/// Paints one frame of a monster in its actor's current pose.
fn paint_monster_actor(
    monster: &Monster,
    figure: &MonsterActor,
    ground: &BurrowTerrain,
    time: f32,
    guise: SpiderStyle,
) -> Canvas {
    let mut canvas = if monster.kind.is_spider() {
        let pose =
            SpiderPose { gait: (figure.gait * 2.0 + time, 0.5), ..SpiderPose::at_rest(figure.at, figure.heading, 0.8) };
        spider::paint(&SpiderLook::new(6, monster.id.0.into()).with_style(guise), &pose, &|from, heading, limit| {
            ground.hollows.raycast(from, heading, limit)
        })
    } else {
        let foot = figure.at + Vec2::Y * figure.drop;
        monsters::paint(
            monster.kind,
            monster.population,
            MonsterPose {
                foot,
                facing: figure.heading.x.signum(),
                gait: figure.gait,
                time: time + monster.id.0 as f32,
            },
        )
    };
    if monster.is_extraplanar {
        monsters::tint_otherworldly(&mut canvas, time);
    }
    canvas
}
