// Downloads the game and starts it, or says why it cannot run. It uses `cover` from index.html,
// `calls` and `audio` from page.js, and miniquad's globals from gl.js.
"use strict";

const GAME = "surefoot.wasm";
/** miniquad asks for these, and cannot start without them. */
const EXTENSIONS = ["OES_vertex_array_object", "ANGLE_instanced_arrays", "WEBGL_depth_texture"];

/** @returns {Promise<Blob | void>} Nothing, if it has said why not. */
async function download() {
  // The server is asked each time, so that a broken copy does not stay in the cache.
  const response = await fetch(GAME, { cache: "no-cache" });
  if (!response.ok) {
    const advice = "Try again later. If it stays missing, tell whoever runs this site.";
    return cover.fail("The game is missing from this site.", advice, `${GAME}: ${response.status}`);
  }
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
    if (file.size !== cover.bar.max) return cover.cut(`${GAME}: ${file.size} of ${cover.bar.max} bytes`);
    cover.fail("This browser cannot run the game.", "Update it, or try another one.", error);
  }
}

/** @param {WebAssembly.Module} module */
async function play(module) {
  Object.assign(importObject.env, calls);
  // Some libraries import calls that this game never makes, such as opening a link.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (importObject[from] ??= {})[name] ??= () => cover.crash(`${name} is not provided by this page`);
  }
  wasm_exports = (await WebAssembly.instantiate(module, importObject)).exports;
  wasm_memory = wasm_exports.memory;
  if (cover.hasFailed) return;
  cover.element.hidden = true;
  wasm_exports.main();
  canvas.focus();
}

async function start() {
  if (location.protocol === "file:") {
    return cover.fail("The game cannot run from a file.", "Serve this folder with a web server, and open it from there.");
  }
  const context = canvas.getContext("webgl");
  if (!EXTENSIONS.every((name) => context?.getExtension(name))) {
    const advice = "Turn on hardware acceleration in its settings and reload, or try another browser.";
    return cover.fail("The game needs WebGL, and this browser has it turned off or lacks it.", advice);
  }
  canvas.addEventListener("webglcontextlost", loseGraphics);
  // A lost context can make a frame throw before its event comes.
  const stop = (error) => (context.isContextLost() ? loseGraphics() : cover.crash(error));
  addEventListener("error", (event) => {
    // An error in a browser extension's script is no reason to stop.
    const isOurs = event.error instanceof WebAssembly.RuntimeError || /\/(gl|page)\.js$/.test(event.filename);
    if (isOurs) stop(event.message);
  });

  const file = await download().catch((error) => cover.cut(error));
  clearTimeout(cover.timer);
  const module = file && (await compile(file));
  if (module) await play(module).catch(stop);
}

function loseGraphics() {
  const advice = "Close some other tabs, and reload. Your saved progress is kept.";
  cover.fail("The browser has shut down the game's graphics.", advice);
}

addEventListener("gamestopped", () => {
  cancelAnimationFrame(animation_frame_timeout);
  window.blocking_event_loop = true;
  audio?.context.suspend();
});
// These are the last things in the other two scripts, so both have come whole.
if (typeof load === "function" && typeof replayHash === "function") {
  cover.hasStarted = true;
  start();
}
