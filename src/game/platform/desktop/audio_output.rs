//! Audio output on the desktop: our own mixer, feeding a `cpal` stream.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::prelude::*;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample, Stream};

use crate::sound::mixer::Mixer;
use crate::sound::{MixLevels, Voice};

/// How long to wait before trying to open an audio device again.
const RECONNECT_DELAY: Duration = Duration::from_secs(2);

/// Plays audio through a mixer that is shared with the audio device's thread.
/// With no device nothing drains the mixer, which fills to its limit and then takes no more.
#[derive(Resource, Clone)]
pub struct AudioOutput(Arc<Mutex<Mixer>>);

impl AudioOutput {
    /// Creates an output that mixes at `rate` Hz and is not yet connected to a device.
    pub fn new(rate: u32) -> Self {
        Self(Arc::new(Mutex::new(Mixer::new(rate))))
    }

    /// Locks the shared mixer.
    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Queues a clip for playback.
    pub fn play(&self, voice: Voice) {
        self.mixer().play(voice);
    }

    /// Sets the music and effects volumes and the low-pass cutoff.
    pub fn set_levels(&self, levels: MixLevels) {
        self.mixer().levels = levels;
    }

    /// Starts playing on the default device. `lost` is told if the stream stops working.
    fn connect(self, lost: Sender<()>) -> Option<Stream> {
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?;
        self.mixer().reset(config.sample_rate());
        let stream = match config.sample_format() {
            SampleFormat::I16 => self.build_stream::<i16>(&device, config.into(), lost),
            SampleFormat::I32 => self.build_stream::<i32>(&device, config.into(), lost),
            _ => self.build_stream::<f32>(&device, config.into(), lost),
        };
        stream.filter(|stream| stream.play().is_ok())
    }

    /// Builds an output stream of sample type `S` that pulls from the mixer. `lost` is told of a fatal error.
    fn build_stream<S: SizedSample + FromSample<f32>>(
        self,
        device: &cpal::Device,
        config: cpal::StreamConfig,
        lost: Sender<()>,
    ) -> Option<Stream> {
        let channels = usize::from(config.channels);
        let fill = move |samples: &mut [S], _: &_| {
            let mut mixer = self.mixer();
            for frame in samples.chunks_mut(channels) {
                let [left, right] = mixer.next_frame();
                let ears = if channels == 1 { [left.midpoint(right); 2] } else { [left, right] };
                for (channel, sample) in frame.iter_mut().enumerate() {
                    *sample = S::from_sample(ears.get(channel).copied().unwrap_or(0.0));
                }
            }
        };
        let on_error = move |error: cpal::Error| {
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
                let _ = lost.send(());
            }
        };
        device.build_output_stream(config, fill, on_error, None).ok()
    }
}

/// Creates the audio output and connects it to the default device.
/// A device can be slow to answer, so this is done on its own thread, which then keeps the stream alive.
pub fn open_audio_output() -> AudioOutput {
    let speakers = AudioOutput::new(48_000);
    let shared = speakers.clone();
    std::thread::spawn(move || stay_connected(|lost| shared.clone().connect(lost), std::iter::repeat(RECONNECT_DELAY)));
    speakers
}

/// Keeps a stream alive until it is lost. After that, or after a failure, it waits for the next pause and tries again.
/// Each failure in a row doubles the pause, up to 16 times, since ALSA prints several lines for every one.
fn stay_connected<S>(mut connect: impl FnMut(Sender<()>) -> Option<S>, pauses: impl Iterator<Item = Duration>) {
    let mut backoff = 1;
    for pause in pauses {
        let (lost, on_loss) = mpsc::channel();
        if let Some(_stream) = connect(lost) {
            let _ = on_loss.recv();
            backoff = 1;
        }
        std::thread::sleep(pause * backoff);
        backoff = (backoff * 2).min(16);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_connection_and_a_lost_one_are_both_tried_again() {
        let mut answers = vec![false, true, false, true];
        let connect = |lost: Sender<()>| answers.remove(0).then(|| (lost.send(()), lost));
        stay_connected(connect, [Duration::ZERO; 4].into_iter());
        assert!(answers.is_empty());
    }
}
