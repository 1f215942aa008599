//! The beast's inhabitants. Each is a stat line; these modules are the behaviours that the line switches on.

pub(super) mod attack;
pub(super) mod holds;
pub(super) mod mimic;
pub(super) mod morale;
pub(super) mod ningen;
pub(super) mod stalking;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use attack::WindUp;
pub use holds::{HeldBy, Latched};
pub use mimic::Mimicry;
pub use morale::Fleeing;
pub use ningen::{Friend, is_within_offer};
pub use stalking::{Dormant, Peaceful};

use super::air::Breath;
use super::blows::{Defence, Health, Slain};
use super::conditions::Save;
use super::experience::Earned;
use super::loot::Haul;
use super::movement::{Airborne, Census, Facing, Inside, Native, Position, Rooted};
use super::outcome::Cause;
use super::sailor::Explorer;
use super::{Clock, News, OfTheLeviathan, Site};
use crate::rules::book::{Curse, Fighting, Habit, Species, StatLine};
use crate::rules::{Dice, Rulebook};

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(NextAttack, stalking::Hunt)]
pub struct Creature {
    pub species: Species,
    pub hd: u32,
    pub fighting: Fighting,
    /// The key to its colours and gait.
    pub look: u64,
}

/// Creatures that were rolled together. They wake together, and check morale together.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(OfTheLeviathan, NextAttack)]
pub struct Group {
    mustered: usize,
    has_fought: bool,
}

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[relationship(relationship_target = Members)]
pub struct MemberOf(pub Entity);

#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = MemberOf)]
pub struct Members(Vec<Entity>);

/// When a creature, or a swarm's group, may next wind up.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct NextAttack(Clock);

/// What is left of a slain creature, with the key to its look.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Corpse(pub Species, pub u64);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((stalking::plugin, attack::plugin, holds::plugin, morale::plugin, mimic::plugin, ningen::plugin))
        .add_observer(fall);
}

/// Creatures of one species, and where they gather.
#[derive(Clone, Copy)]
pub struct Muster {
    pub species: Species,
    pub count: u32,
    pub place: Entity,
    pub at: Vec2,
    /// A stocked creature waits until someone comes near, and is at home where it is.
    pub is_stocked: bool,
}

impl Muster {
    /// Returns the group.
    pub fn spawn(
        self,
        commands: &mut Commands,
        site: &Site,
        census: &mut Census,
        rulebook: &Rulebook,
        dice: &mut Dice,
    ) -> Entity {
        self.spawn_as(&rulebook.bestiary[&self.species], commands, site, census, rulebook, dice).0
    }

    /// With a stat line of their own. Returns the group, and its members.
    pub(super) fn spawn_as(
        self,
        line: &StatLine,
        commands: &mut Commands,
        site: &Site,
        census: &mut Census,
        rulebook: &Rulebook,
        dice: &mut Dice,
    ) -> (Entity, Vec<Entity>) {
        let (species, fighting, mut members) = (self.species, line.fighting, Vec::new());
        let group = commands.spawn(Group { mustered: self.count as usize, has_fought: false }).id();
        for index in 0..self.count {
            let hd = dice.roll(line.hd.dice);
            let hit_points = line.hd.hit_points(hd, |sides| dice.d(sides));
            let body = census.body(fighting.radius);
            // A sunflower's spiral spaces any number evenly.
            let heading = Vec2::from_angle(index as f32 * 2.4);
            let spread = site.sight(self.at, heading, (index as f32).sqrt() * (fighting.radius + 0.7));
            let at = if line.mv == 0 { self.at } else { site.settle(self.at + heading * spread, body.girth()) };
            let mut creature = commands.spawn((
                Creature { species, hd, fighting, look: dice.key() },
                (Health::full(hit_points), Defence(line.def), Save(line.sv)),
                (body, Position(at), Facing(dice.direction()), Inside(self.place), MemberOf(group)),
            ));
            creature
                .insert_if((Dormant, Native(self.place)), || self.is_stocked)
                .insert_if(Rooted, || line.mv == 0)
                .insert_if(Airborne, || line.has(Habit::Flies))
                .insert_if(Peaceful, || line.has(Habit::Peaceful));
            if line.breathes_air {
                creature.insert(Breath::full(dice.roll(rulebook.play.explorer.con)));
            }
            members.push(creature.id());
        }
        (group, members)
    }
}

fn fall(
    slain: On<Slain>,
    mut commands: Commands,
    creatures: Query<(&Creature, &Position, &Facing, Option<&Inside>, &MemberOf, Has<Fleeing>, Has<Friend>)>,
    explorer: Single<(&Haul, &mut Health, Option<&Inside>), With<Explorer>>,
    mut news: MessageWriter<News>,
    rulebook: Res<Rulebook>,
) {
    let Ok((creature, &position, &facing, inside, group, has_fled, was_a_friend)) = creatures.get(slain.entity) else {
        return;
    };
    let Creature { species, hd, look, .. } = *creature;
    commands.entity(slain.entity).despawn();
    if let Some(&inside) = inside {
        commands.spawn((Corpse(species, look), position, facing, inside));
    }
    commands.trigger(morale::Bereaved(group.0));
    let (haul, mut health, here) = explorer.into_inner();
    // What dies out of sight is not the explorer's doing.
    if was_a_friend || inside != here {
        return;
    }
    // One that is lured into a hazard is overcome, but nobody may boast of slaying it.
    if matches!(slain.cause, Cause::Harpoon | Cause::Yolk) || species == Species::SeaBeastHeart {
        news.write(News::Slain { species, hd });
    }
    // One that fled was overcome then.
    commands.trigger(Earned(if has_fled { 0 } else { hd * rulebook.play.experience.per_hd }));
    if haul.is_cursed(Curse::RedThirst) && (1..health.max).contains(&health.now) {
        news.write(News::Healed { amount: health.heal(rulebook.spoils.curse_figures.red_thirst) });
    }
}
