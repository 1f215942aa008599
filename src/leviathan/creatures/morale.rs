//! Morale: checked at a group's first death and at half its number, or by a loner at half its hit points.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Creature, Friend, Group, Latched, MemberOf, Members, WindUp};
use crate::leviathan::blows::{Harm, Health};
use crate::leviathan::experience::Earned;
use crate::leviathan::movement::Inside;
use crate::leviathan::sailor::Explorer;
use crate::leviathan::{Luck, News};
use crate::rules::Rulebook;

#[derive(Component, Serialize, Deserialize)]
pub struct Fleeing;

/// A group has lost a member.
#[derive(EntityEvent)]
pub(super) struct Bereaved(pub Entity);

/// On a loner that has had its check.
#[derive(Component, Serialize, Deserialize)]
pub struct Tested;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(count_the_living).add_observer(|harm: On<Harm>, mut commands: Commands| {
        commands.run_system_cached_with(count_the_wounds, harm.entity);
    });
}

fn count_the_living(bereaved: On<Bereaved>, mut commands: Commands, groups: Query<(&Group, &Members)>) {
    if let Ok((group, members)) = groups.get(bereaved.0)
        && [group.mustered - 1, group.mustered / 2].contains(&members.len())
    {
        commands.run_system_cached_with(check_morale, bereaved.0);
    }
}

fn count_the_wounds(
    In(creature): In<Entity>,
    mut commands: Commands,
    hurt: Query<(&Health, &MemberOf), Without<Tested>>,
    groups: Query<&Group>,
) {
    if let Ok((health, member)) = hurt.get(creature)
        && (1..=health.max / 2).contains(&health.now)
        && groups.get(member.0).is_ok_and(|group| group.mustered == 1)
    {
        commands.entity(creature).try_insert(Tested);
        commands.run_system_cached_with(check_morale, member.0);
    }
}

/// Each rolls for itself, and those who fail flee.
pub(super) fn check_morale(
    In(group): In<Entity>,
    mut commands: Commands,
    groups: Query<&Members>,
    steady: Query<(&Creature, &Inside), (Without<Fleeing>, Without<Friend>)>,
    witness: Query<&Inside, With<Explorer>>,
    mut luck: ResMut<Luck>,
    mut news: MessageWriter<News>,
    rulebook: Res<Rulebook>,
) {
    let mut fled = None;
    for member in groups.relationship_sources(group) {
        if let Ok((&Creature { species, hd, .. }, inside)) = steady.get(member)
            && luck.d(20) > rulebook.bestiary[&species].mo
        {
            commands.entity(member).try_insert(Fleeing).try_remove::<(WindUp, Latched)>();
            // A rout in another organ is not the explorer's doing.
            if witness.iter().any(|here| here == inside) {
                commands.trigger(Earned(hd * rulebook.play.experience.per_hd));
                fled = Some(News::Fled { species });
            }
        }
    }
    news.write_batch(fled);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::leviathan::fixture::Run;
    use crate::leviathan::outcome::Cause;
    use crate::rules::book::{OrganKind, Species};

    fn fleeing_after(run: &mut Run, victim: Entity, amount: u32, faces: &[u32]) -> usize {
        run.load(faces).world().trigger(Harm::from_hazard(victim, amount, Cause::Harpoon));
        run.world().flush();
        run.count::<Fleeing>()
    }

    #[test]
    fn a_group_checks_at_its_first_death_and_at_half_its_number() {
        let mut run = Run::in_empty(OrganKind::Throat);
        let sailors = run.muster(Species::CrazedSailor, 6, Vec2::X * 9.0);
        assert_eq!(fleeing_after(&mut run, sailors[0], 99, &[13, 13, 13, 13, 14]), 1);
        assert_eq!(fleeing_after(&mut run, sailors[1], 99, &[20, 20, 20]), 1);
        assert_eq!(fleeing_after(&mut run, sailors[2], 99, &[20, 1]), 2);
    }

    #[test]
    fn a_rout_in_another_organ_earns_nothing() {
        let mut run = Run::in_empty(OrganKind::Throat);
        let sailors = run.muster(Species::CrazedSailor, 3, Vec2::X * 9.0);
        assert_eq!(fleeing_after(run.go_to(OrganKind::Mouth), sailors[0], 99, &[20, 20]), 2);
        assert_eq!(run.world().resource::<crate::leviathan::experience::Experience>().xp, 0);
    }

    #[test]
    fn a_loner_checks_once_at_half_its_hit_points() {
        for (face, fleeing) in [(10, 0), (11, 1)] {
            let mut run = Run::in_empty(OrganKind::Throat);
            let worm = run.muster(Species::GiantTapeworm, 1, Vec2::X * 9.0)[0];
            run.world().entity_mut(worm).insert(Health::full(20));
            assert_eq!(fleeing_after(&mut run, worm, 9, &[20]), 0);
            assert_eq!(fleeing_after(&mut run, worm, 1, &[face]), fleeing);
            assert_eq!(fleeing_after(&mut run, worm, 1, &[20]), fleeing);
        }
    }
}
