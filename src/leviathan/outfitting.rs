//! What a voyage brings into a dive: the sailor's lessons and gear, and a shipmate who died in an earlier beast.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::trade::grant_reward;
use crate::action::ai::spawn::CreatureSpawn;
use crate::action::components::{BodyCounter, InSite, Player, Position};
use crate::action::effect_events::CheckEffects;
use crate::action::items::enchantments::Perk;
use crate::action::items::inventory::CarriedBy;
use crate::action::items::loot::Loot;
use crate::action::site::Site;
use crate::content::{ArmId, CreatureId, EffectTrigger, PerkId, RelicKind, Reward, Rulebook, SiteKind, TreasureKind};
use crate::rules::Dice;

/// The arms and the relic that a sailor carries.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gear {
    pub arms: Vec<ArmId>,
    pub relic: Option<RelicKind>,
}

impl Gear {
    /// Each piece as loot, which is worth no gold and no experience.
    fn loot(&self) -> impl Iterator<Item = Loot> {
        let plain = |kind: TreasureKind| Loot { is_found: true, ..Loot::plain(kind, 0, 0) };
        let arms = self.arms.iter().map(move |&arm| Loot { arm: Some(arm), ..plain(TreasureKind::Arms) });
        arms.chain(self.relic.map(|relic| Loot { relic: Some(relic), ..plain(TreasureKind::Artifact) }))
    }
}

/// All that a dive begins with, beyond what its seed gives.
#[derive(Clone, Debug, Default)]
pub struct Outfitting {
    pub perks: Vec<PerkId>,
    pub gear: Gear,
    /// What was bought in port.
    pub stores: Vec<Reward>,
    /// The gear of a dead shipmate who walks in this beast, if one does.
    pub shipmate: Option<Gear>,
}

/// A system that adds an outfitting to a dive that has just begun.
pub fn outfit_dive(
    In((outfitting, mut dice)): In<(Outfitting, Dice)>,
    player: Single<(Entity, &InSite), With<Player>>,
    mut commands: Commands,
    sites: Query<(Entity, &Site)>,
    (mut bodies, rulebook): (ResMut<BodyCounter>, Res<Rulebook>),
) {
    let (player, start) = *player;
    for id in outfitting.perks {
        let perk = commands.spawn((Perk { id, is_spent: false }, CarriedBy(player))).id();
        commands.trigger(CheckEffects { on: EffectTrigger::PickUp, bearer: player, subject: Some(perk) });
    }
    outfitting.gear.loot().for_each(|loot| _ = commands.spawn((loot, CarriedBy(player))));
    outfitting.stores.into_iter().for_each(|reward| commands.run_system_cached_with(grant_reward, reward));

    // The shipmate waits next door to the Throat, so as to be met.
    let throat = sites.get(start.0).map_or(0, |(_, site)| site.id);
    let is_next_door =
        |site: &Site| matches!(site.place, SiteKind::Organ(_)) && site.doors.iter().any(|door| door.to == throat);
    let near =
        Vec::from_iter(sites.iter().sort_by_key::<&Site, _>(|site| site.id).filter(|(_, site)| is_next_door(site)));
    if let Some(gear) = outfitting.shipmate {
        let (place, site) = *dice.pick(&near);
        let at = site.find_open_spot(&mut dice, |at| site.exit_distance(at).min(14.0));
        let spawn = CreatureSpawn { species: CreatureId::SHIPMATE, count: 1, place, at, is_stocked: true };
        spawn.spawn(&mut commands, site, &mut bodies, &rulebook, &mut dice);
        for loot in gear.loot() {
            let beside = site.find_open_spot_in(Rect::from_center_size(at, Vec2::splat(5.0)), &mut dice, |_| 0.0);
            commands.spawn((loot, Position(beside), InSite(place)));
        }
    }
}
