//! Composes paintings and text into a palette-indexed image, and encodes it as a PNG for export.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};
use bevy::prelude::*;

use super::Canvas;
use super::palette::{DITHER_PAIRS, INK, Rgb, all_colours, dither_index, to_bytes};
use crate::rules::geometry::{cells, cells_covering, centre_of};
use crate::rules::{Grid, Seed};

/// The bytes of the Libertinus Serif font files: roman, and then italic.
pub static FONT_FILES: [&[u8]; 2] = [
    include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Regular.otf")),
    include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Italic.otf")),
];

/// The parsed fonts: roman, and then italic.
static FONTS: LazyLock<[FontRef; 2]> =
    LazyLock::new(|| FONT_FILES.map(|face| FontRef::try_from_slice(face).expect("the face is a font")));

/// A seed's text, or the number that names the same world if the game's font lacks one of its letters.
pub fn printable_seed(seed: &Seed) -> String {
    let words = seed.to_string();
    let has_glyph = |letter: char| FONTS.iter().all(|font| font.glyph_id(letter).0 != 0);
    if words.chars().all(has_glyph) { words } else { seed.as_number().to_string() }
}

/// The size in pixels, slant and colour of text on a [`PrintImage`].
#[derive(Clone, Copy)]
pub struct PrintStyle {
    pub size: f32,
    pub is_italic: bool,
    pub colour: Rgb,
}

impl PrintStyle {
    /// The roman or the italic font, as the style asks.
    fn font(self) -> &'static FontRef<'static> {
        &FONTS[usize::from(self.is_italic)]
    }

    /// Lays out one line of text from the origin. Returns its glyphs and its size in pixels.
    fn layout_line(self, words: &str) -> (Vec<Glyph>, Vec2) {
        let (font, mut across) = (self.font().as_scaled(self.size), 0.0);
        let place = |letter: char| {
            let glyph = font.glyph_id(letter).with_scale_and_position(self.size, point(across, font.ascent().round()));
            across += font.h_advance(glyph.id);
            glyph
        };
        (words.chars().map(place).collect(), Vec2::new(across, font.height()))
    }
}

/// A palette-indexed image for export, onto which canvases, text and labels are drawn.
pub struct PrintImage {
    /// Each pixel's palette index.
    pixels: Grid<u8>,
    /// The areas that new labels must avoid.
    labels: Vec<Rect>,
}

impl PrintImage {
    /// Creates an image of `size` pixels, filled with the darkest colour.
    pub fn new(size: IVec2) -> Self {
        Self {
            pixels: Grid::filled(IRect::from_corners(IVec2::ZERO, size), nearest_palette_index(INK)),
            labels: Vec::new(),
        }
    }

    pub fn size(&self) -> IVec2 {
        self.pixels.bounds().size()
    }

    /// Draws a canvas, dithered as in the window and enlarged by `scale`, with its top left at `corner`.
    pub fn paste(&mut self, canvas: &Canvas, corner: IVec2, scale: i32) {
        let pairs = &*DITHER_PAIRS;
        for at in cells(canvas.bounds()).filter(|&at| canvas.is_opaque(at)) {
            let ([first, second], share) = pairs[dither_index(canvas.colour(at))];
            let mixed = at.x ^ at.y;
            // The pixel's rank in a 4×4 Bayer matrix, from 0 to 15.
            let rank = (mixed & 1) * 8 + (at.y & 1) * 4 + (mixed & 2) + ((at.y & 2) >> 1);
            let place = if share > (rank as f32 + 0.5) / 16.0 { second } else { first };
            let min = corner + (at - canvas.bounds().min) * scale;
            self.pixels.edit(IRect { min, max: min + scale }, |_, pixel| *pixel = place);
        }
    }

    /// A copy resized by nearest-neighbour sampling.
    pub fn resized(&self, size: IVec2) -> Self {
        let old = self.size();
        let pixels = Grid::from_fn(IRect::from_corners(IVec2::ZERO, size), |at| *self.pixels.nearest(at * old / size));
        Self { pixels, labels: Vec::new() }
    }

    /// Fills a rectangle with the palette colour nearest to `colour`.
    pub fn fill_rect(&mut self, area: Rect, colour: Rgb) {
        let place = nearest_palette_index(colour);
        self.pixels.edit(cells_covering(area), |_, pixel| *pixel = place);
    }

    /// Draws one line of text, with its top left at `corner`.
    pub fn draw_text(&mut self, words: &str, corner: Vec2, style: PrintStyle) {
        let colours = all_colours();
        for outline in style.layout_line(words).0.into_iter().filter_map(|glyph| style.font().outline_glyph(glyph)) {
            let min = (corner.round() + Vec2::new(outline.px_bounds().min.x, outline.px_bounds().min.y)).as_ivec2();
            outline.draw(|x, y, cover| {
                if let Some(pixel) = self.pixels.get_mut(min + UVec2::new(x, y).as_ivec2()) {
                    // The power of 0.75 thickens the letters' antialiased edges.
                    *pixel = nearest_palette_index(
                        colours[usize::from(*pixel)].lerp(style.colour, cover.clamp(0.0, 1.0).powf(0.75)),
                    );
                }
            });
        }
    }

    /// Reserves an area, so that later labels avoid it.
    pub fn reserve_area(&mut self, area: Rect) {
        self.labels.push(area);
    }

    /// Draws text on a dark rounded plate, as near to `centre` as earlier labels allow.
    pub fn draw_label(&mut self, words: &str, centre: Vec2, style: PrintStyle) {
        let padding = Vec2::new(0.42, 0.07) * style.size;
        let half = style.layout_line(words).1 / 2.0 + padding;
        let place = |aside: IVec2| {
            let centre = centre + aside.as_vec2() * Vec2::new(half.x * 0.3, half.y * 0.7);
            Rect::from_center_half_size(centre.min(self.size().as_vec2() - half).max(half), half)
        };
        let is_clear = |area: &Rect| self.labels.iter().all(|other| other.inflate(1.0).intersect(*area).is_empty());
        // Tries 9 steps to each side, and 24 up and down.
        let clear = cells(IRect::new(-9, -24, 10, 25)).map(place).filter(is_clear);
        let area = clear.min_by_key(|area| area.center().distance(centre) as u32).unwrap_or(place(IVec2::ZERO));
        let (core, ink) = (area.inflate(1.0 - half.y), nearest_palette_index(INK));
        self.pixels.edit(cells_covering(area), |at, pixel| {
            if centre_of(at).distance(centre_of(at).clamp(core.min, core.max)) < half.y - 1.0 {
                *pixel = ink;
            }
        });
        self.draw_text(words, area.min + padding, style);
        self.labels.push(area);
    }

    /// Encodes the image as an indexed PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let (mut bytes, size) = (Vec::new(), self.size().as_uvec2());
        let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(
            all_colours().into_iter().flat_map(|colour| to_bytes(colour, 1.0).into_iter().take(3)).collect::<Vec<u8>>(),
        );
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(self.pixels.cells()));
        written.expect("a sheet is never empty, and memory takes any write");
        bytes
    }
}

/// The index of the palette colour nearest to `colour`.
fn nearest_palette_index(colour: Rgb) -> u8 {
    DITHER_PAIRS[dither_index(colour)].0[0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_of_labels_spreads_out() {
        let (mut print, style) =
            (PrintImage::new(IVec2::splat(1400)), PrintStyle { size: 24.0, is_italic: false, colour: INK });
        (0..24).for_each(|_| print.draw_label("Queen Seleeva", Vec2::splat(700.0), style));
        for (index, label) in print.labels.iter().enumerate() {
            assert!(print.labels[..index].iter().all(|other| other.intersect(*label).is_empty()), "label {index}");
        }
    }
}
