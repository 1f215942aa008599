//! Tests that saves from the released game still load. Each `expected.json` is that game's account of what it saved.

use std::path::Path;

use bevy::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::player::TestPlayer;
use crate::action::ai::creature::Creature;
use crate::action::breath::Breath;
use crate::action::clock::{Clock, TICK};
use crate::action::components::{Follower, Player, Position};
use crate::action::health::Health;
use crate::action::items::inventory::PlayerItems;
use crate::action::outcome::DiveOutcome;
use crate::burrow::map::BurrowMap;
use crate::burrow::{BurrowState, History};
use crate::content::{Difficulty, FeatId, Rulebook};
use crate::game::Screen;
use crate::game::burrow::playhead::Playhead;
use crate::game::input_action::InputAction;
use crate::game::saving::HallOfWorlds;
use crate::game::screen::{LocationLabel, WorldSeed};
use crate::game::settings::Settings;
use crate::leviathan::sea::SeaChase;
use crate::save::{Cabin, Codex, Keepsake};

/// Copies one folder of `tests/saves` into a temporary save folder.
fn copy_fixture(fixture: &str) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves").join(fixture).read_dir().unwrap() {
        std::fs::copy(file.as_ref().unwrap().path(), home.path().join(file.unwrap().file_name())).unwrap();
    }
    home
}

/// Summarises the current screen's game state in the form of `expected.json`.
fn state_as_json(world: &mut World) -> Value {
    match **world.resource::<State<Screen>>() {
        Screen::Title => Value::Null,
        Screen::Burrow => json!({
            "name": world.resource::<BurrowState>().name,
            "shown": world.resource::<Playhead>().saved_playback().shown,
            "entries": world.resource::<History>().entries.len(),
            "rooms": Vec::from_iter(world.resource::<BurrowMap>().digs.iter().map(|dig| dig.area.center().round().as_ivec2())),
        }),
        Screen::Sea => {
            let SeaChase { phase, crew, hit_points, .. } = world.resource::<SeaChase>();
            let crew: Vec<&String> = crew.iter().map(|(sailor, _)| &sailor.name).collect();
            json!({ "phase": phase, "crew": crew, "beast": hit_points.0 })
        }
        Screen::Leviathan => {
            let mut creatures: Vec<u32> =
                world.query_filtered::<&Health, With<Creature>>().iter(world).map(|it| it.now).collect();
            creatures.sort();
            let followers = world.query::<&Follower>().iter(world).len();
            let (gold, relics) = world
                .run_system_cached(|items: PlayerItems| {
                    (items.gold(), Vec::from_iter(items.relics().map(|it| it.to_string())))
                })
                .unwrap();
            let (at, health, breath) =
                world.query_filtered::<(&Position, &Health, &Breath), With<Player>>().single(world).unwrap();
            json!({
                "centiseconds": (world.resource::<Clock>().seconds() * 100.0).round() as u32,
                "at": (at.0 * 100.0).round().as_ivec2(),
                "health": [health.now, health.max],
                "breath": [breath.left, breath.con],
                "gold": gold,
                "relics": relics,
                "followers": followers,
                "creatures": creatures,
            })
        }
    }
}

/// Continues the fixture's world, compares it with what was saved, and plays it to its end.
fn open_and_finish(fixture: &str) -> TestPlayer {
    let home = copy_fixture(fixture);
    let expected: Value = serde_json::from_slice(&std::fs::read(home.path().join("expected.json")).unwrap()).unwrap();
    // The second start reads what the first has converted.
    TestPlayer::with_save_folder(home.path(), Screen::Title).quit();
    let mut player = TestPlayer::with_save_folder(home.path(), Screen::Title);
    player.wait_for_text("Continue");
    player.send_key(KeyCode::Enter, "", bevy::input::ButtonState::Pressed);
    player.send_key(KeyCode::Enter, "", bevy::input::ButtonState::Released);
    while *player.get::<State<Screen>>() == Screen::Title && player.get::<Time<Real>>().elapsed_secs() < 5.0 {
        player.wait(1);
    }
    assert_eq!(state_as_json(player.app.world_mut()), expected["state"]);
    assert_eq!(player.get::<Rulebook>().spiders.founders, expected["founders"]);
    assert_eq!(player.get::<LocationLabel>().0, expected["place"]);
    let seed = player.get::<WorldSeed>().0.clone();
    assert!(seed.to_string() == expected["seed"] || fixture == "1-spiders");

    if expected["end"].is_object() {
        player.tap_key(KeyCode::End, "");
        let (age, annals) = (player.get::<BurrowState>(), player.get::<History>());
        let end = json!({ "ending": age.ending, "spiders": annals.total_spiders(), "fights": annals.fights().count() });
        assert_eq!(end, expected["end"]);
        return player;
    }
    for _ in 0..4 {
        if *player.get::<State<Screen>>() == Screen::Sea {
            player.tap_key(KeyCode::Enter, "");
        }
    }
    player.tap_key(KeyCode::KeyP, "p");
    let world = player.app.world_mut();
    for _ in 0..(1800.0 / TICK) as u32 {
        if !world.contains_resource::<DiveOutcome>() {
            crate::campaign::autoplay::tick(world);
        }
    }
    player.wait_for_text("A new beast");
    player
}

macro_rules! fixtures {
    ($($test:ident: $folder:literal,)*) => {$(
        #[test]
        fn $test() {
            open_and_finish($folder);
        }
    )*};
}

fixtures! {
    the_primordial_age: "1-primordial",
    the_age_of_spiders_under_a_seed_with_a_curled_quote: "1-spiders",
    the_disaster_of_a_rewoven_world: "1-disaster",
    the_age_of_monsters: "1-monsters",
    a_burrow_under_house_rules: "1-house-rules",
    the_interlude: "1-interlude",
    a_fight: "1-fight",
    a_vein: "1-vein",
    a_wreck_with_followers_and_relics: "1-wreck",
    the_swim: "1-swim",
    a_dive_under_house_rules: "1-house-rules-dive",
}

#[test]
fn the_sea_with_changed_bindings_and_settings() {
    let settings = open_and_finish("1-sea").get::<Settings>().clone();
    assert_eq!(settings.bindings.key(InputAction::Dodge), Some(KeyCode::KeyE));
    assert_eq!(settings.bindings.button(InputAction::Map), Some(GamepadButton::North));
    assert_eq!((settings.text_size, settings.game_speed, settings.difficulty), (115, 85, Difficulty::Cruel));
    assert_eq!([settings.is_spiderless, settings.is_low, settings.shakes], [true, true, false]);
}

#[test]
fn the_hall_the_codex_and_the_settings_open_whole() {
    let home = copy_fixture("1");
    let mut player = TestPlayer::with_save_folder(home.path(), Screen::Title);
    let (settings, codex) = (player.get::<Settings>(), player.get::<Codex>());
    assert_eq!((settings.music, settings.captions, settings.difficulty), (25, true, Difficulty::Gentle));
    assert_eq!(settings.bindings.key(InputAction::Dodge), Some(KeyCode::ShiftLeft));
    assert!(codex.hinted.contains("gills") && codex.pages.len() > 8);
    let seeds: Vec<String> =
        player.get::<HallOfWorlds>().iter().map(|world| world.seed.clone().unwrap().to_string()).collect();
    assert_eq!(seeds, ["314", "8", "7", "42"]);
    ["Hall", "Seed 42 ·"].into_iter().for_each(|label| player.choose_with_keys(label));
    player.wait_for_text("ESCAPED");
    player.choose_with_keys("Read its chronicle");
    player.wait_for_text("YEAR 1, SPRING");
}

#[test]
fn what_the_old_hall_shows_counts_toward_the_feats() {
    let home = copy_fixture("1");
    let mut player = TestPlayer::with_save_folder(home.path(), Screen::Title);
    player.wait(3);
    let is_won = |feat| player.get::<Cabin>().0.contains(&Keepsake::Feat(FeatId(feat)));
    assert_eq!(["open_door", "indigestible", "home_from_sea"].map(is_won), [true, true, false]);
}

#[test]
fn no_world_is_lost_with_the_hall_that_listed_it() {
    let home = copy_fixture("1");
    for file in ["hall", "hall.last"] {
        std::fs::write(home.path().join(file), "SILKMAW\u{1}\0\0\0 and then nothing").unwrap();
    }
    let player = TestPlayer::with_save_folder(home.path(), Screen::Title);
    let unfinished = player.get::<HallOfWorlds>().iter().filter(|world| world.left_at.is_some());
    assert_eq!((player.get::<HallOfWorlds>().len(), unfinished.count()), (4, 3));
}
