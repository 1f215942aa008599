//! What can be learned from the annals so far: a spider's life, the line of Queens, a room's or a treasure's history.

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

/// A few words on one moment, with the entry that they tell of.
pub type Note = (usize, String);
