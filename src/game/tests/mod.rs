//! Tests of the real app with no window, played through the same events that a window would send it.

mod builds;
mod chaos;
mod keys;
mod labels;
mod old_saves;
mod pad;
mod patron;
mod player;
mod saving;
mod screens;
mod seed_field;
mod terrain;
mod touch;
mod voyage;
