//! The relics' powers. Most are a clause in the rule that they bend, which asks [`Haul::has`].

use bevy::prelude::*;

use crate::leviathan::carving::DoorKind;
use crate::leviathan::loot::{Haul, loot};
use crate::leviathan::sailor::Explorer;
use crate::leviathan::{Site, Step};
use crate::rules::book::Power;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, unlock.run_if(carries(Power::Unlocking)).after(loot).in_set(Step::Handle));
}

/// A run condition: whether the explorer has this power.
pub fn carries(power: Power) -> impl Fn(Query<&Haul, With<Explorer>>) -> bool + Clone {
    move |hauls| hauls.iter().any(|haul| haul.has(power))
}

/// They stay unlocked, so that giving up the relic strands nobody.
fn unlock(mut sites: Query<&mut Site>) {
    for mut site in &mut sites {
        while let Some(index) = site.doors.iter().position(|door| door.kind == DoorKind::Valve && door.is_one_way) {
            (site.doors[index].is_passable, site.doors[index].is_one_way) = (true, false);
        }
    }
}
