//! House rules: a TOML file that is laid over the standard rules, and checked until both acts are sure to run.

mod changes;
mod coherence;
mod error;
mod limits;
mod normalize;
mod references;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use toml::{Table, Value};

pub use error::{HouseError, MOST_BYTES};

use super::Rulebook;
use super::rulebook::TEXT;
use crate::rules::words::clipped;

/// The standard rules, as normalized TOML.
static STANDARD: LazyLock<Table> = LazyLock::new(|| normalized(TEXT));
/// The rules that version 1 shipped with, as normalized TOML.
static VERSION_1: LazyLock<Table> =
    LazyLock::new(|| normalized(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/rules/released/1.toml"))));

/// Parses and normalizes a built-in rules file.
fn normalized(rules: &str) -> Table {
    normalize::normalize(rules.parse().expect("assets/rules is well formed"), &Table::new())
}

/// A rules file that has been read and checked.
#[derive(Clone, Debug)]
pub struct HouseRules {
    pub rulebook: Rulebook,
    /// The name of the file, if they came in one.
    pub name: Option<String>,
    /// Only what differs from the standard rules.
    changes: Table,
}

impl HouseRules {
    /// Reads and checks the rules file at a path.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open(path: &std::path::Path) -> Result<Self, HouseError> {
        use std::io::Read;
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        match encoding_rs::UTF_8.decode(&bytes) {
            _ if bytes.len() > MOST_BYTES => Err(HouseError::TooLarge),
            (_, _, true) => Err(HouseError::NotText),
            (text, ..) => Ok(Self::read(&text)?.named(&path.file_name().unwrap_or_default().to_string_lossy())),
        }
    }

    /// Sets the file name that is shown to the player, cut to 40 characters.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(clipped(name, 40)), ..self }
    }

    /// Parses and checks the text of a rules file.
    pub fn read(text: &str) -> Result<Self, HouseError> {
        if text.len() > MOST_BYTES {
            return Err(HouseError::TooLarge);
        } else if text.contains('\0') {
            return Err(HouseError::NotText);
        }
        let file = toml::from_str(text).map_err(|error| HouseError::from_syntax(text, &error))?;
        let file = normalize::normalize(file, &STANDARD);
        let version = Rulebook::standard().version;
        if file.get("version").is_some_and(|named| *named != version.into()) {
            return Err(HouseError::at(
                "version",
                format!("this Silkmaw reads version {version}, or a file with none"),
            ));
        }
        Self::from_changes(changes::changes(file, &STANDARD, &VERSION_1))
    }

    /// Merges changes into the standard rules, and checks the result.
    fn from_changes(changes: Table) -> Result<Self, HouseError> {
        let whole = merged(&changes);
        references::check(&whole, &STANDARD)?;
        let mut rulebook = Rulebook::from_table(whole.clone()).map_err(|error| HouseError::from_shape(&error))?;
        limits::check(&whole)?;
        coherence::check(&rulebook)?;
        rulebook.changed_keys = changes::keys(&changes);
        Ok(Self { rulebook, name: None, changes })
    }

    /// Writes every rule as TOML, changed or not.
    pub fn whole(&self) -> String {
        merged(&self.changes).to_string()
    }

    /// Writes the shortest TOML file that gives these rules. There is none if they are the standard ones.
    pub fn shortest(&self) -> Option<String> {
        let mut file = Some(self.changes.clone()).filter(|changes| !changes.is_empty())?;
        file.insert("version".into(), Value::from(self.rulebook.version));
        Some(file.to_string())
    }
}

/// The standard rules with `changes` merged in.
fn merged(changes: &Table) -> Table {
    let mut whole = STANDARD.clone();
    changes::lay_over(&mut whole, changes);
    whole
}
