//! The types that the desktop and browser platforms share with the game.

use bevy::prelude::*;

use crate::content::house_rules::{HouseRules, HouseRulesError};
use crate::save::ImportError;

/// The player's system settings, as far as they can be read: reduced motion, language and key labels.
#[derive(Clone, Default)]
pub struct SystemPreferences {
    pub reduced_motion: bool,
    /// A language tag, such as `fr-FR`.
    pub language: String,
    /// What is printed on some keys, by the names of their [`KeyCode`]s.
    pub printed_keys: Vec<(String, char)>,
}

/// Whether the web page has put something over the game, as it does when the graphics context is lost.
#[derive(Resource, Default, PartialEq)]
pub struct CanvasCovered(pub bool);

/// A resource that is present if the browser will forget the saves when it quits.
#[derive(Resource)]
pub struct StorageIsTemporary;

/// The kinds of file that the player can load: house rules, or exported progress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Rules,
    Progress,
}

/// Marks a button that opens the file picker for this kind of file. A browser lays a real file input over it.
#[derive(Component)]
pub struct FilePickerButton(pub FileKind);

/// Sent when the player has picked a file, or dropped one on the game.
#[derive(Message)]
pub struct FileReceived {
    pub name: String,
    pub contents: FileContents,
}

/// A received file's house rules or progress bytes, or the error from reading it.
pub enum FileContents {
    Rules(Result<Box<HouseRules>, HouseRulesError>),
    Progress(Result<Vec<u8>, ImportError>),
}

/// A line of text that can be typed, pasted and copied with the system's own editing.
#[derive(Component)]
pub struct TextField {
    /// The current text. It follows the player's editing, and setting it changes what the field shows.
    pub text: String,
    /// Whether the player's editing has changed `text` since this was last cleared.
    pub was_edited: bool,
    pub is_read_only: bool,
    /// What the field showed when it was last looked at.
    shown: Option<String>,
}

impl TextField {
    /// The field's length limit: far more than the seed of a world that is rewoven in every season needs.
    pub const MAX_CHARACTERS: usize = 10_000;

    pub fn new(text: String, is_read_only: bool) -> Self {
        Self { text, was_edited: false, is_read_only, shown: None }
    }

    /// Compares with what the real field shows, and returns the text to put in it if that must change.
    pub(super) fn reconcile(&mut self, showing: String) -> Option<&str> {
        if !self.is_read_only && self.shown.as_ref().is_some_and(|shown| *shown != showing) {
            (self.text, self.was_edited) = (showing.clone(), true);
        }
        let is_new = self.shown.replace(self.text.clone()).is_none();
        (is_new || self.text != showing).then_some(&self.text)
    }
}
