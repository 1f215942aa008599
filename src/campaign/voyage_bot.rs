//! Lets the autopilot play a whole voyage with no window.

use bevy::prelude::*;

use super::voyage::{PortOrder, Voyage};
use crate::campaign::autoplay::{self, PilotSetup};
use crate::campaign::{HeadlessBurrow, PatronBot, WorldSpec};
use crate::content::Rulebook;
use crate::leviathan::summary::RunSummary;

/// Trades as a careful player would, and sails: it carries one relic, buries one, sells the rest, hires a hand when
/// few are left, buys what it can, and sends whoever has most health and lessons.
pub fn leave_port(voyage: &mut Voyage, rulebook: &Rulebook) {
    let mut orders = Vec::from_iter((2..voyage.hold.len()).rev().map(PortOrder::Sell));
    orders.extend([PortOrder::Carry(0), PortOrder::Bury(1)]);
    orders.extend((voyage.crew.len() < rulebook.voyage.hands).then_some(PortOrder::Hire));
    orders.extend(rulebook.voyage.wares.keys().copied().map(PortOrder::Buy));
    let worth = |index: &usize| voyage.crew[*index].sailor.hit_points as usize + 3 * voyage.crew[*index].perks.len();
    orders.extend((0..voyage.crew.len()).max_by_key(worth).map(PortOrder::Send));
    orders.push(PortOrder::Sail(voyage.dice("helm").index(2)));
    // What it cannot afford or has not got, it does without.
    orders.into_iter().for_each(|order| _ = voyage.give_order(order, rulebook));
}

/// Leaves port, plays the next dive in a `world` that has [`autoplay::plugin`], and comes back.
/// Returns the dive's world and its summary.
pub fn play_leg(
    world: &mut World,
    voyage: &mut Voyage,
    rulebook: &Rulebook,
    (setup, patron): (PilotSetup, Option<&mut PatronBot>),
) -> (WorldSpec, RunSummary) {
    leave_port(voyage, rulebook);
    let seed = voyage.strait.as_ref().expect("a voyage that is not over can sail").seed.clone();
    let spec = WorldSpec::new(seed, voyage.apply_to(rulebook.clone()));
    let spec = patron.map_or(spec.clone(), |bot| bot.meddle(&spec));
    autoplay::start_voyage_dive(world, &spec, HeadlessBurrow::without_map().bequest(&spec), setup, Some(voyage));
    let tale = autoplay::play_on(autoplay::TIMEOUT_SECONDS, world);
    voyage.record_dive(&tale, &spec.rules);
    (spec, tale)
}
