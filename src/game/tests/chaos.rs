//! Tests that no save is lost when two windows on one storage are played, killed and starved of room at random.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;

use super::player::TestPlayer;
use crate::game::Screen;
use crate::game::saving::{CurrentWorld, SaveStatus};
use crate::game::settings::Settings;
use crate::rules::Dice;
use crate::save::tests::TestStorage;
use crate::save::{Codex, CodexPage, MapFile, StoredAsEntries, WorldId};

/// What the game has had the time and the room to save, and so must never lose.
#[derive(Default)]
struct ExpectedSaves {
    /// The saved worlds, with whether each was unfinished.
    worlds: BTreeMap<WorldId, bool>,
    pages: BTreeSet<String>,
    /// Each of the two windows changes one setting of its own.
    volumes: [u32; 2],
}

impl ExpectedSaves {
    /// Asserts that the storage holds every expected world, codex page and setting, and nothing damaged.
    fn assert_stored_in(&self, storage: &TestStorage, step: u32) {
        let (mut store, mut settings, mut codex) = (storage.open(), Settings::default(), Codex::default());
        settings.load(store.map(MapFile::Settings));
        codex.load(store.map(MapFile::Codex));
        assert!(settings.music >= self.volumes[0] && settings.effects >= self.volumes[1], "step {step}");
        let pages: BTreeSet<String> = codex.pages.iter().map(|page| format!("{page:?}")).collect();
        assert!(pages.is_superset(&self.pages), "step {step}");
        for (&id, &is_unfinished) in &self.worlds {
            let world = store.world(id).unwrap().unwrap_or_else(|| panic!("a world was lost at step {step}"));
            assert!(world.record.run.is_some() || world.game.is_some() == is_unfinished, "step {step}");
        }
        assert_eq!(store.take_notices(), [""; 0]);
    }
}

#[test]
fn two_hundred_random_steps_lose_no_world_page_or_setting() {
    let (storage, mut dice, mut owed) = (TestStorage::default(), Dice::new(12), ExpectedSaves::default());
    let mut windows: [Option<TestPlayer>; 2] = [None, None];
    let mut is_full = false;
    for step in 0..200 {
        let which = dice.index(2);
        let player = windows[which].get_or_insert_with(|| {
            let screen = *dice.pick(&[Screen::Title, Screen::Title, Screen::Burrow, Screen::Sea, Screen::Leviathan]);
            let mut player = TestPlayer::with_storage(storage.clone(), step.into(), screen);
            player.tap_key(KeyCode::Enter, "");
            player
        });
        match dice.d(10) {
            1 => windows[which] = None,
            2 => {
                is_full = !is_full && dice.d(2) == 1;
                storage.set_full(is_full);
            }
            3 => player.edit_resource(|it: &mut Settings| *[&mut it.music, &mut it.effects][which] = 100 + step),
            4 => player.edit_resource(|codex: &mut Codex| codex.pages.push(CodexPage::Rule(format!("rule {step}")))),
            5..=7 => player.tap_key(*dice.pick(&[KeyCode::Period, KeyCode::Enter, KeyCode::KeyW, KeyCode::KeyJ]), ""),
            _ => {
                player.wait(22);
                assert!(is_full || player.get::<SaveStatus>().0.is_none(), "step {step}");
                if !is_full {
                    let Settings { music, effects, .. } = *player.get::<Settings>();
                    owed.volumes[which] = owed.volumes[which].max([music, effects][which]);
                    owed.pages.extend(player.get::<Codex>().pages.iter().map(|page| format!("{page:?}")));
                    owed.worlds.extend(player.app.world().get_resource::<CurrentWorld>().map(|it| (it.id(), true)));
                }
            }
        }
        owed.assert_stored_in(&storage, step);
    }
    let mut store = storage.open();
    assert!(owed.worlds.len() >= 6 && owed.pages.len() >= 10 && owed.volumes.iter().all(|volume| *volume > 100));
    for record in store.hall().into_iter().filter(|record| record.run.is_none()) {
        store.world(record.id).unwrap().unwrap().load_game().map(drop).unwrap();
    }
}
