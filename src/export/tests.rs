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
        let (_, key) = text.split_once("## The line of Queens").unwrap().0.split_once("## Key to the ruin").unwrap();
        for treasure in annals.treasures() {
            let is_left = crate::burrow::lore::departure_of(&annals.entries, treasure).is_none();
            let mentions = key.to_lowercase().matches(&treasure.to_string().to_lowercase()).count();
            assert_eq!(mentions, usize::from(is_left), "{treasure} of seed {seed}");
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
    let name = Export::new(ExportSubject::Leviathan, ExportFormat::Scene).file_name(&seed);
    assert_eq!(name, ("silkmaw-leviathan-b-a-b-b-http-c-d-e-f".into(), "uvtt"));
}

#[test]
fn a_page_stands_alone_and_each_link_leads_to_one_entry() {
    let house = HouseRules::parse("bestiary.ningen.name = '<script>x'").unwrap();
    for subject in [ExportSubject::Burrow, ExportSubject::Leviathan] {
        let spec = WorldSpec::new(HOSTILE_SEED.into(), house.rulebook.clone());
        let page = String::from_utf8(Export::new(subject, ExportFormat::Html).generate_file(&spec).unwrap()).unwrap();
        assert!(page.contains("&lt;b&gt;*a*&lt;/b&gt;") && !page.contains("<script") && !page.contains("url("));
        let values = |key: &str| Vec::from_iter(page.split(key).skip(1).map(|rest| rest.split('"').next().unwrap()));
        assert!(values(" src=\"").iter().all(|source| source.starts_with("data:image/png")));
        let (ids, links) = (values(" id=\""), values(" href=\""));
        assert!(links.iter().all(|link| ids.iter().filter(|id| format!("#{id}") == *link).count() == 1));
        assert!(ids.len() > 8 && ids.iter().all(|id| links.contains(&format!("#{id}").as_str())));
    }
}

#[test]
fn a_scene_is_walled_in_and_fits_its_picture() {
    let ink = ExportOptions { is_in_ink: true, grid: Some(20), ..default() };
    for (subject, options, doors) in [
        (ExportSubject::Leviathan, ExportOptions::default(), 22..100),
        (ExportSubject::Leviathan, ExportOptions { organ: Some(2), ..ink }, 3..8),
        (ExportSubject::Burrow, ink, 0..1),
    ] {
        let file = Export { subject, format: ExportFormat::Scene, options }.generate_file(&WorldSpec::standard(7));
        let scene: Value = serde_json::from_slice(&file.unwrap()).unwrap();
        assert!(doors.contains(&scene["portals"].as_array().unwrap().len()));
        assert_eq!(scene["resolution"]["pixels_per_grid"], options.grid.unwrap_or(54));
        check_scene(&scene);
    }
}

#[test]
fn an_organ_or_a_grid_that_cannot_be_is_refused() {
    let refusal = |options: ExportOptions| {
        let export = Export { subject: ExportSubject::Leviathan, format: ExportFormat::Scene, options };
        export.generate_file(&WorldSpec::standard(7)).unwrap_err()
    };
    for organ in [0, 99] {
        assert!(matches!(refusal(ExportOptions { organ: Some(organ), ..default() }), ExportError::NoSuchOrgan { .. }));
    }
    assert!(matches!(refusal(ExportOptions { grid: Some(300), ..default() }), ExportError::GridTooLarge { .. }));
}

/// Checks that a scene's picture fits its grid, its walls are closed, and each door has floor on both sides.
fn check_scene(scene: &Value) {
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
    assert!(scene["lights"].as_array().unwrap().iter().all(|light| is_on_the_floor(point(&light["position"]))));
    for door in scene["portals"].as_array().unwrap() {
        let (middle, ends) = (point(&door["position"]), [0, 1].map(|end| point(&door["bounds"][end])));
        let through = (ends[0] - ends[1]).perp().normalize() * 0.4;
        assert!(is_on_the_floor(middle + through) && is_on_the_floor(middle - through), "{door}");
    }
}

#[test]
fn a_ruins_map_is_the_whole_page() {
    let file = Export::new(ExportSubject::Burrow, ExportFormat::Map).generate_file(&WorldSpec::standard(HOSTILE_SEED));
    let (width, height) = size_of_png(&file.unwrap());
    assert!(width == 1920 && height > 1280);
}

#[test]
fn an_ink_map_is_grey_and_mostly_paper() {
    for subject in [ExportSubject::Burrow, ExportSubject::Leviathan] {
        let export =
            Export { subject, format: ExportFormat::Map, options: ExportOptions { is_in_ink: true, ..default() } };
        let picture =
            image::load_from_memory(&export.generate_file(&WorldSpec::standard(3)).unwrap()).unwrap().to_rgb8();
        assert!(picture.pixels().all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]));
        let share = picture.pixels().filter(|pixel| pixel[0] < 128).count() as f32 / picture.pixels().len() as f32;
        assert!((0.02..0.2).contains(&share), "{share}");
    }
}

#[test]
fn a_players_document_gives_nothing_away() {
    for (seed, subject) in (0..6).zip([ExportSubject::Burrow, ExportSubject::Leviathan].into_iter().cycle()) {
        let options = ExportOptions { is_for_players: true, ..default() };
        let file =
            Export { subject, format: ExportFormat::Markdown, options }.generate_file(&WorldSpec::standard(seed));
        let text = String::from_utf8(file.unwrap()).unwrap();
        for secret in ["Hit points", "It lies in", "True.", "False.", "Exits", "mimic", "curse"] {
            assert!(text.len() > 400 && !text.contains(secret), "{secret} in {text}");
        }
    }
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
    for words in [r"Def 0, AC 9 \[10\], MV 9 (12 swimming), SV 13, Mo 20", "Two turns to cross", "spared"] {
        assert!(key.contains(words), "{words}");
    }
    let mimics = Vec::from_iter(key.lines().filter(|line| line.contains("inside a mimic")));
    assert!(!mimics.is_empty() && mimics.iter().all(|line| line.contains("Hit points: ")));
}
