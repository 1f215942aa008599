//! Tests of the burrow's map: room placement, the text's measures, and the layout of upheavals.

use proptest::prelude::*;

use super::placement::room_size;
use super::*;
use crate::burrow::model::upheaval::{Upheaval, UpheavalKind};
use crate::burrow::play_whole_history;
use crate::content::{CavernKind, RiverSegment};
use crate::rules::geometry::{path_length, point_along};
use crate::testing::{catalogue, proptest_cases};

/// Plays a seed's whole history, and returns its map.
fn map_of(seed: impl Into<Seed>) -> BurrowMap {
    let mut app = App::new();
    app.add_plugins((crate::burrow::plugin, plugin));
    play_whole_history(app.world_mut(), &seed.into());
    app.world().resource::<BurrowMap>().clone()
}

/// The rock that the tests dig in.
fn geology() -> Geology {
    Geology::of(&Seed::from(3))
}

/// A map with only the three founders' lairs.
fn founded_map() -> BurrowMap {
    let mut page = BurrowMap::blank(&Seed::from(3));
    page.dig_founder_lairs(3, &geology());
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

/// Measures a tunnel from wall to wall: the tiles of its middle line that are in no room or tunnel dug before it.
fn new_tunnel_length(page: &BurrowMap, index: usize) -> f32 {
    let (dig, earlier) = (&page.digs[index], &page.digs[..index]);
    let is_new = |point: Vec2| {
        point.y > SURFACE_Y
            && page.digs[..=index].iter().all(|room| wall_distance(room.kind, room.area, point) > 0.0)
            && earlier.iter().all(|other| other.tunnel.distance(point) > 0.0)
    };
    let steps = (0..(path_length(&dig.tunnel.path) * 4.0) as u32).map(|step| step as f32 / 4.0);
    steps.filter(|&along| is_new(point_along(&dig.tunnel.path, along))).count() as f32 / 4.0
}

/// Asserts that every room and tunnel has the size and distance that the source text gives.
fn assert_rulebook_sizes(page: &BurrowMap) {
    for (index, dig) in page.digs.iter().enumerate() {
        let (earlier, (width, height)) = (&page.digs[..index], dig.area.size().into());
        let nearest = earlier.iter().map(|other| rect_gap(other.area, dig.area)).fold(f32::MAX, f32::min);
        let is_as_long_as = |least: f32| new_tunnel_length(page, index).min(dig.newly_dug) >= least;
        let holds = match dig.kind {
            RoomKind::Lair => width == 2.0 * BEAD && (dig.origin != RoomOrigin::Rock || is_as_long_as(THUMB)),
            RoomKind::Midden => (width, height) == (8.0, 16.0) && (FINGER..=48.0).contains(&nearest),
            RoomKind::QueensLair => width == 24.0,
            RoomKind::RoyalLarder => rect_gap(earlier[index - 1].area, dig.area) == 1.0,
            RoomKind::Loom | RoomKind::Added { .. } => width == 16.0,
            RoomKind::CountlessEyes => (width, height) == (40.0, 12.0),
            RoomKind::WebOfWorlds => (width, height) == (20.0, 20.0) && is_as_long_as(FINGER),
            RoomKind::Haunt => true,
        };
        assert!(holds, "{:?} {index}: {} of tunnel, {nearest} away", dig.kind, new_tunnel_length(page, index));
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

#[test]
fn over_a_thousand_seeds_every_distance_holds_and_the_great_chambers_come_in_any_order() {
    use RoomKind::{CountlessEyes, Loom, QueensLair, WebOfWorlds};
    let mut app = App::new();
    app.add_plugins((crate::burrow::plugin, plugin));
    let chambers = Vec::from_iter((0..1000).map(|seed| {
        crate::burrow::start_burrow_history(app.world_mut(), &Seed::from(seed));
        while app.world().resource::<BurrowState>().ending.is_none() {
            crate::burrow::play_next_chapter(app.world_mut());
        }
        let page = app.world().resource::<BurrowMap>();
        assert_rulebook_sizes(page);
        [QueensLair, Loom, CountlessEyes, WebOfWorlds]
            .map(|kind| page.digs.iter().find(|dig| dig.kind == kind).map(|dig| dig.area.center()))
    }));
    for (a, b) in (0..4).flat_map(|a| (0..4).map(move |b| (a, b))).filter(|(a, b)| a != b) {
        let offsets = Vec::from_iter(chambers.iter().filter_map(|world| Some(world[a]? - world[b]?)));
        let shares =
            [0, 1].map(|axis| offsets.iter().filter(|by| by[axis] < 0.0).count() as f32 / offsets.len() as f32);
        println!("{a} is left of and above {b} in {shares:?}");
        assert!(shares.iter().all(|&share| share >= 0.2), "{a} and {b}: {shares:?}");
    }
}

/// Digs a room with the next id, and the Royal Larder too after a Queen's Lair.
fn dig_next(page: &mut BurrowMap, kind: RoomKind) {
    page.dig_room(RoomId(page.digs.len() as u32), kind, &geology());
    if kind == RoomKind::QueensLair {
        dig_next(page, RoomKind::RoyalLarder);
    }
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
        page.dig_founder_lairs(1, &geology());
        page.dig_room(RoomId(1), kind, &geology());
        assert_valid_layout(&page);
    }
}

#[test]
fn when_nothing_fits_the_page_grows() {
    let mut page = founded_map();
    for room in 3..60 {
        page.dig_room(RoomId(room), RoomKind::Lair, &geology());
    }
    assert!(page.bounds().height() > MAP_SIZE.y);
    assert_valid_layout(&page);
}

#[test]
fn a_newcomer_takes_an_empty_cave_within_a_finger_but_no_other() {
    let is_taken = |cavern: CavernKind, beyond: f32| {
        let mut page = founded_map();
        let outermost = page.digs.iter().map(|dig| dig.area.center()).max_by_key(|at| at.x as i32).unwrap();
        let cave = outermost + Vec2::X * beyond;
        page.add_feature(FeatureKind::Cave(cavern, 0), Some(Rect::from_center_size(cave, Vec2::splat(BEAD))), None);
        dig_next(&mut page, RoomKind::Lair);
        page.digs.last().unwrap().origin == RoomOrigin::Cave
    };
    assert_eq!([34.0, 56.0].map(|beyond| is_taken(CavernKind::Empty, beyond)), [true, false]);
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
    assert!(vein.min.x < 0.0 && vein.max.x > 240.0 && (SURFACE_Y..54.0).contains(&vein.min.y) && vein.max.y > 138.0);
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
    fn no_room_overlaps_another_or_is_cut_off_and_tunnels_go_round_danger(seed: u64) {
        let page = map_of(seed);
        assert_valid_layout(&page);
        prop_assert_eq!(trespassing_digs(&page).map(|dig| dig.kind).collect::<Vec<_>>(), []);
    }


}

/// The figures in `docs/performance.md`.
#[test]
#[ignore = "a survey of 1,000 pages, which takes minutes"]
fn survey() {
    let mut app = App::new();
    app.add_plugins((crate::burrow::plugin, super::plugin));
    let (mut sizes, mut slowest, mut hemmed_in) = (Vec::new(), default(), 0);
    for seed in 0..1000 {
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
    println!("median {:?}, largest {:?}, {grown} grew, slowest {slowest:?}", sizes[500], &sizes[997..]);
    println!("{hemmed_in} tunnelled through what they shun");
}
