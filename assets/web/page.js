// The page's side of src/app/page.rs: storage, sound and gamepads.
// `canvas`, `importObject`, `wasm_memory` and `wasm_exports` are miniquad's, from gl.js.
"use strict";

const statusLine = document.querySelector("#status");

/** @param {string} message */
function fail(message) {
  console.error(message);
  statusLine.textContent = `Surefoot has stopped.\n\n${message}`;
  statusLine.hidden = false;
}

/** @type {(at: number, length: number) => Uint8Array} */
const bytes = (at, length) => new Uint8Array(wasm_memory.buffer, at >>> 0, length);
/** @type {(at: number, length: number) => string} */
const text = (at, length) => new TextDecoder().decode(bytes(at, length));

/**
 * Storage throws when it is full or turned off.
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | null}
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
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
  if (!audio && music.buffer) {
    const context = new AudioContext();
    audio = { context, musicGain: new GainNode(context, { gain: music.level }) };
    const source = new AudioBufferSourceNode(context, { buffer: music.buffer, loop: true });
    source.connect(audio.musicGain).connect(context.destination);
    source.start();
  }
  audio?.context.resume();
}

/** @returns {Gamepad[]} */
function pads() {
  try {
    return navigator.getGamepads().filter(Boolean);
  } catch {
    // Not offered to insecure pages, nor to frames without the permission.
    return [];
  }
}

/** @type {Record<string, (...numbers: number[]) => number | boolean | void>} */
const calls = {
  page_fail: (at, length) => fail(text(at, length)),
  page_stored(key, keyLength, at, room) {
    const value = withStorage((storage) => storage.getItem(text(key, keyLength)));
    if (value === null) return -1;
    const encoded = new TextEncoder().encode(value);
    bytes(at, room).set(encoded.subarray(0, room));
    return encoded.length;
  },
  page_store: (key, keyLength, at, length) =>
    withStorage((storage) => storage.setItem(text(key, keyLength), text(at, length))) !== null,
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
      .flatMap((pad) => pad.buttons.map((button, index) => Number(button.pressed) << index))
      .reduce((all, bit) => all | bit, 0),
  page_pad_axis: (axis) => pads().reduce((sum, pad) => sum + (pad.axes[axis] ?? 0), 0),
  page_is_touch: () => matchMedia("(pointer: coarse)").matches,
  page_is_fullscreen: () => Boolean(document.fullscreenElement),
  // In place of miniquad's, which throws where there is no fullscreen, as on an iPhone.
  sapp_set_fullscreen(on) {
    (on ? canvas.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
  },
};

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

async function start() {
  const response = await fetch("surefoot.wasm");
  if (!response.ok) throw new Error(`surefoot.wasm: ${response.status} ${response.statusText}`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  Object.assign(importObject.env, calls);
  // Some libraries import calls that this game never makes, such as opening a link.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (importObject[from] ??= {})[name] ??= () => fail(`${name} is not provided by this page`);
  }
  wasm_exports = (await WebAssembly.instantiate(module, importObject)).exports;
  wasm_memory = wasm_exports.memory;
  statusLine.hidden = true;
  wasm_exports.main();
  canvas.focus();
}

for (const gesture of ["keydown", "mousedown", "touchend", "gamepadconnected"]) {
  addEventListener(gesture, wakeAudio, { capture: true });
}
document.addEventListener("visibilitychange", () => {
  audio?.context[document.hidden ? "suspend" : "resume"]();
});
// F11 is the browser's own.
addEventListener("keydown", (event) => event.code === "F11" && event.stopPropagation(), true);
start().catch((error) => {
  const hint = location.protocol === "file:" ? "\nServe this folder with a web server." : "";
  fail(error.message + hint);
});
