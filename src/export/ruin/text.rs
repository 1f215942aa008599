//! Writes the ruin as a keyed dungeon, with the burrow's history after it.

use super::{Ruin, denizens, history, key, map, rumours};
use crate::campaign::build_bequest;
use crate::export::document::{Block, Document, Layout, Line};
use crate::export::{STAT_LINE_RULES, subtitle};

/// The rules for getting about the ruin, as (heading, text) pairs.
const RUIN_RULES: [(&str, &str); 5] = [
    (
        "The map",
        "It is a side view: down is deeper, and a square is 10 ft. Rooms are as wide as they are high, and tunnels are 10 ft across. There are no doors, and no light. An exit lists all that its tunnel leads to, nearest first.",
    ),
    (
        "Getting about",
        "A round is 10 seconds. A turn is 10 minutes: it covers 120 ft, or one room’s search. A torch lasts 6 turns. Old silk makes shafts easy to climb, but in haste, save or fall for 1d6. Picks dig 5 ft an hour.",
    ),
    (
        "Meetings",
        "Monsters keep to their rooms, but come on 2 in 6 to a fight within 30 ft. Some are far too strong to fight. On 2d6, a monster attacks at 2–5, threatens at 6–8, and talks at 9–12. Burning, bleeding and poison do 1 a round. One who is held or stunned cannot act.",
    ),
    ("Stat lines", STAT_LINE_RULES),
    (
        "Relics",
        "Read “organ” as room, and “valve” as any lock. Tongue, ichor and pulse mean traps. Breath can be held for CON rounds, and then one drowns for 1d6 a round.",
    ),
];

/// Builds the document: a first page to run the game from, the rumours, the key and the history.
/// The players' copy has an unkeyed map, and the rumours with no word of which are true.
pub fn document(ruin: &Ruin, has_maps: bool, is_for_players: bool) -> Document {
    let bequest = build_bequest(ruin.age, ruin.annals, ruin.rulebook);
    let mut text = Document::new(&ruin.age.name, subtitle("A ruined burrow", &ruin.age.seed, ruin.rulebook));
    text.paragraph(bequest.telling.join(" ") + " A collector will pay well for whatever is left.");
    if has_maps {
        let (figure, legend) = map::figure(ruin, is_for_players);
        text.push(Block::Map(figure));
        text.push(Block::Italic(legend));
    }
    if is_for_players {
        text.heading(2, "What is said of it");
        rumours::pick(ruin).into_iter().for_each(|rumour| text.paragraph(rumour.words));
        return text;
    }
    text.part(Layout::Columns);
    text.list(RUIN_RULES);
    text.part(Layout::Wide);
    denizens::write_wandering_monsters(&mut text, ruin);

    text.part(Layout::Columns);
    denizens::write_factions(&mut text, ruin);
    text.heading(2, "Rumours");
    let rumours = rumours::pick(ruin);
    let die = format!("d{}", rumours.len());
    let rows = (1..).zip(rumours).map(|(face, rumour)| {
        let truth = Line::from(if rumour.is_true { "True. " } else { "False. " });
        [format!("{face}").into(), rumour.words.into(), truth + rumour.note]
    });
    text.table([&die, "Each character has heard one", "Is it so?"], rows);
    text.house_rules(ruin.rulebook);
    text.heading(2, "Key to the ruin");
    key::write(&mut text, ruin);

    text.part(Layout::Columns);
    history::write(&mut text, ruin, &bequest);
    text
}
