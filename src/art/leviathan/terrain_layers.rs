//! The types that terrain painting produces: a site's two image layers, and its height map.

use crate::art::Canvas;
use crate::rules::Grid;

/// A site's painted floor and walls, as the two images that the lighting shader combines.
pub struct TerrainLayers {
    /// The terrain with only its fixed lights baked in, as it looks with no torch.
    pub lit: Canvas,
    /// The colour that torchlight adds. Its alpha, where that is not full, is the phase of a ripple.
    pub surface: Canvas,
}

/// Each pixel's height: below 0 on the floor, up to 1 on the ribbed wall face, and above 1 in cut muscle.
pub(super) type HeightMap = Grid<f32>;
