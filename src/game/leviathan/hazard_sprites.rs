//! Paints attack telegraphs, hazards, fire, thrown harpoons and loose torches.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::body_visual::BodyVisual;
use crate::action::ai::creature::WindUp;
use crate::action::clock::{Clock, ROUND};
use crate::action::combat::harpoon::Harpoon;
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{InSite, Player, Position, SiteContents};
use crate::action::items::torches::{ThrownTorch, Torch};
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::art::leviathan::{TILE, hazards, sailor, telegraph, weapons};
use crate::content::Rulebook;
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, depth};
use crate::game::ui::LabelAvoidArea;
use crate::leviathan::organs::egg_cavity::Yolk;
use crate::leviathan::organs::heart::{PulseThreats, seconds_to_pulse};

/// The draw depth of the warning marks on the floor.
const TELEGRAPH_DEPTH: f32 = depth::FLOOR + 50.0;

/// Seconds for which the trace of a sailor's blow shows.
const TRACE_SECONDS: f32 = 0.18;

/// Marks a pooled sprite that is repainted each frame with a telegraph, hazard or projectile.
#[derive(Component)]
struct HazardSprite;

/// This frame's pictures of telegraphs, hazards and projectiles.
#[derive(Default)]
struct HazardPictures {
    /// Labels keep off these.
    telegraphs: Vec<CanvasSprite>,
    others: Vec<CanvasSprite>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_hazards.pipe(sync_hazard_sprites).in_set(DiveViewSystems).in_set(FrameSet::Paint));
}

/// Paints the telegraphs, hazards, projectiles, fire and Heart's pulse in the player's site.
fn paint_hazards(
    (explorer, pulses): (Query<&InSite, With<Player>>, PulseThreats),
    sites: Query<(&Site, &SiteContents, Option<&Yolk>)>,
    (wind_ups, marked): (Query<&WindUp>, Query<(&FloorHazard, &Position)>),
    (harpoons, torches): (Query<(&BodyVisual, &Harpoon, &Stats)>, Query<(&Torch, &Position, Has<ThrownTorch>)>),
    (clock, rulebook, time): (Res<Clock>, Res<Rulebook>, Res<Time>),
) -> HazardPictures {
    let (mut perils, time) = (HazardPictures::default(), time.elapsed_secs_wrapped());
    let Some((site, holds, yolk)) = explorer.single().ok().and_then(|inside| sites.get(inside.0).ok()) else {
        return perils;
    };
    let pulses = pulses.is_dangerous(site.id);
    let mut warn = |canvas, depth: f32| perils.telegraphs.push(CanvasSprite::new(canvas, depth));
    let mut paint = |canvas, depth: f32| perils.others.push(CanvasSprite::new(canvas, depth));
    for wind_up in wind_ups.iter_many(holds.iter()) {
        for &zone in &wind_up.zones {
            warn(telegraph::paint(zone, wind_up.progress(*clock), *clock >= wind_up.locks), TELEGRAPH_DEPTH);
            paint(telegraph::paint_edge(zone, *clock >= wind_up.locks), depth::WARNING_EDGE);
        }
    }
    for (hazard, at) in marked.iter_many(holds.iter()) {
        let part = clock.since(hazard.began) / hazard.rules.warning;
        warn(telegraph::paint(hazard.zone(at.0), part, true), TELEGRAPH_DEPTH - 1.0);
        paint(telegraph::paint_edge(hazard.zone(at.0), true), depth::WARNING_EDGE);
        paint(hazards::paint_incoming(hazard.cause, at.0 * TILE, part, time), depth::standing_at(at.y * TILE - 4.0));
    }
    for (drawn, harpoon, stats) in harpoons.iter_many(holds.iter()) {
        if let Harpoon::Held(Some((struck, aim))) = *harpoon
            && aim != Vec2::ZERO
            && clock.since(struck) < TRACE_SECONDS
        {
            let trace = weapons::paint_trace(
                stats.weapon(&rulebook),
                drawn.at - Vec2::Y * 6.0,
                aim,
                clock.since(struck) / TRACE_SECONDS,
            );
            paint(trace, depth::AIR);
        }
        if let Harpoon::Flying { at, .. } | Harpoon::Reeling { at } = *harpoon {
            paint(sailor::paint_thrown_harpoon(drawn.at - Vec2::Y * 10.0, at * TILE - Vec2::Y * 8.0), depth::AIR);
        }
    }
    for (torch, at, is_flying) in torches.iter_many(holds.iter()) {
        paint(
            hazards::paint_loose_torch(at.0 * TILE, torch.is_lit, is_flying, time),
            if is_flying { depth::AIR } else { TELEGRAPH_DEPTH - 2.0 },
        );
    }
    if let Some(&Yolk::Burning { lit_at, from, .. }) = yolk {
        let spread = 300.0 * (1.0 + clock.since(from) / rulebook.play.organs.yolk_warning);
        paint(hazards::paint_pool_fire(site, lit_at, spread, time), TELEGRAPH_DEPTH - 3.0);
    }
    let until = seconds_to_pulse(*clock, &rulebook);
    let since = rulebook.play.organs.pulse_rounds as f32 * ROUND - until;
    if pulses && until < ROUND {
        paint(hazards::paint_pulse_ring(30.0 + 55.0 * until, false), TELEGRAPH_DEPTH - 3.0);
    } else if pulses && since < 0.3 {
        paint(hazards::paint_pulse_ring(60.0 + 380.0 * since, true), depth::AIR);
    }
    perils
}

/// Puts each picture on a pooled [`HazardSprite`], spawning and despawning them as needed.
fn sync_hazard_sprites(
    In(perils): In<HazardPictures>,
    mut commands: Commands,
    spare: Query<Entity, With<HazardSprite>>,
) {
    let mut spare = spare.iter();
    let telegraphs = perils.telegraphs.into_iter().map(|picture| (picture, true));
    for (picture, is_a_telegraph) in telegraphs.chain(perils.others.into_iter().map(|picture| (picture, false))) {
        let entity = spare.next().unwrap_or_else(|| commands.spawn(HazardSprite).id());
        let spared = LabelAvoidArea(picture.canvas.bounds().as_rect().inflate(-2.0));
        commands.entity(entity).remove::<LabelAvoidArea>().insert_if(spared, || is_a_telegraph).insert(picture);
    }
    spare.for_each(|entity| commands.entity(entity).despawn());
}
