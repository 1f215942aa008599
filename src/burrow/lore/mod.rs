//! Queries on the history so far: a spider's life, the line of Queens, a room's or a treasure's past.

mod life;
mod monsters;
mod odds;
mod places;
mod reigns;

pub use life::Biography;
pub use monsters::{describe_holders, describe_strength, monster_history};
pub use odds::ChallengeOdds;
pub use places::{
    SEAGOING_RELICS, chain_of_owners, creation_entry, departure_of, room_history, tokens_in_words, treasure_history,
    treasure_maker, treasure_owner, treasures_by_renown,
};
pub use reigns::{describe_last_queens_fate, reigns};

/// The index of a history entry, and a few words that describe it.
pub type HistoryNote = (usize, String);
