//! The chronicle panel. It builds only the lines that fit. Lines can be filtered, expanded, or clicked to seek.

mod line;

use bevy::camera::visibility::VisibilitySystems;
use bevy::picking::hover::Hovered;
use bevy::prelude::*;
use bevy::ui::UiSystems;

use self::line::{ChronicleRow, DATE_HEIGHT, dated_row, spawn_line};
use super::playhead::{self, Playhead, ShownHistory};
use super::{BurrowViewReset, PANEL_SIZES};
use crate::art::icons::Icon;
use crate::burrow::chronicle::{ChronicleSubject, Chronicler, explain, is_routine};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::Biography;
use crate::burrow::{BurrowState, History, SpiderId};
use crate::content::Rulebook;
use crate::game::input::InputCapture;
use crate::game::input_action::InputDevice;
use crate::game::screen::ScreenScoped;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};

/// The most chronicle lines spawned at once, which is more than fit in a tall window.
const LINES_BUILT: usize = 12;

/// The chronicle's text so far, with the panel's scroll position and expanded line.
#[derive(Resource)]
pub struct ChronicleLog {
    chronicler: Chronicler,
    /// Each line, with the entry that it tells of and whether that is routine.
    lines: Vec<(usize, String, bool)>,
    /// How many history entries have been turned into lines.
    entries_read: usize,
    /// The entry of the last line in sight, for a reader who has scrolled back or opened one.
    bookmark: Option<usize>,
    /// The entry whose line is expanded to show its dice and rule.
    opened: Option<usize>,
    /// Lines to move by, toward the older.
    scrolling: isize,
}

impl ChronicleLog {
    /// The text written for a history entry, if it has any.
    pub fn line_for(&self, entry: usize) -> Option<&str> {
        self.lines.iter().find(|line| line.0 == entry).map(|line| line.1.as_str())
    }
}

/// Which lines the chronicle panel shows: all but the routine, one subject's, or one spider's.
#[derive(Resource, Clone, Copy, PartialEq)]
pub enum ChronicleFilter {
    All,
    Subject(ChronicleSubject),
    Spider(SpiderId),
}

impl ChronicleFilter {
    /// Whether an entry passes the filter.
    fn admits(self, HistoryEntry { happening, .. }: &HistoryEntry, is_routine: bool) -> bool {
        match self {
            Self::All => !is_routine,
            Self::Subject(subject) => subject.covers(happening),
            Self::Spider(id) => happening.involves_spider(id),
        }
    }
}

/// The lines that the chronicle panel shows. The list is rebuilt when this changes.
#[derive(PartialEq)]
struct VisibleLines {
    /// The entries whose lines are spawned, oldest first.
    built: Vec<usize>,
    /// The last line is the newest.
    is_up_to_date: bool,
    opened: Option<usize>,
    /// Each line shows the die that opens it, and not only the newest.
    is_in_hand: bool,
}

/// The filter row's state: the active filter, whether all choices are shown, and whether scroll buttons are needed.
#[derive(PartialEq)]
struct FilterChips(ChronicleFilter, bool, bool);

/// Whether the chronicle has stopped following the story, because the reader has scrolled back or opened a line.
#[derive(PartialEq)]
struct ScrollHeld(bool);

/// Marks the chronicle panel's root node.
#[derive(Component)]
#[require(Hovered, ScreenScoped)]
struct ChroniclePanel;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(reset_chronicle).add_systems(OnEnter(Screen::Burrow), spawn_chronicle_panel).add_systems(
        Update,
        (
            write_new_lines.after(FrameSet::Advance).before(FrameSet::Paint),
            (update_filter_chips, update_chronicle_lines, update_follow_button).in_set(FrameSet::Paint),
        )
            .run_if(in_state(Screen::Burrow)),
    );
    app.add_systems(
        PostUpdate,
        hide_overflowing_lines.after(UiSystems::Layout).before(VisibilitySystems::VisibilityPropagate),
    );
}

/// Starts an empty chronicle and clears the filter when a new burrow is shown.
fn reset_chronicle(_: On<BurrowViewReset>, mut commands: Commands, age: Res<BurrowState>) {
    let chronicler = Chronicler::new(&age.seed, &age.name);
    commands.insert_resource(ChronicleLog {
        chronicler,
        lines: Vec::new(),
        entries_read: 0,
        bookmark: None,
        opened: None,
        scrolling: 0,
    });
    commands.insert_resource(ChronicleFilter::All);
}

/// Returns an observer that replays a history entry or, while paused, jumps to just after it.
pub fn seek_to_entry(entry: usize) -> impl Fn(On<Activated>, Commands, ResMut<ChronicleLog>, Res<Playhead>) {
    move |_, mut commands, mut chronicle, playhead| {
        chronicle.bookmark = None;
        let landed = entry + usize::from(playhead.is_paused);
        commands.queue(move |world: &mut World| playhead::jump_to_entry(world, landed));
    }
}

/// Hides lines that have wrapped into a column out of sight, so that gamepad focus cannot reach them.
fn hide_overflowing_lines(
    list: Single<(&ComputedNode, &UiGlobalTransform), With<BuiltFrom<VisibleLines>>>,
    mut lines: Query<(&ComputedNode, &UiGlobalTransform, &mut Visibility), With<ChronicleRow>>,
) {
    for (node, place, mut visibility) in &mut lines {
        let fits = ui_rect_of((node, place)).center().x < ui_rect_of(*list).max.x;
        visibility.set_if_neq(if fits { Visibility::Inherited } else { Visibility::Hidden });
    }
}

fn spawn_chronicle_panel(mut commands: Commands) {
    let panel = Node { width: px(PANEL_SIZES.x), padding: UiRect::new(px(9), px(6), px(12), px(8)), ..column(7.0) };
    let title =
        Node { flex_wrap: FlexWrap::Wrap, row_gap: px(3), flex_shrink: 0.0, margin: UiRect::top(px(6)), ..row(3.0) };
    let lines = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_height: px(0),
        flex_direction: FlexDirection::ColumnReverse,
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::FlexEnd,
        padding: UiRect::top(px(DATE_HEIGHT + 8.0)),
        overflow: Overflow::clip(),
        ..default()
    };
    commands
        .spawn((
            ChroniclePanel,
            absolute([None, Some(0.0), Some(0.0), Some(PANEL_SIZES.y)], panel),
            super::layout::AboveBar(0.0),
            children![
                panel_edge([Some(0.0), Some(0.0), None, Some(0.0)]),
                (small_icon(Icon::Cobweb), absolute([None, Some(0.0), Some(0.0), None], default())),
                (BuiltFrom::<FilterChips>::default(), title),
                (Node { margin: UiRect::left(px(16)), ..default() }, children![horizontal_rule(px(130), TRIM)]),
                (BuiltFrom::<VisibleLines>::default(), lines),
                (BuiltFrom::<ScrollHeld>::default(), centred_column(0.0)),
            ],
        ))
        .observe(|scroll: On<Pointer<Scroll>>, mut chronicle: ResMut<ChronicleLog>, mut wheel: Local<WheelSteps>| {
            chronicle.scrolling += wheel.accumulate(&scroll)
        });
}

/// Appends chronicle text for the history entries added since the last run.
fn write_new_lines(mut chronicle: ResMut<ChronicleLog>, annals: Res<History>) {
    let ChronicleLog { chronicler, lines, entries_read, .. } = &mut *chronicle;
    lines.extend((*entries_read..annals.entries.len()).filter_map(|entry| {
        Some((entry, chronicler.write(&annals.entries, entry)?, is_routine(&annals.entries, entry)))
    }));
    *entries_read = annals.entries.len();
}

/// Rebuilds the heading and the filter buttons.
/// It adds Earlier and Later buttons when there is no wheel to scroll by.
fn update_filter_chips(
    node: Single<(Entity, &mut BuiltFrom<FilterChips>)>,
    mut commands: Commands,
    panel: Single<&Hovered, With<ChroniclePanel>>,
    (filter, device, annals, capture): (Res<ChronicleFilter>, Res<InputDevice>, Res<History>, Res<InputCapture>),
) {
    let (node, mut showing) = node.into_inner();
    let has_no_wheel = *device == InputDevice::Touch || capture.by_menu;
    let are_laid_out = *device != InputDevice::Touch && (panel.0 || capture.by_menu);
    showing.rebuild_if_changed(
        commands.entity(node),
        FilterChips(*filter, are_laid_out, has_no_wheel),
        |node, &FilterChips(chosen, ..)| {
            // The heading shares the chips' row, since a wrapping row inside another is measured as one line high.
            let margin = UiRect::new(px(16), px(7), px(0), px(0));
            node.spawn((Node { margin, ..default() }, children![heading("Chronicle", 18.0, GOLD)]));
            let subjects =
                ChronicleSubject::ALL.map(|subject| (format!("{subject:?}"), ChronicleFilter::Subject(subject)));
            let spider =
                if let ChronicleFilter::Spider(id) = chosen { Biography::of(&annals.entries, id) } else { None };
            let spider = spider.map(|life| (life.spider.name.to_string(), chosen));
            let choices: Vec<_> =
                [("All".into(), ChronicleFilter::All)].into_iter().chain(subjects).chain(spider).collect();
            for (place, (label, choice)) in choices.iter().enumerate() {
                // One alone goes round them all.
                let next = match (are_laid_out, *choice == chosen) {
                    (false, false) => continue,
                    (false, true) if chosen == ChronicleFilter::All && !has_no_wheel => continue,
                    (false, true) => choices[(place + 1) % choices.len()].1,
                    (true, true) => ChronicleFilter::All,
                    (true, false) => *choice,
                };
                node.spawn(chip(label, *choice == chosen))
                    .observe(move |_: On<Activated>, mut filter: ResMut<ChronicleFilter>| *filter = next);
            }
            for (label, lines) in [("Earlier", 3), ("Later", -3)].into_iter().filter(|_| has_no_wheel) {
                node.spawn(chip(label, false))
                    .observe(move |_: On<Activated>, mut chronicle: ResMut<ChronicleLog>| chronicle.scrolling += lines);
            }
        },
    );
}

/// Shows a button that returns to the newest line while the chronicle is held at an earlier one.
fn update_follow_button(
    node: Single<(Entity, &mut BuiltFrom<ScrollHeld>)>,
    mut commands: Commands,
    chronicle: Res<ChronicleLog>,
) {
    let (node, mut showing) = node.into_inner();
    showing.rebuild_if_changed(commands.entity(node), ScrollHeld(chronicle.bookmark.is_some()), |node, is_held| {
        if is_held.0 {
            node.spawn(chip("Held here. Follow again", true)).observe(
                |_: On<Activated>, mut chronicle: ResMut<ChronicleLog>| {
                    (chronicle.bookmark, chronicle.opened) = (None, None);
                },
            );
        }
    });
}

/// Applies the filter and scrolling, and rebuilds the list when the lines in sight change.
fn update_chronicle_lines(
    list: Single<(Entity, &mut BuiltFrom<VisibleLines>)>,
    mut commands: Commands,
    mut chronicle: ResMut<ChronicleLog>,
    panel: Single<&Hovered, With<ChroniclePanel>>,
    (shown, filter, rulebook): (ShownHistory, Res<ChronicleFilter>, Res<Rulebook>),
    (device, capture): (Res<InputDevice>, Res<InputCapture>),
) {
    let (list, mut showing) = list.into_inner();
    let entries = shown.entries();
    let told = chronicle.lines.iter().filter(|line| entries.get(line.0).is_some_and(|it| filter.admits(it, line.2)));
    let told: Vec<usize> = told.map(|line| line.0).collect();
    let bookmark = chronicle.bookmark.filter(|_| !filter.is_changed());
    let end = bookmark.map_or(told.len(), |bookmark| told.partition_point(|&entry| entry <= bookmark));
    let scrolling = std::mem::take(&mut chronicle.scrolling);
    let end = end.saturating_add_signed(-scrolling).clamp(told.len().min(1), told.len());
    chronicle.bookmark = if scrolling == 0 { bookmark } else { (end < told.len()).then(|| told[end - 1]) };

    let page = VisibleLines {
        built: told[end.saturating_sub(LINES_BUILT)..end].to_vec(),
        is_up_to_date: end == told.len(),
        opened: chronicle.opened,
        is_in_hand: panel.0 || *device == InputDevice::Touch || capture.by_menu,
    };
    showing.rebuild_if_changed(
        commands.entity(list),
        page,
        |list, VisibleLines { built, is_up_to_date, opened, is_in_hand }| {
            // Most of the slack goes under the last line.
            list.spawn(Node { flex_grow: 6.0, ..default() });
            for (place, &index) in built.iter().enumerate().rev() {
                let entry = &entries[index];
                let ends_a_chapter =
                    built.get(place + 1).is_some_and(|&next| entries[next].date_label() != entry.date_label());
                let gloss = (*opened == Some(index)).then(|| {
                    (
                        explain::describe_dice(&shown.annals.entries, index, &rulebook),
                        explain::describe_rule(entry, &rulebook),
                    )
                });
                let (words, is_last) = (chronicle.line_for(index).unwrap_or_default(), place + 1 == built.len());
                list.spawn(dated_row(entry, ends_a_chapter, built.len() == LINES_BUILT)).with_children(|dated| {
                    spawn_line(dated, entries, index, words, (*is_up_to_date && is_last, *is_in_hand), gloss);
                });
            }
        },
    );
}
