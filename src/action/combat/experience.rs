//! Experience, for gold found and creatures overcome, and the levels that it buys.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::message::CombatMessage;
use crate::action::clock::Clock;
use crate::action::components::{GameplayRng, Player};
use crate::action::health::Health;
use crate::content::Rulebook;

/// The player's experience points and level, which pass to any sailor who takes over.
/// Each level gives +1 to hit, more hit points and a perk.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Experience {
    pub xp: u32,
    /// Levels gained. A drain never takes one away.
    pub level: u32,
    /// How many levels' choices of a perk have been answered.
    #[serde(default)]
    pub choices_made: u32,
    /// When the latest level was reached.
    #[serde(default)]
    pub levelled_at: Clock,
}

/// Triggered to give the player this many experience points.
#[derive(Event)]
pub struct ExperienceEarned(pub u32);

pub fn plugin(app: &mut App) {
    app.add_observer(add_experience);
}

/// Adds earned experience, and for each level reached raises the player's hit points.
fn add_experience(
    earned: On<ExperienceEarned>,
    mut health: Single<&mut Health, With<Player>>,
    mut experience: ResMut<Experience>,
    mut luck: ResMut<GameplayRng>,
    mut news: MessageWriter<CombatMessage>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let rules = &rulebook.play.experience;
    experience.xp += earned.0;
    while health.now > 0 && rules.levels.get(experience.level as usize).is_some_and(|&next| experience.xp >= next) {
        (experience.level, experience.levelled_at) = (experience.level + 1, *clock);
        let gained = luck.roll(rules.hit_points);
        **health = Health { now: health.now + gained, max: health.max + gained };
        news.write(CombatMessage::Levelled { level: experience.level + 1 });
    }
}
