// Gradient descent from the student's line: its path on the map of S, and its line on the plot.

import { headlines } from "../../../generated.js";
import { approximate, format, stated } from "../../../model/format.js";
import { boardState, redraw, store } from "../../../store.js";
import { disc } from "../../chart/canvas.js";
import { reducedMotion } from "../../chart/transition.js";
import { button, html, set, write } from "../../dom.js";
import { ContourMap } from "../contourmap.js";
import { residuals } from "../pictures.js";
import { descend } from "./iterations.js";

/** The first iterations are slow enough to follow, and their number then doubles this often. */
const DOUBLING_MS = 600;
/** The learning rate as a share of its limit. It skips 1, at which the line would bounce for ever. */
const SHARES = { min: "0.01", max: "1.19", step: "0.02", value: "0.85" };

/** @param {import("../../chart/canvas.js").Canvas} plot @returns {import("./panels.js").Panel} */
export function descent(plot) {
  const map = new ContourMap(true);
  const slider = html("input", { type: "range", ...SHARES, "data-lsq": "rate" });
  const [rateName, progress, verdict] = [html("span"), html("b"), html("span", { role: "status" })];
  const again = button(restart, { "data-lsq": "run-descent" });
  const controls = html("div", { class: "rate" }, html("label", {}, rateName, slider), again);
  const beside = html("div", { class: "run" }, controls, progress, verdict);
  const element = html(
    "div",
    { class: "lsq-panel lsq-descent", "data-lsq": "descent", "data-inset": "wide" },
    map.canvas,
    beside,
  );
  /** When the iterations began to be shown; null to show their end. @type {number | null} */
  let began = null;
  let frame = 0;
  /** The line of the iteration on show. @type {BoardLine | null} */
  let current = null;
  slider.addEventListener("input", restart);

  function restart() {
    began = reducedMotion.matches ? null : performance.now();
    redraw();
  }

  /** A drag shows the whole path, so that it follows the finger. @param {number} last */
  function iterationOnShow(last) {
    const reached = began === null || store.draft ? last : 2 ** ((performance.now() - began) / DOUBLING_MS) - 1;
    cancelAnimationFrame(frame);
    if (reached < last) frame = requestAnimationFrame(redraw);
    else began = null;
    return Math.min(last, Math.floor(reached));
  }

  /** @param {Record<string, string>} words */
  function draw(words) {
    const now = boardState();
    const { sums, inputs, fit } = now;
    const limit = now.calculate(headlines.rateLimit);
    const canRun = Boolean(fit && limit > 0);
    for (const part of [map.canvas.element, controls, progress]) part.hidden = !canRun;
    current = null;
    if (!sums || !inputs || !canRun) {
      set(element, { "data-outcome": null });
      return write(verdict, words.no_fit);
    }
    if (!element.isConnected && !reducedMotion.matches) began = performance.now();
    const rate = limit * Number(slider.value);
    const { lines, outcome } = descend(inputs, rate, headlines);
    const count = iterationOnShow(lines.length - 1);
    const path = lines.slice(0, count + 1).map(({ gap, b2 }) => ({ x: sums.mx, y: sums.my + gap, slope: b2 }));
    current = path[count];
    map.draw((place) => {
      map.canvas.path("trail", `M${path.map(place).join("L")}`);
      map.canvas.path("iterate", disc(place(path[count]), 4));
    });
    const isOver = count === lines.length - 1;
    const squares = approximate(Math.max(0, headlines.myRss(lines[count])), 4);
    write(rateName, `${words.rate} ≈ ${format(rate, 3)}`);
    set(slider, { "aria-valuetext": format(rate, 3) });
    write(again, words.run);
    write(progress, `${words.iteration} ${count} · ${store.payload.words.S} ${stated(squares)}`);
    const isFarCrawl = outcome === "crawls" && store.payload.table.far;
    write(verdict, isOver ? words[isFarCrawl ? "crawls_far" : outcome] : "");
    set(element, { "data-outcome": isOver && outcome, "data-slope": current.slope });
  }

  function paint() {
    const { points, sums } = boardState();
    if (!current || !sums) return;
    residuals({ canvas: plot, points, sums, line: current });
    plot.path("trail line", plot.across(current), { "data-lsq": "descent-line" });
  }
  return { element, draw, paint };
}
