// The page's side of src/app/page.rs: storage, sound, keys, gamepads and fullscreen.
// `canvas`, `importObject`, `wasm_memory` and `wasm_exports` are miniquad's, from gl.js.
// `cover` is from index.html.
"use strict";

/** @type {(at: number, length: number) => Uint8Array} */
const bytes = (at, length) => new Uint8Array(wasm_memory.buffer, at >>> 0, length);
/** @type {(at: number, length: number) => string} */
const text = (at, length) => new TextDecoder().decode(bytes(at, length));

/**
 * Storage throws when it is full or turned off.
 * @template T
 * @param {(storage: Storage) => T} use
 * @param {(error: Error) => T} otherwise
 * @returns {T}
 */
function withStorage(use, otherwise = () => null) {
  try {
    return use(localStorage);
  } catch (error) {
    return otherwise(error);
  }
}

/** @type {AudioBuffer[]} */
const effects = [];
/** @type {{buffer: AudioBuffer | null, level: number}} */
const music = { buffer: null, level: 0 };
/** @type {{context: AudioContext, musicGain: GainNode} | null} */
let audio = null;

/** @type {(channels: number[], length: number, sampleRate: number) => AudioBuffer} */
function clip(channels, length, sampleRate) {
  const buffer = new AudioBuffer({ numberOfChannels: channels.length, length, sampleRate });
  channels.forEach((at, channel) => {
    buffer.copyToChannel(new Float32Array(wasm_memory.buffer, at >>> 0, length), channel);
  });
  return buffer;
}

/** Browsers allow sound only after a key, a click or a tap. */
function wakeAudio() {
  if (cover.hasFailed) return;
  if (!audio && music.buffer) {
    const context = new AudioContext();
    audio = { context, musicGain: new GainNode(context, { gain: music.level }) };
    const source = new AudioBufferSourceNode(context, { buffer: music.buffer, loop: true });
    source.connect(audio.musicGain).connect(context.destination);
    source.start();
  }
  audio?.context.resume();
}

/**
 * Only the standard mapping says what each index means. Any other device, such as a wheel or a
 * throttle, may rest with an axis at its end.
 * @returns {Gamepad[]}
 */
function pads() {
  try {
    return navigator.getGamepads().filter((pad) => pad?.mapping === "standard");
  } catch {
    // Not offered to insecure pages, nor to frames without the permission.
    return [];
  }
}

/** The modifiers that work a control. */
const claimed = { ctrl: false, alt: false };

/** @param {KeyboardEvent} event */
function isTheBrowsers(event) {
  if (/^(Control|Alt)/.test(event.code)) return false;
  const isShortcut = event.metaKey || (event.ctrlKey && !claimed.ctrl) || (event.altKey && !claimed.alt);
  // Of the F keys the game has only F1, so that F5 reloads and F11 fills the screen.
  return isShortcut || (/^F\d/.test(event.code) && event.code !== "F1");
}

/** A touch allows fullscreen only once the finger lifts, so a request may have to wait for that. */
const fullscreen = { isTouching: false, isWaiting: false };

function enterFullscreen() {
  fullscreen.isWaiting = fullscreen.isTouching;
  // If it is refused the switch stays off, since the game reads its state from the page.
  if (!fullscreen.isWaiting) document.documentElement.requestFullscreen?.().catch(() => {});
}

/** @type {Record<string, (...numbers: number[]) => number | boolean | void>} */
const calls = {
  page_fail: (at, length) => cover.crash(text(at, length)),
  page_stored(key, keyLength, at, room) {
    const value = withStorage((storage) => storage.getItem(text(key, keyLength)));
    if (value === null) return -1;
    const encoded = new TextEncoder().encode(value);
    bytes(at, room).set(encoded.subarray(0, room));
    return encoded.length;
  },
  page_store: (key, keyLength, at, length) =>
    withStorage(
      (storage) => storage.setItem(text(key, keyLength), text(at, length)) ?? 0,
      (error) => (error.name === "QuotaExceededError" ? 1 : 2),
    ),
  page_forget(key, keyLength) {
    withStorage((storage) => storage.removeItem(text(key, keyLength)));
  },
  page_load_effect(id, at, length, rate) {
    effects[id] = clip([at], length, rate);
  },
  page_load_music(left, right, length, rate) {
    music.buffer = clip([left, right], length, rate);
  },
  page_play_effect(id, gain, playbackRate) {
    if (audio?.context.state !== "running") return;
    const source = new AudioBufferSourceNode(audio.context, { buffer: effects[id], playbackRate });
    source.connect(new GainNode(audio.context, { gain })).connect(audio.context.destination);
    source.start();
  },
  page_fade_music(level, seconds) {
    music.level = level;
    audio?.musicGain.gain.setTargetAtTime(level, audio.context.currentTime, seconds / 3);
  },
  page_pad_buttons: () =>
    pads()
      .flatMap((pad) => pad.buttons.slice(0, 16).map((button, index) => Number(button.pressed) << index))
      .reduce((all, bit) => all | bit, 0),
  // The stick that leans furthest counts, so that the drift of idle pads does not add up.
  page_pad_axis: (axis) =>
    pads()
      .map((pad) => pad.axes[axis] ?? 0)
      .reduce((most, lean) => (Math.abs(lean) > Math.abs(most) ? lean : most), 0),
  page_claim_modifiers(ctrl, alt) {
    Object.assign(claimed, { ctrl, alt });
  },
  page_is_touch: () => matchMedia("(pointer: coarse)").matches,
  page_offers_fullscreen: () => Boolean(document.fullscreenEnabled),
  // The second is the browser's own fullscreen, by F11.
  page_is_fullscreen: () => Boolean(document.fullscreenElement) || matchMedia("(display-mode: fullscreen)").matches,
  // In place of miniquad's, which throws where there is no fullscreen, as on an iPhone.
  sapp_set_fullscreen(on) {
    if (on) enterFullscreen();
    else document.exitFullscreen?.().catch(() => {});
  },
};

for (const gesture of ["keydown", "mousedown", "touchend", "gamepadconnected"]) {
  addEventListener(gesture, wakeAudio, { capture: true });
}
document.addEventListener("visibilitychange", () => {
  audio?.context[document.hidden || cover.hasFailed ? "suspend" : "resume"]();
});
// Stopped on its way down, a key reaches neither the game nor gl.js, which would cancel its action.
addEventListener("keydown", (event) => isTheBrowsers(event) && event.stopPropagation(), true);
for (const phase of ["touchstart", "touchend", "touchcancel"]) {
  addEventListener(phase, () => {
    fullscreen.isTouching = phase === "touchstart";
    if (fullscreen.isWaiting) enterFullscreen();
  });
}

/**
 * Plays a replay without drawing it, to compare this browser's physics with the native game's.
 * @param {string} map A built-in map, such as "maps/lab/lab.tmx".
 * @param {string} replay Inputs or a recording.
 * @returns {string} The last state's hash, as a recording writes it.
 */
function replayHash(map, replay) {
  const encoded = new TextEncoder().encode(`${map}\n${replay}`);
  const at = wasm_exports.allocate_vec_u8(encoded.length);
  bytes(at, encoded.length).set(encoded);
  const hash = wasm_exports.replay_hash(at, encoded.length);
  return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
}
