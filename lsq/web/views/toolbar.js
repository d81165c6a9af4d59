// The buttons under the board.

import { examples } from "../generated.js";
import { commit, prefer, preferences, store, t } from "../store.js";
import { button, html, menu, set, write } from "./dom.js";

/** @param {import("./plot.js").Plot} plot */
export function toolbar(plot) {
  /** Each tool: what it does, and its state given the page's options. */
  const tools = /** @type {Record<string, [() => void, (options: BoardView) => Record<string, string | boolean>]>} */ ({
    try_mine: [
      () => prefer({ mine: !preferences().mine, hidden: false }),
      ({ explore }) => ({ hidden: !explore, "aria-pressed": `${preferences().mine}` }),
    ],
    hide_answer: [
      () => prefer({ hidden: !preferences().hidden }),
      ({ explore }) => ({
        hidden: !explore || !(preferences().mine || preferences().hidden),
        "aria-pressed": `${preferences().hidden}`,
      }),
    ],
    undo: [() => commit({ type: "undo" }), () => ({ disabled: !store.canUndo })],
    redo: [() => commit({ type: "redo" }), () => ({ disabled: !store.canRedo })],
    add_point: [() => plot.addPoint(), () => ({ disabled: !store.payload.table.draggable })],
    delete_point: [() => plot.points.removeSelected(), () => ({ disabled: plot.points.selected === null })],
    refit: [() => plot.refit(), () => ({})],
    clear: [() => commit([{ type: "clear" }]), ({ explore }) => ({ hidden: !explore })],
    restart: [() => commit({ type: "restart" }), ({ explore }) => ({ hidden: !explore })],
    experiments: [
      () => commit({ type: "predict" }),
      ({ explore }) => ({ hidden: !explore || Boolean(store.payload.experiment || store.payload.lesson) }),
    ],
  });
  const buttons = Object.entries(tools).map(([name, [action, state]]) => ({
    name,
    state,
    element: button(action, { "data-lsq": name.replace("_", "-") }),
  }));
  const picker = menu(
    (name) => {
      commit({ type: "example", name });
      picker.value = "";
    },
    { "": "", ...examples.en },
  );
  const element = html("div", { class: "lsq-toolbar" }, ...buttons.map((tool) => tool.element), picker);

  /** @param {BoardView} options */
  function draw(options) {
    const isLocked = Boolean(store.payload.experiment?.isLocked);
    picker.disabled = isLocked || Boolean(store.payload.lesson);
    set(picker, { "aria-label": t("examples"), "data-lsq": "examples" });
    for (const option of picker.options) write(option, examples[store.payload.lang][option.value] ?? t("examples"));
    for (const { name, state, element: tool } of buttons) {
      write(tool, t(name));
      set(tool, { disabled: false, ...state(options), ...(isLocked && name !== "restart" && { disabled: true }) });
    }
  }
  return { element, draw };
}
