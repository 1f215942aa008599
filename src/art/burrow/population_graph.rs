//! Paints the timeline's graph: the population's curve, a band for each reign, and a strip of seasons.

use bevy::prelude::*;

use crate::art::palette::{DUSK, EARTH, FLESH, Rgb};
use crate::art::{Canvas, smoothstep};

/// The graph's size, in pixels.
const GRAPH_SIZE: Vec2 = Vec2::new(768.0, 44.0);

/// The graph's data for one step of the timeline.
#[derive(Clone, Copy)]
pub struct GraphColumn {
    pub population: usize,
    /// Which reign it fell in, counting from 0.
    pub reign: Option<usize>,
    /// The step's colour in the strip of seasons.
    pub colour: Rgb,
}

/// Paints the graph. `columns` holds the steps so far, out of `span` across the full width.
pub fn paint(columns: &[GraphColumn], span: u32) -> Canvas {
    let mut canvas = Canvas::new(IRect::from_corners(IVec2::ZERO, GRAPH_SIZE.as_ivec2()));
    // The scale runs to at least 6 spiders, so that a tiny population does not fill the height.
    let tallest = columns.iter().map(|column| column.population).fold(6, usize::max) as f32;
    let height = |step: usize| {
        columns.get(step).or(columns.last()).map_or(0.0, |column| column.population as f32 / tallest * 26.0)
    };
    canvas.fill_with(canvas.bounds().as_rect(), |point| {
        let step = point.x / GRAPH_SIZE.x * span as f32;
        let column = columns.get(step as usize);
        if point.y > GRAPH_SIZE.y - 4.0 {
            // The last 14% of each step is a gap.
            return (step.fract() < 0.86).then(|| column.map_or(DUSK[4], |column| column.colour));
        }
        let between = (step - 0.5).max(0.0);
        let top = GRAPH_SIZE.y
            - 6.0
            - height(between as usize).lerp(height(between as usize + 1), smoothstep(0.0, 1.0, between.fract()));
        let under = column?.reign.map_or(DUSK[4], |reign| [FLESH[3], EARTH[3]][reign % 2]);
        (point.y > top - 1.0 && point.y < GRAPH_SIZE.y - 5.0).then_some(if point.y < top + 0.8 {
            FLESH[6]
        } else {
            under
        })
    });
    canvas
}
