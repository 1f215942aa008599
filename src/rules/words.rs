//! English for names and small numbers, and shortening text for display.

/// Puts the first letter in upper case.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Joins names as an English list: "Ysolk, Vex and Thrissa".
pub fn join_with_and(names: &[String]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}

/// Spells out a number up to fifteen, with "no" for 0. Larger ones stay as digits.
pub fn number_word(number: usize) -> String {
    let words = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen";
    words.split(' ').nth(number).map_or_else(|| number.to_string(), str::to_owned)
}

/// Spells out an ordinal up to "tenth". Larger ones are in digits, as "11th" and "22nd".
pub fn ordinal_word(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    let mut words = "0th first second third fourth fifth sixth seventh eighth ninth tenth".split(' ');
    words.nth(number).map_or_else(|| format!("{number}{suffix}"), str::to_owned)
}

/// Spells out a number before a noun, in the plural if need be: "one winter", "two sisters".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", number_word(number), if number == 1 { "" } else { "s" })
}

/// Puts the indefinite article before a noun: "a wizard", "an ooze".
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// Truncates text to its first `most` characters, on one line, with an ellipsis if there were more.
pub fn truncate_end(text: &str, most: usize) -> String {
    let kept = text.chars().take(most).map(|letter| if letter.is_control() { ' ' } else { letter });
    kept.chain(text.chars().nth(most).map(|_| '…')).collect()
}

/// Shortens text to about `most` characters, on one line, with an ellipsis in place of the middle.
pub fn truncate_middle(text: &str, most: usize) -> String {
    match text.char_indices().nth_back(most / 2).filter(|_| text.chars().count() > most + 1) {
        Some((end, _)) => truncate_end(text, most / 2) + &truncate_end(&text[end..], most),
        None => truncate_end(text, most + 1),
    }
}

/// Replaces a creature's `old` name in some prose, and mends the article before it and its capitals in a title.
pub fn replace_name(prose: &str, old: &str, new: &str) -> String {
    let (mut renamed, mut done) = (String::new(), 0);
    for (start, _) in prose.to_ascii_lowercase().match_indices(&old.to_ascii_lowercase()) {
        let (before, found) = (&prose[done..start], &prose[start..start + old.len()]);
        let is_in_a_title = found != old || !prose.ends_with('.');
        let name =
            if is_in_a_title { new.split(' ').map(capitalised).collect::<Vec<_>>().join(" ") } else { new.into() };
        let word_before = before.trim_end().rsplit(' ').next().unwrap_or_default();
        renamed += &match word_before {
            "a" | "an" => before[..before.len() - word_before.len() - 1].to_owned() + &with_article(&name),
            "A" | "An" => {
                before[..before.len() - word_before.len() - 1].to_owned() + &capitalised(&with_article(&name))
            }
            _ => before.to_owned() + &name,
        };
        done = start + old.len();
    }
    renamed + &prose[done..]
}

/// Converts a name to snake case: "Giant Squid" and "giant-squid" become "giant_squid".
pub fn snake_case(name: &str) -> String {
    name.to_lowercase().replace(super::roll::DASHES, " ").split_whitespace().collect::<Vec<_>>().join("_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_name_takes_its_own_article_and_a_titles_capitals() {
        assert_eq!(replace_name("Eaten by a Mimic", "mimic", "old mimic"), "Eaten by an Old Mimic");
        assert_eq!(replace_name("A mimic licks the mimic.", "mimic", "eel"), "An eel licks the eel.");
        assert_eq!(replace_name("The Ningen weeps.", "Ningen", "pale one"), "The pale one weeps.");
    }

    #[test]
    fn long_text_loses_its_end_or_its_middle() {
        assert_eq!(
            [truncate_end("a\nbcdéf", 4), truncate_middle("abcdéfghij", 4), truncate_middle("abcd", 4)],
            ["a bc…", "ab…hij", "abcd"]
        );
    }
}
