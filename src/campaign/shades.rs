//! Works out from a burrow's history who haunts its relic, who comes to help, and what boons the watcher has won.

use super::prose::{fill_wording, notes_to_page, random_wording_index};
use crate::burrow::chronicle::fill_template;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::{Biography, reigns};
use crate::burrow::patronage::{Favour, Patronage};
use crate::burrow::{BurrowState, History, HistoryEvent, PatronEvent, SpiderId};
use crate::content::{DeedMeasure, OmenKind, Rulebook};
use crate::leviathan::bequest::{Favourite, Haunting, Likeness, Shade};
use crate::rules::assets::key_of;
use crate::rules::words::number_word;

/// How many stages a shade's fight has.
const SHADE_STAGES: usize = 3;

/// Builds the shade, the favourite and the boons from a finished burrow.
pub(super) fn build_haunting(state: &BurrowState, history: &History, rulebook: &Rulebook) -> Haunting {
    let (entries, rules) = (history.before_the_disaster(), &rulebook.patron);
    let patronage = Patronage::after(&history.entries, rules);
    let prophecy = patronage.prophecy.filter(|it| it.is_fulfilled == Some(true)).map(|it| &rules.prophecies[&it.id]);
    let disaster = history.events().find_map(|event| event.struck_omen(OmenKind::Disaster));
    let disaster = disaster.map(|omen| &rules.disasters[omen.target as usize]);
    let boons = prophecy.map(|it| (format!("{} came true", it.name), it.rewards.clone())).into_iter();
    let favourite = patronage.last_favourite().and_then(|id| Biography::of(entries, id));
    Haunting {
        shade: choose_shade(entries, &patronage).map(|life| build_shade(&life, entries, rulebook)),
        favourite: favourite.map(|life| build_favourite(&life, state, history, &patronage, rulebook)),
        boons: boons.chain(disaster.map(|it| (format!("{} was your doing", it.name), it.rewards.clone()))).collect(),
    }
}

/// The last Queen, or else the greatest spider. If that is the favourite, it is whoever came nearest to beating her.
fn choose_shade<'a>(entries: &'a [HistoryEntry], patronage: &Patronage) -> Option<Biography<'a>> {
    let favourite = patronage.last_favourite();
    let greatest = |except: Option<SpiderId>| {
        let others = (0..patronage.families.spiders_ever() as u32).rev().map(SpiderId).filter(|id| Some(*id) != except);
        others.filter_map(|id| Biography::of(entries, id)).max_by_key(|it| (it.victims().len(), it.life_events().len()))
    };
    let queen = reigns(entries).pop().and_then(|reign| Biography::of(entries, reign.queen.id));
    let first = queen.or_else(|| greatest(None))?;
    if favourite != Some(first.spider.id) {
        return Some(first);
    }
    let threats = first.fights().map(|fight| {
        let is_attacker = fight.attacker.who.id == first.spider.id;
        let (her, other) =
            if is_attacker { (&fight.attacker, &fight.defender) } else { (&fight.defender, &fight.attacker) };
        ((other.who.is_queen, i64::from(other.total()) - i64::from(her.total())), other.who.id)
    });
    threats.max().and_then(|(_, rival)| Biography::of(entries, rival)).or_else(|| greatest(favourite))
}

/// The index of each row with her count of its deed, the most remarkable first.
fn rank_rows(life: &Biography, measures: impl Iterator<Item = DeedMeasure>) -> Vec<(usize, usize)> {
    let mut rows = Vec::from_iter(measures.enumerate().map(|(row, measure)| {
        let count = life.count(measure.deed);
        (count as f32 / measure.usual, row, count)
    }));
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    rows.into_iter().map(|(_, row, count)| (row, count)).collect()
}

/// Fills a story's `{count}` with "once", "twice" or "five times".
fn with_count(story: &str, count: usize) -> String {
    let times = match count {
        0 => "only in her dreams".into(),
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{} times", number_word(count)),
    };
    fill_template(story, &[("count", times)])
}

/// Her name, markings and page of the chronicle.
fn likeness(life: &Biography, entries: &[HistoryEntry]) -> Likeness {
    Likeness {
        name: life.spider.name.to_string(),
        full_name: life.full_name(),
        look: (life.spider.id.0, life.spider.look),
        was_queen: reigns(entries).iter().any(|reign| reign.queen.id == life.spider.id),
        page: notes_to_page(life.life_events(), entries),
    }
}

/// Gives a shade the ways of fighting and the weakness that best fit her life.
fn build_shade(life: &Biography, entries: &[HistoryEntry], rulebook: &Rulebook) -> Shade {
    let rules = &rulebook.shades;
    let ways = rank_rows(life, rules.ways.iter().map(|way| way.from)).into_iter().take(SHADE_STAGES).enumerate();
    let ways = ways.filter(|(stage, (_, count))| *stage == 0 || *count > 0);
    let (weakness, count) = rank_rows(life, rules.weaknesses.iter().map(|weakness| weakness.from))[0];
    Shade {
        who: likeness(life, entries),
        ways: ways.map(|(_, (row, count))| (row, with_count(&rules.ways[row].story, count))).collect(),
        weakness: (weakness, with_count(&rules.weaknesses[weakness].story, count)),
    }
}

/// Gives the favourite the gifts that best fit her life, and a line for each omen that she noticed.
fn build_favourite(
    life: &Biography,
    state: &BurrowState,
    history: &History,
    patronage: &Patronage,
    rulebook: &Rulebook,
) -> Favourite {
    let (id, rules, turn) = (life.spider.id, &rulebook.shades, random_wording_index(&mut state.seed.dice("favourite")));
    let is_in_person = patronage.favour == Favour::Departed(id) || history.emigrants().iter().any(|who| who.id == id);
    let gifts = rank_rows(life, rules.gifts.iter().map(|gift| gift.from)).into_iter().map(|(row, _)| row);
    let omens = history.entries.iter().filter_map(|entry| match &entry.happening {
        HistoryEvent::Patron(PatronEvent::OmenStruck(omen, who)) => Some((omen.kind, who.as_ref(), entry.date.year())),
        _ => None,
    });
    let memories = (turn..).zip(omens).map(|(turn, (kind, who, year))| {
        let about = who.map_or(String::new(), |who| if who.id == id { "me".into() } else { who.titled_name() });
        fill_wording(&format!("remembers_{}", key_of(kind)), turn, &[("about", about), ("year", year.to_string())])
    });
    let greeting = match patronage.sent.len() {
        0 => "favourite_neglected",
        _ if is_in_person => "favourite_in_person",
        _ => "favourite_as_a_shade",
    };
    Favourite {
        who: likeness(life, history.before_the_disaster()),
        is_in_person,
        gifts: gifts.take(rules.gifts_as_a_shade + usize::from(is_in_person)).collect(),
        omens: patronage.sent.iter().filter(|omen| omen.spider() == Some(id)).count() as u32,
        memories: [fill_wording(greeting, turn, &[])].into_iter().chain(memories).collect(),
    }
}
