//! The colours of a season's sky and forest.

use bevy::prelude::*;

use crate::art::palette::Rgb;

pub(super) struct Weather {
    pub sky: [Rgb; 7],
    /// From the forest, and from the horizon. It keeps to the right, clear of the header.
    pub sun: Vec2,
    /// The three lines of woods, far to near, away from the sun.
    pub woods: [Rgb; 3],
    pub leaves: Option<[[Rgb; 5]; 2]>,
    pub litter: [Rgb; 3],
}
