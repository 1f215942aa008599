//! The opening lesson: the sailor's kit lies where they land, and getting it back takes a thrust, a dodge and a breath.

use bevy::prelude::*;

use super::features::cache::Cache;
use super::lesson_step::Lesson;
use super::organs::throat::Throat;
use super::placing::ContentPlacer;
use crate::action::ai::creature::CreatureGroup;
use crate::action::clock::{Clock, ROUND};
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{Dodge, InSite, Player, Position};
use crate::action::health::{Dying, Health};
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{FeatureId, HazardId, Rulebook};

/// The feature that teaches the thrust.
pub const SEA_BAG: FeatureId = FeatureId("sea_bag");
/// The feature that teaches holding the breath.
pub const WATER_SKIN: FeatureId = FeatureId("water_skin");
/// The harmless hazard that teaches the dodge.
const SLIME: HazardId = HazardId("slime");
/// The most gobs of slime that fall on someone who does not dodge.
const MOST_GOBS: u32 = 4;
/// The lesson ends when the player is this many tiles from where they landed.
const LESSON_RANGE: f32 = 13.0;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, advance_lesson.run_if(resource_exists::<Lesson>).in_set(TickSet::Endure))
        .add_observer(spare_the_pupil);
}

impl ContentPlacer<'_> {
    /// Spawns the sea bag and the air skin, on either side of where the sailor lands.
    pub fn spawn_lesson(&mut self, commands: &mut Commands, place: Entity, site: &Site) {
        let near = Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(7.0));
        let skin =
            site.find_open_spot_in(near, &mut self.dice, |at| site.clearance(at) - 3.0 * (at.length() - 4.8).abs());
        let bag = site.find_open_spot_in(near, &mut self.dice, |at| -at.distance(-skin * 0.8));
        self.spawn_feature(commands, place, site, SEA_BAG, bag);
        self.spawn_feature(commands, place, site, WATER_SKIN, skin);
    }
}

/// Moves the lesson on as each thing is done, drops its slime, and ends it when the player wanders off.
fn advance_lesson(
    player: Single<(&Position, &Dodge, Option<&InSite>), With<Player>>,
    mut commands: Commands,
    (caches, throats, fights): (Query<&Cache>, Query<(), With<Throat>>, Query<&CreatureGroup>),
    (mut lesson, clock, rulebook): (ResMut<Lesson>, Res<Clock>, Res<Rulebook>),
) {
    let (&at, dodge, inside) = *player;
    let is_open = |id: FeatureId| caches.iter().any(|cache| cache.feature == id && cache.is_open());
    let is_attending = at.length() < LESSON_RANGE && fights.iter().all(|group| !group.has_fought);
    let Some(&inside) = inside.filter(|inside| is_attending && throats.contains(inside.0)) else {
        return commands.remove_resource::<Lesson>();
    };
    match *lesson {
        Lesson::Thrust if is_open(SEA_BAG) => *lesson = Lesson::Dodge(0),
        Lesson::Dodge(gobs) if gobs > 0 && dodge.is_underway(*clock) || gobs > MOST_GOBS => *lesson = Lesson::Breath,
        Lesson::Dodge(gobs) if clock.is_period_start(1.5 * ROUND) => {
            *lesson = Lesson::Dodge(gobs + 1);
            commands.spawn((FloorHazard::from_id(SLIME, &rulebook, *clock), at, inside));
        }
        Lesson::Breath if is_open(WATER_SKIN) => commands.remove_resource::<Lesson>(),
        _ => {}
    }
}

/// Keeps the player alive for as long as the lesson lasts.
fn spare_the_pupil(dying: On<Dying>, mut players: Query<&mut Health, With<Player>>, _: If<Res<Lesson>>) {
    players.get_mut(dying.0).into_iter().for_each(|mut health| health.now = 1);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::ai::creature::Sleeping;
    use crate::action::components::Facing;
    use crate::action::input::ActorAction;
    use crate::content::OrganKind;
    use crate::leviathan::anatomy::Anatomy;
    use crate::leviathan::fixture::TestDive;
    use crate::rules::Seed;

    /// Puts the explorer next to one of the lesson's caches, facing it.
    fn go_up_to(run: &mut TestDive, feature: FeatureId) -> &mut TestDive {
        let world = run.world();
        let at =
            world.query::<(&Cache, &Position)>().iter(world).find(|(cache, _)| cache.feature == feature).unwrap().1.0;
        run.stand_at(at.move_towards(Vec2::ZERO, 1.5)).edit(|facing: &mut Facing| facing.0 = at.normalize())
    }

    #[test]
    fn the_lesson_takes_a_thrust_a_dodge_and_a_held_breath_in_turn() {
        let mut run = TestDive::from_seed(5);
        let step = |run: &mut TestDive| run.world().get_resource::<Lesson>().copied();
        assert_eq!(step(run.wait(30.0)), Some(Lesson::Thrust));
        go_up_to(&mut run, SEA_BAG).load_dice(&[20, 8]).press(ActorAction::Thrust).wait(4.5);
        assert_eq!((step(&mut run), run.health_lost()), (Some(Lesson::Dodge(1)), 0));
        assert_eq!(step(run.wait(1.0).press(ActorAction::Dodge).wait(0.5)), Some(Lesson::Breath));
        go_up_to(&mut run, WATER_SKIN).wait(60.0);
        assert_eq!((run.get::<Health>().now, run.outcome()), (1, None));
        assert_eq!(step(run.edit(|health: &mut Health| health.now = 20).press(ActorAction::Loot).wait(3.1)), None);
    }

    #[test]
    fn whatever_lives_in_the_throat_sleeps_out_of_reach_of_one_who_has_just_landed() {
        let has_a_lodger = |seed: &u64| {
            let anatomy = Anatomy::roll(&Seed::from(*seed), Rulebook::standard());
            let contents = &anatomy.organs[anatomy.first_of_kind(OrganKind::Throat)].contents;
            contents.creatures.iter().any(|band| !band.dead)
                || contents.treasures.iter().any(|it| it.squatter.is_some())
        };
        for seed in (0..).filter(has_a_lodger).take(20).chain([984370]) {
            let mut run = TestDive::from_seed(seed);
            let asleep = run.count::<Sleeping>();
            assert_eq!((run.wait(35.0).health_lost(), run.count::<Sleeping>()), (0, asleep), "seed {seed}");
        }
    }
}
