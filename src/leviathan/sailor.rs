//! The explorer and the crew: walking, dodging and binding wounds.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::air::Breath;
use super::blows::{Defence, Health};
use super::conditions::{Poisoned, Prone, Save};
use super::creatures::{HeldBy, Latched};
use super::harpoon::Harpoon;
use super::loot::Haul;
use super::movement::{Body, Census, Facing, Inside, Stride, walking_speed};
use super::route::Route;
use super::{Clock, Deed, Intent, Luck, News, Step};
use crate::rules::book::Curse;
use crate::rules::{Dice, Roll, Rulebook, names};

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(Intent, Harpoon, Haul, Dodge)]
pub struct Sailor {
    pub name: String,
    pub hit_points: u32,
    pub con: u32,
    pub bandages: u32,
    /// The key to their clothes.
    pub look: u64,
}

/// The sailor who is being played.
#[derive(Component, Serialize, Deserialize)]
pub struct Explorer;

impl Sailor {
    pub fn roll(hit_points: Roll, rulebook: &Rulebook, dice: &mut Dice) -> Self {
        let rules = &rulebook.play.explorer;
        let (name, look) = (names::sailor(dice), dice.key());
        Self { name, hit_points: dice.roll(hit_points), con: dice.roll(rules.con), bandages: rules.bandages, look }
    }

    pub(super) fn embodied(self, census: &mut Census, rulebook: &Rulebook) -> impl Bundle + use<> {
        let rules = &rulebook.play.explorer;
        let (health, breath) = (Health::full(self.hit_points), Breath::full(self.con));
        (self, health, breath, Defence(rules.def), Save(rules.sv), census.body(rules.radius), Route::wary())
    }
}

/// The last dodge. Nothing lands on someone in the middle of one.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Dodge {
    pub heading: Vec2,
    pub ends: Clock,
    pub ready: Clock,
}

impl Dodge {
    pub fn is_underway(&self, now: Clock) -> bool {
        now < self.ends
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (dodge, walk, bind_wounds).chain().in_set(Step::Decide));
}

fn dodge(
    mut sailors: Query<
        (&mut Intent, &mut Dodge, &mut Harpoon, &Facing, Option<&HeldBy>),
        (With<Inside>, Without<Prone>),
    >,
    mut commands: Commands,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    for (mut intent, mut dodge, mut harpoon, facing, held_by) in &mut sailors {
        if *clock < dodge.ready || !intent.take(Deed::Dodge) {
            continue;
        }
        let rules = rulebook.play.explorer.dodge;
        let ends = clock.after(rules.seconds);
        *dodge = Dodge { heading: intent.walk.normalize_or(-facing.0), ends, ready: ends.after(rules.recovery) };
        harpoon.cancel_recovery();
        for creature in held_by.into_iter().flat_map(RelationshipTarget::iter) {
            commands.entity(creature).remove::<Latched>();
        }
    }
}

fn walk(
    mut sailors: Query<(&Intent, &Dodge, &Haul, &mut Stride, &mut Facing), With<Inside>>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    let rules = &rulebook.play.explorer;
    for (intent, dodge, haul, mut stride, mut facing) in &mut sailors {
        let walk = intent.walk.clamp_length_max(1.0);
        stride.0 = if dodge.is_underway(*clock) {
            let nimbleness = haul.armour(&rulebook).map_or(1.0, |armour| armour.dodge);
            dodge.heading * nimbleness * rules.dodge.distance / rules.dodge.seconds
        } else {
            let drag = if haul.is_cursed(Curse::Anchor) { rulebook.spoils.curse_figures.anchor_speed } else { 1.0 };
            walk * walking_speed(rules.mv) * drag / (1.0 + haul.burden() / rules.halving_weight)
        };
        facing.0 = intent.aim.map_or(walk.normalize_or(facing.0), Vec2::from);
    }
}

fn bind_wounds(
    mut sailors: Query<(Entity, &Body, &mut Sailor, &mut Intent, &mut Health, &Haul, Has<Poisoned>, Has<Explorer>)>,
    mut commands: Commands,
    mut luck: ResMut<Luck>,
    mut news: MessageWriter<News>,
    rulebook: Res<Rulebook>,
) {
    for (entity, _, mut sailor, mut intent, mut health, haul, is_poisoned, is_explorer) in
        sailors.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        let can_heal = health.now < health.max && !haul.is_cursed(Curse::RedThirst);
        if intent.take(Deed::Bandage) && sailor.bandages > 0 && (can_heal || is_poisoned) {
            sailor.bandages -= 1;
            commands.entity(entity).remove::<Poisoned>();
            let amount = if can_heal { health.heal(luck.roll(rulebook.play.explorer.bandage_heals)) } else { 0 };
            news.write_batch(is_explorer.then_some(News::Healed { amount }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::Run;
    use super::super::movement::Position;
    use super::*;
    use crate::rules::book::OrganKind;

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
        assert_eq!((run.get::<Sailor>().bandages, run.get::<Health>().now), (1, 6));
    }
}
