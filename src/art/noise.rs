//! Perlin and cellular noise for the painters, scaled by feature size in pixels.

use bevy::prelude::*;
use fastnoise_lite::{CellularDistanceFunction, CellularReturnType, FastNoiseLite, NoiseType};

use crate::rules::Dice;

/// Creates a noise generator of frequency 1, seeded from `dice`.
fn seeded_generator(dice: &mut Dice, kind: NoiseType) -> FastNoiseLite {
    let mut generator = FastNoiseLite::with_seed(dice.next_u64() as i32);
    generator.set_noise_type(Some(kind));
    generator.set_frequency(Some(1.0));
    generator
}

/// Smooth 2D Perlin noise, from about -1 to 1.
pub struct Noise {
    generator: FastNoiseLite,
    frequency: Vec2,
}

impl Noise {
    /// Creates noise whose features are about `width` by `height` pixels.
    pub fn new(dice: &mut Dice, width: f32, height: f32) -> Self {
        Self { generator: seeded_generator(dice, NoiseType::Perlin), frequency: Vec2::new(width, height).recip() }
    }

    /// Samples the noise at a point.
    #[inline]
    pub fn at(&self, point: Vec2) -> f32 {
        let point = point * self.frequency;
        // Turned a little, so that the lattice does not show.
        // The factor 1.7 stretches Perlin's narrow range to about -1 to 1.
        1.7 * self.generator.get_noise_2d(point.x + 0.37 * point.y, point.y - 0.21 * point.x + 0.43)
    }
}

/// Cellular (Voronoi) noise, for cobbles and cracks.
pub struct CellNoise {
    edges: FastNoiseLite,
    shades: FastNoiseLite,
    frequency: Vec2,
}

impl CellNoise {
    /// Creates noise whose cells are about `width` by `height` pixels.
    pub fn new(dice: &mut Dice, width: f32, height: f32) -> Self {
        let cellular = |mut dice: Dice, returning: CellularReturnType| {
            let mut generator = seeded_generator(&mut dice, NoiseType::Cellular);
            generator.set_cellular_distance_function(Some(CellularDistanceFunction::Euclidean));
            generator.set_cellular_return_type(Some(returning));
            generator
        };
        let same = Dice::new(dice.next_u64());
        Self {
            edges: cellular(same.clone(), CellularReturnType::Distance2Sub),
            shades: cellular(same, CellularReturnType::CellValue),
            frequency: Vec2::new(width, height).recip(),
        }
    }

    /// How far a point is from its cell's border: 0 on the border, and up to about 1 inside.
    #[inline]
    pub fn edge(&self, point: Vec2) -> f32 {
        let point = point * self.frequency;
        self.edges.get_noise_2d(point.x, point.y) + 1.0
    }

    /// A random value from -1 to 1 for the cell that holds a point.
    #[inline]
    pub fn shade(&self, point: Vec2) -> f32 {
        let point = point * self.frequency;
        self.shades.get_noise_2d(point.x, point.y)
    }
}
