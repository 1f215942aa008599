//! Rewrites values as people type them into one form each, so that equal rules compare equal.

use toml::{Table, Value};

use super::limits;
use crate::rules::roll::DASHES;
use crate::rules::table::parse_faces;
use crate::rules::words::snake_case;
use crate::rules::{Chance, HitDice, Roll};

/// Normalizes a whole file. `standard` says which die a percentage is meant for.
pub(super) fn normalize(file: Table, standard: &Table) -> Table {
    normalize_table("", file, Some(standard))
}

/// Puts a table's keys in snake case, and normalizes its values.
fn normalize_table(path: &str, table: Table, standard: Option<&Table>) -> Table {
    let entries = table.into_iter().map(|(key, value)| {
        let key = snake_case(&key);
        let value = normalize_value(&format!("{path}.{key}"), value, standard.and_then(|table| table.get(&key)));
        (key, value)
    });
    entries.collect()
}

/// Normalizes one value of any type. Prose for the player is left as it was typed.
fn normalize_value(path: &str, value: Value, standard: Option<&Value>) -> Value {
    match value {
        Value::Table(table) => normalize_table(path, table, standard.and_then(Value::as_table)).into(),
        Value::Array(rows) => {
            let like = |index: usize| standard.and_then(|rows| rows.get(index).or(rows.get(0)));
            Value::Array(rows.into_iter().enumerate().map(|(at, row)| normalize_value(path, row, like(at))).collect())
        }
        Value::String(text) if limits::is_prose(path) => text.into(),
        Value::String(text) => normalize_text(path, text.trim(), standard),
        Value::Float(number) => normalize_number(number),
        other => other,
    }
}

/// Turns a whole number into an integer, which serves where a fraction is allowed too.
fn normalize_number(number: f64) -> Value {
    if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Float(number) }
}

/// Rewrites a string as a number, a boolean, faces, dice, a chance or an id, whichever it reads as.
fn normalize_text(path: &str, text: &str, standard: Option<&Value>) -> Value {
    if let Ok(number) = text.replace(DASHES, "-").parse() {
        normalize_number(number)
    } else if let Ok(flag) = text.to_lowercase().parse::<bool>() {
        flag.into()
    } else if let Some((low, high)) = parse_faces(text).filter(|_| path.ends_with(".on")) {
        if low == high { low.into() } else { format!("{low}-{high}").into() }
    } else if let Ok(roll) = text.parse::<Roll>() {
        let least = limits::allowed_range(path).0.ceil() as u32;
        // Dice that can never reach the least value are a mistake, which the limits will name.
        let floor = if roll.count > 0 && roll.max_total() >= least { roll.floor.max(least) } else { roll.floor };
        Roll { floor, ..roll }.to_string().into()
    } else if path.ends_with(".hd") {
        text.parse::<HitDice>().map_or(text.into(), |hit_dice| hit_dice.to_string().into())
    } else if let Ok(chance) = text.parse::<Chance>() {
        let usual = standard.and_then(Value::as_str).and_then(|usual| usual.parse::<Chance>().ok());
        let on_the_usual_die = usual.filter(|_| text.ends_with('%')).and_then(|usual| chance.on_die(usual.sides));
        on_the_usual_die.unwrap_or(chance).to_string().into()
    } else if text.contains(|letter: char| letter.is_ascii_digit()) {
        text.into()
    } else {
        snake_case(text).into()
    }
}
