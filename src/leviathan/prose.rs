//! Loads and looks up the text of Act II, from `assets/prose/leviathan.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::placed_bequest::QUEST_RELIC_COUNT;
use crate::action::outcome::{DamageSource, DiveOutcome};
use crate::content::{Epitaph, OrganKind, Rulebook, SiteKind, WreckKind};
use crate::rules::Dice;
use crate::rules::assets::embedded;
use crate::rules::words::with_article;

/// The parsed contents of `prose/leviathan.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DiveProse {
    claimants: Vec<String>,
    organs: BTreeMap<OrganKind, Vec<String>>,
    doors: BTreeMap<OrganKind, String>,
    wrecks: BTreeMap<WreckKind, Vec<String>>,
    deaths: BTreeMap<DamageSource, Epitaph>,
    sea: SeaProse,
    taunts: BTreeMap<TauntTopic, Vec<String>>,
    story: BTreeMap<StoryBeat, String>,
    escapes: Vec<Epitaph>,
    closings: [String; QUEST_RELIC_COUNT + 1],
}

/// The caption for each phase and ending of the scene at sea.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeaProse {
    pub wreckage: String,
    pub rumble: String,
    pub spoor: String,
    pub whirlpool: String,
    pub rises: String,
    pub slain: String,
    pub engulfs: String,
    pub leaps: String,
}

/// What a sentient beast's taunt is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TauntTopic {
    Greeting,
    Slain,
    Foe,
    Gold,
    Wounded,
    Drowning,
    CrewLost,
    CrewFound,
    Heart,
    Fire,
    Cough,
    Cursed,
    Organs,
    Idle,
}

/// Identifies one sentence of the story that is told when a dive ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoryBeat {
    Leapt,
    Swallowed,
    SlewTheBeast,
    WentOnAs,
    Foe,
    Ships,
    Fire,
    Cough,
    Sank,
    Paid,
    Cursed,
    CrewLost,
    CrewLeft,
    CrewSaved,
    Ningen,
    Dropped,
    Bargained,
    Betrayed,
    SlewAnEmigrant,
    Revived,
    SlewAGuardian,
    RobbedAGuardian,
    Flooded,
}

/// Act II's text, parsed on first use.
static PROSE: LazyLock<DiveProse> = LazyLock::new(|| embedded!("prose/leviathan.toml"));

/// The subtitle shown under a site's name. Sites of one kind cycle through their subtitles by id.
pub fn site_subtitle(place: SiteKind, id: usize) -> &'static str {
    let subtitles = match place {
        SiteKind::Organ(kind) => &PROSE.organs[&kind],
        SiteKind::Wreck(kind) => &PROSE.wrecks[&kind],
    };
    &subtitles[id % subtitles.len()]
}

/// What comes through a door from this kind of organ.
pub fn door_sign(beyond: OrganKind) -> &'static str {
    &PROSE.doors[&beyond]
}

/// The captions for the scene at sea.
pub fn sea_captions() -> &'static SeaProse {
    &PROSE.sea
}

/// Picks a name for a creature that comes to claim a treasure.
pub fn random_claimant_name(dice: &mut Dice) -> &'static str {
    dice.pick::<String>(&PROSE.claimants)
}

/// Replaces the line's `{...}` placeholder with `with`. A line has at most one.
fn fill_placeholder(line: &str, with: &str) -> String {
    match (line.split_once('{'), line.split_once('}')) {
        (Some((before, _)), Some((_, after))) => [before, with, after].concat(),
        _ => line.into(),
    }
}

/// A taunt on this topic, with `about` filled in. `turn` picks among the wordings.
pub fn taunt_line(taunt: TauntTopic, turn: usize, about: &str) -> String {
    let lines = &PROSE.taunts[&taunt];
    fill_placeholder(&lines[turn % lines.len()], about)
}

/// The sentence for a story beat, with `about` filled in.
pub fn story_line(beat: StoryBeat, about: &str) -> String {
    fill_placeholder(&PROSE.story[&beat], about)
}

/// The ending's last line about the burrow, chosen by how many quest relics were recovered.
pub fn closing_line(relics: usize, burrow: &str) -> String {
    fill_placeholder(&PROSE.closings[relics], burrow)
}

/// The ending's title and text: chosen by `worth` for an escape, and by the killer for a death.
pub fn epitaph(outcome: DiveOutcome, worth: u32, rulebook: &Rulebook) -> Epitaph {
    match outcome {
        DiveOutcome::Escaped => {
            PROSE.escapes.iter().rfind(|grade| grade.worth <= worth).expect("empty hands have an ending").clone()
        }
        DiveOutcome::Died(cause) if let Some(species) = cause.species(rulebook) => {
            let line = &rulebook.bestiary[&species];
            let Some(Epitaph { title, story, advice, worth }) = &line.epitaph else {
                return Epitaph {
                    title: format!("Killed by {}", with_article(&line.name)),
                    story: String::new(),
                    advice: None,
                    worth: 0,
                };
            };
            let renamed = |prose: &String| rulebook.replace_creature_name(species, prose);
            Epitaph {
                title: renamed(title),
                story: renamed(story),
                advice: advice.as_ref().map(renamed),
                worth: *worth,
            }
        }
        DiveOutcome::Died(cause) => PROSE.deaths[&cause].clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::AttackStyle;

    #[test]
    fn whatever_can_kill_has_an_epitaph_with_advice() {
        let bestiary =
            Rulebook::standard().bestiary.iter().filter(|(_, line)| line.fighting.style != AttackStyle::None);
        let hazards =
            "drowned drowned_at_sea acid tongue ichor flame yolk pulse convulsion fire jet gas jaws trap poison"
                .split(' ')
                .map(DamageSource);
        for cause in bestiary.map(|(&species, _)| DamageSource::creature(species)).chain(hazards) {
            assert!(epitaph(DiveOutcome::Died(cause), 0, Rulebook::standard()).advice.is_some());
        }
    }

    #[test]
    fn an_epitaph_names_a_renamed_creature_by_its_new_name() {
        let mut rulebook = Rulebook::standard().clone();
        rulebook.bestiary.values_mut().for_each(|line| line.name = "sea troll".into());
        for (&species, line) in
            Rulebook::standard().bestiary.iter().filter(|it| it.1.fighting.style != AttackStyle::None)
        {
            let Epitaph { title, advice, .. } =
                epitaph(DiveOutcome::Died(DamageSource::creature(species)), 0, &rulebook);
            let noun = line.name.rsplit(' ').next().unwrap().to_lowercase();
            assert!(title.contains("Sea Troll") && !advice.unwrap().to_lowercase().contains(&noun), "{title}");
        }
    }

    #[test]
    fn escapes_are_graded_by_worth() {
        assert_eq!(
            [0, 1, 599, 600, 5000].map(|worth| epitaph(DiveOutcome::Escaped, worth, Rulebook::standard()).worth),
            [0, 1, 1, 600, 3200]
        );
    }
}
