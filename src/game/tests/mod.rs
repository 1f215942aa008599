//! Tests of the real app with no window, played through the same events that a window would send it.

mod chaos;
mod keys;
mod old_saves;
mod pad;
mod player;
mod saving;
mod screens;
mod seed_field;
mod touch;
