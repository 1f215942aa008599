//! Reads and changes the monsters, tokens and traces of the ruin. The other files add each group's rules to [`Ruin`].

use bevy::prelude::*;

use crate::burrow::map::BurrowMap;
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::monster::{
    CarriedTokens, LootToken, Monster, MonsterId, MonsterTrace, TokenCarriedBy, TokenKind, TraceKind,
};
use crate::burrow::model::monster_event::{GroupChange, MonsterEvent};
use crate::burrow::model::rng::{CosmeticRng, RulesRng};
use crate::burrow::model::room::NextIds;
use crate::content::{MonsterKind, MonsterRole, MonsterRules, Rulebook};
use crate::rules::{Dice, RollTable};

/// The distance in tiles within which two monsters meet, or one picks up a token.
pub const CONTACT_DISTANCE: f32 = 5.0;

/// The world, as the monsters' rules see it. Each change takes effect at once, since the next step depends on it.
pub struct Ruin<'w>(pub &'w mut World);

impl Ruin<'_> {
    pub fn map(&self) -> &BurrowMap {
        self.0.resource()
    }

    pub fn rules(&self) -> &MonsterRules {
        &self.0.resource::<Rulebook>().ages.monsters
    }

    pub fn rng(&mut self) -> Mut<'_, RulesRng> {
        self.0.resource_mut()
    }

    /// Rolls on one of the rules' tables, and returns the roll and its row.
    pub fn roll_on<T: Copy>(&mut self, name: &'static str, table: impl Fn(&MonsterRules) -> &RollTable<T>) -> (u32, T) {
        let die = table(self.rules()).die();
        let roll = self.rng().roll(name, die);
        (roll, *table(self.rules()).row(roll))
    }

    /// Runs a search of the map, with the dice that pick places and ways.
    pub fn search<T>(&mut self, search: impl FnOnce(&BurrowMap, &mut Dice) -> T) -> T {
        self.0.resource_scope(|world, mut dice: Mut<CosmeticRng>| search(world.resource(), &mut dice))
    }

    /// Triggers a [`MonsterEvent`] as a [`HistoryEvent`], so that it is recorded.
    pub fn report(&mut self, event: MonsterEvent) {
        self.0.trigger(HistoryEvent::InTheRuin(event));
        self.0.flush();
    }

    /// Reports a group's changes, if there are any.
    pub fn report_changes(&mut self, group: Entity, changes: Vec<GroupChange>) {
        if !changes.is_empty() {
            self.report(MonsterEvent::Changed { monster: self.monster(group), changes });
        }
    }

    pub fn is_alive(&self, entity: Entity) -> bool {
        self.0.get::<Monster>(entity).is_some()
    }

    /// A copy of a living monster.
    pub fn monster(&self, entity: Entity) -> Monster {
        self.0.get::<Monster>(entity).expect("it is alive").clone()
    }

    pub fn monster_mut(&mut self, entity: Entity) -> Mut<'_, Monster> {
        self.0.get_mut(entity).expect("it is alive")
    }

    /// Every living monster, in order of arrival.
    pub fn all_monsters(&mut self) -> Vec<(Entity, Monster)> {
        let mut monsters = self.0.query::<(Entity, &Monster)>();
        let sorted = monsters.iter(self.0).sort_by_key::<&Monster, _>(|monster| monster.id);
        sorted.map(|(entity, monster)| (entity, monster.clone())).collect()
    }

    /// Every living monster that is not a wanderer, in order of arrival.
    pub fn groups(&mut self) -> Vec<(Entity, Monster)> {
        self.all_monsters().into_iter().filter(|(_, monster)| monster.role() != MonsterRole::Wanderer).collect()
    }

    /// The group with most loot, and the earliest on a tie.
    pub fn richest_group(&mut self) -> Option<Entity> {
        self.groups().into_iter().map(|(group, _)| group).rev().max_by_key(|&group| self.loot(group))
    }

    /// Every token, with whoever carries it, oldest first.
    pub fn all_tokens(&mut self) -> Vec<(Entity, LootToken, Option<Entity>)> {
        let mut tokens = self.0.query::<(Entity, &LootToken, Option<&TokenCarriedBy>)>();
        let sorted = tokens.iter(self.0).sort_by_key::<&LootToken, _>(|token| token.number);
        sorted.map(|(entity, token, by)| (entity, *token, by.map(|by| by.0))).collect()
    }

    /// Where each token lies that nobody carries, oldest first.
    pub fn loose_token_places(&mut self) -> Vec<Vec2> {
        self.all_tokens().into_iter().filter(|(.., by)| by.is_none()).map(|(_, token, _)| token.at).collect()
    }

    /// The tokens that a monster carries, in the order in which it got them.
    pub fn tokens_of(&self, monster: Entity) -> Vec<(Entity, TokenKind)> {
        let carried = self.0.get::<CarriedTokens>(monster).into_iter().flat_map(|tokens| tokens.iter());
        carried.filter_map(|token| Some((token, self.0.get::<LootToken>(token)?.kind))).collect()
    }

    /// How many tokens a monster carries.
    pub fn loot(&self, monster: Entity) -> u32 {
        self.tokens_of(monster).len() as u32
    }

    /// Gives a monster each loose token whose place is wanted, and returns their kinds.
    pub fn take_loose_tokens(&mut self, monster: Entity, is_wanted: impl Fn(Vec2) -> bool) -> Vec<TokenKind> {
        let found = self.all_tokens().into_iter().filter(|(_, token, by)| by.is_none() && is_wanted(token.at));
        let take = |(entity, token, _): (Entity, LootToken, _)| {
            self.0.entity_mut(entity).insert(TokenCarriedBy(monster));
            token.kind
        };
        found.map(take).collect()
    }

    /// Uses up one of a monster's tokens, if it has one that is not a spiders' treasure or an artifact.
    pub fn spend_loot(&mut self, monster: Entity) -> bool {
        let is_plain = |kind: &TokenKind| !matches!(kind, TokenKind::Treasure(_) | TokenKind::Artifact);
        self.tokens_of(monster)
            .into_iter()
            .find(|(_, kind)| is_plain(kind))
            .is_some_and(|(token, _)| self.0.despawn(token))
    }

    /// Gives a monster so many new tokens of plain loot.
    pub fn give_loot(&mut self, monster: Entity, count: u32) {
        let at = self.monster(monster).at;
        (0..count).for_each(|_| _ = self.spawn_token(TokenKind::Loot, at).insert(TokenCarriedBy(monster)));
    }

    /// Puts a carried token down.
    pub fn drop_token(&mut self, token: Entity, at: Vec2) {
        self.0.entity_mut(token).remove::<TokenCarriedBy>().get_mut::<LootToken>().expect("it is a token").at = at;
    }

    /// Every web, trail and monument.
    pub fn traces(&mut self) -> Vec<TraceKind> {
        self.0.query::<&MonsterTrace>().iter(self.0).map(|trace| trace.kind.clone()).collect()
    }

    /// Whether a monster stands on a web that it spun.
    pub fn is_on_own_web(&mut self, monster: &Monster) -> bool {
        self.traces().contains(&TraceKind::Web { owner: monster.id, at: monster.at })
    }

    /// Creates a lone [`Monster`] with the next id, without spawning it.
    pub fn new_monster(&mut self, kind: MonsterKind, at: Vec2) -> Monster {
        Monster {
            id: MonsterId(self.next_id()),
            kind,
            name: format!("the {}", kind.name()),
            spider: None,
            is_extraplanar: false,
            at,
            population: 1,
            territory: default(),
        }
    }

    /// Inserts a [`Monster`] on an existing entity, and gives it the token that a wanderer of its kind starts with.
    pub fn insert_monster(&mut self, entity: Entity, monster: Monster) {
        let has_loot = matches!(monster.kind, MonsterKind::GiantSpider | MonsterKind::Wizard | MonsterKind::Mimic);
        self.0.entity_mut(entity).insert(monster);
        self.give_loot(entity, has_loot.into());
    }

    /// Spawns a monster, with the token that a wanderer of its kind starts with.
    pub fn spawn_monster(&mut self, monster: Monster) -> Entity {
        let entity = self.0.spawn_empty().id();
        self.insert_monster(entity, monster);
        entity
    }

    /// Spawns a token at a position.
    pub fn spawn_token(&mut self, kind: TokenKind, at: Vec2) -> EntityWorldMut<'_> {
        let number = self.next_id();
        self.0.spawn(LootToken { number, kind, at })
    }

    /// Spawns a web, a slime trail or a monument.
    pub fn spawn_trace(&mut self, kind: TraceKind) {
        let number = self.next_id();
        self.0.spawn(MonsterTrace { number, kind });
    }

    /// Despawns a monster, and drops its tokens where it died.
    pub fn kill(&mut self, entity: Entity) {
        let at = self.monster(entity).at;
        self.tokens_of(entity).into_iter().for_each(|(token, _)| self.drop_token(token, at));
        self.0.despawn(entity);
    }

    /// Takes the next id from the counter that monsters, tokens and traces share.
    fn next_id(&mut self) -> u32 {
        let mut ids = self.0.resource_mut::<NextIds>();
        ids.ruin += 1;
        ids.ruin - 1
    }
}
