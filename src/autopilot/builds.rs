//! How the autopilot builds its sailor: which perks and arms it takes, and when it uses a skill or a relic.

use bevy::prelude::*;

use super::view::PilotView;
use super::{Autopilot, PerkPolicy, PilotGoal};
use crate::action::builds::perks::{AnswerPerkChoice, PerkChoice, count_of_theme};
use crate::action::components::Player;
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::enchantments::Loadouts;
use crate::action::sailor::Sailor;
use crate::content::ArmDef;
use crate::content::{AbilityDef, AirQuality, ArmId, EffectAction, PerkId, Rulebook, WeaponShape};

/// Answers the choice of perks, as its [`PerkPolicy`] says.
pub fn choose_perk(
    player: Single<(Entity, &Sailor), With<Player>>,
    mut commands: Commands,
    (mut pilot, choice, loadouts): (ResMut<Autopilot>, If<Res<PerkChoice>>, Loadouts),
) {
    let ((player, sailor), rulebook, PerkChoice(offered)) = (*player, &*loadouts.rulebook, &**choice);
    let taken: Vec<PerkId> = loadouts.perks(player).map(|(_, perk)| perk.id).collect();
    let merit = |perk: &&PerkId| {
        let def = &rulebook.perks[*perk];
        (count_of_theme(&taken, def.theme, rulebook), def.theme == Some(rulebook.trades[&sailor.trade].theme))
    };
    commands.trigger(match pilot.skills.perks {
        PerkPolicy::Themed => {
            offered.iter().max_by_key(merit).map_or(AnswerPerkChoice::Pass, |perk| AnswerPerkChoice::Take(*perk))
        }
        PerkPolicy::Random => AnswerPerkChoice::Take(*pilot.nerves.pick(offered)),
        PerkPolicy::Pass => AnswerPerkChoice::Pass,
    });
}

/// A rough worth of an arm: a weapon's damage a second, with something for its reach and its effects.
fn arm_worth(arm: &ArmDef, rulebook: &Rulebook) -> f32 {
    let extras = 1.0 + 0.3 * arm.effects.len().min(1) as f32;
    arm.armour.map_or_else(
        || {
            let weapon = arm.weapon.unwrap_or(rulebook.play.harpoon.thrust);
            let damage = (weapon.damage.min_total() + weapon.damage.max_total()) as f32 / 2.0;
            extras * damage / weapon.recovery
                * (1.0 + 0.1 * weapon.reach)
                * if weapon.shape == WeaponShape::Lane { 1.0 } else { 1.2 }
        },
        |armour| extras * (3.0 + armour.def as f32),
    )
}

/// Whether an arm on the floor is better than the one that it would replace.
pub fn is_worth_swapping(view: &PilotView, found: ArmId) -> bool {
    let found = view.rulebook.arm(found);
    let in_use = [view.stats.weapon, view.stats.armour].into_iter().flatten().map(|id| view.rulebook.arm(id));
    in_use
        .filter(|held| found.replaces(held))
        .all(|held| arm_worth(found, view.rulebook) > arm_worth(held, view.rulebook))
}

/// The way to face to use an ability well now, if it is worth using.
fn aim_for(ability: &AbilityDef, pilot: &Autopilot, view: &PilotView, walk: Vec2) -> Option<Vec2> {
    let is_under = view.breath.air == AirQuality::None;
    let spare = if is_under && pilot.skills.minds_its_air { 3 } else { 0 };
    if ability.costs > 0 && view.breath.left < ability.costs + spare {
        return None;
    }
    if ability.does(EffectAction::SetAir) {
        return (is_under && view.breath.left <= 3 && pilot.skills.minds_its_air).then_some(Vec2::X);
    }
    let foe = view.foes.iter().find(|foe| foe.is_awake && view.site.can_see(view.at, foe.at))?;
    let toward = foe.at - view.at;
    let is_travelling = !matches!(pilot.aim, PilotGoal::Fight(_)) && walk != Vec2::ZERO;
    if ability.does(EffectAction::Dash) {
        let way = if is_travelling { walk } else { toward }.normalize_or_zero();
        let is_safe = (1..=8).all(|tiles| !view.site.is_in_pool(view.at + way * tiles as f32))
            && view.site.raycast(view.at, way, 6.0) >= 6.0;
        return (foe.gap < ability.reach().unwrap_or(5.0) && is_safe && view.sleepers.is_empty()).then_some(way);
    }
    let is_clear = view.site.raycast(view.at, toward.normalize_or_zero(), 6.0) > ability.danger_radius() + 1.0;
    // It does not drag in what it is running from.
    let is_wanted = !ability.does(EffectAction::Pull) || !is_travelling || foe.gap < 4.0;
    (foe.gap < ability.reach().unwrap_or(8.0) - 1.0 && (is_clear || ability.danger_radius() == 0.0) && is_wanted)
        .then_some(toward)
}

/// Presses for its skill, or else for a relic, when one is ready and worth using. It looks only as often as it plans.
pub fn use_abilities(pilot: &Autopilot, view: &PilotView, input: &mut ActorInput) {
    if pilot.planned.is_none_or(|(at, _)| at != view.now) || view.dodge.is_underway(view.now) {
        return;
    }
    let walk = input.walk;
    let skill = Some(&view.rulebook.trades[&view.sailor.trade].skill).filter(|_| view.now >= view.cooldowns.skill);
    // One thing at a time: a foe that is already held needs nothing more.
    let is_needed = |ability: &AbilityDef| {
        ability.does(EffectAction::SetAir)
            || view.foes.iter().any(|foe| foe.is_awake && !foe.is_helpless && foe.gap < 12.0)
    };
    let aim = |ability: &AbilityDef| aim_for(ability, pilot, view, walk).filter(|_| is_needed(ability));
    let ready = view.powers.iter().enumerate().filter(|(_, power)| view.now >= view.cooldowns.power(power.id));
    let power = ready
        .filter_map(|(index, power)| Some((index == view.chosen_power, aim(power.ability)?)))
        .max_by_key(|(is_chosen, _)| *is_chosen);
    let (action, way) = match (power, skill.and_then(aim)) {
        (Some((true, way)), _) => (ActorAction::Power, way),
        (_, Some(way)) => (ActorAction::Skill, way),
        (Some(_), None) => return input.press(ActorAction::NextPower),
        (None, None) => return,
    };
    input.aim = Dir2::new(way).ok();
    input.press(action);
}
