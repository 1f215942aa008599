//! Sound in a browser: Web Audio mixes our clips, on a thread that a slow frame cannot starve.

use bevy::prelude::*;
use js_sys::Float32Array;

use super::page::call_js;
use crate::sound::{MixLevels, SAMPLE_RATE, Voice};

/// Plays audio through the page's Web Audio graph.
#[derive(Resource)]
pub struct AudioOutput;

impl AudioOutput {
    /// Plays a clip, first sending its samples to the page if the page lacks them.
    pub fn play(&self, Voice { clip, delay, gain, pan, rate, is_music }: Voice) {
        if call_js("knows", &[clip.id.into()]).is_ok_and(|knows| knows.is_falsy()) {
            let _ =
                call_js("learn", &[clip.id.into(), Float32Array::from(&clip.samples[..]).into(), SAMPLE_RATE.into()]);
        }
        let _ = call_js("play", &[clip.id.into(), delay.into(), gain.into(), pan.into(), rate.into(), is_music.into()]);
    }

    /// Sets the music and effects volumes and the low-pass cutoff.
    pub fn set_levels(&self, levels: MixLevels) {
        let _ = call_js("mix", &[levels.music.into(), levels.effects.into(), levels.cutoff.into()]);
    }
}

/// Returns the audio output. The page has already set it up.
pub fn open_audio_output() -> AudioOutput {
    AudioOutput
}
