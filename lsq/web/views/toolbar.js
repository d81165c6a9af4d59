// The buttons under the board.

import { examples } from "../generated.js";
import { canRedo, canUndo, choose, commit, settings, store, t } from "../model/store.js";
import { button, html, menu, set, write } from "./dom.js";

/** @param {import("./plot.js").Plot} plot */
export function toolbar(plot) {
  /** Each tool: what it does, and its state given the page's options. */
  const tools = /** @type {Record<string, [() => void, (options: Options) => Record<string, string | boolean>]>} */ ({
    try_mine: [
      () => choose({ mine: !settings().mine, hidden: false }),
      ({ explore }) => ({ hidden: !explore, "aria-pressed": `${settings().mine}` }),
    ],
    hide_answer: [
      () => choose({ hidden: !settings().hidden }),
      ({ explore }) => ({
        hidden: !explore || !(settings().mine || settings().hidden),
        "aria-pressed": `${settings().hidden}`,
      }),
    ],
    undo: [() => commit("undo"), () => ({ disabled: !canUndo() })],
    redo: [() => commit("redo"), () => ({ disabled: !canRedo() })],
    add_point: [() => plot.addPoint(), () => ({ disabled: !store.payload.table.draggable })],
    delete_point: [() => plot.points.removeSelected(), () => ({ disabled: plot.points.selected === null })],
    refit: [() => plot.refit(), () => ({})],
    clear: [() => commit([{ type: "clear" }]), ({ explore }) => ({ hidden: !explore })],
    restart: [() => commit([{ type: "restart" }]), ({ explore }) => ({ hidden: !explore })],
    experiments: [
      () => commit([{ type: "predict" }]),
      ({ explore }) => ({ hidden: !explore || Boolean(store.payload.trial) }),
    ],
  });
  const buttons = Object.entries(tools).map(([name, [action, state]]) => ({
    name,
    state,
    element: button(action, { "data-lsq": name.replace("_", "-") }),
  }));
  const picker = menu(
    (name) => {
      commit([{ type: "example", name, lang: store.payload.lang }]);
      picker.value = "";
    },
    { "": "", ...examples.en },
  );
  const element = html("div", { class: "lsq-toolbar" }, ...buttons.map((tool) => tool.element), picker);

  /** @param {Options} options */
  function draw(options) {
    set(picker, { "aria-label": t("examples"), "data-lsq": "examples" });
    for (const option of picker.options) write(option, examples[store.payload.lang][option.value] ?? t("examples"));
    for (const { name, state, element: tool } of buttons) {
      write(tool, t(name));
      set(tool, state(options));
    }
  }
  return { element, draw };
}
