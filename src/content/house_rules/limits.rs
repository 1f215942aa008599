//! Checks each number in the rules against its limits.
//!
//! Dice may not roll above the limit, and a roll below it counts as the least.

use toml::{Table, Value};

use super::HouseRulesError;
use crate::rules::HitDice;

/// The most rows in any list.
const MAX_ROWS: usize = 100;
/// The most characters in a name or other short text.
const MAX_TEXT_CHARS: usize = 100;
/// The endings of the keys whose text may be five times as long as a name.
const PARAGRAPH_KEYS: [&str; 4] = [".codex", ".title", ".story", ".advice"];
/// The least and most value of a key that is not in `LIMITS`.
const DEFAULT_RANGE: (f64, f64) = (0.0, 10_000.0);

/// The least and most value of the keys with these endings. The first row that fits is used.
#[rustfmt::skip]
const LIMITS: &[(&[&str], f64, f64)] = &[
    (&["founders", "attacks", "most_caves"], 1.0, 12.0),
    (&["lair_larder", "nobles", "breeders_per_loot", "castle_people"], 1.0, 10.0),
    (&["starting_people", "elders.years", "ends_at", "winning_loot"], 1.0, 20.0),
    (&["expedition_at"], 3.0, 20.0),
    (&["starting_loot", "dragon_loot", "slaves", "summers_of_ore", "works.treasures"], 0.0, 10.0),
    (&["royal_larder", "turns_up", "con", "torch_minutes", "poison_rounds", "rounds_per_winded", "pulse_rounds", "every", "sisters_per_hd"], 1.0, 30.0),
    (&["year_limit", "by_year", "years_per_omen"], 1.0, 200.0),
    (&["starting_omens", "most_earned", "fangs_bonus"], 0.0, 20.0),
    (&["usual"], 0.1, 100.0),
    (&["hands", "most_hands"], 1.0, 9.0),
    (&["ages.relics", "flood_after"], 0.0, 3.0),
    (&["twist.warning", "twist.patience", "wave_interval", "bite_interval", "remade_cooldown"], 0.1, 10.0),
    (&["crowded_at", "brood", "brood_with_eyes", "extra_organs", "gems", "primordial.hoard"], 0.0, 24.0),
    (&["fight", "bandages", "blood", "heal", "vigour"], 0.0, 100.0),
    (&["work", "stirs", "lure", "patience", "watchful_patience", "settles", "springs.flood", "stun", "bleed_tiles", "bleed_seconds", "fuse"], 0.5, 60.0),
    (&["interval"], 5.0, 600.0),
    (&["cooldown"], 1.0, 600.0),
    (&["amount"], 0.0, 100.0),
    (&["mastery"], 1.0, 10.0),
    (&["spouts"], 1.0, 9.0),
    (&["cut"], 1.0, 100.0),
    (&["pocket_spacing", "bubble_feet"], 10.0, 1000.0),
    (&["most_hunting"], 0.0, 50.0),
    (&["primordial.rolls", "band", "wrecks.treasures", "survivors", "torches", "max_winded", "air_skins", "lungs"], 0.0, 10.0),
    (&["monsters.years", "count"], 1.0, 50.0),
    (&["vein_feet"], 20.0, 200.0),
    (&["depth_feet"], 1.0, 1000.0),
    (&["sea_floor_feet"], 0.0, 1000.0),
    (&["dies_at"], -1000.0, 0.0),
    (&["def", "attack_bonus"], -20.0, 100.0),
    (&["beast.hd", "explorer.hit_points", "crew.hit_points", "most_hd"], 1.0, 100.0),
    (&["hd", "experience.hit_points"], 0.0, 50.0),
    (&["aboard"], 3.0, 24.0),
    (&["explorer.radius"], 0.2, 0.9),
    (&["fighting.radius"], 0.2, 4.0),
    (&["explorer.mv", "throw_speed", "reel_speed", "crawl_feet_per_round", "swim_feet_per_round", "every_turns"], 1.0, 60.0),
    (&["mv", "speed", "current_feet_per_round"], 0.0, 60.0),
    (&["radius", "pocket_radius", "reach", "width", "throw_range", "torch_throw", "distance"], 0.5, 20.0),
    (&["lunge", "shove", "knock_back", "stand_off", "circling", "closes", "armour.dodge", "range", "recoil"], 0.0, 20.0),
    (&["seconds", "recovery", "warning", "wind_up", "reload", "sign_seconds", "cough_warning", "yolk_warning"], 0.1, 30.0),
    (&["halving_weight", "gold_per_face", "gold_per_pound"], 1.0, 10_000.0),
    (&["tow", "swim", "breath", "anchor_speed", "drowned_man", "oil_speed", "mucus_speed", "mire_speed", "undertow_speed", "waterlogged_speed"], 0.1, 10.0),
    (&["anchor_weight", "blood_price"], 0.0, 10.0),
    (&["second_life", "below"], 0.0, 1.0),
    (&["plus", "extra_health", "extra_breath"], -100.0, 100.0),
    (&["times"], 0.0, 10.0),
    (&["emigrants.most"], 0.0, 3.0),
    (&["levels"], 0.0, 1_000_000.0),
];

/// The least and most value allowed for a dotted key.
pub(super) fn allowed_range(key: &str) -> (f64, f64) {
    let fits = |end: &&str| key.strip_suffix(end).is_some_and(|start| start.ends_with('.'));
    LIMITS.iter().find(|(ends, ..)| ends.iter().any(fits)).map_or(DEFAULT_RANGE, |&(_, least, most)| (least, most))
}

/// Whether the key holds words for the player, which are kept as they were typed.
pub(super) fn is_prose(key: &str) -> bool {
    [".name", ".other_names", ".means"].iter().chain(&PARAGRAPH_KEYS).any(|end| key.ends_with(end))
}

/// Checks that every number, roll, list and text in the merged rules is within its limits.
pub(super) fn check(whole: &Table) -> Result<(), HouseRulesError> {
    whole.iter().try_for_each(|(key, value)| check_value(key, value))
}

/// Checks one value, and all that it contains, against its key's limits.
fn check_value(key: &str, value: &Value) -> Result<(), HouseRulesError> {
    let within = |low: f64, high: f64, written: &dyn std::fmt::Display| match allowed_range(key) {
        (least, most) if low >= least && high <= most => Ok(()),
        (least, most) => {
            Err(HouseRulesError::at(key, format!("{written} goes outside the limits of {least} to {most}")))
        }
    };
    match value {
        Value::Table(table) => {
            table.iter().try_for_each(|(inner, value)| check_value(&format!("{key}.{inner}"), value))
        }
        Value::Array(rows) if rows.len() > MAX_ROWS => {
            Err(HouseRulesError::at(key, format!("{} rows are over the limit of {MAX_ROWS}", rows.len())))
        }
        Value::Array(rows) => rows.iter().try_for_each(|row| check_value(key, row)),
        &Value::Integer(number) => within(number as f64, number as f64, &number),
        &Value::Float(number) => within(number, number, &number),
        Value::String(words) if is_prose(key) => {
            let most = MAX_TEXT_CHARS * if PARAGRAPH_KEYS.iter().any(|end| key.ends_with(end)) { 5 } else { 1 };
            let is_a_line = (1..=most).contains(&words.chars().count()) && !words.contains(char::is_control);
            is_a_line
                .then_some(())
                .ok_or_else(|| HouseRulesError::at(key, format!("must be one line of 1 to {most} characters")))
        }
        Value::String(_) if key.ends_with(".on") => Ok(()),
        // Any dice can be read as hit dice.
        Value::String(text) => text
            .parse()
            .map_or(Ok(()), |HitDice { dice, .. }| within(dice.min_total().into(), dice.max_total().into(), text)),
        Value::Boolean(_) | Value::Datetime(_) => Ok(()),
    }
}
