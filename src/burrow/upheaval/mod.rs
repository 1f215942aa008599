//! What the earth does by itself: the Primordial Age before the spiders, and the Great Disaster after them.
//!
//! These rolls say what happens. The page then says where, with dice of its own.

#[cfg(test)]
mod tests;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::age::{Fancy, Fate};
use super::page::{DEPTHS, FINGERS_ACROSS, Page};
use super::{Age, Annals, Era, Happening, ruin};
use crate::rules::book::{AgeRules, Cavern, Disaster, Primordial, Reach};
use crate::rules::{Dice, Rulebook, Table};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upheaval {
    pub shape: Shape,
    /// Its row of the disaster table, if that was rolled on.
    pub disaster: Option<Disaster>,
    /// Each die's sides and face, in order.
    pub rolls: Vec<(u32, u32)>,
    /// The key to where it falls.
    pub key: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Mithral,
    /// Each cave, with the gems in it.
    Caverns(Vec<(Cavern, u32)>),
    /// Its depths at the left and at the right.
    GoldVein([u32; 2]),
    CaveComplex,
    River(River),
    Wyrm,
    Earthquake,
    Volcano,
    Plague,
    FallenStar,
}

impl Shape {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Mithral => "Mithral",
            Self::Caverns(_) => "Natural caverns",
            Self::GoldVein(_) => "A vein of gold",
            Self::CaveComplex => "A cave complex",
            Self::River(_) => "An underground river",
            Self::Wyrm => "An ancient wyrm",
            Self::Earthquake => "An earthquake",
            Self::Volcano => "A volcano",
            Self::Plague => "A plague",
            Self::FallenStar => "A fallen star",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct River {
    /// Its depth at the left, from 1.
    pub source: u32,
    /// Each reach, with the depth at its end: 0 is the surface, and past the last is off the page.
    pub reaches: Vec<(Reach, u32)>,
}

impl River {
    pub fn surfaces(&self) -> bool {
        self.reaches.last().is_some_and(|(_, depth)| *depth == 0)
    }
}

pub(super) fn play_the_primordial_age(world: &mut World) {
    world.trigger(Happening::Dawn);
    world.flush();
    let mut dice = world.resource::<Age>().seed.dice("primordial");
    for _ in 0..world.resource::<Rulebook>().ages.primordial.rolls {
        let upheaval = Earth::new(world, &mut dice).primordial();
        upheave(world, upheaval);
    }
}

/// The Great Disaster.
pub(super) fn strike(world: &mut World) {
    let has_a_page = world.contains_resource::<Page>();
    let mut age = world.resource_mut::<Age>();
    (age.era, age.is_over) = (Era::Disaster, !has_a_page);
    let [mut dice, fate, fancy] =
        ["disaster", "monsters", "monster ways"].map(|concern| age.seed.dice_after(concern, age.date.0 + 1));
    world.insert_resource(Fate(fate));
    world.insert_resource(Fancy(fancy));
    ruin::inherit(world);
    let upheaval = Earth::new(world, &mut dice).disaster();
    upheave(world, upheaval);
}

fn upheave(world: &mut World, upheaval: Upheaval) {
    world.trigger(Happening::Upheaved(upheaval));
    world.flush();
    ruin::after_an_upheaval(world);
}

/// Rolls one upheaval.
struct Earth<'a> {
    rules: &'a AgeRules,
    dice: &'a mut Dice,
    has_a_river: bool,
    rolls: Vec<(u32, u32)>,
    disaster: Option<Disaster>,
}

impl<'a> Earth<'a> {
    fn new(world: &'a World, dice: &'a mut Dice) -> Self {
        let is_a_river =
            |happening: &Happening| matches!(happening, Happening::Upheaved(Upheaval { shape: Shape::River(_), .. }));
        let has_a_river = world.resource::<Annals>().happenings().any(is_a_river);
        Self { rules: &world.resource::<Rulebook>().ages, dice, has_a_river, rolls: Vec::new(), disaster: None }
    }

    fn primordial(mut self) -> Upheaval {
        let row = self.roll_on(&self.rules.primordial.events);
        let shape = self.event(row).unwrap_or_else(|| self.until(|earth| earth.calamity()));
        self.finish(shape)
    }

    fn disaster(mut self) -> Upheaval {
        let shape = self.calamity().unwrap_or_else(|| {
            self.until(|earth| {
                let row = earth.roll_on(&earth.rules.primordial.events);
                earth.event(row)
            })
        });
        self.finish(shape)
    }

    fn finish(self, shape: Shape) -> Upheaval {
        Upheaval { shape, disaster: self.disaster, rolls: self.rolls, key: self.dice.key() }
    }

    /// Each table has a row that sends to the other. Once sent, that row is rolled again.
    fn until(&mut self, roll: impl Fn(&mut Self) -> Option<Shape>) -> Shape {
        loop {
            if let Some(shape) = roll(self) {
                return shape;
            }
        }
    }

    fn event(&mut self, row: Primordial) -> Option<Shape> {
        Some(match row {
            Primordial::Mithral => Shape::Mithral,
            Primordial::Caverns => self.caverns(),
            Primordial::GoldVein => Shape::GoldVein([self.d(DEPTHS), self.d(DEPTHS)]),
            Primordial::CaveComplex => Shape::CaveComplex,
            Primordial::River => self.river(),
            Primordial::Wyrm => Shape::Wyrm,
            Primordial::Disaster => return None,
        })
    }

    fn calamity(&mut self) -> Option<Shape> {
        let row = match self.roll_on(&self.rules.disasters) {
            Disaster::River if self.has_a_river => Disaster::Earthquake,
            row => row,
        };
        self.disaster = Some(row);
        Some(match row {
            Disaster::Earthquake => Shape::Earthquake,
            Disaster::Volcano => Shape::Volcano,
            Disaster::River => self.river(),
            Disaster::Plague => Shape::Plague,
            Disaster::FallenStar => Shape::FallenStar,
            Disaster::Primordial => return None,
        })
    }

    fn caverns(&mut self) -> Shape {
        let rules = &self.rules.primordial;
        let mut caves = Vec::new();
        while (caves.len() as u32) < rules.most_caves && !matches!(caves.last(), Some((Cavern::Fate, _))) {
            let cavern = self.roll_on(&rules.caverns);
            let gems = if cavern == Cavern::Gems { rules.gems.with(|sides| self.d(sides)) } else { 0 };
            caves.push((cavern, gems));
        }
        Shape::Caverns(caves)
    }

    fn river(&mut self) -> Shape {
        let source = self.d(DEPTHS);
        let (mut depth, mut reaches) = (source, Vec::new());
        while (1..=DEPTHS).contains(&depth) && reaches.len() < FINGERS_ACROSS {
            let reach = self.roll_on(&self.rules.primordial.river);
            depth = match reach {
                Reach::Down | Reach::Waterfall => depth + 1,
                Reach::Up => depth - 1,
                Reach::Level | Reach::Cave => depth,
            };
            reaches.push((reach, depth));
        }
        Shape::River(River { source, reaches })
    }

    fn roll_on<T: Copy>(&mut self, table: &Table<T>) -> T {
        *table.row(table.die().with(|sides| self.d(sides)))
    }

    fn d(&mut self, sides: u32) -> u32 {
        let face = self.dice.d(sides);
        self.rolls.push((sides, face));
        face
    }
}
