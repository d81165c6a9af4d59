// Each step's one small task on the board, checked as the student moves things.

import { heightAt } from "../../model/boardstate.js";
import { boardState, commit, store, t } from "../../store.js";
import { html, set, write } from "../dom.js";
import { labelledButton } from "../labels.js";

/** How far off a finger may be, as a share of the points' height. */
const SLACK = 0.08;
/** What counts as no distance at all, in slacks. */
const EXACT = 1e-6;

/**
 * How the board stands. Distances are vertical, and in slacks.
 * @param {BoardSums} sums @param {BoardLine} fit @param {Point | undefined} tapped @param {boolean} hasMoved
 */
function measure({ n, mx, my, Cxx }, fit, tapped, hasMoved) {
  const now = boardState();
  const { points, mine } = now;
  const ys = points.map(({ y }) => y);
  const slack = SLACK * (Math.max(...ys) - Math.min(...ys) || Math.abs(my) || 1);
  const gap = Math.abs(heightAt(mine, mx) - my) / slack;
  const tilt = (Math.abs(mine.slope - fit.slope) * Math.sqrt(Cxx / n)) / slack;
  const lever = Math.hypot(now.inputs?.mx ?? mx, Math.sqrt(Cxx / n));
  return {
    points,
    gap,
    tilt,
    fromBest: Math.hypot(gap, tilt),
    /** How far the line must turn for ∂S/∂β₂ to be 0. */
    turn: Math.abs(now.value("dSlope")) / (2 * n * lever * slack),
    hasMoved,
    /** @param {Point} point */
    residual: ({ x, y }) => (y - heightAt(mine, x)) / slack,
    /** @param {Point} point */
    area: ({ x, y }) => Math.abs((x - mx) * (y - my)),
    /** Whether the tapped point has the most of something, as nearly as an eye can tell. @param {(point: Point) => number} size */
    isMost(size) {
      const [least, most] = [Math.min(...points.map(size)), Math.max(...points.map(size))];
      return Boolean(tapped && size(tapped) >= most - 0.05 * (most - least));
    },
  };
}

/** @typedef {ReturnType<typeof measure>} Measures */

/** @param {Measures} board */
function joinsEnds({ points, residual }) {
  const xs = points.map(({ x }) => x);
  const passes = (/** @type {number} */ x) => points.some((point) => point.x === x && Math.abs(residual(point)) < 1.5);
  return passes(Math.min(...xs)) && passes(Math.max(...xs));
}

/**
 * A task that asks for an exact line says how far `off` it is, and `along` which coefficient a near miss is put right.
 * @type {Record<string, { holds?: (board: Measures) => boolean, off?: (board: Measures) => number, along?: "intercept" | "slope" | "both" }>}
 */
const CHECKS = {
  ends: { holds: joinsEnds },
  highest: { holds: ({ isMost }) => isMost(({ y }) => y) },
  below: { holds: ({ points, residual }) => points.every((point) => residual(point) > 0) },
  shrink: { holds: ({ fromBest }) => fromBest < 1.5 },
  flat_intercept: { off: ({ gap }) => gap, along: "intercept" },
  flat_slope: { off: ({ turn }) => turn, along: "slope" },
  best: { off: ({ fromBest }) => fromBest, along: "both" },
  through_mean: { holds: ({ tilt }) => tilt > 2, off: ({ gap }) => gap, along: "intercept" },
  largest_rectangle: { holds: ({ isMost, area }) => isMost(area) },
  parallel: { holds: ({ gap, tilt }) => gap > 2 && tilt < 1 },
  diverge: { holds: () => Boolean(document.querySelector("[data-lsq=descent][data-outcome=diverges]")) },
  moved: { holds: ({ hasMoved }) => hasMoved },
};

/** @param {HTMLElement} board @returns {View<StepScreen>} */
export function task(board) {
  const [mark, text] = [html("b"), html("span")];
  /** @type {(typeof CHECKS)[string]} */
  let check = {};
  const finish = () => check.along && commit([{ type: "flatten", along: check.along }]);
  const help = labelledButton("show_me", finish, { class: "quiet", "data-lsq": "show-me" });
  const status = html("p", { role: "status" }, mark, text);
  const element = html("div", { class: "lsq-task", "data-lsq": "task" }, status, help);
  let start = { place: "", sums: "" };
  let [wasNear, isAiming, isByKey] = [false, false, false];
  board.addEventListener("keydown", () => (isByKey = true), true);
  board.addEventListener("pointerdown", () => (isByKey = false), true);

  /** Settle a line that is let go nearly right. Arrow keys move less than the slack, so they must be free to leave. @param {boolean} isNear */
  function snapIfNear(isNear) {
    if (store.draft) {
      isAiming = store.draft[0]?.type === "aim";
      return;
    }
    if (isAiming && isNear && !(isByKey && wasNear)) queueMicrotask(finish);
    [wasNear, isAiming] = [isNear, false];
  }

  /** @param {StepScreen} screen */
  function draw({ name, task: asked }) {
    const { sums, fit, points, previewing } = boardState();
    element.hidden = !(asked && fit && store.payload.table.draggable);
    if (!asked || !sums || !fit || element.hidden) return;
    check = CHECKS[asked.check];
    // Stored points replace the first ones as the page loads, and that is no drag.
    const place = `${name} ${store.payload.restored}`;
    if (place !== start.place) start = { place, sums: JSON.stringify(store.payload.table.sums) };
    const id = Number(board.querySelector("[data-lsq=point].selected")?.getAttribute("data-id"));
    const tapped = points.find((point) => point.id === id);
    const hasMoved = JSON.stringify(store.payload.table.sums) !== start.sums;
    const measures = measure(sums, fit, tapped, hasMoved);
    const [holds, off] = [check.holds?.(measures) ?? true, check.off?.(measures) ?? 0];
    const isNear = holds && off < 1;
    const isDone = previewing ? isNear : holds && off < EXACT;
    snapIfNear(isNear);
    set(element, { "data-done": `${isDone}` });
    write(mark, t(isDone ? "task_done" : "task"));
    write(text, isDone ? asked.done : asked.ask);
    help.hidden = !check.along || Boolean(check.holds) || isDone;
  }
  return { element, draw };
}
