//! Queries on the history so far: a spider's life, the line of Queens, a room's or a treasure's past.

mod life;
mod monsters;
mod odds;
mod places;
mod reigns;

pub use life::Biography;
pub use monsters::monster_history;
pub use odds::ChallengeOdds;
pub use places::{
    chain_of_owners, creation_entry, room_history, tokens_in_words, treasure_history, treasure_maker, treasure_owner,
};
pub use reigns::reigns;

/// The index of a history entry, and a few words that describe it.
pub type HistoryNote = (usize, String);
