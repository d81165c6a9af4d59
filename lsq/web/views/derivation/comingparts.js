// Keeps back the lines that Next has yet to reveal, and their marks on the board; and points out each as it comes.

import { store, t } from "../../store.js";
import { reducedMotion } from "../chart/transition.js";
import { html, set } from "../dom.js";
import { labelledButton } from "../labels.js";
import { revealed, showWholeStep, takeScreens } from "./reveal.js";

const LINES = ".lsq-maths:not([data-unseen]) > .lsq-blocks > *";
const FADE_IN = { opacity: [0, 1] };
const BLINK = { opacity: [1, 0.15, 1, 0.15, 1] };

/** @param {Element} element @param {PropertyIndexedKeyframes} frames @param {number} duration */
const animate = (element, frames, duration) => reducedMotion.matches || element.animate(frames, duration);

/** @param {HTMLElement} lines @param {HTMLElement} board @returns {View<{ screen: StepScreen, sent: StepScreen[] }>} */
export function comingParts(lines, board) {
  const announcer = html("div", { class: "lsq-hidden", "aria-live": "polite", "data-lsq": "new-line" });
  const whole = labelledButton("whole_step", showRest, { class: "quiet", "data-lsq": "whole-step" });
  const element = html("div", { class: "lsq-controls lsq-rest" }, whole, announcer);
  let before = { name: "", count: 0 };

  function showRest() {
    showWholeStep();
    // The button has gone, and must not take the focus with it.
    set(lines, { tabindex: "-1" });
    lines.focus({ preventScroll: true });
  }

  /** @param {string[]} names */
  const marksNamed = (names) =>
    names.flatMap((name) => [...board.querySelectorAll(`:is(.lsq-canvas, .lsq-panel) .${name}`)]);

  /** @param {StepScreen} screen @param {number} count */
  function keepMarksBack({ marks = [], isNewPicture }, count) {
    const introduced = marks.slice(0, count).flat();
    const coming = marksNamed(isNewPicture ? marks.flat().filter((name) => !introduced.includes(name)) : []);
    for (const mark of new Set([...board.querySelectorAll("[data-coming]"), ...coming])) {
      set(mark, { "data-coming": coming.includes(mark) });
    }
  }

  /** @param {Element} line @param {number} number @param {number} total */
  function announce(line, number, total) {
    const caption = line.querySelector(".lsq-rule")?.cloneNode(true);
    if (caption instanceof Element) for (const drawn of caption.querySelectorAll(".katex-html")) drawn.remove();
    const equations = [...line.querySelectorAll(":scope > .lsq-symbols math")].map((one) => one.cloneNode(true));
    announcer.replaceChildren(t("line_of", { number, total }), ` ${caption?.textContent ?? ""} `, ...equations);
  }

  /** @param {Element[]} all @param {StepScreen} screen @param {number} count */
  function pointOut(all, { marks = [] }, count) {
    const first = all[before.count];
    for (const line of all.slice(before.count, count)) animate(line, FADE_IN, 300);
    for (const mark of marksNamed(marks[count - 1] ?? [])) {
      animate(mark, mark.hasAttribute("data-coming") ? FADE_IN : BLINK, 900);
    }
    announce(first, before.count + 1, all.length);
  }

  /** @param {{ screen: StepScreen, sent: StepScreen[] }} what */
  function draw({ screen, sent }) {
    takeScreens(sent);
    if (store.draft) return;
    const now = revealed();
    const all = [...lines.querySelectorAll(LINES)];
    // A step that stays until the next has come stays as it was.
    const isLeft = now.step !== "" && now.step !== screen.name && before.name === screen.name;
    const wanted = now.step === screen.name ? now.count : Infinity;
    const count = Math.min(isLeft ? before.count : wanted, screen.lines.length);
    for (const [k, line] of all.entries()) {
      set(line, { "data-coming": k >= count, "data-asked": k === count && now.isAsking });
    }
    whole.hidden = count === screen.lines.length;
    set(element, { "data-partial": !whole.hidden });
    const isSameStep = before.name === now.step && now.step === screen.name && all.length > 0;
    if (isSameStep && count > before.count) pointOut(all, screen, count);
    else if (before.name !== screen.name && count === 1 && all.length) announce(all[0], 1, all.length);
    keepMarksBack(screen, count);
    if (isSameStep && count !== before.count) {
      const newest = all[Math.min(before.count, count - 1)];
      newest?.scrollIntoView({ block: "nearest", behavior: reducedMotion.matches ? "auto" : "smooth" });
    }
    before = { name: now.step && screen.name, count };
  }
  return { element, draw };
}
