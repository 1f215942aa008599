//! Each Heart's pulse, and the sinking that begins when the last one dies.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::lungs::CoughTimer;
use super::mouth::Tongue;
use super::throat::Wind;
use crate::action::ai::creature::{Corpse, Creature};
use crate::action::clock::{Clock, MINUTE, ROUND};
use crate::action::components::{Body, GameplayRng, HomeSite, Immobile, InSite, Player, SiteContents};
use crate::action::health::{Damage, Dying, Health};
use crate::action::outcome::DamageSource;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::content::{BeastRules, CreatureId, Rulebook, Stat};
use crate::leviathan::messages::OrganMessage;

/// Marks a Heart organ that still beats.
#[derive(Component, Serialize, Deserialize)]
pub struct Pulse;

/// Marks the only Sea-Beast Heart left alive. Holds when it survived its first killing blow.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct LastHeart(Option<Clock>);

/// Exists once the beast is dead and sinking. Holds the time of its death.
#[derive(Resource, Clone, Copy, Serialize, Deserialize)]
pub struct Sinking(pub Clock);

impl Sinking {
    /// How many feet the beast has sunk by `now`, down to the sea floor.
    pub fn feet_sunk(self, now: Clock, beast: &BeastRules) -> f32 {
        (now.since(self.0) / MINUTE * beast.sinks_feet_per_minute).min(beast.sea_floor_feet)
    }
}

/// System parameter that tells which sites would damage the explorer with their pulse.
#[derive(SystemParam)]
pub struct PulseThreats<'w, 's> {
    hearts: Query<'w, 's, &'static Site, With<Pulse>>,
    player: Query<'w, 's, &'static Stats, With<Player>>,
}

impl PulseThreats<'_, '_> {
    /// Whether the site with this id is a Heart that beats, and that nothing has calmed.
    pub fn is_dangerous(&self, site: usize) -> bool {
        self.hearts.iter().any(|heart| heart.id == site) && !self.player.iter().any(|stats| stats.has(Stat::Calm))
    }
}

/// Seconds until the Hearts next pulse.
pub fn seconds_to_pulse(clock: Clock, rulebook: &Rulebook) -> f32 {
    let period = rulebook.play.organs.pulse_rounds as f32 * ROUND;
    period - clock.seconds_into_period(period)
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        check_remaining_hearts.in_set(TickSet::Endure).run_if(not(resource_exists::<Sinking>)),
    )
    .add_observer(stop_pulse_on_death)
    .add_observer(spare_last_heart);
}

/// Keeps the last Heart at 1 hit point for a while after its first killing blow, so that the player can stop.
fn spare_last_heart(
    dying: On<Dying>,
    mut hearts: Query<(&mut LastHeart, &mut Health)>,
    mut news: MessageWriter<OrganMessage>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let Ok((mut heart, mut health)) = hearts.get_mut(dying.0) else { return };
    news.write_batch(heart.0.is_none().then_some(OrganMessage::LastHeartFalters));
    health.now = u32::from(clock.since(*heart.0.get_or_insert(*clock)) < rulebook.play.organs.last_heart_holds);
}

/// Every few rounds, damages everyone in a beating Heart but its natives.
pub fn deal_pulse_damage(
    mut commands: Commands,
    hearts: Query<(Entity, &Site, &SiteContents), With<Pulse>>,
    bodies: Query<(Entity, &Body, Option<&HomeSite>)>,
    mut luck: ResMut<GameplayRng>,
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
            commands.trigger(Damage::from_hazard(body, luck.roll(rules.pulse), DamageSource::PULSE));
        }
    }
}

/// Removes `Pulse` from an organ when its Heart creature becomes a corpse.
fn stop_pulse_on_death(fell: On<Add, Corpse>, mut commands: Commands, corpses: Query<(&Corpse, &InSite)>) {
    if let Ok((Corpse(CreatureId::HEART, _), inside)) = corpses.get(fell.entity) {
        commands.entity(inside.0).remove::<Pulse>();
    }
}

/// Marks the last living Heart. With none left, starts the sinking, stops currents and breath, and opens all valves.
fn check_remaining_hearts(
    mut commands: Commands,
    (hearts, corpses): (Query<(Entity, &Creature, Has<LastHeart>), With<Immobile>>, Query<&Corpse>),
    mut sites: Query<(Entity, &mut Site)>,
    mut news: MessageWriter<OrganMessage>,
    clock: Res<Clock>,
) {
    let mut beating = hearts.iter().filter(|(_, creature, _)| creature.species == CreatureId::HEART);
    match (beating.next(), beating.next()) {
        (Some((heart, _, false)), None) => _ = commands.entity(heart).insert(LastHeart::default()),
        (None, _) if corpses.iter().any(|corpse| corpse.0 == CreatureId::HEART) => {
            for (organ, mut site) in &mut sites {
                commands.entity(organ).remove::<(Tongue, Wind, CoughTimer)>();
                let all = site.tiles.bounds();
                site.tiles.edit(all, |_, tile| tile.current = Vec2::ZERO);
                site.doors.iter_mut().for_each(|door| (door.is_passable, door.is_one_way) = (true, false));
            }
            commands.insert_resource(Sinking(*clock));
            news.write(OrganMessage::Sinking);
        }
        _ => {}
    }
}
