//! The materials and forms of relics, which give each its name, its picture and its power.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::Dice;

/// A relic's material and form, such as "the Chitin Bell".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RelicKind {
    pub material: RelicMaterial,
    pub form: RelicForm,
}

/// What a relic is made of.
#[derive(Serialize, Deserialize)]
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RelicMaterial {
    Moultglass, Gravesilk, Chitin, Knucklebone, Venomglass, Gossamer, Fangwrought, Marrowgold,
    Huskwax, Dewpearl, Mothwing, Antler, Eggsilk, Bileamber, Shroudlace, Carapace,
    Coral, Narwhal, Verdigris, Seaglass,
}

/// What kind of object a relic is, which decides its power.
#[derive(Serialize, Deserialize)]
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RelicForm {
    Bell, Chalice, Casket, Lantern, Orb, Censer, Flute, Harp, Drum, Eye, Mirror, Key,
    Comb, Cradle, Shuttle, Hourglass, Locket, Crown, Sceptre, Needle, Spindle, Thimble, Veil, Mask,
}

use RelicForm::*;
use RelicMaterial::*;

/// The materials of the relics that spiders make.
#[rustfmt::skip]
pub const BURROW_MATERIALS: &[RelicMaterial] = &[
    Moultglass, Gravesilk, Chitin, Knucklebone, Venomglass, Gossamer, Fangwrought, Marrowgold,
    Huskwax, Dewpearl, Mothwing, Antler, Eggsilk, Bileamber, Shroudlace, Carapace,
];
/// The materials of the relics that come from the sea.
pub const SEA_MATERIALS: &[RelicMaterial] = &[Coral, Narwhal, Verdigris, Seaglass];

/// The forms, in families. A burrow makes one of each family before it makes a second.
pub const FORM_FAMILIES: [&[RelicForm]; 10] = [
    &[Bell, Chalice, Casket],
    &[Lantern, Orb, Censer],
    &[Flute, Harp, Drum],
    &[Eye, Mirror],
    &[Key, Comb],
    &[Cradle, Shuttle],
    &[Hourglass, Locket],
    &[Crown, Sceptre],
    &[Needle, Spindle, Thimble],
    &[Veil, Mask],
];

impl RelicForm {
    /// The form's name in the rules files.
    pub fn key(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl RelicKind {
    /// Rolls a new relic. No family or material comes again until all the others have, and no name while there is
    /// another.
    pub fn roll(materials: &[RelicMaterial], earlier: &[Self], dice: &mut Dice) -> Self {
        Self::roll_among(&FORM_FAMILIES, materials, earlier, dice)
    }

    /// Rolls a new relic, as [`Self::roll`] does, from these families alone.
    pub fn roll_among(
        families: &[&[RelicForm]],
        materials: &[RelicMaterial],
        earlier: &[Self],
        dice: &mut Dice,
    ) -> Self {
        let uses = |is: &dyn Fn(&Self) -> bool| earlier.iter().filter(|each| is(each)).count();
        let forms = pick_least_used(families, |family| uses(&|each| family.contains(&each.form)), dice);
        let form = pick_least_used(forms, |form| uses(&|each| each.form == form), dice);
        let wear = |material| (uses(&|each| *each == Self { material, form }), uses(&|each| each.material == material));
        Self { material: pick_least_used(materials, wear, dice), form }
    }

    /// The relic's name, without "the".
    pub fn bare_name(self) -> String {
        format!("{:?} {:?}", self.material, self.form)
    }
}

/// Picks at random among the items that have the fewest `uses`.
fn pick_least_used<T: Copy, N: Ord + Copy>(all: &[T], uses: impl Fn(T) -> N, dice: &mut Dice) -> T {
    let least = all.iter().map(|&each| uses(each)).min();
    *dice.pick(&all.iter().copied().filter(|&each| Some(uses(each)) == least).collect::<Vec<T>>())
}

impl fmt::Display for RelicKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the {}", self.bare_name())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};

    use super::*;
    use crate::content::rulebook::Rulebook;

    #[test]
    fn ten_treasures_have_ten_powers_and_two_hundred_have_as_many_names() {
        let (mut dice, mut made) = (Dice::new(3), Vec::new());
        for _ in 0..200 {
            made.push(RelicKind::roll(BURROW_MATERIALS, &made, &mut dice));
        }
        assert_eq!(
            made[..10].iter().map(|&make| Rulebook::standard().power_of(make).0).collect::<BTreeSet<_>>().len(),
            10
        );
        assert_eq!(made.iter().map(RelicKind::to_string).collect::<HashSet<_>>().len(), 200);
    }
}
