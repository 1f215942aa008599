//! Writes a document as one HTML file, with its style and maps inside it. Every word goes in as plain text.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::document::{Block, Document, Layout, Line, MapFigure};

const STYLE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/print.css"));

/// Escapes text for an element or a quoted attribute.
fn escape(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn write_line(line: &Line) -> String {
    let spans = line.0.iter().map(|span| match &span.link {
        Some(number) => format!("<a href=\"#key-{}\">{}</a>", escape(number), escape(&span.words)),
        None => escape(&span.words),
    });
    spans.collect()
}

/// Writes a map as an embedded PNG, with a link laid over each of its numbers.
fn write_map(MapFigure { image, caption, links, width }: &MapFigure) -> String {
    let links = links.iter().map(|(number, area)| {
        let ([left, top], [across, down]) =
            [area.min, area.size()].map(|pixels| (100.0 * pixels / image.size().as_vec2()).to_array()).into();
        let (number, place) =
            (escape(number), format!("left:{left:.1}%;top:{top:.1}%;width:{across:.1}%;height:{down:.1}%"));
        format!("<a href=\"#key-{number}\" aria-label=\"Entry {number}\" style=\"{place}\"></a>")
    });
    format!(
        "<figure style=\"width:{width:.0}%\"><img alt=\"{}\" src=\"data:image/png;base64,{}\">{}</figure>",
        escape(caption),
        BASE64_STANDARD.encode(image.to_png()),
        String::from_iter(links)
    )
}

fn write_block(block: &Block) -> String {
    let labelled = |lead: &str, stop: char, line: &Line| format!("<b>{}{stop}</b> {}", escape(lead), write_line(line));
    match block {
        Block::Part(layout) => {
            let class = match layout {
                Layout::Wide => "wide",
                Layout::Columns => "columns",
                Layout::NewPage => "page",
                Layout::Entry => "entry",
            };
            format!("<section class=\"{class}\">")
        }
        Block::Heading { level, words, number } => {
            let id = number.as_ref().map(|number| format!(" id=\"key-{}\"", escape(number)));
            format!("<h{level}{}>{}</h{level}>", id.unwrap_or_default(), escape(words))
        }
        Block::Paragraph(line) => format!("<p>{}</p>", write_line(line)),
        Block::Italic(words) => format!("<p><i>{}</i></p>", escape(words)),
        Block::Labelled(lead, line) => format!("<p>{}</p>", labelled(lead, '.', line)),
        Block::List(items) => {
            let items = items.iter().map(|(lead, line)| format!("<li>{}</li>\n", labelled(lead, ':', line)));
            format!("<ul>\n{}</ul>", String::from_iter(items))
        }
        Block::Table { head, rows } => {
            let head = String::from_iter(head.iter().map(|cell| format!("<th>{}</th>", escape(cell))));
            let row =
                |cells: &Vec<Line>| String::from_iter(cells.iter().map(|it| format!("<td>{}</td>", write_line(it))));
            let rows = String::from_iter(rows.iter().map(|cells| format!("<tr>{}</tr>\n", row(cells))));
            format!("<table>\n<tr>{head}</tr>\n{rows}</table>")
        }
        Block::Diagram(lines) => format!("<pre>{}</pre>", Vec::from_iter(lines.iter().map(write_line)).join("\n")),
        Block::Map(figure) => write_map(figure),
    }
}

/// Writes a whole document.
pub(super) fn to_html(document: &Document) -> String {
    let parts = document.blocks.chunk_by(|_, next| !matches!(next, Block::Part(_)));
    let body = parts.map(|part| Vec::from_iter(part.iter().map(write_block)).join("\n") + "\n</section>\n");
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n{}</html>\n",
        escape(&document.title),
        String::from_iter(body)
    )
}
