//! What is printed on the player's keys. Bindings go by position, so this only names them.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::InputSet;
use crate::game::platform::SystemPreferences;
use crate::game::settings::Settings;

/// The keys that differ between layouts, in the order in which a layout's text lists them.
#[rustfmt::skip]
const LAYOUT_KEYS: [KeyCode; 35] = {
    use KeyCode::*;
    [
        Minus, Equal,
        KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight,
        KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote,
        KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash,
    ]
};

/// The common keyboard layouts: the language tags that suggest each, and its characters by [`LAYOUT_KEYS`].
const KNOWN_LAYOUTS: [(&[&str], &str); 5] = [
    (&["fr-ca"], "-=qwertyuiop[]asdfghjkl;'zxcvbnm,./"),
    (&["de", "fr-ch", "fr-lu"], "ß´qwertzuiopü+asdfghjklöäyxcvbnm,.-"),
    (&["fr", "nl-be"], ")=azertyuiop^$qsdfghjklmùwxcvbn,;:!"),
    (&[], "[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz"),
    (&[], "-=qwfpgjluy;[]arstdhneio'zxcvbkm,./"),
];

/// The best guess at the character printed on each of the player's keys.
#[derive(Resource)]
pub struct KeyboardLayout {
    /// The character on each key of [`LAYOUT_KEYS`].
    printed: Vec<char>,
    /// The places that the system or a press has shown in this run, and that are therefore no guess.
    certain: Vec<usize>,
}

impl KeyboardLayout {
    /// Guesses the layout from what the system says, or else from the `remembered` layout, or else from the language.
    pub fn guess(system: &SystemPreferences, remembered: &str) -> Self {
        let language = system.language.to_lowercase();
        let usual = KNOWN_LAYOUTS.iter().find(|(tags, _)| tags.iter().any(|tag| language.starts_with(tag)));
        let is_whole = remembered.chars().count() == LAYOUT_KEYS.len();
        let printed = if is_whole { remembered } else { usual.unwrap_or(&KNOWN_LAYOUTS[0]).1 };
        let mut layout = Self { printed: printed.chars().collect(), certain: Vec::new() };
        for (place, key) in LAYOUT_KEYS.iter().enumerate() {
            let told = system.printed_keys.iter().find(|(name, _)| *name == format!("{key:?}"));
            told.into_iter().for_each(|&(_, letter)| layout.learn(place, letter));
        }
        layout
    }

    /// The character printed on a key, if it is one that differs between layouts.
    pub fn printed_on(&self, key: KeyCode) -> Option<char> {
        Some(self.printed[LAYOUT_KEYS.iter().position(|each| *each == key)?])
    }

    /// Records that the key at index `place` types `letter`, and corrects the guess at the other keys.
    fn learn(&mut self, place: usize, letter: char) {
        if self.printed[place] != letter {
            // A key that has changed its letter means that the player has switched layouts.
            if self.certain.contains(&place) {
                self.certain.clear();
            }
            let layouts = KNOWN_LAYOUTS.iter().map(|(_, layout)| layout.chars().collect::<Vec<char>>());
            let agrees = |known: &Vec<char>| self.certain.iter().all(|&other| known[other] == self.printed[other]);
            let known = layouts.filter(agrees).find(|known| letter.is_ascii_alphabetic() && known[place] == letter);
            if let Some(known) = known {
                self.printed = known;
            } else if let Some(twin) = self.printed.iter().position(|other| *other == letter) {
                self.printed.swap(place, twin);
            } else {
                self.printed[place] = letter;
            }
        }
        self.certain.push(place);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, learn_layout_from_presses.in_set(InputSet::Devices));
}

/// Corrects the keyboard layout from the characters that unshifted presses type, and stores it in the settings.
fn learn_layout_from_presses(
    mut presses: MessageReader<KeyboardInput>,
    (mut layout, mut settings): (ResMut<KeyboardLayout>, ResMut<Settings>),
    held: Res<ButtonInput<KeyCode>>,
) {
    use KeyCode::{AltLeft, AltRight, ShiftLeft, ShiftRight};
    let modifiers = [ShiftLeft, ShiftRight, AltLeft, AltRight];
    let is_shifted = held.any_pressed(modifiers) || held.any_just_released(modifiers);
    for press in presses.read().filter(|press| press.state.is_pressed() && !is_shifted) {
        let Key::Character(typed) = &press.logical_key else { continue };
        let letters: Vec<char> = typed.to_lowercase().chars().collect();
        let (Some(place), &[letter]) = (LAYOUT_KEYS.iter().position(|key| *key == press.key_code), &letters[..]) else {
            continue;
        };
        if layout.printed[place] != letter {
            layout.learn(place, letter);
            settings.keyboard = layout.printed.iter().collect();
        } else if !layout.certain.contains(&place) {
            layout.certain.push(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_language_suggests_a_layout_and_the_system_overrules_it() {
        let walking_keys = |language: &str, told: &[(&str, char)]| {
            let printed_keys = told.iter().map(|&(key, letter)| (key.into(), letter)).collect();
            let layout =
                KeyboardLayout::guess(&SystemPreferences { language: language.into(), printed_keys, ..default() }, "");
            String::from_iter([KeyCode::KeyW, KeyCode::KeyA].map(|key| layout.printed_on(key).unwrap()))
        };
        assert_eq!(["en-GB", "fr-FR", "fr-CA"].map(|language| walking_keys(language, &[])), ["wa", "zq", "wa"]);
        assert_eq!(walking_keys("fr-FR", &[("KeyQ", 'q')]), "wa");
    }

    proptest! {
        #![proptest_config(crate::testing::proptest_cases(64))]

        #[test]
        fn no_two_keys_ever_read_the_same(presses in prop::collection::vec((0..35_usize, prop::char::range('a', 'z')), 0..20)) {
            let mut layout = KeyboardLayout::guess(&default(), "");
            for (place, letter) in presses {
                layout.learn(place, letter);
                prop_assert_eq!((layout.printed[place], BTreeSet::from_iter(&layout.printed).len()), (letter, 35));
            }
        }
    }
}
