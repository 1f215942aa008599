//! The Stomach's lake of acid.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::{Clock, ROUND};
use crate::action::components::{Body, Flying, GameplayRng, HomeSite, InSite, Position, SiteContents};
use crate::action::health::Damage;
use crate::action::items::torches::{ThrownTorch, Torch};
use crate::action::outcome::DamageSource;
use crate::action::site::Site;
use crate::content::Rulebook;
use crate::rules::Roll;

/// Marks the Stomach, whose pool is acid.
#[derive(Component, Serialize, Deserialize)]
pub struct Acid;

/// When a pool last damaged this body. A pool burns on the first step in, so it cannot be crossed between rounds.
#[derive(Component, Serialize, Deserialize)]
pub struct LastBurned(Clock);

/// Query for the bodies that a pool can damage: all that are not flying.
pub type WaderQuery<'w, 's> = Query<
    'w,
    's,
    (Entity, &'static Body, &'static Position, Option<&'static LastBurned>, Option<&'static HomeSite>),
    Without<Flying>,
>;

/// Damages those in a site's pool, once a round, all but the natives of `spared`.
pub fn damage_waders(
    (site, holds): (&Site, &SiteContents),
    spared: Option<Entity>,
    (damage, cause): (Roll, DamageSource),
    waders: &WaderQuery,
    (commands, luck, now): (&mut Commands, &mut GameplayRng, Clock),
) {
    let is_due = |&(_, _, at, last, native): &(Entity, &Body, &Position, Option<&LastBurned>, Option<&HomeSite>)| {
        site.is_in_pool(at.0)
            && last.is_none_or(|last| now.since(last.0) >= ROUND)
            && native.is_none_or(|native| Some(native.0) != spared)
    };
    let mut wading: Vec<_> = waders.iter_many(holds.iter()).filter(is_due).collect();
    wading.sort_by_key(|(_, body, ..)| body.number);
    for (wader, ..) in wading {
        commands.entity(wader).try_insert(LastBurned(now));
        commands.trigger(Damage::from_hazard(wader, luck.roll(damage), cause));
    }
}

/// Damages non-natives who stand in the Stomach's acid.
pub fn burn_acid_waders(
    stomach: Single<(Entity, &Site, &SiteContents), With<Acid>>,
    mut commands: Commands,
    waders: WaderQuery,
    mut luck: ResMut<GameplayRng>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let ((stomach, site, holds), acid) = (*stomach, (rulebook.play.organs.acid, DamageSource::ACID));
    damage_waders((site, holds), Some(stomach), acid, &waders, (&mut commands, &mut luck, *clock));
}

/// Destroys a torch that lands in the acid.
pub fn dissolve_torches(
    mut commands: Commands,
    torches: Query<(Entity, &Position, &InSite), (With<Torch>, Without<ThrownTorch>)>,
    stomachs: Query<&Site, With<Acid>>,
) {
    for (torch, position, inside) in &torches {
        if stomachs.get(inside.0).is_ok_and(|site| site.is_in_pool(position.0)) {
            commands.entity(torch).despawn();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::health::Health;
    use crate::content::OrganKind;
    use crate::leviathan::fixture::TestDive;

    #[test]
    fn acid_is_1d6_a_round() {
        let mut run = TestDive::in_quiet_organ(OrganKind::Stomach);
        let lake = run.site().pool.unwrap();
        let dry = Vec2::new(-lake.center().x * 2.0, 0.0);
        run.stand_at(dry)
            .wait(1.0)
            .load_dice(&[2, 5])
            .stand_at(lake.center() + Vec2::new(6.0, 3.5))
            .wait(3.0)
            .stand_at(dry)
            .wait(3.0);
        let health = run.get::<Health>();
        assert_eq!(health.max - health.now, 7);
    }
}
