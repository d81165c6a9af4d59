// Live numbers inside Streamlit's KaTeX. Python colours each number #01SSNN (lsq/algebra/typeset.py);
// during a drag its text is overlaid from an attribute, so React's nodes are never replaced.

import { slots } from "../generated.js";
import { brief, format } from "../model/decimal.js";
import { scene, store } from "../store.js";
import { set } from "./dom.js";

const TAGGED = '[style*="rgb(1, "]';
/** @type {{ span: Element, signing: string, formula: Formula }[]} */
let found = [];
/** @type {Payload | null} */
let foundFor = null;

function find() {
  const spans = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`.katex-html ${TAGGED}:not(${TAGGED} *)`)]);
  return spans.flatMap((span) => {
    const [, kind, number] = (span.style.color.match(/\d+/g) ?? []).map(Number);
    const signing = "npmfb"[kind];
    return signing ? [{ span, signing, formula: slots[number] }] : [];
  });
}

/** @param {number} value @param {string} signing */
function signed(value, signing) {
  if (Number.isNaN(value)) return "—";
  const size = signing === "p" || signing === "m" ? Math.abs(value) : value;
  const text = Number.isInteger(value) && Math.abs(value) < 1e9 ? brief(size) : format(size, store.payload.digits);
  if (signing === "p" || signing === "m") return ` ${value < 0 !== (signing === "m") ? "−" : "+"} ${text}`;
  return signing !== "n" && value < 0 ? `(${text})` : text;
}

export function drawSlots() {
  const now = scene();
  const current = now.previewing ? store.payload : null;
  if (current !== foundFor) {
    for (const { span } of found) span.removeAttribute("data-live");
    found = current ? find() : [];
    foundFor = current;
    set(document.body, { "data-lsq-previewing": now.previewing });
  }
  for (const { span, signing, formula } of found) set(span, { "data-live": signed(now.calculate(formula), signing) });
}
