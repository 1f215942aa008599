//! Turns each history event into tasks for the spider actors: who walks where, carrying what.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::cues::feasting;
use super::director::{GRIPS, ambush, place_of};
use super::ground::Ground;
use super::playhead::{Began, Landed};
use super::puppet::{Errand, Home, Puppet, Task};
use super::quarry::Quarry;
use crate::art::burrow::TILE;
use crate::art::burrow::hollow::DRIVING;
use crate::art::burrow::quarry::Load;
use crate::burrow::history::annals::Census;
use crate::burrow::map::{Dig, Page};
use crate::burrow::model::doing::Doing;
use crate::burrow::{Annals, Ending, Fight, Happening, RoomKind, SpiderId, Who};
use crate::content::Hunt;
use crate::rules::geometry::{path_length, point_along};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(set_off).add_observer(land);
}

/// System parameter for giving animation tasks to the spider actors.
#[derive(SystemParam)]
struct Troupe<'w, 's> {
    commands: Commands<'w, 's>,
    puppets: Query<'w, 's, &'static mut Puppet>,
    page: Res<'w, Page>,
    ground: If<Res<'w, Ground>>,
}

/// Gives tasks to the spiders involved in a history entry when its animation begins.
fn set_off(began: On<Began>, mut troupe: Troupe, annals: Res<Annals>) {
    let Began { entry, seconds } = *began;
    let before = &annals.entries[entry.saturating_sub(1)].census;
    let Some(place) = place_of(&annals.entries, entry, &troupe.page) else { return };
    match &annals.entries[entry].happening {
        Happening::Hunted { spider, catch, .. } if *catch != Hunt::Attack => {
            troupe.hunt(spider.id, *catch, before, entry, seconds)
        }
        Happening::Fought(fight) => troupe.fight(fight, place.center(), before, seconds),
        Happening::Dug { kind, .. } if !matches!(kind, RoomKind::Haunt | RoomKind::RoyalLarder) => {
            let dig = troupe.page.digs.iter().find(|dig| dig.entry == entry).cloned();
            dig.into_iter().for_each(|dig| troupe.dig(&dig, seconds));
        }
        Happening::TributePaid { payers, .. } => troupe.bear_tribute(payers, before, seconds),
        Happening::Crowned { spider, .. } => {
            troupe.send(
                spider.id,
                [
                    Errand::Walk(place.center() + Vec2::Y * 10.0).taking(seconds),
                    Errand::Menace(place.center() + Vec2::Y * 99.0).taking(3.0),
                ],
            );
            let court = before.spiders.iter().map(|state| state.spider.id).filter(|&id| id != spider.id).take(4);
            for (id, stand) in court.zip([(-36.0, 16.0), (36.0, 16.0), (-30.0, -16.0), (30.0, -16.0)]) {
                troupe.send(
                    id,
                    [
                        Errand::Walk(place.center() + Vec2::from(stand)).taking(seconds),
                        Errand::Menace(place.center()).taking(3.0),
                    ],
                );
            }
        }
        Happening::AgeEnded { ending: Ending::WebOpened, .. } => {
            let sisters = before.spiders.iter().filter(|state| !state.is_queen);
            for (index, state) in sisters.enumerate() {
                let stand = place.center() + Vec2::from_angle(index as f32 * 2.4) * 31.0;
                troupe.send(
                    state.spider.id,
                    [Errand::Walk(stand).taking(seconds), Errand::Menace(place.center()).taking(4.0)],
                );
            }
        }
        Happening::Parted { ending, left, .. } => troupe.depart(left, *ending, place.center(), seconds),
        Happening::InTheRuin(Doing::Went { monster, path, .. }) => {
            let way = Errand::Follow(path.iter().map(|&point| point * TILE).collect());
            monster.spider.into_iter().for_each(|id| troupe.send(id, [way.clone().taking(seconds)]));
        }
        Happening::InTheRuin(Doing::Met(meeting)) => {
            for (monster, other) in meeting.monsters.iter().zip(meeting.monsters.iter().rev()) {
                monster
                    .spider
                    .into_iter()
                    .for_each(|id| troupe.send(id, [Errand::Menace(other.at * TILE).taking(seconds)]));
            }
        }
        _ => {}
    }
}

/// Spawns the actor of a spider who has come of age, at her mother's lair or in the forest, to walk home.
fn land(landed: On<Landed>, mut troupe: Troupe, annals: Res<Annals>) {
    let entry = &annals.entries[landed.0];
    let Happening::CameOfAge { spider, pilgrim } = &entry.happening else { return };
    let Some(state) = entry.census.spider(spider.id) else { return };
    let mut puppet = Puppet::at_home(state, &Home::of(state, &entry.census, &troupe.page, &troupe.ground.hollows));
    // A daughter sets out small from her mother's lair, and a pilgrim comes full grown from the forest.
    let from_afar = troupe.page.forest_floor(if spider.id.0 % 2 == 0 { 24.0 } else { -24.0 }) * TILE;
    puppet.pose.at = state.spider.mother.and_then(|mother| troupe.home(mother, &entry.census)).unwrap_or(from_afar);
    puppet.pose.size *= if *pilgrim { 1.0 } else { 0.3 };
    troupe.commands.spawn(puppet);
}

impl Troupe<'_, '_> {
    /// Replaces the tasks of one spider's actor, if she has one.
    fn send(&mut self, id: SpiderId, tasks: impl IntoIterator<Item = Task>) {
        if let Some(mut puppet) = self.puppets.iter_mut().find(|puppet| puppet.id == id) {
            puppet.send(tasks);
        }
    }

    /// Where a spider rests, in pixels.
    fn home(&self, id: SpiderId, census: &Census) -> Option<Vec2> {
        Some(Home::of(census.spider(id)?, census, &self.page, &self.ground.hollows).at)
    }

    /// Sends a spider to ambush, pounce and carry any catch home, and spawns her prey.
    fn hunt(&mut self, id: SpiderId, catch: Hunt, before: &Census, entry: usize, seconds: f32) {
        let Some(home) = self.home(id, before) else { return };
        let (ambush, side) = ambush(&self.page, entry);
        let kind = if matches!(catch, Hunt::Travellers(_)) { Load::Traveller } else { Load::Deer };
        let load = (catch.prey() > 0).then_some((kind, 0.0));
        let leap = [(0.0, 0.0), (9.0, -15.0), (21.0, -21.0), (34.0, -15.0), (44.0, 0.0)]
            .map(|(on, up)| ambush + Vec2::new(side * on, up));
        let tasks = [
            Errand::Walk(ambush).taking(seconds * 0.3),
            Errand::Menace(ambush + Vec2::X * side * 99.0).taking(seconds * 0.11),
            Errand::Follow(leap.into()).taking(seconds * 0.08),
            Task { load, ..Errand::Walk(home).taking(seconds * 0.35) },
            Task { load, ..Errand::Wrap.taking(seconds * 0.16) },
        ];
        self.send(id, tasks.into_iter().take(if load.is_some() { 5 } else { 4 }));
        self.commands.spawn(Quarry {
            kind,
            escapes: load.is_none(),
            met_at: ambush.x + side * 30.0,
            facing: -side,
            seconds: seconds * 0.48,
        });
    }

    /// Sends both fighters to `ring`, to threaten, grapple and feed.
    fn fight(&mut self, fight: &Fight, ring: Vec2, before: &Census, seconds: f32) {
        let side = Vec2::X * self.home(fight.attacker.who.id, before).map_or(1.0, |home| (home.x - ring.x).signum());
        let apart = if fight.defender.who.is_queen { 18.0 } else { 11.0 };
        for (who, offset) in [(&fight.attacker.who, side * apart), (&fight.defender.who, -side * 10.0)] {
            let tasks = [
                Errand::Walk(ring + offset).taking(seconds * (GRIPS - 0.12)),
                Errand::Menace(ring).taking(seconds * 0.12),
                Errand::Grapple(ring, offset).taking(seconds * (1.0 - GRIPS)),
                Errand::Follow(vec![ring + offset, ring + Vec2::new(offset.x * 0.9, -3.0)]).taking(0.1),
                Errand::Menace(ring + Vec2::Y * 9.0).taking(feasting(fight)),
            ];
            self.send(who.id, tasks);
        }
    }

    /// Sends up to four of the nearest payers to queue at the Queen's door with prey. A crowd would be unreadable.
    fn bear_tribute(&mut self, payers: &[SpiderId], before: &Census, seconds: f32) {
        let Some(queen) = before.queen().map(|queen| queen.spider.id) else { return };
        let Some(throne) = self.home(queen, before) else { return };
        let way_home = |&id: &SpiderId| {
            let route = self.page.route(throne / TILE, self.home(id, before)? / TILE)?;
            Some((id, route.into_iter().map(|point| point * TILE).collect::<Vec<_>>()))
        };
        let mut bearers: Vec<_> = payers.iter().filter_map(way_home).collect();
        bearers.sort_by_key(|(_, way)| path_length(way) as u32);
        let (mut queue, load) = (Vec::<Vec2>::new(), Some((Load::Deer, 1.0)));
        for (id, way) in bearers.into_iter().take(4) {
            let mut places = (0..4).map(|place| point_along(&way, 52.0 + 46.0 * place as f32));
            let Some(stand) = places.find(|place| queue.iter().all(|other| other.distance(*place) > 34.0)) else {
                continue;
            };
            let errands = [Errand::Walk(stand).taking(seconds * 0.8), Errand::Menace(throne).taking(seconds * 0.2)];
            self.send(id, errands.map(|task| Task { load, ..task }));
            queue.push(stand);
        }
        self.send(queen, queue.iter().map(|&bearer| Errand::Menace(bearer).taking(seconds / queue.len() as f32)));
    }

    /// Sends the nearest sister, an idle one if possible, along a tunnel as it is dug.
    fn dig(&mut self, dig: &Dig, seconds: f32) {
        let path: Vec<Vec2> = dig.tunnel.path.iter().map(|&point| point * TILE).collect();
        let idle = self.puppets.iter().filter(|puppet| !puppet.pose.is_crowned);
        let remoteness = |puppet: &&Puppet| (puppet.is_busy(), puppet.pose.at.distance(path[0]) as u32, puppet.id);
        let Some(id) = idle.min_by_key(remoteness).map(|puppet| puppet.id) else { return };
        let (begins, ends) = (DRIVING.0 + 0.08, DRIVING.1 + 0.1);
        self.send(
            id,
            [Errand::Walk(path[0]).taking(seconds * begins), Errand::Follow(path).taking(seconds * (ends - begins))],
        );
    }

    /// Sends the leaving spiders into the Web of Worlds if it opened, or else off through the forest.
    fn depart(&mut self, left: &[Who], ending: Ending, place: Vec2, seconds: f32) {
        for (index, leaver) in left.iter().enumerate() {
            let turn = seconds * 0.7 * index as f32 / left.len() as f32;
            if ending == Ending::WebOpened {
                let stand = Errand::Walk(place + Vec2::from_angle(index as f32 * 2.4) * 31.0).taking(0.4);
                self.send(
                    leaver.id,
                    [stand, Errand::Menace(place).taking(turn), Errand::Vanish(place).taking(seconds)],
                );
            } else {
                let away = self.page.forest_floor(if index % 2 == 0 { 75.0 } else { -75.0 }) * TILE;
                self.send(leaver.id, [Errand::Walk(away).taking(seconds)]);
            }
        }
    }
}
