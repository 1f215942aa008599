//! Air that can be had where there is none: pockets to stand in, and skins to carry.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::ai::creature::{Creature, WindUp};
use super::ai::crew::fight_as_crew;
use super::ai::pursuit::steer_creatures;
use super::breath::{Breath, SiteAir, apply_air_effects, update_breath, update_breathed_air};
use super::clock::{Clock, EveryRound, RoundSet};
use super::components::{Dormant, InSite, Party, Player, Position, SiteContents, Velocity};
use super::input::{ActorAction, ActorInput};
use super::movement::walking_speed;
use super::pathing::PathFollower;
use super::sailor::{Sailor, apply_walk_input};
use super::schedule::{PlayerInputSystems, TickSet};
use super::site::Site;
use crate::content::{AirQuality, Rulebook};

/// A circle of thin air that is left when its site floods. While a sailor holds it, creatures get none.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AirPocket {
    /// In tiles.
    pub radius: f32,
}

/// A circle of deep water, which has no air whatever its site has.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DeepWater {
    /// In tiles.
    pub radius: f32,
}

/// Reports that the party has breathed from an air skin, or filled its empty ones.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum AirMessage {
    SkinUsed,
    SkinsFilled,
}

pub fn plugin(app: &mut App) {
    app.add_message::<AirMessage>()
        .add_systems(
            FixedUpdate,
            (
                use_air_skins.in_set(TickSet::Think).after(fight_as_crew).after(PlayerInputSystems),
                seek_air_pockets.after(steer_creatures).after(apply_walk_input).in_set(TickSet::Decide),
                apply_local_air.after(update_breathed_air).before(apply_air_effects).in_set(TickSet::Endure),
            ),
        )
        .add_systems(EveryRound, gulp_from_pockets.after(update_breath).in_set(RoundSet::Air));
}

/// Whether the player's Bandage button would use an air skin instead: with half their breath gone, and no air.
pub fn would_use_air_skin(breath: &Breath, party: &Party) -> bool {
    party.air_skins > 0 && breath.air == AirQuality::None && breath.left * 2 <= breath.con
}

/// Empties a skin into the lungs of every sailor near the player when they ask, and fills the empty ones in good air.
fn use_air_skins(
    player: Single<(Entity, &mut ActorInput, &Position, Option<&InSite>), With<Player>>,
    mut sailors: Query<(&mut Breath, &Position, Option<&InSite>), (With<Sailor>, Without<Dormant>)>,
    (mut party, mut messages, rulebook): (ResMut<Party>, MessageWriter<AirMessage>, Res<Rulebook>),
) {
    let (player, mut input, at, inside) = player.into_inner();
    let Ok((&breath, ..)) = sailors.get(player) else { return };
    if breath.air == AirQuality::Good && party.empty_skins > 0 {
        party.air_skins += std::mem::take(&mut party.empty_skins);
        messages.write(AirMessage::SkinsFilled);
    } else if would_use_air_skin(&breath, &party) && input.consume_press(ActorAction::Bandage) {
        (party.air_skins, party.empty_skins) = (party.air_skins - 1, party.empty_skins + 1);
        for (mut breath, there, place) in &mut sailors {
            if place == inside && (place.is_none() || there.distance(at.0) < rulebook.play.air.skin_reach) {
                (breath.left, breath.is_drowning) = (breath.con, false);
            }
        }
        messages.write(AirMessage::SkinUsed);
    }
}

/// Takes the air from those in deep water, and gives it to those in a pocket.
fn apply_local_air(
    mut breathers: Query<(&mut Breath, &Position, &InSite, Has<Sailor>), Without<Dormant>>,
    sailors: Query<(&Position, &InSite), (With<Sailor>, Without<Dormant>)>,
    (pockets, waters): (Query<(&AirPocket, &Position, &InSite)>, Query<(&DeepWater, &Position, &InSite)>),
) {
    for (mut breath, at, inside, is_a_sailor) in &mut breathers {
        if waters.iter().any(|(water, centre, place)| place == inside && centre.distance(at.0) < water.radius) {
            breath.air = AirQuality::None;
        } else if breath.air == AirQuality::None {
            let mut near = pockets
                .iter()
                .filter(|(pocket, centre, place)| *place == inside && centre.distance(at.0) < pocket.radius);
            let is_free = |(pocket, centre, _): (&AirPocket, &Position, &InSite)| {
                is_a_sailor
                    || sailors.iter().all(|(at, place)| place != inside || centre.distance(at.0) > pocket.radius)
            };
            breath.air = if near.any(is_free) { AirQuality::Thin } else { AirQuality::None };
        }
    }
}

/// Each round, gives a pocket's breath to those who have air in a site that has none.
fn gulp_from_pockets(
    mut breathers: Query<(&mut Breath, &InSite), Without<Dormant>>,
    sites: Query<&SiteAir>,
    rulebook: Res<Rulebook>,
) {
    // They have had the breath of thin air already.
    let more = rulebook.alarm.flood.pocket_breath.saturating_sub(rulebook.play.air.thin_breath);
    for (mut breath, inside) in &mut breathers {
        if breath.air != AirQuality::None && sites.get(inside.0) == Ok(&SiteAir(AirQuality::None)) {
            breath.left = breath.con.min(breath.left + more);
        }
    }
}

/// Steers crew and creatures in a flooded site to the nearest pocket when they are short of breath.
/// The crew also join the player in one.
fn seek_air_pockets(
    player: Single<(&Position, &InSite, &Breath), With<Player>>,
    mut breathers: Query<
        (&Breath, &Position, &InSite, &mut Velocity, &mut PathFollower, Option<&Creature>),
        (Without<Player>, Without<Dormant>, Without<WindUp>),
    >,
    (sites, pockets): (Query<(&Site, &SiteAir, &SiteContents)>, Query<(&AirPocket, &Position)>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (leader, ahead, leaders_breath) = *player;
    for (breath, at, inside, mut velocity, mut path, creature) in &mut breathers {
        let Ok((site, SiteAir(AirQuality::None), contents)) = sites.get(inside.0) else { continue };
        let is_joining =
            creature.is_none() && inside == ahead && leaders_breath.air != AirQuality::None && breath.left > 2;
        let is_short =
            if breath.air == AirQuality::None { breath.left * 3 <= breath.con } else { breath.left < breath.con };
        let from = if is_joining { leader.0 } else { at.0 };
        let nearest =
            pockets.iter_many(contents.iter()).min_by(|a, b| a.1.distance(from).total_cmp(&b.1.distance(from)));
        if let Some((pocket, centre)) = nearest.filter(|_| is_short || is_joining) {
            let mv = creature.map_or(rulebook.play.explorer.mv, |creature| rulebook.bestiary[&creature.species].mv);
            let urgency = (centre.distance(at.0) - pocket.radius * 0.5).clamp(0.0, 1.0);
            velocity.0 = path.steer_toward(site, at.0, centre.0, *clock) * urgency * walking_speed(mv);
        }
    }
}
