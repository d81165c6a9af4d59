// Under the board: the two things to try, the tools that apply just now, and a menu of the rest.

import { examples } from "../../generated.js";
import { commit, prefer, preferences, store, t } from "../../store.js";
import { button, html, menu, set, write } from "../dom.js";
import { dropdown } from "../dropdown.js";
import { icon } from "../icons.js";
import { ariaLabelled, label } from "../labels.js";

/** @param {import("./plot.js").Plot} plot */
export function toolbar(plot) {
  /** @type {Record<string, HTMLButtonElement>} */
  const tools = {};
  /** @param {string} name Of its sentence. @param {() => void} action @param {import("../icons.js").IconName} [picture] */
  function tool(name, action, picture) {
    tools[name] = button(
      action,
      { "data-lsq": name.replace("_", "-") },
      ...(picture ? [icon(picture)] : []),
      label(name),
    );
    return ariaLabelled(name, tools[name]);
  }
  /** @param {string} name */
  function chooseExample(name) {
    commit({ type: "example", name });
    picker.value = "";
    more.close();
  }
  const picker = ariaLabelled("examples", menu(chooseExample, "examples", { "": "", ...examples.en }));
  const more = dropdown(
    "tools",
    picker,
    tool("redo", () => commit({ type: "redo" })),
    tool("add_point", () => plot.addPoint()),
    tool("refit", () => plot.refit()),
    tool("clear", () => commit([{ type: "clear" }])),
    tool("restart", () => commit({ type: "restart" })),
  );
  ariaLabelled("tools", more.opener).append(icon("dots"), label("tools"));
  const element = html(
    "div",
    { class: "lsq-toolbar" },
    tool("experiments", () => commit({ type: "predict" }), "flask"),
    tool("try_mine", () => prefer({ mine: !preferences().mine, hidden: false }), "dashes"),
    tool("hide_answer", () => prefer({ hidden: !preferences().hidden }), "eye"),
    tool("undo", () => commit({ type: "undo" }), "undo"),
    more,
    // Last, so that nothing shifts when it appears.
    tool("delete_point", () => plot.points.removeSelected(), "bin"),
  );
  set(tools.redo, { "data-repeats": "" });

  /** @param {boolean} [explore] Whether it is the first page's board, which has every tool. */
  function draw(explore = false) {
    const { experiment, lesson, table, lang } = store.payload;
    const { mine, hidden } = preferences();
    const isLocked = Boolean(experiment?.isLocked);
    /** @type {Record<string, boolean>} */
    const isUsable = { undo: store.canUndo, redo: store.canRedo, add_point: table.draggable };
    for (const [name, one] of Object.entries(tools)) {
      set(one, { title: t(name), disabled: isUsable[name] === false || (isLocked && name !== "restart") });
    }
    set(tools.experiments, { hidden: !explore || Boolean(experiment || lesson) });
    set(tools.try_mine, { hidden: !explore, "aria-pressed": `${mine}` });
    set(tools.hide_answer, { hidden: !explore || !(mine || hidden), "aria-pressed": `${hidden}` });
    tools.clear.hidden = tools.restart.hidden = !explore;
    tools.delete_point.hidden = plot.points.selected === null;
    picker.disabled = isLocked || Boolean(lesson);
    for (const option of picker.options) write(option, examples[lang][option.value] ?? t("examples"));
  }
  return { element, draw, experiments: tools.experiments };
}
