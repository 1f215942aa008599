//! Tests the command line's documented fields, seeds and errors.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use serde_json::Value;

use crate::{error_of, json_lines_of, silkmaw, stdout_of};

/// Asserts that a JSON object has each of the space-separated `fields`.
#[track_caller]
fn assert_fields(object: &Value, fields: &str) {
    let missing: Vec<&str> = fields.split(' ').filter(|field| object.get(field).is_none()).collect();
    assert!(missing.is_empty(), "{missing:?} in {object}");
}

#[test]
fn layout_adds_the_rooms_and_changes_nothing_else() {
    let plain = json_lines_of(&["burrow", "--seed", "1", "--count", "6"]);
    for (mut world, plain) in
        json_lines_of(&["burrow", "--layout", "--seed", "1", "--count", "6"]).into_iter().zip(plain)
    {
        let layout = world.as_object_mut().unwrap().remove("layout").unwrap();
        assert_eq!(world, plain);
        assert_fields(&layout, "land elders entrance rooms");
        let rooms = layout["rooms"].as_array().unwrap();
        rooms.iter().for_each(|room| assert_fields(room, "kind x y width height reused tunnel"));
        assert_eq!((&rooms[0]["kind"], &rooms[0]["reused"]), (&"lair".into(), &true.into()));
    }
}

#[test]
fn a_burrow_has_its_promised_fields_and_they_agree() {
    for world in json_lines_of(&["burrow", "--format", "json", "--seed", "1", "--count", "100"]) {
        assert_fields(
            &world,
            "seed name ending years spiders_ever peak_population queens fights challenges usurped treasures chambers disaster",
        );
        let figure = |field: &str| world[field].as_u64().unwrap();
        let seasons = world["seasons"].as_array().unwrap();
        for (index, season) in seasons.iter().enumerate() {
            assert_fields(season, "population larders royal_larder");
            assert_eq!(
                (&season["year"], &season["season"]),
                (&(index / 4 + 1).into(), &["spring", "summer", "fall", "winter"][index % 4].into())
            );
        }
        let population = |season: &Value| season["population"].as_u64().unwrap();
        let last = seasons.last().unwrap();
        assert_eq!(
            (last["year"].as_u64(), seasons.iter().map(population).max()),
            (Some(figure("years")), Some(figure("peak_population")))
        );
        assert!(
            figure("usurped") <= figure("challenges")
                && figure("challenges") <= figure("fights")
                && figure("usurped") <= figure("queens")
        );
        assert!((figure("fights")..=2 * figure("fights")).contains(&(figure("spiders_ever") - population(last))));
        match world["ending"].as_str().unwrap() {
            "extinct" => assert_eq!(population(last), 0),
            "lone_queen" => assert_eq!((population(last), &last["larders"]), (1, &Value::Array(vec![]))),
            ending => assert_eq!((ending, &last["season"]), ("web_opened", &"fall".into())),
        }
    }
}

#[test]
fn a_leviathan_has_its_promised_fields() {
    let world = &json_lines_of(&["leviathan", "--seed", "42"])[0];
    assert_fields(world, "seed sentient");
    world["organs"]
        .as_array()
        .unwrap()
        .iter()
        .for_each(|organ| assert_fields(organ, "id kind extra air stocking wreck"));
    world["passages"]
        .as_array()
        .unwrap()
        .iter()
        .for_each(|passage| assert_fields(passage, "from to one_way vein_feet"));
}

#[test]
fn each_of_successive_seeds_gives_its_world_back_alone() {
    for (command, first) in [("burrow", "7"), ("leviathan", "7"), ("burrow", "Old Silk~9.2"), ("burrow", "-5")] {
        let batch = json_lines_of(&[command, "--seed", first, "--count", "3"]);
        assert!(batch.len() == 3 && batch[0] != batch[1]);
        for world in batch {
            assert_eq!(json_lines_of(&[command, "--seed", world["seed"].as_str().unwrap()]), [world]);
        }
    }
    let unseeded = json_lines_of(&["burrow"]);
    assert_eq!(json_lines_of(&["burrow", "--seed", unseeded[0]["seed"].as_str().unwrap()]), unseeded);
}

#[test]
fn a_seed_is_the_same_however_it_is_typed_and_stays_text() {
    assert_eq!(stdout_of(&["burrow", "--seed", " CAFE\u{301} "]), stdout_of(&["burrow", "--seed", "café"]));
    assert_eq!(json_lines_of(&["leviathan", "--seed", "a\"b\n<c>"])[0]["seed"], "a\"b <c>");
}

#[test]
fn out_replaces_a_file_with_what_would_be_printed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("world.json");
    fs::write(&file, "x".repeat(100_000)).unwrap();
    assert_eq!(stdout_of(&["burrow", "--seed", "3", "--out", file.to_str().unwrap()]), "");
    assert_eq!(fs::read_to_string(&file).unwrap(), stdout_of(&["burrow", "--seed", "3"]));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn bad_input_gets_one_line_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let nowhere = folder.path().join("missing").join("world.json");
    for (args, named) in [
        (&["burrow", "--sead", "1"][..], "--sead"),
        (&["burow"], "burow"),
        (&["burrow", "--format", "xml"], "xml"),
        (&["leviathan", "--count", "0"], "--count"),
        (&["leviathan", "--count", "-1"], "--count"),
        (&["leviathan", "--seed"], "--seed"),
        (&["shot", "--scene", "title"], "--out"),
        (&["burrow", "--count", "999999999", "--out", nowhere.to_str().unwrap()], "missing"),
        (&["burrow", "--out", folder.path().to_str().unwrap()], "cannot write"),
    ] {
        assert!(error_of(args).contains(named), "{args:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child =
        silkmaw(&["leviathan", "--count", "999999999"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(all(target_os = "linux", feature = "game"))]
#[test]
fn with_no_display_the_window_commands_name_those_that_need_none_and_spoil_no_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "precious").unwrap();
    let path = file.path().to_str().unwrap();
    for args in [&[][..], &["watch"], &["explore", "--lockstep"], &["shot", "--scene", "title", "--out", path]] {
        let complaint = error_of(args);
        assert!(
            ["display", "silkmaw burrow", "silkmaw leviathan"].iter().all(|words| complaint.contains(words)),
            "{complaint}"
        );
    }
    assert!(error_of(&["shot", "--scene", "spleen", "--out", path]).contains("spleen"));
    assert!(stdout_of(&["shot"]).lines().any(|line| line.starts_with("stomach")));
    assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
}

#[cfg(feature = "game")]
#[test]
fn an_offscreen_size_that_is_no_size_or_too_large_is_refused_with_an_example() {
    for size in ["1920", "wide", "0x0", "1920x9000", "1920x1080x2"] {
        assert!(error_of(&["bench", "--offscreen", size]).contains("is written as 1920x1080"), "{size}");
    }
}

#[test]
fn autoplay_has_its_promised_fields_and_a_seed_gives_one_run() {
    let runs = json_lines_of(&["autoplay", "--seed", "3", "--count", "2"]);
    runs.iter()
        .for_each(|run| assert_fields(run, "seed outcome cause seconds organs_visited fights longest_lull gold"));
    assert_eq!(json_lines_of(&["autoplay", "--seed", "4"]), runs[1..]);
    assert!(error_of(&["autoplay", "--without", "legs"]).contains("legs"));
}
