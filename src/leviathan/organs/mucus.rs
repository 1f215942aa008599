//! The mucus of the Lungs and the sludge of the Bowels, which slow all but their residents.

use bevy::prelude::*;

use crate::action::components::{Dormant, HomeSite, InSite, MovementModifiers, Position};
use crate::action::site::Site;
use crate::content::{OrganKind, Rulebook};

/// Slows non-natives anywhere in the Lungs, or in a pool in the Bowels.
pub fn slow_waders(
    mut bodies: Query<(&mut MovementModifiers, &Position, &InSite, Option<&HomeSite>), Without<Dormant>>,
    sites: Query<&Site>,
    rulebook: Res<Rulebook>,
) {
    for (mut modifiers, position, inside, native) in &mut bodies {
        let Ok(site) = sites.get(inside.0) else { continue };
        let is_sticky =
            site.is_organ(OrganKind::Lungs) || site.is_organ(OrganKind::Bowels) && site.is_in_pool(position.0);
        if is_sticky && native.is_none_or(|native| native.0 != inside.0) {
            modifiers.scale *= rulebook.play.organs.mucus_speed;
        }
    }
}
