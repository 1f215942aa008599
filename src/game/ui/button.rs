//! Buttons. A click, a tap or Confirm activates one, and it requests the same [`InputAction`] as its key does.

use bevy::input_focus::InputFocus;
use bevy::picking::hover::Hovered;
use bevy::prelude::*;
use bevy::ui::UiSystems;

use super::focusable::{Activated, ButtonAction};
use super::overlay::Overlay;
use super::{BRIGHT, Focusable, GOLD, PLAIN, PLATE, QUIET, colour, italic, row, small_icon, text, with_key_names};
use crate::art::icons::Icon;
use crate::art::palette::{DUSK, EARTH};
use crate::game::audio::PlaySound;
use crate::game::input::{InputSet, RequestedActions, SuppressedActions};
use crate::game::input_action::{InputAction, InputDevice};
use crate::game::platform::TextField;

/// The least width and height of a touch target, in logical pixels.
const MIN_TOUCH_TARGET: f32 = 44.0;
/// Logical pixels that a press may move before it is a drag, and not a click.
const DRAG_THRESHOLD: f32 = 12.0;
/// The seconds within which a second click near the first counts as the rest of a double tap.
const DOUBLE_TAP_SECONDS: f32 = 0.45;

/// Marks a button that lights up under the pointer. The flag makes it stand out, as the main one or as switched on.
#[derive(Component)]
#[require(Hovered, BackgroundColor, BorderColor, Focusable, TouchSized)]
struct StyledButton(bool);

/// Marks a node that grows to at least [`MIN_TOUCH_TARGET`] while a touch screen is in use.
#[derive(Component, Default)]
pub struct TouchSized;

/// Where the pointer last came down, the buttons clicked but not yet activated, and the last click.
#[derive(Resource, Default)]
pub struct ClickTracker {
    pressed_at: Vec2,
    clicked: Vec<Entity>,
    last: Option<LastClick>,
}

/// The latest click on a button, kept to detect a double tap.
struct LastClick {
    at: Vec2,
    /// Seconds since, in which a long frame counts for little, because the next tap waited through it.
    age: f32,
    /// The first words on the button.
    label: Option<String>,
}

impl ClickTracker {
    /// Whether a click was with the primary button and ended near where it began.
    pub fn is_click_not_drag(&self, click: &Pointer<Click>) -> bool {
        click.button == PointerButton::Primary
            && click.pointer_location.position.distance(self.pressed_at) < DRAG_THRESHOLD
    }
}

pub(super) fn plugin(app: &mut App) {
    let choose = |mut commands: Commands, mut clicks: ResMut<ClickTracker>, time: Res<Time<Real>>| {
        clicks.last.iter_mut().for_each(|last| last.age += time.delta_secs().min(0.1));
        clicks.clicked.drain(..).for_each(|entity| commands.trigger(Activated(entity)));
    };
    app.init_resource::<ClickTracker>()
        .add_observer(|press: On<Pointer<Press>>, mut clicks: ResMut<ClickTracker>| {
            clicks.pressed_at = press.pointer_location.position;
        })
        .add_observer(record_click)
        .add_observer(request_button_action)
        .add_systems(PreUpdate, suppress_attacks_over_ui.after(InputSet::Devices).before(InputSet::Menus))
        .add_systems(PreUpdate, choose.after(InputSet::Menus).before(InputSet::Play))
        .add_systems(
            PostUpdate,
            (highlight_buttons, outline_focused_button, enforce_touch_size).before(UiSystems::Prepare),
        );
}

/// Builds a button that requests an action, with its key beside the label. The `Confirm` one is its menu's main button.
pub fn button(label: &str, action: InputAction) -> impl Bundle + use<> {
    let is_main = action == InputAction::Confirm;
    let frame = button_frame(is_main, Node { justify_content: JustifyContent::SpaceBetween, ..row(14.0) });
    let shortcut = with_key_names(italic(format!("{{{action:?}?}}"), 15.0, GOLD));
    (
        ButtonAction(action),
        Focusable { is_main },
        frame,
        children![text(label.to_owned(), 20.0, if is_main { BRIGHT } else { PLAIN }), shortcut],
    )
}

/// Builds a button with no key, and a value beside its label. The caller adds an observer or a component to act on it.
pub fn choice_button(label: &str, value: &str) -> impl Bundle + use<> {
    let spread = if value.is_empty() { JustifyContent::Center } else { JustifyContent::SpaceBetween };
    let frame = button_frame(
        false,
        Node { justify_content: spread, flex_grow: 1.0, ..row(if value.is_empty() { 0.0 } else { 14.0 }) },
    );
    (frame, children![text(label.to_owned(), 18.0, PLAIN), italic(value.to_owned(), 17.0, GOLD)])
}

/// Builds a button's frame, for any contents.
pub fn button_frame(is_main: bool, node: Node) -> impl Bundle {
    let padding = UiRect::axes(px(16), px(7));
    (
        StyledButton(is_main),
        Node { padding, border: UiRect::all(px(1)), border_radius: BorderRadius::all(px(5)), ..node },
    )
}

/// Builds the small rounded frame of a [`chip`].
fn chip_frame(is_on: bool) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(px(7), px(1)),
        // One that is on is underlined, and not only coloured.
        border: UiRect { bottom: px(if is_on { 3 } else { 1 }), ..UiRect::all(px(1)) },
        border_radius: BorderRadius::all(px(9)),
        flex_shrink: 0.0,
        justify_content: JustifyContent::Center,
        ..row(0.0)
    };
    (StyledButton(is_on), node)
}

/// Builds a small rounded button. Give it a [`ButtonAction`], or an observer of [`Activated`].
pub fn chip(label: &str, is_on: bool) -> impl Bundle + use<> {
    (chip_frame(is_on), children![text(label.to_owned(), 14.0, if is_on { BRIGHT } else { QUIET })])
}

/// Builds a [`chip`] that requests an action, and names its key after the label.
pub fn key_chip(label: &str, is_on: bool, action: InputAction) -> impl Bundle + use<> {
    let label = with_key_names(text(format!("{label} ({{{action:?}?}})"), 14.0, if is_on { BRIGHT } else { QUIET }));
    (chip_frame(is_on), ButtonAction(action), children![label])
}

/// Builds a round button that shows an icon and requests an action.
pub fn round_button(picture: Icon, is_on: bool, action: InputAction) -> impl Bundle {
    let node = Node {
        width: px(34),
        height: px(34),
        border: UiRect::all(px(if is_on { 3 } else { 1 })),
        border_radius: BorderRadius::MAX,
        flex_shrink: 0.0,
        justify_content: JustifyContent::Center,
        ..row(0.0)
    };
    (ButtonAction(action), StyledButton(is_on), node, children![small_icon(picture)])
}

/// Builds a row of text that names an action's key or button, and says what it does.
pub fn control_hint(action: InputAction, does: &str) -> impl Bundle + use<> {
    let key = with_key_names(text(format!("{{{action:?}}}"), 15.0, GOLD));
    (row(5.0), Pickable::IGNORE, children![key, italic(does.to_owned(), 15.0, QUIET)])
}

/// Queues a clicked button for activation, unless the click was a drag or the stray half of a double tap.
fn record_click(
    mut click: On<Pointer<Click>>,
    choices: Query<(), (With<Focusable>, Without<TextField>)>,
    (children, texts): (Query<&Children>, Query<&Text>),
    mut clicks: ResMut<ClickTracker>,
) {
    if choices.contains(click.entity) && clicks.is_click_not_drag(&click) {
        click.propagate(false);
        let label = texts.iter_many(children.iter_descendants(click.entity)).next().map(|text| text.0.clone());
        let at = click.pointer_location.position;
        // A double tap may press one button twice, but not the button that has just taken its place.
        let is_stray = |last: &LastClick| {
            last.age < DOUBLE_TAP_SECONDS && last.at.distance(at) < MIN_TOUCH_TARGET / 2.0 && last.label != label
        };
        if !clicks.last.as_ref().is_some_and(is_stray) {
            clicks.last = Some(LastClick { at, age: 0.0, label });
            clicks.clicked.push(click.entity);
        }
    }
}

/// Keeps a mouse press on the interface from also counting as an attack, for as long as it is held.
fn suppress_attacks_over_ui(
    (buttons, overlays): (Query<&Hovered, With<StyledButton>>, Query<(), With<Overlay>>),
    (mouse, mut asked, mut suppressed): (
        Res<ButtonInput<MouseButton>>,
        ResMut<RequestedActions>,
        ResMut<SuppressedActions>,
    ),
) {
    let is_on_the_interface = !overlays.is_empty() || buttons.iter().any(|hovered| hovered.0);
    for (button, action) in [(MouseButton::Left, InputAction::Thrust), (MouseButton::Right, InputAction::Throw)] {
        if mouse.just_pressed(button) && is_on_the_interface {
            asked.retain(|asked| *asked != action);
            suppressed.0.push(action);
        } else if !mouse.pressed(button) {
            suppressed.0.retain(|suppressed| *suppressed != action);
        }
    }
}

/// Requests an activated button's action, if it has one, and plays the button sound.
fn request_button_action(
    chosen: On<Activated>,
    mut commands: Commands,
    buttons: Query<&ButtonAction>,
    mut asked: ResMut<RequestedActions>,
) {
    asked.extend(buttons.get(chosen.0).map(|button| button.0));
    commands.trigger(PlaySound::new("choose"));
}

/// Recolours a button when the pointer enters or leaves it.
fn highlight_buttons(
    mut buttons: Query<(&StyledButton, &Hovered, &mut BackgroundColor, &mut BorderColor), Changed<Hovered>>,
) {
    for (&StyledButton(is_main), hovered, mut background, mut border) in &mut buttons {
        background.0 = colour(if hovered.0 {
            DUSK[4]
        } else if is_main {
            EARTH[1]
        } else {
            PLATE
        });
        *border = BorderColor::all(colour(if hovered.0 || is_main { GOLD } else { EARTH[4] }));
    }
}

/// Outlines the focused button, except on a touch screen.
fn outline_focused_button(
    mut commands: Commands,
    focus: Res<InputFocus>,
    device: Res<InputDevice>,
    mut ringed: Local<Option<Entity>>,
) {
    let wanted = focus.get().filter(|_| *device != InputDevice::Touch);
    if wanted != *ringed {
        if let Some(Ok(mut last)) = std::mem::replace(&mut *ringed, wanted).map(|last| commands.get_entity(last)) {
            last.try_remove::<Outline>();
        }
        if let Some(Ok(mut next)) = wanted.map(|next| commands.get_entity(next)) {
            next.try_insert(Outline::new(px(2), px(1), colour(BRIGHT)));
        }
    }
}

/// Gives each [`TouchSized`] node a minimum size on a touch screen, and none otherwise.
fn enforce_touch_size(mut nodes: Query<&mut Node, With<TouchSized>>, device: Res<InputDevice>, scale: Res<UiScale>) {
    let least = if *device == InputDevice::Touch { px((MIN_TOUCH_TARGET / scale.0).ceil()) } else { Val::Auto };
    for mut node in nodes.iter_mut().filter(|node| node.min_height != least) {
        (node.min_width, node.min_height) = (least, least);
    }
}
