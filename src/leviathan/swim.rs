//! The swim up, on held breath.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::creatures::Friend;
use super::loot::Haul;
use super::outcome::Outcome;
use super::sailor::Explorer;
use super::{Intent, ROUND, Step, TICK};
use crate::rules::Rulebook;
use crate::rules::book::Power;

/// In feet. All who came out together stay together.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swimming {
    pub depth: f32,
    pub came_out_at: f32,
}

pub fn feet_per_round(haul: &Haul, is_towed: bool, rulebook: &Rulebook) -> f32 {
    let rules = &rulebook.play.way_out;
    let lift = if haul.has(Power::Buoyancy) { rulebook.thread.figures.swim } else { 1.0 };
    lift * rules.swim_feet_per_round / (1.0 + haul.burden() / rules.halving_weight)
        * if is_towed { rules.tow } else { 1.0 }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, swim_up.in_set(Step::Move));
}

fn swim_up(
    explorer: Single<(&Intent, &Haul), (With<Explorer>, With<Swimming>)>,
    mut swimmers: Query<(&mut Swimming, Has<Friend>)>,
    mut commands: Commands,
    rulebook: Res<Rulebook>,
) {
    let (intent, haul) = *explorer;
    let is_towed = swimmers.iter().any(|(_, is_the_ningen)| is_the_ningen);
    // Any stroke but a downward one makes for the light.
    if !is_towed && (intent.walk == Vec2::ZERO || intent.walk.y > 0.0) {
        return;
    }
    for (mut swimming, _) in &mut swimmers {
        swimming.depth = (swimming.depth - feet_per_round(haul, is_towed, &rulebook) / ROUND * TICK).max(0.0);
        if swimming.depth == 0.0 {
            commands.insert_resource(Outcome::Escaped);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Deed;
    use super::super::fixture::Run;
    use super::super::loot::{Loot, LootKind};
    use super::super::movement::Inside;
    use super::super::outcome::Cause;
    use super::*;
    use crate::rules::book::{OrganKind, TreasureKind};

    fn swimming(depth: f32, weight: u32) -> Run {
        let mut run = Run::in_empty(OrganKind::Gills);
        let explorer = run.explorer();
        run.world().entity_mut(explorer).remove::<Inside>().insert(Swimming { depth, came_out_at: depth });
        let loot = Loot::plain(LootKind::Treasure(TreasureKind::Bullion), 100, weight);
        run.edit(|haul: &mut Haul| haul.carried.push(loot)).walk(Vec2::NEG_Y);
        run
    }

    #[test]
    fn the_swim_is_twelve_feet_a_round_and_slower_for_weight_until_it_is_dropped() {
        let mut run = swimming(60.0, 90);
        assert_eq!(run.rounds(2).get::<Swimming>().depth.round(), 48.0);
        assert_eq!(run.press(Deed::Drop).rounds(2).get::<Swimming>().depth.round(), 24.0);
        assert_eq!(run.rounds(3).outcome(), Some(Outcome::Escaped));
    }

    #[test]
    fn the_greedy_drown() {
        assert_eq!(swimming(200.0, 600).rounds(60).outcome(), Some(Outcome::Died(Cause::DrownedAtSea)));
    }
}
