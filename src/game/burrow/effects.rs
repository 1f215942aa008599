//! Visual effects for history events: short animations, particles and screen flashes.

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::director::{GRAPPLE_START, entry_area};
use super::ground::{BurrowTerrain, STAR_IMPACT_PROGRESS};
use super::playhead::{EntryBegan, EntryLanded, Playhead, PlayheadJumped, ShownHistory};
use super::spider_actor::SpiderActor;
use super::timing::feast_seconds;
use crate::art::burrow::one_shot_effects::{self, OneShotEffect};
use crate::art::burrow::{TILE, caves};
use crate::art::palette::{ACID, BONE, DANGER, EARTH, FLESH, INK, Rgb, VOID, WATER};
use crate::burrow::map::BurrowMap;
use crate::burrow::model::monster::Monster;
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::model::upheaval::UpheavalKind;
use crate::burrow::{Era, History, HistoryEvent, PatronEvent, SpiderAgeEnding};
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, ScreenTint, SpawnParticles, StageCamera, depth};
use crate::game::screen::ScreenScoped;
use crate::game::settings::Settings;
use crate::rules::despawn_all;

/// Particle colours for a kill.
const GORE_COLOURS: [Rgb; 3] = [DANGER[1], ACID[5], FLESH[0]];
/// Particle colours for a crowning or for treasure.
const GOLD_COLOURS: [Rgb; 3] = [EARTH[6], EARTH[7], EARTH[8]];
/// Particle colours for the opening of the Web of Worlds.
const PORTAL_COLOURS: [Rgb; 3] = [VOID[4], WATER[6], EARTH[8]];

/// A one-shot animation, such as rays or a falling star, that despawns when it finishes.
#[derive(Component)]
#[require(ScreenScoped)]
struct EffectAnimation {
    flourish: OneShotEffect,
    /// Its position, in pixels.
    at: Vec2,
    /// Its duration, in seconds of playback.
    seconds: f32,
    /// Seconds played so far.
    spent: f32,
}

/// Creates a one-shot animation at `at` that lasts `seconds`.
fn effect_animation(flourish: OneShotEffect, at: Vec2, seconds: f32) -> EffectAnimation {
    EffectAnimation { flourish, at, seconds, spent: 0.0 }
}

/// A burst of particles with no gravity or drift.
fn weightless_burst(at: Vec2, colours: [Rgb; 3], count: f32) -> SpawnParticles {
    SpawnParticles { gravity: 0.0, drift: Vec2::ZERO, seconds: 1.2, ..SpawnParticles::burst(at, colours, count) }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn_opening_effects)
        .add_observer(spawn_result_effects)
        .add_observer(|_: On<PlayheadJumped>, mut commands: Commands| commands.queue(despawn_all::<EffectAnimation>))
        .add_systems(
            Update,
            (advance_effect_animations, emit_fight_particles, update_disaster_effects)
                .in_set(BurrowViewSystems)
                .in_set(FrameSet::Paint),
        );
}

/// The position, in pixels, of the feature that an upheaval creates, such as a crater or a vent.
fn upheaval_site(page: &BurrowMap, entry: usize) -> Option<Vec2> {
    page.features.iter().filter(|feature| feature.entry == entry).find_map(caves::prop_position)
}

/// Spawns the animation, if any, that plays when a history entry begins.
fn spawn_opening_effects(began: On<EntryBegan>, mut commands: Commands, annals: Res<History>, page: Res<BurrowMap>) {
    let EntryBegan { entry, seconds } = *began;
    let Some(place) = entry_area(&annals.entries, entry, &page).map(|place| place.center()) else { return };
    let flourish = match &annals.entries[entry].happening {
        HistoryEvent::Patron(PatronEvent::OmenStruck(omen, _)) => {
            effect_animation(OneShotEffect::Omen(omen.kind), place, seconds + 0.6)
        }
        HistoryEvent::EggSacsBurst { .. } => effect_animation(OneShotEffect::EggSac, place + Vec2::X * 10.0, seconds),
        HistoryEvent::AgeEnded { ending: SpiderAgeEnding::WebOpened, .. } => {
            effect_animation(OneShotEffect::Rays(VOID[4], 130.0), place, seconds + 9.0)
        }
        HistoryEvent::InTheRuin(MonsterEvent::Arrived { monster, .. }) if monster.is_extraplanar => {
            effect_animation(OneShotEffect::Rays(VOID[4], 70.0), place, seconds)
        }
        HistoryEvent::Upheaved(upheaval) if upheaval.shape == UpheavalKind::FallenStar => effect_animation(
            OneShotEffect::Star,
            upheaval_site(&page, entry).unwrap_or(place),
            seconds * STAR_IMPACT_PROGRESS,
        ),
        _ => return,
    };
    commands.spawn(flourish);
}

/// Spawns the animations, particles and flashes that play when a history entry's result is shown.
fn spawn_result_effects(
    landed: On<EntryLanded>,
    mut commands: Commands,
    puppets: Query<&SpiderActor>,
    mut mood: ResMut<ScreenTint>,
    (annals, page, settings): (Res<History>, Res<BurrowMap>, Res<Settings>),
) {
    let entry = &annals.entries[landed.0];
    if let HistoryEvent::QueenFed { queen, eaten, .. } = &entry.happening
        && let Some(puppet) = puppets.iter().find(|puppet| puppet.id == queen.id)
    {
        commands.trigger(SpawnParticles::burst(
            puppet.pose.at + Vec2::Y * 9.0,
            [BONE[5], BONE[4], DANGER[1]],
            6.0 * *eaten as f32,
        ));
    }
    let Some(place) = entry_area(&annals.entries, landed.0, &page).map(|place| place.center()) else { return };
    match &entry.happening {
        HistoryEvent::EggSacsBurst { .. } => {
            commands.spawn(effect_animation(
                OneShotEffect::Spiderlings(settings.spider_look()),
                place + Vec2::X * 10.0,
                1.6,
            ));
            commands.trigger(SpawnParticles::burst(place + Vec2::X * 10.0, [BONE[5], BONE[4], EARTH[8]], 30.0));
        }
        HistoryEvent::Fought(fight) => {
            for (index, puppet) in puppets.iter().filter(|puppet| entry.census.spider(puppet.id).is_none()).enumerate()
            {
                let meal = OneShotEffect::Meal(puppet.look.with_style(settings.spider_look()), puppet.pose.size);
                commands.spawn(effect_animation(
                    meal,
                    place + Vec2::new(-14.0 * index as f32, 9.0),
                    feast_seconds(fight),
                ));
                commands.trigger(SpawnParticles {
                    seconds: 0.8,
                    ..SpawnParticles::burst(puppet.pose.at, GORE_COLOURS, 60.0)
                });
            }
            if fight.is_usurpation() {
                mood.flash(DANGER[0], 0.25);
            }
        }
        HistoryEvent::Crowned { .. } => {
            commands.spawn(effect_animation(OneShotEffect::Rays(EARTH[8], 120.0), place, 3.4));
            commands.trigger(SpawnParticles { scatter: 120.0, ..weightless_burst(place, GOLD_COLOURS, 120.0) });
        }
        HistoryEvent::TreasureWoven { .. } => {
            commands.spawn(effect_animation(OneShotEffect::Rays(EARTH[8], 56.0), place, 1.3));
        }
        HistoryEvent::WebStretched { .. } | HistoryEvent::Patron(PatronEvent::Favoured(_)) => {
            commands.spawn(effect_animation(OneShotEffect::Rays(VOID[4], 70.0), place, 1.3));
        }
        HistoryEvent::AgeEnded { ending: SpiderAgeEnding::WebOpened, .. }
        | HistoryEvent::Parted { ending: SpiderAgeEnding::WebOpened, .. } => {
            mood.flash(VOID[4], 0.85);
            commands.trigger(SpawnParticles { scatter: 190.0, ..weightless_burst(place, PORTAL_COLOURS, 240.0) });
        }
        HistoryEvent::InTheRuin(doing @ (MonsterEvent::Met(_) | MonsterEvent::Perished { .. })) => {
            let left = |monster: &Monster| entry.census.monster(monster.id).map_or(0, |after| after.population);
            for dead in doing.monsters().filter(|monster| left(monster) < monster.population) {
                commands.trigger(SpawnParticles {
                    seconds: 0.8,
                    ..SpawnParticles::burst(dead.front() * TILE, GORE_COLOURS, 50.0)
                });
            }
        }
        HistoryEvent::InTheRuin(
            event @ (MonsterEvent::Went { monster, .. } | MonsterEvent::Changed { monster, .. }),
        ) if !event.tokens_taken().is_empty() => {
            commands.trigger(weightless_burst(monster.at * TILE, GOLD_COLOURS, 24.0))
        }
        HistoryEvent::InTheRuin(
            MonsterEvent::Stole { .. } | MonsterEvent::Triumphed { .. } | MonsterEvent::Appeared { .. },
        ) => {
            commands.spawn(effect_animation(OneShotEffect::Rays(EARTH[8], 56.0), place, 1.3));
        }
        HistoryEvent::InTheRuin(MonsterEvent::Multiplied { .. }) => {
            commands.trigger(SpawnParticles::burst(place, [ACID[3], ACID[4], ACID[5]], 40.0))
        }
        _ => {}
    }
}

/// Advances and repaints one-shot animations, and despawns finished ones. A falling star ends in a blast.
fn advance_effect_animations(
    mut commands: Commands,
    mut all: Query<(Entity, &mut EffectAnimation)>,
    mut mood: ResMut<ScreenTint>,
    playhead: Res<Playhead>,
    ground: Res<BurrowTerrain>,
) {
    for (entity, mut playing) in &mut all {
        playing.spent += playhead.step;
        let EffectAnimation { flourish, at, seconds, spent } = *playing;
        if spent >= seconds {
            commands.entity(entity).despawn();
            if let OneShotEffect::Star = flourish {
                mood.flash(EARTH[8], 1.0);
                commands.trigger(SpawnParticles {
                    scatter: 230.0,
                    seconds: 1.5,
                    ..SpawnParticles::burst(at, [EARTH[3], WATER[6], EARTH[8]], 260.0)
                });
            }
        } else if playhead.step > 0.0 {
            // Spiders stand from depth 0, and a victor stands over her meal.
            let depth =
                if let OneShotEffect::Rays(..) | OneShotEffect::Meal(..) = flourish { -1.0 } else { depth::AIR - 1.0 };
            commands.entity(entity).insert(CanvasSprite::new(
                one_shot_effects::paint(flourish, at, spent / seconds, &ground.hollows),
                depth,
            ));
            if let OneShotEffect::Meal(..) = flourish {
                commands.trigger(SpawnParticles::burst(at, GORE_COLOURS, (26.0 * playhead.step).min(4.0)));
            }
        }
    }
}

/// Emits sparks and silk for as long as two spiders are grappling.
fn emit_fight_particles(mut commands: Commands, shown: ShownHistory, page: Res<BurrowMap>) {
    let entries = &shown.annals.entries;
    for index in
        shown.playhead.active_entries().filter(|&index| (GRAPPLE_START..1.0).contains(&shown.playhead.progress(index)))
    {
        if let (HistoryEvent::Fought(_), Some(ring)) = (&entries[index].happening, entry_area(entries, index, &page)) {
            let count = 70.0 * shown.playhead.step.min(0.1);
            commands.trigger(SpawnParticles {
                scatter: 130.0,
                seconds: 0.35,
                ..SpawnParticles::burst(ring.center(), [EARTH[8], BONE[5], DANGER[1]], count)
            });
        }
    }
}

/// Emits an upheaval's particles, and tints the vignette during a disaster or an attack on the Queen.
fn update_disaster_effects(
    mut commands: Commands,
    mut mood: ResMut<ScreenTint>,
    shown: ShownHistory,
    page: Res<BurrowMap>,
    lens: Res<StageCamera>,
    time: Res<Time>,
) {
    let mut gloom = INK.extend(0.0);
    for index in shown.playhead.active_entries() {
        let entry = &shown.annals.entries[index];
        if matches!(&entry.happening, HistoryEvent::Fought(fight) if fight.defender.who.is_queen) {
            gloom = INK.extend(0.5);
        }
        let HistoryEvent::Upheaved(upheaval) = &entry.happening else { continue };
        let rate = shown.playhead.step.min(0.1);
        let (tint, spray) = match upheaval.shape {
            UpheavalKind::Earthquake => (
                INK,
                SpawnParticles {
                    from: lens.view(),
                    scatter: 8.0,
                    ..SpawnParticles::burst(Vec2::ZERO, [EARTH[3], EARTH[4], BONE[3]], 420.0 * rate)
                },
            ),
            UpheavalKind::Plague => (
                ACID[2],
                SpawnParticles::floating(lens.view(), [ACID[3], ACID[4], ACID[5]], 160.0 * rate, Vec2::NEG_Y * 9.0),
            ),
            UpheavalKind::River(_) => (
                WATER[2],
                SpawnParticles::floating(lens.view(), [WATER[4], WATER[5], WATER[6]], 60.0 * rate, Vec2::Y * 30.0),
            ),
            UpheavalKind::Volcano => {
                let vent = upheaval_site(&page, index).unwrap_or_default() - Vec2::Y * 42.0;
                let count = 220.0 * rate * f32::from(shown.playhead.progress(index) > 0.8);
                (
                    DANGER[0],
                    SpawnParticles {
                        drift: Vec2::NEG_Y * 110.0,
                        seconds: 1.4,
                        ..SpawnParticles::burst(vent, [FLESH[6], EARTH[6], EARTH[8]], count)
                    },
                )
            }
            _ => continue,
        };
        commands.trigger(spray);
        gloom = tint.extend(0.45 * f32::from(entry.era == Era::Disaster));
    }
    mood.vignette.smooth_nudge(&gloom, 3.0, time.delta_secs());
}
