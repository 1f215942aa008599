//! Reports one of the autopilot's runs as a JSON object.

use serde::Serialize;

use crate::action::outcome::{DamageSource, DiveOutcome};
use crate::campaign::voyage::Voyage;
use crate::content::{PerkId, Rulebook, TradeId};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    voyage: Option<VoyageReport>,
}

/// How a voyage stands after one of its dives.
#[derive(Serialize)]
struct VoyageReport {
    seed: String,
    /// Which of the voyage's beasts the dive was in, from 1.
    beast: usize,
    /// How many of the crew are alive.
    hands: usize,
    /// "finished" or "lost" after the last dive.
    outcome: Option<&'static str>,
}

impl AutoplayReport {
    /// Adds how a voyage stands after this dive, which was in its beast of this number.
    pub fn in_voyage(self, voyage: &Voyage, beast: usize, rulebook: &Rulebook) -> Self {
        let outcome =
            voyage.is_over(rulebook).then_some(if voyage.is_finished(rulebook) { "finished" } else { "lost" });
        let report = VoyageReport { seed: voyage.seed.to_string(), beast, hands: voyage.crew.len(), outcome };
        Self { voyage: Some(report), ..self }
    }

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
            relics: tale.relics_brought_up().count(),
            bargains: dealings().filter(|dealing| matches!(dealing, BargainOutcome::Kept(_))).count(),
            alarm: tale.record.alarm,
            voyage: None,
            sailor: tale.record.trade,
            perks: tale.record.perks.clone(),
            betrayals: dealings().filter(|dealing| *dealing == BargainOutcome::Betrayed).count(),
        }
    }
}
