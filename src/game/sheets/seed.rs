//! The seed's field, with keys on the screen for a pad or a thumb.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::{Sheet, Sheets, Turns, grid, head};
use crate::game::Frame;
use crate::game::screen::WorldSeed;
use crate::game::ui::*;

const MOST_LETTERS: usize = 60;
const KEYS: &str = "1234567890~.abcdefghijklmnopqrstuvwxyz-'";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (type_it, take_it_up.run_if(resource_exists::<Adopting>)).chain().in_set(Frame::Advance));
}

fn with(typed: &str, more: &str) -> Sheet {
    Sheet::Seed(typed.chars().chain(more.chars().filter(|letter| !letter.is_control())).take(MOST_LETTERS).collect())
}

fn shortened(typed: &str) -> Sheet {
    Sheet::Seed(typed.char_indices().next_back().map_or("", |(last, _)| &typed[..last]).into())
}

fn type_it(mut presses: MessageReader<KeyboardInput>, mut sheets: ResMut<Sheets>, mut focus: ResMut<Focus>) {
    for press in presses.read().filter(|press| press.state.is_pressed()) {
        let Some(Sheet::Seed(typed)) = sheets.last() else { continue };
        let sheet = match (&press.logical_key, &press.text) {
            (Key::Backspace, _) => shortened(typed),
            (Key::Character(_) | Key::Space, Some(letters)) => with(typed, letters),
            _ => continue,
        };
        sheets.pop();
        sheets.push(sheet);
        // Some letters also move the focus.
        focus.start_over();
    }
}

/// It waits for the typing to be read, since the last letters may have come in the same frame.
fn adopt(_: On<Chosen>, mut commands: Commands) {
    commands.insert_resource(Adopting);
}

#[derive(Resource)]
struct Adopting;

fn take_it_up(mut commands: Commands, mut sheets: ResMut<Sheets>, mut seed: ResMut<WorldSeed>) {
    commands.remove_resource::<Adopting>();
    if let Some(Sheet::Seed(typed)) = sheets.pop()
        && !typed.trim().is_empty()
    {
        seed.0 = typed.as_str().into();
    }
}

pub(super) fn fill(In((page, typed)): In<(Entity, String)>, mut commands: Commands, seed: Res<WorldSeed>) {
    commands.entity(page).with_children(|page| {
        page.spawn(head("Any word or number names a world"));
        page.spawn(plate(Node { width: percent(100), overflow: Overflow::clip(), ..row(0.0) })).with_children(
            |field| {
                field.spawn(text(format!("{typed}|"), 30.0, BRIGHT));
                if typed.is_empty() {
                    field.spawn(italic(format!(" It is {} now.", seed.0), 20.0, QUIET));
                }
            },
        );
        page.spawn(Node { column_gap: px(6), ..grid(12) }).with_children(|grid| {
            for key in KEYS.split_inclusive(|_| true) {
                grid.spawn((choice(key, ""), Turns(with(&typed, key))));
            }
            for (name, sheet) in [("Space", with(&typed, " ")), ("Rub out", shortened(&typed))] {
                let node = Node { grid_column: GridPlacement::span(4), ..default() };
                grid.spawn((node, children![(choice(name, ""), Turns(sheet))]));
            }
        });
        page.spawn(Node { width: percent(100), ..row(10.0) }).with_children(|row| {
            row.spawn((choice("Use this seed", ""), Choosable { is_main: true })).observe(adopt);
            row.spawn((choice("Draw one", ""), Turns(Sheet::Seed(crate::fresh_seed().to_string()))));
        });
    });
}
