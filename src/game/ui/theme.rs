//! The interface's fonts and colours, and builders for text, layout nodes and panels.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::text::{LetterSpacing, RemSize};

use crate::art::palette::{BONE, DUSK, EARTH, FLESH, INK, Rgb};
use crate::art::print::FONT_FILES;
use crate::game::FrameSet;
use crate::game::input::KeyPlaceholders;
use crate::game::settings::Settings;

/// The handle of the upright serif font.
const ROMAN_FONT: Handle<Font> = uuid_handle!("0f6b3c1e-7a44-4d0b-8c57-2e9d51a6b3f0");
/// The handle of the italic serif font.
const ITALIC_FONT: Handle<Font> = uuid_handle!("a92e47d3-15c8-4f6a-b0d2-7c38e4f91a65");

/// `RemSize` at the usual text size.
pub const REM: f32 = 16.0;

/// The colour of titles and emphasised text.
pub const BRIGHT: Rgb = EARTH[8];
/// The colour of body text.
pub const PLAIN: Rgb = BONE[5];
/// The colour of secondary text.
pub const QUIET: Rgb = BONE[4];
/// The accent colour, for keys, values and highlights.
pub const GOLD: Rgb = EARTH[6];
/// The colour of warnings and errors.
pub const ALARM: Rgb = FLESH[6];
/// The colour of panel borders and dividers.
pub const TRIM: Rgb = EARTH[3];
/// The background colour of panels and buttons.
pub const PLATE: Rgb = DUSK[1];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, apply_text_size.in_set(FrameSet::Present));
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    for (handle, bytes) in [ROMAN_FONT, ITALIC_FONT].into_iter().zip(FONT_FILES) {
        fonts.insert(&handle, Font::from_bytes(bytes.to_vec())).expect("a fixed handle is always valid");
    }
}

/// Converts a palette colour to a Bevy `Color`.
pub fn colour(rgb: Rgb) -> Color {
    Srgba::from_vec3(rgb).into()
}

/// Builds the components of a text. Sizes under 30 follow the player's text size setting.
fn styled_text(face: Handle<Font>, words: String, size: f32, rgb: Rgb) -> (Text, TextFont, TextColor, Pickable) {
    // Titles are large enough already, whatever the text size.
    let size = if size < 30.0 { FontSize::Rem(size / REM) } else { FontSize::Px(size) };
    (Text(words), TextFont::from_font_size(size).with_font(face), TextColor(colour(rgb)), Pickable::IGNORE)
}

/// Builds a text in the upright font.
pub fn text<T: Into<String>>(text: T, size: f32, rgb: Rgb) -> impl Bundle + use<T> {
    styled_text(ROMAN_FONT, text.into(), size, rgb)
}

/// The font that [`text`] uses, for something that is not a `Text`.
pub fn roman_font(size: f32) -> TextFont {
    styled_text(ROMAN_FONT, String::new(), size, PLAIN).1
}

/// Builds a `TextSpan` in the upright font, to go under a [`text`].
pub fn span(text: String, size: f32, rgb: Rgb) -> impl Bundle {
    let (Text(text), font, colour, pickable) = styled_text(ROMAN_FONT, text, size, rgb);
    (TextSpan(text), font, colour, pickable)
}

/// Builds a text in the italic font.
pub fn italic<T: Into<String>>(text: T, size: f32, rgb: Rgb) -> impl Bundle + use<T> {
    styled_text(ITALIC_FONT, text.into(), size, rgb)
}

/// Makes `{Dodge}` and the like in a text become that action's button. It is only for the game's own words.
pub fn with_key_names(words: impl Bundle) -> impl Bundle {
    (words, KeyPlaceholders::default())
}

/// Builds a heading in spaced capitals.
pub fn heading(text: &str, size: f32, rgb: Rgb) -> impl Bundle + use<> {
    (styled_text(ROMAN_FONT, text.to_uppercase(), size, rgb), LetterSpacing::Px(size * 0.13))
}

/// A dark drop shadow, for text that lies straight on the picture.
pub fn text_shadow() -> TextShadow {
    TextShadow { offset: Vec2::new(1.5, 2.0), color: colour(INK) }
}

/// A layout that centres each line of a text.
pub fn centred_text() -> TextLayout {
    TextLayout::justify(Justify::Center)
}

/// A node that lays its children out left to right, `gap` apart and centred vertically.
pub fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), ..default() }
}

/// A node that stacks its children, `gap` apart.
pub fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

/// A [`column`] whose children are centred horizontally.
pub fn centred_column(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, ..column(gap) }
}

/// A [`column`] that takes the rest of its row, and wraps its text to fit.
pub fn filling_column(gap: f32) -> Node {
    Node { min_width: px(0), flex_basis: px(0), flex_grow: 1.0, ..column(gap) }
}

/// A full-width node that lays its children out in so many equal columns, `gap` apart.
pub fn grid(columns: u16, gap: f32) -> Node {
    Node {
        display: Display::Grid,
        width: percent(100),
        grid_template_columns: RepeatedGridTrack::flex(columns, 1.0),
        row_gap: px(gap),
        column_gap: px(gap),
        ..default()
    }
}

/// Positions a node absolutely, at these distances from its parent's left, top, right and bottom.
pub fn absolute([left, top, right, bottom]: [Option<f32>; 4], node: Node) -> Node {
    let side = |distance: Option<f32>| distance.map_or(Val::Auto, px);
    Node {
        position_type: PositionType::Absolute,
        left: side(left),
        top: side(top),
        right: side(right),
        bottom: side(bottom),
        ..node
    }
}

/// Builds a dark panel with a thin border, and with default padding if `node` has none.
pub fn plate(node: Node) -> impl Bundle {
    let padding = if node.padding == UiRect::ZERO { UiRect::axes(px(12), px(8)) } else { node.padding };
    (
        Node { padding, border: UiRect::all(px(1)), border_radius: BorderRadius::all(px(5)), ..node },
        BackgroundColor(colour(PLATE)),
        BorderColor::all(colour(TRIM)),
    )
}

/// Builds a thin horizontal line.
pub fn horizontal_rule(width: Val, rgb: Rgb) -> impl Bundle {
    (Node { width, height: px(1), flex_shrink: 0.0, ..default() }, BackgroundColor(colour(rgb)), Pickable::IGNORE)
}

/// Builds a line along one side of a large panel, positioned by three sides. A border would be drawn over all of it.
pub fn panel_edge(sides: [Option<f32>; 4]) -> impl Bundle {
    let line = Node { min_width: px(1), min_height: px(1), ..default() };
    (absolute(sides, line), BackgroundColor(colour(EARTH[4])), Pickable::IGNORE)
}

/// Builds a small diamond ornament.
pub fn diamond(rgb: Rgb) -> impl Bundle {
    let node = Node { width: px(6), height: px(6), flex_shrink: 0.0, ..default() };
    (node, UiTransform::from_rotation(Rot2::degrees(45.0)), BackgroundColor(colour(rgb)), Pickable::IGNORE)
}

/// Builds a progress bar that is filled by `share`, from 0 to 1.
pub fn gauge(width: f32, share: f32, rgb: Rgb) -> impl Bundle {
    (
        Node { width: px(width), height: px(5), ..default() },
        BackgroundColor(colour(DUSK[4])),
        children![(Node { width: percent(100.0 * share.clamp(0.0, 1.0)), ..default() }, BackgroundColor(colour(rgb)))],
    )
}

/// Sets `RemSize` from the text size setting. On a phone the whole interface shrinks, and its text a little less.
fn apply_text_size(mut rem: ResMut<RemSize>, settings: Res<Settings>, scale: Res<UiScale>) {
    let least = if scale.0 < 0.7 { 115 } else { 100 };
    rem.set_if_neq(RemSize(REM * settings.text_size.max(least) as f32 / 100.0));
}
