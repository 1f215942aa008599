//! Tests of the monsters' rules: wandering, fights, hazards and their odds.

mod groups;

use bevy::ecs::system::RunSystemOnce;
use proptest::prelude::*;

use super::*;
use crate::burrow::history::record::{BurrowCensus, CensusTaker};
use crate::burrow::lore::{SEAGOING_RELICS, departure_of, treasures_by_renown};
use crate::burrow::map::{self, FeatureKind, HALF_FINGER};
use crate::burrow::model::monster::{TokenKind, TraceKind};
use crate::burrow::model::monster_event::{MapHazard, MovePurpose};
use crate::burrow::model::rng::RulesRng;
use crate::burrow::{History, play_whole_history, start_burrow_history};
use crate::content::MonsterKind::*;
use crate::content::{CavernKind, MonsterKind, Rulebook};
use crate::rules::Seed;
use crate::rules::geometry::path_length;
use crate::testing::{assert_odds, proptest_cases};

/// Builds an app with the burrow's rules and its map.
fn app() -> App {
    let mut app = App::new();
    app.add_plugins((crate::burrow::plugin, map::plugin));
    app
}

/// A test world with one long tunnel, closed at its left end, under a burrow with no history.
/// Positions are tiles along it.
struct TestTunnel(App);

/// The map position that is `along` tiles from the test tunnel's left end.
fn tunnel_point(along: f32) -> Vec2 {
    Vec2::new(20.5 + along, 140.5)
}

impl TestTunnel {
    /// Builds the test tunnel, with monsters and gem tokens at these distances along it.
    fn with(monsters: &[(MonsterKind, f32)], tokens: &[f32]) -> Self {
        let mut app = app();
        let world = app.world_mut();
        world.resource_mut::<Rulebook>().ages.primordial.rolls = 0;
        world.resource_mut::<Rulebook>().ages.elders.chance.faces = 0;
        start_burrow_history(world, &Seed::from(1));
        world.resource_mut::<BurrowMap>().add_test_feature(
            FeatureKind::Passage,
            tunnel_point(0.0),
            tunnel_point(200.0),
        );
        let mut ruin = Ruin(world);
        for &(kind, along) in monsters {
            let monster = ruin.new_monster(kind, tunnel_point(along));
            ruin.spawn_monster(monster);
        }
        tokens.iter().for_each(|&along| _ = ruin.spawn_token(TokenKind::Gem, tunnel_point(along)));
        Self(app)
    }

    /// Gives everyone a turn, with the dice loaded to show `faces`, and returns a census.
    fn play_loaded_year(&mut self, faces: &[u32]) -> BurrowCensus {
        self.0.world_mut().resource_mut::<RulesRng>().dice.force_faces(faces);
        self.0.world_mut().resource_mut::<BurrowState>().era = Era::Monsters(1);
        play_turns(self.0.world_mut());
        self.0.world_mut().run_system_once(|taker: CensusTaker| taker.take()).unwrap()
    }

    /// Plays a year with loaded dice, and returns the kinds of the monsters left alive.
    fn survivors(&mut self, faces: &[u32]) -> Vec<MonsterKind> {
        self.play_loaded_year(faces).monsters.iter().map(|monster| monster.kind).collect()
    }
}

/// For each token, whether a monster carries it.
fn carried_flags(census: &BurrowCensus) -> Vec<bool> {
    census.tokens.iter().map(|(_, by)| by.is_some()).collect()
}

#[test]
fn on_a_1_it_goes_half_a_finger_and_takes_the_tokens_that_it_passes() {
    let mut gallery = TestTunnel::with(&[(Hobgoblin, 0.0)], &[10.0, 40.0]);
    assert_eq!(gallery.play_loaded_year(&[2]).monsters[0].at, tunnel_point(0.0));
    let census = gallery.play_loaded_year(&[1]);
    assert!(census.monsters[0].at.distance(tunnel_point(HALF_FINGER)) < 0.5, "{census:?}");
    assert_eq!(carried_flags(&census), [true, false]);
}

#[test]
fn each_kind_has_its_own_ways() {
    assert_eq!(carried_flags(&TestTunnel::with(&[(GreenSlime, 0.0)], &[10.0]).play_loaded_year(&[1])), [false]);
    assert!(matches!(
        TestTunnel::with(&[(GiantSlug, 0.0)], &[]).play_loaded_year(&[1]).traces[0].kind,
        TraceKind::Slime(_)
    ));
    let census = TestTunnel::with(&[(Mimic, 0.0), (Wizard, 80.0), (GiantSpider, 160.0)], &[]).play_loaded_year(&[2, 2]);
    assert_eq!((carried_flags(&census), census.traces.len()), (vec![true; 3], 1));
    assert_eq!(
        TestTunnel::with(&[(Mimic, 0.0), (Wyrm, 80.0)], &[]).play_loaded_year(&[1, 1]).monsters[0].at,
        tunnel_point(0.0)
    );

    let mut gallery = TestTunnel::with(&[(Ankheg, 100.0)], &[]);
    let at = gallery.play_loaded_year(&[1]).monsters[0].at;
    let page = gallery.0.world().resource::<BurrowMap>();
    assert!(page.newest_features().count() == 1 && page.monster_path(tunnel_point(0.0), at).is_some());
}

#[test]
fn the_loser_dies_and_drops_its_tokens_and_a_tie_kills_both() {
    let meeting = || TestTunnel::with(&[(Hobgoblin, 0.0), (Mimic, 15.0)], &[]);
    assert_eq!(meeting().survivors(&[1, 2, 5]), [Mimic]);
    assert_eq!(meeting().survivors(&[1, 4, 4]), []);
    let census = meeting().play_loaded_year(&[1, 5, 2]);
    assert_eq!(
        (census.monsters[0].kind, census.tokens[0].0.at, census.tokens[0].1),
        (Hobgoblin, tunnel_point(15.0), None)
    );
}

#[test]
fn a_green_slime_multiplies_when_it_kills_and_an_ooze_kills_its_killer() {
    assert_eq!(TestTunnel::with(&[(GreenSlime, 0.0), (Mimic, 15.0)], &[]).survivors(&[1, 6, 1]), [GreenSlime; 2]);
    assert_eq!(TestTunnel::with(&[(Ooze, 0.0), (Mimic, 15.0)], &[]).survivors(&[1, 1, 6]), []);
}

#[test]
fn a_spider_on_her_web_wins_outright_against_anything_but_a_spider() {
    assert_eq!(TestTunnel::with(&[(GiantSpider, 15.0), (Wizard, 0.0)], &[]).survivors(&[2, 1, 6, 1]), [GiantSpider]);
    let census = TestTunnel::with(&[(GiantSpider, 15.0), (GiantSpider, 0.0)], &[]).play_loaded_year(&[2, 1, 6, 1]);
    assert!(matches!(&census.monsters[..], [winner] if winner.at != tunnel_point(15.0)));
}

#[test]
fn the_queen_hunts_at_plus_two_else_gathers_else_spends_and_webs() {
    let mut gallery = TestTunnel::with(&[(Queen, 50.0), (Mimic, 85.0)], &[30.0]);
    assert_eq!(gallery.survivors(&[3, 4]), [Queen]);
    assert_eq!(carried_flags(&gallery.play_loaded_year(&[])), [true, false]);
    assert_eq!(gallery.play_loaded_year(&[]).traces.len(), 1);
    assert_eq!(TestTunnel::with(&[(Queen, 50.0), (Mimic, 99.0)], &[]).survivors(&[]), [Queen, Mimic]);
}

#[test]
fn plague_fate_and_lava_kill_what_enters() {
    for kind in [FeatureKind::Cave(CavernKind::Plague, 0), FeatureKind::Cave(CavernKind::Fate, 0), FeatureKind::Lava] {
        let mut gallery = TestTunnel::with(&[(Wizard, 0.0)], &[]);
        gallery.0.world_mut().resource_mut::<BurrowMap>().add_test_feature(
            kind,
            tunnel_point(12.0),
            tunnel_point(14.0),
        );
        let census = gallery.play_loaded_year(&[1]);
        assert!(census.monsters.is_empty() && census.tokens[0].0.at.distance(tunnel_point(11.0)) < 2.0, "{kind:?}");
    }
}

#[test]
fn new_lava_kills_those_that_it_reaches_and_their_tokens_survive() {
    let mut gallery = TestTunnel::with(&[(Wizard, 10.0), (Mimic, 30.0)], &[]);
    let world = gallery.0.world_mut();
    world.resource_mut::<BurrowMap>().add_test_feature(FeatureKind::Lava, tunnel_point(14.0), tunnel_point(15.0));
    apply_upheaval_effects(world);
    let last = world.resource::<History>().entries.last().unwrap();
    assert!(
        matches!(&last.happening, HistoryEvent::InTheRuin(MonsterEvent::Perished { monster, hazard: MapHazard::Lava }) if monster.kind == Wizard)
    );
    assert_eq!((last.census.monsters.len(), carried_flags(&last.census)), (1, vec![false, true]));
}

#[test]
fn the_first_year_brings_four_groups_and_later_years_have_their_odds() {
    let (mut app, mut bands, mut later_years, mut elders, worlds) = (app(), 0, 0, 0, 150);
    for seed in (0..worlds).map(Seed::from) {
        play_whole_history(app.world_mut(), &seed);
        let annals = app.world().resource::<History>();
        let arrivals = Vec::from_iter(annals.entries.iter().filter_map(|entry| match &entry.happening {
            HistoryEvent::InTheRuin(MonsterEvent::Arrived { monster, .. }) => Some((entry.era, monster.role())),
            _ => None,
        }));
        let first = [MonsterRole::Castle, MonsterRole::Delvers, MonsterRole::Breeders, MonsterRole::Alpha];
        assert_eq!(arrivals[..4], first.map(|role| (Era::Monsters(1), role)));
        let Era::Monsters(years @ 1..=8) = annals.entries.last().unwrap().era else { panic!("seed {seed}") };
        bands += arrivals.iter().filter(|(_, role)| *role == MonsterRole::Wanderer).count() / 3;
        later_years += years as usize - 1;
        elders += usize::from(annals.elders().is_some());
    }
    assert_odds("later bands", bands, later_years, 1.0 / 6.0);
    assert_odds("elders", elders, worlds as usize, 0.5);
}

proptest! {
    #![proptest_config(proptest_cases(48))]

    #[test]
    fn the_renowned_relics_leave_no_treasure_is_lost_and_nobody_wanders_too_far(seed: u64) {
        let mut app = app();
        play_whole_history(app.world_mut(), &Seed::from(seed));
        let annals = app.world().resource::<History>();
        let tokens = &annals.entries.last().unwrap().census.tokens;
        for (rank, treasure) in treasures_by_renown(&annals.entries).into_iter().enumerate() {
            let has_left = departure_of(&annals.entries, treasure).is_some();
            let copies = tokens.iter().filter(|(token, _)| token.kind == TokenKind::Treasure(treasure)).count();
            prop_assert!(copies == usize::from(!has_left) && (has_left || rank >= SEAGOING_RELICS));
        }
        for happening in annals.events() {
            if let HistoryEvent::InTheRuin(MonsterEvent::Went { path, purpose: MovePurpose::Wandering(_), .. }) = happening {
                prop_assert!(path_length(path) < HALF_FINGER + 0.01);
            }
        }
    }
}
