// The browser's half of the acknowledged log (lsq/session/log.py).

import { isUndoOrRedo, replay } from "./replay.js";

/** These ask for an answer now, so they are neither stored nor kept for a server that is away. */
const TRANSIENT = ["share", "unfold", "resample", "onward", "turn", "begin", "arrive", "draft", "merge"];

/** @param {Action} action */
export const isPersistent = (action) => Array.isArray(action) || !TRANSIENT.includes(action.type);

/** @param {Action} action */
const startsTable = (action) => Array.isArray(action) && action.some(({ type }) => ["clear", "paste"].includes(type));

const ANYWHERE = { board: null, table: null, axes: null, newTable: null };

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

  /** @param {Action} action @param {Target} [target] With none, it applies to whatever is there. */
  add(action, target = {}, drawn = false) {
    const gesture = { ...ANYWHERE, ...target, number: ++this.#count, action, drawn };
    this.pending.push(gesture);
    if (drawn) this.draft = null;
    return gesture;
  }

  /** What is on screen: Python's table, or one that has been started since. @param {Action} action @returns {Target} */
  targetOf(action) {
    const { board, tableId, axes } = this.payload;
    if (board || !Array.isArray(action)) return { board };
    const started = this.pending.flatMap(({ newTable }) => newTable ?? []).at(-1);
    const newTable = startsTable(action) ? `${this.client}-${this.#count + 1}` : null;
    return { board, table: started ?? tableId, axes: started ? null : axes, newTable };
  }

  /**
   * Whether a word of Python's would take away a table that the student is still editing. Python brings that table
   * back when it hears of the edit, so the word is better not shown.
   * @param {Payload} payload @param {boolean} isTyping
   */
  wouldInterrupt(payload, isTyping) {
    if (this.waiting || !payload.restored) return false;
    const unheard = this.pending.filter(({ number }) => number > (payload.acknowledged[this.client] ?? 0));
    /** @type {Target} */
    const next = unheard.find(({ table }) => table) ?? (isTyping || this.draft ? this.targetOf([]) : {});
    return Boolean(next.table) && (next.table !== payload.tableId || (next.axes ?? payload.axes) !== payload.axes);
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
    const last = this.#unsent().at(-1);
    this.pending = this.pending.filter((gesture) => gesture !== last);
    return last;
  }

  #unsent() {
    return this.pending.filter(({ number, action }) => number > this.#lastSent && isPersistent(action));
  }

  /** The number of the last gesture that Python's word holds. */
  get through() {
    return this.pending.length ? this.pending[0].number - 1 : this.#count;
  }

  get isAnswered() {
    return this.greeted && !this.away && !this.pending.length;
  }

  get canUndo() {
    if (this.away) return this.#unsent().length > 0;
    return this.payload.canUndo || this.pending.some(({ action }) => Array.isArray(action) || isUndoOrRedo(action));
  }

  get canRedo() {
    return !this.away && (this.payload.canRedo || this.pending.some(({ action }) => isUndoOrRedo(action)));
  }

  /** Python's word, then the gestures that it has not seen, then the one in progress. */
  replayed() {
    // Stored edits belong to the stored work, which is not on the board yet.
    if (this.waiting) return replay(this.payload, []);
    const inProgress = this.draft ? [{ ...ANYWHERE, action: this.draft, drawn: true }] : [];
    return replay(this.payload, [...this.pending, ...inProgress]);
  }
}
