//! What both elder peoples do: build halls, store loot, and leave.

use bevy::prelude::*;

use crate::burrow::ages::earth::play_upheaval;
use crate::burrow::ages::monsters::Ruin;
use crate::burrow::map::{BurrowMap, hall_size};
use crate::burrow::model::elder_event::{ElderDeed, ElderEnding, ElderEvent, HallSite};
use crate::burrow::model::monster::TokenKind;
use crate::burrow::model::rng::RulesRng;
use crate::burrow::{BurrowState, HistoryEvent};
use crate::content::{ElderPeople, ElderRules, ElderWork, HallKind, PrimordialEvent, Rulebook};
use crate::rules::Dice;

/// An elder people's realm while its age is being played.
pub(super) struct ElderHold<'w> {
    world: &'w mut World,
    pub rules: ElderRules,
    people: ElderPeople,
    pub year: u32,
    pub population: u32,
    /// Decides where things are dug, and no rule.
    dice: Dice,
    /// The rows of the table of works that have been built.
    built: Vec<HallKind>,
    /// Where each piece of loot is kept.
    loot: Vec<Vec2>,
}

impl<'w> ElderHold<'w> {
    pub fn new(world: &'w mut World, people: ElderPeople) -> Self {
        let rules = world.resource::<Rulebook>().ages.elders.clone();
        let dice = world.resource::<BurrowState>().seed.dice("elder halls");
        Self { world, rules, people, year: 1, population: 0, dice, built: Vec::new(), loot: Vec::new() }
    }

    pub fn map(&self) -> &BurrowMap {
        self.world.resource()
    }

    pub fn rng(&mut self) -> Mut<'_, RulesRng> {
        self.world.resource_mut()
    }

    /// Runs a search of the map, with the dice that place things.
    pub fn search<T>(&mut self, search: impl FnOnce(&BurrowMap, &mut Dice) -> T) -> T {
        search(self.world.resource(), &mut self.dice)
    }

    /// Plays a primordial event that brings ore, if the map has none.
    pub fn add_ore_if_none(&mut self, event: PrimordialEvent) {
        if self.map().ore_points().is_empty() {
            play_upheaval(self.world, |earth| earth.roll_event(event));
        }
    }

    /// Triggers an event of this people's.
    pub fn report(&mut self, deed: ElderDeed) {
        let Self { people, year, population, .. } = *self;
        self.world.trigger(HistoryEvent::Elders(ElderEvent { people, year, population, deed }));
        self.world.flush();
    }

    /// Builds at a site, with so many pieces of loot in it, and returns its middle.
    pub fn build(&mut self, kind: HallKind, site: HallSite, loot: u32) -> Vec2 {
        let centre = site.centre();
        self.loot.extend((0..loot).map(|_| centre));
        self.report(ElderDeed::Built(kind, site));
        centre
    }

    /// Builds a room as near `aim` as it fits, and returns its middle.
    pub fn build_near(&mut self, kind: HallKind, aim: Vec2, loot: u32) -> Option<Vec2> {
        let (people, size) = (self.people, hall_size(kind)?);
        let site = self.search(|map, dice| map.find_hall_near(people, size, aim, dice))?;
        Some(self.build(kind, site, loot))
    }

    /// Builds a room on the first of `points` that is free and in reach, and returns its middle.
    pub fn build_on(&mut self, kind: HallKind, points: &[Vec2]) -> Option<Vec2> {
        let (people, size) = (self.people, hall_size(kind)?);
        let site = self.search(|map, dice| map.find_hall_on(people, size, points, dice))?;
        Some(self.build(kind, site, 0))
    }

    /// Digs a tunnel `length` tiles down from a point, or up if that is negative, and returns its end.
    pub fn dig_shaft(&mut self, kind: HallKind, from: Vec2, length: f32) -> Vec2 {
        let people = self.people;
        let site = self.search(|map, dice| map.find_shaft(people, from, length, dice));
        self.build(kind, site, 0)
    }

    /// Takes the first of `works` that the population reaches and that has not been built.
    pub fn next_work(&mut self, works: &[ElderWork]) -> Option<ElderWork> {
        let work = *works.iter().find(|work| work.population <= self.population && !self.built.contains(&work.hall))?;
        self.built.push(work.hall);
        Some(work)
    }

    /// Ends the age. Some of the loot stays where it was kept.
    pub fn abandon(mut self, ending: ElderEnding) {
        let chance = self.rules.leaves_loot;
        for at in std::mem::take(&mut self.loot) {
            if self.rng().chance("loot left", chance) {
                Ruin(self.world).spawn_token(TokenKind::Loot, at);
            }
        }
        self.report(ElderDeed::Ended(ending));
    }
}
