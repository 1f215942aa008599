//! What is heard. Views trigger a [`Cue`] by a patch's name, and this plays it.

mod clips;

use bevy::prelude::*;

use super::host::Speakers;
use super::settings::Settings;
use super::{Frame, Screen};
use crate::rules::Dice;
use crate::sound::music::{self, Theme};
use crate::sound::{Levels, Voice};
use clips::Clips;

/// Seconds before its time that a bar of music is handed over.
const FORESIGHT: f32 = 0.4;
/// The same sound does not come twice within so many seconds.
const BREATHER: f32 = 0.07;

#[derive(Event, Clone)]
pub struct Cue {
    pub patch: String,
    gain: f32,
    rate: f32,
    /// From the listener, in half screens.
    pub from: Vec2,
    /// Who makes it, for its caption.
    pub by: Option<String>,
}

impl Cue {
    pub fn new(patch: impl Into<String>) -> Self {
        Self { patch: patch.into(), gain: 1.0, rate: 1.0, from: Vec2::ZERO, by: None }
    }

    /// The patch that has a thing's own name in the rulebook.
    pub fn of(thing: impl serde::Serialize) -> Self {
        Self::new(crate::rules::assets::key_of(thing))
    }

    pub fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    pub fn rate(self, rate: f32) -> Self {
        Self { rate, ..self }
    }

    pub fn from(self, from: Vec2) -> Self {
        Self { from, ..self }
    }

    pub fn by(self, name: &str) -> Self {
        Self { by: Some(name.into()), ..self }
    }
}

/// What the screen that is showing wants of the whole mix.
#[derive(Resource, Default)]
pub struct Ambience {
    pub theme: Option<Theme>,
    /// From 0, to 1 with no breath left.
    pub muffling: f32,
}

/// Comes round every so many seconds.
#[derive(Default)]
pub struct Beat(f32);

impl Beat {
    pub fn falls(&mut self, step: f32, period: f32) -> bool {
        self.0 = self.0.min(period) - step;
        let falls = step > 0.0 && self.0 <= 0.0;
        self.0 = if falls { period } else { self.0 };
        falls
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ambience>().init_resource::<Clips>().add_observer(play).add_systems(
        Update,
        (set_the_levels, conduct, clips::warm_up).run_if(resource_exists::<Speakers>).in_set(Frame::Present),
    );
    for screen in Screen::ALL {
        app.add_systems(OnExit(screen), |mut air: ResMut<Ambience>| *air = default());
    }
}

fn play(
    cue: On<Cue>,
    speakers: If<Res<Speakers>>,
    mut clips: ResMut<Clips>,
    time: Res<Time<Real>>,
    mut dice: Local<Option<Dice>>,
) {
    let dice = dice.get_or_insert_with(|| Dice::new(0));
    if let Some(clip) = clips.next_take(&cue.patch, time.elapsed_secs(), BREATHER) {
        let gain = cue.gain * dice.between(0.85, 1.0) / (1.0 + 0.35 * cue.from.length_squared());
        let (rate, pan) = (cue.rate * dice.between(0.95, 1.05), cue.from.x.clamp(-0.9, 0.9));
        speakers.play(Voice { clip, delay: 0.0, gain, pan, rate, is_music: false });
    }
}

fn set_the_levels(
    speakers: Res<Speakers>,
    air: Res<Ambience>,
    settings: Res<Settings>,
    mut last: Local<Option<Levels>>,
) {
    // The ear hears ratios.
    let gain = |hundredths: u32| 1.6 * (hundredths as f32 / 100.0).powi(2);
    let levels = Levels {
        music: if air.theme.is_some() { gain(settings.music) } else { 0.0 },
        effects: gain(settings.effects),
        cutoff: Levels::CLEAR * (450.0 / Levels::CLEAR).powf(air.muffling),
    };
    if last.replace(levels) != Some(levels) {
        speakers.set(levels);
    }
}

/// The bars go on being counted from one theme to the next, and from one world to the next.
fn conduct(
    speakers: Res<Speakers>,
    mut clips: ResMut<Clips>,
    air: Res<Ambience>,
    time: Res<Time<Real>>,
    mut next: Local<(usize, f32)>,
) {
    let (now, (bar, due)) = (time.elapsed_secs(), &mut *next);
    let Some(theme) = air.theme.filter(|_| now > *due - FORESIGHT && clips.are_tuned()) else { return };
    let wait = (*due - now).max(0.0);
    for note in music::bar(theme, *bar) {
        let (clip, rate) = (clips.take(note.instrument, 0), (note.semitones as f32 / 12.0).exp2());
        speakers.play(Voice { clip, delay: wait + note.at, gain: note.gain, pan: note.pan, rate, is_music: true });
    }
    (*bar, *due) = (*bar + 1, now + wait + music::seconds_a_bar());
}
