//! Resolves a fight between two monsters that meet. At least one dies.

use std::cmp::Ordering;

use bevy::prelude::*;

use super::ruin::{RuinEntities, trigger_monster_event};
use crate::burrow::model::monster::Monster;
use crate::burrow::model::monster_event::{MonsterEvent, MonsterFight, MonsterFightOutcome};
use crate::burrow::model::rng::RulesRng;
use crate::content::{MonsterKind, Rulebook};

/// Settles a fight between two monsters, by a web or by dice, and kills the losers. A green slime that wins splits.
pub fn resolve_monster_fight(
    In(entities): In<[Entity; 2]>,
    mut ruin: RuinEntities,
    mut rng: ResMut<RulesRng>,
    rulebook: Res<Rulebook>,
) {
    let monsters = entities.map(|entity| ruin.monster(entity).expect("both are alive"));
    let snarer = (0..2).find(|&one| ruin.is_on_own_web(&monsters[one]) && !monsters[1 - one].kind.is_spider());
    let dice = snarer.is_none().then(|| {
        monsters.each_ref().map(|monster| {
            let bonus = if monster.kind == MonsterKind::Queen { rulebook.spiders.queen_bonus } else { 0 };
            (rng.roll("fight", rulebook.ages.monsters.fight), bonus)
        })
    });
    let winner = dice.map_or(snarer, |[first, second]| match (first.0 + first.1).cmp(&(second.0 + second.1)) {
        Ordering::Greater => Some(0),
        Ordering::Less => Some(1),
        Ordering::Equal => None,
    });
    let verdict = match winner {
        Some(winner) if monsters[1 - winner].kind == MonsterKind::Ooze => MonsterFightOutcome::Dissolved(winner),
        Some(winner) => MonsterFightOutcome::Won(winner),
        None => MonsterFightOutcome::Tied,
    };
    (0..2).filter(|&one| verdict != MonsterFightOutcome::Won(one)).for_each(|one| ruin.kill(entities[one]));
    trigger_monster_event(
        &mut ruin.commands,
        MonsterEvent::Met(MonsterFight { monsters: monsters.clone(), dice, verdict }),
    );

    if let MonsterFightOutcome::Won(winner) = verdict
        && monsters[winner].kind == MonsterKind::GreenSlime
    {
        let id = ruin.new_monster(MonsterKind::GreenSlime, Vec2::ZERO).id;
        let monster = Monster { id, at: monsters[1 - winner].at, ..monsters[winner].clone() };
        ruin.spawn_monster(monster.clone());
        trigger_monster_event(&mut ruin.commands, MonsterEvent::Multiplied { monster });
    }
}
