//! What one monster or group has done in the ruin, and who holds the ruin now.

use super::{HistoryNote, tokens_in_words};
use crate::burrow::HistoryEvent;
use crate::burrow::history::record::{BurrowCensus, HistoryEntry};
use crate::burrow::model::monster::{Monster, MonsterId};
use crate::burrow::model::monster_event::{GroupChange, MapHazard, MonsterEvent, MonsterFightOutcome, MovePurpose};
use crate::content::MonsterRole;
use crate::rules::words::{counted, join_with_and, number_word, with_article};

/// Describes each event that a monster took part in, in order.
pub fn monster_history(entries: &[HistoryEntry], id: MonsterId) -> Vec<HistoryNote> {
    let notes = entries.iter().enumerate().filter_map(|(index, entry)| match &entry.happening {
        HistoryEvent::InTheRuin(doing) => {
            Some((index, describe_monster_event(doing, doing.monsters().position(|monster| monster.id == id)?)))
        }
        _ => None,
    });
    notes.collect()
}

/// Says what a monster is, with its number if it has one: "a troll", "four goblins", "a castle of three".
pub fn describe_strength(monster: &Monster) -> String {
    let (kind, number) = (monster.kind.name(), number_word(monster.population as usize));
    match monster.role() {
        _ if monster.spider.is_some() => monster.name.clone(),
        MonsterRole::Castle => format!("a castle of {number}"),
        _ if monster.kind.is_band() && monster.population == 1 => format!("one of the {kind}"),
        _ if monster.kind.is_band() => format!("{number} {kind}"),
        _ if monster.is_extraplanar => format!("an extra-planar {kind}"),
        _ => with_article(kind),
    }
}

/// Lists who is left in the ruin: the spiders and groups by name, and the wanderers by their number.
pub fn describe_holders(census: &BurrowCensus) -> String {
    let underground = census.monsters.iter().filter(|monster| monster.role() != MonsterRole::Castle);
    let (wanderers, groups): (Vec<_>, Vec<_>) =
        underground.partition(|monster| monster.role() == MonsterRole::Wanderer);
    let others = (!wanderers.is_empty()).then(|| counted(wanderers.len(), "wandering monster"));
    let mut holders: Vec<String> = Vec::new();
    for words in groups.into_iter().map(describe_strength) {
        let is_repeated = holders.contains(&words);
        holders.push(if is_repeated { format!("another {}", words.trim_start_matches("a ")) } else { words });
    }
    holders.extend(others);
    if holders.is_empty() { "nobody".into() } else { join_with_and(&holders) }
}

/// Describes one monster's part in an event in a few words. `side` is its index among the event's monsters.
pub(super) fn describe_monster_event(doing: &MonsterEvent, side: usize) -> String {
    match doing {
        _ if !doing.tokens_taken().is_empty() => format!("Took {}", tokens_in_words(doing.tokens_taken())),
        MonsterEvent::Arrived { monster, .. } if monster.is_extraplanar => "Stepped out of the Web".into(),
        MonsterEvent::Arrived { monster, .. } if monster.role() == MonsterRole::Castle => "Was built".into(),
        MonsterEvent::Arrived { .. } => "Came into the ruin".into(),
        MonsterEvent::Webbed { .. } => "Webbed her spot".into(),
        MonsterEvent::Met(meeting) => {
            format!("{} {}", describe_outcome(meeting.verdict, side), meeting.monsters[1 - side].name)
        }
        MonsterEvent::Multiplied { .. } => "Split off from the rest".into(),
        MonsterEvent::Perished { hazard: MapHazard::Lava, .. } => "Died in lava".into(),
        MonsterEvent::Perished { hazard: MapHazard::Plague, .. } => "Died of plague".into(),
        MonsterEvent::Perished { hazard: MapHazard::Fate, .. } => "Died in a fate cave".into(),
        MonsterEvent::Changed { monster, changes } => match changes.last() {
            Some(GroupChange::Starved) => "Lost one to hunger".into(),
            Some(GroupChange::Split) => "Sent out a colony".into(),
            Some(GroupChange::Mined) => "Mined a load of ore".into(),
            Some(GroupChange::Spent) => "Spent some loot".into(),
            _ => format!("Grew to {}", number_word(monster.population as usize)),
        },
        MonsterEvent::Appeared { .. } => "Built a room".into(),
        MonsterEvent::Stole { treasure, .. } if side == 0 => format!("Took {treasure}"),
        MonsterEvent::Stole { monster, treasure, .. } => format!("Lost {treasure} to {}", monster.name),
        MonsterEvent::Left { .. } => "Left the ruin".into(),
        MonsterEvent::Triumphed { .. } => "Grew rich enough to rule the ruin".into(),
        MonsterEvent::Went { purpose: MovePurpose::Hunting, .. } => "Went looking for a fight".into(),
        MonsterEvent::Went { purpose: MovePurpose::Digging, .. } => "Dug a tunnel".into(),
        MonsterEvent::Went { purpose: MovePurpose::Retreating, .. } => "Drew off".into(),
        MonsterEvent::Went { .. } | MonsterEvent::Settled | MonsterEvent::Closed => "Moved on".into(),
    }
}

/// The words that say how one side fared against the other: "Killed", "Was robbed by".
fn describe_outcome(verdict: MonsterFightOutcome, side: usize) -> &'static str {
    use MonsterFightOutcome::*;
    let either = |winner: usize, won: &'static str, lost: &'static str| if winner == side { won } else { lost };
    match verdict {
        Won(winner) => either(winner, "Killed", "Was killed by"),
        Wounded(winner) => either(winner, "Killed one of", "Lost one to"),
        Converted(winner) => either(winner, "Made a convert of", "Was preached at by"),
        Robbed(winner) => either(winner, "Robbed", "Was robbed by"),
        DrivenOff(winner) => either(winner, "Drove off", "Was driven off by"),
        Dissolved(_) | Tied => "Died fighting",
        Bloodied => "Traded a life with",
        Standoff => "Faced down",
    }
}
