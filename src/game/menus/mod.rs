//! The menus that stack over any screen. Time stands still beneath them.

mod cabin;
mod codex;
mod controls;
mod hall;
mod idle;
mod kit;
mod more;
mod orientation;
mod pause;
mod seed;
mod settings;
mod vows;

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::input::RequestedActions;
use super::input_action::{InputAction, InputDevice};
use super::menu_stack::{MenuPage, MenuStack, OpensMenu};
use super::modes::{MenuState, TimeMode};
use super::saving::{HallOfWorlds, SaveStatus, refresh_hall};
use super::settings::Settings;
use super::ui::*;
use super::{FrameSet, Screen};

/// Makes a button replace the top menu with this one.
#[derive(Component)]
struct ReplacesMenu(MenuPage);

/// Marks the overlay of the top menu, with the depth of the stack when it was spawned.
#[derive(Component)]
struct MenuOverlay(usize);

/// Spawns the children of a menu's page.
type PageSpawner<'a, 'w> = &'a mut RelatedSpawnerCommands<'w, ChildOf>;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MenuStack>()
        .add_plugins((pause::plugin, kit::plugin, controls::plugin, seed::plugin, orientation::plugin))
        .add_observer(open_menu_from_button)
        .add_systems(
            Update,
            (
                close_top_menu.before(FrameSet::Advance),
                (rebuild_top_menu, update_menu_state.run_if(resource_changed::<MenuStack>)).in_set(FrameSet::Paint),
            ),
        );
    // The title is entered again whenever the burrow behind it ends, which should close nothing.
    for screen in [Screen::Burrow, Screen::Sea, Screen::Leviathan] {
        let clear = |mut sheets: ResMut<MenuStack>| sheets.clear();
        app.add_systems(OnEnter(screen), clear).add_systems(OnExit(screen), clear);
    }
}

/// Sets [`MenuState`] to say whether any menu is open.
fn update_menu_state(sheets: Res<MenuStack>, mut state: ResMut<NextState<MenuState>>) {
    state.set(if sheets.is_empty() { MenuState::Closed } else { MenuState::Open });
}

/// Pushes or replaces a menu when an [`OpensMenu`] or [`ReplacesMenu`] button is activated.
fn open_menu_from_button(
    chosen: On<Activated>,
    buttons: Query<AnyOf<(&OpensMenu, &ReplacesMenu)>>,
    mut sheets: ResMut<MenuStack>,
    mut commands: Commands,
) {
    match buttons.get(chosen.0) {
        Ok((Some(OpensMenu(sheet)), _)) => {
            if let MenuPage::Hall(_) = sheet {
                commands.run_system_cached(refresh_hall);
            }
            sheets.push(sheet.clone());
        }
        Ok((_, Some(ReplacesMenu(sheet)))) => sheets.last_mut().into_iter().for_each(|top| *top = sheet.clone()),
        _ => {}
    }
}

/// Closes the top menu on `Back` or `Pause`, and drops the frame's other actions.
fn close_top_menu(mut sheets: ResMut<MenuStack>, mut asked: ResMut<RequestedActions>) {
    if !sheets.is_empty() && asked.iter().any(|action| matches!(action, InputAction::Back | InputAction::Pause)) {
        sheets.pop();
        asked.clear();
    }
}

/// Rebuilds the top menu's page when what it shows changes. Its overlay is kept, so that its focus and scroll are.
fn rebuild_top_menu(
    mut commands: Commands,
    laid: Option<Single<(Entity, &MenuOverlay)>>,
    (sheets, settings, lockstep, device): (Res<MenuStack>, Res<Settings>, Res<State<TimeMode>>, Res<InputDevice>),
    (hall, status): (Res<HallOfWorlds>, Res<SaveStatus>),
) {
    let kept = laid.and_then(|laid| {
        let (overlay, &MenuOverlay(depth)) = *laid;
        if depth != sheets.len() {
            commands.entity(overlay).despawn();
        }
        (depth == sheets.len()).then_some(overlay)
    });
    let shows_something_new =
        [&settings as &dyn DetectChanges, &lockstep, &device, &hall, &status].iter().any(|it| it.is_changed());
    // A text field would lose what is being typed.
    let has_changed = sheets.is_changed() || shows_something_new && sheets.last() != Some(&MenuPage::Seed);
    let Some(sheet) = sheets.last().filter(|_| has_changed || kept.is_none()) else { return };
    let menu = Menu { layer: 2, ..default() };
    let overlay =
        kept.unwrap_or_else(|| commands.spawn((MenuOverlay(sheets.len()), overlay(), menu, GlobalZIndex(20))).id());
    let width = match sheet {
        MenuPage::More | MenuPage::Forget(_) => 520.0,
        MenuPage::Pause => 760.0,
        _ => 1060.0,
    };
    commands.entity(overlay).despawn_children();
    let page = commands.spawn((page_plate(width), ChildOf(overlay))).id();
    match sheet.clone() {
        MenuPage::Pause => commands.run_system_cached_with(pause::build_pause_page, page),
        MenuPage::Kit => commands.run_system_cached_with(kit::build_kit_page, page),
        MenuPage::More => commands.run_system_cached_with(more::build_more_page, page),
        MenuPage::Seed => commands.run_system_cached_with(seed::build_seed_page, page),
        MenuPage::CopySeed(seed) => commands.run_system_cached_with(seed::build_copy_seed_page, (page, seed)),
        MenuPage::Settings => commands.run_system_cached_with(settings::build_settings_page, page),
        MenuPage::Controls(scope, waiting) => {
            commands.run_system_cached_with(controls::build_controls_page, (page, scope, waiting))
        }
        MenuPage::Codex(section, entry) => {
            commands.run_system_cached_with(codex::build_codex_page, (page, section, entry))
        }
        MenuPage::Hall(leaf) => commands.run_system_cached_with(hall::build_hall_page, (page, leaf)),
        MenuPage::World(id, leaf) => commands.run_system_cached_with(hall::build_world_page, (page, id, leaf)),
        MenuPage::Vows => commands.run_system_cached_with(vows::build_vows_page, page),
        MenuPage::Feats => commands.run_system_cached_with(cabin::build_feats_page, page),
        MenuPage::Cabin => commands.run_system_cached_with(cabin::build_cabin_page, page),
        MenuPage::Share(lines) => commands.run_system_cached_with(seed::build_share_page, (page, lines)),
        MenuPage::Forget(id) => commands.run_system_cached_with(hall::build_forget_page, (page, id)),
    }
}

/// Builds a menu's title, with a Back button beside it.
pub fn menu_header(title: &str) -> impl Bundle + use<> {
    let node = Node { width: percent(100), justify_content: JustifyContent::SpaceBetween, ..row(14.0) };
    (node, children![text(title.to_owned(), 32.0, BRIGHT), button("Back", InputAction::Back)])
}

/// Spawns previous and next buttons, if there are several pages. They wrap round, so that they keep their places.
fn spawn_pager(page: PageSpawner, leaf: usize, leaves: usize, sheet: impl Fn(usize) -> MenuPage) {
    if leaves > 1 {
        page.spawn(row(14.0)).with_children(|row| {
            row.spawn((choice_button("Page before", ""), ReplacesMenu(sheet((leaf + leaves - 1) % leaves))));
            row.spawn(italic(format!("{} of {leaves}", leaf + 1), 17.0, QUIET));
            row.spawn((choice_button("Next page", ""), ReplacesMenu(sheet((leaf + 1) % leaves))));
        });
    }
}

/// Puts a text in a node that wraps it at the page's width.
fn paragraph(words: impl Bundle) -> impl Bundle {
    (Node { width: percent(100), ..column(0.0) }, Pickable::IGNORE, children![words])
}
