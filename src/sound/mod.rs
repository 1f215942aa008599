//! Sound, made from nothing: a synthesiser for the patches in `assets/sound`, the score of Act I, and a mixer.

pub mod mixer;
pub mod music;
mod patch;
mod synth;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use patch::patches;

/// Samples a second, in a clip.
pub const RATE: f32 = 24_000.0;

/// One take of a patch, in mono.
#[derive(Clone)]
pub struct Clip {
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "a browser keeps its own copy, by this"))]
    pub id: u32,
    pub samples: Arc<[f32]>,
}

/// One playing of a clip.
#[derive(Clone)]
pub struct Voice {
    pub clip: Clip,
    pub delay: f32,
    pub gain: f32,
    /// From −1 on the left to 1 on the right.
    pub pan: f32,
    /// Its speed, and so its pitch.
    pub rate: f32,
    pub is_music: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Levels {
    pub music: f32,
    pub effects: f32,
    /// Hertz above which everything is muffled.
    pub cutoff: f32,
}

impl Levels {
    pub const CLEAR: f32 = 11_000.0;
}
