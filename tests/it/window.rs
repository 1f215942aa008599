//! Tests the real game in a real window.

use std::collections::HashSet;

use crate::desktop::Desktop;
use crate::{silkmaw, stdout_of};

#[test]
fn from_the_title_through_both_acts_to_an_ending_and_again() {
    let mut desktop = Desktop::new();
    desktop.launch(&["--seed", "42"]);
    desktop.xdotool("sleep 1 key Return");
    desktop.wait_for_title("Year 1, Summer");
    desktop.xdotool("key space");
    desktop.repeat_until("Year 3", "key period sleep 0.5");
    desktop.xdotool("key End");
    desktop.wait_for_title("The Web was opened");

    // In this beast the Gills, and their wall, lie straight ahead. The mouse aims that way, and thrusts.
    desktop.xdotool("key Return");
    desktop.wait_for_title("At Sea");
    desktop.repeat_until("The Throat", "key Return sleep 0.5");
    desktop.xdotool("keydown w mousemove --polar 0 200 mousedown 1");
    desktop.wait_for_title("The Gills");
    desktop.wait_for_title("The Open Sea");
    desktop.wait_for_title("escaped");

    desktop.xdotool("keyup w mouseup 1 key Return");
    desktop.wait_for_title("What became of");
    assert_eq!(desktop.close(), "");
}

#[test]
fn a_signal_saves_the_world_before_the_game_ends() {
    let mut desktop = Desktop::new();
    desktop.launch(&["watch", "--seed", "42"]);
    desktop.xdotool("key space");
    for (signal, year) in [("TERM", "Year 2"), ("HUP", "Year 3")] {
        desktop.repeat_until(year, "key period sleep 0.5");
        assert!(desktop.signal(signal));
        desktop.launch(&[]);
        desktop.xdotool("sleep 1 key Return");
        // It is continued paused, so an earlier save would never get there.
        desktop.wait_for_title(year);
    }
}

#[test]
fn a_seed_can_be_pasted_and_with_no_downloads_folder_an_export_goes_in_the_home() {
    let mut desktop = Desktop::new();
    desktop.shell("printf 'King’s  Road' | xclip -selection clipboard >/dev/null 2>&1");
    desktop.launch(&[]);
    for key in ["Down", "Down", "Left", "Return", "ctrl+v", "Return", "b"] {
        desktop.xdotool(&format!("sleep 1 key --delay 600 {key}"));
    }
    desktop.wait_for_title("The Primordial Age");
    desktop.xdotool("key End");
    let export = desktop.home.path().join("silkmaw-burrow-king-s-road.md");
    for _ in (0..100).take_while(|_| !export.exists()) {
        desktop.xdotool("sleep 2 key 1");
    }
    assert_eq!(
        std::fs::read_to_string(export).unwrap(),
        stdout_of(&["burrow", "--seed", "king's road", "--format", "md"])
    );
}

#[test]
fn a_shot_of_each_act_is_a_picture_in_that_acts_colours() {
    let (desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let (lair_amber, acid_green) = ([0xe8, 0xa8, 0x55], [0x76, 0xbd, 0x3a]);
    for (scene, colour) in [("burrow", lair_amber), ("melee", acid_green), ("sea", [0xff, 0xf3, 0xc9])] {
        let file = folder.path().join(scene);
        let mut shot = silkmaw(&["shot", "--seed", "42", "--scene", scene, "--out", file.to_str().unwrap()]);
        assert!(shot.env("DISPLAY", &desktop.display).status().unwrap().success());
        let picture = image::load_from_memory(&std::fs::read(file).unwrap()).unwrap().into_rgb8();
        assert_eq!(picture.dimensions(), (1280, 720));
        assert!(picture.pixels().filter(|pixel| pixel.0 == colour).count() > 1000, "{scene}");
        assert!(picture.pixels().collect::<HashSet<_>>().len() > 40, "{scene}");
    }
}

#[test]
fn a_bare_shot_has_the_burrow_where_the_panels_were() {
    let (desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let file = folder.path().join("bare");
    let mut shot = silkmaw(&["shot", "--seed", "42", "--scene", "burrow", "--bare", "--out", file.to_str().unwrap()]);
    assert!(shot.env("DISPLAY", &desktop.display).status().unwrap().success());
    let picture = image::load_from_memory(&std::fs::read(file).unwrap()).unwrap().into_rgb8();
    let is_flat = |x: &u32| (0..picture.height()).map(|y| picture[(*x, y)]).collect::<HashSet<_>>().len() < 5;
    assert_eq!((0..picture.width()).find(is_flat), None);
}
