//! The vow against killing: a beaten creature lies stunned, and then gets up.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::ai::creature::Creature;
use crate::action::clock::Clock;
use crate::action::components::Position;
use crate::action::effect_events::RunEffect;
use crate::action::health::{Dying, Health};
use crate::action::schedule::TickSet;
use crate::content::{EffectAction, Rulebook};

/// The seconds for which a beaten creature lies stunned.
const SPARED_SECONDS: f32 = 40.0;

/// On a creature that has been beaten and not killed: when it gets up.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spared(Clock);

pub fn plugin(app: &mut App) {
    app.add_observer(spare_creature).add_systems(FixedUpdate, raise_the_spared.in_set(TickSet::Tell));
}

/// Leaves a dying creature one hit point, and stuns it, if the rules forbid killing.
fn spare_creature(
    dying: On<Dying>,
    mut commands: Commands,
    mut creatures: Query<(&mut Health, &Position), With<Creature>>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let target = dying.0;
    if let Some((mut health, at)) = creatures.get_mut(target).ok().filter(|_| rulebook.circumstances.spares_foes) {
        health.now = 1;
        commands.entity(target).insert(Spared(clock.after(SPARED_SECONDS)));
        let (action, amount) = (EffectAction::Stun, SPARED_SECONDS);
        commands.trigger(RunEffect { action, amount, bearer: target, target, subject: None, at: at.0, radius: 0.0 });
    }
}

/// Gets each spared creature up when its time is over, with half of its hit points.
fn raise_the_spared(mut commands: Commands, mut spared: Query<(Entity, &Spared, &mut Health)>, clock: Res<Clock>) {
    for (creature, _, mut health) in spared.iter_mut().filter(|(_, spared, _)| *clock >= spared.0) {
        health.now = health.max.div_ceil(2);
        commands.entity(creature).remove::<Spared>();
    }
}
