//! Turns spiders who left through the Web into Act II's emigrants. What each wants, gives and says comes from her life.

use super::prose::{any_turn, say};
use crate::burrow::history::annals::Entry;
use crate::burrow::lore::{Life, maker, making, owner, reigns};
use crate::burrow::{Age, Annals, Era, SpiderId, TreasureId};
use crate::content::Rulebook;
use crate::leviathan::bequest::{Boon, Emigrant, Want};
use crate::rules::words::{counted, list};

/// Builds Act II's emigrants from the departed spiders with the longest life stories, the elder winning a tie.
pub(super) fn most_storied(age: &Age, annals: &Annals, rulebook: &Rulebook) -> Vec<Emigrant> {
    let entries =
        &annals.entries[..annals.entries.partition_point(|entry| matches!(entry.era, Era::Primordial | Era::Spiders))];
    let mut lives: Vec<Life> = annals.emigrants().iter().filter_map(|who| Life::of(entries, who.id)).collect();
    lives.sort_by_cached_key(|life| std::cmp::Reverse(life.story().len()));
    lives.truncate(rulebook.thread.emigrants.most);
    let turns = any_turn(&mut age.seed.dice("emigrants"))..;
    turns.zip(lives).map(|(turn, life)| emigrant(&life, turn, age, entries, rulebook)).collect()
}

/// Derives an emigrant's price, reward, honesty and dialogue from her life. `turn` selects her wordings.
fn emigrant(life: &Life, turn: usize, age: &Age, entries: &[Entry], rulebook: &Rulebook) -> Emigrant {
    let spider = life.spider;
    let treasures = entries.iter().filter_map(|entry| entry.happening.treasure());
    let knows = treasures.filter_map(|treasure| {
        Some((treasure.1, say(her_part(spider.id, treasure, entries)?, turn, &[("relic", treasure.to_string())])))
    });
    let knows: Vec<_> = knows.collect();
    let (wants, asking) = match () {
        () if !knows.is_empty() => (Want::Relic, "wants_a_relic"),
        () if life.travellers_taken() > 0 && spider.sisters_eaten > 0 => (Want::Crewmate, "wants_a_crewmate"),
        () => (Want::Gold, "wants_gold"),
    };
    let (gives, offer) = match () {
        () if !life.daughters().is_empty() => (Boon::Silk, "silk"),
        () if spider.mother.is_none() => (Boon::SafePassage, "safe_passage"),
        () => (Boon::Directions, "directions"),
    };
    let betrayed = life.betrayed().map(|sister| sister.name.clone());
    let answers = match &betrayed {
        Some(sister) => say("cheats", turn, &[("sister", sister.clone())]),
        None => say("keeps_her_word", turn, &[]),
    };
    let price = [("price", rulebook.thread.emigrants.price.to_string())];
    Emigrant {
        name: spider.name.clone(),
        full_name: life.full_name(),
        look: (spider.id.0, spider.look),
        sisters_eaten: spider.sisters_eaten,
        wants,
        gives,
        betrayed,
        page: super::prose::page(life.story(), entries),
        memories: memories(life, turn, age, entries),
        knows,
        asks: format!("{} {}", say(asking, turn, &price), say(offer, turn, &[])),
        answers,
    }
}

/// The prose topic for a spider's link to a treasure: "made", "owned", or none.
fn her_part(id: SpiderId, treasure: TreasureId, entries: &[Entry]) -> Option<&'static str> {
    let made = making(entries, treasure)?;
    let has_owned = |entry: &Entry| owner(&entry.census, treasure).is_some_and(|state| state.spider.id == id);
    if maker(&entries[made]).is_some_and(|maker| maker.id == id) {
        Some("made")
    } else {
        entries[made..].iter().any(has_owned).then_some("owned")
    }
}

/// Writes the lines that an emigrant says about her life. She says whom she ate; only her page says who began it.
fn memories(life: &Life, turn: usize, age: &Age, entries: &[Entry]) -> Vec<String> {
    let names = |names: Vec<String>| (!names.is_empty()).then(|| list(&names));
    let mother = life.mother();
    let eater = mother.and_then(|mother| Life::of(entries, mother.id)?.eaten_by());
    let is_a_pilgrim = mother.is_none() && !life.is_a_founder();
    let grounds = [
        ("greeting", Some(age.name.clone())),
        ("founder", life.is_a_founder().then(String::new)),
        ("pilgrim", is_a_pilgrim.then(String::new)),
        (if eater.is_some() { "orphan" } else { "daughter" }, mother.map(|mother| mother.name.clone())),
        ("victims", names(life.victims().iter().map(|victim| victim.name.clone()).collect())),
        ("daughters", names(life.daughters().iter().map(|daughter| daughter.name.clone()).collect())),
        ("travellers", (life.travellers_taken() > 0).then(|| counted(life.travellers_taken(), "summer"))),
        ("queen", reigns(entries).last().map(|reign| reign.name())),
    ];
    let eater = eater.map(|who| if who.id == life.spider.id { "I".into() } else { who.styled() }).unwrap_or_default();
    let line = |(topic, about): (&str, Option<String>)| {
        Some(say(topic, turn, &[("about", about?), ("me", life.spider.name.clone()), ("eater", eater.clone())]))
    };
    grounds.into_iter().filter_map(line).collect()
}
