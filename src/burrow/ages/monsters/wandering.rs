//! Each monster's year: it may wander, a spider may web her spot, and the Queen hunts.

use bevy::prelude::*;

use super::meeting::meet;
use super::ruin::{NEAR, Ruin, tell};
use super::settling::perish;
use crate::burrow::map::{FINGER, Page};
use crate::burrow::model::doing::{Doing, Purpose};
use crate::burrow::model::monster::{CarriedBy, TraceKind};
use crate::burrow::model::rng::{Fancy, RulesRng};
use crate::content::{MonsterKind, Rulebook};
use crate::rules::geometry::path_length;

/// Queues each monster's turn for the year, eldest first. Mimics and wyrms do nothing.
pub fn take_turns(mut ruin: Ruin) {
    for (entity, monster) in ruin.everyone() {
        match monster.kind {
            MonsterKind::Mimic | MonsterKind::Wyrm => {}
            MonsterKind::Queen => ruin.commands.run_system_cached_with(prey_on_the_ruin, entity),
            _ => ruin.commands.run_system_cached_with(wander, entity),
        }
    }
}

/// Rolls whether a monster wanders this year, and moves it if so. A spider that stays put spins a web.
fn wander(
    In(entity): In<Entity>,
    mut ruin: Ruin,
    (mut rng, mut fancy): (ResMut<RulesRng>, ResMut<Fancy>),
    (page, rulebook): (Res<Page>, Res<Rulebook>),
) {
    let Some(monster) = ruin.monster(entity) else { return };
    let wanders = rulebook.ages.monsters.wanders;
    let roll = rng.d("wandering", wanders.sides);
    if roll <= wanders.faces {
        let way = if monster.kind == MonsterKind::Ankheg { Page::bore_from } else { Page::ramble };
        ruin.commands
            .run_system_cached_with(go, (entity, way(&page, monster.at, &mut fancy), Purpose::Wandering(roll)));
    } else if monster.kind.is_spider() {
        ruin.commands.run_system_cached_with(web_her_spot, entity);
    }
}

/// Moves the Queen to the nearest monster within a [`FINGER`] by tunnel, else to a token as near, else spins a web.
fn prey_on_the_ruin(In(entity): In<Entity>, mut ruin: Ruin, page: Res<Page>) {
    let Some(queen) = ruin.monster(entity) else { return };
    let way_to_the_nearest = |places: Vec<Vec2>| {
        let ways = places
            .into_iter()
            .filter(|place| place.distance(queen.at) <= FINGER)
            .filter_map(|place| page.prowl(queen.at, place));
        ways.filter(|way| path_length(way) <= FINGER).min_by(|a, b| path_length(a).total_cmp(&path_length(b)))
    };
    let others = ruin.everyone().into_iter().filter(|(other, _)| *other != entity).map(|(_, other)| other.at);
    let tokens = ruin.loose_tokens().into_iter().map(|(_, token)| token.at);
    if let Some(way) = way_to_the_nearest(others.collect()) {
        ruin.commands.run_system_cached_with(go, (entity, way, Purpose::Hunting));
    } else if let Some(way) = way_to_the_nearest(tokens.collect()) {
        ruin.commands.run_system_cached_with(go, (entity, way, Purpose::Gathering));
    } else {
        ruin.commands.run_system_cached_with(web_her_spot, entity);
    }
}

/// Leaves a web where a spider stands, unless she has one there already.
fn web_her_spot(In(entity): In<Entity>, mut ruin: Ruin) {
    if let Some(monster) = ruin.monster(entity).filter(|monster| !ruin.is_on_her_web(monster)) {
        ruin.leave(TraceKind::Web { owner: monster.id, at: monster.at });
        tell(&mut ruin.commands, Doing::Webbed { monster });
    }
}

/// Moves a monster along a path, taking the tokens that it passes. It stops to die at a hazard or to fight a monster.
fn go(In((entity, mut path, purpose)): In<(Entity, Vec<Vec2>, Purpose)>, mut ruin: Ruin, page: Res<Page>) {
    let mut others = ruin.everyone();
    // One that it is walking away from, such as its own other half, is not met.
    others.retain(|(other, monster)| {
        *other != entity && (purpose == Purpose::Hunting || monster.at.distance(path[0]) >= NEAR)
    });
    let met_at =
        |point: Vec2| others.iter().find(|(_, other)| other.at.distance(point) < NEAR).map(|(other, _)| *other);
    let stop = path.iter().skip(1).position(|&point| page.hazard_at(point).is_some() || met_at(point).is_some());
    path.truncate(stop.map_or(path.len(), |stop| stop + 2));
    let end = path[path.len() - 1];

    let mut monster = ruin.monsters.get_mut(entity).expect("it is alive").1;
    monster.at = end;
    let monster = monster.clone();
    let mut passed = ruin.loose_tokens();
    passed.retain(|(_, token)| {
        monster.kind != MonsterKind::GreenSlime && path.iter().any(|point| point.distance(token.at) < NEAR)
    });
    for (token, _) in &passed {
        ruin.commands.entity(*token).insert(CarriedBy(entity));
    }
    if monster.kind == MonsterKind::GiantSlug {
        ruin.leave(TraceKind::Slime(path.clone()));
    }
    tell(
        &mut ruin.commands,
        Doing::Went { monster, path, purpose, took: passed.iter().map(|(_, token)| token.kind).collect() },
    );

    if let Some(hazard) = page.hazard_at(end) {
        ruin.commands.run_system_cached_with(perish, (entity, hazard));
    } else if let Some(other) = met_at(end) {
        ruin.commands.run_system_cached_with(meet, [entity, other]);
    }
}
