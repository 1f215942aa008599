//! The data that Act I hands to Act II: the burrow's relics, emigrants and shade, and what the watcher won.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{RelicKind, Reward, Rulebook};
use crate::rules::words::join_with_and;

/// A page of the chronicle, as pairs of date and event text.
pub type ChroniclePage = Vec<(String, String)>;

/// What a finished burrow hands to its Leviathan: its story, relics and emigrants.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bequest {
    /// The burrow's name.
    pub burrow: String,
    /// The burrow's story, in a few lines.
    pub telling: Vec<String>,
    /// The burrow's relics; those named in the most events come first.
    pub relics: Vec<Relic>,
    pub emigrants: Vec<Emigrant>,
    #[serde(default)]
    pub haunting: Haunting,
}

/// The spiders who follow the relics into the beast, and the boons that the watcher has won.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Haunting {
    pub shade: Option<Shade>,
    pub favourite: Option<Favourite>,
    /// Each boon's cause, and what the sailor begins the dive with.
    pub boons: Vec<(String, Vec<Reward>)>,
}

/// A spider of the burrow, as she is shown inside the beast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Likeness {
    pub name: String,
    /// Her name with her title or epithet.
    pub full_name: String,
    /// Her number in the burrow, and the seed of her markings.
    pub look: (u32, u64),
    pub was_queen: bool,
    pub page: ChroniclePage,
}

/// The spider who guards the most renowned relic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shade {
    pub who: Likeness,
    /// The stages of her fight: each a row of `shades.ways`, and its story.
    pub ways: Vec<(usize, String)>,
    /// Her row of `shades.weaknesses`, and its story.
    pub weakness: (usize, String),
}

/// The watcher's favourite, who comes to help.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Favourite {
    pub who: Likeness,
    /// Whether she left the burrow alive. If not, she comes as a shade.
    pub is_in_person: bool,
    /// Her rows of `shades.gifts`.
    pub gifts: Vec<usize>,
    /// How many omens were spent on her.
    pub omens: u32,
    /// What she says, a line for each new place.
    pub memories: Vec<String>,
}

impl Favourite {
    /// Says how she comes and what she does: "comes as a shade, and bites what attacks you".
    pub fn describe_help(&self, rulebook: &Rulebook) -> String {
        let coming = if self.is_in_person { "comes in person" } else { "comes as a shade" };
        let gifts = self.gifts.iter().filter_map(|&row| rulebook.shades.gifts.get(row));
        format!("{coming}. She {}", Vec::from_iter(gifts.map(|gift| gift.means.as_str())).join("; she "))
    }
}

/// A relic to be found in the beast, with its history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relic {
    pub make: RelicKind,
    /// Its maker and year, or `None` if it is not from the burrow.
    pub made: Option<(String, u32)>,
    /// Its chain of owners.
    pub page: ChroniclePage,
    /// How it came to the sea.
    pub voyage: String,
}

impl Relic {
    /// A relic with no maker or history, used when the burrow left too few.
    pub fn without_history(make: RelicKind) -> Self {
        Self { make, made: None, page: Vec::new(), voyage: "It went down with a ship that nobody remembers.".into() }
    }

    /// A line of text that says who made the relic, and when.
    pub fn provenance(&self) -> String {
        self.made
            .as_ref()
            .map_or("One of the sea’s own".into(), |(maker, year)| format!("Made by {maker}, in year {year}"))
    }
}

/// A spider who left the burrow and can be bargained with inside the beast.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Emigrant {
    pub name: String,
    /// Her name with her epithet.
    pub full_name: String,
    /// Her number in the burrow, and the seed of her markings.
    pub look: (u32, u64),
    pub sisters_eaten: u32,
    pub wants: BargainPrice,
    pub gives: BargainReward,
    /// The sister whom she turned on. One who did that once will break her word.
    pub betrayed: Option<String>,
    pub page: ChroniclePage,
    /// What she says of her life.
    pub memories: Vec<String>,
    /// The relics that she made or owned, and what she says of each.
    pub knows: Vec<(RelicKind, String)>,
    /// Her offer, and what she says once she has been paid.
    pub asks: String,
    pub answers: String,
    /// The other emigrants of her family, by name. They avenge her, and deal for free with one who deals with her.
    #[serde(default)]
    pub kin: Vec<String>,
    /// Those whom she has a feud with. They turn on one who deals with her, and deal for free with her killer.
    #[serde(default)]
    pub foes: Vec<String>,
}

impl Emigrant {
    /// Her hit dice: `own` plus a bonus for sisters eaten, up to the rulebook's limit.
    pub fn hit_dice(&self, own: u32, rulebook: &Rulebook) -> u32 {
        let rules = rulebook.thread.emigrants;
        rules.most_hd.min(own + self.sisters_eaten / rules.sisters_per_hd)
    }

    /// Says what dealing with her means to the other emigrants, if anything.
    pub fn describe_ties(&self) -> Option<String> {
        let ties = [
            (&self.foes, "Deal with her, and you make an enemy of"),
            (&self.kin, "Deal with her, and her kin will ask nothing:"),
        ];
        let ties = ties.iter().filter(|(names, _)| !names.is_empty());
        let ties = Vec::from_iter(ties.map(|(names, words)| format!("{words} {}.", join_with_and(names))));
        (!ties.is_empty()).then(|| ties.join(" "))
    }

    /// All her lines of dialogue, in the order spoken.
    pub fn dialogue_lines(&self) -> Vec<&str> {
        let (greeting, memories) = self.memories.split_at(self.memories.len().min(1));
        let relics = self.knows.iter().map(|(_, words)| words);
        greeting.iter().chain([&self.asks]).chain(memories).chain(relics).map(String::as_str).collect()
    }
}

/// What an emigrant asks for in a bargain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BargainPrice {
    Gold,
    /// A relic to hold. If she keeps her word, she hands it back.
    Relic,
    Crewmate,
}

impl BargainPrice {
    /// The price, as text for the player.
    pub fn describe(self, rulebook: &Rulebook) -> String {
        match self {
            Self::Gold => format!("{} gold", rulebook.thread.emigrants.price),
            Self::Relic => "a relic to hold".into(),
            Self::Crewmate => "a crewmate to eat".into(),
        }
    }
}

/// What an emigrant gives in a bargain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BargainReward {
    Directions,
    Silk,
    SafePassage,
}

impl BargainReward {
    /// The reward, as text for the player.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Directions => "a map of the beast and its relics",
            Self::Silk => "silk that heals every wound",
            Self::SafePassage => "safe passage to a relic, or to the Gills",
        }
    }
}

/// How a meeting with an emigrant has turned out so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BargainOutcome {
    Met,
    Kept(BargainReward),
    Betrayed,
    Slain,
}
