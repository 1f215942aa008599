//! Chooses the chronicle's sentences for the Age of Monsters.

use super::{ChronicleTopic, Chronicler};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::{describe_holders, describe_strength, tokens_in_words};
use crate::burrow::model::monster::{Monster, TokenKind};
use crate::burrow::model::monster_event::{
    GroupChange, MapHazard, MonsterEvent, MonsterFight, MonsterFightOutcome, MovePurpose,
};
use crate::burrow::{Era, HistoryEvent};
use crate::content::{Landmark, MonsterKind, MonsterRole};
use crate::rules::words::{counted, number_word, ordinal_word};

/// Whether a monster event is routine. `before` is the history up to it.
pub(super) fn is_routine(event: &MonsterEvent, before: &[HistoryEntry]) -> bool {
    let has_mined = |id| {
        events_of(before).any(|earlier| {
            matches!(earlier, MonsterEvent::Changed { monster, changes } if monster.id == id && changes.contains(&GroupChange::Mined))
        })
    };
    match event {
        _ if event.tokens_taken().iter().any(|token| *token != TokenKind::Loot) => false,
        MonsterEvent::Changed { monster, changes } if changes.contains(&GroupChange::Mined) => has_mined(monster.id),
        MonsterEvent::Changed { .. } | MonsterEvent::Went { .. } | MonsterEvent::Webbed { .. } => true,
        MonsterEvent::Met(meeting) => meeting.verdict == MonsterFightOutcome::Standoff,
        MonsterEvent::Left { monster, .. } => monster.kind == MonsterKind::Looter,
        _ => false,
    }
}

/// The monster events among some entries.
fn events_of(entries: &[HistoryEntry]) -> impl Iterator<Item = &MonsterEvent> {
    entries
        .iter()
        .filter_map(|entry| if let HistoryEvent::InTheRuin(event) = &entry.happening { Some(event) } else { None })
}

impl Chronicler {
    /// The sentence that opens the Age of Monsters.
    pub(super) fn monsters_begin_topic(&self, entry: &HistoryEntry) -> ChronicleTopic {
        let treasures = entry.census.tokens.iter().filter(|(token, _)| token.kind.treasure().is_some()).count();
        ("monsters_begin", vec![self.land_blank(), ("treasures", counted(treasures, "treasure"))])
    }

    /// The sentence to write for a monster event, if it gets one.
    pub(super) fn monster_topic(
        &mut self,
        event: &MonsterEvent,
        entries: &[HistoryEntry],
        index: usize,
    ) -> Option<ChronicleTopic> {
        let (before, entry) = (&entries[..index], &entries[index]);
        let mut blanks = vec![self.land_blank()];
        if let Some(monster) = event.monsters().next() {
            blanks.extend([("monster", monster.name.clone()), ("strength", describe_strength(monster))]);
            blanks.push(("count", number_word(monster.population as usize)));
            let neighbours = entry.census.monsters.iter().filter(|other| other.id != monster.id);
            let neighbour = neighbours.min_by_key(|other| other.at.distance(monster.at) as u32);
            blanks.push(("neighbour", neighbour.map_or("nobody".into(), |other| other.name.clone())));
        }
        let key = match event {
            MonsterEvent::Settled => return None,
            MonsterEvent::Met(meeting) => return Some(self.conflict_topic(meeting, entries, index)),
            _ if !event.tokens_taken().is_empty() => {
                blanks.push(("tokens", tokens_in_words(event.tokens_taken())));
                "took"
            }
            MonsterEvent::Arrived { monster, .. } => arrival_key(monster),
            MonsterEvent::Went { monster, purpose, .. } => match purpose {
                MovePurpose::Hunting | MovePurpose::Retreating => return None,
                _ if *purpose == MovePurpose::Digging || monster.kind == MonsterKind::Ankheg => "tunnelled",
                _ => "wandered",
            },
            MonsterEvent::Webbed { .. } => "webbed",
            MonsterEvent::Multiplied { monster } => match monster.role() {
                MonsterRole::Adventurers => "expedition",
                MonsterRole::Breeders => "colony",
                _ => "multiplied",
            },
            MonsterEvent::Perished { hazard: MapHazard::Lava, .. } => "died_lava",
            MonsterEvent::Perished { hazard: MapHazard::Plague, .. } => "died_plague",
            MonsterEvent::Perished { hazard: MapHazard::Fate, .. } => "died_fate",
            MonsterEvent::Changed { changes, .. } => match () {
                () if changes.contains(&GroupChange::Mined) => "mined",
                () if changes.contains(&GroupChange::Starved) => "starved",
                () if changes.contains(&GroupChange::Spent) => "spent",
                () if changes.contains(&GroupChange::Split) => return None,
                () => "grew",
            },
            MonsterEvent::Appeared { landmark, .. } => match landmark {
                Landmark::Room => "built_room",
                Landmark::Artifact => "artifact",
                Landmark::Statue => "statue",
                Landmark::Shrine | Landmark::Temple => "shrine",
                Landmark::Cavern => "cavern",
            },
            MonsterEvent::Stole { treasure, holder, .. } => {
                blanks.push(("treasure", treasure.to_string()));
                blanks.extend(holder.as_ref().map(|holder| ("holder", holder.name.clone())));
                if holder.is_some() { "relic_stolen" } else { "relic_found" }
            }
            MonsterEvent::Left { monster, carried, .. } => {
                blanks.push(("tokens", if carried.is_empty() { "nothing".into() } else { tokens_in_words(carried) }));
                if monster.kind == MonsterKind::Soldiers { "came_home" } else { "left_ruin" }
            }
            MonsterEvent::Triumphed { monster } => {
                blanks.push(("tokens", tokens_in_words(&entry.census.carried_by(monster.id))));
                "triumphed"
            }
            MonsterEvent::Closed => {
                let years = if let Era::Monsters(year) = entry.era { year } else { 0 };
                let conflicts = events_of(before).filter(|event| matches!(event, MonsterEvent::Met(_))).count();
                blanks.extend([("years", counted(years as usize, "year")), ("fights", counted(conflicts, "fight"))]);
                blanks.push(("holders", describe_holders(&entry.census)));
                "history_ends"
            }
        };
        Some((key, blanks))
    }

    /// The sentence for a conflict between two monsters, which says so if they have met before.
    fn conflict_topic(&mut self, meeting: &MonsterFight, entries: &[HistoryEntry], index: usize) -> ChronicleTopic {
        use MonsterFightOutcome::*;
        let MonsterFight { monsters, dice, verdict } = meeting;
        let winner =
            if let Won(it) | Dissolved(it) | Wounded(it) | Converted(it) | Robbed(it) | DrivenOff(it) = *verdict {
                it
            } else {
                0
            };
        let (victor, loser) = (&monsters[winner], &monsters[1 - winner]);
        let key = match verdict {
            Won(_) if loser.role() == MonsterRole::Castle => "castle_fell",
            Wounded(_) if loser.role() == MonsterRole::Castle => "farm_burnt",
            Won(_) if dice.is_none() => "snared",
            Won(_) if loser.kind.is_band() => "wiped_out",
            Won(_) => "slew",
            Dissolved(_) => "ooze_revenge",
            Tied => "both_slain",
            Wounded(_) => "wounded",
            Converted(_) => "converted",
            Robbed(_) => "robbed",
            DrivenOff(_) => "driven_off",
            Bloodied => "bloodied",
            Standoff => "standoff",
        };
        let is_a_rematch = |event: &&MonsterEvent| {
            matches!(event, MonsterEvent::Met(_)) && event.monsters().all(|it| it.id == victor.id || it.id == loser.id)
        };
        let meetings = events_of(&entries[..index]).filter(is_a_rematch).count() + 1;
        let sequel =
            if meetings > 1 { self.word(("rematch", vec![("it", ordinal_word(meetings))])) } else { String::new() };
        let other =
            if victor.name == loser.name { loser.name.replacen("the", "the other", 1) } else { loser.name.clone() };
        let left = entries[index].census.monster(loser.id).map_or(0, |loser| loser.population as usize);
        let spoils = entries[index].census.carried_by(victor.id);
        let spoils = Vec::from_iter(
            spoils.into_iter().filter(|it| !entries[index - 1].census.carried_by(victor.id).contains(it)),
        );
        let tokens = if spoils.is_empty() { "some old loot".into() } else { tokens_in_words(&spoils) };
        let names = [("winner", victor.name.clone()), ("loser", other), ("left", number_word(left))];
        (key, names.into_iter().chain([("sequel", sequel), ("tokens", tokens)]).collect())
    }
}

/// The key of the wordings for a monster's arrival.
fn arrival_key(monster: &Monster) -> &'static str {
    match monster.role() {
        MonsterRole::Wanderer if monster.is_extraplanar => "arrived_by_web",
        MonsterRole::Wanderer => "arrived",
        MonsterRole::Delvers => "delvers_came",
        MonsterRole::Breeders => "breeders_came",
        MonsterRole::Alpha => "alpha_came",
        MonsterRole::Castle => "castle_built",
        MonsterRole::Temple => "temple_came",
        MonsterRole::Adventurers => "adventurers_came",
    }
}
