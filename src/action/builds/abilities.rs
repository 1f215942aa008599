//! Abilities on a button: each sailor's skill, and the use of each relic that the player carries.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

use super::message::BuildMessage;
use crate::action::breath::Breath;
use crate::action::clock::Clock;
use crate::action::combat::conditions::Prone;
use crate::action::components::{Body, InSite, Party, Player};
use crate::action::effect_events::{AimEffect, CheckEffects, RunEffect};
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::enchantments::Loadouts;
use crate::action::items::inventory::PlayerItems;
use crate::action::sailor::Sailor;
use crate::action::schedule::TickSet;
use crate::action::stats::Stats;
use crate::content::{AbilityDef, EffectAction, EffectScope, EffectTrigger, PowerId, RelicKind, Rulebook, Stat};

/// When each of a sailor's abilities can next be used.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cooldowns {
    pub skill: Clock,
    powers: BTreeMap<PowerId, Clock>,
}

impl Cooldowns {
    /// When a relic's use is next ready.
    pub fn power(&self, power: PowerId) -> Clock {
        self.powers.get(&power).copied().unwrap_or_default()
    }
}

/// A carried relic whose power has a use.
#[derive(Clone, Copy)]
pub struct UsablePower<'a> {
    pub id: PowerId,
    pub relic: RelicKind,
    pub ability: &'a AbilityDef,
}

impl PlayerItems<'_, '_> {
    /// The uses of the carried relics, one for each power, in the order taken.
    pub fn powers<'a>(&self, rulebook: &'a Rulebook) -> Vec<UsablePower<'a>> {
        let mut powers: Vec<UsablePower> = Vec::new();
        for relic in self.iter().filter(|loot| !loot.is_spent).filter_map(|loot| loot.relic) {
            let (id, power) = rulebook.power_of(relic);
            let ability = power.ability.as_ref().filter(|_| powers.iter().all(|other| other.id != id));
            powers.extend(ability.map(|ability| UsablePower { id, relic, ability }));
        }
        powers
    }

    /// The index in `powers` of the one that is on the button.
    pub fn chosen_power(&self, powers: &[UsablePower]) -> usize {
        powers.iter().position(|power| Some(power.id) == self.party.chosen_power).unwrap_or(0)
    }
}

impl AbilityDef {
    /// How many tiles away a foe can be for the ability to act on it, or none if it acts on no foe.
    pub fn reach(&self) -> Option<f32> {
        let offensive = self
            .effects
            .iter()
            .filter(|it| it.action.scope() != EffectScope::Friends && it.action != EffectAction::SetAir);
        offensive.map(|effect| effect.range.max(effect.radius)).reduce(f32::max)
    }

    /// Whether any of its effects is this action.
    pub fn does(&self, action: EffectAction) -> bool {
        self.effects.iter().any(|effect| effect.action == action)
    }

    /// How many tiles round where it lands are dangerous to sailors.
    pub fn danger_radius(&self) -> f32 {
        let harmful = self
            .effects
            .iter()
            .filter(|it| matches!(it.action, EffectAction::SetKeg | EffectAction::SpillFire | EffectAction::SpillOil));
        harmful.map(|effect| effect.radius).fold(0.0, f32::max)
    }
}

pub fn plugin(app: &mut App) {
    app.register_required_components::<Sailor, Cooldowns>()
        .add_systems(FixedUpdate, (use_skills, use_power).chain().in_set(TickSet::Abilities))
        .add_observer(hasten_skill);
}

/// Takes an ability's breath and aims its effects, or returns false if there is not the breath.
fn perform(
    ability: &AbilityDef,
    bearer: Entity,
    breath: &Breath,
    loadouts: &Loadouts,
    commands: &mut Commands,
) -> bool {
    let costs = ability.costs;
    if breath.left >= costs {
        commands
            .entity(bearer)
            .entry::<Breath>()
            .and_modify(move |mut breath| breath.left = breath.left.saturating_sub(costs));
        for &effect in ability.effects.iter().filter(|effect| loadouts.holds(effect.condition, bearer, None)) {
            commands.trigger(AimEffect { effect, bearer, subject: None });
        }
    }
    breath.left >= costs
}

/// Uses the skill of each sailor who asks and is ready.
fn use_skills(
    mut sailors: Query<
        (Entity, &Body, &Sailor, &mut ActorInput, &mut Cooldowns, (&Breath, &Stats), Has<Player>),
        (With<InSite>, Without<Prone>),
    >,
    mut commands: Commands,
    (loadouts, clock, mut messages): (Loadouts, Res<Clock>, MessageWriter<BuildMessage>),
) {
    for (bearer, _, sailor, mut input, mut cooldowns, (breath, stats), is_the_player) in
        sailors.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        if *clock < cooldowns.skill || !input.consume_press(ActorAction::Skill) {
            continue;
        }
        let skill = &loadouts.rulebook.trades[&sailor.trade].skill;
        let is_used = perform(skill, bearer, breath, &loadouts, &mut commands);
        if is_used {
            let slowness = if is_the_player { 1.0 } else { loadouts.rulebook.play.crew.skill_slowness };
            cooldowns.skill = clock.after(skill.cooldown * stats.get(Stat::SkillCooldown) * slowness);
            commands.trigger(CheckEffects { on: EffectTrigger::Skill, bearer, subject: None });
        }
        messages.write_batch(is_the_player.then_some(if is_used {
            BuildMessage::SkillUsed
        } else {
            BuildMessage::TooShortOfBreath
        }));
    }
}

/// Uses the chosen relic when the player asks and it is ready. The button then moves to the one that is ready soonest.
fn use_power(
    player: Single<(Entity, &mut ActorInput, &mut Cooldowns, &Breath), (With<Player>, Without<Prone>)>,
    mut commands: Commands,
    (items, loadouts): (PlayerItems, Loadouts),
    (clock, mut messages): (Res<Clock>, MessageWriter<BuildMessage>),
) {
    let (bearer, mut input, mut cooldowns, breath) = player.into_inner();
    let powers = items.powers(&loadouts.rulebook);
    let chosen = items.chosen_power(&powers);
    let Some(power) = powers.get(chosen) else { return };
    let onward = (1..=powers.len()).map(|step| powers[(chosen + step) % powers.len()].id);
    let next = if input.consume_press(ActorAction::NextPower) {
        onward.min_by_key(|id| *id == power.id)
    } else if *clock < cooldowns.power(power.id) || !input.consume_press(ActorAction::Power) {
        return;
    } else if perform(power.ability, bearer, breath, &loadouts, &mut commands) {
        cooldowns.powers.insert(power.id, clock.after(power.ability.cooldown * items.stats().get(Stat::PowerCooldown)));
        messages.write(BuildMessage::PowerUsed(power.id));
        onward.min_by_key(|id| cooldowns.power(*id).max(*clock))
    } else {
        messages.write(BuildMessage::TooShortOfBreath);
        return;
    };
    commands.queue(move |world: &mut World| world.resource_mut::<Party>().chosen_power = next);
}

/// Carries out the effect that shortens the wait for a skill.
fn hasten_skill(effect: On<RunEffect>, mut sailors: Query<&mut Cooldowns>, clock: Res<Clock>) {
    if effect.action == EffectAction::HastenSkill
        && let Ok(mut cooldowns) = sailors.get_mut(effect.target)
    {
        cooldowns.skill = clock.after((cooldowns.skill.since(*clock) - effect.amount).max(0.0));
    }
}
