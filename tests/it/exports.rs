//! Tests exports with `--format md`, `png` and `uvtt`.

use std::fs;

use crate::{error_of, json_lines_of, stdout_of};

#[test]
fn a_leviathans_relics_and_emigrants_are_among_its_burrows() {
    let [burrows, leviathans] =
        ["burrow", "leviathan"].map(|command| json_lines_of(&[command, "--seed", "1", "--count", "50"]));
    for field in ["relics", "emigrants"] {
        let names = |world: &serde_json::Value| {
            world[field].as_array().unwrap().iter().map(|each| each["name"].clone()).collect::<Vec<_>>()
        };
        assert!(leviathans.iter().any(|world| names(world).len() >= 3));
        for (burrow, leviathan) in burrows.iter().zip(&leviathans) {
            assert!(names(leviathan).iter().all(|name| names(burrow).contains(name)), "{leviathan}");
        }
    }
}

#[test]
fn the_extension_chooses_the_format_and_none_needs_a_display() {
    let folder = tempfile::tempdir().unwrap();
    for (command, name, begins) in
        [("burrow", "a.md", &b"# "[..]), ("burrow", "a.PNG", b"\x89PNG"), ("leviathan", "b.png", b"\x89PNG")]
    {
        let path = folder.path().join(name);
        stdout_of(&[command, "--seed", "42", "--out", path.to_str().unwrap()]);
        assert!(fs::read(path).unwrap().starts_with(begins), "{name}");
    }
}

#[test]
fn a_refused_export_leaves_the_file_as_it_was() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "kept").unwrap();
    for args in [
        ["burrow", "--format=md", "--ink"],
        ["leviathan", "--format=png", "--grid=70"],
        ["leviathan", "--format=png", "--count=2"],
        ["autoplay", "--format=md", "--count=1"],
    ] {
        error_of(&[&args[..], &["--out", file.path().to_str().unwrap()]].concat());
        assert_eq!(fs::read_to_string(&file).unwrap(), "kept");
    }
}

/// Opening the multiplexer makes a new terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_picture_is_never_written_to_a_terminal() {
    for format in ["png", "uvtt"] {
        let terminal = fs::File::options().write(true).open("/dev/ptmx").unwrap();
        let output = crate::silkmaw(&["leviathan", "--format", format]).stdout(terminal).output().unwrap();
        assert!(output.status.code() == Some(2) && String::from_utf8(output.stderr).unwrap().contains("terminal"));
    }
}

#[test]
fn an_extension_that_means_another_format_is_refused_and_dd2vtt_is_a_scene() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for (command, name, extension) in
        [("burrow", "x.pdf", "pdf"), ("leviathan", "x.JPG", "jpg"), ("rules", "x.json", "json")]
    {
        assert!(error_of(&[command, "--out", &path(name)]).contains(&format!("is named as {extension}")));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    stdout_of(&["leviathan", "--seed", "5", "--out", &path("x.dd2vtt")]);
    assert!(fs::read_to_string(path("x.dd2vtt")).unwrap().contains("line_of_sight"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_export_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut child =
        crate::silkmaw(&["burrow", "--count", "999999999", "--out"]).arg(folder.path().join("x.json")).spawn().unwrap();
    let open_files = format!("/proc/{}/fd", child.id());
    let is_the_draft = |file: fs::DirEntry| file.path().read_link().is_ok_and(|path| path.starts_with(folder.path()));
    while !fs::read_dir(&open_files).unwrap().flatten().any(is_the_draft) {
        assert!(child.try_wait().unwrap().is_none());
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
