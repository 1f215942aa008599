//! Procedural audio: a synthesiser for the patches in `assets/sound`, the score, and a mixer.

pub mod mixer;
pub mod music;
mod patch;
mod synth;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use patch::patches;

/// The sample rate of every clip, in hertz.
pub const SAMPLE_RATE: f32 = 24_000.0;

/// The mono samples of one rendered variation of a patch.
#[derive(Clone)]
pub struct Clip {
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "a browser keeps its own copy, by this"))]
    pub id: u32,
    pub samples: Arc<[f32]>,
}

/// A request to play a clip once, with its delay, gain, pan and speed.
#[derive(Clone)]
pub struct Voice {
    pub clip: Clip,
    /// Seconds before it starts.
    pub delay: f32,
    pub gain: f32,
    /// From −1 on the left to 1 on the right.
    pub pan: f32,
    /// The playback speed, and so the pitch. 1 is as rendered.
    pub rate: f32,
    pub is_music: bool,
}

/// The volumes of music and effects, and the cutoff of the master low-pass filter.
#[derive(Clone, Copy, PartialEq)]
pub struct MixLevels {
    pub music: f32,
    pub effects: f32,
    /// Hertz above which everything is muffled.
    pub cutoff: f32,
}

impl MixLevels {
    /// The low-pass cutoff when nothing is muffled, in hertz.
    pub const UNMUFFLED_CUTOFF: f32 = 11_000.0;
}
