//! The contents of a label on something near the explorer.

use crate::action::breath::Breath;
use crate::art::palette::{Rgb, WATER};
use crate::game::ui::ALARM;
use bevy::prelude::*;

/// Doors, gill walls, relics and strangers are labelled within this many tiles of the player.
pub(super) const PROMPT_RANGE: f32 = 11.0;

/// A label on something near the player: a title, with optional speech, detail line, warning and progress bar.
#[derive(PartialEq)]
pub(super) struct Prompt {
    pub title: String,
    pub speech: Option<String>,
    pub detail: Option<(String, Rgb)>,
    /// A risk, under the detail.
    pub warning: Option<String>,
    /// How full the progress bar is, in percent.
    pub progress: Option<u32>,
    /// Whether it is about something that the player could do right where they stand. It then shows in a fight too.
    pub is_at_hand: bool,
    /// The rounds of breath that it would take, which the breath bar shows.
    pub breath: u32,
}

/// The rounds of breath that the labelled thing would take.
#[derive(Resource, Default, PartialEq)]
pub(super) struct BreathAtStake(pub u32);

impl Prompt {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            speech: None,
            detail: None,
            warning: None,
            progress: None,
            is_at_hand: false,
            breath: 0,
        }
    }

    /// Sets the coloured line of detail under the title.
    pub fn with_detail(self, detail: impl Into<String>, rgb: Rgb) -> Self {
        Self { detail: Some((detail.into(), rgb)), ..self }
    }

    /// Sets the detail to compare the `rounds` that something takes with the breath left, warning if it is too far.
    pub fn with_breath_cost(self, rounds: f32, breath: &Breath) -> Self {
        let rounds = rounds.ceil() as u32;
        let (verdict, rgb) = if rounds > breath.left { (": too far", ALARM) } else { ("", WATER[6]) };
        Self { breath: rounds, ..self }
            .with_detail(format!("takes {rounds} of your {} breath{verdict}", breath.left), rgb)
    }
}
