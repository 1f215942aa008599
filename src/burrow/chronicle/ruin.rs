//! Chooses the chronicle's sentences for upheavals and monsters.

use super::Topic;
use crate::burrow::Happening;
use crate::burrow::history::annals::Entry;
use crate::burrow::lore::tokens_in_words;
use crate::burrow::model::doing::{Doing, Hazard, Meeting, Purpose, Verdict};
use crate::burrow::model::monster::Monster;
use crate::burrow::model::upheaval::{Shape, Upheaval};
use crate::content::{Disaster, MonsterKind};
use crate::rules::words::{counted, one};

/// The sentences to write for an upheaval.
pub(super) fn upheaval(upheaval: &Upheaval, is_the_disaster: bool) -> Vec<Topic> {
    let late_or = |late: &'static str, old: &'static str| if is_the_disaster { late } else { old };
    let mut blanks = Vec::new();
    let key = match &upheaval.shape {
        Shape::Mithral => "mithral",
        Shape::Caverns(caves) => {
            blanks.push(("caves", counted(caves.len(), "cave")));
            "caverns"
        }
        Shape::GoldVein(_) => "gold_vein",
        Shape::CaveComplex => "cave_complex",
        Shape::River(_) if is_the_disaster && upheaval.disaster == Some(Disaster::River) => "flood",
        Shape::River(river) if river.surfaces() => "river_lake",
        Shape::River(_) => "river",
        Shape::Wyrm => "wyrm",
        Shape::Earthquake => late_or("earthquake", "old_earthquake"),
        Shape::Volcano => late_or("volcano", "old_volcano"),
        Shape::Plague => late_or("plague", "old_plague"),
        Shape::FallenStar => late_or("fallen_star", "old_star"),
    };
    let preface = (upheaval.disaster == Some(Disaster::Primordial)).then(|| ("late_upheaval", vec![]));
    preface.into_iter().chain([(key, blanks)]).collect()
}

/// The sentences to write for a monster event. `before` is the history up to it.
pub(super) fn doing(doing: &Doing, before: &[Entry]) -> Vec<Topic> {
    let of = |key: &'static str, monster: &Monster| (key, vec![("monster", monster.name.clone())]);
    let topic = match doing {
        Doing::Settled => return Vec::new(),
        Doing::Arrived { monster, .. } => (
            if monster.is_extraplanar { "arrived_by_web" } else { "arrived" },
            vec![("monster", one(monster.kind.name()))],
        ),
        Doing::Went { monster, took, .. } if !took.is_empty() => {
            ("took", vec![("monster", monster.name.clone()), ("tokens", tokens_in_words(took))])
        }
        Doing::Went { monster, purpose: Purpose::Hunting, .. } => of("queen_hunts", monster),
        Doing::Went { monster, .. } if monster.kind == MonsterKind::Ankheg => of("tunnelled", monster),
        Doing::Went { monster, .. } => of("wandered", monster),
        // Those who stayed all web their lairs in the same year, and one line is enough.
        Doing::Webbed { .. }
            if before.iter().rev().take_while(|entry| entry.happening != Happening::SeasonBegan).any(is_webbing) =>
        {
            return Vec::new();
        }
        Doing::Webbed { monster } => of("webbed", monster),
        Doing::Met(meeting) => meeting_topic(meeting),
        Doing::Multiplied { monster } => of("multiplied", monster),
        Doing::Perished { monster, hazard: Hazard::Lava } => of("died_lava", monster),
        Doing::Perished { monster, hazard: Hazard::Plague } => of("died_plague", monster),
        Doing::Perished { monster, hazard: Hazard::Fate } => of("died_fate", monster),
        Doing::Closed => ("history_ends", vec![]),
    };
    vec![topic]
}

/// Whether an entry is of a spider spinning a web.
fn is_webbing(entry: &Entry) -> bool {
    matches!(entry.happening, Happening::InTheRuin(Doing::Webbed { .. }))
}

/// The sentence to write for a fight between two monsters.
fn meeting_topic(Meeting { monsters, dice, verdict }: &Meeting) -> Topic {
    let mut names = monsters.each_ref().map(|monster| monster.name.clone());
    if names[0] == names[1] {
        names[1] = names[1].replacen("the", "the other", 1);
    }
    let (key, winner) = match *verdict {
        Verdict::Tied => return ("both_slain", ["attacker", "defender"].into_iter().zip(names).collect()),
        Verdict::Dissolved(winner) => ("ooze_revenge", winner),
        Verdict::Won(winner) => (if dice.is_none() { "snared" } else { "slew" }, winner),
    };
    names.rotate_left(winner);
    (key, ["winner", "loser"].into_iter().zip(names).collect())
}
