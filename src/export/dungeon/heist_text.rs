//! Words the features, the guardians and the alarm for a referee.

use super::referee_text::stat_line;
use crate::action::clock::ROUND;
use crate::action::site::{FEET_PER_TILE, Site};
use crate::content::{
    AlarmRules, DefenceRules, Encounter, FeatureDef, GuardianId, HazardId, Opening, PatchKind, Rulebook, Spring,
};
use crate::leviathan::features::text::describe_risks;
use crate::leviathan::guardians::guardian::describe_robberies;
use crate::leviathan::trade::describe_rewards;
use crate::rules::words::{counted, number_word};

/// A time in whole rounds, as in "3 rounds".
fn in_rounds(seconds: f32) -> String {
    counted((seconds / ROUND).ceil() as usize, "round")
}

/// An encounter's number, name and stat line.
fn describe_encounter(Encounter { species, count }: Encounter, rulebook: &Rulebook) -> String {
    format!("{count} × {} ({})", rulebook.bestiary[&species].name, stat_line(species, None, rulebook))
}

/// A hazard's name, damage and reach.
fn describe_hazard(id: HazardId, rulebook: &Rulebook) -> String {
    let hazard = &rulebook.hazards[&id];
    format!("{} ({} within {:.0} ft)", hazard.name, hazard.damage, hazard.radius * FEET_PER_TILE)
}

/// A feature's bullet in the key: what is seen, what it holds, how it opens, and its risks with their figures.
pub(super) fn describe_feature(feature: &FeatureDef, rulebook: &Rulebook) -> (String, String) {
    let opens = match feature.opens {
        Opening::Work(seconds) => format!("takes {} of work", in_rounds(seconds)),
        Opening::Cut(damage) => format!("is cut open by {damage} damage"),
        Opening::Price(price) => format!("costs {}", price.describe()),
    };
    let blasts = feature.springs.iter().filter_map(|it| if let Spring::Blast(it) = it { Some(*it) } else { None });
    let gas = feature.patch.filter(|patch| patch.kind == PatchKind::Gas).map(|_| rulebook.play.features.gas_blast);
    let hazards = feature.vents.map(|vents| vents.hazard).into_iter().chain(blasts).chain(gas);
    let figures = hazards
        .map(|id| describe_hazard(id, rulebook))
        .chain(feature.encounters().map(|it| describe_encounter(it, rulebook)));
    let risks = Vec::from_iter(describe_risks(feature, rulebook).into_iter().chain(figures));
    let risks = if risks.is_empty() { String::new() } else { format!(" Risk: {}.", risks.join("; ")) };
    (
        feature.name.clone(),
        format!("{} It gives {}, and {opens}.{risks}", feature.story, describe_rewards(&feature.rewards)),
    )
}

/// A guardian's bullet in the key. `band` is its stat line and hit points.
pub(super) fn describe_guardian(id: GuardianId, band: &str, site: &Site, rulebook: &Rulebook) -> (String, String) {
    let (def, nerves) = (&rulebook.guardians[&id], &rulebook.play.nerves);
    let stages = def.stages.iter().map(|stage| {
        let help = stage.summons.map(|help| format!(" It calls {}.", describe_encounter(help, rulebook)));
        let stirs = stage.stirs.map(|seconds| format!(" It sets off a nerve at someone every {}.", in_rounds(seconds)));
        format!(
            "At {:.0}% of its hit points: {}{}{}",
            100.0 * stage.below,
            stage.story,
            help.unwrap_or_default(),
            stirs.unwrap_or_default()
        )
    });
    let ways = describe_robberies(def);
    let ways = if ways.is_empty() { String::new() } else { format!(" Without a fight: {}.", ways.join("; ")) };
    let words = format!(
        "The relic’s guardian. {} {band}{ways} {} A blow on one of the {} nerves near it sets off {}, which does {} more to it and stuns it. Killing it gives {}.",
        def.story,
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
        format!("Every {}, one of these hunts the party: {}.", in_rounds(level.interval), rows.join("; "))
    };
    [
        ("One relic taken", waves(one)),
        (
            "Two",
            format!(
                "The sea comes in at the Mouth and the Gills, and fills the next organs every {}. Wrecks and organs of good air do not fill. The rest have no air, but for a pocket at most {:.0} ft away. {}",
                in_rounds(flood.interval),
                flood.pocket_spacing * FEET_PER_TILE,
                waves(two)
            ),
        ),
        (
            "Three",
            format!(
                "Every {} there is {} under the party. Unpaid guardians that can move follow it, and so does {}. Wounding the wall of the Gills brings {}. On the swim up, the beast bites for {} every {}. {}",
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
