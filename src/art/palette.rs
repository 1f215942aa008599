//! The game's 56 colours, in ramps from dark to light, and the table that dithers any colour into them.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy_color::{ColorToComponents, LinearRgba, Oklaba, Srgba};

/// An sRGB colour, with channels from 0 to 1.
pub type Rgb = Vec3;

/// Converts `0xRRGGBB` values to a colour ramp.
const fn ramp_from_hex<const N: usize>(hex: [u32; N]) -> [Rgb; N] {
    let mut colours = [Vec3::ZERO; N];
    let mut index = 0;
    while index < N {
        let [_, r, g, b] = hex[index].to_be_bytes();
        colours[index] = Vec3::new(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0);
        index += 1;
    }
    colours
}

/// Colour ramp from near black through purple to pink.
pub const DUSK: [Rgb; 9] =
    ramp_from_hex([0x07060d, 0x110c1c, 0x1c1429, 0x2a1d38, 0x3c2a4a, 0x55395c, 0x7a4f70, 0xa8647e, 0xd98f98]);
/// Colour ramp from dark brown through orange to cream.
pub const EARTH: [Rgb; 9] =
    ramp_from_hex([0x24141c, 0x3a1f24, 0x552d2b, 0x74402f, 0x9a5a36, 0xc47e42, 0xe8a855, 0xfbd584, 0xfff3c9]);
/// Colour ramp from dark wine through red to peach.
pub const FLESH: [Rgb; 8] =
    ramp_from_hex([0x1a0914, 0x2f0d1f, 0x4a1129, 0x6e1a34, 0x992a3f, 0xc4464b, 0xe8735f, 0xf7a583]);
/// Colour ramp from navy through teal to pale mint.
pub const WATER: [Rgb; 7] = ramp_from_hex([0x0d1526, 0x16243d, 0x213a57, 0x2f5a75, 0x448594, 0x6fbdb5, 0xb4ecd9]);
/// Colour ramp from dark green to pale lime.
pub const ACID: [Rgb; 7] = ramp_from_hex([0x0e2220, 0x173a2a, 0x255c31, 0x3f8a35, 0x76bd3a, 0xb9e84f, 0xeffc9a]);
/// Colour ramp from indigo to lavender.
pub const VOID: [Rgb; 5] = ramp_from_hex([0x2b1c5a, 0x472c8a, 0x7049bd, 0xa47ce6, 0xdcc0ff]);
/// Colour ramp from dark grey to ivory.
pub const BONE: [Rgb; 6] = ramp_from_hex([0x2b2730, 0x453c47, 0x6b5f63, 0x968880, 0xc4b5a0, 0xebe0c8]);
/// Colour ramp of olive greens.
pub const ROT: [Rgb; 3] = ramp_from_hex([0x33301f, 0x565229, 0x8a8a45]);
/// Colour ramp of two bright reds.
pub const DANGER: [Rgb; 2] = ramp_from_hex([0xa30f22, 0xee2b33]);

/// The darkest colour, used for outlines and shadows.
pub const INK: Rgb = DUSK[0];

/// Samples a ramp at `along`, from 0 to 1, interpolating between its colours.
#[inline]
pub fn ramp_lerp(ramp: &[Rgb], along: f32) -> Rgb {
    let position = along.clamp(0.0, 1.0) * (ramp.len() - 1) as f32;
    let step = (position as usize).min(ramp.len() - 2);
    ramp[step].lerp(ramp[step + 1], position - step as f32)
}

/// Samples a ramp at `along`, from 0 to 1, without interpolating.
#[inline]
pub fn ramp_step(ramp: &[Rgb], along: f32) -> Rgb {
    ramp[((along * ramp.len() as f32) as usize).min(ramp.len() - 1)]
}

/// Converts a colour and an alpha to RGBA bytes.
#[inline(always)]
pub fn to_bytes(colour: Rgb, alpha: f32) -> [u8; 4] {
    let byte = |channel: f32| (channel * 255.0 + 0.5) as u8;
    [byte(colour.x), byte(colour.y), byte(colour.z), byte(alpha)]
}

/// Every colour of the palette. A colour's position here is its palette index.
pub(super) fn all_colours() -> Vec<Rgb> {
    [&DUSK[..], &EARTH, &FLESH, &WATER, &ACID, &VOID, &BONE, &ROT, &DANGER].concat()
}

/// How many levels each channel is quantised to in the [`dither_table`].
pub const DITHER_LEVELS: u32 = 48;

/// Converts a colour to Oklab for measuring distances, with hue weighted above lightness.
fn to_perceptual(colour: impl Into<Oklaba>) -> Vec3 {
    let Oklaba { lightness, a, b, .. } = colour.into();
    Vec3::new(lightness, a * 1.5, b * 1.5)
}

/// The palette indices of two colours to dither between, and the share of pixels to give the second.
pub(super) type DitherPair = ([u8; 2], f32);

/// The dither pair for every quantised colour. Red varies fastest, then green, then blue.
pub(super) static DITHER_PAIRS: LazyLock<Vec<DitherPair>> = LazyLock::new(|| {
    let places: Vec<Vec3> = all_colours().into_iter().map(Srgba::from_vec3).map(to_perceptual).collect();
    // The inner loop runs twelve million times before the first frame, so it is written to need no calls.
    let nearest = |wanted: Vec3| {
        let mut best = (0, f32::MAX);
        for (index, place) in places.iter().enumerate() {
            let (x, y, z) = (place.x - wanted.x, place.y - wanted.y, place.z - wanted.z);
            let distance = x * x + y * y + z * z;
            if distance < best.1 {
                best = (index, distance);
            }
        }
        best.0
    };
    let light = Vec::from_iter(
        (0..DITHER_LEVELS).map(|level| Srgba::gamma_function(level as f32 / (DITHER_LEVELS - 1) as f32)),
    );
    let pair = |index: u32| {
        let [red, green, blue] =
            [1, DITHER_LEVELS, DITHER_LEVELS.pow(2)].map(|step| light[(index / step % DITHER_LEVELS) as usize]);
        let wanted = to_perceptual(LinearRgba::rgb(red, green, blue));
        let first = nearest(wanted);
        // The second colour is sought on the far side of the wanted one from the first.
        let second = nearest(wanted + (wanted - places[first]) * 1.5);
        let span = places[second] - places[first];
        let share = (wanted - places[first]).dot(span) / span.length_squared().max(1e-9);
        // Steepened, so that dithering keeps to a narrow band between two flat colours.
        ([first as u8, second as u8], ((share - 0.5) * 2.2 + 0.5).clamp(0.0, 1.0))
    };
    let mut pairs: Vec<DitherPair> = (0..DITHER_LEVELS.pow(3)).map(pair).collect();
    // A colour of the palette must come through untouched, though the table's levels miss it.
    for (place, colour) in (0..).zip(all_colours()) {
        pairs[dither_index(colour)] = ([place; 2], 0.0);
    }
    pairs
});

/// The dither pairs as RGBA texture data, `2 × DITHER_LEVELS` wide and `DITHER_LEVELS²` tall.
/// The first texel of each pair has the share as its alpha.
pub fn dither_table() -> Vec<u8> {
    let colours = all_colours();
    let texels = |&([first, second], share): &DitherPair| {
        [to_bytes(colours[usize::from(first)], share), to_bytes(colours[usize::from(second)], 1.0)]
    };
    DITHER_PAIRS.iter().flat_map(texels).flatten().collect()
}

/// A colour's index in [`DITHER_PAIRS`].
#[inline]
pub(super) fn dither_index(colour: Rgb) -> usize {
    (colour * (DITHER_LEVELS - 1) as f32 + 0.5).as_uvec3().dot(UVec3::new(1, DITHER_LEVELS, DITHER_LEVELS.pow(2)))
        as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lookup_holds_only_the_palette_and_keeps_each_of_its_colours() {
        let table = dither_table();
        let palette: Vec<[u8; 4]> = all_colours().into_iter().map(|colour| to_bytes(colour, 0.0)).collect();
        assert_eq!(palette.len(), 56);
        assert!(table.chunks(4).all(|texel| palette.contains(&[texel[0], texel[1], texel[2], 0])));
        for (colour, bytes) in all_colours().into_iter().zip(palette) {
            assert_eq!(table[dither_index(colour) * 8..][..4], bytes);
        }
    }
}
