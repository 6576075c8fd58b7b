// Plays the pictures, and unfolds what a link leads to.

const TICKS_A_SECOND = 60;

const numbers = (text) => text.split(" ").map(Number);

// A track is keys of five numbers: a tick, x, y, a turn and a stretch. It runs straight between them.
function placement(track, tick) {
  let key = 0;
  while (key + 5 < track.length && track[key + 5] <= tick) key += 5;
  const next = Math.min(key + 5, track.length - 5);
  const share = next === key ? 0 : (tick - track[key]) / (track[next] - track[key]);
  return [1, 2, 3, 4].map((i) => track[key + i] + (track[next + i] - track[key + i]) * share);
}

function animate(controls) {
  const figure = controls.closest("figure");
  const [svg, scale, button, slider, label] = ["svg", ".scale", "button", "[type=range]", "output"].map((it) =>
    figure.querySelector(it),
  );
  const actors = [...svg.querySelectorAll("[data-track]")].map((node) => ({ node, track: numbers(node.dataset.track) }));
  const bodies = actors.filter(({ node }) => node.classList.contains("body"));
  // A picture of two keeps both in view. One of three follows the first.
  const followed = bodies.slice(0, bodies.length === 2 ? 2 : 1);
  const cursors = figure.closest(".exhibit").querySelectorAll(".cursor");
  const [first, last] = [Number(slider.min), Number(slider.max)];
  // A view is its viewBox, and the length of the scale's bar.
  const poster = [...numbers(svg.getAttribute("viewBox")), parseFloat(scale.textContent)];
  let frame = null;

  // At the tick that the picture first showed, the view is that one. At any other it follows the players.
  function viewAt(tick) {
    if (tick === Number(slider.defaultValue) || !followed.length) return poster;
    const [whole, least] = [svg.dataset.whole, svg.dataset.near].map(numbers);
    const [a, b = a] = followed.map(({ track }) => placement(track, tick));
    const spread = Math.max(...[0, 1].map((axis) => Math.abs(a[axis] - b[axis]) / least[axis]));
    const times = Math.min(1 + 1.2 * spread, whole[2] / least[0], whole[3] / least[1]);
    const size = least.map((length) => length * times);
    const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2 - 0.15 * least[1]];
    const within = (at, axis) => Math.max(whole[axis], Math.min(at - size[axis] / 2, whole[axis] + whole[axis + 2] - size[axis]));
    const power = 10 ** Math.floor(Math.log10(size[0] / 3));
    const bar = power * [5, 2, 1].find((step) => step * power <= size[0] / 3);
    return [...middle.map(within), ...size, bar];
  }

  function show(tick) {
    slider.value = tick;
    label.value = `tick ${tick}, ${(tick / TICKS_A_SECOND).toFixed(1)} s`;
    for (const { node, track } of actors) {
      const [x, y, turn, stretch] = placement(track, tick);
      node.setAttribute("transform", `translate(${x} ${y})rotate(${turn})scale(${stretch} 1)`);
    }
    const view = viewAt(tick);
    svg.setAttribute("viewBox", view.slice(0, 4).join(" "));
    svg.style.setProperty("--zoom", view[2] / poster[2]);
    scale.style.width = `${(100 * view[4]) / view[2]}%`;
    scale.textContent = `${view[4]} px`;
    for (const cursor of cursors) {
      const [from, to, width] = numbers(cursor.dataset.axis);
      cursor.setAttribute("transform", `translate(${(width * (tick - from)) / (to - from)})`);
      cursor.classList.toggle("shown", from <= tick && tick <= to);
    }
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    button.textContent = "Play";
  }

  function play(from) {
    const began = performance.now();
    const advance = () => {
      const tick = Math.min(last, from + Math.floor(((performance.now() - began) / 1000) * TICKS_A_SECOND));
      show(tick);
      if (tick === last || figure.closest("details:not([open])")) pause();
      else frame = requestAnimationFrame(advance);
    };
    button.textContent = "Pause";
    advance();
  }

  // It starts from the beginning, unless it was paused or dragged to somewhere before its end.
  let isUntouched = true;
  button.addEventListener("click", () => {
    if (frame !== null) pause();
    else play(isUntouched || slider.valueAsNumber === last ? first : slider.valueAsNumber);
    isUntouched = false;
  });
  slider.addEventListener("input", () => {
    isUntouched = false;
    pause();
    show(slider.valueAsNumber);
  });
}

// The scrolling is left to the browser, so that Back returns to where a link was followed from.
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  const folded = [];
  for (let node = target; node; node = node.parentElement) {
    if (node.matches("details:not([open])")) folded.push(node);
  }
  for (const node of folded) node.open = true;
  return folded.length ? target : null;
}

document.querySelectorAll(".controls").forEach(animate);
document.addEventListener("click", ({ target }) => {
  const hash = target.closest("a")?.getAttribute("href");
  if (hash?.startsWith("#")) unfold(hash);
});
addEventListener("hashchange", () => unfold(location.hash)?.scrollIntoView());
unfold(location.hash)?.scrollIntoView();
