//! The game's content as data: the rulebook, and the definitions in it, read from `assets/rules`.

mod ages;
mod alarm;
mod attacks;
mod builds;
mod creatures;
mod difficulty;
mod effects;
mod features;
mod guardians;
pub mod house_rules;
mod legacy;
mod leviathan;
mod places;
mod play;
pub mod relics;
pub mod rulebook;
mod spiders;
mod spoils;

pub use ages::*;
pub use alarm::*;
pub use attacks::*;
pub use builds::*;
pub use creatures::*;
pub use difficulty::Difficulty;
pub use effects::*;
pub use features::*;
pub use guardians::*;
pub use legacy::*;
pub use leviathan::*;
pub use places::*;
pub use play::*;
pub use relics::RelicKind;
pub use rulebook::Rulebook;
pub use spiders::*;
pub use spoils::*;
