//! Morale: checked at a group's first death and at half its number, or by a loner at half its hit points.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::creature::{Creature, CreatureGroup, CreatureMessage, Fleeing, GroupMembers, MemberOf, WindUp};
use crate::action::combat::conditions::Latched;
use crate::action::combat::experience::ExperienceEarned;
use crate::action::components::{Ally, GameplayRng, InSite, Player};
use crate::action::effect_events::RunEffect;
use crate::action::health::{Damage, Health};
use crate::content::{EffectAction, Rulebook};

/// Triggered on a group of creatures when one of its members dies.
#[derive(EntityEvent)]
pub struct GroupMemberDied(pub Entity);

/// Marks a lone creature that has already had its morale check for being wounded.
#[derive(Component, Serialize, Deserialize)]
pub struct MoraleChecked;

pub fn plugin(app: &mut App) {
    app.add_observer(check_morale_on_effect).add_observer(frighten).add_observer(check_morale_on_death).add_observer(
        |harm: On<Damage>, mut commands: Commands| {
            commands.run_system_cached_with(check_morale_on_wound, harm.entity);
        },
    );
}

/// Makes a group check morale when an item's `TestMorale` effect runs.
fn check_morale_on_effect(effect: On<RunEffect>, mut commands: Commands) {
    if let Some(group) = effect.subject.filter(|_| effect.action == EffectAction::TestMorale) {
        commands.run_system_cached_with(check_morale, group);
    }
}

/// Makes a group check morale at its first death, and when half of it is left.
fn check_morale_on_death(
    bereaved: On<GroupMemberDied>,
    mut commands: Commands,
    groups: Query<(&CreatureGroup, &GroupMembers)>,
) {
    if let Ok((group, members)) = groups.get(bereaved.0)
        && [group.mustered - 1, group.mustered / 2].contains(&members.len())
    {
        commands.run_system_cached_with(check_morale, bereaved.0);
    }
}

/// Makes a lone creature check morale, once, when it is down to half its hit points.
fn check_morale_on_wound(
    In(creature): In<Entity>,
    mut commands: Commands,
    hurt: Query<(&Health, &MemberOf), Without<MoraleChecked>>,
    groups: Query<&CreatureGroup>,
) {
    if let Ok((health, member)) = hurt.get(creature)
        && (1..=health.max / 2).contains(&health.now)
        && groups.get(member.0).is_ok_and(|group| group.mustered == 1)
    {
        commands.entity(creature).try_insert(MoraleChecked);
        commands.run_system_cached_with(check_morale, member.0);
    }
}

/// Rolls morale for each member of a group. Those who fail flee, and give experience if the player is there.
pub fn check_morale(
    In(group): In<Entity>,
    mut commands: Commands,
    groups: Query<&GroupMembers>,
    steady: Query<(&Creature, &InSite), (Without<Fleeing>, Without<Ally>)>,
    witness: Query<&InSite, With<Player>>,
    mut luck: ResMut<GameplayRng>,
    mut news: MessageWriter<CreatureMessage>,
    rulebook: Res<Rulebook>,
) {
    let mut fled = None;
    for member in groups.relationship_sources(group) {
        if let Ok((&Creature { species, hd, .. }, inside)) = steady.get(member)
            && luck.d(20) > rulebook.bestiary[&species].mo
        {
            commands.entity(member).try_insert(Fleeing).try_remove::<(WindUp, Latched)>();
            // A rout in another site is not the player's doing.
            if witness.iter().any(|here| here == inside) {
                commands.trigger(ExperienceEarned(hd * rulebook.play.experience.per_hd));
                fled = Some(CreatureMessage::Fled { species });
            }
        }
    }
    news.write_batch(fled);
}

/// Makes a creature flee when a `Frighten` effect runs and it fails its morale. One with a morale of 20 never does.
fn frighten(
    effect: On<RunEffect>,
    mut commands: Commands,
    steady: Query<(&Creature, &Health), Without<Fleeing>>,
    (mut luck, mut news, rulebook): (ResMut<GameplayRng>, MessageWriter<CreatureMessage>, Res<Rulebook>),
) {
    if effect.action == EffectAction::Frighten
        && let Ok((&Creature { species, hd, .. }, Health { now: 1.., .. })) = steady.get(effect.target)
        && let morale @ ..20 = rulebook.bestiary[&species].mo
        && luck.d(20) + effect.amount as u32 > morale
    {
        commands.entity(effect.target).try_insert(Fleeing).try_remove::<(WindUp, Latched)>();
        commands.trigger(ExperienceEarned(hd * rulebook.play.experience.per_hd));
        news.write(CreatureMessage::Fled { species });
    }
}
