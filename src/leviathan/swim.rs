//! The swim from the Gills to the surface, on held breath, which ends a dive.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::{ROUND, TICK};
use crate::action::components::{Ally, Player};
use crate::action::input::ActorInput;
use crate::action::items::inventory::PlayerItems;
use crate::action::outcome::DiveOutcome;
use crate::action::schedule::TickSet;
use crate::content::{Rulebook, Stat};

/// Marks a body that is swimming to the surface. All who came out together stay together.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swimming {
    /// Feet below the surface.
    pub depth: f32,
    /// The depth in feet at which the swim began.
    pub came_out_at: f32,
    /// Feet to the right of the cut wall.
    #[serde(default)]
    pub across: f32,
}

/// How many feet to either side of the cut wall a swimmer can go.
pub const SWIM_HALF_WIDTH: f32 = 26.0;
/// Feet a second that a swimmer makes sideways.
const SIDESTROKE_SPEED: f32 = 10.0;

impl Swimming {
    /// Begins a swim from this many feet down.
    pub fn from_depth(depth: f32) -> Self {
        Self { depth, came_out_at: depth, across: 0.0 }
    }
}

/// The party's swimming speed in feet per round, given the weight carried and whether the Ningen is towing.
pub fn swim_speed(haul: &PlayerItems, is_towed: bool, rulebook: &Rulebook) -> f32 {
    let rules = &rulebook.play.way_out;
    let lift = haul.stats().get(Stat::SwimSpeed);
    lift * rules.swim_feet_per_round / (1.0 + haul.weight_per_sailor() / rules.halving_weight)
        * if is_towed { rules.tow } else { 1.0 }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, swim_up.in_set(TickSet::Move));
}

/// Steers the swimmers, raises them while the player swims or is towed, and ends the dive as an escape at the surface.
pub fn swim_up(
    (intent, haul): (Single<&ActorInput, (With<Player>, With<Swimming>)>, PlayerItems),
    mut swimmers: Query<(&mut Swimming, Has<Ally>)>,
    mut commands: Commands,
    rulebook: Res<Rulebook>,
) {
    let sidestroke = intent.walk.x.clamp(-1.0, 1.0) * SIDESTROKE_SPEED * TICK;
    for (mut swimming, _) in &mut swimmers {
        swimming.across = (swimming.across + sidestroke).clamp(-SWIM_HALF_WIDTH, SWIM_HALF_WIDTH);
    }
    let is_towed = swimmers.iter().any(|(_, is_the_ningen)| is_the_ningen);
    // Any stroke but a downward one makes for the light.
    if !is_towed && (intent.walk == Vec2::ZERO || intent.walk.y > 0.0) {
        return;
    }
    for (mut swimming, _) in &mut swimmers {
        swimming.depth = (swimming.depth - swim_speed(&haul, is_towed, &rulebook) / ROUND * TICK).max(0.0);
        if swimming.depth == 0.0 {
            commands.insert_resource(DiveOutcome::Escaped);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::components::InSite;
    use crate::action::input::ActorAction;
    use crate::action::items::loot::Loot;
    use crate::action::outcome::DamageSource;
    use crate::content::{OrganKind, TreasureKind};
    use crate::leviathan::fixture::TestDive;

    /// A test dive whose explorer is swimming up from `depth` feet with loot of this weight.
    fn swimming_dive(depth: f32, weight: u32) -> TestDive {
        let mut run = TestDive::in_quiet_organ(OrganKind::Gills);
        let explorer = run.explorer();
        run.world().entity_mut(explorer).remove::<InSite>().insert(Swimming::from_depth(depth));
        let loot = Loot::plain(TreasureKind::Bullion, 100, weight);
        run.give(loot).walk(Vec2::NEG_Y);
        run
    }

    #[test]
    fn the_swim_is_twelve_feet_a_round_and_slower_for_weight_until_it_is_dropped() {
        let mut run = swimming_dive(60.0, 90);
        assert_eq!(run.wait_rounds(2).get::<Swimming>().depth.round(), 48.0);
        assert_eq!(run.press(ActorAction::Drop).wait_rounds(2).get::<Swimming>().depth.round(), 24.0);
        assert_eq!(run.wait_rounds(3).outcome(), Some(DiveOutcome::Escaped));
    }

    #[test]
    fn the_greedy_drown() {
        assert_eq!(
            swimming_dive(200.0, 600).wait_rounds(60).outcome(),
            Some(DiveOutcome::Died(DamageSource::DROWNED_AT_SEA))
        );
    }
}
