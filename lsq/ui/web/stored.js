// The list of work that this browser holds, and the button that forgets it all.

import { button, html, write } from "./dom.js";
import { assembled, columnsOf, list } from "./shelf.js";
import { discard, distinct, forget, isThisTab, unsentAfter } from "./storage.js";
import { commit, keeper, store, t } from "./store.js";

const SHOWN = 5;

/** @param {Stored} record */
async function reopen(record) {
  const saved = assembled(record, await columnsOf(record));
  const edits = unsentAfter(record).flatMap((gesture) => (Array.isArray(gesture.edits) ? gesture.edits : []));
  commit([{ type: "open", saved }, ...edits]);
}

/** @param {Stored} record @param {() => Promise<void>} remove */
function entry(record, remove) {
  const { label, detail, time } = record;
  const when = new Date(time).toLocaleString(store.payload.lang, { dateStyle: "medium", timeStyle: "medium" });
  const open = button(() => reopen(record));
  const drop = button(() => confirm(t("discard_sure", { label })) && remove());
  write(open, t("open"));
  write(drop, t("discard"));
  const dated = unsentAfter(record).length ? t("edited_since", { when }) : when;
  return html("li", {}, html("span", {}, label, html("small", {}, detail), html("small", {}, dated)), open, drop);
}

/** @returns {View} */
export function stored() {
  const [recent, older, summary] = [html("ul"), html("ul"), html("summary")];
  const more = html("details", { hidden: "" }, summary, older);
  const clear = button(() => confirm(t("forget_sure")) && forget(), { "data-lsq": "forget" });
  let drawnFor = /** @type {Payload | null} */ (null);

  async function refresh() {
    const records = (await list().catch(() => [])).filter((record) => !isThisTab(record));
    const isOnBoard = (/** @type {Stored} */ record) => record.digest === store.payload.record.digest;
    const others = distinct(records).filter((record) => !isOnBoard(record) || unsentAfter(record).length);
    const entries = others.map((record) =>
      entry(record, async () => {
        const copies = records.filter((other) => other.digest === record.digest && !unsentAfter(other).length);
        await discard((unsentAfter(record).length ? [record] : copies).map(({ id }) => id));
        await refresh();
      }),
    );
    recent.replaceChildren(...entries.slice(0, SHOWN));
    older.replaceChildren(...entries.slice(SHOWN));
    more.hidden = entries.length <= SHOWN;
    write(summary, t("older", { count: entries.length - SHOWN }));
  }

  function draw() {
    write(clear, t("forget"));
    if (keeper.writing || drawnFor === store.payload) return;
    drawnFor = store.payload;
    refresh();
  }
  return { element: html("div", { class: "lsq-controls lsq-stored" }, recent, more, clear), draw };
}
