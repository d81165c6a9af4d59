// The derivation's page: the strip of steps, the board, and the step beside it. Or the whole sheet.

import { scrollToTop } from "../host/frame.js";
import { commit, prefer, preferences, replayed, store, t } from "../store.js";
import { board } from "./board.js";
import { arrange, button, html, set, write } from "./dom.js";
import { maths } from "./maths.js";
import { stepper } from "./stepper.js";

/** Long enough for the step on show to be painted first. */
const PREPARE_MS = 60;

/** @returns {View<DerivationView["switches"]>} */
function switches() {
  const element = html("div", { class: "lsq-options" });
  /** @param {string} name */
  function build(name) {
    const input = html("input", { type: "checkbox", role: "switch" });
    input.addEventListener("change", () => prefer({ [name]: input.checked }));
    const caption = html("span");
    element.append(html("label", { class: "lsq-switch", "data-lsq": name }, input, caption));
    return { input, caption };
  }
  /** @type {Record<string, ReturnType<typeof build>>} */
  const built = {};

  /** @param {DerivationView["switches"]} labels */
  function draw(labels) {
    for (const [name, label] of Object.entries(labels)) {
      built[name] ??= build(name);
      built[name].input.checked = Boolean(preferences()[/** @type {keyof Preferences} */ (name)]);
      write(built[name].caption, label);
    }
  }
  return { element, draw };
}

/** The mathematics of each leaf that Python has sent, typeset before the student turns to it. */
class Typeset {
  /** @type {Map<string, Record<"lines" | "extras", ReturnType<typeof maths>>>} */
  #parts = new Map();
  #timer = 0;

  /** @param {Leaf} leaf */
  draw(leaf) {
    const parts = this.#parts.get(leaf.name) ?? { lines: maths(), extras: maths() };
    this.#parts.set(leaf.name, parts);
    parts.lines.draw({ blocks: leaf.lines });
    parts.extras.draw({ blocks: leaf.extras });
    return parts;
  }

  /** One at a time, and never during a drag, so that no frame waits long. @param {Leaf[]} leaves */
  prepare([first, ...rest]) {
    clearTimeout(this.#timer);
    if (!first || store.draft) return;
    this.#timer = window.setTimeout(() => {
      this.draw(first);
      this.prepare(rest);
    }, PREPARE_MS);
  }
}

/** @returns {View<DerivationView>} */
export function derivation() {
  const [strip, picture, options, typeset] = [stepper(), board(), switches(), new Typeset()];
  const [title, lead] = [html("h1", { class: "lsq" }), html("p", { class: "lsq" })];
  const [lines, extras] = [html("div", { class: "lines" }), html("div", { class: "extras" })];
  /** @type {Leaf | undefined} */
  let shown;
  const print = button(() => window.print());
  const onward = button(() => shown?.onward && commit({ type: "onward", page: shown.onward[0] }), {
    "data-lsq": "onward",
  });
  const words = html(
    "div",
    { class: "lsq-words" },
    html("header", {}, title, lead),
    html("div", { class: "lsq-controls settings" }, options.element, print),
    lines,
    extras,
    html("div", { class: "lsq-controls onward" }, onward),
  );
  const element = html("div", { class: "lsq-derivation" });

  /** Until Python has sent the step that was asked for, the last one stays. @param {Leaf[]} leaves */
  function choose(leaves) {
    const named = (/** @type {string | undefined} */ name) => leaves.find((leaf) => leaf.name === name);
    return named(replayed().place.step) ?? named(shown?.name) ?? leaves[0];
  }

  /** @param {Leaf} leaf */
  function drawWords(leaf) {
    write(title, leaf.title);
    write(lead, leaf.lead);
    write(print, t("print"));
    print.hidden = Boolean(leaf.board);
    write(onward, `${leaf.onward?.[1] ?? ""} →`);
    onward.hidden = !leaf.onward;
  }

  /** @param {DerivationView} view */
  function draw(view) {
    const leaf = choose(view.leaves);
    if (leaf.name !== shown?.name) scrollToTop();
    shown = leaf;
    const parts = typeset.draw(leaf);
    arrange(lines, [parts.lines.element]);
    arrange(extras, [parts.extras.element]);
    arrange(element, leaf.board ? [strip.element, picture.element, words] : [words]);
    const isBehind = Boolean(leaf.board) && leaf.name !== replayed().place.step;
    set(element, { "data-whole": !leaf.board, "data-behind": isBehind });
    typeset.prepare(view.leaves.filter((other) => other !== leaf));
    if (!store.draft) {
      drawWords(leaf);
      options.draw(view.switches);
      if (leaf.board) strip.draw(view.stops);
    }
    if (leaf.board) picture.draw(leaf.board);
  }
  return { element, draw };
}
