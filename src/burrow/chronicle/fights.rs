//! Builds the line for a fight between spiders, from who they are to each other and what the death means.

use super::facts::relation;
use super::{ChronicleTopic, Chronicler};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::{Biography, reigns};
use crate::burrow::{FightReason, HistoryEvent, SpiderFight, SpiderRef};
use crate::rules::words::{counted, number_word, ordinal_word};

/// Years after which the end of a reign is remarked on.
const LONG_REIGN_YEARS: u32 = 3;

impl Chronicler {
    /// The sentence for a fight. One between strangers that settles nothing may get a stock line.
    pub(super) fn fight_topic(
        &mut self,
        fight: &SpiderFight,
        entries: &[HistoryEntry],
        index: usize,
    ) -> ChronicleTopic {
        let (before, attacker, defender) = (&entries[..index], &fight.attacker.who, &fight.defender.who);
        let [first, second] = [attacker, defender].map(|who| Biography::of(before, who.id).expect("she was alive"));
        let (relation, sequel) = (relation(&first, &second), sequel_of(fight, entries, index));
        let has_won = fight.outcome().map(|(winner, _)| winner == attacker);
        let (stock, told) = match (fight.quarrel, has_won) {
            (FightReason::Challenge, None) => ("throne_emptied", "throne_emptied_told"),
            (_, None) => ("both_died", "both_died_told"),
            (FightReason::Hunger, Some(true)) => ("ambush_won", "ambush_won_told"),
            (FightReason::Hunger, Some(false)) => ("ambush_lost", "ambush_lost_told"),
            (FightReason::Rivalry, Some(_)) => ("rivals", "rivals_told"),
            (FightReason::Challenge, Some(true)) => ("queen_fell", "queen_fell_told"),
            (FightReason::Challenge, Some(false)) => ("queen_held", "queen_held_told"),
        };
        let names = [attacker, defender].map(SpiderRef::titled_name);
        let mut blanks = Vec::from_iter(
            fight
                .outcome()
                .into_iter()
                .flat_map(|(winner, loser)| [("winner", winner.titled_name()), ("loser", loser.titled_name())]),
        );
        if relation.is_none() && sequel.is_none() && self.dice.d(2) == 1 {
            blanks.extend(["attacker", "defender"].into_iter().zip(names));
            return (stock, blanks);
        }

        // A line has room for two asides, so the attacker's own story gives way.
        let [mut first, mut second] = names;
        let is_full = relation.is_some() && sequel.is_some();
        match relation {
            Some(relation) => second = self.name_with_aside(defender, relation),
            None if sequel.is_none() => second = self.introduce(defender, before).unwrap_or(second),
            None => {}
        }
        if !is_full {
            first = self.introduce(attacker, before).unwrap_or(first);
        }
        let sequel = sequel.map(|topic| self.word(topic)).unwrap_or_default();
        blanks.extend([("attacker", first), ("defender", second), ("sequel", sequel)]);
        (told, blanks)
    }
}

/// What a fight meant, if anything: a first, a record, a feud, the end of a reign or of a family, or an upset.
fn sequel_of(fight: &SpiderFight, entries: &[HistoryEntry], index: usize) -> Option<ChronicleTopic> {
    let (before, now) = (&entries[..index], &entries[index]);
    let fights = before
        .iter()
        .filter_map(|entry| if let HistoryEvent::Fought(it) = &entry.happening { Some((entry, it)) } else { None });
    let fights = Vec::from_iter(fights);
    let topic = |key: &'static str, it: String| Some((key, vec![("it", it)]));
    if fights.is_empty() {
        return topic("first_blood", counted(now.date.year() as usize, "year"));
    }
    let (winner, loser) = fight.outcome()?;
    let [ours, theirs] = [winner, loser].map(|who| Biography::of(before, who.id).expect("she was alive").foremother());
    let house_of = |who: &SpiderRef| Some(Biography::of(before, who.id)?.foremother().id);
    let is_of_the_feud = |other: &SpiderFight| {
        let houses = [&other.attacker.who, &other.defender.who].map(house_of);
        ours.id != theirs.id && houses.contains(&Some(ours.id)) && houses.contains(&Some(theirs.id))
    };
    let feud = fights.iter().filter(|(_, other)| is_of_the_feud(other)).count() + 1;
    let is_house_dead =
        theirs.id != loser.id && now.census.spiders.iter().all(|it| house_of(&it.spider.to_ref()) != Some(theirs.id));
    let eaten = now.census.spider(winner.id).map_or(0, |state| state.spider.sisters_eaten);
    let record = before.iter().flat_map(|entry| &entry.census.spiders).filter(|it| it.spider.id != winner.id);
    let record = record.map(|state| state.spider.sisters_eaten).max().unwrap_or(0);
    let reign = reigns(before).last().map_or(0, |reign| now.date.year() - reign.from.year());
    let this_season = fights.iter().filter(|(entry, _)| entry.date == now.date).count() + 1;
    let [won_with, lost_with] = [winner, loser].map(|who| {
        let fighter = if *who == fight.attacker.who { &fight.attacker } else { &fight.defender };
        fighter.total() - fighter.roll
    });

    match () {
        () if loser.is_queen && reign >= LONG_REIGN_YEARS => topic("reign_ended", counted(reign as usize, "year")),
        () if is_house_dead => topic("house_ended", theirs.name.to_string()),
        () if eaten >= 3 && eaten == record + 1 => topic("record_eaten", number_word(eaten as usize)),
        () if feud >= 3 && feud % 2 == 1 => Some((
            "feud",
            vec![("it", ordinal_word(feud)), ("ours", ours.name.to_string()), ("theirs", theirs.name.to_string())],
        )),
        () if won_with + 2 <= lost_with => topic("upset", fight.score_text()),
        () if winner.is_queen && fight.margin() == 1 => topic("narrowly", fight.score_text()),
        () if this_season >= 3 => topic("bloody_season", ordinal_word(this_season)),
        () if now.census.spiders.len() <= 3 => topic("few_left", number_word(now.census.spiders.len())),
        () => None,
    }
}
