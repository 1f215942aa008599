//! Rolls upheavals: the geological events of the Primordial Age, and the Great Disaster after the spiders.
//!
//! These rolls say what happens. The map then says where, with dice of its own.

#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::burrow::map::{DEPTHS, FINGERS_ACROSS};
use crate::burrow::model::rng::RulesRng;
use crate::burrow::model::upheaval::{River, Shape, Upheaval};
use crate::burrow::{Annals, Happening};
use crate::content::{AgeRules, Cavern, Disaster, Primordial, Reach, Rulebook};
use crate::rules::Table;

/// Rolls one upheaval on the rulebook's tables, and records each die.
pub struct Earth<'a> {
    rules: &'a AgeRules,
    dice: &'a mut RulesRng,
    has_a_river: bool,
    rolls: Vec<(u32, u32)>,
    disaster: Option<Disaster>,
}

impl<'a> Earth<'a> {
    fn new(world: &'a World, dice: &'a mut RulesRng) -> Self {
        let is_a_river =
            |happening: &Happening| matches!(happening, Happening::Upheaved(Upheaval { shape: Shape::River(_), .. }));
        let has_a_river = world.resource::<Annals>().happenings().any(is_a_river);
        Self { rules: &world.resource::<Rulebook>().ages, dice, has_a_river, rolls: Vec::new(), disaster: None }
    }

    /// Rolls an upheaval of the Primordial Age, which may send to the disaster table.
    pub fn primordial(mut self) -> Upheaval {
        let row = self.roll_on("primordial event", &self.rules.primordial.events);
        let shape = self.event(row).unwrap_or_else(|| self.until(|earth| earth.calamity()));
        self.finish(shape)
    }

    /// Rolls the Great Disaster, which may send to the primordial table.
    pub fn disaster(mut self) -> Upheaval {
        let shape = self.calamity().unwrap_or_else(|| {
            self.until(|earth| {
                let row = earth.roll_on("primordial event", &earth.rules.primordial.events);
                earth.event(row)
            })
        });
        self.finish(shape)
    }

    /// Builds the [`Upheaval`] from its kind and the recorded dice, with a fresh seed for placing it.
    fn finish(self, shape: Shape) -> Upheaval {
        Upheaval { shape, disaster: self.disaster, rolls: self.rolls, key: self.dice.dice.key() }
    }

    /// Repeats a roll until it gives an upheaval.
    /// Each table has a row that sends to the other. Once sent, that row is rolled again.
    fn until(&mut self, roll: impl Fn(&mut Self) -> Option<Shape>) -> Shape {
        loop {
            if let Some(shape) = roll(self) {
                return shape;
            }
        }
    }

    /// Rolls the details of a row of the primordial table. Returns `None` for the row that sends to the disaster table.
    fn event(&mut self, row: Primordial) -> Option<Shape> {
        Some(match row {
            Primordial::Mithral => Shape::Mithral,
            Primordial::Caverns => self.caverns(),
            Primordial::GoldVein => Shape::GoldVein([(); 2].map(|()| self.d("vein depth", DEPTHS))),
            Primordial::CaveComplex => Shape::CaveComplex,
            Primordial::River => self.river(),
            Primordial::Wyrm => Shape::Wyrm,
            Primordial::Disaster => return None,
        })
    }

    /// Rolls on the disaster table. A second river is an earthquake; the row that sends to the other table is `None`.
    fn calamity(&mut self) -> Option<Shape> {
        let row = match self.roll_on("disaster", &self.rules.disasters) {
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

    /// Rolls natural caves and their gems, until a fate cave or the most that the rules allow.
    fn caverns(&mut self) -> Shape {
        let rules = &self.rules.primordial;
        let mut caves = Vec::new();
        while (caves.len() as u32) < rules.most_caves && !matches!(caves.last(), Some((Cavern::Fate, _))) {
            let cavern = self.roll_on("cavern", &rules.caverns);
            let gems = if cavern == Cavern::Gems { rules.gems.with(|sides| self.d("gems", sides)) } else { 0 };
            caves.push((cavern, gems));
        }
        Shape::Caverns(caves)
    }

    /// Rolls a river's source and each stretch, until it surfaces or leaves the map.
    fn river(&mut self) -> Shape {
        let source = self.d("river source", DEPTHS);
        let (mut depth, mut reaches) = (source, Vec::new());
        while (1..=DEPTHS).contains(&depth) && reaches.len() < FINGERS_ACROSS {
            let reach = self.roll_on("river", &self.rules.primordial.river);
            depth = match reach {
                Reach::Down | Reach::Waterfall => depth + 1,
                Reach::Up => depth - 1,
                Reach::Level | Reach::Cave => depth,
            };
            reaches.push((reach, depth));
        }
        Shape::River(River { source, reaches })
    }

    /// Rolls on a table, records the dice, and returns the row.
    fn roll_on<T: Copy>(&mut self, name: &'static str, table: &Table<T>) -> T {
        *table.row(table.die().with(|sides| self.d(name, sides)))
    }

    /// Rolls one die, and records its sides and face.
    fn d(&mut self, name: &'static str, sides: u32) -> u32 {
        let face = self.dice.d(name, sides);
        self.rolls.push((sides, face));
        face
    }
}

/// Rolls one upheaval, triggers its event, and stocks the caves that it leaves with monsters and tokens.
pub fn upheave(world: &mut World, roll: fn(Earth) -> Upheaval) {
    let upheaval = world.resource_scope(|world, mut rng: Mut<RulesRng>| roll(Earth::new(world, &mut rng)));
    world.trigger(Happening::Upheaved(upheaval));
    world.flush();
    super::monsters::after_an_upheaval(world);
}
