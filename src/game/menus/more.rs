//! The title screen's More menu: ambient mode, the autopilot and house rules.

use bevy::prelude::*;

use super::{MenuStack, menu_header};
use crate::content::house_rules::EXAMPLES;
use crate::game::input_action::InputAction;
use crate::game::platform::{FileKind, FilePickerButton};
use crate::game::ui::*;
use crate::game::world_rules::{ChosenHouseRules, choose_house_rules};
use crate::save::SavedHouseRules;

/// Fills the page with the buttons for ambient mode, the autopilot and house rules.
pub(super) fn build_more_page(In(page): In<Entity>, mut commands: Commands, chosen: Res<ChosenHouseRules>) {
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header("More"));
        page.spawn(Node { width: percent(100), ..column(7.0) }).with_children(|list| {
            list.spawn(button("Watch world after world", InputAction::Ambient));
            list.spawn(button("Watch the autopilot explore", InputAction::Autopilot));
            list.spawn((button("House rules", InputAction::HouseRules), FilePickerButton(FileKind::Rules)));
            for example in &EXAMPLES {
                list.spawn(choice_button(example.title, example.summary)).observe(
                    move |_: On<Activated>, mut commands: Commands, mut sheets: ResMut<MenuStack>| {
                        commands.run_system_cached_with(choose_house_rules, SavedHouseRules::new(&example.rules()));
                        sheets.clear();
                    },
                );
            }
            if chosen.0.is_some() {
                list.spawn(choice_button("Back to the standard rules", "")).observe(
                    |_: On<Activated>, mut commands: Commands, mut sheets: ResMut<MenuStack>| {
                        commands.run_system_cached_with(choose_house_rules, None);
                        sheets.clear();
                    },
                );
            }
        });
    });
}
