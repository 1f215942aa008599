//! Tracks which sites the explorer has visited.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::messages::OrganMessage;
use crate::action::components::{InSite, Player, Position};
use crate::action::doors::go_through_doors;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::SiteKind;

/// Marks a site that the explorer has been in.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Visited {
    /// How many of a wreck's rooms have been opened.
    pub cabins: usize,
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, mark_site_visited.after(go_through_doors).in_set(TickSet::Move));
}

/// Marks the explorer's site as visited, and reports each new site or wreck room.
fn mark_site_visited(
    explorer: Single<(&InSite, &Position), With<Player>>,
    mut commands: Commands,
    sites: Query<(&Site, Option<&Visited>)>,
    mut news: MessageWriter<OrganMessage>,
) {
    let (inside, position) = *explorer;
    let Ok((site, visited)) = sites.get(inside.0) else { return };
    let cabins = site.cabins.iter().filter(|cabin| position.x > cabin.min.x - 2.5).count();
    if visited.is_none_or(|visited| visited.cabins < cabins) {
        commands.entity(inside.0).insert(Visited { cabins });
        news.write(OrganMessage::Discovered { is_a_wreck: matches!(site.place, SiteKind::Wreck(_)) });
    }
}
