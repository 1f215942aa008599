//! Tests of each group's rules, with loaded dice.

use super::*;
use crate::burrow::map::BEAD;
use crate::burrow::model::monster::{Monster, Territory};

impl TestTunnel {
    /// Builds the test tunnel with these groups, each with its place, population and loot.
    fn with_groups(groups: &[(MonsterKind, f32, u32, u32)]) -> Self {
        let mut tunnel = Self::with(&[], &[]);
        let mut ruin = Ruin(tunnel.0.world_mut());
        for &(kind, along, population, loot) in groups {
            let at = tunnel_point(along);
            let territory = if kind.role() == MonsterRole::Alpha { default() } else { Territory::around(at) };
            let monster = Monster { population, territory, ..ruin.new_monster(kind, at) };
            let group = ruin.spawn_monster(monster);
            ruin.give_loot(group, loot);
        }
        tunnel
    }

    /// Plays a year with loaded dice, and returns each survivor's kind, population and loot.
    fn standings(&mut self, faces: &[u32]) -> Vec<(MonsterKind, u32, usize)> {
        let census = self.play_loaded_year(faces);
        census.monsters.iter().map(|it| (it.kind, it.population, census.carried_by(it.id).len())).collect()
    }

    /// Has the first two monsters fight with these two rolls, and returns each survivor's kind, population and loot.
    fn after_conflict(&mut self, faces: [u32; 2]) -> Vec<(MonsterKind, u32, u32)> {
        let mut ruin = Ruin(self.0.world_mut());
        let sides = ruin.all_monsters();
        ruin.rng().dice.force_faces(&faces);
        ruin.resolve_conflict([sides[0].0, sides[1].0]);
        ruin.all_monsters().into_iter().map(|(entity, it)| (it.kind, it.population, ruin.loot(entity))).collect()
    }
}

#[test]
fn breeders_grow_and_spread_by_a_bead_and_grow_twice_as_fast_when_rich() {
    let mut tunnel = TestTunnel::with_groups(&[(Goblins, 50.0, 2, 1)]);
    let goblins = &tunnel.play_loaded_year(&[]).monsters[0];
    assert_eq!((goblins.population, goblins.territory.reach), (3, 2.0 * BEAD));
    assert_eq!(TestTunnel::with_groups(&[(Goblins, 50.0, 2, 3)]).standings(&[]), [(Goblins, 4, 3)]);
}

#[test]
fn breeders_whom_their_loot_cannot_keep_starve_and_then_raid_or_split() {
    assert_eq!(TestTunnel::with_groups(&[(Goblins, 50.0, 3, 1)]).standings(&[]), [(Goblins, 3, 1)]);
    assert_eq!(TestTunnel::with_groups(&[(Goblins, 90.0, 5, 1)]).standings(&[]), [(Goblins, 3, 1), (Goblins, 2, 0)]);
    let mut tunnel = TestTunnel::with_groups(&[(Goblins, 50.0, 5, 1), (Wyrm, 85.0, 1, 2)]);
    assert_eq!(tunnel.standings(&[3, 3]), [(Goblins, 5, 2)]);
}

#[test]
fn delvers_mine_ore_that_is_near_dig_towards_ore_that_is_not_and_leave_with_no_loot() {
    let with_ore = |height: f32, loot: u32| {
        let mut tunnel = TestTunnel::with_groups(&[(Gnomes, 50.0, 3, loot)]);
        let [from, to] = [0.0, 100.0].map(|along| tunnel_point(along) - Vec2::Y * height);
        tunnel.0.world_mut().resource_mut::<BurrowMap>().add_test_feature(FeatureKind::Gold, from, to);
        tunnel
    };
    assert_eq!(with_ore(4.0, 2).standings(&[]), [(Gnomes, 3, 3)]);
    assert_eq!(with_ore(4.0, 3).standings(&[]), [(Gnomes, 4, 4)]);
    assert_eq!(with_ore(4.0, 0).standings(&[]), []);
    let climbed = tunnel_point(0.0).y - with_ore(60.0, 2).play_loaded_year(&[]).monsters[0].at.y;
    assert!((BEAD..=HALF_FINGER + 0.01).contains(&climbed), "{climbed}");
}

#[test]
fn an_alpha_adds_two_and_delvers_kill_it_only_by_four() {
    let fight = |faces| TestTunnel::with_groups(&[(Gnomes, 50.0, 3, 2), (Troll, 53.0, 1, 1)]).after_conflict(faces);
    assert_eq!(fight([3, 3]), [(Gnomes, 3, 2), (Troll, 1, 1)]);
    assert_eq!(fight([3, 4]), [(Gnomes, 3, 1), (Troll, 1, 2)]);
    assert_eq!(fight([4, 1]), [(Gnomes, 3, 3), (Troll, 1, 0)]);
    assert_eq!(fight([5, 1]), [(Gnomes, 3, 3)]);
}

#[test]
fn a_tie_with_breeders_costs_both_sides_one_and_a_temple_converts_whom_it_beats() {
    let mut tie = TestTunnel::with_groups(&[(Gnomes, 50.0, 3, 0), (Goblins, 53.0, 2, 0)]);
    assert_eq!(tie.after_conflict([1, 2]), [(Gnomes, 2, 0), (Goblins, 1, 0)]);
    let mut mission = TestTunnel::with_groups(&[(Cultists, 50.0, 1, 0), (Gnomes, 53.0, 3, 0)]);
    assert_eq!(mission.after_conflict([6, 1]), [(Cultists, 2, 0), (Gnomes, 2, 0)]);
}

#[test]
fn the_castle_gains_a_farm_a_year_and_at_four_sends_two_down() {
    let castle = || TestTunnel::with_groups(&[(Castle, 0.0, 2, 1), (Wyrm, 100.0, 1, 1)]);
    let (mut won, mut lost) = (castle(), castle());
    for tunnel in [&mut won, &mut lost] {
        assert_eq!(tunnel.play_loaded_year(&[]).monsters[0].territory.posts.len(), 3);
    }
    assert_eq!(Vec::from_iter(won.standings(&[6, 1]).into_iter().map(|it| (it.0, it.1))), [(Castle, 4)]);
    assert_eq!(lost.standings(&[1, 6]), [(Castle, 3, 1), (Wyrm, 1, 1)]);
}

#[test]
fn adventurers_kill_by_two_go_on_to_the_next_foe_and_leave_within_the_year() {
    let party = || TestTunnel::with_groups(&[(Adventurers, 0.0, 2, 1), (Wyrm, 40.0, 1, 0), (Wyrm, 90.0, 1, 0)]);
    assert_eq!(party().standings(&[2, 1, 2, 1]), []);
    assert_eq!(party().standings(&[1, 1, 2, 1]), [(Wyrm, 1, 0)]);
}

#[test]
fn six_loot_ends_the_age() {
    let is_over = |loot: u32| {
        let mut tunnel = TestTunnel::with_groups(&[(Troll, 50.0, 1, loot)]);
        end_age_if_decided(tunnel.0.world_mut());
        tunnel.0.world().resource::<BurrowState>().is_over
    };
    assert_eq!([5, 6].map(is_over), [false, true]);
}
