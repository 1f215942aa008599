//! Worlds as files. The JSON fields are a promise: more may be added, and none may change.

pub mod autoplay;
pub mod burrow;
pub mod leviathan;
