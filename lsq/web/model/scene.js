// What to draw now: Python's points, then the edits it has not seen, then the drag in progress.

import { headlines } from "../generated.js";
import { distance, format } from "./decimal.js";
import { store, unconfirmed } from "./store.js";

/** @param {Line} line @param {number} x */
export const heightAt = (line, x) => line.y + line.slope * (x - line.x);

/** Two passes, measured from the first point, so that equal values give exactly 0. @param {Point[]} points */
function sumsOf(points) {
  const n = points.length;
  if (!n) return null;
  const [first] = points;
  const mx = first.x + points.reduce((sum, p) => sum + (p.x - first.x), 0) / n;
  const my = first.y + points.reduce((sum, p) => sum + (p.y - first.y), 0) / n;
  const sums = { n, mx, my, Cxx: 0, Cxy: 0, Cyy: 0 };
  for (const { x, y } of points) {
    sums.Cxx += (x - mx) ** 2;
    sums.Cxy += (x - mx) * (y - my);
    sums.Cyy += (y - my) ** 2;
  }
  return sums;
}

export class Scene {
  constructor() {
    const { table, mine } = store.payload;
    const { origin } = table;
    const points = new Map(table.points.map(([id, x, y]) => [id, { id, x, y }]));
    this.mine = mine;
    /** Whether the numbers are the browser's preview, not Python's. */
    this.previewing = false;
    let moved = false;
    for (const edit of unconfirmed(true)) {
      this.previewing = true;
      moved ||= edit.type !== "aim";
      if (edit.type === "remove") points.delete(edit.id);
      if (edit.type === "aim") {
        this.mine = { x: distance(edit.x, origin.x), y: distance(edit.y, origin.y), slope: Number(edit.slope) };
      }
      for (const [id, cells] of edit.type === "put" ? edit.rows : []) {
        const x = cells.x ? distance(cells.x, origin.x) : points.get(id)?.x;
        const y = cells.y ? distance(cells.y, origin.y) : points.get(id)?.y;
        if (x !== undefined && y !== undefined) points.set(id, { id, x, y });
      }
    }
    this.points = [...points.values()];
    const sums = moved ? sumsOf(this.points) : table.sums;
    this.sums = sums;
    this.inputs = sums && {
      ...sums,
      mx: sums.mx + Number(origin.x),
      my: sums.my + Number(origin.y),
      gap: heightAt(this.mine, sums.mx) - sums.my,
      b2: this.mine.slope,
    };
    /** @type {Line | null} */
    this.fit = sums?.Cxx ? { x: sums.mx, y: sums.my, slope: this.value("slope") } : null;
  }

  /** NaN where there is no such number. @param {Formula} formula */
  calculate(formula) {
    const value = this.inputs ? formula(this.inputs) : NaN;
    return Number.isFinite(value) ? value : NaN;
  }

  /** @param {string} name One of lsq.lesson.course.HEADLINES. */
  value(name) {
    if (!this.previewing) return Number(store.payload.numbers[name]?.value);
    const value = this.calculate(headlines[name]);
    // Rounding can leave a perfect fit's S a hair away from 0, on either side.
    return /rss|Part/i.test(name) && value < 1e-14 * (this.sums?.Cyy ?? 0) ? 0 : value;
  }

  /** The number as it is shown, or null. @param {string} name */
  shown(name) {
    if (!this.previewing) return store.payload.numbers[name] ?? null;
    const value = this.value(name);
    const digits = /^(my)?(slope|intercept)$/i.test(name) ? store.payload.digits : 4;
    return Number.isNaN(value) ? null : { value: `${value}`, text: format(value, digits), exact: false };
  }

  /** "= 2.4", "≈ 0.7746", or a dash. @param {string} name */
  stated(name) {
    const number = this.shown(name);
    return number ? `${number.exact ? "=" : "≈"} ${number.text}` : "—";
  }
}

/** @type {Scene} */
let latest;
let revision = -1;

export function scene() {
  if (revision !== store.revision) [latest, revision] = [new Scene(), store.revision];
  return latest;
}
