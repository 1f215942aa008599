//! Each monster's year: it may wander, a spider may web her spot, and the Queen hunts.

use bevy::prelude::*;

use super::fight::resolve_monster_fight;
use super::ruin::{CONTACT_DISTANCE, RuinEntities, trigger_monster_event};
use super::stocking::kill_by_hazard;
use crate::burrow::map::{BurrowMap, FINGER};
use crate::burrow::model::monster::{TokenCarriedBy, TraceKind};
use crate::burrow::model::monster_event::{MonsterEvent, MovePurpose};
use crate::burrow::model::rng::{CosmeticRng, RulesRng};
use crate::content::{MonsterKind, Rulebook};
use crate::rules::geometry::path_length;

/// Queues each monster's turn for the year, eldest first. Mimics and wyrms do nothing.
pub fn queue_monster_turns(mut ruin: RuinEntities) {
    for (entity, monster) in ruin.all_monsters() {
        match monster.kind {
            MonsterKind::Mimic | MonsterKind::Wyrm => {}
            MonsterKind::Queen => ruin.commands.run_system_cached_with(play_queen_turn, entity),
            _ => ruin.commands.run_system_cached_with(wander, entity),
        }
    }
}

/// Rolls whether a monster wanders this year, and moves it if so. A spider that stays put spins a web.
fn wander(
    In(entity): In<Entity>,
    mut ruin: RuinEntities,
    (mut rng, mut fancy): (ResMut<RulesRng>, ResMut<CosmeticRng>),
    (page, rulebook): (Res<BurrowMap>, Res<Rulebook>),
) {
    let Some(monster) = ruin.monster(entity) else { return };
    let wanders = rulebook.ages.monsters.wanders;
    let roll = rng.roll_die("wandering", wanders.sides);
    if roll <= wanders.faces {
        let way = if monster.kind == MonsterKind::Ankheg {
            BurrowMap::random_digging_path
        } else {
            BurrowMap::random_walk_path
        };
        ruin.commands.run_system_cached_with(
            move_monster,
            (entity, way(&page, monster.at, &mut fancy), MovePurpose::Wandering(roll)),
        );
    } else if monster.kind.is_spider() {
        ruin.commands.run_system_cached_with(spin_web, entity);
    }
}

/// Moves the Queen to the nearest monster within a [`FINGER`] by tunnel, else to a token as near, else spins a web.
fn play_queen_turn(In(entity): In<Entity>, mut ruin: RuinEntities, page: Res<BurrowMap>) {
    let Some(queen) = ruin.monster(entity) else { return };
    let way_to_the_nearest = |places: Vec<Vec2>| {
        let ways = places
            .into_iter()
            .filter(|place| place.distance(queen.at) <= FINGER)
            .filter_map(|place| page.monster_path(queen.at, place));
        ways.filter(|way| path_length(way) <= FINGER).min_by(|a, b| path_length(a).total_cmp(&path_length(b)))
    };
    let others = ruin.all_monsters().into_iter().filter(|(other, _)| *other != entity).map(|(_, other)| other.at);
    let tokens = ruin.loose_tokens().into_iter().map(|(_, token)| token.at);
    if let Some(way) = way_to_the_nearest(others.collect()) {
        ruin.commands.run_system_cached_with(move_monster, (entity, way, MovePurpose::Hunting));
    } else if let Some(way) = way_to_the_nearest(tokens.collect()) {
        ruin.commands.run_system_cached_with(move_monster, (entity, way, MovePurpose::Gathering));
    } else {
        ruin.commands.run_system_cached_with(spin_web, entity);
    }
}

/// Leaves a web where a spider stands, unless she has one there already.
fn spin_web(In(entity): In<Entity>, mut ruin: RuinEntities) {
    if let Some(monster) = ruin.monster(entity).filter(|monster| !ruin.is_on_own_web(monster)) {
        ruin.spawn_trace(TraceKind::Web { owner: monster.id, at: monster.at });
        trigger_monster_event(&mut ruin.commands, MonsterEvent::Webbed { monster });
    }
}

/// Moves a monster along a path, taking the tokens that it passes. It stops to die at a hazard or to fight a monster.
fn move_monster(
    In((entity, mut path, purpose)): In<(Entity, Vec<Vec2>, MovePurpose)>,
    mut ruin: RuinEntities,
    page: Res<BurrowMap>,
) {
    let mut others = ruin.all_monsters();
    // One that it is walking away from, such as its own other half, is not met.
    others.retain(|(other, monster)| {
        *other != entity && (purpose == MovePurpose::Hunting || monster.at.distance(path[0]) >= CONTACT_DISTANCE)
    });
    let met_at = |point: Vec2| {
        others.iter().find(|(_, other)| other.at.distance(point) < CONTACT_DISTANCE).map(|(other, _)| *other)
    };
    let stop = path.iter().skip(1).position(|&point| page.hazard_at(point).is_some() || met_at(point).is_some());
    path.truncate(stop.map_or(path.len(), |stop| stop + 2));
    let end = path[path.len() - 1];

    let mut monster = ruin.monsters.get_mut(entity).expect("it is alive").1;
    monster.at = end;
    let monster = monster.clone();
    let mut passed = ruin.loose_tokens();
    passed.retain(|(_, token)| {
        monster.kind != MonsterKind::GreenSlime && path.iter().any(|point| point.distance(token.at) < CONTACT_DISTANCE)
    });
    for (token, _) in &passed {
        ruin.commands.entity(*token).insert(TokenCarriedBy(entity));
    }
    if monster.kind == MonsterKind::GiantSlug {
        ruin.spawn_trace(TraceKind::Slime(path.clone()));
    }
    trigger_monster_event(
        &mut ruin.commands,
        MonsterEvent::Went { monster, path, purpose, took: passed.iter().map(|(_, token)| token.kind).collect() },
    );

    if let Some(hazard) = page.hazard_at(end) {
        ruin.commands.run_system_cached_with(kill_by_hazard, (entity, hazard));
    } else if let Some(other) = met_at(end) {
        ruin.commands.run_system_cached_with(resolve_monster_fight, [entity, other]);
    }
}
