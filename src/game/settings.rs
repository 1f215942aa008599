//! What the player has chosen in the settings, and the parts of it that the window itself obeys.

use bevy::prelude::*;
use bevy::text::RemSize;
use serde::{Deserialize, Serialize};

use super::Frame;
use super::host::SystemPreferences;
use super::input::bindings::Bindings;
use super::ui::REM;
use crate::art::burrow::spider::Guise;
use crate::rules::Difficulty;
use crate::save::{Entries, LwwMap, MapFile, StoredAsEntries};

/// Figures are in hundredths.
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
    pub is_spiderless: bool,
    /// For a weak machine.
    pub is_low: bool,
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
            bindings: default(),
            keyboard: default(),
        }
    }
}

impl Settings {
    /// The settings of a player who has chosen nothing in the game.
    pub fn defaults_for(system: &SystemPreferences) -> Self {
        Self { shakes: !system.reduced_motion, flashes: !system.reduced_motion, ..default() }
    }

    pub fn guise(&self) -> Guise {
        if self.is_spiderless { Guise::Fluff } else { Guise::Spider }
    }
}

impl StoredAsEntries for Settings {
    const FILE: MapFile = MapFile::Settings;

    fn to_entries(&self) -> Entries {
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

    /// One window's going full screen does not take another with it.
    fn take_on(&mut self, stored: &LwwMap) {
        let is_full_screen = self.is_full_screen;
        self.load(stored);
        self.is_full_screen = is_full_screen;
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, size_the_text.in_set(Frame::Present));
}

/// On a phone the whole interface shrinks, and its text a little less.
fn size_the_text(mut rem: ResMut<RemSize>, settings: Res<Settings>, scale: Res<UiScale>) {
    let least = if scale.0 < 0.7 { 115 } else { 100 };
    rem.set_if_neq(RemSize(REM * settings.text_size.max(least) as f32 / 100.0));
}
