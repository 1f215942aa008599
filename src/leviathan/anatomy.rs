//! Rolls the Leviathan from the tables: its organs, their contents and the passages between them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::stocking::{self, OrganContents};
use crate::content::{AirQuality, LeviathanRules, OrganKind, Rulebook};
use crate::rules::{Dice, Seed};

/// The Leviathan as rolled from the tables: its organs and the passages that join them.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anatomy {
    /// Whether the beast can speak, and so taunts the player.
    pub sentient: bool,
    pub organs: Vec<RolledOrgan>,
    pub passages: Vec<Passage>,
}

/// One organ as rolled from the tables: its kind, air and contents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RolledOrgan {
    pub id: usize,
    pub kind: OrganKind,
    /// Whether it was added to the eight organs that every beast has.
    pub extra: bool,
    pub air: AirQuality,
    #[serde(flatten)]
    pub contents: OrganContents,
}

/// A connection between two organs, by their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub from: usize,
    pub to: usize,
    pub one_way: bool,
    /// Its length in feet, if either end is a Veins.
    pub vein_feet: Option<u32>,
}

impl Anatomy {
    /// Rolls this seed's organs, passages and contents.
    pub fn roll(seed: &Seed, rulebook: &Rulebook) -> Self {
        let rules = &rulebook.leviathan;
        let mut dice = seed.dice("anatomy");
        let sentient = dice.chance(rules.sentient);
        let (kinds, passages) = roll_organs_and_passages(rules, &mut dice);
        let mut dice = seed.dice("stocking");
        let organs = kinds.into_iter().enumerate().map(|(id, kind)| RolledOrgan {
            id,
            kind,
            extra: id >= rules.organs.len(),
            air: rules.air(kind),
            contents: stocking::roll_organ_contents(kind, rulebook, &mut dice),
        });
        Self { sentient, organs: organs.collect(), passages }
    }

    /// The id of the first organ of this kind. Panics if there is none; the standard eight always exist.
    pub fn first_of_kind(&self, kind: OrganKind) -> usize {
        self.organs.iter().position(|organ| organ.kind == kind).expect("the beast has all eight")
    }

    /// The ids of the organs that a passage joins to this one, whichever way it runs.
    pub fn neighbours(&self, organ: usize) -> impl Iterator<Item = usize> + use<'_> {
        let touching = self.passages.iter().filter(move |passage| [passage.from, passage.to].contains(&organ));
        touching.map(move |passage| passage.from + passage.to - organ)
    }

    /// Names an organ for prose: "the Lungs", or "one of the Bowels" if there are several.
    pub fn describe_organ(&self, organ: usize) -> String {
        let kind = self.organs[organ].kind;
        let article = match (self.organs.iter().filter(|each| each.kind == kind).count(), kind) {
            (1, _) => "the",
            (_, OrganKind::Heart) => "a",
            (_, OrganKind::EggCavity | OrganKind::AirBladder) => "an",
            _ => "one of the",
        };
        format!("{article} {}", kind.name())
    }
}

/// Adds random extra organs to the standard ones, and returns every organ's kind and every passage.
fn roll_organs_and_passages(rules: &LeviathanRules, dice: &mut Dice) -> (Vec<OrganKind>, Vec<Passage>) {
    let mut kinds = rules.organs.clone();
    let first = |kind: OrganKind| rules.organs.iter().position(|&each| each == kind).expect("the beast has all eight");
    let mut joins: Vec<_> =
        rules.passages.iter().map(|rule| (first(rule.from), first(rule.to), rule.one_way)).collect();

    for _ in 0..dice.roll(rules.extra_organs) {
        let kind = *rules.extra_organ.roll(dice);
        let hosts: Vec<usize> = (0..kinds.len()).filter(|&id| kind != OrganKind::Bowels || kinds[id] == kind).collect();
        joins.push((*dice.pick(&hosts), kinds.len(), false));
        kinds.push(kind);
    }

    let passages = joins.into_iter().map(|(from, to, one_way)| {
        let is_vein = kinds[from] == OrganKind::Veins || kinds[to] == OrganKind::Veins;
        Passage { from, to, one_way, vein_feet: is_vein.then(|| dice.roll(rules.vein_feet)) }
    });
    let passages = passages.collect();
    (kinds, passages)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::OrganKind::*;

    #[test]
    fn extra_bowels_join_bowels_and_any_passage_that_touches_veins_is_a_vein() {
        // Three extras: Bowels (there is one to join), Veins on the Mouth, Bowels on the second Bowels.
        let mut dice = Dice::with_forced_faces(&[3, 5, 8, 1, 1, 2, 1, 2, 3, 4, 6]);
        let (kinds, passages) = roll_organs_and_passages(&Rulebook::standard().leviathan, &mut dice);
        assert_eq!(kinds, [Mouth, Throat, Stomach, Bowels, Gills, Lungs, Heart, Veins, Bowels, Veins, Bowels]);
        let joins: Vec<_> = passages.iter().map(|each| (each.from, each.to, each.one_way, each.vein_feet)).collect();
        assert_eq!(
            joins,
            [
                (0, 1, false, None),
                (1, 2, false, None),
                (2, 3, false, None),
                (4, 5, true, None),
                (5, 6, true, None),
                (6, 7, true, Some(20)),
                (7, 4, true, Some(30)),
                (1, 4, false, None),
                (7, 2, false, Some(40)),
                (7, 3, false, Some(50)),
                (3, 8, false, None),
                (0, 9, false, Some(70)),
                (8, 10, false, None),
            ]
        );
    }
}
