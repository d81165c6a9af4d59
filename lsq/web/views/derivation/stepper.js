// Back, Next, the menu of stops and of branches, and how far along the student is.

import { goTo, replayed, t } from "../../store.js";
import { button, hasModifier, html, isTyping, menu, rebuild, set, write } from "../dom.js";
import { ariaLabelled, labelledButton } from "../labels.js";
import { isPresenting } from "../shell/present.js";
import { hasComingLine, hasLineToTakeBack, turn } from "./reveal.js";

/** @type {Record<string, 1 | -1 | undefined>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 };

/** Whether the way is one of a step's two. The others are about a whole problem. @param {Place["way"]} way */
export const isOfAStep = (way) => way === "read" || way === "fill";

/** @param {Destination} stop */
function isOnScreen({ place }) {
  const { step, way } = replayed().place;
  return place.way === way && (!isOfAStep(way) || place.step === step);
}

/** @param {MenuGroup} group */
function menuGroup({ label, entries }) {
  const options = entries.map(({ name, label }) => new Option(label, name));
  return label ? html("optgroup", { label }, ...options) : options[0];
}

/** @returns {View<DerivationView>} */
export function stepper() {
  /** @type {Route} */
  let route;
  /** @type {MenuGroup[]} */
  let groups = [];
  const position = () => route.stops.findIndex(isOnScreen);
  /** @param {number} by */
  const neighbour = (by) =>
    position() < 0 ? null : (route.stops[position() + by] ?? (by < 0 ? route.before : route.after));
  /** @param {number} by */
  function move(by) {
    const stop = neighbour(by);
    if (stop) goTo(stop);
  }
  /** @param {string} chosen */
  function choose(chosen) {
    const stop = groups.flatMap(({ entries }) => entries).find(({ name }) => name === chosen);
    if (stop) goTo(stop);
  }
  const back = labelledButton("back", () => turn(-1, move), { "data-lsq": "previous-step" });
  const next = button(() => turn(1, move), { "data-lsq": "next-step" });
  const list = menu(choose, "steps");
  const strip = html("div", { class: "strip", "aria-hidden": "true" });
  const element = html("nav", { class: "lsq-stepper" }, back, list, next, strip);
  for (const part of [list, element]) ariaLabelled("steps", part);

  document.addEventListener("keydown", (event) => {
    const by = KEYS[event.key];
    const plain = !(hasModifier(event) || event.shiftKey);
    // A focused point has already taken its arrow keys.
    if (!by || !plain || !element.isConnected || event.defaultPrevented || isTyping(event) || isPresenting()) return;
    event.preventDefault();
    turn(by, move);
  });

  /** @param {DerivationView} view */
  function draw(view) {
    ({ route } = view);
    groups = [{ label: route.label, entries: route.stops }, ...route.branches].filter(({ entries }) => entries.length);
    rebuild(list, groups, menuGroup);
    rebuild(strip, route.stops, ({ name }) => html("span", { "data-step": name }));
    const at = position();
    if (at >= 0) list.value = route.stops[at].name;
    for (const [k, stop] of [...strip.children].entries()) {
      set(stop, { "aria-current": k === at && "step", "data-done": k < at });
    }
    const { way } = replayed().place;
    write(next, (!hasComingLine() && neighbour(1)?.nextLabel) || t("next"));
    set(back, { "aria-disabled": `${at === 0 && !route.before && !hasLineToTakeBack()}` });
    // The ending has its own suggestion, and a question its own button.
    set(next, { hidden: way === "end", class: way === "read" || !route.isUnanswered ? "primary" : "" });
  }
  return { element, draw };
}
