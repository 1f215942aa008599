//! Tests a voyage, the vows, the locked sailors and the world of the day, through the real app.

use bevy::prelude::*;

use super::player::TestPlayer;
use crate::action::outcome::DiveOutcome;
use crate::campaign::voyage::{HeldRelic, Voyage};
use crate::content::relics::{RelicForm, RelicMaterial};
use crate::content::{FeatId, RelicKind, Rulebook, VowId};
use crate::game::Screen;
use crate::leviathan::run_stats::RunStats;
use crate::save::{Cabin, FolderStorage, Keepsake, SaveStore, WorldRules};

fn voyage(player: &TestPlayer) -> Voyage {
    player.get::<WorldRules>().voyage.clone().unwrap()
}

/// Skips the burrow and the sea.
fn go_inside(player: &mut TestPlayer) {
    player.wait(3);
    player.tap_key(KeyCode::End, "");
    player.wait_for_text("Into the Leviathan");
    player.click("Into the Leviathan");
    player.wait_for_text("Skip to the inside");
    player.click("Skip to the inside");
    player.wait_for_text("relics");
}

#[test]
fn a_voyage_is_continued_and_moved_in_port_and_a_death_costs_one_hand() {
    let (home, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut player = TestPlayer::with_save_folder(home.path(), Screen::Title);
    player.choose_with_keys("Begin a voyage");
    player.wait_for_text("Two bandages");
    player.choose_with_keys("Two bandages");
    let bought = voyage(&player);
    assert_eq!((bought.gold, bought.stores.len()), (50, 1));
    player.quit();

    let store = |folder: &tempfile::TempDir| SaveStore::open(Box::new(FolderStorage(folder.path().into())));
    let mut moved = store(&other);
    assert_eq!(moved.import(&store(&home).export().unwrap()).unwrap(), 1);
    moved.flush();
    let mut player = TestPlayer::continued(other.path());
    player.wait_for_text("Two bandages");
    assert_eq!(voyage(&player), bought);

    player.click(&format!("Sail for {}", bought.straits(Rulebook::standard())[1].name));
    go_inside(&mut player);
    player.die();
    player.find_button("To port");
    player.quit();
    let mut player = TestPlayer::continued(other.path());
    player.wait_for_text("There are other beasts");
    assert_eq!((voyage(&player).crew.len(), voyage(&player).fallen.len(), store(&other).hall().len()), (2, 1, 1));
    assert!(player.get::<Cabin>().0.iter().any(|it| matches!(it, Keepsake::Mourned { .. })));
}

/// Works the vows, the feats, the cabin, a port with a relic in the hold, and a voyage's ending.
fn work_every_page(mut player: TestPlayer, choose: fn(&mut TestPlayer, &str)) {
    let go = |player: &mut TestPlayer, labels: &[&str], words: &str| {
        labels.iter().for_each(|label| choose(player, label));
        player.wait_for_text(words);
        player.assert_nothing_is_cut_off();
    };
    go(&mut player, &["Vows", "Glass"], "add 30%");
    go(&mut player, &["Back", "Feats"], "0 of 30");
    go(&mut player, &["Back", "Cabin"], "Not yet rescued");
    go(&mut player, &["Back", "Begin a voyage"], "in port");
    let make = RelicKind { material: RelicMaterial::Coral, form: RelicForm::Bell };
    let bell = HeldRelic { make, is_remade: false };
    player.edit_resource(|rules: &mut WorldRules| rules.voyage.as_mut().unwrap().hold.push(bell));
    let second = voyage(&player).crew[1].sailor.name.clone();
    go(&mut player, &["Bury", "An air skin", &second], "70 gold");
    assert_eq!((voyage(&player).buried, voyage(&player).diver), (Some(bell), 1));
    player.edit_resource(|rules: &mut WorldRules| rules.voyage.as_mut().unwrap().beasts_done = 3);
    go(&mut player, &[], "Home from the sea");
    go(&mut player, &["Another voyage", "Sail for"], "CHRONICLE");
}

#[test]
fn keys_work_every_page_of_a_voyage() {
    work_every_page(TestPlayer::on_screen(Screen::Title), TestPlayer::choose_with_keys);
}

#[test]
fn a_pad_works_every_page_of_a_voyage() {
    work_every_page(TestPlayer::on_screen(Screen::Title), TestPlayer::choose_with_pad);
}

#[test]
fn a_thumb_works_every_page_of_a_voyage() {
    work_every_page(TestPlayer::on_phone(), TestPlayer::tap);
}

#[test]
fn a_vow_is_kept_in_the_dive_and_an_escape_wins_a_feat() {
    let mut player = TestPlayer::on_screen(Screen::Title);
    ["Vows", "Darkness", "Back", "Watch the burrow"].into_iter().for_each(|label| player.choose_with_keys(label));
    assert_eq!(player.get::<Rulebook>().circumstances.vows, [VowId("darkness")]);

    let mut player = TestPlayer::on_screen(Screen::Leviathan);
    player.app.insert_resource(DiveOutcome::Escaped);
    player.wait(3);
    assert!(player.get::<Cabin>().0.contains(&Keepsake::Feat(FeatId("indigestible"))));
}

#[test]
fn a_sailor_who_has_not_been_rescued_cannot_be_chosen() {
    let mut player = TestPlayer::on_screen(Screen::Sea);
    player.click("To sea");
    player.wait_for_text("Locked");
    player.click("Locked");
    player.wait_for_text("Or open every sailor");
    assert!(player.sees("Who?"));
}

#[test]
fn the_world_of_the_day_sets_the_sailor_and_the_vow_and_can_be_shared() {
    let mut player = TestPlayer::on_screen(Screen::Title);
    player.choose_with_keys("World of the day");
    player.wait_for_text("Today everyone is");
    player.choose_with_keys("Watch the burrow");
    go_inside(&mut player);
    let rules = player.get::<WorldRules>().clone();
    assert_eq!((Some(player.get::<RunStats>().trade), rules.vows.len()), (rules.daily, 1));
    player.die();
    player.click("Share");
    player.wait_for_text("0 of 3 relics in");
}
