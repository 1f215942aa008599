//! The vow against killing: a beaten creature lies stunned, and then gets up.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::ai::creature::{Creature, WindUp};
use crate::action::clock::Clock;
use crate::action::combat::conditions::{Latched, Prone};
use crate::action::combat::experience::ExperienceEarned;
use crate::action::components::{InSite, Player};
use crate::action::health::{Dying, Health};
use crate::action::schedule::TickSet;
use crate::content::Rulebook;

/// The seconds for which a beaten creature lies stunned.
const SPARED_SECONDS: f32 = 60.0;

/// On a creature that has been beaten and not killed: when it gets up.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spared(Clock);

/// Marks a creature that has been beaten before, and so gives no more experience.
#[derive(Component, Serialize, Deserialize)]
pub struct Beaten;

pub fn plugin(app: &mut App) {
    app.add_observer(spare_creature).add_systems(FixedUpdate, raise_the_spared.in_set(TickSet::Tell));
}

/// Leaves a dying creature one hit point, and stuns it, if the rules forbid killing.
/// The first time, in the player's site, that gives the experience of a kill.
fn spare_creature(
    dying: On<Dying>,
    mut commands: Commands,
    mut creatures: Query<(&Creature, &mut Health, Option<&InSite>, Has<Beaten>)>,
    player: Single<Option<&InSite>, With<Player>>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let spared = creatures.get_mut(dying.0).ok().filter(|_| rulebook.circumstances.spares_foes);
    let Some((creature, mut health, inside, was_beaten)) = spared else { return };
    health.now = 1;
    let until = clock.after(SPARED_SECONDS);
    commands.entity(dying.0).insert((Spared(until), Beaten, Prone { until })).remove::<(WindUp, Latched)>();
    if !was_beaten && inside == *player {
        commands.trigger(ExperienceEarned(creature.hd * rulebook.play.experience.per_hd));
    }
}

/// Keeps each spared creature down until its time is over, and then gets it up with half of its hit points.
fn raise_the_spared(
    mut commands: Commands,
    mut spared: Query<(Entity, &Spared, &mut Health, Has<Prone>)>,
    clock: Res<Clock>,
) {
    for (creature, &Spared(until), mut health, is_prone) in &mut spared {
        if *clock >= until {
            health.now = health.max.div_ceil(2);
            commands.entity(creature).remove::<Spared>();
        } else if !is_prone {
            // A shorter stun has replaced its own, and ended.
            commands.entity(creature).insert(Prone { until });
        }
    }
}
