//! The chronicle panel. It builds only the lines that fit. Lines can be filtered, expanded, or clicked to seek.

mod line;

use bevy::camera::visibility::VisibilitySystems;
use bevy::picking::hover::Hovered;
use bevy::prelude::*;
use bevy::ui::UiSystems;

use self::line::{DATE, Dated, dated, line};
use super::playhead::{self, Playhead, Shown};
use super::{Curtain, PANELS};
use crate::art::icons::Icon;
use crate::burrow::chronicle::{Chronicler, Subject, gloss};
use crate::burrow::lore::Life;
use crate::burrow::{Age, Annals, Happening, SpiderId};
use crate::content::Rulebook;
use crate::game::input::InputCapture;
use crate::game::input_action::Device;
use crate::game::screen::OnScreen;
use crate::game::ui::*;
use crate::game::{Frame, Screen};

/// The most chronicle lines spawned at once, which is more than fit in a tall window.
const LINES_BUILT: usize = 12;

/// The chronicle's text so far, with the panel's scroll position and expanded line.
#[derive(Resource)]
pub struct Chronicle {
    chronicler: Chronicler,
    /// Each line, with the entry that it tells of.
    lines: Vec<(usize, String)>,
    /// How many history entries have been turned into lines.
    entries_read: usize,
    /// The entry of the last line in sight, for a reader who has scrolled back or opened one.
    bookmark: Option<usize>,
    /// The entry whose line is expanded to show its dice and rule.
    opened: Option<usize>,
    /// Lines to move by, toward the older.
    scrolling: isize,
}

impl Chronicle {
    /// The text written for a history entry, if it has any.
    pub fn line_for(&self, entry: usize) -> Option<&str> {
        self.lines.iter().find(|line| line.0 == entry).map(|line| line.1.as_str())
    }
}

/// Which lines the chronicle panel shows: all, one subject's, or one spider's.
#[derive(Resource, Clone, Copy, PartialEq)]
pub enum Filter {
    All,
    Subject(Subject),
    Spider(SpiderId),
}

impl Filter {
    /// Whether an event passes the filter.
    fn admits(self, happening: &Happening) -> bool {
        match self {
            Self::All => true,
            Self::Subject(subject) => subject.covers(happening),
            Self::Spider(id) => happening.concerns(id),
        }
    }
}

/// The lines that the chronicle panel shows. The list is rebuilt when this changes.
#[derive(PartialEq)]
struct Page {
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
struct Filters(Filter, bool, bool);

/// Whether the chronicle has stopped following the story, because the reader has scrolled back or opened a line.
#[derive(PartialEq)]
struct IsHeld(bool);

/// Marks the chronicle panel's root node.
#[derive(Component)]
#[require(Hovered, OnScreen)]
struct Panel;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_systems(OnEnter(Screen::Burrow), spawn).add_systems(
        Update,
        (
            write.after(Frame::Advance).before(Frame::Paint),
            (show_the_filters, show, offer_to_follow).in_set(Frame::Paint),
        )
            .run_if(in_state(Screen::Burrow)),
    );
    app.add_systems(
        PostUpdate,
        hide_what_does_not_fit.after(UiSystems::Layout).before(VisibilitySystems::VisibilityPropagate),
    );
}

/// Starts an empty chronicle and clears the filter when a new burrow is shown.
fn open(_: On<Curtain>, mut commands: Commands, age: Res<Age>) {
    let chronicler = Chronicler::new(&age.seed, &age.name);
    commands.insert_resource(Chronicle {
        chronicler,
        lines: Vec::new(),
        entries_read: 0,
        bookmark: None,
        opened: None,
        scrolling: 0,
    });
    commands.insert_resource(Filter::All);
}

/// Returns an observer that replays a history entry or, while paused, jumps to just after it.
pub fn go_to_entry(entry: usize) -> impl Fn(On<Chosen>, Commands, ResMut<Chronicle>, Res<Playhead>) {
    move |_, mut commands, mut chronicle, playhead| {
        chronicle.bookmark = None;
        let landed = entry + usize::from(playhead.is_paused);
        commands.queue(move |world: &mut World| playhead::cut_to(world, landed));
    }
}

/// Hides lines that have wrapped into a column out of sight, so that gamepad focus cannot reach them.
fn hide_what_does_not_fit(
    list: Single<(&ComputedNode, &UiGlobalTransform), With<Showing<Page>>>,
    mut lines: Query<(&ComputedNode, &UiGlobalTransform, &mut Visibility), With<Dated>>,
) {
    for (node, place, mut visibility) in &mut lines {
        let fits = area_of((node, place)).center().x < area_of(*list).max.x;
        visibility.set_if_neq(if fits { Visibility::Inherited } else { Visibility::Hidden });
    }
}

fn spawn(mut commands: Commands) {
    let panel = Node { width: px(PANELS.x), padding: UiRect::new(px(9), px(6), px(12), px(8)), ..column(7.0) };
    let title = Node {
        flex_wrap: FlexWrap::Wrap,
        row_gap: px(5),
        margin: UiRect::new(px(16), px(0), px(6), px(0)),
        ..row(10.0)
    };
    let filters = Node { flex_wrap: FlexWrap::Wrap, row_gap: px(3), ..row(3.0) };
    let lines = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_height: px(0),
        flex_direction: FlexDirection::ColumnReverse,
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::FlexEnd,
        padding: UiRect::top(px(DATE + 8.0)),
        overflow: Overflow::clip(),
        ..default()
    };
    commands
        .spawn((
            Panel,
            placed([None, Some(0.0), Some(0.0), Some(PANELS.y)], panel),
            super::layout::Above(0.0),
            children![
                edge([Some(0.0), Some(0.0), None, Some(0.0)]),
                (small_icon(Icon::Cobweb), placed([None, Some(0.0), Some(0.0), None], default())),
                (title, children![heading("Chronicle", 18.0, GOLD), (Showing::<Filters>::default(), filters)]),
                (Node { margin: UiRect::left(px(16)), ..default() }, children![rule(px(130), TRIM)]),
                (Showing::<Page>::default(), lines),
                (Showing::<IsHeld>::default(), centred_column(0.0)),
            ],
        ))
        .observe(|scroll: On<Pointer<Scroll>>, mut chronicle: ResMut<Chronicle>, mut wheel: Local<WheelSteps>| {
            chronicle.scrolling += wheel.take(&scroll)
        });
}

/// Appends chronicle text for the history entries added since the last run.
fn write(mut chronicle: ResMut<Chronicle>, annals: Res<Annals>) {
    let Chronicle { chronicler, lines, entries_read, .. } = &mut *chronicle;
    lines.extend(
        (*entries_read..annals.entries.len())
            .filter_map(|entry| Some((entry, chronicler.write(&annals.entries, entry)?))),
    );
    *entries_read = annals.entries.len();
}

/// Rebuilds the filter buttons, with Earlier and Later buttons when there is no wheel to scroll by.
fn show_the_filters(
    node: Single<(Entity, &mut Showing<Filters>)>,
    mut commands: Commands,
    panel: Single<&Hovered, With<Panel>>,
    (filter, device, annals, capture): (Res<Filter>, Res<Device>, Res<Annals>, Res<InputCapture>),
) {
    let (node, mut showing) = node.into_inner();
    let has_no_wheel = *device == Device::Touch || capture.by_menu;
    let are_laid_out = *device != Device::Touch && (panel.0 || capture.by_menu);
    showing.show(commands.entity(node), Filters(*filter, are_laid_out, has_no_wheel), |node, &Filters(chosen, ..)| {
        let subjects = Subject::ALL.map(|subject| (format!("{subject:?}"), Filter::Subject(subject)));
        let spider = if let Filter::Spider(id) = chosen { Life::of(&annals.entries, id) } else { None };
        let spider = spider.map(|life| (life.spider.name.clone(), chosen));
        let choices: Vec<_> = [("All".into(), Filter::All)].into_iter().chain(subjects).chain(spider).collect();
        for (place, (label, choice)) in choices.iter().enumerate() {
            // One alone goes round them all.
            let next = match (are_laid_out, *choice == chosen) {
                (false, false) => continue,
                (false, true) if chosen == Filter::All && !has_no_wheel => continue,
                (false, true) => choices[(place + 1) % choices.len()].1,
                (true, true) => Filter::All,
                (true, false) => *choice,
            };
            node.spawn(chip(label, *choice == chosen))
                .observe(move |_: On<Chosen>, mut filter: ResMut<Filter>| *filter = next);
        }
        for (label, lines) in [("Earlier", 3), ("Later", -3)].into_iter().filter(|_| has_no_wheel) {
            node.spawn(chip(label, false))
                .observe(move |_: On<Chosen>, mut chronicle: ResMut<Chronicle>| chronicle.scrolling += lines);
        }
    });
}

/// Shows a button that returns to the newest line while the chronicle is held at an earlier one.
fn offer_to_follow(node: Single<(Entity, &mut Showing<IsHeld>)>, mut commands: Commands, chronicle: Res<Chronicle>) {
    let (node, mut showing) = node.into_inner();
    showing.show(commands.entity(node), IsHeld(chronicle.bookmark.is_some()), |node, is_held| {
        if is_held.0 {
            node.spawn(chip("Held here. Follow again", true)).observe(
                |_: On<Chosen>, mut chronicle: ResMut<Chronicle>| {
                    (chronicle.bookmark, chronicle.opened) = (None, None);
                },
            );
        }
    });
}

/// Applies the filter and scrolling, and rebuilds the list when the lines in sight change.
fn show(
    list: Single<(Entity, &mut Showing<Page>)>,
    mut commands: Commands,
    mut chronicle: ResMut<Chronicle>,
    panel: Single<&Hovered, With<Panel>>,
    (shown, filter, rulebook): (Shown, Res<Filter>, Res<Rulebook>),
    (device, capture): (Res<Device>, Res<InputCapture>),
) {
    let (list, mut showing) = list.into_inner();
    let entries = shown.entries();
    let told = chronicle.lines.iter().map(|line| line.0).filter(|&entry| entry < entries.len());
    let told: Vec<usize> = told.filter(|&entry| filter.admits(&entries[entry].happening)).collect();
    let bookmark = chronicle.bookmark.filter(|_| !filter.is_changed());
    let end = bookmark.map_or(told.len(), |bookmark| told.partition_point(|&entry| entry <= bookmark));
    let scrolling = std::mem::take(&mut chronicle.scrolling);
    let end = end.saturating_add_signed(-scrolling).clamp(told.len().min(1), told.len());
    chronicle.bookmark = if scrolling == 0 { bookmark } else { (end < told.len()).then(|| told[end - 1]) };

    let page = Page {
        built: told[end.saturating_sub(LINES_BUILT)..end].to_vec(),
        is_up_to_date: end == told.len(),
        opened: chronicle.opened,
        is_in_hand: panel.0 || *device == Device::Touch || capture.by_menu,
    };
    showing.show(commands.entity(list), page, |list, Page { built, is_up_to_date, opened, is_in_hand }| {
        // Most of the slack goes under the last line.
        list.spawn(Node { flex_grow: 6.0, ..default() });
        for (place, &index) in built.iter().enumerate().rev() {
            let entry = &entries[index];
            let ends_a_chapter = built.get(place + 1).is_some_and(|&next| entries[next].chapter() != entry.chapter());
            let gloss = (*opened == Some(index))
                .then(|| (gloss::dice(&shown.annals.entries, index, &rulebook), gloss::rule(entry, &rulebook)));
            let (words, is_last) = (chronicle.line_for(index).unwrap_or_default(), place + 1 == built.len());
            list.spawn(dated(entry, ends_a_chapter, built.len() == LINES_BUILT)).with_children(|dated| {
                line(dated, entries, index, words, (*is_up_to_date && is_last, *is_in_hand), gloss);
            });
        }
    });
}
