//! Buttons. Clicking one asks for the same [`Action`] as its key does.

use bevy::picking::hover::Hovered;
use bevy::prelude::*;

use super::{BRIGHT, GOLD, PLAIN, PLATE, QUIET, colour, icon, italic, row, text};
use crate::art::icons::Icon;
use crate::art::palette::{DUSK, EARTH};
use crate::game::input::{Action, Asked};

/// It lights up under the pointer, and stands out if it is the main one or is switched on.
#[derive(Component)]
#[require(Hovered, BackgroundColor, BorderColor)]
struct Pressable(bool);

#[derive(Component)]
pub struct Asks(pub Action);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(click).add_systems(PostUpdate, highlight);
}

/// `key` is shown beside the label.
pub fn button(label: &str, key: &str, action: Action) -> impl Bundle + use<> {
    let rgb = if action == Action::Confirm { BRIGHT } else { PLAIN };
    let frame =
        pressable(action == Action::Confirm, Node { justify_content: JustifyContent::SpaceBetween, ..row(14.0) });
    (Asks(action), frame, children![text(label.to_owned(), 20.0, rgb), italic(key.to_owned(), 15.0, GOLD)])
}

/// A button's frame, for any contents.
pub fn pressable(is_main: bool, node: Node) -> impl Bundle {
    let padding = UiRect::axes(px(16), px(7));
    (Pressable(is_main), Node { padding, border: UiRect::all(px(1)), border_radius: BorderRadius::all(px(5)), ..node })
}

/// A small button. Give it [`Asks`], or an observer of its own.
pub fn chip(label: &str, is_on: bool) -> impl Bundle + use<> {
    let node = Node {
        padding: UiRect::axes(px(7), px(1)),
        border: UiRect::all(px(1)),
        border_radius: BorderRadius::all(px(9)),
        flex_shrink: 0.0,
        ..default()
    };
    (Pressable(is_on), node, children![text(label.to_owned(), 14.0, if is_on { BRIGHT } else { QUIET })])
}

pub fn round_button(picture: Icon, is_on: bool, action: Action) -> impl Bundle {
    let node = Node {
        width: px(34),
        height: px(34),
        border: UiRect::all(px(1)),
        border_radius: BorderRadius::MAX,
        flex_shrink: 0.0,
        justify_content: JustifyContent::Center,
        ..row(0.0)
    };
    (Asks(action), Pressable(is_on), node, children![icon(picture)])
}

/// A key, and what it does.
pub fn hint(key: &str, does: &str) -> impl Bundle + use<> {
    (row(5.0), Pickable::IGNORE, children![text(key.to_owned(), 15.0, GOLD), italic(does.to_owned(), 15.0, QUIET)])
}

fn click(click: On<Pointer<Click>>, buttons: Query<&Asks>, mut asked: ResMut<Asked>) {
    if let Ok(button) = buttons.get(click.entity)
        && click.button == PointerButton::Primary
    {
        asked.push(button.0);
    }
}

fn highlight(mut buttons: Query<(&Pressable, &Hovered, &mut BackgroundColor, &mut BorderColor), Changed<Hovered>>) {
    for (&Pressable(is_main), hovered, mut background, mut border) in &mut buttons {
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
