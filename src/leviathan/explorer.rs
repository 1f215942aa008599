//! The explorer: walking, crawling, dodging and binding wounds.

use bevy::prelude::*;

use super::air::{Breath, Waterlogged};
use super::blows::{Defence, Health};
use super::creatures::Latched;
use super::harpoon::Harpoon;
use super::loot::Haul;
use super::movement::{Body, Facing, Inside, Position, Stride, tiles_per_second, walking_speed};
use super::organs::Organ;
use super::{Clock, Deed, Intent, Luck, News, Step, torches};
use crate::rules::book::OrganKind;
use crate::rules::{Dice, Rulebook, names};

#[derive(Component, Clone, Debug)]
#[require(Intent, Harpoon, Haul, Dodge)]
pub struct Explorer {
    pub name: String,
    pub bandages: u32,
}

/// The last dodge. Nothing lands on someone in the middle of one.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Dodge {
    pub heading: Vec2,
    pub ends: Clock,
    ready: Clock,
}

impl Dodge {
    pub fn is_underway(&self, now: Clock) -> bool {
        now < self.ends
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (dodge, walk, bind_wounds).chain().in_set(Step::Decide));
}

pub(super) fn spawn(commands: &mut Commands, organ: Entity, rulebook: &Rulebook, dice: &mut Dice) {
    let rules = &rulebook.play.explorer;
    let explorer = commands.spawn((
        Explorer { name: names::sailor(dice), bandages: rules.bandages },
        Health::full(dice.roll(rules.hit_points)),
        Breath::full(dice.roll(rules.con)),
        Defence(rules.def),
        Body { radius: rules.radius, number: 0 },
        Position(Vec2::ZERO),
        Inside(organ),
    ));
    let explorer = explorer.id();
    torches::issue(commands, explorer, rules.torches);
}

fn dodge(
    explorer: Single<(&mut Intent, &mut Dodge, &Facing), With<Inside>>,
    mut commands: Commands,
    latched: Query<Entity, With<Latched>>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    let (mut intent, mut dodge, facing) = explorer.into_inner();
    if *clock < dodge.ready || !intent.take(Deed::Dodge) {
        return;
    }
    let rules = rulebook.play.explorer.dodge;
    let ends = clock.after(rules.seconds);
    *dodge = Dodge { heading: intent.walk.normalize_or(-facing.0), ends, ready: ends.after(rules.recovery) };
    for creature in &latched {
        commands.entity(creature).remove::<Latched>();
    }
}

fn walk(
    explorer: Single<(&Intent, &Dodge, &Inside, Has<Waterlogged>, &mut Stride, &mut Facing)>,
    organs: Query<&Organ>,
    latched: Query<(), With<Latched>>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    let (intent, dodge, inside, is_waterlogged, mut stride, mut facing) = explorer.into_inner();
    let rules = &rulebook.play;
    let walk = intent.walk.clamp_length_max(1.0);
    let in_a_vein = organs.get(inside.0).is_ok_and(|organ| organ.kind == OrganKind::Veins);
    stride.0 = if in_a_vein {
        // A dodge still twists out of a blow, but there is no room to leap.
        walk * tiles_per_second(rules.organs.crawl_feet_per_round)
    } else if dodge.is_underway(*clock) {
        dodge.heading * rules.explorer.dodge.distance / rules.explorer.dodge.seconds
    } else if !latched.is_empty() {
        Vec2::ZERO
    } else {
        walk * walking_speed(rules.explorer.mv) * if is_waterlogged { rules.air.waterlogged_speed } else { 1.0 }
    };
    facing.0 = intent.aim.map_or(walk.normalize_or(facing.0), Vec2::from);
}

fn bind_wounds(
    explorer: Single<(&mut Explorer, &mut Intent, &mut Health)>,
    mut luck: ResMut<Luck>,
    mut news: MessageWriter<News>,
    rulebook: Res<Rulebook>,
) {
    let (mut explorer, mut intent, mut health) = explorer.into_inner();
    if intent.take(Deed::Bandage) && explorer.bandages > 0 && health.now < health.max {
        explorer.bandages -= 1;
        news.write(News::Healed { amount: health.heal(luck.roll(rulebook.play.explorer.bandage_heals)) });
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::Run;
    use super::*;

    #[test]
    fn mv_12_is_six_tiles_a_second_and_a_vein_is_crawled_at_ten_feet_a_round() {
        let walked = |organ| {
            let mut run = Run::in_empty(organ);
            run.walk(Vec2::X).wait(1.0);
            run.get::<Position>().x
        };
        assert!((walked(OrganKind::Throat) - 6.0).abs() < 0.01);
        assert!((walked(OrganKind::Veins) - 2.0).abs() < 0.01);
    }

    #[test]
    fn a_bandage_is_not_wasted_on_the_unhurt() {
        let mut run = Run::in_empty(OrganKind::Throat);
        run.press(Deed::Bandage).wait(0.5);
        run.edit(|health: &mut Health| health.now = 1).load(&[4]).press(Deed::Bandage).wait(0.5);
        assert_eq!((run.get::<Explorer>().bandages, run.get::<Health>().now), (2, 7));
    }
}
