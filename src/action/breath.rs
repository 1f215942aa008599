//! Air, for every land creature: breath, drowning, being winded and being waterlogged.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::{Clock, EveryMinute, EveryRound, MINUTE, ROUND, RoundSet};
use super::components::{Body, DiveEntity, Dormant, GameplayRng, InSite, MovementModifiers, Player};
use super::health::{Damage, Health, HealthMessage};
use super::outcome::DamageSource;
use super::schedule::TickSet;
use super::stats::{StatSource, Stats};
use crate::content::{AirQuality, Rulebook, Stat, StatModifier};

/// The current quality of the air in a site: good, thin or none.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(DiveEntity)]
pub struct SiteAir(pub AirQuality);

/// How many rounds a body can hold its breath, and the air that it is in.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(Winded)]
pub struct Breath {
    /// Constitution, which is also the most rounds of breath that it can hold.
    pub con: u32,
    /// Rounds of breath remaining.
    pub left: u32,
    pub is_drowning: bool,
    /// What there is to breathe just now.
    pub air: AirQuality,
}

impl Breath {
    /// Full lungs in good air, for this Constitution.
    pub fn full(con: u32) -> Self {
        Self { con, left: con, is_drowning: false, air: AirQuality::Good }
    }
}

/// Fatigue from fighting without good air. Each level is a penalty to hit and to defence.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Winded {
    pub levels: u32,
    rounds_of_combat: u32,
    fought_this_round: bool,
}

/// Slows a body and wets its torches, until it has spent this many rounds in air.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Waterlogged {
    pub rounds: u32,
}

/// Triggered when an entity attacks or is attacked, so that this round counts toward its being [`Winded`].
#[derive(EntityEvent)]
pub struct Exertion(pub Entity);

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            apply_air_penalties.in_set(TickSet::Modify),
            (update_breathed_air, apply_air_effects).chain().in_set(TickSet::Endure),
        ),
    )
    .add_systems(EveryRound, (update_breath, update_winded, count_down_waterlogged).chain().in_set(RoundSet::Air))
    .add_systems(EveryMinute, heal_in_good_air)
    .add_observer(record_exertion);
}

/// Lowers the to-hit and defence of [`Winded`] bodies, and the speed of [`Waterlogged`] ones.
fn apply_air_penalties(
    mut bodies: Query<(&mut Stats, &mut MovementModifiers, &Winded, Has<Waterlogged>), Without<Dormant>>,
    rulebook: Res<Rulebook>,
) {
    let rules = &rulebook.play.air;
    for (mut stats, mut modifiers, winded, is_waterlogged) in &mut bodies {
        let penalties = [(Stat::ToHit, rules.winded_to_hit), (Stat::Defence, rules.winded_def)];
        stats.set_modifiers(
            StatSource::Air,
            penalties.map(|(stat, each)| StatModifier::plus(stat, -((winded.levels * each) as f32))),
        );
        modifiers.scale *= if is_waterlogged { rules.waterlogged_speed } else { 1.0 };
    }
}

/// Copies each site's air to the breathers in it.
pub fn update_breathed_air(
    mut breathers: Query<(&mut Breath, Option<&InSite>), Without<Dormant>>,
    sites: Query<&SiteAir>,
) {
    for (mut breath, inside) in &mut breathers {
        // Outside every site there is only water.
        breath.air = inside.and_then(|inside| sites.get(inside.0).ok()).map_or(AirQuality::None, |air| air.0);
    }
}

/// Applies the air that each breather has. Any stops drowning, good air clears [`Winded`], and none waterlogs.
pub fn apply_air_effects(
    mut commands: Commands,
    mut breathers: Query<(Entity, &mut Breath, &mut Winded, &Stats), Without<Dormant>>,
) {
    for (entity, mut breath, mut winded, stats) in &mut breathers {
        let has_no_air = breath.air == AirQuality::None;
        breath.is_drowning &= has_no_air;
        match breath.air {
            AirQuality::Good => *winded = Winded::default(),
            AirQuality::Thin => {}
            AirQuality::None if stats.has(Stat::Waterproof) => {}
            AirQuality::None => {
                commands.entity(entity).try_insert(Waterlogged { rounds: (MINUTE / ROUND) as u32 });
            }
        }
    }
}

/// Each round, restores breath in air and spends it without. With none left, rolls for drowning and deals its damage.
pub fn update_breath(
    mut commands: Commands,
    mut breathers: Query<(Entity, &Body, &mut Breath, &Stats, Has<InSite>, Has<Player>), Without<Dormant>>,
    mut luck: ResMut<GameplayRng>,
    mut news: MessageWriter<HealthMessage>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let rules = &rulebook.play.air;
    for (entity, _, mut breath, stats, is_inside, is_explorer) in
        breathers.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        match breath.air {
            AirQuality::Good => breath.left = breath.con.min(breath.left + rules.good_breath),
            AirQuality::Thin => breath.left = breath.con.min(breath.left + rules.thin_breath),
            AirQuality::None if breath.left > 0 => {
                // Half a breath a round is one in every other round.
                let used_by = |round: u32| (round as f32 * stats.get(Stat::BreathCost)) as u32;
                breath.left = breath.left.saturating_sub(used_by(clock.rounds() + 1) - used_by(clock.rounds()));
            }
            AirQuality::None if !breath.is_drowning && luck.d(20) < breath.con => {}
            AirQuality::None => {
                if is_explorer && !breath.is_drowning {
                    news.write(HealthMessage::Drowning);
                }
                breath.is_drowning = true;
                let cause = if is_inside { DamageSource::DROWNED } else { DamageSource::DROWNED_AT_SEA };
                commands.trigger(Damage::from_hazard(entity, luck.roll(rules.drowning), cause));
            }
        }
    }
}

/// Notes that an entity has fought in this round.
fn record_exertion(exertion: On<Exertion>, mut fighters: Query<&mut Winded>) {
    if let Ok(mut winded) = fighters.get_mut(exertion.0) {
        winded.fought_this_round = true;
    }
}

/// Each round, raises the [`Winded`] level of those who keep fighting without good air, and lowers it for the resting.
fn update_winded(mut fighters: Query<(&mut Winded, &Breath)>, rulebook: Res<Rulebook>) {
    let rules = &rulebook.play.air;
    for (mut winded, breath) in &mut fighters {
        if !std::mem::take(&mut winded.fought_this_round) {
            winded.levels = winded.levels.saturating_sub(1);
            winded.rounds_of_combat = 0;
        } else if breath.air != AirQuality::Good {
            winded.rounds_of_combat += 1;
            let is_due = winded.rounds_of_combat.is_multiple_of(rules.rounds_per_winded);
            winded.levels = rules.max_winded.min(winded.levels + u32::from(is_due));
        }
    }
}

/// Counts down [`Waterlogged`] for each round spent in air, and removes it at 0.
fn count_down_waterlogged(mut commands: Commands, mut soaked: Query<(Entity, &mut Waterlogged, &Breath)>) {
    for (entity, mut waterlogged, breath) in &mut soaked {
        waterlogged.rounds -= u32::from(breath.air != AirQuality::None);
        if waterlogged.rounds == 0 {
            commands.entity(entity).try_remove::<Waterlogged>();
        }
    }
}

/// Each minute, heals every hurt breather who is in good air.
pub fn heal_in_good_air(
    mut breathers: Query<(&Body, &Breath, &mut Health, &Stats, Has<Player>)>,
    mut luck: ResMut<GameplayRng>,
    mut news: MessageWriter<HealthMessage>,
    rulebook: Res<Rulebook>,
) {
    for (_, breath, mut health, stats, is_explorer) in breathers.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        if breath.air == AirQuality::Good && health.now < health.max && stats.has(Stat::Healing) {
            let amount = health.heal(luck.roll(rulebook.play.air.good_heals_per_minute));
            news.write_batch(is_explorer.then_some(HealthMessage::Healed { amount }));
        }
    }
}
