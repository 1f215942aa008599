use proptest::prelude::*;

use super::siting::{gap, size_of};
use super::*;
use crate::burrow::play_age;
use crate::rules::geometry::path_length;
use crate::testing::{cases, catalogue};

fn page_of(seed: impl Into<Seed>) -> Page {
    let mut app = App::new();
    app.add_plugins((crate::burrow::plugin, plugin));
    play_age(app.world_mut(), &seed.into());
    app.world().resource::<Page>().clone()
}

fn assert_sound(page: &Page) {
    for (index, dig) in page.digs.iter().enumerate() {
        assert!(page.route(page.forest_floor(0.0), dig.area.center()).is_some(), "{dig:?} is cut off");
        assert!(page.digs[..index].iter().all(|other| gap(other.area, dig.area) > 0.0), "{dig:?} overlaps");
        assert!(page.bounds().as_rect().contains(dig.area.max) && dig.area.min.y > SURFACE);
    }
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
    let pages = catalogue::SEEDS.map(|seed| page_of(seed).digs.iter().map(|dig| line(seed, dig)).collect::<String>());
    catalogue::assert_catalogued("pages.txt", &pages.concat());
}

#[test]
fn when_nothing_fits_the_page_grows() {
    let mut page = Page::founded(&Seed::from(3), 3);
    for room in 3..70 {
        page.dig(RoomId(room), RoomKind::Lair);
    }
    assert!(page.bounds().height() > SIZE.y);
    assert_sound(&page);
}

#[test]
fn a_newcomer_takes_a_cave_within_a_finger_but_not_one_beyond() {
    let lair_with_cave = |below: f32| {
        let mut page = Page::founded(&Seed::from(3), 3);
        let cave = page.heart + Vec2::Y * below;
        page.caves.push(Rect::from_center_size(cave, Vec2::splat(BEAD)));
        page.dig(RoomId(3), RoomKind::Lair);
        (page.area_of(RoomId(3)).center() == cave, page.caves.len())
    };
    assert_eq!(lair_with_cave(36.0), (true, 0));
    assert_eq!(lair_with_cave(60.0), (false, 1));
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn no_room_overlaps_another_or_is_cut_off(seed: u64) {
        assert_sound(&page_of(seed));
    }

    #[test]
    fn rooms_keep_the_texts_sizes_and_distances(seed: u64) {
        let page = page_of(seed);
        for (index, dig) in page.digs.iter().enumerate().skip(3) {
            let earlier = &page.digs[..index];
            let nearest = earlier.iter().map(|other| gap(other.area, dig.area)).fold(f32::MAX, f32::min);
            let in_a_room = |point: Vec2| page.digs[..=index].iter().any(|room| wall_distance(room.kind, room.area, point) < -1.0);
            let outside: Vec<Vec2> = dig.tunnel.path.iter().copied().filter(|&point| !in_a_room(point)).collect();
            let (width, height) = dig.area.size().into();
            match dig.kind {
                RoomKind::Lair => prop_assert!(width == 16.0 && path_length(&outside) >= THUMB),
                RoomKind::Midden => prop_assert!((width, height) == (8.0, 16.0) && (40.0..42.0).contains(&nearest)),
                RoomKind::QueensLair => prop_assert_eq!(width, 24.0),
                RoomKind::RoyalLarder => prop_assert_eq!(gap(earlier[index - 1].area, dig.area), 1.0),
                RoomKind::Loom => prop_assert_eq!(width, 16.0),
                RoomKind::CountlessEyes => prop_assert_eq!((width, height), (40.0, 12.0)),
                RoomKind::WebOfWorlds => prop_assert!((width, height) == (20.0, 20.0) && path_length(&outside) >= FINGER),
                RoomKind::Haunt => {}
            }
        }
        let haunt: Vec<Rect> = page.digs.iter().filter(|dig| dig.kind == RoomKind::Haunt).map(|dig| dig.area).collect();
        if let [first, _, third, later @ ..] = &haunt[..] {
            prop_assert_eq!(first.union(*third).width(), HALF_FINGER);
            prop_assert!(later.iter().all(|area| area.size() == size_of(RoomKind::Haunt) && area.width() == BEAD));
        }
    }
}
