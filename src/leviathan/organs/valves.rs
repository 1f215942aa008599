//! Opens the one-way valves when an item's effect asks for it.

use bevy::prelude::*;

use crate::action::effect_events::RunEffect;
use crate::action::site::Site;
use crate::content::{DoorKind, EffectAction};

/// Makes every valve two-way on an `OpenValves` effect. They stay open, so that giving up the relic strands nobody.
pub fn open_valves_on_effect(effect: On<RunEffect>, mut sites: Query<&mut Site>) {
    for mut site in sites.iter_mut().filter(|_| effect.action == EffectAction::OpenValves) {
        for door in site.doors.iter_mut().filter(|door| door.kind == DoorKind::Valve) {
            (door.is_passable, door.is_one_way) = (true, false);
        }
    }
}
