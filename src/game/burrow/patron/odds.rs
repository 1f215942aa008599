//! Estimates the odds before and after each choice on the panel, a few futures in each frame.

use bevy::prelude::*;

use crate::burrow::forecast::{Forecaster, Future};
use crate::burrow::patronage::{PatronChoice, PatronView};
use crate::burrow::{Date, SpiderId};
use crate::content::{OmenKind, PatronRules, Rulebook};
use crate::game::FrameSet;
use crate::game::modes::BurrowFocus;

/// How many futures each choice is given. The standard error of a chance is then three points at most.
const FUTURES: usize = 300;
/// How many are played in a frame.
const FUTURES_PER_FRAME: usize = 48;
/// How many a choice must have had before its odds are shown.
const FEWEST_SHOWN: usize = 40;
/// The seasons within which a death or a crowning counts as soon.
const SOON: u32 = 8;
/// The seasons for which another treasure is waited for.
const TREASURE_SEASONS: u32 = 60;

/// The futures of the choices on the panel.
#[derive(Resource)]
pub(super) struct Forecasts {
    forecaster: Forecaster,
    /// Each choice, with the view after it and its futures so far. The first is to choose nothing.
    rows: Vec<(Option<PatronChoice>, PatronView, Vec<Future>)>,
}

/// Makes a text show the odds of a choice.
#[derive(Component)]
pub(super) struct OddsText(pub PatronChoice);

impl Forecasts {
    pub(super) fn new(view: &PatronView, choices: &[PatronChoice], rulebook: &Rulebook) -> Self {
        let after = choices.iter().map(|&choice| {
            let mut view = view.clone();
            view.choose(choice, &rulebook.patron);
            (Some(choice), view, Vec::new())
        });
        Self {
            forecaster: Forecaster::new(rulebook),
            rows: [(None, view.clone(), Vec::new())].into_iter().chain(after).collect(),
        }
    }

    /// Plays one more future of the choice that has had the fewest. Returns false once all have had enough.
    fn play_one(&mut self, rules: &PatronRules) -> bool {
        let wanting = self.rows.iter_mut().filter(|(.., futures)| futures.len() < FUTURES);
        let Some((choice, view, futures)) = wanting.min_by_key(|(.., futures)| futures.len()) else { return false };
        let open = view.patronage.prophecy.filter(|prophecy| prophecy.is_fulfilled.is_none());
        let seasons = match choice {
            Some(PatronChoice::Omen(omen)) if omen.kind == OmenKind::Whisper => TREASURE_SEASONS,
            _ => open.map_or(0, |it| 4 * rules.prophecies[&it.id].by_year).saturating_sub(view.next.0).max(SOON),
        };
        futures.push(self.forecaster.play(view, seasons, futures.len() as u64));
        true
    }

    /// The odds that a choice changes, a line for each.
    fn describe(&self, choice: PatronChoice) -> Option<String> {
        let (_, view, after) = self.rows.iter().find(|row| row.0 == Some(choice) && row.2.len() >= FEWEST_SHOWN)?;
        let (before, soon) = (&self.rows[0].2, Date(view.next.0 + SOON));
        let change = |what: &str, holds: &dyn Fn(&Future) -> bool| match [before, after]
            .map(|futures| percent_of(futures, holds))
        {
            [before, after] if before == after => format!("{what}: stays {before}"),
            [before, after] => format!("{what}: from {before} to {after}"),
        };
        let comes_true = |future: &Future| future.patronage.prophecy.is_some_and(|it| it.is_fulfilled == Some(true));
        let survives =
            |her: SpiderId| move |future: &Future| future.deaths.iter().all(|it| it.0 != her || it.1 >= soon);
        let is_open = view.patronage.prophecy.is_some_and(|prophecy| prophecy.is_fulfilled.is_none());
        let lines = match choice {
            PatronChoice::Prophecy(_) => vec![Some(format!("With no omens: {}", percent_of(after, &comes_true)))],
            PatronChoice::Favour(her) => vec![
                is_open.then(|| format!("Prophecy: {}", percent_of(after, &comes_true))),
                Some(format!("Lives two years: {}", percent_of(after, &survives(her)))),
            ],
            PatronChoice::Omen(omen) if omen.kind == OmenKind::Whisper => {
                vec![Some(format!("Another treasure is made: {}", percent_of(after, &|it| it.treasures_made > 0)))]
            }
            PatronChoice::Omen(omen) => vec![
                is_open.then(|| change("Prophecy", &comes_true)),
                omen.spider().map(|her| change("Lives two years", &survives(her))),
                Some(change("New Queen by then", &|future| future.crownings.iter().any(|date| *date < soon))),
            ],
        };
        Some(Vec::from_iter(lines.into_iter().flatten()).join("\n"))
    }
}

/// The share of futures in which something holds, to the nearest 5%.
fn percent_of(futures: &[Future], holds: &dyn Fn(&Future) -> bool) -> String {
    match 20.0 * futures.iter().filter(|future| holds(future)).count() as f32 / futures.len() as f32 {
        0.001..0.5 => "under 5%".into(),
        twentieths => format!("{}%", 5.0 * twentieths.round()),
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, refine_odds.run_if(resource_exists::<Forecasts>).in_set(FrameSet::Paint))
        .add_systems(OnExit(BurrowFocus::Patron), |mut commands: Commands| commands.remove_resource::<Forecasts>());
}

/// Plays some more futures, and rewrites each choice's odds.
fn refine_odds(mut forecasts: ResMut<Forecasts>, mut texts: Query<(&OddsText, &mut Text)>, rulebook: Res<Rulebook>) {
    if (0..FUTURES_PER_FRAME).take_while(|_| forecasts.play_one(&rulebook.patron)).count() > 0 {
        for (odds, mut text) in &mut texts {
            forecasts.describe(odds.0).into_iter().for_each(|words| _ = text.set_if_neq(Text(words)));
        }
    }
}
