//! Reports one of the autopilot's runs as a JSON object.

use serde::Serialize;

use crate::action::outcome::{DamageSource, DiveOutcome};
use crate::content::{PerkId, TradeId};
use crate::leviathan::bequest::BargainOutcome;
use crate::leviathan::summary::RunSummary;
use crate::rules::Seed;

/// The JSON summary of one autopilot dive: how it ended, how long it took, and what it brought up.
#[derive(Serialize)]
pub struct AutoplayReport {
    seed: String,
    outcome: &'static str,
    cause: Option<DamageSource>,
    seconds: u32,
    organs_visited: usize,
    fights: u32,
    /// In seconds, rounded up.
    longest_lull: u32,
    /// Gold brought to the surface: 0 unless the explorer escaped.
    gold: u32,
    /// How many of the crew were saved.
    crew: usize,
    /// How many quest relics were brought up.
    relics: usize,
    bargains: usize,
    betrayals: usize,
    /// How many relics had roused the beast by the end.
    alarm: u32,
    /// The trade of the sailor who began the dive.
    sailor: TradeId,
    perks: Vec<PerkId>,
}

impl AutoplayReport {
    /// Builds the report from a run's summary. A run with no ending is reported as "stuck".
    pub fn new(seed: &Seed, tale: &RunSummary) -> Self {
        let (outcome, cause, gold) = match tale.ending {
            Some((DiveOutcome::Escaped, _)) => ("escaped", None, tale.gold),
            Some((DiveOutcome::Died(cause), _)) => ("died", Some(cause), 0),
            None => ("stuck", None, 0),
        };
        let dealings = || tale.record.dealings.iter().map(|(_, dealing)| *dealing);
        Self {
            seed: seed.to_string(),
            outcome,
            cause,
            seconds: tale.clock.seconds() as u32,
            organs_visited: tale.organs.0,
            fights: tale.record.fights,
            longest_lull: tale.record.longest_lull.ceil() as u32,
            gold,
            crew: tale.crew_saved,
            relics: tale.quest.iter().filter(|(_, came_up)| *came_up).count(),
            bargains: dealings().filter(|dealing| matches!(dealing, BargainOutcome::Kept(_))).count(),
            alarm: tale.record.alarm,
            sailor: tale.record.trade,
            perks: tale.record.perks.clone(),
            betrayals: dealings().filter(|dealing| *dealing == BargainOutcome::Betrayed).count(),
        }
    }
}
