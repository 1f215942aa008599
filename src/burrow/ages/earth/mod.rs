//! Rolls upheavals: the geological events of the Primordial Age, and the Great Disaster after the spiders.
//!
//! These rolls say what happens. The map then says where, with dice of its own.

#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::burrow::map::{DEPTH_BANDS, FINGERS_ACROSS};
use crate::burrow::model::rng::RulesRng;
use crate::burrow::model::upheaval::{RiverCourse, Upheaval, UpheavalKind};
use crate::burrow::{History, HistoryEvent};
use crate::content::{AgeRules, CavernKind, Disaster, PrimordialEvent, RiverSegment, Rulebook};
use crate::rules::RollTable;

/// Rolls one upheaval on the rulebook's tables, and records each die.
pub struct UpheavalRoller<'a> {
    rules: &'a AgeRules,
    dice: &'a mut RulesRng,
    has_a_river: bool,
    rolls: Vec<(u32, u32)>,
    disaster: Option<Disaster>,
}

impl<'a> UpheavalRoller<'a> {
    fn new(world: &'a World, dice: &'a mut RulesRng) -> Self {
        let is_a_river = |happening: &HistoryEvent| {
            matches!(happening, HistoryEvent::Upheaved(Upheaval { shape: UpheavalKind::River(_), .. }))
        };
        let has_a_river = world.resource::<History>().events().any(is_a_river);
        Self { rules: &world.resource::<Rulebook>().ages, dice, has_a_river, rolls: Vec::new(), disaster: None }
    }

    /// Rolls an upheaval of the Primordial Age, which may send to the disaster table.
    pub fn roll_primordial(mut self) -> Upheaval {
        let row = self.roll_on("primordial event", &self.rules.primordial.events);
        let shape = self
            .resolve_primordial_row(row)
            .unwrap_or_else(|| self.reroll_until_some(|earth| earth.roll_disaster_table()));
        self.finish(shape)
    }

    /// Rolls the Great Disaster, which may send to the primordial table.
    pub fn roll_disaster(mut self) -> Upheaval {
        let shape = self.roll_disaster_table().unwrap_or_else(|| {
            self.reroll_until_some(|earth| {
                let row = earth.roll_on("primordial event", &earth.rules.primordial.events);
                earth.resolve_primordial_row(row)
            })
        });
        self.finish(shape)
    }

    /// Rolls the details of a disaster that an omen has chosen.
    pub fn chosen_disaster(mut self, row: Disaster) -> Upheaval {
        let shape = self.resolve_disaster_row(row).expect("the rules offer only rows that are disasters");
        self.finish(shape)
    }

    /// Rolls the details of one row of the primordial table, which must not be the row that sends to the other.
    pub fn roll_event(mut self, row: PrimordialEvent) -> Upheaval {
        let shape = self.resolve_primordial_row(row).expect("the row is an upheaval");
        self.finish(shape)
    }

    /// Builds the [`Upheaval`] from its kind and the recorded dice, with a fresh seed for placing it.
    fn finish(self, shape: UpheavalKind) -> Upheaval {
        Upheaval { shape, disaster: self.disaster, rolls: self.rolls, key: self.dice.dice.next_u64() }
    }

    /// Repeats a roll until it gives an upheaval.
    /// Each table has a row that sends to the other. Once sent, that row is rolled again.
    fn reroll_until_some(&mut self, roll: impl Fn(&mut Self) -> Option<UpheavalKind>) -> UpheavalKind {
        loop {
            if let Some(shape) = roll(self) {
                return shape;
            }
        }
    }

    /// Rolls the details of a row of the primordial table. Returns `None` for the row that sends to the disaster table.
    fn resolve_primordial_row(&mut self, row: PrimordialEvent) -> Option<UpheavalKind> {
        Some(match row {
            PrimordialEvent::Mithral => UpheavalKind::Mithral,
            PrimordialEvent::Caverns => self.roll_caverns(),
            PrimordialEvent::GoldVein => {
                UpheavalKind::GoldVein([(); 2].map(|()| self.roll_die("vein depth", DEPTH_BANDS)))
            }
            PrimordialEvent::CaveComplex => UpheavalKind::CaveComplex,
            PrimordialEvent::River => self.roll_river(),
            PrimordialEvent::Wyrm => UpheavalKind::Wyrm,
            PrimordialEvent::Disaster => return None,
        })
    }

    /// Rolls on the disaster table. A second river is an earthquake; the row that sends to the other table is `None`.
    fn roll_disaster_table(&mut self) -> Option<UpheavalKind> {
        let row = match self.roll_on("disaster", &self.rules.disasters) {
            Disaster::River if self.has_a_river => Disaster::Earthquake,
            row => row,
        };
        self.resolve_disaster_row(row)
    }

    /// Rolls the details of a row of the disaster table. Returns `None` for the row that sends to the primordial table.
    fn resolve_disaster_row(&mut self, row: Disaster) -> Option<UpheavalKind> {
        self.disaster = Some(row);
        Some(match row {
            Disaster::Earthquake => UpheavalKind::Earthquake,
            Disaster::Volcano => UpheavalKind::Volcano,
            Disaster::River => self.roll_river(),
            Disaster::Plague => UpheavalKind::Plague,
            Disaster::FallenStar => UpheavalKind::FallenStar,
            Disaster::Primordial => return None,
        })
    }

    /// Rolls natural caves and their gems, until a fate cave or the most that the rules allow.
    fn roll_caverns(&mut self) -> UpheavalKind {
        let rules = &self.rules.primordial;
        let mut caves = Vec::new();
        while (caves.len() as u32) < rules.most_caves && !matches!(caves.last(), Some((CavernKind::Fate, _))) {
            let cavern = self.roll_on("cavern", &rules.caverns);
            let gems =
                if cavern == CavernKind::Gems { rules.gems.roll_with(|sides| self.roll_die("gems", sides)) } else { 0 };
            caves.push((cavern, gems));
        }
        UpheavalKind::Caverns(caves)
    }

    /// Rolls a river's source and each stretch, until it surfaces or leaves the map.
    fn roll_river(&mut self) -> UpheavalKind {
        let source = self.roll_die("river source", DEPTH_BANDS);
        let (mut depth, mut reaches) = (source, Vec::new());
        while (1..=DEPTH_BANDS).contains(&depth) && reaches.len() < FINGERS_ACROSS {
            let reach = self.roll_on("river", &self.rules.primordial.river);
            depth = match reach {
                RiverSegment::Down | RiverSegment::Waterfall => depth + 1,
                RiverSegment::Up => depth - 1,
                RiverSegment::Level | RiverSegment::Cave => depth,
            };
            reaches.push((reach, depth));
        }
        UpheavalKind::River(RiverCourse { source, reaches })
    }

    /// Rolls on a table, records the dice, and returns the row.
    fn roll_on<T: Copy>(&mut self, name: &'static str, table: &RollTable<T>) -> T {
        *table.row(table.die().roll_with(|sides| self.roll_die(name, sides)))
    }

    /// Rolls one die, and records its sides and face.
    fn roll_die(&mut self, name: &'static str, sides: u32) -> u32 {
        let face = self.dice.roll_die(name, sides);
        self.rolls.push((sides, face));
        face
    }
}

/// Rolls one upheaval, triggers its event, and stocks the caves that it leaves with monsters and tokens.
pub fn play_upheaval(world: &mut World, roll: impl FnOnce(UpheavalRoller) -> Upheaval) {
    let upheaval = world.resource_scope(|world, mut rng: Mut<RulesRng>| roll(UpheavalRoller::new(world, &mut rng)));
    world.trigger(HistoryEvent::Upheaved(upheaval));
    world.flush();
    super::monsters::apply_upheaval_effects(world);
}
