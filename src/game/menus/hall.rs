//! The hall of past worlds: the list, each world's ending and chronicle, and the ways back in.

use bevy::prelude::*;

use super::cabin::cabin_shelf;
use super::{MenuPage, MenuStack, OpensMenu, PageSpawner, menu_header, paragraph, spawn_pager};
use crate::campaign::WorldSpec;
use crate::export::ExportSubject;
use crate::game::Screen;
use crate::game::exports::export_row;
use crate::game::saving::{self, CurrentWorld, HallOfWorlds, SaveStatus, refresh_hall};
use crate::game::screen::WorldSeed;
use crate::game::ui::*;
use crate::game::world_rules::{seed_label, world_label};
use crate::rules::words::{capitalised, truncate_end};
use crate::save::{Act, Cabin};
use crate::save::{SavedChronicle, SharedStore, WorldId, WorldRecord, WorldRules};

/// How many worlds the hall lists at once.
const WORLDS_PER_PAGE: usize = 8;
/// How many dated entries of a stored chronicle show at once.
const DATES_PER_PAGE: usize = 4;

/// One line on how a stored world ended, or where it was left.
fn world_status(world: &WorldRecord) -> String {
    match (&world.run, &world.left_at, &world.verdict) {
        (Some(run), ..) => format!("{}, score {}", run.verdict, run.score),
        (_, Some(place), _) => format!("Unfinished: {place}"),
        (.., Some(verdict)) => verdict.clone(),
        _ => "Left unfinished".into(),
    }
}

/// Fills the page with buttons for one page of the stored worlds.
pub(super) fn build_hall_page(
    In((page, leaf)): In<(Entity, usize)>,
    mut commands: Commands,
    (hall, status, store): (Res<HallOfWorlds>, Res<SaveStatus>, Res<SharedStore>),
    (cabin, mut images): (Res<Cabin>, ResMut<Assets<Image>>),
) {
    let leaves = hall.len().div_ceil(WORLDS_PER_PAGE);
    let leaf = leaf.min(leaves.saturating_sub(1));
    let is_full = status.0.as_ref().is_some_and(|failure| failure.is_full);
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header("The hall of past worlds"));
        page.spawn(cabin_shelf(&cabin, &mut images));
        if hall.is_empty() {
            page.spawn(italic("It is empty. Each world that you watch or explore is kept here.", 18.0, QUIET));
        } else if is_full {
            page.spawn(text("Storage is full. Choose a world and forget it, or export them all first.", 18.0, ALARM));
        }
        page.spawn(grid(2, 7.0)).with_children(|grid| {
            for (place, world) in hall.iter().skip(leaf * WORLDS_PER_PAGE).take(WORLDS_PER_PAGE).enumerate() {
                let seed = world.seed.as_ref().map(|seed| world_label(seed, &world.rules));
                let size = is_full.then(|| format!("{} kB", store.lock().size_of(world.id).div_ceil(1000)));
                let details: Vec<String> = seed.into_iter().chain([world_status(world)]).chain(size).collect();
                grid.spawn((
                    button_frame(false, column(0.0)),
                    Focusable { is_main: place == 0 },
                    OpensMenu(MenuPage::World(world.id, None)),
                    children![text(world.name.clone(), 20.0, BRIGHT), italic(details.join(" · "), 15.0, QUIET)],
                ));
            }
        });
        spawn_pager(page, leaf, leaves, MenuPage::Hall);
        if is_full {
            page.spawn((row(0.0), children![saving::export_button()]));
        }
    });
}

/// Fills the page with a stored world's ending and buttons, or with one page of its chronicle.
pub(super) fn build_world_page(
    In((page, id, leaf)): In<(Entity, WorldId, Option<usize>)>,
    mut commands: Commands,
    (hall, store): (Res<HallOfWorlds>, Res<SharedStore>),
    (screen, current): (Res<State<Screen>>, Option<Res<CurrentWorld>>),
) {
    commands.entity(page).with_children(|page| {
        let Some(world) = hall.iter().find(|record| record.id == id) else {
            page.spawn(menu_header("This world is no longer stored"));
            return;
        };
        page.spawn(menu_header(&world.name));
        let Some(leaf) = leaf else {
            spawn_world_ending(page, world);
            if let (Some(seed), Ok(rules)) = (&world.seed, world.rules.rulebook()) {
                let subject =
                    if world.act == Act::Leviathan { ExportSubject::Leviathan } else { ExportSubject::Burrow };
                page.spawn(export_row(subject, Some(WorldSpec::new(seed.clone(), rules)), String::new()));
            }
            return spawn_world_buttons(
                page,
                world,
                *screen == Screen::Title,
                current.is_some_and(|current| current.id() == id),
            );
        };
        let chronicle = store.lock().world(id).ok().flatten().and_then(|world| world.chronicle);
        let dates: SavedChronicle = chronicle.and_then(|packed| packed.unpack().ok()).unwrap_or_default();
        spawn_pager(page, leaf, dates.len().div_ceil(DATES_PER_PAGE), |leaf| MenuPage::World(id, Some(leaf)));
        page.spawn(Node { width: percent(100), min_height: px(450), ..column(3.0) }).with_children(|lines| {
            for (when, words) in dates.into_iter().skip(leaf * DATES_PER_PAGE).take(DATES_PER_PAGE) {
                lines.spawn(heading(&when, 13.0, GOLD));
                lines.spawn(paragraph(text(words, 16.0, PLAIN)));
            }
        });
    });
}

/// Spawns the text of a stored world's verdict, its house rules and its dive's result.
fn spawn_world_ending(page: PageSpawner, world: &WorldRecord) {
    page.spawn(italic(world.verdict.clone().unwrap_or("Its age was not seen to its end".into()), 19.0, PLAIN));
    if let Some(file) = &world.rules.house {
        let changes = world.rules.rulebook().ok().and_then(|rulebook| rulebook.describe_changes()).unwrap_or_default();
        let words = format!("{} change {}", capitalised(&file.label()), truncate_end(&changes, 200));
        page.spawn(paragraph((italic(words, 16.0, GOLD), centred_text())));
    }
    if let Some(run) = &world.run {
        page.spawn(horizontal_rule(percent(100), TRIM));
        page.spawn(heading(
            &format!("{} · {:?} · score {}", run.verdict, world.rules.difficulty, run.score),
            15.0,
            GOLD,
        ));
        page.spawn(text(run.epitaph.clone(), 30.0, BRIGHT));
        page.spawn(paragraph((text(run.story.clone(), 17.0, PLAIN), centred_text())));
    }
    page.spawn(horizontal_rule(percent(100), TRIM));
}

/// Spawns the buttons that continue, read, replay, copy or forget a stored world.
/// Another world can be entered only from the title, and the one being played cannot be forgotten.
fn spawn_world_buttons(page: PageSpawner, world: &WorldRecord, can_enter: bool, is_being_played: bool) {
    page.spawn(grid(3, 7.0)).with_children(|grid| {
        let id = world.id;
        if let Some(place) = world.left_at.as_ref().filter(|_| can_enter) {
            grid.spawn((choice_button("Continue", place), Focusable { is_main: true })).observe(
                move |_: On<Activated>, mut commands: Commands| {
                    commands.run_system_cached_with(saving::resume_world, id)
                },
            );
        }
        if world.verdict.is_some() {
            let is_main = world.left_at.is_none();
            grid.spawn((
                choice_button("Read its chronicle", ""),
                Focusable { is_main },
                OpensMenu(MenuPage::World(id, Some(0))),
            ));
        }
        if let Some(seed) = &world.seed {
            let ways_in = [("Watch this seed anew", Screen::Burrow), ("Explore this seed anew", Screen::Sea)];
            for (label, screen) in ways_in.into_iter().filter(|_| can_enter && world.rules.rulebook().is_ok()) {
                let (seed, house) = (seed.clone(), world.rules.house.clone());
                grid.spawn(choice_button(label, "")).observe(
                    move |_: On<Activated>, mut commands: Commands, mut rules: ResMut<WorldRules>| {
                        rules.house = house.clone();
                        commands.insert_resource(WorldSeed(seed.clone()));
                        commands.set_state(screen);
                    },
                );
            }
            grid.spawn((
                choice_button(&truncate_end(&seed_label(seed), 22), "copy"),
                OpensMenu(MenuPage::CopySeed(seed.clone())),
            ));
        }
        if !is_being_played {
            grid.spawn((choice_button("Forget it", ""), OpensMenu(MenuPage::Forget(id))));
        }
    });
}

/// Fills the page with the confirmation for deleting a stored world.
pub(super) fn build_forget_page(In((page, id)): In<(Entity, WorldId)>, mut commands: Commands) {
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header("Forget this world?"));
        page.spawn(paragraph(italic(
            "Its chronicle, its score and your place in it will be gone for good.",
            18.0,
            PLAIN,
        )));
        page.spawn(choice_button("Forget it", "")).observe(
            move |_: On<Activated>,
                  mut commands: Commands,
                  store: Res<SharedStore>,
                  mut sheets: ResMut<MenuStack>,
                  mut toasts: ResMut<Toasts>| {
                if let Err(cause) = store.lock().delete_world(id) {
                    toasts.show(format!("It could not be forgotten: {cause}."));
                }
                commands.run_system_cached(refresh_hall);
                sheets.retain(|sheet| !matches!(sheet, MenuPage::World(..) | MenuPage::Forget(_)));
            },
        );
    });
}
