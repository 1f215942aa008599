// `scripts/package` builds a second Windows program with this set, which opens no console beside the game.
#![cfg_attr(no_console, windows_subsystem = "windows")]

fn main() -> impl std::process::Termination {
    silkmaw::main()
}
