//! Resolves a conflict between two monsters or groups: a die each, plus population.

use bevy::prelude::*;

use super::Ruin;
use crate::burrow::map::{BEAD, HALF_FINGER, THUMB};
use crate::burrow::model::monster::{Monster, TokenCarriedBy, TokenKind};
use crate::burrow::model::monster_event::{MonsterEvent, MonsterFight, MonsterFightOutcome, MovePurpose};
use crate::content::MonsterKind;
use crate::content::MonsterRole::{Adventurers, Alpha, Breeders, Castle, Delvers, Temple, Wanderer};

/// The margin by which delvers kill an alpha predator.
const DELVERS_KILLING_MARGIN: u32 = 4;
/// The margin by which adventurers kill.
const ADVENTURERS_KILLING_MARGIN: u32 = 2;

/// What the loser of a conflict suffers.
#[derive(Clone, Copy, Default)]
struct Defeat {
    loses_one: bool,
    /// The winner takes one piece of its loot.
    is_robbed: bool,
    /// It drops one piece of loot, unless that is taken, and moves off so many tiles.
    retreats: Option<f32>,
}

impl Defeat {
    /// What a loser suffers from this winner, who won by `margin`. `has_loot` is true of a loser with any.
    fn of(winner: &Monster, loser: &Monster, margin: u32, has_loot: bool) -> Self {
        let loses_one = Self { loses_one: true, ..default() };
        let dies_when_beaten = matches!(loser.role(), Wanderer | Breeders | Castle);
        match (winner.role(), loser.role()) {
            (Alpha, Alpha) => loses_one,
            (Delvers, Alpha) if margin >= DELVERS_KILLING_MARGIN => Self { is_robbed: true, ..loses_one },
            (Delvers, Alpha) => Self { is_robbed: true, retreats: Some(THUMB), ..default() },
            (Adventurers, _) if margin >= ADVENTURERS_KILLING_MARGIN => loses_one,
            (role, Alpha) => Self { is_robbed: role == Breeders, retreats: Some(HALF_FINGER), ..default() },
            (Adventurers, role) => Self { loses_one: role == Breeders, ..default() },
            (Alpha, _) if has_loot && !dies_when_beaten => Self { is_robbed: true, ..default() },
            (Breeders, _) => Self { is_robbed: true, loses_one: dies_when_beaten || !has_loot, ..default() },
            _ => loses_one,
        }
    }
}

impl Ruin<'_> {
    /// Settles a conflict, by a web or by dice. The first is the one who came.
    pub(super) fn resolve_conflict(&mut self, sides: [Entity; 2]) {
        let monsters = sides.map(|side| self.monster(side));
        let snarer = (0..2).find(|&one| self.is_on_own_web(&monsters[one]) && !monsters[1 - one].kind.is_spider());
        let fight = self.rules().fight;
        let dice =
            snarer.is_none().then(|| sides.map(|side| (self.rng().roll("fight", fight), self.conflict_bonus(side))));
        let totals = dice.map(|dice| dice.map(|(roll, bonus)| roll + bonus));
        let winner = totals.map_or(snarer, |[first, second]| (first != second).then_some(usize::from(second > first)));
        let Some(winner) = winner else {
            let verdict = self.apply_tie(sides);
            return self.report(MonsterEvent::Met(MonsterFight { monsters, dice, verdict }));
        };

        let (victor, loser) = (sides[winner], sides[1 - winner]);
        let defeat = totals.map_or(Defeat { loses_one: true, ..default() }, |[first, second]| {
            Defeat::of(&monsters[winner], &monsters[1 - winner], first.abs_diff(second), self.loot(loser) > 0)
        });
        let verdict = self.apply_defeat(sides, winner, defeat);
        self.report(MonsterEvent::Met(MonsterFight { monsters: monsters.clone(), dice, verdict }));
        if let Some(distance) = defeat.retreats {
            self.walk_at_random(loser, distance, MovePurpose::Retreating);
        } else if defeat.loses_one && monsters[winner].kind == MonsterKind::GreenSlime && self.is_alive(victor) {
            let half = self.new_monster(MonsterKind::GreenSlime, monsters[1 - winner].front());
            let monster = Monster { id: half.id, at: half.at, ..self.monster(victor) };
            self.spawn_monster(monster.clone());
            self.report(MonsterEvent::Multiplied { monster });
        }
    }

    /// What a side adds to its roll: its population, an alpha's bonus, and 1 for an artifact. A building counts as one.
    fn conflict_bonus(&self, side: Entity) -> u32 {
        let monster = self.monster(side);
        let artifact = self.tokens_of(side).iter().any(|(_, kind)| *kind == TokenKind::Artifact);
        let strength = match monster.role() {
            Castle => 1,
            Alpha => monster.population + self.rules().alpha_bonus,
            _ => monster.population,
        };
        strength + u32::from(artifact)
    }

    /// Applies a tie. It costs each side one if either is breeders, or if both fight as wanderers.
    fn apply_tie(&mut self, sides: [Entity; 2]) -> MonsterFightOutcome {
        let roles = sides.map(|side| self.monster(side).role());
        if !roles.contains(&Breeders) && !roles.iter().all(|role| matches!(role, Wanderer | Castle)) {
            return MonsterFightOutcome::Standoff;
        }
        match sides.map(|side| self.lose_one(side)) {
            [true, true] => MonsterFightOutcome::Tied,
            [false, false] => MonsterFightOutcome::Bloodied,
            [is_first_dead, _] => MonsterFightOutcome::Won(is_first_dead.into()),
        }
    }

    /// Applies all of a defeat but the retreat. `winner` is an index into `sides`.
    fn apply_defeat(&mut self, sides: [Entity; 2], winner: usize, defeat: Defeat) -> MonsterFightOutcome {
        let (victor, loser) = (sides[winner], sides[1 - winner]);
        let (beaten, token) = (self.monster(loser), self.tokens_of(loser).last().map(|&(token, _)| token));
        match token {
            Some(token) if defeat.is_robbed => _ = self.0.entity_mut(token).insert(TokenCarriedBy(victor)),
            Some(token) if defeat.retreats.is_some() => self.drop_token(token, beaten.at),
            _ => {}
        }
        if beaten.role() == Breeders {
            self.monster_mut(loser).territory.reach = (beaten.territory.reach - BEAD).max(BEAD);
        }
        let converts = defeat.loses_one && self.monster(victor).role() == Temple;
        self.monster_mut(victor).population += u32::from(converts);
        let is_dead = defeat.loses_one && self.lose_one(loser);
        match () {
            () if converts => MonsterFightOutcome::Converted(winner),
            () if is_dead && beaten.kind == MonsterKind::Ooze && self.lose_one(victor) => {
                MonsterFightOutcome::Dissolved(winner)
            }
            () if is_dead => MonsterFightOutcome::Won(winner),
            () if defeat.loses_one => MonsterFightOutcome::Wounded(winner),
            () if defeat.retreats.is_some() => MonsterFightOutcome::DrivenOff(winner),
            () if defeat.is_robbed => MonsterFightOutcome::Robbed(winner),
            () => MonsterFightOutcome::Standoff,
        }
    }

    /// Takes one from a monster's population, and a farm from the castle. Returns whether that was the last.
    fn lose_one(&mut self, side: Entity) -> bool {
        self.monster_mut(side).population -= 1;
        let monster = self.monster(side);
        if monster.population == 0 {
            self.kill(side);
        } else if monster.role() == Castle {
            self.lay_out_farms(side);
        }
        monster.population == 0
    }
}
