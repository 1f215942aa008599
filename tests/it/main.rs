//! Tests of the built program. They are one binary, since each would link Bevy afresh.

mod catalogue;
mod cli;
#[cfg(all(target_os = "linux", feature = "game"))]
mod desktop;
#[cfg(all(target_os = "linux", feature = "game"))]
mod window;

use std::process::Command;

/// The program with no display, run from a folder that has no assets in it.
fn silkmaw(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_silkmaw"));
    command.args(args).env_remove("DISPLAY").env_remove("CARGO_MANIFEST_DIR").current_dir(std::env::temp_dir());
    command
}

/// What a command prints, when it succeeds and has no complaint.
fn printed(args: &[&str]) -> String {
    let output = silkmaw(args).output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""), "{args:?}");
    String::from_utf8(output.stdout).unwrap()
}
