//! Tests the store with files that are damaged, storage that is full, and processes that are killed.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::*;
use crate::rules::Dice;

/// How many changes each stored world has had, latest first.
fn change_counts(store: &SaveStore) -> Vec<u64> {
    store.hall().iter().map(|record| record.played).collect()
}

#[test]
fn a_truncated_or_garbled_save_is_set_aside_whole_and_the_one_before_is_opened() {
    let (mut dice, mut world) = (Dice::new(3), new_world(1));
    let (good, name) = (format::encode(&advance_world(&mut world)), world.record.id.file_name());
    for trial in 0..300 {
        let mut bad = good.clone();
        match trial % 3 {
            0 => bad.truncate(if trial < 90 { trial / 3 } else { dice.index(good.len()) }),
            // The headers hold a date, a system and some padding, which nothing checks.
            1 => bad[22 + dice.index(good.len() - 22)] ^= dice.d(255) as u8,
            _ => bad.iter_mut().skip(dice.index(good.len() - 50)).take(50).for_each(|byte| *byte = dice.d(255) as u8),
        }
        let mut storage = TestStorage::default();
        storage.write(&name, &bad).and(storage.write(&format!("{name}.last"), &good)).unwrap();
        let mut store = storage.open();
        assert_eq!(change_counts(&store), [1], "{trial}");
        store.put(advance_world(&mut world.clone()));
        store.flush();
        assert!(storage.read(&format!("{name}.aside-1")).unwrap() == bad, "{trial}");
        assert_eq!((change_counts(&storage.open()), store.take_notices().len()), (vec![2], 2));
    }
}

#[test]
fn a_save_from_a_newer_version_is_reported_and_never_written_over() {
    let (mut storage, mut newer) = (TestStorage::default(), format::encode(&7));
    newer[7] = 200;
    storage.write("settings", &newer).unwrap();
    let mut store = storage.open();
    store.flush();
    assert_eq!(store.take_notices(), ["The save “settings” is from a newer Silkmaw. It has been kept as it is."]);
    assert_eq!(storage.list().unwrap(), ["settings"]);
    store
        .map(MapFile::Settings)
        .record_changes(&MapEntries::new(), &MapEntries::from_iter([("music".into(), 0.into())]));
    store.flush();
    assert_eq!(storage.read("settings.aside-1").unwrap(), newer);
}

#[test]
fn what_failed_on_full_storage_is_written_once_there_is_room_and_the_failure_is_cleared() {
    let storage = TestStorage::default();
    let mut store = storage.open();
    storage.set_full(true);
    store.put(new_world(1));
    store.flush();
    assert!(store.failure().unwrap().is_full && storage.open().hall().is_empty());
    storage.set_full(false);
    store.flush();
    assert!(store.failure().is_none() && storage.open().hall().len() == 1);
}

#[test]
fn a_world_that_was_played_on_in_two_places_is_kept_twice_and_an_older_copy_changes_nothing() {
    let (mut here, mut there, mut world) = (TestStorage::default().open(), TestStorage::default().open(), new_world(1));
    here.put(advance_world(&mut world));
    let older = here.export().unwrap();
    assert_eq!(there.import(&older).unwrap(), 1);
    for (store, changes) in [(&mut here, 5), (&mut there, 2)] {
        let mut world = world.clone();
        world.lineage.begin_session();
        (0..changes).for_each(|_| _ = store.put(advance_world(&mut world)));
    }
    let theirs = there.export().unwrap();
    assert_eq!([&older, &theirs, &theirs].map(|archive| here.import(archive).unwrap()), [0, 1, 0]);
    assert_eq!(change_counts(&here), [6, 3]);
}

/// Saves a growing count for ever, and prints each once it is saved.
#[test]
#[ignore = "the test of kills runs it, in a process of its own"]
fn keep_saving() {
    let Some(folder) = std::env::var_os("SILKMAW_KILLED") else { return };
    let mut store = SaveStore::open(Box::new(FolderStorage(folder.into())));
    let mut world = store.world(new_world(1).record.id).unwrap().unwrap_or(new_world(1));
    loop {
        store.put(advance_world(&mut world));
        store.flush();
        assert_eq!(store.failure(), None);
        println!("\nsaved {}", world.record.played);
    }
}

#[test]
fn a_hundred_kills_of_a_process_that_is_saving_lose_no_save_that_was_finished() {
    let (folder, mut dice) = (tempfile::tempdir().unwrap(), Dice::new(5));
    for _ in 0..100 {
        let mut saver = Command::new(std::env::current_exe().unwrap());
        saver.args(["--ignored", "--nocapture", "keep_saving"]).env("SILKMAW_KILLED", folder.path());
        let mut saver = saver.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(saver.stdout.take().unwrap()).lines();
        let mut counts = lines.filter_map(|line| line.ok()?.strip_prefix("saved ")?.parse::<u64>().ok());
        let first = counts.next().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(dice.d(8000).into()));
        saver.kill().and_then(|()| saver.wait()).unwrap();
        let finished = counts.last().unwrap_or(first);
        let mut store = SaveStore::open(Box::new(FolderStorage(folder.path().into())));
        let [count] = change_counts(&store)[..] else { panic!("there is one world") };
        assert!((finished..=finished + 1).contains(&count), "{count} after {finished}");
        assert_eq!(store.take_notices(), [""; 0]);
    }
}
