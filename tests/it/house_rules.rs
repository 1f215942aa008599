//! Tests `silkmaw rules` and `--rules`.

use std::fs;

use crate::{error_of, json_lines_of, stdout_of};

/// A sample file of house rules that changes both acts.
const SAMPLE_RULES: &str = include_str!("house_rules.toml");

/// Returns the output for a few worlds of each command, under a rules file that holds these bytes, or under none.
fn output_with_rules(bytes: Option<&[u8]>) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes.unwrap_or_default()).unwrap();
    let rules = ["--rules", file.path().to_str().unwrap()];
    let run = |(command, count)| {
        stdout_of(&[&[command, "--seed", "1", "--count", count], &rules[..2 * usize::from(bytes.is_some())]].concat())
    };
    [("burrow", "5"), ("leviathan", "5"), ("autoplay", "1")].map(run).concat()
}

#[test]
fn the_printed_rules_and_an_empty_file_give_the_standard_worlds() {
    let standard = output_with_rules(None);
    assert_eq!(output_with_rules(Some(stdout_of(&["rules"]).as_bytes())), standard);
    assert_eq!(output_with_rules(Some(b"")), standard);
    assert_ne!(output_with_rules(Some(SAMPLE_RULES.as_bytes())), standard);
}

#[test]
fn the_sample_changes_both_acts_and_prints_back_whole() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/house_rules.toml");
    let leviathan = &json_lines_of(&["leviathan", "--rules", sample])[0];
    assert!(leviathan["sentient"] == true && leviathan["organs"].as_array().unwrap().len() == 8);
    assert!(json_lines_of(&["burrow", "--rules", sample])[0]["seasons"][0]["population"].as_u64() > Some(5));
    assert_eq!(
        output_with_rules(Some(stdout_of(&["rules", "--rules", sample]).as_bytes())),
        output_with_rules(Some(SAMPLE_RULES.as_bytes()))
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_typed_or_saved() {
    let clean = output_with_rules(Some(SAMPLE_RULES.as_bytes()));
    let marked = format!("\u{feff}{}", SAMPLE_RULES.replace('\n', "\r\n"));
    let typed =
        SAMPLE_RULES.replace("2d8", "2D8").replace("1d6+1", "1d6 + 1").replace("\"8\"", "8").replace("3-7", "3 – 7");
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [SAMPLE_RULES.replace('\n', "\r\n").into_bytes(), marked.into_bytes(), typed.into_bytes(), wide] {
        assert_eq!(output_with_rules(Some(&variant)), clean);
    }
}

#[test]
fn a_bad_file_is_named_with_its_cause_by_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ours.toml");
    let complaint = |command| error_of(&[command, "--rules", path.to_str().unwrap()]);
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
