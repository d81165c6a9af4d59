// The points on the board: one focusable element each, in table order.

import { add, distance, snap } from "../../model/decimal.js";
import { boardState, commit, newId, redraw, store, t } from "../../store.js";
import { clamp, px } from "../chart/canvas.js";
import { arrange, repeat, set, svg, write } from "../dom.js";

/** How far a drag may wander along an axis, in pixels, and still leave that coordinate's text alone. */
const WANDER = 2;
/** A longer drag may also drift sideways by this share of its length, up to so many pixels. */
const [DRIFT, MOST_DRIFT] = [0.12, 24];

export const isEditable = () => store.payload.table.draggable && store.payload.activity !== "exercise";

/** Each place that holds more than one point, with their count. @param {Point[]} points */
function stacks(points) {
  /** @type {Map<number, Map<number, { x: number, y: number, count: number }>>} */
  const columns = new Map();
  const found = [];
  for (const { x, y } of points) {
    const column = columns.get(x) ?? new Map();
    const stack = column.get(y) ?? { x, y, count: 0 };
    columns.set(x, column.set(y, stack));
    if (++stack.count === 2) found.push(stack);
  }
  return found;
}

export class Points {
  /** The point that the Delete button would remove. @type {number | null} */
  selected = null;
  /** Whether the student's line is on show, and so must not jump when the data move. */
  pin = false;
  /** @type {{ id: number, element: SVGCircleElement, x: number, y: number, selected: boolean, point?: Point }[]} */
  #drawn = [];
  #context = "";
  /** Whether the last press dragged or added the selected point. */
  #wasPressedLast = false;
  /** Chromium would otherwise make a nameless Tab stop of it, since it listens for focus. */
  #dots = svg("g", { tabindex: "-1" });
  #counts = svg("g", { class: "counts", "aria-hidden": "true" });

  /** @param {import("../chart/canvas.js").Canvas} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    // A layer of their own, so that a moving line does not repaint them all.
    this.element = svg("svg", { class: "points" }, this.#dots, this.#counts);
    this.#dots.addEventListener("focusin", (event) => this.#select(this.idOf(event.target)));
    // A drag selects a point without focusing it, so that the arrow keys still turn the steps.
    document.addEventListener("keydown", (event) => this.#onKey(event));
    document.addEventListener("pointerdown", () => {
      this.#wasPressedLast = false;
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "Delete" && event.key !== "Backspace") return;
    const target = /** @type {Element} */ (event.target);
    const isForThePlot = this.#dots.contains(target) || (target === document.body && this.#wasPressedLast);
    const isInUse = this.element.isConnected && !this.element.closest("[inert]");
    if (!isForThePlot || !isInUse || store.draft || !isEditable()) return;
    const neighbour = this.#dots.contains(target) && (target.nextElementSibling ?? target.previousElementSibling);
    this.removeSelected();
    if (neighbour instanceof SVGElement) neighbour.focus();
  }

  /** @param {EventTarget | null} target */
  idOf = (target) => (target instanceof SVGElement && target.dataset.id ? Number(target.dataset.id) : null);

  /** @param {number | null} id */
  #select(id) {
    this.selected = id;
    queueMicrotask(redraw);
  }

  /** A coordinate as text, rounded to about a pixel. @param {"x" | "y"} axis @param {number} value */
  text = (axis, value) => add(store.payload.table.origin[axis], snap(value, this.canvas.grain[axis]));

  /** The nearest point within reach. Of coincident points, the last. @param {number} x @param {number} y @param {number} reach */
  near(x, y, reach) {
    let best = null;
    for (const point of isEditable() ? boardState().points : []) {
      const away = Math.hypot(this.canvas.x(point.x) - x, this.canvas.y(point.y) - y);
      if (away <= reach) [best, reach] = [{ point, away }, away];
    }
    return best;
  }

  /** @param {Point} point @param {number} [wander] @returns {import("../chart/pointer.js").DragTarget} */
  grip(point, wander = WANDER) {
    const { canvas } = this;
    return {
      move: (dx, dy) => {
        const to = canvas.at(canvas.x(point.x) + dx, canvas.y(point.y) + dy);
        const slack = wander && clamp(DRIFT * Math.hypot(dx, dy), wander, MOST_DRIFT);
        /** @type {Cells} */
        const cells = {};
        for (const axis of /** @type {const} */ (["x", "y"])) {
          const shift = axis === "x" ? dx : dy;
          const text = this.text(axis, to[axis]);
          if (Math.abs(shift) > slack && distance(text, store.payload.table.origin[axis]) !== point[axis])
            cells[axis] = text;
        }
        [this.selected, this.#wasPressedLast] = [point.id, true];
        return cells.x || cells.y ? [{ type: "put", rows: [[point.id, cells]], pin: this.pin, dragged: true }] : [];
      },
      tap: () => this.focus(point.id),
    };
  }

  /** @param {number} id */
  focus = (id) => this.#drawn.find((drawn) => drawn.id === id)?.element.focus({ preventScroll: true });

  /** Add a point at a pixel. @param {number} left @param {number} top */
  add(left, top) {
    const [id, { x, y }] = [newId(), this.canvas.at(left, top)];
    [this.selected, this.#wasPressedLast] = [id, true];
    const cells = { x: this.text("x", x), y: this.text("y", y) };
    commit([{ type: "put", rows: [[id, cells]], pin: this.pin, dragged: true }], { drawn: true });
    return id;
  }

  removeSelected() {
    if (this.selected !== null) commit([{ type: "remove", id: this.selected }], { drawn: true });
  }

  /** @param {Point} point @param {number} number */
  describe(point, number) {
    const { names, origin } = store.payload.table;
    const [x, y] = [add(origin.x, `${point.x}`), add(origin.y, `${point.y}`)];
    return t("point", { number, xName: names.x ?? "", x, yName: names.y ?? "", y });
  }

  /** This runs over every point on each move of a drag, so it compares numbers and builds no text. */
  draw() {
    const { canvas } = this;
    const { points } = boardState();
    const { table, lang } = store.payload;
    if (!points.some(({ id }) => id === this.selected)) this.selected = null;
    const context = `${lang} ${table.names.x} ${table.names.y} ${table.origin.x} ${table.origin.y} ${isEditable()}`;
    const old = this.#drawn;
    if (points.length !== old.length || points.some(({ id }, k) => id !== old[k].id) || context !== this.#context) {
      const circles = new Map(old.map(({ id, element }) => [id, element]));
      this.#drawn = points.map(({ id }) => {
        const element = circles.get(id) ?? svg("circle", { "data-lsq": "point", "data-id": id });
        return { id, element, x: NaN, y: NaN, selected: false };
      });
      arrange(this.#dots, this.#drawn);
    }
    this.#context = context;
    const [role, tabindex] = isEditable() ? ["button", 0] : ["img", null];
    points.forEach((point, index) => {
      const drawn = this.#drawn[index];
      const [x, y, selected] = [canvas.x(point.x), canvas.y(point.y), point.id === this.selected];
      if (x === drawn.x && y === drawn.y && selected === drawn.selected) return;
      set(drawn.element, { cx: px(x), cy: px(y), class: selected && "selected" });
      // When only the axes have changed, thousands of labels need not be written again.
      if (point.x !== drawn.point?.x || point.y !== drawn.point?.y) {
        set(drawn.element, { role, tabindex, "aria-label": this.describe(point, index + 1) });
      }
      Object.assign(drawn, { x, y, selected, point });
    });
    this.#drawCounts(table.draggable ? stacks(points) : []);
  }

  /** Draw all but these points hollow. @param {Set<number> | null} used Null fills them all. */
  fill(used) {
    for (const { id, element } of this.#drawn) set(element, { "data-hollow": used !== null && !used.has(id) });
  }

  /** @param {{ count: number, x: number, y: number }[]} stacks */
  #drawCounts(stacks) {
    const makeBadge = () => svg("g", {}, svg("circle"), svg("text"));
    repeat(this.#counts, stacks, makeBadge, (badge, { count, x, y }) => {
      set(badge, { transform: `translate(${this.canvas.xy(x, y)})` });
      write(badge.children[1], `${count}`);
    });
  }
}
