//! How the watcher's favourite, prophecy and omens stand.

use bevy::prelude::*;

use super::tally::Families;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::model::calendar::{Date, Season};
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::patron_event::{Omen, PatronEvent};
use crate::burrow::model::spider::{Spider, SpiderId};
use crate::content::{OmenKind, PatronRules, ProphecyId};

/// Who has the watcher's favour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Favour {
    #[default]
    Unclaimed,
    Held(SpiderId),
    /// She has died, and no heir has been picked.
    Vacant {
        dead: SpiderId,
        killer: Option<SpiderId>,
    },
    /// She has taken it with her to the sea.
    Departed(SpiderId),
}

/// The prophecy that was chosen, and how it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prophecy {
    pub id: ProphecyId,
    pub tally: u32,
    /// Whether it came true, once that is settled.
    pub is_fulfilled: Option<bool>,
}

/// The watcher's favourite, prophecy and omens, at one moment of the history.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Patronage {
    pub favour: Favour,
    pub families: Families,
    pub prophecy: Option<Prophecy>,
    /// Every omen that has been spent, in order.
    pub sent: Vec<Omen>,
    /// Those that have yet to take effect.
    pub waiting: Vec<Omen>,
    /// The sisters who are in no fight until spring.
    pub hidden: Vec<SpiderId>,
    pub fights_this_season: u32,
    earned: u32,
}

impl Patronage {
    /// How things stand after these entries.
    pub fn after(entries: &[HistoryEntry], rules: &PatronRules) -> Self {
        let mut patronage = Self::default();
        for entry in entries {
            let spiders = entry.census.spiders.iter().map(|state| &state.spider);
            patronage.record(&entry.happening, entry.date, spiders, rules);
        }
        patronage
    }

    /// The spider who has the favour and lives in the burrow.
    pub fn favourite(&self) -> Option<SpiderId> {
        if let Favour::Held(id) = self.favour { Some(id) } else { None }
    }

    /// The spider who had the favour last, wherever she is now.
    pub fn last_favourite(&self) -> Option<SpiderId> {
        self.families.favourites.last().copied()
    }

    /// Whether the watcher has made any choice at all.
    pub fn has_taken_a_hand(&self) -> bool {
        self.favour != Favour::Unclaimed || self.prophecy.is_some() || !self.sent.is_empty()
    }

    /// How many omens there are to spend.
    pub fn omens_left(&self, rules: &PatronRules) -> u32 {
        (rules.starting_omens + self.earned.min(rules.most_earned)).saturating_sub(self.sent.len() as u32)
    }

    /// The first omen of this kind that is waiting.
    pub fn first_waiting(&self, kind: OmenKind) -> Option<Omen> {
        self.waiting.iter().copied().find(|omen| omen.kind == kind)
    }

    /// The omen of this kind that waits on a spider, if there is one.
    pub fn waiting_on(&self, kind: OmenKind, spider: SpiderId) -> Option<Omen> {
        Some(Omen::on(kind, spider)).filter(|omen| self.waiting.contains(omen))
    }

    /// Whether the open prophecy has come true or failed, if the season `date` has settled it.
    pub fn verdict(&self, date: Date, has_age_ended: bool, rules: &PatronRules) -> Option<bool> {
        let prophecy = self.prophecy.filter(|prophecy| prophecy.is_fulfilled.is_none())?;
        let def = &rules.prophecies[&prophecy.id];
        let (is_reached, is_due) = (prophecy.tally >= def.count, has_age_ended || date.0 + 1 >= 4 * def.by_year);
        (is_reached || is_due).then_some(is_reached != def.never)
    }

    /// Takes account of an event. `living` are the spiders just after it.
    pub fn record<'a>(
        &mut self,
        event: &HistoryEvent,
        date: Date,
        mut living: impl Iterator<Item = &'a Spider>,
        rules: &PatronRules,
    ) {
        match event {
            HistoryEvent::Founded { founders } => self.families.founders = founders.len() as u32,
            HistoryEvent::CameOfAge { spider, .. } => {
                self.families.add(spider.id, living.find(|it| it.id == spider.id).and_then(|it| it.mother))
            }
            _ => {}
        }
        let favourite = self.favourite();
        if let Some(prophecy) = self.prophecy.as_mut().filter(|prophecy| prophecy.is_fulfilled.is_none()) {
            prophecy.tally += self.families.count(rules.prophecies[&prophecy.id].tally, event, favourite);
        }
        match event {
            HistoryEvent::SeasonBegan => self.begin_season(date, rules),
            HistoryEvent::Fought(fight) => {
                self.fights_this_season += 1;
                self.earned += u32::from(favourite.is_some_and(|her| fight.is_won_by(her)));
                for dead in fight.dead().map(|who| who.id) {
                    self.waiting.retain(|omen| omen.spider() != Some(dead));
                    if favourite == Some(dead) {
                        self.favour = Favour::Vacant { dead, killer: fight.outcome().map(|(winner, _)| winner.id) };
                    }
                }
            }
            // A Queen neither hunts nor is hunted.
            HistoryEvent::Crowned { spider, .. } => self.waiting.retain(|omen| {
                omen.spider() != Some(spider.id) || matches!(omen.kind, OmenKind::Fangs | OmenKind::Brood)
            }),
            HistoryEvent::Patron(event) => self.record_patron_event(event),
            _ => {}
        }
    }

    /// Takes account of a choice, or of what has come of one.
    pub fn record_patron_event(&mut self, event: &PatronEvent) {
        match *event {
            PatronEvent::Favoured(ref spider) => {
                self.favour = Favour::Held(spider.id);
                self.families.favourites.push(spider.id);
            }
            PatronEvent::Prophesied(id) => self.prophecy = Some(Prophecy { id, tally: 0, is_fulfilled: None }),
            PatronEvent::OmenSent(omen) => {
                self.sent.push(omen);
                self.waiting.push(omen);
            }
            PatronEvent::OmenStruck(omen, _) => {
                let is_gone = |other: &Omen| omen.kind == OmenKind::Dream && other.spider() == omen.spider();
                self.waiting.retain(|other| *other != omen && !is_gone(other));
                match (omen.kind, omen.spider()) {
                    (OmenKind::Hide, Some(spider)) => self.hidden.push(spider),
                    (OmenKind::Dream, Some(spider)) if self.favourite() == Some(spider) => {
                        self.favour = Favour::Departed(spider)
                    }
                    _ => {}
                }
            }
            PatronEvent::RelicFound { .. } => {}
            PatronEvent::ProphecySettled { is_fulfilled, .. } => {
                self.prophecy.iter_mut().for_each(|prophecy| prophecy.is_fulfilled = Some(is_fulfilled))
            }
        }
    }

    /// Starts counting a season's fights. In spring, the hidden come out and an omen may be earned.
    fn begin_season(&mut self, date: Date, rules: &PatronRules) {
        self.fights_this_season = 0;
        if date.season() == Season::Spring {
            self.hidden.clear();
            self.earned += u32::from(
                self.favourite().is_some() && date.0 > 0 && (date.0 / 4).is_multiple_of(rules.years_per_omen),
            );
        }
    }
}
