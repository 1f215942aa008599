//! Sound in a browser: Web Audio mixes our clips, on a thread that a slow frame cannot starve.

use bevy::prelude::*;
use js_sys::Float32Array;

use super::page::call;
use crate::sound::{Levels, RATE, Voice};

/// Plays audio through the page's Web Audio graph.
#[derive(Resource)]
pub struct Speakers;

impl Speakers {
    /// Plays a clip, first sending its samples to the page if the page lacks them.
    pub fn play(&self, Voice { clip, delay, gain, pan, rate, is_music }: Voice) {
        if call("knows", &[clip.id.into()]).is_ok_and(|knows| knows.is_falsy()) {
            let _ = call("learn", &[clip.id.into(), Float32Array::from(&clip.samples[..]).into(), RATE.into()]);
        }
        let _ = call("play", &[clip.id.into(), delay.into(), gain.into(), pan.into(), rate.into(), is_music.into()]);
    }

    /// Sets the music and effects volumes and the low-pass cutoff.
    pub fn set(&self, levels: Levels) {
        let _ = call("mix", &[levels.music.into(), levels.effects.into(), levels.cutoff.into()]);
    }
}

/// Returns the audio output. The page has already set it up.
pub fn open_the_speakers() -> Speakers {
    Speakers
}
