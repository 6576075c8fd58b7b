// The lab's tuning panel: the page's side of src/app/level_view/lab/page_panel.rs. `canvas` is
// miniquad's, from gl.js.
"use strict";

/**
 * A row's `own` is the level's own value, if the row's differs. A point is an age in ticks, and a value.
 * @typedef {{group: string, key: string, help: string, value: number | boolean, own: string?, min?: number, max?: number, whole?: boolean}} Row
 * @typedef {{colour: number[], ghost: boolean, points: [number, number][]}} Line
 * @typedef {{title: string, ticks: number, least: number, legend: {name: string, colour: number[]}[], lines: Line[]}} Plot
 * @typedef {{place: number[], choices: string[], chosen: string?, open: string[], rows: Row[], plots: Plot[]}} Sheet
 */

/** A slider whose top is over this is curved, to give the useful values room. */
const LINEAR_UP_TO = 4;
/** A finger that has moved this far along a slider is dragging it, in pixels. */
const DRAG = 8;

const panel = {
  element: document.querySelector("#panel"),
  /** What the game has not yet taken, such as "gravity=1800", "choose=precise" or "download". @type {string[]} */
  requests: [],
  /** Each brings one part of the panel up to date. @type {((sheet: Sheet) => void)[]} */
  updates: [],
  /** The frames since the game last asked for it. */
  idle: 0,
};

/** @type {(parent: Element, tag: string, properties?: object) => HTMLElement} */
const add = (parent, tag, properties = {}) => parent.appendChild(Object.assign(document.createElement(tag), properties));

/** Leaves a text that is right alone, which spares the page a new layout at each frame.
 * @type {(element: Element, text: string) => void} */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const giveKeysToGame = () => canvas.focus({ preventScroll: true });

/** The game takes one request a frame, so a slider's newest value replaces one that is waiting.
 * @type {(key: string, value: string | number | boolean) => void} */
function requestValue(key, value) {
  if (panel.requests.at(-1)?.startsWith(`${key}=`)) panel.requests.pop();
  panel.requests.push(`${key}=${value}`);
}

/** A field whose text counts once Enter is pressed or the field is left. Esc cancels it.
 * @type {(parent: Element, row: Row) => (value: number) => void} */
function addField(parent, { key, min }) {
  // A field of the type "number" would drop the comma of "1,5". A phone's decimal keypad has no minus.
  const keypad = { inputMode: min < 0 ? "text" : "decimal", enterKeyHint: "done", autocomplete: "off" };
  const field = add(parent, "input", { type: "text", name: key, ariaLabel: key, ...keypad });
  let isEdited = false;
  field.onfocus = () => field.select();
  field.oninput = () => (isEdited = true);
  field.onkeydown = ({ key: pressed }) => {
    if (pressed === "Escape") isEdited = false;
    if (pressed === "Escape" || pressed === "Enter") giveKeysToGame();
  };
  field.onblur = () => {
    // A field stays active while another window has the focus, and its number may be half typed.
    if (document.activeElement === field || !isEdited) return;
    isEdited = false;
    requestValue(key, field.value);
  };
  return (value) => {
    if (document.activeElement !== field) field.value = Number(value.toPrecision(6));
  };
}

/** @type {(parent: Element, row: Row) => (value: number) => void} */
function addSlider(parent, { key, min, max, whole }) {
  const power = max > LINEAR_UP_TO ? 3 : 1;
  // The keyboard has the field beside it.
  const slider = add(parent, "input", { type: "range", max: 1, step: "any", ariaLabel: key, tabIndex: -1 });
  /** Where a finger came down that may be scrolling. The browser moves the slider there at once. @type {PointerEvent?} */
  let press = null;
  /** Where the browser has last moved the slider to, until the game is told. @type {number?} */
  let share = null;
  function slide() {
    if (press || share === null) return;
    const exact = min + (max - min) * share ** power;
    requestValue(key, Math.min(max, Math.max(min, whole ? Math.round(exact) : exact.toPrecision(3))));
    share = null;
  }
  slider.oninput = () => ((share = slider.value), slide());
  slider.onpointerdown = (event) => ([press, share] = [event.pointerType === "mouse" ? null : event, null]);
  // When the browser takes the finger for a scroll, it sends neither of these.
  slider.onpointermove = slider.onpointerup = ({ type, clientX, clientY }) => {
    const [along, across] = press ? [clientX - press.clientX, clientY - press.clientY].map(Math.abs) : [0, 0];
    if (along > Math.max(across, DRAG) || (type === "pointerup" && across <= DRAG)) press = null;
    slide();
    if (type === "pointerup") giveKeysToGame();
  };
  slider.onpointercancel = giveKeysToGame;
  return (value) => {
    if (press || document.activeElement !== slider) slider.value = (Math.max(0, value - min) / (max - min)) ** (1 / power);
  };
}

/** @type {(parent: Element, row: Row) => (row: Row) => void} */
function addRow(parent, row) {
  const [line, { key }] = [add(parent, "div", { className: "row", title: row.help }), row];
  const shows = [];
  if (typeof row.value === "boolean") {
    const label = add(line, "label");
    const box = add(label, "input", { type: "checkbox", name: key, onchange: () => requestValue(key, box.checked) });
    label.append(key);
    shows.push((on) => (box.checked = on));
  } else {
    shows.push(addSlider(line, row), addField(line, row));
    line.append(key);
  }
  const back = add(line, "button", { title: "Back to the level's own value", onclick: () => requestValue(key, back.value) });
  return ({ value, own }) => {
    shows.forEach((show) => show(value));
    line.classList.toggle("changed", own !== null);
    [back.hidden, back.value] = [own === null, own ?? ""];
    write(back, `↺ ${isNaN(own) ? own : Number(Number(own).toPrecision(4))}`);
  };
}

/** The list of whole tunings, and the buttons. */
function addHeader() {
  const header = add(panel.element, "header");
  const list = add(header, "select", { name: "preset", title: "Each sets every value." });
  list.onchange = () => (requestValue("choose", list.value), giveKeysToGame());
  // A list that is closed without a choice keeps the focus, and then an arrow or a letter would make one.
  list.onkeydown = (event) => {
    if (["Tab", "Shift", "Enter"].includes(event.key)) return;
    event.preventDefault();
    giveKeysToGame();
    if (event.key !== "Escape") canvas.dispatchEvent(new KeyboardEvent("keydown", event));
  };
  const [reset] = [
    ["reset", "Reset", "Back to the level's own tuning"],
    ["download", "Download", "Save it as a tuning.toml, for --tuning or a game of your own"],
    ["close", "Close", "Close the panel"],
  ].map(([name, textContent, title]) => add(header, "button", { name, textContent, title, onclick: () => panel.requests.push(name) }));
  panel.updates.push(({ choices, chosen, rows }) => {
    const names = ["your own", ...choices];
    if (names.join("") !== list.textContent) {
      list.replaceChildren(...names.map((name, index) => Object.assign(new Option(name), { hidden: !index })));
    }
    if (document.activeElement !== list) list.value = chosen ?? names[0];
    reset.disabled = rows.every((row) => row.own === null);
  });
}

/** @type {(picture: HTMLCanvasElement, plot: Plot) => void} */
function drawPlot(picture, { title, ticks, least, legend, lines }) {
  const [pen, { clientWidth: width, clientHeight: height }] = [picture.getContext("2d"), picture];
  const top = Math.max(least, ...lines.flatMap((line) => line.points.map(([, value]) => value)));
  // Setting its size clears it.
  [picture.width, picture.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: "12px system-ui", fillStyle: "#fff6e0", lineJoin: "round" });
  pen.fillText(`${title}: 0 to ${top.toFixed(0)}`, 4, 14);
  let left = width;
  for (const { name, colour } of [...legend].reverse()) {
    pen.fillStyle = `rgb(${colour})`;
    pen.fillText(name, (left -= pen.measureText(name).width + 6), 14);
  }
  for (const { colour, ghost, points } of lines) {
    Object.assign(pen, { strokeStyle: `rgb(${colour})`, lineWidth: ghost ? 3.5 : 1.5 });
    pen.beginPath();
    for (const [age, value] of points) pen.lineTo(width * (1 - age / ticks), height - 2 - ((height - 22) * value) / top);
    pen.stroke();
  }
}

/** @param {Sheet} sheet */
function buildPanel({ open, rows, plots }) {
  addHeader();
  plots.forEach((_, index) => {
    const picture = add(panel.element, "canvas");
    panel.updates.push((sheet) => drawPlot(picture, sheet.plots[index]));
  });
  for (const group of new Set(rows.map((row) => row.group))) {
    const fold = add(panel.element, "details", { open: open.includes(group) });
    const count = add(add(fold, "summary", { textContent: group }), "span");
    const shows = rows.filter((row) => row.group === group).map((row) => addRow(fold, row));
    panel.updates.push((sheet) => {
      const own = sheet.rows.filter((row) => row.group === group);
      own.forEach((row, index) => shows[index](row));
      const changed = own.filter((row) => row.own !== null).length;
      write(count, changed ? `: ${changed} changed` : "");
    });
  }
  // The keys go back to the game, unless a number is about to be typed or a tuning picked.
  panel.element.onclick = (event) => event.target.matches("[type=text], select, option") || giveKeysToGame();
}

function hidePanelWhenIdle() {
  if (++panel.idle <= 2) return void requestAnimationFrame(hidePanelWhenIdle);
  if (panel.element.contains(document.activeElement)) giveKeysToGame();
  // What the game has not taken by now must not reach another level.
  [panel.element.hidden, panel.requests.length] = [true, 0];
}

/**
 * Shows the panel for this frame.
 * @param {Sheet} sheet
 */
function showPanel(sheet) {
  if (!panel.updates.length) buildPanel(sheet);
  const [left, top, width, height] = sheet.place.map((length) => `${length}px`);
  Object.assign(panel.element.style, { left, top, width, height });
  panel.idle = 0;
  if (panel.element.hidden) {
    panel.element.hidden = false;
    hidePanelWhenIdle();
  }
  panel.updates.forEach((update) => update(sheet));
}
