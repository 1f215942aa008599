//! Spreads slow painting over frames, within the [`FrameBudget`].

use std::pin::Pin;

use bevy::platform::cell::SyncCell;
use bevy::tasks::futures_lite::future::{block_on, poll_once};

use super::FrameBudget;
use crate::art::{Canvas, Detail};

/// A painter that yields often, and is run a little in each frame.
pub struct PaintJob<T>(SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>);

impl<T> PaintJob<T> {
    pub fn new(painter: impl Future<Output = T> + Send + 'static) -> Self {
        Self(SyncCell::new(Box::pin(painter)))
    }

    /// Paints until the frame's budget is spent, and returns the result if that finishes it.
    pub fn advance(&mut self, budget: &FrameBudget) -> Option<T> {
        let mut has_time = budget.start_timer();
        std::iter::from_fn(|| has_time().then(|| block_on(poll_once(self.0.get())))).flatten().next()
    }

    /// Paints all that is left, however long it takes.
    pub fn finish(self) -> T {
        block_on(SyncCell::to_inner(self.0))
    }
}

/// A large picture that can be shown at once as a draft, and is finished over the next frames.
pub struct ProgressiveCanvas {
    pub canvas: Canvas,
    job: Option<PaintJob<Canvas>>,
}

impl ProgressiveCanvas {
    /// Paints the draft, and starts on the finished picture. With an unlimited budget, it paints only that.
    pub fn new<F: Future<Output = Canvas> + Send + 'static>(budget: &FrameBudget, paint: impl Fn(Detail) -> F) -> Self {
        let job = |detail: Detail| PaintJob::new(paint(detail));
        if budget.is_unlimited() {
            Self { canvas: job(Detail::Full).finish(), job: None }
        } else {
            Self { canvas: job(Detail::Draft).finish(), job: Some(job(Detail::Full)) }
        }
    }

    pub fn is_finished(&self) -> bool {
        self.job.is_none()
    }

    /// Spends the frame's budget on the finished picture, and returns whether that has just replaced the draft.
    pub fn refine(&mut self, budget: &FrameBudget) -> bool {
        let Some(canvas) = self.job.as_mut().and_then(|job| job.advance(budget)) else { return false };
        *self = Self { canvas, job: None };
        true
    }
}
