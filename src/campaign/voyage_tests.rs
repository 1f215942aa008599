//! Tests a voyage's port, what its dives carry in and out, and the vows.

use bevy::prelude::*;

use super::voyage::{HeldRelic, PortOrder, Voyage};
use super::{HeadlessBurrow, WorldSpec, autoplay};
use crate::action::ai::creature::Creature;
use crate::action::combat::conditions::Prone;
use crate::action::components::Player;
use crate::action::health::{Damage, Health};
use crate::action::items::enchantments::Perk;
use crate::action::items::loot::Loot;
use crate::action::outcome::{DamageSource, DiveOutcome};
use crate::content::relics::{RelicForm, RelicMaterial};
use crate::content::{CreatureId, PerkId, RelicKind, Rulebook, VowId, WareId};
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::summary::{RunSummary, summarise_run};

const BELL: HeldRelic =
    HeldRelic { make: RelicKind { material: RelicMaterial::Coral, form: RelicForm::Bell }, is_remade: false };

fn in_port() -> Voyage {
    Voyage::new(5.into(), Rulebook::standard().trades.keys().copied().collect(), Rulebook::standard())
}

fn order(voyage: &mut Voyage, order: PortOrder) {
    voyage.give_order(order, Rulebook::standard()).unwrap();
}

/// Begins a dive, with the autopilot at the helm.
fn begin(spec: &WorldSpec, voyage: Option<&Voyage>) -> World {
    let mut world = std::mem::take(App::new().add_plugins(autoplay::plugin).world_mut());
    autoplay::start_voyage_dive(&mut world, spec, HeadlessBurrow::without_map().bequest(spec), default(), voyage);
    world
}

/// Sails, and begins the dive.
fn sail(voyage: &mut Voyage) -> World {
    order(voyage, PortOrder::Sail(0));
    let seed = voyage.strait.clone().unwrap().seed;
    begin(&WorldSpec::new(seed, voyage.apply_to(Rulebook::default())), Some(voyage))
}

/// Ends a dive at once. An escape brings up so many relics.
fn end(world: &mut World, outcome: DiveOutcome, relics: usize) -> RunSummary {
    world.insert_resource(outcome);
    let mut tale = world.run_system_cached(summarise_run).unwrap();
    tale.quest.iter_mut().take(relics).for_each(|relic| relic.1 = true);
    tale
}

#[test]
fn gold_buys_only_what_it_covers_and_a_ware_can_be_given_back() {
    let (mut voyage, linen) = (in_port(), PortOrder::Buy(WareId("linen")));
    assert!(voyage.give_order(PortOrder::Hire, Rulebook::standard()).is_err());
    order(&mut voyage, linen);
    assert_eq!((voyage.gold, voyage.crew.len()), (50, 3));
    assert!(voyage.give_order(PortOrder::Buy(WareId("rumour")), Rulebook::standard()).is_err());
    order(&mut voyage, linen);
    assert_eq!(voyage, in_port());
}

#[test]
fn a_buried_relic_is_remade_by_the_spiders_and_is_one_of_the_three() {
    for seed in 0..20 {
        let mut rules = Rulebook::default();
        rules.circumstances.buried = Some(BELL.make);
        let bequest = HeadlessBurrow::without_map().bequest(&WorldSpec::new(seed.into(), rules));
        let remade = bequest.relics.iter().take(3).find(|relic| relic.page[0].1.contains("from the Coral Bell"));
        assert!(remade.is_some_and(|it| it.make.form == RelicForm::Bell && it.make != BELL.make), "seed {seed}");
    }
}

#[test]
fn a_death_costs_the_diver_who_walks_in_the_next_beast_with_the_relic_that_they_carried() {
    let mut voyage = in_port();
    voyage.hold.push(BELL);
    order(&mut voyage, PortOrder::Carry(0));
    let (name, tale) =
        (voyage.crew[0].sailor.name.clone(), end(&mut sail(&mut voyage), DiveOutcome::Died(DamageSource::DROWNED), 0));
    voyage.record_dive(&tale, Rulebook::standard());
    assert_eq!((voyage.crew.len(), voyage.beasts_done, voyage.hold.len()), (2, 0, 0));

    let mut world = sail(&mut voyage);
    assert!(world.query::<&Creature>().iter(&world).any(|creature| creature.species == CreatureId::SHIPMATE));
    assert!(world.resource::<Rulebook>().bestiary[&CreatureId::SHIPMATE].name.contains(&name));
    assert!(world.query::<&Loot>().iter(&world).any(|loot| loot.relic == Some(BELL.make)));
}

#[test]
fn each_beast_needs_one_relic_more_and_the_diver_keeps_a_lesson_from_each() {
    let (mut voyage, rules) = (in_port(), Rulebook::standard());
    for (relics, done, perk) in [(1, 1, "brimstone"), (1, 1, "hot_heels"), (2, 2, "salamander"), (3, 3, "pyre")] {
        let mut world = sail(&mut voyage);
        assert_eq!(world.query::<&Perk>().iter(&world).count(), voyage.dives as usize);
        let mut tale = end(&mut world, DiveOutcome::Escaped, relics);
        tale.record.perks = vec![PerkId(perk), PerkId("blubber")];
        voyage.record_dive(&tale, rules);
        assert_eq!(voyage.beasts_done, done);
    }
    assert!(voyage.is_finished(rules) && voyage.final_score(rules) >= rules.voyage.finish_worth);
    assert!(voyage.epilogue(rules).1.iter().all(|(sailor, fate)| fate.contains(&sailor.name)));
}

#[test]
fn under_mercy_nothing_dies_and_under_deluge_the_sea_is_in_at_once() {
    let rules = Rulebook::default().under_vows(&[VowId("mercy"), VowId("deluge")]);
    assert_eq!(rules.vowed_score(1000), 1800);
    let mut world = begin(&WorldSpec::new(3.into(), rules), None);
    let creatures = Vec::from_iter(world.query_filtered::<Entity, (With<Creature>, Without<Player>)>().iter(&world));
    for &entity in &creatures {
        world.trigger(Damage { entity, amount: 999, cause: DamageSource::HARPOON, hit: None });
    }
    world.flush();
    autoplay::tick(&mut world);
    assert!(
        creatures.len() > 5 && creatures.iter().all(|each| world.get::<Health>(*each).is_some_and(|it| it.now > 0))
    );
    assert!(creatures.iter().all(|each| world.entity(*each).contains::<Prone>()));
    assert!(world.query::<&Flood>().iter(&world).count() > 4);
}
