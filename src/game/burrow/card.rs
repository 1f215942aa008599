//! The info card for the current selection: a spider, a room, a treasure or a monster.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::camera::BurrowCamera;
use super::chronicle::{ChronicleFilter, seek_to_entry};
use super::layout::CARD_WIDTH;
use super::playhead::ShownHistory;
use super::selected::{BurrowSelection, Selectable};
use super::timeline::era_colour;
use crate::art::burrow::spider::portrait;
use crate::art::burrow::spider_pose::{SpiderLook, SpiderStyle};
use crate::art::icons::Icon;
use crate::art::palette::DUSK;
use crate::art::relics;
use crate::burrow::chronicle::explain;
use crate::burrow::history::record::{HistoryEntry, RoomState};
use crate::burrow::lore::{self, Biography, ChallengeOdds, HistoryNote};
use crate::burrow::map::BurrowMap;
use crate::burrow::model::monster::MonsterId;
use crate::burrow::{RoomKind, SpiderId};
use crate::content::Rulebook;
use crate::game::input_action::InputAction;
use crate::game::modes::BurrowFocus;
use crate::game::screen::ScreenScoped;
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};
use crate::rules::words::{capitalised, counted, join_with_and};

/// What the card shows: the selection, the number of landed entries, the followed spider and the scroll offset.
#[derive(PartialEq)]
struct CardContents(Option<Selectable>, usize, Option<SpiderId>, usize);

/// How many of the newest history notes the card has been scrolled past.
#[derive(Component, Default)]
struct CardScroll(usize);

/// Spawns children of a node in the card.
type CardSpawner<'a, 'w> = &'a mut RelatedSpawnerCommands<'w, ChildOf>;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Burrow), spawn_card)
        .add_systems(Update, update_card.run_if(in_state(Screen::Burrow)).in_set(FrameSet::Paint));
}

/// Spawns the card's empty, scrollable root node.
fn spawn_card(mut commands: Commands) {
    let node = absolute(
        [Some(12.0), None, None, Some(super::PANEL_SIZES.y + 12.0)],
        Node { width: px(CARD_WIDTH), ..column(0.0) },
    );
    commands
        .spawn((
            ScreenScoped,
            BuiltFrom::<CardContents>::default(),
            CardScroll::default(),
            node,
            LabelObstacle,
            super::layout::AboveBar(12.0),
        ))
        .observe(|scroll: On<Pointer<Scroll>>, mut scrolled: Single<&mut CardScroll>, mut wheel: Local<WheelSteps>| {
            scrolled.0 = scrolled.0.saturating_add_signed(wheel.accumulate(&scroll))
        });
}

/// Rebuilds the card when its [`CardContents`] change.
fn update_card(
    node: Single<(Entity, &mut BuiltFrom<CardContents>, &mut CardScroll)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (selected, framing, shown): (Res<BurrowSelection>, Res<BurrowCamera>, ShownHistory),
    (page, rulebook, settings): (Res<BurrowMap>, Res<Rulebook>, Res<Settings>),
) {
    let (node, mut showing, mut scrolled) = node.into_inner();
    if selected.is_changed() {
        scrolled.0 = 0;
    }
    let entries = shown.entries();
    showing.rebuild_if_changed(
        commands.entity(node),
        CardContents(selected.0, entries.len(), framing.follows, scrolled.0),
        |node, _| {
            let Some(thing) = selected.0 else { return };
            node.spawn(plate(Node { width: px(CARD_WIDTH), ..column(4.0) })).with_children(|card| {
                let notes = match thing {
                    Selectable::Spider(id) => Biography::of(entries, id).map(|life| {
                        spawn_spider_details(card, &life, entries, &mut images, settings.spider_look());
                        spawn_challenge_odds(card, id, shown.latest(), &rulebook);
                        life.life_events()
                    }),
                    Selectable::Room(id) => shown.census().rooms.get(id.0 as usize).map(|state| {
                        spawn_room_details(card, state, shown.latest());
                        lore::room_history(entries, id, page.area_of(id))
                    }),
                    Selectable::Treasure(id) => lore::creation_entry(entries, id).map(|_| {
                        let power = rulebook.power_of(id.1).1;
                        card.spawn(row(10.0)).with_children(|head| {
                            head.spawn(canvas_image(&mut images, &relics::portrait(id.1), 2));
                            head.spawn(Node { width: px(CARD_WIDTH - 118.0), ..column(1.0) }).with_children(|words| {
                                spawn_card_title(
                                    words,
                                    capitalised(&id.to_string()),
                                    "It counts in a fight, and is never eaten.".into(),
                                )
                            });
                        });
                        spawn_labelled_row(card, &power.name, format!("In a sailor’s hands: {}", power.means));
                        lore::treasure_history(entries, id)
                    }),
                    Selectable::Monster(id) => spawn_monster_details(card, id, entries, &rulebook),
                };
                match notes {
                    Some(notes) => spawn_history_notes(card, &notes, entries, &mut scrolled.0),
                    None => spawn_card_title(card, "Not yet".into(), "This is still to come.".into()),
                }
                card.spawn(Node { flex_wrap: FlexWrap::Wrap, ..row(5.0) }).with_children(|row| {
                    if let Selectable::Spider(id) = thing {
                        row.spawn(key_chip("Follow", framing.follows == Some(id), InputAction::Follow));
                        row.spawn(chip("Her chronicle", false)).observe(
                            move |_: On<Activated>, mut filter: ResMut<ChronicleFilter>| {
                                *filter = ChronicleFilter::Spider(id)
                            },
                        );
                        row.spawn(chip("Family", false)).observe(|_: On<Activated>, mut commands: Commands| {
                            commands.set_state(BurrowFocus::FamilyTree)
                        });
                    }
                    row.spawn(key_chip("Close", false, InputAction::Back));
                });
            });
        },
    );
}

/// Spawns the card's title and subtitle.
fn spawn_card_title(card: CardSpawner, name: String, under: String) {
    card.spawn(text(name, 21.0, BRIGHT));
    card.spawn(italic(under, 15.0, QUIET));
}

/// Spawns a spider's portrait, origin, age, daughters, victims and larder.
fn spawn_spider_details(
    card: CardSpawner,
    life: &Biography,
    entries: &[HistoryEntry],
    images: &mut Assets<Image>,
    guise: SpiderStyle,
) {
    let (spider, now) = (life.spider, &entries[entries.len() - 1].census);
    let is_queen = life.last_seen.census.queen().is_some_and(|queen| queen.spider.id == spider.id);
    let origin = life.mother().map_or(if life.is_founder() { "A foundress" } else { "A pilgrim" }.into(), |mother| {
        format!("Daughter of {}", mother.name)
    });
    let age = if life.age_in_years() == 0 {
        "in her first year".into()
    } else {
        format!("{} old", counted(life.age_in_years() as usize, "winter"))
    };
    card.spawn(row(10.0)).with_children(|head| {
        head.spawn(canvas_image(
            images,
            &portrait(&SpiderLook::new(spider.id.0, spider.look).with_style(guise), is_queen),
            2,
        ));
        head.spawn(Node { width: px(CARD_WIDTH - 118.0), ..column(1.0) })
            .with_children(|words| spawn_card_title(words, life.full_name(), format!("{origin}, {age}")));
    });
    card.spawn(horizontal_rule(percent(100), DUSK[4]));
    let names = |names: Vec<String>| if names.is_empty() { "none".into() } else { join_with_and(&names) };
    spawn_labelled_row(
        card,
        "Daughters",
        names(life.daughters().iter().map(|daughter| daughter.name.to_string()).collect()),
    );
    spawn_labelled_row(card, "Has eaten", names(life.victims().iter().map(|victim| victim.titled_name()).collect()));
    if let Some(state) = now.spider(spider.id) {
        let home = if is_queen { now.chamber(RoomKind::RoyalLarder) } else { now.rooms.get(state.lair.0 as usize) };
        home.into_iter().for_each(|home| spawn_larder_row(card, home));
    }
}

/// Spawns a spider's odds against the Queen, and a warning if she is next to challenge.
fn spawn_challenge_odds(card: CardSpawner, id: SpiderId, now: &HistoryEntry, rulebook: &Rulebook) {
    let Some(odds) = ChallengeOdds::of(id, now, &rulebook.spiders) else { return };
    let words = format!("{:.0}% to win, {:.0}% both die", 100.0 * odds.wins, 100.0 * odds.both_die);
    spawn_labelled_row(card, "Against the Queen", words + "\nonce the tribute is paid");
    if odds.is_richest {
        card.spawn((
            row(6.0),
            children![small_icon(Icon::Crown), italic("As larders stand, she is next to challenge", 15.0, ALARM)],
        ));
    }
}

/// Spawns a room's name, its occupant or purpose, and its larder.
fn spawn_room_details(card: CardSpawner, state: &RoomState, now: &HistoryEntry) {
    let occupant = now.census.occupant(state.room.id).map(|state| &state.spider.name);
    let under = match (state.room.kind, occupant) {
        (_, Some(name)) => format!("{name} lives here."),
        (RoomKind::Lair | RoomKind::QueensLair, None) => "It stands empty.".into(),
        (RoomKind::Haunt, _) => "Where the spiderlings thin themselves out.".into(),
        (RoomKind::Added { story, .. }, _) => story.0.into(),
        (RoomKind::Midden, _) => "Where the husks go.".into(),
        (RoomKind::RoyalLarder, _) => "The Queen adds what is here to her roll.".into(),
        (RoomKind::Loom, _) => "Where spare prey is woven into treasure.".into(),
        (RoomKind::CountlessEyes, _) => "Its fame makes each spring’s brood larger.".into(),
        (RoomKind::WebOfWorlds, _) => "It opens when its lamps are as many as the spiders.".into(),
    };
    spawn_card_title(card, state.room.kind.name().into(), under);
    spawn_larder_row(card, state);
}

/// Spawns a monster's name, strength, loot and ways, and returns its history. `None` if it has not yet appeared.
fn spawn_monster_details(
    card: CardSpawner,
    id: MonsterId,
    entries: &[HistoryEntry],
    rulebook: &Rulebook,
) -> Option<Vec<HistoryNote>> {
    let monster = entries.iter().rev().find_map(|entry| entry.census.monster(id))?;
    let now = &entries[entries.len() - 1].census;
    let (strength, carried) = (capitalised(&lore::describe_strength(monster)), now.carried_by(id));
    let under = match now.monster(id) {
        None => "No longer in the ruin.".into(),
        Some(_) if carried.is_empty() => format!("{strength}, with nothing."),
        Some(_) => format!("{strength}, with {}.", lore::tokens_in_words(&carried)),
    };
    spawn_card_title(card, capitalised(&monster.name), under);
    spawn_labelled_row(card, "Each year", explain::describe_ways(monster.kind, rulebook));
    Some(lore::monster_history(entries, id))
}

/// A block of wrapped text. The width is set on a parent node, since text is measured by its parent's room.
fn paragraph(words: String, size: f32, width: f32) -> impl Bundle {
    (Node { width: px(width), flex_shrink: 0.0, ..column(0.0) }, Pickable::IGNORE, children![text(words, size, PLAIN)])
}

/// Spawns a row with a gold label beside a paragraph.
fn spawn_labelled_row(card: CardSpawner, label: &str, words: String) {
    let label = (Node { width: px(92), flex_shrink: 0.0, ..column(0.0) }, children![text(label, 15.0, GOLD)]);
    card.spawn((Node::default(), children![label, paragraph(words, 15.0, CARD_WIDTH - 120.0)]));
}

/// Spawns a room's larder, if it has one: its size, and an icon for each treasure and prey.
fn spawn_larder_row(card: CardSpawner, state: &RoomState) {
    let Some(larder) = &state.larder else { return };
    card.spawn(Node { min_height: px(26), ..row(0.0) }).with_children(|row| {
        row.spawn((
            text(format!("Larder {}/{}", larder.size(), larder.cap), 15.0, GOLD),
            Node { width: px(92), ..default() },
        ));
        for &treasure in &larder.treasures {
            row.spawn((Node::default(), Focusable::default(), children![icon(Icon::Treasure(treasure.1))])).observe(
                move |_: On<Activated>, mut selected: ResMut<BurrowSelection>| {
                    selected.0 = Some(Selectable::Treasure(treasure))
                },
            );
        }
        (0..larder.prey).for_each(|_| {
            row.spawn(icon(Icon::Cocoon));
        });
    });
}

/// Spawns one page of dated notes, with a button for earlier ones. Clicking a note seeks to that moment.
fn spawn_history_notes(card: CardSpawner, notes: &[HistoryNote], entries: &[HistoryEntry], scrolled: &mut usize) {
    const NOTES_PER_PAGE: usize = 6;
    card.spawn(horizontal_rule(percent(100), DUSK[4]));
    *scrolled = (*scrolled).min(notes.len().saturating_sub(NOTES_PER_PAGE));
    let end = notes.len() - *scrolled;
    let start = end.saturating_sub(NOTES_PER_PAGE);
    if notes.len() > NOTES_PER_PAGE {
        let (label, next) =
            if start > 0 { (format!("{start} earlier"), *scrolled + NOTES_PER_PAGE) } else { ("The latest".into(), 0) };
        let turn = move |_: On<Activated>, mut scrolled: Single<&mut CardScroll>| scrolled.0 = next;
        card.spawn(row(0.0)).with_children(|row| _ = row.spawn(chip(&label, false)).observe(turn));
    }
    for &(index, ref words) in &notes[start..end] {
        let entry = &entries[index];
        let when = (
            Node { width: px(58), flex_shrink: 0.0, ..column(0.0) },
            Pickable::IGNORE,
            children![text(entry.short_date_label(), 14.0, era_colour(entry))],
        );
        card.spawn((
            Node::default(),
            Focusable::default(),
            children![when, paragraph(words.clone(), 14.0, CARD_WIDTH - 86.0)],
        ))
        .observe(seek_to_entry(index));
    }
}
