//! A puppet for each spider that is shown: it walks its errands, and otherwise goes home.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::InView;
use super::ground::Ground;
use super::playhead::{Cut, Shown};
use crate::art::burrow::hollows::{Hollows, hearth};
use crate::art::burrow::spider::{self, Look, Pose};
use crate::art::burrow::{TILE, ground};
use crate::art::palette::EARTH;
use crate::burrow::SpiderId;
use crate::burrow::annals::SpiderState;
use crate::burrow::page::Page;
use crate::game::screen::OnScreen;
use crate::game::stage::{Lens, Picture};
use crate::game::ui::{PLAIN, Pin, Showing, tag, text};
use crate::game::{Frame, Screen};
use crate::rules::geometry::{path_length, point_along};

/// Pixels a second, when she is in no hurry.
const STROLL: f32 = 150.0;
const QUEENS_SIZE: f32 = 1.75;

#[derive(Clone, Debug)]
pub enum Errand {
    /// With no time given, she strolls.
    Walk { to: Vec2, seconds: Option<f32>, is_laden: bool },
    /// Faces something, with her forelegs up.
    Menace { at: Vec2, seconds: f32 },
}

#[derive(Component)]
#[require(OnScreen)]
pub struct Puppet {
    pub id: SpiderId,
    look: Look,
    pub pose: Pose,
    pub errands: VecDeque<Errand>,
    /// The path of the present walk, how far along it she is, and her speed.
    way: Option<(Vec<Vec2>, f32, f32)>,
}

/// On her name tag.
#[derive(Component)]
#[relationship(relationship_target = NameTag)]
struct Names(Entity);

#[derive(Component)]
#[relationship_target(relationship = Names, linked_spawn)]
struct NameTag(Entity);

impl Puppet {
    pub fn new(state: &SpiderState, at: Vec2) -> Self {
        let look = Look::new(state.spider.id.0, state.spider.look);
        let size = if state.is_queen { QUEENS_SIZE } else { look.size };
        let pose = Pose {
            at,
            heading: look.resting_heading,
            size,
            is_standing: false,
            gait: (0.0, 0.0),
            rearing: 0.0,
            is_crowned: false,
            is_laden: false,
        };
        Self { id: state.spider.id, look, pose, errands: VecDeque::new(), way: None }
    }

    /// Drops whatever she was doing.
    pub fn send(&mut self, errands: impl IntoIterator<Item = Errand>) {
        self.errands = errands.into_iter().collect();
        self.way = None;
    }
}

/// Where she rests, and which way she faces there.
pub fn home(state: &SpiderState, page: &Page, hollows: &Hollows) -> (Vec2, Vec2) {
    let look = Look::new(state.spider.id.0, state.spider.look);
    let hearth = hearth(page.digs.iter().find(|dig| dig.room == state.lair).expect("every room is on the page"));
    if state.is_queen {
        (hearth + Vec2::Y * 4.0, Vec2::Y)
    } else if look.stands {
        (hearth + Vec2::Y * (hollows.reach(hearth, Vec2::Y, 20.0) - 14.0), Vec2::X * look.resting_heading.x.signum())
    } else {
        (hearth + look.resting_heading * 3.0 - Vec2::Y * 2.0, look.resting_heading)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(clear_the_stage)
        .add_systems(Update, (keep_to_the_census, act, paint, name).chain().in_set(InView).in_set(Frame::Paint));
}

fn clear_the_stage(_: On<Cut>, mut commands: Commands, puppets: Query<Entity, With<Puppet>>) {
    puppets.iter().for_each(|puppet| commands.entity(puppet).despawn());
}

fn keep_to_the_census(
    mut commands: Commands,
    puppets: Query<(Entity, &Puppet)>,
    shown: Shown,
    page: Res<Page>,
    ground: Res<Ground>,
) {
    for (entity, _) in puppets.iter().filter(|(_, puppet)| shown.census().spider(puppet.id).is_none()) {
        commands.entity(entity).despawn();
    }
    for state in
        shown.census().spiders.iter().filter(|state| puppets.iter().all(|(_, puppet)| puppet.id != state.spider.id))
    {
        let (at, heading) = home(state, &page, &ground.hollows);
        let mut puppet = Puppet::new(state, at);
        puppet.pose.heading = heading;
        commands.spawn(puppet);
    }
}

fn act(mut puppets: Query<&mut Puppet>, shown: Shown, page: Res<Page>, terrain: Res<Ground>, time: Res<Time>) {
    let step = shown.playhead.step;
    for mut puppet in &mut puppets {
        let Some(state) = shown.census().spider(puppet.id) else { continue };
        let Puppet { look, pose, errands, way, .. } = &mut *puppet;
        let (home, mut facing) = home(state, &page, &terrain.hollows);
        let is_home = pose.at.distance(home) < 2.5;
        if errands.is_empty() && !is_home {
            errands.push_back(Errand::Walk { to: home, seconds: None, is_laden: false });
        }

        let (mut stride, mut rearing) = (0.0, 0.0);
        pose.is_laden = false;
        let is_done = match errands.front_mut() {
            None => false,
            Some(Errand::Menace { at, seconds }) => {
                (facing, stride, rearing) = ((*at - pose.at).normalize_or(facing), 0.35, 1.0);
                *seconds -= step;
                *seconds <= 0.0
            }
            Some(&mut Errand::Walk { to, seconds, is_laden }) => {
                let (path, travelled, speed) = way.get_or_insert_with(|| {
                    let route = page.route(pose.at / TILE, to / TILE);
                    let path: Vec<Vec2> =
                        route.map_or(vec![pose.at, to], |route| route.into_iter().map(|point| point * TILE).collect());
                    let speed = seconds.map_or(STROLL, |seconds| path_length(&path) / seconds);
                    (path, 0.0, speed)
                });
                *travelled += *speed * step;
                (pose.at, pose.is_laden, stride) = (point_along(path, *travelled), is_laden, 1.0);
                facing = (point_along(path, *travelled + 5.0) - point_along(path, *travelled - 9.0))
                    .normalize_or(pose.heading);
                *travelled >= path_length(path)
            }
        };
        if is_done {
            errands.pop_front();
            *way = None;
        }

        let is_above_ground = pose.at.y < ground(pose.at.x);
        pose.is_standing = is_above_ground || errands.is_empty() && look.stands && !state.is_queen;
        if pose.is_standing {
            pose.heading = Vec2::X * facing.x.signum();
        } else {
            pose.heading = pose.heading.rotate_towards(facing, 14.0 * step);
        }
        // Her legs keep a pace that the eye can follow, however fast the show runs.
        pose.gait.0 += step.min(time.delta_secs() * 1.5) * (1.5 + 24.0 * stride);
        pose.gait.1.smooth_nudge(&stride.max(0.1), 12.0, step);
        pose.rearing.smooth_nudge(&rearing, 9.0, step);
        pose.size.smooth_nudge(
            &if state.is_queen && pose.at.distance(home) < 30.0 { QUEENS_SIZE } else { look.size },
            2.5,
            step,
        );
        pose.is_crowned = state.is_queen;
    }
}

fn paint(
    mut commands: Commands,
    puppets: Query<(Entity, &Puppet, Has<Picture>)>,
    ground: Res<Ground>,
    lens: Res<Lens>,
    shown: Shown,
    mut turn: Local<u32>,
) {
    *turn += 1;
    for (entity, puppet, is_painted) in &puppets {
        // One who only breathes need not be painted every frame.
        let is_due = !puppet.errands.is_empty() || puppet.pose.gait.1 > 0.11 || (*turn + puppet.id.0).is_multiple_of(4);
        let needs_paint = !is_painted || is_due && shown.playhead.step > 0.0;
        if !lens.view().inflate(70.0).contains(puppet.pose.at) {
            commands.entity(entity).remove::<(Picture, Sprite)>();
        } else if needs_paint {
            let pose = puppet.pose;
            let lift = if pose.at.y < crate::art::burrow::ground(pose.at.x) { Vec2::NEG_Y * 4.0 } else { Vec2::ZERO };
            let canvas = spider::paint(&puppet.look, &Pose { at: pose.at + lift, ..pose }, &ground.hollows);
            commands
                .entity(entity)
                .insert(Picture::new(canvas, puppet.id.0 as f32 * 0.01 + puppet.errands.len().min(1) as f32 * 10.0));
        }
    }
}

fn name(
    mut commands: Commands,
    puppets: Query<(Entity, &Puppet, Option<&NameTag>)>,
    mut tags: Query<(&mut Pin, &mut Showing<bool>)>,
    shown: Shown,
    screen: Res<State<Screen>>,
) {
    for (entity, puppet, name_tag) in puppets.iter().filter(|_| *screen == Screen::Burrow) {
        let Some(state) = shown.census().spider(puppet.id) else { continue };
        let below = if !puppet.errands.is_empty() {
            17.0
        } else if state.is_queen {
            36.0
        } else if puppet.pose.is_standing {
            19.0
        } else {
            27.0
        };
        let wanted = Pin {
            at: puppet.pose.at + Vec2::Y * below,
            rank: Some(if state.is_queen { 3 } else { u32::from(puppet.errands.is_empty()) }),
        };
        let Some((name_tag, (mut pin, mut showing))) =
            name_tag.and_then(|tag| Some((tag.0, tags.get_mut(tag.0).ok()?)))
        else {
            commands.spawn((tag(), wanted, Showing::<bool>::default(), Names(entity)));
            continue;
        };
        *pin = wanted;
        showing.show(commands.entity(name_tag), state.is_queen, |tag, &is_queen| {
            let name = &state.spider.name;
            tag.spawn(if is_queen {
                text(format!("Queen {name}"), 15.0, EARTH[7])
            } else {
                text(name.clone(), 13.0, PLAIN)
            });
        });
    }
}
