//! Queries on the history so far: a spider's life, the line of Queens, a room's or a treasure's past.

mod life;
mod monsters;
mod odds;
mod places;
mod reigns;

pub use life::Life;
pub use monsters::monster_history;
pub use odds::Odds;
pub use places::{chain_of_owners, maker, making, owner, room_history, tokens_in_words, treasure_history};
pub use reigns::reigns;

/// The index of a history entry, and a few words that describe it.
pub type Note = (usize, String);
