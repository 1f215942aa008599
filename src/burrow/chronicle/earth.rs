//! Chooses the chronicle's sentences for upheavals.

use super::{ChronicleTopic, Chronicler};
use crate::burrow::model::upheaval::{Upheaval, UpheavalKind};
use crate::content::{CavernKind, Disaster};
use crate::rules::words::{counted, join_with_and, number_word};

impl Chronicler {
    /// The sentences to write for an upheaval.
    pub(super) fn upheaval_topics(&self, upheaval: &Upheaval, is_the_disaster: bool) -> Vec<ChronicleTopic> {
        let late_or = |late: &'static str, old: &'static str| if is_the_disaster { late } else { old };
        let mut blanks = vec![self.land_blank()];
        let key = match &upheaval.shape {
            UpheavalKind::Mithral => "mithral",
            UpheavalKind::Caverns(caves) => {
                blanks.extend([("caves", counted(caves.len(), "cave")), ("contents", describe_caves(caves))]);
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
}

/// Lists what is in some caves: "two beasts, plague and five gems".
fn describe_caves(caves: &[(CavernKind, u32)]) -> String {
    let number = |kind: CavernKind| caves.iter().filter(|(cave, _)| *cave == kind).count();
    let gems: u32 = caves.iter().map(|(_, gems)| gems).sum();
    let contents = [
        (gems > 0, counted(gems as usize, "gem")),
        (number(CavernKind::Beast) > 0, counted(number(CavernKind::Beast), "beast")),
        (number(CavernKind::Plague) == 1, "a plague".into()),
        (number(CavernKind::Plague) > 1, format!("{} kinds of plague", number_word(number(CavernKind::Plague)))),
        (number(CavernKind::Fate) > 0, "somebody’s doom".into()),
    ];
    let contents = Vec::from_iter(contents.into_iter().filter(|(is_there, _)| *is_there).map(|(_, words)| words));
    if contents.is_empty() { "nothing at all".into() } else { join_with_and(&contents) }
}
