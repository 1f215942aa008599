//! Tests `silkmaw saves`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::silkmaw;

/// Makes a temporary saves folder that holds a copy of one folder of `tests/saves`.
fn home_with(fixture: &str) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves").join(fixture).read_dir().unwrap() {
        fs::copy(file.as_ref().unwrap().path(), home.path().join(file.unwrap().file_name())).unwrap();
    }
    home
}

/// Runs `silkmaw saves` on a folder, and returns what it prints, or else its error.
fn run_saves(home: &Path, args: &[&str]) -> Result<String, String> {
    let output = silkmaw(&[&["saves"], args].concat()).env("SILKMAW_HOME", home).output().unwrap();
    let [printed, complaint] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(printed) } else { Err(complaint) }
}

/// Lists each stored world's seed, act and whether it is unfinished, in order of seed.
fn list_worlds(home: &Path) -> Value {
    let lines = run_saves(home, &["list"]).unwrap();
    let worlds = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut worlds: Vec<Value> = worlds.map(|it| json!([it["seed"], it["act"], it["unfinished"]])).collect();
    worlds.sort_by_key(Value::to_string);
    worlds.into()
}

#[test]
fn an_import_adds_to_what_is_there_and_a_second_adds_nothing() {
    let (there, here) = (home_with("1"), home_with("1-house-rules"));
    let file = there.path().join("all.silkmaw");
    let file = file.to_str().unwrap();
    run_saves(there.path(), &["export", file]).unwrap();
    assert_eq!(run_saves(here.path(), &["import", file]).unwrap(), "Added or updated four worlds.\n");
    assert_eq!(run_saves(here.path(), &["import", file]).unwrap(), "Added or updated no worlds.\n");
    let expected = json!([
        ["314", "leviathan", true],
        ["42", "leviathan", false],
        ["48", "burrow", true],
        ["7", "burrow", true],
        ["8", "leviathan", true],
    ]);
    assert_eq!(list_worlds(here.path()), expected);
}

#[test]
fn a_file_that_is_not_an_export_is_refused_and_changes_nothing() {
    let home = home_with("1-fight");
    let before = home.path().read_dir().unwrap().count();
    for (file, cause) in [("expected.json", "not progress"), ("place-1", "not progress"), ("absent", "absent")] {
        let complaint = run_saves(home.path(), &["import", home.path().join(file).to_str().unwrap()]).unwrap_err();
        assert!(complaint.contains(cause), "{complaint}");
    }
    assert_eq!(home.path().read_dir().unwrap().count(), before);
}
