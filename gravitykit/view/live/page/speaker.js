// @ts-check
// Plays a game's own music and sounds, as own_sounds.py describes them.

/** @typedef {[wave: string, hertz: number, from: number, to: number]} Note times are in seconds */
/** @typedef {{notes: Note[], seconds: number}} Tune */
/** @typedef {Tune | {file: string, base64: string}} Voice */
/** @typedef {{music: Voice[], events: Record<string, Voice[]>}} Soundtrack */

const SAMPLE_RATE = 44100;
const NOTE_LOUDNESS = 0.12; // so that eight voices together stay under 1, and do not crackle
const MUSIC_LOUDNESS = 0.5; // of a sound's, which must be heard over it
const EDGE = 0.004; // s in which a note starts and stops. A sudden edge is heard as a click.

/**
 * The height of each wave, from -1 to 1, at a fraction of the way through one cycle.
 * The two harsh ones sound louder, and so are lower.
 * @type {Record<string, (phase: number) => number>}
 */
const WAVES = {
  square: (phase) => (phase < 0.5 ? 0.5 : -0.5),
  triangle: (phase) => 1 - 4 * Math.abs(phase - 0.5),
  sine: (phase) => Math.sin(2 * Math.PI * phase),
  saw: (phase) => 1.2 * phase - 0.6,
  drum: () => 2 * Math.random() - 1,
};

/** A tune's samples, `rate` to a second. @param {Tune} tune @param {number} rate */
export function synthesise({ notes, seconds }, rate) {
  const samples = new Float32Array(Math.round(seconds * rate));
  for (const [wave, hertz, from, to] of notes) {
    const [first, length, height] = [Math.round(from * rate), to - from, WAVES[wave]];
    for (let count = 0; count < length * rate; count++) {
      const time = count / rate;
      const fading = wave === "drum" ? (1 - time / length) ** 3 : 1 - time / length / 2;
      const edges = Math.min(1, time / EDGE, (length - time) / EDGE);
      samples[first + count] = NOTE_LOUDNESS * fading * edges * height((hertz * time) % 1);
    }
  }
  return samples;
}

export class Speaker {
  /** @type {Promise<AudioBuffer[]> | undefined} */ #music;
  /** @type {Map<string, Promise<AudioBuffer[]>>} */ #sounds = new Map();
  /** @type {Map<string, AudioBufferSourceNode[]>} */ #ringing = new Map();
  /** @type {{sources: AudioBufferSourceNode[], since: number} | undefined} */ #playing;
  #position = 0; // s into the music, when it last started or stopped

  /**
   * @param {() => AudioContext} context
   * @param {(file: string) => void} complain is told of a file that this browser cannot play
   */
  constructor(context, complain) {
    this.context = context;
    this.complain = complain;
  }

  /** @param {Soundtrack} soundtrack */
  load({ music, events }) {
    this.playMusic(false);
    this.#music = this.#buffers(music);
    this.#sounds = new Map(Object.entries(events).map(([event, voices]) => [event, this.#buffers(voices)]));
  }

  /** Play an event's sound, and say whether the game has one of its own. @param {string} event */
  play(event) {
    this.#sounds.get(event)?.then((buffers) => {
      // An event in every tick would otherwise pile up into a roar.
      for (const source of this.#ringing.get(event) ?? []) source.stop();
      this.#ringing.set(event, this.#start(buffers));
    });
    return this.#sounds.has(event);
  }

  /** Start or stop the music. It goes on from where it stopped. @param {boolean} wanted */
  playMusic(wanted) {
    if (!this.#music || wanted === Boolean(this.#playing)) return;
    const now = this.context().currentTime;
    if (this.#playing) {
      for (const source of this.#playing.sources) source.stop();
      this.#position += now - this.#playing.since;
      this.#playing = undefined;
      return;
    }
    const playing = (this.#playing = { sources: /** @type {AudioBufferSourceNode[]} */ ([]), since: now });
    this.#music.then((buffers) => {
      if (this.#playing !== playing) return; // It was stopped while a file was being unpacked.
      playing.since = this.context().currentTime;
      playing.sources = this.#start(buffers, this.#position);
    });
  }

  /** Stop the music, and wind it to this many seconds from its start. @param {number} seconds */
  seek(seconds) {
    this.playMusic(false);
    this.#position = seconds;
  }

  /** @param {Voice[]} voices */
  async #buffers(voices) {
    const buffers = await Promise.all(voices.map((voice) => this.#buffer(voice)));
    return buffers.filter((buffer) => buffer !== undefined);
  }

  /** @param {Voice} voice */
  async #buffer(voice) {
    if ("notes" in voice) {
      const samples = synthesise(voice, SAMPLE_RATE);
      const buffer = this.context().createBuffer(1, samples.length, SAMPLE_RATE);
      buffer.copyToChannel(samples, 0);
      return buffer;
    }
    const letters = atob(voice.base64), bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
    try {
      return await this.context().decodeAudioData(bytes.buffer);
    } catch {
      this.complain(voice.file);
    }
  }

  /**
   * Start voices together. Each of the music's repeats on its own, so a short drum beat is enough.
   * @param {AudioBuffer[]} buffers @param {number} [intoMusic] in seconds
   */
  #start(buffers, intoMusic) {
    const [audio, loop] = [this.context(), intoMusic !== undefined];
    const loudness = audio.createGain(), when = audio.currentTime;
    loudness.gain.value = loop ? MUSIC_LOUDNESS : 1;
    loudness.connect(audio.destination);
    return buffers.map((buffer) => {
      const source = Object.assign(audio.createBufferSource(), { buffer, loop });
      source.connect(loudness);
      source.start(when, (intoMusic ?? 0) % buffer.duration);
      return source;
    });
  }
}
