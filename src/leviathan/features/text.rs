//! Words a feature's risks, for its label in the game and its entry in an export.

use crate::content::{Encounter, FeatureDef, PatchKind, Rulebook, Spring};
use crate::rules::words::with_article;

/// Each risk of a feature in a few words, apart from what it takes to open it.
pub fn describe_risks(feature: &FeatureDef, rulebook: &Rulebook) -> Vec<String> {
    let patch = feature.patch.map(|patch| match patch.kind {
        PatchKind::Sump => "under water, which soaks torches".into(),
        PatchKind::Undertow => "under water, in an undertow".into(),
        PatchKind::Gas => "in choking gas, which a flame would set off".into(),
        PatchKind::Mire => "in a mire".into(),
        PatchKind::Acid => "in acid".into(),
    });
    let vents = feature.vents.map(|vents| format!("among {}", rulebook.hazards[&vents.hazard].name));
    let sleepers = feature.sleepers.map(|it| format!("beside {}, asleep", name_group(it, rulebook)));
    let springs = feature.springs.iter().map(|spring| match *spring {
        Spring::Flood(seconds) => format!("floods the organ for {seconds} s"),
        Spring::Ambush(encounter) => format!("lets out {}", name_group(encounter, rulebook)),
        Spring::Blast(hazard) => format!("sets off {}", rulebook.hazards[&hazard].name),
        Spring::Noise => "the noise will bring something".into(),
    });
    [patch, vents, sleepers].into_iter().flatten().chain(springs).collect()
}

/// Names a group without saying how many: "a giant eel", or "giant crabs".
fn name_group(Encounter { species, count }: Encounter, rulebook: &Rulebook) -> String {
    let name = &rulebook.bestiary[&species].name;
    if count.max_total() == 1 { with_article(name) } else { format!("{name}s") }
}
