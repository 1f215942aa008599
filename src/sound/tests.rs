//! Tests the patches, the score and the mixer.

use super::mixer::Mixer;
use super::music::{self, MusicTheme};
use super::*;

/// Every music theme: those of Act I, the chase, and each guardian's.
fn themes() -> Vec<MusicTheme> {
    let guardians = crate::content::Rulebook::standard().guardians.values().map(|guardian| guardian.music.as_str());
    ["spring", "summer", "fall", "winter", "queen", "chase"].into_iter().chain(guardians).map(MusicTheme).collect()
}

#[test]
fn every_patch_begins_and_ends_in_silence_and_no_two_takes_are_alike() {
    for (name, patch) in patches() {
        let samples = patch.render(0);
        let peak = samples.iter().fold(0.0_f32, |most, sample| most.max(sample.abs()));
        let mean = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(samples.iter().all(|sample| sample.is_finite()) && (0.05..0.9).contains(&peak), "{name}: {peak}");
        assert!(samples[0].abs() < 0.01 && samples[samples.len() - 1] == 0.0 && mean.abs() < 0.002, "{name}");
        assert!(patch.is_tuned || patch.render(1) != samples, "{name}");
    }
}

#[test]
fn no_four_bars_of_a_theme_come_twice_in_two_minutes_and_no_two_themes_share_a_bar() {
    let bars = (120.0 / music::seconds_per_bar()).ceil() as usize;
    for theme in themes() {
        let piece: Vec<_> = (0..bars).map(|number| music::notes_in_bar(theme, number)).collect();
        for (start, passage) in piece.windows(4).enumerate() {
            assert!(piece.windows(4).skip(start + 1).all(|later| later != passage), "{theme:?}, bar {start}");
        }
        assert!(piece.iter().flatten().all(|note| patches()[note.instrument].is_tuned));
        for other in themes().into_iter().filter(|other| *other != theme) {
            assert!((0..bars).all(|number| music::notes_in_bar(other, number) != piece[number]));
        }
    }
}

/// A voice that plays the named patch at `pan`, after a short delay.
fn test_voice(name: &str, pan: f32) -> Voice {
    let clip = Clip { id: 0, samples: patches()[name].render(0).into() };
    Voice { clip, delay: 0.3, gain: 1.0, pan, rate: 1.0, is_music: false }
}

/// Mixes two seconds of `voices`, asserts that nothing clips, and returns each ear's sum of squares.
fn mixed_energy(voices: Vec<Voice>, cutoff: f32) -> [f32; 2] {
    let mut mixer = Mixer::new(48_000);
    mixer.levels = MixLevels { music: 1.0, effects: 1.0, cutoff };
    voices.into_iter().for_each(|voice| mixer.play(voice));
    let frames: Vec<[f32; 2]> = (0..96_000).map(|_| mixer.next_frame()).collect();
    assert!(frames.as_flattened().iter().all(|sample| sample.abs() < 0.9));
    [0, 1].map(|ear| frames.iter().map(|frame| frame[ear].powi(2)).sum())
}

#[test]
fn the_mixer_pans_and_muffles_and_a_crowd_of_voices_does_not_clip() {
    let [left, right] = mixed_energy(vec![test_voice("heartbeat", -0.8); 500], MixLevels::UNMUFFLED_CUTOFF);
    assert!(left > 10.0 * right && right > 0.0);
    let [clear, muffled] =
        [MixLevels::UNMUFFLED_CUTOFF, 500.0].map(|cutoff| mixed_energy(vec![test_voice("glance", 0.0)], cutoff)[0]);
    assert!(clear > 20.0 * muffled);
}
