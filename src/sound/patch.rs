//! The synthesiser's sound definitions, as read from `patches.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::rules::assets::embedded;

/// Every sound's patch, by name, parsed on first use.
pub fn patches() -> &'static BTreeMap<String, Patch> {
    static PATCHES: LazyLock<BTreeMap<String, Patch>> = LazyLock::new(|| embedded!("sound/patches.toml"));
    &PATCHES
}

/// The definition of one synthesised sound: layers that are summed, and then scaled to a peak.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    /// The amplitude that the sound is normalised to.
    pub(super) peak: f32,
    /// How much reverb is added. 0 is none.
    #[serde(default)]
    pub(super) echo: f32,
    /// Whether it is an instrument, which has one variation and stays in tune.
    #[serde(default)]
    pub is_tuned: bool,
    /// The caption shown for it, if it warns of something.
    pub caption: Option<String>,
    pub(super) layers: Vec<PatchLayer>,
}

/// One oscillator or noise source of a patch, with its envelope, filter and repeats.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PatchLayer {
    pub wave: Waveform,
    /// The pitch at the start and at the end, in hertz.
    pub hz: [f32; 2],
    /// Seconds into the sound at which it starts.
    pub at: f32,
    /// Its length, in seconds.
    pub long: f32,
    /// Its attack, in seconds.
    pub rise: f32,
    pub gain: f32,
    /// A band-pass filter: the centre at the start and at the end, in hertz, and the Q.
    pub band: Option<[f32; 3]>,
    /// Vibrato: the rate in hertz, and the depth as a share of the pitch.
    pub wobble: [f32; 2],
    /// Tremolo: the rate in hertz, and the depth from 0 to 1.
    pub tremble: [f32; 2],
    /// How many times it sounds, and the seconds between.
    pub again: (u32, f32),
}

impl Default for PatchLayer {
    fn default() -> Self {
        Self {
            wave: Waveform::Noise,
            hz: [220.0; 2],
            at: 0.0,
            long: 0.2,
            rise: 0.004,
            gain: 1.0,
            band: None,
            wobble: [0.0; 2],
            tremble: [0.0; 2],
            again: (1, 0.0),
        }
    }
}

/// The waveform of a layer's oscillator.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Waveform {
    Noise,
    Sine,
    Saw,
    Reed,
    Pluck,
    Bell,
}
