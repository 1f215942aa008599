//! The Veins must be crawled through, and their current carries a body along.

use bevy::prelude::*;

use crate::action::ai::pursuit::KeepsCreaturesAwake;
use crate::action::breath::Breath;
use crate::action::components::{Dormant, InSite, MovementModifiers, Position};
use crate::action::movement::tiles_per_second;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{OrganKind, Rulebook};

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, apply_vein_movement.in_set(TickSet::Modify)).add_observer(keep_creatures_awake);
}

/// Adds the blood's current to each body's movement, and limits air breathers in the Veins to a crawl.
/// A dodge still avoids a blow there, but gains no speed.
fn apply_vein_movement(
    mut bodies: Query<(&mut MovementModifiers, &Position, &InSite, Has<Breath>), Without<Dormant>>,
    sites: Query<&Site>,
    rulebook: Res<Rulebook>,
) {
    let rules = &rulebook.play.organs;
    for (mut modifiers, position, inside, breathes) in &mut bodies {
        let Ok(site) = sites.get(inside.0) else { continue };
        modifiers.drift += site.current_at(position.0) * tiles_per_second(rules.current_feet_per_round);
        if site.is_organ(OrganKind::Veins) && breathes {
            modifiers.limit_to(tiles_per_second(rules.crawl_feet_per_round));
        }
    }
}

/// Inserts `KeepsCreaturesAwake` on each Veins, so that a creature lured there cannot go dormant and stop drowning.
fn keep_creatures_awake(added: On<Add, Site>, mut commands: Commands, sites: Query<&Site>) {
    if sites.get(added.entity).is_ok_and(|site| site.is_organ(OrganKind::Veins)) {
        commands.entity(added.entity).insert(KeepsCreaturesAwake);
    }
}
