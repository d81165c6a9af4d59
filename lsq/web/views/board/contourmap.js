// S as a contour map over the plane of lines. The dot is the student's line, and can be dragged.

import { heightAt } from "../../model/boardstate.js";
import { snap } from "../../model/decimal.js";
import { boardState, redraw, store, t } from "../../store.js";
import { Canvas, diamond, px } from "../chart/canvas.js";
import { aim, draggable, nudgeable } from "../chart/drag.js";
import { REACH } from "../chart/pointer.js";
import { html, set, svg, write } from "../dom.js";
import { label } from "../labels.js";

export const RINGS = 9;
export const ANGLES = Array.from({ length: 72 }, (_, k) => (k * Math.PI) / 36);

/** A √(S − S_min) that takes in the data's own spread and the student's line. */
export function mapRadius() {
  const now = boardState();
  const above = Math.max(0, now.value("myRss") - now.value("rss"));
  return Math.max(Math.sqrt(now.sums?.Cyy ?? 0), 1.25 * Math.sqrt(above)) || 1;
}

/** The name of the axis that says how high a line is. */
export function heightName() {
  const { origin, far } = store.payload.table;
  return t(far ? "height_at_mean" : "intercept") + (origin.y === "0" ? "" : ` − (${origin.y})`);
}

/** Half the width and height of the map that holds √(S − S_min) = `reach`. @param {BoardSums} sums @param {number} datum @param {number} reach */
export const halfSpans = ({ n, mx, Cxx }, datum, reach) => [
  reach * Math.sqrt(1 / n + (mx - datum) ** 2 / Cxx),
  reach / Math.sqrt(Cxx),
];

/**
 * S − S_min = n·gap² + Sxx·tilt², so each contour is an ellipse.
 * @param {Canvas} canvas @param {BoardSums} sums @param {(gap: number, tilt: number) => string} at @param {number} reach @param {number} count
 */
export function drawContours(canvas, sums, at, reach, count) {
  const rings = Array.from({ length: count }, (_, k) => {
    const radius = (reach * (k + 1)) / 5;
    const [gap, tilt] = [radius / Math.sqrt(sums.n), radius / Math.sqrt(sums.Cxx)];
    return `M${ANGLES.map((angle) => at(gap * Math.cos(angle), tilt * Math.sin(angle))).join("L")}z`;
  });
  canvas.contours(rings);
}

export class ContourMap {
  #dot = svg("circle", { class: "handle", role: "button", tabindex: 0 });
  /** The √(S − S_min) that the axes were fitted to. */
  #reach = 0;
  #far = false;

  #labelled;

  /** @param {boolean} inset Whether it is the small map under the board. */
  constructor(inset) {
    const canvas = new Canvas(inset ? "lsq-contours lsq-inset" : "lsq-contours", redraw);
    this.#labelled = !inset;
    this.canvas = canvas;
    set(this.#dot, { "data-lsq": inset ? "inset-dot" : "bowl-dot" });
    canvas.svg.append(this.#dot);
    const grip = () => {
      const [u, slope] = this.#place(boardState().mine);
      /** @type {import("../chart/pointer.js").DragTarget} */
      const held = {
        move: (dx, dy) => this.#aim(canvas.x(u) + dx, canvas.y(slope) + dy),
        tap: () => this.#dot.focus(),
      };
      return { held, x: canvas.x(u), y: canvas.y(slope) };
    };
    draggable(canvas.element, (x, y) => (Math.hypot(grip().x - x, grip().y - y) <= REACH ? grip().held : null));
    nudgeable(canvas, () => grip().held);
  }

  /** The x at which a line's height is plotted: 0, or the mean when the data are far from 0. */
  #datum = () => (this.#far ? (boardState().sums?.mx ?? 0) : 0);

  /** @param {BoardLine} line */
  #place = (line) => [heightAt(line, this.#datum()), line.slope];

  /** @param {number} left @param {number} top */
  #aim(left, top) {
    const { grain } = this.canvas;
    const { x: height, y: slope } = this.canvas.at(left, top);
    return aim(`${this.#datum()}`, snap(height, grain.x), snap(slope, grain.y));
  }

  /** Centre the axes on the bottom when the bowl no longer suits them; never during a drag. @param {BoardSums} sums @param {BoardLine} fit */
  #followMinimum(sums, fit) {
    const { canvas } = this;
    const now = boardState();
    if (store.draft && this.#reach) return;
    const changed = this.#far !== store.payload.table.far;
    this.#far = store.payload.table.far;
    const reach = mapRadius();
    const [u, slope] = this.#place(fit);
    const [across, up] = halfSpans(sums, this.#datum(), reach);
    const suits = (/** @type {Span} */ [low, high], /** @type {number} */ half) =>
      Math.abs(Math.log((high - low) / (2 * half))) < 1;
    const [mineU, mineSlope] = this.#place(now.mine);
    const inView = canvas.holds(u, slope) && canvas.holds(mineU, mineSlope);
    if (this.#reach && !changed && inView && suits(canvas.xSpan, across) && suits(canvas.ySpan, up)) return;
    this.#reach = reach;
    canvas.xSpan = [u - across, u + across];
    canvas.ySpan = [slope - up, slope + up];
  }

  /** @param {(place: (line: BoardLine) => string) => void} [paint] Draws more, given the pixels of any line. */
  draw(paint) {
    const { canvas } = this;
    const { sums, fit, mine } = boardState();
    if (!sums || !fit) return;
    this.#followMinimum(sums, fit);
    const lever = sums.mx - this.#datum();
    const [u, slope] = this.#place(fit);
    /** The line that is `gap` above the mean point and `tilt` steeper than the fit. @param {number} gap @param {number} tilt */
    const at = (gap, tilt) => canvas.xy(u + gap - tilt * lever, slope + tilt);
    canvas.draw(heightName(), t("slope"), () => {
      drawContours(canvas, sums, at, this.#reach, this.#labelled ? RINGS : 4);
      // ∂S/∂β₁ = 0 where gap = 0, and ∂S/∂β₂ = 0 where n·x̄·gap + Sxx·tilt = 0. Plotted by height, x̄ drops out.
      const far = (4 * this.#reach) / Math.sqrt(sums.Cxx);
      const wide = (4 * this.#reach) / Math.sqrt(sums.n);
      const lean = (-sums.n * lever * wide) / sums.Cxx;
      const share = Math.min(1, far / Math.abs(lean));
      canvas.path("flat intercept", `M${at(0, -far)}L${at(0, far)}`);
      canvas.path("flat slope", `M${at(-wide * share, -lean * share)}L${at(wide * share, lean * share)}`);
      paint?.((line) => canvas.xy(heightAt(line, this.#datum()), line.slope));
      canvas.path("bottom", diamond(at(0, 0), 6));
      const [x, y] = this.#place(mine);
      if (this.#labelled) {
        const [toRight, above] = [x < (canvas.xSpan[0] + canvas.xSpan[1]) / 2, y > slope];
        const [left, top] = [canvas.x(x) + (toRight ? 12 : -12), canvas.y(y) + (above ? -10 : 20)];
        const label = `${store.payload.words.S} ${boardState().stated("myRss")}`;
        canvas.text(`note height ${toRight ? "" : "end"}`, left, top, label);
      }
      set(this.#dot, { cx: px(canvas.x(x)), cy: px(canvas.y(y)), "aria-label": t("bowl_dot") });
    });
  }
}

/** What a map's two dots mean, after any other entries. @param {Element[]} entries */
export const mapLegend = (...entries) =>
  html("div", { class: "lsq-key" }, ...entries, label("best_line", "bottom"), label("my_line", "dot"));

/** The map at full size, with its key. @returns {View} */
export function contourMap() {
  const map = new ContourMap(false);
  const slopeKey = html("span", { class: "slope" });
  const element = html(
    "div",
    { class: "lsq-map" },
    map.canvas,
    mapLegend(label("key_intercept", "intercept"), slopeKey),
  );
  function draw() {
    element.hidden = !boardState().fit;
    map.draw();
    write(slopeKey, t(store.payload.table.far ? "key_far_slope" : "key_slope"));
  }
  return { element, draw };
}
