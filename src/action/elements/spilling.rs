//! What effects leave on the floor: fire, oil, webs, pockets of air and kegs.

use bevy::prelude::*;

use crate::action::ai::creature::Creature;
use crate::action::air_supply::AirPocket;
use crate::action::clock::Clock;
use crate::action::combat::hazards::{FloorHazard, HazardTraits};
use crate::action::combat::spills::{Expires, Spill, SpillKind};
use crate::action::combat::statuses::Snared;
use crate::action::components::{Ally, Dormant, Flying, Immobile, InSite, MovementModifiers, Position};
use crate::action::effect_events::RunEffect;
use crate::action::outcome::DamageSource;
use crate::action::schedule::TickSet;
use crate::content::{EffectAction, EffectScope, HazardRules, Rulebook};
use crate::rules::Roll;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (catch_creatures.in_set(TickSet::Modify), despawn_expired.in_set(TickSet::Tell)))
        .add_observer(spawn_spill);
}

/// Carries out the effects that leave something on the floor.
fn spawn_spill(
    effect: On<RunEffect>,
    mut commands: Commands,
    places: Query<&InSite>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let RunEffect { action, amount, radius, at, bearer, .. } = *effect;
    let Some(&inside) = places.get(bearer).ok().filter(|_| action.scope() == EffectScope::Floor) else { return };
    let (mut thing, expires) = (commands.spawn((Position(at), inside)), Expires(clock.after(amount)));
    match action {
        EffectAction::SpillFire => thing.insert((Spill { kind: SpillKind::Fire, radius }, expires)),
        EffectAction::SpillOil => thing.insert((Spill { kind: SpillKind::Oil, radius }, expires)),
        EffectAction::SpinWeb => thing.insert((Spill { kind: SpillKind::Web, radius }, expires)),
        EffectAction::SetAir => thing.insert((AirPocket { radius }, expires)),
        _ => {
            let rules =
                HazardRules { damage: Roll::dice(amount as u32, 6), radius, warning: rulebook.play.elements.fuse };
            thing.insert(FloorHazard::new(DamageSource::KEG, rules, *clock).with_traits(HazardTraits {
                hits_sleepers: true,
                blasts: true,
                ..default()
            }))
        }
    };
}

/// Slows the creatures that are on oil, and snares those that are in a web. Sailors know where to tread.
fn catch_creatures(
    mut commands: Commands,
    spills: Query<(&Spill, &Position, &InSite)>,
    mut creatures: Query<
        (Entity, &Position, &InSite, &mut MovementModifiers, Has<Flying>, Has<Snared>),
        (With<Creature>, Without<Ally>, Without<Immobile>, Without<Dormant>),
    >,
    rulebook: Res<Rulebook>,
) {
    let rules = rulebook.play.elements;
    for (creature, at, inside, mut modifiers, is_flying, is_snared) in
        creatures.iter_mut().filter(|_| !spills.is_empty())
    {
        let is_in = |kind: SpillKind| {
            spills.iter().any(|(spill, centre, place)| {
                spill.kind == kind && place == inside && centre.distance(at.0) < spill.radius
            })
        };
        if !is_flying && is_in(SpillKind::Oil) {
            modifiers.scale *= rules.oil_speed;
        }
        if !is_snared && is_in(SpillKind::Web) {
            commands.trigger(RunEffect::on(creature, EffectAction::Snare, rules.web_holds));
        }
    }
}

/// Despawns whatever has expired.
fn despawn_expired(mut commands: Commands, things: Query<(Entity, &Expires)>, clock: Res<Clock>) {
    things
        .iter()
        .filter(|(_, expires)| *clock >= expires.0)
        .for_each(|(thing, _)| commands.entity(thing).try_despawn());
}
