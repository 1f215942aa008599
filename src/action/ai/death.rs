//! Handles the death of a creature.

use bevy::prelude::*;

use super::creature::{Corpse, Creature, CreatureMessage, Fleeing, MemberOf};
use super::morale::GroupMemberDied;
use crate::action::combat::experience::ExperienceEarned;
use crate::action::components::{Ally, Facing, InSite, Player, Position};
use crate::action::effect_events::CheckEffects;
use crate::action::health::Died;
use crate::content::{EffectTrigger, Rulebook};

pub fn plugin(app: &mut App) {
    app.add_observer(on_creature_death);
}

/// Replaces a dead creature with a corpse. A foe's death in the player's site gives experience and runs kill effects.
fn on_creature_death(
    slain: On<Died>,
    mut commands: Commands,
    creatures: Query<(&Creature, &Position, &Facing, Option<&InSite>, &MemberOf, Has<Fleeing>, Has<Ally>)>,
    explorer: Single<(Entity, Option<&InSite>), With<Player>>,
    mut news: MessageWriter<CreatureMessage>,
    rulebook: Res<Rulebook>,
) {
    let Ok((creature, &position, &facing, inside, group, has_fled, was_a_friend)) = creatures.get(slain.entity) else {
        return;
    };
    let Creature { species, hd, look, .. } = *creature;
    let (bearer, here) = *explorer;
    // What dies out of sight is not the player's doing.
    let is_a_kill = !was_a_friend && inside == here;
    if is_a_kill {
        commands.trigger(CheckEffects { on: EffectTrigger::Kill, bearer, subject: Some(slain.entity) });
    }
    commands.entity(slain.entity).try_despawn();
    if let Some(&inside) = inside {
        commands.spawn((Corpse(species, look), position, facing, inside));
    }
    commands.trigger(GroupMemberDied(group.0));
    if !is_a_kill {
        return;
    }
    news.write(CreatureMessage::Slain { species, hd, cause: slain.cause });
    // One that fled gave its experience then.
    commands.trigger(ExperienceEarned(if has_fled { 0 } else { hd * rulebook.play.experience.per_hd }));
}
