//! Applies the watcher's choices from the seed, carries out the omens that open a season, and settles the prophecy.
//!
//! An omen that changes one roll is carried out where that roll is made.

use bevy::prelude::*;

use super::ending::{check_population_ending, spider_age_continues};
use super::fight::SpiderAttack;
use crate::burrow::history::record::CensusTaker;
use crate::burrow::model::calendar::{BurrowState, Season};
use crate::burrow::model::history_event::{FightReason, HistoryEvent};
use crate::burrow::model::patron_event::{Omen, PatronEvent};
use crate::burrow::model::spider::LivingSpiders;
use crate::burrow::patronage::{PatronView, Patronage};
use crate::content::{OmenKind, Rulebook};

/// Triggers an event for each choice that the seed holds for the coming season.
pub fn apply_seed_marks(
    mut commands: Commands,
    census: CensusTaker,
    (state, patronage, rulebook): (Res<BurrowState>, Res<Patronage>, Res<Rulebook>),
) {
    if state.seed.marks().iter().any(|mark| mark.season == state.date.0) {
        let mut view = PatronView::new(census.take(), patronage.clone(), state.date, &state.seed, &rulebook.patron);
        for event in view.take_marks(&state.seed, &rulebook.patron) {
            commands.trigger(HistoryEvent::Patron(event));
        }
    }
}

/// Carries out the waiting omens that hide a sister, send one away or, in summer, start a fight.
pub fn strike_opening_omens(world: &mut World) {
    let is_summer = world.resource::<BurrowState>().date.season() == Season::Summer;
    for omen in world.resource::<Patronage>().waiting.clone() {
        let is_due =
            matches!(omen.kind, OmenKind::Hide | OmenKind::Dream) || omen.kind == OmenKind::Grudge && is_summer;
        if is_due && world.run_system_cached(spider_age_continues).expect("the age has begun") {
            world.run_system_cached_with(strike_omen, omen).expect("the age has begun");
        }
    }
}

/// Carries out one omen on its spider, if she still lives.
fn strike_omen(In(omen): In<Omen>, mut commands: Commands, spiders: LivingSpiders, patronage: Res<Patronage>) {
    let Some(target) = omen.spider().and_then(|id| spiders.find(id)) else { return };
    let struck = HistoryEvent::omen_struck(omen, Some(spiders.spider_ref(target)));
    match omen.kind {
        OmenKind::Dream => {
            commands.entity(target).despawn();
            commands.trigger(struck);
            commands.run_system_cached(check_population_ending);
        }
        OmenKind::Grudge => {
            let is_abroad = |sister: &Entity| !patronage.hidden.contains(&spiders.id(*sister));
            let others = spiders.sisters().into_iter().rev().filter(|sister| *sister != target).filter(is_abroad);
            let keenness =
                |sister: &Entity| (patronage.favourite() == Some(spiders.id(*sister)), spiders.larder(*sister).size());
            if let Some(attacker) = others.max_by_key(keenness).filter(|_| is_abroad(&target)) {
                commands.trigger(struck);
                commands.trigger(SpiderAttack { attacker, defender: target, quarrel: FightReason::Hunger });
            }
        }
        _ => commands.trigger(struck),
    }
}

/// Triggers the prophecy's verdict, if the season that has just been played has settled it.
pub fn settle_prophecy(world: &mut World) {
    let (state, patronage) = (world.resource::<BurrowState>(), world.resource::<Patronage>());
    let rules = &world.resource::<Rulebook>().patron;
    if let Some(is_fulfilled) = patronage.verdict(state.date, state.ending.is_some(), rules)
        && let Some(prophecy) = patronage.prophecy
    {
        let words = rules.prophecies[&prophecy.id].describe();
        world.trigger(HistoryEvent::Patron(PatronEvent::ProphecySettled { words, is_fulfilled }));
    }
}
