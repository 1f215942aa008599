//! The real app with no window, played through the same events that a window would send it.

mod keeping;
mod keys;
mod pad;
mod player;
mod touch;
