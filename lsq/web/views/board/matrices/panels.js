// The pictures of the steps `matrix` and `descent`. This folder is fetched only when one is shown.

import { stylesheet } from "../../dom.js";
import { descent } from "./descent.js";
import { projection } from "./projection.js";

/** @typedef {{ element: HTMLElement, draw: (words: Record<string, string>) => void, paint?: () => void }} Panel `paint` draws on the plot. */

/** @param {import("../../chart/canvas.js").Canvas} plot @returns {Promise<Record<string, Panel | undefined>>} */
export async function panels(plot) {
  await stylesheet(new URL("panels.css", import.meta.url));
  return { projection: projection(), descent: descent(plot) };
}
