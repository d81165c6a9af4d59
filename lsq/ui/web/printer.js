// A button for the browser's own print dialog.

import { button, html, write } from "./dom.js";
import { t } from "./store.js";

/** @returns {View} */
export function printer() {
  const print = button(() => window.print());
  return { element: html("div", { class: "lsq-controls" }, print), draw: () => write(print, t("print")) };
}
