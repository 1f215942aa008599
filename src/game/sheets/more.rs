//! The title screen's More menu: ambient mode, the autopilot and house rules.

use bevy::prelude::*;

use super::{Sheets, head};
use crate::game::host::{AsksForFile, FileKind};
use crate::game::input_action::Action;
use crate::game::ui::*;
use crate::game::world_rules::{ChosenHouseRules, choose_house_rules};

/// Fills the page with the buttons for ambient mode, the autopilot and house rules.
pub(super) fn fill(In(page): In<Entity>, mut commands: Commands, chosen: Res<ChosenHouseRules>) {
    commands.entity(page).with_children(|page| {
        page.spawn(head("More"));
        page.spawn(Node { width: percent(100), ..column(7.0) }).with_children(|list| {
            list.spawn(button("Watch world after world", Action::Ambient));
            list.spawn(button("Watch the autopilot explore", Action::Autopilot));
            list.spawn((button("House rules", Action::HouseRules), AsksForFile(FileKind::Rules)));
            if chosen.0.is_some() {
                list.spawn(choice("Back to the standard rules", "")).observe(
                    |_: On<Chosen>, mut commands: Commands, mut sheets: ResMut<Sheets>| {
                        commands.run_system_cached_with(choose_house_rules, None);
                        sheets.clear();
                    },
                );
            }
        });
    });
}
