//! Spring: the egg sacs burst.

use bevy::prelude::*;

use super::founding::SpiderFactory;
use super::rooms::BurrowRooms;
use crate::burrow::model::calendar::Season::Spring;
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::patron_event::Omen;
use crate::burrow::model::rng::RulesRng;
use crate::burrow::model::room::RoomKind;
use crate::burrow::model::spider::{LivesIn, LivingSpiders, Spider};
use crate::burrow::patronage::Patronage;
use crate::content::{OmenKind, Rulebook};

pub fn plugin(app: &mut App) {
    app.add_systems(Spring, hatch_brood);
}

/// Rolls how many new spiders come of age this spring and creates them, unless the burrow is crowded.
fn hatch_brood(
    mut commands: Commands,
    sisterhood: LivingSpiders,
    rooms: BurrowRooms,
    mut nursery: SpiderFactory,
    mut rng: ResMut<RulesRng>,
    (patronage, rulebook): (Res<Patronage>, Res<Rulebook>),
) {
    let rules = &rulebook.spiders.spring;
    let population = sisterhood.population();
    if population >= rules.crowded_at {
        return;
    }
    let famous = rooms.find(RoomKind::CountlessEyes).is_some();
    let die = if famous { rules.brood_with_eyes } else { rules.brood };
    let omen = patronage.first_waiting(OmenKind::Brood);
    let blessed = omen.and_then(Omen::spider);
    if let Some(omen) = omen {
        rng.replace_next("brood", die.max_total().min(population + rulebook.patron.blessed_brood));
        let mother = blessed.and_then(|id| sisterhood.find(id)).map(|mother| sisterhood.spider_ref(mother));
        commands.trigger(HistoryEvent::omen_struck(omen, mother));
    }
    let roll = rng.roll("brood", die);
    let mothers = sisterhood.all();
    let brood: Vec<Spider> = (0..roll.saturating_sub(population).max(1))
        .map(|_| {
            let pilgrim = famous && nursery.fancy.chance(rules.pilgrims);
            let mother = (!pilgrim).then(|| sisterhood.spider_ref(*nursery.fancy.pick(&mothers)).id);
            nursery.create(blessed.or(mother))
        })
        .collect();

    let mother = brood.iter().find_map(|spider| spider.mother).unwrap_or_else(|| sisterhood.spider_ref(mothers[0]).id);
    commands.trigger(HistoryEvent::EggSacsBurst {
        roll,
        population,
        brood: brood.iter().map(Spider::to_ref).collect(),
        mother,
    });
    for spider in brood {
        commands.run_system_cached_with(spawn_spider_in_lair, spider);
    }
}

/// Spawns a new spider in the first vacant lair, or in a newly dug one.
fn spawn_spider_in_lair(In(spider): In<Spider>, mut commands: Commands, mut rooms: BurrowRooms) {
    let lair = rooms.first_vacant_lair().unwrap_or_else(|| rooms.dig(&mut commands, RoomKind::Lair, None));
    let pilgrim = spider.mother.is_none();
    let spider = commands.spawn((spider, LivesIn(lair))).id();
    commands.run_system_cached_with(come_of_age, (spider, pilgrim));
}

/// Gives a new spider her first prey, and triggers [`HistoryEvent::CameOfAge`].
fn come_of_age(
    In((spider, pilgrim)): In<(Entity, bool)>,
    mut commands: Commands,
    mut sisterhood: LivingSpiders,
    rulebook: Res<Rulebook>,
) {
    sisterhood.larder_mut(spider).store_prey(rulebook.spiders.spring.first_prey);
    commands.trigger(HistoryEvent::CameOfAge { spider: sisterhood.spider_ref(spider), pilgrim });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::fixture::TestBurrow;

    #[test]
    fn the_population_is_taken_from_a_d8() {
        let mut burrow = TestBurrow::with_larders(&[0, 0, 0]);
        burrow.play_season(Spring, &[7]);
        assert_eq!(burrow.larder_sizes(), [0, 0, 0, 1, 1, 1, 1]);
    }

    #[test]
    fn at_least_one_comes_of_age() {
        let mut burrow = TestBurrow::with_larders(&[0, 0, 0]);
        burrow.play_season(Spring, &[1]);
        assert_eq!(burrow.living_ids(), [0, 1, 2, 3]);
    }

    #[test]
    fn none_come_of_age_in_a_crowd() {
        let mut burrow = TestBurrow::with_larders(&[0; 8]);
        burrow.play_season(Spring, &[]);
        assert_eq!(burrow.living_ids().len(), 8);
    }

    #[test]
    fn the_countless_eyes_make_it_2d8() {
        let mut burrow = TestBurrow::with_larders(&[0, 0, 0]);
        burrow.dig(RoomKind::CountlessEyes).play_season(Spring, &[8, 6]);
        assert_eq!(burrow.living_ids().len(), 14);
    }

    #[test]
    fn the_first_dug_vacant_lair_is_claimed_with_what_is_in_it() {
        let mut burrow = TestBurrow::with_larders(&[0, 3, 5, 0]);
        burrow.kill(2).kill(1).play_season(Spring, &[5]);
        assert_eq!(burrow.larder_sizes(), [0, 0, 4, 5, 1]);
    }
}
