// Back, Next and the progress strip.

import { go, replayed, t } from "../store.js";
import { arrange, button, html, isTyping, set, write } from "./dom.js";
import { isPresenting } from "./present.js";

/** @type {Record<string, number | undefined>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 };

/** @returns {View<Stop[]>} */
export function stepper() {
  /** @type {Stop[]} */
  let steps = [];
  /** @type {Map<string, HTMLElement>} */
  const stops = new Map();
  let shownAt = -1;
  const position = () => steps.findIndex(({ name }) => name === replayed().place.step);
  /** @param {number} by */
  const move = (by) => steps[position() + by] && go({ step: steps[position() + by].name });
  const back = button(() => move(-1), { "data-lsq": "previous-step" });
  const next = button(() => move(1), { "data-lsq": "next-step", class: "primary" });
  const strip = html("div", { class: "strip" });
  const element = html("nav", { class: "lsq-stepper" }, back, strip, next);

  document.addEventListener("keydown", (event) => {
    const by = KEYS[event.key];
    const plain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    // A focused point has already taken its arrow keys.
    if (!by || !plain || !element.isConnected || event.defaultPrevented || isTyping(event) || isPresenting()) return;
    event.preventDefault();
    move(by);
  });

  /** @param {HTMLElement} stop */
  function centre(stop) {
    strip.scrollLeft = stop.offsetLeft - strip.offsetLeft - (strip.clientWidth - stop.offsetWidth) / 2;
  }

  /** @param {Stop[]} offered */
  function draw(offered) {
    steps = offered;
    const at = position();
    const buttons = steps.map(({ name, label, title }, k) => {
      const stop = stops.get(name) ?? button(() => go({ step: name }), { "data-step": name });
      stops.set(name, stop);
      write(stop, label);
      set(stop, {
        title,
        "aria-label": `${label}: ${title}`,
        "aria-current": k === at && "step",
        "data-done": k > 0 && k < at,
      });
      return stop;
    });
    arrange(strip, buttons);
    // Measuring forces a layout, so it waits for the frame that needs one anyway.
    if (at !== shownAt) requestAnimationFrame(() => centre(buttons[at]));
    shownAt = at;
    set(element, { "aria-label": t("steps") });
    write(back, t("back"));
    write(next, t("next"));
    set(back, { "aria-disabled": `${at === 0}` });
    set(next, { "aria-disabled": `${at === steps.length - 1}` });
  }
  return { element, draw };
}
