//! Why a rules file was refused, in one line that names the place and the cause.

use serde_path_to_error::Segment;

use crate::rules::words::{truncate_end, truncate_middle};

/// The largest rules file that is read, in bytes. The standard rules are about a tenth of this.
pub const MAX_RULES_BYTES: usize = 256 * 1024;
/// The most characters of the user's own text that an error repeats.
const MAX_ECHOED_CHARS: usize = 60;
/// The most characters in an error's cause.
const MAX_CAUSE_CHARS: usize = 150;

/// Why a house rules file was refused.
#[derive(Debug, thiserror::Error)]
pub enum HouseRulesError {
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is over the limit of {} KiB", MAX_RULES_BYTES / 1024)]
    TooLarge,
    #[error("it is not text; save it as UTF-8")]
    NotText,
    #[error("line {line}: {cause}, in: {text}")]
    Syntax { line: usize, cause: String, text: String },
    #[error("{key}: {cause}")]
    Key { key: String, cause: String },
}

impl HouseRulesError {
    /// Makes the error for a mistake at a dotted key.
    pub(super) fn at(key: &str, cause: impl AsRef<str>) -> Self {
        Self::Key {
            key: truncate_middle(key, MAX_ECHOED_CHARS),
            cause: truncate_middle(cause.as_ref(), MAX_CAUSE_CHARS),
        }
    }

    /// Describes bad TOML by the line of `file` that it is in.
    pub(super) fn from_syntax(file: &str, error: &toml::de::Error) -> Self {
        let (before, after) = file.split_at(file.floor_char_boundary(error.span().map_or(0, |span| span.start)));
        let line = before.matches('\n').count();
        let text = file.split('\n').nth(line).unwrap_or_default().trim();
        let is_curly = |letter: &char| "“”„‘’«»".contains(*letter);
        let is_a_stray = |letter: &char| !letter.is_ascii() && !letter.is_alphanumeric();
        let named = |letter: char| format!("{letter} (U+{:04X})", u32::from(letter));
        let cause = match (text.chars().find(is_curly), after.chars().next().filter(is_a_stray)) {
            (Some(quote), _) => format!("the curly quote {} must be a straight \"", named(quote)),
            (_, Some(stray)) => format!("the character {} cannot stand outside quotes", named(stray)),
            _ => truncate_middle(error.message(), MAX_CAUSE_CHARS),
        };
        Self::Syntax { line: line + 1, cause, text: truncate_end(text, MAX_ECHOED_CHARS) }
    }

    /// Describes a value that does not fit the rulebook by its key and its row.
    pub(super) fn from_deserialize(error: &serde_path_to_error::Error<toml::de::Error>) -> Self {
        let mut key = String::new();
        for segment in error.path() {
            match segment {
                Segment::Seq { index } => return Self::at(&format!("{key}, row {}", index + 1), cause_of(error)),
                Segment::Map { key: name } if key.is_empty() => key = name.clone(),
                Segment::Map { key: name } => key = format!("{key}.{name}"),
                Segment::Enum { .. } | Segment::Unknown => {}
            }
        }
        Self::at(if key.is_empty() { "the top level" } else { &key }, cause_of(error))
    }
}

/// Returns serde's message, with the nearest known name in place of its list of them all.
fn cause_of(error: &serde_path_to_error::Error<toml::de::Error>) -> String {
    let message = error.inner().message();
    let nearest = message.strip_prefix("unknown ").and_then(|rest| {
        let (unknown, known) = rest.split_once('`')?.1.rsplit_once("`, expected")?;
        unknown_name_message(unknown, known.split('`').skip(1).step_by(2))
    });
    nearest.unwrap_or_else(|| message.into())
}

/// Writes the message that a name is unknown, and which of the `known` ones is most like it.
pub(super) fn unknown_name_message<'a>(unknown: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let unknown = truncate_end(unknown, MAX_ECHOED_CHARS);
    let likeness = |name: &&str| strsim::jaro_winkler(&unknown, name);
    let nearest = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    Some(format!("`{unknown}` is unknown; the nearest known name is `{nearest}`"))
}
