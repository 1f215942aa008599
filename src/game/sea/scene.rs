//! Paints the ship, the signs and the beast, and all that flies between them.

use bevy::prelude::*;

use super::{ChaseEventFired, ENDING_SECONDS};
use crate::action::clock::TURN;
use crate::art::leviathan::sailor::{self, Outfit};
use crate::art::leviathan::{beast, chase};
use crate::art::palette::{BONE, DANGER, FLESH, INK, WATER};
use crate::art::smoothstep;
use crate::content::Rulebook;
use crate::game::render::terrain::{TerrainLayer, TerrainTilemaps, round_out_to_tiles};
use crate::game::render::{
    CanvasSprite, FrameBudget, ProgressiveCanvas, ScreenTint, SpawnParticles, StageCamera, depth,
};
use crate::game::screen::{ScreenScoped, WorldSeed};
use crate::game::settings::Settings;
use crate::game::ui::{BRIGHT, LabelMargins, QUIET, floating_text};
use crate::game::{FrameSet, Screen};
use crate::leviathan::sea::{ChaseEvent, ChasePhase, CrewStatus, EntryMethod, SeaChase};

/// Where the camera looks in the sea scene, in pixels.
const CAMERA_CENTRE: Vec2 = Vec2::new(0.0, -56.0);

/// One painted layer of the sea scene, listed from back to front.
#[derive(Component, Clone, Copy)]
#[require(ScreenScoped)]
enum SeaLayer {
    Sign,
    Beast,
    Ship,
    Waves,
}

/// A sailor (by crew index) or a harpoon (`None`) flying at the beast, and its seconds in the air.
#[derive(Component)]
#[require(ScreenScoped)]
struct FlyingSprite(Option<usize>, f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Sea), spawn_sea_scene)
        .add_systems(
            Update,
            (paint_sea_scene, animate_flying_sprites).run_if(in_state(Screen::Sea)).in_set(FrameSet::Paint),
        )
        .add_observer(spawn_chase_effects);
}

/// Paints the backdrop, spawns the layers, resets the zoom and fades in.
fn spawn_sea_scene(
    mut commands: Commands,
    mut terrain: TerrainTilemaps,
    mut lens: ResMut<StageCamera>,
    mut mood: ResMut<ScreenTint>,
    (seed, budget): (Res<WorldSeed>, Res<FrameBudget>),
) {
    let (bounds, look) = (round_out_to_tiles(Rect::new(-500.0, -380.0, 500.0, 120.0)), seed.dice("scenery").next_u64());
    let backdrop = ProgressiveCanvas::new(&budget, |detail| chase::paint_backdrop(bounds, look, detail));
    terrain.spawn_progressive_layer(TerrainLayer::Sea, backdrop);
    commands.spawn_batch([SeaLayer::Sign, SeaLayer::Beast, SeaLayer::Ship, SeaLayer::Waves]);
    commands.insert_resource(LabelMargins::default());
    lens.set_zoom(0);
    mood.fade_in();
    mood.vignette = INK.extend(0.3);
}

/// How far the beast is reared, and how far it has lunged at the ship, as it does at the end of each turn.
fn beast_posture(chase: &SeaChase) -> (f32, f32) {
    let seconds = chase.clock.seconds();
    match (chase.phase, chase.entrance) {
        (ChasePhase::BeastIsUp, _) => {
            let into = chase.clock.seconds_into_period(TURN);
            let lunge = smoothstep(TURN - 0.8, TURN, into) + smoothstep(0.7, 0.1, into) * f32::from(seconds > 1.0);
            (chase.rearing() * smoothstep(0.0, 0.5, seconds), 0.7 * lunge)
        }
        (_, Some(EntryMethod::SlewTheBeast)) => (0.9 - 0.25 * smoothstep(0.0, 2.0, seconds), 0.0),
        (_, Some(EntryMethod::Swallowed)) => {
            (1.0 - smoothstep(1.2, ENDING_SECONDS, seconds), 0.7 + 0.7 * smoothstep(0.0, 1.0, seconds))
        }
        (_, Some(EntryMethod::Leapt)) => (1.0 - smoothstep(1.2, ENDING_SECONDS, seconds), 0.5),
        _ => (0.0, 0.0),
    }
}

/// Repaints each layer for this frame, and drives the camera shake, spray, the player's leap and the fade out.
fn paint_sea_scene(
    mut commands: Commands,
    parts: Query<(Entity, &SeaLayer)>,
    (mut lens, mut mood): (ResMut<StageCamera>, ResMut<ScreenTint>),
    (chase, rulebook, time, settings): (Res<SeaChase>, Res<Rulebook>, Res<Time>, Res<Settings>),
    mut has_leapt: Local<bool>,
) {
    let drops = 180.0 * time.delta_secs();
    let (phase, seconds, time) = (chase.phase, chase.clock.seconds(), time.elapsed_secs_wrapped());
    let part = seconds / rulebook.play.sea.sign_seconds;
    let roughness = ((phase as u8 as f32 + part.min(1.0) - 2.0) / 3.0).clamp(0.0, 1.0);
    let (rearing, lunge) = beast_posture(&chase);
    let tremor =
        if phase == ChasePhase::Rumble { 2.5 * (part * 9.0).sin().max(0.0) } else { 3.0 * smoothstep(0.5, 0.7, lunge) };
    lens.centre = CAMERA_CENTRE + Vec2::from_angle(time * 91.0) * tremor * f32::from(settings.shakes);
    let leaps = matches!(chase.entrance, Some(EntryMethod::Leapt | EntryMethod::SlewTheBeast));
    if !std::mem::replace(&mut *has_leapt, leaps) && leaps {
        commands.spawn(FlyingSprite(Some(chase.chosen), 0.0));
    }
    if phase == ChasePhase::Over && seconds > ENDING_SECONDS - 0.6 {
        mood.flash(INK, smoothstep(ENDING_SECONDS - 0.6, ENDING_SECONDS, seconds));
    }
    for (entity, &each) in &parts {
        let canvas = match each {
            SeaLayer::Sign if phase == ChasePhase::Wreckage => chase::paint_wreckage(part, time),
            SeaLayer::Sign if phase == ChasePhase::Rumble => chase::paint_wreckage(1.0 + part * 1.4, time),
            SeaLayer::Sign if phase == ChasePhase::Spoor => chase::paint_humps(part),
            SeaLayer::Beast if phase >= ChasePhase::BeastIsUp => {
                beast::paint_beast(rearing, lunge, chase.entrance == Some(EntryMethod::SlewTheBeast), time)
            }
            SeaLayer::Ship if chase.entrance != Some(EntryMethod::Swallowed) || seconds < 1.0 => {
                let aboard = (0..chase.crew.len()).filter(|&place| chase.crew[place].1 == CrewStatus::Aboard);
                chase::paint_ship(
                    &aboard.map(|place| (place, Outfit::of(&chase.crew[place].0, &rulebook))).collect::<Vec<_>>(),
                    chase.chosen,
                    roughness,
                    time,
                )
            }
            SeaLayer::Waves => {
                let whirl = if phase == ChasePhase::Whirlpool {
                    smoothstep(0.0, 0.6, part)
                } else {
                    f32::from(phase > ChasePhase::Whirlpool)
                };
                chase::paint_waves(lens.view().inflate(4.0), roughness, whirl, time)
            }
            _ => {
                commands.entity(entity).remove::<(CanvasSprite, Sprite)>();
                continue;
            }
        };
        commands.entity(entity).insert(CanvasSprite::new(canvas, each as u8 as f32));
    }
    if rearing > 0.2 {
        let from = Rect::from_center_size(Vec2::new(190.0, 16.0), Vec2::new(130.0, 8.0));
        commands.trigger(SpawnParticles {
            from,
            drift: Vec2::NEG_Y * 90.0,
            ..SpawnParticles::burst(Vec2::ZERO, [WATER[5], WATER[6], BONE[5]], drops)
        });
    }
}

/// Spawns the flying sailors, or the harpoon, damage number and blood, for a `ChaseEvent`.
fn spawn_chase_effects(sighted: On<ChaseEventFired>, mut commands: Commands, chase: Res<SeaChase>) {
    let (rearing, lunge) = beast_posture(&chase);
    let hide = beast::mouth_position(rearing.max(0.5), lunge) + Vec2::new(60.0, 10.0);
    match &sighted.0 {
        ChaseEvent::Swallowed(places) => {
            commands.spawn_batch(places.iter().map(|&place| FlyingSprite(Some(place), 0.0)).collect::<Vec<_>>())
        }
        ChaseEvent::Harpooned(harm) => {
            commands.spawn(FlyingSprite(None, 0.0));
            let (words, rgb) = harm.map_or(("it is under".into(), QUIET), |harm| (harm.to_string(), BRIGHT));
            commands.spawn(floating_text(words, 24.0, rgb, hide));
            commands.trigger(SpawnParticles::burst(
                hide,
                [DANGER[0], DANGER[1], FLESH[6]],
                4.0 * harm.unwrap_or(0) as f32,
            ));
        }
    }
}

/// Moves and repaints each flying sailor or harpoon, and despawns it on arrival.
fn animate_flying_sprites(
    mut commands: Commands,
    mut flights: Query<(Entity, &mut FlyingSprite)>,
    (chase, rulebook, time): (Res<SeaChase>, Res<Rulebook>, Res<Time>),
) {
    let ((rearing, lunge), now) = (beast_posture(&chase), time.elapsed_secs_wrapped());
    for (entity, mut flight) in &mut flights {
        flight.1 += time.delta_secs();
        let (from, maw) = (
            chase::deck_position(flight.0.unwrap_or(chase.chosen), 1.0, now),
            beast::mouth_position(rearing.max(0.5), lunge),
        );
        let part = flight.1 / if flight.0.is_some() { 0.9 } else { 0.25 };
        let canvas = match flight.0 {
            _ if part > 1.0 => {
                commands.entity(entity).despawn();
                continue;
            }
            Some(place) => chase::paint_tumbling_sailor(
                from.lerp(maw + Vec2::X * 30.0, part) - Vec2::Y * 200.0 * part * (1.0 - part),
                Outfit::of(&chase.crew[place].0, &rulebook),
                now,
            ),
            None => sailor::paint_thrown_harpoon(
                from - Vec2::Y * 10.0,
                from.lerp(maw + Vec2::new(60.0, 10.0), 0.4 + 0.6 * part),
            ),
        };
        commands.entity(entity).insert(CanvasSprite::new(canvas, depth::AIR));
    }
}
