// Links between pages: the header's three groups, and the three links beside the first board.

import { mark } from "../../generated.js";
import { commit, store, t } from "../../store.js";
import { html, set, write } from "../dom.js";
import { dropdown } from "../dropdown.js";
import { icon } from "../icons.js";
import { ariaLabelled, label, labelled } from "../labels.js";

/** @typedef {Payload["page"]} Page */

/** @type {Record<"learn" | "own" | "teach", Page[]>} */
const GROUPS = {
  learn: ["board", "derivation", "practice", "minimum", "uncertainty", "beyond"],
  own: ["data", "report"],
  teach: ["teach"],
};
const START_LINKS = /** @type {const} */ ([
  ["own", "data"],
  ["teach", "teach"],
]);
/** This module is served from lsq/DIGEST/views/shell/, under whatever prefix the app has. */
const ROOT = new URL("../../../../", import.meta.url);

/**
 * A real link, which a plain click follows without reloading.
 * @param {Page} page @param {Element[]} children @param {() => Partial<Place>} [place] Where on the page it leads.
 */
function link(page, children, place = () => ({})) {
  const element = html("a", { href: `${new URL(page === "board" ? "" : page, ROOT)}` }, ...children);
  element.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    commit({ type: "onward", page, place: place() });
  });
  return element;
}

export function brand() {
  const element = link("board", [html("img", { src: mark, alt: "" }), html("b", {}, "lsq"), label("motto")]);
  element.className = "lsq-brand";
  return element;
}

/** A page's name, the question that it answers, and how far the student has got there. @param {Page} page */
function entry(page) {
  const [name, question] = [labelled(`page_${page}`, html("b")), labelled(`ask_${page}`, html("small"))];
  const progress = html("small", { class: "progress" });
  const element = link(page, [name, question, progress]);
  set(element, { "data-page": page });

  function draw() {
    write(progress, page === "derivation" ? store.payload.start.progress : "");
    set(element, { "aria-current": store.payload.page === page && "page" });
  }
  return { element, draw };
}

/** A menu of its pages; or, with only one, the link to it. @param {string} name @param {Page[]} pages */
function group(name, pages) {
  const [entries, heading] = [pages.map(entry), labelled(`group_${name}`, html("p"))];
  const menu = pages.length > 1 ? dropdown(name, heading, ...entries) : null;
  menu?.opener.append(label(`group_${name}`), icon("caret"));
  const element = menu?.element ?? html("div", { class: "alone" }, heading, ...entries);

  function draw() {
    set(element, { "data-current": pages.includes(store.payload.page) });
    for (const one of entries) one.draw();
  }
  return { element, draw };
}

export function navigation() {
  const groups = Object.entries(GROUPS).map(([name, pages]) => group(name, pages));
  const element = ariaLabelled("pages", html("nav", {}, ...groups));

  function draw() {
    for (const one of groups) one.draw();
  }
  return { element, draw };
}

export function startLinks() {
  const [title, detail] = [html("b"), html("small")];
  const start = link("derivation", [icon("learn"), title, detail], () => store.payload.start.to.place);
  set(start, { "data-lsq": "door-learn" });
  const others = START_LINKS.map(([name, page]) => {
    const words = [labelled(`door_${name}`, html("b")), labelled(`behind_${name}`, html("small"))];
    const anchor = link(page, [icon(name), ...words]);
    set(anchor, { "data-lsq": `door-${name}` });
    return anchor;
  });
  const element = ariaLabelled("doors", html("nav", { class: "lsq-doors" }, start, ...others));

  function draw() {
    write(title, store.payload.start.title);
    write(detail, store.payload.start.progress || t("behind_learn"));
  }
  return { element, draw };
}
