// What every page has: the header, undo by key, notices and the address.

import { languages, notations } from "../../generated.js";
import { relabel, scrollToTop, showWhenDrawn, whenPressed } from "../../host/frame.js";
import { arrival, name } from "../../storage/address.js";
import { autosave, boardState, commit, isSynced, prefer, preferences, replayed, store, t } from "../../store.js";
import { html, isTyping, menu, set } from "../dom.js";
import { dropdown } from "../dropdown.js";
import { icon } from "../icons.js";
import { label, labelledButton } from "../labels.js";
import { isDirty } from "../table/cell.js";
import { lessonBar } from "./lessonbar.js";
import { brand, navigation } from "./navigation.js";
import { notices } from "./notices.js";
import { isPresenting, present, presenter } from "./present.js";
import { shareDialog } from "./share.js";
import { workingSign } from "./working.js";

/** The sentences that stand in for Streamlit's English ones. */
const RELABELLED = ["upload", "drop", "not_taken", "not_sent", "no_match"];

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || store.draft) return;
  // A field that is being typed in has its own undo.
  const inTable = event.target instanceof Element && event.target.closest(".lsq-table");
  if (inTable ? isDirty(event.target) : isTyping(event) && !(event.target instanceof HTMLSelectElement)) return;
  event.preventDefault();
  commit({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
}

/** A link stays in the address until what it brought is stored, so that a reload cannot lose it. */
function nameThePlace() {
  if (isSynced() && !autosave.failed) name({ ...store.payload.address, ...(isPresenting() && { present: "1" }) });
}

const returnToThePlace = () => commit({ ...arrival(), afresh: false });

/** @returns {View} */
export function shell() {
  const notation = menu(
    (name) => prefer({ notation: /** @type {Preferences["notation"]} */ (name) }),
    "notation",
    notations,
  );
  const language = menu((code) => prefer({ lang: /** @type {Preferences["lang"]} */ (code) }), "language", languages);
  const dialog = shareDialog();
  const share = labelledButton("share", () => commit({ type: "share", shown: true }), { "data-lsq": "share" });
  const start = labelledButton("present", () => present(true), { "data-lsq": "present" });
  const keys = presenter(start);
  const lesson = lessonBar();
  const messages = notices();
  const working = workingSign();
  const pages = navigation();
  const pageMenu = dropdown("menu", pages, html("div", { class: "choices" }, notation, language));
  pageMenu.opener.append(icon("bars"), label("menu"));
  const corner = html("div", { class: "lsq-corner" }, start, share);
  const element = html(
    "div",
    { "data-lsq": "shell" },
    html("header", { class: "lsq-header" }, brand(), pageMenu, corner),
    messages,
    dialog,
    keys,
    lesson,
  );
  document.addEventListener("keydown", undoByKey);
  // Homework's Next stands below one question, and the next begins above it.
  whenPressed("next-task", scrollToTop);
  whenPressed("hint", () => showWhenDrawn("help"));
  addEventListener("popstate", returnToThePlace);
  // A cell that is still being typed in commits, and so is stored, before the page goes.
  const flush = () => isDirty(document.activeElement) && document.activeElement?.dispatchEvent(new Event("blur"));
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);

  let shownPage = "";
  function startNewPageAtTop() {
    if (shownPage && store.payload.page !== shownPage) scrollToTop();
    shownPage = store.payload.page;
  }

  function draw() {
    set(document.body, { "data-lsq-previewing": boardState().previewing });
    set(element, { "data-synced": `${isSynced()}` });
    if (store.draft) return;
    set(document.body, { "data-lsq-outdated": replayed().isOutdated, "data-lsq-away": store.away });
    const chosen = preferences();
    set(document.documentElement, { lang: store.payload.lang });
    set(notation, { "aria-label": t("notation"), title: t("notation") });
    set(language, { "aria-label": t("language") });
    [notation.value, language.value] = [chosen.notation, chosen.lang ?? store.payload.lang];
    pages.draw();
    relabel(Object.fromEntries(RELABELLED.map((key) => [key.replace("_", "-"), t(key)])));
    share.disabled = store.away;
    start.hidden = !store.payload.presentable;
    dialog.draw();
    keys.draw();
    lesson.draw();
    messages.draw();
    working.draw();
    startNewPageAtTop();
    nameThePlace();
  }
  return { element, draw };
}
