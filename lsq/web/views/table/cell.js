// One cell or heading, with a spreadsheet's modes.
//
// Selected: all its text is marked, so typing replaces it, and the arrows move on, before or after typing.
// Editing, after a second click or F2: ← and → move the caret.

import { commit, redraw } from "../../store.js";
import { html, isComposing, set, VERBATIM } from "../dom.js";

const CARET_KEYS = ["F2", "Home", "End"];
/** What fits the narrowest cell, and a number whose first digits give its size. */
const SAFE_TO_CUT = /^(.{0,4}|[-−]?(0[.,]0?[1-9]|[1-9]\d{0,2}[.,])\d*)$/;

/** Whether an input holds typing that has not been committed. @param {EventTarget | null} target */
export const isDirty = (target) => target instanceof HTMLInputElement && "dirty" in target.dataset;

/** @param {HTMLInputElement} input */
export const isEditing = (input) => "editing" in input.dataset;

/** Drop any typing, and leave the cell selected. @param {HTMLInputElement} input */
export function reselect(input) {
  delete input.dataset.dirty;
  delete input.dataset.editing;
  // In Safari, selecting takes the focus.
  if (input === document.activeElement) input.select();
}

/** An input cannot wrap, so its cell shows a text that would mislead if cut off. @param {HTMLInputElement} input @param {string} text */
function showWhole(input, text) {
  const box = input.closest("td");
  const breakable = text.replace(/(?<=\d)(?=[eE×])/, "\u200b").replace(/(?<=[eE])-/, "−");
  if (box) set(box, { "data-whole": !SAFE_TO_CUT.test(text) && breakable });
}

/** Show a text that came from outside, unless the student is typing. @param {HTMLInputElement} input @param {string} text */
export function fill(input, text) {
  if (isDirty(input)) return;
  showWhole(input, text);
  if (input.value === text) return;
  input.value = text;
  reselect(input);
}

/** @param {HTMLInputElement} input @param {KeyboardEvent} event */
function changeMode(input, event) {
  if (isComposing(event)) return;
  const isUndoOrRedo = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
  if (isUndoOrRedo && isDirty(input)) {
    // It takes back the typing, and not the edit before that as well.
    event.preventDefault();
    event.stopPropagation();
  }
  if (isUndoOrRedo || event.key === "Escape") {
    reselect(input);
    redraw();
  }
  const marksText = event.shiftKey && /^Arrow(Left|Right)/.test(event.key);
  if (CARET_KEYS.includes(event.key) || marksText) input.dataset.editing = "";
  if (event.key === "F2") input.setSelectionRange(input.value.length, input.value.length);
}

/** @param {(text: string) => Edit} edit What committing the text does. @param {Record<string, string>} attributes */
export function cell(edit, attributes) {
  const input = html("input", { type: "text", ...VERBATIM, ...attributes });
  input.addEventListener("input", () => {
    input.dataset.dirty = "";
    redraw();
  });
  input.addEventListener("keydown", (event) => changeMode(input, event));
  input.addEventListener("pointerdown", (event) => {
    if (input === document.activeElement && !event.button) input.dataset.editing = "";
  });
  input.addEventListener("mousedown", (event) => {
    if (isEditing(input)) return;
    // Left to itself, the browser would put a caret where the first click fell.
    event.preventDefault();
    input.focus();
  });
  input.addEventListener("focus", () => input.select());
  input.addEventListener("blur", () => {
    const wasTyped = isDirty(input);
    reselect(input);
    showWhole(input, input.value);
    if (wasTyped) commit([edit(input.value)]);
  });
  return input;
}
