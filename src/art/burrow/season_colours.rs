//! The colours of a season's sky and forest.

use bevy::prelude::*;

use crate::art::palette::Rgb;

/// The colours of the sky and forest in one season, and the sun's position.
pub(super) struct SeasonColours {
    /// The sky's ramp, from overhead to the horizon.
    pub sky: [Rgb; 7],
    /// The sun's offset from the forest and the horizon, in pixels. It keeps to the right, clear of the header.
    pub sun: Vec2,
    /// The three lines of woods, far to near, away from the sun.
    pub woods: [Rgb; 3],
    /// A ramp for each of two kinds of tree, or `None` when they are bare.
    pub leaves: Option<[[Rgb; 5]; 2]>,
    /// The colours of the ground cover, and of what falls from the trees.
    pub litter: [Rgb; 3],
}
