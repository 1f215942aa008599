//! Tests of what each screen offers, and that nothing on it gets in the way of something else.

use bevy::prelude::*;

use super::player::TestPlayer;
use crate::action::combat::harpoon::Harpoon;
use crate::action::components::Position;
use crate::content::{OrganKind, Place};
use crate::game::host::SystemPreferences;
use crate::game::modes::Pilot;
use crate::game::settings::Settings;
use crate::game::ui::Overlay;
use crate::game::{Launch, Screen, arranging};

#[test]
fn every_screen_comes_back_from_a_window_of_no_size() {
    for screen in Screen::ALL {
        let mut player = TestPlayer::on(screen);
        for size in [(1280.0, 1.0), (1.0, 720.0), (1.0, 1.0), (1280.0, 720.0)] {
            player.resize(size.into());
            player.key(KeyCode::Period, ".");
            player.wait(10);
        }
        assert!(player.get::<crate::game::stage::Lens>().centre.is_finite(), "{screen:?}");
    }
}

#[test]
fn a_system_that_asks_for_reduced_motion_gets_no_shake_or_flashes_until_the_player_asks() {
    let storage = crate::save::tests::TestStorage::default();
    let open = || {
        let (system, storage) = (SystemPreferences { reduced_motion: true, ..default() }, Box::new(storage.clone()));
        TestPlayer::new(Launch { system, storage, ..Launch::new(42.into(), Screen::Title) })
    };
    let motion = |player: &TestPlayer| [player.get::<Settings>().shakes, player.get::<Settings>().flashes];
    let mut player = open();
    assert_eq!(motion(&player), [false, false]);
    ["Settings", "Shake"].into_iter().for_each(|label| player.enter(label));
    assert_eq!(motion(&open()), [true, false]);
}

#[test]
fn the_chronicle_says_when_it_has_stopped_following() {
    let mut player = TestPlayer::on(Screen::Burrow);
    (0..6).for_each(|_| player.key(KeyCode::Period, "."));
    let world = player.app.world_mut();
    let dice: Vec<Entity> = world.query_filtered::<Entity, With<crate::game::ui::Choosable>>().iter(world).collect();
    let is_in_the_chronicle =
        |node: &Entity| Rect::new(980.0, 200.0, 1280.0, 640.0).contains(player.area(*node).center());
    player.click_on(dice.into_iter().find(is_in_the_chronicle).unwrap());
    player.click("Held here");
    assert!(!player.sees("Held here"));
}

#[test]
fn the_summary_leads_to_the_menu_and_to_the_title() {
    let mut player = TestPlayer::on(Screen::Burrow);
    player.key(KeyCode::End, "");
    player.key(KeyCode::Escape, "");
    ["Go on", "Title"].into_iter().for_each(|label| player.enter(label));
    assert_eq!(**player.get::<State<Screen>>(), Screen::Title);
}

#[test]
fn the_map_and_the_chronicle_replace_each_other_and_closing_one_is_no_thrust() {
    let mut player = TestPlayer::on(Screen::Leviathan);
    for (key, words) in [
        (KeyCode::Tab, "The Whirling Straight"),
        (KeyCode::KeyC, "FROM THE CHRONICLE"),
        (KeyCode::Tab, "The Whirling Straight"),
    ] {
        player.key(key, "");
        let world = player.app.world_mut();
        assert!(world.query::<&Overlay>().iter(world).len() == 1 && player.sees(words), "{words}");
    }
    player.click("Close");
    player.edit_explorer(|harpoon: &mut Harpoon| assert_eq!(*harpoon, Harpoon::Held(None)));
}

#[test]
fn a_death_ends_the_hints_and_the_autopilot_does_not_carry_over() {
    let mut player = TestPlayer::on(Screen::Leviathan);
    player.expects("to walk");
    player.die();
    let world = player.app.world_mut();
    assert_eq!(world.query::<&crate::game::ui::Showing<crate::game::input_action::Device>>().iter(world).len(), 0);
    player.app.world_mut().commands().set_state(Pilot::Autopilot);
    player.wait(2);
    player.enter("A new beast");
    assert!(*player.get::<State<Pilot>>() == Pilot::Player);
}

#[test]
fn the_exits_label_is_not_over_a_door() {
    let mut player = TestPlayer::new(Launch::new(3.into(), Screen::Leviathan));
    let (_, gills, _) = arranging::enter(player.app.world_mut(), Place::Organ(OrganKind::Gills));
    let (wall, inward) = gills.exit_wall.unwrap();
    player.edit_explorer(|position: &mut Position| position.0 = wall + inward * 5.0);
    player.wait(5);
    let (label, _) = player.texts().into_iter().find(|(_, text)| text.contains("way out")).unwrap();
    let world = player.app.world();
    let mut above = std::iter::successors(Some(label), |node| world.get::<ChildOf>(*node).map(ChildOf::parent));
    let at = above.find_map(|node| world.get::<crate::game::ui::Pin>(node)).unwrap().at / crate::art::leviathan::TILE;
    assert!(gills.doors.iter().all(|door| door.at.distance(at) > 8.0));
}

#[test]
fn a_creature_from_a_rules_file_is_drawn_and_kills_and_has_its_page() {
    let hag = "bestiary.hag = { name = 'hag', hd = 9, def = 0, mv = 9, damage = 99, sv = 1, mo = 20, body = 'ghost', voice = 'mimic', \
        codex = 'She is new.', fighting = { style = 'burst', radius = 1, reach = 20, wind_up = 1 } }\n\
        leviathan.residents = [{ organ = 'throat', species = 'hag' }]";
    let house = Some(crate::content::house::HouseRules::read(hag).unwrap());
    let mut player = TestPlayer::new(Launch { house, ..Launch::new(42.into(), Screen::Leviathan) });
    let throat = Place::Organ(OrganKind::Throat);
    arranging::enter(player.app.world_mut(), throat);
    player.expects("Killed by a hag");
    player.key(KeyCode::Escape, "");
    ["Codex", "Creatures", "Hag"].into_iter().for_each(|label| player.enter(label));
    player.expects("She is new.");
}
