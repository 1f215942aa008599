//! Tests the rules of `action::doors` inside a beast with loaded dice.

use crate::content::OrganKind;
use crate::content::OrganKind::*;
use crate::leviathan::fixture::TestDive;

/// The organ that the explorer is in after pushing at the door from one organ toward another.
fn organ_after_pushing_door(from: OrganKind, toward: OrganKind) -> OrganKind {
    let mut run = TestDive::in_quiet_organ(from);
    run.push_at_door(toward).wait(0.5);
    run.organ()
}

#[test]
fn valves_keep_the_bloody_path_one_way() {
    for (from, to) in [(Gills, Lungs), (Lungs, Heart), (Heart, Veins), (Veins, Gills)] {
        assert_eq!(organ_after_pushing_door(from, to), to);
        assert_eq!(organ_after_pushing_door(to, from), to);
    }
}

#[test]
fn the_other_passages_go_both_ways() {
    for (a, b) in
        [(Mouth, Throat), (Throat, Stomach), (Stomach, Bowels), (Throat, Gills), (Veins, Stomach), (Veins, Bowels)]
    {
        assert_eq!((organ_after_pushing_door(a, b), organ_after_pushing_door(b, a)), (b, a));
    }
}

#[test]
fn blood_carries_a_floater_at_twenty_feet_a_round() {
    let mut run = TestDive::in_quiet_organ(Veins);
    let vein = run.door_to(Gills).approach;
    let feet = crate::rules::geometry::path_length(&vein[1..]) * 2.5;
    run.stand_at(vein[1]).wait(feet / 10.0 - 0.6);
    assert_eq!(run.organ(), Veins);
    assert_eq!(run.wait(0.9).organ(), Gills);
}
