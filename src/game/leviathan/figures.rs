//! Paints the explorer and the creatures, between one tick and the next.

use bevy::prelude::*;

use super::InView;
use super::scenery::Here;
use super::torchlight::Torchlit;
use crate::art::ease;
use crate::art::leviathan::crawlers::{self, SEGMENT};
use crate::art::leviathan::sailor::{self, Pose};
use crate::art::leviathan::sea::FOOT;
use crate::art::leviathan::{TILE, telegraph};
use crate::game::Frame;
use crate::game::stage::{Lens, Picture, depth};
use crate::leviathan::air::Breath;
use crate::leviathan::creatures::{Creature, Latched, WindUp};
use crate::leviathan::explorer::{Dodge, Explorer};
use crate::leviathan::harpoon::Harpoon;
use crate::leviathan::movement::{Body, Facing, Inside, Position};
use crate::leviathan::organs::Organ;
use crate::leviathan::outcome::Outcome;
use crate::leviathan::swim::Swimming;
use crate::leviathan::torches::Torch;
use crate::leviathan::{Clock, Site};
use crate::rules::book::{Air, OrganKind, Species};

/// A body as it is drawn, in pixels.
#[derive(Component, Default)]
pub struct Drawn {
    pub at: Vec2,
    /// Where the last two ticks left it.
    ticks: Option<[Vec2; 2]>,
    /// The angle of its walk's cycle, and how widely its legs swing.
    gait: (f32, f32),
    /// The way that it last moved.
    travel: Vec2,
    /// Seconds left of the flash of being hit, and of following through on a blow.
    pub flash: f32,
    follow_through: f32,
    /// A tapeworm's body, which trails after its head.
    spine: Vec<Vec2>,
}

/// Painted afresh each frame, for as long as there is something to show.
#[derive(Component)]
struct Fleeting;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Body, Drawn>().add_systems(FixedPostUpdate, note_the_tick).add_systems(
        Update,
        (
            glide.after(Frame::Advance).before(Frame::Aim),
            (paint_the_explorer, paint_the_creatures, paint_what_flies).in_set(Frame::Paint),
        )
            .in_set(InView),
    );
}

fn place(position: &Position, swimming: Option<&Swimming>) -> Vec2 {
    swimming.map_or(position.0 * TILE, |swimming| {
        Vec2::new(5.0 * (swimming.depth / 9.0).sin(), swimming.depth * FOOT + 15.0)
    })
}

fn note_the_tick(mut bodies: Query<(&mut Drawn, &Position, Option<&Swimming>)>) {
    for (mut drawn, position, swimming) in &mut bodies {
        let now = place(position, swimming);
        drawn.ticks = Some([drawn.ticks.map_or(now, |[_, last]| last), now]);
    }
}

fn glide(mut bodies: Query<(&mut Drawn, &Position, Option<&Swimming>)>, fixed: Res<Time<Fixed>>, time: Res<Time>) {
    let step = time.delta_secs();
    for (mut drawn, position, swimming) in &mut bodies {
        let now = place(position, swimming);
        // Going through a door is a jump, and not a very fast walk.
        let last = drawn.ticks.map(|[last, _]| last).filter(|last| last.distance(now) < TILE).unwrap_or(now);
        let at = last.lerp(now, fixed.overstep_fraction());
        let moved = (at - drawn.at).clamp_length_max(6.0);
        if step > 0.0 {
            drawn.gait.0 += moved.length() * 0.21;
            drawn.gait.1.smooth_nudge(&(moved.length() / step / 30.0).min(1.0), 14.0, step);
        }
        (drawn.at, drawn.travel) = (at, moved.normalize_or(drawn.travel));
        drawn.flash -= step;
        drawn.follow_through -= step;
    }
}

fn brightness(drawn: &Drawn, torchlit: &Torchlit) -> f32 {
    if drawn.flash > 0.0 { 7.0 } else { torchlit.light_at(drawn.at) }
}

fn paint_the_explorer(
    explorer: Single<(Entity, &Drawn, &Facing, &Harpoon, &Dodge, &Breath, Option<&Inside>), With<Explorer>>,
    mut commands: Commands,
    (torches, organs): (Query<&Torch>, Query<&Organ>),
    (clock, outcome, time): (Res<Clock>, Option<Res<Outcome>>, Res<Time>),
) {
    let (entity, drawn, facing, harpoon, dodge, breath, inside) = *explorer;
    let time = time.elapsed_secs_wrapped();
    let mut pose = Pose { feet: drawn.at, aim: facing.0, gait: drawn.gait, thrust: None, upright: Vec2::NEG_Y, time };
    if let Harpoon::Held(last) = *harpoon {
        let thrust =
            last.filter(|(_, way)| *way != Vec2::ZERO).map(|(at, way)| (ease(0.3, 0.08, clock.since(at)), way));
        pose.thrust = Some(thrust.map_or(0.0, |(out, _)| 13.0 * out));
        pose.aim = thrust.filter(|(out, _)| *out > 0.0).map_or(pose.aim, |(_, way)| way);
    }
    let is_in_a_vein =
        inside.and_then(|inside| organs.get(inside.0).ok()).is_some_and(|organ| organ.kind == OrganKind::Veins);
    if matches!(outcome.as_deref(), Some(Outcome::Died(_))) {
        pose = Pose { upright: Vec2::NEG_X, feet: pose.feet + Vec2::Y * 6.0, gait: (0.0, 0.0), thrust: None, ..pose };
    } else if inside.is_none() {
        pose = Pose {
            upright: Vec2::new(0.1, -1.0).normalize(),
            aim: Vec2::new(0.3, -0.95),
            gait: (time * 9.0, 0.3 + 0.7 * drawn.gait.1),
            ..pose
        };
    } else if is_in_a_vein {
        pose = Pose {
            upright: drawn.travel.normalize_or(Vec2::X),
            feet: pose.feet + Vec2::Y * 9.5,
            gait: (time * 7.0, 0.7),
            ..pose
        };
    } else if dodge.is_underway(*clock) {
        pose.upright = Vec2::from_angle(dodge.heading.x.signum() * clock.since(dodge.ends) * 22.0).rotate(Vec2::NEG_Y);
    }
    let has_light = torches.iter().any(|torch| torch.is_lit);
    let light = if drawn.flash > 0.0 {
        7.0
    } else if has_light || breath.air == Air::None {
        1.0
    } else {
        0.85
    };
    commands.entity(entity).insert(Picture {
        canvas: sailor::explorer(&pose, has_light),
        depth: depth::standing_at(drawn.at.y),
        light,
    });
}

fn paint_the_creatures(
    mut commands: Commands,
    mut creatures: Query<(
        Entity,
        &Creature,
        &mut Drawn,
        &Facing,
        &Inside,
        Option<&WindUp>,
        Has<Latched>,
        Has<Picture>,
    )>,
    sites: Query<&Site>,
    (here, lens, torchlit, clock, time): (Res<Here>, Res<Lens>, Res<Torchlit>, Res<Clock>, Res<Time>),
) {
    for (entity, creature, mut drawn, facing, inside, wind_up, is_latched, is_painted) in &mut creatures {
        let Some(site) = sites
            .get(inside.0)
            .ok()
            .filter(|_| here.0 == Some(inside.0) && lens.view().inflate(120.0).contains(drawn.at))
        else {
            if is_painted {
                commands.entity(entity).remove::<(Picture, Sprite)>();
            }
            continue;
        };
        let time = time.elapsed_secs_wrapped() + (creature.look % 97) as f32;
        let rearing = wind_up.map_or(0.0, |wind_up| ease(0.0, 0.8, wind_up.progress(creature, *clock)));
        if wind_up.is_some() {
            drawn.follow_through = 0.22;
        }
        let aim = wind_up.map_or(facing.0, |wind_up| wind_up.heading);
        let canvas = match creature.species {
            Species::GiantTapeworm => {
                trail(&mut drawn, aim, site);
                crawlers::tapeworm(
                    &drawn.spine,
                    aim,
                    if is_latched { 0.3 + 0.2 * (time * 12.0).sin() } else { rearing },
                    time,
                )
            }
            Species::GiantIsopod => {
                let size = 0.85 + (creature.look % 8) as f32 * 0.045 + 0.25 * rearing;
                crawlers::isopod(drawn.at, aim, drawn.gait.0 * 4.0 + time * 2.0, size, wind_up.is_some())
            }
            _ => {
                let thrust = if wind_up.is_some() { -7.0 * rearing } else { 45.0 * drawn.follow_through.max(0.0) };
                sailor::crazed(
                    &Pose { feet: drawn.at, aim, gait: drawn.gait, thrust: Some(thrust), upright: Vec2::NEG_Y, time },
                    creature.look,
                )
            }
        };
        commands.entity(entity).insert(Picture {
            canvas,
            depth: depth::standing_at(drawn.at.y),
            light: brightness(&drawn, &torchlit),
        });
    }
}

/// Drags a tapeworm's body after its head. It starts out coiled.
fn trail(drawn: &mut Drawn, facing: Vec2, site: &Site) {
    if drawn.spine.is_empty() {
        let bend = |segment: i32| Vec2::from_angle(1.3 * (segment as f32 * 0.33).sin()).rotate(-facing) * SEGMENT;
        drawn.spine = (0..22).scan(drawn.at, |at, segment| Some(std::mem::replace(at, *at + bend(segment)))).collect();
    }
    let mut ahead = drawn.at;
    for (index, segment) in drawn.spine.iter_mut().enumerate() {
        let slack = if index == 0 { 0.0 } else { SEGMENT };
        *segment = ahead + (site.settle(*segment / TILE, 0.4) * TILE - ahead).clamp_length_max(slack);
        ahead = *segment;
    }
}

/// Telegraphs, and the harpoon when it is thrown.
fn paint_what_flies(
    explorer: Single<(&Drawn, &Harpoon)>,
    mut commands: Commands,
    attackers: Query<(&Creature, &WindUp, &Drawn, &Inside)>,
    spare: Query<Entity, With<Fleeting>>,
    (here, clock): (Res<Here>, Res<Clock>),
) {
    let lanes =
        attackers.iter().filter(|(.., inside)| here.0 == Some(inside.0)).map(|(creature, wind_up, drawn, _)| {
            Picture::new(
                telegraph::lane(wind_up.lane(creature, drawn.at / TILE), wind_up.progress(creature, *clock)),
                depth::FLOOR + 50.0,
            )
        });
    let thrown = match *explorer.1 {
        Harpoon::Flying { at, .. } | Harpoon::Reeling { at } => {
            Some(sailor::thrown_harpoon(explorer.0.at - Vec2::Y * 10.0, at * TILE - Vec2::Y * 8.0))
        }
        Harpoon::Held(_) => None,
    };
    let mut spare = spare.iter();
    for picture in lanes.chain(thrown.map(|canvas| Picture::new(canvas, depth::AIR))) {
        let entity = spare.next().unwrap_or_else(|| commands.spawn(Fleeting).id());
        commands.entity(entity).insert(picture);
    }
    spare.for_each(|entity| commands.entity(entity).despawn());
}
