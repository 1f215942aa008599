//! Reads and changes the monsters, tokens and traces of the ruin.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::burrow::model::doing::Doing;
use crate::burrow::model::happening::Happening;
use crate::burrow::model::monster::{CarriedBy, Monster, MonsterId, Token, TokenKind, Trace, TraceKind};
use crate::burrow::model::room::Numbering;
use crate::content::MonsterKind;

/// The distance in tiles within which two monsters meet, or one picks up a token.
pub const NEAR: f32 = 5.0;

/// System parameter for reading, spawning and killing the monsters, tokens and traces on the map.
#[derive(SystemParam)]
pub struct Ruin<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub monsters: Query<'w, 's, (Entity, &'static mut Monster)>,
    tokens: Query<'w, 's, (Entity, &'static mut Token, Option<&'static CarriedBy>)>,
    traces: Query<'w, 's, &'static Trace>,
    numbering: ResMut<'w, Numbering>,
}

impl Ruin<'_, '_> {
    /// A copy of an entity's [`Monster`], if it is alive.
    pub fn monster(&self, entity: Entity) -> Option<Monster> {
        self.monsters.get(entity).ok().map(|(_, monster)| monster.clone())
    }

    /// Every living monster, eldest first.
    pub fn everyone(&self) -> Vec<(Entity, Monster)> {
        let sorted = self.monsters.iter().sort_by_key::<&Monster, _>(|monster| monster.id);
        sorted.map(|(entity, monster)| (entity, monster.clone())).collect()
    }

    /// The tokens that nobody carries, oldest first.
    pub fn loose_tokens(&self) -> Vec<(Entity, Token)> {
        let sorted = self.tokens.iter().sort_by_key::<&Token, _>(|token| token.number);
        sorted.filter(|(.., by)| by.is_none()).map(|(entity, token, _)| (entity, *token)).collect()
    }

    /// Whether a monster stands on a web that it spun.
    pub fn is_on_her_web(&self, monster: &Monster) -> bool {
        let hers = TraceKind::Web { owner: monster.id, at: monster.at };
        self.traces.iter().any(|trace| trace.kind == hers)
    }

    /// Creates a [`Monster`] with the next id, without spawning it.
    pub fn make(&mut self, kind: MonsterKind, at: Vec2) -> Monster {
        Monster {
            id: MonsterId(self.number()),
            kind,
            name: format!("the {}", kind.name()),
            spider: None,
            is_extraplanar: false,
            at,
        }
    }

    /// Inserts a [`Monster`] on an existing entity, and gives it the token that its kind starts with.
    pub fn embody(&mut self, entity: Entity, monster: Monster) {
        if matches!(monster.kind, MonsterKind::GiantSpider | MonsterKind::Wizard | MonsterKind::Mimic) {
            self.token(TokenKind::Loot, monster.at).insert(CarriedBy(entity));
        }
        self.commands.entity(entity).insert(monster);
    }

    /// Spawns a monster, with the token that its kind starts with.
    pub fn spawn(&mut self, monster: Monster) -> Entity {
        let entity = self.commands.spawn_empty().id();
        self.embody(entity, monster);
        entity
    }

    /// Spawns a token at a position.
    pub fn token(&mut self, kind: TokenKind, at: Vec2) -> EntityCommands<'_> {
        let number = self.number();
        self.commands.spawn(Token { number, kind, at })
    }

    /// Spawns a web or a slime trail.
    pub fn leave(&mut self, kind: TraceKind) {
        let number = self.number();
        self.commands.spawn(Trace { number, kind });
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
    fn number(&mut self) -> u32 {
        self.numbering.ruin += 1;
        self.numbering.ruin - 1
    }
}

/// Triggers a [`MonsterEvent`] as a [`HistoryEvent`], so that it is recorded.
pub fn tell(commands: &mut Commands, doing: Doing) {
    commands.trigger(Happening::InTheRuin(doing));
}
