// A button for the browser's own print dialog.

import { t } from "../store.js";
import { button, html, write } from "./dom.js";

/** @returns {View} */
export function printer() {
  const print = button(() => window.print());
  return { element: html("div", { class: "lsq-controls" }, print), draw: () => write(print, t("print")) };
}
