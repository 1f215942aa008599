//! Adds a rules file's new rows to their lists, and fills in what its new entries leave out.

use toml::{Table, Value, toml};

use super::HouseRulesError;
use super::error::unknown_name_message;
use crate::content::relics::FORM_FAMILIES;
use crate::rules::HitDice;
use crate::rules::table::parse_faces;

/// By the most hit dice: the creature that a new one looks and fights like, and how many of it are met.
const MODELS: [(u32, &str, &str); 5] = [
    (0, "giant_isopod", "2d6"),
    (2, "crazed_sailor", "1d6"),
    (4, "merfolk_raider", "1d2"),
    (6, "crustacean", "1"),
    (u32::MAX, "giant_squid", "1"),
];

/// Completes the `whole` merged rules: appends the rows under `add`, and gives new entries their defaults.
pub(super) fn complete(whole: &mut Table, standard: &Table) -> Result<(), HouseRulesError> {
    if let Some(rows) = whole.remove("add") {
        let mut rules = Value::Table(std::mem::take(whole));
        append_rows("add", &mut rules, rows)?;
        *whole = rules.as_table().cloned().unwrap_or_default();
    }
    complete_creatures(whole, standard);
    complete_arms(whole, standard);
    for (_, feature) in new_entries(whole, standard, &["features"]) {
        let organs = standard["leviathan"]["organs"].clone();
        let usual = toml! {
            story = "Nobody who found it has said what it is."
            organs = organs
            prop = "chest"
            opens = { work = 4 }
            rewards = [{ gold = 100 }]
        };
        fill(feature, &usual);
    }
    // Each new power takes one form from the family that is next in turn, which keeps its other forms.
    for ((_, power), family) in new_entries(whole, standard, &["thread", "powers"]).zip(FORM_FAMILIES.iter().cycle()) {
        power.entry("forms").or_insert(Vec::from_iter(family.last().map(|form| form.key())).into());
    }
    Ok(())
}

/// Appends each list in `added` to the list that has the same key in `rules`.
fn append_rows(place: &str, rules: &mut Value, added: Value) -> Result<(), HouseRulesError> {
    match (rules, added) {
        (Value::Table(rules), Value::Table(added)) => added.into_iter().try_for_each(|(key, rows)| {
            let place = format!("{place}.{key}");
            let unknown = unknown_name_message(&key, rules.keys().map(String::as_str));
            let unknown = || HouseRulesError::at(&place, unknown.unwrap_or(format!("`{key}` is unknown")));
            append_rows(&place, rules.get_mut(&key).ok_or_else(unknown)?, rows)
        }),
        (Value::Array(list), Value::Array(rows)) => {
            rows.into_iter().for_each(|row| push_row(list, row));
            Ok(())
        }
        _ => Err(HouseRulesError::at(place, "only a list of rows can be added, and only to a list")),
    }
}

/// Appends a row to a list. In a table to roll on, a row that names no faces takes the next one.
fn push_row(list: &mut Vec<Value>, row: Value) {
    let last_face = list.last().and_then(|last| match last.get("on")? {
        Value::String(faces) => Some(parse_faces(faces)?.1.into()),
        face => face.as_integer(),
    });
    list.push(match last_face.filter(|_| row.get("on").is_none()) {
        Some(last) => toml! { on = (last.saturating_add(1)) result = row }.into(),
        None => row,
    });
}

/// The entries of the section at `path` that the standard rules lack, with their keys.
fn new_entries<'a>(
    whole: &'a mut Table,
    standard: &'a Table,
    path: &[&str],
) -> impl Iterator<Item = (&'a String, &'a mut Table)> + use<'a> {
    let usual = path.iter().try_fold(standard, |table, key| table.get(*key)?.as_table());
    let entries = path.iter().try_fold(whole, |table, key| table.get_mut(*key)?.as_table_mut()).into_iter().flatten();
    let new = entries.filter(move |(key, _)| usual.is_none_or(|usual| !usual.contains_key(*key)));
    new.filter_map(|(key, entry)| Some((key, entry.as_table_mut()?)))
}

/// Gives `entry` each key of `usual` that it lacks.
fn fill(entry: &mut Table, usual: &Table) {
    for (key, value) in usual {
        entry.entry(key).or_insert_with(|| value.clone());
    }
}

/// Models each new creature on a standard one. One that the rules put nowhere joins the monsters and the wanderers.
fn complete_creatures(whole: &mut Table, standard: &Table) {
    let (bestiary, mut encounters) = (&standard["bestiary"], Vec::new());
    for (key, creature) in new_entries(whole, standard, &["bestiary"]) {
        let hd = creature.get("hd").and_then(|hd| hd.clone().try_into::<HitDice>().ok());
        let hd = hd.map_or(1, |hd| hd.dice.max_total());
        let (_, by_size, count) = MODELS.into_iter().find(|(most, ..)| hd <= *most).unwrap_or(MODELS[0]);
        let mut lines = bestiary.as_table().into_iter().flat_map(Table::values);
        let model = lines.find(|line| line.get("body") == creature.get("body")).unwrap_or(&bestiary[by_size]);
        let (body, voice, sv) = (model["body"].clone(), model["voice"].clone(), hd.min(12) + 5);
        let usual = toml! {
            def = 2
            mv = 12
            sv = sv
            mo = 10
            body = body
            voice = voice
            codex = "No other ship has reported one. Watch the floor for where its blow will land."
        };
        fill(creature, &usual);
        creature.entry("fighting").or_insert_with(|| model["fighting"].clone());
        encounters.push(toml! { species = (key.as_str()) count = count });
    }
    encounters.retain(|row| !whole.values().any(|section| mentions(section, &row["species"])));
    for table in ["monsters", "wanderers"] {
        let list = whole.get_mut("leviathan").and_then(|rules| rules.get_mut(table)?.as_array_mut());
        list.into_iter().for_each(|list| encounters.iter().for_each(|row| push_row(list, row.clone().into())));
    }
}

/// Whether anything under `value` names this species.
fn mentions(value: &Value, species: &Value) -> bool {
    let inner = value.as_table().into_iter().flat_map(Table::values).chain(value.as_array().into_iter().flatten());
    value.get("species") == Some(species) || inner.into_iter().any(|value| mentions(value, species))
}

/// Gives each weapon the harpoon's figures where it has none, and each piece of armour an ordinary dodge.
fn complete_arms(whole: &mut Table, standard: &Table) {
    let harpoon = standard["play"]["harpoon"]["thrust"].as_table().cloned().unwrap_or_default();
    let rows = whole.get_mut("spoils").and_then(|spoils| spoils.get_mut("arms")?.as_array_mut());
    for arm in rows.into_iter().flatten() {
        for (part, usual) in [("weapon", &harpoon), ("armour", &toml! { dodge = 1 })] {
            arm.get_mut(part).and_then(Value::as_table_mut).into_iter().for_each(|part| fill(part, usual));
        }
    }
}
