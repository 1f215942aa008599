//! Chooses the chronicle's sentences for upheavals and monsters.

use super::ChronicleTopic;
use crate::burrow::HistoryEvent;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::tokens_in_words;
use crate::burrow::model::monster::Monster;
use crate::burrow::model::monster_event::{MapHazard, MonsterEvent, MonsterFight, MonsterFightOutcome, MovePurpose};
use crate::burrow::model::upheaval::{Upheaval, UpheavalKind};
use crate::content::{Disaster, MonsterKind};
use crate::rules::words::{counted, with_article};

/// The sentences to write for an upheaval.
pub(super) fn upheaval_topics(upheaval: &Upheaval, is_the_disaster: bool) -> Vec<ChronicleTopic> {
    let late_or = |late: &'static str, old: &'static str| if is_the_disaster { late } else { old };
    let mut blanks = Vec::new();
    let key = match &upheaval.shape {
        UpheavalKind::Mithral => "mithral",
        UpheavalKind::Caverns(caves) => {
            blanks.push(("caves", counted(caves.len(), "cave")));
            "caverns"
        }
        UpheavalKind::GoldVein(_) => "gold_vein",
        UpheavalKind::CaveComplex => "cave_complex",
        UpheavalKind::River(_) if is_the_disaster && upheaval.disaster == Some(Disaster::River) => "flood",
        UpheavalKind::River(river) if river.surfaces() => "river_lake",
        UpheavalKind::River(_) => "river",
        UpheavalKind::Wyrm => "wyrm",
        UpheavalKind::Earthquake => late_or("earthquake", "old_earthquake"),
        UpheavalKind::Volcano => late_or("volcano", "old_volcano"),
        UpheavalKind::Plague => late_or("plague", "old_plague"),
        UpheavalKind::FallenStar => late_or("fallen_star", "old_star"),
    };
    let preface = (upheaval.disaster == Some(Disaster::Primordial)).then(|| ("late_upheaval", vec![]));
    preface.into_iter().chain([(key, blanks)]).collect()
}

/// The sentences to write for a monster event. `before` is the history up to it.
pub(super) fn monster_topics(doing: &MonsterEvent, before: &[HistoryEntry]) -> Vec<ChronicleTopic> {
    let of = |key: &'static str, monster: &Monster| (key, vec![("monster", monster.name.clone())]);
    let topic = match doing {
        MonsterEvent::Settled => return Vec::new(),
        MonsterEvent::Arrived { monster, .. } => (
            if monster.is_extraplanar { "arrived_by_web" } else { "arrived" },
            vec![("monster", with_article(monster.kind.name()))],
        ),
        MonsterEvent::Went { monster, took, .. } if !took.is_empty() => {
            ("took", vec![("monster", monster.name.clone()), ("tokens", tokens_in_words(took))])
        }
        MonsterEvent::Went { monster, purpose: MovePurpose::Hunting, .. } => of("queen_hunts", monster),
        MonsterEvent::Went { monster, .. } if monster.kind == MonsterKind::Ankheg => of("tunnelled", monster),
        MonsterEvent::Went { monster, .. } => of("wandered", monster),
        // Those who stayed all web their lairs in the same year, and one line is enough.
        MonsterEvent::Webbed { .. }
            if before.iter().rev().take_while(|entry| entry.happening != HistoryEvent::SeasonBegan).any(is_webbing) =>
        {
            return Vec::new();
        }
        MonsterEvent::Webbed { monster } => of("webbed", monster),
        MonsterEvent::Met(meeting) => monster_fight_topic(meeting),
        MonsterEvent::Multiplied { monster } => of("multiplied", monster),
        MonsterEvent::Perished { monster, hazard: MapHazard::Lava } => of("died_lava", monster),
        MonsterEvent::Perished { monster, hazard: MapHazard::Plague } => of("died_plague", monster),
        MonsterEvent::Perished { monster, hazard: MapHazard::Fate } => of("died_fate", monster),
        MonsterEvent::Closed => ("history_ends", vec![]),
    };
    vec![topic]
}

/// Whether an entry is of a spider spinning a web.
fn is_webbing(entry: &HistoryEntry) -> bool {
    matches!(entry.happening, HistoryEvent::InTheRuin(MonsterEvent::Webbed { .. }))
}

/// The sentence to write for a fight between two monsters.
fn monster_fight_topic(MonsterFight { monsters, dice, verdict }: &MonsterFight) -> ChronicleTopic {
    let mut names = monsters.each_ref().map(|monster| monster.name.clone());
    if names[0] == names[1] {
        names[1] = names[1].replacen("the", "the other", 1);
    }
    let (key, winner) = match *verdict {
        MonsterFightOutcome::Tied => return ("both_slain", ["attacker", "defender"].into_iter().zip(names).collect()),
        MonsterFightOutcome::Dissolved(winner) => ("ooze_revenge", winner),
        MonsterFightOutcome::Won(winner) => (if dice.is_none() { "snared" } else { "slew" }, winner),
    };
    names.rotate_left(winner);
    (key, ["winner", "loser"].into_iter().zip(names).collect())
}
