// Mathematics on a page: blocks, whose numbers follow a drag.

import { loadKatex } from "../../host/katex.js";
import { redraw } from "../../store.js";
import { html, set } from "../dom.js";
import { blocks } from "./blocks.js";
import { drawSlots } from "./slots.js";

let isLoaded = false;

/** @returns {View<Pick<MathsView, "blocks">>} */
export function maths() {
  const list = blocks();
  const element = html("div", { class: "lsq-maths", "aria-busy": "true" }, list.element);
  if (!isLoaded) {
    loadKatex().then(() => {
      isLoaded = true;
      redraw();
    });
  }

  /** @param {Pick<MathsView, "blocks">} options */
  function draw(options) {
    if (!isLoaded) return;
    set(element, { "aria-busy": null });
    list.draw(options.blocks);
    drawSlots(element);
  }
  return { element, draw };
}
