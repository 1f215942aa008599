//! The hall of past worlds: the list, each world's ending and chronicle, and the ways back in.

use bevy::prelude::*;

use super::{Opens, Page, Sheet, Sheets, Turns, grid, head, paragraph};
use crate::game::Screen;
use crate::game::keeping;
use crate::game::screen::WorldSeed;
use crate::game::ui::*;
use crate::save::{Chronicled, Hall, Keeper, PastWorld};

const WORLDS_A_PAGE: usize = 8;
const DATES_A_PAGE: usize = 4;

fn standing(world: &PastWorld) -> String {
    match (&world.run, &world.unfinished, &world.verdict) {
        (Some(run), ..) => format!("{}, score {}", run.verdict, run.score),
        (_, Some(place), _) => format!("Unfinished: {place}"),
        (.., Some(verdict)) => verdict.clone(),
        _ => "Left unfinished".into(),
    }
}

/// The pages go round, so that the buttons keep their places.
fn pager(page: Page, leaf: usize, leaves: usize, sheet: impl Fn(usize) -> Sheet) {
    if leaves > 1 {
        page.spawn(row(14.0)).with_children(|row| {
            row.spawn((choice("Page before", ""), Turns(sheet((leaf + leaves - 1) % leaves))));
            row.spawn(italic(format!("{} of {leaves}", leaf + 1), 17.0, QUIET));
            row.spawn((choice("Next page", ""), Turns(sheet((leaf + 1) % leaves))));
        });
    }
}

pub(super) fn list(In((page, leaf)): In<(Entity, usize)>, mut commands: Commands, hall: Res<Hall>) {
    let leaves = hall.worlds.len().div_ceil(WORLDS_A_PAGE);
    let leaf = leaf.min(leaves.saturating_sub(1));
    commands.entity(page).with_children(|page| {
        page.spawn(head("The hall of past worlds"));
        if hall.worlds.is_empty() {
            page.spawn(italic("It is empty. Each world that you watch or explore is kept here.", 18.0, QUIET));
        }
        page.spawn(grid(2)).with_children(|grid| {
            for (place, world) in hall.worlds.iter().rev().skip(leaf * WORLDS_A_PAGE).take(WORLDS_A_PAGE).enumerate() {
                grid.spawn((
                    pressable(false, column(0.0)),
                    Choosable { is_main: place == 0 },
                    Opens(Sheet::World(world.number, None)),
                    children![
                        text(world.name.clone(), 20.0, BRIGHT),
                        italic(format!("Seed {} · {}", world.seed, standing(world)), 15.0, QUIET)
                    ],
                ));
            }
        });
        pager(page, leaf, leaves, Sheet::Hall);
    });
}

pub(super) fn world(
    In((page, number, leaf)): In<(Entity, u32, Option<usize>)>,
    mut commands: Commands,
    (hall, mut keeper): (Res<Hall>, ResMut<Keeper>),
) {
    let Some(world) = hall.world(number) else { return };
    commands.entity(page).with_children(|page| {
        page.spawn(head(&world.name));
        let Some(leaf) = leaf else { return ending(page, world) };
        let Chronicled(dates) = keeper.load(&world.chronicle_file()).unwrap_or_default();
        pager(page, leaf, dates.len().div_ceil(DATES_A_PAGE), |leaf| Sheet::World(number, Some(leaf)));
        page.spawn(Node { width: percent(100), min_height: px(450), ..column(3.0) }).with_children(|lines| {
            for (when, words) in dates.into_iter().skip(leaf * DATES_A_PAGE).take(DATES_A_PAGE) {
                lines.spawn(heading(&when, 13.0, GOLD));
                lines.spawn(paragraph(text(words, 16.0, PLAIN)));
            }
        });
    });
}

fn ending(page: Page, world: &PastWorld) {
    page.spawn(text(format!("Seed {}", world.seed), 20.0, GOLD));
    page.spawn(italic(world.verdict.clone().unwrap_or("Its age was not seen to its end".into()), 19.0, PLAIN));
    if let Some(run) = &world.run {
        page.spawn(rule(percent(100), TRIM));
        page.spawn(heading(&format!("{} · {:?} · score {}", run.verdict, run.difficulty, run.score), 15.0, GOLD));
        page.spawn(text(run.epitaph.clone(), 30.0, BRIGHT));
        page.spawn(paragraph((text(run.story.clone(), 17.0, PLAIN), centred())));
    }
    page.spawn(rule(percent(100), TRIM));
    page.spawn(grid(3)).with_children(|grid| {
        let number = world.number;
        if let Some(place) = &world.unfinished {
            grid.spawn((choice("Continue", place), Choosable { is_main: true })).observe(
                move |_: On<Chosen>, mut commands: Commands| commands.run_system_cached_with(keeping::resume, number),
            );
        }
        if world.verdict.is_some() {
            grid.spawn((
                choice("Read its chronicle", ""),
                Choosable { is_main: world.unfinished.is_none() },
                Opens(Sheet::World(number, Some(0))),
            ));
        }
        for (label, screen) in [("Watch this seed anew", Screen::Burrow), ("Explore this seed anew", Screen::Sea)] {
            let seed = world.seed.clone();
            grid.spawn(choice(label, "")).observe(move |_: On<Chosen>, mut commands: Commands| {
                commands.insert_resource(WorldSeed(seed.clone()));
                commands.set_state(screen);
            });
        }
        grid.spawn((choice("Forget it", ""), Opens(Sheet::Forget(number))));
    });
}

pub(super) fn forget(In((page, number)): In<(Entity, u32)>, mut commands: Commands) {
    commands.entity(page).with_children(|page| {
        page.spawn(head("Forget this world?"));
        page.spawn(paragraph(italic(
            "Its chronicle, its score and your place in it will be gone for good.",
            18.0,
            PLAIN,
        )));
        page.spawn(choice("Forget it", "")).observe(
            move |_: On<Chosen>, mut hall: ResMut<Hall>, mut keeper: ResMut<Keeper>, mut sheets: ResMut<Sheets>| {
                hall.forget(number, &mut keeper);
                sheets.truncate(1);
            },
        );
    });
}
