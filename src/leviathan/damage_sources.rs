//! The Leviathan's own damage sources, and the display name of every damage source.

use crate::action::outcome::DamageSource;
use crate::content::Rulebook;

impl DamageSource {
    /// Damage from the Stomach's acid.
    pub const ACID: Self = Self("acid");
    /// Damage from the Mouth's tongue.
    pub const TONGUE: Self = Self("tongue");
    /// Damage from ichor falling in the Bowels.
    pub const ICHOR: Self = Self("ichor");
    /// Damage from a torch flaring in an Air Bladder.
    pub const FLAME: Self = Self("flame");
    /// Damage from burning yolk in an Egg Cavity.
    pub const YOLK: Self = Self("yolk");
    /// Damage from a Heart's pulse.
    pub const PULSE: Self = Self("pulse");
    /// Damage from wreckage that falls when the beast shudders.
    pub const DEBRIS: Self = Self("debris");
    /// Damage from a trapped treasure.
    pub const TRAP: Self = Self("trap");

    /// The damage source's name for the player, as in "3, by acid".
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
