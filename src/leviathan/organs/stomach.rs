//! The Stomach's lake of acid.

use bevy::prelude::*;

use super::Organ;
use crate::leviathan::blows::Harm;
use crate::leviathan::explorer::Explorer;
use crate::leviathan::movement::{Inside, Position};
use crate::leviathan::outcome::Cause;
use crate::leviathan::torches::tend_torches;
use crate::leviathan::{Clock, Luck, ROUND, Site, Step};
use crate::rules::Rulebook;
use crate::rules::book::OrganKind;

/// It burns on the first step in, so that the lake cannot be crossed between rounds.
#[derive(Component)]
struct LastBurned(Clock);

/// The shallows do no harm, since feet are drawn a little wider than a point.
const SHALLOWS: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, burn.after(tend_torches).in_set(Step::Endure));
}

/// Stocked creatures are unharmed by their own organ.
fn burn(
    explorer: Single<(Entity, &Position, &Inside, Option<&LastBurned>), With<Explorer>>,
    mut commands: Commands,
    organs: Query<(&Organ, &Site)>,
    mut luck: ResMut<Luck>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    let (explorer, position, inside, last) = *explorer;
    let Ok((organ, site)) = organs.get(inside.0) else { return };
    let is_wading = organ.kind == OrganKind::Stomach && site.shore_distance(position.0) < -SHALLOWS;
    if is_wading && last.is_none_or(|last| clock.since(last.0) >= ROUND) {
        commands.entity(explorer).insert(LastBurned(*clock));
        commands.trigger(Harm::from_hazard(explorer, luck.roll(rulebook.play.organs.acid), Cause::Acid));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::leviathan::blows::Health;
    use crate::leviathan::fixture::Run;

    #[test]
    fn acid_is_1d6_a_round() {
        let mut run = Run::in_empty(OrganKind::Stomach);
        let lake = run.site().pool.unwrap();
        let dry = Vec2::new(-lake.center().x * 2.0, 0.0);
        run.stand_at(dry)
            .wait(1.0)
            .load(&[2, 5])
            .stand_at(lake.center() + Vec2::Y * 5.0)
            .wait(3.0)
            .stand_at(dry)
            .wait(3.0);
        let health = run.get::<Health>();
        assert_eq!(health.max - health.now, 7);
    }
}
