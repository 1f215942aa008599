//! Builds one line of the chronicle panel: its date, its text and its dice.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::{ChronicleLog, seek_to_entry};
use crate::art::icons::Icon;
use crate::art::palette::{DUSK, EARTH};
use crate::burrow::HistoryEvent;
use crate::burrow::history::record::HistoryEntry;
use crate::game::burrow::fight_dice::dice_row;
use crate::game::burrow::timeline::era_colour;
use crate::game::ui::*;

/// The height of a line's date heading, in UI pixels.
pub(super) const DATE_HEIGHT: f32 = 22.0;

/// Marks the node that holds one chronicle line and its date.
#[derive(Component)]
pub(super) struct ChronicleRow;

/// A row for one line, with its date above. Within a chapter the line before covers the date, unless out of sight.
pub(super) fn dated_row(entry: &HistoryEntry, ends_a_chapter: bool, fills_the_panel: bool) -> impl Bundle {
    let gap = if ends_a_chapter { DATE_HEIGHT + 5.0 } else { 0.0 };
    let node = Node {
        width: percent(100),
        padding: UiRect::new(px(8), px(0), px(0), px(2)),
        margin: UiRect::bottom(px(gap)),
        flex_grow: f32::from(fills_the_panel),
        flex_shrink: 0.0,
        ..column(0.0)
    };
    let spine = absolute(
        [Some(6.0), Some(0.0), None, Some(if ends_a_chapter { -8.0 } else { 0.0 })],
        Node { width: px(1), ..default() },
    );
    let date =
        absolute([Some(3.0), Some(-DATE_HEIGHT), None, None], Node { height: px(DATE_HEIGHT - 4.0), ..row(9.0) });
    let hue = era_colour(entry);
    (
        ChronicleRow,
        node,
        BackgroundColor(colour(PLATE)),
        children![
            (spine, BackgroundColor(colour(DUSK[4])), Pickable::IGNORE),
            (date, Pickable::IGNORE, children![diamond(hue), heading(&entry.date_label(), 12.0, hue)]),
        ],
    )
}

/// Spawns an entry's clickable text and the die button that expands it. `gloss` is its dice and rule, if expanded.
pub(super) fn spawn_line(
    list: &mut RelatedSpawnerCommands<ChildOf>,
    entries: &[HistoryEntry],
    index: usize,
    words: &str,
    (is_newest, is_in_hand): (bool, bool),
    gloss: Option<(Vec<String>, String)>,
) {
    let node = Node {
        padding: UiRect::new(px(8), px(24), px(6), px(10)),
        border_radius: BorderRadius::all(px(3)),
        flex_shrink: 0.0,
        ..column(7.0)
    };
    let (entry, before) = (&entries[index], &entries[index.saturating_sub(1)]);
    let is_lit = is_newest || gloss.is_some();
    let background = BackgroundColor(if is_lit { colour(DUSK[3]) } else { Color::NONE });
    let mut line = list.spawn((node, background, Focusable::default()));
    line.observe(seek_to_entry(index)).with_children(|line| {
        if is_lit {
            line.spawn(text(words, 16.0, BRIGHT)).insert_if(Announced("chronicle"), || is_newest);
        } else {
            let spiders = before.census.spiders.iter().chain(&entry.census.spiders);
            let runs = split_by_names(words, spiders.map(|state| state.spider.name.as_str()));
            let spans =
                runs.into_iter().map(|(run, is_a_name)| span(run, 16.0, if is_a_name { EARTH[7] } else { QUIET }));
            line.spawn((text("", 16.0, QUIET), Children::spawn(SpawnIter(spans))));
        }
        let opener = absolute(
            [None, Some(0.0), Some(0.0), None],
            Node {
                padding: UiRect::new(px(6), px(4), px(7), px(12)),
                justify_content: JustifyContent::End,
                align_items: AlignItems::Start,
                ..default()
            },
        );
        let tint = ImageNode::default().with_color(Color::WHITE.with_alpha(if is_lit {
            1.0
        } else {
            0.4 * f32::from(is_in_hand)
        }));
        line.spawn((
            opener,
            Focusable::default(),
            TouchSized,
            children![(small_icon(Icon::Die(5, gloss.is_some())), tint)],
        ))
        .observe(move |_: On<Activated>, mut chronicle: ResMut<ChronicleLog>| {
            // An open line is held at the foot of the panel, so that it does not scroll away while it is read.
            chronicle.opened = (chronicle.opened != Some(index)).then_some(index);
            chronicle.bookmark = chronicle.opened;
        });
        if let HistoryEvent::Fought(fight) = &entry.happening {
            line.spawn(dice_row(fight));
        }
        if let Some((dice, rule)) = gloss {
            line.spawn(text(if dice.is_empty() { "No dice.".into() } else { dice.join("\n") }, 14.0, GOLD));
            line.spawn(italic(rule, 14.0, PLAIN));
        }
    });
}

/// Splits text into runs, each with whether it is a spider's name.
fn split_by_names<'a>(words: &str, names: impl Iterator<Item = &'a str> + Clone) -> Vec<(String, bool)> {
    let mut runs: Vec<(String, bool)> = Vec::new();
    let letters: Vec<char> = words.chars().collect();
    for word in letters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()).map(String::from_iter) {
        let is_a_name = names.clone().any(|name| name == word);
        match runs.last_mut().filter(|run| run.1 == is_a_name) {
            Some(run) => run.0.push_str(&word),
            None => runs.push((word, is_a_name)),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_whole_names_are_picked_out() {
        let runs = super::split_by_names("Eshix ate Esh’s egg.", ["Esh"].into_iter());
        assert_eq!(runs, [("Eshix ate ".into(), false), ("Esh".into(), true), ("’s egg.".into(), false)]);
    }
}
