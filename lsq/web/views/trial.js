// An experiment beside the board: a question, a prediction, a try, and the explanation.

import { commit, t } from "../store.js";
import { button, html, set, write } from "./dom.js";

export function trial() {
  const [count, question, words] = [html("small"), html("h2", { class: "lsq" }), html("p", { role: "status" })];
  const options = /** @type {const} */ ([0, 1, 2]).map((guess) =>
    button(() => commit({ type: "predict", guess }), { "data-lsq": "prediction" }),
  );
  const next = button(() => commit({ type: "turn", by: 1 }), { class: "primary", "data-lsq": "next-stage" });
  const leave = button(() => commit({ type: "finish" }));
  const element = html("div", { class: "lsq-trial" }, count, question, ...options, words, html("div", {}, next, leave));

  /** @param {Experiment | null} now */
  function draw(now) {
    element.hidden = !now;
    if (!now) return;
    write(count, now.count);
    write(question, now.question);
    write(words, now.words);
    options.forEach((option, k) => {
      write(option, `${"ABC"[k]}. ${now.options[k]}${k === now.right ? " ✓" : ""}`);
      set(option, {
        "aria-pressed": `${k === now.guess}`,
        "data-right": k === now.right,
        "aria-disabled": `${now.stage !== "ask"}`,
      });
    });
    write(next, t(`after_${now.stage}`));
    set(next, { class: now.stage !== "ask" && "primary" });
    write(leave, t("leave_trial"));
  }
  return { element, draw };
}
