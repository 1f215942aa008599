//! A document as blocks of plain text, which `markdown` and `html` each write out in their own way.

use bevy::prelude::*;

use crate::art::print::PrintImage;
use crate::content::Rulebook;
use crate::rules::words::with_article;

/// A run of text, which may link to an entry of the key.
#[derive(Clone)]
pub(super) struct Span {
    pub words: String,
    /// The number in the key that it links to.
    pub link: Option<String>,
}

/// A line of text with links in it.
#[derive(Clone, Default)]
pub(super) struct Line(pub Vec<Span>);

impl Line {
    /// Makes words that link to the entry with this number.
    pub fn link(number: impl ToString, words: impl Into<String>) -> Self {
        Self(vec![Span { words: words.into(), link: Some(number.to_string()) }])
    }

    /// Its words, without its links.
    pub fn words(&self) -> String {
        self.0.iter().map(|span| span.words.as_str()).collect()
    }

    /// Joins lines, with `separator` between them.
    pub fn join(lines: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        lines.into_iter().reduce(|all, line| all + separator + line).unwrap_or_default()
    }
}

impl From<String> for Line {
    fn from(words: String) -> Self {
        Self(vec![Span { words, link: None }])
    }
}

impl From<&str> for Line {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl<T: Into<Line>> std::ops::Add<T> for Line {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

/// How a part of a document is laid out on paper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// Across the page.
    Wide,
    Columns,
    /// Across the page, and at the top of a new one.
    NewPage,
    /// Kept on one page, if it fits.
    Entry,
}

/// A drawn map, and where on it the key's numbers are.
pub(super) struct MapFigure {
    pub image: PrintImage,
    /// What it shows, for a reader who cannot see it.
    pub caption: String,
    /// Each number, with its area in pixels.
    pub links: Vec<(String, Rect)>,
    /// Its width on paper, in hundredths of the page's.
    pub width: f32,
}

pub(super) enum Block {
    /// Starts a part, which lasts until the next.
    Part(Layout),
    /// Level 1 is the title. An entry of the key has its number.
    Heading {
        level: usize,
        words: String,
        number: Option<String>,
    },
    Paragraph(Line),
    Italic(String),
    /// A paragraph that opens with a word or two in bold.
    Labelled(String, Line),
    /// Bullets, each with a label in bold.
    List(Vec<(String, Line)>),
    Table {
        head: Vec<String>,
        rows: Vec<Vec<Line>>,
    },
    /// Lines in a font of fixed width. They must hold nothing that a user typed.
    Diagram(Vec<Line>),
    Map(MapFigure),
}

#[cfg(test)]
impl Document {
    /// Each entry of the key: its number, and its bullets.
    pub fn entries(&self) -> Vec<(&str, &[(String, Line)])> {
        let entries = self.blocks.iter().enumerate().filter_map(|(index, block)| {
            let Block::Heading { number: Some(number), .. } = block else { return None };
            let mut after = self.blocks[index..].iter();
            after.find_map(|it| if let Block::List(items) = it { Some((number.as_str(), &items[..])) } else { None })
        });
        entries.collect()
    }
}

/// A document that is built block by block.
pub(super) struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Document {
    /// Starts a document with its title, and a line in italics under it.
    pub fn new(title: &str, subtitle: String) -> Self {
        let mut document = Self { title: title.into(), blocks: vec![Block::Part(Layout::Wide)] };
        document.heading(1, title);
        document.push(Block::Italic(subtitle));
        document
    }

    pub fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub fn part(&mut self, layout: Layout) {
        self.push(Block::Part(layout));
    }

    pub fn heading(&mut self, level: usize, words: &str) {
        self.push(Block::Heading { level, words: words.into(), number: None });
    }

    /// Appends the heading of the key's entry with this number, which links lead to.
    pub fn entry_heading(&mut self, level: usize, number: impl ToString, words: String) {
        self.push(Block::Heading { level, words, number: Some(number.to_string()) });
    }

    pub fn paragraph(&mut self, words: impl Into<Line>) {
        self.push(Block::Paragraph(words.into()));
    }

    pub fn labelled(&mut self, lead: &str, words: impl Into<Line>) {
        self.push(Block::Labelled(lead.into(), words.into()));
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = (impl Into<String>, impl Into<Line>)>) {
        self.push(Block::List(items.into_iter().map(|(lead, words)| (lead.into(), words.into())).collect()));
    }

    pub fn table<const N: usize>(&mut self, head: [&str; N], rows: impl IntoIterator<Item = [Line; N]>) {
        self.push(Block::Table {
            head: head.map(String::from).into(),
            rows: rows.into_iter().map(Vec::from).collect(),
        });
    }

    /// Appends a section on what house rules have changed and added, if anything.
    pub fn house_rules(&mut self, rulebook: &Rulebook) {
        let Some(changes) = rulebook.describe_changes() else { return };
        self.heading(2, "House rules");
        self.paragraph(format!("They change {changes}. The seed gives this world only under them."));
        for added in rulebook.additions() {
            self.labelled(&format!("{}, {}", added.name, with_article(added.sort)), added.words);
        }
    }
}
