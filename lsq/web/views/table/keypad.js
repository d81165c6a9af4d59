// The keys that a phone's number pad lacks. An iPhone's has no minus and no Enter, and in some regions no point.
// They sit on the cell, which the browser keeps in view; inside a frame, nothing says where the keyboard ends.

import { button, html, keepFocus } from "../dom.js";
import { ariaLabelled } from "../labels.js";

/** Where the pad offers a comma instead, 1,234 would be ambiguous. Elsewhere a fourth key would only hide more. */
const padHasPoint = (0.5).toLocaleString().includes(".");

const CHARACTERS = [
  { name: "minus", label: "−", text: "-" },
  ...(padHasPoint ? [] : [{ name: "point", label: ".", text: "." }]),
  { name: "exponent", label: "×10ⁿ", text: "e" },
];

/** @param {(input: HTMLInputElement) => void} moveOn */
export function keypad(moveOn) {
  /** @type {HTMLInputElement} */
  let input;

  /** @param {string} text */
  function type(text) {
    input.setRangeText(text, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const keys = [
    ...CHARACTERS.map(({ name, label, text }) => ({ name, label, action: () => type(text) })),
    { name: "next", label: "→", action: () => moveOn(input) },
  ].map(({ name, label, action }) =>
    ariaLabelled(`pad_${name}`, button(action, { tabindex: "-1", "data-lsq": `pad-${name}` }, label)),
  );
  const element = html("div", { class: "keypad" }, ...keys);
  keepFocus(element);

  /** The row opens a strip for the keys, and its cell stays under the finger. @param {HTMLInputElement} focused */
  function attach(focused) {
    input = focused;
    const top = () => input.getBoundingClientRect().top;
    const before = top();
    input.after(element);
    for (let box = input.parentElement; box && Math.abs(top() - before) > 1; box = box.parentElement) {
      box.scrollTop += top() - before;
    }
    // Not at once, or the page would move under the tap that takes the focus.
    input.addEventListener("blur", () => setTimeout(detach), { once: true });
  }

  function detach() {
    if (document.activeElement !== input) element.remove();
  }
  return { attach };
}
