//! The ways in which the beast itself does damage, and what each source of damage is called.

use crate::action::outcome::Cause;
use crate::content::Rulebook;

impl Cause {
    pub const ACID: Self = Self("acid");
    pub const TONGUE: Self = Self("tongue");
    pub const ICHOR: Self = Self("ichor");
    pub const FLAME: Self = Self("flame");
    pub const YOLK: Self = Self("yolk");
    pub const PULSE: Self = Self("pulse");
    pub const DEBRIS: Self = Self("debris");
    pub const TRAP: Self = Self("trap");

    /// Its name for the player, as in "3, by acid".
    pub fn name(self, rulebook: &Rulebook) -> &str {
        match self {
            Self::DROWNED | Self::DROWNED_AT_SEA => "drowning",
            Self::TONGUE => "the tongue",
            Self::FLAME => "a gout of flame",
            Self::YOLK => "burning yolk",
            Self::PULSE => "the Heart’s pulse",
            Self::DEBRIS => "falling wreckage",
            Self::TRAP => "a trap",
            Self::HARPOON => "a harpoon",
            _ => self.species(rulebook).map_or(self.0, |species| &rulebook.bestiary[&species].name),
        }
    }
}
