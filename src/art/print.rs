//! Composes paintings and text into a palette-indexed image, and encodes it as a PNG for export.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};
use bevy::prelude::*;

use super::Canvas;
use super::palette::{DITHER_PAIRS, INK, Rgb, all_colours, dither_index, to_bytes};
use crate::rules::geometry::{cells, cells_covering, centre_of, segment_distance};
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
    palette: PrintPalette,
    /// Whether new labels must avoid each square of [`RESERVED_CELL`] pixels.
    reserved: Grid<bool>,
}

/// The side of a square that can be reserved, in pixels.
const RESERVED_CELL: f32 = 4.0;
/// How many greys an image for a printer has.
const GREYS: u8 = 16;

/// The colours that a [`PrintImage`] can hold.
#[derive(Clone, Copy)]
enum PrintPalette {
    Game,
    Greys,
}

impl PrintPalette {
    fn colours(self) -> Vec<Rgb> {
        match self {
            Self::Game => all_colours().into_iter().collect(),
            Self::Greys => (0..GREYS).map(|grey| Rgb::splat(f32::from(grey) / f32::from(GREYS - 1))).collect(),
        }
    }

    /// The index of the colour nearest to `colour`.
    fn nearest(self, colour: Rgb) -> u8 {
        match self {
            Self::Game => DITHER_PAIRS[dither_index(colour)].0[0],
            Self::Greys => (colour.y * f32::from(GREYS - 1) + 0.5) as u8,
        }
    }

    /// The colour of the page, and of the plate behind a label.
    fn paper(self) -> Rgb {
        match self {
            Self::Game => INK,
            Self::Greys => Rgb::ONE,
        }
    }
}

impl PrintImage {
    /// Creates an image of `size` pixels in the game's colours, filled with the darkest.
    pub fn new(size: IVec2) -> Self {
        let pixels = Grid::filled(IRect::from_corners(IVec2::ZERO, size), PrintPalette::Game.nearest(INK));
        Self::from_pixels(pixels, PrintPalette::Game)
    }

    /// Creates an image of `size` pixels in greys, from the lightness of each pixel.
    pub fn in_greys(size: IVec2, lightness: impl Fn(IVec2) -> f32) -> Self {
        let grey = |at: IVec2| PrintPalette::Greys.nearest(Rgb::splat(lightness(at)));
        Self::from_pixels(Grid::from_fn(IRect::from_corners(IVec2::ZERO, size), grey), PrintPalette::Greys)
    }

    fn from_pixels(pixels: Grid<u8>, palette: PrintPalette) -> Self {
        Self { reserved: Grid::filled(reserved_cells(pixels.bounds().as_rect()), false), pixels, palette }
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
        Self::from_pixels(pixels, self.palette)
    }

    /// Copies in an image that has the same palette, with its top left at `corner`.
    pub fn paste_print(&mut self, other: &Self, corner: IVec2) {
        let area = IRect { min: corner, max: corner + other.size() };
        self.pixels.edit(area, |at, pixel| *pixel = *other.pixels.nearest(at - corner));
    }

    /// Draws a line with round ends, which is twice `half` pixels thick.
    pub fn draw_line(&mut self, from: Vec2, to: Vec2, half: f32, colour: Rgb) {
        let place = self.palette.nearest(colour);
        self.pixels.edit(cells_covering(Rect::from_corners(from, to).inflate(half)), |at, pixel| {
            if segment_distance(centre_of(at), from, to) < half {
                *pixel = place;
            }
        });
    }

    /// Draws one line of text, with its top left at `corner`.
    pub fn draw_text(&mut self, words: &str, corner: Vec2, style: PrintStyle) {
        let colours = self.palette.colours();
        for outline in style.layout_line(words).0.into_iter().filter_map(|glyph| style.font().outline_glyph(glyph)) {
            let min = (corner.round() + Vec2::new(outline.px_bounds().min.x, outline.px_bounds().min.y)).as_ivec2();
            outline.draw(|x, y, cover| {
                if let Some(pixel) = self.pixels.get_mut(min + UVec2::new(x, y).as_ivec2()) {
                    // The power of 0.75 thickens the letters' antialiased edges.
                    *pixel = self
                        .palette
                        .nearest(colours[usize::from(*pixel)].lerp(style.colour, cover.clamp(0.0, 1.0).powf(0.75)));
                }
            });
        }
    }

    /// Reserves an area, so that later labels avoid it.
    pub fn reserve_area(&mut self, area: Rect) {
        self.reserved.edit(reserved_cells(area), |_, is_reserved| *is_reserved = true);
    }

    /// Finds and reserves the free place nearest to `centre` for something of this `half` size.
    fn claim_area(&mut self, centre: Vec2, half: Vec2) -> Rect {
        let place = |aside: IVec2| {
            let centre = centre + aside.as_vec2() * half.y * 0.5;
            Rect::from_center_half_size(centre.min(self.size().as_vec2() - half).max(half), half)
        };
        let is_free = |area: &Rect| cells(reserved_cells(*area)).all(|cell| self.reserved.get(cell) != Some(&true));
        let area = NUDGES.iter().copied().map(place).find(is_free).unwrap_or(place(IVec2::ZERO));
        self.reserve_area(area);
        area
    }

    /// Draws text on a rounded plate, as near to `centre` as the reserved areas allow, and returns the plate's area.
    /// A label that is pushed far aside has a thin line back to `centre`.
    pub fn draw_label(&mut self, words: &str, centre: Vec2, style: PrintStyle) -> Rect {
        let padding = Vec2::new(0.25, 0.0) * style.size;
        let half = style.layout_line(words).1 / 2.0 + padding;
        let area = self.claim_area(centre, half);
        let (core, edge) = (area.inflate(-half.min_element()), centre.clamp(area.min, area.max));
        if edge.distance(centre) > 0.6 * style.size {
            self.draw_line(edge, centre, 0.8, style.colour);
        }
        self.draw_line(core.min, core.max, half.min_element(), self.palette.paper());
        self.draw_text(words, area.min + padding, style);
        area
    }

    /// Draws a letter on a black disc, as near to `centre` as the reserved areas allow.
    pub fn draw_badge(&mut self, letter: &str, centre: Vec2, style: PrintStyle) {
        let radius = 0.52 * style.size;
        let middle = self.claim_area(centre, Vec2::splat(radius)).center();
        if middle.distance(centre) > 4.0 * radius {
            self.draw_line(middle, centre, 0.9, Rgb::ZERO);
        }
        self.draw_line(middle, middle, radius, Rgb::ZERO);
        self.draw_text(letter, middle - style.layout_line(letter).1 * Vec2::new(0.5, 0.49), style);
    }

    /// Encodes the image as an indexed PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let (mut bytes, size) = (Vec::new(), self.size().as_uvec2());
        let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(
            self.palette
                .colours()
                .into_iter()
                .flat_map(|colour| to_bytes(colour, 1.0).into_iter().take(3))
                .collect::<Vec<u8>>(),
        );
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(self.pixels.cells()));
        written.expect("a sheet is never empty, and memory takes any write");
        bytes
    }
}

/// The steps by which a label may be moved aside, nearest first.
static NUDGES: LazyLock<Vec<IVec2>> = LazyLock::new(|| {
    let mut steps = Vec::from_iter(cells(IRect::new(-48, -48, 49, 49)));
    steps.sort_by_key(|step| step.length_squared());
    steps
});

/// The cells of [`PrintImage::reserved`] that an area of pixels touches.
fn reserved_cells(area: Rect) -> IRect {
    cells_covering(Rect { min: area.min / RESERVED_CELL, max: area.max / RESERVED_CELL })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_of_labels_spreads_out_and_keeps_off_what_is_reserved() {
        let (mut print, style) =
            (PrintImage::new(IVec2::splat(1400)), PrintStyle { size: 24.0, is_italic: false, colour: INK });
        let mut taken = vec![Rect::new(0.0, 690.0, 1400.0, 710.0)];
        print.reserve_area(taken[0]);
        for index in 0..24 {
            let label = print.draw_label("Queen Seleeva", Vec2::splat(700.0), style);
            assert!(taken.iter().all(|other| other.intersect(label).is_empty()), "label {index}");
            taken.push(label);
        }
    }
}
