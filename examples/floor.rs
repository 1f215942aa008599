//! An empty Bevy tilemap scene: what the game's download and frame rate are measured against.

#[path = "../src/game/bench/floor.rs"]
mod floor;

use bevy::prelude::*;

fn main() -> AppExit {
    let window = Window { canvas: Some("#game".into()), fit_canvas_to_parent: true, ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }), floor::plugin))
        .run()
}
