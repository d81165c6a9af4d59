// Joins the log to the server, the browser's storage and the views. It is a module, so it outlives any one page.

import { headlines, sentences } from "./generated.js";
import { BoardState } from "./model/boardstate.js";
import { isPersistent, Log } from "./model/log.js";
import { isOneOf } from "./model/replay.js";
import { arrival } from "./storage/address.js";
import { Autosave } from "./storage/autosave.js";
import { download } from "./storage/download.js";
import { keepRecalledIntact, recall, takeUnsent, unnote } from "./storage/storage.js";

/** Unique enough for row ids and client names, and available without HTTPS. */
export const newId = () => crypto.getRandomValues(new Uint32Array(1))[0] * 65536 + (Date.now() % 65536);

const RESEND_MS = 3000;
let token = "";
let timer = 0;
let serial = 0;
let misses = 0;
/** @type {(message: Message) => void} */
let transmit = () => {};
/** @type {Set<() => void>} */
const listeners = new Set();
/** A word of Python's that waits for an edit to end. @type {Payload | null} */
let postponed = null;
/** The ids of the files that have been handed to the student. @type {Set<string>} */
const downloaded = new Set();
/** Worked out once for each redraw. @type {{ replayed?: ReturnType<Log["replayed"]>, boardState?: BoardState }} */
let derived = {};

export const store = new Log(`${newId()}`);
export const autosave = new Autosave(redraw, merge);

/** Start from the stored work and its unsent edits, take in what other tabs have done, and then follow the address. */
const started = Promise.all([recall(), autosave.recallReplaced()])
  .catch(() => [])
  .then(async ([found]) => {
    if (found) autosave.start(found);
    for (const gesture of found?.unsent ?? []) store.add(gesture.action, gesture);
    await autosave.catchUp();
    store.add(arrival());
  });

/** @param {MergeCommand} command */
function merge(command) {
  const { number } = store.add(command);
  if (!store.away) rerun();
  return number;
}

/** @param {() => void} listener */
export const subscribe = (listener) => listeners.add(listener);

export function redraw() {
  derived = {};
  if (postponed && !wouldInterrupt(postponed)) receive(postponed, transmit);
  if (store.payload) for (const listener of listeners) listener();
}

export function replayed() {
  derived.replayed ??= store.replayed();
  return derived.replayed;
}

export function boardState() {
  derived.boardState ??= new BoardState(store.payload, replayed(), headlines);
  return derived.boardState;
}

export const preferences = () => replayed().preferences;
export const isSynced = () => store.isAnswered && !store.draft && !autosave.writing;

function send(delay = RESEND_MS) {
  clearTimeout(timer);
  transmit({
    token,
    client: store.client,
    serial: ++serial,
    connection: store.connection,
    stored: store.greeted ? null : autosave.saved(),
    held: [store.payload.tableDigest, ...autosave.held(), ...downloaded],
    misses,
    here: location.origin + location.pathname,
    turns: store.payload.turns,
    gestures: store.pending,
  });
  // Each resend interrupts the rerun that would have answered it, so wait longer each time.
  timer = window.setTimeout(() => store.isAnswered || send(delay * 2), delay);
}

export function wentAway() {
  store.disconnect();
  autosave.rewrite();
  redraw();
}

/** Streamlit does not rerun by itself, and a new session would miss the first control that the student uses. */
export function reconnected() {
  store.reconnect();
  rerun();
}

/** Have Python draw the page again. */
export function rerun() {
  if (store.payload) send();
}

/** @param {StoredRecord} now */
async function finishOtherTabsEdits(now) {
  for (const gesture of await takeUnsent(now)) commit(gesture.action, { target: gesture });
}

/** @param {Payload} payload */
const wouldInterrupt = (payload) => store.wouldInterrupt(payload, Boolean(document.querySelector("input[data-dirty]")));

/** Returns whether any was new. @param {Payload["downloads"]} files */
function downloadNew(files) {
  const fresh = Object.entries(files).filter(([id]) => !downloaded.has(id));
  for (const [id, [name, base64]] of fresh) {
    downloaded.add(id);
    download(
      Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
      name,
    );
  }
  return fresh.length > 0;
}

/** @param {Payload} payload @param {(message: Message) => void} channel */
export async function receive(payload, channel) {
  postponed = null;
  await started;
  transmit = channel;
  postponed = wouldInterrupt(payload) ? payload : null;
  if (postponed) return;
  const hasTable = payload.tableDigest === store.payload?.tableDigest;
  // Python sends a table or a column once, and the reply that held it may never have been taken in.
  if (payload.restored && !((hasTable || payload.table) && autosave.canTake(payload))) {
    misses++;
    return send();
  }
  payload.table = hasTable ? store.payload.table : autosave.wholeTable(payload);
  const hasChangedPage = store.payload && store.payload.page !== payload.page;
  if (payload.couldNotRestore && store.waiting) {
    keepRecalledIntact();
    autosave.tabs.startAfresh();
  }
  if (payload.restored && store.waiting) autosave.inTurn(() => finishOtherTabsEdits(payload.record));
  store.hear(payload);
  if (payload.restored) autosave.take(payload, store.through);
  const hasDownloaded = downloadNew(payload.downloads);
  // What was sent while the page changed may not have gone.
  if (payload.token !== token || payload.isTurning || hasDownloaded || (hasChangedPage && store.pending.length)) {
    token = payload.token;
    send();
  }
  redraw();
}

/** Have Python read a field's text in its next rerun. Returns false if it is away, or has yet to answer the last. @param {string} text */
export function sendDraft(text) {
  const isWaiting = store.away || store.pending.some((gesture) => isOneOf(["draft"], gesture));
  if (!isWaiting) commit({ type: "draft", text });
  return !isWaiting;
}

/** How Python reads a line, with no rerun; null if it could not be asked. @param {string} text @returns {Promise<Preview | null>} */
export function fetchPreview(text) {
  const [page] = performance.getEntriesByType("navigation");
  const request = { method: "POST", body: JSON.stringify({ token, text }), signal: AbortSignal.timeout(RESEND_MS) };
  return fetch(new URL("preview", page.name), request)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}

/** @param {Edit[] | null} edits */
export function preview(edits) {
  store.draft = edits;
  redraw();
}

/** @param {Action} action @param {{ drawn?: boolean, target?: Target }} [how] */
export function commit(action, { drawn = false, target = store.targetOf(action) } = {}) {
  const kind = Array.isArray(action) ? "edits" : action.type;
  if (store.away && kind === "undo") return takeBack();
  if (store.away && (kind === "redo" || !isPersistent(action))) return;
  const gesture = store.add(action, target, drawn);
  if (isPersistent(action)) {
    autosave.note(gesture);
    autosave.dismissReplaced();
  }
  send();
  redraw();
}

function takeBack() {
  const gesture = store.takeBack();
  if (gesture) unnote(gesture);
  redraw();
}

/** @param {Partial<Preferences>} changes */
export const prefer = (changes) => commit({ type: "prefer", changes });

/** @param {Partial<Place>} changes */
export const go = (changes) => commit({ type: "go", changes });

/** On the same page, the browser turns without waiting. @param {Pick<Destination, "page" | "place">} destination */
export function goTo({ page, place }) {
  if (page === store.payload.page) go(place);
  else commit({ type: "onward", page, place });
}

/** A sentence of board.toml or shell.toml. @param {string} key @param {Record<string, string | number>} [values] */
export function t(key, values = {}) {
  const { lang, words } = store.payload;
  return sentences[lang][key].replace(/\{(\w+)\}/g, (_, name) => `${values[name] ?? words[name]}`);
}
