//! A label on something near the explorer.

use crate::action::breath::Breath;
use crate::art::palette::{Rgb, WATER};
use crate::game::ui::ALARM;

/// Doors and gill walls are labelled from this many tiles away.
pub(super) const NEAR: f32 = 11.0;

#[derive(PartialEq)]
pub(super) struct Prompt {
    pub title: String,
    pub speech: Option<String>,
    pub detail: Option<(String, Rgb)>,
    /// A gauge's filling, in hundredths.
    pub progress: Option<u32>,
}

impl Prompt {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), speech: None, detail: None, progress: None }
    }

    pub fn with(self, detail: impl Into<String>, rgb: Rgb) -> Self {
        Self { detail: Some((detail.into(), rgb)), ..self }
    }

    /// Sets the rounds that something will take against the breath that there is.
    pub fn against(self, rounds: f32, breath: &Breath) -> Self {
        let rounds = rounds.ceil() as u32;
        let (verdict, rgb) = if rounds > breath.left { (": too far", ALARM) } else { ("", WATER[6]) };
        self.with(format!("takes {rounds} of your {} breath{verdict}", breath.left), rgb)
    }
}
