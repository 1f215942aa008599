//! The chronicle's panel. It builds only the lines that fit; the wheel goes back, and a click goes to that moment.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::duel::dice_row;
use super::playhead::{self, Shown};
use super::{Curtain, PANELS};
use crate::art::palette::{DUSK, EARTH};
use crate::burrow::annals::Entry;
use crate::burrow::chronicle::Chronicler;
use crate::burrow::{Age, Annals, Fighter, Happening};
use crate::game::screen::OnScreen;
use crate::game::ui::*;
use crate::game::{Frame, Screen};

/// More than fit in a tall window.
const LINES_BUILT: usize = 12;

#[derive(Resource)]
pub struct Chronicle {
    chronicler: Chronicler,
    /// Each line, with the entry that it tells of.
    lines: Vec<(usize, String)>,
    entries_read: usize,
    /// How many of the newest lines are scrolled out of sight.
    scrolled: usize,
}

impl Chronicle {
    pub fn line_for(&self, entry: usize) -> Option<&str> {
        self.lines.iter().find(|line| line.0 == entry).map(|line| line.1.as_str())
    }
}

/// One past the last line built, and one past the newest that has landed.
#[derive(PartialEq)]
struct Page(usize, usize);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_systems(OnEnter(Screen::Burrow), spawn).add_systems(
        Update,
        (write.after(Frame::Advance).before(Frame::Paint), show.in_set(Frame::Paint)).run_if(in_state(Screen::Burrow)),
    );
}

fn open(_: On<Curtain>, mut commands: Commands, age: Res<Age>) {
    commands.insert_resource(Chronicle {
        chronicler: Chronicler::new(&age.seed, &age.name),
        lines: Vec::new(),
        entries_read: 0,
        scrolled: 0,
    });
}

fn spawn(mut commands: Commands) {
    let panel = Node {
        width: px(PANELS.x),
        padding: UiRect::new(px(8), px(8), px(20), px(8)),
        border: UiRect::left(px(1)),
        ..column(10.0)
    };
    let lines = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_height: px(0),
        justify_content: JustifyContent::FlexEnd,
        overflow: Overflow::clip(),
        ..column(2.0)
    };
    commands
        .spawn((
            OnScreen,
            placed([None, Some(0.0), Some(0.0), Some(PANELS.y)], panel),
            BackgroundColor(colour(PLATE)),
            BorderColor::all(colour(EARTH[4])),
            children![
                (
                    Node { margin: UiRect::left(px(12)), ..column(8.0) },
                    children![heading("Chronicle", 18.0, GOLD), rule(px(130), TRIM)]
                ),
                (Showing::<Page>::default(), lines),
            ],
        ))
        .observe(|scroll: On<Pointer<Scroll>>, mut chronicle: ResMut<Chronicle>| {
            chronicle.scrolled = chronicle.scrolled.saturating_add_signed(scroll.y.signum() as isize);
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

fn show(
    list: Single<(Entity, &mut Showing<Page>)>,
    mut commands: Commands,
    mut chronicle: ResMut<Chronicle>,
    shown: Shown,
    mut last_told: Local<usize>,
) {
    let (list, mut showing) = list.into_inner();
    let told = chronicle.lines.partition_point(|line| line.0 < shown.entries().len());
    // A reader who has scrolled back keeps their place as new lines come.
    let arrived = if chronicle.scrolled > 0 { told.saturating_sub(*last_told) } else { 0 };
    chronicle.scrolled = (chronicle.scrolled + arrived).min(told.saturating_sub(3));
    *last_told = told;
    showing.show(commands.entity(list), Page(told - chronicle.scrolled, told), |list, &Page(end, told)| {
        let entries = shown.entries();
        for index in end.saturating_sub(LINES_BUILT)..end {
            let (entry, words) = &chronicle.lines[index];
            let opens_a_season = index == 0 || entries[chronicle.lines[index - 1].0].date != entries[*entry].date;
            line(list, *entry, &entries[*entry], words, opens_a_season, index + 1 == told);
        }
        list.spawn(Node { flex_grow: 1.0, ..default() });
    });
}

fn line(
    list: &mut RelatedSpawnerCommands<ChildOf>,
    index: usize,
    entry: &Entry,
    words: &str,
    opens_a_season: bool,
    is_newest: bool,
) {
    if opens_a_season {
        let rgb = season_colour(entry.date.season());
        let node = Node { margin: UiRect::new(px(3), px(0), px(9), px(0)), flex_shrink: 0.0, ..row(9.0) };
        list.spawn((node, children![diamond(rgb), heading(&entry.date.to_string(), 12.0, rgb)]));
    }
    let node = Node {
        margin: UiRect::left(px(10)),
        padding: UiRect::axes(px(8), px(4)),
        border_radius: BorderRadius::all(px(3)),
        flex_shrink: 0.0,
        ..column(4.0)
    };
    let background = BackgroundColor(if is_newest { colour(DUSK[3]) } else { Color::NONE });
    let mut line = list.spawn((node, background, children![text(words, 16.0, if is_newest { BRIGHT } else { QUIET })]));
    line.observe(move |_: On<Pointer<Click>>, mut commands: Commands, mut chronicle: ResMut<Chronicle>| {
        chronicle.scrolled = 0;
        commands.queue(move |world: &mut World| playhead::cut_to(world, index));
    });
    if let Happening::Fought(fight) = &entry.happening {
        let sum = |fighter: &Fighter| {
            let crown = if fighter.bonus > 0 { format!(" + {} crown", fighter.bonus) } else { String::new() };
            format!("{}: {} + {} larder{crown}", fighter.who.name, fighter.roll, fighter.larder)
        };
        line.with_child(dice_row(fight)).with_child(text(
            format!("{}\n{}", sum(&fight.attacker), sum(&fight.defender)),
            14.0,
            GOLD,
        ));
    }
}
