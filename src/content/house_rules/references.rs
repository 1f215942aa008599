//! Checks that each id in the rules names something.

use toml::{Table, Value};

use super::error::{HouseRulesError, unknown_name_message};

/// Checks that every id in the `whole` merged rules names something.
/// Bodies, voices, props, music, forms and named numbers must be ones that the `standard` rules use.
pub(super) fn check(whole: &Table, standard: &Table) -> Result<(), HouseRulesError> {
    // A misspelt key would otherwise be taken for a new entry that lacks everything.
    for path in [
        "bestiary",
        "features",
        "guardians",
        "hazards",
        "spoils.curses",
        "trades",
        "perks",
        "themes",
        "patron.prophecies",
        "spiders.chambers",
        "vows",
        "voyage.wares",
        "thread.powers",
        "spoils.curse_figures",
        "thread.figures",
    ] {
        let usual = keys(standard, path);
        for (key, _) in section(whole, path).filter(|(_, entry)| entry.get("name").is_none()) {
            require_known(&format!("{path}.{key}"), key, &usual)?;
        }
    }
    let used = |path: &str, key: &str| {
        Vec::from_iter(section(standard, path).flat_map(|(_, entry)| strings_in(entry.get(key))))
    };
    let known = [
        ("species", keys(whole, "bestiary")),
        ("attacks", keys(whole, "attacks")),
        ("theme", keys(whole, "themes")),
        ("body", used("bestiary", "body")),
        ("voice", used("bestiary", "voice")),
        ("hazard", keys(whole, "hazards")),
        ("blast", keys(whole, "hazards")),
        ("gas_blast", keys(whole, "hazards")),
        ("prop", used("features", "prop")),
        ("music", used("guardians", "music")),
        ("forms", used("thread.powers", "forms")),
    ];
    whole.iter().try_for_each(|(key, value)| check_within(key, value, &known))
}

/// Checks every key under `value` that `known` has a list of names for.
fn check_within(place: &str, value: &Value, known: &[(&str, Vec<&str>)]) -> Result<(), HouseRulesError> {
    for (number, row) in (1..).zip(value.as_array().into_iter().flatten()) {
        check_within(&format!("{place}, row {number}"), row, known)?;
    }
    for (key, inner) in value.as_table().into_iter().flatten() {
        let place = if place.contains(", row") { place.into() } else { format!("{place}.{key}") };
        for (_, names) in known.iter().filter(|(kind, _)| kind == key) {
            strings_in(Some(inner)).try_for_each(|name| require_known(&place, name, names))?;
        }
        check_within(&place, inner, known)?;
    }
    Ok(())
}

/// Fails, and suggests the nearest name, unless `name` is one of the `known`.
fn require_known(place: &str, name: &str, known: &[&str]) -> Result<(), HouseRulesError> {
    if known.contains(&name) {
        return Ok(());
    }
    Err(HouseRulesError::at(
        place,
        unknown_name_message(name, known.iter().copied()).unwrap_or(format!("`{name}` is unknown")),
    ))
}

/// The entries of the table at a dotted path.
fn section<'a>(rules: &'a Table, path: &str) -> impl Iterator<Item = (&'a String, &'a Value)> + use<'a> {
    path.split('.').try_fold(rules, |table, key| table.get(key)?.as_table()).into_iter().flatten()
}

/// The keys of the table at a dotted path.
fn keys<'a>(rules: &'a Table, path: &str) -> Vec<&'a str> {
    section(rules, path).map(|(key, _)| key.as_str()).collect()
}

/// Iterates over a string value, or over the strings in a list.
fn strings_in(value: Option<&Value>) -> impl Iterator<Item = &str> {
    value.into_iter().chain(value.and_then(Value::as_array).into_iter().flatten()).filter_map(Value::as_str)
}
