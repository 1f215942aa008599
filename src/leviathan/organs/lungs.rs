//! Smoke makes the Lungs cough, which throws those who fail a save to the Throat.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::throat::Throat;
use crate::action::ai::creature::WindUp;
use crate::action::clock::{Clock, EveryMinute};
use crate::action::combat::conditions::SavingThrow;
use crate::action::components::{
    Body, Dodge, GameplayRng, HomeSite, InSite, Knockback, Player, Position, SiteContents,
};
use crate::action::items::inventory::CarriedBy;
use crate::action::items::torches::Torch;
use crate::action::pathing::PathFollower;
use crate::content::Rulebook;
use crate::leviathan::messages::OrganMessage;

/// When the Lungs will cough, if a cough is coming.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct CoughTimer(pub Option<Clock>);

pub fn plugin(app: &mut App) {
    app.add_systems(EveryMinute, roll_for_cough.after(crate::action::breath::heal_in_good_air));
}

/// Once a game minute, rolls for each lit torch in the Lungs to schedule a cough.
fn roll_for_cough(
    lungs: Single<(Entity, &mut CoughTimer)>,
    (torches, places): (Query<(Entity, &Torch, Option<&CarriedBy>)>, Query<&InSite>),
    (mut luck, mut news): (ResMut<GameplayRng>, MessageWriter<OrganMessage>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let ((lungs, mut ticklish), rules) = (lungs.into_inner(), &rulebook.play.organs);
    let smoking = torches.iter().filter(|(entity, torch, bearer)| {
        torch.is_lit && places.get(bearer.map_or(*entity, |bearer| bearer.0)) == Ok(&InSite(lungs))
    });
    if (0..smoking.count()).any(|_| luck.chance(rules.cough)) {
        ticklish.0 = Some(clock.after(rules.cough_warning));
        news.write(OrganMessage::CoughComing);
    }
}

/// When a cough is due, throws non-natives in the Lungs to the Throat if they fail a save.
/// One who has just dodged has let go on purpose, and is always thrown.
pub fn resolve_cough(
    lungs: Single<(Entity, &mut CoughTimer, &SiteContents)>,
    throat: Single<Entity, With<Throat>>,
    mut commands: Commands,
    mut bodies: Query<(Entity, &Body, &SavingThrow, &mut PathFollower, Option<&HomeSite>, Option<&Dodge>, Has<Player>)>,
    (mut luck, mut news, clock): (ResMut<GameplayRng>, MessageWriter<OrganMessage>, Res<Clock>),
) {
    let (lungs, mut ticklish, holds) = lungs.into_inner();
    if ticklish.0.take_if(|due| *clock >= *due).is_none() {
        return;
    }
    for (entity, body, save, mut route, native, dodge, is_explorer) in
        bodies.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        if !holds.iter().any(|held| held == entity) || native.is_some_and(|native| native.0 == lungs) {
            continue;
        }
        let threw = dodge.is_some_and(|dodge| clock.since(dodge.ends) < 1.0) || !save.succeeds(&mut luck);
        if threw {
            route.reset();
            let tumble = Knockback(Vec2::from_angle(body.number as f32 * 2.4) * 4.0);
            commands.entity(entity).try_insert((Position(Vec2::ZERO), InSite(*throat), tumble)).try_remove::<WindUp>();
        }
        news.write_batch(is_explorer.then_some(OrganMessage::Coughed { threw }));
    }
}
