//! Visual effects for history events: short animations, particles and screen flashes.

use bevy::prelude::*;

use super::InView;
use super::cues::feasting;
use super::director::{GRIPS, place_of};
use super::ground::{Ground, IMPACT};
use super::playhead::{Began, Cut, Landed, Playhead, Shown};
use super::puppet::Puppet;
use crate::art::burrow::flourishes::{self, Flourish};
use crate::art::burrow::{TILE, caves};
use crate::art::palette::{ACID, BONE, DANGER, EARTH, FLESH, INK, Rgb, VOID, WATER};
use crate::burrow::map::Page;
use crate::burrow::model::doing::Doing;
use crate::burrow::model::upheaval::Shape;
use crate::burrow::{Annals, Ending, Era, Happening};
use crate::game::Frame;
use crate::game::screen::OnScreen;
use crate::game::settings::Settings;
use crate::game::stage::{Lens, Mood, Picture, Spray, depth};
use crate::rules::despawn_all;

/// Particle colours for a kill.
const GORE: [Rgb; 3] = [DANGER[1], ACID[5], FLESH[0]];
/// Particle colours for a crowning or for treasure.
const GILT: [Rgb; 3] = [EARTH[6], EARTH[7], EARTH[8]];
/// Particle colours for the opening of the Web of Worlds.
const STARLIGHT: [Rgb; 3] = [VOID[4], WATER[6], EARTH[8]];

/// A one-shot animation, such as rays or a falling star, that despawns when it finishes.
#[derive(Component)]
#[require(OnScreen)]
struct Playing {
    flourish: Flourish,
    /// Its position, in pixels.
    at: Vec2,
    /// Its duration, in seconds of playback.
    seconds: f32,
    /// Seconds played so far.
    spent: f32,
}

/// Creates a one-shot animation at `at` that lasts `seconds`.
fn playing(flourish: Flourish, at: Vec2, seconds: f32) -> Playing {
    Playing { flourish, at, seconds, spent: 0.0 }
}

/// A burst of particles with no gravity or drift.
fn shower(at: Vec2, colours: [Rgb; 3], count: f32) -> Spray {
    Spray { gravity: 0.0, drift: Vec2::ZERO, seconds: 1.2, ..Spray::burst(at, colours, count) }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin)
        .add_observer(land)
        .add_observer(|_: On<Cut>, mut commands: Commands| commands.queue(despawn_all::<Playing>))
        .add_systems(Update, (play, clash, rage).in_set(InView).in_set(Frame::Paint));
}

/// The position, in pixels, of the feature that an upheaval creates, such as a crater or a vent.
fn outbreak(page: &Page, entry: usize) -> Option<Vec2> {
    page.features.iter().filter(|feature| feature.entry == entry).find_map(caves::site)
}

/// Spawns the animation, if any, that plays when a history entry begins.
fn begin(began: On<Began>, mut commands: Commands, annals: Res<Annals>, page: Res<Page>) {
    let Began { entry, seconds } = *began;
    let Some(place) = place_of(&annals.entries, entry, &page).map(|place| place.center()) else { return };
    let flourish = match &annals.entries[entry].happening {
        Happening::EggSacsBurst { .. } => playing(Flourish::EggSac, place + Vec2::X * 10.0, seconds),
        Happening::AgeEnded { ending: Ending::WebOpened, .. } => {
            playing(Flourish::Rays(VOID[4], 130.0), place, seconds + 9.0)
        }
        Happening::InTheRuin(Doing::Arrived { monster, .. }) if monster.is_extraplanar => {
            playing(Flourish::Rays(VOID[4], 70.0), place, seconds)
        }
        Happening::Upheaved(upheaval) if upheaval.shape == Shape::FallenStar => {
            playing(Flourish::Star, outbreak(&page, entry).unwrap_or(place), seconds * IMPACT)
        }
        _ => return,
    };
    commands.spawn(flourish);
}

/// Spawns the animations, particles and flashes that play when a history entry's result is shown.
fn land(
    landed: On<Landed>,
    mut commands: Commands,
    puppets: Query<&Puppet>,
    mut mood: ResMut<Mood>,
    (annals, page, settings): (Res<Annals>, Res<Page>, Res<Settings>),
) {
    let entry = &annals.entries[landed.0];
    if let Happening::QueenFed { queen, eaten, .. } = &entry.happening
        && let Some(puppet) = puppets.iter().find(|puppet| puppet.id == queen.id)
    {
        commands.trigger(Spray::burst(
            puppet.pose.at + Vec2::Y * 9.0,
            [BONE[5], BONE[4], DANGER[1]],
            6.0 * *eaten as f32,
        ));
    }
    let Some(place) = place_of(&annals.entries, landed.0, &page).map(|place| place.center()) else { return };
    match &entry.happening {
        Happening::EggSacsBurst { .. } => {
            commands.spawn(playing(Flourish::Spiderlings(settings.guise()), place + Vec2::X * 10.0, 1.6));
            commands.trigger(Spray::burst(place + Vec2::X * 10.0, [BONE[5], BONE[4], EARTH[8]], 30.0));
        }
        Happening::Fought(fight) => {
            for (index, puppet) in puppets.iter().filter(|puppet| entry.census.spider(puppet.id).is_none()).enumerate()
            {
                let meal = Flourish::Meal(puppet.look.in_the(settings.guise()), puppet.pose.size);
                commands.spawn(playing(meal, place + Vec2::new(-14.0 * index as f32, 9.0), feasting(fight)));
                commands.trigger(Spray { seconds: 0.8, ..Spray::burst(puppet.pose.at, GORE, 60.0) });
            }
            if fight.is_usurpation() {
                mood.flash(DANGER[0], 0.25);
            }
        }
        Happening::Crowned { .. } => {
            commands.spawn(playing(Flourish::Rays(EARTH[8], 120.0), place, 3.4));
            commands.trigger(Spray { scatter: 120.0, ..shower(place, GILT, 120.0) });
        }
        Happening::TreasureWoven { .. } => {
            commands.spawn(playing(Flourish::Rays(EARTH[8], 56.0), place, 1.3));
        }
        Happening::WebStretched { .. } => {
            commands.spawn(playing(Flourish::Rays(VOID[4], 70.0), place, 1.3));
        }
        Happening::AgeEnded { ending: Ending::WebOpened, .. } | Happening::Parted { ending: Ending::WebOpened, .. } => {
            mood.flash(VOID[4], 0.85);
            commands.trigger(Spray { scatter: 190.0, ..shower(place, STARLIGHT, 240.0) });
        }
        Happening::InTheRuin(doing @ (Doing::Met(_) | Doing::Perished { .. })) => {
            for dead in doing.monsters().filter(|monster| entry.census.monster(monster.id).is_none()) {
                commands.trigger(Spray { seconds: 0.8, ..Spray::burst(dead.at * TILE, GORE, 50.0) });
            }
        }
        Happening::InTheRuin(Doing::Went { monster, took, .. }) if !took.is_empty() => {
            commands.trigger(shower(monster.at * TILE, GILT, 24.0))
        }
        Happening::InTheRuin(Doing::Multiplied { .. }) => {
            commands.trigger(Spray::burst(place, [ACID[3], ACID[4], ACID[5]], 40.0))
        }
        _ => {}
    }
}

/// Advances and repaints one-shot animations, and despawns finished ones. A falling star ends in a blast.
fn play(
    mut commands: Commands,
    mut all: Query<(Entity, &mut Playing)>,
    mut mood: ResMut<Mood>,
    playhead: Res<Playhead>,
    ground: Res<Ground>,
) {
    for (entity, mut playing) in &mut all {
        playing.spent += playhead.step;
        let Playing { flourish, at, seconds, spent } = *playing;
        if spent >= seconds {
            commands.entity(entity).despawn();
            if let Flourish::Star = flourish {
                mood.flash(EARTH[8], 1.0);
                commands.trigger(Spray {
                    scatter: 230.0,
                    seconds: 1.5,
                    ..Spray::burst(at, [EARTH[3], WATER[6], EARTH[8]], 260.0)
                });
            }
        } else if playhead.step > 0.0 {
            // Spiders stand from depth 0, and a victor stands over her meal.
            let depth = if let Flourish::Rays(..) | Flourish::Meal(..) = flourish { -1.0 } else { depth::AIR - 1.0 };
            commands
                .entity(entity)
                .insert(Picture::new(flourishes::paint(flourish, at, spent / seconds, &ground.hollows), depth));
            if let Flourish::Meal(..) = flourish {
                commands.trigger(Spray::burst(at, GORE, (26.0 * playhead.step).min(4.0)));
            }
        }
    }
}

/// Emits sparks and silk for as long as two spiders are grappling.
fn clash(mut commands: Commands, shown: Shown, page: Res<Page>) {
    let entries = &shown.annals.entries;
    for index in shown.playhead.current().filter(|&index| (GRIPS..1.0).contains(&shown.playhead.progress(index))) {
        if let (Happening::Fought(_), Some(ring)) = (&entries[index].happening, place_of(entries, index, &page)) {
            let count = 70.0 * shown.playhead.step.min(0.1);
            commands.trigger(Spray {
                scatter: 130.0,
                seconds: 0.35,
                ..Spray::burst(ring.center(), [EARTH[8], BONE[5], DANGER[1]], count)
            });
        }
    }
}

/// Emits an upheaval's particles, and tints the vignette during a disaster or an attack on the Queen.
fn rage(
    mut commands: Commands,
    mut mood: ResMut<Mood>,
    shown: Shown,
    page: Res<Page>,
    lens: Res<Lens>,
    time: Res<Time>,
) {
    let mut gloom = INK.extend(0.0);
    for index in shown.playhead.current() {
        let entry = &shown.annals.entries[index];
        if matches!(&entry.happening, Happening::Fought(fight) if fight.defender.who.is_queen) {
            gloom = INK.extend(0.5);
        }
        let Happening::Upheaved(upheaval) = &entry.happening else { continue };
        let rate = shown.playhead.step.min(0.1);
        let (tint, spray) = match upheaval.shape {
            Shape::Earthquake => (
                INK,
                Spray {
                    from: lens.view(),
                    scatter: 8.0,
                    ..Spray::burst(Vec2::ZERO, [EARTH[3], EARTH[4], BONE[3]], 420.0 * rate)
                },
            ),
            Shape::Plague => {
                (ACID[2], Spray::floating(lens.view(), [ACID[3], ACID[4], ACID[5]], 160.0 * rate, Vec2::NEG_Y * 9.0))
            }
            Shape::River(_) => {
                (WATER[2], Spray::floating(lens.view(), [WATER[4], WATER[5], WATER[6]], 60.0 * rate, Vec2::Y * 30.0))
            }
            Shape::Volcano => {
                let vent = outbreak(&page, index).unwrap_or_default() - Vec2::Y * 42.0;
                let count = 220.0 * rate * f32::from(shown.playhead.progress(index) > 0.8);
                (
                    DANGER[0],
                    Spray {
                        drift: Vec2::NEG_Y * 110.0,
                        seconds: 1.4,
                        ..Spray::burst(vent, [FLESH[6], EARTH[6], EARTH[8]], count)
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
