// The browser's half of the acknowledged log (lsq/session/log.py).

import { isUndoOrRedo, OF_THE_PEN, replay } from "./replay.js";

/** These ask for an answer now, so they are neither stored nor kept for a server that is away. */
const FLEETING = ["share", "unfold", "onward", "turn", "begin", "arrive", "draft"];

/** @param {Action} action */
export const isLasting = (action) => Array.isArray(action) || !FLEETING.includes(action.type);

/** Whether the next edit might land in another table than the one on show. @param {Gesture} gesture */
const maySwapTable = ({ action }) =>
  Array.isArray(action)
    ? action.some(({ type }) => type === "clear" || type === "choose")
    : !["prefer", "go", "unfold", ...OF_THE_PEN].includes(action.type);

export class Log {
  /** Python's last word. Views are not drawn until there is one. */
  payload = /** @type {Payload} */ (/** @type {unknown} */ (null));
  /** Every gesture that is not yet acknowledged. @type {Pending[]} */
  pending = [];
  /** The gesture in progress. @type {Edit[] | null} */
  draft = null;
  /** Python has not yet been given the stored work, so what is on the board may be about to change. */
  waiting = true;
  /** The server cannot be reached, or has not yet answered since it came back. */
  away = false;
  /** Whether the session that last spoke has heard from this browser. */
  greeted = false;
  /** Counts reconnections. */
  connection = 0;
  #count = 0;
  /** While there is no connection: the number of the last gesture that can have been sent. */
  #lastSent = Infinity;

  /** @param {string} client This page load's name. */
  constructor(client) {
    this.client = client;
  }

  /** @param {Action} action @param {string | null} board What it was made on. */
  add(action, board, drawn = false) {
    const gesture = { number: ++this.#count, action, board, drawn };
    this.pending.push(gesture);
    if (drawn) this.draft = null;
    return gesture;
  }

  /** @param {Payload} payload */
  hear(payload) {
    this.greeted = payload.restored;
    // A server that has restarted knows nothing yet. Keep showing the work while it is told.
    if (this.greeted || !this.payload) this.payload = payload;
    if (!this.greeted) return;
    this.waiting = false;
    if (payload.connection === this.connection) this.away = false;
    this.pending = this.pending.filter(({ number }) => number > (payload.acknowledged[this.client] ?? 0));
  }

  disconnect() {
    this.away = true;
    this.connection++;
    this.#lastSent = Math.min(this.#lastSent, this.#count);
  }

  reconnect() {
    this.#lastSent = Infinity;
  }

  /** The server's history may not outlive an outage, so Undo then reaches only what it has never been sent. */
  takeBack() {
    return this.canUndo ? this.pending.pop() : undefined;
  }

  /** The number of the last gesture that Python's word holds. */
  get through() {
    return this.pending.length ? this.pending[0].number - 1 : this.#count;
  }

  get isAnswered() {
    return this.greeted && !this.away && !this.pending.length;
  }

  /** Whether an edit made now could land in another table than the one on show. */
  get isLocked() {
    return this.waiting || (this.away && this.pending.some(maySwapTable));
  }

  get canUndo() {
    if (this.away) return this.pending.some(({ number }) => number > this.#lastSent);
    return this.payload.canUndo || this.pending.some(({ action }) => Array.isArray(action) || isUndoOrRedo(action));
  }

  get canRedo() {
    return !this.away && (this.payload.canRedo || this.pending.some(({ action }) => isUndoOrRedo(action)));
  }

  /** Python's word, then the gestures that it has not seen, then the one in progress. */
  replayed() {
    // Stored edits belong to the stored work, which is not on the board yet.
    if (this.waiting) return replay(this.payload, []);
    const inProgress = this.draft ? [{ action: this.draft, board: null, drawn: true }] : [];
    return replay(this.payload, [...this.pending, ...inProgress]);
  }
}
