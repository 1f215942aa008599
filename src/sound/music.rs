//! The score. Every theme runs over the same bars and chords, so the music can change at any bar.

use crate::rules::assets::embedded;
use crate::rules::id::define_id;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

/// The score, parsed from `music.toml` on first use.
static SCORE: LazyLock<MusicScore> = LazyLock::new(|| embedded!("sound/music.toml"));

define_id! {
    /// The key of a theme in `music.toml`.
    MusicTheme
}

/// The contents of `music.toml`: the tempo, chords and form, and each theme's arrangement.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MusicScore {
    seconds_a_bar: f32,
    /// A digit for each bar: its chord, as a degree of the mode.
    chords: String,
    /// A letter for each bar: which of its phrases each part plays.
    form: String,
    themes: BTreeMap<MusicTheme, Arrangement>,
}

/// One theme's scale and instrument parts.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arrangement {
    /// The scale, in semitones above the tonic.
    mode: [i32; 7],
    parts: Vec<InstrumentPart>,
}

/// What one instrument plays in an arrangement.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct InstrumentPart {
    /// The name of the instrument's patch.
    plays: String,
    octave: i32,
    gain: f32,
    pan: f32,
    /// One-bar phrases of evenly spaced marks: a degree above the chord's root, or a dot for a rest.
    bars: Vec<String>,
}

/// One note of a bar: its instrument, time, pitch, gain and pan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MusicNote {
    pub instrument: &'static str,
    /// Seconds into its bar.
    pub at: f32,
    /// Semitones above the tonic, to which every instrument is tuned.
    pub semitones: i32,
    pub gain: f32,
    pub pan: f32,
}

/// The length of one bar of the music, in seconds.
pub fn seconds_per_bar() -> f32 {
    SCORE.seconds_a_bar
}

/// The `nth` letter or digit of `marks`, wrapping round at the end.
fn nth_mark(marks: &str, nth: usize) -> u8 {
    let marks: Vec<u8> = marks.bytes().filter(u8::is_ascii_alphanumeric).collect();
    marks[nth % marks.len()]
}

/// The notes that a theme plays in bar `number`. The score loops.
pub fn notes_in_bar(theme: MusicTheme, number: usize) -> Vec<MusicNote> {
    let arrangement = &SCORE.themes[&theme];
    let (root, phrase) = (i32::from(nth_mark(&SCORE.chords, number) - b'1'), nth_mark(&SCORE.form, number) - b'a');
    let in_the_mode = |degree: i32| arrangement.mode[degree as usize % 7] + 12 * (degree / 7);
    // A high chord is played an octave down, so that the tune stays in one place.
    let drop = if root > 3 { 12 } else { 0 };
    let mut notes = Vec::new();
    for part in &arrangement.parts {
        let steps: Vec<&str> = part.bars[usize::from(phrase) % part.bars.len()].split_whitespace().collect();
        for (step, mark) in steps.iter().enumerate() {
            let Ok(degree) = mark.parse::<i32>() else { continue };
            // Fifths are perfect in any mode.
            let pitch = if degree == 5 { in_the_mode(root) + 7 } else { in_the_mode(root + degree - 1) };
            notes.push(MusicNote {
                instrument: &part.plays,
                at: SCORE.seconds_a_bar * step as f32 / steps.len() as f32,
                semitones: pitch - drop + 12 * part.octave,
                // Every second step is played softer.
                gain: part.gain * if step % 2 == 0 { 1.0 } else { 0.78 },
                pan: part.pan,
            });
        }
    }
    notes
}
