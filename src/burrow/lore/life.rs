//! One spider's life, and the epithet that it has earned her.

use super::monsters::describe_monster_event;
use super::places::treasure_maker;
use super::{HistoryNote, reigns};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::{
    FightReason, HistoryEvent, PatronEvent, Spider, SpiderAgeEnding, SpiderFight, SpiderId, SpiderRef,
};
use crate::content::{Deed, HuntResult, OmenKind};

/// One spider's life, read from the history: her kin, her fights and her epithet.
pub struct Biography<'a> {
    entries: &'a [HistoryEntry],
    /// As she is, or last was.
    pub spider: &'a Spider,
    /// The last entry in which she was there.
    pub last_seen: &'a HistoryEntry,
}

impl<'a> Biography<'a> {
    /// Looks up a spider's biography. Returns `None` if she is in none of the entries.
    pub fn of(entries: &'a [HistoryEntry], id: SpiderId) -> Option<Self> {
        entries
            .iter()
            .rev()
            .find_map(|entry| Some(Self { entries, spider: &entry.census.spider(id)?.spider, last_seen: entry }))
    }

    /// Her mother, unless she is a founder or a pilgrim.
    pub fn mother(&self) -> Option<&'a Spider> {
        Some(Self::of(self.entries, self.spider.mother?)?.spider)
    }

    /// The founder or pilgrim from whom she descends, who may be herself.
    pub fn foremother(&self) -> &'a Spider {
        self.spider
            .mother
            .and_then(|mother| Self::of(self.entries, mother))
            .map_or(self.spider, |life| life.foremother())
    }

    /// Whether she is one of the spiders who founded the burrow.
    pub fn is_founder(&self) -> bool {
        self.her_entries().any(|(_, entry)| matches!(entry.happening, HistoryEvent::Founded { .. }))
    }

    /// Her daughters who have come of age, eldest first.
    pub fn daughters(&self) -> Vec<&'a Spider> {
        let newcomers = self.entries.iter().filter_map(|entry| match &entry.happening {
            HistoryEvent::CameOfAge { spider, .. } => Some(&entry.census.spider(spider.id)?.spider),
            _ => None,
        });
        newcomers.filter(|newcomer| newcomer.mother == Some(self.spider.id)).collect()
    }

    /// The spiders whom she has beaten and eaten, in order.
    pub fn victims(&self) -> Vec<&'a SpiderRef> {
        self.fights()
            .filter_map(SpiderFight::outcome)
            .filter(|(winner, _)| winner.id == self.spider.id)
            .map(|(_, loser)| loser)
            .collect()
    }

    /// The spider who beat and ate her, if any.
    pub fn eaten_by(&self) -> Option<&'a SpiderRef> {
        let (winner, _) =
            self.fights().filter_map(SpiderFight::outcome).find(|(_, loser)| loser.id == self.spider.id)?;
        Some(winner)
    }

    /// The first sister whom she attacked when she had been sent out to hunt.
    pub fn first_ambushed(&self) -> Option<&'a SpiderRef> {
        self.fights().find(|fight| self.is_her_ambush(fight)).map(|fight| &fight.defender.who)
    }

    /// Whether she started this fight by attacking a sister during a hunt.
    fn is_her_ambush(&self, fight: &SpiderFight) -> bool {
        fight.quarrel == FightReason::Hunger && fight.attacker.who.id == self.spider.id
    }

    /// How many of her hunts caught travellers.
    pub fn travellers_taken(&self) -> usize {
        let is_one = |entry: &HistoryEntry| {
            matches!(entry.happening, HistoryEvent::Hunted { catch: HuntResult::Travellers(_), .. })
        };
        self.her_entries().filter(|(_, entry)| is_one(entry)).count()
    }

    /// How many times she has done something.
    pub fn count(&self, deed: Deed) -> usize {
        let events =
            |is: fn(&HistoryEvent) -> bool| self.her_entries().filter(|(_, entry)| is(&entry.happening)).count();
        let wins = |is: &dyn Fn(&SpiderFight) -> bool| {
            self.fights().filter(|it| it.is_won_by(self.spider.id) && is(it)).count()
        };
        let id = self.spider.id;
        match deed {
            Deed::Ambushes => wins(&|fight| self.is_her_ambush(fight)),
            Deed::AmbushesSurvived => wins(&|fight| fight.quarrel == FightReason::Hunger && !self.is_her_ambush(fight)),
            Deed::Victims => wins(&|_| true),
            Deed::Challengers => wins(&|fight| fight.quarrel == FightReason::Challenge && !fight.is_usurpation()),
            Deed::Usurpations => wins(&SpiderFight::is_usurpation),
            Deed::Rivals => wins(&|fight| fight.quarrel == FightReason::Rivalry),
            Deed::Daughters => self.daughters().len(),
            Deed::Travellers => self.travellers_taken(),
            Deed::Treasures => {
                let made = self.entries.iter().filter(|entry| entry.happening.created_treasure().is_some());
                made.filter(|entry| treasure_maker(entry).is_some_and(|maker| maker.id == id)).count()
            }
            Deed::Tributes => events(|event| matches!(event, HistoryEvent::TributePaid { .. })),
            Deed::Feasts => events(|event| matches!(event, HistoryEvent::QueenFed { eaten: 5.., .. })),
            Deed::EmptyHunts => {
                events(|event| matches!(event, HistoryEvent::Hunted { catch: HuntResult::Nothing, .. }))
            }
            Deed::Winters => self.age_in_years() as usize,
        }
    }

    /// How many winters she has lived through since she came of age.
    pub fn age_in_years(&self) -> u32 {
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
        let times =
            |is: fn(&HistoryEvent) -> bool| self.her_entries().filter(|(_, entry)| is(&entry.happening)).count();
        let (victims, daughters) = (self.victims(), self.daughters());
        let was_ambushed =
            |fight: &SpiderFight| fight.quarrel == FightReason::Hunger && fight.defender.who.id == self.spider.id;
        let earned = [
            (victims.len() >= 4, "the Insatiable"),
            (victims.iter().any(|victim| Some(victim.id) == self.spider.mother), "the Ungrateful"),
            (victims.iter().any(|victim| daughters.iter().any(|daughter| daughter.id == victim.id)), "the Unmotherly"),
            (victims.iter().any(|victim| self.grudge_against(victim.id).is_some()), "the Avenger"),
            (victims.len() == 3, "the Thrice Fed"),
            (times(|each| matches!(each, HistoryEvent::TreasureWoven { .. })) > 0, "the Weaver"),
            (victims.len() == 2, "the Twice Fed"),
            (self.travellers_taken() >= 2, "the Roadwarden"),
            (daughters.len() >= 3, "the Fruitful"),
            (!victims.is_empty() && self.fights().all(was_ambushed), "the Light Sleeper"),
            (!victims.is_empty(), "the Blooded"),
            (self.age_in_years() >= 4, "the Patient"),
            (times(|each| matches!(each, HistoryEvent::Hunted { catch: HuntResult::Nothing, .. })) >= 2, "the Unlucky"),
            (self.is_founder(), "the Foundress"),
            (self.spider.mother.is_none(), "the Far-Travelled"),
            (self.age_in_years() > 0, "the Unremarked"),
        ];
        earned.into_iter().find_map(|(is_earned, epithet)| is_earned.then_some(epithet)).unwrap_or("the Untried")
    }

    /// Describes the turning points of her life, in order.
    pub fn life_events(&self) -> Vec<HistoryNote> {
        self.her_entries().filter_map(|(index, entry)| Some((index, self.describe_event(&entry.happening)?))).collect()
    }

    /// Describes how her time in the burrow ended, if it has.
    pub fn describe_end(&self) -> Option<HistoryNote> {
        self.life_events()
            .pop()
            .filter(|_| self.entries.last().is_some_and(|now| now.census.spider(self.spider.id).is_none()))
    }

    /// Describes her part in an event in a few words, or returns `None` if it is no turning point.
    fn describe_event(&self, happening: &HistoryEvent) -> Option<String> {
        let id = self.spider.id;
        Some(match happening {
            HistoryEvent::Founded { .. } => "Founded the burrow".into(),
            HistoryEvent::CameOfAge { pilgrim, .. } => {
                if *pilgrim { "Came of age, a pilgrim from afar" } else { "Came of age" }.into()
            }
            HistoryEvent::Hunted { catch: HuntResult::Travellers(_), .. } => "Took travellers".into(),
            HistoryEvent::TreasureWoven { treasure, .. } => format!("Wove {treasure}"),
            HistoryEvent::Fought(fight) => {
                let other = if fight.attacker.who.id == id { &fight.defender } else { &fight.attacker };
                let deed = match fight.outcome() {
                    None => "Died killing",
                    Some((winner, _)) if winner.id != id => "Was eaten by",
                    _ if self.is_her_ambush(fight) => "Turned on and ate",
                    _ if fight.quarrel == FightReason::Hunger => "Fought off and ate",
                    _ => "Ate",
                };
                format!("{deed} {}, {}", other.who.titled_name(), fight.score_text())
            }
            HistoryEvent::Moved { .. } => "Moved to a richer lair".into(),
            HistoryEvent::Crowned { .. } => "Was crowned".into(),
            HistoryEvent::Parted { stayed, .. } if stayed.iter().any(|who| who.id == id) => "Stayed in the ruin".into(),
            HistoryEvent::Parted { ending: SpiderAgeEnding::WebOpened, .. } => "Left through the Web".into(),
            HistoryEvent::Parted { .. } => "Left the burrow".into(),
            HistoryEvent::Patron(PatronEvent::OmenStruck(omen, _)) => match omen.kind {
                OmenKind::Dream => "Dreamt of the sea, and left for it",
                OmenKind::Hide => "Could not be found until spring",
                OmenKind::Spoil => "Found her larder rotten",
                _ => return None,
            }
            .into(),
            HistoryEvent::InTheRuin(doing) => {
                describe_monster_event(doing, doing.monsters().position(|monster| monster.spider == Some(id))?)
            }
            _ => return None,
        })
    }

    /// The fights that she took part in, in order.
    pub fn fights(&self) -> impl Iterator<Item = &'a SpiderFight> {
        self.her_entries().filter_map(|(_, entry)| match &entry.happening {
            HistoryEvent::Fought(fight) => Some(fight),
            _ => None,
        })
    }

    /// The history entries that name her, each with its index.
    fn her_entries(&self) -> impl Iterator<Item = (usize, &'a HistoryEntry)> {
        self.entries.iter().enumerate().filter(|(_, entry)| entry.happening.involves_spider(self.spider.id))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::fixture::TestBurrow;
    use crate::burrow::{History, Season};

    #[test]
    fn an_epithet_is_earned_by_what_she_does() {
        let mut burrow = TestBurrow::with_larders(&[0, 0, 0, 0]);
        let epithets = |burrow: &mut TestBurrow| {
            let entries = &burrow.world().resource::<History>().entries;
            [0, 1].map(|id| Biography::of(entries, SpiderId(id)).unwrap().epithet())
        };
        assert_eq!(epithets(&mut burrow), ["the Foundress"; 2]);
        // The eldest eats the youngest; then the third attacks the second, and loses.
        burrow.play_season(Season::Summer, &[1, 3, 6, 1, 2, 1, 2, 1, 6]);
        assert_eq!(epithets(&mut burrow), ["the Blooded", "the Light Sleeper"]);
    }
}
