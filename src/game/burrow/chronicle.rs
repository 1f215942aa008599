//! The chronicle's panel. It builds only the lines that fit. A line can be filtered for, gone to, or opened.

use bevy::camera::visibility::VisibilitySystems;
use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::picking::hover::Hovered;
use bevy::prelude::*;
use bevy::ui::UiSystems;

use super::duel::dice_row;
use super::playhead::{self, Playhead, Shown};
use super::timeline::era_colour;
use super::{Curtain, PANELS};
use crate::art::icons::Icon;
use crate::art::palette::DUSK;
use crate::burrow::annals::Entry;
use crate::burrow::chronicle::{Chronicler, Subject, gloss};
use crate::burrow::lore::Life;
use crate::burrow::{Age, Annals, Happening, SpiderId};
use crate::game::input::Device;
use crate::game::screen::OnScreen;
use crate::game::ui::*;
use crate::game::{Frame, Screen};
use crate::rules::Rulebook;

/// More than fit in a tall window.
const LINES_BUILT: usize = 12;

#[derive(Resource)]
pub struct Chronicle {
    chronicler: Chronicler,
    /// Each line, with the entry that it tells of.
    lines: Vec<(usize, String)>,
    entries_read: usize,
    /// The entry of the last line in sight, for a reader who has scrolled back or opened one.
    bookmark: Option<usize>,
    opened: Option<usize>,
    /// Lines to move by, toward the older.
    scrolling: isize,
}

impl Chronicle {
    pub fn line_for(&self, entry: usize) -> Option<&str> {
        self.lines.iter().find(|line| line.0 == entry).map(|line| line.1.as_str())
    }
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub enum Filter {
    All,
    Subject(Subject),
    Spider(SpiderId),
}

impl Filter {
    fn admits(self, happening: &Happening) -> bool {
        match self {
            Self::All => true,
            Self::Subject(subject) => subject.covers(happening),
            Self::Spider(id) => happening.concerns(id),
        }
    }
}

/// The lines built, whether the last is the newest, and the entry that is open.
#[derive(PartialEq)]
struct Page(Vec<usize>, bool, Option<usize>);

/// The filter that is on, whether the others are laid out beside it, and whether there is no wheel to scroll by.
#[derive(PartialEq)]
struct Filters(Filter, bool, bool);

#[derive(Component)]
#[require(Hovered, OnScreen)]
struct Panel;

/// Any heading, and any line but the last.
#[derive(Component)]
struct Older;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_systems(OnEnter(Screen::Burrow), spawn).add_systems(
        Update,
        (write.after(Frame::Advance).before(Frame::Paint), (show_the_filters, show).in_set(Frame::Paint))
            .run_if(in_state(Screen::Burrow)),
    );
    app.add_systems(
        PostUpdate,
        hide_the_scraps.after(UiSystems::Layout).before(VisibilitySystems::VisibilityPropagate),
    );
}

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

/// An observer that plays an entry again; or, in a pause, shows what it left.
pub fn go_to_entry(entry: usize) -> impl Fn(On<Chosen>, Commands, ResMut<Chronicle>, Res<Playhead>) {
    move |_, mut commands, mut chronicle, playhead| {
        chronicle.bookmark = None;
        let landed = entry + usize::from(playhead.is_paused);
        commands.queue(move |world: &mut World| playhead::cut_to(world, landed));
    }
}

/// The oldest line sinks into the panel, where it would be cut through its letters.
fn fade() -> impl Bundle {
    let stops = [(1.0, 0.0), (1.0, 45.0), (0.0, 100.0)]
        .map(|(alpha, at)| ColorStop::percent(colour(PLATE).with_alpha(alpha), at));
    (
        Node { height: px(34), margin: UiRect::bottom(px(-41)), flex_shrink: 0.0, ..default() },
        BackgroundGradient::from(LinearGradient::to_bottom(stops.into())),
        ZIndex(1),
        Pickable::IGNORE,
    )
}

/// A line of which only the last few words would show is left out.
fn hide_the_scraps(
    list: Single<(&ComputedNode, &UiGlobalTransform), With<Showing<Page>>>,
    mut lines: Query<(&ComputedNode, &UiGlobalTransform, &mut Visibility), With<Older>>,
) {
    let top = area_of(*list).min.y;
    for (node, place, mut visibility) in &mut lines {
        let area = area_of((node, place));
        let is_a_scrap = area.min.y < top + 18.0 && area.max.y < top + 72.0;
        visibility.set_if_neq(if is_a_scrap { Visibility::Hidden } else { Visibility::Inherited });
    }
}

fn spawn(mut commands: Commands) {
    let panel = Node { width: px(PANELS.x), padding: UiRect::new(px(9), px(6), px(12), px(8)), ..column(7.0) };
    let filters = Node { flex_wrap: FlexWrap::Wrap, row_gap: px(3), margin: UiRect::left(px(6)), ..row(3.0) };
    let lines = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_height: px(0),
        justify_content: JustifyContent::FlexEnd,
        overflow: Overflow::clip(),
        ..column(5.0)
    };
    commands
        .spawn((
            Panel,
            placed([None, Some(0.0), Some(0.0), Some(PANELS.y)], panel),
            super::bar::Above(0.0),
            children![
                edge([Some(0.0), Some(0.0), None, Some(0.0)]),
                (small_icon(Icon::Cobweb), placed([None, Some(0.0), Some(0.0), None], default())),
                (heading("Chronicle", 18.0, GOLD), Node { margin: UiRect::left(px(10)), ..default() }),
                (Showing::<Filters>::default(), filters),
                rule(percent(100), TRIM),
                fade(),
                (Showing::<Page>::default(), lines),
            ],
        ))
        .observe(|scroll: On<Pointer<Scroll>>, mut chronicle: ResMut<Chronicle>| {
            chronicle.scrolling += scroll.y.signum() as isize
        });
}

fn write(mut chronicle: ResMut<Chronicle>, annals: Res<Annals>) {
    let Chronicle { chronicler, lines, entries_read, .. } = &mut *chronicle;
    lines.extend(
        (*entries_read..annals.entries.len())
            .filter_map(|entry| Some((entry, chronicler.write(&annals.entries, entry)?))),
    );
    *entries_read = annals.entries.len();
}

fn show_the_filters(
    node: Single<(Entity, &mut Showing<Filters>)>,
    mut commands: Commands,
    panel: Single<&Hovered, With<Panel>>,
    (filter, device, annals, focus): (Res<Filter>, Res<Device>, Res<Annals>, Res<Focus>),
) {
    let (node, mut showing) = node.into_inner();
    let has_no_wheel = *device == Device::Touch || focus.is_in_a_menu();
    let are_laid_out = *device != Device::Touch && (panel.0 || focus.is_in_a_menu());
    showing.show(commands.entity(node), Filters(*filter, are_laid_out, has_no_wheel), |node, &Filters(chosen, ..)| {
        let subjects = Subject::ALL.map(|subject| (format!("{subject:?}"), Filter::Subject(subject)));
        let spider = if let Filter::Spider(id) = chosen { Life::of(&annals.entries, id) } else { None };
        let spider = spider.map(|life| (life.spider.name.clone(), chosen));
        let choices: Vec<_> = [("All".into(), Filter::All)].into_iter().chain(subjects).chain(spider).collect();
        for (place, (label, choice)) in choices.iter().enumerate() {
            // One alone goes round them all.
            let next = match (are_laid_out, *choice == chosen) {
                (false, false) => continue,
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

fn show(
    list: Single<(Entity, &mut Showing<Page>)>,
    mut commands: Commands,
    mut chronicle: ResMut<Chronicle>,
    (shown, filter, rulebook): (Shown, Res<Filter>, Res<Rulebook>),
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

    let page = Page(told[end.saturating_sub(LINES_BUILT)..end].to_vec(), end == told.len(), chronicle.opened);
    showing.show(commands.entity(list), page, |list, Page(built, is_up_to_date, opened)| {
        let spine = placed([Some(6.0), Some(14.0), None, Some(0.0)], Node { width: px(1), ..default() });
        list.spawn((spine, BackgroundColor(colour(DUSK[4])), Pickable::IGNORE));
        for (place, &index) in built.iter().enumerate() {
            let entry = &entries[index];
            if place == 0 || entries[built[place - 1]].chapter() != entry.chapter() {
                let node = Node { margin: UiRect::new(px(3), px(0), px(12), px(0)), flex_shrink: 0.0, ..row(9.0) };
                list.spawn((
                    node,
                    Older,
                    children![diamond(era_colour(entry)), heading(&entry.when(), 12.0, era_colour(entry))],
                ));
            }
            let gloss = (*opened == Some(index))
                .then(|| (gloss::dice(&shown.annals.entries, index, &rulebook), gloss::rule(entry, &rulebook)));
            let (words, is_last) = (chronicle.line_for(index).unwrap_or_default(), place + 1 == built.len());
            let line = line(list, index, entry, words, *is_up_to_date && is_last, gloss);
            list.commands().entity(line).insert_if(Older, || !is_last);
        }
        list.spawn(Node { flex_grow: 1.0, ..default() });
    });
}

fn line(
    list: &mut RelatedSpawnerCommands<ChildOf>,
    index: usize,
    entry: &Entry,
    words: &str,
    is_newest: bool,
    gloss: Option<(Vec<String>, String)>,
) -> Entity {
    let node = Node {
        margin: UiRect::left(px(8)),
        padding: UiRect::new(px(8), px(22), px(4), px(4)),
        border_radius: BorderRadius::all(px(3)),
        flex_shrink: 0.0,
        ..column(4.0)
    };
    let is_lit = is_newest || gloss.is_some();
    let background = BackgroundColor(if is_lit { colour(DUSK[3]) } else { Color::NONE });
    let mut line = list.spawn((node, background, Choosable::default()));
    line.observe(go_to_entry(index)).with_children(|line| {
        line.spawn(text(words, 16.0, if is_lit { BRIGHT } else { QUIET }))
            .insert_if(Announced("chronicle"), || is_newest);
        let opener = placed(
            [None, Some(0.0), Some(0.0), None],
            Node {
                padding: UiRect::new(px(6), px(4), px(7), px(12)),
                justify_content: JustifyContent::End,
                align_items: AlignItems::Start,
                ..default()
            },
        );
        let tint = ImageNode::default().with_color(Color::WHITE.with_alpha(if is_lit { 1.0 } else { 0.07 }));
        line.spawn((
            opener,
            Choosable::default(),
            ThumbSized,
            children![(small_icon(Icon::Die(5, gloss.is_some())), tint)],
        ))
        .observe(move |_: On<Chosen>, mut chronicle: ResMut<Chronicle>| {
            // An open line is held at the foot of the panel, so that it does not scroll away while it is read.
            chronicle.opened = (chronicle.opened != Some(index)).then_some(index);
            chronicle.bookmark = chronicle.opened;
        });
        if let Happening::Fought(fight) = &entry.happening {
            line.spawn(dice_row(fight));
        }
        if let Some((dice, rule)) = gloss {
            line.spawn(text(if dice.is_empty() { "No dice.".into() } else { dice.join("\n") }, 14.0, GOLD));
            line.spawn(italic(rule, 14.0, PLAIN));
        }
    });
    line.id()
}
