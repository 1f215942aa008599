//! Generates names for civilisations, spiders and sailors, from `assets/prose/names.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Dice;

/// The lists of words and syllables that names are put together from.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NameParts {
    burrow_patterns: Vec<String>,
    adjectives: Vec<String>,
    nouns: Vec<String>,
    places: Vec<String>,
    spider_starts: Vec<String>,
    spider_ends: Vec<String>,
    queenly_titles: Vec<String>,
    looters: Vec<String>,
    sailor_firsts: Vec<String>,
    sailor_lasts: Vec<String>,
}

/// The contents of `names.toml`.
static NAME_PARTS: LazyLock<NameParts> = LazyLock::new(|| super::assets::embedded!("prose/names.toml"));

/// Generates a name for a spider civilisation.
pub fn burrow(dice: &mut Dice) -> String {
    dice.pick(&NAME_PARTS.burrow_patterns)
        .replace("{adjective}", dice.pick(&NAME_PARTS.adjectives).as_str())
        .replace("{noun}", dice.pick(&NAME_PARTS.nouns).as_str())
        .replace("{place}", dice.pick(&NAME_PARTS.places).as_str())
}

/// Generates a spider's name that is not `taken`. It gains syllables when the short ones run out.
pub fn spider(dice: &mut Dice, taken: impl Fn(&str) -> bool) -> String {
    let mut tries = 0;
    loop {
        let mut name = dice.pick(&NAME_PARTS.spider_starts).clone();
        (0..=tries / 20).for_each(|_| name += dice.pick(&NAME_PARTS.spider_ends).as_str());
        if !taken(&name) {
            return name;
        }
        tries += 1;
    }
}

/// Picks a title for a Queen.
pub fn queenly_title(dice: &mut Dice) -> String {
    dice.pick(&NAME_PARTS.queenly_titles).clone()
}

/// How many different looters there are.
pub fn looter_count() -> usize {
    NAME_PARTS.looters.len()
}

/// Names a looter. Successive turns give different ones.
pub fn looter(turn: usize) -> &'static str {
    &NAME_PARTS.looters[turn % looter_count()]
}

/// Generates a sailor's first and last name.
pub fn sailor(dice: &mut Dice) -> String {
    format!("{} {}", dice.pick(&NAME_PARTS.sailor_firsts), dice.pick(&NAME_PARTS.sailor_lasts))
}
