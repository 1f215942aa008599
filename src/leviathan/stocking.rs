//! Rolls each organ's creatures, treasures and wreck on the stocking tables.

use serde::{Deserialize, Serialize};

use crate::content::{
    Air, Encounter, Guard, MonsterRow, OrganKind, Rulebook, Species, Stocking, TreasureKind, WreckKind,
};
use crate::rules::Dice;

/// The creatures, treasures and wreck rolled for one organ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    pub stocking: Stocking,
    pub wreck: Option<Wreck>,
    /// All but the squatters, who are listed with their treasure.
    pub creatures: Vec<Band>,
    pub treasures: Vec<Treasure>,
}

/// A shipwreck rolled for an organ, with how many treasures and rooms it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wreck {
    pub kind: WreckKind,
    pub treasures: u32,
    pub rooms: u32,
}

/// A group of creatures of one species, as rolled on the stocking tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Band {
    pub species: Species,
    pub count: u32,
    pub dead: bool,
    pub in_wreck: bool,
}

/// A treasure as rolled on the stocking tables, with whatever guards it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Treasure {
    pub kind: TreasureKind,
    pub gold: u32,
    pub weight: u32,
    pub guard: Option<Guard>,
    pub squatter: Option<Band>,
    pub in_wreck: bool,
}

/// Rolls the creatures, treasures and wreck for an organ of this kind.
pub fn stock(organ: OrganKind, rulebook: &Rulebook, dice: &mut Dice) -> Contents {
    let rules = &rulebook.leviathan;
    let stocking = *rules.stocking.roll(dice);
    let mut contents = Contents { stocking, wreck: None, creatures: Vec::new(), treasures: Vec::new() };
    let mut stocker = Stocker { organ, rulebook, dice, in_wreck: false };
    match stocking {
        Stocking::Empty => {}
        Stocking::Monster => contents.creatures.push(stocker.monster()),
        Stocking::Treasure => contents.treasures.push(stocker.treasure(false)),
        Stocking::GuardedTreasure => contents.treasures.push(stocker.treasure(true)),
    }
    for resident in rules.residents.iter().filter(|resident| resident.organ == organ) {
        contents.creatures.push(Band { species: resident.species, count: 1, dead: false, in_wreck: false });
    }
    if let Some(rule) = rules.wrecks.iter().find(|rule| rule.organ == organ)
        && stocker.dice.chance(rule.chance)
    {
        stocker.in_wreck = true;
        let treasures = stocker.dice.roll(rule.treasures);
        contents.wreck = Some(Wreck { kind: rule.kind, treasures, rooms: treasures + 1 });
        contents.treasures.extend((0..treasures).map(|_| stocker.treasure(rule.guarded)));
        contents.creatures.extend(rule.monster.then(|| stocker.monster()));
    }
    contents
}

/// Rolls monsters and treasures for one organ, or for the wreck in it.
struct Stocker<'a> {
    organ: OrganKind,
    rulebook: &'a Rulebook,
    dice: &'a mut Dice,
    in_wreck: bool,
}

impl Stocker<'_> {
    /// Rolls a group on the monster table, which may be a dead version of another row.
    fn monster(&mut self) -> Band {
        let table = &self.rulebook.leviathan.monsters;
        let mut row = *table.roll(self.dice);
        let mut dead = false;
        loop {
            match row {
                MonsterRow::Living(encounter) => return self.band(encounter, dead),
                MonsterRow::Dead { dead_version } => (row, dead) = (*table.row(self.dice.roll(dead_version)), true),
            }
        }
    }

    /// Rolls an encounter's group size. Air breathers in an airless organ are dead.
    fn band(&mut self, Encounter { species, count }: Encounter, dead: bool) -> Band {
        let drowned =
            self.rulebook.leviathan.air(self.organ) == Air::None && self.rulebook.bestiary[&species].breathes_air;
        Band { species, count: self.dice.roll(count), dead: dead || drowned, in_wreck: self.in_wreck }
    }

    /// Rolls a treasure, and its guard if `guarded`.
    fn treasure(&mut self, guarded: bool) -> Treasure {
        let rules = &self.rulebook.leviathan;
        let row = *rules.treasures.roll(self.dice);
        let gold = self.dice.roll(row.gold);
        let guard = guarded.then(|| *rules.guards.roll(self.dice));
        let squatter = (guard == Some(Guard::Squatter)).then(|| *rules.squatters.roll(self.dice));
        let squatter = squatter.map(|encounter| self.band(encounter, false));
        Treasure { kind: row.kind, gold, weight: row.weight, guard, squatter, in_wreck: self.in_wreck }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rolls an organ's contents with loaded dice.
    fn stocked(organ: OrganKind, faces: &[u32]) -> Contents {
        stock(organ, Rulebook::standard(), &mut Dice::loaded(faces))
    }

    #[test]
    fn a_dead_version_is_a_d5_on_the_same_table() {
        let worms = Band { species: Species("giant_tapeworm"), count: 3, dead: true, in_wreck: false };
        assert_eq!(stocked(OrganKind::Throat, &[6, 6, 2, 3]).creatures, [worms]);
    }

    #[test]
    fn air_breathers_in_a_veins_are_dead() {
        let dead = |organ, row| stocked(organ, &[6, row]).creatures[0].dead;
        assert_eq!([1, 2, 3, 4, 5].map(|row| dead(OrganKind::Veins, row)), [true, false, false, false, true]);
        assert!(!dead(OrganKind::Gills, 1));
    }

    #[test]
    fn hearts_and_egg_cavities_hold_their_own_even_when_empty() {
        assert_eq!(stocked(OrganKind::Heart, &[1]).creatures[0].species, Species::HEART);
        assert_eq!(stocked(OrganKind::EggCavity, &[5]).creatures[0].species, Species::FETUS);
    }

    #[test]
    fn a_ruined_ship_has_guarded_treasures_and_a_monster_and_a_ship_has_neither() {
        let ruin = stocked(OrganKind::Bowels, &[1, 33, 4]);
        assert_eq!(ruin.wreck, Some(Wreck { kind: WreckKind::RuinedShip, treasures: 5, rooms: 6 }));
        assert_eq!((ruin.treasures.iter().filter(|each| each.guard.is_some()).count(), ruin.creatures.len()), (5, 1));

        let ship = stocked(OrganKind::Stomach, &[1, 25, 1]);
        assert_eq!(ship.wreck, Some(Wreck { kind: WreckKind::Ship, treasures: 2, rooms: 3 }));
        assert!(ship.creatures.is_empty() && ship.treasures.iter().all(|each| each.guard.is_none()));
        assert_eq!(stocked(OrganKind::Stomach, &[1, 26]).wreck, None);
    }
}
