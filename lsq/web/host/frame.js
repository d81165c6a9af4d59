// The parts of Streamlit's page that the views need.

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));
/** @param {string} selector */
const findAll = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** Outside any page, so that it outlasts them, yet within reach of our colours. @param {Element[]} elements */
export const appendToApp = (...elements) => find(".stApp")?.append(...elements);

export const scrollToTop = () => find(".stMain")?.scrollTo(0, 0);

/** @param {string} key The key that Python gave the button. */
export const pressButton = (key) => find(`.st-key-${key} button`)?.click();

/** @param {string} key @param {() => void} action */
export function whenPressed(key, action) {
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(`.st-key-${key} button`)) action();
  });
}

/** Bring what a press has asked for into sight as it arrives, until the student does something else. @param {string} key */
export function showWhenDrawn(key) {
  const resized = new ResizeObserver(([{ target }]) => target.scrollIntoView({ block: "nearest" }));
  const added = new MutationObserver(() => {
    const container = find(`.st-key-${key}`);
    if (!container) return;
    added.disconnect();
    resized.observe(container);
    for (const type of ["pointerdown", "keydown", "wheel"]) {
      document.addEventListener(type, () => resized.disconnect(), { once: true, passive: true });
    }
  });
  added.observe(document.body, { childList: true, subtree: true });
}

/** A page's columns, other than the board's. @returns {HTMLElement[]} */
export const columnsBesideBoard = () => findAll(".stColumn > .stVerticalBlock:not(:has(.lsq-board))");

/** What Curve fitting presents after its board. */
export const sectionsBelowBoard = () => findAll(".st-key-overfitting, .lsq-walk");

/** Labels that Streamlit has only in English, or not at all; english.css shows them. @param {Record<string, string>} labels */
export function relabel(labels) {
  for (const [name, text] of Object.entries(labels)) {
    document.documentElement.style.setProperty(`--lsq-${name}`, JSON.stringify(text));
  }
}
