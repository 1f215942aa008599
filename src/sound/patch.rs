//! The shape of `patches.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::rules::assets::embedded;

pub fn patches() -> &'static BTreeMap<String, Patch> {
    static PATCHES: LazyLock<BTreeMap<String, Patch>> = LazyLock::new(|| embedded!("sound/patches.toml"));
    &PATCHES
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub(super) peak: f32,
    #[serde(default)]
    pub(super) echo: f32,
    /// An instrument has one take, and stays in tune.
    #[serde(default)]
    pub is_tuned: bool,
    /// What is shown for it, if it warns of something.
    pub caption: Option<String>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Layer {
    pub wave: Wave,
    pub hz: [f32; 2],
    pub at: f32,
    pub long: f32,
    pub rise: f32,
    pub gain: f32,
    pub band: Option<[f32; 3]>,
    pub wobble: [f32; 2],
    pub tremble: [f32; 2],
    pub again: (u32, f32),
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            wave: Wave::Noise,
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

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wave {
    Noise,
    Sine,
    Saw,
    Reed,
    Pluck,
    Bell,
}
