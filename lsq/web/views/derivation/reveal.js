// How many of a step's lines are shown, and what a press of Next or Back does about it. Python is never asked.

import { isOneOf } from "../../model/replay.js";
import { commit, preferences, redraw, replayed, store, subscribe } from "../../store.js";

const WHOLE = Infinity;
/** Commands after which only Python knows what is on screen. */
const MOVES = ["turn", "begin", "onward"];

/** The screens that Python last sent. @type {StepScreen[]} */
let sent = [];
/** `isAsking`: the coming line's caption is shown, without its mathematics. */
let shown = { step: "", count: WHOLE, isAsking: false };
/** Only Next, or the start of a presentation, opens a step at its first line. */
let isGoingOn = false;
/** Presses that wait for the step that they are about; negative for Back. */
let waiting = 0;
/** @type {(by: 1 | -1) => void} */
let leaveStep = () => {};

/** A press in Curve fitting goes by the sections on the page, which are drawn after Python first answers. */
const isDrawingSections = () => store.payload?.page === "beyond" && store.payload.isTurning;

const isMoving = () => isDrawingSections() || store.pending.some((gesture) => isOneOf(MOVES, gesture));

function stepBeingRead() {
  const { step, way } = replayed().place;
  return store.payload.page === "derivation" && way === "read" && !preferences().whole ? step : "";
}

/** What is shown of the step being read. `total` is undefined until Python has sent that step. */
export function revealed() {
  const step = stepBeingRead();
  if (step !== shown.step) shown = { step, count: step && isGoingOn ? 1 : WHOLE, isAsking: false };
  return { ...shown, total: step ? sent.find(({ name }) => name === step)?.lines.length : 0 };
}

/** Whether Next would show a line, and not leave the step. */
export function hasComingLine() {
  const { count, total } = revealed();
  return count < (total ?? WHOLE);
}

/** Whether Back would take a line away, and not leave the step. */
export function hasLineToTakeBack() {
  const { count, total } = revealed();
  return Math.min(count, total ?? WHOLE) > 1;
}

/** @param {number} count */
function show(count, isAsking = false) {
  shown = { ...shown, count: count < (revealed().total ?? WHOLE) ? count : WHOLE, isAsking };
  redraw();
}

/** Returns false if the press must wait. @param {1 | -1} by */
function press(by) {
  if (isMoving()) return false;
  const { count, total, isAsking } = revealed();
  if (by < 0 && isAsking && count > 0) show(count);
  else if (!(by > 0 ? hasComingLine() : hasLineToTakeBack())) {
    isGoingOn = by > 0;
    leaveStep(by);
    revealed();
    isGoingOn &&= isMoving();
  } else if (total === undefined) return false;
  else show(Math.min(count, total) + by);
  return true;
}

function takeWaitingPresses() {
  revealed();
  isGoingOn &&= isMoving();
  while (waiting) {
    const by = waiting > 0 ? 1 : -1;
    if (!press(by)) return;
    waiting -= by;
  }
}

// After the views have drawn, since a press draws them again.
subscribe(() => {
  if (!store.draft) queueMicrotask(takeWaitingPresses);
});

/** One line on, or back; past the step's end, `leave` goes to whatever is there. @param {1 | -1} by @param {typeof leaveStep} leave */
export function turn(by, leave) {
  leaveStep = leave;
  waiting += by;
  takeWaitingPresses();
  // They would all take effect at once, whenever the server came back.
  if (store.away) waiting = 0;
}

/** In a lesson, Python knows what is past the step's end. @param {1 | -1} by */
export const turnSlide = (by) => turn(by, (way) => commit({ type: "turn", by: way }));

/** For the step that a command just sent will bring. */
export function openAtFirstLine() {
  isGoingOn = true;
}

export const showWholeStep = () => show(WHOLE);

/** Show the coming line's caption alone, or then the rest of it. In a whole step, the last line is hidden again. */
export function toggleComingLine() {
  const { count, total, isAsking } = revealed();
  if (!total) return;
  if (isAsking) show(count + 1);
  else show(Math.min(count, total - 1), true);
}

/** @param {StepScreen[]} screens */
export function takeScreens(screens) {
  sent = screens;
}
