//! Each Heart's pulse, and the sinking that begins when the last one dies.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::lungs::Ticklish;
use super::mouth::Tongue;
use super::throat::Wind;
use crate::leviathan::blows::Harm;
use crate::leviathan::clock::MINUTE;
use crate::leviathan::creatures::{Corpse, Creature};
use crate::leviathan::movement::{Body, Holds, Inside, Native, Rooted};
use crate::leviathan::outcome::Cause;
use crate::leviathan::{Clock, Luck, News, ROUND, Site, Step};
use crate::rules::Rulebook;
use crate::rules::book::{BeastRules, Species};

/// On a Heart that still beats.
#[derive(Component, Serialize, Deserialize)]
pub struct Pulse;

/// On the only Sea-Beast Heart left, with when it gave its warning.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct LastHeart(Option<Clock>);

impl LastHeart {
    /// Whether it lives through a killing blow. It lives through the first, so that the player can stop.
    pub fn clings_on(&mut self, now: Clock, rulebook: &Rulebook, news: &mut MessageWriter<News>) -> bool {
        news.write_batch(self.0.is_none().then_some(News::LastHeartFalters));
        now.since(*self.0.get_or_insert(now)) < rulebook.play.organs.last_heart_holds
    }
}

/// The beast is dead, and has been since then.
#[derive(Resource, Clone, Copy, Serialize, Deserialize)]
pub struct Sinking(pub Clock);

impl Sinking {
    pub fn feet(self, now: Clock, beast: &BeastRules) -> f32 {
        (now.since(self.0) / MINUTE * beast.sinks_feet_per_minute).min(beast.sea_floor_feet)
    }
}

pub fn seconds_to_pulse(clock: Clock, rulebook: &Rulebook) -> f32 {
    let period = rulebook.play.organs.pulse_rounds as f32 * ROUND;
    period - clock.into_period(period)
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, count_the_hearts.in_set(Step::Endure).run_if(not(resource_exists::<Sinking>)))
        .add_observer(stop);
}

pub(super) fn pulse(
    mut commands: Commands,
    hearts: Query<(Entity, &Site, &Holds), With<Pulse>>,
    bodies: Query<(Entity, &Body, Option<&Native>)>,
    mut luck: ResMut<Luck>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let rules = &rulebook.play.organs;
    if !clock.rounds().is_multiple_of(rules.pulse_rounds) {
        return;
    }
    for (heart, _, holds) in hearts.iter().sort_by_key::<&Site, _>(|site| site.id) {
        let mut struck: Vec<_> =
            bodies.iter_many(holds.iter()).filter(|(.., native)| native.is_none_or(|home| home.0 != heart)).collect();
        struck.sort_by_key(|(_, body, _)| body.number);
        for (body, ..) in struck {
            commands.trigger(Harm::from_hazard(body, luck.roll(rules.pulse), Cause::Pulse));
        }
    }
}

fn stop(fell: On<Add, Corpse>, mut commands: Commands, corpses: Query<(&Corpse, &Inside)>) {
    if let Ok((Corpse(Species::SeaBeastHeart, _), inside)) = corpses.get(fell.entity) {
        commands.entity(inside.0).remove::<Pulse>();
    }
}

/// With none left the blood and the breath stop, and the valves hang open.
fn count_the_hearts(
    mut commands: Commands,
    (hearts, corpses): (Query<(Entity, &Creature, Has<LastHeart>), With<Rooted>>, Query<&Corpse>),
    mut sites: Query<(Entity, &mut Site)>,
    mut news: MessageWriter<News>,
    clock: Res<Clock>,
) {
    let mut beating = hearts.iter().filter(|(_, creature, _)| creature.species == Species::SeaBeastHeart);
    match (beating.next(), beating.next()) {
        (Some((heart, _, false)), None) => _ = commands.entity(heart).insert(LastHeart::default()),
        (None, _) if corpses.iter().any(|corpse| corpse.0 == Species::SeaBeastHeart) => {
            for (organ, mut site) in &mut sites {
                commands.entity(organ).remove::<(Tongue, Wind, Ticklish)>();
                let all = site.tiles.bounds();
                site.tiles.edit(all, |_, tile| tile.current = Vec2::ZERO);
                site.doors.iter_mut().for_each(|door| (door.is_passable, door.is_one_way) = (true, false));
            }
            commands.insert_resource(Sinking(*clock));
            news.write(News::Sinking);
        }
        _ => {}
    }
}
