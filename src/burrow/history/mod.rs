//! The record of all that has happened in a burrow.

mod abridged;
pub mod annals;
