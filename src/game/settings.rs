//! What the player has chosen in the settings, and the parts of it that the window itself obeys.

use bevy::prelude::*;
use bevy::text::RemSize;
use serde::{Deserialize, Serialize};

use super::Frame;
use super::input::bindings::Bindings;
use super::ui::REM;
use crate::art::burrow::spider::Guise;
use crate::rules::Difficulty;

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
        }
    }
}

impl Settings {
    pub const FILE: &str = "settings";

    pub fn guise(&self) -> Guise {
        if self.is_spiderless { Guise::Fluff } else { Guise::Spider }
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
