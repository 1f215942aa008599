//! The line of Queens: how each took the throne, who nearly stopped her, and how it ended.

use crate::burrow::history::annals::Entry;
use crate::burrow::{Date, Era, Fight, Happening, Quarrel, Who};

/// One Queen's reign, read from the history.
pub struct Reign<'a> {
    entries: &'a [Entry],
    pub queen: &'a Who,
    title: &'a str,
    /// The index of the entry of her crowning.
    pub crowned: usize,
    /// The date of her crowning.
    pub from: Date,
}

/// Every Queen's reign so far, in order.
pub fn reigns(entries: &[Entry]) -> Vec<Reign<'_>> {
    let reigns = entries.iter().enumerate().filter_map(|(crowned, entry)| match &entry.happening {
        Happening::Crowned { spider, title } => {
            Some(Reign { entries, queen: spider, title, crowned, from: entry.date })
        }
        _ => None,
    });
    reigns.collect()
}

impl<'a> Reign<'a> {
    /// The Queen's name and title, such as "Queen Ysolk the Unsated".
    pub fn name(&self) -> String {
        format!("Queen {} {}", self.queen.name, self.title)
    }

    /// The entry in which the Queen died, if that was in the Age of Spiders.
    pub fn fall(&self) -> Option<&'a Entry> {
        self.entries[self.crowned..]
            .iter()
            .find(|entry| entry.era == Era::Spiders && entry.census.spider(self.queen.id).is_none())
    }

    /// The date of her last season on the throne, so far.
    pub fn until(&self) -> Date {
        self.fall().unwrap_or(&self.entries[self.entries.len() - 1]).date
    }

    /// Formats the span of the reign: "year 4", or "years 4 to 7".
    pub fn years(&self) -> String {
        match (self.from.year(), self.until().year()) {
            (from, until) if from == until => format!("year {from}"),
            (from, until) => format!("years {from} to {until}"),
        }
    }

    /// Describes her rise, her closest call and her end in a paragraph, for when the age is over.
    pub fn story(&self) -> String {
        let story = [Some(self.rise()), self.closest_call(), Some(self.end().unwrap_or("Outlived the age".into()))];
        story.into_iter().flatten().collect::<Vec<_>>().join(". ") + "."
    }

    /// Describes how she took the throne.
    pub fn rise(&self) -> String {
        match self.winning_fight().and_then(|fight| Some((fight, fight.outcome()?.1))) {
            Some((fight, loser)) if fight.quarrel == Quarrel::Challenge => {
                format!("Took the throne by eating {}, {}", loser.styled(), fight.score())
            }
            Some((fight, loser)) => {
                format!("Won the empty throne by eating her rival {}, {}", loser.name, fight.score())
            }
            None => "Took the empty throne as the richest sister".into(),
        }
    }

    /// Describes the fight that she won by the least, apart from the one that crowned her.
    pub fn closest_call(&self) -> Option<String> {
        let crowning = self.winning_fight();
        let fights = self.entries.iter().filter_map(|entry| match &entry.happening {
            Happening::Fought(fight) => Some(fight),
            _ => None,
        });
        let won = fights.filter(|&fight| {
            Some(fight) != crowning && fight.outcome().is_some_and(|(winner, _)| winner.id == self.queen.id)
        });
        let fight = won.min_by_key(|fight| (fight.margin(), fight.quarrel != Quarrel::Challenge))?;
        let verb = if fight.margin() <= 2 { "nearly stopped her" } else { "came nearest to stopping her" };
        Some(format!("{} {verb}, and lost {}", fight.outcome()?.1.name, fight.score()))
    }

    /// Describes how she died, if that was in a fight in the Age of Spiders.
    pub fn end(&self) -> Option<String> {
        let Happening::Fought(fight) = &self.fall()?.happening else { return None };
        Some(format!(
            "{} {}",
            if fight.outcome().is_some() { "Eaten by" } else { "Died killing" },
            fight.attacker.who.name
        ))
    }

    /// The fight that won her the throne, if there was one.
    fn winning_fight(&self) -> Option<&'a Fight> {
        let mut that_winter = self.entries[..self.crowned].iter().rev().take_while(|entry| entry.date == self.from);
        that_winter.find_map(|entry| match &entry.happening {
            Happening::Fought(fight) => Some(fight),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::Annals;
    use crate::burrow::Season::Winter;
    use crate::burrow::fixture::Burrow;

    #[test]
    fn a_reign_knows_its_rise_its_closest_call_and_its_end() {
        let mut burrow = Burrow::with_larders(&[0, 5, 3, 0]);
        let names: Vec<String> = burrow.census().spiders.iter().map(|state| state.spider.name.clone()).collect();
        burrow.crown(0).play(Winter, &[3, 4]).stock(0, 0, 0).stock(2, 5, 0).play(Winter, &[6, 1]);
        let [first, second] = &reigns(&burrow.world().resource::<Annals>().entries)[..] else { panic!("two Queens") };
        assert_eq!(first.rise(), "Took the empty throne as the richest sister");
        assert_eq!(first.closest_call(), Some(format!("{} nearly stopped her, and lost 8 to 7", names[1])));
        assert_eq!(first.end(), Some(format!("Eaten by {}", names[2])));
        assert_eq!(second.rise(), format!("Took the throne by eating Queen {}, 10 to 4", names[0]));
        assert_eq!((second.closest_call(), second.end()), (None, None));
    }
}
