//! Words the features, the guardians and the alarm for a referee.

use super::Dungeon;
use super::referee_text::stat_line;
use crate::action::clock::TURN;
use crate::action::site::Site;
use crate::content::table_terms::{in_feet, in_rounds};
use crate::content::{
    AlarmRules, DefenceRules, Encounter, FeatureDef, GuardianId, HazardId, HazardKind, Opening, PatchDef, PatchKind,
    Rulebook, Spring,
};
use crate::leviathan::trade::describe_rewards;
use crate::rules::words::{counted, number_word};

/// A long wait in exploration turns. Real time is fuller than a table's, so four of its turns count as one.
fn in_turns(seconds: f32) -> String {
    counted((seconds / (4.0 * TURN)).ceil() as usize, "turn")
}

/// An encounter's number, name and stat line.
pub(super) fn describe_encounter(Encounter { species, count }: Encounter, rulebook: &Rulebook) -> String {
    format!("{count} × {} ({})", rulebook.bestiary[&species].name, stat_line(species, None, rulebook))
}

/// A hazard's name, damage and reach.
fn describe_hazard(id: HazardId, rulebook: &Rulebook) -> String {
    let hazard = &rulebook.hazards[&id];
    let besides = match hazard.kind {
        HazardKind::Jet => " and fall",
        HazardKind::Trap => " and be poisoned for 1d6 rounds",
        _ => "",
    };
    format!("{} (all within {} save, or take {}{besides})", hazard.name, in_feet(hazard.radius), hazard.damage)
}

/// What the floor round a feature does.
fn describe_patch(PatchDef { kind, radius }: PatchDef, rulebook: &Rulebook) -> String {
    let rules = &rulebook.play.features;
    let what = match kind {
        PatchKind::Sump => "deep water, with no air".into(),
        PatchKind::Undertow => "deep water, with no air, and it takes a save to get out".into(),
        PatchKind::Gas => {
            format!(
                "gas that does {} a round, and a flame sets off {}",
                rules.gas,
                describe_hazard(rules.gas_blast, rulebook)
            )
        }
        PatchKind::Mire => format!("a mire, which slows all to {:.0}% of their pace", 100.0 * rules.mire_speed),
        PatchKind::Acid => format!("acid that does {} a round", rules.acid),
    };
    format!("For {} round it is {what}.", in_feet(radius))
}

/// A feature's bullet in the key: what is seen, what it holds, how it opens, and its risks with their figures.
pub(super) fn describe_feature(feature: &FeatureDef, rulebook: &Rulebook) -> (String, String) {
    let opens = match feature.opens {
        Opening::Work(seconds) => format!("takes {} of work", in_rounds(seconds)),
        Opening::Cut(damage) => format!("is cut open by {damage} damage"),
        Opening::Price(price) => format!("costs {}", price.describe()),
    };
    let reward = format!("{} It gives {}, and {opens}.", feature.story, describe_rewards(&feature.rewards));
    let vents = feature.vents.map(|vents| {
        format!("Every {} it gives off {}.", in_rounds(vents.every), describe_hazard(vents.hazard, rulebook))
    });
    let sleepers = feature.sleepers.map(|it| format!("Asleep round it: {}.", describe_encounter(it, rulebook)));
    let springs = feature.springs.iter().map(|spring| match *spring {
        Spring::Flood(seconds) => format!("Opening it floods the organ for {}.", in_rounds(seconds)),
        Spring::Ambush(encounter) => format!("Opening it lets out {}.", describe_encounter(encounter, rulebook)),
        Spring::Blast(hazard) => format!("Opening it sets off {}.", describe_hazard(hazard, rulebook)),
        Spring::Noise => "The noise of opening it brings a wandering monster.".into(),
    });
    let risks = [Some(reward), feature.patch.map(|patch| describe_patch(patch, rulebook)), vents, sleepers];
    (feature.name.clone(), Vec::from_iter(risks.into_iter().flatten().chain(springs)).join(" "))
}

/// A guardian's bullet in the key. `band` is its stat line and hit points.
pub(super) fn describe_guardian(id: GuardianId, band: &str, site: &Site, dungeon: &Dungeon) -> (String, String) {
    let rulebook = dungeon.rulebook();
    let (def, nerves) = (&rulebook.guardians[&id], &rulebook.play.nerves);
    let stages = def.stages.iter().map(|stage| {
        let help = stage.summons.map(|help| format!(" It calls {}.", describe_encounter(help, rulebook)));
        let stirs = stage.stirs.map(|seconds| {
            format!(" Every {} it sets off a nerve’s hazard at someone, with no extra damage.", in_rounds(seconds))
        });
        let when = if stage.below < 1.0 {
            format!("At {:.0}% of its hit points", 100.0 * stage.below)
        } else {
            "At first".into()
        };
        format!("{when}: {}{}{}", stage.story, help.unwrap_or_default(), stirs.unwrap_or_default())
    });
    let ways = [
        def.sleeps.then(|| "it is a sleeper, and can be crept past".into()),
        def.blind.then(|| "it cannot see one who carries no light".into()),
        def.lure.map(|seconds| format!("a thrown torch draws it off for {}", in_rounds(seconds))),
        def.price.map(|price| format!("it will take {} for the relic", price.describe())),
    ];
    let ways = Vec::from_iter(ways.into_iter().flatten());
    let ways = if ways.is_empty() { String::new() } else { format!(" Without a fight: {}.", ways.join("; ")) };
    let shade = dungeon.placed_bequest().haunting.shade.as_ref().filter(|_| id == GuardianId::SHADE);
    let words = format!(
        "The relic’s guardian. {} {band}{}{ways} {} Near it are {} bare nerves (Def 0). A hit on one sets off {} at the guardian, which takes {} more and is stunned. Killing it gives {}.",
        def.story,
        shade.map_or(String::new(), |shade| format!(" {} Robbed through that, she is laid to rest, and gives {}. Killed, she joins the chase after the third relic.", shade.weakness.1, describe_rewards(&rulebook.shades.blessing))),
        Vec::from_iter(stages).join(" "),
        number_word(nerves.spouts as usize),
        describe_hazard(nerves.hazard_in(site.place), rulebook),
        nerves.damage,
        describe_rewards(&def.rewards),
    );
    (def.name.clone(), words)
}

/// The rules of the alarm, as (heading, text) pairs.
pub(super) fn alarm_rules(rulebook: &Rulebook) -> [(&'static str, String); 4] {
    let AlarmRules { levels_of_defence: [one, two, three], flood, convulsions, ascent, .. } = &rulebook.alarm;
    let waves = |level: &DefenceRules| {
        let rows = Vec::from_iter(level.waves.rows().map(|(_, wave)| describe_encounter(*wave, rulebook)));
        format!("Every {}, one of these hunts the party: {}.", in_turns(level.interval), rows.join("; "))
    };
    [
        ("One relic taken", waves(one)),
        (
            "Two",
            format!(
                "The sea comes in at the Mouth and the Gills, and fills the next organs every {}. Wrecks and organs of good air do not fill. The rest have no air, but for a pocket at most {} away. {}",
                in_turns(flood.interval),
                in_feet(flood.pocket_spacing),
                waves(two)
            ),
        ),
        (
            "Three",
            format!(
                "Once in each organ, and every {} of a fight, there is {} under the party. Unpaid guardians that can move follow it, and so does {}. Wounding the wall of the Gills brings {}. On the swim up, the beast bites at one swimmer, who must save or take {}, every {}. {}",
                in_rounds(convulsions.every),
                describe_hazard(convulsions.hazard, rulebook),
                describe_encounter(convulsions.chaser, rulebook),
                describe_encounter(convulsions.at_the_wall, rulebook),
                ascent.damage,
                in_rounds(ascent.every),
                waves(three)
            ),
        ),
        (
            "A dead beast",
            "It sends no defences and does not convulse, but the sea comes in with the first relic.".into(),
        ),
    ]
}
