//! A Markdown document. Every word goes in as plain text, so no seed or house rule can be read as markup.

use crate::content::Rulebook;

#[derive(Default)]
pub(super) struct Markdown(String);

fn plain(words: &str) -> String {
    let mut plain = String::new();
    for letter in words.chars() {
        match letter {
            '<' => plain += "&lt;",
            '>' => plain += "&gt;",
            '&' => plain += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' | '@' => plain.extend(['\\', letter]),
            _ if letter.is_control() => plain.push(' '),
            _ => plain.push(letter),
        }
    }
    // Some readers make a link of a bare address.
    plain.replace("://", "\\://").replace("www.", "www\\.")
}

impl Markdown {
    fn begin_a_block(&mut self) {
        if !self.0.is_empty() {
            self.0.push('\n');
        }
    }

    pub fn heading(&mut self, level: usize, words: &str) {
        self.begin_a_block();
        self.0 += &format!("{} {}\n", "#".repeat(level), plain(words));
    }

    pub fn paragraph(&mut self, words: &str) {
        self.begin_a_block();
        self.0 += &format!("{}\n", plain(words));
    }

    pub fn aside(&mut self, words: &str) {
        self.begin_a_block();
        self.0 += &format!("*{}*\n", plain(words).trim());
    }

    /// Says what house rules have changed, if anything.
    pub fn house_rules(&mut self, rulebook: &Rulebook) {
        if let Some(changes) = rulebook.changes_in_words() {
            self.entry("House rules", &format!("They change {changes}. The seed gives this world only under them."));
        }
    }

    /// A paragraph that opens in bold.
    pub fn entry(&mut self, lead: &str, words: &str) {
        self.begin_a_block();
        self.0 += &format!("**{}.** {}\n", plain(lead).trim(), plain(words));
    }

    /// Each item opens in bold.
    pub fn list(&mut self, items: impl IntoIterator<Item = (impl AsRef<str>, String)>) {
        self.begin_a_block();
        for (lead, words) in items {
            self.0 += &format!("- **{}:** {}\n", plain(lead.as_ref()).trim(), plain(&words));
        }
    }

    pub fn table<const N: usize>(&mut self, head: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
        self.begin_a_block();
        self.0 += &format!("| {} |\n|{}\n", head.join(" | "), "---|".repeat(N));
        for row in rows {
            self.0 += &format!("| {} |\n", row.map(|cell| plain(&cell)).join(" | "));
        }
    }

    /// For lines of our own, which hold nothing that a user typed.
    pub fn diagram(&mut self, lines: &[String]) {
        self.begin_a_block();
        self.0 += &format!("```text\n{}\n```\n", lines.join("\n"));
    }

    pub fn finish(self) -> String {
        self.0
    }
}
