//! Torches: bright in good air, short-lived in thin, and soaked where there is none.

use bevy::prelude::*;

use super::air::{Breath, Waterlogged, taste_the_air};
use super::clock::{MINUTE, Turn};
use super::{Deed, Intent, Luck, News, OfTheLeviathan, Step, TURN};
use crate::rules::Rulebook;
use crate::rules::book::Air;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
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
}

#[derive(Component)]
#[relationship(relationship_target = Torches)]
pub struct CarriedBy(pub Entity);

/// In the order in which they are used.
#[derive(Component)]
#[relationship_target(relationship = CarriedBy)]
pub struct Torches(Vec<Entity>);

/// On a bearer who has chosen the dark.
#[derive(Component)]
pub struct Doused;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (douse_or_kindle, tend_torches).chain().after(taste_the_air).in_set(Step::Endure))
        .add_systems(Turn, gutter);
}

pub(super) fn issue(commands: &mut Commands, bearer: Entity, count: u32) {
    for place in 0..count {
        commands.spawn((Torch { is_lit: place == 0, ..default() }, CarriedBy(bearer)));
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
    bearers: Query<(&Torches, &Breath, Has<Waterlogged>, Has<Doused>)>,
    mut torches: Query<&mut Torch>,
    mut luck: ResMut<Luck>,
    mut news: MessageWriter<News>,
    rulebook: Res<Rulebook>,
) {
    for (carried, breath, is_waterlogged, is_doused) in &bearers {
        let (mut wants_light, mut report) = (!is_doused, None);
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
            if torch.is_lit && breath.air == Air::Thin && torch.turns.is_none() {
                let life = luck.roll(rulebook.play.air.torch_minutes) * (MINUTE / TURN) as u32;
                torch.turns = Some((life, life));
            }
        }
        news.write_batch(report);
    }
}

fn gutter(mut torches: Query<&mut Torch>, mut news: MessageWriter<News>) {
    let spares = torches.iter().filter(|torch| !torch.is_lit && !torch.is_spent()).count();
    for mut torch in torches.iter_mut().filter(|torch| torch.is_lit) {
        if let Some((_, left)) = &mut torch.turns {
            *left -= 1;
            news.write_batch((*left == 0).then_some(News::TorchDied { spares }));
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
