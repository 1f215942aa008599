//! Loads a voyage's text, from `assets/prose/voyage.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::rules::assets::embedded;
use crate::rules::words::capitalised;

pub(super) static PROSE: LazyLock<VoyageProse> = LazyLock::new(|| embedded!("prose/voyage.toml"));

/// The parsed contents of `prose/voyage.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct VoyageProse {
    pub ships: Vec<String>,
    pub straits: Vec<String>,
    pub setting_out: String,
    pub escaped: String,
    pub too_few: String,
    pub died: String,
    pub finished: String,
    pub lost: String,
    pub fates: Vec<String>,
    pub at_rest: String,
    pub walking: String,
    /// By the key of an age's ending.
    pub spiders: BTreeMap<String, String>,
}

/// Fills in a line's blanks, and makes it a sentence.
pub(super) fn fill(line: &str, blanks: &[(&str, &str)]) -> String {
    capitalised(&blanks.iter().fold(line.to_owned(), |line, (key, words)| line.replace(&format!("{{{key}}}"), words)))
}
