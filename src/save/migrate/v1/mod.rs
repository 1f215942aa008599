//! Converts saves in format 1: a `hall` that listed the worlds, a `place-N` and a `chronicle-N` for each, and whole
//! `settings` and `codex`.

mod columns;
mod dive;

use std::collections::BTreeSet;
use std::hash::Hasher;
use std::io;

use fnv::FnvHasher;
use serde::Deserialize;
use serde_json::json;

use crate::content::Difficulty;
use crate::content::house_rules::HouseRules;
use crate::rules::Seed;
use crate::rules::packing::{self, DecodeError, Packed, Value};
use crate::rules::snapshot::unpack_rows;
use crate::save::codex::{hint_entry, page_entry};
use crate::save::format::{self, FormatError};
use crate::save::game::{SaveGame, SavedHouseRules, SavedPlayback, WorldRules};
use crate::save::lineage::Lineage;
use crate::save::lww_map::{LwwMap, MapEntries, MapFile};
use crate::save::versioned_files::VersionedFiles;
use crate::save::world::{Act, RunResult, SavedChronicle, SavedWorld, WorldId, WorldRecord};
use columns::{BURROW_COLUMNS, LEVIATHAN_COLUMNS, V1Snapshot, field_mut, missing_error};

/// Format 1's `hall` file, which listed the worlds.
#[derive(Deserialize)]
struct V1Hall {
    /// The latest played is last.
    worlds: Vec<V1HallEntry>,
}

/// One world in format 1's hall.
#[derive(Deserialize)]
struct V1HallEntry {
    number: u32,
    seed: Seed,
    name: String,
    verdict: Option<String>,
    run: Option<V1RunResult>,
    unfinished: Option<String>,
    is_at_sea: bool,
}

/// How a dive ended, in format 1.
#[derive(Deserialize)]
struct V1RunResult {
    verdict: String,
    epitaph: String,
    story: String,
    score: u32,
    difficulty: Difficulty,
}

/// Format 1's `place-N` file, which held an unfinished game.
#[derive(Deserialize)]
struct V1SaveFile {
    seed: Seed,
    rules: V1Rules,
    stage: V1GameState,
}

/// The rules and difficulty of an unfinished game, in format 1.
#[derive(Deserialize)]
struct V1Rules {
    /// Every rule, changed or not.
    text: String,
    difficulty: Difficulty,
}

/// The state of an unfinished game, in format 1.
#[derive(Deserialize)]
enum V1GameState {
    Burrow { world: V1Snapshot, shown: usize, gear: usize },
    Sea { bequest: Value, voyage: Value },
    Leviathan { world: V1Snapshot },
}

/// Format 1's `codex` file.
#[derive(Deserialize)]
struct V1Codex {
    /// Each has one key, which is the kind of page.
    met: Vec<MapEntries>,
    hinted: BTreeSet<String>,
}

/// An unfinished game that has been converted from format 1.
struct MigratedGame {
    seed: Seed,
    rules: WorldRules,
    burrow_name: String,
    game: SaveGame,
    /// A hash of the old file.
    digest: u64,
}

/// Converts the settings or the codex.
pub fn migrate_map(file: MapFile, bytes: &[u8]) -> Result<LwwMap, FormatError> {
    if file == MapFile::Settings {
        return Ok(LwwMap::from_oldest_entries(format::decode::<MapEntries>(bytes)?));
    }
    let V1Codex { met, hinted } = format::decode(bytes)?;
    let pages = met.into_iter().flatten().map(|(kind, which)| page_entry(json!({ kind.to_lowercase(): which })));
    Ok(LwwMap::from_oldest_entries(pages.chain(hinted.iter().map(|key| hint_entry(key)))))
}

/// Converts every world, listed in the hall or not. Also gives the names under which the old files are then kept.
pub fn migrate_worlds(files: &mut VersionedFiles) -> io::Result<(Vec<SavedWorld>, Vec<(String, String)>)> {
    let names = files.storage.list()?;
    let mut hall = files.read("hall", format::decode::<V1Hall>)?.map_or(Vec::new(), |hall| hall.worlds);
    let number_of = |name: &String| {
        let stem = name.trim_end_matches(".last");
        stem.strip_prefix("place-").or(stem.strip_prefix("chronicle-"))?.parse::<u32>().ok()
    };
    let listed: Vec<u32> = hall.iter().map(|entry| entry.number).collect();
    let unlisted: BTreeSet<u32> = names.iter().filter_map(number_of).filter(|it| !listed.contains(it)).collect();

    let (mut worlds, mut renames) = (Vec::new(), Vec::new());
    let mut keep = |old: &str, new: &str| {
        renames.extend([".last", ""].map(|copy| (format!("{old}{copy}"), format!("{new}{copy}"))));
    };
    for (played, number) in (0..).zip(unlisted.into_iter().chain(listed)) {
        let [chronicle_file, place_file] = ["chronicle", "place"].map(|kind| format!("{kind}-{number}"));
        let entry = hall.iter().position(|entry| entry.number == number).map(|index| hall.remove(index));
        let chronicle = files.read(&chronicle_file, format::decode::<SavedChronicle>)?;
        let Some(world) = assemble_world(number, played, entry, files.read(&place_file, migrate_game)?, chronicle)
        else {
            continue;
        };
        keep(&chronicle_file, &format!("{}.format-1-chronicle", world.record.id.file_name()));
        keep(&place_file, &format!("{}.format-1-place", world.record.id.file_name()));
        worlds.push(world);
    }
    keep("hall", "hall.format-1");
    renames.retain(|(old, _)| names.contains(old));
    Ok((worlds, renames))
}

/// Puts together whatever is left of one world. The same files always give the same id.
fn assemble_world(
    number: u32,
    played: u64,
    entry: Option<V1HallEntry>,
    unfinished: Option<MigratedGame>,
    chronicle: Option<SavedChronicle>,
) -> Option<SavedWorld> {
    let seed = unfinished.as_ref().map(|it| it.seed.clone()).or(entry.as_ref().map(|it| typable_seed(&it.seed)));
    let opening = chronicle.as_ref().and_then(|dates| dates.get(1)).map(|(_, words)| words.clone());
    let id = WorldId(hash(format!("{number} {}", seed.as_ref().map(Seed::to_string).or(opening)?).as_bytes()));
    let mut record = WorldRecord {
        id,
        seed,
        rules: WorldRules::default(),
        name: "A world whose name was lost".into(),
        act: Act::Burrow,
        played,
        verdict: chronicle.as_ref().map(|_| "Its age is over".into()),
        run: None,
        left_at: None,
    };
    let mut left_at = None;
    if let Some(entry) = entry {
        (record.name, record.verdict, left_at) = (entry.name, entry.verdict, entry.unfinished);
        record.act = if entry.is_at_sea { Act::Leviathan } else { Act::Burrow };
        if let Some(V1RunResult { verdict, epitaph, story, score, difficulty }) = entry.run {
            (record.run, record.rules.difficulty) = (Some(RunResult { verdict, epitaph, story, score }), difficulty);
        }
    }
    let mut digest = record.run.as_ref().map_or(0, |run| hash(run.story.as_bytes()));
    let game = unfinished.map(|unfinished| {
        (record.name, record.rules, digest) = (unfinished.burrow_name, unfinished.rules, unfinished.digest);
        record.act = if let SaveGame::Burrow { .. } = unfinished.game { Act::Burrow } else { Act::Leviathan };
        record.left_at = left_at.or(Some("Where you left it".into()));
        unfinished.game
    });
    let chronicle = chronicle.as_ref().map(Packed::new);
    Some(SavedWorld { record, lineage: Lineage::starting_with(digest), chronicle, game })
}

/// Converts a `place-N` file to today's saved game.
fn migrate_game(bytes: &[u8]) -> Result<MigratedGame, FormatError> {
    let V1SaveFile { seed, rules, stage } = format::decode(bytes)?;
    let (seed, house) = (typable_seed(&seed), HouseRules::parse(&rules.text).map_err(DecodeError::new)?);
    let (burrow_name, game) = match stage {
        V1GameState::Burrow { mut world, shown, gear } => {
            let mut ages = unpack_rows(world.column("Age")?)?;
            let age = &mut ages.first_mut().ok_or(missing_error("Age"))?.1;
            *field_mut(age, "seed")? = Value::serialized(&seed).map_err(DecodeError::new)?;
            let name = packing::from_value(field_mut(age, "name")?)?;
            world.columns.insert("Age".into(), Packed::new(&ages));
            let playback = SavedPlayback { shown, speed: gear, is_paused: false };
            (name, SaveGame::Burrow { snapshot: world.into_snapshot(BURROW_COLUMNS)?, playback })
        }
        V1GameState::Sea { mut bequest, voyage } => {
            let name = packing::from_value(field_mut(&mut bequest, "burrow")?)?;
            (name, SaveGame::Sea { bequest: Packed::new(&bequest), chase: Packed::new(&voyage) })
        }
        V1GameState::Leviathan { mut world } => {
            let mut thread = unpack_rows(world.column("Thread")?)?.pop().ok_or(missing_error("Thread"))?.1;
            let name = packing::from_value(field_mut(&mut thread, "burrow")?)?;
            dive::convert(&mut world, &house.rulebook)?;
            (name, SaveGame::Leviathan { snapshot: world.into_snapshot(LEVIATHAN_COLUMNS)? })
        }
    };

    let rules = WorldRules { house: SavedHouseRules::new(&house), difficulty: rules.difficulty, ..Default::default() };
    Ok(MigratedGame { seed, rules, burrow_name, game, digest: hash(bytes) })
}

/// Names a seed by its number if its words, with their curled quotes or doubled spaces, now give another world.
fn typable_seed(seed: &Seed) -> Seed {
    if Seed::from(seed.to_string().as_str()) == *seed { seed.clone() } else { seed.as_number() }
}

/// Hashes bytes with FNV, which is the same on every platform.
fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
