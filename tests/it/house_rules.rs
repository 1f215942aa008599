//! Tests `silkmaw rules` and `--rules`.

use std::fs;

use crate::{printed, refusal, worlds};

/// A sample file of house rules that changes both acts.
const SAMPLE: &str = include_str!("house_rules.toml");

/// Returns the output for a few worlds of each command, under a rules file that holds these bytes, or under none.
fn played_by(bytes: Option<&[u8]>) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes.unwrap_or_default()).unwrap();
    let rules = ["--rules", file.path().to_str().unwrap()];
    let run = |(command, count)| {
        printed(&[&[command, "--seed", "1", "--count", count], &rules[..2 * usize::from(bytes.is_some())]].concat())
    };
    [("burrow", "5"), ("leviathan", "5"), ("autoplay", "1")].map(run).concat()
}

#[test]
fn the_printed_rules_and_an_empty_file_give_the_standard_worlds() {
    let standard = played_by(None);
    assert_eq!(played_by(Some(printed(&["rules"]).as_bytes())), standard);
    assert_eq!(played_by(Some(b"")), standard);
    assert_ne!(played_by(Some(SAMPLE.as_bytes())), standard);
}

#[test]
fn the_sample_changes_both_acts_and_prints_back_whole() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/house_rules.toml");
    let leviathan = &worlds(&["leviathan", "--rules", sample])[0];
    assert!(leviathan["sentient"] == true && leviathan["organs"].as_array().unwrap().len() == 8);
    assert!(worlds(&["burrow", "--rules", sample])[0]["seasons"][0]["population"].as_u64() > Some(5));
    assert_eq!(played_by(Some(printed(&["rules", "--rules", sample]).as_bytes())), played_by(Some(SAMPLE.as_bytes())));
}

#[test]
fn a_file_reads_the_same_however_it_was_typed_or_saved() {
    let clean = played_by(Some(SAMPLE.as_bytes()));
    let marked = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let typed = SAMPLE.replace("2d8", "2D8").replace("1d6+1", "1d6 + 1").replace("\"8\"", "8").replace("3-7", "3 – 7");
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [SAMPLE.replace('\n', "\r\n").into_bytes(), marked.into_bytes(), typed.into_bytes(), wide] {
        assert_eq!(played_by(Some(&variant)), clean);
    }
}

#[test]
fn a_bad_file_is_named_with_its_cause_by_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ours.toml");
    let complaint = |command| refusal(&[command, "--rules", path.to_str().unwrap()]);
    assert!(complaint("burrow").contains("ours.toml"));
    for (bytes, cause) in [
        (&b"[spiders]\nfight = '1d0'"[..], "spiders.fight"),
        (b"\n\n[spiders", "line 3"),
        (b"\x89PNG\r\n\x1a\n", "not text"),
        (&[b' '; 300_000], "256 KiB"),
    ] {
        fs::write(&path, bytes).unwrap();
        for command in ["burrow", "leviathan", "autoplay", "rules", "watch", "explore"] {
            assert!(
                complaint(command).contains("ours.toml") && complaint(command).contains(cause),
                "{}",
                complaint(command)
            );
        }
    }
}
