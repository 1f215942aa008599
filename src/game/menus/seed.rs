//! The seed's field, with keys on the screen for a pad or a thumb, and the page from which a seed is copied.

use bevy::input_focus::InputFocus;
use bevy::prelude::*;
use bevy::text::TextCursorStyle;

use super::{MenuStack, PageSpawner, menu_header};
use crate::art::palette::EARTH;
use crate::game::FrameSet;
use crate::game::platform::{TextField, copy_to_clipboard};
use crate::game::screen::WorldSeed;
use crate::game::ui::*;
use crate::game::world_rules::seed_label;
use crate::rules::Seed;

/// The characters of the on-screen keyboard.
const ON_SCREEN_KEYS: &str = "1234567890~.abcdefghijklmnopqrstuvwxyz-'";

/// A resource that is present from when the player submits the typed seed until it is applied.
#[derive(Resource)]
struct SeedSubmitted;

pub(super) fn plugin(app: &mut App) {
    // The last letters may have come in the same frame as the choice, and reach the field only at its end.
    let was_submitted = |submitted: Option<Res<SeedSubmitted>>| submitted.is_some_and(|it| !it.is_added());
    app.add_systems(Update, (refocus_after_typing, apply_typed_seed.run_if(was_submitted)).in_set(FrameSet::Advance));
}

/// Moves the focus back to the text field after typing, so that Enter uses the seed.
fn refocus_after_typing(
    mut field: Single<&mut TextField>,
    mut focus: ResMut<MenuFocus>,
    mut input_focus: ResMut<InputFocus>,
) {
    if std::mem::take(&mut field.was_edited) {
        focus.reset(&mut input_focus);
    }
}

/// Closes the seed page, and makes the field's text the world's seed unless it is blank.
fn apply_typed_seed(
    mut commands: Commands,
    fields: Query<&TextField>,
    mut sheets: ResMut<MenuStack>,
    mut seed: ResMut<WorldSeed>,
) {
    commands.remove_resource::<SeedSubmitted>();
    if let Ok(field) = fields.single() {
        sheets.pop();
        if !field.text.trim().is_empty() {
            seed.0 = field.text.as_str().into();
        }
    }
}

/// Spawns the text field that shows a seed.
fn spawn_seed_field(page: PageSpawner, field: TextField) {
    let (color, selection_color) = (colour(BRIGHT), colour(EARTH[3]));
    let cursor = TextCursorStyle { color, selection_color, unfocused_selection_color: selection_color, ..default() };
    let line = Node { width: percent(100), height: px(40), overflow: Overflow::clip(), ..default() };
    let choosable = Focusable { is_main: !field.is_read_only };
    let field = (field, choosable, line, roman_font(30.0), TextColor(color), TextLayout::no_wrap(), cursor);
    page.spawn(plate(Node { width: percent(100), ..row(0.0) }))
        .with_children(|plate| _ = plate.spawn(field).observe(submit_seed));
}

/// Submits the typed seed, unless the field is read-only.
fn submit_seed(_: On<Activated>, field: Single<&TextField>, mut commands: Commands) {
    if !field.is_read_only {
        commands.insert_resource(SeedSubmitted);
    }
}

/// Returns a button observer that applies `change` to the field's text.
fn edit_field(change: impl Fn(&mut String)) -> impl Fn(On<Activated>, Single<&mut TextField>) {
    move |_, mut field| change(&mut field.text)
}

/// Copies the field's text to the clipboard, and says in a toast whether that worked.
fn copy_seed(_: On<Activated>, field: Single<&TextField>, mut commands: Commands) {
    let text = field.text.clone();
    commands.queue(|world: &mut World| {
        let is_copied = world.run_system_cached_with(copy_to_clipboard, text).unwrap_or(false);
        let words = if is_copied { "It has been copied." } else { "Select it, and copy it yourself." };
        world.resource_mut::<Toasts>().show(words.into());
    });
}

/// Fills the page with an empty seed field, an on-screen keyboard and their buttons.
pub(super) fn build_seed_page(In(page): In<Entity>, mut commands: Commands, seed: Res<WorldSeed>) {
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header("Any word or number names a world"));
        spawn_seed_field(page, TextField::new(String::new(), false));
        page.spawn(Node { column_gap: px(6), ..grid(12, 7.0) }).with_children(|grid| {
            for key in ON_SCREEN_KEYS.chars() {
                grid.spawn(choice_button(&key.to_string(), "")).observe(edit_field(move |text| text.push(key)));
            }
            let wide = || Node { grid_column: GridPlacement::span(4), ..default() };
            grid.spawn(wide()).with_children(|key| {
                _ = key.spawn(choice_button("Space", "")).observe(edit_field(|text| text.push(' ')))
            });
            grid.spawn(wide()).with_children(|key| {
                _ = key.spawn(choice_button("Rub out", "")).observe(edit_field(|text| _ = text.pop()))
            });
        });
        page.spawn(Node { width: percent(100), ..row(10.0) }).with_children(|row| {
            row.spawn(choice_button("Use this seed", "")).observe(submit_seed);
            row.spawn(choice_button("Draw one", "")).observe(edit_field(|text| *text = Seed::random().to_string()));
            let current = seed.to_string();
            row.spawn(choice_button("Edit", &seed_label(&seed)))
                .observe(edit_field(move |text| text.clone_from(&current)));
            row.spawn(choice_button("Copy", "")).observe(copy_seed);
        });
    });
}

/// Fills the page with a read-only seed and a Copy button.
pub(super) fn build_copy_seed_page(In((page, seed)): In<(Entity, Seed)>, mut commands: Commands) {
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header("This world’s seed"));
        spawn_seed_field(page, TextField::new(seed.to_string(), true));
        page.spawn(row(0.0)).with_children(|row| {
            row.spawn((choice_button("Copy", ""), Focusable { is_main: true })).observe(copy_seed);
        });
    });
}

/// Fills the page with lines to share, and a button that copies them.
pub(super) fn build_share_page(In((page, lines)): In<(Entity, Vec<String>)>, mut commands: Commands) {
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header("The world of the day"));
        page.spawn((text(lines.join("\n"), 22.0, PLAIN), centred_text()));
        spawn_seed_field(page, TextField::new(lines.join(". "), true));
        page.spawn(row(0.0)).with_children(|row| {
            row.spawn((choice_button("Copy", ""), Focusable { is_main: true })).observe(copy_seed);
        });
    });
}
