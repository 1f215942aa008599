//! One spider's life, and the epithet that it has earned her.

use super::monsters::deed;
use super::{Note, reigns};
use crate::burrow::history::annals::Entry;
use crate::burrow::{Ending, Fight, Happening, Quarrel, Spider, SpiderId, Who};
use crate::content::Hunt;

/// One spider's life, read from the history: her kin, her fights and her epithet.
pub struct Life<'a> {
    entries: &'a [Entry],
    /// As she is, or last was.
    pub spider: &'a Spider,
    /// The last entry in which she was there.
    pub last_seen: &'a Entry,
}

impl<'a> Life<'a> {
    /// Looks up a spider's biography. Returns `None` if she is in none of the entries.
    pub fn of(entries: &'a [Entry], id: SpiderId) -> Option<Self> {
        entries
            .iter()
            .rev()
            .find_map(|entry| Some(Self { entries, spider: &entry.census.spider(id)?.spider, last_seen: entry }))
    }

    /// Her mother, unless she is a founder or a pilgrim.
    pub fn mother(&self) -> Option<&'a Spider> {
        Some(Self::of(self.entries, self.spider.mother?)?.spider)
    }

    /// Whether she is one of the spiders who founded the burrow.
    pub fn is_a_founder(&self) -> bool {
        self.her_entries().any(|(_, entry)| matches!(entry.happening, Happening::Founded { .. }))
    }

    /// Her daughters who have come of age, eldest first.
    pub fn daughters(&self) -> Vec<&'a Spider> {
        let newcomers = self.entries.iter().filter_map(|entry| match &entry.happening {
            Happening::CameOfAge { spider, .. } => Some(&entry.census.spider(spider.id)?.spider),
            _ => None,
        });
        newcomers.filter(|newcomer| newcomer.mother == Some(self.spider.id)).collect()
    }

    /// The spiders whom she has beaten and eaten, in order.
    pub fn victims(&self) -> Vec<&'a Who> {
        self.fights()
            .filter_map(Fight::outcome)
            .filter(|(winner, _)| winner.id == self.spider.id)
            .map(|(_, loser)| loser)
            .collect()
    }

    /// The spider who beat and ate her, if any.
    pub fn eaten_by(&self) -> Option<&'a Who> {
        let (winner, _) = self.fights().filter_map(Fight::outcome).find(|(_, loser)| loser.id == self.spider.id)?;
        Some(winner)
    }

    /// The first sister whom she attacked when she had been sent out to hunt.
    pub fn betrayed(&self) -> Option<&'a Who> {
        self.fights().find(|fight| self.is_her_treachery(fight)).map(|fight| &fight.defender.who)
    }

    /// Whether she started this fight by attacking a sister during a hunt.
    fn is_her_treachery(&self, fight: &Fight) -> bool {
        fight.quarrel == Quarrel::Hunger && fight.attacker.who.id == self.spider.id
    }

    /// How many of her hunts caught travellers.
    pub fn travellers_taken(&self) -> usize {
        let is_one = |entry: &Entry| matches!(entry.happening, Happening::Hunted { catch: Hunt::Travellers(_), .. });
        self.her_entries().filter(|(_, entry)| is_one(entry)).count()
    }

    /// How many winters she has lived through since she came of age.
    pub fn winters(&self) -> u32 {
        self.last_seen.date.year() - self.spider.born.year()
    }

    /// Names her mother or daughter whom `other` has eaten, if any, as "her mother Ysolk".
    pub fn grudge_against(&self, other: SpiderId) -> Option<String> {
        let daughters = self.daughters();
        Self::of(self.entries, other)?.victims().into_iter().find_map(|victim| {
            let is_a_daughter = daughters.iter().any(|daughter| daughter.id == victim.id);
            let kin =
                (self.spider.mother == Some(victim.id)).then_some("mother").or(is_a_daughter.then_some("daughter"));
            kin.map(|kin| format!("her {kin} {}", victim.name))
        })
    }

    /// Her name with her epithet or royal title: "Ysolk the Patient", or "Queen Ysolk the Unsated".
    pub fn full_name(&self) -> String {
        let reign = reigns(self.entries).into_iter().find(|reign| reign.queen.id == self.spider.id);
        reign.map_or_else(|| format!("{} {}", self.spider.name, self.epithet()), |reign| reign.name())
    }

    /// The most notable epithet that her deeds have earned, such as "the Weaver".
    fn epithet(&self) -> &'static str {
        let times = |is: fn(&Happening) -> bool| self.her_entries().filter(|(_, entry)| is(&entry.happening)).count();
        let (victims, daughters) = (self.victims(), self.daughters());
        let was_ambushed = |fight: &Fight| fight.quarrel == Quarrel::Hunger && fight.defender.who.id == self.spider.id;
        let earned = [
            (victims.len() >= 4, "the Insatiable"),
            (victims.iter().any(|victim| Some(victim.id) == self.spider.mother), "the Ungrateful"),
            (victims.iter().any(|victim| daughters.iter().any(|daughter| daughter.id == victim.id)), "the Unmotherly"),
            (victims.iter().any(|victim| self.grudge_against(victim.id).is_some()), "the Avenger"),
            (victims.len() == 3, "the Thrice Fed"),
            (times(|each| matches!(each, Happening::TreasureWoven { .. })) > 0, "the Weaver"),
            (victims.len() == 2, "the Twice Fed"),
            (self.travellers_taken() >= 2, "the Roadwarden"),
            (daughters.len() >= 3, "the Fruitful"),
            (!victims.is_empty() && self.fights().all(was_ambushed), "the Light Sleeper"),
            (!victims.is_empty(), "the Blooded"),
            (self.winters() >= 4, "the Patient"),
            (times(|each| matches!(each, Happening::Hunted { catch: Hunt::Nothing, .. })) >= 2, "the Unlucky"),
            (self.is_a_founder(), "the Foundress"),
            (self.spider.mother.is_none(), "the Far-Travelled"),
            (self.winters() > 0, "the Unremarked"),
        ];
        earned.into_iter().find_map(|(is_earned, epithet)| is_earned.then_some(epithet)).unwrap_or("the Untried")
    }

    /// Describes the turning points of her life, in order.
    pub fn story(&self) -> Vec<Note> {
        self.her_entries().filter_map(|(index, entry)| Some((index, self.in_brief(&entry.happening)?))).collect()
    }

    /// Describes her part in an event in a few words, or returns `None` if it is no turning point.
    fn in_brief(&self, happening: &Happening) -> Option<String> {
        let id = self.spider.id;
        Some(match happening {
            Happening::Founded { .. } => "Founded the burrow".into(),
            Happening::CameOfAge { pilgrim, .. } => {
                if *pilgrim { "Came of age, a pilgrim from afar" } else { "Came of age" }.into()
            }
            Happening::Hunted { catch: Hunt::Travellers(_), .. } => "Took travellers".into(),
            Happening::TreasureWoven { treasure, .. } => format!("Wove {treasure}"),
            Happening::Fought(fight) => {
                let other = if fight.attacker.who.id == id { &fight.defender } else { &fight.attacker };
                let deed = match fight.outcome() {
                    None => "Died killing",
                    Some((winner, _)) if winner.id != id => "Was eaten by",
                    _ if self.is_her_treachery(fight) => "Turned on and ate",
                    _ if fight.quarrel == Quarrel::Hunger => "Fought off and ate",
                    _ => "Ate",
                };
                format!("{deed} {}, {}", other.who.styled(), fight.score())
            }
            Happening::Moved { .. } => "Moved to a richer lair".into(),
            Happening::Crowned { .. } => "Was crowned".into(),
            Happening::Parted { stayed, .. } if stayed.iter().any(|who| who.id == id) => "Stayed in the ruin".into(),
            Happening::Parted { ending: Ending::WebOpened, .. } => "Left through the Web".into(),
            Happening::Parted { .. } => "Left the burrow".into(),
            Happening::InTheRuin(doing) => {
                deed(doing, doing.monsters().position(|monster| monster.spider == Some(id))?)
            }
            _ => return None,
        })
    }

    /// The fights that she took part in, in order.
    pub(super) fn fights(&self) -> impl Iterator<Item = &'a Fight> {
        self.her_entries().filter_map(|(_, entry)| match &entry.happening {
            Happening::Fought(fight) => Some(fight),
            _ => None,
        })
    }

    /// The history entries that name her, each with its index.
    fn her_entries(&self) -> impl Iterator<Item = (usize, &'a Entry)> {
        self.entries.iter().enumerate().filter(|(_, entry)| entry.happening.concerns(self.spider.id))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::fixture::Burrow;
    use crate::burrow::{Annals, Season};

    #[test]
    fn an_epithet_is_earned_by_what_she_does() {
        let mut burrow = Burrow::with_larders(&[0, 0, 0, 0]);
        let epithets = |burrow: &mut Burrow| {
            let entries = &burrow.world().resource::<Annals>().entries;
            [0, 1].map(|id| Life::of(entries, SpiderId(id)).unwrap().epithet())
        };
        assert_eq!(epithets(&mut burrow), ["the Foundress"; 2]);
        // The eldest eats the youngest; then the third attacks the second, and loses.
        burrow.play(Season::Summer, &[1, 3, 6, 1, 2, 1, 2, 1, 6]);
        assert_eq!(epithets(&mut burrow), ["the Blooded", "the Light Sleeper"]);
    }
}
