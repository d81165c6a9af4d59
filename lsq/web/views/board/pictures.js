// What each step of the lesson draws behind the points.

import { heightAt } from "../../model/boardstate.js";
import { store, t } from "../../store.js";
import { diamond, px } from "../chart/canvas.js";

/** @typedef {{ canvas: import("../chart/canvas.js").Canvas, points: Point[], sums: BoardSums, line: BoardLine, selected?: number | null }} Plotted */
/** @typedef {(plotted: Plotted) => void} Layer */

/** Each point's residual in pixels; in a crowd, whole pixels, which are far quicker to spell. @param {Plotted} plotted */
function drops({ canvas, points, line }) {
  const round = points.length > 200 ? (/** @type {number} */ value) => Math.round(px(value)) : px;
  return points.map((p) => ({
    x: round(canvas.x(p.x)),
    from: round(canvas.y(heightAt(line, p.x))),
    to: round(canvas.y(p.y)),
  }));
}

/** @type {Layer} */
export function residuals(plotted) {
  plotted.canvas.paths("residual", drops(plotted), ({ x, from, to }) => `M${x} ${from}V${to}`);
}

/** Each point's number, on the side away from the line, while there is room to read them. @type {Layer} */
function numbers({ canvas, points, line }) {
  if (points.length > 12) return;
  for (const [k, { x, y }] of points.entries()) {
    const hasRoomBelow = canvas.y(y) + 26 < canvas.box.bottom;
    const goesBelow = y < heightAt(line, x) && hasRoomBelow;
    canvas.text(`middle#${k}`, canvas.x(x), canvas.y(y) + (goesBelow ? 23 : -14), `i = ${k + 1}`);
  }
}

/** More squares than this would merge into a wash. */
const MOST_SQUARES = 30;

/** In a crowd, only an even sample of the points is marked, and the one in hand. @param {Pick<Plotted, "points" | "selected">} plotted */
export function thinned({ points, selected }) {
  if (points.length <= MOST_SQUARES) return points;
  const stride = Math.ceil(points.length / (MOST_SQUARES / 2));
  return points.filter(({ id }, k) => k % stride === Math.floor(stride / 2) || id === selected);
}

/** True squares on the screen, each on the side where the line does not cut through it. @type {Layer} */
export function squares(plotted) {
  plotted.canvas.paths("square", drops({ ...plotted, points: thinned(plotted) }), ({ x, from, to }) => {
    const side = px(Math.abs(from - to));
    const [isAboveLine, lineRises] = [to < from, plotted.line.slope >= 0];
    const left = isAboveLine === lineRises ? px(x - side) : x;
    return `M${left} ${Math.min(from, to)}h${side}v${side}h${-side}z`;
  });
}

/** @param {{ x: number, from: number, to: number }} drop @param {number} width */
function arrow({ x, from, to }, width) {
  const [way, length] = [Math.sign(to - from), Math.abs(to - from) - 7];
  if (length < 2) return "";
  const head = Math.min(length, 7 + width);
  const [neck, barb] = [px(way * (length - head)), 4];
  return `M${x - width / 2} ${from}v${neck}h${-barb}l${barb + width / 2} ${way * head}l${barb + width / 2} ${-way * head}h${-barb}v${-neck}z`;
}

/** @type {Layer} */
export function arrows(plotted) {
  if (plotted.points.length > 200) return residuals(plotted);
  plotted.canvas.paths("arrow", drops(plotted), (drop) => arrow(drop, 2));
}

/** Each residual turns the line about x = 0, and is drawn as thick as its lever is long. @type {Layer} */
function torques(plotted) {
  const { canvas, points, line } = plotted;
  const zero = -Number(store.payload.table.origin.x);
  const longest = Math.max(...canvas.xSpan.map((x) => Math.abs(x - zero)));
  const width = (/** @type {number} */ k) => px(1 + (10 * Math.abs(points[k].x - zero)) / longest);
  if (points.length > 200) residuals(plotted);
  else canvas.paths("arrow", drops(plotted), (drop, k) => arrow(drop, width(k)));
  canvas.path("pivot", `M${canvas.xy(zero, heightAt(line, zero))}l11 18h-22z`);
}

/** @type {Layer} */
export function mean({ canvas, sums }) {
  canvas.path("mean", diamond(canvas.xy(sums.mx, sums.my), 8));
}

/** @type {Layer} */
function crosshair({ canvas, sums }) {
  const { left, top, right, bottom } = canvas.box;
  canvas.path("guide", `M${px(canvas.x(sums.mx))} ${top}V${bottom}M${left} ${px(canvas.y(sums.my))}H${right}`);
}

/** Lines through the mean point. @type {Layer} */
export function fan({ canvas, sums }) {
  const level = canvas.grain.y / canvas.grain.x;
  const slopes = [-66, -44, -22, 0, 22, 44, 66].map((degrees) => level * Math.tan((degrees * Math.PI) / 180));
  canvas.paths("fan", slopes, (slope) => canvas.across({ x: sums.mx, y: sums.my, slope }));
}

/** A level line that swings about the mean point onto the fit. @type {Layer} */
function swing({ canvas, sums }) {
  const [x, y] = [px(canvas.x(sums.mx)), px(canvas.y(sums.my))];
  const angle = -Math.atan(((sums.Cxy / sums.Cxx || 0) * canvas.grain.x) / canvas.grain.y);
  canvas.path("swing", `M${x - 2000} ${y}h4000`, { style: `transform-origin:${x}px ${y}px;--angle:${angle}rad` });
}

/** (x − x̄)(y − ȳ) as an area, with its sign. @type {Layer} */
function rectangles({ canvas, points, sums }) {
  const centre = canvas.xy(sums.mx, sums.my);
  for (const sign of [1, -1]) {
    const own = points.filter((p) => Math.sign((p.x - sums.mx) * (p.y - sums.my)) === sign);
    const name = sign > 0 ? "rectangle" : "rectangle negative";
    canvas.paths(name, own, (p) => `M${centre}H${px(canvas.x(p.x))}V${px(canvas.y(p.y))}H${px(canvas.x(sums.mx))}z`);
  }
  const { left, top, right, bottom } = canvas.box;
  canvas.text("sign#1", right - 16, top + 24, "+");
  canvas.text("sign#2", left + 16, top + 24, "−");
  canvas.text("sign#3", left + 16, bottom - 10, "+");
  canvas.text("sign#4", right - 16, bottom - 10, "−");
}

/** One standard deviation each way about the mean point. @type {Layer} */
function spread({ canvas, sums }) {
  const [sx, sy] = [Math.sqrt(sums.Cxx / sums.n), Math.sqrt(sums.Cyy / sums.n)];
  const corner = canvas.xy(sums.mx - sx, sums.my - sy);
  const [width, height] = [px((2 * sx) / canvas.grain.x), px((-2 * sy) / canvas.grain.y)];
  canvas.path("spread", `M${corner}h${width}v${height}h${-width}z`);
}

/** One standard deviation across, the line rises by r of one. @type {Layer} */
function rise({ canvas, sums, line }) {
  const x = sums.mx + Math.sqrt(sums.Cxx / sums.n);
  const [level, top] = [canvas.y(sums.my), canvas.y(heightAt(line, x))];
  canvas.path("rise", `M${canvas.xy(sums.mx, sums.my)}H${px(canvas.x(x))}V${px(top)}`);
  canvas.text("note middle", canvas.x((sums.mx + x) / 2), level + (line.slope >= 0 ? 20 : -9), t("one_sd"));
  canvas.text("note", canvas.x(x) + 7, (level + top) / 2 + 5, t("r_sd"));
}

/** The part of each deviation that the line accounts for. @type {Layer} */
function explained({ canvas, points, sums, line }) {
  canvas.paths("explained", points, (p) => `M${canvas.xy(p.x, sums.my)}m3 0V${px(canvas.y(heightAt(line, p.x)))}`);
}

/** @type {Layer} */
function sideways({ canvas, points, line }) {
  const onLine = (/** @type {number} */ y) => line.x + (y - line.y) / line.slope;
  canvas.paths("residual", points, ({ x, y }) => `M${canvas.xy(x, y)}H${px(canvas.x(onLine(y)))}`);
}

/** Perpendicular in the data's units, which looks so only if both axes have one scale. @type {Layer} */
function shortest({ canvas, points, line }) {
  canvas.paths("residual", points, (p) => {
    const share = (p.y - heightAt(line, p.x)) / (1 + line.slope ** 2);
    return `M${canvas.xy(p.x, p.y)}L${canvas.xy(p.x + share * line.slope, p.y - share)}`;
  });
}

/** The vertical line through the mean point, and each point's distance from it. @type {Layer} */
function upright({ canvas, points, sums }) {
  const x = px(canvas.x(sums.mx));
  canvas.path("residual", points.map((p) => `M${canvas.xy(p.x, p.y)}H${x}`).join(""));
  canvas.path("rival", `M${x} ${canvas.box.top}V${canvas.box.bottom}`);
}

/** The layers of each picture, and whether they are about the student's line or the fit. */
export const PICTURES = /** @type {Record<string, { mine?: boolean, layers: Layer[] }>} */ ({
  explore: { layers: [squares, residuals, mean] },
  fit: { layers: [residuals, mean] },
  guess: { mine: true, layers: [numbers] },
  numbered: { layers: [numbers] },
  arrows: { mine: true, layers: [arrows] },
  squared: { mine: true, layers: [squares, residuals] },
  balance: { mine: true, layers: [arrows] },
  torque: { mine: true, layers: [torques] },
  sums: { mine: true, layers: [residuals] },
  pinned: { mine: true, layers: [fan, mean] },
  pivot: { mine: true, layers: [swing, mean] },
  rectangles: { layers: [rectangles, crosshair, mean] },
  standard: { layers: [spread, crosshair, rise, mean] },
  parts: { mine: true, layers: [squares, residuals, mean] },
  explained: { layers: [crosshair, explained, residuals] },
  projection: { mine: true, layers: [residuals] },
  descent: { mine: true, layers: [] },
  eye: { mine: true, layers: [] },
  eyeHinted: { mine: true, layers: [residuals, mean] },
  signedRival: { layers: [fan, arrows, mean] },
  absoluteRival: { layers: [residuals] },
  squaresRival: { layers: [squares, residuals] },
  horizontalRival: { layers: [sideways] },
  perpendicularRival: { layers: [shortest] },
  uprightRival: { layers: [upright] },
});

/** Whether a picture leaves some of its squares out. @param {string} picture @param {number} count Of points. */
export const thinsSquares = (picture, count) => count > MOST_SQUARES && PICTURES[picture]?.layers.includes(squares);
