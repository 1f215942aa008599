//! Tests of the burrow's map: room placement, the text's measures, and the layout of upheavals.

use proptest::prelude::*;

use super::homestead::GROUNDS;
use super::siting::{gap, size_of};
use super::*;
use crate::burrow::model::upheaval::{Shape, Upheaval};
use crate::burrow::play_history;
use crate::content::{Cavern, Reach};
use crate::rules::geometry::path_length;
use crate::testing::{cases, catalogue};

/// Plays a seed's whole history, and returns its map.
fn page_of(seed: impl Into<Seed>) -> Page {
    let mut app = App::new();
    app.add_plugins((crate::burrow::plugin, plugin));
    play_history(app.world_mut(), &seed.into());
    app.world().resource::<Page>().clone()
}

/// A map with only the three founders' lairs.
fn founded() -> Page {
    let mut page = Page::blank(&Seed::from(3));
    page.found(3);
    page
}

/// Returns the map with a primordial upheaval added, placed by the seed `key`.
fn upheaved(mut page: Page, shape: Shape, key: u64) -> Page {
    page.entries_seen += 1;
    page.upheave(&Upheaval { shape, disaster: None, rolls: Vec::new(), key }, false);
    page
}

/// The features that an upheaval adds to a blank map.
fn drawn(shape: Shape) -> Vec<Feature> {
    upheaved(Page::blank(&Seed::from(3)), shape, 5).features
}

/// Asserts that every room is reachable from the forest, overlaps no other, and is underground within the map.
fn assert_sound(page: &Page) {
    for (index, dig) in page.digs.iter().enumerate() {
        assert!(page.route(page.forest_floor(0.0), dig.area.center()).is_some(), "{dig:?} is cut off");
        assert!(page.digs[..index].iter().all(|other| gap(other.area, dig.area) > 0.0), "{dig:?} overlaps");
        assert!(page.bounds().as_rect().contains(dig.area.max) && dig.area.min.y > SURFACE);
    }
}

/// Asserts that rooms and tunnels have the sizes and distances that the source text gives.
fn assert_to_the_texts_measures(page: &Page) {
    for (index, dig) in page.digs.iter().enumerate().skip(3) {
        let earlier = &page.digs[..index];
        let nearest = earlier[..3].iter().map(|other| gap(other.area, dig.area)).fold(f32::MAX, f32::min);
        let in_a_room =
            |point: Vec2| page.digs[..=index].iter().any(|room| wall_distance(room.kind, room.area, point) < -1.0);
        let outside: Vec<Vec2> = dig.tunnel.path.iter().copied().filter(|&point| !in_a_room(point)).collect();
        let (width, height) = dig.area.size().into();
        match dig.kind {
            RoomKind::Lair => assert!(width == 16.0 && path_length(&outside) + width / 2.0 >= THUMB),
            RoomKind::Midden => assert!((width, height) == (8.0, 16.0) && nearest >= FINGER),
            RoomKind::QueensLair => assert_eq!(width, 24.0),
            RoomKind::RoyalLarder => assert_eq!(gap(earlier[index - 1].area, dig.area), 1.0),
            RoomKind::Loom => assert_eq!(width, 16.0),
            RoomKind::CountlessEyes => assert_eq!((width, height), (40.0, 12.0)),
            RoomKind::WebOfWorlds => assert!((width, height) == (20.0, 20.0) && path_length(&outside) >= FINGER),
            RoomKind::Haunt => {}
        }
    }
    let haunt: Vec<Rect> = page.digs.iter().filter(|dig| dig.kind == RoomKind::Haunt).map(|dig| dig.area).collect();
    if let [first, _, third, later @ ..] = &haunt[..] {
        assert_eq!(first.union(*third).width(), HALF_FINGER);
        assert!(later.iter().all(|area| area.size() == size_of(RoomKind::Haunt) && area.width() == BEAD));
    }
}

/// The excavations whose tunnels go through lava, or a cave that holds something.
fn trespasses(page: &Page) -> impl Iterator<Item = &Dig> {
    page.digs.iter().filter(|dig| dig.kind != RoomKind::Haunt).filter(|dig| {
        let mut shunned =
            page.features.iter().filter(|feature| feature.entry < page.digs[0].entry && feature.is_shunned());
        shunned.any(|feature| dig.tunnel.path.iter().any(|&point| feature.distance(point) <= dig.tunnel.radius))
    })
}

#[test]
fn the_catalogued_pages_are_unchanged() {
    let line = |seed: &str, dig: &Dig| {
        format!(
            "{seed}: {:?} at {}, by {:.2} tiles of tunnel\n",
            dig.kind,
            dig.area.center(),
            path_length(&dig.tunnel.path)
        )
    };
    let pages = catalogue::SEEDS.map(|seed| {
        let page = page_of(seed);
        let features = page
            .features
            .iter()
            .map(|feature| format!("{seed}: {:?} at {:.1}\n", feature.kind, feature.bounds().center()));
        page.digs.iter().map(|dig| line(seed, dig)).chain(features).collect::<String>()
    });
    catalogue::assert_catalogued("pages.txt", &pages.concat());
}

/// The great chambers that the tests dig.
const CHAMBERS: [RoomKind; 5] =
    [RoomKind::WebOfWorlds, RoomKind::CountlessEyes, RoomKind::Loom, RoomKind::QueensLair, RoomKind::Midden];

/// Digs a room with the next id, and the Royal Larder too after a Queen's Lair.
fn dig_next(page: &mut Page, kind: RoomKind) {
    page.dig(RoomId(page.digs.len() as u32), kind);
    if kind == RoomKind::QueensLair {
        dig_next(page, RoomKind::RoyalLarder);
    }
}

#[test]
fn each_plan_holds_every_chamber_and_six_lairs_in_whatever_order_they_come() {
    for (plan, turn) in homestead::plans().iter().flat_map(|plan| (0..8).map(move |turn| (plan, turn))) {
        let mut page = Page::blank(&Seed::from(turn as u64));
        page.stake_out(plan);
        page.found(3);
        page.begin_the_haunt(RoomId(3));
        let mut kinds = [&CHAMBERS[..], &[RoomKind::Lair; 3]].concat();
        kinds.rotate_left(turn);
        kinds.into_iter().for_each(|kind| dig_next(&mut page, kind));
        assert_sound(&page);
        assert_to_the_texts_measures(&page);
        assert!(page.digs.iter().all(|dig| GROUNDS.intersect(dig.area) == dig.area && dig.area.max.y < MERE));
    }
}

#[test]
fn a_page_that_was_saved_with_no_homestead_digs_every_chamber_where_there_is_room() {
    let mut page = founded();
    page.homestead = default();
    page.begin_the_haunt(RoomId(3));
    CHAMBERS.into_iter().chain([RoomKind::Lair, RoomKind::Haunt]).for_each(|kind| dig_next(&mut page, kind));
    assert_sound(&page);
    assert_to_the_texts_measures(&page);
}

#[test]
fn a_haunt_that_fills_its_nursery_begins_again_beyond_the_homestead() {
    let mut page = founded();
    page.begin_the_haunt(RoomId(3));
    (0..20).for_each(|_| page.dig(RoomId(3), RoomKind::Haunt));
    assert_sound(&page);
    let ways_in = page.digs[3..].iter().filter(|dig| dig.tunnel.path[0].y < SURFACE);
    assert_eq!(ways_in.map(|dig| page.homestead.excludes(dig.area)).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_river_runs_under_the_homestead_and_comes_up_beyond_it() {
    for levels in 0..FINGERS_ACROSS {
        let reaches = [vec![(Reach::Cave, 1); levels], vec![(Reach::Up, 0)]].concat();
        let made = drawn(Shape::River(crate::burrow::model::upheaval::River { source: 1, reaches }));
        assert!(made[0].tunnel.as_ref().unwrap().path.iter().all(|&point| !GROUNDS.contains(point)));
        let lake = made.last().unwrap().bounds();
        assert!(lake.min.x > GROUNDS.max.x && lake.center().y == SURFACE);
    }
}

#[test]
fn the_first_cave_with_a_light_in_it_lies_in_the_nook() {
    let page = (0..).map(|seed| Page::blank(&Seed::from(seed))).find(|page| page.homestead.nook.is_some()).unwrap();
    let caves = Shape::Caverns([Cavern::Empty, Cavern::Gems, Cavern::Fate].map(|cavern| (cavern, 1)).into());
    let page = upheaved(upheaved(page, caves.clone(), 1), caves, 2);
    let within = page.features.iter().filter(|cave| page.homestead.excludes(cave.bounds()));
    assert_eq!(within.map(|cave| cave.kind).collect::<Vec<_>>(), [FeatureKind::Cave(Cavern::Gems, 1)]);
}

#[test]
fn a_room_may_be_dug_across_a_rift_but_not_a_river() {
    let is_free = |kind: FeatureKind| {
        let mut page = Page::blank(&Seed::from(3));
        page.add_for_a_test(kind, Vec2::new(0.0, 120.0), Vec2::new(240.0, 120.0));
        page.has_room_for(RoomKind::Lair, Rect::from_center_size(Vec2::splat(120.0), size_of(RoomKind::Lair)), None)
    };
    assert_eq!([FeatureKind::Rift, FeatureKind::River].map(is_free), [true, false]);
}

#[test]
fn a_lone_founder_can_dig_any_chamber_first() {
    for (seed, kind) in (0..8).flat_map(|seed| [RoomKind::Midden, RoomKind::Loom].map(|kind| (seed, kind))) {
        let mut page = Page::blank(&Seed::from(seed));
        page.found(1);
        page.dig(RoomId(1), kind);
        assert_sound(&page);
    }
}

#[test]
fn when_nothing_fits_the_page_grows() {
    let mut page = founded();
    for room in 3..70 {
        page.dig(RoomId(room), RoomKind::Lair);
    }
    assert!(page.bounds().height() > SIZE.y);
    assert_sound(&page);
}

#[test]
fn a_newcomer_takes_an_empty_cave_within_a_finger_but_no_other() {
    let is_taken = |cavern: Cavern, beyond: f32| {
        let mut page = founded();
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
        page.add(FeatureKind::Cave(cavern, 0), Some(Rect::from_center_size(cave, Vec2::splat(BEAD))), None);
        dig_next(&mut page, RoomKind::Lair);
        page.digs.last().unwrap().area.center() == cave
    };
    assert_eq!([34.0, 50.0].map(|beyond| is_taken(Cavern::Empty, beyond)), [true, false]);
    assert!(!is_taken(Cavern::Gems, 34.0));
}

#[test]
fn each_upheaval_is_drawn_at_its_size() {
    use FeatureKind::*;
    let kinds = |shape: Shape| drawn(shape).iter().map(|feature| feature.kind).collect::<Vec<_>>();
    let widths =
        |shape: Shape| drawn(shape).iter().filter_map(|feature| Some(feature.area?.width())).collect::<Vec<_>>();
    assert_eq!(widths(Shape::Mithral), [HALF_FINGER; 2]);
    assert_eq!(widths(Shape::CaveComplex), [BEAD; 3]);
    assert_eq!(widths(Shape::Wyrm), [2.0 * BEAD]);
    assert_eq!(widths(Shape::Volcano), [2.0 * THUMB]);
    assert_eq!(kinds(Shape::Earthquake), [Rift, Passage, Passage, Rift, Passage, Passage]);
    assert_eq!(kinds(Shape::FallenStar), [Crater, Rift, Rift, Rift]);
    assert_eq!(kinds(Shape::Caverns(vec![(Cavern::Tunnel, 0)])), [Cave(Cavern::Tunnel, 0), Passage]);
    let surfacing =
        crate::burrow::model::upheaval::River { source: 1, reaches: vec![(Reach::Cave, 1), (Reach::Up, 0)] };
    assert_eq!(kinds(Shape::River(surfacing)), [River, Grotto, Lake]);
    for crack in &drawn(Shape::FallenStar)[1..] {
        let path = &crack.tunnel.as_ref().unwrap().path;
        assert!((path[0].distance(path[path.len() - 1]) - FINGER).abs() < 0.01);
    }
    let vein = drawn(Shape::GoldVein([1, 6]))[0].bounds();
    assert!(
        vein.min.x < 0.0 && vein.max.x > 240.0 && (GROUNDS.max.y..115.0).contains(&vein.min.y) && vein.max.y > 140.0
    );
}

#[test]
fn plague_fills_the_caves_that_are_cut_off_or_else_makes_three() {
    let plague_caves = |page: Page| {
        upheaved(page, Shape::Plague, 1).newest_features().filter_map(|cave| cave.area).collect::<Vec<_>>()
    };
    let mut page = upheaved(Page::blank(&Seed::from(3)), Shape::Wyrm, 5);
    let den = page.features[0].area.unwrap();
    assert_eq!(plague_caves(page.clone()), [den]);
    page.add(FeatureKind::Passage, None, Some(Tunnel::through(&[den.center(), den.center().with_x(-5.0)], 1.7)));
    assert!(matches!(&plague_caves(page)[..], three @ [_, _, _] if !three.contains(&den)));
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn no_room_overlaps_another_or_is_cut_off(seed: u64) {
        assert_sound(&page_of(seed));
    }

    #[test]
    fn the_spiders_tunnels_go_round_fire_and_caves_that_hold_something(seed: u64) {
        let page = page_of(seed);
        prop_assert_eq!(trespasses(&page).map(|dig| dig.kind).collect::<Vec<_>>(), []);
    }

    #[test]
    fn rooms_keep_the_texts_sizes_and_distances(seed: u64) {
        assert_to_the_texts_measures(&page_of(seed));
    }

    #[test]
    fn no_room_lies_across_the_edge_of_the_homestead(seed: u64) {
        for Dig { area, .. } in page_of(seed).digs {
            prop_assert!(GROUNDS.intersect(area) == area || GROUNDS.intersect(area).is_empty());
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
        crate::burrow::play_history(app.world_mut(), &seed.into());
        slowest = (began.elapsed(), seed).max(slowest);
        let page = app.world().resource::<Page>();
        assert_sound(page);
        hemmed_in += trespasses(page).take(1).count();

        sizes.push((page.digs.len(), page.bounds().height(), seed));
    }
    sizes.sort_unstable();
    let grown = sizes.iter().filter(|(_, height, _)| *height > SIZE.y).count();
    println!("median {:?}, largest {:?}, {grown} grew, slowest {slowest:?}", sizes[5000], &sizes[9997..]);
    println!("{hemmed_in} tunnelled through what they shun");
}
