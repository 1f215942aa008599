//! Tests of the Elder Age: each people's years with loaded dice, and how often each comes.

use bevy::prelude::*;

use super::dark_elves::{Settlement, revolt};
use super::*;
use crate::burrow::map::{self, FeatureKind, RoomOrigin, SURFACE_Y};
use crate::burrow::model::elder_event::{ElderDeed, ElderEnding, ElderEvent};
use crate::burrow::{History, HistoryEvent, play_whole_history, start_burrow_history};
use crate::content::HallKind::{self, *};
use crate::rules::Seed;
use crate::testing::assert_odds;

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((crate::burrow::plugin, map::plugin));
    app
}

/// A world of bare rock at its dawn, whose next dice show `faces`.
fn bare_rock(faces: &[u32]) -> App {
    let mut app = app();
    let world = app.world_mut();
    world.resource_mut::<Rulebook>().ages.primordial.rolls = 0;
    start_burrow_history(world, &Seed::from(1));
    world.insert_resource(History::default());
    world.trigger(HistoryEvent::Dawn);
    world.flush();
    world.resource_mut::<RulesRng>().dice.force_faces(faces);
    app
}

/// Plays a people's age, and returns its events.
fn events_of(app: &mut App, people: ElderPeople) -> Vec<ElderEvent> {
    play_people(app.world_mut(), people);
    let events = app.world().resource::<History>().events();
    events.filter_map(|it| if let HistoryEvent::Elders(event) = it { Some(event.clone()) } else { None }).collect()
}

/// What was built, with the population at the time.
fn built(events: &[ElderEvent]) -> Vec<(HallKind, u32)> {
    let kind =
        |it: &ElderEvent| if let ElderDeed::Built(kind, _) = it.deed { Some((kind, it.population)) } else { None };
    events.iter().filter_map(kind).collect()
}

#[test]
fn dwarves_add_gold_grow_by_one_a_year_build_by_their_numbers_and_dig_too_deep_at_ten() {
    // The vein's two depths, and then no deaths.
    let mut app = bare_rock(&[4, 4, 6, 6, 6, 6, 6, 6, 6, 6]);
    let events = events_of(&mut app, ElderPeople::Dwarves);
    assert_eq!(app.world().resource::<BurrowMap>().features[0].kind, FeatureKind::Gold);
    let built = built(&events);
    let first_year = [(Entrance, 1), (Barracks, 1), (Mine, 1), (TreasureRoom, 1), (Barracks, 2), (Mine, 2)];
    assert_eq!(built[..6], first_year);
    let works = Vec::from_iter(built.into_iter().skip(1).filter(|(kind, _)| !kind.is_routine()));
    let halls = [Workshops, GreatHall, DeepShaft, LargerHall, HallOfRecords, City, Vault, DeepShaft];
    assert_eq!(works, Vec::from_iter(halls.into_iter().zip(3..)));
    let last = events.last().unwrap();
    assert_eq!((&last.deed, last.year), (&ElderDeed::Ended(ElderEnding::DugTooDeep), 9));
}

#[test]
fn a_dead_dwarf_gets_a_tomb_and_sets_them_back_a_year() {
    let events = events_of(&mut bare_rock(&[4, 4, 1, 6, 6, 6, 6, 6, 6, 6, 6]), ElderPeople::Dwarves);
    assert_eq!((built(&events)[6], events.last().unwrap().year), ((Tomb, 1), 10));
}

#[test]
fn dark_elves_settle_on_ore_in_reach_while_the_city_keeps_a_noble_and_a_slave() {
    let mut app = bare_rock(&[]);
    let (from, to) = (Vec2::new(10.0, 112.0), Vec2::new(230.0, 112.0));
    app.world_mut().resource_mut::<BurrowMap>().add_test_feature(FeatureKind::Gold, from, to);
    app.world_mut().resource_mut::<Rulebook>().ages.elders.years = 2;
    let kinds = Vec::from_iter(built(&events_of(&mut app, ElderPeople::DarkElves)).into_iter().map(|(kind, _)| kind));
    assert_eq!(kinds, [Entrance, City, Colony, Mine, Pit, Colony, Mine, Mine]);
}

#[test]
fn with_no_site_the_city_gains_two_slaves_a_year_and_its_age_ends_at_ten() {
    let mut app = bare_rock(&[]);
    let (from, to) = (Vec2::new(10.0, 44.0), Vec2::new(30.0, 44.0));
    app.world_mut().resource_mut::<BurrowMap>().add_test_feature(FeatureKind::Gold, from, to);
    app.world_mut().resource_mut::<Rulebook>().ages.elders.dark_elves.nobles = 4;
    let events = events_of(&mut app, ElderPeople::DarkElves);
    assert_eq!(built(&events), [(Entrance, 7), (City, 7), (Pit, 8), (Tomb, 10)]);
    assert_eq!(events.last().unwrap().deed, ElderDeed::Ended(ElderEnding::Overgrown));
}

#[test]
fn a_failed_revolt_kills_a_slave_and_one_that_succeeds_makes_new_nobles() {
    let after = |faces: &[u32]| {
        let (mut app, mut city) = (bare_rock(faces), Settlement { at: Vec2::ZERO, nobles: 2, slaves: 4, ore: 0 });
        revolt(&mut ElderHold::new(app.world_mut(), ElderPeople::DarkElves), &mut city);
        (city.nobles, city.slaves)
    };
    assert_eq!([after(&[3, 1]), after(&[3, 2])], [(2, 3), (3, 2)]);
}

#[test]
fn each_people_comes_to_a_quarter_of_worlds_and_the_spiders_move_into_its_halls() {
    let (mut app, mut peoples, mut reused) = (app(), Vec::new(), 0);
    for seed in (0..120).map(Seed::from) {
        play_whole_history(app.world_mut(), &seed);
        let (people, page) = (app.world().resource::<History>().elders(), app.world().resource::<BurrowMap>());
        reused += usize::from(page.digs.iter().any(|dig| matches!(dig.origin, RoomOrigin::Hall(_))));
        assert!(page.features.iter().filter(|it| it.is_hall()).filter_map(|it| it.area).all(|it| it.min.y > SURFACE_Y));
        peoples.extend(people);
    }
    for people in [ElderPeople::Dwarves, ElderPeople::DarkElves] {
        assert_odds(people.name(), peoples.iter().filter(|&&it| it == people).count(), 120, 0.25);
    }
    assert!(reused * 10 > peoples.len() * 8, "{reused} of {}", peoples.len());
}
