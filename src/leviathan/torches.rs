//! Torches: bright in good air, short-lived in thin, and soaked where there is none. They can be thrown.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::air::{Breath, Waterlogged, taste_the_air};
use super::clock::{MINUTE, Turn};
use super::loot::Haul;
use super::movement::{Facing, Inside, Position};
use super::organs::OrganAir;
use super::sailor::Explorer;
use super::{Deed, Intent, Luck, News, OfTheLeviathan, Site, Step, TICK, TURN};
use crate::rules::book::{Air, Curse, OrganKind};
use crate::rules::{Dice, Rulebook};

/// Tiles a second that a thrown torch flies.
const SPEED: f32 = 20.0;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[require(OfTheLeviathan)]
pub struct Torch {
    pub is_lit: bool,
    pub is_wet: bool,
    /// Its life in thin air and what is left of it, in turns, once it has burned there.
    pub turns: Option<(u32, u32)>,
}

impl Torch {
    pub fn is_spent(&self) -> bool {
        matches!(self.turns, Some((_, 0)))
    }

    fn begin_to_fail(&mut self, air: Air, rulebook: &Rulebook, dice: &mut Dice) {
        if self.is_lit && air == Air::Thin && self.turns.is_none() {
            let life = dice.roll(rulebook.play.air.torch_minutes) * (MINUTE / TURN) as u32;
            self.turns = Some((life, life));
        }
    }
}

#[derive(Component, Serialize, Deserialize)]
#[relationship(relationship_target = Torches)]
pub struct CarriedBy(pub Entity);

/// In the order in which they are used.
#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = CarriedBy)]
pub struct Torches(Vec<Entity>);

/// On a bearer who has chosen the dark.
#[derive(Component, Serialize, Deserialize)]
pub struct Doused;

/// On a torch in the air, with the way that it has still to go.
#[derive(Component, Serialize, Deserialize)]
pub struct Tossed(pub Vec2);

/// The torches that the explorer carries.
pub type Carried<'w, 's> = Query<'w, 's, &'static Torch, With<CarriedBy>>;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (toss, fly, pick_up).chain().in_set(Step::Strike))
        .add_systems(FixedUpdate, (douse_or_kindle, tend_torches).chain().after(taste_the_air).in_set(Step::Endure))
        .add_systems(Turn, gutter);
}

pub(super) fn issue(commands: &mut Commands, bearer: Entity, count: u32) {
    for place in 0..count {
        commands.spawn((Torch { is_lit: place == 0, ..default() }, CarriedBy(bearer)));
    }
}

fn toss(
    bearer: Single<(&mut Intent, &Torches, &Position, &Facing, &Inside)>,
    mut commands: Commands,
    torches: Query<&Torch>,
    sites: Query<&Site>,
    rulebook: Res<Rulebook>,
) {
    let (mut intent, carried, &position, facing, &inside) = bearer.into_inner();
    if intent.take(Deed::ThrowTorch)
        && let Some(torch) = carried.iter().find(|&torch| torches.get(torch).is_ok_and(|torch| torch.is_lit))
        && let Ok(site) = sites.get(inside.0)
    {
        let flight =
            facing.0 * (site.sight(position.0, facing.0, rulebook.play.explorer.torch_throw + 0.8) - 0.8).max(0.0);
        commands.entity(torch).remove::<CarriedBy>().insert((Tossed(flight), position, inside));
    }
}

fn fly(
    mut commands: Commands,
    mut loose: Query<(Entity, &mut Torch, &mut Position, &Inside, Option<&mut Tossed>)>,
    sites: Query<(&Site, &OrganAir)>,
) {
    for (entity, mut torch, mut position, inside, tossed) in &mut loose {
        let Ok((site, air)) = sites.get(inside.0) else { continue };
        torch.is_lit &= air.0 != Air::None && !torch.is_spent();
        if let Some(mut tossed) = tossed {
            let step = tossed.0.clamp_length_max(SPEED * TICK);
            (position.0, tossed.0) = (position.0 + step, tossed.0 - step);
            if tossed.0 == Vec2::ZERO {
                commands.entity(entity).remove::<Tossed>();
            }
        } else if site.is(OrganKind::Stomach) && site.is_in_the_pool(position.0) {
            commands.entity(entity).despawn();
        }
    }
}

fn pick_up(
    explorer: Single<(Entity, &Position, &Inside), With<Explorer>>,
    mut commands: Commands,
    lying: Query<(Entity, &Position, &Inside), (With<Torch>, Without<Tossed>)>,
) {
    let (bearer, position, inside) = *explorer;
    for (torch, ..) in lying.iter().filter(|(_, at, place)| *place == inside && at.distance(position.0) < 1.4) {
        commands.entity(torch).remove::<(Position, Inside)>().insert(CarriedBy(bearer));
    }
}

fn douse_or_kindle(mut commands: Commands, mut bearers: Query<(Entity, &mut Intent, Has<Doused>)>) {
    for (bearer, mut intent, is_doused) in &mut bearers {
        if intent.take(Deed::Torch) {
            commands.entity(bearer).remove::<Doused>().insert_if(Doused, || !is_doused);
        }
    }
}

/// Keeps the first torch that can burn alight, unless the bearer has doused it.
pub(super) fn tend_torches(
    bearers: Query<(&Torches, &Breath, &Haul, Has<Waterlogged>, Has<Doused>)>,
    mut torches: Query<&mut Torch>,
    mut luck: ResMut<Luck>,
    mut news: MessageWriter<News>,
    rulebook: Res<Rulebook>,
) {
    for (carried, breath, haul, is_waterlogged, is_doused) in &bearers {
        let (mut wants_light, mut report) = (!is_doused && !haul.is_cursed(Curse::Snuffer), None);
        for entity in carried.iter() {
            let Ok(mut torch) = torches.get_mut(entity) else { continue };
            if is_waterlogged && !torch.is_wet {
                report = Some(News::TorchesSoaked);
            } else if breath.air == Air::Good && torch.is_spent() {
                report = Some(News::TorchesRestored);
            }
            torch.is_wet = is_waterlogged;
            torch.turns = torch.turns.filter(|_| breath.air != Air::Good);
            torch.is_lit = wants_light && !torch.is_wet && !torch.is_spent();
            wants_light &= !torch.is_lit;
            torch.begin_to_fail(breath.air, &rulebook, &mut luck);
        }
        news.write_batch(report);
    }
}

pub(super) fn gutter(mut torches: Query<(&mut Torch, Has<CarriedBy>)>, mut news: MessageWriter<News>) {
    let spares = torches.iter().filter(|(torch, is_carried)| *is_carried && !torch.is_lit && !torch.is_spent()).count();
    for (mut torch, is_carried) in torches.iter_mut().filter(|(torch, _)| torch.is_lit) {
        if let Some((_, left)) = &mut torch.turns {
            *left = left.saturating_sub(1);
            news.write_batch((*left == 0 && is_carried).then_some(News::TorchDied { spares }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::Run;
    use super::*;
    use crate::rules::book::OrganKind::*;

    /// One letter a torch: Lit, Spent, Wet or Fresh.
    fn torches(run: &mut Run) -> String {
        let explorer = run.explorer();
        let world = run.world();
        let letter = |entity| match world.get::<Torch>(entity).unwrap() {
            torch if torch.is_spent() => 'S',
            torch if torch.is_lit => 'L',
            torch if torch.is_wet => 'W',
            _ => 'F',
        };
        world.get::<Torches>(explorer).unwrap().iter().map(letter).collect()
    }

    #[test]
    fn thin_air_kills_a_torch_in_1d4_minutes_and_good_air_relights_it() {
        let mut run = Run::in_empty(Mouth);
        assert_eq!(torches(run.load(&[2, 1, 4]).wait(39.0)), "LFFF");
        assert_eq!(torches(run.wait(2.0)), "SLFF");
        assert_eq!(torches(run.wait(20.0)), "SSLF");
        assert_eq!(torches(run.go_to(Throat).wait(200.0)), "LFFF");
    }

    #[test]
    fn a_doused_torch_keeps_its_life() {
        let mut run = Run::in_empty(Mouth);
        assert_eq!(torches(run.load(&[1]).wait(1.0).press(Deed::Torch).wait(60.0)), "FFFF");
        assert_eq!(torches(run.press(Deed::Torch).wait(10.0)), "LFFF");
    }

    #[test]
    fn a_vein_soaks_them_all_until_a_minute_has_passed_in_air() {
        let mut run = Run::in_empty(Veins);
        assert_eq!(torches(run.rounds(1).go_to(Throat).wait(19.0)), "WWWW");
        assert_eq!(torches(run.wait(1.5)), "LFFF");
    }
}
