// A few frames of mathematics, each beside a plot. All are sent at once, so stepping does not wait for the server.

import { commit, redraw, store } from "../../store.js";
import { Canvas, diamond, disc, extent, px } from "../chart/canvas.js";
import { between, eased, reducedMotion } from "../chart/transition.js";
import { arrange, html, set, write } from "../dom.js";
import { labelled, labelledButton } from "../labels.js";
import { maths } from "../maths/maths.js";

const TRANSITION_MS = 600;
const MARGIN = 0.08;

/** @param {number[]} values @returns {Span} */
function around(values) {
  const [low, high] = extent(values);
  const margin = MARGIN * (high - low || Math.abs(high) || 1);
  return [low - margin, high + margin];
}

/** The points, and the curves where they miss by less than half the points' height. @param {FrameAxes} backdrop @param {Frame[]} frames */
function upright({ points }, frames) {
  const measured = points.map(([, y]) => y);
  const [low, high] = extent(measured);
  const reach = (high - low) / 2 || Math.abs(high);
  const fitted = frames.flatMap(({ atPoints }) => atPoints).filter((y) => y !== null);
  return around([low, high, ...fitted.filter((y) => y > low - reach && y < high + reach)]);
}

/** Part of the way from one list of heights to another; NaN where there is none. @param {Trace["heights"]} from @param {Trace["heights"]} to @param {number} share */
const heightsBetween = (from, to, share) => to.map((end, k) => between(from[k] ?? NaN, end ?? NaN, share));

/** @param {Canvas} canvas @param {FrameAxes} backdrop @param {Frame} frame @param {Frame} from @param {number} share */
function drawPlot(canvas, { xName, yName, points, xSpan, across }, frame, from, share) {
  canvas.xSpan = xSpan;
  const isCrowded = points.length > 40;
  set(canvas.element, { "data-crowd": isCrowded && "some" });
  canvas.draw(xName, yName, () => {
    const ends = heightsBetween(from.atPoints, frame.atPoints, share);
    canvas.paths(
      "residual",
      points,
      ([x, y], k) => `M${canvas.xy(x, y)}V${px(canvas.y(Number.isNaN(ends[k]) ? y : ends[k]))}`,
    );
    for (const [k, { style, heights }] of frame.traces.entries()) {
      const isLast = k === frame.traces.length - 1;
      const now = heightsBetween(isLast ? from.traces[from.traces.length - 1].heights : [], heights, share);
      const path = canvas.curve(across, (_, place) => now[place]);
      canvas.path(`${style}#${k}`, path);
    }
    canvas.paths("measured", points, ([x, y]) => disc(canvas.xy(x, y), isCrowded ? 2.5 : 4.5));
  });
}

/** @param {Canvas} canvas @param {ContourData} terrain @param {number} at @param {number} from @param {number} share */
function drawMap(canvas, { xName, yName, xSpan, ySpan, contours, bottom, path }, at, from, share) {
  Object.assign(canvas, { xSpan, ySpan });
  /** @param {Span} span @param {number} thousandths */
  const within = ([low, high], thousandths) => low + ((high - low) * thousandths) / 1000;
  /** @param {[number[], number[]]} loop */
  const closed = ([xs, ys]) => `M${xs.map((x, k) => canvas.xy(within(xSpan, x), within(ySpan, ys[k]))).join("L")}z`;
  canvas.draw(xName, yName, () => {
    canvas.contours(contours.map((loops) => loops.map(closed).join("")));
    const here = heightsBetween(path[from], path[at], share);
    const walked = path.slice(0, (share < 1 ? Math.min(at, from) : at) + 1);
    canvas.path("bottom", diamond(canvas.xy(...bottom), 7));
    canvas.path("trail", canvas.polyline([...walked, here]));
    canvas.paths("dot", [...walked, here], ([x, y], k) => disc(canvas.xy(x, y), k < walked.length ? 3 : 5.5));
  });
}

/** @returns {View<WalkView>} */
export function walk() {
  let [at, from, count, turned, subject] = [0, 0, 1, -Infinity, ""];
  const [plot, map] = [new Canvas("sketch", redraw), new Canvas("lsq-contours", redraw)];
  const [label, figure] = [html("b"), html("span", { "data-lsq": "walk-figure" })];
  const back = labelledButton("back", () => turn(-1), { "data-lsq": "walk-back" });
  const next = labelledButton("next", () => turn(1), { "data-lsq": "walk-next", class: "primary" });
  const bar = html("nav", {}, back, html("div", { "aria-live": "polite" }, label, figure), next);
  const key = html("div", { class: "lsq-key" });
  const pictures = html("div", { class: "pictures" }, plot, map);
  const side = html("div", { class: "side" }, bar, pictures, key);
  const lines = maths();
  const approach = html("div", { class: "approach" });
  // Printing cannot wait for the server.
  const unprinted = labelled("iterations_unprinted", html("p", { class: "unprinted" }));
  const element = html("div", { class: "lsq-walk" }, side, lines, approach, unprinted);

  let [isNear, asked] = [false, ""];
  new IntersectionObserver((changes) => {
    isNear = changes[changes.length - 1].isIntersecting;
    redraw();
  }).observe(approach);

  /** @param {number} by */
  function turn(by) {
    if (at + by < 0 || at + by >= count) return;
    [from, at] = [at, at + by];
    turned = reducedMotion.matches ? -Infinity : performance.now();
    // The new lines are read from their top.
    const hidden = side.getBoundingClientRect().top - element.getBoundingClientRect().top;
    if (hidden > 1) element.scrollIntoView();
    redraw();
  }

  /** What was last painted, so that a drag on the board above costs nothing here. @type {unknown[]} */
  let painted = [];

  /** Until its frames come, any earlier ones keep their place, dimmed. @param {WalkView} options */
  function draw(options) {
    const { name, ticket } = options;
    set(element, { "data-lsq": name, "data-waiting": Boolean(ticket), "aria-busy": `${Boolean(ticket) && isNear}` });
    if (!ticket) return drawFrames(options);
    if (!subject) lines.draw({ blocks: [] });
    if (isNear && ticket !== asked && !store.away) {
      asked = ticket;
      commit({ type: "unfold", name, choice: ticket });
    }
  }

  /** @param {WalkView} options */
  function drawFrames(options) {
    const { frames, backdrops, terrain } = options;
    count = frames.length;
    if (options.subject !== subject) [at, from, subject] = [0, 0, options.subject];
    [at, from] = [Math.min(at, count - 1), Math.min(from, count - 1)];
    const frame = frames[at];
    lines.draw({ blocks: frame.lines });
    const isAnimated = frames[from].backdrop === frame.backdrop;
    const elapsed = isAnimated ? Math.min(1, (performance.now() - turned) / TRANSITION_MS) : 1;
    if (elapsed < 1) requestAnimationFrame(redraw);
    const state = [options, at, elapsed, plot.size, map.size];
    if (state.every((part, k) => part === painted[k])) return;
    painted = state;

    const share = eased(elapsed);
    const alike = frames.filter(({ backdrop }) => backdrop === frame.backdrop);
    plot.ySpan = upright(backdrops[frame.backdrop], alike);
    drawPlot(plot, backdrops[frame.backdrop], frame, frames[from], share);
    map.element.hidden = !terrain;
    if (terrain) drawMap(map, terrain, at, from, share);
    set(element, { "data-mapped": Boolean(terrain) });
    set(plot.svg, { role: "img", "aria-label": frame.label });
    set(map.svg, { role: "img", "aria-label": terrain?.label ?? null });
    const named = frame.traces.filter((trace) => trace.label).reverse();
    const keys = named.map((trace) => html("span", { class: trace.style }, trace.label));
    arrange(key, [...keys, terrain && html("span", { class: "bottom" }, terrain.label)]);
    write(label, frame.label);
    write(figure, frame.figure);
    set(back, { "aria-disabled": `${at === 0}` });
    set(next, { "aria-disabled": `${at === count - 1}` });
  }
  return { element, draw };
}
