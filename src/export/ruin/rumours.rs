//! Makes rumours from the burrow's history, some true and some false.

use super::{PlaceSource, Ruin};
use crate::burrow::SpiderAgeEnding;
use crate::burrow::lore::{departure_of, reigns};
use crate::content::MonsterKind;
use crate::export::document::Line;
use crate::rules::words::{capitalised, with_article};

/// The rows of the table of rumours.
const RUMOUR_COUNT: usize = 8;

/// Something that is said of the ruin.
pub(super) struct Rumour {
    pub words: String,
    pub is_true: bool,
    /// What the referee should know of it.
    pub note: Line,
}

/// Picks the rumours, with true and false ones in turn for as long as there are both, and shuffles them.
pub(super) fn pick(ruin: &Ruin) -> Vec<Rumour> {
    let (mut dice, mut all) = (ruin.age.seed.dice("rumours"), candidates(ruin));
    let mut picked = Vec::new();
    while picked.len() < RUMOUR_COUNT && !all.is_empty() {
        let next = all.iter().position(|rumour| rumour.is_true == (picked.len() % 2 == 0)).unwrap_or(0);
        picked.insert(dice.index(picked.len() + 1), all.remove(next));
    }
    picked
}

/// Everything that might be said, with what is most particular to this burrow first.
fn candidates(ruin: &Ruin) -> Vec<Rumour> {
    let (entries, census) = (&ruin.annals.entries, ruin.census);
    let found = |words: String, number: Option<usize>, otherwise: &str| Rumour {
        words,
        is_true: number.is_some(),
        note: number.map_or(otherwise.into(), |number| Line::from("See ") + ruin.link(number) + "."),
    };
    let queen = reigns(entries).pop().map(|reign| {
        let her = census.monsters.iter().find(|monster| monster.spider == Some(reign.queen.id));
        found(
            format!("{} is still alive down there.", reign.name()),
            her.map(|her| ruin.number_at(her.at)),
            "She is gone.",
        )
    });
    let (kept, gone): (Vec<_>, Vec<_>) = ruin.annals.treasures().partition(|it| departure_of(entries, *it).is_none());
    let treasures = kept.into_iter().take(2).chain(gone.into_iter().take(2)).map(|treasure| {
        let token = census.tokens.iter().find(|(token, _)| token.kind.treasure() == Some(treasure));
        let at = token.map(|(token, bearer)| bearer.and_then(|id| census.monster(id)).map_or(token.at, |it| it.at));
        let words = format!("{} was never carried out.", capitalised(&treasure.to_string()));
        found(words, at.map(|at| ruin.number_at(at)), "It was, and the Leviathan has it.")
    });
    let web = Rumour {
        words: "The spiders tore a hole in the world, and left by it.".into(),
        is_true: ruin.age.ending == Some(SpiderAgeEnding::WebOpened),
        note: Line::default(),
    };
    let elders = Rumour {
        words: "Somebody dug there before the spiders did.".into(),
        is_true: ruin.annals.elders().is_some(),
        note: ruin.annals.elders().map(|people| format!("It was the {}.", people.name()).into()).unwrap_or_default(),
    };
    let ore = ruin.places.iter().find(|place| place.is_ore()).map(|place| place.number);
    let is_deadly = |what: &PlaceSource| matches!(what, PlaceSource::Feature(feature) if feature.hazard().is_some());
    let deadly = ruin.places.iter().find(|place| is_deadly(&place.what)).map(|place| place.number);
    let dreaded = [MonsterKind::Dragon, MonsterKind::Wizard, MonsterKind::Troll, MonsterKind::Basilisk];
    let beasts = dreaded.map(|kind| {
        let one = census.monsters.iter().find(|monster| monster.kind == kind);
        found(
            format!("{} has moved in.", capitalised(&with_article(kind.name()))),
            one.map(|it| ruin.number_at(it.at)),
            "",
        )
    });
    let places = [
        found("There is precious ore in the rock, for anyone who will dig.".into(), ore, ""),
        found("One of its hollows kills whoever goes in.".into(), deadly, ""),
    ];
    queen.into_iter().chain(treasures).chain([web, elders]).chain(places).chain(beasts).collect()
}
