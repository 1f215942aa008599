//! The banner at the bottom of the view that announces major events, such as a crowning or a disaster.

use bevy::prelude::*;

use super::PANELS;
use super::playhead::Shown;
use super::selected::Selected;
use crate::burrow::history::annals::Entry;
use crate::burrow::lore::reigns;
use crate::burrow::{Age, Era, Happening, Quarrel, RoomKind};
use crate::game::screen::OnScreen;
use crate::game::ui::*;
use crate::game::{Frame, Screen};
use crate::rules::words::{capitalised, counted};

/// The banner's title and subtitle, or `None` while it is hidden.
#[derive(PartialEq)]
struct Caption(Option<(String, String)>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Burrow), spawn)
        .add_systems(Update, show.run_if(in_state(Screen::Burrow)).in_set(Frame::Paint));
}

fn spawn(mut commands: Commands) {
    let node = (
        placed([Some(0.0), None, Some(PANELS.x), Some(PANELS.y + 14.0)], centred_column(0.0)),
        super::layout::Above(14.0),
    );
    commands.spawn((OnScreen, Showing::<Caption>::default(), node, Pickable::IGNORE));
}

/// Shows the caption of the latest major event being animated, clear of the selection card.
fn show(
    node: Single<(Entity, &mut Node, &mut Showing<Caption>)>,
    mut commands: Commands,
    shown: Shown,
    age: Res<Age>,
    selected: Res<Selected>,
) {
    let (entity, node, mut showing) = node.into_inner();
    node.map_unchanged(|node| &mut node.left).set_if_neq(px(if selected.0.is_some() {
        super::layout::CARD_WIDTH + 20.0
    } else {
        0.0
    }));
    let captions = shown
        .playhead
        .current()
        .filter_map(|index| caption(&shown.annals.entries[..=index], index < shown.entries().len(), &age));
    showing.show(commands.entity(entity), Caption(captions.last()), |node, caption| {
        let Some((title, words)) = caption.0.clone() else { return };
        let inner = Node { padding: UiRect::axes(px(26), px(7)), ..centred_column(0.0) };
        node.spawn((
            plate(inner),
            Obstacle,
            Pickable::IGNORE,
            children![(text(title, 27.0, BRIGHT), centred()), (italic(words, 17.0, GOLD), centred())],
        ));
    });
}

/// The banner's title and subtitle for the last of `entries`, if that is a major event.
fn caption(entries: &[Entry], has_landed: bool, age: &Age) -> Option<(String, String)> {
    let entry = entries.last()?;
    let plain = |title: &str, words: &str| Some((title.to_owned(), words.to_owned()));
    match &entry.happening {
        Happening::Upheaved(upheaval) => plain(upheaval.shape.name(), &entry.when()),
        Happening::Founded { .. } => plain(&age.name, "The Age of Spiders begins"),
        Happening::Dug { kind, .. } if has_landed => match kind {
            RoomKind::QueensLair => plain("The Queen Mother’s Lair", "The richest sister will take the throne"),
            RoomKind::Loom => plain("The Bone Loom", "Spare prey will be woven into treasure"),
            RoomKind::CountlessEyes => plain("The Chamber of Countless Eyes", "Pilgrims will come from all the world"),
            RoomKind::WebOfWorlds => plain("The Web of Worlds", "When it opens, the age will end"),
            _ => None,
        },
        Happening::Fought(fight) if fight.quarrel == Quarrel::Challenge => {
            let (challenger, queen) = (&fight.attacker.who.name, fight.defender.who.styled());
            Some(match fight.outcome() {
                _ if !has_landed => {
                    ("A challenge for the throne".into(), format!("{challenger}, the richest sister, attacks {queen}"))
                }
                None => ("The throne is empty".into(), format!("{challenger} and {queen} have killed each other")),
                Some(_) if fight.is_usurpation() => ("The Queen is dead".into(), format!("{challenger} eats {queen}")),
                Some(_) if fight.margin() == 1 => {
                    (format!("{queen} barely holds"), format!("{challenger} falls short by one, and is eaten"))
                }
                Some(_) => (format!("{queen} holds"), format!("{challenger} is eaten")),
            })
        }
        Happening::Crowned { .. } => reigns(entries).last().map(|reign| (reign.name(), reign.rise())),
        Happening::AgeEnded { ending, .. } => plain(ending.verdict(), "The Age of Spiders ends"),
        Happening::Parted { left, stayed, .. } if !left.is_empty() => Some((
            "The departure".into(),
            format!(
                "{} left, and {} stayed",
                capitalised(&counted(left.len(), "sister")),
                counted(stayed.len(), "sister")
            ),
        )),
        Happening::SeasonBegan if entry.era == Era::Monsters(1) => {
            plain("The Age of Monsters", "Others come for what the spiders left")
        }
        _ => None,
    }
}
