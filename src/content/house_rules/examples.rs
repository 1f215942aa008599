//! The house rules that come with the game, from `assets/house_rules`.

use super::HouseRules;

/// A rules file that the game offers.
pub struct Example {
    pub title: &'static str,
    /// What it changes, in a few words.
    pub summary: &'static str,
    file_name: &'static str,
    text: &'static str,
}

/// Makes an [`Example`] of a file in `assets/house_rules`.
macro_rules! example {
    ($file:literal, $title:literal, $summary:literal) => {
        Example {
            title: $title,
            summary: $summary,
            file_name: $file,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/house_rules/", $file)),
        }
    };
}

pub const EXAMPLES: [Example; 3] = [
    example!("bloody-court.toml", "A bloody court", "Queens seldom last"),
    example!("short-age.toml", "A short age", "eight years at most"),
    example!("homebrew-beast.toml", "A homebrew beast", "new foes and spoils"),
];

impl Example {
    /// Parses the file.
    pub fn rules(&self) -> HouseRules {
        HouseRules::parse(self.text).expect("the examples are tested").with_name(self.file_name)
    }
}
