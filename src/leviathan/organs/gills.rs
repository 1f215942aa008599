//! The Gills: they flood, and their wall is the way out.

use super::heart::Sinking;
use crate::action::clock::Clock;
use crate::action::combat::attack_roll::Defence;
use crate::action::combat::harpoon::TargetRadius;
use crate::action::components::{Follower, GameplayRng, InSite, Player, Position, Velocity};
use crate::action::health::{Damage, HealthMessage};
use crate::action::movement::move_bodies;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{FloodRules, Rulebook};
use crate::leviathan::favourite::Companion;
use crate::leviathan::messages::OrganMessage;
use crate::leviathan::swim::Swimming;
use crate::rules::Dice;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Radius in tiles within which a gill wall can be hit or climbed through.
pub const WALL_RADIUS: f32 = 2.4;

/// The wall of the Gills, which the player cuts open to leave the beast.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(TargetRadius(WALL_RADIUS))]
pub struct GillWall {
    /// Damage taken and not yet healed.
    pub wound: u32,
    pub is_open: bool,
    /// The direction from the wall into the room.
    pub inward: Vec2,
}

/// Marks a Gills, which floods at regular intervals.
#[derive(Component, Serialize, Deserialize)]
pub struct Floods;

/// Seconds until the Gills next flood, or 0 while they are flooded.
pub fn seconds_to_flood(clock: Clock, flood: FloodRules) -> f32 {
    clock.seconds_until_active(flood.rounds, flood.every)
}

/// Whether it is time to warn of a flood.
pub fn is_about_to_flood(clock: Clock, flood: FloodRules) -> bool {
    (0.1..3.0).contains(&seconds_to_flood(clock, flood))
}

/// How far it is from this Gills up to the surface. It is rolled on the site's own dice, so it can be told beforehand.
pub fn feet_to_surface(gills: &Site, sinking: Option<&Sinking>, now: Clock, rulebook: &Rulebook) -> f32 {
    let sunk = sinking.map_or(0.0, |sinking| sinking.feet_sunk(now, &rulebook.leviathan.beast));
    Dice::new(gills.look).roll(rulebook.leviathan.depth_feet) as f32 + sunk
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, exit_through_gill_wall.after(move_bodies).in_set(TickSet::Move))
        .add_observer(damage_gill_wall);
}

/// Spawns the site's gill wall, if it has one.
pub fn spawn_wall(commands: &mut Commands, organ: Entity, site: &Site) {
    if let Some((at, inward)) = site.exit_wall {
        commands.spawn((GillWall { wound: 0, is_open: false, inward }, Defence(0), Position(at), InSite(organ)));
    }
}

/// Adds damage to a gill wall's wound, and opens the wall once the wound is big enough.
fn damage_gill_wall(
    harm: On<Damage>,
    mut commands: Commands,
    mut walls: Query<(&mut GillWall, &Position, &InSite)>,
    (mut wounds, mut news): (MessageWriter<HealthMessage>, MessageWriter<OrganMessage>),
    rulebook: Res<Rulebook>,
) {
    let Ok((mut wall, position, inside)) = walls.get_mut(harm.entity) else { return };
    wall.wound += harm.amount;
    wounds.write(HealthMessage::Harmed { harm: *harm, at: position.0, place: Some(inside.0) });
    if wall.wound > rulebook.play.way_out.wound {
        wall.is_open = true;
        commands.entity(harm.entity).remove::<Defence>();
        news.write(OrganMessage::GillOpened);
    }
}

/// Heals each wounded gill wall that is still shut, once a round, unless the beast is dead.
pub fn heal_gill_walls(
    mut walls: Query<(&mut GillWall, &InSite)>,
    organs: Query<&Site>,
    sinking: Option<Res<Sinking>>,
    mut luck: ResMut<GameplayRng>,
    rulebook: Res<Rulebook>,
) {
    let mut wounded: Vec<_> =
        walls.iter_mut().filter(|(wall, _)| wall.wound > 0 && !wall.is_open && sinking.is_none()).collect();
    wounded.sort_by_key(|(_, inside)| organs.get(inside.0).map(|organ| organ.id).ok());
    for (mut wall, _) in wounded {
        wall.wound = wall.wound.saturating_sub(luck.roll(rulebook.play.way_out.heals));
    }
}

/// Starts the swim up for the explorer and followers in the site, when the explorer walks into an open gill wall.
fn exit_through_gill_wall(
    explorer: Single<(Entity, &Position, &Velocity, &InSite), With<Player>>,
    mut commands: Commands,
    (walls, followers): (
        Query<(&GillWall, &Position, &InSite)>,
        Query<(Entity, &InSite), (With<Follower>, Without<Companion>)>,
    ),
    sites: Query<&Site>,
    (sinking, clock, rulebook): (Option<Res<Sinking>>, Res<Clock>, Res<Rulebook>),
) {
    let (explorer, position, stride, inside) = *explorer;
    let is_pushing_out = |(wall, at, organ): (&GillWall, &Position, &InSite)| {
        wall.is_open && organ == inside && at.distance(position.0) < WALL_RADIUS && stride.0.dot(wall.inward) < 0.0
    };
    if walls.iter().any(is_pushing_out)
        && let Ok(site) = sites.get(inside.0)
    {
        let depth = feet_to_surface(site, sinking.as_deref(), *clock, &rulebook);

        let at_hand = followers.iter().filter(|(_, place)| *place == inside).map(|(follower, _)| follower);
        for swimmer in at_hand.chain([explorer]) {
            commands.entity(swimmer).remove::<InSite>().insert(Swimming::from_depth(depth));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::breath::Breath;
    use crate::action::input::ActorAction;
    use crate::content::{AirQuality, OrganKind};
    use crate::leviathan::fixture::TestDive;

    #[test]
    fn the_surface_is_1d20_tens_of_feet_up() {
        let mut site = TestDive::in_quiet_organ(OrganKind::Gills).site();
        let mut depth = |look: u64| {
            site.look = look;
            feet_to_surface(&site, None, default(), Rulebook::standard()) as u32
        };
        let depths = Vec::from_iter((0..4000).map(&mut depth));
        for face in 1..=20 {
            crate::testing::assert_odds(
                "a depth",
                depths.iter().filter(|feet| **feet == 10 * face).count(),
                4000,
                0.05,
            );
        }
    }

    #[test]
    fn the_gills_flood_for_two_rounds_in_ten() {
        let mut run = TestDive::in_quiet_organ(OrganKind::Gills);
        run.wait(1.0);
        let flooded: Vec<u32> =
            (1..=20).filter(|_| run.wait_rounds(1).get::<Breath>().air == AirQuality::None).collect();
        assert_eq!(flooded, [8, 9, 18, 19]);
    }

    #[test]
    fn a_wound_of_more_than_ten_opens_the_wall_and_the_beast_heals_any_less() {
        let mut run = TestDive::in_quiet_organ(OrganKind::Gills);
        let (at, inward) = run.site().exit_wall.unwrap();
        let depth = feet_to_surface(&run.site(), None, default(), Rulebook::standard());
        run.stand_at(at + inward).walk(-inward).wait(0.1);
        let wound_after = |run: &mut TestDive, faces: &[u32]| {
            run.load_dice(faces).press(ActorAction::Thrust).wait(0.85);
            let mut walls = run.world().query::<&GillWall>();
            walls.iter(run.world()).map(|wall| wall.wound).max().unwrap()
        };
        assert_eq!(wound_after(&mut run, &[7, 8]), 8);
        assert_eq!(wound_after(&mut run, &[7, 2]), 10);
        // A glance would have opened it, but the round ends first.
        assert_eq!(run.load_dice(&[3]).wait(0.3).organ(), OrganKind::Gills);
        assert_eq!(wound_after(&mut run, &[7, 4]), 11);
        assert_eq!(run.get::<Swimming>().came_out_at, depth);
    }
}
