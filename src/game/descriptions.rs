//! Words abilities, powers and arms for the player, with their dice for those who ask.

use bevy::prelude::*;

use crate::action::site::FEET_PER_TILE;
use crate::content::{AbilityDef, ArmDef, Enchantment, RelicKind, Rulebook, Weapon};
use crate::leviathan::Anatomy;
use crate::leviathan::bequest::Haunting;
use crate::leviathan::placed_bequest::{PlacedBequest, PlacedRelic};
use crate::leviathan::trade::describe_rewards;
use crate::rules::words::join_with_and;

/// An ability's effect and what it takes: "stun every foe near you (1 breath)".
pub fn describe_ability(ability: &AbilityDef) -> String {
    match ability.costs {
        0 => ability.means.clone(),
        breath => format!("{} ({breath} breath)", ability.means),
    }
}

/// What a power does by itself, and then, after `separator`, what it does on its button.
pub fn describe_power(power: &Enchantment, separator: &str) -> String {
    let on_a_button = power.ability.as_ref().map(|it| format!("{separator}{}: {}", it.name, describe_ability(it)));
    format!("{}{}", power.means, on_a_button.unwrap_or_default())
}

/// A relic's name for its power, and what that does.
pub fn describe_relic_power(relic: RelicKind, separator: &str, rulebook: &Rulebook) -> String {
    let (_, power) = rulebook.power_of(relic);
    format!("{}: {}", power.name, describe_power(power, separator))
}

/// How a relic reached the sea, and where it is said to lie.
pub fn describe_rumour(placed: &PlacedRelic, anatomy: &Anatomy) -> String {
    format!("{} Rumour puts it in {}.", placed.relic.voyage, anatomy.describe_organ(placed.organ))
}

/// A line each for the shade, the favourite and every boon.
pub fn describe_haunting(bequest: &PlacedBequest, rulebook: &Rulebook) -> Vec<String> {
    let Haunting { shade, favourite, boons } = &bequest.haunting;
    let first = bequest.relics[0].relic.make;
    let shade = shade.iter().map(|it| format!("The shade of {} guards {first}. {}", it.who.full_name, it.weakness.1));
    let favourite =
        favourite.iter().map(|her| format!("{}, your favourite, {}.", her.who.name, her.describe_help(rulebook)));
    let boons = boons.iter().map(|(cause, rewards)| format!("{cause}: you dive with {}.", describe_rewards(rewards)));
    shade.chain(favourite).chain(boons).collect()
}

/// An arm's tabletop figures.
pub fn describe_dice(arm: &ArmDef, rulebook: &Rulebook) -> String {
    arm.armour.map_or_else(
        || {
            let Weapon { damage, reach, recovery, .. } = arm.weapon.unwrap_or(rulebook.play.harpoon.thrust);
            format!("{damage} every {recovery} s, {:.0} ft", reach * FEET_PER_TILE)
        },
        |armour| format!("{:+} Def", armour.def),
    )
}

/// How an arm differs from the one that it would replace: "harder, slower and longer than yours".
pub fn compare_arms(found: &ArmDef, held: &ArmDef, rulebook: &Rulebook) -> String {
    let figures = |arm: &ArmDef| match arm.armour {
        Some(armour) => vec![(armour.def as f32, "tougher", "thinner"), (armour.dodge, "nimbler", "clumsier")],
        None => {
            let Weapon { damage, reach, recovery, .. } = arm.weapon.unwrap_or(rulebook.play.harpoon.thrust);
            vec![
                ((damage.min_total() + damage.max_total()) as f32, "harder", "softer"),
                (recovery, "slower", "quicker"),
                (reach, "longer", "shorter"),
            ]
        }
    };
    let differences = figures(found)
        .into_iter()
        .zip(figures(held))
        .filter(|((new, ..), (old, ..))| (new - old).abs() > 0.1 * old.abs())
        .map(|((new, more, less), (old, ..))| if new > old { more } else { less }.to_owned());
    match Vec::from_iter(differences) {
        words if words.is_empty() => "much like yours".into(),
        words => format!("{} than yours", join_with_and(&words)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::ArmId;

    #[test]
    fn a_find_is_compared_with_what_is_held() {
        let rulebook = Rulebook::standard();
        let compare = |found, held| compare_arms(rulebook.arm(ArmId(found)), rulebook.arm(ArmId(held)), rulebook);
        assert_eq!(compare("blunderbuss", "harpoon"), "harder, slower and longer than yours");
        assert_eq!(compare("sharkskin_coat", "breastplate"), "thinner and nimbler than yours");
        assert_eq!(compare("cutlass", "cutlass"), "much like yours");
    }
}
