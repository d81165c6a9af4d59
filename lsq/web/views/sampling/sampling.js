// Plays Python's samples in turn: the points appear, their line is fitted, and its slope falls into the histogram.

import { commit } from "../../store.js";
import { Canvas, clamp, disc, px } from "../chart/canvas.js";
import { between, eased, reducedMotion } from "../chart/transition.js";
import { button, html, set, write } from "../dom.js";

const [FIRST_MS, QUICKENING, LEAST_MS] = [3000, 0.76, 90];
/** The shares of a frame's time at which each movement starts and ends. @type {Record<string, Span>} */
const MOVEMENTS = { points: [0, 0.25], line: [0.28, 0.48], fall: [0.62, 1] };
/** Up to this height, a bar is drawn as a pile of single slopes. */
const TALLEST_PILE = 8;

/** @param {number} frame */
const duration = (frame) => Math.max(LEAST_MS, FIRST_MS * QUICKENING ** frame);

/** @returns {View<SamplingView>} */
export function sampling() {
  const [plot, histogram] = [new Canvas("lsq-sample", paint), new Canvas("lsq-slopes", paint)];
  const control = button(press, { class: "primary", "data-lsq": "sampling-control" });
  const finding = html("p", { "data-lsq": "sampling-finding" });
  const pictures = html("div", { class: "pictures", role: "img" }, plot, histogram);
  const footer = html("div", { class: "footer" }, control, finding);
  const element = html("div", { class: "lsq-sampling", "data-lsq": "sampling" }, pictures, footer);
  /** @type {SamplingView} */
  let view;
  /** In frames: 2.5 is halfway through the third. */
  let position = 0;
  let [isPaused, isInSight, request] = [false, false, 0];

  const isFinished = () => position >= view.frames.length;

  function press() {
    if (isFinished()) return commit({ type: "resample" });
    isPaused = !isPaused;
    play();
  }

  /** Paint, and go on if there is more to see. @param {number} [before] When the last paint was. */
  function play(before) {
    cancelAnimationFrame(request);
    if (reducedMotion.matches) position = view.frames.length;
    paint();
    if (isPaused || !isInSight || isFinished()) return;
    request = requestAnimationFrame((now) => {
      // A hidden tab is given no frames, and takes up where it was.
      position += Math.min(now - (before ?? now), LEAST_MS) / duration(Math.floor(position));
      play(now);
    });
  }

  function paint() {
    const { frames, labels } = view;
    const index = Math.min(Math.floor(position), frames.length - 1);
    const isQuick = duration(index) < 4 * LEAST_MS;
    const [points, line, fall] = Object.values(MOVEMENTS).map(([start, end]) =>
      clamp((position - index - start) / (end - start), 0, 1),
    );
    const landed = frames[isFinished() ? index : index - 1];
    paintSample(index, isQuick ? 1 : points, isQuick ? 1 : line);
    paintHistogram(landed, !isFinished() && (isQuick || line === 1) ? frames[index] : null, fall);
    write(finding, landed?.finding ?? labels.start);
    write(control, labels[isFinished() ? "again" : isPaused ? "resume" : "pause"]);
    set(pictures, { "aria-label": labels.pictures });
    set(finding, { "aria-live": isFinished() || isPaused ? "polite" : "off" });
    set(element, { "data-value": landed?.count ?? 0 });
  }

  /** @param {number} index @param {number} points The share of them that has appeared. @param {number} line Likewise. */
  function paintSample(index, points, line) {
    const { frames, labels, x, xSpan, ySpan } = view;
    const frame = frames[index];
    /** @param {{ intercept: number, slope: number }} one */
    const across = ({ intercept, slope }, share = 1) =>
      plot.polyline([xSpan[0], between(...xSpan, share)].map((end) => [end, intercept + slope * end]));
    Object.assign(plot, { xSpan, ySpan });
    plot.draw(labels.x, labels.y, () => {
      const { left, right, top, bottom } = plot.box;
      const { font } = plot.size;
      plot.paths("earlier", frames.slice(0, index), (earlier) => across(earlier));
      plot.path("truth", across({ intercept: view.trueIntercept, slope: view.trueSlope }));
      if (line) plot.path("fitted-line", across(frame, eased(line)));
      const radius = font * (x.length > 30 ? 0.22 : 0.4);
      plot.paths("measured", x.slice(0, Math.ceil(points * x.length)), (at, k) =>
        disc(plot.xy(at, frame.y[k]), radius),
      );
      // The words take the two corners that the line leaves free.
      const [upper, lower] = view.trueSlope < 0 ? ["end", "start"] : ["start", "end"];
      const edge = (/** @type {string} */ anchor) => (anchor === "end" ? right - 6 : left + 8);
      plot.text(`caption ${upper}`, edge(upper), top + 1.2 * font, frame.name);
      if (line === 1) plot.text(`note ${upper}`, edge(upper), top + 2.6 * font, frame.statedSlope);
      plot.text(`key ${lower}`, edge(lower), bottom - 0.6 * font, labels.truth);
    });
  }

  /** @param {SampleFrame | undefined} landed @param {SampleFrame | null} falling @param {number} fall The share of the way. */
  function paintHistogram(landed, falling, fall) {
    const { edges, labels, theory } = view;
    const [heights, count] = [landed?.heights ?? [], landed?.count ?? 0];
    const curve = count >= view.comparedFrom ? theory.map(([slope, share]) => [slope, share * count]) : [];
    const tallest = Math.max(TALLEST_PILE, ...heights, ...curve.map(([, height]) => height));
    histogram.xSpan = [edges[0], edges[edges.length - 1]];
    histogram.ySpan = [0, 1.25 * tallest];
    histogram.draw(labels.slope, labels.samples, () => {
      const { top, bottom, right } = histogram.box;
      const { font } = histogram.size;
      const width = (edges[1] - edges[0]) / histogram.grain.x - 1;
      /** @param {number} bar @param {number} from @param {number} height */
      const block = (bar, from, height) =>
        `M${histogram.xy(edges[bar], from)}h${px(width)}v${px(Math.min(0, 1 - height / histogram.grain.y))}h${px(-width)}z`;
      /** @param {number} height @param {number} bar */
      const pile = (height, bar) => Array.from({ length: height }, (_, k) => block(bar, k, 1)).join("");
      histogram.paths("bars", heights, tallest > TALLEST_PILE ? (height, bar) => block(bar, 0, height) : pile);
      const middle = px(histogram.x(view.trueSlope));
      histogram.path("truth", `M${middle} ${top}V${bottom}`);
      histogram.text("key", middle + 5, top + font, labels.true_slope);
      if (curve.length) {
        histogram.path("theory", histogram.polyline(curve), { "data-lsq": "theory" });
        histogram.text("caption end", right - 6, between(top, bottom, 0.6), labels.theory);
      }
      if (!falling) return;
      const height = between(histogram.ySpan[1] - 1, heights[falling.bar] ?? 0, fall ** 2);
      histogram.path("falling", block(falling.bar, height, 1), { "data-lsq": "falling" });
    });
  }

  new IntersectionObserver(
    (entries) => {
      isInSight = entries[entries.length - 1].isIntersecting;
      if (view) play();
    },
    { threshold: 0.2 },
  ).observe(pictures);

  /** @param {SamplingView} next */
  function draw(next) {
    if (next === view) return;
    if (next.seed !== view?.seed) [position, isPaused] = [0, false];
    view = next;
    play();
  }
  return { element, draw };
}
