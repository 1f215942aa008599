//! Turns a patch into samples.

use std::f32::consts::{PI, TAU};

use super::SAMPLE_RATE;
use super::patch::{Patch, PatchLayer, Waveform};
use crate::rules::Dice;

/// Seconds by which reverb lengthens a clip.
const REVERB_TAIL: f32 = 0.9;
/// The delays of the reverb's four comb filters, in seconds.
const REVERB_DELAYS: [f32; 4] = [0.0437, 0.0611, 0.0853, 0.1187];
/// Samples between updates of pitch, filter and loudness.
const BLOCK_SIZE: usize = 16;

impl Patch {
    /// Synthesises the sound's mono samples. `take` seeds its noise, and its small slips of pitch and time.
    pub fn render(&self, take: u32) -> Vec<f32> {
        let mut dice = Dice::new(take.into());
        let end = |layer: &PatchLayer| layer.at + layer.long + layer.again.0 as f32 * layer.again.1;
        let seconds =
            self.layers.iter().map(end).fold(0.0, f32::max) + if self.echo > 0.0 { REVERB_TAIL } else { 0.02 };
        let mut samples = vec![0.0; (seconds * SAMPLE_RATE) as usize];
        let slip = if self.is_tuned { 0.0 } else { 1.0 };
        for layer in &self.layers {
            for nth in 0..layer.again.0 {
                let at = layer.at + layer.again.1 * (nth as f32 + slip * dice.between(0.0, 0.3));
                // The pitch strays by up to 14% in a layer that repeats, and 4% in any other.
                let pitch = 1.0 + slip * dice.between(-1.0, 1.0) * if layer.again.0 > 1 { 0.14 } else { 0.04 };
                layer.render_into(&mut samples[(at * SAMPLE_RATE) as usize..], pitch, &mut dice);
            }
        }
        if self.echo > 0.0 {
            add_reverb(&mut samples, self.echo);
        }
        fade_and_normalise(&mut samples, self.peak);
        samples
    }
}

impl PatchLayer {
    /// Synthesises the layer once and adds it to `samples`, with its frequencies multiplied by `pitch`.
    fn render_into(&self, samples: &mut [f32], pitch: f32, dice: &mut Dice) {
        let length = ((self.long * SAMPLE_RATE) as usize).min(samples.len());
        let (mut phase, mut low, mut band, mut loudness) = (0.0_f32, 0.0, 0.0, 0.0);
        let glide = |from: f32, to: f32, part: f32| pitch * from * (to / from).powf(part);
        for (index, block) in samples[..length].chunks_mut(BLOCK_SIZE).enumerate() {
            let time = ((index + 1) * BLOCK_SIZE) as f32 / SAMPLE_RATE;
            let part = (time / self.long).min(1.0);
            let hz = glide(self.hz[0], self.hz[1], part) * (1.0 + self.wobble[1] * sine(time * self.wobble[0]));
            let fall = (self.long - time).max(0.0) / (self.long - self.rise);
            let envelope = if time < self.rise { sine(time / self.rise / 4.0).powi(2) } else { fall.powi(3).min(1.0) };
            let wanted = self.gain * envelope * (1.0 - self.tremble[1] * (0.5 + 0.5 * sine(time * self.tremble[0])));
            let swell = (wanted - loudness) / BLOCK_SIZE as f32;
            // A state-variable band-pass filter. The limit of 9 kHz keeps it clear of the Nyquist frequency.
            let filter =
                self.band.map(|[from, to, q]| ((PI * glide(from, to, part).min(9000.0) / SAMPLE_RATE).tan(), 1.0 / q));
            for sample in block {
                // Some partials are not whole multiples, but all come round together in ten turns.
                phase = (phase + hz / SAMPLE_RATE) % 10.0;
                let mut value = self.wave.sample(phase, hz, fall, dice);
                if let Some((g, damping)) = filter {
                    let high = (value - (damping + g) * band - low) / (1.0 + g * (damping + g));
                    let passed = g * high + band;
                    (band, low) = (g * high + passed, 2.0 * g * passed + low);
                    value = 2.0 * passed * damping.sqrt();
                }
                loudness += swell;
                *sample += value * loudness;
            }
        }
    }
}

impl Waveform {
    /// The wave's value at `phase`, in turns. `fresh` goes from 1 to 0 as the sound dies, and fades the upper partials.
    fn sample(self, phase: f32, hz: f32, fresh: f32, dice: &mut Dice) -> f32 {
        let fresh = fresh.min(1.0);
        match self {
            Self::Noise => dice.between(-1.0, 1.0),
            Self::Sine => sine(phase),
            Self::Reed => sine(phase) + 0.12 * sine(2.0 * phase) + 0.3 * sine(3.0 * phase) + 0.1 * sine(5.0 * phase),
            Self::Pluck => sine(phase + 0.3 * fresh.powi(5) * sine(phase)) + 0.25 * fresh.powi(3) * sine(3.0 * phase),
            Self::Bell => sine(phase + 0.22 * fresh.powi(3) * sine(3.5 * phase)) + 0.3 * fresh * sine(2.0 * phase),
            Self::Saw => {
                // Its edge is rounded over one sample, or it would whistle.
                let (part, step) = (phase.fract(), hz / SAMPLE_RATE);
                let rounding = (1.0 - part / step).max(0.0).powi(2) - (1.0 - (1.0 - part) / step).max(0.0).powi(2);
                2.0 * part - 1.0 + rounding
            }
        }
    }
}

/// The sine of an angle in turns.
fn sine(turns: f32) -> f32 {
    (TAU * turns).sin()
}

/// Adds reverb from four damped comb filters, at strength `wet`.
fn add_reverb(samples: &mut [f32], wet: f32) {
    let dry = samples.to_vec();
    for wall in REVERB_DELAYS {
        let (mut line, mut dulled) = (vec![0.0; (wall * SAMPLE_RATE) as usize], 0.0);
        // The feedback is set so that an echo falls to 2% over the tail.
        let (kept, length) = (0.02_f32.powf(wall / REVERB_TAIL), line.len());
        for (index, (sample, dry)) in samples.iter_mut().zip(&dry).enumerate() {
            // A one-pole low-pass filter dulls each echo.
            dulled += 0.45 * (line[index % length] - dulled);
            line[index % length] = dry + dulled * kept;
            *sample += dulled * wet / 2.0;
        }
    }
}

/// Removes any DC offset, fades the end to silence, and scales the samples to `peak`.
fn fade_and_normalise(samples: &mut [f32], peak: f32) {
    let (mut offset, length) = (0.0, samples.len());
    for (index, sample) in samples.iter_mut().enumerate() {
        // An 18 Hz high-pass filter, and then a fade over the last 20 ms.
        offset += (*sample - offset) * TAU * 18.0 / SAMPLE_RATE;
        *sample = (*sample - offset) * ((length - 1 - index) as f32 / (0.02 * SAMPLE_RATE)).min(1.0);
    }
    let loudest = samples.iter().fold(f32::EPSILON, |most, sample| most.max(sample.abs()));
    samples.iter_mut().for_each(|sample| *sample *= peak / loudest);
}
