//! Loads and looks up the text of Act II, from `assets/prose/leviathan.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::legacy::QUEST;
use crate::action::outcome::{Cause, Outcome};
use crate::content::{Epitaph, OrganKind, Place, Rulebook, WreckKind};
use crate::rules::Dice;
use crate::rules::assets::embedded;
use crate::rules::words::one;

/// The parsed contents of `prose/leviathan.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Prose {
    claimants: Vec<String>,
    organs: BTreeMap<OrganKind, Vec<String>>,
    wrecks: BTreeMap<WreckKind, Vec<String>>,
    deaths: BTreeMap<Cause, Epitaph>,
    sea: Sea,
    taunts: BTreeMap<Taunt, Vec<String>>,
    story: BTreeMap<Beat, String>,
    escapes: Vec<Epitaph>,
    closings: [String; QUEST + 1],
}

/// The caption for each phase and ending of the scene at sea.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sea {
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
pub enum Taunt {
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
pub enum Beat {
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
}

/// Act II's text, parsed on first use.
static PROSE: LazyLock<Prose> = LazyLock::new(|| embedded!("prose/leviathan.toml"));

/// The subtitle shown under a site's name. Sites of one kind cycle through their subtitles by id.
pub fn subtitle(place: Place, id: usize) -> &'static str {
    let subtitles = match place {
        Place::Organ(kind) => &PROSE.organs[&kind],
        Place::Wreck(kind) => &PROSE.wrecks[&kind],
    };
    &subtitles[id % subtitles.len()]
}

/// The captions for the scene at sea.
pub fn sea() -> &'static Sea {
    &PROSE.sea
}

/// Picks a name for a creature that comes to claim a treasure.
pub fn claimant(dice: &mut Dice) -> &'static str {
    dice.pick::<String>(&PROSE.claimants)
}

/// Replaces the line's `{...}` placeholder with `with`. A line has at most one.
fn filled(line: &str, with: &str) -> String {
    match (line.split_once('{'), line.split_once('}')) {
        (Some((before, _)), Some((_, after))) => [before, with, after].concat(),
        _ => line.into(),
    }
}

/// A taunt on this topic, with `about` filled in. `turn` picks among the wordings.
pub fn taunt(taunt: Taunt, turn: usize, about: &str) -> String {
    let lines = &PROSE.taunts[&taunt];
    filled(&lines[turn % lines.len()], about)
}

/// The sentence for a story beat, with `about` filled in.
pub fn beat(beat: Beat, about: &str) -> String {
    filled(&PROSE.story[&beat], about)
}

/// The ending's last line about the burrow, chosen by how many quest relics were recovered.
pub fn closing(relics: usize, burrow: &str) -> String {
    filled(&PROSE.closings[relics], burrow)
}

/// The ending's title and text: chosen by `worth` for an escape, and by the killer for a death.
pub fn epitaph(outcome: Outcome, worth: u32, rulebook: &Rulebook) -> Epitaph {
    match outcome {
        Outcome::Escaped => {
            PROSE.escapes.iter().rfind(|grade| grade.worth <= worth).expect("empty hands have an ending").clone()
        }
        Outcome::Died(cause) if let Some(species) = cause.species(rulebook) => {
            let line = &rulebook.bestiary[&species];
            let Some(Epitaph { title, story, advice, worth }) = &line.epitaph else {
                return Epitaph {
                    title: format!("Killed by {}", one(&line.name)),
                    story: String::new(),
                    advice: None,
                    worth: 0,
                };
            };
            let renamed = |prose: &String| rulebook.renamed(species, prose);
            Epitaph {
                title: renamed(title),
                story: renamed(story),
                advice: advice.as_ref().map(renamed),
                worth: *worth,
            }
        }
        Outcome::Died(cause) => PROSE.deaths[&cause].clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Style;

    #[test]
    fn whatever_can_kill_has_an_epitaph_with_advice() {
        let bestiary = Rulebook::standard().bestiary.iter().filter(|(_, line)| line.fighting.style != Style::None);
        let hazards =
            "drowned drowned_at_sea acid tongue ichor flame yolk pulse debris trap poison".split(' ').map(Cause);
        for cause in bestiary.map(|(&species, _)| Cause::creature(species)).chain(hazards) {
            assert!(epitaph(Outcome::Died(cause), 0, Rulebook::standard()).advice.is_some());
        }
    }

    #[test]
    fn an_epitaph_names_a_renamed_creature_by_its_new_name() {
        let mut rulebook = Rulebook::standard().clone();
        rulebook.bestiary.values_mut().for_each(|line| line.name = "sea troll".into());
        for (&species, line) in Rulebook::standard().bestiary.iter().filter(|it| it.1.fighting.style != Style::None) {
            let Epitaph { title, advice, .. } = epitaph(Outcome::Died(Cause::creature(species)), 0, &rulebook);
            let noun = line.name.rsplit(' ').next().unwrap().to_lowercase();
            assert!(title.contains("Sea Troll") && !advice.unwrap().to_lowercase().contains(&noun), "{title}");
        }
    }

    #[test]
    fn escapes_are_graded_by_worth() {
        assert_eq!(
            [0, 1, 599, 600, 5000].map(|worth| epitaph(Outcome::Escaped, worth, Rulebook::standard()).worth),
            [0, 1, 1, 600, 3200]
        );
    }
}
