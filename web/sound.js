// Plays the game's clips through Web Audio. A browser allows no sound until the player has pressed something.

/** As in `src/sound/mixer.rs`. With no sound device, voices never end. */
const MOST_VOICES = 96;

/** @type {Map<number, AudioBuffer>} */
const clips = new Map();
/** @type {{context: AudioContext, music: GainNode, effects: GainNode, muffler: BiquadFilterNode} | undefined} */
let desk;
let [voices, levels] = [0, [0, 0, 20000]];

function open() {
  // Otherwise an iPhone's silent switch mutes Web Audio.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  const context = new AudioContext();
  const [music, effects] = [0, 0].map((gain) => new GainNode(context, { gain }));
  const muffler = new BiquadFilterNode(context, { frequency: context.sampleRate / 2, Q: -3 });
  const limiter = new DynamicsCompressorNode(context, { threshold: -3, knee: 0, ratio: 20, attack: 0.001 });
  music.connect(muffler);
  // The limiter adds gain of its own.
  effects.connect(muffler).connect(limiter).connect(new GainNode(context, { gain: 0.8 })).connect(context.destination);
  desk = { context, music, effects, muffler };
  mix(...levels);
}

for (const gesture of ["click", "keydown", "touchend"]) {
  addEventListener(gesture, () => (desk ? desk.context.resume() : open()), true);
}
document.addEventListener("visibilitychange", () => desk?.context[document.hidden ? "suspend" : "resume"]());

export const isSounding = () => desk?.context.state === "running" && voices > 0;

/** @param {number} clip */
export const knows = (clip) => clips.has(clip);

/** @param {number} clip @param {Float32Array} samples @param {number} sampleRate */
export function learn(clip, samples, sampleRate) {
  clips.set(clip, new AudioBuffer({ length: samples.length, sampleRate }));
  clips.get(clip).copyToChannel(samples, 0);
}

/** @type {(clip: number, delay: number, gain: number, pan: number, playbackRate: number, isMusic: boolean) => void} */
export function play(clip, delay, gain, pan, playbackRate, isMusic) {
  if (desk?.context.state !== "running" || voices >= MOST_VOICES) return;
  const { context, music, effects } = desk;
  const source = new AudioBufferSourceNode(context, { buffer: clips.get(clip), playbackRate });
  const panner = source.connect(new GainNode(context, { gain })).connect(new StereoPannerNode(context, { pan }));
  panner.connect(isMusic ? music : effects);
  voices += 1;
  source.onended = () => {
    voices -= 1;
    panner.disconnect();
  };
  source.start(context.currentTime + delay);
}

/** @param {number} music @param {number} effects @param {number} cutoff In hertz. */
export function mix(music, effects, cutoff) {
  levels = [music, effects, cutoff];
  if (!desk) return;
  const glide = (level, to) => level.setTargetAtTime(to, desk.context.currentTime, 0.08);
  glide(desk.music.gain, music);
  glide(desk.effects.gain, effects);
  glide(desk.muffler.frequency, Math.min(cutoff, desk.context.sampleRate / 2));
}
