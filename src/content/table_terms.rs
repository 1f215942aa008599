//! Words modifiers and effects in a tabletop's terms: rounds, feet, saves and dice.

use super::{
    ArmDef, Effect, EffectAction, EffectCondition, EffectTrigger, Enchantment, Stat, StatModifier, WeaponShape,
};
use crate::rules::words::counted;

/// The seconds of real time in a round of combat.
pub const ROUND: f32 = 2.0;
/// The width of a tile, in the tabletop rules' feet.
pub const FEET_PER_TILE: f32 = 2.5;

/// Words a time in whole rounds, as in "3 rounds".
pub fn in_rounds(seconds: f32) -> String {
    counted((seconds / ROUND).ceil().max(1.0) as usize, "round")
}

/// Words a distance in tiles to the nearest 5 ft, as in "15 ft".
pub fn in_feet(tiles: f32) -> String {
    format!("{} ft", (tiles * FEET_PER_TILE / 5.0).round().max(1.0) * 5.0)
}

/// Words Defence with both kinds of armour class, as in "Def 3, AC 6 [13]".
pub fn armour_class(def: i32) -> String {
    format!("Def {def}, AC {} [{}]", 9 - def, 10 + def)
}

/// Words modifiers and effects as clauses. There are none if neither means anything at a table.
pub fn describe_workings(modifiers: &[StatModifier], effects: &[Effect]) -> Option<String> {
    let alike = effects.chunk_by(|a, b| (a.on, a.condition) == (b.on, b.condition)).map(describe_effects);
    let clauses = Vec::from_iter(modifiers.iter().filter_map(describe_modifier).chain(alike));
    (!clauses.is_empty()).then(|| clauses.join("; "))
}

impl Enchantment {
    /// Words what it does, with any use that takes an action.
    pub fn in_table_terms(&self) -> String {
        let ability = self.ability.as_ref().and_then(|ability| {
            let does = describe_workings(&[], &ability.effects)?;
            let costs =
                (ability.costs > 0).then(|| format!(" and {} of breath", counted(ability.costs as usize, "round")));
            let wait = in_rounds(ability.cooldown);
            Some(format!("{} (an action{}, once in {wait}): {does}", ability.name, costs.unwrap_or_default()))
        });
        let parts = Vec::from_iter(describe_workings(&self.modifiers, &self.effects).into_iter().chain(ability));
        if parts.is_empty() { self.means.clone() } else { parts.join(". ") }
    }
}

impl ArmDef {
    /// Words its damage and reach or its Defence, and what else it does.
    pub fn in_table_terms(&self) -> String {
        let weapon = self.weapon.map(|weapon| {
            let whom = match weapon.shape {
                WeaponShape::Lane => "one foe",
                WeaponShape::Sweep | WeaponShape::Shot => "two foes side by side",
                WeaponShape::Ring => "every foe",
            };
            let slow = if weapon.recovery > 1.1 { ", every other round" } else { "" };
            format!("{} damage to {whom} within {}{slow}", weapon.damage, in_feet(weapon.reach))
        });
        let armour = self.armour.map(|armour| format!("{:+} Def", armour.def));
        let parts = [weapon, armour, describe_workings(&self.modifiers, &self.effects)];
        Vec::from_iter(parts.into_iter().flatten()).join("; ")
    }
}

/// Words a modifier, unless its stat belongs to play in real time.
fn describe_modifier(modifier: &StatModifier) -> Option<String> {
    let (plus, times) = (modifier.plus, modifier.times.unwrap_or(1.0 + modifier.plus));
    let scaled = |what: &str| format!("{what} ×{times}");
    let by = |bonus: i32| if times > 1.0 { bonus } else { -bonus };
    let words = match modifier.stat {
        Stat::WalkSpeed => scaled("movement"),
        Stat::SwimSpeed => scaled("swimming speed"),
        Stat::Load => scaled("weight carried"),
        Stat::BreathCost if times > 0.0 => format!("held breath lasts ×{}", (10.0 / times).round() / 10.0),
        Stat::BreathCost => "no need to breathe".into(),
        Stat::DamageDealt => scaled("damage dealt"),
        Stat::DamageTaken => scaled("damage taken"),
        Stat::FireTaken if times == 0.0 => "no harm from fire".into(),
        Stat::FireTaken => scaled("damage from fire"),
        Stat::Healing if times == 0.0 => "no healing from rest or bandages".into(),
        Stat::Healing => scaled("healing"),
        Stat::NoticeRange => scaled("the distance at which creatures notice the bearer"),
        Stat::Noise => format!("sleepers wake on {} in 6", 2 + by(1)),
        Stat::DodgeDistance => format!("{:+} to saves against hazards", by(2)),
        Stat::DodgeRecovery => format!("{:+} to saves against hazards", by(-2)),
        Stat::AttackRecovery => format!("{:+} to hit", by(-2)),
        Stat::CrewRecovery => format!("hirelings have {:+} to hit", by(-2)),
        Stat::SkillCooldown => format!("{:+} to initiative", by(-1)),
        Stat::PowerCooldown => scaled("the wait for a relic’s use"),
        Stat::Shove if times > 1.0 => "a hit throws its victim 10 ft".into(),
        Stat::Flame if times == 0.0 => "no torch of the bearer’s will burn".into(),
        Stat::ToHit => format!("{plus:+} to hit"),
        Stat::Defence => format!("{plus:+} Def"),
        Stat::Lure => format!("{plus:+} to the chance of wandering monsters"),
        Stat::SureHit => "every attack hits".into(),
        Stat::Conspicuous => "the bearer cannot hide or surprise".into(),
        Stat::Hidden => "no wandering monster or claimant comes".into(),
        Stat::Lamp => "light as from a torch, which needs no air and which creatures cannot see".into(),
        Stat::Calm => "the tongue, ichor and pulse are still where the bearer is".into(),
        Stat::Waterproof => "water neither slows the bearer nor wets their torches".into(),
        Stat::GreekFire => "the bearer’s fire burns without air".into(),
        Stat::SharedBlows => "hirelings’ hits have the bearer’s effects".into(),
        Stat::Map => "the bearer knows every organ and passage".into(),
        Stat::Scouting => "the bearer knows what is in each organ".into(),
        Stat::TreasureWeight | Stat::Shove | Stat::Flame => return None,
    };
    Some(words + modifier.condition.map_or("", describe_condition))
}

/// Words effects that share a trigger and a condition.
fn describe_effects(effects: &[Effect]) -> String {
    let when = match effects[0].on {
        EffectTrigger::Skill => "",
        EffectTrigger::PickUp => "when it is taken",
        EffectTrigger::FightBegins => "as a fight begins",
        EffectTrigger::Hit => "on a hit",
        EffectTrigger::ThrownHit => "on a hit with a thrown weapon",
        EffectTrigger::Kill => "when a foe dies",
        EffectTrigger::Wounded => "when the bearer is hit",
        EffectTrigger::Dodge => "when the bearer withdraws from melee",
        EffectTrigger::NearMiss => "when a foe misses the bearer",
        EffectTrigger::Bandage => "when a bandage is used",
        EffectTrigger::Round => "each round",
        EffectTrigger::CrewLost => "when a companion dies",
        EffectTrigger::Death => "at 0 hit points",
    };
    let when = [when, effects[0].condition.map_or("", describe_condition)].concat();
    let once = if effects.iter().any(|effect| effect.once) { " (once only)" } else { "" };
    let deeds = effects.iter().enumerate().map(|(index, effect)| {
        let aim = |it: &Effect| (it.radius, it.range, it.action.scope());
        describe_action(effect, index > 0 && aim(&effects[index - 1]) == aim(effect))
    });
    let deeds = Vec::from_iter(deeds).join(", and ");
    if when.is_empty() { deeds + once } else { format!("{}, {deeds}{once}", when.trim()) }
}

fn describe_condition(condition: EffectCondition) -> &'static str {
    match condition {
        EffectCondition::Hurt => " while hurt",
        EffectCondition::BadlyHurt => " while at half hit points or less",
        EffectCondition::HoldingBreath => " while holding breath",
        EffectCondition::DeepBreath => " with half a breath or more",
        EffectCondition::ShortOfBreath => " with two rounds of breath or fewer",
        EffectCondition::TorchLit => " while holding a lit torch",
        EffectCondition::WithCrew => " while a companion is near",
        EffectCondition::FoeBurning => " against a burning foe",
        EffectCondition::FoeBleeding => " against a bleeding foe",
        EffectCondition::FoeHelpless => " against a helpless foe",
    }
}

/// Words what one effect does, and to whom. That may be the same as for the one before.
fn describe_action(&Effect { action, amount, radius, range, .. }: &Effect, is_as_before: bool) -> String {
    let spot = if range > 0.0 { format!(" of a spot up to {} away", in_feet(range)) } else { String::new() };
    let area = format!("within {}{spot}", in_feet(radius));
    let [foe, friend] = match radius > 0.0 {
        true if is_as_before => ["each".into(), "each".into()],
        true => [format!("each foe {area}"), format!("each friend {area}")],
        false => ["the foe".into(), "the bearer".into()],
    };
    let (time, far) = (in_rounds(amount), in_feet(amount));
    match action {
        EffectAction::Heal => format!("{friend} heals {amount}"),
        EffectAction::Revive => format!("the bearer rises with {:.0}% of their hit points", amount * 100.0),
        EffectAction::DouseTorch => "the bearer’s torch goes out".into(),
        EffectAction::TestMorale => "the foes check morale".into(),
        EffectAction::OpenValves => "every one-way valve opens both ways".into(),
        EffectAction::Breathe => format!("{friend} regains {} of breath", counted(amount as usize, "round")),
        EffectAction::Ward => format!("{friend} ignores the next {amount} damage"),
        EffectAction::Dash => format!("the bearer leaps {far}"),
        EffectAction::Vanish => format!("{friend} is unseen for {time}, or until they strike"),
        EffectAction::ReadyDodge => "the bearer may step 5 ft".into(),
        EffectAction::HastenSkill => "the bearer acts first next round".into(),
        EffectAction::Recruit => "a sailor (HD 1, damage 1d6) joins the party".into(),
        EffectAction::Wound => format!("{foe} takes {amount} damage"),
        EffectAction::Ignite => format!("{foe} burns for {time}"),
        EffectAction::Bleed => format!("{foe} bleeds for {time}"),
        EffectAction::Snare => format!("{foe} is held for {time}"),
        EffectAction::Stun => format!("{foe} is stunned for {time}"),
        EffectAction::Lull => format!("{foe} sleeps for {time}, or until struck"),
        EffectAction::Poison => format!("{foe} is poisoned for {}", counted(amount as usize, "round")),
        EffectAction::Shove => format!("{foe} is thrown {far}"),
        EffectAction::Pull => format!("{foe} is dragged {far} nearer"),
        EffectAction::Frighten => format!("{foe} checks morale with {amount} added to the die"),
        EffectAction::SpillFire => format!("the floor {area} burns for {time}"),
        EffectAction::SpillOil => format!("oil halves movement {area} for {time}"),
        EffectAction::SpinWeb => format!("a web holds foes {area} for {time}"),
        EffectAction::SetAir => format!("there is air {area} for {time}"),
        EffectAction::SetKeg => format!("a keg bursts next round, for {amount}d6 {area}"),
    }
}
