//! The menus that stack over any screen. Time stands still beneath them.

mod codex;
mod controls;
mod hall;
mod more;
mod pause;
mod rest;
mod seed;
mod settings;
mod upright;

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::bindings::Scope;
use super::input::Asked;
use super::input_action::{Action, Device};
use super::modes::{MenuState, Pacing};
use super::saving::{Hall, SaveStatus, refresh_the_hall};
use super::settings::Settings;
use super::ui::*;
use super::{Frame, Screen};
use crate::rules::Seed;
use crate::save::WorldId;

/// One menu that can be open, with whatever it needs to be built.
#[derive(Clone, PartialEq)]
pub enum Sheet {
    Pause,
    /// The title's lesser choices.
    More,
    /// The field for typing a seed.
    Seed,
    /// A seed in full, to be copied.
    CopySeed(Seed),
    Settings,
    /// The bindings of one act, and the action that is waiting for its new button.
    Controls(Scope, Option<Action>),
    /// The codex, at a section and an entry of it.
    Codex(usize, usize),
    /// The list of stored worlds, at a page of it.
    Hall(usize),
    /// A world, and a page of its chronicle, or none for how it ended.
    World(WorldId, Option<usize>),
    /// The confirmation for deleting a world.
    Forget(WorldId),
}

/// The open menus. The last is the one that shows.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Sheets(Vec<Sheet>);

/// Makes a button push this menu onto the stack.
#[derive(Component)]
pub struct Opens(pub Sheet);

/// Makes a button replace the top menu with this one.
#[derive(Component)]
struct Turns(Sheet);

/// Marks the overlay of the top menu, with the depth of the stack when it was spawned.
#[derive(Component)]
struct Laid(usize);

/// Spawns the children of a menu's page.
type Page<'a, 'w> = &'a mut RelatedSpawnerCommands<'w, ChildOf>;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sheets>()
        .add_plugins((pause::plugin, controls::plugin, seed::plugin, upright::plugin))
        .add_observer(turn)
        .add_systems(
            Update,
            (
                close.before(Frame::Advance),
                (lay, set_the_menu_state.run_if(resource_changed::<Sheets>)).in_set(Frame::Paint),
            ),
        );
    // The title is entered again whenever the burrow behind it ends, which should close nothing.
    for screen in [Screen::Burrow, Screen::Sea, Screen::Leviathan] {
        let clear = |mut sheets: ResMut<Sheets>| sheets.clear();
        app.add_systems(OnEnter(screen), clear).add_systems(OnExit(screen), clear);
    }
}

/// Sets [`MenuState`] to say whether any menu is open.
fn set_the_menu_state(sheets: Res<Sheets>, mut state: ResMut<NextState<MenuState>>) {
    state.set(if sheets.is_empty() { MenuState::Closed } else { MenuState::Open });
}

/// Pushes or replaces a menu when an [`OpensMenu`] or [`ReplacesMenu`] button is activated.
fn turn(
    chosen: On<Chosen>,
    buttons: Query<AnyOf<(&Opens, &Turns)>>,
    mut sheets: ResMut<Sheets>,
    mut commands: Commands,
) {
    match buttons.get(chosen.0) {
        Ok((Some(Opens(sheet)), _)) => {
            if let Sheet::Hall(_) = sheet {
                commands.run_system_cached(refresh_the_hall);
            }
            sheets.push(sheet.clone());
        }
        Ok((_, Some(Turns(sheet)))) => sheets.last_mut().into_iter().for_each(|top| *top = sheet.clone()),
        _ => {}
    }
}

/// Closes the top menu on `Back` or `Pause`, and drops the frame's other actions.
fn close(mut sheets: ResMut<Sheets>, mut asked: ResMut<Asked>) {
    if !sheets.is_empty() && asked.iter().any(|action| matches!(action, Action::Back | Action::Pause)) {
        sheets.pop();
        asked.clear();
    }
}

/// Rebuilds the top menu's page when what it shows changes. Its overlay is kept, so that its focus and scroll are.
fn lay(
    mut commands: Commands,
    laid: Option<Single<(Entity, &Laid)>>,
    (sheets, settings, lockstep, device): (Res<Sheets>, Res<Settings>, Res<State<Pacing>>, Res<Device>),
    (hall, status): (Res<Hall>, Res<SaveStatus>),
) {
    let kept = laid.and_then(|laid| {
        let (overlay, &Laid(depth)) = *laid;
        if depth != sheets.len() {
            commands.entity(overlay).despawn();
        }
        (depth == sheets.len()).then_some(overlay)
    });
    let shows_something_new =
        [&settings as &dyn DetectChanges, &lockstep, &device, &hall, &status].iter().any(|it| it.is_changed());
    // A text field would lose what is being typed.
    let has_changed = sheets.is_changed() || shows_something_new && sheets.last() != Some(&Sheet::Seed);
    let Some(sheet) = sheets.last().filter(|_| has_changed || kept.is_none()) else { return };
    let menu = Menu { layer: 2, ..default() };
    let overlay = kept.unwrap_or_else(|| commands.spawn((Laid(sheets.len()), overlay(), menu, GlobalZIndex(20))).id());
    let width = match sheet {
        Sheet::More | Sheet::Forget(_) => 520.0,
        Sheet::Pause => 760.0,
        _ => 1060.0,
    };
    commands.entity(overlay).despawn_children();
    let page = commands.spawn((page(width), ChildOf(overlay))).id();
    match sheet.clone() {
        Sheet::Pause => commands.run_system_cached_with(pause::fill, page),
        Sheet::More => commands.run_system_cached_with(more::fill, page),
        Sheet::Seed => commands.run_system_cached_with(seed::fill, page),
        Sheet::CopySeed(seed) => commands.run_system_cached_with(seed::fill_for_copying, (page, seed)),
        Sheet::Settings => commands.run_system_cached_with(settings::fill, page),
        Sheet::Controls(scope, waiting) => commands.run_system_cached_with(controls::fill, (page, scope, waiting)),
        Sheet::Codex(section, entry) => commands.run_system_cached_with(codex::fill, (page, section, entry)),
        Sheet::Hall(leaf) => commands.run_system_cached_with(hall::list, (page, leaf)),
        Sheet::World(id, leaf) => commands.run_system_cached_with(hall::world, (page, id, leaf)),
        Sheet::Forget(id) => commands.run_system_cached_with(hall::forget, (page, id)),
    }
}

/// Builds a menu's title, with a Back button beside it.
pub fn head(title: &str) -> impl Bundle + use<> {
    let node = Node { width: percent(100), justify_content: JustifyContent::SpaceBetween, ..row(14.0) };
    (node, children![text(title.to_owned(), 32.0, BRIGHT), button("Back", Action::Back)])
}

/// Spawns previous and next buttons, if there are several pages. They wrap round, so that they keep their places.
fn pager(page: Page, leaf: usize, leaves: usize, sheet: impl Fn(usize) -> Sheet) {
    if leaves > 1 {
        page.spawn(row(14.0)).with_children(|row| {
            row.spawn((choice("Page before", ""), Turns(sheet((leaf + leaves - 1) % leaves))));
            row.spawn(italic(format!("{} of {leaves}", leaf + 1), 17.0, QUIET));
            row.spawn((choice("Next page", ""), Turns(sheet((leaf + 1) % leaves))));
        });
    }
}

/// A full-width grid node with so many equal columns.
fn grid(columns: u16) -> Node {
    Node {
        display: Display::Grid,
        width: percent(100),
        grid_template_columns: RepeatedGridTrack::flex(columns, 1.0),
        row_gap: px(7),
        column_gap: px(10),
        ..default()
    }
}

/// Puts a text in a node that wraps it at the page's width.
fn paragraph(words: impl Bundle) -> impl Bundle {
    (Node { width: percent(100), ..column(0.0) }, Pickable::IGNORE, children![words])
}
