// Typesetting into an element. Only LaTeX that has changed is typeset again.

import { loadKatex, markup } from "../../host/katex.js";
import { redraw } from "../../store.js";
import { html, rebuild, set } from "../dom.js";

/** @typedef {EquationBlock["rule"]} Words Plain text, or a list of text and LaTeX. */

let [isAsked, isLoaded] = [false, false];

/** Whether mathematics can be typeset yet. If not, the page is redrawn when it can. */
export function canTypeset() {
  if (!isAsked) {
    loadKatex().then(() => {
      isLoaded = true;
      redraw();
    });
  }
  isAsked = true;
  return isLoaded;
}

/** @param {Element} element @param {Words} words */
export function writeMaths(element, words) {
  rebuild(element, typeof words === "string" ? [words] : words, (part) =>
    typeof part === "string" ? part : Object.assign(html("span"), { innerHTML: markup(part.tex) }),
  );
}

/** Inline, because KaTeX wraps an inline equation on a phone and lets a displayed one overflow. @param {Element} element @param {string} [tex] */
export const typeset = (element, tex) => writeMaths(element, tex ? [{ tex: `\\displaystyle ${tex}` }] : "");

/** A control takes no name from the MathML in its label. @param {Element} control @param {Element} [label] */
export const nameFromMaths = (control, label = control) =>
  set(control, { "aria-label": label.querySelector(".katex-html")?.textContent ?? null });

/** Paper cannot scroll, and a fraction cannot wrap. maths.css shrinks an equation whose widest piece would not fit. */
function measureForPrint() {
  const equations = [...document.querySelectorAll(".katex-html")];
  const widths = equations.map((equation) => {
    const widest = Math.max(0, ...[...equation.children].map((piece) => piece.getBoundingClientRect().width));
    return widest / Number.parseFloat(getComputedStyle(equation).fontSize);
  });
  for (const [k, equation] of equations.entries()) set(equation, { style: `--widest-em: ${Math.max(1, widths[k])}` });
}
addEventListener("beforeprint", measureForPrint);
