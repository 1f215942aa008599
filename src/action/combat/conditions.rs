//! Saving throws, and being prone, poisoned or held.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::{Clock, EveryRound, RoundSet};
use crate::action::components::{Body, MovementModifiers};
use crate::action::health::Damage;
use crate::action::outcome::DamageSource;
use crate::action::schedule::TickSet;
use crate::content::Rulebook;
use crate::rules::Dice;

/// A body's saving throw score (the tabletop SV). A d20 at or under it succeeds.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct SavingThrow(pub u32);

impl SavingThrow {
    /// Rolls the saving throw, and returns whether it succeeded.
    pub fn succeeds(self, dice: &mut Dice) -> bool {
        dice.d(20) <= self.0
    }
}

/// Knocks a body down, so that it cannot move or attack until the given time.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Prone {
    pub until: Clock,
}

/// Damages a body once a round, for this many more rounds.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Poisoned {
    pub rounds: u32,
}

/// Relates a creature to the victim that it is holding on to.
#[derive(Component, Serialize, Deserialize)]
#[relationship(relationship_target = HeldBy)]
pub struct Latched(pub Entity);

/// On a victim: the creatures that are [`Latched`] onto it, which stop it from moving.
#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = Latched)]
pub struct HeldBy(Vec<Entity>);

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (immobilise_prone_and_held.in_set(TickSet::Modify), expire_prone.in_set(TickSet::Endure)),
    )
    .add_systems(EveryRound, apply_poison_damage.in_set(RoundSet::Poison));
}

/// Limits the speed of prone and held bodies to 0.
fn immobilise_prone_and_held(mut bodies: Query<&mut MovementModifiers, Or<(With<Prone>, With<HeldBy>)>>) {
    bodies.iter_mut().for_each(|mut modifiers| modifiers.limit_to(0.0));
}

/// Removes [`Prone`] when its time is up.
fn expire_prone(mut commands: Commands, fallen: Query<(Entity, &Prone)>, clock: Res<Clock>) {
    for (entity, _) in fallen.iter().filter(|(_, prone)| *clock >= prone.until) {
        commands.entity(entity).try_remove::<Prone>();
    }
}

/// Each round, damages every poisoned body and counts its poison down.
fn apply_poison_damage(
    mut commands: Commands,
    mut sick: Query<(Entity, &Body, &mut Poisoned)>,
    rulebook: Res<Rulebook>,
) {
    for (entity, _, mut poisoned) in sick.iter_mut().sort_by_key::<&Body, _>(|body| body.number) {
        poisoned.rounds -= 1;
        if poisoned.rounds == 0 {
            commands.entity(entity).try_remove::<Poisoned>();
        }
        commands.trigger(Damage::from_hazard(entity, rulebook.play.blows.poison, DamageSource::POISON));
    }
}
