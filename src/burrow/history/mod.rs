//! The record of all that has happened in a burrow.

mod delta_encoding;
pub mod record;
