//! Reads and changes the monsters, tokens and traces of the ruin.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::monster::{
    LootToken, Monster, MonsterId, MonsterTrace, TokenCarriedBy, TokenKind, TraceKind,
};
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::model::room::NextIds;
use crate::content::MonsterKind;

/// The distance in tiles within which two monsters meet, or one picks up a token.
pub const CONTACT_DISTANCE: f32 = 5.0;

/// System parameter for reading, spawning and killing the monsters, tokens and traces on the map.
#[derive(SystemParam)]
pub struct RuinEntities<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub monsters: Query<'w, 's, (Entity, &'static mut Monster)>,
    tokens: Query<'w, 's, (Entity, &'static mut LootToken, Option<&'static TokenCarriedBy>)>,
    traces: Query<'w, 's, &'static MonsterTrace>,
    numbering: ResMut<'w, NextIds>,
}

impl RuinEntities<'_, '_> {
    /// A copy of an entity's [`Monster`], if it is alive.
    pub fn monster(&self, entity: Entity) -> Option<Monster> {
        self.monsters.get(entity).ok().map(|(_, monster)| monster.clone())
    }

    /// Every living monster, eldest first.
    pub fn all_monsters(&self) -> Vec<(Entity, Monster)> {
        let sorted = self.monsters.iter().sort_by_key::<&Monster, _>(|monster| monster.id);
        sorted.map(|(entity, monster)| (entity, monster.clone())).collect()
    }

    /// The tokens that nobody carries, oldest first.
    pub fn loose_tokens(&self) -> Vec<(Entity, LootToken)> {
        let sorted = self.tokens.iter().sort_by_key::<&LootToken, _>(|token| token.number);
        sorted.filter(|(.., by)| by.is_none()).map(|(entity, token, _)| (entity, *token)).collect()
    }

    /// Whether a monster stands on a web that it spun.
    pub fn is_on_own_web(&self, monster: &Monster) -> bool {
        let hers = TraceKind::Web { owner: monster.id, at: monster.at };
        self.traces.iter().any(|trace| trace.kind == hers)
    }

    /// Creates a [`Monster`] with the next id, without spawning it.
    pub fn new_monster(&mut self, kind: MonsterKind, at: Vec2) -> Monster {
        Monster {
            id: MonsterId(self.next_id()),
            kind,
            name: format!("the {}", kind.name()),
            spider: None,
            is_extraplanar: false,
            at,
        }
    }

    /// Inserts a [`Monster`] on an existing entity, and gives it the token that its kind starts with.
    pub fn insert_monster(&mut self, entity: Entity, monster: Monster) {
        if matches!(monster.kind, MonsterKind::GiantSpider | MonsterKind::Wizard | MonsterKind::Mimic) {
            self.spawn_token(TokenKind::Loot, monster.at).insert(TokenCarriedBy(entity));
        }
        self.commands.entity(entity).insert(monster);
    }

    /// Spawns a monster, with the token that its kind starts with.
    pub fn spawn_monster(&mut self, monster: Monster) -> Entity {
        let entity = self.commands.spawn_empty().id();
        self.insert_monster(entity, monster);
        entity
    }

    /// Spawns a token at a position.
    pub fn spawn_token(&mut self, kind: TokenKind, at: Vec2) -> EntityCommands<'_> {
        let number = self.next_id();
        self.commands.spawn(LootToken { number, kind, at })
    }

    /// Spawns a web or a slime trail.
    pub fn spawn_trace(&mut self, kind: TraceKind) {
        let number = self.next_id();
        self.commands.spawn(MonsterTrace { number, kind });
    }

    /// Despawns a monster, and drops its tokens where it died.
    pub fn kill(&mut self, entity: Entity) {
        let at = self.monsters.get(entity).expect("it is alive").1.at;
        for (_, mut token, _) in self.tokens.iter_mut().filter(|(.., by)| by.is_some_and(|by| by.0 == entity)) {
            token.at = at;
        }
        self.commands.entity(entity).despawn();
    }

    /// Takes the next id from the counter that monsters, tokens and traces share.
    fn next_id(&mut self) -> u32 {
        self.numbering.ruin += 1;
        self.numbering.ruin - 1
    }
}

/// Triggers a [`MonsterEvent`] as a [`HistoryEvent`], so that it is recorded.
pub fn trigger_monster_event(commands: &mut Commands, doing: MonsterEvent) {
    commands.trigger(HistoryEvent::InTheRuin(doing));
}
