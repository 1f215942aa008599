//! The dialog in which the player picks a perk for a new level. The rules stand still under it.

use bevy::prelude::*;

use super::DiveViewSystems;
use crate::action::builds::perks::{AnswerPerkChoice, PerkChoice, count_of_theme};
use crate::action::combat::experience::Experience;
use crate::action::components::Player;
use crate::action::items::enchantments::Loadouts;
use crate::action::items::inventory::PlayerItems;
use crate::content::{PerkId, Rulebook};
use crate::game::FrameSet;
use crate::game::input_action::InputAction;
use crate::game::modes::Pilot;
use crate::game::ui::{
    Activated, Announced, BRIGHT, GOLD, Menu, PLAIN, QUIET, button_frame, centred_column, centred_text, choice_button,
    heading, italic, overlay, row, spawn_dialog, text,
};
use crate::rules::despawn_all;
use crate::rules::words::{capitalised, join_with_and};

/// Real seconds for which the dialog takes no answer, so that a press meant for the fight picks nothing.
const GRACE_SECONDS: f32 = 0.6;

/// Marks the dialog, and holds the real time in seconds at which it opened.
#[derive(Component)]
struct PerkDialog(f32);

/// Makes a button give this answer.
#[derive(Component)]
struct Answers(AnswerPerkChoice);

pub(super) fn plugin(app: &mut App) {
    let is_asked = || resource_exists::<PerkChoice>.and_then(in_state(Pilot::Player));
    app.add_observer(answer_from_button).add_systems(
        Update,
        (
            despawn_all::<PerkDialog>.run_if(
                any_with_component::<PerkDialog>
                    .and_then(not(is_asked()).or_else(resource_exists_and_changed::<PerkChoice>)),
            ),
            spawn_perk_dialog.run_if(is_asked().and_then(not(any_with_component::<PerkDialog>))),
        )
            .chain()
            .in_set(DiveViewSystems)
            .in_set(FrameSet::Paint),
    );
}

/// Passes on the answer of a button that is activated once the dialog has been up for long enough.
fn answer_from_button(
    chosen: On<Activated>,
    mut commands: Commands,
    (buttons, dialog): (Query<&Answers>, Single<&PerkDialog>),
    time: Res<Time<Real>>,
) {
    if let Ok(answer) = buttons.get(chosen.0)
        && time.elapsed_secs() > dialog.0 + GRACE_SECONDS
    {
        commands.trigger(answer.0);
    }
}

/// Builds a perk's card: its theme, its name, what it does, and how near it brings that theme's mastery.
fn perk_card(id: PerkId, taken: &[PerkId], rulebook: &Rulebook) -> impl Bundle + use<> {
    let (perk, needed) = (&rulebook.perks[&id], rulebook.play.experience.mastery);
    let count = count_of_theme(taken, perk.theme, rulebook) + 1;
    let mastery = perk.theme.map(|theme| &rulebook.themes[&theme]).filter(|_| count <= needed);
    let toward = mastery.map(|it| format!("{count} of {needed} for {}: {}", it.name, it.means)).unwrap_or_default();
    let node = Node { flex_basis: px(0), flex_grow: 1.0, ..centred_column(5.0) };
    (
        button_frame(count > 1, node),
        Answers(AnswerPerkChoice::Take(id)),
        children![
            heading(perk.theme.map_or("", |theme| theme.0), 14.0, GOLD),
            text(perk.name.clone(), 27.0, BRIGHT),
            (text(format!("{}.", capitalised(&perk.means)), 19.0, PLAIN), centred_text()),
            (italic(toward, 15.0, if count == needed { GOLD } else { QUIET }), centred_text()),
        ],
    )
}

/// Spawns the dialog, with a card for each perk on offer.
fn spawn_perk_dialog(
    (player, items, loadouts): (Single<Entity, With<Player>>, PlayerItems, Loadouts),
    mut commands: Commands,
    (choice, experience, time): (Res<PerkChoice>, Res<Experience>, Res<Time<Real>>),
) {
    let (taken, rulebook) = (Vec::from_iter(loadouts.perks(*player).map(|(_, perk)| perk.id)), &*loadouts.rulebook);
    let menu = Menu { layer: 1, also: &[InputAction::Autopilot], ..default() };
    commands.spawn((PerkDialog(time.elapsed_secs()), overlay(), menu)).with_children(|overlay| {
        let [body, footer] = spawn_dialog(overlay, 1040.0, 10.0);
        overlay.commands().entity(body).with_children(|page| {
            page.spawn((
                text(format!("Level {}: choose a perk", experience.choices_made + 2), 32.0, BRIGHT),
                Announced("notice"),
            ));
            page.spawn(Node { width: percent(100), column_gap: px(14), padding: UiRect::all(px(4)), ..default() })
                .with_children(|cards| {
                    choice.0.iter().for_each(|&id| _ = cards.spawn(perk_card(id, &taken, rulebook)));
                });
        });
        overlay.commands().entity(footer).with_children(|page| {
            let names = Vec::from_iter(taken.iter().map(|id| rulebook.perks[id].name.clone()));
            if !names.is_empty() {
                page.spawn(italic(format!("You have {}.", join_with_and(&names)), 16.0, QUIET));
            }
            let price = rulebook.play.experience.reroll;
            if items.gold() >= price {
                let label = choice_button("Three others", &format!("{price} of your {} gold", items.gold()));
                page.spawn((row(0.0), children![(label, Answers(AnswerPerkChoice::Reroll))]));
            }
        });
    });
}
