// Downloads the player and the game and starts them, or says why they cannot run. It uses `cover` and `words`
// from index.html, `calls`, `offerGame` and `audio` from page.js, and miniquad's globals from gl.js.
"use strict";

const PLAYER = "surefoot.wasm";
const GAME = "game.zip";
/** A larger zip is refused unread. No game may unpack to more. */
const LARGEST_MIB = 256;
/** How long the page says why a dropped file cannot be played, in milliseconds. */
const REFUSAL_TIME = 15000;
/** miniquad asks for these, and cannot start without them. */
const EXTENSIONS = ["OES_vertex_array_object", "ANGLE_instanced_arrays", "WEBGL_depth_texture"];

const refusal = document.querySelector("#refusal");
let [isPlaying, refusalTimer] = [false, 0];

/** @type {(name: string, version: string) => Promise<Response>} */
// The server is asked each time, so that a broken copy does not stay in the cache.
const request = (name, version) => fetch(`${name}?v=${version}`, { cache: "no-cache" });

/** @type {(response: Response) => Promise<Blob>} */
async function download(response) {
  const [reader, chunks] = [response.body.getReader(), []];
  for (let received = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks);
    chunks.push(value);
    cover.progress((received += value.length));
  }
}

/**
 * @param {Blob} file
 * @returns {Promise<WebAssembly.Module | void>} Nothing, if it has said why not.
 */
async function compile(file) {
  try {
    return await WebAssembly.compile(await file.arrayBuffer());
  } catch (error) {
    if (file.size !== cover.bar.max) return cover.cut(`${PLAYER}: ${file.size} of ${cover.bar.max} bytes`);
    cover.fail(words.page_old_browser, error);
  }
}

/** @param {WebAssembly.Module} module */
async function instantiate(module) {
  Object.assign(importObject.env, calls);
  // Some libraries import calls that this game never makes, such as opening a link.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (importObject[from] ??= {})[name] ??= () => cover.crash(`${name} is not provided by this page`);
  }
  wasm_exports = (await WebAssembly.instantiate(module, importObject)).exports;
  wasm_memory = wasm_exports.memory;
}

/**
 * Whether the player and the scripts are those of this page. After a new upload, a cache may still
 * hold some of the old ones. `surefoot export` writes its version at the end of each.
 * @param {WebAssembly.Module} module
 */
function isOneUpload(module) {
  const [stamp] = WebAssembly.Module.customSections(module, "surefoot-source");
  // A host may add scripts of its own to the page.
  const scripts = document.querySelectorAll(`script[src$="?v=${cover.playerVersion}"]`);
  const names = [...scripts].map((script) => script.getAttribute("src").split("?")[0]);
  const found = [new TextDecoder().decode(stamp), ...names.map((name) => window.versions?.[name])];
  return found.every((version) => version === cover.playerVersion);
}

/** Gets all the files anew. If a reload has just done so, the site itself has files of two uploads. */
function renew() {
  cover.fail(words.page_updating);
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") cover.button.click();
}

/** @returns {Promise<void>} It has failed, or else `wasm_exports` is set. */
async function loadPlayer() {
  const response = await request(PLAYER, cover.playerVersion).catch((error) => cover.cut(error));
  if (response && !response.ok) return cover.fail(words.page_missing, `${PLAYER}: ${response.status}`);
  const file = response && (await download(response).catch((error) => cover.cut(error)));
  clearTimeout(cover.timer);
  const module = file && (await compile(file));
  if (module) await (isOneUpload(module) ? Promise.all([instantiate(module), openStorage()]) : renew());
}

/**
 * Plays a game's zip in place of whatever is playing.
 * @type {(name: string, zip: Blob) => Promise<string | void>} Why it cannot be played, if it cannot.
 */
async function play(name, zip) {
  if (zip.size > LARGEST_MIB << 20) return `${name}: it is past the limit of ${LARGEST_MIB} MiB\n  help: make the game smaller`;
  // A folder cannot be read.
  const contents = await zip.arrayBuffer().catch(() => null);
  if (!contents) return `${name}: it cannot be read\n  help: drop a game's zip, and not its folder`;
  const { title, refusal: reason } = offerGame(name, contents);
  if (reason || cover.hasFailed) return reason;
  clearTimeout(cover.timer);
  document.title = canvas.ariaLabel = title;
  [cover.element.hidden, refusal.textContent] = [true, ""];
  if (!isPlaying) {
    isPlaying = true;
    wasm_exports.main();
  }
  canvas.focus({ preventScroll: true });
}

/** Plays the zip that lies beside the page. */
async function playOwnGame() {
  let zip;
  try {
    cover.progress();
    const response = await request(GAME, cover.gameVersion);
    if (!response.ok) return cover.explain(`${words.page_missing}\n${words.page_drop}`, `${GAME}: ${response.status}`);
    // With no length to go by, the bar fills with the first bytes.
    cover.bar.max = Number(response.headers.get("Content-Length")) || 1;
    zip = await download(response);
  } catch (error) {
    return cover.cut(error);
  }
  const reason = await play(GAME, zip);
  if (reason) cover.explain(`${words.page_damaged}\n${words.page_drop}`, reason);
}

/** @param {File} file */
async function playDropped(file) {
  const reason = await play(file.name, file);
  if (!reason) return;
  refusal.textContent = `${words.page_refused}\n${reason}`;
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => (refusal.textContent = ""), REFUSAL_TIME);
}

async function start() {
  if (location.protocol === "file:") return cover.fail(words.page_from_file);
  const context = canvas.getContext("webgl");
  if (!EXTENSIONS.every((name) => context?.getExtension(name))) return cover.fail(words.page_no_webgl);
  canvas.addEventListener("webglcontextlost", loseGraphics);
  // A lost context can make a frame throw before its event comes.
  const stop = (error) => (context.isContextLost() ? loseGraphics() : cover.crash(error));
  addEventListener("error", (event) => {
    // An error in a browser extension's script is no reason to stop.
    const isOurs = event.error instanceof WebAssembly.RuntimeError || event.filename?.endsWith(`?v=${cover.playerVersion}`);
    if (isOurs) stop(event.message);
  });

  const started = loadPlayer().then(() => cover.hasFailed || playOwnGame()).catch(stop);
  // Caught on their way down, these reach neither gl.js nor the browser, which would open the file.
  addEventListener("dragover", (event) => event.preventDefault(), true);
  addEventListener("drop", (event) => {
    event.preventDefault();
    event.stopPropagation();
    const [file] = event.dataTransfer.files;
    if (file) started.then(() => cover.hasFailed || playDropped(file)).catch(stop);
  }, true);
  refusal.onclick = () => (refusal.textContent = "");
}

function loseGraphics() {
  cover.fail(words.page_lost_graphics);
}

addEventListener("gamestopped", () => {
  cancelAnimationFrame(animation_frame_timeout);
  window.blocking_event_loop = true;
  audio?.context.suspend();
});
// These are the last things in the other scripts, so all have come whole.
if ([typeof load, typeof showPanel, typeof openStorage, typeof replayHash].every((kind) => kind === "function")) {
  cover.hasStarted = true;
  start();
}
