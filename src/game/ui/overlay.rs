//! A page over the whole window. One that is too tall for it scrolls, by wheel, drag, keys or pad.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::ui::FocusPolicy;

use super::theme::*;
use crate::art::palette::INK;
use crate::game::FrameSet;
use crate::game::input::MenuNavigation;
use crate::game::screen::ScreenScoped;

/// Units of the interface that one line of the wheel, or one push of a key, scrolls by.
const SCROLL_STEP: f32 = 60.0;
/// Pixels of a trackpad's scrolling that count as one line of a list.
const PIXELS_PER_LINE: f32 = 50.0;

/// Marks a scrollable UI layer that covers the whole window.
#[derive(Component)]
#[require(ScreenScoped, Scrollable, GlobalZIndex(10))]
pub struct Overlay;

/// Marks a node whose contents scroll up and down.
#[derive(Component, Default)]
#[require(ScrollPosition)]
pub struct Scrollable;

/// Marks the bar that shows how much of a dialog's body is in view, and holds the body's entity.
#[derive(Component)]
struct DialogScrollBar(Entity);

/// Turns scrolling into whole lines of a list, and keeps the fraction that is left over.
#[derive(Default)]
pub struct WheelSteps(f32);

impl WheelSteps {
    /// Adds a scroll event, and returns the whole lines to move by, upward.
    pub fn accumulate(&mut self, scroll: &Scroll) -> isize {
        self.0 += if scroll.unit == MouseScrollUnit::Line { scroll.y } else { scroll.y / PIXELS_PER_LINE };
        let lines = self.0.trunc();
        self.0 -= lines;
        lines as isize
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|wheel: On<Pointer<Scroll>>, mut nodes: Scrollables| {
        scroll_node(
            &mut nodes,
            wheel.entity,
            wheel.y * if wheel.unit == MouseScrollUnit::Line { SCROLL_STEP } else { 1.0 },
        );
    })
    .add_observer(|drag: On<Pointer<Drag>>, mut nodes: Scrollables, scale: Res<UiScale>| {
        scroll_node(&mut nodes, drag.entity, drag.delta.y / scale.0);
    })
    .add_systems(Update, (scroll_by_keys, update_scroll_bars).in_set(FrameSet::Paint));
}

/// A query for the scroll position and size of each [`Scrollable`] node.
type Scrollables<'w, 's> = Query<'w, 's, (&'static mut ScrollPosition, &'static ComputedNode), With<Scrollable>>;

/// Scrolls a node upward by so many interface units, within the limits of its contents.
fn scroll_node(nodes: &mut Scrollables, entity: Entity, upward: f32) {
    if let Ok((mut position, node)) = nodes.get_mut(entity) {
        let most = (node.content_size.y - node.size.y).max(0.0) * node.inverse_scale_factor;
        position.y = (position.y.clamp(0.0, most) - upward).clamp(0.0, most);
    }
}

/// Scrolls each dialog's body when up or down is pushed on the keys or the gamepad.
fn scroll_by_keys(mut leaning: MenuNavigation, bars: Query<&DialogScrollBar>, mut nodes: Scrollables) {
    if let Some(way) = leaning.just_pushed() {
        bars.iter().for_each(|bar| scroll_node(&mut nodes, bar.0, -way.y * 2.0 * SCROLL_STEP));
    }
}

/// Sizes and positions each scroll bar, and hides it if its body fits.
fn update_scroll_bars(mut bars: Query<(&DialogScrollBar, &mut Node, &mut Visibility)>, bodies: Query<&ComputedNode>) {
    for (bar, mut node, mut visibility) in &mut bars {
        let Ok(body) = bodies.get(bar.0) else { continue };
        let overflows = body.content_size.y > body.size.y + 1.0;
        visibility.set_if_neq(if overflows { Visibility::Inherited } else { Visibility::Hidden });
        let scale = body.size.y / body.content_size.y.max(1.0) * body.inverse_scale_factor;
        let (top, height) = (px(12.0 + body.scroll_position.y * scale), px(body.size.y * scale));
        if (node.top, node.height) != (top, height) {
            (node.top, node.height) = (top, height);
        }
    }
}

/// Builds an [`Overlay`], which dims the whole window and centres its children over everything else.
pub fn overlay() -> impl Bundle {
    // Unlike `Center`, this keeps the top of a tall page in reach.
    let node =
        Node { justify_content: JustifyContent::SpaceEvenly, overflow: Overflow::scroll_y(), ..centred_column(0.0) };
    // Without `Block`, a press would also reach the timeline beneath.
    (Overlay, FocusPolicy::Block, absolute([Some(0.0); 4], node), BackgroundColor(colour(INK).with_alpha(0.7)))
}

/// Builds the panel for a page of text in an [`overlay`].
pub fn page_plate(width: f32) -> impl Bundle {
    plate(Node { width: px(width), flex_shrink: 0.0, padding: UiRect::axes(px(36), px(18)), ..centred_column(11.0) })
}

/// Spawns a page in an [`overlay`] whose buttons are always in view. Its body scrolls if the window is too short.
///
/// Returns the body and then the footer, for the caller to fill.
pub fn spawn_dialog(overlay: &mut RelatedSpawnerCommands<ChildOf>, width: f32, gap: f32) -> [Entity; 2] {
    let padding = UiRect::axes(px(32), px(12));
    let node = Node { width: px(width), max_height: percent(100), padding, ..centred_column(gap) };
    let plate = overlay.spawn(plate(node)).id();
    let mut commands = overlay.commands();
    let window = Node { width: percent(100), min_height: px(0), overflow: Overflow::scroll_y(), ..column(0.0) };
    let window = commands.spawn((Scrollable, window, ChildOf(plate))).id();
    let bar =
        Node { width: px(6), border_radius: BorderRadius::MAX, ..absolute([None, None, Some(10.0), None], default()) };
    commands.spawn((DialogScrollBar(window), bar, BackgroundColor(colour(GOLD)), Visibility::Hidden, ChildOf(plate)));
    let part = || Node { width: percent(100), flex_shrink: 0.0, ..centred_column(gap) };
    [commands.spawn((part(), ChildOf(window))).id(), commands.spawn((part(), ChildOf(plate))).id()]
}

#[cfg(test)]
mod tests {
    use bevy::picking::backend::HitData;

    use super::*;

    #[test]
    fn a_trackpads_tiny_events_add_up_to_lines_and_a_wheels_notch_is_one() {
        let (mut steps, hit) = (WheelSteps::default(), HitData::new(Entity::PLACEHOLDER, 0.0, None, None));
        let mut lines = |unit, y, times| {
            let scroll = Scroll { unit, x: 9.0, y, hit: hit.clone(), phase: bevy::input::touch::TouchPhase::Moved };
            (0..times).map(|_| steps.accumulate(&scroll)).sum::<isize>()
        };
        let [line, pixel] = [MouseScrollUnit::Line, MouseScrollUnit::Pixel];
        assert_eq!(
            [lines(line, -1.0, 3), lines(line, 0.125, 16), lines(line, 0.0, 5), lines(pixel, 2.0, 60)],
            [-3, 2, 0, 2]
        );
    }
}
