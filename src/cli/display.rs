//! Checks that a window can be opened.

use super::error::Error;

/// Fails on Linux if there is no X11 display. Without one, opening the window would panic.
pub fn check_for_a_display() -> Result<(), Error> {
    #[cfg(target_os = "linux")]
    x11rb::connect(None).map_err(|_| Error::NoWindow("there is no X11 or XWayland display"))?;
    Ok(())
}
