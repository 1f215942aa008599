//! Paints the sailors and the creatures, interpolated between fixed ticks.

use bevy::math::Rect;
use bevy::prelude::*;

use super::DiveViewSystems;
use super::body_states::BodyStates;
use super::body_visual::BodyVisual;
use super::current_site::CurrentSite;
use super::torchlight::ExplorerLight;
use crate::action::ai::creature::{Creature, Peaceful, WindUp};
use crate::action::clock::Clock;
use crate::action::combat::conditions::{Latched, Prone};
use crate::action::combat::harpoon::Harpoon;
use crate::action::components::{Ally, Body, Dodge, Dormant, Facing, InSite, Player, Position};
use crate::action::items::torches::CarriedTorches;
use crate::action::outcome::DiveOutcome;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::art::leviathan::bestiary::spider::SpiderFigure;
use crate::art::leviathan::bestiary::{self, CreaturePose, SEGMENT_SPACING};
use crate::art::leviathan::sailor::{self, Outfit, SailorPose};
use crate::art::leviathan::sea::PIXELS_PER_FOOT;
use crate::art::leviathan::{TILE, marks};
use crate::art::smoothstep;
use crate::content::{AttackStyle, BodyId, CreatureId, OrganKind, Rulebook};
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, StageCamera, depth};
use crate::game::settings::Settings;
use crate::game::ui::LabelAvoidArea;
use crate::leviathan::bequest::{Emigrant, Haunting, Likeness};
use crate::leviathan::organs::heart::seconds_to_pulse;
use crate::leviathan::placed_bequest::PlacedBequest;
use crate::leviathan::swim::Swimming;

/// Seconds for which a creature's strike animation continues after its wind-up.
const FOLLOW_THROUGH_SECONDS: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Body, BodyVisual>()
        .add_systems(FixedPostUpdate, record_tick_positions)
        .add_systems(
            Update,
            (
                interpolate_bodies.after(FrameSet::Advance).before(FrameSet::Aim),
                (paint_sailors, paint_creatures).in_set(FrameSet::Paint),
            )
                .in_set(DiveViewSystems),
        );
}

/// Where a body is in pixels: from its tile position or, at sea, from its depth.
fn pixel_position(position: &Position, swimming: Option<&Swimming>, body: &Body) -> Vec2 {
    swimming.map_or(position.0 * TILE, |swimming| {
        let sway = Vec2::new(5.0 * (swimming.depth / 9.0).sin(), swimming.depth * PIXELS_PER_FOOT + 15.0);
        sway + Vec2::X * swimming.across * PIXELS_PER_FOOT + swimmer_offset(body.number as usize)
            - Vec2::X * 80.0 * f32::from(body.radius > 1.0)
    })
}

/// A swimmer's offset from the first, in pixels, so that none is hidden behind another.
fn swimmer_offset(number: usize) -> Vec2 {
    match number {
        1 => Vec2::ZERO,
        _ => Vec2::new([-26.0, 22.0, -48.0, -70.0, -92.0][number % 5], 7.0 * (number % 3) as f32),
    }
}

/// Records each body's position after this fixed tick and the one before, for interpolation.
fn record_tick_positions(mut bodies: Query<(&mut BodyVisual, &Position, Option<&Swimming>, &Body)>) {
    for (mut drawn, position, swimming, body) in &mut bodies {
        let now = pixel_position(position, swimming, body);
        drawn.ticks = Some([drawn.ticks.map_or(now, |[_, last]| last), now]);
    }
}

/// Interpolates each body's drawn position between ticks, and advances its walk cycle and timers.
fn interpolate_bodies(
    mut bodies: Query<(&mut BodyVisual, &Position, Option<&Swimming>, &Body)>,
    fixed: Res<Time<Fixed>>,
    time: Res<Time>,
) {
    let step = time.delta_secs();
    for (mut drawn, position, swimming, body) in &mut bodies {
        let now = pixel_position(position, swimming, body);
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

/// The light multiplier for a body: very bright while it flashes from a hit, and otherwise the torchlight on it.
fn brightness(drawn: &BodyVisual, torchlit: &ExplorerLight) -> f32 {
    if drawn.flash > 0.0 { 7.0 } else { torchlit.light_at(drawn.at) }
}

/// Removes an entity's picture and sprite, if it has them.
fn remove_sprite(commands: &mut Commands, entity: Entity, is_painted: bool) {
    if is_painted {
        commands.entity(entity).remove::<(CanvasSprite, Sprite, LabelAvoidArea)>();
    }
}

/// Poses and paints each sailor in the current site, and removes the sprites of the rest.
fn paint_sailors(
    sailors: Query<(
        (Entity, &Sailor, &BodyVisual, &Facing, &Harpoon, &Dodge, &Stats, Option<&InSite>),
        (Has<Player>, Has<Prone>, Has<Dormant>, Has<CanvasSprite>),
    )>,
    mut commands: Commands,
    (torches, sites, states): (CarriedTorches, Query<&Site>, BodyStates),
    (here, torchlit, rulebook): (Res<CurrentSite>, Res<ExplorerLight>, Res<Rulebook>),
    (clock, outcome, time): (Res<Clock>, Option<Res<DiveOutcome>>, Res<Time>),
) {
    let time = time.elapsed_secs_wrapped();
    for ((entity, sailor, drawn, facing, harpoon, dodge, stats, inside), (leads, is_prone, is_lost, is_painted)) in
        &sailors
    {
        if inside.map(|inside| inside.0) != here.0 {
            remove_sprite(&mut commands, entity, is_painted);
            continue;
        }
        let mut pose =
            SailorPose { feet: drawn.at, aim: facing.0, gait: drawn.gait, thrust: None, upright: Vec2::NEG_Y, time };
        if let Harpoon::Held(last) = *harpoon {
            let thrust = last
                .filter(|(_, way)| *way != Vec2::ZERO)
                .map(|(at, way)| (smoothstep(0.3, 0.08, clock.since(at)), way));
            pose.thrust = Some(thrust.map_or(0.0, |(out, _)| 13.0 * out));
            pose.aim = thrust.filter(|(out, _)| *out > 0.0).map_or(pose.aim, |(_, way)| way);
        }
        if is_prone || leads && matches!(outcome.as_deref(), Some(DiveOutcome::Died(_))) {
            pose = SailorPose {
                upright: Vec2::NEG_X,
                feet: pose.feet + Vec2::Y * 6.0,
                gait: (0.0, 0.0),
                thrust: None,
                ..pose
            };
        } else if is_lost {
            pose.aim = Vec2::from_angle(-1.2 + 0.3 * (time * 6.0).sin());
        } else if inside.is_none() {
            let gait = (time * 9.0, 0.8 + 0.6 * drawn.gait.1);
            let upright = Vec2::from_angle(-0.95 + 0.12 * (time * 4.5).sin());
            pose = SailorPose { upright, aim: Vec2::from_angle(-0.3), gait, ..pose };
        } else if inside.is_some_and(|inside| sites.get(inside.0).is_ok_and(|site| site.is_organ(OrganKind::Veins))) {
            let (upright, feet) = (drawn.travel.normalize_or(Vec2::X), pose.feet + Vec2::Y * 9.5);
            pose = SailorPose { upright, feet, gait: (time * 7.0, 0.7), ..pose };
        } else if dodge.is_underway(*clock) {
            pose.upright =
                Vec2::from_angle(dodge.heading.x.signum() * clock.since(dodge.ends) * 22.0).rotate(Vec2::NEG_Y);
        }
        let outfit = Outfit {
            trade: sailor.trade,
            look: sailor.look,
            has_light: leads && torches.iter().any(|torch| torch.is_lit),
            is_armoured: stats.armour.is_some(),
            weapon: stats.weapon.and_then(|id| Some((id, rulebook.arm(id).weapon?))),
        };
        let light = if states.is_unseen(entity) { 0.3 } else { brightness(drawn, &torchlit).max(0.85) };
        let figure = sailor::paint_sailor(&pose, outfit);
        let canvas = if inside.is_some() { sailor::with_ally_ring(&figure, drawn.at, 10.0, leads) } else { figure };
        let body = Rect::from_center_size(drawn.at - Vec2::Y * 15.0, Vec2::new(14.0, 30.0));
        let canvas = marks::with_marks(canvas, body, states.marks_of(entity), time);
        let depth = if leads { depth::PLAYER } else { depth::standing_at(drawn.at.y) };
        commands.entity(entity).insert(CanvasSprite { canvas, depth, light });
    }
}

/// Poses and paints each creature in view, and removes the sprites of the rest.
fn paint_creatures(
    mut commands: Commands,
    mut creatures: Query<(
        (Entity, &Creature, &mut BodyVisual, &Facing, Option<&InSite>, Option<&WindUp>),
        (Has<Latched>, Has<Dormant>, Has<CanvasSprite>, Option<&Emigrant>),
    )>,
    (sites, harmless, states): (Query<&Site>, Query<(), Or<(With<Peaceful>, With<Ally>)>>, BodyStates),
    (here, lens, torchlit): (Res<CurrentSite>, Res<StageCamera>, Res<ExplorerLight>),
    (clock, rulebook, time, settings): (Res<Clock>, Res<Rulebook>, Res<Time>, Res<Settings>),
    bequest: Res<PlacedBequest>,
) {
    for ((entity, creature, mut drawn, facing, inside, wind_up), (is_latched, is_waiting, is_painted, her)) in
        &mut creatures
    {
        if inside.map(|inside| inside.0) != here.0 || !lens.view().inflate(120.0).contains(drawn.at) {
            remove_sprite(&mut commands, entity, is_painted);
            continue;
        }
        let time = time.elapsed_secs_wrapped() + (creature.look % 97) as f32;
        let rearing = match wind_up {
            Some(wind_up) => smoothstep(0.0, 0.8, wind_up.progress(*clock)),
            None if is_latched => 0.3 + 0.2 * (time * 12.0).sin(),
            None if creature.species == CreatureId::HEART => smoothstep(2.0, 0.0, seconds_to_pulse(*clock, &rulebook)),
            None => 0.0,
        };
        let body = bestiary::body_art(rulebook.bestiary[&creature.species].body);
        if wind_up.is_some() {
            drawn.follow_through = FOLLOW_THROUGH_SECONDS;
        }
        if let Some(site) = inside.and_then(|inside| sites.get(inside.0).ok()).filter(|_| body.trails) {
            update_spine(&mut drawn, facing.0, site);
        }
        let striking = (drawn.follow_through / FOLLOW_THROUGH_SECONDS).max(0.0) * f32::from(wind_up.is_none());
        let (at, facing, gait, look) = (drawn.at, facing.0, drawn.gait, creature.look);
        let stance = CreaturePose { at, facing, gait, rearing, striking, is_waiting, time, look, spine: &drawn.spine };
        let mut canvas = match spider_figure(creature, body.id, her, &bequest.haunting) {
            Some(figure) => bestiary::spider::paint(&SpiderFigure { style: settings.spider_look(), ..figure }, &stance),
            None => (body.paint)(&stance),
        };
        let radius = creature.fighting.radius * TILE + 8.0;
        let outline = canvas.opaque_bounds();
        if harmless.contains(entity) {
            canvas = sailor::with_ally_ring(&canvas, at, radius, false);
        } else if !states.is_lurking(entity) && creature.fighting.style != AttackStyle::None {
            canvas.outline(marks::FOE_RIM);
        }
        // A long body's marks go over its head.
        let head = outline.intersect(Rect::from_center_half_size(at, Vec2::new(radius + 8.0, 3.0 * radius)));
        let canvas = marks::with_marks(canvas, head, states.marks_of(entity), time);
        let light = brightness(&drawn, &torchlit).max(if is_waiting { 0.0 } else { 1.0 });
        // An attacker is drawn over the rest of the crowd.
        let depth = depth::standing_at(at.y) + if wind_up.is_some() { 100.0 } else { 0.0 };
        commands
            .entity(entity)
            .insert(CanvasSprite { canvas, depth, light })
            .remove::<LabelAvoidArea>()
            .insert_if(LabelAvoidArea(head), || wind_up.is_some());
    }
}

/// How a creature looks if it is a spider, with her own markings if the burrow knew her.
fn spider_figure(
    creature: &Creature,
    body: BodyId,
    emigrant: Option<&Emigrant>,
    haunting: &Haunting,
) -> Option<SpiderFigure> {
    let figure = SpiderFigure { radius: creature.fighting.radius, ..SpiderFigure::of_body(body, creature.look)? };
    let like = |who: &Likeness, is_a_shade: bool| SpiderFigure {
        look: who.look,
        is_crowned: who.was_queen,
        is_a_shade,
        ..figure
    };
    let known = match creature.species {
        CreatureId::SHADE => haunting.shade.as_ref().map(|shade| like(&shade.who, true)),
        CreatureId::FAVOURITE => haunting.favourite.as_ref().map(|her| like(&her.who, !her.is_in_person)),
        _ => emigrant.map(|her| SpiderFigure { look: her.look, ..figure }),
    };
    known.or(Some(figure))
}

/// Drags the segments of a long body after its head, keeping them out of walls.
fn update_spine(drawn: &mut BodyVisual, facing: Vec2, site: &Site) {
    if drawn.spine.is_empty() {
        drawn.spine = bestiary::initial_spine(drawn.at, facing);
    }
    let mut ahead = drawn.at;
    for (index, segment) in drawn.spine.iter_mut().enumerate() {
        let slack = if index == 0 { 0.0 } else { SEGMENT_SPACING };
        *segment = ahead + (site.push_out_of_walls(*segment / TILE, 0.4) * TILE - ahead).clamp_length_max(slack);
        ahead = *segment;
    }
}
