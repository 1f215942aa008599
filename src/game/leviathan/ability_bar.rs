//! The HUD's skill and relics: what each button does, and how long until it is ready.

use bevy::prelude::*;

use super::DiveViewSystems;
use crate::action::builds::abilities::Cooldowns;
use crate::action::clock::Clock;
use crate::action::components::Player;
use crate::action::items::inventory::PlayerItems;
use crate::action::sailor::Sailor;
use crate::art::icons::Icon;
use crate::content::{RelicKind, Rulebook};
use crate::game::FrameSet;
use crate::game::input_action::InputAction;
use crate::game::ui::column;
use crate::game::ui::{
    BRIGHT, BuiltFrom, GOLD, LabelObstacle, QUIET, colour, dimmable_icon, italic, plate, row, text, with_key_names,
};

/// What the ability bar shows.
#[derive(PartialEq)]
struct AbilityBar {
    /// The skill's name, and the seconds until it is ready.
    skill: (String, u32),
    /// Each relic that has a use, with the name of that and the seconds until it is ready.
    powers: Vec<(RelicKind, String, u32)>,
    /// The index of the relic that is on the button.
    chosen: usize,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update_ability_bar.in_set(DiveViewSystems).in_set(FrameSet::Paint));
}

/// Builds the empty bar, for the HUD to place.
pub(super) fn ability_bar() -> impl Bundle {
    (
        BuiltFrom::<AbilityBar>::default(),
        LabelObstacle,
        Pickable::IGNORE,
        plate(Node { padding: UiRect::axes(px(10), px(3)), ..column(0.0) }),
    )
}

/// Builds an ability's name with its key, and its wait if it has one.
fn ability_name(action: InputAction, name: &str, wait: u32) -> impl Bundle + use<> {
    let key = with_key_names(text(format!("{{{action:?}}}"), 15.0, if wait > 0 { QUIET } else { GOLD }));
    let state = italic(if wait > 0 { format!("in {wait} s") } else { "ready".into() }, 14.0, QUIET);
    (
        row(7.0),
        Pickable::IGNORE,
        children![key, text(name.to_owned(), 17.0, if wait > 0 { QUIET } else { BRIGHT }), state],
    )
}

/// Rebuilds the bar when an ability's state changes.
fn update_ability_bar(
    node: Single<(Entity, &mut BuiltFrom<AbilityBar>)>,
    (player, items): (Single<(&Sailor, &Cooldowns), With<Player>>, PlayerItems),
    mut commands: Commands,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let ((node, mut showing), (sailor, cooldowns)) = (node.into_inner(), *player);
    let (powers, wait) = (items.powers(&rulebook), |ready: Clock| ready.since(*clock).ceil() as u32);
    let bar = AbilityBar {
        skill: (rulebook.trades[&sailor.trade].skill.name.clone(), wait(cooldowns.skill)),
        chosen: items.chosen_power(&powers),
        powers: powers.iter().map(|it| (it.relic, it.ability.name.clone(), wait(cooldowns.power(it.id)))).collect(),
    };
    showing.rebuild_if_changed(commands.entity(node), bar, |plate, bar| {
        plate.spawn(ability_name(InputAction::Skill, &bar.skill.0, bar.skill.1));
        let Some((_, name, wait)) = bar.powers.get(bar.chosen) else { return };
        plate.spawn(ability_name(InputAction::Power, name, *wait));
        if bar.powers.len() > 1 {
            plate.spawn((row(3.0), Pickable::IGNORE)).with_children(|row| {
                for (index, &(relic, _, wait)) in bar.powers.iter().enumerate() {
                    let underline =
                        Node { border: UiRect::bottom(px(if index == bar.chosen { 3 } else { 0 })), ..default() };
                    row.spawn((
                        underline,
                        BorderColor::all(colour(GOLD)),
                        children![dimmable_icon(Icon::Treasure(relic), wait > 0)],
                    ));
                }
                row.spawn(with_key_names(italic("{NextPower}: next", 14.0, QUIET)));
            });
        }
    });
}
