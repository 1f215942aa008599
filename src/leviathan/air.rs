//! Air, for every land creature: breath, drowning, being winded and being waterlogged.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::blows::{Harm, Health};
use super::clock::{MINUTE, Minute, Round, Upkeep};
use super::creatures::Dormant;
use super::loot::Haul;
use super::movement::{Body, Inside};
use super::organs::OrganAir;
use super::outcome::Cause;
use super::sailor::Explorer;
use super::{Clock, Luck, News, ROUND, Step};
use crate::rules::Rulebook;
use crate::rules::book::{Air, Curse};

/// Counted in rounds.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(Winded)]
pub struct Breath {
    pub con: u32,
    pub left: u32,
    pub is_drowning: bool,
    /// What there is to breathe just now.
    pub air: Air,
}

impl Breath {
    pub fn full(con: u32) -> Self {
        Self { con, left: con, is_drowning: false, air: Air::Good }
    }
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Winded {
    pub levels: u32,
    rounds_of_combat: u32,
    fought_this_round: bool,
}

/// Slower, and with wet torches, until this many rounds have passed in air.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Waterlogged {
    pub rounds: u32,
}

/// Someone struck at a foe or was struck at, which makes this a round of combat for them.
#[derive(EntityEvent)]
pub(super) struct Exertion(pub Entity);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, taste_the_air.in_set(Step::Endure))
        .add_systems(Round, (breathe, get_winded, dry_out).chain().in_set(Upkeep::Air))
        .add_systems(Minute, heal_in_good_air)
        .add_observer(exert);
}

pub(super) fn taste_the_air(
    mut commands: Commands,
    mut breathers: Query<(Entity, &mut Breath, &mut Winded, Option<&Inside>), Without<Dormant>>,
    organs: Query<&OrganAir>,
) {
    for (entity, mut breath, mut winded, inside) in &mut breathers {
        // Outside the beast there is only sea.
        breath.air = inside.and_then(|inside| organs.get(inside.0).ok()).map_or(Air::None, |air| air.0);
        breath.is_drowning &= breath.air == Air::None;
        match breath.air {
            Air::Good => *winded = Winded::default(),
            Air::Thin => {}
            Air::None => {
                commands.entity(entity).try_insert(Waterlogged { rounds: (MINUTE / ROUND) as u32 });
            }
        }
    }
}

fn breathe(
    mut commands: Commands,
    mut breathers: Query<(Entity, &Body, &mut Breath, Option<&Haul>, Has<Inside>, Has<Explorer>), Without<Dormant>>,
    mut luck: ResMut<Luck>,
    mut news: MessageWriter<News>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let rules = &rulebook.play.air;
    for (entity, _, mut breath, haul, is_inside, is_explorer) in
        breathers.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        match breath.air {
            Air::Good => breath.left = breath.con.min(breath.left + rules.good_breath),
            Air::Thin => breath.left = breath.con.min(breath.left + rules.thin_breath),
            Air::None if breath.left > 0 => {
                // Half a breath a round is one in every other round.
                let used_by =
                    |round: u32| (round as f32 * haul.map_or(1.0, |haul| haul.breath_per_round(&rulebook))) as u32;
                breath.left = breath.left.saturating_sub(used_by(clock.rounds() + 1) - used_by(clock.rounds()));
            }
            Air::None if !breath.is_drowning && luck.d(20) < breath.con => {}
            Air::None => {
                if is_explorer && !breath.is_drowning {
                    news.write(News::Drowning);
                }
                breath.is_drowning = true;
                let cause = if is_inside { Cause::Drowned } else { Cause::DrownedAtSea };
                commands.trigger(Harm::from_hazard(entity, luck.roll(rules.drowning), cause));
            }
        }
    }
}

fn exert(exertion: On<Exertion>, mut fighters: Query<&mut Winded>) {
    if let Ok(mut winded) = fighters.get_mut(exertion.0) {
        winded.fought_this_round = true;
    }
}

fn get_winded(mut fighters: Query<(&mut Winded, &Breath)>, rulebook: Res<Rulebook>) {
    let rules = &rulebook.play.air;
    for (mut winded, breath) in &mut fighters {
        if !std::mem::take(&mut winded.fought_this_round) {
            winded.levels = winded.levels.saturating_sub(1);
            winded.rounds_of_combat = 0;
        } else if breath.air != Air::Good {
            winded.rounds_of_combat += 1;
            let is_due = winded.rounds_of_combat.is_multiple_of(rules.rounds_per_winded);
            winded.levels = rules.max_winded.min(winded.levels + u32::from(is_due));
        }
    }
}

fn dry_out(mut commands: Commands, mut soaked: Query<(Entity, &mut Waterlogged, &Breath)>) {
    for (entity, mut waterlogged, breath) in &mut soaked {
        waterlogged.rounds -= u32::from(breath.air != Air::None);
        if waterlogged.rounds == 0 {
            commands.entity(entity).try_remove::<Waterlogged>();
        }
    }
}

pub(super) fn heal_in_good_air(
    mut breathers: Query<(&Body, &Breath, &mut Health, Option<&Haul>, Has<Explorer>)>,
    mut luck: ResMut<Luck>,
    mut news: MessageWriter<News>,
    rulebook: Res<Rulebook>,
) {
    for (_, breath, mut health, haul, is_explorer) in breathers.iter_mut().sort_by_key::<&Body, _>(|body| body.number) {
        let is_thirsty = haul.is_some_and(|haul| haul.is_cursed(Curse::RedThirst));
        if breath.air == Air::Good && health.now < health.max && !is_thirsty {
            let amount = health.heal(luck.roll(rulebook.play.air.good_heals_per_minute));
            news.write_batch(is_explorer.then_some(News::Healed { amount }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::Run;
    use super::super::movement::Position;
    use super::super::outcome::Outcome;
    use super::*;
    use crate::rules::book::OrganKind::*;
    use crate::rules::book::Species;

    #[test]
    fn breath_lasts_con_rounds_then_needs_a_roll_under_con_and_drowning_goes_on_without_one() {
        let mut run = Run::in_empty(Veins);
        run.edit(|breath: &mut Breath| *breath = Breath::full(9)).load(&[8, 9, 4, 2]);
        assert_eq!((run.rounds(9).get::<Breath>().left, run.lost()), (0, 0));
        assert_eq!(run.rounds(1).lost(), 0);
        assert_eq!(run.rounds(1).lost(), 4);
        assert_eq!(run.rounds(1).lost(), 6);
        assert_eq!(run.go_to(Mouth).rounds(1).lost(), 6);
        assert_eq!(run.go_to(Veins).rounds(40).outcome(), Some(Outcome::Died(Cause::Drowned)));
    }

    #[test]
    fn good_air_gives_back_two_rounds_and_thin_air_one() {
        let regained =
            |organ| Run::in_empty(organ).edit(|breath: &mut Breath| breath.left = 0).rounds(3).get::<Breath>().left;
        assert_eq!((regained(Throat), regained(Mouth)), (6, 3));
    }

    #[test]
    fn two_rounds_of_combat_in_thin_air_wind_a_fighter_up_to_five_levels() {
        let mut run = Run::in_empty(Mouth);
        let explorer = run.explorer();
        let levels_after = |run: &mut Run, rounds: u32| {
            for _ in 0..rounds {
                run.world().trigger(Exertion(explorer));
                run.rounds(1);
            }
            run.get::<Winded>().levels
        };
        assert_eq!([1, 1, 2, 10].map(|rounds| levels_after(&mut run, rounds)), [0, 1, 2, 5]);
        assert_eq!(run.rounds(2).get::<Winded>().levels, 3);
        assert_eq!(run.go_to(Throat).wait(0.1).get::<Winded>().levels, 0);
        assert_eq!(levels_after(&mut run, 4), 0);
    }

    #[test]
    fn crazed_sailors_get_winded_too() {
        let mut run = Run::in_empty(Mouth);
        let sailor = run.muster(Species::CrazedSailor, 1, Vec2::X * 2.0)[0];
        run.edit(|health: &mut Health| *health = Health::full(500)).rounds(12);
        assert!(run.of::<Winded>(sailor).levels >= 3);
    }

    #[test]
    fn the_waterlogged_are_slow_for_a_minute_in_air() {
        let mut run = Run::in_empty(Veins);
        let pace = |run: &mut Run| {
            run.stand_at(Vec2::ZERO).walk(Vec2::X).wait(1.0).walk(Vec2::ZERO).wait(1.0).get::<Position>().x
        };
        run.rounds(1).go_to(Throat).rounds(9);
        assert!((pace(&mut run) - 4.5).abs() < 0.01);
        assert!((pace(&mut run) - 6.0).abs() < 0.01);
    }

    #[test]
    fn only_good_air_heals() {
        let healed = |organ| {
            Run::in_empty(organ)
                .edit(|health: &mut Health| health.now = 1)
                .wait(1.0)
                .load(&[2])
                .rounds(10)
                .get::<Health>()
                .now
        };
        assert_eq!((healed(Throat), healed(Mouth)), (3, 1));
    }
}
