//! The settings menu. Activating a setting moves it on to its next value.

use bevy::prelude::*;

use super::{MenuPage, OpensMenu, menu_header};
use crate::content::Difficulty;
use crate::game::bindings::BindingScope;
use crate::game::input_action::InputAction;
use crate::game::modes::TimeMode;
use crate::game::saving::{export_button, import_button};
use crate::game::settings::{Settings, TEXT_SIZES};
use crate::game::ui::*;
use crate::save::Codex;

/// The percentages that a volume setting cycles through.
const VOLUMES: [u32; 5] = [0, 25, 50, 75, 100];

/// Moves `value` on to the next of `values`, wrapping round.
fn cycle_value<T: Copy + PartialEq>(value: &mut T, values: &[T]) {
    *value = values[values.iter().position(|each| each == value).map_or(0, |place| (place + 1) % values.len())];
}

/// Fills the page with a button for each setting, and those for bindings, hints, export and import.
pub(super) fn build_settings_page(
    In(page): In<Entity>,
    mut commands: Commands,
    now: Res<Settings>,
    lockstep: Res<State<TimeMode>>,
    codex: Res<Codex>,
) {
    let share = |hundredths: u32| if hundredths == 0 { "off".into() } else { format!("{hundredths}%") };
    let switch = |is_on: bool| String::from(if is_on { "on" } else { "off" });
    let rows: [(&str, String, fn(&mut Settings)); 11] = [
        ("Music", share(now.music), |it| cycle_value(&mut it.music, &VOLUMES)),
        ("Sounds", share(now.effects), |it| cycle_value(&mut it.effects, &VOLUMES)),
        ("Captions for warnings", switch(now.captions), |it| it.captions ^= true),
        ("Text size", share(now.text_size), |it| cycle_value(&mut it.text_size, &TEXT_SIZES)),
        ("Full screen", switch(now.is_full_screen), |it| it.is_full_screen ^= true),
        ("Detail", if now.is_low { "low" } else { "full" }.into(), |it| it.is_low ^= true),
        ("Shake", switch(now.shakes), |it| it.shakes ^= true),
        ("Flashes", switch(now.flashes), |it| it.flashes ^= true),
        ("Spiderless look", switch(now.is_spiderless), |it| it.is_spiderless ^= true),
        ("Difficulty of the next dive", format!("{:?}", now.difficulty).to_lowercase(), |it| {
            cycle_value(&mut it.difficulty, &Difficulty::ALL)
        }),
        ("Speed in the beast", share(now.game_speed), |it| cycle_value(&mut it.game_speed, &[100, 85, 70, 50])),
    ];
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header("Settings"));
        page.spawn(grid(3, 7.0)).with_children(|grid| {
            for (place, (label, value, change)) in rows.into_iter().enumerate() {
                grid.spawn((choice_button(label, &value), Focusable { is_main: place == 0 }))
                    .observe(move |_: On<Activated>, mut settings: ResMut<Settings>| change(&mut settings));
            }
            grid.spawn((
                choice_button("Time waits for you", &switch(lockstep.is_lockstep())),
                ButtonAction(InputAction::Lockstep),
            ));
            grid.spawn((
                choice_button("Keys and pad", ""),
                OpensMenu(MenuPage::Controls(BindingScope::Leviathan, None)),
            ));
            grid.spawn(choice_button(
                if codex.hinted.is_empty() { "Hints will be given" } else { "Give the hints again" },
                "",
            ))
            .observe(|_: On<Activated>, mut codex: ResMut<Codex>, mut settings: ResMut<Settings>| {
                codex.hinted.clear();
                settings.set_changed();
            });
            grid.spawn(export_button());
            grid.spawn(import_button());
            grid.spawn(choice_button("Sailors", if now.opens_all_sailors { "all open" } else { "won by rescue" }))
                .observe(|_: On<Activated>, mut settings: ResMut<Settings>| settings.opens_all_sailors ^= true);
        });
    });
}
