// An equation of a line with its numbers, each captioned with its name.

import { scene, store, t } from "../store.js";
import { arrange, html, set, write } from "./dom.js";

/** @param {string} kind @param {string} [mark] Its `data-lsq` name. */
function figure(kind, mark) {
  const [value, caption] = [html("span", mark ? { "data-lsq": mark } : {}), html("small")];
  return { value, caption, element: html("span", { class: `figure ${kind}` }, value, caption) };
}

/** @param {boolean} mine The student's line, or the fit. */
export function readout(mine) {
  const names = mine ? ["myIntercept", "mySlope", "myRss"] : ["intercept", "slope", "rss"];
  const marks = mine ? ["my-intercept", "my-slope", "my-rss"] : names;
  const [intercept, slope, rss] = ["intercept", "slope", "rss"].map((kind, k) => figure(kind, marks[k]));
  const [left, r] = [figure("left"), figure("r", mine ? undefined : "r")];
  const equation = html("span", { class: "equation" });
  const quality = html("span", { class: "quality" }, rss.element, r.element);
  const element = html("div", { class: `lsq-readout ${mine ? "mine" : "best"}` }, equation, quality);

  /** @param {{ shown: boolean, hidden: boolean }} what */
  function draw({ shown, hidden }) {
    element.hidden = !shown;
    if (!shown) return;
    // If growing numbers wrap during a drag, the plot below must hold still.
    if (!store.draft) element.style.height = "";
    else element.style.height ||= `${element.getBoundingClientRect().height}px`;
    const now = scene();
    const { words, slopeFirst } = store.payload;
    const [b1, b2, s] = names.map((name) => now.shown(name));
    /** @param {typeof b1} number @param {boolean} first */
    const term = (number, first) => {
      const text = hidden ? "?" : (number?.text ?? "—");
      return first ? text : text.startsWith("−") ? `− ${text.slice(1)}` : `+ ${text}`;
    };
    write(left.value, `${words.yfit} ${hidden || !b1 || (b1.exact && b2?.exact) ? "=" : "≈"}`);
    write(intercept.value, term(b1, !slopeFirst));
    write(slope.value, `${term(b2, slopeFirst)} ${words.X}`);
    write(rss.value, `${words.S} ${hidden ? "= ?" : now.stated(names[2])}`);
    write(r.value, mine ? "" : `r ${hidden ? "= ?" : now.stated("r")}`);
    set(intercept.value, { "data-value": b1?.value ?? null });
    set(slope.value, { "data-value": b2?.value ?? null });
    set(rss.value, { "data-value": s?.value ?? null });
    set(r.value, { "data-value": (!mine && now.shown("r")?.value) || null });
    if (store.draft) return;
    write(left.caption, t(mine ? "my_line" : "best_line"));
    write(intercept.caption, t("intercept"));
    write(slope.caption, t("slope"));
    write(rss.caption, t(mine ? "my_squares" : "least_squares"));
    write(r.caption, mine ? "" : t("correlation"));
    arrange(
      equation,
      [left, ...(slopeFirst ? [slope, intercept] : [intercept, slope])].map((part) => part.element),
    );
    set(equation, { "data-long": store.payload.digits > 9 || `${b1?.text}${b2?.text}`.includes("×") });
  }
  return { element, draw };
}
