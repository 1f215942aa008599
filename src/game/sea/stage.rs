//! Paints the ship, the signs and the beast, and all that flies between them.

use bevy::prelude::*;

use super::{LAST_LOOK, Sighted};
use crate::action::clock::TURN;
use crate::art::ease;
use crate::art::leviathan::sailor::{self, Outfit};
use crate::art::leviathan::voyage;
use crate::art::palette::{BONE, DANGER, FLESH, INK, WATER};
use crate::content::Rulebook;
use crate::game::screen::{OnScreen, WorldSeed};
use crate::game::settings::Settings;
use crate::game::stage::terrain::{Layer, Terrain, whole_tiles};
use crate::game::stage::{Lens, Mood, Picture, Spray, depth};
use crate::game::ui::{BRIGHT, PinnedWithin, QUIET, floating};
use crate::game::{Frame, Screen};
use crate::leviathan::sea::{Entrance, Fate, Phase, Sighting, Voyage};

/// Where the camera looks in the sea scene, in pixels.
const MIDDLE: Vec2 = Vec2::new(0.0, -56.0);

/// One painted layer of the sea scene, listed from back to front.
#[derive(Component, Clone, Copy)]
#[require(OnScreen)]
enum Part {
    Sign,
    Beast,
    Ship,
    Waves,
}

/// A sailor (by crew index) or a harpoon (`None`) flying at the beast, and its seconds in the air.
#[derive(Component)]
#[require(OnScreen)]
struct Flight(Option<usize>, f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Sea), set_the_stage)
        .add_systems(Update, (paint, fly).run_if(in_state(Screen::Sea)).in_set(Frame::Paint))
        .add_observer(react);
}

/// Paints the backdrop, spawns the layers, resets the zoom and fades in.
fn set_the_stage(
    mut commands: Commands,
    mut terrain: Terrain,
    mut lens: ResMut<Lens>,
    mut mood: ResMut<Mood>,
    seed: Res<WorldSeed>,
) {
    terrain.lay(
        Layer::Sea,
        &voyage::backdrop(whole_tiles(Rect::new(-500.0, -380.0, 500.0, 120.0)), seed.dice("scenery").key()),
    );
    commands.spawn_batch([Part::Sign, Part::Beast, Part::Ship, Part::Waves]);
    commands.insert_resource(PinnedWithin::default());
    lens.set_zoom(0);
    mood.fade_in();
    mood.vignette = INK.extend(0.3);
}

/// The appearance of the sailor at this index in the crew.
fn outfit(voyage: &Voyage, place: usize) -> Outfit {
    Outfit { look: voyage.crew[place].0.look, leads: place == voyage.chosen, ..default() }
}

/// How far the beast is reared, and how far it has lunged at the ship, as it does at the end of each turn.
fn posture(voyage: &Voyage) -> (f32, f32) {
    let seconds = voyage.clock.seconds();
    match (voyage.phase, voyage.entrance) {
        (Phase::BeastIsUp, _) => {
            let into = voyage.clock.into_period(TURN);
            let lunge = ease(TURN - 0.8, TURN, into) + ease(0.7, 0.1, into) * f32::from(seconds > 1.0);
            (voyage.rearing() * ease(0.0, 0.5, seconds), 0.7 * lunge)
        }
        (_, Some(Entrance::SlewTheBeast)) => (0.9 - 0.25 * ease(0.0, 2.0, seconds), 0.0),
        (_, Some(Entrance::Swallowed)) => (1.0 - ease(1.2, LAST_LOOK, seconds), 0.7 + 0.7 * ease(0.0, 1.0, seconds)),
        (_, Some(Entrance::Leapt)) => (1.0 - ease(1.2, LAST_LOOK, seconds), 0.5),
        _ => (0.0, 0.0),
    }
}

/// Repaints each layer for this frame, and drives the camera shake, spray, the player's leap and the fade out.
fn paint(
    mut commands: Commands,
    parts: Query<(Entity, &Part)>,
    (mut lens, mut mood): (ResMut<Lens>, ResMut<Mood>),
    (voyage, rulebook, time, settings): (Res<Voyage>, Res<Rulebook>, Res<Time>, Res<Settings>),
    mut has_leapt: Local<bool>,
) {
    let drops = 180.0 * time.delta_secs();
    let (phase, seconds, time) = (voyage.phase, voyage.clock.seconds(), time.elapsed_secs_wrapped());
    let part = seconds / rulebook.play.sea.sign_seconds;
    let roughness = ((phase as u8 as f32 + part.min(1.0) - 2.0) / 3.0).clamp(0.0, 1.0);
    let (rearing, lunge) = posture(&voyage);
    let tremor = if phase == Phase::Rumble { 2.5 * (part * 9.0).sin().max(0.0) } else { 3.0 * ease(0.5, 0.7, lunge) };
    lens.centre = MIDDLE + Vec2::from_angle(time * 91.0) * tremor * f32::from(settings.shakes);
    let leaps = matches!(voyage.entrance, Some(Entrance::Leapt | Entrance::SlewTheBeast));
    if !std::mem::replace(&mut *has_leapt, leaps) && leaps {
        commands.spawn(Flight(Some(voyage.chosen), 0.0));
    }
    if phase == Phase::Over && seconds > LAST_LOOK - 0.6 {
        mood.flash(INK, ease(LAST_LOOK - 0.6, LAST_LOOK, seconds));
    }
    for (entity, &each) in &parts {
        let canvas = match each {
            Part::Sign if phase == Phase::Wreckage => voyage::wreckage(part, time),
            Part::Sign if phase == Phase::Rumble => voyage::wreckage(1.0 + part * 1.4, time),
            Part::Sign if phase == Phase::Spoor => voyage::spoor(part),
            Part::Beast if phase >= Phase::BeastIsUp => {
                voyage::beast(rearing, lunge, voyage.entrance == Some(Entrance::SlewTheBeast), time)
            }
            Part::Ship if voyage.entrance != Some(Entrance::Swallowed) || seconds < 1.0 => {
                let aboard = (0..voyage.crew.len()).filter(|&place| voyage.crew[place].1 == Fate::Aboard);
                voyage::ship(&aboard.map(|place| (place, outfit(&voyage, place))).collect::<Vec<_>>(), roughness, time)
            }
            Part::Waves => {
                let whirl =
                    if phase == Phase::Whirlpool { ease(0.0, 0.6, part) } else { f32::from(phase > Phase::Whirlpool) };
                voyage::waves(lens.view().inflate(4.0), roughness, whirl, time)
            }
            _ => {
                commands.entity(entity).remove::<(Picture, Sprite)>();
                continue;
            }
        };
        commands.entity(entity).insert(Picture::new(canvas, each as u8 as f32));
    }
    if rearing > 0.2 {
        let from = Rect::from_center_size(Vec2::new(190.0, 16.0), Vec2::new(130.0, 8.0));
        commands.trigger(Spray {
            from,
            drift: Vec2::NEG_Y * 90.0,
            ..Spray::burst(Vec2::ZERO, [WATER[5], WATER[6], BONE[5]], drops)
        });
    }
}

/// Spawns the flying sailors, or the harpoon, damage number and blood, for a `VoyageEvent`.
fn react(sighted: On<Sighted>, mut commands: Commands, voyage: Res<Voyage>) {
    let (rearing, lunge) = posture(&voyage);
    let hide = voyage::maw(rearing.max(0.5), lunge) + Vec2::new(60.0, 10.0);
    match &sighted.0 {
        Sighting::Swallowed(places) => {
            commands.spawn_batch(places.iter().map(|&place| Flight(Some(place), 0.0)).collect::<Vec<_>>())
        }
        Sighting::Harpooned(harm) => {
            commands.spawn(Flight(None, 0.0));
            let (words, rgb) = harm.map_or(("it is under".into(), QUIET), |harm| (harm.to_string(), BRIGHT));
            commands.spawn(floating(words, 24.0, rgb, hide));
            commands.trigger(Spray::burst(hide, [DANGER[0], DANGER[1], FLESH[6]], 4.0 * harm.unwrap_or(0) as f32));
        }
    }
}

/// Moves and repaints each flying sailor or harpoon, and despawns it on arrival.
fn fly(mut commands: Commands, mut flights: Query<(Entity, &mut Flight)>, voyage: Res<Voyage>, time: Res<Time>) {
    let ((rearing, lunge), now) = (posture(&voyage), time.elapsed_secs_wrapped());
    for (entity, mut flight) in &mut flights {
        flight.1 += time.delta_secs();
        let (from, maw) =
            (voyage::station(flight.0.unwrap_or(voyage.chosen), 1.0, now), voyage::maw(rearing.max(0.5), lunge));
        let part = flight.1 / if flight.0.is_some() { 0.9 } else { 0.25 };
        let canvas = match flight.0 {
            _ if part > 1.0 => {
                commands.entity(entity).despawn();
                continue;
            }
            Some(place) => voyage::tumbling(
                from.lerp(maw + Vec2::X * 30.0, part) - Vec2::Y * 200.0 * part * (1.0 - part),
                outfit(&voyage, place),
                now,
            ),
            None => {
                sailor::thrown_harpoon(from - Vec2::Y * 10.0, from.lerp(maw + Vec2::new(60.0, 10.0), 0.4 + 0.6 * part))
            }
        };
        commands.entity(entity).insert(Picture::new(canvas, depth::AIR));
    }
}
