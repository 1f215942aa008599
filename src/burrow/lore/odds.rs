//! Works out a sister's exact odds in a fight against the Queen.

use crate::burrow::history::record::{HistoryEntry, SpiderState};
use crate::burrow::{Era, HistoryEvent, SpiderId};
use crate::content::SpiderRules;

/// A sister's chances, from 0 to 1, if she challenged the Queen with the larders as they stand after tribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChallengeOdds {
    pub wins: f64,
    pub both_die: f64,
    /// Hers would be the largest larder, with no tie, so that the challenge would fall to her.
    pub is_richest: bool,
}

impl ChallengeOdds {
    /// Computes a sister's odds at an entry. Returns `None` unless she is living under a Queen in the Age of Spiders.
    pub fn of(id: SpiderId, now: &HistoryEntry, rules: &SpiderRules) -> Option<Self> {
        let census = &now.census;
        let (queen, spider) =
            (census.queen()?, census.spider(id).filter(|state| !state.is_queen && now.era == Era::Spiders)?);
        let is_owed = !matches!(now.happening, HistoryEvent::TributePaid { .. });
        let tribute = |sister: &SpiderState| u32::from(is_owed && census.larder_of(sister).prey > 0);
        let size = |sister: &SpiderState| census.larder_of(sister).size() - tribute(sister);
        let sisters = || census.spiders.iter().filter(|state| !state.is_queen);
        let royal = census.larder_of(queen);
        let (hers, queens) =
            (size(spider), royal.cap.min(royal.size() + sisters().map(tribute).sum::<u32>()) + rules.queen_bonus);

        let chance_that = |holds: fn(&u32, &u32) -> bool| {
            let throws =
                rules.fight.outcomes().flat_map(|mine| rules.fight.outcomes().map(move |theirs| (mine, theirs)));
            throws
                .filter(|(mine, theirs)| holds(&(mine.0 + hers), &(theirs.0 + queens)))
                .fold(0.0, |sum, (mine, theirs)| sum + mine.1 * theirs.1)
        };
        let is_richest = sisters().filter(|sister| size(sister) >= hers).count() == 1;
        Some(Self { wins: chance_that(u32::gt), both_die: chance_that(u32::eq), is_richest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::fixture::TestBurrow;
    use crate::burrow::{Date, Season};
    use crate::content::Rulebook;

    #[test]
    fn the_odds_are_those_of_every_throw_played_out() {
        let burrow = || {
            let mut burrow = TestBurrow::with_larders(&[1, 5, 2, 0]);
            burrow.crown(0);
            burrow
        };
        let now = HistoryEntry {
            era: Era::Spiders,
            date: Date(0),
            happening: HistoryEvent::SeasonBegan,
            census: burrow().census(),
        };
        let odds = |id| ChallengeOdds::of(SpiderId(id), &now, &Rulebook::standard().spiders);
        let queens: Vec<_> = (0..36)
            .map(|throw| burrow().play_season(Season::Winter, &[throw / 6 + 1, throw % 6 + 1]).queen())
            .collect();
        let share = |queen| queens.iter().filter(|&&each| each == queen).count() as f64 / 36.0;

        let ChallengeOdds { wins, both_die, is_richest } = odds(1).unwrap();
        assert!(
            is_richest && wins > 0.0 && (wins - share(Some(1))).abs() < 1e-9 && (both_die - share(None)).abs() < 1e-9
        );
        assert_eq!((odds(0), odds(2).unwrap().is_richest), (None, false));
    }
}
