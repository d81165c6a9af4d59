// The board: the equation, the plot, a remark and the tools; and, on the first page, the table and the ways on.

import { boardState, isSynced, preferences, redraw, store, t } from "../../store.js";
import { arrange, html, set, write } from "../dom.js";
import { startLinks } from "../shell/navigation.js";
import { isPresenting } from "../shell/present.js";
import { linkRows } from "../table/rows.js";
import { EditableTable } from "../table/table.js";
import { experimentPanel } from "./experiment.js";
import { insets } from "./insets.js";
import { otherModel } from "./othermodel.js";
import { PICTURES, thinsSquares } from "./pictures.js";
import { Plot } from "./plot.js";
import { readout } from "./readout.js";
import { toolbar } from "./toolbar.js";

/** @returns {View<BoardView>} */
export function board() {
  const [best, mine] = [readout(false), readout(true)];
  const plot = new Plot();
  const table = new EditableTable();
  const tools = toolbar(plot);
  const links = startLinks();
  const experiment = experimentPanel();
  const below = insets();
  const other = otherModel();
  const remark = html("p", { class: "lsq-remark", role: "status" });
  const credit = html("p", { class: "lsq-remark credit" });
  const stage = html("div", { class: "lsq-stage" });
  const element = html(
    "div",
    { class: "lsq-board", "data-lsq": "board", "data-waiting": "true" },
    experiment,
    stage,
    tools,
    table,
    links,
  );
  linkRows(plot);
  /** @type {ReturnType<typeof import("./problems/picture.js").problemPicture> | undefined} */
  let problem;
  let isAskedFor = false;

  async function loadProblems() {
    isAskedFor = true;
    const { problemPicture, styled } = await import("./problems/picture.js");
    await styled;
    problem = problemPicture(plot);
    redraw();
  }

  /** The points stand alone until the picture's code and numbers have come. @param {string} name @param {boolean} hidden */
  function drawProblem(name, hidden) {
    if (!isAskedFor) loadProblems();
    const { picture } = store.payload;
    if (problem && picture?.name === name) return problem.draw(picture, hidden);
    plot.draw({ picture: "eye", mine: false, hidden: true, curves: () => {} });
  }

  /** @type {Record<string, import("./matrices/panels.js").Panel | undefined> | undefined} */
  let panels;

  async function loadPanels() {
    panels = {};
    panels = await (await import("./matrices/panels.js")).panels(plot.canvas);
    redraw();
  }

  /** The panel of a picture that comes with words of its own, once its code has come. @param {BoardView} options */
  function drawPanel({ picture, words }) {
    if (!words) return;
    if (!panels) loadPanels();
    panels?.[picture]?.draw(words);
    return panels?.[picture];
  }

  /** An experiment and the button that starts it hide each other. @param {Element | null} focused */
  function handOnFocus(focused) {
    if (focused === tools.experiments && !experiment.element.hidden) experiment.focus();
    else if (experiment.element.hidden && experiment.element.contains(focused)) tools.experiments.focus();
  }

  /** @param {BoardView} options */
  function draw(options) {
    const { picture, explore } = options;
    const chosen = preferences();
    const showsMine = explore ? chosen.mine : Boolean(PICTURES[picture]?.mine);
    const isOfLine = picture in PICTURES;
    const hidden = Boolean(options.blind || ((explore || isPresenting()) && chosen.hidden));
    const asked = explore ? store.payload.experiment : null;
    set(element, {
      "data-synced": `${isSynced()}`,
      "data-explore": Boolean(explore),
      "data-picture": picture,
      "data-experiment": Boolean(asked),
      "data-waiting": store.waiting,
    });
    set(plot.canvas.element, { inert: Boolean(asked?.isLocked) && "" });
    best.draw({ shown: !options.blind, hidden });
    mine.draw({ shown: showsMine && !options.blind, hidden: false });
    const invites = explore && !showsMine && !isPresenting();
    const panel = drawPanel(options);
    if (isOfLine)
      plot.draw({
        picture,
        mine: showsMine,
        hidden,
        rival: options.rival,
        upright: options.upright,
        invites,
        curves: boardState().fit ? panel?.paint : undefined,
      });
    const own = isOfLine ? undefined : drawProblem(picture, hidden);
    const equations = isOfLine ? [best, mine] : (own?.above ?? []);
    arrange(stage, [...equations, plot.canvas, own?.axis, own?.panel, panel, below, remark, other, credit]);
    set(element, { "aria-busy": !isOfLine && !own && "true" });
    below.draw(options);
    if (explore) table.draw();
    if (store.draft) return;
    const focused = document.activeElement;
    tools.draw(explore);
    table.element.hidden = !explore || Boolean(asked);
    links.element.hidden = table.element.hidden || Boolean(store.payload.lesson);
    links.draw();
    experiment.draw(asked);
    handOnFocus(focused);
    other.draw(null);
    tools.element.hidden = store.payload.activity === "exercise";
    const hint = asked || !isOfLine ? "" : t(showsMine ? "hint_mine" : "hint");
    write(remark, store.payload.remark || options.caption || (!showsMine && store.payload.caption) || hint);
    const thinned = thinsSquares(picture, boardState().points.length) ? t("some_squares") : "";
    const smallPrint = [thinned, store.payload.footnote].filter(Boolean).join(" ");
    // A credit that a drag has ended leaves its line blank, or the plot would grow under the pointer.
    write(credit, smallPrint || (credit.textContent ? "\u00a0" : ""));
    set(remark, { "data-notable": Boolean(store.payload.remark) });
  }
  return { element, draw };
}
