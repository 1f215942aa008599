//! House rules: a TOML file that is laid over the standard rules, and checked until both acts are sure to run.

mod coherence;
mod limits;
#[cfg(test)]
mod tests;

use toml::{Table, Value};

use super::Rulebook;
use super::book::TEXT;

/// The standard rules are about a tenth of this.
pub const MOST_BYTES: usize = 256 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum HouseError {
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is over the limit of {} KiB", MOST_BYTES / 1024)]
    TooLarge,
    #[error("it is not text; save it as UTF-8")]
    NotText,
    #[error("line {line}: {cause}")]
    Syntax { line: usize, cause: String },
    #[error("{key}: {cause}")]
    Key { key: String, cause: String },
}

impl HouseError {
    fn at(key: &str, cause: impl Into<String>) -> Self {
        Self::Key { key: key.into(), cause: cause.into() }
    }
}

#[derive(Clone, Debug)]
pub struct HouseRules {
    pub rulebook: Rulebook,
    /// The same, with every key.
    pub whole: Table,
}

impl HouseRules {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open(path: &std::path::Path) -> Result<Self, HouseError> {
        use std::io::Read;
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        match encoding_rs::UTF_8.decode(&bytes) {
            _ if bytes.len() > MOST_BYTES => Err(HouseError::TooLarge),
            (_, _, true) => Err(HouseError::NotText),
            (text, ..) => Self::read(&text),
        }
    }

    pub fn read(text: &str) -> Result<Self, HouseError> {
        if text.len() > MOST_BYTES {
            return Err(HouseError::TooLarge);
        } else if text.contains('\0') {
            return Err(HouseError::NotText);
        }
        let changes = toml::from_str(text).map_err(|error: toml::de::Error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
            HouseError::Syntax { line, cause: one_line(error.message()) }
        })?;
        let mut whole: Table = toml::from_str(TEXT).expect("assets/rules is well formed");
        lay_over(&mut whole, changes);
        Self::of(whole)
    }

    fn of(whole: Table) -> Result<Self, HouseError> {
        let rulebook = Value::Table(whole.clone()).try_into().map_err(|error: toml::de::Error| {
            // The error gives its key only by showing it, after its message.
            let key = error.to_string().rsplit_once("\nin `").map(|(_, key)| one_line(key).replace('`', ""));
            HouseError::at(key.as_deref().unwrap_or("the top level"), one_line(error.message()))
        })?;
        limits::check(&whole)?;
        coherence::check(&rulebook)?;
        Ok(Self { rulebook, whole })
    }
}

/// Sections are merged. Anything else, a list too, is replaced.
fn lay_over(standard: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (standard.get_mut(&key), change) {
            (Some(Value::Table(section)), Value::Table(changes)) => lay_over(section, changes),
            (_, change) => _ = standard.insert(key, change),
        }
    }
}

fn one_line(words: &str) -> String {
    words.split(char::is_control).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}
