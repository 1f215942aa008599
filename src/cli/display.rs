//! Checks that a window can be opened.

use super::error::CliError;

/// Fails on Linux if there is neither a Wayland nor an X11 display. Without one, opening the window would panic.
pub fn require_display() -> Result<(), CliError> {
    #[cfg(target_os = "linux")]
    match std::env::var_os("WAYLAND_DISPLAY").filter(|name| !name.is_empty()) {
        // The window system takes Wayland whenever it is named.
        Some(name) => {
            let socket = dirs::runtime_dir().unwrap_or_default().join(name);
            std::os::unix::net::UnixStream::connect(socket)
                .map_err(|_| CliError::NoWindow("the display that WAYLAND_DISPLAY names does not answer"))?;
        }
        None => _ = x11rb::connect(None).map_err(|_| CliError::NoWindow("there is no Wayland or X11 display"))?,
    }
    Ok(())
}
