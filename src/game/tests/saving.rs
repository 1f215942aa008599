//! Tests of quitting, crashing and continuing, two windows, full storage, and moving progress.

use bevy::input::ButtonState;
use bevy::prelude::*;
use bevy::window::WindowOccluded;

use super::player::TestPlayer;
use crate::action::clock::Clock;
use crate::action::health::Health;
use crate::burrow::History;
use crate::content::house_rules::HouseRules;
use crate::content::relics::BURROW_MATERIALS;
use crate::content::{RelicKind, Rulebook};
use crate::game::burrow::playhead::Playhead;
use crate::game::platform::{CanvasCovered, SaveOnDrop};
use crate::game::saving::HallOfWorlds;
use crate::game::screen::LocationLabel;
use crate::game::settings::Settings;
use crate::game::{LaunchOptions, Screen};
use crate::leviathan::sea::SeaChase;
use crate::rules::Dice;
use crate::save::tests::TestStorage;
use crate::save::{Codex, CodexPage, FolderStorage, SharedStore};

/// Starts a game on this storage, and chooses Continue.
fn continued_from(storage: &TestStorage) -> TestPlayer {
    let mut player = TestPlayer::with_storage(storage.clone(), 1, Screen::Title);
    player.wait_for_text("Continue");
    player.tap_key(KeyCode::Enter, "");
    player
}

#[test]
fn a_world_keeps_its_house_rules_and_no_other_world_inherits_them() {
    let home = tempfile::tempdir().unwrap();
    let house = Some(HouseRules::parse("spiders.founders = 5").unwrap().with_name("five.toml"));
    let storage = Box::new(FolderStorage(home.path().into()));
    let mut before = TestPlayer::new(LaunchOptions { house, storage, ..LaunchOptions::new(7.into(), Screen::Burrow) });
    (0..9).for_each(|_| before.tap_key(KeyCode::Period, "."));
    before.tap_key(KeyCode::Comma, ",");
    let (playback, entries) = (before.get::<Playhead>().saved_playback(), before.get::<History>().entries.len());
    before.quit();

    let mut after = TestPlayer::continued(home.path());
    let founders = |player: &TestPlayer| player.get::<Rulebook>().spiders.founders;
    assert_eq!(after.get::<Playhead>().saved_playback(), playback);
    assert_eq!((founders(&after), after.get::<History>().entries.len()), (5, entries));
    after.tap_key(KeyCode::Escape, "");
    after.wait_for_text("House rules (five.toml) change spiders.founders");
    after.choose_with_keys("Go on");
    after.tap_key(KeyCode::End, "");
    after.choose_with_keys("Another world");
    assert_eq!(founders(&after), 3);
    after.tap_key(KeyCode::Escape, "");
    ["Save and leave", "Hall", "Seed 7, house rules (five.toml)", "Watch this seed anew"]
        .into_iter()
        .for_each(|it| after.choose_with_keys(it));
    assert_eq!(founders(&after), 5);
}

#[test]
fn a_burrow_left_paused_is_continued_paused_and_one_left_playing_plays_on() {
    let home = tempfile::tempdir().unwrap();
    let playback = |player: &TestPlayer| player.get::<Playhead>().saved_playback();
    let mut before = TestPlayer::with_save_folder(home.path(), Screen::Burrow);
    (0..4).for_each(|_| before.tap_key(KeyCode::Period, "."));
    let left = playback(&before);
    before.quit();

    let mut after = TestPlayer::continued(home.path());
    after.wait(30);
    assert_eq!((playback(&after), left.is_paused), (left, true));
    after.tap_key(KeyCode::Space, " ");
    let left = playback(&after);
    after.quit();

    let mut again = TestPlayer::continued(home.path());
    again.wait(150);
    assert!(!playback(&again).is_paused && playback(&again).shown > left.shown);
}

#[test]
fn a_chase_and_a_dive_are_continued_on_the_very_tick_and_a_hint_is_not_given_twice() {
    let home = tempfile::tempdir().unwrap();
    let mut before = TestPlayer::with_save_folder(home.path(), Screen::Sea);
    (0..2).for_each(|_| before.tap_key(KeyCode::Enter, ""));
    before.wait(150);
    let phase = before.get::<SeaChase>().phase;
    before.quit();
    let mut after = TestPlayer::continued(home.path());
    assert_eq!(after.get::<SeaChase>().phase, phase);
    after.tap_key(KeyCode::Enter, "");
    after.wait_for_text("your sea bag");
    after.app.world_mut().remove_resource::<crate::leviathan::lesson_step::Lesson>();
    after.wait_for_text("Good air. It gives");
    after.send_key(KeyCode::KeyA, "a", ButtonState::Pressed);
    after.wait(17);
    after.tap_key(KeyCode::Escape, "");
    let left = (*after.get::<Clock>(), after.position());
    after.quit();
    let mut again = TestPlayer::continued(home.path());
    again.wait(20);
    assert!(!again.sees("Good air. It gives") && again.sees("Time waits"));
    // Looking at the map is not moving, however it is closed.
    (0..3).for_each(|_| again.tap_key(KeyCode::Tab, ""));
    again.click("Close");
    assert_eq!((*again.get::<Clock>(), again.position()), left);
    again.tap_key(KeyCode::KeyA, "a");
    assert!(*again.get::<Clock>() > left.0);
}

#[test]
fn a_crash_at_any_moment_loses_under_two_seconds_and_continue_names_what_was_written() {
    let storage = TestStorage::default();
    let mut player = TestPlayer::with_storage(storage.clone(), 42, Screen::Leviathan);
    player.send_key(KeyCode::KeyW, "w", ButtonState::Pressed);
    for frames in [19, 7, 45, 38] {
        player.wait(frames);
        let stored = TestStorage::default();
        let mut copy = stored.open();
        copy.import(&storage.open().export().unwrap()).unwrap();
        copy.flush();
        let mut again = continued_from(&stored);
        assert!((0.0..2.0).contains(&player.get::<Clock>().since(*again.get::<Clock>())));
        again.wait(2);
        assert_eq!(copy.hall()[0].left_at.as_ref(), Some(&again.get::<LocationLabel>().0));
    }
}

#[test]
fn hiding_covering_or_dropping_the_game_saves_its_very_last_tick_and_stops_it() {
    let ways: [fn(&mut TestPlayer); 3] = [
        |player| player.send(WindowOccluded { window: player.window, occluded: true }),
        |player| player.edit_resource(|covered: &mut CanvasCovered| covered.0 = true),
        |player| player.set_window_focus(false),
    ];
    for leave in ways {
        let storage = TestStorage::default();
        let mut player = TestPlayer::with_storage(storage.clone(), 42, Screen::Leviathan);
        player.wait(25);
        leave(&mut player);
        player.wait(2);
        let (clock, mut again) = (*player.get::<Clock>(), continued_from(&storage));
        player.wait(30);
        again.wait(1);
        assert_eq!([*player.get::<Clock>(), *again.get::<Clock>()], [clock; 2]);
    }
    let storage = TestStorage::default();
    let mut player = TestPlayer::with_storage(storage.clone(), 42, Screen::Leviathan);
    player.app.insert_resource(SaveOnDrop(player.get::<SharedStore>().clone()));
    player.wait(5);
    let clock = *player.get::<Clock>();
    drop(player);
    assert_eq!(*continued_from(&storage).get::<Clock>(), clock);
}

#[test]
fn every_unfinished_world_and_every_relic_is_kept() {
    let (storage, mut dice, mut relics) = (TestStorage::default(), Dice::new(1), Vec::new());
    for seed in 0..7 {
        let mut player = TestPlayer::with_storage(storage.clone(), seed, Screen::Burrow);
        for _ in 0..6 {
            relics.push(RelicKind::roll(BURROW_MATERIALS, &relics, &mut dice));
            player.edit_resource(|codex: &mut Codex| codex.pages.push(CodexPage::Relic(relics[relics.len() - 1])));
        }
        player.quit();
    }
    let (player, mut store) = (TestPlayer::with_storage(storage.clone(), 0, Screen::Title), storage.open());
    let loads =
        player.get::<HallOfWorlds>().iter().map(|record| store.world(record.id).unwrap().unwrap().load_game().is_ok());
    assert_eq!(loads.collect::<Vec<_>>(), [true; 7]);
    assert!(relics.into_iter().all(|relic| player.get::<Codex>().pages.contains(&CodexPage::Relic(relic))));
}

#[test]
fn two_windows_share_their_settings_and_cannot_bring_a_dead_sailor_back() {
    let home = tempfile::tempdir().unwrap();
    let mut first = TestPlayer::with_save_folder(home.path(), Screen::Leviathan);
    first.wait(25);
    let mut second = TestPlayer::continued(home.path());
    second.wait_for_text("is open in another window");
    first.edit_resource(|settings: &mut Settings| settings.music = 0);
    second.edit_resource(|settings: &mut Settings| settings.captions = true);
    for player in [&mut first, &mut second] {
        player.wait(25);
    }
    first.die();
    first.quit();
    second.tap_key(KeyCode::Enter, "");
    assert_eq!(**second.get::<State<Screen>>(), Screen::Title);
    second.quit();
    let mut third = TestPlayer::with_save_folder(home.path(), Screen::Title);
    assert_eq!((third.get::<Settings>().music, third.get::<Settings>().captions), (0, true));
    assert!(!third.sees("Continue") && third.get::<HallOfWorlds>()[0].run.is_some());
}

impl TestPlayer {
    /// Stands the explorer in the Heart with one hit point, and waits for the ending.
    pub fn die(&mut self) {
        use crate::content::SiteKind;
        crate::game::scene_setup::teleport_player_to(
            self.app.world_mut(),
            SiteKind::Organ(crate::content::OrganKind::Heart),
        );
        self.edit_explorer(|health: &mut Health| health.now = 1);
        self.wait_for_text("relics reached");
    }
}

#[test]
fn on_full_storage_the_player_chooses_what_goes_and_then_saving_goes_on() {
    let storage = TestStorage::default();
    TestPlayer::with_storage(storage.clone(), 1, Screen::Burrow).quit();
    storage.fill_until_a_deletion();
    let mut player = TestPlayer::with_storage(storage.clone(), 2, Screen::Burrow);
    player.tap_key(KeyCode::End, "");
    player.wait(25);
    player.tap_key(KeyCode::Escape, "");
    ["Make room", "Seed 1 ·", "Forget it", "Forget it"].into_iter().for_each(|label| player.choose_with_keys(label));
    (0..2).for_each(|_| player.tap_key(KeyCode::Escape, ""));
    player.wait(25);
    let hall = storage.open().hall();
    assert!(hall.len() == 1 && hall[0].seed == Some(2.into()) && hall[0].verdict.is_some());
    player.tap_key(KeyCode::End, "");
    assert!(!player.sees("Not saving"));
}

#[test]
fn an_exported_file_that_is_dropped_on_the_game_adds_to_its_progress() {
    let (there, file) = (TestStorage::default(), tempfile::NamedTempFile::new().unwrap());
    let mut player = TestPlayer::with_storage(there.clone(), 1, Screen::Leviathan);
    player.edit_resource(|settings: &mut Settings| settings.music = 0);
    player.quit();
    std::fs::write(&file, there.open().export().unwrap()).unwrap();

    let here = TestStorage::default();
    TestPlayer::with_storage(here.clone(), 2, Screen::Burrow).quit();
    let mut player = TestPlayer::with_storage(here.clone(), 3, Screen::Title);
    player.send(FileDragAndDrop::DroppedFile { window: player.window, path_buf: file.path().into() });
    player.wait_for_text("added or updated one world");
    player.wait(2);
    assert_eq!(
        (here.open().hall().len(), player.get::<HallOfWorlds>().len(), player.get::<Settings>().music),
        (2, 2, 0)
    );
}

#[test]
fn a_world_that_played_by_itself_is_saved_once_the_player_puts_to_sea() {
    let home = tempfile::tempdir().unwrap();
    let mut player = TestPlayer::with_save_folder(home.path(), Screen::Title);
    ["More", "Watch world after world"].into_iter().for_each(|label| player.choose_with_keys(label));
    player.wait_for_text("Year 1, Summer");
    player.tap_key(KeyCode::Escape, "");
    assert!(player.sees("Leave") && !player.sees("Save and leave"));
    player.choose_with_keys("Go on");
    player.tap_key(KeyCode::End, "");
    player.choose_with_keys("Into the Leviathan");
    player.tap_key(KeyCode::Enter, "");
    player.tap_key(KeyCode::Escape, "");
    player.choose_with_keys("Save and leave");
    assert_eq!(player.get::<HallOfWorlds>().len(), 1);
}

#[test]
fn a_folder_that_cannot_be_written_and_a_damaged_save_are_reported_and_the_game_goes_on() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings"), "not a save").unwrap();
    let mut player = TestPlayer::with_save_folder(&home.path().join("settings"), Screen::Burrow);
    player.wait_for_text("Not saving");
    player.wait_for_text("Year 1, Summer");
    TestPlayer::with_save_folder(home.path(), Screen::Title).wait_for_text("“settings” is damaged");
    assert_eq!(std::fs::read(home.path().join("settings.aside-1")).unwrap(), b"not a save");
}
