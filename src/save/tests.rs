use std::any::TypeId;
use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};

use bevy::prelude::*;

use super::shelf::{Folder, Memory};
use super::*;
use crate::burrow::page::Page;
use crate::burrow::{self, Age, Annals};
use crate::legacy::Historian;
use crate::leviathan::autopilot::{self, Skills};
use crate::leviathan::outcome::Outcome;
use crate::leviathan::record::Record;
use crate::leviathan::sailor::Explorer;
use crate::leviathan::{self, Clock, OfTheLeviathan, movement::Position};
use crate::rules::snapshot::{Column, Snapshot};
use crate::rules::{Dice, Difficulty, Rulebook, Seed};

fn world_with(rules: fn(&mut App)) -> World {
    let mut app = App::new();
    rules(&mut app);
    std::mem::take(app.world_mut())
}

fn burrow_rules(app: &mut App) {
    app.add_plugins((burrow::plugin, burrow::page::plugin));
}

fn leviathan_rules(app: &mut App) {
    app.add_plugins(leviathan::plugin);
}

/// Saves a world to bytes, and loads it into a new one.
fn reloaded(world: &mut World, snapshot: &mut Snapshot, roster: &[Column], rules: fn(&mut App)) -> World {
    snapshot.update(world, roster);
    let mut fresh = world_with(rules);
    format::read::<Snapshot>(&format::write(snapshot)).unwrap().restore(&mut fresh, roster).unwrap();
    fresh
}

#[track_caller]
fn assert_nothing_is_left_out<M: Component>(world: &mut World, roster: &[Column]) {
    let saved: Vec<TypeId> = roster.iter().map(|column| column.type_id).collect();
    for entity in world.query_filtered::<Entity, With<M>>().iter(world) {
        assert!(world.inspect_entity(entity).unwrap().all(|info| saved.contains(&info.type_id().unwrap())));
    }
}

#[test]
fn a_burrow_saved_and_loaded_at_random_chapters_ends_as_the_unbroken_one_does() {
    let (mut dice, roster) = (Dice::new(1), burrow::saved::roster());
    for seed in ["42", "7~12.3", "silk", "666"].map(Seed::from) {
        let (mut unbroken, mut world) = (world_with(burrow_rules), world_with(burrow_rules));
        burrow::play_history(&mut unbroken, &seed);
        burrow::found(&mut world, &seed);
        let mut snapshot = Snapshot::default();
        while !world.resource::<Age>().is_over {
            snapshot.update(&mut world, &roster);
            burrow::play_on(&mut world);
            assert_nothing_is_left_out::<burrow::OfTheBurrow>(&mut world, &roster);
            if dice.d(4) == 1 {
                world = reloaded(&mut world, &mut std::mem::take(&mut snapshot), &roster, burrow_rules);
            }
        }
        assert!(world.resource::<Annals>() == unbroken.resource::<Annals>(), "{seed}");
        assert!(world.resource::<Page>().digs == unbroken.resource::<Page>().digs, "{seed}");
    }
}

#[test]
fn a_run_saved_and_loaded_at_random_ticks_ends_as_the_unbroken_one_does() {
    let (mut dice, roster) = (Dice::new(2), leviathan::saved::roster());
    let mut historian = Historian::brief(Rulebook::standard());
    let state = |world: &mut World| {
        let at = *world.query_filtered::<&Position, With<Explorer>>().single(world).unwrap();
        (*world.resource::<Clock>(), at, world.get_resource::<Outcome>().copied(), world.resource::<Record>().clone())
    };
    for seed in (0..12).map(Seed::from) {
        let [mut unbroken, mut world] = [(); 2].map(|()| world_with(leviathan_rules));
        for world in [&mut unbroken, &mut world] {
            autopilot::embark(world, &seed, historian.bequest(&seed), Skills::default());
        }
        let mut snapshot = Snapshot::default();
        while !unbroken.contains_resource::<Outcome>() {
            for _ in 0..dice.d(900) {
                autopilot::tick(&mut unbroken);
                autopilot::tick(&mut world);
            }
            assert_eq!(state(&mut world), state(&mut unbroken), "seed {seed}");
            assert_nothing_is_left_out::<OfTheLeviathan>(&mut world, &roster);
            // Half of the saves only bring an earlier snapshot up to date.
            if dice.d(2) == 1 {
                snapshot.update(&mut world, &roster);
            } else {
                world = reloaded(&mut world, &mut std::mem::take(&mut snapshot), &roster, leviathan_rules);
            }
        }
    }
}

fn a_place() -> Place {
    let (seed, mut world, mut snapshot) = (Seed::from(3), world_with(burrow_rules), Snapshot::default());
    burrow::found(&mut world, &seed);
    snapshot.update(&mut world, &burrow::saved::roster());
    let stage = Stage::Burrow { world: snapshot, shown: 1, gear: 0 };
    Place { seed, rules: WorldRules::new(None, Difficulty::Fair).0, stage }
}

#[test]
fn a_truncated_or_garbled_save_is_set_aside_whole_and_the_one_before_is_opened() {
    let (mut dice, good) = (Dice::new(3), format::write(&a_place()));
    for trial in 0..300 {
        let mut bad = good.clone();
        match trial % 3 {
            0 => bad.truncate(if trial < 90 { trial / 3 } else { dice.index(good.len()) }),
            // The first bytes of gzip's header hold a date and a system, which nothing checks.
            1 => bad[21 + dice.index(good.len() - 21)] ^= dice.d(255) as u8,
            _ => bad.iter_mut().skip(dice.index(good.len() - 50)).take(50).for_each(|byte| *byte = dice.d(255) as u8),
        }
        let files = [("place".to_owned(), bad.clone()), ("place.last".to_owned(), good.clone())];
        let mut keeper = Keeper::new(Box::new(Memory(files.into())));
        let (place, _) = keeper.load_with("place", Place::checked).unwrap();
        keeper.save("place", &place);
        keeper.save("place", &place);
        assert_eq!((keeper.shelf.read("place.aside-1").unwrap() == bad, keeper.notices.len()), (true, 2), "{trial}");
    }
}

#[test]
fn a_save_from_a_newer_version_is_told_of_and_never_written_over() {
    let mut newer = format::write(&7);
    newer[7] = 200;
    let files = [("hall".to_owned(), newer.clone()), ("hall.aside-1".to_owned(), vec![1])];
    let mut keeper = Keeper::new(Box::new(Memory(files.into())));
    assert_eq!(keeper.load::<u32>("hall"), None);
    keeper.save("hall", &8);
    assert_eq!(keeper.notices, ["The save “hall” is from a newer Silkmaw. It has been set aside as hall.aside-2."]);
    assert_eq!(["hall.aside-1", "hall.aside-2"].map(|name| keeper.shelf.read(name).unwrap()), [vec![1], newer]);
}

/// It has room for no more than it holds.
struct Full(Memory);

impl Shelf for Full {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.0.read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.write(name, &bytes[..bytes.len() / 2]).and(Err(io::ErrorKind::StorageFull.into()))
    }

    fn rename(&mut self, _: &str, _: &str) -> io::Result<()> {
        Err(io::ErrorKind::StorageFull.into())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.0.remove(name)
    }
}

#[test]
fn a_full_disk_is_told_of_and_spoils_nothing() {
    let files = [("good".to_owned(), format::write(&1)), ("bad".to_owned(), vec![0])];
    let mut keeper = Keeper::new(Box::new(Full(Memory(files.into()))));
    keeper.save("good", &2);
    assert_eq!((keeper.load("good"), keeper.failure()), (Some(1), Some("no storage space")));
    assert!(keeper.shelf.read("good.new").is_err());
    assert_eq!(keeper.load::<u32>("bad"), None);
    keeper.forget("bad");
    assert_eq!(keeper.shelf.read("bad").unwrap(), [0]);
}

/// Saves a growing count for ever, and prints each once it is saved.
#[test]
#[ignore = "the test of kills runs it, in a process of its own"]
fn keep_saving() {
    let Some(folder) = std::env::var_os("SILKMAW_KILLED") else { return };
    let mut keeper = Keeper::new(Box::new(Folder(folder.into())));
    let (mut dice, first) = (Dice::new(4), keeper.load::<(u32, Vec<u64>)>("count").map_or(1, |saved| saved.0 + 1));
    let ballast: Vec<u64> = (0..4000).map(|_| dice.key()).collect();
    for count in first.. {
        keeper.save("count", &(count, &ballast));
        assert_eq!(keeper.failure(), None);
        println!("\nsaved {count}");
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
        let mut counts = lines.filter_map(|line| line.ok()?.strip_prefix("saved ")?.parse::<u32>().ok());
        let first = counts.next().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(dice.d(8000).into()));
        saver.kill().and_then(|()| saver.wait()).unwrap();
        let finished = counts.last().unwrap_or(first);
        let mut keeper = Keeper::new(Box::new(Folder(folder.path().into())));
        let (count, _): (u32, Vec<u64>) = keeper.load("count").unwrap();
        assert!((finished..=finished + 1).contains(&count) && keeper.notices.is_empty(), "{count} after {finished}");
    }
}

#[test]
fn the_hall_keeps_every_world_and_the_places_of_the_latest_four_of_each_act() {
    let (mut hall, mut keeper) = (Hall::default(), Keeper::new(Box::new(Memory::default())));
    keeper.save("place-1", &"from a hall that was lost");
    for seed in 0..7 {
        let world = hall.entry(None, &Seed::from(seed), &mut keeper);
        (world.unfinished, world.is_at_sea) = (Some("Somewhere".into()), seed == 0);
        keeper.save(&world.place_file(), &seed);
        hall.make_room(&mut keeper);
    }
    let kept: Vec<Option<u64>> = hall.worlds.iter().map(|world| keeper.load(&world.place_file())).collect();
    assert_eq!(kept, [Some(0), None, None, Some(3), Some(4), Some(5), Some(6)]);
    assert_eq!(keeper.load::<String>("place-1").unwrap(), "from a hall that was lost");
}

#[test]
fn two_windows_keep_each_others_worlds() {
    let (mut halls, mut keeper) = ([Hall::default(), Hall::default()], Keeper::new(Box::new(Memory::default())));
    for seed in 0..4 {
        let hall = &mut halls[seed as usize % 2];
        hall.entry(None, &Seed::from(seed), &mut keeper);
        keeper.save(Hall::FILE, hall);
    }
    assert_eq!(keeper.load::<Hall>(Hall::FILE).unwrap().worlds.len(), 4);
}
