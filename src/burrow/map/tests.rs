//! Tests of the burrow's map: room placement, the text's measures, and the layout of upheavals.

use proptest::prelude::*;

use super::homestead::HOMESTEAD_AREA;
use super::placement::{rect_gap, room_size};
use super::*;
use crate::burrow::model::upheaval::{Upheaval, UpheavalKind};
use crate::burrow::play_whole_history;
use crate::content::{CavernKind, RiverSegment};
use crate::rules::geometry::path_length;
use crate::testing::{catalogue, proptest_cases};

/// Plays a seed's whole history, and returns its map.
fn map_of(seed: impl Into<Seed>) -> BurrowMap {
    let mut app = App::new();
    app.add_plugins((crate::burrow::plugin, plugin));
    play_whole_history(app.world_mut(), &seed.into());
    app.world().resource::<BurrowMap>().clone()
}

/// A map with only the three founders' lairs.
fn founded_map() -> BurrowMap {
    let mut page = BurrowMap::blank(&Seed::from(3));
    page.dig_founder_lairs(3);
    page
}

/// Returns the map with a primordial upheaval added, placed by the seed `key`.
fn with_upheaval(mut page: BurrowMap, shape: UpheavalKind, key: u64) -> BurrowMap {
    page.entries_seen += 1;
    page.add_upheaval(&Upheaval { shape, disaster: None, rolls: Vec::new(), key }, false);
    page
}

/// The features that an upheaval adds to a blank map.
fn upheaval_features(shape: UpheavalKind) -> Vec<MapFeature> {
    with_upheaval(BurrowMap::blank(&Seed::from(3)), shape, 5).features
}

/// Asserts that every room is reachable from the forest, overlaps no other, and is underground within the map.
fn assert_valid_layout(page: &BurrowMap) {
    for (index, dig) in page.digs.iter().enumerate() {
        assert!(page.spider_path(page.forest_floor(0.0), dig.area.center()).is_some(), "{dig:?} is cut off");
        assert!(page.digs[..index].iter().all(|other| rect_gap(other.area, dig.area) > 0.0), "{dig:?} overlaps");
        assert!(page.bounds().as_rect().contains(dig.area.max) && dig.area.min.y > SURFACE_Y);
    }
}

/// Asserts that rooms and tunnels have the sizes and distances that the source text gives.
fn assert_rulebook_sizes(page: &BurrowMap) {
    for (index, dig) in page.digs.iter().enumerate().skip(3) {
        let earlier = &page.digs[..index];
        let nearest = earlier[..3].iter().map(|other| rect_gap(other.area, dig.area)).fold(f32::MAX, f32::min);
        let in_a_room =
            |point: Vec2| page.digs[..=index].iter().any(|room| wall_distance(room.kind, room.area, point) < -1.0);
        let outside: Vec<Vec2> = dig.tunnel.path.iter().copied().filter(|&point| !in_a_room(point)).collect();
        let (width, height) = dig.area.size().into();
        match dig.kind {
            RoomKind::Lair => assert!(width == 16.0 && path_length(&outside) + width / 2.0 >= THUMB),
            RoomKind::Midden => assert!((width, height) == (8.0, 16.0) && nearest >= FINGER),
            RoomKind::QueensLair => assert_eq!(width, 24.0),
            RoomKind::RoyalLarder => assert_eq!(rect_gap(earlier[index - 1].area, dig.area), 1.0),
            RoomKind::Loom => assert_eq!(width, 16.0),
            RoomKind::CountlessEyes => assert_eq!((width, height), (40.0, 12.0)),
            RoomKind::WebOfWorlds => assert!((width, height) == (20.0, 20.0) && path_length(&outside) >= FINGER),
            RoomKind::Haunt => {}
        }
    }
    let haunt: Vec<Rect> = page.digs.iter().filter(|dig| dig.kind == RoomKind::Haunt).map(|dig| dig.area).collect();
    if let [first, _, third, later @ ..] = &haunt[..] {
        assert_eq!(first.union(*third).width(), HALF_FINGER);
        assert!(later.iter().all(|area| area.size() == room_size(RoomKind::Haunt) && area.width() == BEAD));
    }
}

/// The excavations whose tunnels go through lava, or a cave that holds something.
fn trespassing_digs(page: &BurrowMap) -> impl Iterator<Item = &Excavation> {
    page.digs.iter().filter(|dig| dig.kind != RoomKind::Haunt).filter(|dig| {
        let mut shunned =
            page.features.iter().filter(|feature| feature.entry < page.digs[0].entry && feature.blocks_tunnels());
        shunned.any(|feature| dig.tunnel.path.iter().any(|&point| feature.distance(point) <= dig.tunnel.radius))
    })
}

#[test]
fn the_catalogued_pages_are_unchanged() {
    let line = |seed: &str, dig: &Excavation| {
        format!(
            "{seed}: {:?} at {}, by {:.2} tiles of tunnel\n",
            dig.kind,
            dig.area.center(),
            path_length(&dig.tunnel.path)
        )
    };
    let pages = catalogue::SEEDS.map(|seed| {
        let page = map_of(seed);
        let features = page
            .features
            .iter()
            .map(|feature| format!("{seed}: {:?} at {:.1}\n", feature.kind, feature.bounds().center()));
        page.digs.iter().map(|dig| line(seed, dig)).chain(features).collect::<String>()
    });
    catalogue::assert_matches_golden_file("pages.txt", &pages.concat());
}

/// The great chambers that the tests dig.
const CHAMBERS: [RoomKind; 5] =
    [RoomKind::WebOfWorlds, RoomKind::CountlessEyes, RoomKind::Loom, RoomKind::QueensLair, RoomKind::Midden];

/// Digs a room with the next id, and the Royal Larder too after a Queen's Lair.
fn dig_next(page: &mut BurrowMap, kind: RoomKind) {
    page.dig_room(RoomId(page.digs.len() as u32), kind);
    if kind == RoomKind::QueensLair {
        dig_next(page, RoomKind::RoyalLarder);
    }
}

#[test]
fn each_plan_holds_every_chamber_and_six_lairs_in_whatever_order_they_come() {
    for (plan, turn) in homestead::plans().iter().flat_map(|plan| (0..8).map(move |turn| (plan, turn))) {
        let mut page = BurrowMap::blank(&Seed::from(turn as u64));
        page.apply_homestead_plan(plan);
        page.dig_founder_lairs(3);
        page.dig_first_haunt_chambers(RoomId(3));
        let mut kinds = [&CHAMBERS[..], &[RoomKind::Lair; 3]].concat();
        kinds.rotate_left(turn);
        kinds.into_iter().for_each(|kind| dig_next(&mut page, kind));
        assert_valid_layout(&page);
        assert_rulebook_sizes(&page);
        assert!(page.digs.iter().all(|dig| HOMESTEAD_AREA.intersect(dig.area) == dig.area && dig.area.max.y < LAKE_Y));
    }
}

#[test]
fn a_page_that_was_saved_with_no_homestead_digs_every_chamber_where_there_is_room() {
    let mut page = founded_map();
    page.homestead = default();
    page.dig_first_haunt_chambers(RoomId(3));
    CHAMBERS.into_iter().chain([RoomKind::Lair, RoomKind::Haunt]).for_each(|kind| dig_next(&mut page, kind));
    assert_valid_layout(&page);
    assert_rulebook_sizes(&page);
}

#[test]
fn a_haunt_that_fills_its_nursery_begins_again_beyond_the_homestead() {
    let mut page = founded_map();
    page.dig_first_haunt_chambers(RoomId(3));
    (0..20).for_each(|_| page.dig_room(RoomId(3), RoomKind::Haunt));
    assert_valid_layout(&page);
    let ways_in = page.digs[3..].iter().filter(|dig| dig.tunnel.path[0].y < SURFACE_Y);
    assert_eq!(ways_in.map(|dig| page.homestead.overlaps(dig.area)).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_river_runs_under_the_homestead_and_comes_up_beyond_it() {
    for levels in 0..FINGERS_ACROSS {
        let reaches = [vec![(RiverSegment::Cave, 1); levels], vec![(RiverSegment::Up, 0)]].concat();
        let made =
            upheaval_features(UpheavalKind::River(crate::burrow::model::upheaval::RiverCourse { source: 1, reaches }));
        assert!(made[0].tunnel.as_ref().unwrap().path.iter().all(|&point| !HOMESTEAD_AREA.contains(point)));
        let lake = made.last().unwrap().bounds();
        assert!(lake.min.x > HOMESTEAD_AREA.max.x && lake.center().y == SURFACE_Y);
    }
}

#[test]
fn the_first_cave_with_a_light_in_it_lies_in_the_nook() {
    let page =
        (0..).map(|seed| BurrowMap::blank(&Seed::from(seed))).find(|page| page.homestead.nook.is_some()).unwrap();
    let caves =
        UpheavalKind::Caverns([CavernKind::Empty, CavernKind::Gems, CavernKind::Fate].map(|cavern| (cavern, 1)).into());
    let page = with_upheaval(with_upheaval(page, caves.clone(), 1), caves, 2);
    let within = page.features.iter().filter(|cave| page.homestead.overlaps(cave.bounds()));
    assert_eq!(within.map(|cave| cave.kind).collect::<Vec<_>>(), [FeatureKind::Cave(CavernKind::Gems, 1)]);
}

#[test]
fn a_room_may_be_dug_across_a_rift_but_not_a_river() {
    let is_free = |kind: FeatureKind| {
        let mut page = BurrowMap::blank(&Seed::from(3));
        page.add_test_feature(kind, Vec2::new(0.0, 120.0), Vec2::new(240.0, 120.0));
        page.room_fits(RoomKind::Lair, Rect::from_center_size(Vec2::splat(120.0), room_size(RoomKind::Lair)), None)
    };
    assert_eq!([FeatureKind::Rift, FeatureKind::River].map(is_free), [true, false]);
}

#[test]
fn a_lone_founder_can_dig_any_chamber_first() {
    for (seed, kind) in (0..8).flat_map(|seed| [RoomKind::Midden, RoomKind::Loom].map(|kind| (seed, kind))) {
        let mut page = BurrowMap::blank(&Seed::from(seed));
        page.dig_founder_lairs(1);
        page.dig_room(RoomId(1), kind);
        assert_valid_layout(&page);
    }
}

#[test]
fn when_nothing_fits_the_page_grows() {
    let mut page = founded_map();
    for room in 3..70 {
        page.dig_room(RoomId(room), RoomKind::Lair);
    }
    assert!(page.bounds().height() > MAP_SIZE.y);
    assert_valid_layout(&page);
}

#[test]
fn a_newcomer_takes_an_empty_cave_within_a_finger_but_no_other() {
    let is_taken = |cavern: CavernKind, beyond: f32| {
        let mut page = founded_map();
        while page
            .homestead
            .plots
            .iter()
            .any(|plot| plot.kind == Some(RoomKind::Lair) && page.digs.iter().all(|dig| dig.area != plot.area))
        {
            dig_next(&mut page, RoomKind::Lair);
        }
        let outermost = page.digs.iter().map(|dig| dig.area.center()).max_by_key(|at| at.x as i32).unwrap();
        let cave = outermost + Vec2::X * beyond;
        page.add_feature(FeatureKind::Cave(cavern, 0), Some(Rect::from_center_size(cave, Vec2::splat(BEAD))), None);
        dig_next(&mut page, RoomKind::Lair);
        page.digs.last().unwrap().area.center() == cave
    };
    assert_eq!([34.0, 50.0].map(|beyond| is_taken(CavernKind::Empty, beyond)), [true, false]);
    assert!(!is_taken(CavernKind::Gems, 34.0));
}

#[test]
fn each_upheaval_is_drawn_at_its_size() {
    use FeatureKind::*;
    let kinds = |shape: UpheavalKind| upheaval_features(shape).iter().map(|feature| feature.kind).collect::<Vec<_>>();
    let widths = |shape: UpheavalKind| {
        upheaval_features(shape).iter().filter_map(|feature| Some(feature.area?.width())).collect::<Vec<_>>()
    };
    assert_eq!(widths(UpheavalKind::Mithral), [HALF_FINGER; 2]);
    assert_eq!(widths(UpheavalKind::CaveComplex), [BEAD; 3]);
    assert_eq!(widths(UpheavalKind::Wyrm), [2.0 * BEAD]);
    assert_eq!(widths(UpheavalKind::Volcano), [2.0 * THUMB]);
    assert_eq!(kinds(UpheavalKind::Earthquake), [Rift, Passage, Passage, Rift, Passage, Passage]);
    assert_eq!(kinds(UpheavalKind::FallenStar), [Crater, Rift, Rift, Rift]);
    assert_eq!(kinds(UpheavalKind::Caverns(vec![(CavernKind::Tunnel, 0)])), [Cave(CavernKind::Tunnel, 0), Passage]);
    let surfacing = crate::burrow::model::upheaval::RiverCourse {
        source: 1,
        reaches: vec![(RiverSegment::Cave, 1), (RiverSegment::Up, 0)],
    };
    assert_eq!(kinds(UpheavalKind::River(surfacing)), [River, Grotto, Lake]);
    for crack in &upheaval_features(UpheavalKind::FallenStar)[1..] {
        let path = &crack.tunnel.as_ref().unwrap().path;
        assert!((path[0].distance(path[path.len() - 1]) - FINGER).abs() < 0.01);
    }
    let vein = upheaval_features(UpheavalKind::GoldVein([1, 6]))[0].bounds();
    assert!(
        vein.min.x < 0.0
            && vein.max.x > 240.0
            && (HOMESTEAD_AREA.max.y..115.0).contains(&vein.min.y)
            && vein.max.y > 140.0
    );
}

#[test]
fn plague_fills_the_caves_that_are_cut_off_or_else_makes_three() {
    let plague_caves = |page: BurrowMap| {
        with_upheaval(page, UpheavalKind::Plague, 1).newest_features().filter_map(|cave| cave.area).collect::<Vec<_>>()
    };
    let mut page = with_upheaval(BurrowMap::blank(&Seed::from(3)), UpheavalKind::Wyrm, 5);
    let den = page.features[0].area.unwrap();
    assert_eq!(plague_caves(page.clone()), [den]);
    page.add_feature(
        FeatureKind::Passage,
        None,
        Some(MapTunnel::through(&[den.center(), den.center().with_x(-5.0)], 1.7)),
    );
    assert!(matches!(&plague_caves(page)[..], three @ [_, _, _] if !three.contains(&den)));
}

proptest! {
    #![proptest_config(proptest_cases(64))]

    #[test]
    fn no_room_overlaps_another_or_is_cut_off(seed: u64) {
        assert_valid_layout(&map_of(seed));
    }

    #[test]
    fn the_spiders_tunnels_go_round_fire_and_caves_that_hold_something(seed: u64) {
        let page = map_of(seed);
        prop_assert_eq!(trespassing_digs(&page).map(|dig| dig.kind).collect::<Vec<_>>(), []);
    }

    #[test]
    fn rooms_keep_the_texts_sizes_and_distances(seed: u64) {
        assert_rulebook_sizes(&map_of(seed));
    }

    #[test]
    fn no_room_lies_across_the_edge_of_the_homestead(seed: u64) {
        for Excavation { area, .. } in map_of(seed).digs {
            prop_assert!(HOMESTEAD_AREA.intersect(area) == area || HOMESTEAD_AREA.intersect(area).is_empty());
        }
    }
}

/// The figures in `docs/performance.md`.
#[test]
#[ignore = "a survey of 10,000 pages, which takes minutes"]
fn survey() {
    let mut app = App::new();
    app.add_plugins((crate::burrow::plugin, super::plugin));
    let (mut sizes, mut slowest, mut hemmed_in) = (Vec::new(), default(), 0);
    for seed in 0..10_000 {
        let began = std::time::Instant::now();
        crate::burrow::play_whole_history(app.world_mut(), &seed.into());
        slowest = (began.elapsed(), seed).max(slowest);
        let page = app.world().resource::<BurrowMap>();
        assert_valid_layout(page);
        hemmed_in += trespassing_digs(page).take(1).count();

        sizes.push((page.digs.len(), page.bounds().height(), seed));
    }
    sizes.sort_unstable();
    let grown = sizes.iter().filter(|(_, height, _)| *height > MAP_SIZE.y).count();
    println!("median {:?}, largest {:?}, {grown} grew, slowest {slowest:?}", sizes[5000], &sizes[9997..]);
    println!("{hemmed_in} tunnelled through what they shun");
}
