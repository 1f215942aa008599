//! The message by which abilities and perks report to the display.

use bevy::prelude::*;

use crate::content::{PerkId, PowerId, ThemeId};

/// Reports that the player has used an ability or taken a perk.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum BuildMessage {
    SkillUsed,
    PowerUsed(PowerId),
    /// An ability was asked for that takes more breath than is left.
    TooShortOfBreath,
    PerkTaken(PerkId),
    Mastered(ThemeId),
}
