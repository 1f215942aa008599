//! The taunts of a beast that is sentient, which are heard in its Throat.

use bevy::prelude::*;

use super::heart::Sinking;
use super::throat::Throat;
use crate::action::clock::{Clock, EveryRound, RoundSet};
use crate::action::components::{InSite, Player};
use crate::action::health::Health;
use crate::action::items::inventory::PlayerItems;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::content::Rulebook;
use crate::leviathan::Anatomy;
use crate::leviathan::exploration::Visited;
use crate::leviathan::messages::OrganMessage;
use crate::leviathan::prose::{self, TauntTopic};
use crate::leviathan::run_stats::RunStats;

/// Seconds between taunts.
const TAUNT_INTERVAL: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EveryRound, taunt_player.in_set(RoundSet::Sites).run_if(not(resource_exists::<Sinking>)));
}

/// Has a sentient beast taunt an explorer in its Throat, on the first topic that applies and is not yet used.
fn taunt_player(
    throat: Single<(Entity, &mut Throat)>,
    explorer: Single<(&Sailor, &Health, &InSite), With<Player>>,
    haul: PlayerItems,
    visited: Query<&Site, With<Visited>>,
    mut news: MessageWriter<OrganMessage>,
    (anatomy, record, clock, rulebook): (Res<Anatomy>, Res<RunStats>, Res<Clock>, Res<Rulebook>),
) {
    let ((organ, mut throat), (sailor, health, inside)) = (throat.into_inner(), *explorer);
    if !anatomy.sentient || inside.0 != organ || throat.1.is_some_and(|last| clock.since(last) < TAUNT_INTERVAL) {
        return;
    }
    let at_least = |count: u32, least: u32| (count >= least).then(|| count.to_string());
    let when = |is_so: bool| is_so.then(String::new);
    let organs = visited.iter().filter(|site| site.id < anatomy.organs.len()).count() as u32;
    let is_a_companion = |name: &&String| **name != sailor.name && !record.crew_lost.contains(name);
    let grounds = [
        (TauntTopic::Greeting, Some(sailor.name.clone())),
        (TauntTopic::Heart, when(record.hearts > 0)),
        (TauntTopic::CrewLost, record.crew_lost.last().cloned()),
        (TauntTopic::Cough, when(record.rode_a_cough)),
        (TauntTopic::Fire, when(record.lit_the_yolk)),
        (TauntTopic::Cursed, haul.curses().next().map(|curse| rulebook.spoils.curses[&curse].name.clone())),
        (TauntTopic::Wounded, at_least(health.now, 2).filter(|_| health.now * 2 < health.max)),
        (TauntTopic::Drowning, when(record.has_drowned)),
        (
            TauntTopic::Foe,
            record.greatest_foe.filter(|(hd, _)| *hd >= 3).map(|(_, foe)| rulebook.bestiary[&foe].name.clone()),
        ),
        (TauntTopic::Gold, at_least(haul.gold(), 100)),
        (TauntTopic::CrewFound, record.crew_found.iter().rfind(is_a_companion).cloned()),
        (TauntTopic::Slain, at_least(record.slain, 3)),
        (TauntTopic::Organs, at_least(organs, 5)),
    ];
    let unsaid =
        grounds.into_iter().find_map(|(taunt, about)| Some((taunt, about.filter(|_| !throat.0.contains(&taunt))?)));
    let (taunt, about) = unsaid.unwrap_or((TauntTopic::Idle, String::new()));
    news.write(OrganMessage::Taunt(prose::taunt_line(taunt, throat.0.len() + sailor.look as u8 as usize, &about)));
    throat.0.push(taunt);
    throat.1 = Some(*clock);
}
