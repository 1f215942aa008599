//! The mimic, which is disguised as the treasure that it guards until someone starts to loot it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::messages::EncounterMessage;
use crate::action::ai::creature::GroupMembers;
use crate::action::ai::spawn::CreatureSpawn;
use crate::action::clock::Clock;
use crate::action::components::{BodyCounter, InSite, Position};
use crate::action::health::Died;
use crate::action::items::loot::Loot;
use crate::action::items::looting::Looting;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{CreatureId, Rulebook};
use crate::rules::Dice;

/// Marks loot that is really a disguised mimic.
#[derive(Component, Serialize, Deserialize)]
pub struct MimicChest;

impl MimicChest {
    /// The dice for the mimic whose chest is at `at`. Seeded by place, so that an export can list its hit points.
    pub fn dice(site: &Site, at: Vec2) -> Dice {
        Dice::new(site.look ^ u64::from(at.x.to_bits()))
    }
}

/// The loot that a mimic drops when killed. Stored on its group entity.
#[derive(Component, Serialize, Deserialize)]
pub struct MimicLoot(Loot);

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, wake_mimic.in_set(TickSet::Retaliate)).add_observer(drop_mimic_loot);
}

/// Replaces a mimic's chest with the creature once the player has been looting it for long enough.
fn wake_mimic(
    mut looting: ResMut<Looting>,
    mut commands: Commands,
    (mimics, sites): (Query<(Entity, &Loot, &Position, &InSite), With<MimicChest>>, Query<&Site>),
    (mut census, mut news): (ResMut<BodyCounter>, MessageWriter<EncounterMessage>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    if let Some((chest, &loot, at, inside)) = looting.at_hand.and_then(|chest| mimics.get(chest).ok())
        && looting.since.take_if(|began| clock.since(*began) > rulebook.play.guards.mimic_waits).is_some()
        && let Ok(site) = sites.get(inside.0)
    {
        let muster =
            CreatureSpawn { species: CreatureId::MIMIC, count: 1, place: inside.0, at: at.0, is_stocked: true };
        let group = muster.spawn(&mut commands, site, &mut census, &rulebook, &mut MimicChest::dice(site, at.0));
        commands.entity(group).insert(MimicLoot(loot));
        commands.entity(chest).despawn();
        news.write(EncounterMessage::MimicWoke);
    }
}

/// Spawns a killed mimic's treasure where it died.
fn drop_mimic_loot(
    slain: On<Died>,
    mut commands: Commands,
    mimics: Query<(&GroupMembers, &MimicLoot)>,
    places: Query<(&Position, &InSite)>,
) {
    if let Some((_, swallowed)) = mimics.iter().find(|(members, _)| members.iter().any(|each| each == slain.entity))
        && let Ok((&position, &inside)) = places.get(slain.entity)
    {
        commands.spawn((swallowed.0, position, inside));
    }
}
