// Presenting: present.css takes the chrome away, and a clicker steps through the lesson.

import { columnsBesideBoard } from "../../host/frame.js";
import { isOneOf } from "../../model/replay.js";
import { commit, prefer, preferences, redraw, replayed, store, t } from "../../store.js";
import {
  hasComingLine,
  openAtFirstLine,
  revealed,
  showWholeStep,
  toggleComingLine,
  turn as turnLine,
} from "../derivation/reveal.js";
import { button, hasModifier, html, isTyping, set, write } from "../dom.js";
import { labelledButton } from "../labels.js";
import { leaveSection, turnSection } from "../model/sections.js";

const FLAG = "data-lsq-presenting";
const WORDS = ".lsq-experiment:not([hidden]), .lsq-words, .lsq-recap .results, [data-presented] > .lsq-maths";
const SMALLEST_ZOOM = 0.3;
/** @type {Record<string, 1 | -1 | undefined>} */
export const TURNS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
let wanted = new URLSearchParams(location.search).get("present") === "1";

export const isPresenting = () => wanted && Boolean(store.payload?.presentable);

/** @param {boolean} on */
export function present(on) {
  wanted = on;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  redraw();
}

/** @param {{ own: boolean, start?: string }} lesson */
export function beginPresenting(lesson) {
  commit({ type: "begin", start: "", ...lesson });
  openAtFirstLine();
  present(true);
}

/** @param {1 | -1} by */
function turn(by) {
  turnLine(by, (way) => (turnSection(way) ? fit() : commit({ type: "turn", by: way })));
}

/** In a step, the answer is the coming line; but what an earlier slide hid is shown first. */
function toggleAnswer() {
  if (revealed().total && !preferences().hidden) toggleComingLine();
  else prefer({ hidden: !preferences().hidden });
}

const showCode = () => commit({ type: "share", shown: true });

/** Q or a clicker puts the QR code away. @param {KeyboardEvent} event */
function onKeyOverCode(event) {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector(".lsq-share[open]"));
  if (!dialog || !isPresenting() || !isPlain(event) || !(TURNS[event.key] || event.key.toLowerCase() === "q")) return;
  event.preventDefault();
  dialog.close();
}

/** @param {KeyboardEvent} event */
const isPlain = (event) => !(event.defaultPrevented || isTyping(event) || hasModifier(event));

/** @param {Pending} gesture */
const isBeginning = (gesture) => isOneOf(["begin"], gesture);

/** @param {KeyboardEvent} event */
function onKey(event) {
  // The first slide may still be on its way, and a press made meanwhile must count.
  const isStarting = wanted && (store.pending.some(isBeginning) || store.payload?.isTurning);
  if (!(isPresenting() || isStarting) || !isPlain(event)) return;
  const [key, by] = [event.key.toLowerCase(), TURNS[event.key]];
  if (key === "q") showCode();
  else if (by) turn(by);
  else if (key === "end") showWholeStep();
  // A clicker's third button sends B or a full stop.
  else if (["h", "b", "."].includes(key)) toggleAnswer();
  else if (key === "escape") present(false);
  else return;
  event.preventDefault();
}

function fit() {
  const words = /** @type {HTMLElement | null} */ (document.querySelector(WORDS));
  for (const column of words ? [words] : columnsBesideBoard()) shrink(column);
}

/** Until it ends above the keys. @param {HTMLElement} column */
function shrink(column) {
  const bottom = () => Math.max(...[...column.children].map((child) => child.getBoundingClientRect().bottom));
  column.style.zoom = "1";
  for (let zoom = 0.96; isPresenting() && zoom > SMALLEST_ZOOM && bottom() > innerHeight - 34; zoom -= 0.04) {
    column.style.zoom = `${zoom}`;
  }
}

/** @returns {View<PresentButtonView>} */
export function presentButton() {
  let own = false;
  const start = button(() => beginPresenting({ own }), { class: "primary", "data-lsq": "present-lesson" });
  /** @param {PresentButtonView} options */
  function draw(options) {
    own = Boolean(options.own);
    write(start, options.label);
  }
  return { element: html("div", {}, start), draw };
}

/** @param {HTMLElement} start The button that starts presenting, which has the focus afterwards. */
export function presenter(start) {
  const hide = button(toggleAnswer);
  const whole = labelledButton("key_whole", showWholeStep);
  const element = html(
    "div",
    { class: "lsq-keys" },
    labelledButton("key_back", () => turn(-1)),
    labelledButton("key_next", () => turn(1)),
    whole,
    hide,
    labelledButton("key_code", showCode),
    labelledButton("key_leave", () => present(false)),
  );
  document.addEventListener("keydown", onKey);
  addEventListener("keydown", onKeyOverCode, { capture: true });
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  // What stands beside the board may be drawn a moment after we hear of it.
  const watcher = new MutationObserver(() => store.draft || fit());

  let board = "";

  function draw() {
    const on = isPresenting();
    if (!on || board !== store.payload.board) leaveSection();
    board = store.payload.board;
    if (on !== document.documentElement.hasAttribute(FLAG)) {
      set(document.documentElement, { [FLAG]: on });
      if (on) watcher.observe(document.body, { childList: true, subtree: true });
      else watcher.disconnect();
      if (!wanted) start.focus();
      fit();
    }
    element.hidden = !on;
    set(document.documentElement, { "data-lsq-hiding": on && preferences().hidden });
    whole.hidden = !hasComingLine();
    write(hide, t(preferences().hidden || revealed().isAsking ? "key_show" : "key_hide"));
    if (on && !store.waiting && preferences().whole) prefer({ whole: false });
    // Leaving the presentation returns from the recap to Teach.
    const isLeftOnRecap = !wanted && !store.waiting && replayed().place.teach === "recap";
    if (isLeftOnRecap) commit({ type: "go", changes: { teach: "class" } });
  }
  return { element, draw };
}
