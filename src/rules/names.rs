//! Generates names for civilisations, spiders and sailors, from `assets/prose/names.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Dice;

/// The lists of words and syllables that names are put together from.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Parts {
    burrow_patterns: Vec<String>,
    adjectives: Vec<String>,
    nouns: Vec<String>,
    places: Vec<String>,
    spider_starts: Vec<String>,
    spider_ends: Vec<String>,
    queenly_titles: Vec<String>,
    sailor_firsts: Vec<String>,
    sailor_lasts: Vec<String>,
}

/// The contents of `names.toml`.
static PARTS: LazyLock<Parts> = LazyLock::new(|| super::assets::embedded!("prose/names.toml"));

/// Generates a name for a spider civilisation.
pub fn burrow(dice: &mut Dice) -> String {
    dice.pick(&PARTS.burrow_patterns)
        .replace("{adjective}", dice.pick(&PARTS.adjectives).as_str())
        .replace("{noun}", dice.pick(&PARTS.nouns).as_str())
        .replace("{place}", dice.pick(&PARTS.places).as_str())
}

/// Generates a spider's name that is not `taken`. It gains syllables when the short ones run out.
pub fn spider(dice: &mut Dice, taken: impl Fn(&str) -> bool) -> String {
    let mut tries = 0;
    loop {
        let mut name = dice.pick(&PARTS.spider_starts).clone();
        (0..=tries / 20).for_each(|_| name += dice.pick(&PARTS.spider_ends).as_str());
        if !taken(&name) {
            return name;
        }
        tries += 1;
    }
}

/// Picks a title for a Queen.
pub fn queenly_title(dice: &mut Dice) -> String {
    dice.pick(&PARTS.queenly_titles).clone()
}

/// Generates a sailor's first and last name.
pub fn sailor(dice: &mut Dice) -> String {
    format!("{} {}", dice.pick(&PARTS.sailor_firsts), dice.pick(&PARTS.sailor_lasts))
}
