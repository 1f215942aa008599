//! Works out what a rules file changes, and merges those changes into the standard rules.

use toml::{Table, Value};

/// The keys whose table is one choice among several, and so is replaced rather than merged.
const CHOICES: [&str; 2] = ["opens", "price"];

/// Extracts what `file` changes, given today's `standard` rules and those of `version_1`. All three are normalized.
///
/// A file that version 1 printed holds every default of its day. Those are not the author's choices, so they are
/// dropped. So are the keys that version 1 had and today's rules do not.
pub(super) fn extract_changes(mut file: Table, standard: &Table, version_1: &Table) -> Table {
    let names_its_version = file.remove("version").is_some();
    if !names_its_version && 2 * count_shared_keys(&file, version_1) > count_shared_keys(version_1, version_1) {
        file = difference(file, version_1);
    }
    difference(without_retired_keys(file, standard, version_1), standard)
}

/// How many of the values in `base` have a value of any kind in `file`.
fn count_shared_keys(file: &Table, base: &Table) -> usize {
    let shared = file.iter().filter_map(|(key, value)| Some((value, base.get(key)?)));
    shared.map(|pair| if let (Value::Table(a), Value::Table(b)) = pair { count_shared_keys(a, b) } else { 1 }).sum()
}

/// `file` without the values that `base` has too.
fn difference(file: Table, base: &Table) -> Table {
    let changed = file.into_iter().filter_map(|(key, value)| match (value, base.get(&key)) {
        (Value::Table(section), Some(Value::Table(base))) => {
            Some(difference(section, base)).filter(|section| !section.is_empty()).map(|section| (key, section.into()))
        }
        (value, usual) => (Some(&value) != usual).then_some((key, value)),
    });
    changed.collect()
}

/// Removes from `file` the keys that the `old` rules had and the `standard` ones do not.
fn without_retired_keys(file: Table, standard: &Table, old: &Table) -> Table {
    let kept = file.into_iter().filter_map(|(key, value)| match (value, standard.get(&key), old.get(&key)) {
        (_, None, Some(_)) => None,
        (Value::Table(section), Some(Value::Table(standard)), Some(Value::Table(old))) => {
            Some((key, without_retired_keys(section, standard, old).into()))
        }
        (value, ..) => Some((key, value)),
    });
    kept.collect()
}

/// Merges `changes` into `rules`, section by section. Anything else, a list too, is replaced.
pub(super) fn merge_into(rules: &mut Table, changes: &Table) {
    // A renamed creature goes by that name alone.
    if changes.contains_key("name") {
        rules.remove("other_names");
    }
    for (key, change) in changes {
        match (rules.get_mut(key), change) {
            (Some(Value::Table(section)), Value::Table(changes)) if !CHOICES.contains(&key.as_str()) => {
                merge_into(section, changes)
            }
            _ => _ = rules.insert(key.clone(), change.clone()),
        }
    }
}

/// The dotted key of each value in `changes`, in alphabetical order.
pub(super) fn dotted_keys(changes: &Table) -> Vec<String> {
    let keys = changes.iter().flat_map(|(key, value)| match value {
        Value::Table(section) => dotted_keys(section).into_iter().map(|inner| format!("{key}.{inner}")).collect(),
        _ => vec![key.clone()],
    });
    let mut keys: Vec<String> = keys.collect();
    keys.sort();
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(text: &str) -> Table {
        text.parse().unwrap()
    }

    #[test]
    fn a_choice_is_replaced_whole() {
        let mut rules = table("a = { opens = { work = 3 }, price = { gold = 9 }, patch = { radius = 2 } }");
        merge_into(&mut rules, &table("a = { opens = { cut = 5 }, price = { blood = 1 }, patch = { kind = 1 } }"));
        assert_eq!(
            rules,
            table("a = { opens = { cut = 5 }, price = { blood = 1 }, patch = { radius = 2, kind = 1 } }")
        );
    }

    #[test]
    fn a_whole_file_of_version_1_undoes_nothing_later_and_its_retired_keys_are_no_error() {
        let version_1 = table("a = { kept = 1, raised = 2, retired = 3, edited = 4, list = [1] }");
        let today = table("a = { kept = 1, raised = 20, edited = 4, list = [1, 2], added = 5 }");
        let counted = |file: &str| extract_changes(table(file), &today, &version_1);
        let whole = "a = { kept = 1, raised = 2, retired = 30, edited = 40, list = [1] }";
        assert_eq!(counted(whole), table("a.edited = 40"));
        assert_eq!(counted("a = { raised = 2, retired = 30 }"), table("a.raised = 2"));
        assert_eq!(counted(&format!("version = 2\n{whole}")), table("a = { raised = 2, edited = 40, list = [1] }"));
    }
}
