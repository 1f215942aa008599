//! Runs the `on / if / do` effects of all that is at work on a sailor, in a stable order.

use bevy::prelude::*;

use crate::action::ai::creature::{Creature, Peaceful};
use crate::action::clock::{EveryRound, RoundSet};
use crate::action::combat::attack_roll::Defence;
use crate::action::combat::harpoon::TargetRadius;
use crate::action::components::{Ally, Body, Dormant, Facing, InSite, Player, Position, SiteContents};
use crate::action::effect_events::{AimEffect, CheckEffects, EffectMessage, RunEffect};
use crate::action::health::{Dying, Health, HealthMessage};
use crate::action::hit_zone::HitZone;
use crate::action::items::enchantments::{Contribution, Loadouts, Perk, update_stats};
use crate::action::items::loot::Loot;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::content::{AttackStyle, Effect, EffectAction, EffectScope, EffectTrigger};

/// How far to either side of the aim a foe may be for a ranged effect to land on it, in tiles.
const AIM_WIDTH: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_message::<EffectMessage>()
        .add_systems(EveryRound, check_round_effects.after(RoundSet::Sites).before(RoundSet::Last))
        .add_observer(check_effects)
        .add_observer(aim_effect)
        .add_observer(apply_healing_effects)
        .add_observer(|dying: On<Dying>, mut commands: Commands| {
            commands.trigger(CheckEffects { on: EffectTrigger::Death, bearer: dying.0, subject: None });
        });
}

/// Each round, sets off the player's effects that wait for one.
fn check_round_effects(player: Single<Entity, With<Player>>, mut commands: Commands) {
    commands.trigger(CheckEffects { on: EffectTrigger::Round, bearer: *player, subject: None });
}

/// Aims each of a bearer's effects whose trigger and condition match, and uses up one-off effects.
fn check_effects(check: On<CheckEffects>, mut commands: Commands, loadouts: Loadouts) {
    let CheckEffects { on, bearer, subject } = *check;
    let concerned = |it: &Contribution| on != EffectTrigger::PickUp || it.item == subject;
    for Contribution { item, effects, .. } in loadouts.contributions(bearer).into_iter().filter(concerned) {
        for &effect in
            effects.iter().filter(|effect| effect.on == on && loadouts.holds(effect.condition, bearer, subject))
        {
            commands.trigger(AimEffect { effect, bearer, subject });
            let is_used_up = |each: &Entity| effect.once && item == Some(*each);
            if let Some((item, &loot)) = loadouts.loot(bearer).find(|(each, _)| is_used_up(each)) {
                let is_its_power =
                    loot.power(&loadouts.rulebook).is_some_and(|power| std::ptr::eq(&power.effects[..], effects));
                commands.entity(item).insert(if is_its_power {
                    Loot { is_spent: true, ..loot }
                } else {
                    Loot { curse: None, ..loot }
                });
                commands.run_system_cached(update_stats);
            } else if let Some((item, &perk)) = loadouts.perks(bearer).find(|(each, _)| is_used_up(each)) {
                commands.entity(item).insert(Perk { is_spent: true, ..perk });
            }
        }
    }
}

/// Works out where an effect lands, and triggers [`RunEffect`] for each target there.
fn aim_effect(
    aimed: On<AimEffect>,
    mut commands: Commands,
    bearers: Query<(&Position, &Facing, Option<&InSite>)>,
    friends: Query<(Entity, &Body, &Position, Option<&InSite>), (With<Sailor>, Without<Dormant>)>,
    foes: Query<(Entity, &Position, AnyOf<(&Creature, &TargetRadius)>, Has<Peaceful>), (With<Defence>, Without<Ally>)>,
    (sites, mut messages): (Query<(&Site, &SiteContents)>, MessageWriter<EffectMessage>),
) {
    let AimEffect { effect: Effect { action, amount, radius, range, .. }, bearer, subject } = *aimed;
    let Ok((&Position(from), facing, inside)) = bearers.get(bearer) else { return };
    let mut run =
        |target: Entity, at: Vec2| commands.trigger(RunEffect { action, amount, bearer, target, subject, at, radius });
    if action.scope() == EffectScope::Friends {
        for (friend, _, at, place) in friends.iter().sort_by_key::<&Body, _>(|body| body.number) {
            if friend == bearer || place == inside && radius > 0.0 && (inside.is_none() || at.distance(from) < radius) {
                run(friend, from);
            }
        }
        return;
    }
    let Some((place, (site, contents))) = inside.and_then(|inside| Some((inside.0, sites.get(inside.0).ok()?))) else {
        return;
    };
    // What never fights, such as a Heart, is only ever struck on purpose.
    let is_fair_game = |creature: Option<&Creature>| {
        creature.map_or(action == EffectAction::Wound, |it| it.fighting.style != AttackStyle::None)
    };
    let size = |(creature, thing): (Option<&Creature>, Option<&TargetRadius>)| {
        creature.map(|it| it.fighting.radius).or(thing.map(|it| it.0)).unwrap_or_default()
    };
    let hostile =
        || foes.iter_many(contents.iter()).filter(|(_, _, what, is_peaceful)| !is_peaceful && is_fair_game(what.0));
    let at = if range > 0.0 {
        let reach = (site.raycast(from, facing.0, range + 0.5) - 0.5).max(0.0);
        let lane = HitZone::Lane { from, heading: facing.0, reach, width: AIM_WIDTH };
        let ahead = hostile()
            .filter(|(_, at, what, _)| lane.overlaps_circle(at.0, size(*what)) && (at.0 - from).dot(facing.0) > 0.0)
            .map(|(_, at, ..)| at.0);
        let landing =
            ahead.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from + facing.0 * reach);
        // What is left on the floor is thrown clear of the thrower, where there is room.
        if action.scope() == EffectScope::Floor && landing.distance(from) < range / 2.0 + 1.0 {
            from + facing.0 * reach.min(range / 2.0 + 1.0)
        } else {
            landing
        }
    } else {
        subject.and_then(|foe| foes.get(foe).ok()).map_or(from, |(_, at, ..)| at.0)
    };
    messages.write_batch((radius > 0.0).then_some(EffectMessage { action, site: place, from, at, radius }));
    if action.scope() == EffectScope::Floor {
        run(bearer, at);
    } else if radius == 0.0 {
        foes.iter_many(subject)
            .filter(|(_, _, what, _)| what.0.is_some() && is_fair_game(what.0))
            .for_each(|(foe, ..)| run(foe, at));
    } else {
        hostile()
            .filter(|(_, there, what, _)| {
                there.distance(at) < radius + size(*what)
                    && site.is_in_sight(at, there.move_towards(at, size(*what) + 0.3))
            })
            .for_each(|(foe, ..)| run(foe, at));
    }
}

/// Carries out the effects that heal and revive.
fn apply_healing_effects(
    effect: On<RunEffect>,
    mut healths: Query<(&mut Health, Has<Player>)>,
    mut news: MessageWriter<HealthMessage>,
) {
    let Ok((mut health, is_the_player)) = healths.get_mut(effect.target) else { return };
    match effect.action {
        EffectAction::Heal if (1..health.max).contains(&health.now) => {
            let amount = health.heal(effect.amount as u32);
            news.write_batch(is_the_player.then_some(HealthMessage::Healed { amount }));
        }
        EffectAction::Revive if health.now == 0 => {
            health.now = ((health.max as f32 * effect.amount) as u32).clamp(1, health.max);
            news.write(HealthMessage::Revived);
        }
        _ => {}
    }
}
