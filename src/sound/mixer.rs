//! Adds voices together, for the desktop's speakers and for WAV files. A browser has a mixer of its own.

use std::f32::consts::{FRAC_PI_4, TAU};

use super::{MixLevels, SAMPLE_RATE, Voice};

/// The most voices that play at once. Any more are dropped.
const MAX_VOICES: usize = 96;
/// The greatest amplitude that the limiter lets out, about -1 dB.
const LIMITER_CEILING: f32 = 0.89;

/// A voice in the mixer, with its playback position and stereo gains.
struct ActiveVoice {
    voice: Voice,
    /// The playback position, in samples of its clip. It is negative during the delay.
    at: f64,
    /// The left and right gains.
    sides: [f32; 2],
}

/// A software mixer that sums voices to stereo, through a low-pass filter and a limiter.
pub struct Mixer {
    /// Frames a second.
    rate: f32,
    playing: Vec<ActiveVoice>,
    pub levels: MixLevels,
    /// The levels in effect. They follow `levels` smoothly, since a sudden change would click.
    now: MixLevels,
    /// The state of the low-pass filter's two poles, for each ear.
    muffled: [[f32; 2]; 2],
    /// The limiter's current gain, up to 1.
    headroom: f32,
}

impl Mixer {
    /// Creates a silent mixer that puts out `rate` frames a second.
    pub fn new(rate: u32) -> Self {
        let levels = MixLevels { music: 0.0, effects: 0.0, cutoff: MixLevels::UNMUFFLED_CUTOFF };
        let playing = Vec::with_capacity(MAX_VOICES);
        Self { rate: rate as f32, playing, levels, now: levels, muffled: [[0.0; 2]; 2], headroom: 1.0 }
    }

    /// Switches to a device's sample rate, and drops the voices that came while it was being opened.
    pub fn reset(&mut self, rate: u32) {
        *self = Self { levels: self.levels, ..Self::new(rate) };
    }

    /// Starts a voice with equal-power panning, unless `MAX_VOICES` are already playing.
    pub fn play(&mut self, voice: Voice) {
        if self.playing.len() < MAX_VOICES {
            let (right, left) = ((voice.pan + 1.0) * FRAC_PI_4).sin_cos();
            let (at, sides) =
                (f64::from(-voice.delay * SAMPLE_RATE * voice.rate), [left, right].map(|side| side * voice.gain));
            self.playing.push(ActiveVoice { voice, at, sides });
        }
    }

    /// Mixes and returns the next left and right samples.
    pub fn next_frame(&mut self) -> [f32; 2] {
        let Self { levels, now, .. } = self;
        for (now, wanted) in
            [(&mut now.music, levels.music), (&mut now.effects, levels.effects), (&mut now.cutoff, levels.cutoff)]
        {
            // A time constant of 1/12 second.
            *now += (wanted - *now) * 12.0 / self.rate;
        }
        let mut frame = [0.0; 2];
        self.playing.retain_mut(|ActiveVoice { voice, at, sides }| {
            *at += f64::from(voice.rate * SAMPLE_RATE / self.rate);
            let Some(&[before, after]) = voice.clip.samples.get(*at as usize..*at as usize + 2) else { return false };
            if *at > 0.0 {
                let bus = if voice.is_music { now.music } else { now.effects };
                let sample = (before + (after - before) * at.fract() as f32) * bus;
                frame = [frame[0] + sample * sides[0], frame[1] + sample * sides[1]];
            }
            true
        });
        let openness = (TAU * now.cutoff / self.rate).min(1.0);
        for pole in &mut self.muffled {
            *pole = [0, 1].map(|ear| pole[ear] + (frame[ear] - pole[ear]) * openness);
            frame = *pole;
        }
        let loudest = frame[0].abs().max(frame[1].abs());
        // The limiter clamps at once, and recovers with a time constant of 1/4 second.
        self.headroom = (self.headroom + (1.0 - self.headroom) * 4.0 / self.rate)
            .min(LIMITER_CEILING / loudest.max(LIMITER_CEILING));
        frame.map(|sample| sample * self.headroom)
    }
}
