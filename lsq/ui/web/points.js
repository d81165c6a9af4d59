// The points on the board: one focusable element each, in table order.

import { px } from "./canvas.js";
import { add, distance, snap } from "./decimal.js";
import { arrange, set, svg, write } from "./dom.js";
import { scene } from "./scene.js";
import { commit, newId, redraw, store, t } from "./store.js";

/** How far a drag may wander along an axis, in pixels, and still leave that coordinate's text alone. */
const WANDER = 2;

export const isEditable = () => store.payload.table.draggable && !store.payload.lent;

export class Points {
  /** The point that the Delete button would remove. @type {number | null} */
  selected = null;
  /** Whether the student's line is on show, and so must not jump when the data move. */
  pin = false;
  /** @type {Map<number, { circle: SVGCircleElement, key: string }>} */
  #drawn = new Map();
  #order = "";
  #dots = svg("g");
  #counts = svg("g", { class: "counts", "aria-hidden": "true" });

  /** @param {import("./canvas.js").Canvas} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    // A layer of their own, so that a moving line does not repaint them all.
    this.element = svg("svg", { class: "points" });
    this.element.append(this.#dots, this.#counts);
    this.#dots.addEventListener("focusin", (event) => this.#select(this.idOf(event.target)));
    this.#dots.addEventListener("keydown", (event) => {
      if (event.key !== "Delete" && event.key !== "Backspace") return;
      const circle = /** @type {Element} */ (event.target);
      const next = /** @type {SVGElement | null} */ (circle.nextElementSibling ?? circle.previousElementSibling);
      this.removeSelected();
      next?.focus();
    });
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
    for (const point of isEditable() ? scene().points : []) {
      const away = Math.hypot(this.canvas.x(point.x) - x, this.canvas.y(point.y) - y);
      if (away <= reach) [best, reach] = [{ point, away }, away];
    }
    return best;
  }

  /** @param {Point} point @param {number} [wander] @returns {import("./drag.js").Grip} */
  grip(point, wander = WANDER) {
    const { canvas } = this;
    return {
      move: (dx, dy) => {
        const to = canvas.at(canvas.x(point.x) + dx, canvas.y(point.y) + dy);
        /** @type {Cells} */
        const cells = {};
        for (const [axis, shift] of /** @type {const} */ ([
          ["x", dx],
          ["y", dy],
        ])) {
          const text = this.text(axis, to[axis]);
          if (Math.abs(shift) > wander && distance(text, store.payload.table.origin[axis]) !== point[axis])
            cells[axis] = text;
        }
        this.selected = point.id;
        return cells.x || cells.y ? [{ type: "put", rows: [[point.id, cells]], pin: this.pin }] : [];
      },
      tap: () => this.focus(point.id),
    };
  }

  /** @param {number} id */
  focus = (id) => this.#drawn.get(id)?.circle.focus({ preventScroll: true });

  /** Add a point at a pixel. @param {number} left @param {number} top */
  add(left, top) {
    const [id, { x, y }] = [newId(), this.canvas.at(left, top)];
    this.selected = id;
    commit([{ type: "put", rows: [[id, { x: this.text("x", x), y: this.text("y", y) }]], pin: this.pin }], true);
    return id;
  }

  removeSelected() {
    if (this.selected !== null) commit([{ type: "remove", id: this.selected }], true);
  }

  /** @param {Point} point @param {number} number */
  describe(point, number) {
    const { names, origin } = store.payload.table;
    const [x, y] = [add(origin.x, `${point.x}`), add(origin.y, `${point.y}`)];
    return t("point", { number, xName: names.x ?? "", x, yName: names.y ?? "", y });
  }

  draw() {
    const { canvas } = this;
    const { points } = scene();
    const { table, lang } = store.payload;
    if (!points.some(({ id }) => id === this.selected)) this.selected = null;
    const order = `${points.map(({ id }) => id)}`;
    const rearranged = order !== this.#order;
    const old = this.#drawn;
    if (rearranged) this.#drawn = new Map();
    const context = `${lang} ${table.names.x} ${table.names.y} ${isEditable()}`;
    /** @type {Map<string, { count: number, x: number, y: number }>} */
    const stacks = new Map();
    points.forEach((point, index) => {
      const drawn = old.get(point.id) ?? {
        circle: svg("circle", { "data-lsq": "point", "data-id": point.id }),
        key: "",
      };
      const [x, y, selected] = [px(canvas.x(point.x)), px(canvas.y(point.y)), point.id === this.selected];
      const key = `${x} ${y} ${selected} ${index} ${context}`;
      if (key !== drawn.key) {
        const [role, tabindex] = isEditable() ? ["button", 0] : ["img", null];
        set(drawn.circle, {
          cx: x,
          cy: y,
          class: selected && "selected",
          role,
          tabindex,
          "aria-label": this.describe(point, index + 1),
        });
        drawn.key = key;
      }
      if (rearranged) this.#drawn.set(point.id, drawn);
      const place = `${point.x} ${point.y}`;
      stacks.set(place, { count: (stacks.get(place)?.count ?? 0) + 1, x, y });
    });
    if (rearranged)
      arrange(
        this.#dots,
        [...this.#drawn.values()].map(({ circle }) => circle),
      );
    this.#order = order;
    this.#drawCounts(table.draggable ? [...stacks.values()].filter(({ count }) => count > 1) : []);
  }

  /** @param {{ count: number, x: number, y: number }[]} stacks */
  #drawCounts(stacks) {
    while (this.#counts.children.length > stacks.length) this.#counts.lastElementChild?.remove();
    stacks.forEach(({ count, x, y }, k) => {
      const badge = this.#counts.children[k] ?? this.#counts.appendChild(svg("g"));
      if (!badge.firstChild) badge.append(svg("circle"), svg("text"));
      set(badge, { transform: `translate(${x} ${y})` });
      write(badge.children[1], `${count}`);
    });
  }
}
