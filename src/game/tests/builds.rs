//! Tests choosing a sailor, a perk and a route, the kit, and diving again, through the real app.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;

use super::player::TestPlayer;
use crate::action::builds::perks::PerkChoice;
use crate::action::clock::Clock;
use crate::action::combat::experience::Experience;
use crate::action::components::Party;
use crate::action::items::enchantments::Perk;
use crate::action::items::inventory::PlayerItems;
use crate::content::Rulebook;
use crate::game::settings::Settings;
use crate::game::{Screen, headless};
use crate::leviathan::placed_bequest::PlacedBequest;

/// The perks that the explorer has.
fn perk_count(player: &mut TestPlayer) -> usize {
    let world = player.app.world_mut();
    world.query::<&Perk>().iter(world).len()
}

#[test]
fn a_perk_is_picked_by_keys_or_pad_but_not_by_a_press_that_was_meant_for_the_fight() {
    let presses: [fn(&mut TestPlayer); 2] =
        [|player| player.tap_key(KeyCode::Enter, ""), |player| player.press_pad_button(GamepadButton::South)];
    for press in presses {
        let mut player = TestPlayer::in_scene("perks", 42);
        player.wait_for_text("choose a perk");
        let stopped_at = *player.get::<Clock>();
        press(&mut player);
        player.wait(headless::FRAMES_PER_SECOND);
        assert_eq!((perk_count(&mut player), *player.get::<Clock>()), (2, stopped_at));
        press(&mut player);
        player.wait(5);
        assert!(perk_count(&mut player) == 3 && *player.get::<Clock>() > stopped_at && !player.sees("choose a perk"));
    }
}

#[test]
fn a_choice_of_perks_is_still_there_after_quitting() {
    let home = tempfile::tempdir().unwrap();
    let mut player = TestPlayer::with_save_folder(home.path(), Screen::Leviathan);
    player.edit_resource(|experience: &mut Experience| experience.level = 1);
    player.wait_for_text("choose a perk");
    let offered = player.get::<PerkChoice>().clone();
    player.quit();
    let mut player = TestPlayer::continued(home.path());
    player.wait_for_text("choose a perk");
    assert_eq!(*player.get::<PerkChoice>(), offered);
}

#[test]
fn the_skill_is_on_a_key_and_on_the_pad() {
    let presses: [fn(&mut TestPlayer); 2] =
        [|player| player.tap_key(KeyCode::Digit1, "1"), |player| player.press_pad_button(GamepadButton::East)];
    for press in presses {
        let mut player = TestPlayer::on_screen(Screen::Leviathan);
        player.wait_for_text("ready");
        press(&mut player);
        player.wait_for_text("in 8 s");
    }
}

#[test]
fn the_kit_shows_the_dice_and_puts_a_relic_on_the_button() {
    let mut player = TestPlayer::in_scene("kit", 42);
    player.wait_for_text("A blow is solid if d20");
    let world = player.app.world_mut();
    let second = world
        .run_system_once(|items: PlayerItems, rulebook: Res<Rulebook>| {
            let power = items.powers(&rulebook)[1];
            (power.id, power.ability.name.clone())
        })
        .unwrap();
    player.choose_with_keys(&second.1);
    assert_eq!(player.get::<Party>().chosen_power, Some(second.0));
}

#[test]
fn the_map_gives_the_breath_that_a_route_takes() {
    let mut player = TestPlayer::in_scene("map", 42);
    player.wait_for_text("no vein to crawl");
    player.click("Veins");
    player.wait_for_text("crawl takes");
}

#[test]
fn one_press_after_a_death_dives_again_as_the_same_trade() {
    let mut player = TestPlayer::on_screen(Screen::Sea);
    player.edit_resource(|settings: &mut Settings| settings.opens_all_sailors = true);
    player.choose_with_keys("To sea");
    [KeyCode::ArrowDown, KeyCode::Enter, KeyCode::Enter].into_iter().for_each(|key| player.tap_key(key, ""));
    player.wait_for_text("Ether");
    player.die();
    player.wait_for_text("Dive again");
    player.wait(2);
    player.tap_key(KeyCode::Enter, "");
    let from = player.position();
    player.send_key(KeyCode::KeyD, "d", bevy::input::ButtonState::Pressed);
    player.wait(5);
    assert!(player.sees("Ether") && player.position().x > from.x);
}

#[test]
fn the_hall_offers_a_dives_exports() {
    let home = tempfile::tempdir().unwrap();
    let mut player = TestPlayer::with_save_folder(home.path(), Screen::Leviathan);
    player.die();
    let name = player.get::<PlacedBequest>().burrow.clone();
    ["Title", "Hall", &name].into_iter().for_each(|label| player.choose_with_keys(label));
    player.find_button("Virtual tabletop");
}
