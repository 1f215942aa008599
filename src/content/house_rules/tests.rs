//! Tests that house rules are read as meant, that mistakes are named, and that no accepted file breaks either act.

use proptest::prelude::*;

use super::*;

use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::export::{ExportSubject, markdown_document};
use crate::rules::{Dice, Roll};

/// The error message for a rules file that must be refused.
fn parse_error(text: &str) -> String {
    HouseRules::parse(text).unwrap_err().to_string()
}

#[test]
fn an_empty_file_and_the_printed_one_change_nothing() {
    for text in ["", "# nothing\n", STANDARD_RULES_TOML] {
        assert_eq!(format!("{:?}", HouseRules::parse(text).unwrap().rulebook), format!("{:?}", Rulebook::standard()));
    }
}

#[test]
fn a_file_changes_only_what_it_holds() {
    let rulebook = HouseRules::parse("[bestiary.mimic]\nhd = 9\nfighting.reach = 7").unwrap().rulebook;
    let mimic = &rulebook.bestiary[&crate::content::creatures::CreatureId::MIMIC];
    assert_eq!((mimic.hd.dice.min_total(), mimic.fighting.reach, mimic.def, mimic.fighting.width), (9, 7.0, 4, 2.0));
}

#[test]
fn each_mistake_is_named_with_its_key_or_line() {
    let table = |rows: [&str; 2]| {
        format!("spiders.hunting = [{}]", rows.map(|on| format!("{{ on = '{on}', result = 'attack' }}")).join(","))
    };
    for (text, begins) in [
        ("[spiders]\nfounder = 4", "spiders.founder: `founder` is unknown; the nearest known name is `founders`"),
        ("[spider]", "spider: `spider` is unknown"),
        ("[bestiary.kraken]", "bestiary.kraken: "),
        ("spiders.fight = 'd0'", "spiders.fight: \"d0\" has a die with no sides"),
        ("spiders.fight = '999d6'", "spiders.fight: \"999d6\" is past the limit"),
        ("spiders.fight = '20d6'", "spiders.fight: 20d6 goes outside the limits of 0 to 100"),
        ("\n[spiders]\r\nfight = 2d6", "line 3: "),
        ("play.explorer.radius = nan", "play.explorer.radius: NaN goes outside"),
        ("bestiary.mimic.name = \"a\\nb\"", "bestiary.mimic.name: must be one line"),
        (&table(["1", "3-6"]), "spiders.hunting: there is a gap"),
        (&table(["1-3", "3-6"]), "spiders.hunting: the row on \"3-6\" overlaps"),
        ("leviathan.passages = []", "leviathan.passages: must join"),
        ("ages.disasters = [{ on = 1, result = 'primordial' }]", "ages.disasters: needs a row"),
        ("leviathan.monsters = [{ on = 1, result = { dead_version = '1d5' } }]", "leviathan.monsters: a dead_version"),
        (&"#".repeat(MAX_RULES_BYTES + 1), "it is over the limit"),
        ("a\0b", "it is not text"),
        (
            "[bestiary.mimic]\nname = “troll”",
            "line 2: the curly quote “ (U+201C) must be a straight \", in: name = “troll”",
        ),
        (
            "leviathan.wanderers = [{ on = 1, result = { species = 'ghost', count = 1 } }, { on = 2, result = { species = 'goast', count = 1 } }]",
            "leviathan.wanderers, row 2: `goast` is unknown; the nearest known name is `ghost`",
        ),
        (&table(["3-6", "7-12"]), "spiders.hunting: faces 3 to 12 could be 3d4 or 1d10+2"),
    ] {
        assert!(parse_error(text).starts_with(begins), "{}", parse_error(text));
    }
}

#[test]
fn no_error_is_longer_than_a_line() {
    let long = "x".repeat(100_000);
    for text in [
        format!("{long} = 1"),
        format!("a = {long}"),
        format!("spiders.fight = '{long}'"),
        format!("[bestiary.{long}]"),
    ] {
        assert!(
            parse_error(&text).chars().count() < 260 && !parse_error(&text).contains('\n'),
            "{}",
            parse_error(&text)
        );
    }
}

#[test]
fn each_way_that_a_referee_writes_a_rule_gives_the_same_rules() {
    for (typed, clean) in [
        ("leviathan.sentient = '25%'", ""),
        ("leviathan.sentient = '1-in-6'", "leviathan.sentient = '1 in 6'"),
        ("bestiary.giant_tapeworm = { hd = '4 + 1', def = '4' }", "bestiary.giant_tapeworm = { hd = '4+1', def = 4 }"),
        ("leviathan.good_air = ['Throat', 'Air Bladder']", "leviathan.good_air = ['throat', 'air_bladder']"),
        (include_str!("../../../assets/rules/released/1.toml"), ""),
    ] {
        let [typed, clean] = [typed, clean].map(|text| format!("{:?}", HouseRules::parse(text).unwrap().rulebook));
        assert!(typed == clean);
    }
}

#[test]
fn a_roll_below_a_keys_least_value_counts_as_that_value() {
    let rulebook = HouseRules::parse("spiders.fight = '1d6-1'\nplay.explorer.con = '1d6-3'").unwrap().rulebook;
    assert_eq!([rulebook.spiders.fight, rulebook.play.explorer.con].map(|roll| roll.roll_with(|_| 1)), [0, 1]);
}

#[test]
fn the_dungeon_key_follows_a_new_name_and_new_air() {
    let text = "bestiary.mimic.name = 'sea troll'\nleviathan = { good_air = ['throat', 'veins'], no_air = ['lungs'] }";
    let key = |rulebook: &Rulebook| {
        markdown_document(ExportSubject::Leviathan, &WorldSpec::new(48.into(), rulebook.clone())).to_lowercase()
    };
    let (standard, changed) = (key(Rulebook::standard()), key(&HouseRules::parse(text).unwrap().rulebook));
    assert!(standard.contains("mimic") && !changed.contains("mimic") && changed.contains("sea troll"));
    let holds_breath_in_a_vein = |key: &str| key.contains("crawled through on held breath");
    assert!(holds_breath_in_a_vein(&standard) && !holds_breath_in_a_vein(&changed));
}

/// Collects every value that is not a table or a list, with its dotted key.
fn collect_leaves<'a>(key: &str, value: &'a mut Value, found: &mut Vec<(String, &'a mut Value)>) {
    match value {
        Value::Table(table) => {
            table.iter_mut().for_each(|(inner, value)| collect_leaves(&format!("{key}.{inner}"), value, found))
        }
        Value::Array(rows) => rows.iter_mut().for_each(|row| collect_leaves(key, row, found)),
        leaf => found.push((key.into(), leaf)),
    }
}

/// Makes one random change: pushes a value to a limit, or gives it another row's, or drops or repeats a row.
fn mutate_rules(whole: &mut Value, dice: &mut Dice) {
    let chapters =
        Vec::from_iter(whole.as_table().unwrap().iter().filter(|(_, it)| it.is_table()).map(|(key, _)| key.clone()));
    let chapter = dice.pick(&chapters).as_str();
    let section = whole[chapter].as_table_mut().unwrap();
    let mut lists: Vec<_> =
        section.iter_mut().filter_map(|(_, value)| value.as_array_mut().filter(|rows| !rows.is_empty())).collect();
    if !lists.is_empty() && dice.d(6) == 1 {
        let rows = lists.swap_remove(dice.index(lists.len()));
        let row = rows.remove(if dice.d(2) == 1 { rows.len() - 1 } else { dice.index(rows.len()) });
        return rows.extend(vec![row; dice.index(3)]);
    }
    let mut found = Vec::new();
    collect_leaves(chapter, &mut whole[chapter], &mut found);
    let index = dice.index(found.len());
    let last = |key: &str| key.rsplit('.').next().unwrap().to_owned();
    let alike: Vec<Value> = found
        .iter()
        .filter(|(key, _)| last(key) == last(&found[index].0))
        .map(|(_, value)| (**value).clone())
        .collect();
    let (key, value) = &mut found[index];
    let (least, most) = limits::allowed_range(key);
    let extreme = *dice.pick(&[least, most]);
    **value = match &**value {
        Value::Integer(_) => Value::Integer(extreme.ceil() as i64),
        Value::Float(_) => Value::Float(extreme),
        Value::Boolean(flag) => Value::Boolean(!flag),
        Value::String(text) if text.contains(" in ") && !key.ends_with("means") => {
            (*dice.pick(&["0 in 1", "1 in 1"])).into()
        }
        Value::String(text) if text.parse::<Roll>().is_ok() => extreme.ceil().to_string().into(),
        _ => dice.pick(&alike).clone(),
    };
}

/// Makes a rulebook by many random changes, each of which was accepted.
fn extreme_rules(dice: &mut Dice) -> Rulebook {
    let mut rules = HouseRules::parse("").unwrap();
    for _ in 0..*dice.pick(&[10, 40, 150]) {
        let mut whole = Value::Table(rules.whole.clone());
        mutate_rules(&mut whole, dice);
        rules = HouseRules::from_changes(normalize::normalize(whole.as_table().unwrap().clone(), &STANDARD))
            .unwrap_or(rules);
    }
    rules.rulebook
}

/// Exports both acts and autoplays 90 seconds of a dive, under extreme rules made from the seed.
fn play_both_acts(seed: u64) {
    let spec = WorldSpec::new(seed.into(), extreme_rules(&mut Dice::new(seed)));
    for subject in [ExportSubject::Burrow, ExportSubject::Leviathan] {
        assert!(markdown_document(subject, &spec).starts_with("# "));
    }
    let mut app = bevy::app::App::new();
    app.add_plugins(crate::campaign::autoplay::plugin);
    let bequest = HeadlessBurrow::without_map().bequest(&spec);
    let tale = crate::campaign::autoplay::play_dive_for(90.0, app.world_mut(), &spec, bequest, Default::default());
    assert!(tale.ending.is_some() || tale.clock.seconds() >= 90.0);
}

proptest! {
    #![proptest_config(crate::testing::proptest_cases(24))]

    #[test]
    fn no_accepted_file_makes_either_act_panic_or_run_for_ever(seed: u64) {
        play_both_acts(seed);
    }
}

#[test]
#[ignore = "slow; run it after adding a rule or widening a limit"]
fn a_thousand_extreme_rulebooks() {
    for seed in 0..1000 {
        println!("{seed}");
        play_both_acts(seed);
    }
}

#[test]
fn a_stat_line_is_a_whole_monster_and_joins_the_tables_unless_it_is_placed() {
    let hag = "[bestiary.hag]\nname = 'hag'\nhd = '4'\ndamage = '1d8'\n";
    let rules = HouseRules::parse(hag).unwrap().rulebook;
    let (faces, row) = rules.leviathan.wanderers.rows().last().unwrap();
    assert_eq!((faces, row.species.0), (7..=7, "hag"));
    assert_eq!(rules.leviathan.monsters.die(), Roll::dice(1, 7));
    let placed = HouseRules::parse(&format!("{hag}[add.leviathan]\nsquatters = [{{ species = 'hag', count = 1 }}]"));
    let tables = placed.unwrap().rulebook.leviathan;
    assert_eq!([tables.wanderers.die(), tables.squatters.die()], [Roll::dice(1, 6), Roll::dice(1, 7)]);
}

#[test]
fn a_weapon_needs_only_its_damage_and_is_added_or_replaces_as_written() {
    let usual = Rulebook::standard().spoils.arms.len();
    for (list, count) in [("add.spoils.arms", usual + 1), ("spoils.arms", 1)] {
        let house =
            HouseRules::parse(&format!("[[{list}]]\nname = 'a fork'\nweapon = {{ damage = '1d8+1' }}")).unwrap();
        let arms = &house.rulebook.spoils.arms;
        assert_eq!((arms.len(), arms[count - 1].means.as_str()), (count, "1d8+1 damage to one foe within 10 ft"));
    }
}

#[test]
fn rows_can_be_added_only_to_a_list_that_exists() {
    assert!(parse_error("add.leviathan.monster = []").contains("monsters"));
    assert!(parse_error("add.spiders.founders = 2").contains("only a list"));
}

#[test]
fn each_example_survives_being_saved_and_printed() {
    for example in &EXAMPLES {
        let house = example.rules();
        for file in [house.to_minimal_toml().unwrap(), house.to_full_toml()] {
            assert_eq!(HouseRules::parse(&file).unwrap().whole, house.whole, "{}", example.title);
        }
    }
}

#[test]
fn what_the_homebrew_example_adds_turns_up_in_its_worlds() {
    let rules = EXAMPLES[2].rules().rulebook;
    let sorts = std::collections::BTreeSet::from_iter(rules.additions().into_iter().map(|added| added.sort));
    assert_eq!(sorts.len(), 8);
    let keys = String::from_iter((0..14).flat_map(|seed| {
        let spec = WorldSpec::new(seed.into(), rules.clone());
        let documents = [ExportSubject::Burrow, ExportSubject::Leviathan].map(|it| markdown_document(it, &spec));
        documents.map(|text| text.split_once("## Key").unwrap().1.to_lowercase())
    }));
    for name in ["bilge hag", "ambergris", "undertow", "bonded warehouse", "shell grotto"] {
        assert!(keys.contains(name), "{name}");
    }
}
