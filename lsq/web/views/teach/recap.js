// The lesson's last slide: its results, and the code that takes a phone to the course.

import { html, set, write } from "../dom.js";
import { maths } from "../maths/maths.js";

/** @returns {View<RecapView>} */
export function recap() {
  const results = maths();
  const [invitation, code] = [html("h2", { class: "lsq" }), html("img", { alt: "" })];
  const [address, note] = [html("b", { "data-lsq": "course-link" }), html("small")];
  const aside = html("aside", {}, invitation, code, address, note);
  const element = html("div", { class: "lsq-recap" }, html("div", { class: "results" }, results), aside);

  /** @param {RecapView} options */
  function draw(options) {
    results.draw({ blocks: options.results });
    write(invitation, options.invitation);
    set(code, { src: options.link.qr });
    write(address, options.link.url);
    write(note, options.link.note);
  }
  return { element, draw };
}
