//! Tests of the primordial and disaster tables: their results and their odds.

use super::*;
use crate::burrow::play_history;
use crate::rules::Seed;
use crate::testing::assert_odds;

/// Makes an upheaval roller with the standard rules.
fn earth(dice: &mut RulesRng, has_a_river: bool) -> Earth<'_> {
    Earth { rules: &Rulebook::standard().ages, dice, has_a_river, rolls: Vec::new(), disaster: None }
}

/// The primordial upheaval that these die faces produce.
fn primordial(faces: &[u32]) -> Shape {
    earth(&mut RulesRng::new(Dice::loaded(faces)), false).primordial().shape
}

/// Asserts that each row came up about as often as its number of faces out of `sides`.
#[track_caller]
fn assert_rows<T: PartialEq + std::fmt::Debug>(rolled: &[T], sides: f64, rows: &[(T, f64)]) {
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
    use Cavern::*;
    assert_eq!(primordial(&[2, 1, 3, 4, 6]), Shape::Caverns(vec![(Tunnel, 0), (Gems, 4), (Fate, 0)]));
    let Shape::Caverns(caves) = primordial(&[3, 2, 4, 5, 4, 4, 4, 4]) else { panic!("not caverns") };
    assert_eq!((caves.len(), &caves[..3]), (6, &[(Plague, 0), (Empty, 0), (Beast, 0)][..]));
}

#[test]
fn gems_on_several_dice_are_recorded_a_die_at_a_time() {
    let mut rules = Rulebook::standard().ages.clone();
    (rules.primordial.gems.count, rules.primordial.gems.sides) = (2, 6);
    let mut dice = RulesRng::new(Dice::loaded(&[2, 3, 4, 5, 6]));
    let rolled = Earth { rules: &rules, ..earth(&mut dice, false) }.primordial();
    assert_eq!(rolled.shape, Shape::Caverns(vec![(Cavern::Gems, 9), (Cavern::Fate, 0)]));
    assert_eq!(rolled.rolls[2..4], [(6, 4), (6, 5)]);
}

#[test]
fn a_river_runs_until_it_surfaces_or_leaves_the_page() {
    let depths = |faces: &[u32]| {
        let Shape::River(river) = primordial(faces) else { panic!("not a river") };
        (river.reaches.iter().map(|(_, depth)| *depth).collect::<Vec<_>>(), river.surfaces())
    };
    assert_eq!(depths(&[6, 3, 1, 4, 6, 8, 10, 3]), (vec![3, 4, 3, 3, 4, 4], false));
    assert_eq!(depths(&[6, 2, 7, 6]), (vec![1, 0], true));
    assert_eq!(depths(&[6, 6, 5]), (vec![7], false));
}

#[test]
fn a_row_that_sends_to_the_other_table_is_not_sent_back() {
    assert_eq!(primordial(&[8, 8, 8, 4]), Shape::Volcano);
    let late = earth(&mut RulesRng::new(Dice::loaded(&[8, 8, 7])), false).disaster();
    assert_eq!((late.shape, late.disaster), (Shape::Wyrm, Some(Disaster::Primordial)));
    assert_eq!(late.rolls, [(8, 8), (8, 8), (8, 7)]);
}

#[test]
fn a_second_river_is_an_earthquake() {
    let struck = earth(&mut RulesRng::new(Dice::loaded(&[5])), true).disaster();
    assert_eq!((struck.shape, struck.disaster), (Shape::Earthquake, Some(Disaster::Earthquake)));
}

#[test]
fn the_primordial_tables_have_their_odds() {
    let dice = &mut RulesRng::new(Dice::new(1));
    let rolled: Vec<Upheaval> = (0..20_000).map(|_| earth(dice, false).primordial()).collect();
    let rows: Vec<&str> = rolled.iter().map(|each| each.disaster.map_or(each.shape.name(), |_| "disaster")).collect();
    let names = ["Mithral", "A vein of gold", "A cave complex", "An underground river", "An ancient wyrm", "disaster"];
    assert_rows(&rows, 8.0, &names.map(|name| (name, 1.0)));
    assert_rows(&rows, 8.0, &[("Natural caverns", 2.0)]);

    let (mut caves, mut gems, mut reaches, mut sources) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for upheaval in rolled {
        match upheaval.shape {
            Shape::Caverns(each) => {
                caves.extend(each.iter().map(|cave| cave.0));
                gems.extend(each.iter().map(|cave| cave.1).filter(|&gems| gems > 0));
            }
            Shape::River(river) => {
                reaches.extend(river.reaches.iter().map(|reach| reach.0));
                sources.push(river.source);
            }
            _ => {}
        }
    }
    use Cavern::*;
    assert_rows(&caves, 6.0, &[Tunnel, Plague, Gems, Empty, Beast, Fate].map(|cave| (cave, 1.0)));
    assert_rows(&gems, 4.0, &[1, 2, 3, 4].map(|gems| (gems, 1.0)));
    assert_rows(&sources, 6.0, &[1, 2, 3, 4, 5, 6].map(|depth| (depth, 1.0)));
    use Reach::*;
    assert_rows(&reaches, 10.0, &[(Level, 3.0), (Down, 2.0), (Up, 2.0), (Cave, 2.0), (Waterfall, 1.0)]);
}

#[test]
fn whole_worlds_meet_their_disasters_at_the_tables_odds() {
    let mut app = App::new();
    app.add_plugins(crate::burrow::plugin);
    let (mut dry, mut watered) = (Vec::new(), Vec::new());
    for seed in (0..3000).map(Seed::from) {
        play_history(app.world_mut(), &seed);
        let annals = app.world().resource::<Annals>();
        let is_a_river =
            |each: &Happening| matches!(each, Happening::Upheaved(Upheaval { shape: Shape::River(_), .. }));
        let worlds = if annals.happenings().take(4).any(is_a_river) { &mut watered } else { &mut dry };
        worlds.push(annals.disaster().unwrap().disaster.unwrap());
    }
    use Disaster::*;
    let others = [Volcano, Plague, FallenStar, Primordial].map(|row| (row, 1.0));
    assert_rows(&dry, 8.0, &[&others[..], &[(Earthquake, 3.0), (River, 1.0)]].concat());
    assert_rows(&watered, 8.0, &[&others[..], &[(Earthquake, 4.0), (River, 0.0)]].concat());
}
