//! Lets the autopilot play Act II with no window.

use bevy::prelude::*;

use super::voyage::Voyage;
use super::world_spec::WorldSpec;
use crate::action::clock::Clock;
use crate::action::items::loot::Loot;
use crate::action::outcome::DiveOutcome;
use crate::autopilot::{self, Autopilot, PilotSkills, choose_sea_order};
use crate::content::TradeId;
use crate::leviathan;
use crate::leviathan::bequest::Bequest;
use crate::leviathan::messages::update_messages;
use crate::leviathan::sea::SeaChase;
use crate::leviathan::summary::{self, RunSummary};
use crate::rules::snapshot::SnapshotColumn;

/// Adds the rules of a dive, and the autopilot.
pub fn plugin(app: &mut App) {
    app.add_plugins((leviathan::plugin, autopilot::plugin));
}

/// The components and resources that a save holds of a dive, and of the autopilot that may be playing it.
pub fn snapshot_columns() -> Vec<SnapshotColumn> {
    leviathan::save_columns::columns().into_iter().chain([SnapshotColumn::resource::<Autopilot>("autopilot")]).collect()
}

/// Who the autopilot dives as, and how well it plays.
#[derive(Clone, Copy, Default)]
pub struct PilotSetup {
    /// With none, the seed decides.
    pub trade: Option<TradeId>,
    pub skills: PilotSkills,
}

/// Seconds of game time after which a run with no ending counts as stuck.
pub(super) const TIMEOUT_SECONDS: f32 = 30.0 * 60.0;

/// Lets the autopilot play Act II to its end, in a world that has [`plugin`], and returns the run's summary.
pub fn play_dive(world: &mut World, spec: &WorldSpec, bequest: Bequest, setup: PilotSetup) -> RunSummary {
    play_dive_for(TIMEOUT_SECONDS, world, spec, bequest, setup)
}

/// Lets the autopilot play Act II until it ends or `seconds` have passed inside, and returns the run's summary.
pub fn play_dive_for(
    seconds: f32,
    world: &mut World,
    spec: &WorldSpec,
    bequest: Bequest,
    setup: PilotSetup,
) -> RunSummary {
    start_autopilot_dive(world, spec, bequest, setup);
    play_on(seconds, world)
}

/// Runs a dive that has begun until it ends or `seconds` have passed inside, and returns its summary.
pub(super) fn play_on(seconds: f32, world: &mut World) -> RunSummary {
    while !world.contains_resource::<DiveOutcome>() && world.resource::<Clock>().seconds() < seconds {
        tick(world);
    }
    world.run_system_cached(summary::summarise_run).expect("the run is still there")
}

/// Plays out the scene at sea, then begins the dive with the autopilot in control.
pub fn start_autopilot_dive(world: &mut World, spec: &WorldSpec, bequest: Bequest, setup: PilotSetup) {
    start_voyage_dive(world, spec, bequest, setup, None);
}

/// Does as [`start_autopilot_dive`] does, with the diver and the outfitting of any voyage.
pub(super) fn start_voyage_dive(
    world: &mut World,
    spec: &WorldSpec,
    bequest: Bequest,
    setup: PilotSetup,
    voyage: Option<&Voyage>,
) {
    let rulebook = &spec.rules;
    let mut chase = voyage.map_or_else(|| SeaChase::new(&spec.seed, rulebook), |voyage| voyage.chase(spec));
    let boarding = loop {
        chase.tick(rulebook);
        choose_sea_order(&chase, setup.trade, rulebook).and_then(|order| chase.apply_command(order, rulebook));
        if let Some(boarding) = chase.dive_party(rulebook) {
            break boarding;
        }
    };
    spec.start_dive(world, bequest, boarding);
    voyage.into_iter().for_each(|voyage| voyage.outfit(world));
    for mut loot in world.query::<&mut Loot>().iter_mut(world) {
        loot.is_spent = !setup.skills.has_powers;
    }
    world.insert_resource(Autopilot::new(&spec.seed, setup.skills));
}

/// Runs one fixed tick of a world that has no window.
pub fn tick(world: &mut World) {
    world.run_schedule(FixedUpdate);
    // No frame ever ends here, so nothing else would forget what is past.
    update_messages(world);
    world.clear_trackers();
}
