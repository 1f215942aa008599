//! Sheets: the menus that lie over any screen, one on another. Time stands still beneath them.

mod codex;
mod controls;
mod hall;
mod pause;
mod rest;
mod seed;
mod settings;

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::input::bindings::Scope;
use super::input::{Action, Asked, Device};
use super::leviathan::Lockstep;
use super::settings::Settings;
use super::ui::*;
use super::{Frame, Screen};

#[derive(Clone, PartialEq)]
pub enum Sheet {
    Pause,
    /// The title's lesser choices.
    More,
    /// With what has been typed.
    Seed(String),
    Settings,
    /// And the action that is waiting for its new button.
    Controls(Scope, Option<Action>),
    /// A section, and an entry of it.
    Codex(usize, usize),
    /// A page of it.
    Hall(usize),
    /// A world's number, and a page of its chronicle, or none for how it ended.
    World(u32, Option<usize>),
    Forget(u32),
}

/// The last is the one that shows.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Sheets(Vec<Sheet>);

/// On a button that lays a sheet on top.
#[derive(Component)]
pub struct Opens(pub Sheet);

/// On a button that turns the top sheet to another page.
#[derive(Component)]
struct Turns(Sheet);

/// The overlay of the sheet at this depth.
#[derive(Component)]
struct Laid(usize);

type Page<'a, 'w> = &'a mut RelatedSpawnerCommands<'w, ChildOf>;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sheets>()
        .add_plugins((pause::plugin, controls::plugin, seed::plugin))
        .add_observer(turn)
        .add_systems(Update, (close.before(Frame::Advance), lay.in_set(Frame::Paint)));
    // The title is entered again whenever the burrow behind it ends, which should close nothing.
    for screen in [Screen::Burrow, Screen::Sea, Screen::Leviathan] {
        let clear = |mut sheets: ResMut<Sheets>| sheets.clear();
        app.add_systems(OnEnter(screen), clear).add_systems(OnExit(screen), clear);
    }
}

fn turn(chosen: On<Chosen>, buttons: Query<AnyOf<(&Opens, &Turns)>>, mut sheets: ResMut<Sheets>) {
    match buttons.get(chosen.0) {
        Ok((Some(Opens(sheet)), _)) => sheets.push(sheet.clone()),
        Ok((_, Some(Turns(sheet)))) => sheets.last_mut().into_iter().for_each(|top| *top = sheet.clone()),
        _ => {}
    }
}

fn close(mut sheets: ResMut<Sheets>, mut asked: ResMut<Asked>) {
    if !sheets.is_empty() && asked.iter().any(|action| matches!(action, Action::Back | Action::Pause)) {
        sheets.pop();
        asked.clear();
    }
}

/// A sheet's overlay lasts while it is on top, so that its focus and scroll do. Its page is built afresh.
fn lay(
    mut commands: Commands,
    laid: Option<Single<(Entity, &Laid)>>,
    (sheets, settings, lockstep, device): (Res<Sheets>, Res<Settings>, Res<Lockstep>, Res<Device>),
) {
    let kept = laid.and_then(|laid| {
        let (overlay, &Laid(depth)) = *laid;
        if depth != sheets.len() {
            commands.entity(overlay).despawn();
        }
        (depth == sheets.len()).then_some(overlay)
    });
    let has_changed = sheets.is_changed() || settings.is_changed() || lockstep.is_changed() || device.is_changed();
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
        Sheet::More => commands.run_system_cached_with(super::title::more, page),
        Sheet::Seed(typed) => commands.run_system_cached_with(seed::fill, (page, typed)),
        Sheet::Settings => commands.run_system_cached_with(settings::fill, page),
        Sheet::Controls(scope, waiting) => commands.run_system_cached_with(controls::fill, (page, scope, waiting)),
        Sheet::Codex(section, entry) => commands.run_system_cached_with(codex::fill, (page, section, entry)),
        Sheet::Hall(leaf) => commands.run_system_cached_with(hall::list, (page, leaf)),
        Sheet::World(number, leaf) => commands.run_system_cached_with(hall::world, (page, number, leaf)),
        Sheet::Forget(number) => commands.run_system_cached_with(hall::forget, (page, number)),
    }
}

/// A sheet's title, with the way back beside it.
pub fn head(title: &str) -> impl Bundle + use<> {
    let node = Node { width: percent(100), justify_content: JustifyContent::SpaceBetween, ..row(14.0) };
    (node, children![text(title.to_owned(), 32.0, BRIGHT), button("Back", Action::Back)])
}

/// Buttons in so many equal columns.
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

/// Words that wrap at the page's width.
fn paragraph(words: impl Bundle) -> impl Bundle {
    (Node { width: percent(100), ..column(0.0) }, Pickable::IGNORE, children![words])
}
