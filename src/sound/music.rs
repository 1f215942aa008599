//! The score of Act I. Every theme runs over the same bars and chords, so the music can change with the season.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::rules::assets::embedded;

static SCORE: LazyLock<Score> = LazyLock::new(|| embedded!("sound/music.toml"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Spring,
    Summer,
    Fall,
    Winter,
    Queen,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Score {
    seconds_a_bar: f32,
    chords: String,
    form: String,
    themes: BTreeMap<Theme, Arrangement>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arrangement {
    mode: [i32; 7],
    parts: Vec<Part>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    plays: String,
    octave: i32,
    gain: f32,
    pan: f32,
    bars: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub instrument: &'static str,
    /// Seconds into its bar.
    pub at: f32,
    /// Above the tonic, to which every instrument is tuned.
    pub semitones: i32,
    pub gain: f32,
    pub pan: f32,
}

pub fn seconds_a_bar() -> f32 {
    SCORE.seconds_a_bar
}

fn nth_mark(marks: &str, nth: usize) -> u8 {
    let marks: Vec<u8> = marks.bytes().filter(u8::is_ascii_alphanumeric).collect();
    marks[nth % marks.len()]
}

/// The notes of one bar.
pub fn bar(theme: Theme, number: usize) -> Vec<Note> {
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
            notes.push(Note {
                instrument: &part.plays,
                at: SCORE.seconds_a_bar * step as f32 / steps.len() as f32,
                semitones: pitch - drop + 12 * part.octave,
                gain: part.gain * if step % 2 == 0 { 1.0 } else { 0.78 },
                pan: part.pan,
            });
        }
    }
    notes
}
