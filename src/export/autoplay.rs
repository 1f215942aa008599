//! One of the autopilot's runs as a JSON object.

use serde::Serialize;

use crate::action::outcome::{Cause, Outcome};
use crate::leviathan::bequest::Dealing;
use crate::leviathan::tale::Tale;
use crate::rules::Seed;

#[derive(Serialize)]
pub struct Report {
    seed: String,
    outcome: &'static str,
    cause: Option<Cause>,
    seconds: u32,
    organs_visited: usize,
    fights: u32,
    longest_lull: u32,
    /// Brought up.
    gold: u32,
    crew: usize,
    relics: usize,
    bargains: usize,
    betrayals: usize,
}

impl Report {
    pub fn new(seed: &Seed, tale: &Tale) -> Self {
        let (outcome, cause, gold) = match tale.ending {
            Some((Outcome::Escaped, _)) => ("escaped", None, tale.gold),
            Some((Outcome::Died(cause), _)) => ("died", Some(cause), 0),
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
            bargains: dealings().filter(|dealing| matches!(dealing, Dealing::Kept(_))).count(),
            betrayals: dealings().filter(|dealing| *dealing == Dealing::Betrayed).count(),
        }
    }
}
