//! Visual feedback in a dive: particles, flashes, shake, floating numbers and the vignette.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::body_visual::BodyVisual;
use super::camera::DiveCamera;
use super::current_site::{CurrentSite, SiteChanged};
use super::time_scale::HitStop;
use crate::action::ai::crew::CrewMessage;
use crate::action::air_supply::AirMessage;
use crate::action::breath::Breath;
use crate::action::clock::Clock;
use crate::action::combat::message::CombatMessage;
use crate::action::components::Player;
use crate::action::health::{Damage, Health, HealthMessage};
use crate::action::items::looting::ItemMessage;
use crate::action::items::torches::CarriedTorches;
use crate::action::outcome::DamageSource;
use crate::action::site::Site;
use crate::art::leviathan::{TILE, in_pixels};
use crate::art::palette::{ACID, BONE, DANGER, EARTH, FLESH, INK, ROT, Rgb, WATER};
use crate::art::smoothstep;
use crate::content::{AirQuality, OrganKind, Rulebook, SiteKind};
use crate::game::FrameSet;
use crate::game::render::{ScreenTint, SpawnParticles, StageCamera};
use crate::game::settings::Settings;
use crate::game::ui::{BRIGHT, FloatingText, GOLD, QUIET, floating_text};
use crate::leviathan::messages::{
    AlarmMessage, DiveMessage, DiveMessages, EncounterMessage, GuardianEvent, GuardianMessage, OrganMessage,
};
use crate::leviathan::organs::throat::{Wind, next_gust};
use crate::rules::despawn_all;

/// The colour of the player's damage numbers. It is pale, since a truer red is lost against flesh.
const PLAYER_DAMAGE_COLOUR: Rgb = FLESH[7];
/// Particle colours for flames.
const FIRE_COLOURS: [Rgb; 3] = [FLESH[6], EARTH[6], EARTH[8]];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_message_effects, update_vignette, emit_ambient_particles)
            .in_set(DiveViewSystems)
            .in_set(FrameSet::Paint),
    )
    .add_observer(|_: On<SiteChanged>, mut commands: Commands| commands.queue(despawn_all::<FloatingText>));
}

/// Turns gameplay messages into particles, floating text, flashes, camera shake and hit-stop.
fn spawn_message_effects(
    explorer: Single<Entity, With<Player>>,
    mut commands: Commands,
    mut news: DiveMessages,
    (mut bodies, place, settings, rulebook): (Query<&mut BodyVisual>, Res<CurrentSite>, Res<Settings>, Res<Rulebook>),
    (mut rig, mut hit_stop, mut mood): (ResMut<DiveCamera>, ResMut<HitStop>, ResMut<ScreenTint>),
) {
    let Ok(here) = bodies.get(*explorer).map(|drawn| drawn.at) else { return };
    for news in news.read() {
        match news {
            DiveMessage::Health(HealthMessage::Harmed {
                harm: Damage { entity, amount, cause, hit },
                at,
                place: site,
            }) if site == place.0 => {
                let is_ours = entity == *explorer;
                let at = bodies.get(entity).map_or(at * TILE, |drawn| drawn.at);
                let drift = hit.map_or(Vec2::ZERO, |hit| hit.shove.normalize_or_zero() * 70.0) - Vec2::Y * 25.0;
                if amount == 0 {
                    commands.spawn(floating_text("shrugged off".into(), 15.0, GOLD, at));
                    continue;
                } else if !is_ours && matches!(cause, DamageSource::BURNING | DamageSource::BLEEDING) && amount < 3 {
                    // Its health bar tells this, where a number every second would only crowd the fight.
                    continue;
                }
                if hit.is_some_and(|hit| !hit.is_solid) {
                    commands.trigger(SpawnParticles {
                        drift,
                        seconds: 0.2,
                        ..SpawnParticles::burst(at - Vec2::Y * 9.0, [BONE[5], EARTH[7], BONE[4]], 5.0)
                    });
                    commands.spawn(floating_text(
                        "glances".into(),
                        15.0,
                        if is_ours { PLAYER_DAMAGE_COLOUR } else { QUIET },
                        at,
                    ));
                    continue;
                }
                let colours = match cause {
                    DamageSource::FLAME
                    | DamageSource::FIRE
                    | DamageSource::YOLK
                    | DamageSource::BURNING
                    | DamageSource::KEG => FIRE_COLOURS,
                    DamageSource::ACID | DamageSource::ICHOR | DamageSource::POISON => [ACID[4], ACID[5], ACID[6]],
                    DamageSource::DROWNED | DamageSource::DROWNED_AT_SEA => [WATER[5], WATER[6], BONE[5]],
                    _ => [DANGER[0], DANGER[1], FLESH[6]],
                };
                commands.trigger(SpawnParticles {
                    drift,
                    ..SpawnParticles::burst(at - Vec2::Y * 9.0, colours, 8.0 + 3.0 * amount as f32)
                });
                // A creature can be seen to strike, but a hazard may be gone before it is noticed.
                let is_named = is_ours && cause.species(&rulebook).is_none();
                let words =
                    if is_named { format!("{amount}, by {}", cause.name(&rulebook)) } else { amount.to_string() };
                commands.spawn(floating_text(words, 26.0, if is_ours { PLAYER_DAMAGE_COLOUR } else { BRIGHT }, at));
                if let Ok(mut drawn) = bodies.get_mut(entity) {
                    drawn.flash = 0.05 * f32::from(settings.flashes);
                }
                if is_ours {
                    (hit_stop.0, rig.shake) = (0.09, 5.0);
                    mood.flash(DANGER[0], 0.35);
                } else if hit.is_some_and(|hit| hit.attacker == *explorer) {
                    (hit_stop.0, rig.shake) = (0.06, 2.5);
                }
            }
            DiveMessage::Combat(CombatMessage::Dodged { at }) => {
                commands.spawn(floating_text("dodged".into(), 17.0, WATER[6], at * TILE));
            }
            DiveMessage::Health(HealthMessage::Healed { amount }) => {
                commands.spawn(floating_text(format!("+{amount}"), 24.0, ACID[5], here));
            }
            DiveMessage::Item(ItemMessage::Looted(loot)) => {
                if loot.relic.is_some() {
                    mood.flash(WATER[6], 0.45);
                }
                commands.trigger(SpawnParticles::burst(
                    here - Vec2::Y * 8.0,
                    [EARTH[6], EARTH[7], EARTH[8]],
                    8.0 + loot.gold as f32 / 6.0,
                ));
                commands.spawn(floating_text(format!("+{} gold", loot.gold), 22.0, EARTH[7], here));
            }
            DiveMessage::Combat(CombatMessage::Erupted { cause, at, radius }) => {
                let colours = match cause {
                    DamageSource::FLAME | DamageSource::FIRE | DamageSource::KEG => FIRE_COLOURS,
                    DamageSource::ICHOR | DamageSource::TRAP | DamageSource::ACID => [ROT[2], ACID[4], ACID[5]],
                    DamageSource::TONGUE => [FLESH[5], FLESH[7], WATER[6]],
                    DamageSource::JET => [WATER[4], WATER[5], WATER[6]],
                    _ => [FLESH[3], FLESH[5], FLESH[7]],
                };
                commands.trigger(SpawnParticles {
                    scatter: 30.0 * radius,
                    ..SpawnParticles::burst(at * TILE, colours, 14.0 * radius)
                });
                rig.shake = rig.shake.max(radius - 2.0);
            }
            DiveMessage::Combat(CombatMessage::Drained { xp }) => {
                _ = commands.spawn(floating_text(format!("−{xp} xp"), 20.0, WATER[6], here - Vec2::Y * 12.0))
            }
            DiveMessage::Combat(CombatMessage::Levelled { level }) => {
                commands.spawn(floating_text(format!("Level {level}"), 28.0, GOLD, here - Vec2::Y * 14.0));
                commands.trigger(SpawnParticles {
                    gravity: -60.0,
                    seconds: 1.0,
                    ..SpawnParticles::burst(here, FIRE_COLOURS, 50.0)
                });
            }
            DiveMessage::Alarm(AlarmMessage::Roused(_) | AlarmMessage::Answered(_)) => {
                rig.shake = 13.0;
                mood.flash(DANGER[0], 0.3);
            }
            DiveMessage::Air(AirMessage::SkinUsed) | DiveMessage::Alarm(AlarmMessage::BubbleCaught) => {
                commands.trigger(SpawnParticles {
                    gravity: -90.0,
                    ..SpawnParticles::burst(here, [WATER[5], WATER[6], BONE[5]], 30.0)
                });
            }
            DiveMessage::Alarm(AlarmMessage::Convulsed)
            | DiveMessage::Guardian(GuardianMessage(_, GuardianEvent::Stage(_) | GuardianEvent::Stunned))
            | DiveMessage::Encounter(EncounterMessage::MimicWoke)
            | DiveMessage::Organ(OrganMessage::LastHeartFalters) => rig.shake = 6.0,
            DiveMessage::Organ(OrganMessage::CoughComing)
            | DiveMessage::Organ(OrganMessage::Coughed { .. })
            | DiveMessage::Organ(OrganMessage::Sinking) => rig.shake = 13.0,
            DiveMessage::Health(HealthMessage::Revived) => {
                hit_stop.0 = 0.6;
                mood.flash(WATER[6], 0.9);
            }
            DiveMessage::Organ(OrganMessage::YolkCaught) => mood.flash(EARTH[6], 0.5),
            DiveMessage::Crew(CrewMessage::WentOnAs { .. }) => {
                hit_stop.0 = 0.8;
                mood.flash(INK, 0.9);
            }
            DiveMessage::Organ(OrganMessage::GillOpened) => {
                rig.shake = 8.0;
                mood.flash(WATER[5], 0.6);
            }
            _ => {}
        }
    }
}

/// Closes in the vignette as breath runs out, and makes it throb when death is near.
fn update_vignette(
    explorer: Single<(&Breath, &Health), With<Player>>,
    mut mood: ResMut<ScreenTint>,
    time: Res<Time<Real>>,
) {
    let (breath, health) = *explorer;
    let throb = (time.elapsed_secs_wrapped() * 6.0).sin();
    let wanted = match breath.air {
        AirQuality::None if breath.left == 0 => FLESH[2].extend(2.6 + 0.7 * throb),
        AirQuality::None => WATER[0].extend(0.5 + 2.0 * (1.0 - breath.left as f32 / breath.con as f32).powi(2)),
        _ if health.now * 4 <= health.max => DANGER[0].extend(0.4 + 0.12 * throb),
        _ => INK.extend(0.42),
    };
    mood.vignette.smooth_nudge(&wanted, 5.0, time.delta_secs());
}

/// Emits the player's bubbles or torch sparks, and the particles that drift in the current organ or the sea.
fn emit_ambient_particles(
    explorer: Single<(&BodyVisual, &Breath), With<Player>>,
    mut commands: Commands,
    (organs, torches): (Query<(&Site, Has<Wind>)>, CarriedTorches),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
    (here, lens, time): (Res<CurrentSite>, Res<StageCamera>, Res<Time>),
) {
    let (drawn, breath) = *explorer;
    let mut emit = |from: Rect, colours: [Rgb; 3], rate: f32, drift: Vec2| {
        commands.trigger(SpawnParticles::floating(from, colours, rate * time.delta_secs(), drift))
    };
    let head = Rect::from_center_size(drawn.at - Vec2::Y * 24.0, Vec2::new(16.0, 6.0));
    let bubbles = [WATER[5], WATER[6], BONE[5]];
    if breath.air == AirQuality::None {
        emit(head, bubbles, 7.0, Vec2::NEG_Y * 26.0);
    } else if torches.iter().any(|torch| torch.is_lit) {
        emit(head, [EARTH[6], EARTH[7], FLESH[6]], 2.5, Vec2::NEG_Y * 13.0);
    }
    let Some((site, is_windy)) = here.0.and_then(|organ| organs.get(organ).ok()) else {
        return emit(lens.view(), [WATER[3], WATER[4], WATER[5]], 22.0, Vec2::NEG_Y * 9.0);
    };
    let SiteKind::Organ(organ) = site.place else { return };
    let area = site.pool.filter(|_| organ != OrganKind::Mouth).unwrap_or(site.room);
    let area = in_pixels(area);
    match organ {
        OrganKind::Stomach => emit(area, [ACID[5], ACID[6], ACID[6]], 22.0, Vec2::NEG_Y * 11.0),
        OrganKind::EggCavity => emit(area, [EARTH[6], EARTH[7], EARTH[8]], 12.0, Vec2::NEG_Y * 8.0),
        OrganKind::Throat if is_windy => {
            // The wind gets up before it is strong enough to push.
            let (calm, way) = next_gust(*clock, rulebook.play.organs.wind);
            let force = smoothstep(2.0, 0.0, calm);
            emit(
                Rect::from_center_size(-way * 150.0 * force, area.size() * Vec2::new(0.5, 0.6)),
                [BONE[4], BONE[5], WATER[6]],
                10.0 + 170.0 * force,
                way * (12.0 + 120.0 * force),
            );
        }
        OrganKind::Lungs | OrganKind::AirBladder => emit(area, bubbles, 12.0, Vec2::NEG_Y * 5.0),
        _ => {}
    }
}
