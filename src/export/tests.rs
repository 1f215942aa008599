//! Tests that exported documents, maps and tabletop scenes agree with their worlds, and escape what a user typed.

use base64::prelude::{BASE64_STANDARD, Engine};
use bevy::prelude::*;
use serde_json::Value;

use super::*;
use crate::burrow::History;
use crate::burrow::lore::reigns;
use crate::content::house_rules::HouseRules;
use crate::rules::words::capitalised;

/// A seed full of markup and path characters, which exports must treat as plain text.
const HOSTILE_SEED: &str = "<b>*a*</b> [b](http://c) `d` | ../../e\n# f";

/// Decodes a PNG, and returns its width and height in pixels.
fn size_of_png(bytes: &[u8]) -> (u64, u64) {
    let picture = image::load_from_memory(bytes).unwrap();
    (picture.width().into(), picture.height().into())
}

#[test]
fn a_history_names_every_queen_and_keys_every_treasure_that_is_left_once() {
    let mut historian = HeadlessBurrow::with_map();
    for seed in (0..12).map(Seed::from) {
        let (text, annals) = (
            markdown_document(ExportSubject::Burrow, &WorldSpec::standard(seed.clone())),
            historian.play(&WorldSpec::standard(seed.clone())).resource::<History>(),
        );
        assert!(reigns(&annals.entries).iter().all(|reign| text.contains(&reign.name())));
        let (_, key) = text.split_once("## Key to the ruin").unwrap();
        for treasure in annals.treasures() {
            let is_left = crate::burrow::lore::departure_of(&annals.entries, treasure).is_none();
            assert_eq!(key.matches(&treasure.to_string()).count(), usize::from(is_left), "{treasure} of seed {seed}");
        }
        assert_eq!(text.contains("The Elder Age"), annals.elders().is_some());
        assert!(text.contains("Age of Monsters"));
        assert!(!text.contains('{'), "a blank was left in seed {seed}");
    }
}

#[test]
fn a_dungeon_tells_of_all_that_its_json_does() {
    for seed in (0..12).map(Seed::from) {
        let report = leviathan::LeviathanReport::new(
            &WorldSpec::standard(seed.clone()),
            HeadlessBurrow::without_map().bequest(&WorldSpec::standard(seed.clone())),
        );
        let (report, text) = (
            serde_json::to_value(report).unwrap(),
            markdown_document(ExportSubject::Leviathan, &WorldSpec::standard(seed.clone())),
        );
        let keys: Vec<&str> = text.split("\n### ").skip(1).collect();
        let all = |value: &Value| value.as_array().unwrap().clone();
        assert_eq!(keys.len(), all(&report["organs"]).len());
        for (key, organ) in keys.iter().zip(all(&report["organs"])) {
            assert_eq!(key.contains("\n#### "), !organ["wreck"].is_null());
            assert!(
                all(&organ["treasures"]).iter().all(|each| key.contains(&format!(" {} gold, ", each["gold"]))),
                "{key}"
            );
            assert!(
                all(&organ["creatures"]).iter().all(|band| key.contains(&format!("{} × ", band["count"]))),
                "{key}"
            );
        }
        for thing in [all(&report["relics"]), all(&report["emigrants"])].concat() {
            assert!(
                keys[thing["organ"].as_u64().unwrap() as usize].contains(&capitalised(thing["name"].as_str().unwrap())),
                "{thing}"
            );
        }
    }
}

#[test]
fn what_a_user_typed_stays_text() {
    let (seed, house) = (Seed::from(HOSTILE_SEED), HouseRules::parse("bestiary.ningen.name = '<i>|*x*'").unwrap());
    let shown = r"&lt;b&gt;\*a\*&lt;/b&gt; \[b\](http\://c) \`d\` \| ../../e \# f";
    for subject in [ExportSubject::Burrow, ExportSubject::Leviathan] {
        let text = markdown_document(subject, &WorldSpec::new(seed.clone(), house.rulebook.clone()));
        assert!(text.contains(shown) && !text.contains('<'), "{text}");
    }
    assert_eq!(Export::Tabletop.file_name(&seed), ("silkmaw-leviathan-b-a-b-b-http-c-d-e-f".into(), "uvtt"));
}

#[test]
fn a_tabletop_scene_is_walled_in_and_fits_its_picture() {
    let scene: Value = serde_json::from_slice(&Export::Tabletop.generate_file(&WorldSpec::standard(7))).unwrap();
    let [across, down, pixels] = ["/map_size/x", "/map_size/y", "/pixels_per_grid"]
        .map(|path| scene["resolution"].pointer(path).unwrap().as_u64().unwrap());
    assert_eq!(
        size_of_png(&BASE64_STANDARD.decode(scene["image"].as_str().unwrap()).unwrap()),
        (across * pixels, down * pixels)
    );

    let point = |value: &Value| Vec2::new(value["x"].as_f64().unwrap() as f32, value["y"].as_f64().unwrap() as f32);
    let walls: Vec<Vec<Vec2>> = scene["line_of_sight"]
        .as_array()
        .unwrap()
        .iter()
        .map(|wall| wall.as_array().unwrap().iter().map(point).collect())
        .collect();
    let sheet = Rect::new(0.0, 0.0, across as f32, down as f32);
    assert!(walls.iter().all(|wall| wall.first() == wall.last() && wall.iter().all(|&at| sheet.contains(at))));
    let is_on_the_floor = |at: Vec2| {
        let crosses = |leg: &&[Vec2]| {
            (leg[0].y > at.y) != (leg[1].y > at.y)
                && at.x < leg[0].x + (at.y - leg[0].y) / (leg[1].y - leg[0].y) * (leg[1].x - leg[0].x)
        };
        walls.iter().flat_map(|wall| wall.windows(2)).filter(crosses).count() % 2 == 1
    };
    for things in ["portals", "lights"].map(|key| scene[key].as_array().unwrap()) {
        assert!(things.len() >= 22 && things.iter().all(|thing| is_on_the_floor(point(&thing["position"]))));
    }
}

#[test]
fn a_ruins_map_is_the_whole_page() {
    let (width, height) =
        size_of_png(&Export::Map(ExportSubject::Burrow).generate_file(&WorldSpec::standard(HOSTILE_SEED)));
    assert!(width == 1920 && height > 1280);
}

/// Exports a seed's ruin, and parses from its key the numbers that each place leads to.
fn parse_key_exits(seed: &str) -> std::collections::BTreeMap<usize, Vec<usize>> {
    let text = markdown_document(ExportSubject::Burrow, &WorldSpec::standard(seed));
    let numbers =
        |words: &str| Vec::from_iter(words.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()));
    let entries = text.split_once("## Key to the ruin").unwrap().1.lines().filter_map(|line| {
        Some((*numbers(line).first()?, numbers(line.split_once("It leads to ")?.1.split('.').next()?)))
    });
    entries.collect()
}

#[test]
fn the_ruins_key_joins_the_places_that_the_map_joins() {
    for seed in ["13", "tuesday", "1", "2"] {
        let ways = parse_key_exits(seed);
        assert!(
            ways.len() > 8 && ways.iter().all(|(from, to)| to.iter().all(|to| ways[to].contains(from))),
            "{ways:?}"
        );
    }
    let text = markdown_document(ExportSubject::Burrow, &WorldSpec::standard("13"));
    let number_of = |name: &str| {
        let line = text.lines().find(|line| line.contains(name) && line.contains("It leads to")).unwrap();
        line.trim_start_matches('*').split('.').next().unwrap().parse::<usize>().unwrap()
    };
    let from_the_larder = &parse_key_exits("13")[&number_of("Royal Larder")];
    assert!(from_the_larder.contains(&number_of("’s Lair")) && !from_the_larder.contains(&number_of("Midden")));
}

#[test]
fn the_texts_pirates_eels_and_lampreys_are_in_some_beasts() {
    let keys =
        Vec::from_iter((40..60).map(|seed| markdown_document(ExportSubject::Leviathan, &WorldSpec::standard(seed))));
    for name in ["crazed pirate", "giant eel", "giant lamprey", "crazed sailor"] {
        assert!(keys.iter().any(|key| key.to_lowercase().contains(name)), "{name}");
    }
}

#[test]
fn a_dungeons_key_has_the_beasts_stat_line_the_travel_times_and_a_mimics_hit_points() {
    let key = markdown_document(ExportSubject::Leviathan, &WorldSpec::standard(48));
    for words in ["Move 9 (12 swimming), Save 13, Morale 20", "a large organ takes two exploration turns", "spared"] {
        assert!(key.contains(words), "{words}");
    }
    let mimics = Vec::from_iter(key.lines().filter(|line| line.contains("inside a mimic")));
    assert!(!mimics.is_empty() && mimics.iter().all(|line| line.contains("Hit points: ")));
}
