//! Records what has happened in a dive, for the beast's taunts, the ending and `autoplay`.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::bequest::{BargainOutcome, Emigrant};
use super::messages::{
    AlarmMessage, DiveMessage, DiveMessages, EncounterMessage, FeatureMessage, GuardianEvent, GuardianMessage,
    OrganMessage,
};
use super::sea::EntryMethod;
use crate::action::ai::creature::CreatureMessage;
use crate::action::ai::crew::CrewMessage;
use crate::action::builds::message::BuildMessage;
use crate::action::clock::Clock;
use crate::action::combat::message::CombatMessage;
use crate::action::components::{InSite, Player};
use crate::action::health::{Damage, Died, HealthMessage};
use crate::action::items::looting::ItemMessage;
use crate::action::outcome::DamageSource;
use crate::action::sailor::Sailor;
use crate::action::schedule::TickSet;
use crate::content::{CreatureId, FeatureId, GuardianId, PerkId, Rulebook, TradeId};

/// How many of the latest hits on the explorer are remembered.
const RECENT_HITS_KEPT: usize = 4;

/// One hit that the explorer took: its source, amount and time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DamageRecord {
    pub cause: DamageSource,
    pub amount: u32,
    pub at: Clock,
}

/// Statistics and notable events of the current dive.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunStats {
    pub entrance: EntryMethod,
    /// Kills credited to the sailors, Hearts aside.
    pub slain: u32,
    pub fights: u32,
    /// The creature slain that had the most HD.
    pub greatest_foe: Option<(u32, CreatureId)>,
    /// How many Hearts have been killed.
    pub hearts: u32,
    pub crew_found: Vec<String>,
    pub crew_lost: Vec<String>,
    /// The sailor whom the player took over after the explorer died.
    pub went_on_as: Option<String>,
    /// The last claimant who was given its treasure.
    pub paid: Option<String>,
    /// Each outcome of a meeting with an emigrant, with her name, in order.
    pub dealings: Vec<(String, BargainOutcome)>,
    pub was_revived: bool,
    /// Gold dropped during the swim up.
    pub gold_sunk: u32,
    /// Whether the explorer has entered a wreck.
    pub has_boarded: bool,
    pub has_drowned: bool,
    pub lit_the_yolk: bool,
    pub rode_a_cough: bool,
    /// The latest hits on the explorer, oldest first.
    pub last_blows: VecDeque<DamageRecord>,
    /// When the last new place, find, blow or hazard came.
    pub last_incident: Clock,
    /// The most seconds that have passed without such an incident.
    pub longest_lull: f32,
    /// What killed each sailor, by name.
    #[serde(default)]
    pub killers: BTreeMap<String, DamageSource>,
    /// The features that were opened, in order.
    #[serde(default)]
    pub features: Vec<FeatureId>,
    /// Each guardian that was paid, robbed or slain, in order.
    #[serde(default)]
    pub guardians: Vec<(GuardianId, GuardianEvent)>,
    /// How many quest relics have roused the beast.
    #[serde(default)]
    pub alarm: u32,
    /// The trade of the sailor who began the dive.
    #[serde(default)]
    pub trade: TradeId,
    /// The perks that were taken, in order.
    #[serde(default)]
    pub perks: Vec<PerkId>,
    /// The emigrant who last struck, was struck or was spoken to.
    #[serde(default)]
    pub last_emigrant: Option<String>,
    /// Whether a dead shipmate has been killed again.
    #[serde(default)]
    pub laid_a_shipmate_to_rest: bool,
    #[serde(default)]
    pub laid_the_shade_to_rest: bool,
}

impl RunStats {
    /// The name to call a creature by, if it has one of its own.
    pub fn proper_name<'a>(&'a self, species: CreatureId, rulebook: &'a Rulebook) -> Option<&'a str> {
        match species {
            CreatureId::SPIDER => self.last_emigrant.as_deref(),
            CreatureId::SHADE => Some(&rulebook.guardians[&GuardianId::SHADE].name),
            _ => None,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, update_run_stats.in_set(TickSet::Tell))
        .add_observer(record_sailor_killer)
        .add_observer(record_emigrant);
}

/// Whether a kill counts as the sailors'. One that a hazard has made does not, unless it is a Heart's.
pub fn is_kill_credited(species: CreatureId, cause: DamageSource) -> bool {
    cause.is_sailors_doing()
        || matches!(cause, DamageSource::YOLK | DamageSource::POISON)
        || species == CreatureId::HEART
}

/// Records the name of an emigrant who gives or takes a blow.
fn record_emigrant(damage: On<Damage>, emigrants: Query<&Emigrant>, mut record: ResMut<RunStats>) {
    if let Some(her) = emigrants.iter_many(damage.hit.map(|hit| hit.attacker).into_iter().chain([damage.entity])).next()
    {
        record.last_emigrant = Some(her.name.clone());
    }
}

/// Records what killed a sailor.
fn record_sailor_killer(slain: On<Died>, sailors: Query<&Sailor>, mut record: ResMut<RunStats>) {
    record.killers.extend(sailors.get(slain.entity).map(|sailor| (sailor.name.clone(), slain.cause)));
}

/// Updates `RunStats` from this tick's messages.
pub(super) fn update_run_stats(
    explorer: Single<(Entity, Option<&InSite>), With<Player>>,
    mut news: DiveMessages,
    mut record: ResMut<RunStats>,
    clock: Res<Clock>,
) {
    let (explorer, inside) = *explorer;
    record.longest_lull = record.longest_lull.max(clock.since(record.last_incident));
    for news in &news.read() {
        let is_an_incident = match news {
            DiveMessage::Health(HealthMessage::Harmed { place, .. }) => *place == inside.map(|inside| inside.0),
            DiveMessage::Combat(CombatMessage::Dodged { .. })
            | DiveMessage::Combat(CombatMessage::Erupted { .. })
            | DiveMessage::Organ(OrganMessage::Coughed { .. }) => true,
            DiveMessage::Organ(OrganMessage::Discovered { .. })
            | DiveMessage::Item(ItemMessage::Looted(_))
            | DiveMessage::Crew(CrewMessage::CrewFound { .. })
            | DiveMessage::Encounter(EncounterMessage::Befriended) => true,
            DiveMessage::Encounter(EncounterMessage::Parleyed { .. })
            | DiveMessage::Feature(_)
            | DiveMessage::Guardian(_)
            | DiveMessage::Alarm(_) => true,
            _ => false,
        };
        if is_an_incident {
            record.last_incident = *clock;
        }
        record.laid_a_shipmate_to_rest |=
            matches!(news, DiveMessage::Creature(CreatureMessage::Slain { species: CreatureId::SHIPMATE, .. }));
        record.laid_the_shade_to_rest |=
            matches!(news, DiveMessage::Guardian(GuardianMessage(_, GuardianEvent::LaidToRest)));
        match news {
            DiveMessage::Health(HealthMessage::Harmed { harm, .. }) if harm.entity == explorer => {
                if record.last_blows.len() == RECENT_HITS_KEPT {
                    record.last_blows.pop_front();
                }
                record.last_blows.push_back(DamageRecord { cause: harm.cause, amount: harm.amount, at: *clock });
            }
            DiveMessage::Creature(CreatureMessage::Slain { species: CreatureId::HEART, .. }) => record.hearts += 1,
            &DiveMessage::Creature(CreatureMessage::Slain { species, hd, cause })
                if is_kill_credited(species, cause) =>
            {
                record.slain += 1;
                // A spider's death is told under her own name.
                if !matches!(species, CreatureId::SPIDER | CreatureId::SHADE) {
                    record.greatest_foe = record.greatest_foe.max(Some((hd, species)));
                }
            }
            DiveMessage::Creature(CreatureMessage::FightBegan) => record.fights += 1,
            DiveMessage::Organ(OrganMessage::Discovered { is_a_wreck }) => record.has_boarded |= is_a_wreck,
            DiveMessage::Item(ItemMessage::Dropped(loot)) if inside.is_none() => record.gold_sunk += loot.gold,
            DiveMessage::Crew(CrewMessage::CrewFound { name }) => record.crew_found.push(name.clone()),
            DiveMessage::Crew(CrewMessage::CrewLost { name }) => record.crew_lost.push(name.clone()),
            DiveMessage::Crew(CrewMessage::WentOnAs { name }) => record.went_on_as = Some(name.clone()),
            DiveMessage::Encounter(EncounterMessage::Paid { to }) => record.paid = Some(to.clone()),
            DiveMessage::Encounter(EncounterMessage::Parleyed { with, dealing }) => {
                record.last_emigrant = Some(with.clone());
                record.dealings.push((with.clone(), *dealing))
            }
            DiveMessage::Feature(FeatureMessage::Opened(feature)) => record.features.push(*feature),
            &DiveMessage::Guardian(GuardianMessage(
                id,
                event @ (GuardianEvent::Paid | GuardianEvent::Robbed | GuardianEvent::Slain),
            )) => record.guardians.push((id, event)),
            DiveMessage::Build(BuildMessage::PerkTaken(perk)) => record.perks.push(*perk),
            DiveMessage::Alarm(AlarmMessage::Roused(level)) => record.alarm = *level,
            DiveMessage::Health(HealthMessage::Revived) => record.was_revived = true,
            DiveMessage::Health(HealthMessage::Drowning) => record.has_drowned = true,
            DiveMessage::Organ(OrganMessage::YolkCaught) => record.lit_the_yolk = true,
            DiveMessage::Organ(OrganMessage::Coughed { threw }) => record.rode_a_cough |= threw,
            _ => {}
        }
    }
}
