//! Torches: bright in good air, short-lived in thin, and soaked where there is none. They can be thrown.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::inventory::{CarriedBy, Inventory};
use crate::action::breath::{Breath, SiteAir, Waterlogged, apply_air_effects};
use crate::action::clock::{EveryTurn, MINUTE, TICK, TURN};
use crate::action::components::{DiveEntity, Facing, GameplayRng, InSite, Player, Position};
use crate::action::effect_events::RunEffect;
use crate::action::input::{ActorAction, ActorInput};
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::content::{AirQuality, EffectAction, Rulebook, Stat};
use crate::rules::Dice;

/// Tiles a second that a thrown torch flies.
const THROWN_TORCH_SPEED: f32 = 20.0;

/// A torch, carried or on the floor: whether it is lit or wet, and how long it will last.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[require(DiveEntity)]
pub struct Torch {
    pub is_lit: bool,
    pub is_wet: bool,
    /// Its life in thin air and what is left of it, in turns, once it has burned there.
    pub turns: Option<(u32, u32)>,
}

impl Torch {
    /// Whether the torch has used up its life in thin air.
    pub fn is_burnt_out(&self) -> bool {
        matches!(self.turns, Some((_, 0)))
    }

    /// Rolls the torch's remaining life, the first time that it is alight in thin air.
    fn start_burning_down(&mut self, air: AirQuality, rulebook: &Rulebook, dice: &mut Dice) {
        if self.is_lit && air == AirQuality::Thin && self.turns.is_none() {
            let life = dice.roll(rulebook.play.air.torch_minutes) * (MINUTE / TURN) as u32;
            self.turns = Some((life, life));
        }
    }
}

/// Marks a sailor who has put their torch out, and keeps it unlit.
#[derive(Component, Serialize, Deserialize)]
pub struct Doused;

/// On a torch in flight: the displacement in tiles that it has still to cover.
#[derive(Component, Serialize, Deserialize)]
pub struct ThrownTorch(pub Vec2);

/// A query for the torches that the player carries.
pub type CarriedTorches<'w, 's> = Query<'w, 's, &'static Torch, With<CarriedBy>>;

/// Reports that the player's torches have burnt out, been soaked or been restored.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum TorchMessage {
    TorchDied { spares: usize },
    TorchesSoaked,
    TorchesRestored,
}

pub fn plugin(app: &mut App) {
    app.add_message::<TorchMessage>()
        .add_observer(douse_by_effect)
        .add_systems(FixedUpdate, (throw_torch, update_loose_torches, pick_up_torches).chain().in_set(TickSet::Strike))
        .add_systems(
            FixedUpdate,
            (toggle_torch, update_carried_torches).chain().after(apply_air_effects).in_set(TickSet::Endure),
        )
        .add_systems(EveryTurn, burn_down_torches);
}

/// Spawns `count` torches in a bearer's inventory, the first of them lit.
pub fn give_torches(commands: &mut Commands, bearer: Entity, count: u32) {
    for place in 0..count {
        commands.spawn((Torch { is_lit: place == 0, ..default() }, CarriedBy(bearer)));
    }
}

/// Throws the lit torch the way that its bearer faces, stopping short of walls, when they ask to.
fn throw_torch(
    bearer: Single<(&mut ActorInput, &Inventory, &Position, &Facing, &InSite)>,
    mut commands: Commands,
    torches: Query<&Torch>,
    sites: Query<&Site>,
    rulebook: Res<Rulebook>,
) {
    let (mut intent, carried, &position, facing, &inside) = bearer.into_inner();
    if intent.consume_press(ActorAction::ThrowTorch)
        && let Some(torch) = carried.iter().find(|&torch| torches.get(torch).is_ok_and(|torch| torch.is_lit))
        && let Ok(site) = sites.get(inside.0)
    {
        let flight =
            facing.0 * (site.raycast(position.0, facing.0, rulebook.play.explorer.torch_throw + 0.8) - 0.8).max(0.0);
        commands.entity(torch).remove::<CarriedBy>().insert((ThrownTorch(flight), position, inside));
    }
}

/// Moves thrown torches, and puts out any uncarried torch that has no air or is burnt out.
pub fn update_loose_torches(
    mut commands: Commands,
    mut loose: Query<(Entity, &mut Torch, &mut Position, &InSite, Option<&mut ThrownTorch>)>,
    sites: Query<&SiteAir>,
) {
    for (entity, mut torch, mut position, inside, tossed) in &mut loose {
        let Ok(air) = sites.get(inside.0) else { continue };
        torch.is_lit &= air.0 != AirQuality::None && !torch.is_burnt_out();
        if let Some(mut tossed) = tossed {
            let step = tossed.0.clamp_length_max(THROWN_TORCH_SPEED * TICK);
            (position.0, tossed.0) = (position.0 + step, tossed.0 - step);
            if tossed.0 == Vec2::ZERO {
                commands.entity(entity).remove::<ThrownTorch>();
            }
        }
    }
}

/// Puts each torch that lies at the player's feet into their inventory.
fn pick_up_torches(
    explorer: Single<(Entity, &Position, &InSite), With<Player>>,
    mut commands: Commands,
    lying: Query<(Entity, &Position, &InSite), (With<Torch>, Without<ThrownTorch>)>,
) {
    let (bearer, position, inside) = *explorer;
    for (torch, ..) in lying.iter().filter(|(_, at, place)| *place == inside && at.distance(position.0) < 1.4) {
        commands.entity(torch).remove::<(Position, InSite)>().insert(CarriedBy(bearer));
    }
}

/// Puts out the bearer's torch when an item's `DouseTorch` effect runs.
fn douse_by_effect(effect: On<RunEffect>, mut commands: Commands) {
    if effect.action == EffectAction::DouseTorch {
        commands.entity(effect.target).insert(Doused);
    }
}

/// Toggles [`Doused`] on each sailor who presses the torch button.
fn toggle_torch(mut commands: Commands, mut bearers: Query<(Entity, &mut ActorInput, Has<Doused>)>) {
    for (bearer, mut intent, is_doused) in &mut bearers {
        if intent.consume_press(ActorAction::Torch) {
            commands.entity(bearer).remove::<Doused>().insert_if(Doused, || !is_doused);
        }
    }
}

/// Wets, dries and restores carried torches, and keeps the first that can burn alight unless it is doused.
pub fn update_carried_torches(
    bearers: Query<(&Inventory, &Breath, &Stats, Has<Waterlogged>, Has<Doused>)>,
    mut torches: Query<&mut Torch>,
    mut luck: ResMut<GameplayRng>,
    mut news: MessageWriter<TorchMessage>,
    rulebook: Res<Rulebook>,
) {
    for (carried, breath, stats, is_waterlogged, is_doused) in &bearers {
        let (mut wants_light, mut report) = (!is_doused && stats.has(Stat::Flame), None);
        for entity in carried.iter() {
            let Ok(mut torch) = torches.get_mut(entity) else { continue };
            if is_waterlogged && !torch.is_wet {
                report = Some(TorchMessage::TorchesSoaked);
            } else if breath.air == AirQuality::Good && torch.is_burnt_out() {
                report = Some(TorchMessage::TorchesRestored);
            }
            torch.is_wet = is_waterlogged;
            torch.turns = torch.turns.filter(|_| breath.air != AirQuality::Good);
            torch.is_lit = wants_light && !torch.is_wet && !torch.is_burnt_out() && breath.air != AirQuality::None;
            wants_light &= !torch.is_lit;
            torch.start_burning_down(breath.air, &rulebook, &mut luck);
        }
        news.write_batch(report);
    }
}

/// Each turn, shortens the life of every lit torch that has burned in thin air, and reports carried ones that die.
pub fn burn_down_torches(mut torches: Query<(&mut Torch, Has<CarriedBy>)>, mut news: MessageWriter<TorchMessage>) {
    let spares =
        torches.iter().filter(|(torch, is_carried)| *is_carried && !torch.is_lit && !torch.is_burnt_out()).count();
    for (mut torch, is_carried) in torches.iter_mut().filter(|(torch, _)| torch.is_lit) {
        if let Some((_, left)) = &mut torch.turns {
            *left = left.saturating_sub(1);
            news.write_batch((*left == 0 && is_carried).then_some(TorchMessage::TorchDied { spares }));
        }
    }
}
