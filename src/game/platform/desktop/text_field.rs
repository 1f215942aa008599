//! Backs a [`TextField`] with Bevy's own text input, which has the clipboard and input methods.

use bevy::clipboard::Clipboard;
use bevy::input::InputSystems;
use bevy::input::keyboard::Key;
use bevy::input_focus::{FocusCause, InputDispatchPlugin, InputFocus, InputFocusSystems};
use bevy::prelude::*;
use bevy::text::{EditableText, TextEdit};
use bevy::ui_widgets::EditableTextInputPlugin;

use crate::game::platform::types::TextField;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((InputDispatchPlugin, EditableTextInputPlugin))
        .add_observer(make_editable)
        .add_systems(PreUpdate, focus_on_typing.after(InputSystems).before(InputFocusSystems::Dispatch))
        .add_systems(Last, sync_text_field);
}

/// Gives each new [`TextField`] Bevy's `EditableText`.
fn make_editable(added: On<Add, TextField>, mut commands: Commands) {
    let input = EditableText { max_characters: Some(TextField::MAX_CHARACTERS), ..default() };
    commands.entity(added.entity).insert(input);
}

/// Moves the focus to the text field when the player types, even from one of its menu's buttons.
fn focus_on_typing(field: Single<Entity, With<TextField>>, keys: Res<ButtonInput<Key>>, mut focus: ResMut<InputFocus>) {
    if keys.get_just_pressed().any(|key| matches!(key, Key::Character(_) | Key::Space | Key::Backspace)) {
        focus.set(*field, FocusCause::Navigated);
    }
}

/// Keeps each [`TextField`] and its `EditableText` holding the same text.
fn sync_text_field(mut fields: Query<(&mut TextField, &mut EditableText)>) {
    for (mut field, mut input) in &mut fields {
        let caret = if field.is_read_only { TextEdit::SelectAll } else { TextEdit::TextEnd(false) };
        if let Some(text) = field.reconcile(input.value().to_string()) {
            input.editor_mut().set_text(text);
            input.queue_edit(caret);
        }
    }
}

/// A system that puts text on the clipboard, and says whether it could.
pub fn copy_to_clipboard(In(text): In<String>, mut clipboard: ResMut<Clipboard>) -> bool {
    clipboard.set_text(text).is_ok()
}
