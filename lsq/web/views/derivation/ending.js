// The course's last screen: one thing to do next, how each task went, and where else to go.

import { commit, goTo } from "../../store.js";
import { button, html, rebuild } from "../dom.js";

/** @param {NotedLink} link */
function item({ to, note }) {
  const pressed = button(() => goTo(to), { "data-stop": to.name }, html("span", {}, to.label));
  if (note) pressed.append(html("small", {}, note));
  return html("li", {}, pressed);
}

/** @param {LinkGroup} group */
const section = ({ name, label, links }) =>
  html(
    "section",
    { "data-lsq": `ending-${name}` },
    html("h2", { class: "lsq" }, label),
    html("ul", {}, ...links.map(item)),
  );

/** @param {NotedLink} link */
function suggested({ to, note, again }) {
  function follow() {
    if (again) commit({ type: "wipe", step: again });
    goTo(to);
  }
  const pressed = button(follow, { class: "primary", "data-lsq": "suggestion" }, `${to.label} →`);
  return html("div", { class: "suggestion" }, html("p", { class: "lsq" }, note), pressed);
}

/** @param {Ending} ending */
function contents({ title, summary, suggestion, results, branches }) {
  return html(
    "div",
    {},
    html("h1", { class: "lsq" }, title),
    html("p", { class: "lsq" }, summary),
    ...(suggestion ? [suggested(suggestion)] : []),
    html("div", { class: "results" }, ...results.map(section)),
    ...(branches ? [section(branches)] : []),
  );
}

/** @returns {View<{ view: DerivationView }>} */
export function ending() {
  const element = html("div", { class: "lsq-ending" });
  return { element, draw: ({ view }) => rebuild(element, view.ending ? [view.ending] : [], contents) };
}
