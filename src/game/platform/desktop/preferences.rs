//! Asks the desktop about reduced motion, the language and the keyboard's layout.

use std::process::Command;

use crate::game::platform::types::SystemPreferences;

/// Each command that prints one of the system's settings, and how its answer ends if motion is to be reduced.
const REDUCED_MOTION_QUERIES: &[(&[&str], &str)] = if cfg!(target_os = "macos") {
    &[(&["defaults", "read", "com.apple.universalaccess", "reduceMotion"], "1")]
} else if cfg!(windows) {
    &[(&["reg", "query", r"HKCU\Control Panel\Desktop\WindowMetrics", "/v", "MinAnimate"], " 0")]
} else {
    &[
        (&["gsettings", "get", "org.gnome.desktop.interface", "enable-animations"], "false"),
        (&["kreadconfig6", "--group", "KDE", "--key", "AnimationDurationFactor"], "0"),
    ]
};

/// Reads the desktop's reduced-motion setting, language and keyboard layout.
pub fn system_preferences() -> SystemPreferences {
    SystemPreferences {
        reduced_motion: REDUCED_MOTION_QUERIES
            .iter()
            .any(|(words, ending)| command_output(words).trim_end().ends_with(ending)),
        language: sys_locale::get_locale().unwrap_or_default(),
        printed_keys: printed_keys().unwrap_or_default(),
    }
}

/// Runs a command and returns its standard output, which is empty if it is not installed.
fn command_output(words: &[&str]) -> String {
    let mut command = Command::new(words[0]);
    #[cfg(windows)]
    {
        /// The Windows process flag that keeps a console window from opening.
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    let output = command.args(&words[1..]).output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
}

/// Asks X11 which character each letter and punctuation key types, by the name of its `KeyCode`.
#[cfg(target_os = "linux")]
fn printed_keys() -> Option<Vec<(String, char)>> {
    use x11rb::protocol::xproto::ConnectionExt;

    /// Each keyboard row: the X11 keycode of its first key, and the names of its keys.
    const ROWS: [(u8, &str); 4] = [
        (20, "Minus Equal"),
        (24, "KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight"),
        (38, "KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote"),
        (52, "KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash"),
    ];
    let (display, _) = x11rb::connect(None).ok()?;
    let mapping = display.get_keyboard_mapping(20, 42).ok()?.reply().ok()?;
    let keys = ROWS.into_iter().flat_map(|(first, names)| (first..).zip(names.split(' ')));
    let printed = keys.filter_map(|(code, name)| {
        let keysym = mapping.keysyms.get(usize::from(code - 20) * usize::from(mapping.keysyms_per_keycode))?;
        // The keysyms of Latin-1 are its characters.
        Some((name.to_owned(), char::from(u8::try_from(*keysym).ok()?)))
    });
    Some(printed.collect())
}

/// Returns no key labels. Windows and macOS need unsafe calls for them, so the language and first presses decide.
#[cfg(not(target_os = "linux"))]
fn printed_keys() -> Option<Vec<(String, char)>> {
    None
}
