//! The menu in which the player takes vows for new worlds.

use bevy::prelude::*;

use super::menu_header;
use crate::content::Rulebook;
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::world_rules::apply_chosen_rules;
use crate::rules::words::capitalised;

/// Fills the page with a button for each vow, which takes it or gives it up.
pub(super) fn build_vows_page(
    In(page): In<Entity>,
    mut commands: Commands,
    (settings, rulebook): (Res<Settings>, Res<Rulebook>),
) {
    let percent: u32 =
        rulebook.vows.iter().filter(|(id, _)| settings.vows.contains(id)).map(|(_, vow)| vow.score).sum();
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header("Vows"));
        let words =
            format!("Take any mix, for the next dive or voyage that you begin. These add {percent}% to its score.");
        page.spawn((italic(words, 18.0, PLAIN), centred_text()));
        page.spawn(grid(3, 7.0)).with_children(|grid| {
            for (place, (&id, vow)) in rulebook.vows.iter().enumerate() {
                let is_taken = settings.vows.contains(&id);
                let title = format!("{}, +{}%{}", vow.name, vow.score, if is_taken { ": taken" } else { "" });
                let words = children![
                    text(title, 20.0, if is_taken { GOLD } else { BRIGHT }),
                    italic(capitalised(&vow.means), 15.0, PLAIN)
                ];
                grid.spawn((button_frame(is_taken, column(0.0)), words))
                    .insert(Focusable { is_main: place == 0 })
                    .observe(move |_: On<Activated>, mut commands: Commands, mut settings: ResMut<Settings>| {
                        settings.vows.retain(|other| *other != id);
                        settings.vows.extend((!is_taken).then_some(id));
                        commands.run_system_cached(apply_chosen_rules);
                    });
            }
        });
    });
}
