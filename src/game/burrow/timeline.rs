//! The timeline: the population so far, each reign, the turning points, and a playhead that can be dragged.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use super::playhead::{ShownHistory, jump_to_chapter_end};
use crate::art::burrow::population_graph::{self, GraphColumn};
use crate::art::icons::Icon;
use crate::art::palette::{ACID, DANGER, EARTH, FLESH, Rgb, VOID, WATER};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::reigns;
use crate::burrow::{Era, HistoryEvent, RoomKind};
use crate::game::render::ui_image;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};

/// What the timeline shows: the current chapter, how many entries have been reached, and its span in chapters.
#[derive(PartialEq)]
struct TimelineContents(u32, usize, u32);

/// The timeline widget in the control bar, which graphs the population and can be dragged to seek.
#[derive(Component, Default)]
#[require(RelativeCursorPosition, Interaction, ImageNode)]
struct Timeline {
    /// The most entries that the player has seen, even if they have since gone back.
    reached: usize,
    /// Its length in chapters. It includes spare ones, so as not to reveal when the age will end.
    span: u32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (scrub_timeline.in_set(FrameSet::Advance), update_timeline.in_set(FrameSet::Paint))
            .run_if(in_state(Screen::Burrow)),
    );
}

/// The timeline's UI bundle, for the control bar.
pub fn timeline_widget() -> impl Bundle {
    let node = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        height: px(44),
        margin: UiRect::bottom(px(12)),
        ..default()
    };
    (Timeline::default(), BuiltFrom::<TimelineContents>::default(), node)
}

/// Jumps playback to the chapter under the pointer while the timeline is pressed.
fn scrub_timeline(
    timeline: Single<(&Timeline, &Interaction, &RelativeCursorPosition)>,
    mut commands: Commands,
    shown: ShownHistory,
) {
    let (timeline, interaction, cursor) = *timeline;
    let Some(place) = cursor.normalized.filter(|_| *interaction == Interaction::Pressed) else { return };
    let (chapter, now) = (
        (((place.x + 0.5) * timeline.span as f32) as u32).min(timeline.span.saturating_sub(1)),
        shown.latest().chapter(),
    );
    if chapter != now && !(shown.playhead.is_finished && chapter > now) {
        commands.queue(move |world: &mut World| jump_to_chapter_end(world, chapter));
    }
}

/// Redraws the timeline's graph, markers and playhead when playback moves.
fn update_timeline(
    node: Single<(Entity, &mut Timeline, &mut BuiltFrom<TimelineContents>, &mut ImageNode, &Interaction)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    shown: ShownHistory,
) {
    let (node, mut timeline, mut showing, mut image, interaction) = node.into_inner();
    timeline.reached = timeline.reached.max(shown.entries().len());
    let entries = &shown.annals.entries[..timeline.reached];
    let last = &entries[entries.len() - 1];
    // The scale holds still under a dragging hand.
    if *interaction != Interaction::Pressed {
        let is_all_known =
            last.happening == HistoryEvent::InTheRuin(crate::burrow::model::monster_event::MonsterEvent::Closed);
        timeline.span = if is_all_known { last.chapter() + 1 } else { ((last.chapter() + 4) / 16 + 1).max(4) * 16 };
    }
    showing.rebuild_if_changed(
        commands.entity(node),
        TimelineContents(shown.latest().chapter(), timeline.reached, timeline.span),
        |node, &TimelineContents(now, _, span)| {
            let canvas = population_graph::paint(&graph_columns(entries), span);
            *image = ImageNode::new(images.add(ui_image(&canvas))).with_mode(NodeImageMode::Stretch);
            spawn_timeline_markers(node, entries, span);
            node.spawn((
                Node { height: px(46), ..node_at_chapter(now, span, -1.0, 2.0) },
                BackgroundColor(colour(BRIGHT)),
                Pickable::IGNORE,
            ));
        },
    );
}

/// One column of the population graph for each chapter, taken from its last entry.
fn graph_columns(entries: &[HistoryEntry]) -> Vec<GraphColumn> {
    let reigns = reigns(entries);
    let ends = entries.chunk_by(|a, b| a.chapter() == b.chapter()).filter_map(<[HistoryEntry]>::last);
    let column = |entry: &HistoryEntry| GraphColumn {
        population: entry.census.spiders.len(),
        reign: entry.census.queen().and_then(|queen| reigns.iter().position(|reign| reign.queen.id == queen.spider.id)),
        colour: era_colour(entry),
    };
    ends.map(column).collect()
}

/// An absolutely positioned node, centred over a chapter of the timeline.
fn node_at_chapter(chapter: u32, span: u32, top: f32, width: f32) -> Node {
    Node {
        left: percent(100.0 * (chapter as f32 + 0.5) / span as f32),
        margin: UiRect::left(px(-width / 2.0)),
        width: px(width),
        ..absolute([None, Some(top), None, None], default())
    }
}

/// Spawns the year numbers, a crown for each reign and a diamond for each turning point.
fn spawn_timeline_markers(node: &mut RelatedSpawnerCommands<ChildOf>, entries: &[HistoryEntry], span: u32) {
    let last = &entries[entries.len() - 1];
    let seasons = if !last.era.is_after_spiders() { span - 2 } else { last.date.0 + 1 };
    for season in (0..seasons).step_by(4 * (span as usize / 90 + 1)) {
        node.spawn((
            text((season / 4 + 1).to_string(), 11.0, QUIET),
            centred_text(),
            node_at_chapter(season + 1, span, 43.0, 20.0),
        ));
    }
    for reign in reigns(entries) {
        let (first, length) = (reign.from.0 + 1, reign.end_date().0 - reign.from.0);
        node.spawn((
            Node { height: px(28), ..node_at_chapter(first, span, 9.0, 1.0) },
            BackgroundColor(colour(GOLD)),
            Pickable::IGNORE,
        ));
        node.spawn((small_icon(Icon::Crown), node_at_chapter(first, span, -1.0, 12.0)));
        if length * 10 >= span {
            let name =
                Node { margin: UiRect::left(px(8)), width: Val::Auto, ..node_at_chapter(first, span, -2.0, 0.0) };
            node.spawn((italic(reign.queen.name.clone(), 12.0, GOLD), name));
        }
    }
    for (entry, rgb) in entries.iter().filter_map(|entry| Some((entry, turning_point_colour(entry)?))) {
        node.spawn((node_at_chapter(entry.chapter(), span, 32.0, 6.0), Pickable::IGNORE, children![diamond(rgb)]));
    }
}

/// The colour of an entry's marker on the timeline, or `None` if it is not a turning point.
fn turning_point_colour(entry: &HistoryEntry) -> Option<Rgb> {
    match &entry.happening {
        HistoryEvent::Dug {
            kind: RoomKind::QueensLair | RoomKind::Loom | RoomKind::CountlessEyes | RoomKind::WebOfWorlds,
            ..
        } => Some(PLAIN),
        HistoryEvent::Fought(fight) if fight.defender.who.is_queen && entry.census.queen().is_none() => Some(DANGER[1]),
        HistoryEvent::AgeEnded { .. } => Some(VOID[4]),
        HistoryEvent::Upheaved(_) if entry.era == Era::Disaster => Some(GOLD),
        _ => None,
    }
}

/// The colour of an entry's season, or of its age.
pub fn era_colour(entry: &HistoryEntry) -> Rgb {
    match entry.era {
        Era::Spiders => [ACID[4], EARTH[7], FLESH[6], WATER[5]][entry.date.season() as usize],
        Era::Disaster => DANGER[1],
        Era::Primordial | Era::Elders | Era::Monsters(_) => VOID[3],
    }
}
