//! Counts the relics taken, and starts the beast's answer to each after a warning.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::Clock;
use crate::action::components::{InSite, Player, Position};
use crate::action::items::loot::Loot;
use crate::action::items::looting::ItemMessage;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::Rulebook;
use crate::leviathan::messages::AlarmMessage;
use crate::leviathan::organs::heart::Sinking;

/// How far the beast has been roused. A dive saved in format 1 has none, and so no alarm.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Alarm {
    /// How many quest relics have been taken.
    pub level: u32,
    /// How many of them the beast has answered.
    pub answered: u32,
    /// When it answers the latest.
    pub answers_at: Clock,
    /// The id of the site from which the latest was taken, and the place in it.
    pub theft: (usize, Vec2),
    /// When the next wave of defences sets out.
    pub next_wave: Clock,
    /// Whether the sea has been let in.
    pub has_flooded: bool,
    /// Whether defences have been sent to the wall of the Gills.
    pub has_guarded_the_wall: bool,
}

impl Alarm {
    /// The level at which the beast gulps the sea.
    pub const FLOOD: u32 = 2;
    /// The level at which it convulses.
    pub const CONVULSIONS: u32 = 3;
}

/// Triggered when the beast's answer to this many relics begins.
#[derive(Event, Clone, Copy)]
pub struct AlarmAnswered(pub u32);

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, raise_alarm.run_if(resource_exists::<Alarm>).in_set(TickSet::Endure));
}

/// A run condition: whether the beast is alive, and has answered at least this many relics.
pub fn is_fighting_back(level: u32) -> impl Fn(Option<Res<Alarm>>, Option<Res<Sinking>>) -> bool + Clone {
    move |alarm, sinking| sinking.is_none() && alarm.is_some_and(|alarm| alarm.answered >= level)
}

/// Raises the alarm for each quest relic that is taken for the first time, and answers it when the warning is over.
pub fn raise_alarm(
    player: Single<(&Position, Option<&InSite>), With<Player>>,
    mut commands: Commands,
    (mut alarm, sites): (ResMut<Alarm>, Query<&Site>),
    (mut items, mut messages): (MessageReader<ItemMessage>, MessageWriter<AlarmMessage>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (at, inside) = *player;
    for item in items.read() {
        if let ItemMessage::Looted(Loot { is_sought: true, is_found: false, .. }) = item
            && let Some(site) = inside.and_then(|inside| sites.get(inside.0).ok())
        {
            alarm.level = Alarm::CONVULSIONS.min(alarm.level + 1);
            (alarm.answers_at, alarm.theft) = (clock.after(rulebook.alarm.warning), (site.id, at.0));
            messages.write(AlarmMessage::Roused(alarm.level));
        }
    }
    if alarm.answered < alarm.level && *clock >= alarm.answers_at {
        (alarm.answered, alarm.next_wave) = (alarm.answered + 1, *clock);
        commands.trigger(AlarmAnswered(alarm.answered));
        messages.write(AlarmMessage::Answered(alarm.answered));
    }
}
