//! Saving throws, and being prone, poisoned or held.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::{Clock, Round, Upkeep};
use crate::action::components::{Body, MovementModifiers};
use crate::action::health::Harm;
use crate::action::outcome::Cause;
use crate::action::schedule::Step;
use crate::content::Rulebook;
use crate::rules::Dice;

/// A body's saving throw score (the tabletop SV). A d20 at or under it succeeds.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Save(pub u32);

impl Save {
    /// Rolls the saving throw, and returns whether it succeeded.
    pub fn is_made(self, dice: &mut Dice) -> bool {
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
    app.add_systems(FixedUpdate, (hold_still.in_set(Step::Modify), get_up.in_set(Step::Endure)))
        .add_systems(Round, sicken.in_set(Upkeep::Poison));
}

/// Limits the speed of prone and held bodies to 0.
fn hold_still(mut bodies: Query<&mut MovementModifiers, Or<(With<Prone>, With<HeldBy>)>>) {
    bodies.iter_mut().for_each(|mut modifiers| modifiers.limit_to(0.0));
}

/// Removes [`Prone`] when its time is up.
fn get_up(mut commands: Commands, fallen: Query<(Entity, &Prone)>, clock: Res<Clock>) {
    for (entity, _) in fallen.iter().filter(|(_, prone)| *clock >= prone.until) {
        commands.entity(entity).try_remove::<Prone>();
    }
}

/// Each round, damages every poisoned body and counts its poison down.
fn sicken(mut commands: Commands, mut sick: Query<(Entity, &Body, &mut Poisoned)>, rulebook: Res<Rulebook>) {
    for (entity, _, mut poisoned) in sick.iter_mut().sort_by_key::<&Body, _>(|body| body.number) {
        poisoned.rounds -= 1;
        if poisoned.rounds == 0 {
            commands.entity(entity).try_remove::<Poisoned>();
        }
        commands.trigger(Harm::from_hazard(entity, rulebook.play.blows.poison, Cause::POISON));
    }
}
