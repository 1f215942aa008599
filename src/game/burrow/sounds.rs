//! Act I's audio: music for the season or the Queen, and a sound for each history event.

use bevy::prelude::*;

use super::InView;
use super::director::place_of;
use super::playhead::{Began, Landed, Shown};
use super::puppet::Puppet;
use crate::burrow::map::Page;
use crate::burrow::model::doing::Doing;
use crate::burrow::{Ending, Era, Happening, Season};
use crate::game::sound::{Ambience, Beat, Cue};
use crate::game::stage::Lens;
use crate::game::{Frame, Screen};
use crate::sound::music::Theme;

/// Seconds for which the Queen's theme goes on after a crowning or a challenge.
const POMP: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|began: On<Began>, mut commands: Commands| {
        commands.run_system_cached_with(sound, (began.entry, false))
    })
    .add_observer(|landed: On<Landed>, mut commands: Commands| commands.run_system_cached_with(sound, (landed.0, true)))
    .add_systems(
        Update,
        (choose_the_theme, skitter.run_if(in_state(Screen::Burrow))).in_set(InView).in_set(Frame::Paint),
    );
}

/// Plays the sound, if any, for a history entry beginning or landing, panned to where it happens.
fn sound(
    In((entry, has_landed)): In<(usize, bool)>,
    mut commands: Commands,
    (shown, page, lens, screen): (Shown, Res<Page>, Res<Lens>, Res<State<Screen>>),
) {
    let entries = &shown.annals.entries;
    let (patch, is_bustle) = match (&entries[entry].happening, has_landed) {
        (Happening::Dug { .. } | Happening::HauntGrew { .. }, false) => ("dig", true),
        (Happening::EggSacsBurst { .. }, true) => ("hatch", true),
        (Happening::Hunted { catch, .. }, true) if catch.prey() > 0 => ("pounce", true),
        (Happening::QueenFed { .. } | Happening::TributePaid { .. }, true) => ("feed", true),
        (Happening::TreasureWoven { .. }, true) => ("weave", true),
        (Happening::WebStretched { .. }, true) => ("web", true),
        (Happening::Fought(_), false) => ("hiss", true),
        (Happening::Fought(_) | Happening::InTheRuin(Doing::Met(_)), true) => ("kill", true),
        (Happening::InTheRuin(Doing::Arrived { .. }), false) => ("growl", true),
        (Happening::Crowned { .. }, true) => ("crowning", false),
        (Happening::AgeEnded { ending: Ending::WebOpened, .. }, false) => ("opening", false),
        (Happening::Parted { ending: Ending::WebOpened, .. }, true) => ("web", false),
        (Happening::Upheaved(_), false) => ("upheaval", false),
        _ => return,
    };
    if *screen == Screen::Burrow {
        let from = place_of(entries, entry, &page).map_or(Vec2::ZERO, |place| lens.bearing(place.center()));
        // At speed there is so much bustle that it would be a din.
        let gain = if is_bustle { (shown.playhead.speed() as f32).sqrt().recip() } else { 1.0 };
        commands.trigger(Cue::new(patch).from(from).gain(gain));
    }
}

/// Selects the Queen's music during and just after royal events, and otherwise the season's.
fn choose_the_theme(mut air: ResMut<Ambience>, shown: Shown, time: Res<Time<Real>>, mut pomp: Local<f32>) {
    let is_royal = shown.playhead.current().any(|entry| match &shown.annals.entries[entry].happening {
        Happening::Fought(fight) => fight.defender.who.is_queen,
        other => matches!(other, Happening::Crowned { .. } | Happening::AgeEnded { .. }),
    });
    *pomp = if is_royal { POMP } else { *pomp - time.delta_secs() };
    air.theme = Some(match (shown.latest().era, shown.latest().date.season()) {
        _ if *pomp > 0.0 => Theme::Queen,
        (Era::Spiders, Season::Spring) => Theme::Spring,
        (Era::Spiders, Season::Summer) => Theme::Summer,
        (Era::Spiders, Season::Fall) => Theme::Fall,
        _ => Theme::Winter,
    });
}

/// Plays the skittering of spiders walking in view, more often the more there are.
fn skitter(
    mut commands: Commands,
    puppets: Query<&Puppet>,
    shown: Shown,
    lens: Res<Lens>,
    time: Res<Time>,
    mut beat: Local<Beat>,
) {
    let walkers = || puppets.iter().filter(|puppet| puppet.pose.gait.1 > 0.8 && lens.view().contains(puppet.pose.at));
    let count = walkers().count();
    if count > 0 && shown.playhead.step > 0.0 && beat.falls(time.delta_secs(), 0.25 + 0.4 / count as f32) {
        let walker = walkers().nth(time.elapsed().subsec_millis() as usize % count);
        walker.into_iter().for_each(|walker| commands.trigger(Cue::new("skitter").from(lens.bearing(walker.pose.at))));
    }
}
