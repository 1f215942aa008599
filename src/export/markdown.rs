//! Writes a document as Markdown. Every word goes in as plain text, so no seed or house rule can be read as markup.

use super::document::{Block, Document, Line};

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

/// Writes one block. Layout and maps have no Markdown.
fn write_block(block: &Block) -> Option<String> {
    let text = |line: &Line| escape(&line.words());
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let lines: Vec<String> = match block {
        Block::Part(_) | Block::Map(_) => return None,
        Block::Heading { level, words, .. } => vec![format!("{} {}", "#".repeat(*level), escape(words))],
        Block::Paragraph(line) => vec![text(line)],
        Block::Italic(words) => vec![format!("*{}*", escape(words).trim())],
        Block::Labelled(lead, line) => vec![format!("**{}.** {}", escape(lead).trim(), text(line))],
        Block::List(items) => {
            items.iter().map(|(lead, line)| format!("- **{}:** {}", escape(lead).trim(), text(line))).collect()
        }
        Block::Table { head, rows } => {
            let head = [row(head.iter().map(|cell| escape(cell)).collect()), format!("|{}", "---|".repeat(head.len()))];
            head.into_iter().chain(rows.iter().map(|cells| row(cells.iter().map(text).collect()))).collect()
        }
        Block::Diagram(lines) => {
            vec![format!("```text\n{}\n```", Vec::from_iter(lines.iter().map(Line::words)).join("\n"))]
        }
    };
    (!lines.is_empty()).then(|| lines.join("\n") + "\n")
}

/// Writes a whole document.
pub(super) fn to_markdown(document: &Document) -> String {
    Vec::from_iter(document.blocks.iter().filter_map(write_block)).join("\n")
}
