// Small line drawings for buttons and links, each one path on a 24 × 24 grid.

import { svg } from "./dom.js";

const PATHS = {
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  eye: "M2 12q10-13 20 0q-10 13-20 0M12 10a2 2 0 1 0 .01 0M5 20L19 4",
  dots: "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0",
  bars: "M4 7h16M4 12h16M4 17h16",
  caret: "M7 10l5 5l5-5",
  flask: "M9 3h6M10 3v6L4 19q0 2 2 2h12q2 0 2-2L14 9V3M7 15h10",
  dashes: "M3 19l4-3M10 13.5l4-3M17 8l4-3",
  learn: "M18 7V4H6l7 8l-7 8h12v-3",
  own: "M4 5h16v14H4zM4 10h16M4 14.5h16M12 5v14",
  teach: "M3 4h18v12H3zM12 16v4M8 20h8M7 12l10-4",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const element = svg("svg", { class: "lsq-icon", viewBox: "0 0 24 24", "aria-hidden": "true" });
  element.append(svg("path", { d: PATHS[name] }));
  return element;
}
