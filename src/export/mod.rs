//! Exports worlds as JSON, Markdown, PNG and Universal VTT. The JSON fields are a promise: more may be added, and none
//! may change.

pub mod autoplay;
pub mod burrow;
mod dungeon;
pub mod layout;
pub mod leviathan;
mod markdown;
mod ruin;
#[cfg(test)]
mod tests;

use crate::art::palette::{BONE, EARTH};
use crate::art::print::{PrintStyle, printable_seed};
use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::content::Rulebook;
use crate::rules::Seed;
use crate::rules::words::truncate_end;
use dungeon::Dungeon;

/// Which half of a world is exported: the burrow or the Leviathan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportSubject {
    Burrow,
    Leviathan,
}

/// A kind of file for tabletop play: a Markdown document, a PNG map, or a Universal VTT scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Document(ExportSubject),
    Map(ExportSubject),
    /// The Leviathan, for a virtual tabletop.
    Tabletop,
}

impl Export {
    /// Generates the world of `spec`, and returns the exported file's contents.
    pub fn generate_file(self, spec: &WorldSpec) -> Vec<u8> {
        match self {
            Self::Document(subject) => markdown_document(subject, spec).into_bytes(),
            Self::Map(ExportSubject::Burrow) => ruin::map::render(HeadlessBurrow::with_map().play(spec)).to_png(),
            Self::Map(ExportSubject::Leviathan) => dungeon::map::render_referee_map(&Dungeon::generate(spec)).to_png(),
            Self::Tabletop => dungeon::tabletop::to_uvtt(&Dungeon::generate(spec)),
        }
    }

    /// Returns the file's stem and extension. Only the seed's letters and digits get into the stem.
    pub fn file_name(self, seed: &Seed) -> (String, &'static str) {
        let (subject, extension) = match self {
            Self::Document(subject) => (subject, "md"),
            Self::Map(subject) => (subject, "png"),
            Self::Tabletop => (ExportSubject::Leviathan, "uvtt"),
        };
        let name = format!("silkmaw {subject:?} {seed}").to_lowercase().chars().take(60).collect::<String>();
        let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        (words.collect::<Vec<_>>().join("-"), extension)
    }
}

/// Generates the world of `spec`, and writes its burrow or its Leviathan as Markdown.
pub fn markdown_document(subject: ExportSubject, spec: &WorldSpec) -> String {
    match subject {
        ExportSubject::Burrow => ruin::history::to_markdown(HeadlessBurrow::with_map().play(spec)),
        ExportSubject::Leviathan => dungeon::text::to_markdown(&Dungeon::generate(spec)),
    }
}

/// The line under a map's title that says which world it is of.
fn credit_line(seed: &Seed, rulebook: &Rulebook) -> String {
    let rules = if rulebook.changed_keys.is_empty() { "" } else { ", under house rules" };
    format!("Silkmaw, seed {}{rules}", truncate_end(&printable_seed(seed), 60))
}

/// A JSON report with the keys that house rules changed, if they changed any.
#[derive(serde::Serialize)]
pub struct WithHouseRules<'a, R> {
    #[serde(flatten)]
    pub report: R,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    pub house_rules: &'a [String],
}

/// The text style of a map's title.
const TITLE_STYLE: PrintStyle = PrintStyle { size: 72.0, is_italic: false, colour: EARTH[8] };
/// The text style of a map's subtitle, scale and credit.
const CAPTION_STYLE: PrintStyle = PrintStyle { size: 28.0, is_italic: true, colour: BONE[4] };
/// The text style of a numbered place's label on a map.
const PLACE_LABEL_STYLE: PrintStyle = PrintStyle { size: 26.0, is_italic: false, colour: EARTH[8] };
/// The text style of a map's small italic labels, such as creatures and doors.
const MINOR_LABEL_STYLE: PrintStyle = PrintStyle { size: 21.0, is_italic: true, colour: BONE[5] };
