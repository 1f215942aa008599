//! Turns each happening into something to see: who walks where, and what flies when it lands.

use bevy::prelude::*;

use super::camera::Spotlight;
use super::ground::Ground;
use super::playhead::{Began, Landed};
use super::quarry::Quarry;
use super::spiders::{Errand, Puppet, home};
use crate::art::burrow::{TILE, in_pixels};
use crate::art::palette::{ACID, BONE, DANGER, EARTH, FLESH, VOID, WATER};
use crate::burrow::annals::Census;
use crate::burrow::page::Page;
use crate::burrow::{Annals, Ending, Happening, RoomKind, SpiderId};
use crate::game::stage::{Mood, Spray};
use crate::rules::book::Hunt;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(set_off).add_observer(land);
}

fn middle_of(kind: RoomKind, census: &Census, page: &Page) -> Option<Vec2> {
    Some(in_pixels(page.area_of(census.chamber(kind)?.room.id)).center())
}

fn walk(to: Vec2, seconds: f32, is_laden: bool) -> Errand {
    Errand::Walk { to, seconds: Some(seconds), is_laden }
}

fn set_off(
    began: On<Began>,
    mut commands: Commands,
    mut puppets: Query<&mut Puppet>,
    mut spotlight: ResMut<Spotlight>,
    annals: Res<Annals>,
    page: Res<Page>,
    ground: If<Res<Ground>>,
) {
    let Began { entry, seconds } = *began;
    let before = &annals.entries[entry.saturating_sub(1)].census;
    let home_of =
        |id: SpiderId| before.spider(id).map_or(page.heart * TILE, |state| home(state, &page, &ground.hollows).0);
    let mut send = |id: SpiderId, errands: Vec<Errand>| {
        if let Some(mut puppet) = puppets.iter_mut().find(|puppet| puppet.id == id) {
            puppet.send(errands);
        }
    };

    match &annals.entries[entry].happening {
        Happening::Hunted { spider, catch: catch @ (Hunt::Wildlife(_) | Hunt::Travellers(_)), .. } => {
            let side = if entry % 2 == 0 { 1.0 } else { -1.0 };
            let ambush = page.forest_floor(side * (6.0 + (entry % 5) as f32 * 3.0)) * TILE;
            let pounce = Errand::Menace { at: ambush + Vec2::X * side, seconds: seconds * 0.13 };
            send(
                spider.id,
                vec![walk(ambush, seconds * 0.42, false), pounce, walk(home_of(spider.id), seconds * 0.43, true)],
            );
            commands.spawn(Quarry {
                catch: *catch,
                caught_at: ambush.x + side * 15.0,
                facing: -side,
                seconds: seconds * 0.53,
            });
            spotlight.0 = ambush;
        }
        Happening::Fought(fight) => {
            let ring = home_of(fight.defender.who.id);
            let side = Vec2::X * (home_of(fight.attacker.who.id).x - ring.x).signum();
            let apart = if fight.defender.who.is_queen { 17.0 } else { 9.0 };
            let square_up = |corner: Vec2| {
                vec![
                    walk(ring + corner, seconds * 0.48, false),
                    Errand::Menace { at: ring, seconds: seconds * 0.52 + 0.6 },
                ]
            };
            send(fight.attacker.who.id, square_up(side * apart));
            send(fight.defender.who.id, square_up(side * -7.0));
            spotlight.0 = ring;
        }
        Happening::TributePaid { queen, payers } => {
            spotlight.0 = home_of(queen.id);
            let larder = middle_of(RoomKind::RoyalLarder, before, &page).unwrap_or(spotlight.0);
            for (place, &payer) in payers.iter().enumerate() {
                let share = 0.6 + 0.4 * (place + 1) as f32 / payers.len() as f32;
                send(payer, vec![walk(larder + Vec2::from_angle(place as f32 * 2.4) * 9.0, seconds * share, true)]);
            }
        }
        Happening::Parted { ending, left, .. } => {
            let web = middle_of(RoomKind::WebOfWorlds, before, &page).filter(|_| *ending == Ending::WebOpened);
            spotlight.0 = web.unwrap_or(page.forest_floor(0.0) * TILE);
            for (place, leaver) in left.iter().enumerate() {
                let to = web.map_or(page.forest_floor(if place % 2 == 0 { 70.0 } else { -70.0 }) * TILE, |web| {
                    web + Vec2::from_angle(place as f32 * 2.4) * 20.0
                });
                send(
                    leaver.id,
                    vec![
                        walk(to, seconds * (0.55 + 0.04 * (place % 8) as f32), false),
                        Errand::Menace { at: spotlight.0, seconds },
                    ],
                );
            }
        }
        Happening::Dug { room, .. } => spotlight.0 = in_pixels(page.area_of(*room)).center(),
        _ => {}
    }
}

fn land(
    landed: On<Landed>,
    mut commands: Commands,
    puppets: Query<&Puppet>,
    mut spotlight: ResMut<Spotlight>,
    mut mood: ResMut<Mood>,
    annals: Res<Annals>,
    page: Res<Page>,
) {
    let entry = &annals.entries[landed.0];
    let census = &entry.census;
    let place_of = |id: SpiderId| puppets.iter().find(|puppet| puppet.id == id).map(|puppet| puppet.pose.at);
    let middle_of = |kind: RoomKind| middle_of(kind, census, &page);
    let starlight = |at: Vec2, count: f32| Spray {
        gravity: 0.0,
        drift: Vec2::ZERO,
        seconds: 1.2,
        ..Spray::burst(at, [VOID[4], WATER[6], EARTH[8]], count)
    };

    match &entry.happening {
        Happening::EggSacsBurst { .. } => {
            for dig in page.digs.iter().filter(|dig| dig.kind == RoomKind::Haunt && dig.entry < landed.0) {
                commands.trigger(Spray::burst(in_pixels(dig.area).center(), [BONE[5], BONE[4], ACID[6]], 10.0));
            }
        }
        Happening::CameOfAge { spider, pilgrim } => {
            let Some(state) = census.spider(spider.id) else { return };
            let from_afar = page.forest_floor(if spider.id.0 % 2 == 0 { 24.0 } else { -24.0 }) * TILE;
            let mut puppet = Puppet::new(state, middle_of(RoomKind::Haunt).filter(|_| !pilgrim).unwrap_or(from_afar));
            if !pilgrim {
                puppet.pose.size = 0.3;
            }
            commands.spawn(puppet);
        }
        Happening::Fought(fight) => {
            let fighters = [&fight.attacker.who, &fight.defender.who];
            for at in
                fighters.into_iter().filter(|who| census.spider(who.id).is_none()).filter_map(|who| place_of(who.id))
            {
                commands.trigger(Spray { seconds: 0.8, ..Spray::burst(at, [DANGER[1], ACID[5], FLESH[0]], 70.0) });
            }
            if fight.is_usurpation() {
                mood.flash(DANGER[0], 0.6);
            }
        }
        Happening::QueenFed { queen, eaten, .. } => {
            place_of(queen.id).into_iter().for_each(|at| {
                commands.trigger(Spray::burst(at + Vec2::Y * 9.0, [BONE[5], BONE[4], DANGER[1]], 6.0 * *eaten as f32))
            });
        }
        Happening::TreasureWoven { spider, .. } | Happening::Crowned { spider, .. } => {
            spotlight.0 =
                census.spider(spider.id).map_or(spotlight.0, |state| in_pixels(page.area_of(state.lair)).center());
            commands.trigger(Spray { colours: [EARTH[6], EARTH[7], EARTH[8]], ..starlight(spotlight.0, 50.0) });
        }
        Happening::WebStretched { .. } => {
            spotlight.0 = middle_of(RoomKind::WebOfWorlds).unwrap_or(spotlight.0);
            commands.trigger(starlight(spotlight.0, 50.0));
        }
        Happening::AgeEnded { ending: Ending::WebOpened, .. } | Happening::Parted { ending: Ending::WebOpened, .. } => {
            mood.flash(VOID[4], 0.85);
            commands.trigger(Spray { scatter: 190.0, ..starlight(spotlight.0, 260.0) });
        }
        _ => {}
    }
}
