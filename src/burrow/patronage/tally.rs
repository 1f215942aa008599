//! Counts the events that prophecies are about.

use crate::burrow::model::history_event::{FightReason, HistoryEvent, SpiderFight};
use crate::burrow::model::room::RoomKind;
use crate::burrow::model::spider::SpiderId;
use crate::content::{HuntResult, Tally};

/// Who is whose daughter, and who has had the favour.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Families {
    /// How many spiders founded the burrow. They have the lowest ids.
    pub founders: u32,
    /// Each spider's mother, by id.
    mothers: Vec<Option<SpiderId>>,
    /// Every favourite so far, in order.
    pub favourites: Vec<SpiderId>,
}

impl Families {
    /// Adds a spider who has just come of age.
    pub(super) fn add(&mut self, spider: SpiderId, mother: Option<SpiderId>) {
        self.mothers.resize(spider.0 as usize, None);
        self.mothers.push(mother);
    }

    /// How many spiders there have been.
    pub fn spiders_ever(&self) -> usize {
        self.mothers.len().max(self.founders as usize)
    }

    /// A spider's mother, unless she is a founder or a pilgrim.
    pub fn mother(&self, spider: SpiderId) -> Option<SpiderId> {
        *self.mothers.get(spider.0 as usize)?
    }

    /// How much an event adds to a tally.
    pub(super) fn count(&self, tally: Tally, event: &HistoryEvent, favourite: Option<SpiderId>) -> u32 {
        use HistoryEvent::*;
        let was_favoured = |spider: Option<SpiderId>| spider.is_some_and(|it| self.favourites.contains(&it));
        u32::from(match (tally, event) {
            (_, Fought(fight)) => return self.count_fight(tally, fight, favourite),
            (Tally::Crownings, Crowned { .. }) | (Tally::TreasuresWoven, TreasureWoven { .. }) => true,
            (Tally::FavouriteCrowned, Crowned { spider, .. })
            | (Tally::FavouriteTravellers, Hunted { spider, catch: HuntResult::Travellers(_), .. })
            | (Tally::FavouriteWeaves, TreasureWoven { spider, .. }) => favourite == Some(spider.id),
            (Tally::DaughterCrowned, Crowned { spider, .. }) => was_favoured(self.mother(spider.id)),
            (Tally::GranddaughterCrowned, Crowned { spider, .. }) => {
                was_favoured(self.mother(spider.id).and_then(|mother| self.mother(mother)))
            }
            (Tally::PilgrimCrowned, Crowned { spider, .. }) => {
                spider.id.0 >= self.founders && self.mother(spider.id).is_none()
            }
            (Tally::FavouriteDaughters, CameOfAge { spider, .. }) => {
                favourite.is_some() && self.mother(spider.id) == favourite
            }
            (Tally::QueenStarves, QueenFed { eaten: 0, .. }) => true,
            (Tally::WebDug, Dug { kind: RoomKind::WebOfWorlds, .. }) => true,
            (Tally::WebOpened, WebStretched { tokens, population }) => tokens >= population,
            _ => false,
        })
    }

    /// How much a fight adds to a tally.
    fn count_fight(&self, tally: Tally, fight: &SpiderFight, favourite: Option<SpiderId>) -> u32 {
        let sides = [(&fight.attacker, &fight.defender), (&fight.defender, &fight.attacker)];
        let her_win =
            sides.into_iter().find(|(side, _)| favourite == Some(side.who.id) && fight.is_won_by(side.who.id));
        u32::from(match tally {
            Tally::Deaths => return fight.dead().count() as u32,
            Tally::FounderDeaths => return fight.dead().filter(|who| who.id.0 < self.founders).count() as u32,
            Tally::Usurpations => fight.is_usurpation(),
            Tally::FavouriteUsurps => fight.is_usurpation() && her_win.is_some(),
            Tally::FavouriteDies => fight.dead().any(|who| favourite == Some(who.id)),
            Tally::FavouriteEats => her_win.is_some_and(|(her, _)| !her.who.is_queen),
            Tally::FavouriteUpsets => {
                her_win.is_some_and(|(her, other)| !her.who.is_queen && her.larder < other.larder)
            }
            Tally::FavouriteHolds => {
                fight.quarrel == FightReason::Challenge && her_win.is_some_and(|(her, _)| her.who.is_queen)
            }
            Tally::Ties => fight.outcome().is_none(),
            Tally::Matricides => {
                fight.outcome().is_some_and(|(winner, loser)| self.mother(winner.id) == Some(loser.id))
            }
            _ => false,
        })
    }
}
