//! Rolls each organ's creatures, treasures and wreck on the stocking tables.

use serde::{Deserialize, Serialize};

use crate::content::{
    AirQuality, CreatureId, Encounter, GuardKind, MonsterRow, OrganKind, Phrase, Rulebook, Stocking, TreasureKind,
    WreckKind,
};
use crate::rules::Dice;

/// The creatures, treasures and wreck rolled for one organ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OrganContents {
    pub stocking: Stocking,
    pub wreck: Option<Wreck>,
    /// All but the squatters, who are listed with their treasure.
    pub creatures: Vec<StockedGroup>,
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
pub struct StockedGroup {
    pub species: CreatureId,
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
    pub guard: Option<GuardKind>,
    pub squatter: Option<StockedGroup>,
    pub in_wreck: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Phrase>,
}

/// Rolls the creatures, treasures and wreck for an organ of this kind.
pub fn roll_organ_contents(organ: OrganKind, rulebook: &Rulebook, dice: &mut Dice) -> OrganContents {
    let rules = &rulebook.leviathan;
    let stocking = *rules.stocking.roll(dice);
    let mut contents = OrganContents { stocking, wreck: None, creatures: Vec::new(), treasures: Vec::new() };
    let mut stocker = ContentsRoller { organ, rulebook, dice, in_wreck: false };
    match stocking {
        Stocking::Empty => {}
        Stocking::Monster => contents.creatures.push(stocker.roll_monster()),
        Stocking::Treasure => contents.treasures.push(stocker.roll_treasure(false)),
        Stocking::GuardedTreasure => contents.treasures.push(stocker.roll_treasure(true)),
    }
    for resident in rules.residents.iter().filter(|resident| resident.organ == organ) {
        contents.creatures.push(StockedGroup { species: resident.species, count: 1, dead: false, in_wreck: false });
    }
    if let Some(rule) = rules.wrecks.iter().find(|rule| rule.organ == organ)
        && stocker.dice.chance(rule.chance)
    {
        stocker.in_wreck = true;
        let treasures = stocker.dice.roll(rule.treasures);
        contents.wreck = Some(Wreck { kind: rule.kind, treasures, rooms: treasures + 1 });
        contents.treasures.extend((0..treasures).map(|_| stocker.roll_treasure(rule.guarded)));
        contents.creatures.extend(rule.monster.then(|| stocker.roll_monster()));
    }
    contents
}

/// Rolls monsters and treasures for one organ, or for the wreck in it.
struct ContentsRoller<'a> {
    organ: OrganKind,
    rulebook: &'a Rulebook,
    dice: &'a mut Dice,
    in_wreck: bool,
}

impl ContentsRoller<'_> {
    /// Rolls a group on the monster table, which may be a dead version of another row.
    fn roll_monster(&mut self) -> StockedGroup {
        let table = &self.rulebook.leviathan.monsters;
        let mut row = *table.roll(self.dice);
        let mut dead = false;
        loop {
            match row {
                MonsterRow::Living(encounter) => return self.roll_group(encounter, dead),
                MonsterRow::Dead { dead_version } => (row, dead) = (*table.row(self.dice.roll(dead_version)), true),
            }
        }
    }

    /// Rolls an encounter's group size. Air breathers in an airless organ are dead.
    fn roll_group(&mut self, Encounter { species, count }: Encounter, dead: bool) -> StockedGroup {
        let drowned = self.rulebook.leviathan.air(self.organ) == AirQuality::None
            && self.rulebook.bestiary[&species].breathes_air;
        StockedGroup { species, count: self.dice.roll(count), dead: dead || drowned, in_wreck: self.in_wreck }
    }

    /// Rolls a treasure, and its guard if `guarded`.
    fn roll_treasure(&mut self, guarded: bool) -> Treasure {
        let rules = &self.rulebook.leviathan;
        let row = *rules.treasures.roll(self.dice);
        let gold = self.dice.roll(row.gold);
        let guard = guarded.then(|| *rules.guards.roll(self.dice));
        let squatter = (guard == Some(GuardKind::Squatter)).then(|| *rules.squatters.roll(self.dice));
        let squatter = squatter.map(|encounter| self.roll_group(encounter, false));
        Treasure { kind: row.kind, gold, weight: row.weight, guard, squatter, in_wreck: self.in_wreck, name: row.name }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rolls an organ's contents with loaded dice.
    fn contents_from_rolls(organ: OrganKind, faces: &[u32]) -> OrganContents {
        roll_organ_contents(organ, Rulebook::standard(), &mut Dice::with_forced_faces(faces))
    }

    #[test]
    fn a_dead_version_is_a_d5_on_the_same_table() {
        let worms = StockedGroup { species: CreatureId("giant_tapeworm"), count: 3, dead: true, in_wreck: false };
        assert_eq!(contents_from_rolls(OrganKind::Throat, &[6, 6, 2, 3]).creatures, [worms]);
    }

    #[test]
    fn air_breathers_in_a_veins_are_dead() {
        let dead = |organ, row| contents_from_rolls(organ, &[6, row]).creatures[0].dead;
        assert_eq!([1, 2, 3, 4, 5].map(|row| dead(OrganKind::Veins, row)), [true, false, false, false, true]);
        assert!(!dead(OrganKind::Gills, 1));
    }

    #[test]
    fn hearts_and_egg_cavities_hold_their_own_even_when_empty() {
        assert_eq!(contents_from_rolls(OrganKind::Heart, &[1]).creatures[0].species, CreatureId::HEART);
        assert_eq!(contents_from_rolls(OrganKind::EggCavity, &[5]).creatures[0].species, CreatureId::FETUS);
    }

    #[test]
    fn a_ruined_ship_has_guarded_treasures_and_a_monster_and_a_ship_has_neither() {
        let ruin = contents_from_rolls(OrganKind::Bowels, &[1, 33, 4]);
        assert_eq!(ruin.wreck, Some(Wreck { kind: WreckKind::RuinedShip, treasures: 5, rooms: 6 }));
        assert_eq!((ruin.treasures.iter().filter(|each| each.guard.is_some()).count(), ruin.creatures.len()), (5, 1));

        let ship = contents_from_rolls(OrganKind::Stomach, &[1, 25, 1]);
        assert_eq!(ship.wreck, Some(Wreck { kind: WreckKind::Ship, treasures: 2, rooms: 3 }));
        assert!(ship.creatures.is_empty() && ship.treasures.iter().all(|each| each.guard.is_none()));
        assert_eq!(contents_from_rolls(OrganKind::Stomach, &[1, 26]).wreck, None);
    }
}
