//! The player and the crew: walking, dodging and using bandages.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::breath::Breath;
use super::clock::Clock;
use super::combat::attack_roll::Defence;
use super::combat::conditions::{HeldBy, Latched, Poisoned, Prone, SavingThrow};
use super::combat::harpoon::Harpoon;
use super::combat::statuses::Burning;
use super::components::{Body, BodyCounter, Dodge, Facing, GameplayRng, InSite, Party, Player, Velocity};
use super::effect_events::{CheckEffects, RunEffect};
use super::health::{Health, HealthMessage};
use super::input::{ActorAction, ActorInput};
use super::movement::walking_speed;
use super::pathing::PathFollower;
use super::schedule::TickSet;
use super::stats::Stats;
use crate::content::{EffectAction, EffectTrigger, Rulebook, Stat, TradeId};
use crate::rules::{Dice, Roll, names};

/// A sailor's name, trade, rolled attributes and bandages. The player and each of the crew have one.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(ActorInput, Harpoon, Dodge)]
pub struct Sailor {
    pub name: String,
    /// Starting hit points. The current ones are in [`Health`].
    pub hit_points: u32,
    /// Constitution, which sets the rounds of breath.
    pub con: u32,
    pub bandages: u32,
    /// The random seed for their clothes.
    pub look: u64,
    #[serde(default)]
    pub trade: TradeId,
}

impl Sailor {
    /// Generates a random harpooner: name, hit points, Constitution and look.
    pub fn roll(hit_points: Roll, rulebook: &Rulebook, dice: &mut Dice) -> Self {
        let rules = &rulebook.play.explorer;
        let (name, look) = (names::sailor(dice), dice.next_u64());
        Self {
            name,
            hit_points: dice.roll(hit_points),
            con: dice.roll(rules.con),
            bandages: rules.bandages,
            look,
            trade: default(),
        }
    }

    /// Gives a newly rolled sailor a trade, with what that adds to their hit points and Constitution.
    pub fn with_trade(self, trade: TradeId, rulebook: &Rulebook) -> Self {
        let def = &rulebook.trades[&trade];
        let hit_points = self.hit_points.saturating_add_signed(def.extra_health).max(1);
        Self { trade, hit_points, con: self.con.saturating_add_signed(def.extra_breath).max(1), ..self }
    }

    /// The components to spawn this sailor with: health, breath, defence, saving throw, body and path follower.
    pub fn into_bundle(self, census: &mut BodyCounter, rulebook: &Rulebook) -> impl Bundle + use<> {
        let rules = &rulebook.play.explorer;
        let (health, breath) = (Health::full(self.hit_points), Breath::full(self.con));
        (
            self,
            health,
            breath,
            Defence(rules.def),
            SavingThrow(rules.sv),
            census.next_body(rules.radius),
            PathFollower::avoiding_pools(),
        )
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (start_dodges, apply_walk_input, use_bandages).chain().in_set(TickSet::Decide))
        .add_observer(apply_dodge_effects);
}

/// Starts a dodge for each sailor who asks for one and is ready. It breaks any creature's hold, and rolls out fire.
fn start_dodges(
    mut sailors: Query<
        (Entity, &Body, &mut ActorInput, &mut Dodge, &mut Harpoon, &Facing, &Stats, Option<&HeldBy>),
        (With<InSite>, Without<Prone>),
    >,
    mut commands: Commands,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    for (sailor, _, mut intent, mut dodge, mut harpoon, facing, stats, held_by) in
        sailors.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        if *clock < dodge.ready || !intent.consume_press(ActorAction::Dodge) {
            continue;
        }
        let rules = rulebook.play.explorer.dodge;
        let ends = clock.after(rules.seconds);
        *dodge = Dodge {
            heading: intent.walk.normalize_or(-facing.0),
            ends,
            ready: ends.after(rules.recovery * stats.get(Stat::DodgeRecovery)),
        };
        commands.entity(sailor).remove::<Burning>();
        commands.trigger(CheckEffects { on: EffectTrigger::Dodge, bearer: sailor, subject: None });
        harpoon.cancel_recovery();
        for creature in held_by.into_iter().flat_map(RelationshipTarget::iter) {
            commands.entity(creature).remove::<Latched>();
        }
    }
}

/// Sets each sailor's velocity and facing from their input or dodge. Carried weight slows walking.
pub fn apply_walk_input(
    mut sailors: Query<(&ActorInput, &Dodge, &Stats, &mut Velocity, &mut Facing), With<InSite>>,
    (clock, party): (Res<Clock>, Res<Party>),
    rulebook: Res<Rulebook>,
) {
    let rules = &rulebook.play.explorer;
    for (intent, dodge, stats, mut stride, mut facing) in &mut sailors {
        let walk = intent.walk.clamp_length_max(1.0);
        stride.0 = if dodge.is_underway(*clock) {
            dodge.heading * stats.get(Stat::DodgeDistance) * rules.dodge.distance / rules.dodge.seconds
        } else {
            walk * walking_speed(rules.mv) * stats.get(Stat::WalkSpeed)
                / (1.0 + stats.weight_per_sailor(party.helpers) / rules.halving_weight)
        };
        facing.0 = intent.aim.map_or(walk.normalize_or(facing.0), Vec2::from);
    }
}

/// Spends a bandage for each hurt or poisoned sailor who asks, to heal them and cure the poison.
fn use_bandages(
    mut sailors: Query<(Entity, &Body, &mut Sailor, &mut ActorInput, &mut Health, &Stats, Has<Poisoned>, Has<Player>)>,
    mut commands: Commands,
    mut luck: ResMut<GameplayRng>,
    mut news: MessageWriter<HealthMessage>,
    rulebook: Res<Rulebook>,
) {
    for (entity, _, mut sailor, mut intent, mut health, stats, is_poisoned, is_explorer) in
        sailors.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        let can_heal = health.now < health.max && stats.has(Stat::Healing);
        if intent.consume_press(ActorAction::Bandage) && sailor.bandages > 0 && (can_heal || is_poisoned) {
            sailor.bandages -= 1;
            commands.entity(entity).remove::<Poisoned>();
            let amount = if can_heal { health.heal(luck.roll(rulebook.play.explorer.bandage_heals)) } else { 0 };
            news.write_batch(is_explorer.then_some(HealthMessage::Healed { amount }));
            commands.trigger(CheckEffects { on: EffectTrigger::Bandage, bearer: entity, subject: None });
        }
    }
}

/// Carries out the effects that dash, and that end the wait for a dodge.
fn apply_dodge_effects(
    effect: On<RunEffect>,
    mut sailors: Query<(&mut Dodge, &Facing, &Stats), With<InSite>>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let Ok((mut dodge, facing, stats)) = sailors.get_mut(effect.target) else { return };
    match effect.action {
        EffectAction::ReadyDodge => dodge.ready = dodge.ends,
        EffectAction::Dash => {
            let rules = rulebook.play.explorer.dodge;
            let distance = (rules.distance * stats.get(Stat::DodgeDistance)).max(1.0);
            let ends = clock.after(rules.seconds * effect.amount / distance);
            *dodge = Dodge { heading: facing.0, ends, ready: dodge.ready.max(ends) };
        }
        _ => {}
    }
}
