//! The Leviathan's own damage sources, and the display name of every damage source.

use crate::action::clock::Clock;
use crate::action::combat::hazards::{FloorHazard, HazardTraits};
use crate::action::outcome::DamageSource;
use crate::content::{HazardDef, HazardId, HazardKind, HazardRules, Rulebook};
use bevy::prelude::*;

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
    /// Damage from flesh that clenches.
    pub const CONVULSION: Self = Self("convulsion");
    /// Damage from a jet of flame or an explosion.
    pub const FIRE: Self = Self("fire");
    /// Damage from a jet of sea water or mucus.
    pub const JET: Self = Self("jet");
    /// Damage from breathing gas.
    pub const GAS: Self = Self("gas");
    /// Damage from the beast's bite, on the swim up.
    pub const JAWS: Self = Self("jaws");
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
            Self::CONVULSION => "a convulsion",
            Self::JET => "a jet",
            Self::JAWS => "the beast’s jaws",
            Self::TRAP => "a trap",
            Self::KEG => "a keg",
            Self::SLAM => "the wall",
            Self::HARPOON => "a harpoon",
            _ => self.species(rulebook).map_or(self.0, |species| &rulebook.bestiary[&species].name),
        }
    }
}

impl FloorHazard {
    /// The rulebook's hazard of this key, marked from `now`.
    pub fn from_id(id: HazardId, rulebook: &Rulebook, now: Clock) -> Self {
        let HazardDef { kind, damage, radius, warning, .. } = rulebook.hazards[&id];
        let cause = match kind {
            HazardKind::Ichor => DamageSource::ICHOR,
            HazardKind::Flame => DamageSource::FIRE,
            HazardKind::Acid => DamageSource::ACID,
            HazardKind::Convulsion => DamageSource::CONVULSION,
            HazardKind::Trap => DamageSource::TRAP,
            HazardKind::Jet => DamageSource::JET,
        };
        let traits =
            HazardTraits { knocks_down: kind == HazardKind::Jet, poisons: kind == HazardKind::Trap, ..default() };
        Self::new(cause, HazardRules { damage, radius, warning }, now).with_traits(traits)
    }

    /// Returns the hazard, made to spare the creatures that are at home in its site.
    pub fn sparing_natives(self) -> Self {
        self.with_traits(HazardTraits { spares_natives: true, ..self.traits })
    }

    /// Returns the hazard, made to hit dormant creatures too.
    pub fn hitting_sleepers(self) -> Self {
        self.with_traits(HazardTraits { hits_sleepers: true, ..self.traits })
    }
}
