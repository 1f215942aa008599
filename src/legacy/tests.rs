//! Whole worlds: what a Leviathan inherits, and what the autopilot makes of it.

use std::collections::BTreeSet;

use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;

use super::*;
use crate::burrow::{Happening, Quarrel};
use crate::leviathan::autopilot::{self, Skills};
use crate::leviathan::loot::Loot;
use crate::leviathan::movement::{Inside, Position};
use crate::leviathan::outcome::Outcome;
use crate::leviathan::sea::Boarding;
use crate::leviathan::tale::Tale;
use crate::leviathan::thread::emigrants::Dealing;
use crate::leviathan::thread::{Emigrant, Thread};
use crate::leviathan::{self, Anatomy, Site};
use crate::rules::book::OrganKind;
use crate::rules::geometry::{SIDES, cell_of};

fn leviathan() -> App {
    let mut app = App::new();
    app.add_plugins(leviathan::plugin);
    app
}

#[test]
fn every_relic_and_emigrant_is_the_burrows_own_and_lies_where_the_rules_say() {
    let mut historian = Historian::brief(Rulebook::standard());
    for seed in (0..300).map(Seed::from) {
        let anatomy = Anatomy::roll(&seed, Rulebook::standard());
        let thread = Thread::lay(historian.bequest(&seed), &anatomy, &seed);
        let annals = historian.0.resource::<Annals>();
        let made: Vec<_> = annals.treasures().map(|treasure| treasure.1).collect();
        assert!(thread.relics.iter().all(|laid| made.contains(&laid.relic.make) == laid.relic.made.is_some()));
        assert_eq!(thread.quest().iter().filter(|laid| laid.relic.made.is_some()).count(), made.len().min(3));

        let throat = anatomy.first(OrganKind::Throat);
        let is_hidden = |organ: &usize| {
            *organ != throat
                && anatomy.neighbours(throat).all(|near| near != *organ)
                && anatomy.organs[*organ].kind != OrganKind::Veins
        };
        assert_eq!(thread.quest().iter().map(|laid| laid.organ).filter(is_hidden).collect::<BTreeSet<_>>().len(), 3);

        assert_eq!(thread.emigrants.len(), annals.emigrants().len().min(3));
        for (her, _) in &thread.emigrants {
            let who = annals.emigrants().iter().find(|who| (&who.name, who.id.0) == (&her.name, her.look.0)).unwrap();
            let turned =
                annals.fights().any(|fight| fight.quarrel == Quarrel::Hunger && fight.attacker.who.id == who.id);
            let page_tells = her.page.iter().any(|(_, words)| words.starts_with("Turned on"));
            assert_eq!((her.betrayed.is_some(), page_tells), (turned, turned));
            assert!(her.talk().iter().chain([&her.answers.as_str()]).all(|line| !line.contains('{')));
        }
    }
}

#[test]
fn the_three_are_those_named_most_and_the_oldest_on_a_tie() {
    let mut historian = Historian::brief(Rulebook::standard());
    for seed in (0..50).map(Seed::from) {
        let relics = historian.bequest(&seed).relics;
        let annals = historian.0.resource::<Annals>();
        let age = |make| annals.happenings().filter_map(Happening::treasure).position(|each| each.1 == make);
        assert!(relics.is_sorted_by_key(|relic| (std::cmp::Reverse(relic.page.len()), age(relic.make))), "seed {seed}");
    }
}

proptest! {
    #![proptest_config(crate::testing::cases(24))]

    #[test]
    fn the_page_changes_nothing_that_is_played_and_all_of_it_can_be_walked_to(seed: u64) {
        let (seed, rulebook, mut app) = (Seed::from(seed), Rulebook::standard(), leviathan());
        let (brief, whole) = (Historian::brief(rulebook).bequest(&seed), Historian::thorough(rulebook).bequest(&seed));
        prop_assert!(brief.relics.iter().map(|relic| relic.make).eq(whole.relics.iter().map(|relic| relic.make)));
        prop_assert_eq!(&brief.emigrants, &whole.emigrants);

        let world = app.world_mut();
        leviathan::dive(world, &seed, whole, Boarding::skipping(&seed, rulebook));
        let sites: Vec<Site> = world.query::<&Site>().iter(world).sort_by_key::<&Site, _>(|site| site.id).cloned().collect();
        let throat = world.resource::<Anatomy>().first(OrganKind::Throat);
        let onward = |&id: &usize| sites[id].doors.iter().filter(|door| door.is_passable).map(|door| door.to);
        prop_assert_eq!(bfs_reach(throat, onward).count(), sites.len());

        let mut things = world.query::<(&Position, &Inside, AnyOf<(&Loot, &Emigrant)>)>();
        let things: Vec<_> = things.iter(world).filter(|(.., (loot, _))| loot.is_none_or(|loot| loot.relic.is_some())).collect();
        let thread = world.resource::<Thread>();
        prop_assert_eq!(things.len(), thread.relics.len() + thread.emigrants.len());
        for (at, inside, _) in things {
            let site = world.get::<Site>(inside.0).unwrap();
            let steps = |&cell: &IVec2| SIDES.map(|side| cell + side).into_iter().filter(|&cell| site.tiles[cell].solid < -0.6);
            prop_assert!(bfs_reach(cell_of(site.doors[0].threshold()), steps).any(|cell| cell == cell_of(at.0)));
        }
    }
}

fn runs(seeds: impl Iterator<Item = u64>, skills: Skills) -> Vec<Tale> {
    let (mut app, mut historian) = (leviathan(), Historian::brief(Rulebook::standard()));
    seeds
        .map(Seed::from)
        .map(|seed| autopilot::play(app.world_mut(), &seed, historian.bequest(&seed), skills))
        .collect()
}

#[test]
fn the_autopilot_is_cheated_only_when_it_does_not_know_her_life() {
    let mut historian = Historian::brief(Rulebook::standard());
    let has_a_cheat =
        |seed: &u64| historian.bequest(&Seed::from(*seed)).emigrants.iter().any(|her| her.betrayed.is_some());
    let seeds: Vec<u64> = (0..).filter(has_a_cheat).take(8).collect();
    let [(kept, cheated), (_, cheated_unawares)] = [true, false].map(|knows_lives| {
        let tales = runs(seeds.iter().copied(), Skills { knows_lives, ..default() });
        let dealings = || tales.iter().flat_map(|tale| &tale.record.dealings).map(|(_, dealing)| *dealing);
        (
            dealings().filter(|each| matches!(each, Dealing::Kept(_))).count(),
            dealings().filter(|each| *each == Dealing::Betrayed).count(),
        )
    });
    assert!(kept > 0 && cheated == 0 && cheated_unawares > 0, "{kept}, {cheated}, {cheated_unawares}");
}

#[test]
fn the_autopilot_brings_up_more_relics_with_their_powers_than_without() {
    let [with, without] = [true, false].map(|has_powers| {
        let tales = runs(0..30, Skills { has_powers, ..default() });
        assert!(tales.iter().all(|tale| tale.ending.is_some()));
        let escapes = tales.iter().filter(|tale| matches!(tale.ending, Some((Outcome::Escaped, _))));
        escapes.flat_map(|tale| &tale.quest).filter(|(_, came_up)| *came_up).count()
    });
    assert!(with > without, "{with} against {without}");
}
