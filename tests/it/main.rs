//! Tests of the built program. They are one binary, since each would link Bevy afresh.

mod catalogue;
mod cli;
#[cfg(all(target_os = "linux", feature = "game"))]
mod desktop;
mod exports;
mod house_rules;
mod saves;
#[cfg(all(target_os = "linux", feature = "game"))]
mod window;

use std::process::Command;

use serde_json::Value;

/// Builds a command that runs the program with no display, from a folder that has no assets in it.
fn silkmaw(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_silkmaw"));
    command
        .args(args)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("CARGO_MANIFEST_DIR")
        .current_dir(std::env::temp_dir());
    command
}

/// Runs the program, asserts that it succeeds with nothing on standard error, and returns what it prints.
fn stdout_of(args: &[&str]) -> String {
    let output = silkmaw(args).output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""), "{args:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Runs the program, and parses each line that it prints as JSON.
fn json_lines_of(args: &[&str]) -> Vec<Value> {
    stdout_of(args).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Runs the program, asserts that it exits with status 2 and one line of error, and returns that line.
#[track_caller]
fn error_of(args: &[&str]) -> String {
    let output = silkmaw(args).output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len(), complaint.lines().count()), (Some(2), 0, 1), "{complaint}");
    complaint
}
