//! Moving through a menu by keys or pad. The focus goes to whatever lies nearest in the direction pushed.

use bevy::prelude::*;

use super::{Asks, Chosen, Overlay};
use crate::game::input::{Action, Asked, Leaning, Listening};
use crate::game::sound::Cue;

/// While it is the uppermost that shows, the focus moves within it and the game hears only what its buttons ask.
#[derive(Component, Default)]
pub struct Menu {
    pub layer: i32,
    /// Shortcuts that work with no button.
    pub also: &'static [Action],
    /// It takes in every button on the screen, and not only its own.
    pub is_everywhere: bool,
}

/// It can be clicked, tapped or focused, and is then [`Chosen`].
#[derive(Component, Default)]
pub struct Choosable {
    pub is_main: bool,
}

#[derive(Resource, Default)]
pub struct Focus {
    /// The menu, and where its focus is. A menu that is built afresh keeps its focus by place.
    menu: Option<(Entity, Option<Vec2>)>,
    pub on: Option<Entity>,
    /// Menus are deaf while a button is being rebound.
    pub is_deaf: bool,
}

impl Focus {
    pub fn is_in_a_menu(&self) -> bool {
        self.menu.is_some()
    }

    /// Goes back to the menu's main button.
    pub fn start_over(&mut self) {
        (self.menu, self.on) = (self.menu.map(|(menu, _)| (menu, None)), None);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>().add_systems(PreUpdate, (navigate, scroll_to_it).chain().in_set(Listening::Menus));
}

fn area(node: &ComputedNode, place: &UiGlobalTransform) -> Rect {
    Rect::from_center_size(place.translation, node.size)
}

fn navigate(
    mut commands: Commands,
    (mut focus, mut asked, mut leaning): (ResMut<Focus>, ResMut<Asked>, Leaning),
    menus: Query<(Entity, &Menu, &InheritedVisibility)>,
    choices: Query<(
        Entity,
        &Choosable,
        &ComputedNode,
        &UiGlobalTransform,
        &InheritedVisibility,
        Option<&Asks>,
        Option<&CalculatedClip>,
    )>,
    (parents, pads): (Query<&ChildOf>, Query<&Gamepad>),
) {
    let push = leaning.push();
    let Some((root, menu, _)) = menus.iter().filter(|menu| menu.2.get()).max_by_key(|menu| menu.1.layer) else {
        (focus.menu, focus.on) = (None, None);
        return;
    };
    let (mut within, mut heard) = (Vec::new(), [&[Action::Back, Action::Pause], menu.also].concat());
    for (entity, choice, node, place, _, asks, clip) in choices.iter().filter(|choice| choice.4.get()) {
        let is_in_sight = clip.is_none_or(|clip| clip.clip.contains(place.translation));
        if menu.is_everywhere && is_in_sight || parents.iter_ancestors(entity).any(|ancestor| ancestor == root) {
            within.push((entity, area(node, place), choice.is_main));
            heard.extend(asks.map(|asks| asks.0));
        }
    }
    let is_on_the_pad = pads.iter().any(|pad| pad.get_just_pressed().next().is_some());
    let chooses = asked.contains(&Action::Confirm) || pads.iter().any(|pad| pad.just_pressed(GamepadButton::South));
    // A pad's buttons all have work to do in a menu, so it has no shortcuts.
    let spare = if push.is_some() || chooses { 0 } else { menu.also.len() };
    let is_a_shortcut = |action: &Action| !is_on_the_pad || heard[..2 + spare].contains(action);
    asked.retain(|action| {
        !focus.is_deaf && *action != Action::Confirm && heard.contains(action) && is_a_shortcut(action)
    });

    let was_at = focus.menu.filter(|(last, _)| *last == root).and_then(|(_, at)| at);
    let least = |cost: &dyn Fn(Rect, bool) -> Option<f32>| {
        let costed = within.iter().filter_map(|choice| Some((cost(choice.1, choice.2)?, choice)));
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
    };
    let mut now = within.iter().find(|choice| Some(choice.0) == focus.on).or_else(|| {
        least(&|area, is_main| {
            let reading_order = area.min.y * 10.0 + area.min.x - 1e6 * f32::from(is_main);
            Some(was_at.map_or(reading_order, |at| area.center().distance(at)))
        })
    });
    if let (Some(&(entity, from, _)), false) = (now, focus.is_deaf) {
        if chooses {
            commands.trigger(Chosen(entity));
        } else if let Some(next) = push.and_then(|way| least(&|to, _| journey(from, to, way))) {
            commands.trigger(Cue::new("point"));
            now = Some(next);
        }
    }
    focus.on = now.map(|choice| choice.0);
    focus.menu = Some((root, now.map(|choice| choice.1.center()).or(was_at)));
}

/// What a move costs, if it is in that direction at all. Going to one side costs more than going on.
fn journey(from: Rect, to: Rect, way: Vec2) -> Option<f32> {
    let offset = to.center() - from.center();
    let gap = offset.abs() - from.half_size() - to.half_size();
    let (ahead, aside) = (gap.dot(way.abs()), gap.dot(way.perp().abs()).max(0.0));
    // A small button on a large one can be reached from it, and left for it, sideways.
    let is_nested = way.y == 0.0 && (from.contains(to.center()) || to.contains(from.center()));
    (offset.dot(way) > 0.0 && (ahead > -4.0 || is_nested))
        .then(|| ahead + 3.0 * aside + 0.05 * offset.perp_dot(way).abs())
}

fn scroll_to_it(
    focus: Res<Focus>,
    (nodes, parents): (Query<(&ComputedNode, &UiGlobalTransform)>, Query<&ChildOf>),
    mut overlays: Query<(&mut ScrollPosition, &ComputedNode), With<Overlay>>,
    mut last: Local<Option<Entity>>,
) {
    let Some(entity) = focus.on.filter(|entity| last.replace(*entity) != Some(*entity)) else { return };
    let overlay = parents.iter_ancestors(entity).find(|ancestor| overlays.contains(*ancestor));
    if let (Ok((node, place)), Some(Ok((mut scroll, window)))) =
        (nodes.get(entity), overlay.map(|it| overlays.get_mut(it)))
    {
        let wanted = area(node, place).inflate(window.size.y * 0.15);
        let beyond = (wanted.max.y - window.size.y).max(0.0) + wanted.min.y.min(0.0);
        scroll.y = (window.scroll_position.y + beyond) * window.inverse_scale_factor;
    }
}
