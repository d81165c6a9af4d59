// The list of work that this browser holds, and the button that forgets it all.

import { button, html, write } from "./dom.js";
import { branch, discard, forget, isFirstOfItsKind, records } from "./storage.js";
import { commit, redraw, store, t } from "./store.js";

/** @param {Stored & { key: string }} record */
function entry({ label, time, saved, digest, gestures }) {
  const when = new Date(time).toLocaleString(store.payload.lang, { dateStyle: "medium", timeStyle: "short" });
  const open = button(() => {
    branch();
    commit([{ type: "open", saved }, ...gestures.flat()]);
  });
  const remove = button(() => {
    if (!confirm(t("discard_sure", { label }))) return;
    for (const twin of records()) if (twin.digest === digest) discard(twin.key);
    redraw();
  });
  write(open, t("open"));
  write(remove, t("discard"));
  return html("li", {}, html("span", {}, label, html("small", {}, when)), open, remove);
}

/** @returns {View} */
export function stored() {
  const list = html("ul");
  const clear = button(() => confirm(t("forget_sure")) && forget(), { "data-lsq": "forget" });
  let drawn = "";
  function draw() {
    const others = records()
      .filter(isFirstOfItsKind)
      .filter(({ own, digest }) => own && digest !== store.payload.record.digest);
    const key = `${store.payload.lang} ${others.map(({ digest }) => digest)}`;
    if (key !== drawn) list.replaceChildren(...others.map(entry));
    drawn = key;
    write(clear, t("forget"));
  }
  return { element: html("div", { class: "lsq-controls lsq-stored" }, list, clear), draw };
}
