//! All that makes one world's burrow look unlike another's: its land, its rock, and its civilisation's style.

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Deserialize;

use super::style::BurrowStyle;
use crate::art::named_colours::Colours;
use crate::burrow::Season;
use crate::burrow::map::Geology;
use crate::content::{LandId, RockId};
use crate::rules::Seed;
use crate::rules::assets::embedded;
use crate::rules::id::Registry;

/// How one world's burrow is painted. It follows from the seed.
pub struct BurrowLook {
    /// The seed of the scenery's random detail.
    pub key: u64,
    pub geology: Geology,
    pub land: &'static LandArt,
    pub style: BurrowStyle,
}

impl BurrowLook {
    pub fn of(seed: &Seed) -> Self {
        let geology = Geology::of(seed);
        let (key, style) = (seed.dice("scenery").next_u64(), BurrowStyle::roll(&mut seed.dice("style")));
        Self { key, land: &LAND_ART.lands[&geology.land], geology, style }
    }
}

/// The contents of `land_art.toml`, which explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LandArtFile {
    pub rocks: Registry<RockId, RockArt>,
    lands: Registry<LandId, LandArt>,
}

/// How each land and rock is painted, parsed on first use.
pub(super) static LAND_ART: LazyLock<LandArtFile> = LazyLock::new(|| embedded!("land_art.toml"));

/// How a kind of rock is painted.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RockArt {
    pub ramp: Colours,
    /// The size of the blocks that it cracks into, in pixels. Without it, it is gritty.
    pub blocks: Option<Vec2>,
}

/// How a land is painted.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandArt {
    pub(super) giants: TreeArt,
    pub(super) trees: TreeArt,
    pub(super) skyline: [Skyline; 3],
    pub(super) scenery: Vec<SceneryKind>,
    pub quarry: QuarryArt,
    pub cloaks: Colours,
    spring: SeasonArt,
    summer: SeasonArt,
    fall: SeasonArt,
    winter: SeasonArt,
}

impl LandArt {
    pub fn season(&self, season: Season) -> &SeasonArt {
        [&self.spring, &self.summer, &self.fall, &self.winter][season as usize]
    }
}

/// The colours and weather of a land in one season.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeasonArt {
    pub(super) sky: Colours,
    pub(super) orb: Colours,
    pub(super) woods: Colours,
    pub(super) leaves: Vec<Colours>,
    pub litter: Colours,
    /// How many specks fall in a second, and their speed across and down, in pixels a second.
    pub falling: [f32; 3],
    /// How thick the mist lies, from 0 to 1.
    #[serde(default)]
    pub(super) mist: f32,
    #[serde(default)]
    pub(super) snow: bool,
    #[serde(default)]
    pub(super) rain: bool,
    #[serde(default)]
    pub(super) aurora: bool,
}

/// How a kind of tree is painted.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TreeArt {
    pub form: TreeForm,
    pub bark: Colours,
    /// The width and height of a tuft of leaves, as multiples of the usual.
    pub crown: Vec2,
    /// How far it leans from the sea, in pixels across for each pixel up.
    #[serde(default)]
    pub lean: f32,
    /// How far moss or vines hang from it, in pixels.
    #[serde(default)]
    pub moss: f32,
    #[serde(default)]
    pub embers: bool,
}

/// The shape of a tree.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TreeForm {
    Branching,
    Conifer,
    Palm,
}

/// One line of the distance, behind the forest.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Skyline {
    Firs,
    Canopy,
    /// Dead trunks.
    Snags,
    Peaks,
    Volcanoes,
    Temples,
    Water,
    /// Pillars of rock in the sea.
    Stacks,
    Dunes,
}

/// Something large that is buried in the rock, and is only scenery.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SceneryKind {
    Grotto,
    Geode,
    GlowWorms,
    Serpent,
    Ammonite,
    GoldSeam,
    Log,
    Wreck,
    Idol,
    Mammoth,
    Magma,
}

/// The shape of the animal that is seen being hunted, in pixels.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuarryArt {
    /// Half its length, and half its height.
    pub(super) body: Vec2,
    pub(super) legs: f32,
    pub(super) neck: f32,
    pub(super) headgear: Headgear,
}

/// What an animal has on its head. One with a beak has two legs.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Headgear {
    Antlers,
    Horns,
    Tusks,
    Beak,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::LANDS;

    #[test]
    fn every_land_and_rock_has_its_art_and_every_season_its_colours() {
        assert!(LANDS.lands.len() >= 6 && LANDS.lands.keys().eq(LAND_ART.lands.keys()));
        assert!(
            LANDS.rocks.keys().eq(LAND_ART.rocks.keys()) && LAND_ART.rocks.values().all(|rock| rock.ramp.len() == 6)
        );
        assert!(LANDS.lands.values().flat_map(|land| &land.strata).all(|(_, rock, _)| LANDS.rocks.contains_key(rock)));
        for art in LAND_ART.lands.values().flat_map(|land| Season::ALL.map(|season| land.season(season))) {
            assert_eq!([art.sky.len(), art.woods.len(), art.litter.len()], [7, 3, 3]);
        }
    }
}
