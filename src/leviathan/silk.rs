//! The silk trail that leads to the nearest quest relic, which can be followed from a few passages away.

use bevy::prelude::*;
use pathfinding::prelude::bfs;
use serde::{Deserialize, Serialize};

use crate::action::clock::Clock;
use crate::action::components::{InSite, Player, Position};
use crate::action::items::inventory::PlayerItems;
use crate::action::items::loot::Loot;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{RelicKind, Rulebook};

/// Where the trail to the nearest quest relic leads from the explorer's site. Absent if none is in range.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SilkTrail {
    pub site: usize,
    pub relic: RelicKind,
    /// The passage that it runs down, unless the relic is here.
    pub passage: Option<usize>,
    /// The position of that passage's door, or of the relic.
    pub to: Vec2,
}

pub fn plugin(app: &mut App) {
    let is_due = |clock: Option<Res<Clock>>| clock.is_some_and(|clock| clock.is_period_start(0.25));
    app.add_systems(FixedUpdate, update_silk_trail.run_if(is_due).in_set(TickSet::Endure));
}

/// Finds the nearest quest relic in range, and points `SilkTrail` along the way to it.
fn update_silk_trail(
    (inside, haul): (Single<Option<&InSite>, With<Player>>, PlayerItems),
    mut commands: Commands,
    (sites, lying): (Query<&Site>, Query<(&Loot, &Position, &InSite)>),
    rulebook: Res<Rulebook>,
) {
    let reach = if haul.is_map_revealed() { usize::MAX } else { rulebook.thread.relics.silk_reaches };
    let sought = lying.iter().filter(|(loot, ..)| loot.is_sought);
    let mut sought: Vec<(usize, RelicKind, Vec2)> =
        sought.filter_map(|(loot, at, place)| Some((sites.get(place.0).ok()?.id, loot.relic?, at.0))).collect();
    sought.sort_by_key(|(site, make, _)| (*site, make.form as u8));
    let in_site = |id: usize| sought.iter().find(|(site, ..)| *site == id);
    let doors = |id: usize| {
        sites.iter().filter(move |site| site.id == id).flat_map(|site| &site.doors).filter(|door| door.is_passable)
    };

    let silk = inside.and_then(|inside| {
        let site = sites.get(inside.0).ok()?.id;
        let way = bfs(&site, |&id| doors(id).map(|door| door.to), |&id| in_site(id).is_some())?;
        let &(_, relic, at) = in_site(*way.last()?).filter(|_| way.len() - 1 <= reach)?;
        let door = way.get(1).and_then(|&next| doors(site).find(|door| door.to == next));
        Some(SilkTrail { site, relic, passage: door.map(|door| door.passage), to: door.map_or(at, |door| door.at) })
    });
    match silk {
        Some(silk) => commands.insert_resource(silk),
        None => commands.remove_resource::<SilkTrail>(),
    }
}
