//! Words the watcher's choices and affairs for the player.

use crate::burrow::history::record::BurrowCensus;
use crate::burrow::patronage::{Favour, PatronChoice, PatronView, Patronage};
use crate::burrow::{Omen, SpiderId};
use crate::content::relics::FORM_FAMILIES;
use crate::content::{OmenKind, Rulebook};
use crate::leviathan::trade::describe_rewards;
use crate::rules::words::capitalised;

/// The spider that a choice is pointed at, if any.
pub(super) fn spider_of(choice: PatronChoice, census: &BurrowCensus) -> Option<SpiderId> {
    match choice {
        PatronChoice::Favour(spider) => Some(spider),
        PatronChoice::Omen(Omen { kind: OmenKind::Spoil, .. }) => Some(census.queen()?.spider.id),
        PatronChoice::Omen(omen) => omen.spider(),
        PatronChoice::Prophecy(_) => None,
    }
}

/// A choice's title, and a line about it.
pub(super) fn describe_choice(choice: PatronChoice, view: &PatronView, rulebook: &Rulebook) -> (String, String) {
    let rules = &rulebook.patron;
    match choice {
        PatronChoice::Prophecy(place) => {
            let def = &rules.prophecies[&view.prophecies[place as usize]];
            (def.describe(), format!("If it comes true, you dive with {}.", describe_rewards(&def.rewards)))
        }
        PatronChoice::Omen(Omen { kind: OmenKind::Whisper, target }) => {
            let (_, power) = rulebook.power_of_form(FORM_FAMILIES[target as usize][0]);
            (power.name.clone(), capitalised(&power.means))
        }
        PatronChoice::Omen(Omen { kind: OmenKind::Disaster, target }) => {
            let offer = &rules.disasters[target as usize];
            let chance = 100.0 * rulebook.ages.disasters.chance_of(|row| *row == offer.disaster);
            (
                offer.name.clone(),
                format!("You dive with {}.\nIts chance: {chance:.0}% to 100%", describe_rewards(&offer.rewards)),
            )
        }
        _ => spider_of(choice, &view.census).and_then(|id| describe_spider(id, view)).unwrap_or_default(),
    }
}

/// A living spider's name, and her larder and what she is to the favourite.
fn describe_spider(id: SpiderId, view: &PatronView) -> Option<(String, String)> {
    let (state, patronage) = (view.census.spider(id)?, &view.patronage);
    let (favourite, mother) = (patronage.last_favourite(), state.spider.mother);
    let tie = match patronage.favour {
        Favour::Held(her) if her == id => ", your favourite",
        Favour::Vacant { killer, .. } if killer == Some(id) => ", her killer",
        _ if favourite.is_some() && mother == favourite => ", her daughter",
        _ if favourite.is_some() && mother.and_then(|it| patronage.families.mother(it)) == favourite => {
            ", her granddaughter"
        }
        _ if mother.is_none() && id.0 < patronage.families.founders => ", a founder",
        _ if mother.is_none() => ", a pilgrim",
        _ => "",
    };
    let name = format!("{}{}", if state.is_queen { "Queen " } else { "" }, state.spider.name);
    Some((name, format!("Larder {}{tie}", view.census.larder_of(state).size())))
}

/// The prophecy's wording and how it stands in `year`, if there is one.
pub(super) fn describe_prophecy(patronage: &Patronage, year: u32, rulebook: &Rulebook) -> Option<(String, String)> {
    let prophecy = patronage.prophecy?;
    let def = &rulebook.patron.prophecies[&prophecy.id];
    let time = match def.by_year.saturating_sub(year) {
        0 => "this is the last year".into(),
        years => format!("{} years left", years + 1),
    };
    let standing = match prophecy.is_fulfilled {
        Some(true) => format!("Come true: {}", describe_rewards(&def.rewards)),
        Some(false) => "It did not come true".into(),
        None if def.never => format!("Holding; {time}"),
        None => format!("{} of {}; {time}", prophecy.tally, def.count),
    };
    Some((def.describe(), standing))
}

/// Names an omen that waits for its moment, with its spider.
pub(super) fn describe_waiting(omen: Omen, census: &BurrowCensus, rulebook: &Rulebook) -> String {
    let spider = omen.spider().and_then(|id| census.spider(id)).map(|state| format!(" ({})", state.spider.name));
    format!("On its way: {}{}", rulebook.patron.omens[&omen.kind].name.to_lowercase(), spider.unwrap_or_default())
}
