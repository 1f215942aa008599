//! Tests many windows on one storage, which fills up at random. `game::tests::chaos` does the same with the whole game.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::rules::Dice;

/// How far each world has got, and the value of each setting, by name.
type StoredProgress = BTreeMap<String, u64>;

/// Reads the progress that a newly opened store finds.
fn read_progress(storage: &TestStorage) -> StoredProgress {
    let mut store = storage.open();
    let worlds = store.hall().into_iter().map(|record| (record.name, record.played));
    worlds
        .chain(store.map(MapFile::Settings).iter().map(|(key, value)| (key.into(), value.as_u64().unwrap())))
        .collect()
}

proptest! {
    #![proptest_config(crate::testing::proptest_cases(16))]

    #[test]
    fn what_any_window_has_written_is_never_undone_by_another(seed: u64) {
        let (storage, mut dice, mut written) = (TestStorage::default(), Dice::new(seed), StoredProgress::new());
        let open = |number: u64| (storage.open(), new_world(number), StoredProgress::new());
        let mut windows = [open(1), open(2), open(3)];
        for step in 4..100 {
            let window = &mut windows[dice.index(3)];
            let (store, world, changes) = window;
            match dice.d(8) {
                1 => *window = open(step),
                2 => storage.set_full(dice.d(2) == 1),
                3 => {
                    let key = format!("setting {step}");
                    let entries = MapEntries::from_iter([(key.clone(), step.into())]);
                    store.map(MapFile::Settings).record_changes(&MapEntries::new(), &entries);
                    changes.insert(key, step);
                }
                4 | 5 => {
                    store.put(advance_world(world));
                    changes.insert(world.record.name.clone(), world.record.played);
                }
                _ => {
                    store.flush();
                    if store.failure().is_none() {
                        written.append(changes);
                    }
                }
            }
            prop_assert_eq!(&read_progress(&storage), &written);
        }
    }
}
