//! Exports worlds as JSON, Markdown, HTML, PNG and Universal VTT. The JSON fields are a promise: more may be added,
//! and none may change.

pub mod autoplay;
pub mod burrow;
mod document;
mod dungeon;
mod html;
mod ink;
pub mod layout;
pub mod leviathan;
mod markdown;
mod plan;
mod prose;
mod ruin;
mod scene;
#[cfg(test)]
mod tests;
mod walls;

use crate::art::palette::{BONE, EARTH};
use crate::art::print::{PrintStyle, printable_seed};
use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::content::Rulebook;
use crate::rules::Seed;
use crate::rules::words::truncate_end;
use document::Document;
use dungeon::Dungeon;
use ruin::Ruin;

/// Which half of a world is exported: the burrow or the Leviathan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportSubject {
    Burrow,
    Leviathan,
}

/// A kind of file for tabletop play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Markdown,
    /// The document with its maps, to read or to print.
    Html,
    /// A PNG.
    Map,
    /// A Universal VTT scene.
    Scene,
}

/// How a map is drawn, and for whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    /// Black on white, for a printer.
    pub is_in_ink: bool,
    /// With no key, secrets or contents.
    pub is_for_players: bool,
    /// The pixels across a scene's square.
    pub grid: Option<i32>,
    /// The number of the only organ to show.
    pub organ: Option<usize>,
}

/// Why a world cannot be exported as asked.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("there is no organ {asked}: this Leviathan's are numbered from 1 to {count}")]
    NoSuchOrgan { asked: usize, count: usize },
    #[error("the picture would be too large for a virtual tabletop: this scene takes a --grid of {most} at most")]
    GridTooLarge { most: i32 },
}

/// A file that can be made of any world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    pub subject: ExportSubject,
    pub format: ExportFormat,
    pub options: ExportOptions,
}

impl Export {
    /// The referee's copy, in colour.
    pub fn new(subject: ExportSubject, format: ExportFormat) -> Self {
        Self { subject, format, options: ExportOptions::default() }
    }

    /// Generates the world of `spec`, and returns the exported file's contents.
    pub fn generate_file(self, spec: &WorldSpec) -> Result<Vec<u8>, ExportError> {
        let (options, mut historian) = (self.options, HeadlessBurrow::with_map());
        Ok(match (self.format, self.subject) {
            (ExportFormat::Markdown, _) => markdown::to_markdown(&self.document(spec)).into_bytes(),
            (ExportFormat::Html, _) => html::to_html(&self.document(spec)).into_bytes(),
            (ExportFormat::Map, ExportSubject::Burrow) => {
                ruin::map::render(&Ruin::new(historian.play(spec)), options).to_png()
            }
            (ExportFormat::Map, ExportSubject::Leviathan) => {
                dungeon::map::render(&Dungeon::generate(spec), options)?.to_png()
            }
            (ExportFormat::Scene, ExportSubject::Burrow) => {
                ruin::map::to_scene(&Ruin::new(historian.play(spec)), options)?
            }
            (ExportFormat::Scene, ExportSubject::Leviathan) => {
                dungeon::map::to_scene(&Dungeon::generate(spec), options)?
            }
        })
    }

    /// Generates the world of `spec`, and builds its document.
    fn document(self, spec: &WorldSpec) -> Document {
        let (has_maps, is_for_players) = (self.format == ExportFormat::Html, self.options.is_for_players);
        match self.subject {
            ExportSubject::Burrow => {
                ruin::text::document(&Ruin::new(HeadlessBurrow::with_map().play(spec)), has_maps, is_for_players)
            }
            ExportSubject::Leviathan => dungeon::text::document(&Dungeon::generate(spec), has_maps, is_for_players),
        }
    }

    /// Returns the file's stem and extension. Only the seed's letters and digits get into the stem.
    pub fn file_name(self, seed: &Seed) -> (String, &'static str) {
        let extension = match self.format {
            ExportFormat::Markdown => "md",
            ExportFormat::Html => "html",
            ExportFormat::Map => "png",
            ExportFormat::Scene => "uvtt",
        };
        let name = format!("silkmaw {:?} {seed}", self.subject).to_lowercase().chars().take(60).collect::<String>();
        let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        (words.collect::<Vec<_>>().join("-"), extension)
    }
}

/// Generates the world of `spec`, and writes its burrow or its Leviathan as Markdown.
#[cfg(any(test, target_arch = "wasm32"))]
pub fn markdown_document(subject: ExportSubject, spec: &WorldSpec) -> String {
    markdown::to_markdown(&Export::new(subject, ExportFormat::Markdown).document(spec))
}

/// How to read a stat line, in either document.
const STAT_LINE_RULES: &str = "An HD is 1d8 hit points. HD 5+28 adds 28 to them, not to hit. An attack hits if \
    d20 + HD (or level) reaches 10 + Def. AC is \
    descending [ascending]. A save is d20 at or under SV; characters use their own, or else 6 + level. Morale holds on \
    d20 at or under Mo, and is checked at the first death and at half strength. MV 12 is 40 ft a round. \
    A relic works while it is carried, for a monster too, and its powers allow no save.";

/// The line under a document's title that says `what` it is, and of which world.
fn subtitle(what: &str, seed: &Seed, rulebook: &Rulebook) -> String {
    let rules = if rulebook.changed_keys.is_empty() { "" } else { " under house rules," };
    format!("{what} from Silkmaw,{rules} with the seed {seed}")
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
