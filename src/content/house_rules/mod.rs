//! House rules: a TOML file that is laid over the standard rules, and checked until both acts are sure to run.

mod additions;
mod changes;
mod coherence;
mod error;
mod examples;
mod limits;
mod normalize;
mod references;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use toml::{Table, Value};

pub use error::{HouseRulesError, MAX_RULES_BYTES};
pub use examples::EXAMPLES;

use super::Rulebook;
use super::rulebook::STANDARD_RULES_TOML;
use crate::rules::words::truncate_end;

/// The standard rules, as normalized TOML.
static STANDARD: LazyLock<Table> = LazyLock::new(|| parse_normalized(STANDARD_RULES_TOML));
/// The rules that version 1 shipped with, as normalized TOML.
static VERSION_1: LazyLock<Table> = LazyLock::new(|| {
    parse_normalized(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/rules/released/1.toml")))
});

/// Parses and normalizes a built-in rules file.
fn parse_normalized(rules: &str) -> Table {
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
    /// Every rule, changed or not.
    whole: Table,
}

impl HouseRules {
    /// Reads and checks the rules file at a path.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open(path: &std::path::Path) -> Result<Self, HouseRulesError> {
        use std::io::Read;
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_RULES_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        match encoding_rs::UTF_8.decode(&bytes) {
            _ if bytes.len() > MAX_RULES_BYTES => Err(HouseRulesError::TooLarge),
            (_, _, true) => Err(HouseRulesError::NotText),
            (text, ..) => Ok(Self::parse(&text)?.with_name(&path.file_name().unwrap_or_default().to_string_lossy())),
        }
    }

    /// Sets the file name that is shown to the player, cut to 40 characters.
    pub fn with_name(self, name: &str) -> Self {
        Self { name: Some(truncate_end(name, 40)), ..self }
    }

    /// Parses and checks the text of a rules file.
    pub fn parse(text: &str) -> Result<Self, HouseRulesError> {
        if text.len() > MAX_RULES_BYTES {
            return Err(HouseRulesError::TooLarge);
        } else if text.contains('\0') {
            return Err(HouseRulesError::NotText);
        }
        let file = toml::from_str(text).map_err(|error| HouseRulesError::from_syntax(text, &error))?;
        let file = normalize::normalize(file, &STANDARD);
        let version = Rulebook::standard().version;
        if file.get("version").is_some_and(|named| *named != version.into()) {
            return Err(HouseRulesError::at(
                "version",
                format!("this Silkmaw reads version {version}, or a file with none"),
            ));
        }
        Self::from_changes(changes::extract_changes(file, &STANDARD, &VERSION_1))
    }

    /// Merges changes into the standard rules, and checks the result.
    fn from_changes(changes: Table) -> Result<Self, HouseRulesError> {
        let mut whole = STANDARD.clone();
        changes::merge_into(&mut whole, &changes);
        additions::complete(&mut whole, &STANDARD)?;
        references::check(&whole, &STANDARD)?;
        let mut rulebook =
            Rulebook::from_table(whole.clone()).map_err(|error| HouseRulesError::from_deserialize(&error))?;
        limits::check(&whole)?;
        coherence::check(&rulebook)?;
        rulebook.describe_the_undescribed();
        rulebook.changed_keys = changes::dotted_keys(&changes);
        Ok(Self { rulebook, name: None, changes, whole })
    }

    /// Writes every rule as TOML, changed or not.
    pub fn to_full_toml(&self) -> String {
        self.whole.to_string()
    }

    /// Writes the shortest TOML file that gives these rules. There is none if they are the standard ones.
    pub fn to_minimal_toml(&self) -> Option<String> {
        let mut file = Some(self.changes.clone()).filter(|changes| !changes.is_empty())?;
        file.insert("version".into(), Value::from(self.rulebook.version));
        Some(file.to_string())
    }
}
