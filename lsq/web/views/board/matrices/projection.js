// y above the plane of X's columns. 1, x − x̄ and ê are perpendicular for any n, so they are the axes of a true view.
// The view turns about ê to face the triangle of y, ŷ and the student's line.

import { boardState, store } from "../../../store.js";
import { diamond, disc, px } from "../../chart/canvas.js";
import { html, set, svg, write } from "../../dom.js";

/** @typedef {number[]} Place From ŷ: to the right, towards the viewer, and up. */

const VIEW = "-165 -112 360 162";
/** The angle at which the view looks down on the plane. */
const TILT = 0.45;
/** Lengths in the picture's own units. */
const [WIDEST, TALLEST, CORNER, ARROW] = [140, 110, 12, 32];
const PLANE = [
  [-125, -85, 0],
  [195, -85, 0],
  [155, 105, 0],
  [-165, 105, 0],
];
/** Where the arrows of the plane's two directions start. */
const COMPASS = [-104, 10, 0];

/** The orthographic view. @param {Place} place */
const seen = ([right, towards, up]) => [right, towards * Math.sin(TILT) - up * Math.cos(TILT)].map(px);

/** @param {Place[]} places */
const through = (...places) => `M${places.map((place) => seen(place).join(" ")).join("L")}`;

/** @param {number} angle @param {number} length */
const fromCompass = (angle, length) => [
  COMPASS[0] + length * Math.cos(angle),
  COMPASS[1] + length * Math.sin(angle),
  0,
];

/** @param {number} angle */
const arrow = (angle) =>
  through(COMPASS, fromCompass(angle, ARROW)) +
  through(fromCompass(angle - 0.16, ARROW - 8), fromCompass(angle, ARROW), fromCompass(angle + 0.16, ARROW - 8));

/** @param {SVGElement} label @param {string} text @param {Place} place @param {number} right @param {number} down */
function put(label, text, place, right, down) {
  const [x, y] = seen(place);
  set(label, { x: x + right, y: y + down });
  write(label, text);
}

/** @returns {import("./panels.js").Panel} */
export function projection() {
  const plane = svg("path", { class: "plane", d: `${through(...PLANE)}z` });
  const paths = ["directions", "apart", "corner", "least", "other", "ends", "yours"].map((name) =>
    svg("path", { class: name }),
  );
  const labels = ["", "", "vector", "vector", "vector least", "vector yours", "yours"].map((name) =>
    svg("text", { class: name }),
  );
  const [ones, centred, y, fitted, least, other, yours] = labels;
  const picture = svg("svg", { viewBox: VIEW, role: "img" }, plane, ...paths, ...labels);
  const note = html("small");
  const element = html(
    "div",
    { class: "lsq-panel lsq-projection", "data-lsq": "projection", "data-inset": "wide" },
    picture,
    note,
  );

  /** @param {Record<string, string>} words */
  function draw(words) {
    const now = boardState();
    const { inputs, fit } = now;
    set(picture, { display: !fit && "none", "aria-label": words.name });
    if (!inputs || !fit) return write(note, words.no_fit);
    const [level, slope] = [Math.sqrt(inputs.n) * inputs.gap, Math.sqrt(inputs.Cxx) * (inputs.b2 - fit.slope)];
    const [height, apart] = [Math.sqrt(now.value("rss")) || 0, Math.hypot(level, slope)];
    // Rounding must not be magnified into a distance.
    const unit = Math.max(height / TALLEST, apart / WIDEST, 1e-8 * Math.sqrt(inputs.Cyy)) || 1;
    const [up, right] = [height / unit, apart / unit];
    const [foot, top, mine] = [
      [0, 0, 0],
      [0, 0, up],
      [right, 0, 0],
    ];
    const corner = Math.min(CORNER, up / 2);
    const alongOnes = right < 1 ? 0 : Math.atan2(slope, level);
    const alongCentred = alongOnes - Math.PI / 2;
    const shapes = [
      arrow(alongOnes) + arrow(alongCentred),
      through(foot, mine),
      through([corner, 0, 0], [corner, 0, corner], [0, 0, corner]),
      through(foot, top),
      through(mine, top),
      diamond(seen(foot).join(" "), 5) + disc(seen(top).join(" "), 4),
      disc(seen(mine).join(" "), 5),
    ];
    for (const [k, d] of shapes.entries()) set(paths[k], { d });
    put(ones, "1", fromCompass(alongOnes, ARROW + 14), 0, 4);
    put(centred, `${store.payload.words.X} − ${words.mean}`, fromCompass(alongCentred, ARROW + 28), 0, 4);
    put(y, height ? "y" : "", top, -13, 0);
    put(fitted, height ? "ŷ" : "y = ŷ", foot, -13, 19);
    put(least, up > 3 * CORNER ? "ê" : "", [0, 0, up / 2], -11, 6);
    put(other, right > CORNER ? "e" : "", [right / 2, 0, up / 2], 9, -6);
    put(yours, words.mine, [Math.max(right, 36), 0, 0], 0, 21);
    write(note, words.note);
  }
  return { element, draw };
}
