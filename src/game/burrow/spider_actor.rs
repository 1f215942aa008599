//! The on-screen state of a spider: she works through a queue of animated tasks, and otherwise walks home.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::art::burrow::hollow::light_position;
use crate::art::burrow::hollow_layer::HollowLayer;
use crate::art::burrow::prey::PreyKind;
use crate::art::burrow::spider_pose::{SpiderLook, SpiderPose};
use crate::art::burrow::{TILE, ground_y};
use crate::art::smoothstep;
use crate::burrow::SpiderId;
use crate::burrow::history::record::{BurrowCensus, SpiderState};
use crate::burrow::map::BurrowMap;
use crate::game::screen::ScreenScoped;
use crate::rules::geometry::{path_length, point_along};

/// A spider's speed on a task with no set duration, in pixels a second.
const WALK_SPEED: f32 = 170.0;
/// The scale at which the Queen is drawn in her lair.
const QUEEN_SCALE: f32 = 1.7;

/// One movement that a [`SpiderActor`] can perform. Positions are in pixels.
#[derive(Clone, Debug)]
pub enum SpiderMotion {
    /// Walks to a point by the burrow's tunnels. The route is found when the task starts.
    Walk(Vec2),
    /// Moves along a given path.
    Follow(Vec<Vec2>),
    /// Faces something, with her forelegs up.
    Menace(Vec2),
    /// Fights over a place, from that offset. Two on opposite sides trade blows, wrestle, and trade again.
    Grapple(Vec2, Vec2),
    /// Wraps her load in silk.
    Wrap,
    /// Spins away to nothing, into that place.
    Vanish(Vec2),
}

/// A queued [`SpiderMotion`], with its duration and what the spider carries meanwhile.
#[derive(Clone, Debug)]
pub struct SpiderTask {
    pub errand: SpiderMotion,
    /// The duration. With `None`, a path is walked at [`WALK_SPEED`].
    pub seconds: Option<f32>,
    /// The prey carried, and how far it is wrapped, from 0 to 1.
    pub load: Option<(PreyKind, f32)>,
}

impl SpiderMotion {
    /// Makes a task that performs this motion over `seconds`, carrying nothing.
    pub fn lasting(self, seconds: f32) -> SpiderTask {
        SpiderTask { errand: self, seconds: Some(seconds), load: None }
    }
}

/// The animated on-screen figure of one burrow spider: her look, pose and queue of tasks.
#[derive(Component)]
#[require(ScreenScoped)]
pub struct SpiderActor {
    pub id: SpiderId,
    pub look: SpiderLook,
    pub pose: SpiderPose,
    tasks: VecDeque<SpiderTask>,
    /// Seconds spent on the first task in the queue.
    spent: f32,
}

/// Where a spider rests, which way she faces there, and how she holds herself.
pub struct RestingSpot {
    pub at: Vec2,
    heading: Vec2,
    size: f32,
    is_standing: bool,
}

impl RestingSpot {
    /// Works out where a spider rests: in her lair, or wherever she has roamed to as a monster.
    pub fn for_spider(state: &SpiderState, census: &BurrowCensus, page: &BurrowMap, hollows: &HollowLayer) -> Self {
        let (look, lair) = (SpiderLook::new(state.spider.id.0, state.spider.look), page.excavation_of(state.lair));
        let hearth = light_position(lair);
        let usual = Self { at: hearth, heading: look.resting_heading, size: look.size, is_standing: false };
        let has_a_floor = || {
            [-13.0, 0.0, 13.0].iter().all(|across| hollows.raycast(hearth + Vec2::X * *across, Vec2::Y, 27.0) < 27.0)
        };
        match census.monsters.iter().find(|monster| monster.spider == Some(state.spider.id)) {
            Some(monster) if monster.at != lair.area.center() => Self { at: monster.at * TILE, ..usual },
            _ if state.is_queen => Self { at: hearth + Vec2::Y * 5.0, heading: Vec2::Y, size: QUEEN_SCALE, ..usual },
            _ if look.stands && has_a_floor() => {
                let at = hearth + Vec2::Y * (hollows.raycast(hearth, Vec2::Y, 20.0) - 14.0);
                Self { at, heading: Vec2::X * usual.heading.x.signum(), is_standing: true, ..usual }
            }
            _ => Self { at: hearth + usual.heading * 4.0 - Vec2::Y, ..usual },
        }
    }
}

impl SpiderActor {
    /// Creates an idle actor at her resting spot.
    pub fn at_home(state: &SpiderState, home: &RestingSpot) -> Self {
        let pose = SpiderPose {
            is_standing: home.is_standing,
            is_crowned: state.is_queen,
            ..SpiderPose::at_rest(home.at, home.heading, home.size)
        };
        Self {
            id: state.spider.id,
            look: SpiderLook::new(state.spider.id.0, state.spider.look),
            pose,
            tasks: VecDeque::new(),
            spent: 0.0,
        }
    }

    /// Whether she has any task queued.
    pub fn is_busy(&self) -> bool {
        !self.tasks.is_empty()
    }

    /// Replaces her queue of tasks, dropping whatever she was doing.
    pub fn set_tasks(&mut self, tasks: impl IntoIterator<Item = SpiderTask>) {
        (self.tasks, self.spent) = (tasks.into_iter().collect(), 0.0);
    }

    /// Advances her tasks and pose by `step` seconds of playback, which took `real` seconds. If idle, she walks home.
    pub fn animate(&mut self, home: &RestingSpot, page: &BurrowMap, step: f32, real: f32) {
        if !self.is_busy() && self.pose.at.distance(home.at) > 2.5 {
            self.tasks.push_back(SpiderTask { errand: SpiderMotion::Walk(home.at), seconds: None, load: None });
        }
        let (mut facing, mut stride, mut rearing) = (home.heading, 0.1, 0.0);
        let mut size = if self.pose.at.distance(home.at) < 30.0 { home.size } else { self.look.size };
        let pose = &mut self.pose;
        (pose.load, pose.is_struck) = (None, false);
        self.spent = if self.tasks.is_empty() { 0.0 } else { self.spent + step };
        while let Some(SpiderTask { errand, seconds, load }) = self.tasks.front_mut() {
            if let SpiderMotion::Walk(to) = *errand {
                let route = page
                    .spider_path(pose.at / TILE, to / TILE)
                    .or_else(|| page.monster_path(pose.at / TILE, to / TILE));
                *errand = SpiderMotion::Follow(
                    route.map_or(vec![pose.at, to], |route| route.into_iter().map(|point| point * TILE).collect()),
                );
            }
            let length = if let SpiderMotion::Follow(path) = errand { path_length(path) } else { 0.0 };
            let seconds = seconds.unwrap_or(length / WALK_SPEED).max(0.01);
            let part = (self.spent / seconds).min(1.0);
            (pose.load, stride) = (*load, 1.0);
            match errand {
                SpiderMotion::Walk(_) => {}
                SpiderMotion::Follow(path) => {
                    pose.at = point_along(path, length * part);
                    facing = (point_along(path, length * part + 5.0) - point_along(path, length * part - 9.0))
                        .normalize_or(pose.heading);
                }
                SpiderMotion::Menace(at) => {
                    (facing, stride, rearing) = ((*at - pose.at).normalize_or(facing), 0.35, 1.0)
                }
                SpiderMotion::Grapple(ring, offset) => {
                    let blow = |at: f32| (1.0 - (part - at).abs() / 0.1).max(0.0);
                    let (first, second) = if offset.x > 0.0 { (0.1, 0.3) } else { (0.3, 0.1) };
                    let lunge = blow(first) + blow(first + 0.56);
                    let reel = blow(second + 0.05) + blow(second + 0.6);
                    let locked = smoothstep(0.36, 0.5, part) * smoothstep(0.68, 0.54, part);
                    let out = Vec2::from_angle(0.6 * (part * TAU).sin() + 1.1 * locked).rotate(*offset);
                    let apart = 1.4 - 1.6 * lunge + 0.8 * reel - 0.6 * locked;
                    (pose.at, pose.is_struck) = (*ring + out * apart, reel > 0.6);
                    (facing, rearing) = (Vec2::from_angle(1.3 * reel).rotate(-out.normalize()), 1.0 - reel);
                }
                SpiderMotion::Wrap => {
                    (pose.load, rearing) = (load.map(|(load, _)| (load, part.clamp(0.01, 0.99))), 0.6)
                }
                SpiderMotion::Vanish(into) => {
                    pose.at = pose.at.lerp(*into, (4.0 * step).min(1.0));
                    (facing, size) = (pose.heading.perp(), 0.0);
                }
            }
            if part < 1.0 {
                break;
            }
            self.spent -= seconds;
            self.tasks.pop_front();
        }

        pose.is_standing = pose.at.y < ground_y(pose.at.x) || self.tasks.is_empty() && home.is_standing;
        pose.heading = if pose.is_standing {
            Vec2::X * facing.x.signum()
        } else {
            pose.heading.rotate_towards(facing, 16.0 * step / pose.size.max(1.0))
        };
        // Her legs keep a pace that the eye can follow, however fast the show runs.
        pose.gait.0 += step.min(real * 1.5) * 24.0 * stride;
        pose.gait.1.smooth_nudge(&stride, 12.0, step);
        pose.rearing.smooth_nudge(&rearing, 9.0, step);
        pose.size.smooth_nudge(&size, 2.5, step);
    }
}
