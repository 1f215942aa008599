//! What has happened in a run, for the beast's taunts, the ending and `autoplay`.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::blows::Slain;
use super::movement::Inside;
use super::outcome::Cause;
use super::sailor::{Explorer, Sailor};
use super::sea::Entrance;
use super::thread::emigrants::Dealing;
use super::{Clock, News, Step};
use crate::rules::book::Species;

const BLOWS_KEPT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wound {
    pub cause: Cause,
    pub amount: u32,
    pub at: Clock,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub entrance: Entrance,
    pub slain: u32,
    pub fights: u32,
    /// The creature slain that had the most HD.
    pub greatest_foe: Option<(u32, Species)>,
    pub hearts: u32,
    pub crew_found: Vec<String>,
    pub crew_lost: Vec<String>,
    pub went_on_as: Option<String>,
    pub paid: Option<String>,
    /// With emigrants, by name, in order.
    pub dealings: Vec<(String, Dealing)>,
    pub was_revived: bool,
    pub gold_sunk: u32,
    pub has_boarded: bool,
    pub has_drowned: bool,
    pub lit_the_yolk: bool,
    pub rode_a_cough: bool,
    /// The explorer's latest, oldest first.
    pub last_blows: VecDeque<Wound>,
    /// The last new place, find, blow or hazard, and the most seconds that there have been without one.
    pub last_incident: Clock,
    pub longest_lull: f32,
    /// What killed each sailor, by name.
    #[serde(default)]
    pub killers: BTreeMap<String, Cause>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, keep.in_set(Step::Tell)).add_observer(note_the_killer);
}

fn note_the_killer(slain: On<Slain>, sailors: Query<&Sailor>, mut record: ResMut<Record>) {
    record.killers.extend(sailors.get(slain.entity).map(|sailor| (sailor.name.clone(), slain.cause)));
}

fn keep(
    explorer: Single<(Entity, Option<&Inside>), With<Explorer>>,
    mut news: MessageReader<News>,
    mut record: ResMut<Record>,
    clock: Res<Clock>,
) {
    let (explorer, inside) = *explorer;
    record.longest_lull = record.longest_lull.max(clock.since(record.last_incident));
    for news in news.read() {
        let is_an_incident = match news {
            News::Harmed { place, .. } => *place == inside.map(|inside| inside.0),
            News::Dodged { .. } | News::Erupted { .. } | News::Coughed { .. } => true,
            News::Discovered { .. } | News::Looted(_) | News::CrewFound { .. } | News::Befriended => true,
            News::Parleyed { .. } => true,
            _ => false,
        };
        if is_an_incident {
            record.last_incident = *clock;
        }
        match news {
            News::Harmed { harm, .. } if harm.entity == explorer => {
                if record.last_blows.len() == BLOWS_KEPT {
                    record.last_blows.pop_front();
                }
                record.last_blows.push_back(Wound { cause: harm.cause, amount: harm.amount, at: *clock });
            }
            News::Slain { species: Species::SeaBeastHeart, .. } => record.hearts += 1,
            &News::Slain { species, hd } => {
                record.slain += 1;
                record.greatest_foe = record.greatest_foe.max(Some((hd, species)));
            }
            News::FightBegan => record.fights += 1,
            News::Discovered { is_a_wreck } => record.has_boarded |= is_a_wreck,
            News::Dropped(loot) if inside.is_none() => record.gold_sunk += loot.gold,
            News::CrewFound { name } => record.crew_found.push(name.clone()),
            News::CrewLost { name } => record.crew_lost.push(name.clone()),
            News::WentOnAs { name } => record.went_on_as = Some(name.clone()),
            News::Paid { to } => record.paid = Some(to.clone()),
            News::Parleyed { with, dealing } => record.dealings.push((with.clone(), *dealing)),
            News::Revived => record.was_revived = true,
            News::Drowning => record.has_drowned = true,
            News::YolkCaught => record.lit_the_yolk = true,
            News::Coughed { threw } => record.rode_a_cough |= threw,
            _ => {}
        }
    }
}
