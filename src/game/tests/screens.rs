//! Tests of what each screen offers, and that nothing on it gets in the way of something else.

use super::player::TestPlayer;
use crate::action::combat::harpoon::Harpoon;
use crate::action::components::Position;
use crate::content::{OrganKind, SiteKind};
use crate::game::modes::Pilot;
use crate::game::platform::SystemPreferences;
use crate::game::settings::Settings;
use crate::game::ui::Overlay;
use crate::game::{LaunchOptions, Screen, scene_setup};
use crate::leviathan::lesson_step::Lesson;
use bevy::prelude::*;

#[test]
fn every_screen_comes_back_from_a_window_of_no_size() {
    for screen in Screen::ALL {
        let mut player = TestPlayer::on_screen(screen);
        for size in [(1280.0, 1.0), (1.0, 720.0), (1.0, 1.0), (1280.0, 720.0)] {
            player.resize(size.into());
            player.tap_key(KeyCode::Period, ".");
            player.wait(10);
        }
        assert!(player.get::<crate::game::render::StageCamera>().centre.is_finite(), "{screen:?}");
    }
}

#[test]
fn a_system_that_asks_for_reduced_motion_gets_no_shake_or_flashes_until_the_player_asks() {
    let storage = crate::save::tests::TestStorage::default();
    let open = || {
        let (system, storage) = (SystemPreferences { reduced_motion: true, ..default() }, Box::new(storage.clone()));
        TestPlayer::new(LaunchOptions { system, storage, ..LaunchOptions::new(42.into(), Screen::Title) })
    };
    let motion = |player: &TestPlayer| [player.get::<Settings>().shakes, player.get::<Settings>().flashes];
    let mut player = open();
    assert_eq!(motion(&player), [false, false]);
    ["Settings", "Shake"].into_iter().for_each(|label| player.choose_with_keys(label));
    assert_eq!(motion(&open()), [true, false]);
}

#[test]
fn the_chronicle_says_when_it_has_stopped_following() {
    let mut player = TestPlayer::on_screen(Screen::Burrow);
    (0..6).for_each(|_| player.tap_key(KeyCode::Period, "."));
    let (heading, _) = player.visible_texts().into_iter().find(|(_, text)| text == "CHRONICLE").unwrap();
    let (top_left, corner) = (player.node_rect(heading).min, player.window_area().max);
    player.hover_on(heading);
    player.wait(4);
    let world = player.app.world_mut();
    let mut buttons =
        world.query_filtered::<Entity, (With<crate::game::ui::TouchSized>, With<crate::game::ui::Focusable>)>();
    let buttons: Vec<Entity> = buttons.iter(world).collect();
    let lines = Rect::from_corners(top_left + Vec2::Y * 120.0, corner - Vec2::Y * 80.0);
    let die = buttons.into_iter().find(|button| lines.contains(player.node_rect(*button).center()));
    player.click_on(die.unwrap());
    player.click("Held here");
    assert!(!player.sees("Held here"));
}

#[test]
fn the_summary_leads_to_the_menu_and_to_the_title() {
    let mut player = TestPlayer::on_screen(Screen::Burrow);
    player.tap_key(KeyCode::End, "");
    player.tap_key(KeyCode::Escape, "");
    ["Go on", "Title"].into_iter().for_each(|label| player.choose_with_keys(label));
    assert_eq!(**player.get::<State<Screen>>(), Screen::Title);
}

#[test]
fn the_map_and_the_chronicle_replace_each_other_and_closing_one_is_no_thrust() {
    let mut player = TestPlayer::on_screen(Screen::Leviathan);
    for (key, words) in [
        (KeyCode::Tab, "The Whirling Straight"),
        (KeyCode::KeyC, "FROM THE CHRONICLE"),
        (KeyCode::Tab, "The Whirling Straight"),
    ] {
        player.tap_key(key, "");
        let world = player.app.world_mut();
        assert!(world.query::<&Overlay>().iter(world).len() == 1 && player.sees(words), "{words}");
    }
    player.click("Close");
    player.edit_explorer(|harpoon: &mut Harpoon| assert_eq!(*harpoon, Harpoon::Held(None)));
}

#[test]
fn a_death_ends_the_hints_and_the_autopilot_does_not_carry_over() {
    let mut player = TestPlayer::on_screen(Screen::Leviathan);
    player.app.world_mut().remove_resource::<Lesson>();
    player.wait_for_text("Good air. It gives");
    player.die();
    let world = player.app.world_mut();
    assert_eq!(
        world.query::<&crate::game::ui::BuiltFrom<crate::game::input_action::InputDevice>>().iter(world).len(),
        0
    );
    player.app.world_mut().commands().set_state(Pilot::Autopilot);
    player.wait(2);
    player.choose_with_keys("A new beast");
    assert!(*player.get::<State<Pilot>>() == Pilot::Player);
}

#[test]
fn the_exits_label_is_not_over_a_door() {
    let mut player = TestPlayer::new(LaunchOptions::new(3.into(), Screen::Leviathan));
    let (_, gills, _) = scene_setup::teleport_player_to(player.app.world_mut(), SiteKind::Organ(OrganKind::Gills));
    let (wall, inward) = gills.exit_wall.unwrap();
    player.edit_explorer(|position: &mut Position| position.0 = wall + inward * 5.0);
    player.wait(5);
    let (label, _) = player.visible_texts().into_iter().find(|(_, text)| text == "The way out").unwrap();
    let world = player.app.world();
    let mut above = std::iter::successors(Some(label), |node| world.get::<ChildOf>(*node).map(ChildOf::parent));
    let at = above.find_map(|node| world.get::<crate::game::ui::PinnedLabel>(node)).unwrap().at
        / crate::art::leviathan::TILE;
    assert!(gills.doors.iter().all(|door| door.at.distance(at) > 8.0));
}

#[test]
fn a_creature_from_a_rules_file_is_drawn_and_kills_and_has_its_page() {
    let hag = "bestiary.hag = { name = 'hag', hd = 9, def = 0, mv = 9, damage = 99, sv = 1, mo = 20, body = 'ghost', voice = 'mimic', \
        codex = 'She is new.', fighting = { style = 'burst', radius = 1, reach = 20, wind_up = 1 } }\n\
        leviathan.residents = [{ organ = 'stomach', species = 'hag' }]";
    let house = Some(crate::content::house_rules::HouseRules::parse(hag).unwrap());
    let mut player = TestPlayer::new(LaunchOptions { house, ..LaunchOptions::new(42.into(), Screen::Leviathan) });
    scene_setup::teleport_player_to(player.app.world_mut(), SiteKind::Organ(OrganKind::Stomach));
    let world = player.app.world_mut();
    let mut creatures = world.query::<(&crate::action::ai::creature::Creature, &Position)>();
    let (_, &lair) = creatures.iter(world).find(|(creature, _)| creature.species.0 == "hag").unwrap();
    player.edit_explorer(|position: &mut Position| position.0 = lair.0 + Vec2::X * 0.5);
    player.wait_for_text("Killed by a hag");
    player.tap_key(KeyCode::Escape, "");
    ["Codex", "Creatures", "Hag"].into_iter().for_each(|label| player.choose_with_keys(label));
    player.wait_for_text("She is new.");
}

#[test]
fn a_click_on_the_timeline_goes_back_and_lets_go() {
    let mut player = TestPlayer::on_screen(Screen::Burrow);
    player.tap_key(KeyCode::Space, " ");
    (0..40).for_each(|_| player.tap_key(KeyCode::Period, "."));
    let shown = |player: &TestPlayer| player.get::<crate::game::burrow::playhead::Playhead>().saved_playback().shown;
    let (latest, world) = (shown(&player), player.app.world_mut());
    let timeline = world.query_filtered::<Entity, With<bevy::ui::RelativeCursorPosition>>().single(world).unwrap();
    player.click_on(timeline);
    let rewound = shown(&player);
    player.tap_key(KeyCode::Period, ".");
    player.wait(10);
    assert!(rewound < latest && shown(&player) > rewound, "{latest}, then {rewound}, then {}", shown(&player));
}

#[test]
fn the_summary_of_a_long_line_of_queens_fits_the_window() {
    let mut player = TestPlayer::new(LaunchOptions::new(1995.into(), Screen::Burrow));
    player.tap_key(KeyCode::End, "");
    player.wait_for_text("Into the Leviathan");
    player.assert_nothing_is_cut_off();
}
