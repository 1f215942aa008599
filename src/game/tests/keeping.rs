//! Quitting and continuing, and the files of every released format.

use std::path::Path;

use bevy::input::ButtonState;
use bevy::prelude::*;

use super::player::Player;
use crate::burrow::Annals;
use crate::game::burrow::playhead::Playhead;
use crate::game::input::Action;
use crate::game::leviathan::Piloted;
use crate::game::settings::Settings;
use crate::game::{Launch, Screen};
use crate::leviathan::Clock;
use crate::leviathan::sea::Voyage;
use crate::rules::house::HouseRules;
use crate::rules::{Difficulty, Rulebook};
use crate::save::shelf::Folder;
use crate::save::{Codex, Hall, Keeper};

impl Player {
    fn quit(&mut self) {
        self.send(AppExit::Success);
        self.wait(1);
    }

    fn continued(folder: &Path) -> Self {
        let mut player = Self::at_home(folder, Screen::Title);
        player.expects("Continue");
        player.key(KeyCode::Enter, "");
        player
    }
}

#[test]
fn a_burrow_is_continued_where_it_was_left_under_the_house_rules_that_it_began_with() {
    let home = tempfile::tempdir().unwrap();
    let house = Some(HouseRules::read("spiders.founders = 5").unwrap());
    let mut before = Player::new(Launch {
        house,
        shelf: Box::new(Folder(home.path().into())),
        ..Launch::new(7.into(), Screen::Burrow)
    });
    (0..9).for_each(|_| before.key(KeyCode::Period, "."));
    before.key(KeyCode::Comma, ",");
    before.quit();
    let mut after = Player::continued(home.path());
    assert!((0..2).contains(&(after.get::<Playhead>().place().0 - before.get::<Playhead>().place().0)));
    assert_eq!(after.get::<Rulebook>().spiders.founders, 5);
    [&mut before, &mut after].into_iter().for_each(|player| player.key(KeyCode::End, ""));
    assert!(before.get::<Annals>() == after.get::<Annals>());
    after.key(KeyCode::Escape, "");
    after.key(KeyCode::KeyT, "t");
    assert_eq!((after.get::<Rulebook>().spiders.founders, after.get::<Hall>().worlds.len()), (3, 1));
}

#[test]
fn a_voyage_and_a_dive_are_continued_on_the_very_tick_and_a_hint_is_not_given_twice() {
    let home = tempfile::tempdir().unwrap();
    let mut before = Player::at_home(home.path(), Screen::Sea);
    (0..2).for_each(|_| before.key(KeyCode::Enter, ""));
    before.wait(150);
    before.quit();
    let mut after = Player::continued(home.path());
    assert_eq!(after.get::<Voyage>().phase, before.get::<Voyage>().phase);
    after.key(KeyCode::Enter, "");
    after.expects("to walk");
    after.hold_key(KeyCode::KeyA, "a", ButtonState::Pressed);
    after.wait(17);
    after.quit();
    let mut again = Player::continued(home.path());
    again.wait(20);
    assert_eq!((*again.get::<Clock>(), again.position()), (*after.get::<Clock>(), after.position()));
    assert!(!again.sees("to walk") && again.sees("Time waits"));
    again.key(KeyCode::KeyA, "a");
    assert!(again.get::<Clock>() > after.get::<Clock>());
}

#[test]
fn it_saves_by_itself_so_that_a_crash_loses_only_moments() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at_home(home.path(), Screen::Burrow);
    let saved = || {
        Keeper::new(Box::new(Folder(home.path().into()))).load::<Hall>(Hall::FILE).unwrap().worlds[0].unfinished.clone()
    };
    for season in ["Year 1, Summer", "Year 1, Fall"] {
        player.expects(season);
        player.wait(21);
        assert!(saved().unwrap() == season || !player.sees(season));
    }
    let mut player = Player::at_home(home.path(), Screen::Leviathan);
    player.hold_key(KeyCode::KeyW, "w", ButtonState::Pressed);
    player.expects("The Gills");
    player.wait(21);
    Player::at_home(home.path(), Screen::Title).expects("Continue: The Gills");
}

#[test]
fn a_world_that_played_by_itself_is_saved_once_the_player_puts_to_sea() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at_home(home.path(), Screen::Title);
    ["More", "Watch world after world"].into_iter().for_each(|label| player.enter(label));
    player.expects("Year 1, Summer");
    player.key(KeyCode::Escape, "");
    assert!(player.sees("Leave") && !player.sees("Save and leave"));
    player.enter("Go on");
    player.key(KeyCode::End, "");
    ["Into the Leviathan", "To sea"].into_iter().for_each(|label| player.enter(label));
    player.key(KeyCode::Enter, "");
    player.key(KeyCode::Escape, "");
    player.enter("Save and leave");
    assert_eq!(player.get::<Hall>().worlds.len(), 1);
}

#[test]
fn a_folder_that_cannot_be_written_and_a_damaged_save_are_told_of_and_the_game_goes_on() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings"), "not a save").unwrap();
    let mut player = Player::at_home(&home.path().join("settings"), Screen::Burrow);
    player.expects("Not saving");
    player.expects("Year 1, Summer");
    Player::at_home(home.path(), Screen::Title).expects("“settings” is damaged");
    assert_eq!(std::fs::read(home.path().join("settings.aside-1")).unwrap(), b"not a save");
}

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves");

/// One finished world, and one unfinished on each screen.
#[test]
#[ignore = "it writes the fixtures of a new format, into the folder that SILKMAW_HOME names"]
fn write_the_fixtures() {
    let Some(home) = std::env::var_os("SILKMAW_HOME") else { return };
    let open = |seed: u64, screen: Screen| {
        Player::new(Launch { shelf: Box::new(Folder(home.clone().into())), ..Launch::new(seed.into(), screen) })
    };
    let mut player = open(42, Screen::Leviathan);
    let mut settings = player.app.world_mut().resource_mut::<Settings>();
    (settings.music, settings.captions, settings.difficulty) = (25, true, Difficulty::Gentle);
    settings.bindings.give_key(Action::Dodge, KeyCode::ShiftLeft);
    [KeyCode::KeyW, KeyCode::KeyJ].into_iter().for_each(|key| player.hold_key(key, "", ButtonState::Pressed));
    player.expects("A new beast");
    let mut player = open(7, Screen::Burrow);
    (0..30).for_each(|_| player.key(KeyCode::Period, "."));
    player.quit();
    let mut player = open(8, Screen::Sea);
    (0..2).for_each(|_| player.key(KeyCode::Enter, ""));
    player.quit();
    let mut player = open(314, Screen::Leviathan);
    player.wait(30);
    player.key(KeyCode::KeyP, "p");
    player.wait(1500);
    player.quit();
    assert!(player.get::<Hall>().worlds.len() == 4 && player.get::<Piloted>().0);
}

#[test]
fn the_files_of_every_released_format_open_whole_and_play_on() {
    for release in std::fs::read_dir(FIXTURES).unwrap() {
        let home = tempfile::tempdir().unwrap();
        for file in std::fs::read_dir(release.unwrap().path()).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), home.path().join(file.file_name())).unwrap();
        }
        let mut player = Player::at_home(home.path(), Screen::Title);
        let (settings, codex) = (player.get::<Settings>(), player.get::<Codex>());
        assert_eq!((settings.music, settings.captions, settings.difficulty), (25, true, Difficulty::Gentle));
        assert_eq!(settings.bindings.key(Action::Dodge), Some(KeyCode::ShiftLeft));
        assert!(codex.hinted.contains("gills") && codex.met.len() > 8);
        ["Hall", "Seed 42 ·"].into_iter().for_each(|label| player.enter(label));
        player.expects("ESCAPED");
        player.enter("Read its chronicle");
        player.expects("YEAR 1, SPRING");
        for (seed, key, ending) in [
            ("7", KeyCode::End, "Into the Leviathan"),
            ("8", KeyCode::Enter, "The Throat"),
            ("314", KeyCode::KeyP, "Autopilot"),
        ] {
            let mut player = Player::at_home(home.path(), Screen::Title);
            ["Hall", &format!("Seed {seed} ·"), "Continue"].into_iter().for_each(|label| player.enter(label));
            player.key(key, "");
            player.wait(100);
            player.expects(ending);
            assert_eq!(player.get::<Keeper>().notices, [""; 0]);
        }
    }
}
