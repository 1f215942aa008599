//! What a burrow leaves to its Leviathan.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{Make, Rulebook};

/// A page of the chronicle: when, and what happened.
pub type Page = Vec<(String, String)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bequest {
    pub burrow: String,
    pub telling: Vec<String>,
    /// Those named in the most events come first.
    pub relics: Vec<Relic>,
    pub emigrants: Vec<Emigrant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relic {
    pub make: Make,
    /// Its maker and its year. The sea's own have none.
    pub made: Option<(String, u32)>,
    /// Its chain of owners.
    pub page: Page,
    /// How it came to the sea.
    pub voyage: String,
}

impl Relic {
    pub fn of_the_sea(make: Make) -> Self {
        Self { make, made: None, page: Vec::new(), voyage: "It went down with a ship that nobody remembers.".into() }
    }

    pub fn provenance(&self) -> String {
        self.made
            .as_ref()
            .map_or("One of the sea’s own".into(), |(maker, year)| format!("Made by {maker}, in year {year}"))
    }
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]

pub struct Emigrant {
    pub name: String,
    /// With her epithet.
    pub full_name: String,
    /// Her number in the burrow, and the key to her markings.
    pub look: (u32, u64),
    pub sisters_eaten: u32,
    pub wants: Want,
    pub gives: Boon,
    /// The sister whom she turned on. One who did that once will break her word.
    pub betrayed: Option<String>,
    pub page: Page,
    /// What she says of her life.
    pub memories: Vec<String>,
    /// The relics that she made or owned, and what she says of each.
    pub knows: Vec<(Make, String)>,
    /// Her offer, and what she says once she has been paid.
    pub asks: String,
    pub answers: String,
}

impl Emigrant {
    pub fn hd(&self, own: u32, rulebook: &Rulebook) -> u32 {
        let rules = rulebook.thread.emigrants;
        rules.most_hd.min(own + self.sisters_eaten / rules.sisters_per_hd)
    }

    /// All that she has to say, in order.
    pub fn talk(&self) -> Vec<&str> {
        let (greeting, memories) = self.memories.split_at(self.memories.len().min(1));
        let relics = self.knows.iter().map(|(_, words)| words);
        greeting.iter().chain([&self.asks]).chain(memories).chain(relics).map(String::as_str).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Want {
    Gold,
    /// To hold one. If she keeps her word, she hands it back.
    Relic,
    Crewmate,
}

impl Want {
    pub fn in_words(self, rulebook: &Rulebook) -> String {
        match self {
            Self::Gold => format!("{} gold", rulebook.thread.emigrants.price),
            Self::Relic => "a relic to hold".into(),
            Self::Crewmate => "a crewmate to eat".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Boon {
    Directions,
    Silk,
    SafePassage,
}

impl Boon {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Directions => "a map of the beast and its relics",
            Self::Silk => "silk that heals every wound",
            Self::SafePassage => "safe passage to a relic, or to the Gills",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dealing {
    Met,
    Kept(Boon),
    Betrayed,
    Slain,
}
