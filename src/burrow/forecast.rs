//! Estimates odds by playing the spiders' own rules forward from what the watcher can see, with other dice.

use bevy::prelude::*;

use super::ages::spiders::founding::GivenNames;
use super::ages::spiders::{self, run_season_rules};
use super::model::BurrowEntity;
use super::model::calendar::{BurrowState, Date, Era};
use super::model::history_event::HistoryEvent;
use super::model::larder::{IsRoyalLarder, LarderOf};
use super::model::patron_event::PatronEvent;
use super::model::rng::{CosmeticRng, RulesRng};
use super::model::room::{NextIds, RoomKind};
use super::model::spider::{LivesIn, Queen, Spider, SpiderId};
use super::patronage::{self, Favour, PatronView, Patronage};
use crate::content::Rulebook;
use crate::rules::{Dice, despawn_all};

/// One way that the coming seasons could go.
#[derive(Resource, Clone, Default)]
pub struct Future {
    /// How the prophecy and the omens stand at its end.
    pub patronage: Patronage,
    /// Each spider who dies, and when.
    pub deaths: Vec<(SpiderId, Date)>,
    /// When each Queen is crowned.
    pub crownings: Vec<Date>,
    pub treasures_made: u32,
}

/// A scratch world in which futures are played.
pub struct Forecaster(World);

impl Forecaster {
    pub fn new(rulebook: &Rulebook) -> Self {
        let mut app = App::new();
        app.insert_resource(rulebook.clone())
            .add_plugins((patronage::plugin, spiders::plugin))
            .add_observer(note_event);
        Self(std::mem::take(app.world_mut()))
    }

    /// Plays up to `seasons` on from a view. Futures with the same `key` begin with the same dice.
    pub fn play(&mut self, view: &PatronView, seasons: u32, key: u64) -> Future {
        let world = &mut self.0;
        spawn_burrow(world, view, key);
        for _ in 0..seasons {
            pass_on_favour(world);
            run_season_rules(world);
            let mut state = world.resource_mut::<BurrowState>();
            if state.ending.is_some() {
                break;
            }
            state.date.0 += 1;
        }
        world.clear_trackers();
        let patronage = std::mem::take(&mut *world.resource_mut::<Patronage>());
        Future { patronage, ..std::mem::take(&mut *world.resource_mut::<Future>()) }
    }
}

/// Replaces the scratch world's burrow with the one in a view.
fn spawn_burrow(world: &mut World, view: &PatronView, key: u64) {
    despawn_all::<BurrowEntity>(world);
    let mut rooms = Vec::new();
    for state in &view.census.rooms {
        let room = world.spawn(state.room.clone()).id();
        if let Some(larder) = &state.larder {
            let mut larder = world.spawn((larder.clone(), LarderOf(room)));
            if state.room.kind == RoomKind::RoyalLarder {
                larder.insert(IsRoyalLarder);
            }
        }
        rooms.push(room);
    }
    for state in &view.census.spiders {
        let mut spider = world.spawn((state.spider.clone(), LivesIn(rooms[state.lair.0 as usize])));
        if state.is_queen {
            spider.insert(Queen);
        }
    }
    let (seed, name) = (key.into(), String::new());
    world.insert_resource(BurrowState { seed, name, date: view.next, ending: None, era: Era::Spiders, is_over: false });
    world.insert_resource(RulesRng::new(Dice::new(key)));
    world.insert_resource(CosmeticRng(Dice::new(!key)));
    world.insert_resource(NextIds::after_rooms(rooms.len() as u32));
    world.insert_resource(GivenNames(vec![String::new(); view.patronage.families.spiders_ever()]));
    world.insert_resource(view.patronage.clone());
    world.insert_resource(Future::default());
    world.flush();
}

/// Gives a dead favourite's place to her eldest daughter, or else to her killer, or else to the eldest spider.
fn pass_on_favour(world: &mut World) {
    let Favour::Vacant { dead, killer } = world.resource::<Patronage>().favour else { return };
    let claim = |spider: &&Spider| (spider.mother != Some(dead), killer != Some(spider.id), spider.id);
    if let Some(heir) = world.query::<&Spider>().iter(world).min_by_key(claim).map(Spider::to_ref) {
        world.trigger(HistoryEvent::Patron(PatronEvent::Favoured(heir)));
    }
}

/// Adds deaths, crownings and treasures to the [`Future`] that is being played.
fn note_event(event: On<HistoryEvent>, mut future: ResMut<Future>, state: Res<BurrowState>) {
    future.treasures_made += u32::from(event.created_treasure().is_some());
    match &*event {
        HistoryEvent::Fought(fight) => future.deaths.extend(fight.dead().map(|who| (who.id, state.date))),
        HistoryEvent::Crowned { .. } => future.crownings.push(state.date),
        _ => {}
    }
}
