// An SVG with axes, and marks that are redrawn by name.

import { heightAt } from "../../model/boardstate.js";
import { brief } from "../../model/format.js";
import { html, set, svg, write } from "../dom.js";

/** The step of 1, 2 or 5 times a power of ten that gives about so many ticks. @param {Span} span @param {number} count */
function tickStep([low, high], count) {
  const rough = (high - low) / Math.max(count, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((m) => m * power >= rough * 0.8) ?? 10);
}

/** @param {number[]} values @returns {Span} */
export const extent = (values) => [Math.min(...values), Math.max(...values)];

/** A round range with room to drag in, from 0 if the data are near it. @param {number[]} values @param {number} share @returns {Span} */
export function roomFor(values, share) {
  if (!values.length) return [0, 10];
  const [least, most] = extent(values);
  const width = most - least || Math.abs(most) || 5;
  const nearZero = (/** @type {number} */ end) => end > width * 0.04 && end < width * 0.7;
  const [startsAtZero, endsAtZero] = [nearZero(least), nearZero(-most)];
  const reach = startsAtZero || endsAtZero ? Math.max(most, -least) : width;
  const margin = (values.length > 20 ? 0.07 : share) * reach;
  const [low, high] = [startsAtZero ? 0 : least - margin, endsAtZero ? 0 : most + margin];
  const step = tickStep([low, high], values.length > 20 ? 24 : 7);
  return [Math.floor(low / step) * step, Math.ceil(high / step - 1e-9) * step];
}

/** @param {Span} span @param {number} step */
export function ticks([low, high], step) {
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, k) => (first + k) * step);
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Keeps far-off coordinates within what SVG can draw. @param {number} value */
export const px = (value) => Math.round(clamp(value, -1e6, 1e6) * 10) / 10;

let made = 0;

export class Canvas {
  /** @type {Span} */ xSpan = [0, 1];
  /** @type {Span} */ ySpan = [0, 1];
  box = { left: 0, top: 0, right: 1, bottom: 1 };
  steps = { x: 1, y: 1 };
  #size = { width: 0, height: 0, font: 13 };
  #axesDrawn = "";
  #axes = svg("g", { class: "axes", "aria-hidden": "true" });
  #clip = svg("rect");
  /** @type {Map<string, SVGElement>} */
  #marks = new Map();
  #used = new Set();
  /** @type {ResizeObserver} */
  #resizes;
  #isObserved = false;

  /** @param {string} className @param {() => void} redraw Called when it has been resized. */
  constructor(className, redraw) {
    const id = `lsq-clip-${++made}`;
    this.layer = svg("g", { "clip-path": `url(#${id})`, "aria-hidden": "true" });
    this.svg = svg("svg", {}, svg("clipPath", { id }, this.#clip), this.#axes, this.layer);
    this.element = html("div", { class: `lsq-canvas ${className}` }, this.svg);
    this.#resizes = new ResizeObserver(([{ contentRect }]) => {
      const font = parseFloat(getComputedStyle(this.element).fontSize) || 13;
      this.#size = { width: contentRect.width, height: contentRect.height, font };
      // Printing changes the size without a redraw, so what was drawn must scale.
      const viewBox = `0 0 ${contentRect.width} ${contentRect.height}`;
      for (const drawing of this.element.querySelectorAll(":scope > svg")) set(drawing, { viewBox });
      redraw();
    });
  }

  /** Another object whenever the canvas has been resized. */
  get size() {
    return this.#size;
  }

  /** @param {number} x */
  x = (x) => this.box.left + (x - this.xSpan[0]) / this.grain.x;
  /** @param {number} y */
  y = (y) => this.box.bottom - (y - this.ySpan[0]) / this.grain.y;
  /** Data units to a pixel. */
  grain = { x: 1, y: 1 };

  /** The data coordinates of a pixel, kept inside the axes. @param {number} left @param {number} top */
  at(left, top) {
    const { box } = this;
    return {
      x: this.xSpan[0] + (clamp(left, box.left, box.right) - box.left) * this.grain.x,
      y: this.ySpan[0] + (box.bottom - clamp(top, box.top, box.bottom)) * this.grain.y,
    };
  }

  /** @param {number} x @param {number} y */
  holds = (x, y) => x >= this.xSpan[0] && x <= this.xSpan[1] && y >= this.ySpan[0] && y <= this.ySpan[1];

  /**
   * Draw the axes if they changed, then the marks that `paint` names; hide the rest.
   * @param {string} xName @param {string} yName @param {() => void} paint
   */
  draw(xName, yName, paint) {
    // Until its view is first drawn, the canvas is not in its final place.
    if (!this.#isObserved) this.#resizes.observe(this.element);
    this.#isObserved = true;
    if (!this.#size.width) return;
    const key = JSON.stringify([this.xSpan, this.ySpan, this.#size, xName, yName]);
    if (key !== this.#axesDrawn) this.#drawAxes(xName, yName);
    this.#axesDrawn = key;
    this.#used.clear();
    paint();
    for (const [name, mark] of this.#marks) set(mark, { display: !this.#used.has(name) && "none" });
  }

  /** @param {string} xName @param {string} yName */
  #drawAxes(xName, yName) {
    const { width, height, font } = this.#size;
    const [top, bottom] = [font * 1.9, height - font * 2.9];
    const yStep = tickStep(this.ySpan, (bottom - top) / (font * 3.6));
    const yTicks = ticks(this.ySpan, yStep);
    const widest = (/** @type {number[]} */ values) => Math.max(...values.map((v) => brief(v).length)) * font * 0.58;
    const [left, right] = [Math.max(widest(yTicks), font) + 10, width - font];
    const room = widest(ticks(this.xSpan, tickStep(this.xSpan, 8))) + font * 3.4;
    const xStep = tickStep(this.xSpan, Math.min(7, (right - left) / room));
    const xTicks = ticks(this.xSpan, xStep);
    this.box = { left, top, right, bottom };
    this.steps = { x: xStep, y: yStep };
    this.grain = {
      x: (this.xSpan[1] - this.xSpan[0]) / (right - left),
      y: (this.ySpan[1] - this.ySpan[0]) / (bottom - top),
    };
    set(this.#clip, { x: left, y: top, width: right - left, height: Math.max(0, bottom - top) });

    /** @param {string} text @param {number} x @param {number} y @param {string} anchor */
    const label = (text, x, y, anchor, kind = "tick") =>
      svg("text", { x, y, "text-anchor": anchor, class: kind }, text);
    const grid = [
      ...xTicks.map((v) => `M${px(this.x(v))} ${top}V${bottom}`),
      ...yTicks.map((v) => `M${left} ${px(this.y(v))}H${right}`),
    ];
    const labelled = xTicks.filter((v) => this.x(v) + widest([v]) / 2 < width);
    this.#axes.replaceChildren(
      svg("path", { class: "grid", d: grid.join("") }),
      svg("path", { class: "frame", d: `M${left} ${top}V${bottom}H${right}` }),
      ...labelled.map((v) => label(brief(v), this.x(v), bottom + font * 1.25, "middle")),
      ...yTicks.map((v) => label(brief(v), left - 6, this.y(v) + font * 0.35, "end")),
      label(xName, right, height - font * 0.35, "end", "name x"),
      label(yName, 2, font * 1.05, "start", "name y"),
    );
  }

  /** @param {"path" | "text"} tag @param {string} name Its classes, then `#` and anything to tell twins apart. */
  #mark(tag, name) {
    const mark = this.#marks.get(name) ?? svg(tag, { class: name.split("#")[0] });
    this.#marks.set(name, mark);
    // Marks stack in the order that they are painted.
    const before = this.layer.children[this.#used.size];
    if (before !== mark) this.layer.insertBefore(mark, before ?? null);
    this.#used.add(name);
    return mark;
  }

  /** @param {string} name @param {string} d @param {Record<string, string | number>} [attributes] */
  path(name, d, attributes = {}) {
    set(this.#mark("path", name), { d, ...attributes });
  }

  /** One path of a piece for each item. @template T @param {string} name @param {T[]} items @param {(item: T, k: number) => string} piece */
  paths(name, items, piece) {
    this.path(name, items.map(piece).join(""));
  }

  /** @param {string} name @param {number} x @param {number} y @param {string} text */
  text(name, x, y, text) {
    const mark = this.#mark("text", name);
    set(mark, { x: px(x), y: px(y) });
    write(mark, text);
  }

  /** A path for a line across the axes. A steep one is cut at the top and bottom instead. @param {BoardLine} line */
  across(line) {
    const steep = Math.abs(line.slope * this.grain.x) > 20 * this.grain.y;
    const ends = steep ? this.ySpan.map((y) => line.x + (y - line.y) / line.slope) : this.xSpan;
    return this.polyline(ends.map((x) => [x, heightAt(line, x)]));
  }

  /** @param {number[][]} points */
  polyline = (points) => `M${points.map(([x, y]) => this.xy(x, y)).join("L")}`;

  /** A y in pixels, kept near the plot: a dashed line that runs far off is slow to paint. @param {number} y */
  nearY(y) {
    const { top, bottom } = this.box;
    return px(clamp(this.y(y), top - 2 * (bottom - top), bottom + 2 * (bottom - top)));
  }

  /** A path that breaks where the curve has no value, and at a pole. @param {number[]} xs @param {(x: number, k: number) => number} heightOf */
  curve(xs, heightOf) {
    let [path, before] = ["", NaN];
    xs.forEach((x, k) => {
      const height = heightOf(x, k);
      const y = Number.isFinite(height) ? this.nearY(height) : NaN;
      const leaps = Math.min(y, before) < this.box.top && Math.max(y, before) > this.box.bottom;
      if (!Number.isNaN(y)) path += `${Number.isNaN(before) || leaps ? "M" : "L"}${px(this.x(x))} ${y}`;
      before = y;
    });
    return path;
  }

  /** The rings of a contour map, innermost first. @param {string[]} rings */
  contours(rings) {
    for (const [k, ring] of rings.slice(0, 3).entries()) this.path(`depth#${k}`, ring);
    this.path("contour", rings.join(""));
  }

  /** @param {number} x @param {number} y */
  xy = (x, y) => `${px(this.x(x))} ${px(this.y(y))}`;
}

/** A path for a disc. @param {string} centre @param {number} r */
export const disc = (centre, r) => `M${centre}m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** A path for a diamond. @param {string} centre @param {number} r */
export const diamond = (centre, r) => `M${centre}m${-r} 0l${r} ${-r}l${r} ${r}l${-r} ${r}z`;
