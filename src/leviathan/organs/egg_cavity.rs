//! The Egg Cavity's yolk, which any flame lights.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::stomach::{WaderQuery, damage_waders};
use crate::action::clock::{Clock, TURN};
use crate::action::combat::conditions::Prone;
use crate::action::components::{Dodge, GameplayRng, InSite, Position, SiteContents};
use crate::action::elements::fire::{Flames, Kindled};
use crate::action::items::inventory::CarriedBy;
use crate::action::items::torches::{ThrownTorch, Torch};
use crate::action::outcome::DamageSource;
use crate::action::site::Site;
use crate::content::Rulebook;
use crate::leviathan::messages::OrganMessage;

/// Whether an Egg Cavity's pool of yolk is on fire.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Yolk {
    Still,
    /// The fire spreads from a place, and harms from `from` until `until`.
    Burning {
        lit_at: Vec2,
        from: Clock,
        until: Clock,
    },
}

/// Sets the yolk alight when a flame or a lit torch lands in it, or a torch's bearer dodges or falls in it.
pub fn ignite_yolk(
    mut commands: Commands,
    mut cavities: Query<(&Site, &mut Yolk)>,
    torches: Query<(Entity, &Torch, Option<&CarriedBy>), Without<ThrownTorch>>,
    places: Query<(&Position, &InSite, Option<&Dodge>, Has<Prone>)>,
    (mut luck, mut news): (ResMut<GameplayRng>, MessageWriter<OrganMessage>),
    (flames, clock, rulebook): (Res<Flames>, Res<Clock>, Res<Rulebook>),
) {
    let mut light = |yolk: &mut Yolk, lit_at: Vec2| {
        let rules = &rulebook.play.organs;
        let from = clock.after(rules.yolk_warning);
        *yolk = Yolk::Burning { lit_at, from, until: from.after(luck.roll(rules.yolk_turns) as f32 * TURN) };
        news.write(OrganMessage::YolkCaught);
    };
    for (torch, _, bearer) in torches.iter().filter(|(_, torch, _)| torch.is_lit) {
        let Ok((at, inside, dodge, is_prone)) = places.get(bearer.map_or(torch, |bearer| bearer.0)) else { continue };
        let Ok((site, mut yolk)) = cavities.get_mut(inside.0) else { continue };
        if !site.is_in_pool(at.0) || !is_prone && dodge.is_some_and(|dodge| !dodge.is_underway(*clock)) {
            continue;
        }
        if bearer.is_none() {
            commands.entity(torch).despawn();
        }
        if *yolk == Yolk::Still {
            light(&mut yolk, at.0);
        }
    }
    for flame in flames.iter() {
        if let Ok((site, mut yolk)) = cavities.get_mut(flame.site)
            && *yolk == Yolk::Still
            && site.shore_distance(flame.at) < flame.radius - 1.0
        {
            light(&mut yolk, flame.at);
            commands.trigger(Kindled::Yolk);
        }
    }
}

/// Damages everyone in burning yolk, and puts the fire out when its time is up. It spares no natives.
pub fn burn_yolk_waders(
    mut commands: Commands,
    mut cavities: Query<(&Site, &SiteContents, &mut Yolk)>,
    waders: WaderQuery,
    mut luck: ResMut<GameplayRng>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    for (site, holds, mut yolk) in cavities.iter_mut().sort_by_key::<&Site, _>(|site| site.id) {
        match *yolk {
            Yolk::Burning { until, .. } if *clock >= until => *yolk = Yolk::Still,
            Yolk::Burning { from, .. } if *clock >= from => {
                let fire = (rulebook.play.organs.yolk, DamageSource::YOLK);
                damage_waders((site, holds), None, fire, &waders, (&mut commands, &mut luck, *clock));
            }
            _ => {}
        }
    }
}
