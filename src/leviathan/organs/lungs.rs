//! Smoke makes the Lungs cough, which throws those who fail a save to the Throat.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::throat::Throat;
use crate::action::ai::creature::WindUp;
use crate::action::clock::{Clock, Minute};
use crate::action::combat::conditions::Save;
use crate::action::components::{Body, Dodge, Explorer, Holds, Inside, Luck, Native, Position, Shove};
use crate::action::items::inventory::CarriedBy;
use crate::action::items::torches::Torch;
use crate::action::route::Route;
use crate::content::Rulebook;
use crate::leviathan::messages::OrganMessage;

/// When the Lungs will cough, if a cough is coming.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Ticklish(pub Option<Clock>);

pub fn plugin(app: &mut App) {
    app.add_systems(Minute, tickle.after(crate::action::breath::heal_in_good_air));
}

/// Once a game minute, rolls for each lit torch in the Lungs to schedule a cough.
fn tickle(
    lungs: Single<(Entity, &mut Ticklish)>,
    (torches, places): (Query<(Entity, &Torch, Option<&CarriedBy>)>, Query<&Inside>),
    (mut luck, mut news): (ResMut<Luck>, MessageWriter<OrganMessage>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let ((lungs, mut ticklish), rules) = (lungs.into_inner(), &rulebook.play.organs);
    let smoking = torches.iter().filter(|(entity, torch, bearer)| {
        torch.is_lit && places.get(bearer.map_or(*entity, |bearer| bearer.0)) == Ok(&Inside(lungs))
    });
    if (0..smoking.count()).any(|_| luck.chance(rules.cough)) {
        ticklish.0 = Some(clock.after(rules.cough_warning));
        news.write(OrganMessage::CoughComing);
    }
}

/// When a cough is due, throws non-natives in the Lungs to the Throat if they fail a save.
/// One who has just dodged has let go on purpose, and is always thrown.
pub fn cough(
    lungs: Single<(Entity, &mut Ticklish, &Holds)>,
    throat: Single<Entity, With<Throat>>,
    mut commands: Commands,
    mut bodies: Query<(Entity, &Body, &Save, &mut Route, Option<&Native>, Option<&Dodge>, Has<Explorer>)>,
    (mut luck, mut news, clock): (ResMut<Luck>, MessageWriter<OrganMessage>, Res<Clock>),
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
        let threw = dodge.is_some_and(|dodge| clock.since(dodge.ends) < 1.0) || !save.is_made(&mut luck);
        if threw {
            route.forget();
            let tumble = Shove(Vec2::from_angle(body.number as f32 * 2.4) * 4.0);
            commands.entity(entity).try_insert((Position(Vec2::ZERO), Inside(*throat), tumble)).try_remove::<WindUp>();
        }
        news.write_batch(is_explorer.then_some(OrganMessage::Coughed { threw }));
    }
}
