//! The banner at the bottom of the view that announces major events, such as a crowning or a disaster.

use bevy::prelude::*;

use super::PANEL_SIZES;
use super::playhead::ShownHistory;
use super::selected::BurrowSelection;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::{reigns, tokens_in_words};
use crate::burrow::model::elder_event::{ElderDeed, ElderEnding};
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::{BurrowState, Era, FightReason, HistoryEvent, PatronEvent, RoomKind};
use crate::content::Rulebook;
use crate::game::screen::ScreenScoped;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};
use crate::rules::words::{capitalised, counted};

/// The banner's title and subtitle, or `None` while it is hidden.
#[derive(PartialEq)]
struct BannerText(Option<(String, String)>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Burrow), spawn_banner)
        .add_systems(Update, update_banner.run_if(in_state(Screen::Burrow)).in_set(FrameSet::Paint));
}

fn spawn_banner(mut commands: Commands) {
    let node = (
        absolute([Some(0.0), None, Some(PANEL_SIZES.x), Some(PANEL_SIZES.y + 14.0)], centred_column(0.0)),
        super::layout::AboveBar(14.0),
    );
    commands.spawn((ScreenScoped, BuiltFrom::<BannerText>::default(), node, Pickable::IGNORE));
}

/// Shows the caption of the latest major event being animated, clear of the selection card.
fn update_banner(
    node: Single<(Entity, &mut Node, &mut BuiltFrom<BannerText>)>,
    mut commands: Commands,
    shown: ShownHistory,
    (age, rulebook): (Res<BurrowState>, Res<Rulebook>),
    selected: Res<BurrowSelection>,
) {
    let (entity, node, mut showing) = node.into_inner();
    node.map_unchanged(|node| &mut node.left).set_if_neq(px(if selected.0.is_some() {
        super::layout::CARD_WIDTH + 20.0
    } else {
        0.0
    }));
    let captions = shown.playhead.active_entries().filter_map(|index| {
        banner_text_for(&shown.annals.entries[..=index], index < shown.entries().len(), &age, &rulebook)
    });
    showing.rebuild_if_changed(commands.entity(entity), BannerText(captions.last()), |node, caption| {
        let Some((title, words)) = caption.0.clone() else { return };
        let inner = Node { padding: UiRect::axes(px(26), px(7)), ..centred_column(0.0) };
        node.spawn((
            plate(inner),
            LabelObstacle,
            Pickable::IGNORE,
            children![(text(title, 27.0, BRIGHT), centred_text()), (italic(words, 17.0, GOLD), centred_text())],
        ));
    });
}

/// The banner's title and subtitle for the last of `entries`, if that is a major event.
fn banner_text_for(
    entries: &[HistoryEntry],
    has_landed: bool,
    age: &BurrowState,
    rulebook: &Rulebook,
) -> Option<(String, String)> {
    let entry = entries.last()?;
    let plain = |title: &str, words: &str| Some((title.to_owned(), words.to_owned()));
    match &entry.happening {
        HistoryEvent::Upheaved(upheaval) => plain(upheaval.shape.name(), &entry.date_label()),
        HistoryEvent::Elders(event) => {
            let people = format!("The {}", event.people.name());
            match event.deed {
                ElderDeed::Built(..) if event.year == 1 => plain(&people, "Others dug here first"),
                ElderDeed::Built(..) => None,
                ElderDeed::Revolt(_) => plain("The slaves rise", &entry.date_label()),
                ElderDeed::Ended(ending) => plain(&format!("{people} are gone"), describe_elders_end(ending)),
            }
        }
        HistoryEvent::Patron(PatronEvent::OmenStruck(omen, spider)) => {
            let whom = spider.as_ref().map_or(String::new(), |who| format!(" strikes {}", who.titled_name()));
            plain(&rulebook.patron.omens[&omen.kind].name, &format!("Your omen{whom}"))
        }
        HistoryEvent::Patron(PatronEvent::RelicFound { spider, treasure, .. }) => {
            plain("Your relic is found", &format!("{} remakes it as {treasure}", spider.name))
        }
        HistoryEvent::Patron(PatronEvent::ProphecySettled { words, is_fulfilled }) => {
            plain(if *is_fulfilled { "The prophecy comes true" } else { "The prophecy fails" }, words)
        }
        HistoryEvent::Founded { .. } => plain(&age.name, "The Age of Spiders begins"),
        HistoryEvent::Dug { kind, .. } if has_landed => match kind {
            RoomKind::QueensLair => plain("The Queen Mother’s Lair", "The richest sister will take the throne"),
            RoomKind::Added { name, story, .. } => plain(name.0, story.0),
            RoomKind::Loom => plain("The Bone Loom", "Spare prey will be woven into treasure"),
            RoomKind::CountlessEyes => plain("The Chamber of Countless Eyes", "Pilgrims will come from all the world"),
            RoomKind::WebOfWorlds => plain("The Web of Worlds", "When it opens, the age will end"),
            _ => None,
        },
        HistoryEvent::Fought(fight) if fight.quarrel == FightReason::Challenge => {
            let (challenger, queen) = (&fight.attacker.who.name, fight.defender.who.titled_name());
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
        HistoryEvent::Crowned { .. } => reigns(entries).last().map(|reign| (reign.name(), reign.describe_rise())),
        HistoryEvent::AgeEnded { ending, .. } => plain(ending.description(), "The Age of Spiders ends"),
        HistoryEvent::Parted { left, stayed, .. } if !left.is_empty() => Some((
            "The departure".into(),
            format!(
                "{} left, and {} stayed",
                capitalised(&counted(left.len(), "sister")),
                counted(stayed.len(), "sister")
            ),
        )),
        HistoryEvent::SeasonBegan if entry.era == Era::Monsters(1) => {
            plain("The Age of Monsters", "Others come for what the spiders left")
        }
        HistoryEvent::InTheRuin(MonsterEvent::Triumphed { monster }) => {
            plain(&format!("The ruin falls to {}", monster.name), "The Age of Monsters ends")
        }
        HistoryEvent::InTheRuin(MonsterEvent::Stole { monster, treasure, holder }) => {
            let from = holder.as_ref().map_or("the dust", |holder| &holder.name);
            plain(&capitalised(&treasure.to_string()), &format!("{} takes it from {from}", capitalised(&monster.name)))
        }
        HistoryEvent::InTheRuin(event) => {
            let (bearer, carried) = event.carried_to_sea()?;
            let relics = Vec::from_iter(carried.iter().copied().filter(|token| token.treasure().is_some()));
            let words = format!("Off towards the sea, with {}", bearer.name);
            (!relics.is_empty()).then(|| (capitalised(&tokens_in_words(&relics)), words))
        }
        _ => None,
    }
}

/// Says in a few words why the Elder Age ended.
fn describe_elders_end(ending: ElderEnding) -> &'static str {
    match ending {
        ElderEnding::DugTooDeep => "They dug too deep",
        ElderEnding::OutOfOre => "The ore ran out",
        ElderEnding::Overgrown => "Their city outgrew its dinner",
        ElderEnding::ReachedSurface => "They found the sun",
        ElderEnding::Dwindled => "They dwindled away",
    }
}
