// The browser's half of the acknowledged log (lsq/session/log.py). It is a module, so it outlives any one page.

import { sentences } from "../generated.js";
import { arrival } from "../storage/address.js";
import { Keeper } from "../storage/keeper.js";
import { recall, spareRecalled } from "../storage/storage.js";

/** Unique enough for row ids and client names, and available without HTTPS. */
export const newId = () => crypto.getRandomValues(new Uint32Array(1))[0] * 65536 + (Date.now() % 65536);

const RESEND_MS = 3000;
const client = `${newId()}`;
let count = 0;
let token = "";
let greeted = false;
let connection = 0;
let timer = 0;
/** While there is no connection: the number of the last gesture that can have been sent. */
let lastSent = Infinity;
/** @type {(message: object) => void} */
let transmit = () => {};
/** @type {Set<() => void>} */
const listeners = new Set();

export const store = {
  /** Python's last word. Views are not drawn until there is one. */
  payload: /** @type {Payload} */ (/** @type {unknown} */ (null)),
  /** @type {Gesture[]} */
  pending: [],
  /** The gesture in progress. @type {Edit[] | null} */
  draft: null,
  /** Python has not yet been given the stored work, so what is on the board may be about to change. */
  waiting: true,
  /** The server cannot be reached, or has not yet answered since it came back. */
  away: false,
  /** Counts every change to the above. */
  revision: 0,
};

export const keeper = new Keeper(redraw);

/** Start from the stored work and its unsent edits, and then follow the address. */
const started = Promise.all([recall(), keeper.recallReplaced()])
  .catch(() => [])
  .then(([found]) => {
    if (found) keeper.start(found.record, found.columns);
    for (const { edits } of found?.unsent ?? []) enqueue(edits);
    const link = arrival();
    if (link) enqueue(link);
  });

/** @param {() => void} listener */
export const subscribe = (listener) => listeners.add(listener);

export function redraw() {
  store.revision++;
  if (store.payload) for (const listener of listeners) listener();
}

const isAnswered = () => greeted && !store.away && !store.pending.length;
export const isSynced = () => isAnswered() && !store.draft && !keeper.writing;

/** Edits that leave the board showing the table that the next edit will land in. */
const KEEP_TABLE = ["put", "remove", "rename", "aim", "flatten", "set"];

/** @param {Gesture} gesture */
const maySwapTable = ({ edits }) => !Array.isArray(edits) || edits.some(({ type }) => !KEEP_TABLE.includes(type));

/** Whether an edit made now could land in another table than the one on show. */
export const isLocked = () => store.waiting || (store.away && store.pending.some(maySwapTable));

function send(patience = RESEND_MS) {
  clearTimeout(timer);
  transmit({
    token,
    client,
    connection,
    stored: greeted ? null : keeper.saved(),
    held: keeper.held(),
    here: location.origin + location.pathname,
    gestures: store.pending.map(({ number, edits }) => [number, edits]),
  });
  // Each resend interrupts the rerun that would have answered it, so wait longer each time.
  timer = window.setTimeout(() => isAnswered() || send(patience * 2), patience);
}

export function wentAway() {
  store.away = true;
  connection++;
  lastSent = Math.min(lastSent, count);
  keeper.rewrite();
  redraw();
}

/** Streamlit does not rerun by itself, and a new session would miss the first control that the student uses. */
export function reconnected() {
  lastSent = Infinity;
  send();
}

/** @param {Payload} payload @param {(message: object) => void} channel */
export async function receive(payload, channel) {
  await started;
  transmit = channel;
  greeted = payload.restored;
  if (greeted && !keeper.canTake(payload)) return send();
  const hasChangedPage = store.payload && store.payload.page !== payload.page;
  // A server that has restarted knows nothing yet. Keep showing the work while it is told.
  if (greeted || !store.payload) store.payload = payload;
  if (greeted) {
    if (store.waiting && payload.refusal) spareRecalled();
    store.waiting = false;
    if (payload.connection === connection) store.away = false;
    store.pending = store.pending.filter(({ number }) => number > (payload.acknowledged[client] ?? 0));
    keeper.take(payload, store.pending.length ? store.pending[0].number - 1 : count);
  }
  // What was sent while the page changed may not have gone.
  if (payload.token !== token || (hasChangedPage && store.pending.length)) {
    token = payload.token;
    send();
  }
  redraw();
}

/** @param {Edit[] | null} edits */
export function preview(edits) {
  store.draft = edits;
  redraw();
}

/** @param {Gesture} gesture */
const isUndoOrRedo = ({ edits }) => edits === "undo" || edits === "redo";

/** @param {Gesture["edits"]} edits */
function enqueue(edits, drawn = false) {
  const gesture = { number: ++count, edits, drawn };
  store.pending.push(gesture);
  return gesture;
}

export const canUndo = () =>
  store.away
    ? store.pending.some(({ number }) => number > lastSent)
    : store.payload.canUndo || store.pending.length > 0;

export const canRedo = () => !store.away && (store.payload.canRedo || store.pending.length > 0);

/** The server's history may not outlive the outage, so Undo reaches only what it has never been sent. */
function takeBack() {
  const gesture = canUndo() && store.pending.pop();
  if (gesture) keeper.unnote(gesture);
  redraw();
}

/** @param {Gesture["edits"]} edits */
export function commit(edits, drawn = false) {
  if (store.away && edits === "undo") return takeBack();
  if (store.away && !Array.isArray(edits)) return;
  const gesture = enqueue(edits, drawn);
  if (drawn) store.draft = null;
  if (Array.isArray(edits) || isUndoOrRedo(gesture)) {
    keeper.note(gesture);
    keeper.dismissReplaced();
  }
  send();
  redraw();
}

/** Every edit that Python has not yet shown, oldest first. @param {boolean} [drawnOnly] */
export function unconfirmed(drawnOnly = false) {
  // Stored edits belong to the stored work, which is not on the board yet.
  if (store.waiting) return [];
  const gestures = store.pending.filter(({ drawn }) => drawn || !drawnOnly);
  return [...gestures.flatMap(({ edits }) => (Array.isArray(edits) ? edits : [])), ...(store.draft ?? [])];
}

/** Whether the numbers on show are from before a change that the browser cannot work out by itself. */
export function isOutdated() {
  const hasUndone = store.pending.some(isUndoOrRedo);
  const previewed = new Set(unconfirmed(true));
  return hasUndone || unconfirmed().some((edit) => edit.type !== "set" && !previewed.has(edit));
}

/** @returns {Settings} */
export function settings() {
  return Object.assign(
    {},
    store.payload.settings,
    ...unconfirmed().map((edit) => edit.type === "set" && edit.settings),
  );
}

/** @param {Partial<Settings>} changes */
export const choose = (changes) => commit([{ type: "set", settings: changes }]);

/** A sentence of board.toml or shell.toml. @param {string} key @param {Record<string, string | number>} [values] */
export function t(key, values = {}) {
  const { lang, words } = store.payload;
  return sentences[lang][key].replace(/\{(\w+)\}/g, (_, name) => `${values[name] ?? words[name]}`);
}
