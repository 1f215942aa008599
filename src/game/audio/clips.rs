//! Synthesises audio clips and caches them. None is made before the first frames are up.

use bevy::diagnostic::FrameCount;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::sound::{Clip, SAMPLE_RATE, patches};

/// How many variants of a short sound are synthesised.
const VARIANT_COUNT: usize = 3;
/// The length above which a sound has only one variant, and is varied only by its pitch.
const LONG_CLIP_SECONDS: f32 = 1.6;

/// The variants of one sound that have been synthesised, and how often and when it was played.
#[derive(Default)]
struct ClipVariants {
    clips: Vec<Clip>,
    played: usize,
    /// When it was last played, in seconds of real time.
    last: Option<f32>,
}

/// The audio clips that have been synthesised so far, by the name of their patch.
#[derive(Resource, Default)]
pub struct ClipCache {
    takes: HashMap<String, ClipVariants>,
    /// How many clips there are, which gives each its id.
    made: u32,
}

/// How many variants a sound should have, given those that it has.
fn variants_wanted(clips: &[Clip]) -> usize {
    if clips.first().is_some_and(|first| first.samples.len() as f32 > LONG_CLIP_SECONDS * SAMPLE_RATE) {
        1
    } else {
        VARIANT_COUNT
    }
}

impl ClipCache {
    /// Returns the `nth` variant of a sound, wrapping round, and synthesises one if it is missing.
    pub fn variant(&mut self, patch: &str, nth: usize) -> Clip {
        let clips = &mut self.takes.entry_ref(patch).or_default().clips;
        let nth = (nth % variants_wanted(clips)).min(clips.len());
        if nth == clips.len() {
            self.made += 1;
            clips.push(Clip { id: self.made, samples: patches()[patch].render(nth as u32).into() });
        }
        clips[nth].clone()
    }

    /// Returns a sound's next variant in turn, or none if it was last played less than `breather` seconds ago.
    pub fn next_variant(&mut self, patch: &str, now: f32, breather: f32) -> Option<Clip> {
        let takes = self.takes.entry_ref(patch).or_default();
        if takes.last.is_some_and(|last| now - last < breather) {
            return None;
        }
        (takes.last, takes.played) = (Some(now), takes.played + 1);
        let nth = takes.played - 1;
        Some(self.variant(patch, nth))
    }

    /// The first instrument (if `is_tuned`) or sound effect that has no clip yet.
    fn first_missing(&self, is_tuned: bool) -> Option<&'static str> {
        let is_made = |name: &str| self.takes.get(name).is_some_and(|takes| !takes.clips.is_empty());
        patches()
            .iter()
            .find(|(name, patch)| patch.is_tuned == is_tuned && !is_made(name))
            .map(|(name, _)| name.as_str())
    }

    /// The first sound effect that lacks a variant, and that variant's index.
    fn first_missing_variant(&self) -> Option<(&'static str, usize)> {
        let lacking = |(name, _): (&'static String, _)| {
            let clips = &self.takes.get(name)?.clips;
            (clips.len() < variants_wanted(clips)).then_some((name.as_str(), clips.len()))
        };
        patches().iter().filter(|(_, patch)| !patch.is_tuned).find_map(lacking)
    }

    /// Whether every instrument has been synthesised, so that music can start.
    pub fn are_instruments_ready(&self) -> bool {
        self.first_missing(true).is_none()
    }
}

/// Synthesises one missing clip a frame, the instruments first.
pub(super) fn presynthesise_clips(mut clips: ResMut<ClipCache>, frames: Res<FrameCount>, mut is_done: Local<bool>) {
    if frames.0 > 3 && !*is_done {
        let first = clips.first_missing(true).or_else(|| clips.first_missing(false)).map(|patch| (patch, 0));
        *is_done =
            first.or_else(|| clips.first_missing_variant()).map(|(patch, nth)| clips.variant(patch, nth)).is_none();
    }
}
