// A list of what can be presented. Each row starts there.

import { button, html } from "../dom.js";
import { beginPresenting } from "../shell/present.js";

/** @param {OutlineRow} row */
function item({ start, title, contents, time }) {
  const begin = button(() => beginPresenting({ own: false, start }), { "data-lsq": "present-from", value: start });
  begin.append(html("b", {}, title), html("small", {}, contents ?? ""), html("span", {}, time ?? ""));
  return html("li", {}, begin);
}

/** @returns {View<OutlineView>} */
export function outline() {
  const element = html("ol", { class: "lsq-outline" });
  let drawn = "";
  /** @param {OutlineView} options */
  function draw({ rows }) {
    if (drawn === JSON.stringify(rows)) return;
    drawn = JSON.stringify(rows);
    element.replaceChildren(...rows.map(item));
  }
  return { element, draw };
}
