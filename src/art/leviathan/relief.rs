//! A site's painted terrain, and the heights that it is lit by.

use crate::art::Canvas;
use crate::rules::Grid;

pub struct Terrain {
    /// As it looks with no torch.
    pub lit: Canvas,
    /// What a torch has to light. Its alpha, where that is not full, is the phase of a ripple.
    pub surface: Canvas,
}

/// Where each pixel is: below 0 on the floor, up to 1 on the ribbed face, and beyond that in cut muscle.
pub(super) type Relief = Grid<f32>;
