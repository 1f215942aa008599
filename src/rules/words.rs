//! English for names and small numbers.

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "Ysolk, Vex and Thrissa".
pub fn list(names: &[String]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}

/// A small number as a word.
pub fn count(number: usize) -> String {
    let words = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen";
    words.split(' ').nth(number).map_or_else(|| number.to_string(), str::to_owned)
}

/// "one winter", "two sisters".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// "a wizard", "an ooze".
pub fn one(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}
