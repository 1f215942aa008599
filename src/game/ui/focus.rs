//! Moves Bevy's [`InputFocus`] through the uppermost menu, by keys or pad.

use bevy::input::keyboard::Key;
use bevy::input_focus::directional_navigation::{AutoNavigationConfig, FocusableArea};
use bevy::input_focus::navigator::find_best_candidate;
use bevy::input_focus::{FocusCause, InputFocus};
use bevy::math::CompassOctant;
use bevy::prelude::*;

use super::focusable::Focusable;
use super::{Activated, ButtonAction, Overlay};
use crate::game::audio::PlaySound;
use crate::game::input::{InputCapture, InputSet, MenuNavigation, RequestedActions};
use crate::game::input_action::InputAction;
use crate::game::platform::TextField;

/// Marks the root of a group of buttons that keys and the gamepad can move through.
/// While it is the uppermost visible one, it holds the focus and the game gets only its buttons' actions.
#[derive(Component, Default)]
pub struct Menu {
    /// The visible menu with the highest layer has the focus.
    pub layer: i32,
    /// Shortcuts that work with no button.
    pub also: &'static [InputAction],
    /// Whether it takes in every button on the screen, and not only its own.
    pub is_everywhere: bool,
}

/// Which menu has the focus, and where within it the focus is.
#[derive(Resource, Default)]
pub struct MenuFocus {
    /// The menu, and where its focus is. A menu that is built afresh keeps its focus by place.
    menu: Option<(Entity, Option<Vec2>)>,

    /// Whether menus ignore input, as they do while a button is being rebound.
    pub is_deaf: bool,
}

impl MenuFocus {
    /// Sends the focus back to the menu's main button.
    pub fn reset(&mut self, input_focus: &mut InputFocus) {
        self.menu = self.menu.map(|(menu, _)| (menu, None));
        input_focus.clear();
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MenuFocus>()
        .add_systems(PreUpdate, (navigate_menu, scroll_to_focus).chain().in_set(InputSet::Menus));
    app.add_systems(Last, |mut capture: ResMut<InputCapture>, overlays: Query<(), With<Overlay>>| {
        capture.by_overlay = !overlays.is_empty()
    });
}

/// The button that a push moves the focus to: one in line with `from` if there is any, or else any on that side.
fn next_in_direction(from: (Entity, Rect), way: Vec2, choices: &[(Entity, Rect, bool)]) -> Option<Entity> {
    let focusable = |entity: Entity, area: Rect| FocusableArea { entity, position: area.center(), size: area.size() };
    let candidates: Vec<FocusableArea> = choices.iter().map(|&(entity, area, _)| focusable(entity, area)).collect();
    let direction = CompassOctant::from(Dir2::new(way * Vec2::new(1.0, -1.0)).ok()?);
    [0.01, 0.0].into_iter().find_map(|min_alignment_factor| {
        let config = AutoNavigationConfig { min_alignment_factor, ..default() };
        find_best_candidate(&focusable(from.0, from.1), direction, &candidates, &config)
    })
}

/// A UI node's rectangle, in physical pixels.
fn node_rect(node: &ComputedNode, place: &UiGlobalTransform) -> Rect {
    Rect::from_center_size(place.translation, node.size)
}

/// Moves the focus in the uppermost menu, activates the focused button, and drops actions that the menu lacks.
fn navigate_menu(
    mut commands: Commands,
    (mut focus, mut asked, mut leaning): (ResMut<MenuFocus>, ResMut<RequestedActions>, MenuNavigation),
    menus: Query<(Entity, &Menu, &InheritedVisibility)>,
    choices: Query<(
        Entity,
        &Focusable,
        &ComputedNode,
        &UiGlobalTransform,
        &InheritedVisibility,
        Option<&ButtonAction>,
        Option<&CalculatedClip>,
    )>,
    (parents, pads, fields): (Query<&ChildOf>, Query<&Gamepad>, Query<(), With<TextField>>),
    (mut input_focus, mut capture, keys): (ResMut<InputFocus>, ResMut<InputCapture>, Res<ButtonInput<Key>>),
) {
    // In a text field, letters and the keys for left and right are its own.
    let is_in_a_field = input_focus.get().is_some_and(|entity| fields.contains(entity));
    let is_typing = keys.get_just_pressed().any(|key| matches!(key, Key::Character(_)));
    let push = leaning.just_pushed().filter(|way| !is_in_a_field || !is_typing && way.y != 0.0);
    capture.by_menu = menus.iter().any(|menu| menu.2.get());
    let Some((root, menu, _)) = menus.iter().filter(|menu| menu.2.get()).max_by_key(|menu| menu.1.layer) else {
        focus.menu = None;
        input_focus.clear();
        return;
    };
    let (mut within, mut heard) = (Vec::new(), [&[InputAction::Back, InputAction::Pause], menu.also].concat());
    for (entity, choice, node, place, _, asks, clip) in choices.iter().filter(|choice| choice.4.get()) {
        let is_in_sight = clip.is_none_or(|clip| clip.clip.contains(place.translation));
        if menu.is_everywhere && is_in_sight || parents.iter_ancestors(entity).any(|ancestor| ancestor == root) {
            within.push((entity, node_rect(node, place), choice.is_main));
            heard.extend(asks.map(|asks| asks.0));
        }
    }
    let is_on_the_pad = pads.iter().any(|pad| pad.get_just_pressed().next().is_some());
    let chooses =
        asked.contains(&InputAction::Confirm) || pads.iter().any(|pad| pad.just_pressed(GamepadButton::South));
    // A pad's buttons all have work to do in a menu, so it has no shortcuts.
    let spare = if push.is_some() || chooses { 0 } else { menu.also.len() };
    let is_a_shortcut = |action: &InputAction| !is_on_the_pad || heard[..2 + spare].contains(action);
    asked.retain(|action| {
        !focus.is_deaf && *action != InputAction::Confirm && heard.contains(action) && is_a_shortcut(action)
    });

    let was_at = focus.menu.filter(|(last, _)| *last == root).and_then(|(_, at)| at);
    let cost = |&&(_, area, is_main): &&(Entity, Rect, bool)| {
        let reading_order = area.min.y * 10.0 + area.min.x - 1e6 * f32::from(is_main);
        was_at.map_or(reading_order, |at| area.center().distance(at))
    };
    let kept = within.iter().find(|choice| Some(choice.0) == input_focus.get());
    let mut now = kept.or_else(|| within.iter().min_by(|a, b| cost(a).total_cmp(&cost(b))));
    if let (Some(&(entity, from, _)), false) = (now, focus.is_deaf) {
        if chooses {
            commands.trigger(Activated(entity));
        } else if let Some(next) = push.and_then(|way| next_in_direction((entity, from), way, &within)) {
            commands.trigger(PlaySound::new("point"));
            now = within.iter().find(|choice| choice.0 == next);
        }
    }
    match now {
        Some(choice) if input_focus.get() != Some(choice.0) => input_focus.set(choice.0, FocusCause::Navigated),
        Some(_) => {}
        None => input_focus.clear(),
    }
    focus.menu = Some((root, now.map(|choice| choice.1.center()).or(was_at)));
}

/// Scrolls an overlay so that its newly focused button is in view.
fn scroll_to_focus(
    focus: Res<InputFocus>,
    (nodes, parents): (Query<(&ComputedNode, &UiGlobalTransform)>, Query<&ChildOf>),
    mut overlays: Query<(&mut ScrollPosition, &ComputedNode), With<Overlay>>,
    mut last: Local<Option<Entity>>,
) {
    let Some(entity) = focus.get().filter(|entity| last.replace(*entity) != Some(*entity)) else { return };
    let overlay = parents.iter_ancestors(entity).find(|ancestor| overlays.contains(*ancestor));
    if let (Ok((node, place)), Some(Ok((mut scroll, window)))) =
        (nodes.get(entity), overlay.map(|it| overlays.get_mut(it)))
    {
        let wanted = node_rect(node, place).inflate(window.size.y * 0.15);
        let beyond = (wanted.max.y - window.size.y).max(0.0) + wanted.min.y.min(0.0);
        scroll.y = (window.scroll_position.y + beyond) * window.inverse_scale_factor;
    }
}
