//! Saves, and what comes of failing them: lying prone, and poison.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::blows::Harm;
use super::clock::{Round, Upkeep};
use super::movement::Body;
use super::outcome::Cause;
use super::{Clock, Step};
use crate::rules::{Dice, Rulebook};

/// SV.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Save(pub u32);

impl Save {
    pub fn is_made(self, dice: &mut Dice) -> bool {
        dice.d(20) <= self.0
    }
}

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Prone {
    pub until: Clock,
}

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Poisoned {
    pub rounds: u32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, get_up.in_set(Step::Endure)).add_systems(Round, sicken.in_set(Upkeep::Poison));
}

fn get_up(mut commands: Commands, fallen: Query<(Entity, &Prone)>, clock: Res<Clock>) {
    for (entity, _) in fallen.iter().filter(|(_, prone)| *clock >= prone.until) {
        commands.entity(entity).try_remove::<Prone>();
    }
}

fn sicken(mut commands: Commands, mut sick: Query<(Entity, &Body, &mut Poisoned)>, rulebook: Res<Rulebook>) {
    for (entity, _, mut poisoned) in sick.iter_mut().sort_by_key::<&Body, _>(|body| body.number) {
        poisoned.rounds -= 1;
        if poisoned.rounds == 0 {
            commands.entity(entity).try_remove::<Poisoned>();
        }
        commands.trigger(Harm::from_hazard(entity, rulebook.play.blows.poison, Cause::Poison));
    }
}
