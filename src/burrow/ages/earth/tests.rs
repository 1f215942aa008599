//! Tests of the primordial and disaster tables: their results and their odds.

use super::*;
use crate::burrow::play_whole_history;
use crate::rules::{Dice, Seed};
use crate::testing::assert_odds;

/// Makes an upheaval roller with the standard rules.
fn test_roller(dice: &mut RulesRng, has_a_river: bool) -> UpheavalRoller<'_> {
    UpheavalRoller { rules: &Rulebook::standard().ages, dice, has_a_river, rolls: Vec::new(), disaster: None }
}

/// The primordial upheaval that these die faces produce.
fn primordial_from_faces(faces: &[u32]) -> UpheavalKind {
    test_roller(&mut RulesRng::new(Dice::with_forced_faces(faces)), false).roll_primordial().shape
}

/// Asserts that each row came up about as often as its number of faces out of `sides`.
#[track_caller]
fn assert_row_odds<T: PartialEq + std::fmt::Debug>(rolled: &[T], sides: f64, rows: &[(T, f64)]) {
    for (row, faces) in rows {
        assert_odds(
            &format!("{row:?}"),
            rolled.iter().filter(|each| *each == row).count(),
            rolled.len(),
            faces / sides,
        );
    }
}

#[test]
fn caves_come_until_a_fate_cave_or_the_sixth() {
    use CavernKind::*;
    assert_eq!(primordial_from_faces(&[2, 1, 3, 4, 6]), UpheavalKind::Caverns(vec![(Tunnel, 0), (Gems, 4), (Fate, 0)]));
    let UpheavalKind::Caverns(caves) = primordial_from_faces(&[3, 2, 4, 5, 4, 4, 4, 4]) else { panic!("not caverns") };
    assert_eq!((caves.len(), &caves[..3]), (6, &[(Plague, 0), (Empty, 0), (Beast, 0)][..]));
}

#[test]
fn gems_on_several_dice_are_recorded_a_die_at_a_time() {
    let mut rules = Rulebook::standard().ages.clone();
    (rules.primordial.gems.count, rules.primordial.gems.sides) = (2, 6);
    let mut dice = RulesRng::new(Dice::with_forced_faces(&[2, 3, 4, 5, 6]));
    let rolled = UpheavalRoller { rules: &rules, ..test_roller(&mut dice, false) }.roll_primordial();
    assert_eq!(rolled.shape, UpheavalKind::Caverns(vec![(CavernKind::Gems, 9), (CavernKind::Fate, 0)]));
    assert_eq!(rolled.rolls[2..4], [(6, 4), (6, 5)]);
}

#[test]
fn a_river_runs_until_it_surfaces_or_leaves_the_page() {
    let depths = |faces: &[u32]| {
        let UpheavalKind::River(river) = primordial_from_faces(faces) else { panic!("not a river") };
        (river.reaches.iter().map(|(_, depth)| *depth).collect::<Vec<_>>(), river.surfaces())
    };
    assert_eq!(depths(&[6, 3, 1, 4, 6, 8, 10, 3]), (vec![3, 4, 3, 3, 4, 4], false));
    assert_eq!(depths(&[6, 2, 7, 6]), (vec![1, 0], true));
    assert_eq!(depths(&[6, 6, 5]), (vec![7], false));
}

#[test]
fn a_row_that_sends_to_the_other_table_is_not_sent_back() {
    assert_eq!(primordial_from_faces(&[8, 8, 8, 4]), UpheavalKind::Volcano);
    let late = test_roller(&mut RulesRng::new(Dice::with_forced_faces(&[8, 8, 7])), false).roll_disaster();
    assert_eq!((late.shape, late.disaster), (UpheavalKind::Wyrm, Some(Disaster::Primordial)));
    assert_eq!(late.rolls, [(8, 8), (8, 8), (8, 7)]);
}

#[test]
fn a_second_river_is_an_earthquake() {
    let struck = test_roller(&mut RulesRng::new(Dice::with_forced_faces(&[5])), true).roll_disaster();
    assert_eq!((struck.shape, struck.disaster), (UpheavalKind::Earthquake, Some(Disaster::Earthquake)));
}

#[test]
fn the_primordial_tables_have_their_odds() {
    let dice = &mut RulesRng::new(Dice::new(1));
    let rolled: Vec<Upheaval> = (0..20_000).map(|_| test_roller(dice, false).roll_primordial()).collect();
    let rows: Vec<&str> = rolled.iter().map(|each| each.disaster.map_or(each.shape.name(), |_| "disaster")).collect();
    let names = ["Mithral", "A vein of gold", "A cave complex", "An underground river", "An ancient wyrm", "disaster"];
    assert_row_odds(&rows, 8.0, &names.map(|name| (name, 1.0)));
    assert_row_odds(&rows, 8.0, &[("Natural caverns", 2.0)]);

    let (mut caves, mut gems, mut reaches, mut sources) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for upheaval in rolled {
        match upheaval.shape {
            UpheavalKind::Caverns(each) => {
                caves.extend(each.iter().map(|cave| cave.0));
                gems.extend(each.iter().map(|cave| cave.1).filter(|&gems| gems > 0));
            }
            UpheavalKind::River(river) => {
                reaches.extend(river.reaches.iter().map(|reach| reach.0));
                sources.push(river.source);
            }
            _ => {}
        }
    }
    use CavernKind::*;
    assert_row_odds(&caves, 6.0, &[Tunnel, Plague, Gems, Empty, Beast, Fate].map(|cave| (cave, 1.0)));
    assert_row_odds(&gems, 4.0, &[1, 2, 3, 4].map(|gems| (gems, 1.0)));
    assert_row_odds(&sources, 6.0, &[1, 2, 3, 4, 5, 6].map(|depth| (depth, 1.0)));
    use RiverSegment::*;
    assert_row_odds(&reaches, 10.0, &[(Level, 3.0), (Down, 2.0), (Up, 2.0), (Cave, 2.0), (Waterfall, 1.0)]);
}

#[test]
fn whole_worlds_meet_their_disasters_at_the_tables_odds() {
    let mut app = App::new();
    app.add_plugins(crate::burrow::plugin);
    let (mut dry, mut watered) = (Vec::new(), Vec::new());
    for seed in (0..3000).map(Seed::from) {
        play_whole_history(app.world_mut(), &seed);
        let annals = app.world().resource::<History>();
        let is_a_river = |each: &HistoryEvent| {
            matches!(each, HistoryEvent::Upheaved(Upheaval { shape: UpheavalKind::River(_), .. }))
        };
        let worlds = if annals.events().take(4).any(is_a_river) { &mut watered } else { &mut dry };
        worlds.push(annals.disaster().unwrap().disaster.unwrap());
    }
    use Disaster::*;
    let others = [Volcano, Plague, FallenStar, Primordial].map(|row| (row, 1.0));
    assert_row_odds(&dry, 8.0, &[&others[..], &[(Earthquake, 3.0), (River, 1.0)]].concat());
    assert_row_odds(&watered, 8.0, &[&others[..], &[(Earthquake, 4.0), (River, 0.0)]].concat());
}
