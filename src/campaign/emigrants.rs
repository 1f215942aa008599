//! Turns spiders who left through the Web into Act II's emigrants. What each wants, gives and says comes from her life.

use super::prose::{fill_wording, random_wording_index};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::{Biography, creation_entry, reigns, treasure_maker, treasure_owner};
use crate::burrow::{BurrowState, History, SpiderId, TreasureId};
use crate::content::{OmenKind, Rulebook};
use crate::leviathan::bequest::{BargainPrice, BargainReward, Emigrant};
use crate::rules::words::{counted, join_with_and};

/// Builds Act II's emigrants: those who were sent a dream of the sea, and then those who left by the Web with the
/// longest life stories, the elder winning a tie. The favourite is not among them, since she comes with the sailor.
pub(super) fn select_emigrants(
    age: &BurrowState,
    annals: &History,
    favourite: Option<SpiderId>,
    rulebook: &Rulebook,
) -> Vec<Emigrant> {
    let entries = annals.before_the_disaster();
    let dreamers = Vec::from_iter(annals.events().filter_map(|event| event.struck_omen(OmenKind::Dream)?.spider()));
    let departed = dreamers.iter().copied().chain(annals.emigrants().iter().map(|who| who.id));
    let mut lives =
        Vec::from_iter(departed.filter(|id| Some(*id) != favourite).filter_map(|id| Biography::of(entries, id)));
    lives.sort_by_cached_key(|life| std::cmp::Reverse((dreamers.contains(&life.spider.id), life.life_events().len())));
    lives.truncate(rulebook.thread.emigrants.most);
    let turns = random_wording_index(&mut age.seed.dice("emigrants"))..;
    let emigrants = turns.zip(&lives).map(|(turn, life)| {
        let others = || lives.iter().filter(|other| other.spider.id != life.spider.id);
        let is_a_foe = |other: &&Biography| has_wronged(life, other, entries) || has_wronged(other, life, entries);
        let kin = others().filter(|other| other.foremother().id == life.foremother().id && !is_a_foe(other));
        Emigrant {
            kin: kin.map(|other| other.spider.name.to_string()).collect(),
            foes: others().filter(is_a_foe).map(|other| other.spider.name.to_string()).collect(),
            ..build_emigrant(life, turn, age, entries, rulebook)
        }
    });
    emigrants.collect()
}

/// Whether `eater` has eaten the mother or a daughter of `other`, or any of her family while being of another.
fn has_wronged(eater: &Biography, other: &Biography, entries: &[HistoryEntry]) -> bool {
    let family = other.foremother().id;
    let mut victims = eater.victims().into_iter().filter_map(|victim| Biography::of(entries, victim.id));
    other.grudge_against(eater.spider.id).is_some()
        || eater.foremother().id != family && victims.any(|victim| victim.foremother().id == family)
}

/// Derives an emigrant's price, reward, honesty and dialogue from her life. `turn` selects her wordings.
fn build_emigrant(
    life: &Biography,
    turn: usize,
    age: &BurrowState,
    entries: &[HistoryEntry],
    rulebook: &Rulebook,
) -> Emigrant {
    let spider = life.spider;
    let treasures = entries.iter().filter_map(|entry| entry.happening.created_treasure());
    let knows = treasures.filter_map(|treasure| {
        Some((
            treasure.1,
            fill_wording(role_in_treasure(spider.id, treasure, entries)?, turn, &[("relic", treasure.to_string())]),
        ))
    });
    let knows: Vec<_> = knows.collect();
    let (wants, asking) = match () {
        () if !knows.is_empty() => (BargainPrice::Relic, "wants_a_relic"),
        () if life.travellers_taken() > 0 && spider.sisters_eaten > 0 => (BargainPrice::Crewmate, "wants_a_crewmate"),
        () => (BargainPrice::Gold, "wants_gold"),
    };
    let (gives, offer) = match () {
        () if !life.daughters().is_empty() => (BargainReward::Silk, "silk"),
        () if spider.mother.is_none() => (BargainReward::SafePassage, "safe_passage"),
        () => (BargainReward::Directions, "directions"),
    };
    let betrayed = life.first_ambushed().map(|sister| sister.name.clone());
    let answers = match &betrayed {
        Some(sister) => fill_wording("cheats", turn, &[("sister", sister.clone())]),
        None => fill_wording("keeps_her_word", turn, &[]),
    };
    let price = [("price", rulebook.thread.emigrants.price.to_string())];
    Emigrant {
        name: spider.name.to_string(),
        full_name: life.full_name(),
        look: (spider.id.0, spider.look),
        sisters_eaten: spider.sisters_eaten,
        wants,
        gives,
        betrayed,
        page: super::prose::notes_to_page(life.life_events(), entries),
        memories: memory_lines(life, turn, age, entries),
        knows,
        asks: format!("{} {}", fill_wording(asking, turn, &price), fill_wording(offer, turn, &[])),
        answers,
        kin: Vec::new(),
        foes: Vec::new(),
    }
}

/// The prose topic for a spider's link to a treasure: "made", "owned", or none.
fn role_in_treasure(id: SpiderId, treasure: TreasureId, entries: &[HistoryEntry]) -> Option<&'static str> {
    let made = creation_entry(entries, treasure)?;
    let has_owned =
        |entry: &HistoryEntry| treasure_owner(&entry.census, treasure).is_some_and(|state| state.spider.id == id);
    if treasure_maker(&entries[made]).is_some_and(|maker| maker.id == id) {
        Some("made")
    } else {
        entries[made..].iter().any(has_owned).then_some("owned")
    }
}

/// Writes the lines that an emigrant says about her life. She says whom she ate; only her page says who began it.
fn memory_lines(life: &Biography, turn: usize, age: &BurrowState, entries: &[HistoryEntry]) -> Vec<String> {
    let names = |names: Vec<String>| (!names.is_empty()).then(|| join_with_and(&names));
    let mother = life.mother();
    let eater = mother.and_then(|mother| Biography::of(entries, mother.id)?.eaten_by());
    let is_a_pilgrim = mother.is_none() && !life.is_founder();
    let grounds = [
        ("greeting", Some(age.name.clone())),
        ("founder", life.is_founder().then(String::new)),
        ("pilgrim", is_a_pilgrim.then(String::new)),
        (if eater.is_some() { "orphan" } else { "daughter" }, mother.map(|mother| mother.name.to_string())),
        ("victims", names(life.victims().iter().map(|victim| victim.name.clone()).collect())),
        ("daughters", names(life.daughters().iter().map(|daughter| daughter.name.to_string()).collect())),
        ("travellers", (life.travellers_taken() > 0).then(|| counted(life.travellers_taken(), "summer"))),
        ("queen", reigns(entries).last().map(|reign| reign.name())),
    ];
    let eater =
        eater.map(|who| if who.id == life.spider.id { "I".into() } else { who.titled_name() }).unwrap_or_default();
    let line = |(topic, about): (&str, Option<String>)| {
        Some(fill_wording(
            topic,
            turn,
            &[("about", about?), ("me", life.spider.name.to_string()), ("eater", eater.clone())],
        ))
    };
    grounds.into_iter().filter_map(line).collect()
}
