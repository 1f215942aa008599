//! The kit page: the sailor's skill, arms, perks and dice, and the rare actions that need no button of their own.

use bevy::prelude::*;

use super::{MenuPage, MenuStack, PageSpawner, menu_header};
use crate::action::ai::crew::Waiting;
use crate::action::breath::Winded;
use crate::action::builds::abilities::UsablePower;
use crate::action::builds::perks::count_of_theme;
use crate::action::combat::attack_roll::Defence;
use crate::action::combat::experience::Experience;
use crate::action::components::{Follower, Party, Player};
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::enchantments::Loadouts;
use crate::action::items::inventory::PlayerItems;
use crate::action::items::looting::drop_item;
use crate::action::outcome::DiveOutcome;
use crate::action::sailor::Sailor;
use crate::art::palette::{Rgb, VOID, WATER};
use crate::content::{Rulebook, Stat, ThemeId};
use crate::game::descriptions::{describe_ability, describe_dice};
use crate::game::input::action_requested;
use crate::game::input_action::InputAction;
use crate::game::modes::DiveView;
use crate::game::ui::{
    ALARM, Activated, BRIGHT, GOLD, PLAIN, QUIET, button_frame, choice_button, column, italic, row, span, text,
};
use crate::game::{FrameSet, Screen};
use crate::rules::words::capitalised;

/// The most items that are offered for dropping at once.
const MOST_DROPS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let open = |mut sheets: ResMut<MenuStack>| {
        if sheets.is_empty() {
            sheets.push(MenuPage::Kit)
        }
    };
    let is_diving = in_state(Screen::Leviathan).and_then(not(resource_exists::<DiveOutcome>));
    app.add_systems(
        Update,
        open.run_if(is_diving.and_then(action_requested(InputAction::Kit))).in_set(FrameSet::Advance),
    );
}

/// Builds one line of the page: a name, what it does, and any dice.
fn entry(name: &str, means: &str, dice: String, rgb: Rgb) -> impl Bundle + use<> {
    (
        text(format!("{}: ", capitalised(name)), 17.0, rgb),
        children![span(format!("{means}. "), 16.0, PLAIN), span(dice, 15.0, QUIET)],
    )
}

/// Fills the page with what is at work on the sailor, and with buttons for relics, the crew and dropping things.
pub(super) fn build_kit_page(
    In(page): In<Entity>,
    player: Single<(Entity, &Sailor, &Defence, &Winded), With<Player>>,
    mut commands: Commands,
    (items, loadouts, followers): (PlayerItems, Loadouts, Query<Has<Waiting>, With<Follower>>),
    experience: Res<Experience>,
) {
    let ((player, sailor, defence, winded), rulebook, stats) = (*player, &*loadouts.rulebook, items.stats());
    let (trade, perks) =
        (&rulebook.trades[&sailor.trade], Vec::from_iter(loadouts.perks(player).map(|(_, perk)| perk.id)));
    let is_mastered =
        |theme: &ThemeId| count_of_theme(&perks, Some(*theme), rulebook) >= rulebook.play.experience.mastery;
    let masteries = rulebook.themes.iter().filter(|(theme, _)| is_mastered(theme)).map(|(_, mastery)| mastery);
    let to_hit = rulebook.play.explorer.attack_bonus + experience.level as i32 + stats.get(Stat::ToHit) as i32;
    let dice = format!(
        "A blow is solid if d20 {to_hit:+} reaches 10 plus its target’s Def, and else glances for {}. Your Def is {}. Winded: {}.",
        rulebook.play.blows.glance,
        defence.0 + stats.get(Stat::Defence) as i32,
        winded.levels
    );
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header(&format!("{}, {}, level {}", sailor.name, trade.name, experience.level + 1)));
        page.spawn(Node { width: percent(100), column_gap: px(24), ..default() }).with_children(|columns| {
            columns.spawn(Node { width: percent(58), ..column(3.0) }).with_children(|list| {
                list.spawn(entry(
                    &trade.skill.name,
                    &describe_ability(&trade.skill),
                    format!("Every {} s.", trade.skill.cooldown),
                    BRIGHT,
                ));
                for (_, arm) in loadouts.arms(player).into_iter().flatten() {
                    list.spawn(entry(&arm.name, &arm.means, describe_dice(arm, rulebook), BRIGHT));
                }
                let perks = perks.iter().map(|id| &rulebook.perks[id]).chain(masteries).map(|it| (it, GOLD));
                let powers = items.iter().filter_map(|loot| loot.power(rulebook)).map(|it| (it, WATER[6]));
                let curses = items.curses().map(|id| (&rulebook.spoils.curses[&id], VOID[4]));
                for (it, rgb) in [(&trade.flaw, ALARM)].into_iter().chain(perks).chain(powers).chain(curses) {
                    list.spawn(entry(&it.name, &it.means, String::new(), rgb));
                }
                list.spawn(italic(dice, 15.0, QUIET));
            });
            columns.spawn(Node { width: percent(42), ..column(6.0) }).with_children(|buttons| {
                spawn_power_buttons(buttons, &items, rulebook);
                spawn_action_buttons(buttons, &items, followers.iter().max(), rulebook);
            });
        });
    });
}

/// Spawns a button for each relic's use, which puts it on the relic button.
fn spawn_power_buttons(buttons: PageSpawner, items: &PlayerItems, rulebook: &Rulebook) {
    let powers = items.powers(rulebook);
    for (index, &UsablePower { id, ability, .. }) in powers.iter().enumerate() {
        let is_chosen = index == items.chosen_power(&powers);
        let name = text(format!("{}{}", ability.name, if is_chosen { ", in hand" } else { "" }), 18.0, WATER[6]);
        buttons
            .spawn((
                button_frame(is_chosen, column(0.0)),
                children![name, italic(describe_ability(ability), 15.0, QUIET)],
            ))
            .observe(move |_: On<Activated>, mut party: ResMut<Party>, mut sheets: ResMut<MenuStack>| {
                party.chosen_power = Some(id);
                sheets.clear();
            });
    }
}

/// Spawns the buttons that order any crew, open the chronicle, and drop what is cursed, held or worth least.
fn spawn_action_buttons(buttons: PageSpawner, items: &PlayerItems, is_crew_waiting: Option<bool>, rulebook: &Rulebook) {
    let mut spawn = |label: &str, value: &str| {
        let row = buttons.spawn(row(0.0)).id();
        buttons.commands().spawn((choice_button(label, value), ChildOf(row))).id()
    };
    let order =
        is_crew_waiting.map(|is_waiting| spawn(if is_waiting { "Call the crew" } else { "Tell the crew to wait" }, ""));
    let read = spawn("Read the chronicle", "");
    let mut heavy = Vec::from_iter(items.entries().filter(|(_, loot)| loot.weight > 0));
    heavy.sort_by_key(|(_, loot)| loot.drop_order());
    let drops = Vec::from_iter(heavy.into_iter().take(MOST_DROPS).map(|(item, &loot)| {
        let cursed = if loot.curse.is_some() { "cursed, " } else { "" };
        (
            spawn(&format!("Drop {}", loot.name(rulebook)), &format!("{cursed}{} gold, {} lb", loot.gold, loot.weight)),
            item,
            loot,
        )
    }));
    let mut commands = buttons.commands();
    if let Some(order) = order {
        commands.entity(order).observe(
            |_: On<Activated>, mut input: Single<&mut ActorInput, With<Player>>, mut sheets: ResMut<MenuStack>| {
                input.press(ActorAction::Order);
                sheets.clear();
            },
        );
    }
    commands.entity(read).observe(|_: On<Activated>, mut commands: Commands, mut sheets: ResMut<MenuStack>| {
        commands.set_state(DiveView::Chronicle);
        sheets.clear();
    });
    for (button, item, loot) in drops {
        commands.entity(button).observe(
            move |_: On<Activated>, mut commands: Commands, mut sheets: ResMut<MenuStack>| {
                commands.run_system_cached_with(drop_item, (item, loot));
                sheets.set_changed();
            },
        );
    }
}
