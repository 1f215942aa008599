//! Plays sound effects and music. Views trigger [`PlaySound`] with the name of a synthesiser patch.

mod clips;

use bevy::prelude::*;

use super::platform::AudioOutput;
use super::settings::Settings;
use super::{FrameSet, Screen};
use crate::rules::Dice;
use crate::sound::music::{self, MusicTheme};
use crate::sound::{MixLevels, Voice, patches};
use clips::ClipCache;

/// Seconds before it is due that a bar of music is queued.
const MUSIC_LOOKAHEAD: f32 = 0.7;
/// The least time between two plays of the same sound.
const MIN_REPEAT_SECONDS: f32 = 0.07;

/// An event that plays a sound effect, by the name of its patch.
#[derive(Event, Clone)]
pub struct PlaySound {
    pub patch: String,
    gain: f32,
    rate: f32,
    /// Its offset from the listener, in half screens.
    pub from: Vec2,
    /// Who makes it, for its caption.
    pub by: Option<String>,
}

impl PlaySound {
    /// The named sound, at normal volume and pitch, at the listener.
    pub fn new(patch: impl Into<String>) -> Self {
        Self { patch: patch.into(), gain: 1.0, rate: 1.0, from: Vec2::ZERO, by: None }
    }

    /// The sound whose name is a thing's key in the rulebook.
    pub fn named_after(thing: impl serde::Serialize) -> Self {
        Self::new(crate::rules::assets::key_of(thing))
    }

    /// Sets the volume multiplier.
    pub fn with_gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// Sets the playback speed, and so the pitch. 1 is normal.
    pub fn with_rate(self, rate: f32) -> Self {
        Self { rate, ..self }
    }

    /// Sets where it comes from: its offset from the listener, in half screens.
    pub fn with_offset(self, from: Vec2) -> Self {
        Self { from, ..self }
    }

    /// Names who makes the sound, for its caption.
    pub fn with_source_name(self, name: &str) -> Self {
        Self { by: Some(name.into()), ..self }
    }
}

/// The music theme and the muffling that the current screen wants.
#[derive(Resource, Default)]
pub struct AudioMix {
    pub theme: Option<MusicTheme>,
    /// How much all sound is muffled: from 0, to 1 with no breath left.
    pub muffling: f32,
}

/// A repeating countdown, in seconds, whose period can change.
#[derive(Default)]
pub struct RepeatTimer(f32);

impl RepeatTimer {
    /// Advances by `step` seconds, and says whether the timer fired. If so it restarts at `period`.
    pub fn tick(&mut self, step: f32, period: f32) -> bool {
        self.0 = self.0.min(period) - step;
        let falls = step > 0.0 && self.0 <= 0.0;
        self.0 = if falls { period } else { self.0 };
        falls
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<AudioMix>().init_resource::<ClipCache>().add_observer(play_sound).add_systems(
        Update,
        (update_audio_levels, queue_music, clips::presynthesise_clips)
            .run_if(resource_exists::<AudioOutput>)
            .in_set(FrameSet::Present),
    );
    for screen in Screen::ALL {
        app.add_systems(OnExit(screen), |mut air: ResMut<AudioMix>| *air = default());
    }
}

/// Plays a [`PlaySound`] with slight random variation, panned and quietened by its offset.
fn play_sound(
    cue: On<PlaySound>,
    speakers: Option<Res<AudioOutput>>,
    mut clips: ResMut<ClipCache>,
    time: Res<Time<Real>>,
    mut dice: Local<Option<Dice>>,
) {
    // Tests have no speakers, and must still notice a wrong name.
    debug_assert!(patches().contains_key(&cue.patch), "there is no sound named {}", cue.patch);
    let Some(speakers) = speakers else { return };
    let dice = dice.get_or_insert_with(|| Dice::new(0));
    if let Some(clip) = clips.next_variant(&cue.patch, time.elapsed_secs(), MIN_REPEAT_SECONDS) {
        let gain = cue.gain * dice.between(0.85, 1.0) / (1.0 + 0.35 * cue.from.length_squared());
        let (rate, pan) = (cue.rate * dice.between(0.95, 1.05), cue.from.x.clamp(-0.9, 0.9));
        speakers.play(Voice { clip, delay: 0.0, gain, pan, rate, is_music: false });
    }
}

/// Sends the volumes and the muffling to the audio output when they change.
fn update_audio_levels(
    speakers: Res<AudioOutput>,
    air: Res<AudioMix>,
    settings: Res<Settings>,
    mut last: Local<Option<MixLevels>>,
) {
    // The ear hears ratios.
    let gain = |hundredths: u32| 1.6 * (hundredths as f32 / 100.0).powi(2);
    let levels = MixLevels {
        music: if air.theme.is_some() { gain(settings.music) } else { 0.0 },
        effects: gain(settings.effects),
        cutoff: MixLevels::UNMUFFLED_CUTOFF * (450.0 / MixLevels::UNMUFFLED_CUTOFF).powf(air.muffling),
    };
    if last.replace(levels) != Some(levels) {
        speakers.set_levels(levels);
    }
}

/// Queues the notes of the next bar of music just before it is due. The count of bars carries across themes and worlds.
fn queue_music(
    speakers: Res<AudioOutput>,
    mut clips: ResMut<ClipCache>,
    air: Res<AudioMix>,
    time: Res<Time<Real>>,
    mut next: Local<(usize, f32)>,
) {
    let (now, (bar, due)) = (time.elapsed_secs(), &mut *next);
    let Some(theme) = air.theme.filter(|_| now > *due - MUSIC_LOOKAHEAD && clips.are_instruments_ready()) else {
        return;
    };
    let wait = (*due - now).max(0.0);
    for note in music::notes_in_bar(theme, *bar) {
        let (clip, rate) = (clips.variant(note.instrument, 0), (note.semitones as f32 / 12.0).exp2());
        speakers.play(Voice { clip, delay: wait + note.at, gain: note.gain, pan: note.pan, rate, is_music: true });
    }
    (*bar, *due) = (*bar + 1, now + wait + music::seconds_per_bar());
}
