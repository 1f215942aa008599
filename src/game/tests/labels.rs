//! Tests that no label covers the sailor or a warning, and that no text leaves the window.

use bevy::math::Rect;
use bevy::prelude::*;

use super::player::TestPlayer;
use crate::action::components::Player;
use crate::action::health::Health;
use crate::campaign::WorldSpec;
use crate::game::input_action::InputDevice;
use crate::game::scenes::{SCENES, ShotScene, find_world_with_scene};
use crate::game::settings::{Settings, TEXT_SIZES};
use crate::game::ui::{GivesWay, LabelAvoidArea, PinnedLabel, ui_rect_of};

/// The windows that are tried: the least, the usual, and a phone on its side.
const WINDOWS: [(f32, f32); 3] = [(854.0, 480.0), (1280.0, 720.0), (740.0, 360.0)];

impl TestPlayer {
    /// Starts a game in a named scene of `shot`.
    pub fn in_scene(name: &str, seed: u64) -> Self {
        let Some(&(.., scene @ ShotScene::Leviathan(inside))) = SCENES.iter().find(|(each, ..)| *each == name) else {
            panic!("no scene {name}")
        };
        let mut player = Self::new(find_world_with_scene(scene, &WorldSpec::standard(seed)).unwrap());
        inside.set_up(player.app.world_mut());
        player
    }

    /// Panics if any text is off the window, or a label or a panel that gives way is over the sailor or a warning.
    /// Returns how many labels, and how many areas to avoid, there were.
    #[track_caller]
    fn assert_the_fight_is_clear(&mut self, case: &str) -> (usize, usize) {
        let (window, scale) = (self.window_area().inflate(1.0), self.get::<UiScale>().0);
        for (text, words) in self.visible_texts() {
            let (area, is_scrolled) = (self.node_rect(text), self.app.world().get::<CalculatedClip>(text).is_some());
            let is_on_screen = area.min.x >= window.min.x
                && area.max.x <= window.max.x
                && (is_scrolled || area.union(window) == window);
            assert!(area.is_empty() || is_on_screen, "{case}: {words:?} is at {area:?}");
        }
        let world = self.app.world_mut();
        let (mut areas, mut labels) = (world.query::<&LabelAvoidArea>(), world.query_filtered::<(&ComputedNode, &UiGlobalTransform, &InheritedVisibility, Option<&PinnedLabel>), Or<(With<PinnedLabel>, With<GivesWay>)>>());
        let areas: Vec<Rect> =
            areas.iter(world).map(|area| area.in_ui(world.resource()).inflate(-1.0 / scale)).collect();
        let mut named = 0;
        for (node, place, _, pin) in labels.iter(world).filter(|label| label.2.get()) {
            let label = ui_rect_of((node, place));
            assert!(
                areas.iter().all(|area| area.intersect(label).is_empty()),
                "{case}: {label:?} is over one of {areas:?}"
            );
            named += usize::from(pin.is_some_and(|pin| pin.rank.is_some()));
        }
        assert!(named <= 1, "{case}: {named} labels");
        (named, areas.len())
    }
}

/// Plays a scene at each size of window and text, and returns the most labels and areas to avoid that were seen.
fn check_at_every_size(scene: &str) -> (usize, usize) {
    let (mut player, mut most) = (TestPlayer::in_scene(scene, 42), (0, 0));
    for (size, text_size) in WINDOWS.into_iter().flat_map(|size| TEXT_SIZES.map(|text| (size, text))) {
        player.edit_resource(|settings: &mut Settings| settings.text_size = text_size);
        player.edit_resource(|device: &mut InputDevice| {
            *device = if size.1 < 400.0 { InputDevice::Touch } else { InputDevice::Keys }
        });
        player.resize(size.into());
        for _ in 0..20 {
            let world = player.app.world_mut();
            world
                .query_filtered::<&mut Health, With<Player>>()
                .iter_mut(world)
                .for_each(|mut health| health.now = health.max);
            player.wait(1);
            let seen = player.assert_the_fight_is_clear(&format!("{scene} at {size:?} and {text_size}%"));
            most = (most.0.max(seen.0), most.1.max(seen.1));
        }
    }
    most
}

#[test]
fn nothing_covers_a_fight() {
    for scene in ["melee", "guardian_fight", "chase"] {
        assert!(check_at_every_size(scene).1 > 1, "{scene} had no warning");
    }
}

#[test]
fn one_label_shows_and_it_keeps_off_the_sailor() {
    for scene in ["feature", "guardian", "emigrant"] {
        assert_eq!(check_at_every_size(scene).0, 1, "{scene}");
    }
}

#[test]
fn each_page_of_a_dive_keeps_its_text_on_the_screen() {
    ["sailors", "perks", "kit", "map", "death"].into_iter().for_each(|scene| _ = check_at_every_size(scene));
}
