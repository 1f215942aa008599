//! Builds a Markdown document. Every word goes in as plain text, so no seed or house rule can be read as markup.

use crate::content::Rulebook;

/// A Markdown document that is built block by block, escaping the text put into it.
#[derive(Default)]
pub(super) struct Markdown(String);

/// Escapes text so that none of it is read as Markdown, HTML or a link.
fn escape(words: &str) -> String {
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
    /// Adds the blank line that separates blocks, unless the document is empty.
    fn start_block(&mut self) {
        if !self.0.is_empty() {
            self.0.push('\n');
        }
    }

    /// Appends a heading, where `level` 1 is the title.
    pub fn heading(&mut self, level: usize, words: &str) {
        self.start_block();
        self.0 += &format!("{} {}\n", "#".repeat(level), escape(words));
    }

    /// Appends a plain paragraph.
    pub fn paragraph(&mut self, words: &str) {
        self.start_block();
        self.0 += &format!("{}\n", escape(words));
    }

    /// Appends a paragraph in italics.
    pub fn italic_paragraph(&mut self, words: &str) {
        self.start_block();
        self.0 += &format!("*{}*\n", escape(words).trim());
    }

    /// Appends a paragraph on what house rules have changed, if anything.
    pub fn house_rules(&mut self, rulebook: &Rulebook) {
        if let Some(changes) = rulebook.describe_changes() {
            self.labelled_paragraph(
                "House rules",
                &format!("They change {changes}. The seed gives this world only under them."),
            );
        }
    }

    /// Appends a paragraph that opens with `lead` in bold.
    pub fn labelled_paragraph(&mut self, lead: &str, words: &str) {
        self.start_block();
        self.0 += &format!("**{}.** {}\n", escape(lead).trim(), escape(words));
    }

    /// Appends a bulleted list of (label, text) items, with each label in bold.
    pub fn list(&mut self, items: impl IntoIterator<Item = (impl AsRef<str>, String)>) {
        self.start_block();
        for (lead, words) in items {
            self.0 += &format!("- **{}:** {}\n", escape(lead.as_ref()).trim(), escape(&words));
        }
    }

    /// Appends a table. The rows are escaped, but `head` is not.
    pub fn table<const N: usize>(&mut self, head: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
        self.start_block();
        self.0 += &format!("| {} |\n|{}\n", head.join(" | "), "---|".repeat(N));
        for row in rows {
            self.0 += &format!("| {} |\n", row.map(|cell| escape(&cell)).join(" | "));
        }
    }

    /// Appends a fenced text block, unescaped: only for lines that hold nothing that a user typed.
    pub fn code_block(&mut self, lines: &[String]) {
        self.start_block();
        self.0 += &format!("```text\n{}\n```\n", lines.join("\n"));
    }

    /// Returns the document's text.
    pub fn finish(self) -> String {
        self.0
    }
}
