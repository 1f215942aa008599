//! Checks that a window can be opened.

use super::error::CliError;

/// Fails on Linux if there is no X11 display. Without one, opening the window would panic.
pub fn require_display() -> Result<(), CliError> {
    #[cfg(target_os = "linux")]
    x11rb::connect(None).map_err(|_| CliError::NoWindow("there is no X11 or XWayland display"))?;
    Ok(())
}
