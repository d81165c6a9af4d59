// Work is kept in the browser, never on the server.
//
// sessionStorage holds this tab's record, so tabs cannot overwrite each other. Each tab also keeps a copy under
// a key of its own in localStorage, which outlives the browser; a new tab starts from the latest of those.

const [OWN, SLOT, PREFIX, FORGET] = ["lsq", "lsq-slot", "lsq:", "lsq-forget"];
const KEPT = 20;

/** The browser may refuse storage altogether, or be full. @template T @param {() => T} action */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @param {string | null} text @returns {Stored | null} */
function parse(text) {
  const record = attempt(() => JSON.parse(text ?? ""));
  return typeof record?.saved === "string" && record.time > Number(attempt(() => localStorage.getItem(FORGET)) ?? 0)
    ? record
    : null;
}

/** Every tab's record, newest first. */
export function records() {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  const all = keys.flatMap((key) =>
    [parse(localStorage.getItem(key))].filter((r) => r !== null).map((r) => ({ ...r, key })),
  );
  return all.sort((a, b) => b.time - a.time);
}

/** @param {Stored} record @param {number} index @param {Stored[]} all */
export const isFirstOfItsKind = (record, index, all) =>
  all.findIndex(({ digest }) => digest === record.digest) === index;

// A duplicated tab inherits its sessionStorage, so only a reload keeps the slot.
const navigation = /** @type {PerformanceNavigationTiming | undefined} */ (
  performance.getEntriesByType("navigation")[0]
);
export const isReload = navigation?.type === "reload";
const newSlot = () => `${PREFIX}${Date.now()}-${Math.random()}`;
let slot = (isReload && attempt(() => sessionStorage.getItem(SLOT))) || newSlot();
attempt(() => sessionStorage.setItem(SLOT, slot));
let forgotten = false;

/** This tab's work, or a copy of the latest; the copy has had no link applied to it. @returns {Stored | null} */
export function recall() {
  const own = parse(attempt(() => sessionStorage.getItem(OWN)) ?? null);
  const [latest] = own ? [] : records();
  return own ?? (latest ? { ...latest, link: "" } : null);
}

/** Whether the record could be stored. @param {Stored} record */
export function keep(record) {
  if (forgotten) return true;
  const text = JSON.stringify(record);
  const write = () => {
    localStorage.setItem(slot, text);
    return true;
  };
  attempt(() => sessionStorage.setItem(OWN, text));
  return attempt(write) ?? Boolean(tidy(0) && attempt(write));
}

/** Past `room` records, drop the copies and untouched examples; past KEPT, the oldest too. Returns how many went. @param {number} room */
function tidy(room) {
  const all = records();
  const kept =
    all.length > room
      ? all
          .filter(isFirstOfItsKind)
          .filter((record, k) => record.own || !k)
          .slice(0, KEPT)
      : all;
  return all.filter((record) => !kept.includes(record)).map(({ key }) => localStorage.removeItem(key)).length;
}

/** Leave what is stored as it is, and keep later work beside it. */
export function branch() {
  slot = newSlot();
  attempt(() => sessionStorage.setItem(SLOT, slot));
}

/** @param {string} key */
export const discard = (key) => localStorage.removeItem(key);

function leave() {
  forgotten = true;
  sessionStorage.clear();
  location.replace(location.pathname);
}

/** Clear everything, and tell the other tabs to do the same. */
export function forget() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) discard(key);
  // It stays, for a closed tab that is reopened with its sessionStorage.
  localStorage.setItem(FORGET, `${Date.now()}`);
  leave();
}

addEventListener("storage", ({ key, newValue }) => key === FORGET && newValue && leave());
tidy(KEPT);
