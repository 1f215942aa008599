//! Checks that the rules agree with each other, so that every roll ends and every beast has a way out.

use pathfinding::prelude::strongly_connected_components;

use super::HouseRulesError;
use crate::content::ages::{Disaster, PrimordialEvent};
use crate::content::attacks::AttackStyle;
use crate::content::creatures::{CreatureId, Habit};
use crate::content::features::FeatureDef;
use crate::content::leviathan::OrganKind::*;
use crate::content::leviathan::{LeviathanRules, MonsterRow, OrganKind, WreckKind};
use crate::content::monsters::{MonsterKind, MonsterRole};
use crate::content::relics::{FORM_FAMILIES, RelicForm};
use crate::content::rulebook::Rulebook;
use crate::rules::RollTable;

/// The eight organs that every Leviathan has.
const STANDARD_ORGANS: [OrganKind; 8] = [Mouth, Throat, Stomach, Bowels, Gills, Lungs, Heart, Veins];

/// Iterates over the result of each row of a table.
fn results<T>(table: &RollTable<T>) -> impl Iterator<Item = &T> {
    table.rows().map(|(_, result)| result)
}

/// Checks the conditions that must hold between rules, and reports the first that does not.
pub(super) fn check(rulebook: &Rulebook) -> Result<(), HouseRulesError> {
    let Rulebook { ages, alarm, features, guardians, leviathan, bestiary, play, spoils, .. } = rulebook;
    let mut organs = leviathan.organs.clone();
    organs.sort();
    let is_living = |face: u32| matches!(leviathan.monsters.row(face), MonsterRow::Living(_));
    let ends_alive = |row: &MonsterRow| match row {
        MonsterRow::Dead { dead_version } => (dead_version.min_total()..=dead_version.max_total()).all(is_living),
        MonsterRow::Living(_) => true,
    };
    let can_be_rolled = |species: CreatureId| !matches!(species, CreatureId::SPIDER | CreatureId::HEART);
    let is_rollable = |row: &MonsterRow| !matches!(row, MonsterRow::Living(row) if !can_be_rolled(row.species));
    let is_peaceful = |species: &CreatureId| bestiary[species].has_habit(Habit::Peaceful);
    let has_a_power = |form: RelicForm| rulebook.thread.powers.values().any(|power| power.forms.contains(&form.key()));
    let waves = alarm.levels_of_defence.iter().flat_map(|level| results(&level.waves));
    let are_all = |kinds: &RollTable<MonsterKind>, role: MonsterRole| {
        results(kinds).all(|kind| kind.role() == role && *kind != MonsterKind::Queen)
    };
    let traits = rulebook.voyage.ages.iter().flat_map(|age| age.traits.iter().map(|it| &it.twist).chain([&age.twist]));
    let twists = traits.chain(rulebook.vows.values().map(|vow| &vow.twist));
    let unrolled = "cannot hold a spider or a sea_beast_heart";

    #[rustfmt::skip]
    let needs = [
        ("ages.disasters", results(&ages.disasters).any(|row| *row != Disaster::Primordial), "needs a row that is not primordial"),
        ("ages.primordial.events", results(&ages.primordial.events).any(|row| *row != PrimordialEvent::Disaster), "needs a row that is not a disaster"),
        ("ages.monsters.kinds", are_all(&ages.monsters.kinds, MonsterRole::Wanderer), "can hold only wanderers: no queen, and no group"),
        ("ages.monsters.delvers.kinds", are_all(&ages.monsters.delvers.kinds, MonsterRole::Delvers), "can hold only delvers"),
        ("ages.monsters.breeders.kinds", are_all(&ages.monsters.breeders.kinds, MonsterRole::Breeders), "can hold only breeders"),
        ("ages.monsters.alphas.kinds", are_all(&ages.monsters.alphas.kinds, MonsterRole::Alpha), "can hold only alpha predators, and no queen"),
        ("ages.monsters.castle.kinds", are_all(&ages.monsters.castle.kinds, MonsterRole::Castle), "can hold only a castle"),
        ("ages.monsters.temple.kinds", are_all(&ages.monsters.temple.kinds, MonsterRole::Temple), "can hold only cultists"),
        ("ages.monsters.adventurers.kinds", are_all(&ages.monsters.adventurers.kinds, MonsterRole::Adventurers), "can hold only adventurers or soldiers"),
        ("patron.disasters", rulebook.patron.disasters.iter().all(|row| !matches!(row.disaster, Disaster::Primordial | Disaster::River)), "cannot offer primordial or a river"),
        ("shades", [rulebook.shades.ways.len(), rulebook.shades.weaknesses.len()].iter().all(|rows| *rows > 0), "needs a row of ways and a row of weaknesses"),
        ("shades.ways", rulebook.shades.ways.iter().filter_map(|way| way.summons).all(|row| can_be_rolled(row.species)), unrolled),
        ("voyage.ages", !rulebook.voyage.ages.is_empty() && rulebook.voyage.ages.iter().all(|age| age.traits.len() > 1), "needs a row, and two traits in each"),
        ("voyage.ages", twists.filter_map(|twist| twist.at_the_wall).all(|row| can_be_rolled(row.species)), unrolled),
        ("leviathan.organs", organs == STANDARD_ORGANS, "must list each of the standard eight once"),
        ("leviathan.passages", passages_connect_all_organs(leviathan), "must join two of the eight each, no pair twice, and lead from every organ to every other"),
        ("leviathan.extra_organ", results(&leviathan.extra_organ).all(|row| !matches!(row, Mouth | Throat | Stomach | Lungs)), "cannot add a mouth, throat, stomach or lungs"),
        ("leviathan.monsters", results(&leviathan.monsters).all(ends_alive), "a dead_version must always roll a living row"),
        ("leviathan.monsters", results(&leviathan.monsters).all(is_rollable), unrolled),
        ("leviathan.squatters", results(&leviathan.squatters).all(|row| can_be_rolled(row.species)), unrolled),
        ("leviathan.wanderers", results(&leviathan.wanderers).all(|row| can_be_rolled(row.species)), unrolled),
        ("leviathan.wanderers", results(&leviathan.wanderers).any(|row| !is_peaceful(&row.species)), "needs a row that is not peaceful, to be a claimant"),
        ("leviathan.residents", leviathan.residents.iter().all(|row| can_be_rolled(row.species) || (row.organ, row.species) == (Heart, CreatureId::HEART)), "cannot hold a spider, or a sea_beast_heart outside a heart"),
        ("leviathan.wrecks", leviathan.wrecks.iter().all(|row| matches!((row.organ, row.kind), (Stomach, WreckKind::Ship) | (Bowels, WreckKind::RuinedShip))), "a ship fits only a stomach, and a ruined_ship only a bowels"),
        ("bestiary", bestiary.keys().all(|species| !is_peaceful(species) || matches!(*species, CreatureId::NINGEN | CreatureId::SPIDER)), "only the ningen and the spider can be peaceful"),
        ("bestiary.sea_beast_heart.fighting.style", bestiary[&CreatureId::HEART].fighting.style == AttackStyle::None, "must be none"),
        ("spoils.arms", !spoils.arms.is_empty(), "needs at least one row"),
        ("spoils.arms", spoils.arms.iter().all(|arm| std::ptr::eq(arm, rulebook.arm(arm.id))), "cannot give two rows one id"),
        ("trades", rulebook.trades.values().all(|trade| std::ptr::eq(&trade.arm, rulebook.arm(trade.arm.id))), "each arm needs an id of its own"),
        ("thread.powers", FORM_FAMILIES.concat().into_iter().all(has_a_power), "must list every form of relic"),
        ("attacks", rulebook.attacks.values().all(|attack| attack.style != AttackStyle::None), "cannot have the style none"),
        ("bestiary.sea_beast_heart.phases", bestiary[&CreatureId::HEART].phases.is_empty(), "must be empty"),
        ("play.nerves.by_organ", play.nerves.by_organ.values().all(|hazard| rulebook.hazards.contains_key(hazard)), "must name entries of hazards"),
        ("features", features.values().flat_map(FeatureDef::encounters).all(|row| can_be_rolled(row.species)), unrolled),
        ("features", features.values().all(|feature| !feature.rewards.is_empty()), "each needs a reward"),
        ("guardians", guardians.values().flat_map(|it| &it.stages).filter_map(|it| it.summons).map(|row| row.species).chain(guardians.values().map(|it| it.species)).all(can_be_rolled), unrolled),
        ("alarm", waves.chain([&alarm.convulsions.chaser, &alarm.convulsions.at_the_wall]).all(|row| can_be_rolled(row.species)), unrolled),
        ("play.organs.flood", play.organs.flood.rounds <= play.organs.flood.every, "rounds cannot be more than every"),
        ("play.organs.wind", play.organs.wind.rounds <= play.organs.wind.every, "rounds cannot be more than every"),
    ];
    needs
        .into_iter()
        .find(|(_, holds, _)| !holds)
        .map_or(Ok(()), |(key, _, cause)| Err(HouseRulesError::at(key, cause)))
}

/// Whether the passages lead from every standard organ to every other, and join no pair twice.
fn passages_connect_all_organs(rules: &LeviathanRules) -> bool {
    let mut pairs: Vec<_> =
        rules.passages.iter().map(|each| (each.from.min(each.to), each.from.max(each.to))).collect();
    pairs.sort();
    let onward = |&organ: &OrganKind| {
        let ways = rules
            .passages
            .iter()
            .flat_map(|each| [Some((each.from, each.to)), (!each.one_way).then_some((each.to, each.from))]);
        ways.flatten().filter(move |(from, _)| *from == organ).map(|(_, to)| to)
    };
    pairs.iter().all(|(a, b)| a != b && STANDARD_ORGANS.contains(b))
        && pairs.windows(2).all(|two| two[0] != two[1])
        && strongly_connected_components(&STANDARD_ORGANS, onward).len() == 1
}
