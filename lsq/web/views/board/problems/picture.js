// The picture of a problem other than the line. This folder is fetched only when one is shown.

import { heightAt } from "../../../model/boardstate.js";
import { stated } from "../../../model/format.js";
import { boardState, store } from "../../../store.js";
import { extent } from "../../chart/canvas.js";
import { html, rebuild, repeat, set, stylesheet, write } from "../../dom.js";
import { thinned } from "../pictures.js";
import { holdHeight } from "../readout.js";
import { equation } from "./equation.js";
import { HISTOGRAMS, histogram } from "./histogram.js";
import { DRAWINGS, lineOf, zero } from "./layers.js";
import { Numbers } from "./numbers.js";
import { secondAxis } from "./secondaxis.js";

/** The axes take in something more only if the points keep this share of them. */
const LEAST_SHARE = 0.2;

export const styled = stylesheet(new URL("picture.css", import.meta.url));

/** Whether the axes can take in a place and still show the points well. @param {{ x: number, y: number }} place */
function isNearPoints(place) {
  return /** @type {const} */ (["x", "y"]).every((axis) => {
    const [least, most] = extent(boardState().points.map((point) => point[axis]));
    const [low, high] = extent([least, most, place[axis]]);
    return most === least || most - least >= LEAST_SHARE * (high - low);
  });
}

/** The places beside the points that a picture is about. @param {string} name @param {BoardLine | null} line @param {Numbers} numbers */
function placesToShow(name, line, numbers) {
  const [{ shows }, { sums }] = [DRAWINGS[name], boardState()];
  if (!shows || !line || !sums) return [];
  if (shows === "origin") return [zero(), { x: sums.mx, y: heightAt(line, sums.mx) }].filter(isNearPoints);
  const deviation = Math.sqrt(numbers.value("interceptVariance")) || 0;
  const heights = [0, -deviation, deviation].map((gap) => heightAt(line, zero().x) + gap);
  return heights.map((y) => ({ x: zero().x, y })).filter(isNearPoints);
}

/** Sentences on what the plot leaves out. @param {import("../../chart/canvas.js").Canvas} canvas @param {ProblemPicture} picture @param {BoardLine | null} line */
function leftOut(canvas, { name, words }, line) {
  const [{ shows, thins }, { points }, { x, y }] = [DRAWINGS[name], boardState(), zero()];
  if (!line) return {};
  const [low, high] = extent(canvas.xSpan.map((end) => heightAt(line, end)));
  return {
    pin: shows === "origin" && !canvas.holds(x, y) && words.origin_off,
    zero: shows === "intercept" && !canvas.holds(x, canvas.ySpan[0]) && words.zero_off,
    line: (low > canvas.ySpan[1] || high < canvas.ySpan[0]) && words.line_off,
    points: thins && thinned({ points }).length < points.length && words.thinned,
  };
}

/** @param {import("../plot.js").Plot} plot */
export function problemPicture(plot) {
  const { canvas } = plot;
  const [equations, axis, counts] = [[equation(""), equation("other-")], secondAxis(), histogram()];
  const [key, figures] = [html("div", { class: "lsq-marks" }), html("div", { class: "lsq-figures" })];
  const notes = html("small", { "data-lsq": "picture-notes" });
  const panel = html("div", { class: "lsq-panel lsq-problem" }, key, counts, figures, notes);

  /** @param {ProblemPicture} picture @param {Numbers} numbers @param {BoardLine | null} line */
  function paint({ name }, numbers, line) {
    const { sums, points } = boardState();
    if (!sums || !line) return;
    const { layers, over = [] } = DRAWINGS[name];
    const { selected } = plot.points;
    const plotted = { canvas, points: thinned({ points, selected }), sums, line, numbers };
    for (const layer of layers) layer(plotted);
    canvas.path("fit", canvas.across(line), { "data-lsq": "fit-line", "data-faint": "false" });
    for (const layer of over) layer(plotted);
  }

  /** @param {ProblemPicture} picture @param {Numbers} numbers */
  function drawFigures(picture, numbers) {
    const make = () => html("span", {}, html("span"), " ", html("b"));
    repeat(figures, Object.entries(picture.figures), make, (element, [name, label]) => {
      const number = numbers.shown(name);
      write(element.children[0], label);
      write(element.children[1], stated(number));
      set(element, { "data-figure": name, "data-value": number?.value ?? null });
    });
  }

  /** Returns what goes above and below the plot. @param {ProblemPicture} picture @param {boolean} hidden */
  function draw(picture, hidden) {
    const { name } = picture;
    const numbers = new Numbers(picture);
    const line = lineOf(picture.equations[0], numbers);
    const above = picture.equations.map((shown, k) => {
      equations[k].draw(shown, numbers, hidden);
      return equations[k];
    });
    plot.draw({
      picture: name,
      mine: false,
      hidden: true,
      curves: () => hidden || paint(picture, numbers, line),
      alsoShown: DRAWINGS[name].shows && (() => placesToShow(name, line, numbers)),
    });
    holdHeight(panel);
    if (!store.draft) {
      const missing = leftOut(canvas, picture, line);
      write(notes, [...Object.values(missing), picture.note].filter(Boolean).join(" "));
      panel.hidden = hidden || !line || Boolean(HISTOGRAMS[name] && !numbers.samples.length);
      counts.element.hidden = !HISTOGRAMS[name];
      const marks = Object.entries(picture.key).filter(([mark]) => !Reflect.get(missing, mark));
      rebuild(key, marks, ([mark, label]) => html("span", { class: `swatch ${mark}` }, label));
    }
    drawFigures(picture, numbers);
    if (!panel.hidden) counts.draw(picture, numbers);
    const hasSecondAxis = name === "rescale" && Boolean(line);
    if (hasSecondAxis) axis.draw(canvas, picture, numbers);
    return { above, axis: hasSecondAxis && axis, panel };
  }
  return { draw };
}
