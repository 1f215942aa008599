//! Turns each history event into tasks for the spider actors: who walks where, carrying what.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::director::{GRAPPLE_START, ambush_spot, entry_area};
use super::ground::BurrowTerrain;
use super::playhead::{EntryBegan, EntryLanded};
use super::prey_actor::PreyActor;
use super::spider_actor::{RestingSpot, SpiderActor, SpiderMotion, SpiderTask};
use super::timing::feast_seconds;
use crate::art::burrow::TILE;
use crate::art::burrow::hollow::TUNNELLING_SPAN;
use crate::art::burrow::prey::PreyKind;
use crate::burrow::history::record::BurrowCensus;
use crate::burrow::map::{BurrowMap, Excavation};
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::{History, HistoryEvent, RoomKind, SpiderAgeEnding, SpiderFight, SpiderId, SpiderRef};
use crate::content::HuntResult;
use crate::rules::geometry::{path_length, point_along};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(assign_entry_tasks).add_observer(spawn_new_adult);
}

/// System parameter for giving animation tasks to the spider actors.
#[derive(SystemParam)]
struct SpiderActors<'w, 's> {
    commands: Commands<'w, 's>,
    puppets: Query<'w, 's, &'static mut SpiderActor>,
    page: Res<'w, BurrowMap>,
    ground: If<Res<'w, BurrowTerrain>>,
}

/// Gives tasks to the spiders involved in a history entry when its animation begins.
fn assign_entry_tasks(began: On<EntryBegan>, mut troupe: SpiderActors, annals: Res<History>) {
    let EntryBegan { entry, seconds } = *began;
    let before = &annals.entries[entry.saturating_sub(1)].census;
    let Some(place) = entry_area(&annals.entries, entry, &troupe.page) else { return };
    match &annals.entries[entry].happening {
        HistoryEvent::Hunted { spider, catch, .. } if *catch != HuntResult::Attack => {
            troupe.animate_hunt(spider.id, *catch, before, entry, seconds)
        }
        HistoryEvent::Fought(fight) => troupe.animate_fight(fight, place.center(), before, seconds),
        HistoryEvent::Dug { kind, .. } if !matches!(kind, RoomKind::Haunt | RoomKind::RoyalLarder) => {
            let dig = troupe.page.digs.iter().find(|dig| dig.entry == entry).cloned();
            dig.into_iter().for_each(|dig| troupe.animate_dig(&dig, seconds));
        }
        HistoryEvent::TributePaid { payers, .. } => troupe.animate_tribute(payers, before, seconds),
        HistoryEvent::Crowned { spider, .. } => {
            troupe.assign(
                spider.id,
                [
                    SpiderMotion::Walk(place.center() + Vec2::Y * 10.0).lasting(seconds),
                    SpiderMotion::Menace(place.center() + Vec2::Y * 99.0).lasting(3.0),
                ],
            );
            let court = before.spiders.iter().map(|state| state.spider.id).filter(|&id| id != spider.id).take(4);
            for (id, stand) in court.zip([(-36.0, 16.0), (36.0, 16.0), (-30.0, -16.0), (30.0, -16.0)]) {
                troupe.assign(
                    id,
                    [
                        SpiderMotion::Walk(place.center() + Vec2::from(stand)).lasting(seconds),
                        SpiderMotion::Menace(place.center()).lasting(3.0),
                    ],
                );
            }
        }
        HistoryEvent::AgeEnded { ending: SpiderAgeEnding::WebOpened, .. } => {
            let sisters = before.spiders.iter().filter(|state| !state.is_queen);
            for (index, state) in sisters.enumerate() {
                let stand = place.center() + Vec2::from_angle(index as f32 * 2.4) * 31.0;
                troupe.assign(
                    state.spider.id,
                    [SpiderMotion::Walk(stand).lasting(seconds), SpiderMotion::Menace(place.center()).lasting(4.0)],
                );
            }
        }
        HistoryEvent::Parted { ending, left, .. } => troupe.animate_departure(left, *ending, place.center(), seconds),
        HistoryEvent::InTheRuin(MonsterEvent::Went { monster, path, .. }) => {
            let way = SpiderMotion::Follow(path.iter().map(|&point| point * TILE).collect());
            monster.spider.into_iter().for_each(|id| troupe.assign(id, [way.clone().lasting(seconds)]));
        }
        HistoryEvent::InTheRuin(MonsterEvent::Met(meeting)) => {
            for (monster, other) in meeting.monsters.iter().zip(meeting.monsters.iter().rev()) {
                monster
                    .spider
                    .into_iter()
                    .for_each(|id| troupe.assign(id, [SpiderMotion::Menace(other.at * TILE).lasting(seconds)]));
            }
        }
        _ => {}
    }
}

/// Spawns the actor of a spider who has come of age, at her mother's lair or in the forest, to walk home.
fn spawn_new_adult(landed: On<EntryLanded>, mut troupe: SpiderActors, annals: Res<History>) {
    let entry = &annals.entries[landed.0];
    let HistoryEvent::CameOfAge { spider, pilgrim } = &entry.happening else { return };
    let Some(state) = entry.census.spider(spider.id) else { return };
    let mut puppet = SpiderActor::at_home(
        state,
        &RestingSpot::for_spider(state, &entry.census, &troupe.page, &troupe.ground.hollows),
    );
    // A daughter sets out small from her mother's lair, and a pilgrim comes full grown from the forest.
    let from_afar = troupe.page.forest_floor(if spider.id.0 % 2 == 0 { 24.0 } else { -24.0 }) * TILE;
    puppet.pose.at =
        state.spider.mother.and_then(|mother| troupe.resting_position(mother, &entry.census)).unwrap_or(from_afar);
    puppet.pose.size *= if *pilgrim { 1.0 } else { 0.3 };
    troupe.commands.spawn(puppet);
}

impl SpiderActors<'_, '_> {
    /// Replaces the tasks of one spider's actor, if she has one.
    fn assign(&mut self, id: SpiderId, tasks: impl IntoIterator<Item = SpiderTask>) {
        if let Some(mut puppet) = self.puppets.iter_mut().find(|puppet| puppet.id == id) {
            puppet.set_tasks(tasks);
        }
    }

    /// Where a spider rests, in pixels.
    fn resting_position(&self, id: SpiderId, census: &BurrowCensus) -> Option<Vec2> {
        Some(RestingSpot::for_spider(census.spider(id)?, census, &self.page, &self.ground.hollows).at)
    }

    /// Sends a spider to ambush, pounce and carry any catch home, and spawns her prey.
    fn animate_hunt(&mut self, id: SpiderId, catch: HuntResult, before: &BurrowCensus, entry: usize, seconds: f32) {
        let Some(home) = self.resting_position(id, before) else { return };
        let (ambush, side) = ambush_spot(&self.page, entry);
        let kind = if matches!(catch, HuntResult::Travellers(_)) { PreyKind::Traveller } else { PreyKind::Animal };
        let load = (catch.prey() > 0).then_some((kind, 0.0));
        let leap = [(0.0, 0.0), (9.0, -15.0), (21.0, -21.0), (34.0, -15.0), (44.0, 0.0)]
            .map(|(on, up)| ambush + Vec2::new(side * on, up));
        let tasks = [
            SpiderMotion::Walk(ambush).lasting(seconds * 0.3),
            SpiderMotion::Menace(ambush + Vec2::X * side * 99.0).lasting(seconds * 0.11),
            SpiderMotion::Follow(leap.into()).lasting(seconds * 0.08),
            SpiderTask { load, ..SpiderMotion::Walk(home).lasting(seconds * 0.35) },
            SpiderTask { load, ..SpiderMotion::Wrap.lasting(seconds * 0.16) },
        ];
        self.assign(id, tasks.into_iter().take(if load.is_some() { 5 } else { 4 }));
        self.commands.spawn(PreyActor {
            kind,
            escapes: load.is_none(),
            met_at: ambush.x + side * 30.0,
            facing: -side,
            seconds: seconds * 0.48,
        });
    }

    /// Sends both fighters to `ring`, to threaten, grapple and feed.
    fn animate_fight(&mut self, fight: &SpiderFight, ring: Vec2, before: &BurrowCensus, seconds: f32) {
        let side = Vec2::X
            * self.resting_position(fight.attacker.who.id, before).map_or(1.0, |home| (home.x - ring.x).signum());
        let apart = if fight.defender.who.is_queen { 18.0 } else { 11.0 };
        for (who, offset) in [(&fight.attacker.who, side * apart), (&fight.defender.who, -side * 10.0)] {
            let tasks = [
                SpiderMotion::Walk(ring + offset).lasting(seconds * (GRAPPLE_START - 0.12)),
                SpiderMotion::Menace(ring).lasting(seconds * 0.12),
                SpiderMotion::Grapple(ring, offset).lasting(seconds * (1.0 - GRAPPLE_START)),
                SpiderMotion::Follow(vec![ring + offset, ring + Vec2::new(offset.x * 0.9, -3.0)]).lasting(0.1),
                SpiderMotion::Menace(ring + Vec2::Y * 9.0).lasting(feast_seconds(fight)),
            ];
            self.assign(who.id, tasks);
        }
    }

    /// Sends up to four of the nearest payers to queue at the Queen's door with prey. A crowd would be unreadable.
    fn animate_tribute(&mut self, payers: &[SpiderId], before: &BurrowCensus, seconds: f32) {
        let Some(queen) = before.queen().map(|queen| queen.spider.id) else { return };
        let Some(throne) = self.resting_position(queen, before) else { return };
        let way_home = |&id: &SpiderId| {
            let route = self.page.spider_path(throne / TILE, self.resting_position(id, before)? / TILE)?;
            Some((id, route.into_iter().map(|point| point * TILE).collect::<Vec<_>>()))
        };
        let mut bearers: Vec<_> = payers.iter().filter_map(way_home).collect();
        bearers.sort_by_key(|(_, way)| path_length(way) as u32);
        let (mut queue, load) = (Vec::<Vec2>::new(), Some((PreyKind::Animal, 1.0)));
        for (id, way) in bearers.into_iter().take(4) {
            let mut places = (0..4).map(|place| point_along(&way, 52.0 + 46.0 * place as f32));
            let Some(stand) = places.find(|place| queue.iter().all(|other| other.distance(*place) > 34.0)) else {
                continue;
            };
            let errands =
                [SpiderMotion::Walk(stand).lasting(seconds * 0.8), SpiderMotion::Menace(throne).lasting(seconds * 0.2)];
            self.assign(id, errands.map(|task| SpiderTask { load, ..task }));
            queue.push(stand);
        }
        self.assign(
            queen,
            queue.iter().map(|&bearer| SpiderMotion::Menace(bearer).lasting(seconds / queue.len() as f32)),
        );
    }

    /// Sends the nearest sister, an idle one if possible, along a tunnel as it is dug.
    fn animate_dig(&mut self, dig: &Excavation, seconds: f32) {
        let path: Vec<Vec2> = dig.tunnel.path.iter().map(|&point| point * TILE).collect();
        let idle = self.puppets.iter().filter(|puppet| !puppet.pose.is_crowned);
        let remoteness = |puppet: &&SpiderActor| (puppet.is_busy(), puppet.pose.at.distance(path[0]) as u32, puppet.id);
        let Some(id) = idle.min_by_key(remoteness).map(|puppet| puppet.id) else { return };
        let (begins, ends) = (TUNNELLING_SPAN.0 + 0.08, TUNNELLING_SPAN.1 + 0.1);
        self.assign(
            id,
            [
                SpiderMotion::Walk(path[0]).lasting(seconds * begins),
                SpiderMotion::Follow(path).lasting(seconds * (ends - begins)),
            ],
        );
    }

    /// Sends the leaving spiders into the Web of Worlds if it opened, or else off through the forest.
    fn animate_departure(&mut self, left: &[SpiderRef], ending: SpiderAgeEnding, place: Vec2, seconds: f32) {
        for (index, leaver) in left.iter().enumerate() {
            let turn = seconds * 0.7 * index as f32 / left.len() as f32;
            if ending == SpiderAgeEnding::WebOpened {
                let stand = SpiderMotion::Walk(place + Vec2::from_angle(index as f32 * 2.4) * 31.0).lasting(0.4);
                self.assign(
                    leaver.id,
                    [stand, SpiderMotion::Menace(place).lasting(turn), SpiderMotion::Vanish(place).lasting(seconds)],
                );
            } else {
                let away = self.page.forest_floor(if index % 2 == 0 { 75.0 } else { -75.0 }) * TILE;
                self.assign(leaver.id, [SpiderMotion::Walk(away).lasting(seconds)]);
            }
        }
    }
}
