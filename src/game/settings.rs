//! What the player has chosen in the settings.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::bindings::Bindings;
use crate::art::burrow::spider_pose::SpiderStyle;
use crate::content::{Difficulty, VowId};
use crate::save::{LwwMap, MapEntries, MapFile, StoredAsEntries};

/// The text sizes on offer, in percent.
pub const TEXT_SIZES: [u32; 3] = [100, 115, 130];

/// The player's saved settings. Volumes, text size and game speed are percentages.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub music: u32,
    pub effects: u32,
    pub text_size: u32,
    pub game_speed: u32,
    pub difficulty: Difficulty,
    pub is_full_screen: bool,
    pub shakes: bool,
    pub flashes: bool,
    pub lockstep: bool,
    pub captions: bool,
    /// Whether spiders are drawn as balls of fluff.
    pub is_spiderless: bool,
    /// Whether detail is reduced, for a weak machine.
    pub is_low: bool,
    /// Whether every sailor can be chosen, won or not.
    pub opens_all_sailors: bool,
    /// The vows that new worlds are played under.
    pub vows: Vec<VowId>,
    pub bindings: Bindings,
    /// What is printed on the keys, as far as presses have shown. It is empty until one differs from the guess.
    pub keyboard: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music: 75,
            effects: 75,
            text_size: 100,
            game_speed: 100,
            difficulty: default(),
            is_full_screen: false,
            shakes: true,
            flashes: true,
            lockstep: false,
            captions: false,
            is_spiderless: false,
            is_low: false,
            opens_all_sailors: false,
            vows: Vec::new(),
            bindings: default(),
            keyboard: default(),
        }
    }
}

impl Settings {
    /// The default settings, with screen shake and flashes off if the system asks for reduced motion.
    pub fn defaults_for(reduced_motion: bool) -> Self {
        Self { shakes: !reduced_motion, flashes: !reduced_motion, ..default() }
    }

    /// How spiders are drawn: as spiders, or as fluff under the spiderless setting.
    pub fn spider_look(&self) -> SpiderStyle {
        if self.is_spiderless { SpiderStyle::Fluff } else { SpiderStyle::Spider }
    }
}

impl StoredAsEntries for Settings {
    const FILE: MapFile = MapFile::Settings;

    fn to_entries(&self) -> MapEntries {
        serde_json::from_value(serde_json::json!(self)).expect("the settings are a map")
    }

    fn load(&mut self, stored: &LwwMap) {
        for (key, value) in stored.iter() {
            let mut entries = self.to_entries();
            entries.insert(key.into(), value.clone());
            // One value that cannot be read does not cost the others.
            if let Ok(settings) = serde_json::from_value(entries.into()) {
                *self = settings;
            }
        }
    }

    /// Loads another window's changes, except for full screen, which each window keeps for itself.
    fn take_on(&mut self, stored: &LwwMap) {
        let is_full_screen = self.is_full_screen;
        self.load(stored);
        self.is_full_screen = is_full_screen;
    }
}
