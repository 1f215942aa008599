//! Finds what is worth saying of a spider as she is named: what she has done, and what she is to another.

use super::{ChronicleTopic, Chronicler};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::{Biography, reigns};
use crate::burrow::{HistoryEvent, SpiderRef};
use crate::content::HuntResult;
use crate::rules::words::{counted, number_word};

/// Something true of a spider, with how much it is worth telling.
type Fact = (u32, ChronicleTopic);

impl Chronicler {
    /// A spider's name with an aside on her life so far, if there is one that has not been told.
    pub(super) fn introduce(&mut self, who: &SpiderRef, before: &[HistoryEntry]) -> Option<String> {
        let mut facts = facts_of(who, before);
        facts.retain(|(_, topic)| !self.told.contains(&(who.id, topic.clone())));
        let (_, topic) = facts.into_iter().max_by_key(|(worth, _)| worth + self.dice.d(5))?;
        self.told.insert((who.id, topic.clone()));
        Some(self.name_with_aside(who, topic))
    }

    /// A spider's name, followed by a phrase between commas.
    pub(super) fn name_with_aside(&mut self, who: &SpiderRef, aside: ChronicleTopic) -> String {
        format!("{}, {},", who.titled_name(), self.word(aside))
    }
}

/// Everything that could be said of a living spider, at the end of `entries`.
fn facts_of(who: &SpiderRef, entries: &[HistoryEntry]) -> Vec<Fact> {
    let (Some(life), Some(now)) = (Biography::of(entries, who.id), entries.last()) else { return Vec::new() };
    let (victims, daughters, census) = (life.victims(), life.daughters(), &now.census);
    let hers = || entries.iter().rev().map(|entry| &entry.happening).filter(|event| event.involves_spider(who.id));
    let catches =
        hers().filter_map(|event| if let HistoryEvent::Hunted { catch, .. } = event { Some(*catch) } else { None });
    let lean_summers = catches.take_while(|catch| *catch == HuntResult::Nothing).count();
    let woven = hers().find_map(HistoryEvent::created_treasure);
    let larder = census.spider(who.id).map(|state| census.larder_of(state));
    let mother = life.mother();
    let mothers_killer = mother.and_then(|mother| Biography::of(entries, mother.id)?.eaten_by());
    let is_a_princess = census.queen().is_some_and(|queen| Some(queen.spider.id) == life.spider.mother);
    let is_eldest = census.spiders.first().is_some_and(|eldest| eldest.spider.id == who.id);
    let (age, is_founder) = (life.age_in_years() as usize, life.is_founder());
    let reign = reigns(entries)
        .pop()
        .filter(|_| who.is_queen)
        .map_or(0, |reign| (now.date.year() - reign.from.year()) as usize);

    let fact =
        |is_true: bool, worth: u32, key: &'static str, it: String| is_true.then(|| (worth, (key, vec![("it", it)])));
    let name = |who: Option<&SpiderRef>| who.map(SpiderRef::titled_name).unwrap_or_default();
    let mothers_name = mother.map(|mother| mother.name.clone()).unwrap_or_default();
    let facts = [
        fact(victims.len() == 1, 5, "who_ate_one", name(victims.last().copied())),
        fact(victims.len() >= 2, 4 + victims.len().min(4) as u32, "who_ate_many", counted(victims.len(), "sister")),
        fact(lean_summers >= 2, 6, "who_is_unlucky", counted(lean_summers, "summer")),
        fact(life.travellers_taken() >= 2, 5, "who_takes_travellers", number_word(life.travellers_taken())),
        fact(woven.is_some(), 6, "who_wove", woven.map(|treasure| treasure.to_string()).unwrap_or_default()),
        fact(mothers_killer.is_some_and(|it| it.id != who.id), 5, "who_is_an_orphan", name(mothers_killer)),
        fact(is_a_princess, 6, "who_is_a_princess", mothers_name.to_string()),
        fact(daughters.len() >= 2, 4, "who_is_a_mother", number_word(daughters.len())),
        fact(is_eldest && age >= 4, 6, "who_is_eldest", counted(age, "winter")),
        fact(is_founder, 3, "who_is_a_founder", String::new()),
        fact(mother.is_none() && !is_founder, 3, "who_is_a_pilgrim", String::new()),
        fact(age == 0 && mother.is_some(), 2, "who_is_new", mothers_name.into()),
        fact(reign >= 2, 6, "who_has_reigned", counted(reign, "year")),
        fact(larder.is_some_and(|it| it.size() == 0), 4, "who_has_nothing", String::new()),
        fact(
            larder.is_some_and(|it| it.prey >= 4),
            2,
            "who_is_rich",
            number_word(larder.map_or(0, |it| it.prey as usize)),
        ),
    ];
    facts.into_iter().flatten().collect()
}

/// What `other` is to `her`, as an aside on `other`: a grudge between them, or else close kin.
pub(super) fn relation(her: &Biography, other: &Biography) -> Option<ChronicleTopic> {
    let kin = |kin: &str| Some(("kin", vec![("it", kin.into())]));
    let (mother, others_mother) = (her.spider.mother, other.spider.mother);
    let [grandmother, others_grandmother] = [her, other].map(|life| life.mother().and_then(|mother| mother.mother));
    match () {
        () if mother == Some(other.spider.id) => kin("mother"),
        () if others_mother == Some(her.spider.id) => kin("daughter"),
        () if grandmother == Some(other.spider.id) => kin("grandmother"),
        () if others_grandmother == Some(her.spider.id) => kin("granddaughter"),
        () => (her.grudge_against(other.spider.id).map(|kin| ("who_ate_her_kin", vec![("it", kin)])))
            .or_else(|| other.grudge_against(her.spider.id).map(|kin| ("who_has_a_grudge", vec![("it", kin)])))
            .or_else(|| match () {
                () if mother.is_some() && mother == others_mother => {
                    kin(if her.spider.born == other.spider.born { "twin" } else { "full sister" })
                }
                () if grandmother.is_some() && grandmother == others_mother => kin("aunt"),
                () if mother.is_some() && mother == others_grandmother => kin("niece"),
                () => None,
            }),
    }
}
