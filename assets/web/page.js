// The page's side of src/app/page.rs and offer.rs: games, storage, downloads, sound, keys, gamepads
// and fullscreen.
// `canvas`, `importObject`, `wasm_memory`, `wasm_exports` and `into_sapp_keycode` are miniquad's, from gl.js.
// `cover` is from index.html, `panel` and `showPanel` are from panel.js, and saves go to storage.js.
"use strict";

/** @type {(at: number, length: number) => Uint8Array} */
const bytes = (at, length) => new Uint8Array(wasm_memory.buffer, at >>> 0, length);
/** @type {(at: number, length: number) => string} */
const text = (at, length) => new TextDecoder().decode(bytes(at, length));

/**
 * Copies as much of a text as fits into the game's memory.
 * @type {(value: string, at: number, room: number) => number} Its whole length in bytes.
 */
function copyText(value, at, room) {
  const encoded = new TextEncoder().encode(value);
  bytes(at, room).set(encoded.subarray(0, room));
  return encoded.length;
}

/** @type {AudioBuffer[]} */
const effects = [];
/**
 * The game hands over its music in pieces, which are played end to end.
 * @type {{level: number, waiting: AudioBuffer[], track: GainNode | null, endsAt: number}}
 */
const music = { level: 0, waiting: [], track: null, endsAt: 0 };
/** @type {{context: AudioContext, musicGain: GainNode} | null} */
let audio = null;

/**
 * A copy of the game's samples, which are left and right in turn.
 * @type {(at: number, length: number, sampleRate: number) => AudioBuffer}
 */
function clip(at, length, sampleRate) {
  const buffer = new AudioBuffer({ numberOfChannels: 2, length, sampleRate });
  const samples = new Float32Array(wasm_memory.buffer, at >>> 0, 2 * length);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let index = 0; index < length; index++) channel[index] = samples[2 * index + side];
  }
  return buffer;
}

/** Starts each waiting piece on the very sample after the last one ends. */
function scheduleMusic() {
  if (!audio) return;
  const { context, musicGain } = audio;
  if (!music.track) (music.track = new GainNode(context)).connect(musicGain);
  for (const buffer of music.waiting.splice(0)) {
    const start = music.endsAt > context.currentTime ? music.endsAt : context.currentTime + 0.05;
    const sample = Math.round(start * context.sampleRate);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(music.track);
    source.start(sample / context.sampleRate);
    music.endsAt = (sample + buffer.length) / context.sampleRate;
  }
}

/** Browsers allow sound only after a key, a click or a tap. */
function wakeAudio() {
  if (cover.hasFailed) return;
  if (!audio && effects.length) {
    // At any rate but the game's, each piece would be resampled alone, and click where it joins.
    const context = new AudioContext({ sampleRate: effects[0].sampleRate });
    audio = { context, musicGain: new GainNode(context, { gain: music.level }) };
    audio.musicGain.connect(context.destination);
    scheduleMusic();
  }
  audio?.context.resume();
}

/**
 * Copies bytes into the game's memory.
 * @param {Uint8Array} data
 * @returns {[number, number]} Where they are, and their length.
 */
function handOver(data) {
  const at = wasm_exports.allocate_vec_u8(data.length);
  bytes(at, data.length).set(data);
  return [at, data.length];
}

/** What the game said of the zip that it was last offered. @type {{title?: string, refusal?: string}} */
let verdict = {};

/**
 * Has the game load a zip, to be played from its next frame.
 * @type {(name: string, zip: ArrayBuffer) => typeof verdict}
 */
function offerGame(name, zip) {
  wasm_exports.offer_game(...handOver(new TextEncoder().encode(name)), ...handOver(new Uint8Array(zip)));
  return verdict;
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

/**
 * gl.js gives these keys no code, or one that miniquad reads as another key's or as none. The last
 * two borrow those of F23 and F24, and src/app/controls/layout/source.rs turns them back.
 * @type {Record<string, number>}
 */
const KEY_CODES = { Quote: 39, Slash: 47, IntlBackslash: 312, Backquote: 313 };
const usualKeyCode = into_sapp_keycode;
into_sapp_keycode = (code) => KEY_CODES[code] ?? usualKeyCode(code);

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
  page_accept(at, length) {
    verdict = { title: text(at, length) };
  },
  page_refuse(at, length) {
    verdict = { refusal: text(at, length) };
  },
  page_stored: (key, keyLength, at, room) =>
    unlessBlocked(-2, () => {
      const value = stored(text(key, keyLength));
      return value === null ? -1 : copyText(value, at, room);
    }),
  page_stored_keys: (at, room) => unlessBlocked(-2, () => copyText(storedKeys().join("\n"), at, room)),
  page_store: (key, keyLength, at, length) => unlessBlocked(BLOCKED, () => store(text(key, keyLength), text(at, length))),
  page_forget: (key, keyLength) => unlessBlocked(undefined, () => forget(text(key, keyLength))),
  page_show_panel: (at, length) => showPanel(...JSON.parse(text(at, length))),
  page_take_panel_request: (at, room) => new TextEncoder().encodeInto(panel.requests.shift() ?? "", bytes(at, room)).written,
  page_download(name, nameLength, at, length) {
    const href = `data:application/toml;charset=utf-8,${encodeURIComponent(text(at, length))}`;
    Object.assign(document.createElement("a"), { href, download: text(name, nameLength) }).click();
  },
  page_load_effect(id, at, length, rate) {
    effects[id] = clip(at, length, rate);
  },
  page_queue_music(at, length, rate) {
    music.waiting.push(clip(at, length, rate));
    scheduleMusic();
  },
  page_queued_music: () =>
    music.waiting.reduce((sum, piece) => sum + piece.duration, 0) +
    Math.max(0, music.endsAt - (audio?.context.currentTime ?? 0)),
  page_stop_music() {
    // The pieces that have been started run out unheard.
    music.track?.gain.setTargetAtTime(0, audio.context.currentTime, 0.015);
    Object.assign(music, { waiting: [], track: null, endsAt: 0 });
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
  page_prefers_reduced_motion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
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
// In a frame of another page the keys come only with the focus, which a tap does not give by itself.
canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
addEventListener("focus", () => document.activeElement === document.body && canvas.focus({ preventScroll: true }));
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
 * @param {string} map The end of the path of one of the game's maps, such as "lab.tmx".
 * @param {string} replay Inputs or a recording.
 * @returns {string} The last state's hash, as a recording writes it.
 */
function replayHash(map, replay) {
  const hash = wasm_exports.replay_hash(...handOver(new TextEncoder().encode(`${map}\n${replay}`)));
  return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
}
