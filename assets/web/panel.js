// Shows the tuning panel that src/app/level_view/lab/sheet.rs describes, and tells page_panel.rs what
// is done with it. `canvas` is miniquad's, from gl.js.
"use strict";

/**
 * @typedef {{name: string, label: string, help: string, is_enabled: boolean}} Button
 * @typedef {{key: string, help: string, control: {on?: boolean, share?: number, text?: string}, back: Button}} Row
 * @typedef {{colour: number[], width: number, points: [number, number][]}} Line
 * @typedef {{title: string, ticks: number, least_top: number, legend: [string, number[]][], lines: Line[]}} Plot
 * @typedef {{name: string, note: string, starts_open: boolean, items: (Row | Plot)[]}} Fold
 * @typedef {{help: string, names: string[], chosen: string}} List
 * @typedef {{list: List, buttons: Button[], plots: Fold, groups: Fold[], hint: string}} Sheet
 */
/** Adds a part of the sheet to the page, and gives what brings it up to date.
 * @template T @typedef {(parent: Element, part: T) => (part: T) => void} Adder */

/** A finger that has moved this far along a slider is dragging it, in pixels. */
const DRAG = 8;

const panel = {
  element: document.querySelector("#panel"),
  /** What the game has not yet taken. @type {string[]} */
  requests: [],
  /** @type {((sheet: Sheet) => void)?} */
  update: null,
  /** The frames since the game last asked for it. */
  idle: 0,
  /** Whether it was given the keyboard by a key, and so keeps it until Esc or a click. */
  keepsKeys: false,
};

/** @type {(parent: Element, tag: string, properties?: object) => HTMLElement} */
const add = (parent, tag, properties = {}) => parent.appendChild(Object.assign(document.createElement(tag), properties));

/** Leaves a text that is right alone, which spares the page a new layout at each frame.
 * @type {(element: Element, text: string) => void} */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function giveKeysToGame() {
  panel.keepsKeys = false;
  canvas.focus({ preventScroll: true });
}

/** Moves the keyboard on from a control that has done its work. @param {HTMLElement} next */
const finish = (next) => (panel.keepsKeys ? next.focus() : giveKeysToGame());

/** The game takes one request a frame, so a slider's newest place replaces one that is waiting.
 * @type {(verb: string, name: string, value?: string | number | boolean) => void} */
function tellGame(verb, name, value = "") {
  if (panel.requests.at(-1)?.startsWith(`slide\t${name}\t`)) panel.requests.pop();
  panel.requests.push([verb, name, value].join("\t"));
}

/** @type {<T>(parent: Element, parts: T[], addOne: Adder<T>) => (parts: T[]) => void} */
function addEach(parent, parts, addOne) {
  const updates = parts.map((part) => addOne(parent, part));
  return (now) => now.forEach((part, index) => updates[index](part));
}

/** A field whose text counts once Enter is pressed or the field is left. Esc cancels it.
 * @type {Adder<Row>} */
function addField(parent, { key, help }) {
  // A field of the type "number" would drop the comma of "1,5".
  const keypad = { inputMode: "decimal", enterKeyHint: "done", autocomplete: "off" };
  const field = add(parent, "input", { type: "text", name: key, ariaLabel: key, title: help, ...keypad });
  let isEdited = false;
  field.onfocus = () => field.select();
  field.oninput = () => (isEdited = true);
  field.onkeydown = ({ key: pressed }) => {
    if (pressed === "Escape") isEdited = false;
    if (pressed === "Enter") finish(parent.firstChild);
  };
  field.onblur = () => {
    // A field stays active while another window has the focus, and its number may be half typed.
    if (document.activeElement === field || !isEdited) return;
    isEdited = false;
    tellGame("set", key, field.value);
  };
  return ({ control }) => {
    if (!isEdited && field.value !== control.text) field.value = control.text;
  };
}

/** @type {Adder<Row>} */
function addSlider(parent, { key, help }) {
  const slider = add(parent, "input", { type: "range", max: 1, step: "any", ariaLabel: key, title: help });
  /** Where a finger came down that may be scrolling. The browser moves the slider there at once. @type {PointerEvent?} */
  let press = null;
  /** Where the browser has last moved the slider to, until the game is told. @type {number?} */
  let share = null;
  function slide() {
    if (press || share === null) return;
    tellGame("slide", key, share);
    share = null;
  }
  slider.oninput = () => ((share = slider.value), slide());
  slider.onkeydown = (event) => {
    const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (way) event.preventDefault(), tellGame("step", key, way);
  };
  slider.onpointerdown = (event) => ([press, share] = [event.pointerType === "mouse" ? null : event, null]);
  // When the browser takes the finger for a scroll, it sends neither of these.
  slider.onpointermove = slider.onpointerup = ({ type, clientX, clientY }) => {
    const [along, across] = press ? [clientX - press.clientX, clientY - press.clientY].map(Math.abs) : [0, 0];
    if (along > Math.max(across, DRAG) || (type === "pointerup" && across <= DRAG)) press = null;
    slide();
    if (type === "pointerup") giveKeysToGame();
  };
  slider.onpointercancel = giveKeysToGame;
  return ({ control }) => {
    if (press || panel.keepsKeys || document.activeElement !== slider) slider.value = control.share;
    if (slider.ariaValueText !== control.text) slider.ariaValueText = control.text;
  };
}

/** @type {Adder<Row>} */
function addSwitch(parent, { key, help }) {
  const box = add(parent, "input", { type: "checkbox", name: key, ariaLabel: key, title: help });
  box.onchange = () => tellGame("set", key, box.checked);
  return ({ control }) => (box.checked = control.on);
}

/** @type {Adder<Button>} */
function addButton(parent, { name, label }) {
  const button = add(parent, "button", { name, textContent: label });
  // It may be disabled by what it does, and could then not keep the keyboard.
  button.onclick = () => (tellGame("press", name), finish(parent.firstChild));
  return ({ help, is_enabled }) => {
    if (button.title !== help) button.title = help;
    button.disabled = !is_enabled;
  };
}

/** @type {Adder<Row>} */
function addRow(parent, row) {
  const line = add(parent, "div", { className: "row", title: row.help });
  const updates = ("on" in row.control ? [addSwitch] : [addSlider, addField]).map((addOne) => addOne(line, row));
  line.append(row.key);
  const updateBack = addButton(line, row.back);
  return (now) => {
    updates.forEach((update) => update(now));
    updateBack(now.back);
    line.classList.toggle("changed", now.back.is_enabled);
  };
}

/** @type {Adder<List>} */
function addList(parent, { help }) {
  const list = add(parent, "select", { name: "preset", title: help });
  list.onchange = () => (tellGame("choose", "", list.value), finish(list));
  // A list that a click has left without a choice keeps the focus, and then an arrow or a letter would make one.
  list.onkeydown = (event) => {
    if (panel.keepsKeys || ["Tab", "Shift", "Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    giveKeysToGame();
    canvas.dispatchEvent(new KeyboardEvent("keydown", event));
  };
  let shown = "";
  return ({ names, chosen }) => {
    if (shown === (shown = [chosen, ...names].join())) return;
    const option = (name) => Object.assign(new Option(name), { hidden: !names.includes(name), selected: name === chosen });
    list.replaceChildren(...(names.includes(chosen) ? names : [chosen, ...names]).map(option));
  };
}

/** @type {(addItem: Adder<Row | Plot>) => Adder<Fold>} */
const foldOf = (addItem) => (parent, { name, starts_open, items }) => {
  const fold = add(parent, "details", { open: starts_open });
  const note = add(add(fold, "summary", { textContent: name }), "span");
  const updateItems = addEach(fold, items, addItem);
  return (now) => (write(note, now.note), updateItems(now.items));
};

/** @type {(picture: HTMLCanvasElement, plot: Plot) => void} */
function drawPlot(picture, { title, ticks, least_top, legend, lines }) {
  const [pen, { clientWidth: width, clientHeight: height }] = [picture.getContext("2d"), picture];
  const top = Math.max(least_top, ...lines.flatMap((line) => line.points.map(([, value]) => value)));
  // Setting its size clears it.
  [picture.width, picture.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: "12px system-ui", fillStyle: "#fff6e0", lineJoin: "round" });
  pen.fillText(`${title}: 0 to ${top.toFixed(0)}`, 4, 14);
  let left = width;
  for (const [name, colour] of [...legend].reverse()) {
    pen.fillStyle = `rgb(${colour})`;
    pen.fillText(name, (left -= pen.measureText(name).width + 6), 14);
  }
  for (const { colour, width: lineWidth, points } of lines) {
    Object.assign(pen, { strokeStyle: `rgb(${colour})`, lineWidth });
    pen.beginPath();
    for (const [age, value] of points) pen.lineTo(width * (1 - age / ticks), height - 2 - ((height - 22) * value) / top);
    pen.stroke();
  }
}

/** @type {Adder<Plot>} */
function addPlot(parent) {
  const picture = add(parent, "canvas");
  return (plot) => parent.open && drawPlot(picture, plot);
}

/** @type {Adder<Sheet>} */
function addSheet(parent, sheet) {
  const [header, middle, foot] = ["header", "section", "footer"].map((tag) => add(parent, tag));
  const updates = {
    list: addList(header, sheet.list),
    buttons: addEach(header, sheet.buttons, addButton),
    plots: foldOf(addPlot)(middle, sheet.plots),
    groups: addEach(middle, sheet.groups, foldOf(addRow)),
  };
  foot.textContent = sheet.hint;
  for (const type of ["pointermove", "pointerdown", "focusin"]) {
    parent.addEventListener(type, ({ target }) => write(foot, target.title || foot.textContent));
  }
  parent.addEventListener("pointerdown", () => (panel.keepsKeys = false));
  // After a click the keys go back to the game, unless a number is about to be typed or a tuning picked.
  parent.onclick = ({ target }) => panel.keepsKeys || target.matches("[type=text], select, option") || giveKeysToGame();
  parent.addEventListener("keydown", ({ key }) => key === "Escape" && giveKeysToGame());
  // The game must hear that a key which it saw go down has come up.
  parent.addEventListener("keyup", (event) => canvas.dispatchEvent(new KeyboardEvent("keyup", event)));
  return (now) => Object.entries(updates).forEach(([part, update]) => update(now[part]));
}

function hidePanelWhenIdle() {
  if (++panel.idle <= 2) return void requestAnimationFrame(hidePanelWhenIdle);
  if (panel.element.contains(document.activeElement)) giveKeysToGame();
  // What the game has not taken by now must not reach another level.
  [panel.element.hidden, panel.requests.length] = [true, 0];
}

/**
 * Shows the panel for this frame.
 * @type {(sheet: Sheet, place: number[], takesKeys: boolean) => void}
 */
function showPanel(sheet, place, takesKeys) {
  const [left, top, width, height] = place.map((length) => `${length}px`);
  Object.assign(panel.element.style, { left, top, width, height });
  panel.idle = 0;
  if (panel.element.hidden) {
    panel.element.hidden = false;
    hidePanelWhenIdle();
  }
  (panel.update ??= addSheet(panel.element, sheet))(sheet);
  if (takesKeys) panel.element.querySelector("select").focus();
  panel.keepsKeys ||= takesKeys;
}
