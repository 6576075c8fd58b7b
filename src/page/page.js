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
  const followed = actors.find(({ node }) => node.classList.contains("body"));
  const cursors = figure.closest(".exhibit").querySelectorAll(".cursor");
  const [first, last] = [Number(slider.min), Number(slider.max)];
  // A view is its viewBox, and the length of the scale's bar.
  const poster = [...numbers(svg.getAttribute("viewBox")), parseFloat(scale.textContent)];
  let frame = null;

  // At the tick that the picture first showed, the view is that one. At any other it follows the player.
  function viewAt(tick) {
    if (tick === Number(slider.defaultValue) || !followed) return poster;
    const [whole, [width, height, bar]] = [svg.dataset.whole, svg.dataset.near].map(numbers);
    const [x, y] = placement(followed.track, tick);
    const within = (corner, size, axis) => Math.max(whole[axis], Math.min(corner, whole[axis] + whole[axis + 2] - size));
    return [within(x - 0.5 * width, width, 0), within(y - 0.65 * height, height, 1), width, height, bar];
  }

  function show(tick) {
    slider.value = tick;
    label.value = `tick ${tick}`;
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

function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  for (let node = target; node; node = node.parentElement) {
    if (node.matches("details")) node.open = true;
  }
  target?.scrollIntoView();
}

document.querySelectorAll(".controls").forEach(animate);
document.addEventListener("click", ({ target }) => target.hash && unfold(target.hash));
addEventListener("hashchange", () => unfold(location.hash));
unfold(location.hash);
