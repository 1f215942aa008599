//! The few kinds of noise that the painters use, by the size of their features.

use bevy::prelude::*;
use fastnoise_lite::{CellularDistanceFunction, CellularReturnType, FastNoiseLite, NoiseType};

use crate::rules::Dice;

fn generator(dice: &mut Dice, kind: NoiseType) -> FastNoiseLite {
    let mut generator = FastNoiseLite::with_seed(dice.key() as i32);
    generator.set_noise_type(Some(kind));
    generator.set_frequency(Some(1.0));
    generator
}

/// Smooth noise from about -1 to 1.
pub struct Noise {
    generator: FastNoiseLite,
    frequency: Vec2,
}

impl Noise {
    pub fn new(dice: &mut Dice, width: f32, height: f32) -> Self {
        Self { generator: generator(dice, NoiseType::Perlin), frequency: Vec2::new(width, height).recip() }
    }

    #[inline]
    pub fn at(&self, point: Vec2) -> f32 {
        let point = point * self.frequency;
        // Turned a little, so that the lattice does not show.
        1.7 * self.generator.get_noise_2d(point.x + 0.37 * point.y, point.y - 0.21 * point.x + 0.43)
    }
}

/// A crazy paving of cells.
pub struct Cells {
    edges: FastNoiseLite,
    shades: FastNoiseLite,
    frequency: Vec2,
}

impl Cells {
    pub fn new(dice: &mut Dice, width: f32, height: f32) -> Self {
        let cellular = |mut dice: Dice, returning: CellularReturnType| {
            let mut generator = generator(&mut dice, NoiseType::Cellular);
            generator.set_cellular_distance_function(Some(CellularDistanceFunction::Euclidean));
            generator.set_cellular_return_type(Some(returning));
            generator
        };
        let same = Dice::new(dice.key());
        Self {
            edges: cellular(same.clone(), CellularReturnType::Distance2Sub),
            shades: cellular(same, CellularReturnType::CellValue),
            frequency: Vec2::new(width, height).recip(),
        }
    }

    /// 0 on the crack between two cells, and up to about 1 inside one.
    #[inline]
    pub fn edge(&self, point: Vec2) -> f32 {
        let point = point * self.frequency;
        self.edges.get_noise_2d(point.x, point.y) + 1.0
    }

    /// From -1 to 1, the same all over a cell.
    #[inline]
    pub fn shade(&self, point: Vec2) -> f32 {
        let point = point * self.frequency;
        self.shades.get_noise_2d(point.x, point.y)
    }
}
