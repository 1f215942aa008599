//! The nerves in a guardian's organ. A blow on one sets off the organ's own hazard, which stuns a guardian.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::guardian::Guardian;
use crate::action::ai::creature::{Pursuit, WindUp};
use crate::action::clock::Clock;
use crate::action::combat::attack_roll::Defence;
use crate::action::combat::conditions::Latched;
use crate::action::combat::harpoon::TargetRadius;
use crate::action::combat::hazards::{FloorHazard, trigger_due_hazards};
use crate::action::components::{Body, GameplayRng, InSite, Position};
use crate::action::health::Damage;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::Rulebook;
use crate::leviathan::messages::{GuardianEvent, GuardianMessage};

/// A nerve that can be struck. It has a `Defence` while it is ready.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[require(TargetRadius(0.9))]
pub struct Nerve {
    /// When it will have recovered from the last blow, if it has not yet.
    pub recovers: Option<Clock>,
}

/// Marks a hazard that a struck nerve has set off.
#[derive(Component, Serialize, Deserialize)]
pub struct NerveShock;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (recover_nerves, shock_guardians).before(trigger_due_hazards).in_set(TickSet::Suffer))
        .add_observer(strike_nerve);
}

/// Marks the organ's hazard round a nerve that has been struck.
fn strike_nerve(
    damage: On<Damage>,
    mut commands: Commands,
    mut nerves: Query<(&mut Nerve, &Position, &InSite)>,
    (sites, clock, rulebook): (Query<&Site>, Res<Clock>, Res<Rulebook>),
) {
    if let Ok((mut nerve, &at, &inside)) = nerves.get_mut(damage.entity)
        && let Ok(site) = sites.get(inside.0)
        && nerve.recovers.is_none()
    {
        let rules = &rulebook.play.nerves;
        nerve.recovers = Some(clock.after(rules.recovery));
        commands.entity(damage.entity).remove::<Defence>();
        let hazard = FloorHazard::from_id(rules.hazard_in(site.place), &rulebook, *clock).hitting_sleepers();
        commands.spawn((hazard, NerveShock, at, inside));
    }
}

/// Makes each nerve that has recovered a target again.
fn recover_nerves(
    mut commands: Commands,
    mut nerves: Query<(Entity, &mut Nerve), Without<Defence>>,
    clock: Res<Clock>,
) {
    for (entity, mut nerve) in &mut nerves {
        if nerve.recovers.take_if(|due| *clock >= *due).is_some() {
            commands.entity(entity).insert(Defence(Nerve::DEFENCE));
        }
    }
}

impl Nerve {
    /// So low that no blow on a nerve glances.
    pub const DEFENCE: i32 = -20;
}

/// Damages and stuns a guardian that is caught by a nerve's hazard as it goes off.
pub(super) fn shock_guardians(
    mut commands: Commands,
    shocks: Query<(&FloorHazard, &Position, &InSite), With<NerveShock>>,
    mut guardians: Query<(Entity, &Guardian, &Body, &Position, &InSite, &mut Pursuit)>,
    (mut luck, mut messages): (ResMut<GameplayRng>, MessageWriter<GuardianMessage>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let rules = &rulebook.play.nerves;
    for (entity, guardian, body, at, inside, mut pursuit) in
        guardians.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        for (hazard, centre, place) in shocks.iter().filter(|(hazard, ..)| *clock >= hazard.due_at()) {
            if place == inside && hazard.zone(centre.0).overlaps_circle(at.0, body.radius) {
                pursuit.stalled_until = clock.after(rules.stun);
                commands.entity(entity).try_remove::<(WindUp, Latched)>();
                commands.trigger(Damage::from_hazard(entity, luck.roll(rules.damage), hazard.cause));
                messages.write(GuardianMessage(guardian.id, GuardianEvent::Stunned));
            }
        }
    }
}
