//! How any monster moves: what it can reach, what it picks up on the way, whom it meets, and how it leaves.

use bevy::prelude::*;

use super::Ruin;
use super::ruin::CONTACT_DISTANCE;
use crate::burrow::BurrowState;
use crate::burrow::map::{FINGER, Geology};
use crate::burrow::model::monster::{Monster, TokenKind, TraceKind};
use crate::burrow::model::monster_event::{MonsterEvent, MovePurpose};
use crate::content::{MonsterKind, MonsterRole};

/// How far from the way in one who leaves for the sea is followed, in tiles.
const SEAWARD_WALK: f32 = 1.5 * FINGER;

/// Whether two monsters are on one side: bands of one kind, or the castle and those who fight for it.
pub(super) fn are_allies(a: &Monster, b: &Monster) -> bool {
    let is_lawful = |it: &Monster| matches!(it.role(), MonsterRole::Castle | MonsterRole::Adventurers);
    a.id == b.id || a.kind == b.kind && a.kind.is_band() || is_lawful(a) && is_lawful(b)
}

impl Ruin<'_> {
    /// The monsters that are not a monster's allies and are within `reach` tiles by tunnel, the nearest first.
    pub(super) fn foes_within(&mut self, entity: Entity, reach: f32) -> Vec<Entity> {
        let monster = self.monster(entity);
        let distances = self.map().distances_from(&[monster.at], reach);
        let foes = self.all_monsters().into_iter().filter(|(_, other)| !are_allies(&monster, other));
        let mut near = Vec::from_iter(foes.filter_map(|(foe, other)| Some((foe, distances.to(other.front())?))));
        near.sort_by(|a, b| a.1.total_cmp(&b.1));
        near.into_iter().map(|(foe, _)| foe).collect()
    }

    /// Sends a monster to fight another. It fights whichever foe it meets first.
    pub(super) fn attack(&mut self, attacker: Entity, target: Entity) {
        let (from, to) = (self.monster(attacker).at, self.monster(target).front());
        if from.distance(to) < CONTACT_DISTANCE {
            self.resolve_conflict([attacker, target]);
        } else if let Some(path) = self.map().monster_path(from, to) {
            self.move_along(attacker, path, MovePurpose::Hunting);
        }
    }

    /// Moves a monster along a path, taking the tokens that it passes. It stops to die at a hazard or to fight a foe.
    pub(super) fn move_along(&mut self, entity: Entity, mut path: Vec<Vec2>, purpose: MovePurpose) {
        let (mover, mut foes) = (self.monster(entity), self.all_monsters());
        // One that it is walking away from, such as its own other half, is not met. Nor is any by one in retreat.
        foes.retain(|(_, other)| {
            !are_allies(&mover, other)
                && other.front().distance(path[0]) >= CONTACT_DISTANCE
                && purpose != MovePurpose::Retreating
        });
        let met_at = |point: Vec2| foes.iter().find(|(_, foe)| foe.front().distance(point) < CONTACT_DISTANCE);
        let stop =
            path.iter().skip(1).position(|&point| self.map().hazard_at(point).is_some() || met_at(point).is_some());
        path.truncate(stop.map_or(path.len(), |stop| stop + 2));
        let end = path[path.len() - 1];

        self.monster_mut(entity).at = end;
        let gathers = mover.kind != MonsterKind::GreenSlime && purpose != MovePurpose::Retreating;
        let took =
            self.take_loose_tokens(entity, |at| gathers && path.iter().any(|it| it.distance(at) < CONTACT_DISTANCE));
        if mover.kind == MonsterKind::GiantSlug {
            self.spawn_trace(TraceKind::Slime(path.clone()));
        }
        if matches!(purpose, MovePurpose::Spreading | MovePurpose::Digging) {
            self.monster_mut(entity).territory.posts.extend(path.iter().rev().step_by(6).rev());
        }
        self.report(MonsterEvent::Went { monster: self.monster(entity), path, purpose, took });

        if let Some(hazard) = self.map().hazard_at(end) {
            self.kill_by_hazard(entity, hazard);
        } else if let Some(&(foe, _)) = met_at(end) {
            self.resolve_conflict([entity, foe]);
        }
    }

    /// Moves a monster `length` tiles along the tunnels, whichever way.
    pub(super) fn walk_at_random(&mut self, entity: Entity, length: f32, purpose: MovePurpose) {
        let from = self.monster(entity).at;
        let path = self.search(|map, dice| map.random_walk_path(from, length, dice));
        self.move_along(entity, path, purpose);
    }

    /// Takes a monster and all that it carries out of the world, by the forest and towards the sea.
    pub(super) fn leave_for_the_sea(&mut self, entity: Entity) {
        let side = Geology::of(&self.0.resource::<BurrowState>().seed).sea_side;
        let carried = self.tokens_of(entity);
        carried.iter().for_each(|&(token, _)| _ = self.0.despawn(token));
        self.leave(entity, self.map().forest_floor(side * SEAWARD_WALK), carried);
    }

    /// Despawns a monster, and reports that it went to `to` with what it `carried`.
    pub(super) fn leave(&mut self, entity: Entity, to: Vec2, carried: Vec<(Entity, TokenKind)>) {
        let monster = self.monster(entity);
        let path = self.map().monster_path(monster.at, to).unwrap_or(vec![monster.at, monster.at.with_y(to.y), to]);
        self.0.despawn(entity);
        self.report(MonsterEvent::Left { monster, path, carried: carried.into_iter().map(|(_, kind)| kind).collect() });
    }
}
