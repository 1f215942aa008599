//! The line of Queens: how each took the throne, who nearly stopped her, and how it ended.

use super::{monster_history, tokens_in_words};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::{Date, Era, FightReason, HistoryEvent, SpiderFight, SpiderRef};

/// One Queen's reign, read from the history.
pub struct Reign<'a> {
    entries: &'a [HistoryEntry],
    pub queen: &'a SpiderRef,
    title: &'a str,
    /// The index of the entry of her crowning.
    pub crowned: usize,
    /// The date of her crowning.
    pub from: Date,
}

/// Every Queen's reign so far, in order.
pub fn reigns(entries: &[HistoryEntry]) -> Vec<Reign<'_>> {
    let reigns = entries.iter().enumerate().filter_map(|(crowned, entry)| match &entry.happening {
        HistoryEvent::Crowned { spider, title } => {
            Some(Reign { entries, queen: spider, title, crowned, from: entry.date })
        }
        _ => None,
    });
    reigns.collect()
}

/// Says in a sentence what became of the last Queen, in her own age or after it.
pub fn describe_last_queens_fate(entries: &[HistoryEntry]) -> Option<String> {
    let (reign, now) = (reigns(entries).pop()?, &entries.last()?.census);
    let lower = |words: String| words[..1].to_lowercase() + &words[1..];
    let as_a_monster =
        entries.iter().rev().flat_map(|entry| &entry.census.monsters).find(|it| it.spider == Some(reign.queen.id));
    let fate = match (reign.describe_end(), as_a_monster) {
        (Some(end), _) => format!(
            "{}{} in year {}",
            if end.starts_with("Eaten") { "was " } else { "" },
            lower(end),
            reign.end_date().year()
        ),
        (None, Some(queen)) if now.monster(queen.id).is_none() => {
            format!("outlived her age, and {}", lower(monster_history(entries, queen.id).pop()?.1))
        }
        (None, queen) => match queen.map_or(Vec::new(), |queen| now.carried_by(queen.id)) {
            hoard if hoard.is_empty() => "outlived her age, and hunts the ruin still".into(),
            hoard => format!("outlived her age, and sits in the ruin still, on {}", tokens_in_words(&hoard)),
        },
    };
    Some(format!("{} {fate}.", reign.name()))
}

impl<'a> Reign<'a> {
    /// The Queen's name and title, such as "Queen Ysolk the Unsated".
    pub fn name(&self) -> String {
        format!("Queen {} {}", self.queen.name, self.title)
    }

    /// The entry in which the Queen died, if that was in the Age of Spiders.
    pub fn death_entry(&self) -> Option<&'a HistoryEntry> {
        self.entries[self.crowned..]
            .iter()
            .find(|entry| entry.era == Era::Spiders && entry.census.spider(self.queen.id).is_none())
    }

    /// The date of her last season on the throne, so far.
    pub fn end_date(&self) -> Date {
        self.death_entry().unwrap_or(&self.entries[self.entries.len() - 1]).date
    }

    /// Formats the span of the reign: "year 4", or "years 4 to 7".
    pub fn years_text(&self) -> String {
        match (self.from.year(), self.end_date().year()) {
            (from, until) if from == until => format!("year {from}"),
            (from, until) => format!("years {from} to {until}"),
        }
    }

    /// Describes her rise, her closest call and her end in a paragraph, for when the age is over.
    pub fn summary(&self) -> String {
        let story = [
            Some(self.describe_rise()),
            self.describe_closest_call(),
            Some(self.describe_end().unwrap_or("Outlived the age".into())),
        ];
        story.into_iter().flatten().collect::<Vec<_>>().join(". ") + "."
    }

    /// Describes how she took the throne.
    pub fn describe_rise(&self) -> String {
        match self.crowning_fight().and_then(|fight| Some((fight, fight.outcome()?.1))) {
            Some((fight, loser)) if fight.quarrel == FightReason::Challenge => {
                format!("Took the throne by eating {}, {}", loser.titled_name(), fight.score_text())
            }
            Some((fight, loser)) => {
                format!("Won the empty throne by eating her rival {}, {}", loser.name, fight.score_text())
            }
            None => "Took the empty throne as the richest sister".into(),
        }
    }

    /// Describes the fight that she won by the least, apart from the one that crowned her.
    pub fn describe_closest_call(&self) -> Option<String> {
        let crowning = self.crowning_fight();
        let fights = self.entries.iter().filter_map(|entry| match &entry.happening {
            HistoryEvent::Fought(fight) => Some(fight),
            _ => None,
        });
        let won = fights.filter(|&fight| {
            Some(fight) != crowning && fight.outcome().is_some_and(|(winner, _)| winner.id == self.queen.id)
        });
        let fight = won.min_by_key(|fight| (fight.margin(), fight.quarrel != FightReason::Challenge))?;
        let verb = if fight.margin() <= 2 { "nearly stopped her" } else { "came nearest to stopping her" };
        Some(format!("{} {verb}, and lost {}", fight.outcome()?.1.name, fight.score_text()))
    }

    /// Describes how she died, if that was in a fight in the Age of Spiders.
    pub fn describe_end(&self) -> Option<String> {
        let HistoryEvent::Fought(fight) = &self.death_entry()?.happening else { return None };
        Some(format!(
            "{} {}",
            if fight.outcome().is_some() { "Eaten by" } else { "Died killing" },
            fight.attacker.who.name
        ))
    }

    /// The fight that won her the throne, if there was one.
    fn crowning_fight(&self) -> Option<&'a SpiderFight> {
        let mut that_winter = self.entries[..self.crowned].iter().rev().take_while(|entry| entry.date == self.from);
        that_winter.find_map(|entry| match &entry.happening {
            HistoryEvent::Fought(fight) => Some(fight),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::History;
    use crate::burrow::Season::Winter;
    use crate::burrow::fixture::TestBurrow;

    #[test]
    fn a_reign_knows_its_rise_its_closest_call_and_its_end() {
        let mut burrow = TestBurrow::with_larders(&[0, 5, 3, 0]);
        let names: Vec<String> = burrow.census().spiders.iter().map(|state| state.spider.name.to_string()).collect();
        burrow
            .crown(0)
            .play_season(Winter, &[3, 4])
            .set_larder(0, 0, 0)
            .set_larder(2, 5, 0)
            .play_season(Winter, &[6, 1]);
        let [first, second] = &reigns(&burrow.world().resource::<History>().entries)[..] else { panic!("two Queens") };
        assert_eq!(first.describe_rise(), "Took the empty throne as the richest sister");
        assert_eq!(first.describe_closest_call(), Some(format!("{} nearly stopped her, and lost 8 to 7", names[1])));
        assert_eq!(first.describe_end(), Some(format!("Eaten by {}", names[2])));
        assert_eq!(second.describe_rise(), format!("Took the throne by eating Queen {}, 10 to 4", names[0]));
        assert_eq!((second.describe_closest_call(), second.describe_end()), (None, None));
    }
}
