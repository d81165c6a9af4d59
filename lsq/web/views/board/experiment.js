// An experiment, or a teacher's question, beside the board: a question, a prediction, a try, and the explanation.

import { OPTION_LETTERS, optionLabel } from "../../model/format.js";
import { commit, store, t } from "../../store.js";
import { button, html, set, write } from "../dom.js";
import { labelledButton } from "../labels.js";

/** More characters than this need a wider column on the projector. */
const LONG_TEXT = 350;

export function experimentPanel() {
  const [count, question, words] = [html("small"), html("h2", { class: "lsq" }), html("p", { role: "status" })];
  const options = [...OPTION_LETTERS].map((_, guess) =>
    button(() => commit({ type: "predict", guess }), { "data-lsq": "prediction" }),
  );
  const next = button(() => commit({ type: "turn", by: 1 }), { class: "primary", "data-lsq": "next-stage" });
  const leave = labelledButton("leave_trial", () => commit({ type: "finish" }));
  const buttons = html("div", {}, next, leave);
  const element = html("div", { class: "lsq-experiment" }, count, question, words, buttons);

  /** @param {ExperimentState | null} now */
  function draw(now) {
    element.hidden = !now;
    if (!now) return;
    write(count, now.count);
    write(question, now.question);
    write(words, now.words);
    set(element, { "data-long": [now.question, ...now.options, now.words].join("").length > LONG_TEXT });
    // A lesson has a bar of its own.
    buttons.hidden = Boolean(store.payload.lesson);
    for (const spare of options.slice(now.options.length)) spare.remove();
    options.slice(0, now.options.length).forEach((option, k) => {
      if (!option.isConnected) words.before(option);
      write(option, optionLabel(now.options[k], k, k === now.right));
      set(option, {
        "aria-pressed": `${k === now.guess}`,
        "data-right": k === now.right,
        "aria-disabled": `${now.stage !== "ask"}`,
      });
    });
    write(next, t(`after_${now.stage}`));
    set(next, { class: now.stage !== "ask" && "primary" });
  }
  return { element, draw, focus: () => options[0].focus() };
}
