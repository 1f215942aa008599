//! Sound on the desktop: our own mixer, which the sound device draws on.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{FromSample, SampleFormat, SizedSample, Stream, StreamError};

use crate::sound::mixer::Mixer;
use crate::sound::{Levels, Voice};

/// With no device nothing draws on the mixer, which fills to its limit and then takes no more.
#[derive(Resource, Clone)]
pub struct Speakers(Arc<Mutex<Mixer>>);

impl Speakers {
    pub fn new(rate: u32) -> Self {
        Self(Arc::new(Mutex::new(Mixer::new(rate))))
    }

    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn play(&self, voice: Voice) {
        self.mixer().play(voice);
    }

    pub fn set(&self, levels: Levels) {
        self.mixer().levels = levels;
    }

    fn connect(self) -> Option<Stream> {
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?;
        self.mixer().start_over(config.sample_rate());
        let stream = match config.sample_format() {
            SampleFormat::I16 => self.stream::<i16>(&device, &config.into()),
            SampleFormat::I32 => self.stream::<i32>(&device, &config.into()),
            _ => self.stream::<f32>(&device, &config.into()),
        };
        stream.filter(|stream| stream.play().is_ok())
    }

    fn stream<S: SizedSample + FromSample<f32>>(
        self,
        device: &cpal::Device,
        config: &cpal::StreamConfig,
    ) -> Option<Stream> {
        let channels = usize::from(config.channels);
        let fill = move |samples: &mut [S], _: &_| {
            let mut mixer = self.mixer();
            for frame in samples.chunks_mut(channels) {
                let [left, right] = mixer.frame();
                let ears = if channels == 1 { [left.midpoint(right); 2] } else { [left, right] };
                for (channel, sample) in frame.iter_mut().enumerate() {
                    *sample = S::from_sample(ears.get(channel).copied().unwrap_or(0.0));
                }
            }
        };
        let keeper = std::thread::current();
        let on_error = move |error| {
            if matches!(error, StreamError::DeviceNotAvailable | StreamError::StreamInvalidated) {
                keeper.unpark();
            }
        };
        device.build_output_stream(config, fill, on_error, None).ok()
    }
}

/// A device can be slow to answer, so it is asked on a thread of its own, which then keeps the stream alive.
pub fn open_the_speakers() -> Speakers {
    let speakers = Speakers::new(48_000);
    let shared = speakers.clone();
    std::thread::spawn(move || {
        // It is woken if the device is unplugged, and asks for the next.
        while let Some(_stream) = shared.clone().connect() {
            std::thread::park();
        }
    });
    speakers
}
