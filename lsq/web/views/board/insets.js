// Under the plot in the derivation: the two derivatives, and a small picture of S.

import { boardState, redraw, store, t } from "../../store.js";
import { Canvas, disc } from "../chart/canvas.js";
import { html, set, write } from "../dom.js";
import { label, labelled } from "../labels.js";
import { ContourMap, mapLegend } from "./contourmap.js";

/** @param {"intercept" | "slope"} along @param {string} name */
function gauge(along, name) {
  const element = html("span", { class: along, "data-lsq": `d-${along}` });
  const draw = () => {
    write(element, `${t(`d_${along}`)} ${boardState().stated(name)}`);
    set(element, { "data-value": boardState().shown(name)?.value ?? null });
  };
  return { element, draw };
}

/** S as one coefficient varies and the other is held, with its tangent at the student's line. */
function parabola() {
  const canvas = new Canvas("lsq-inset", redraw);
  /** @param {"intercept" | "slope"} along */
  function draw(along) {
    const now = boardState();
    if (!now.inputs) return;
    const { n, mx, Cxx, Cyy } = now.inputs;
    const [at, gradient] = (along === "slope" ? ["mySlope", "dSlope"] : ["myIntercept", "dIntercept"]).map((name) =>
      now.value(name),
    );
    const curvature = (along === "slope" ? Cxx + n * mx * mx : n) || 1;
    const [s, bottom] = [now.value("myRss"), at - gradient / (2 * curvature)];
    const tangent = (/** @type {number} */ b) => s + gradient * (b - at);
    const curve = (/** @type {number} */ b) => tangent(b) + curvature * (b - at) ** 2;
    if (!store.draft || !canvas.holds(at, s)) {
      const reach = Math.max(
        1.5 * Math.abs(at - bottom),
        Math.sqrt((2 * Math.max(s, Cyy) || 1) / curvature),
        1e-12 * Math.abs(at),
      );
      canvas.xSpan = [bottom - reach, bottom + reach];
      canvas.ySpan = [0, curve(bottom + reach)];
    }
    canvas.draw(t(along), store.payload.words.S, () => {
      const [low, high] = canvas.xSpan;
      const xs = Array.from({ length: 41 }, (_, k) => low + ((high - low) * k) / 40);
      canvas.path("curve", canvas.polyline(xs.map((b) => [b, curve(b)])));
      canvas.path(`tangent ${along}`, canvas.across({ x: at, y: s, slope: gradient }));
      canvas.path("dot", disc(canvas.xy(at, s), 5));
    });
  }
  return { element: canvas.element, draw };
}

/** A total as stacked parts. */
function stack() {
  const [bar, legend] = [html("div", { class: "bar" }), html("div", { class: "legend" })];
  const parts = [0, 1, 2].map(() => [bar.appendChild(html("span")), legend.appendChild(html("span"))]);
  /** @param {string[]} names */
  function draw(names) {
    const total = names.reduce((sum, name) => sum + boardState().value(name), 0);
    parts.forEach(([piece, label], k) => {
      const name = names[k];
      for (const part of [piece, label]) set(part, { class: name ?? "", hidden: !name });
      if (!name) return;
      piece.style.flexGrow = `${boardState().value(name) / total || 0}`;
      write(label, `${t(`part_${name}`)} ${boardState().stated(name)}`);
    });
  }
  return { element: html("div", { class: "lsq-stack" }, bar, legend), draw };
}

/** @type {Record<string, string[] | undefined>} */
const STACKS = {
  parts: ["gapPart", "tiltPart", "rss"],
  explained: ["explained", "rss"],
  squares: ["explained", "rss"],
};

/** @returns {View<BoardView>} */
export function insets() {
  const gauges = [gauge("intercept", "dIntercept"), gauge("slope", "dSlope")];
  const [about, secondKey] = [labelled("about_gauges", html("small")), html("span", { class: "slope" })];
  const legend = mapLegend(label("key_first", "intercept"), secondKey);
  const controls = html("div", { class: "lsq-gauges" }, about, ...gauges);
  const [curve, parts, contourMap] = [parabola(), stack(), new ContourMap(true)];
  const beside = html("div", { class: "beside" }, controls, legend);
  const element = html("div", { class: "lsq-panel" }, beside, curve, contourMap.canvas, parts);

  /** @param {BoardView} options */
  function draw({ picture, gauges: showsGauges }) {
    const names = STACKS[picture];
    element.hidden = !boardState().sums || !(showsGauges || names);
    beside.hidden = !showsGauges;
    gauges[1].element.hidden = picture === "balance";
    curve.element.hidden = picture !== "balance" && picture !== "torque";
    contourMap.canvas.element.hidden = legend.hidden = picture !== "sums" || !boardState().fit;
    parts.element.hidden = !names;
    const kinds = { parabola: curve.element, map: contourMap.canvas.element, stack: parts.element };
    const [kind] = Object.entries(kinds).find(([, inset]) => !inset.hidden) ?? [];
    set(element, { "data-inset": !element.hidden && (kind ?? false) });
    if (element.hidden) return;
    write(secondKey, t(store.payload.table.far ? "key_far_second" : "key_second"));
    for (const one of showsGauges ? gauges : []) one.draw();
    if (!curve.element.hidden) curve.draw(picture === "torque" ? "slope" : "intercept");
    if (!contourMap.canvas.element.hidden) contourMap.draw();
    if (names) parts.draw(names);
  }
  return { element, draw };
}
