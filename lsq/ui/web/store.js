// The browser's half of the acknowledged log (lsq/data/log.py). It is a module, so it outlives any one page.

import { sentences } from "./generated.js";
import { branch, keep, recall } from "./storage.js";

/** Unique enough for row ids and client names, and available without HTTPS. */
export const newId = () => crypto.getRandomValues(new Uint32Array(1))[0] * 65536 + (Date.now() % 65536);

const RESEND_MS = 3000;
const client = `${newId()}`;
let count = 0;
let token = "";
let greeted = false;
let timer = 0;
/** What a server that does not know us is told to start from. */
let record = recall();
let remembered = "";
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
  /** Stored work is on its way, so what is on the board is about to be replaced. */
  waiting: Boolean(record),
  /** The browser could not store the work. */
  unsaved: false,
  /** Counts every change to the above. */
  revision: 0,
};

/** @param {() => void} listener */
export const subscribe = (listener) => listeners.add(listener);

export function redraw() {
  store.revision++;
  if (store.payload) for (const listener of listeners) listener();
}

export const isSynced = () => greeted && !store.pending.length && !store.draft;

function send(patience = RESEND_MS) {
  const stored = greeted ? null : record;
  transmit({ token, client, stored, gestures: store.pending.map(({ number, edits }) => [number, edits]) });
  clearTimeout(timer);
  // Each resend interrupts the rerun that would have answered it, so wait longer each time.
  timer = window.setTimeout(() => (store.pending.length || !greeted) && send(patience * 2), patience);
}

/** Whether most rows have gone, as when an example is loaded. Undo would not outlive a reload. @param {Payload} before @param {Payload} after */
function isReplaced(before, after) {
  if (before.lent || after.lent) return false;
  const [old, now] = [before, after].map(({ table: { ids, cells } }) =>
    ids.map((_, k) => `${cells.x?.[k]} ${cells.y?.[k]}`),
  );
  const kept = new Set(now);
  return old.filter((pair) => !kept.has(pair)).length > Math.max(1, old.length / 2);
}

function remember() {
  const { saved, untouched, ...about } = store.payload.record;
  const gestures = store.pending.map(({ edits }) => edits).filter(Array.isArray);
  if (store.waiting || (untouched && !record && !gestures.length)) return;
  if (saved === null) {
    store.unsaved = true;
    return;
  }
  record = { ...about, saved, time: Date.now(), gestures: [] };
  // With edits that Python has not seen, it is no longer a copy of anything.
  const unsent = gestures.length ? { gestures, digest: `${about.digest}+${client}`, own: true } : {};
  const state = JSON.stringify([about, gestures]) + saved;
  if (state !== remembered) store.unsaved = !keep({ ...record, ...unsent });
  remembered = state;
}

/** @param {Payload} payload @param {(message: object) => void} channel */
export function receive(payload, channel) {
  transmit = channel;
  greeted = payload.restored;
  if (greeted && !store.waiting && record?.own && isReplaced(store.payload, payload)) {
    // Stored again without its pending edits, one of which is the replacement.
    keep(record);
    branch();
  }
  // A server that has restarted knows nothing yet. Keep showing the work while it is told.
  if (greeted || !store.payload) store.payload = payload;
  if (greeted) {
    // What could not be opened stays stored.
    if (store.waiting && payload.refusal) branch();
    store.waiting = false;
    store.pending = store.pending.filter(({ number }) => number > (payload.acknowledged[client] ?? 0));
    remember();
  }
  if (payload.token !== token) {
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

/** @param {Gesture["edits"]} edits */
export function commit(edits, drawn = false) {
  store.pending.push({ number: ++count, edits, drawn });
  if (drawn) store.draft = null;
  remember();
  send();
  redraw();
}

/** Every edit that Python has not yet shown, oldest first. @param {boolean} [drawnOnly] */
export function unconfirmed(drawnOnly = false) {
  const gestures = store.pending.filter(({ drawn }) => drawn || !drawnOnly);
  return [...gestures.flatMap(({ edits }) => (typeof edits === "string" ? [] : edits)), ...(store.draft ?? [])];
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
