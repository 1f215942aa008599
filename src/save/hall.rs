//! The hall: every world that the player has begun, in words that no later change of the rules can alter.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Keeper;
use crate::rules::{Difficulty, Seed};

/// Only so many unfinished worlds of each act keep their place, since a browser has little room.
const MOST_UNFINISHED: usize = 4;

/// The latest played is last.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Hall {
    pub worlds: Vec<PastWorld>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PastWorld {
    /// It names the world's own files.
    pub number: u32,
    pub seed: Seed,
    pub name: String,
    /// How its Age of Spiders ended, once that has been told.
    pub verdict: Option<String>,
    pub run: Option<Run>,
    /// Where the player left it, if it can be continued.
    pub unfinished: Option<String>,
    /// Its second act has begun, and could not be got back by watching its seed again.
    pub is_at_sea: bool,
}

/// How its Leviathan was left.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub verdict: String,
    pub epitaph: String,
    pub story: String,
    pub score: u32,
    pub difficulty: Difficulty,
}

/// A burrow's chronicle: each date, and what was written under it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Chronicled(pub Vec<(String, String)>);

impl PastWorld {
    pub fn place_file(&self) -> String {
        format!("place-{}", self.number)
    }

    pub fn chronicle_file(&self) -> String {
        format!("chronicle-{}", self.number)
    }

    pub fn give_up_its_place(&mut self, keeper: &mut Keeper) {
        self.unfinished = None;
        keeper.forget(&self.place_file());
    }
}

impl Hall {
    pub const FILE: &str = "hall";

    /// Another window or tab may have written since this one did.
    pub fn catch_up(&mut self, keeper: &mut Keeper) {
        if keeper.failure().is_none()
            && let Some(saved) = keeper.load(Self::FILE)
        {
            *self = saved;
        }
    }

    /// The entry for what is being played, given the one that it last had. A world that is rewoven before its end
    /// keeps its entry. Any other change of seed is another world.
    pub fn entry(&mut self, last: Option<u32>, seed: &Seed, keeper: &mut Keeper) -> &mut PastWorld {
        self.catch_up(keeper);
        match last.and_then(|number| self.revisit(number)) {
            Some(last) if last.run.is_none() && (last.seed == *seed || last.verdict.is_none()) => {
                last.seed = seed.clone()
            }
            last => {
                last.into_iter().for_each(|last| last.give_up_its_place(keeper));
                self.enter(seed, keeper);
            }
        }
        self.worlds.last_mut().expect("it has just been found or entered")
    }

    /// Burrows give way only to burrows, so that watching never costs the player a dive.
    pub fn make_room(&mut self, keeper: &mut Keeper) {
        for is_at_sea in [false, true] {
            let unfinished =
                self.worlds.iter_mut().rev().filter(|world| world.unfinished.is_some() && world.is_at_sea == is_at_sea);
            unfinished.skip(MOST_UNFINISHED).for_each(|world| world.give_up_its_place(keeper));
        }
    }

    /// Adds a world, under a number that no file has, even if an earlier hall was lost.
    fn enter(&mut self, seed: &Seed, keeper: &mut Keeper) {
        let number = self.worlds.iter().map(|world| world.number + 1).max().unwrap_or(1);
        let mut world = PastWorld {
            number,
            seed: seed.clone(),
            name: default(),
            verdict: None,
            run: None,
            unfinished: None,
            is_at_sea: false,
        };
        while keeper.holds(&world.place_file()) || keeper.holds(&world.chronicle_file()) {
            world.number += 1;
        }
        self.worlds.push(world);
    }

    pub fn world(&self, number: u32) -> Option<&PastWorld> {
        self.worlds.iter().find(|world| world.number == number)
    }

    /// It becomes the latest.
    pub fn revisit(&mut self, number: u32) -> Option<&mut PastWorld> {
        let place = self.worlds.iter().position(|world| world.number == number)?;
        self.worlds[place..].rotate_left(1);
        self.worlds.last_mut()
    }

    pub fn forget(&mut self, number: u32, keeper: &mut Keeper) {
        self.catch_up(keeper);
        for mut world in self.worlds.extract_if(.., |world| world.number == number) {
            world.give_up_its_place(keeper);
            keeper.forget(&world.chronicle_file());
        }
    }

    pub fn to_continue(&self) -> Option<&PastWorld> {
        self.worlds.iter().rfind(|world| world.unfinished.is_some())
    }
}
