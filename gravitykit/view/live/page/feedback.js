// What a player hears and feels. Each of our sounds is one note that slides in pitch. A game's own
// sounds are in speaker.js.

// event: [wave, first pitch in Hz, last pitch in Hz, seconds]
const NOTES = {
  jump: ["square", 260, 520, 0.1],
  land: ["triangle", 130, 60, 0.07],
  bounce: ["sine", 160, 420, 0.14],
  spring: ["triangle", 180, 1100, 0.22],
  fuel: ["sine", 990, 1480, 0.13],
  open: ["triangle", 520, 1040, 0.45],
  toggle: ["square", 330, 300, 0.06],
  teleport: ["sawtooth", 1400, 250, 0.2],
  "flip-up": ["triangle", 220, 880, 0.28],
  "flip-down": ["triangle", 880, 220, 0.28],
  "flip-side": ["triangle", 440, 590, 0.2],
  key: ["sine", 1180, 1760, 0.18],
  unlock: ["square", 200, 400, 0.2],
  flag: ["triangle", 660, 990, 0.3],
  respawn: ["sawtooth", 300, 90, 0.25],
  stomp: ["square", 420, 110, 0.12],
  bump: ["triangle", 110, 70, 0.06],
  grab: ["square", 700, 1050, 0.06],
  "let-go": ["sine", 620, 380, 0.09],
  splash: ["sine", 520, 90, 0.22],
  gust: ["triangle", 90, 260, 0.35],
  won: ["square", 390, 1570, 0.55],
  lost: ["sawtooth", 240, 35, 0.55],
};
const VOLUME = 0.12;
const RUMBLE_MS = 120;

// All games on a page share one context, because browsers allow only a few.
function audioContext() {
  const audio = (window.gravitykitAudio ??= new AudioContext());
  audio.resume();
  return audio;
}

function beep(event) {
  if (!Object.hasOwn(NOTES, event)) return;
  const [type, first, last, seconds] = NOTES[event];
  const audio = audioContext();
  const end = audio.currentTime + seconds;
  const note = new OscillatorNode(audio, { type });
  const loudness = new GainNode(audio);
  note.frequency.setValueAtTime(first, audio.currentTime).exponentialRampToValueAtTime(last, end);
  loudness.gain.setValueAtTime(VOLUME, audio.currentTime).exponentialRampToValueAtTime(0.005, end);
  note.connect(loudness).connect(audio.destination);
  note.start();
  note.stop(end);
}

function rumble() {
  const effect = { duration: RUMBLE_MS, strongMagnitude: 0.6, weakMagnitude: 0.4 };
  for (const pad of gamepads()) pad.vibrationActuator?.playEffect("dual-rumble", effect);
  navigator.vibrate?.(RUMBLE_MS);
}
