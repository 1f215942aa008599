//! A bot that takes the watcher's part in Act I, and writes its choices into the seed.
//!
//! It decides from a [`PatronView`], which holds what a player sees and none of the dice to come.

use super::headless_burrow::HeadlessBurrow;
use super::world_spec::WorldSpec;
use crate::burrow::forecast::Forecaster;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::patronage::{PatronChoice, PatronView, Patronage};
use crate::burrow::{self, BurrowState, History, HistoryEvent, Omen, Season, SpiderFight};
use crate::content::relics::FORM_FAMILIES;
use crate::content::{EffectAction, OmenKind, PatronRules, Reward, Rulebook};
use crate::rules::Dice;

/// How many seasons ahead the wise bot weighs an omen.
const HORIZON_SEASONS: u32 = 8;
/// The rounds in which it narrows its choices: how many are left in, and how many futures each is given.
const ROUNDS: [(usize, u64); 3] = [(usize::MAX, 8), (6, 24), (2, 48)];
/// The random bot sends an omen in one season of so many.
const RANDOM_ODDS: u32 = 4;

/// How well the bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum PatronSkill {
    /// Spends omens where they most help its prophecy, and then the dive
    Wise,
    /// Chooses and spends at random
    Random,
    /// Chooses at random, and spends nothing
    Idle,
}

/// Plays the watcher's part in one world after another, under one set of rules.
pub struct PatronBot {
    skill: PatronSkill,
    burrow: HeadlessBurrow,
    forecaster: Forecaster,
    /// Its own dice, for its whims and its imagined futures.
    dice: Dice,
}

impl PatronBot {
    pub fn new(skill: PatronSkill, rulebook: &Rulebook) -> Self {
        Self { skill, burrow: HeadlessBurrow::without_map(), forecaster: Forecaster::new(rulebook), dice: Dice::new(0) }
    }

    /// Watches a world's Age of Spiders, and returns the world with its choices in the seed.
    pub fn meddle(&mut self, spec: &WorldSpec) -> WorldSpec {
        let (mut spec, rulebook) = (spec.clone(), &*spec.rules);
        self.dice = spec.seed.dice("patron bot");
        self.burrow.start(&spec);
        loop {
            let seen = self.entries().len();
            burrow::play_next_chapter(&mut self.burrow.0);
            self.watch_fights(&mut spec, seen);
            let is_on = self.burrow.0.resource::<BurrowState>().ending.is_none();
            let Some(mut view) = PatronView::after(self.entries(), &spec.seed, &rulebook.patron).filter(|_| is_on)
            else {
                return spec;
            };
            while let Some(choice) = self.decide(&view, rulebook) {
                view.choose(choice, &rulebook.patron).expect("it picks among the choices that are open");
                spec.seed = spec.seed.marked(choice.to_mark(view.next));
            }
            self.burrow.0.resource_mut::<BurrowState>().seed = spec.seed.clone();
        }
    }

    /// The history so far.
    fn entries(&self) -> &[HistoryEntry] {
        &self.burrow.0.resource::<History>().entries
    }

    /// Looks at each fight from the entry `next` on, as its dice land, and has those that go badly thrown again.
    fn watch_fights(&mut self, spec: &mut WorldSpec, mut next: usize) {
        while let Some(entry) = self.entries().get(next).filter(|_| self.skill == PatronSkill::Wise) {
            let (before, date, rules) = (&self.entries()[..next], entry.date, &spec.rules.patron);
            next += 1;
            let HistoryEvent::Fought(fight) = &entry.happening else { continue };
            let patronage = Patronage::after(before, rules);
            let mark = PatronChoice::Omen(Omen { kind: OmenKind::Rethrow, target: patronage.fights_this_season })
                .to_mark(date);
            let worth = |fight: &SpiderFight| worth_of_fight(fight, entry, &patronage, rules);
            let is_open =
                patronage.omens_left(rules) > 0 && is_prophecy_open(&patronage) && !spec.seed.marks().contains(&mark);
            let hope =
                || fight.possible_throws(spec.rules.spiders.fight).map(|(it, chance)| worth(&it) * chance).sum::<f64>();
            if is_open && hope() - worth(fight) > price_of_an_omen(&patronage, date.year(), rules) {
                spec.seed = spec.seed.marked(mark);
                self.burrow.start(spec);
                (0..=date.0).for_each(|_| burrow::play_next_chapter(&mut self.burrow.0));
            }
        }
    }

    /// The next choice to make before the coming season, if any.
    fn decide(&mut self, view: &PatronView, rulebook: &Rulebook) -> Option<PatronChoice> {
        let rules = &rulebook.patron;
        let mut owed = Vec::from_iter(view.possible_favourites(rules).into_iter().map(PatronChoice::Favour));
        if view.can_prophesy(rules) {
            owed.extend((0..view.prophecies.len() as u32).map(PatronChoice::Prophecy));
        }
        let kinds = rules.omens.keys().map(|&kind| view.possible_omens(kind, rules));
        let omens = Vec::from_iter(kinds.filter(|omens| !omens.is_empty()));
        match self.skill {
            PatronSkill::Wise if view.can_prophesy(rules) => self.best_of(view, owed, u32::MAX, rules).map(|it| it.0),
            PatronSkill::Wise if !owed.is_empty() => self.best_of(view, owed, HORIZON_SEASONS, rules).map(|it| it.0),
            PatronSkill::Wise if is_prophecy_open(&view.patronage) => {
                self.omen_for_prophecy(view, omens.concat(), rules)
            }
            PatronSkill::Wise => {
                let mut untried = omens.concat();
                untried.retain(|omen| !view.patronage.sent.contains(omen));
                omen_for_the_dive(&untried, rulebook).map(PatronChoice::Omen)
            }
            _ if !owed.is_empty() => Some(*self.dice.pick(&owed)),
            PatronSkill::Random if !omens.is_empty() && self.dice.d(RANDOM_ODDS) == 1 => {
                let kind = self.dice.pick(&omens);
                Some(PatronChoice::Omen(*self.dice.pick(kind)))
            }
            _ => None,
        }
    }

    /// The omen that most helps the prophecy, if one is worth its price. Each is weighed just before it would strike.
    fn omen_for_prophecy(&mut self, view: &PatronView, omens: Vec<Omen>, rules: &PatronRules) -> Option<PatronChoice> {
        let is_timely = |omen: &Omen| match view.next.season() {
            Season::Spring => omen.kind == OmenKind::Brood,
            Season::Summer => matches!(omen.kind, OmenKind::Travellers | OmenKind::Grudge | OmenKind::Hide),
            Season::Fall => false,
            Season::Winter => matches!(omen.kind, OmenKind::Spoil | OmenKind::Hide | OmenKind::Fangs | OmenKind::Dream),
        };
        let choices = omens.into_iter().filter(is_timely).map(PatronChoice::Omen).collect();
        let (best, gain) = self.best_of(view, choices, HORIZON_SEASONS, rules)?;
        (gain > price_of_an_omen(&view.patronage, view.next.year(), rules)).then_some(best)
    }

    /// The choice whose futures go best, and how much better they go than with no choice.
    fn best_of(
        &mut self,
        view: &PatronView,
        choices: Vec<PatronChoice>,
        seasons: u32,
        rules: &PatronRules,
    ) -> Option<(PatronChoice, f64)> {
        let mut totals = Vec::from_iter(choices.into_iter().map(|choice| (choice, 0.0)));
        let mut first = 0;
        for (kept, futures) in ROUNDS {
            totals.truncate(kept);
            first = self.dice.next_u64() / 2;
            for (choice, total) in &mut totals {
                let mut chosen = view.clone();
                chosen.choose(*choice, rules);
                *total += self.total_worth(&chosen, seasons, first..first + futures, rules);
            }
            totals.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        // The winner was lucky in the rounds that picked it, so it is measured afresh.
        let (best, mut chosen) = (totals.first()?.0, view.clone());
        chosen.choose(best, rules);
        let keys = first + 100..first + 164;
        let gain =
            self.total_worth(&chosen, seasons, keys.clone(), rules) - self.total_worth(view, seasons, keys, rules);
        Some((best, gain / 64.0))
    }

    /// Plays a future for each key, no further than the prophecy's last year, and adds up how well they go.
    fn total_worth(&mut self, view: &PatronView, seasons: u32, keys: std::ops::Range<u64>, rules: &PatronRules) -> f64 {
        let last_year = view.patronage.prophecy.map_or(0, |prophecy| rules.prophecies[&prophecy.id].by_year);
        let played = seasons.min((4 * last_year).saturating_sub(view.next.0));
        let worth = |patronage: &Patronage| match patronage.prophecy {
            // Prophecies are compared by how often they come true, and not by how near they come.
            Some(prophecy) if seasons == u32::MAX => f64::from(prophecy.is_fulfilled == Some(true)),
            _ => progress(patronage, rules),
        };
        keys.map(|key| worth(&self.forecaster.play(view, played, key).patronage)).sum()
    }
}

/// Whether a prophecy has been chosen, and is not settled.
fn is_prophecy_open(patronage: &Patronage) -> bool {
    patronage.prophecy.is_some_and(|prophecy| prophecy.is_fulfilled.is_none())
}

/// How well the prophecy stands, in steps of its tally.
fn progress(patronage: &Patronage, rules: &PatronRules) -> f64 {
    let Some(prophecy) = patronage.prophecy else { return 0.0 };
    let def = &rules.prophecies[&prophecy.id];
    let steps = f64::from(prophecy.tally.min(def.count));
    if def.never { -steps } else { steps }
}

/// The progress that an omen must bring to be worth spending. It falls as time runs out.
fn price_of_an_omen(patronage: &Patronage, year: u32, rules: &PatronRules) -> f64 {
    let last_year = patronage.prophecy.map_or(year, |prophecy| rules.prophecies[&prophecy.id].by_year);
    let years_left = f64::from(last_year.saturating_sub(year));
    (0.05 + 0.09 * years_left / f64::from(patronage.omens_left(rules).max(1))).min(0.3)
}

/// How well the prophecy would stand just after a fight, and any crowning that it brings.
fn worth_of_fight(fight: &SpiderFight, entry: &HistoryEntry, before: &Patronage, rules: &PatronRules) -> f64 {
    let mut after = before.clone();
    let crowned = fight.is_usurpation().then(|| fight.attacker.who.clone());
    let crowning = crowned.map(|spider| HistoryEvent::Crowned { spider, title: String::new() });
    for event in [HistoryEvent::Fought(fight.clone())].into_iter().chain(crowning) {
        after.record(&event, entry.date, std::iter::empty(), rules);
    }
    progress(&after, rules)
}

/// The omen that most helps the dive: a relic that raises the dead, and then the disaster with the best gift.
fn omen_for_the_dive(omens: &[Omen], rulebook: &Rulebook) -> Option<Omen> {
    let worth = |omen: &Omen| match omen.kind {
        OmenKind::Whisper => {
            let (_, power) = rulebook.power_of_form(FORM_FAMILIES[omen.target as usize][0]);
            3 * u32::from(power.effects.iter().any(|effect| effect.action == EffectAction::Revive))
        }
        OmenKind::Disaster => {
            let rewards = &rulebook.patron.disasters[omen.target as usize].rewards;
            1 + u32::from(rewards.iter().any(|reward| matches!(reward, Reward::Bandages(_) | Reward::Vigour(_))))
        }
        _ => 0,
    };
    omens.iter().copied().filter(|omen| worth(omen) > 0).max_by_key(worth)
}
