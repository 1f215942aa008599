//! The taunts of a beast that is sentient, which are heard in its Throat.

use bevy::prelude::*;

use super::heart::Sinking;
use super::throat::Throat;
use crate::action::clock::{Clock, Round, Upkeep};
use crate::action::components::{Explorer, Inside};
use crate::action::health::Health;
use crate::action::items::inventory::PlayerItems;
use crate::action::level::Site;
use crate::action::sailor::Sailor;
use crate::content::Rulebook;
use crate::leviathan::Anatomy;
use crate::leviathan::exploration::Visited;
use crate::leviathan::messages::OrganMessage;
use crate::leviathan::prose::{self, Taunt};
use crate::leviathan::record::Record;

/// Seconds between taunts.
const PAUSE: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Round, taunt.in_set(Upkeep::Sites).run_if(not(resource_exists::<Sinking>)));
}

/// Has a sentient beast taunt an explorer in its Throat, on the first topic that applies and is not yet used.
fn taunt(
    throat: Single<(Entity, &mut Throat)>,
    explorer: Single<(&Sailor, &Health, &Inside), With<Explorer>>,
    haul: PlayerItems,
    visited: Query<&Site, With<Visited>>,
    mut news: MessageWriter<OrganMessage>,
    (anatomy, record, clock, rulebook): (Res<Anatomy>, Res<Record>, Res<Clock>, Res<Rulebook>),
) {
    let ((organ, mut throat), (sailor, health, inside)) = (throat.into_inner(), *explorer);
    if !anatomy.sentient || inside.0 != organ || throat.1.is_some_and(|last| clock.since(last) < PAUSE) {
        return;
    }
    let at_least = |count: u32, least: u32| (count >= least).then(|| count.to_string());
    let when = |is_so: bool| is_so.then(String::new);
    let organs = visited.iter().filter(|site| site.id < anatomy.organs.len()).count() as u32;
    let is_a_companion = |name: &&String| **name != sailor.name && !record.crew_lost.contains(name);
    let grounds = [
        (Taunt::Greeting, Some(sailor.name.clone())),
        (Taunt::Heart, when(record.hearts > 0)),
        (Taunt::CrewLost, record.crew_lost.last().cloned()),
        (Taunt::Cough, when(record.rode_a_cough)),
        (Taunt::Fire, when(record.lit_the_yolk)),
        (Taunt::Cursed, haul.curses().next().map(|curse| rulebook.spoils.curses[&curse].name.clone())),
        (Taunt::Wounded, at_least(health.now, 2).filter(|_| health.now * 2 < health.max)),
        (Taunt::Drowning, when(record.has_drowned)),
        (
            Taunt::Foe,
            record.greatest_foe.filter(|(hd, _)| *hd >= 3).map(|(_, foe)| rulebook.bestiary[&foe].name.clone()),
        ),
        (Taunt::Gold, at_least(haul.gold(), 100)),
        (Taunt::CrewFound, record.crew_found.iter().rfind(is_a_companion).cloned()),
        (Taunt::Slain, at_least(record.slain, 3)),
        (Taunt::Organs, at_least(organs, 5)),
    ];
    let unsaid =
        grounds.into_iter().find_map(|(taunt, about)| Some((taunt, about.filter(|_| !throat.0.contains(&taunt))?)));
    let (taunt, about) = unsaid.unwrap_or((Taunt::Idle, String::new()));
    news.write(OrganMessage::Taunt(prose::taunt(taunt, throat.0.len() + sailor.look as u8 as usize, &about)));
    throat.0.push(taunt);
    throat.1 = Some(*clock);
}
