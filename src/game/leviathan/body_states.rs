//! Reads what should be marked on a sailor or a creature.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::action::ai::creature::{Creature, GroupMembers, MemberOf, Peaceful, danger_rating};
use crate::action::breath::Breath;
use crate::action::combat::conditions::Prone;
use crate::action::combat::statuses::{Bleeding, Burning, Lulled, Snared, Unseen};
use crate::action::components::{Dormant, Follower, Player};
use crate::action::health::{Health, Ward};
use crate::art::leviathan::marks::FigureMarks;
use crate::content::{AttackStyle, Habit, Rulebook};

/// System parameter that tells what is to be shown on and over each body.
#[derive(SystemParam)]
pub(super) struct BodyStates<'w, 's> {
    bodies: Query<
        'w,
        's,
        (&'static Health, Option<&'static Breath>, Option<&'static Ward>, Has<Player>, Has<Follower>, Has<Unseen>),
    >,
    ailments: Query<'w, 's, (Has<Burning>, Has<Bleeding>, Has<Snared>, Has<Prone>, Has<Lulled>)>,
    waiting: Query<'w, 's, (&'static Creature, &'static MemberOf), (With<Dormant>, Without<Peaceful>)>,
    groups: Query<'w, 's, &'static GroupMembers>,
    rulebook: Res<'w, Rulebook>,
}

impl BodyStates<'_, '_> {
    /// Whether creatures cannot see this sailor.
    pub fn is_unseen(&self, body: Entity) -> bool {
        self.bodies.get(body).is_ok_and(|(.., is_unseen)| is_unseen)
    }

    /// Whether a creature is lying in wait, and passes for part of the floor.
    pub fn is_lurking(&self, body: Entity) -> bool {
        self.waiting
            .get(body)
            .is_ok_and(|(creature, _)| self.rulebook.bestiary[&creature.species].has_habit(Habit::Lurks))
    }

    /// How dangerous a waiting band is, if this creature is its first, or else 0.
    fn danger_of(&self, body: Entity) -> u32 {
        let band = self.waiting.get(body).ok().filter(|(creature, _)| creature.fighting.style != AttackStyle::None);
        let Some(members) = band
            .and_then(|(_, group)| self.groups.get(group.0).ok())
            .filter(|members| members.iter().next() == Some(body))
        else {
            return 0;
        };
        // Four of the very least count as one hit die.
        danger_rating(
            self.waiting.iter_many(members.iter()).map(|(creature, _)| (4 * creature.hd).max(1)).sum::<u32>() / 4
                + 3 * u32::from(self.bodies.get(body).is_ok_and(|(health, ..)| health.max > 30)),
        )
    }

    /// The marks for a body. The player's health and breath are shown elsewhere.
    pub fn marks_of(&self, body: Entity) -> FigureMarks {
        let (
            Ok((health, breath, ward, is_the_player, is_a_follower, _)),
            Ok((is_burning, is_bleeding, is_snared, is_stunned, is_asleep)),
        ) = (self.bodies.get(body), self.ailments.get(body))
        else {
            return default();
        };
        FigureMarks {
            health: (health.now < health.max && !is_the_player).then(|| health.now as f32 / health.max as f32),
            breath: breath
                .filter(|breath| is_a_follower && breath.left < breath.con)
                .map(|it| it.left as f32 / it.con as f32),
            danger: self.danger_of(body),
            is_warded: ward.is_some_and(|ward| ward.0 > 0),
            is_burning,
            is_bleeding,
            is_snared,
            is_stunned,
            is_asleep,
        }
    }
}
