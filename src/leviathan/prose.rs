//! The words of Act II, from `assets/prose/leviathan.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::outcome::{Cause, Outcome};
use crate::rules::book::{OrganKind, Species, embedded};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Prose {
    organs: BTreeMap<OrganKind, Vec<String>>,
    deaths: Deaths,
    escapes: Vec<Epitaph>,
}

#[derive(Deserialize)]
struct Deaths {
    drowned: Epitaph,
    drowned_at_sea: Epitaph,
    acid: Epitaph,
    #[serde(flatten)]
    creatures: BTreeMap<Species, Epitaph>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Epitaph {
    pub title: String,
    pub story: String,
    pub advice: Option<String>,
    /// The least gold that earns this ending.
    #[serde(default)]
    gold: u32,
}

static PROSE: LazyLock<Prose> = LazyLock::new(|| embedded!("prose/leviathan.toml"));

/// Organs of one kind take their subtitles in turn.
pub fn subtitle(organ: OrganKind, id: usize) -> &'static str {
    let subtitles = &PROSE.organs[&organ];
    &subtitles[id % subtitles.len()]
}

pub fn epitaph(outcome: Outcome, gold: u32) -> &'static Epitaph {
    let deaths = &PROSE.deaths;
    match outcome {
        Outcome::Escaped => PROSE.escapes.iter().rfind(|grade| grade.gold <= gold).expect("empty hands have an ending"),
        Outcome::Died(Cause::Drowned) => &deaths.drowned,
        Outcome::Died(Cause::DrownedAtSea) => &deaths.drowned_at_sea,
        Outcome::Died(Cause::Acid) => &deaths.acid,
        Outcome::Died(Cause::Creature(species)) => &deaths.creatures[&species],
        Outcome::Died(Cause::Harpoon) => unreachable!("only the explorer has one"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rulebook;

    #[test]
    fn every_creature_that_fights_has_an_epitaph_with_advice() {
        for (&species, _) in Rulebook::standard().bestiary.iter().filter(|(_, line)| line.fighting.is_some()) {
            assert!(epitaph(Outcome::Died(Cause::Creature(species)), 0).advice.is_some());
        }
    }

    #[test]
    fn escapes_are_graded_by_gold() {
        assert_eq!([0, 1, 149, 150, 5000].map(|gold| epitaph(Outcome::Escaped, gold).gold), [0, 1, 1, 150, 1000]);
    }
}
