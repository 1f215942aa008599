//! The beast's inhabitants. Each is a stat line; these modules are the behaviours that the line switches on.

mod attack;
mod morale;
mod stalking;
mod suction;

use bevy::prelude::*;

pub use attack::WindUp;
pub use morale::Fleeing;
pub use suction::Latched;

use super::air::Breath;
use super::blows::{Defence, Health, Slain};
use super::movement::{Body, Facing, Inside, Position};
use super::outcome::Record;
use super::stocking::Band;
use super::{Clock, OfTheLeviathan, Site};
use crate::rules::book::{Fighting, Species};
use crate::rules::{Dice, Rulebook};

#[derive(Component, Clone, Copy, Debug)]
#[require(NextAttack, stalking::Waypoint)]
pub struct Creature {
    pub species: Species,
    pub hd: u32,
    pub fighting: Fighting,
    /// The key to its colours and gait.
    pub look: u64,
}

/// Creatures that were rolled together. They wake together, and check morale together.
#[derive(Component, Clone, Copy, Debug)]
#[require(OfTheLeviathan, NextAttack)]
pub struct Group {
    pub mustered: usize,
    pub is_awake: bool,
}

#[derive(Component, Clone, Copy)]
#[relationship(relationship_target = Members)]
pub struct MemberOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = MemberOf)]
pub struct Members(Vec<Entity>);

/// When a creature, or a swarm's group, may next wind up.
#[derive(Component, Default)]
struct NextAttack(Clock);

/// What is left of a slain creature.
#[derive(Component, Clone, Copy, Debug)]
pub struct Corpse(pub Species);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((stalking::plugin, attack::plugin, suction::plugin, morale::plugin)).add_observer(fall);
}

/// A band, and where it waits.
pub struct Muster {
    pub band: Band,
    pub organ: Entity,
    pub at: Vec2,
    pub first_number: u32,
}

/// Spawns the band, if its species has a way of fighting.
pub fn spawn(commands: &mut Commands, muster: Muster, site: &Site, rulebook: &Rulebook, dice: &mut Dice) {
    let Band { species, count, .. } = muster.band;
    let line = &rulebook.bestiary[&species];
    let Some(fighting) = line.fighting else { return };
    let group = commands.spawn(Group { mustered: count as usize, is_awake: false }).id();
    for index in 0..count {
        let hd = dice.roll(line.hd);
        let hit_points = (0..hd).map(|_| dice.d(8)).sum::<u32>().max(1);
        // A sunflower's spiral spaces any number evenly.
        let heading = Vec2::from_angle(index as f32 * 2.4);
        let spread = site.sight(muster.at, heading, (index as f32).sqrt() * (fighting.radius + 0.7));
        let mut creature = commands.spawn((
            Creature { species, hd, fighting, look: dice.key() },
            Health::full(hit_points),
            Defence(line.def),
            Body { radius: fighting.radius, number: 1 + muster.first_number + index },
            Position(site.settle(muster.at + heading * spread, fighting.radius)),
            Facing(dice.direction()),
            Inside(muster.organ),
            MemberOf(group),
        ));
        if line.breathes_air {
            creature.insert(Breath::full(dice.roll(rulebook.play.explorer.con)));
        }
    }
}

fn fall(
    slain: On<Slain>,
    mut commands: Commands,
    creatures: Query<(&Creature, &Position, &Facing, &Inside, &MemberOf)>,
    mut record: ResMut<Record>,
) {
    let Ok((creature, &position, &facing, &inside, group)) = creatures.get(slain.0) else { return };
    record.slain += 1;
    commands.entity(slain.0).despawn();
    commands.spawn((Corpse(creature.species), position, facing, inside));
    commands.trigger(morale::Bereaved(group.0));
}
