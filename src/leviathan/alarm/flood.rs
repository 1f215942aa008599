//! Water in the organs: the sea that the beast gulps, the floods that features let in, and those of the Gills.

use bevy::prelude::*;
use pathfinding::prelude::dijkstra_all;
use serde::{Deserialize, Serialize};

use super::level::{Alarm, raise_alarm};
use crate::action::ai::creature::{MemberOf, Peaceful};
use crate::action::ai::pursuit::WakeGroup;
use crate::action::breath::{Breath, SiteAir, update_breathed_air};
use crate::action::clock::{Clock, TICK};
use crate::action::components::{Dormant, InSite, Player};
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{AirQuality, OrganKind, Rulebook};
use crate::leviathan::anatomy::Anatomy;
use crate::leviathan::messages::AlarmMessage;
use crate::leviathan::organs::gills::{Floods, seconds_to_flood};
use crate::leviathan::organs::heart::Sinking;

/// Seconds that a feature's flood takes to fill its organ.
const PASSING_FLOOD_WARNING: f32 = 3.0;

/// On an organ: when water reaches it, fills it, and drains. Only an organ of thin air loses its air.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flood {
    pub rises_at: Clock,
    pub full_at: Clock,
    /// There is no such time for the sea that the beast gulps.
    pub drains_at: Option<Clock>,
}

impl Flood {
    /// A flood that begins to rise `now`, and stays full for so many seconds.
    pub fn passing(now: Clock, seconds: f32) -> Self {
        let full_at = now.after(PASSING_FLOOD_WARNING);
        Self { rises_at: now, full_at, drains_at: Some(full_at.after(seconds)) }
    }

    /// Brings the flood forward to the times of another, if that is sooner.
    pub fn hasten_to(&mut self, other: Self) {
        (self.rises_at, self.full_at) = (self.rises_at.min(other.rises_at), self.full_at.min(other.full_at));
    }

    /// How far the water has risen, from 0 to 1.
    pub fn depth(self, now: Clock) -> f32 {
        (now.since(self.rises_at) / self.full_at.since(self.rises_at)).clamp(0.0, 1.0)
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (let_in_the_sea.run_if(resource_exists::<Alarm>), update_site_air, wake_the_drowning)
            .chain()
            .after(raise_alarm)
            .before(update_breathed_air)
            .in_set(TickSet::Endure),
    );
}

/// Times the sea's arrival in each organ, by how many passages it is from the Mouth or any Gills.
/// It comes with the second relic, or with the first if the beast is dead and its jaws hang open.
fn let_in_the_sea(
    (mut alarm, sinking, mut messages): (ResMut<Alarm>, Option<Res<Sinking>>, MessageWriter<AlarmMessage>),
    mut commands: Commands,
    sites: Query<(Entity, &Site, Option<&Flood>)>,
    (anatomy, clock, rulebook): (Res<Anatomy>, Res<Clock>, Res<Rulebook>),
) {
    let needed = rulebook.alarm.flood.flood_after;
    if alarm.has_flooded || alarm.answered < if sinking.is_some() { needed.min(1) } else { needed } {
        return;
    }
    alarm.has_flooded = true;
    messages.write(AlarmMessage::SeaComingIn);
    let interval = rulebook.alarm.flood.interval;
    let inlets = anatomy.organs.iter().filter(|organ| matches!(organ.kind, OrganKind::Mouth | OrganKind::Gills));
    // `None` stands for the sea, which touches every inlet.
    let onward = |from: &Option<usize>| -> Vec<(Option<usize>, u32)> {
        match *from {
            None => inlets.clone().map(|organ| (Some(organ.id), 0)).collect(),
            Some(organ) => anatomy.neighbours(organ).map(|next| (Some(next), 1)).collect(),
        }
    };
    let passages = dijkstra_all(&None, onward);
    for (entity, site, passing) in &sites {
        if let Some(&(_, count)) = passages.get(&Some(site.id)) {
            let rises_at = clock.after(interval * count as f32);
            let flood =
                passing.copied().unwrap_or(Flood { rises_at, full_at: rises_at.after(interval), drains_at: None });
            // Water that a feature has let in stays, since the sea is now behind it.
            commands.entity(entity).insert(Flood { drains_at: None, ..flood });
        }
    }
}

/// Sets the air of each organ that water can reach, and removes a flood that has drained.
fn update_site_air(
    player: Single<Option<&InSite>, With<Player>>,
    mut commands: Commands,
    mut organs: Query<(Entity, &Site, &mut SiteAir, Option<&Flood>, Has<Floods>), Or<(With<Flood>, With<Floods>)>>,
    mut messages: MessageWriter<AlarmMessage>,
    (anatomy, clock, rulebook): (Res<Anatomy>, Res<Clock>, Res<Rulebook>),
) {
    for (entity, site, mut air, flood, is_a_gills) in &mut organs {
        let usual = anatomy.organs[site.id].air;
        let has_drained = flood.and_then(|flood| flood.drains_at).is_some_and(|due| *clock >= due);
        if has_drained {
            commands.entity(entity).remove::<Flood>();
        }
        let flood = flood.filter(|_| usual == AirQuality::Thin && !has_drained);
        if flood.is_some_and(|flood| flood.rises_at.after(TICK) == *clock) && *player == Some(&InSite(entity)) {
            messages.write(AlarmMessage::WaterRising);
        }
        let is_full = flood.is_some_and(|flood| *clock >= flood.full_at)
            || is_a_gills && seconds_to_flood(*clock, rulebook.play.organs.flood) == 0.0;
        air.set_if_neq(SiteAir(if is_full { AirQuality::None } else { usual }));
    }
}

/// Wakes the air-breathing creatures of a flooded organ, so that they must find air or drown.
fn wake_the_drowning(
    mut commands: Commands,
    creatures: Query<(&MemberOf, &InSite), (With<Breath>, With<Dormant>, Without<Peaceful>)>,
    organs: Query<(&SiteAir, &Flood)>,
    clock: Res<Clock>,
) {
    for (group, inside) in &creatures {
        if organs.get(inside.0).is_ok_and(|(air, flood)| air.0 == AirQuality::None && *clock >= flood.full_at) {
            commands.trigger(WakeGroup(group.0));
        }
    }
}
