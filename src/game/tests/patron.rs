//! Plays the watcher's part through the real interface.

use bevy::prelude::*;

use super::player::TestPlayer;
use crate::burrow::History;
use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::game::burrow::playhead::{Playhead, jump_to_chapter_end};
use crate::game::screen::WorldSeed;
use crate::game::{LaunchOptions, Screen};

/// Starts a game on this seed, paused after so many seasons.
fn paused_after(seed: &str, seasons: u32) -> TestPlayer {
    let mut player = TestPlayer::new(LaunchOptions::new(seed.into(), Screen::Burrow));
    player.edit_resource(|playhead: &mut Playhead| playhead.is_paused = true);
    jump_to_chapter_end(player.app.world_mut(), seasons);
    player.wait(3);
    player
}

/// Skips to the end, and checks that the seed on screen gives the same history with no window.
fn assert_seed_replays(mut player: TestPlayer) {
    jump_to_chapter_end(player.app.world_mut(), u32::MAX);
    let spec = WorldSpec::standard(player.get::<WorldSeed>().to_string().as_str());
    assert!(player.get::<History>() == HeadlessBurrow::with_map().play(&spec).resource::<History>());
}

#[test]
fn a_favourite_by_mouse_a_prophecy_by_keys_and_an_omen_by_pad_are_written_into_the_seed() {
    let mut player = paused_after("42", 1);
    let second = player.get::<History>().seasons[0].spiders[1].spider.name.clone();
    player.click("Take a favourite");
    player.wait_for_text("Lives two years");
    player.click(&second);
    player.wait_for_text("With no omens");
    player.tap_key(KeyCode::Enter, "");
    player.wait_for_text("years left");
    player.press_pad_button(GamepadButton::West);
    player.wait_for_text("Three omens to spend");
    player.wait(3);
    player.press_pad_button(GamepadButton::South);
    player.wait_for_text("New Queen by then");
    player.press_pad_button(GamepadButton::South);
    player.wait_for_text("On its way: lead travellers");
    assert!(player.sees("Omens: 2"));
    assert_eq!(player.get::<WorldSeed>().to_string(), "42~1f1~1p0~1t0");
    assert_seed_replays(player);
}

#[test]
fn an_omen_after_a_rewind_forks_the_world() {
    let mut player = paused_after("42", 20);
    jump_to_chapter_end(player.app.world_mut(), 9);
    player.wait(2);
    player.tap_key(KeyCode::KeyO, "o");
    player.wait_for_text("You have gone back");
    player.click("Choose the disaster");
    player.wait_for_text("to 100%");
    player.tap_key(KeyCode::Enter, "");
    player.wait_for_text("Rewoven");
    assert!(player.get::<WorldSeed>().to_string().starts_with("42~9.1~9c"));
    assert_seed_replays(player);
}

#[test]
fn time_holds_as_the_favourite_is_about_to_die_and_then_her_heir_is_asked_for() {
    let mut burrow = HeadlessBurrow::without_map();
    let (seed, date) = (0..)
        .find_map(|number| {
            let seed = format!("{number}~1f0");
            let history = burrow.play(&WorldSpec::standard(seed.as_str())).resource::<History>();
            let fight = history.fights().next().filter(|fight| fight.dead().map(|who| who.id.0).eq([0]))?;
            let date = history
                .entries
                .iter()
                .find(|entry| entry.census.spiders.first().is_some_and(|it| it.spider.id.0 > 0))?
                .date;
            (fight.attacker.larder == fight.defender.larder && history.seasons.len() > 20).then_some((seed, date))
        })
        .unwrap();
    let watch_the_fight = || {
        let mut player = paused_after(&seed, date.0);
        player.tap_key(KeyCode::Space, " ");
        player.wait_for_text("is about to die. Her chance, if you throw again: 0% to 42%");
        player
    };
    let mut player = watch_the_fight();
    player.tap_key(KeyCode::KeyO, "o");
    player.wait_for_text("Your omen strikes");
    assert_eq!(player.get::<WorldSeed>().to_string(), format!("{seed}~{}r0", date.0));
    assert_seed_replays(player);

    let mut player = watch_the_fight();
    player.wait_for_text("Your favourite is dead");
    player.wait(3);
    player.tap_key(KeyCode::Enter, "");
    assert_eq!(player.get::<WorldSeed>().marks().len(), 2);
    assert_seed_replays(player);
}
