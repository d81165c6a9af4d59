// The derivation's page: the stepper, the board, and the step beside it. Or the whole sheet.

import { scrollToTop } from "../../host/frame.js";
import { prefer, preferences, replayed, store, t } from "../../store.js";
import { board } from "../board/board.js";
import { arrange, html, set, toggle, write } from "../dom.js";
import { labelled, labelledButton } from "../labels.js";
import { maths } from "../maths/maths.js";
import { comingParts } from "./comingparts.js";
import { ending } from "./ending.js";
import { filling } from "./fill.js";
import { isOfAStep, stepper } from "./stepper.js";
import { task } from "./tasks.js";
import { writing } from "./write.js";

/** Long enough for the step on show to be painted first. */
const PREPARE_MS = 60;

/** @returns {View<DerivationView["switches"]>} */
function switches() {
  const element = html("div", { class: "lsq-options" });
  /** @type {Record<string, ReturnType<typeof toggle>>} */
  const built = {};
  /** @param {DerivationView["switches"]} labels */
  function draw(labels) {
    for (const [name, label] of Object.entries(labels)) {
      built[name] ??= toggle((isOn) => prefer({ [name]: isOn }), name);
      built[name].draw(label, Boolean(preferences()[/** @type {keyof Preferences} */ (name)]));
    }
    arrange(element, Object.values(built));
  }
  return { element, draw };
}

/**
 * The mathematics of the steps that Python has sent. Those not on show wait in the page, typeset and laid out but
 * unseen, so that turning to one has only to paint it.
 */
class StepScreens {
  lines = html("div", { class: "lines" });
  extras = html("div", { class: "extras" });
  /** @type {Map<string, Record<"lines" | "extras", ReturnType<typeof maths>>>} */
  #parts = new Map();
  #timer = 0;

  /** @param {StepScreen} shown @param {StepScreen[]} sent */
  draw(shown, sent) {
    this.#typeset(shown);
    for (const [name, { lines, extras }] of this.#parts) {
      for (const { element } of [lines, extras]) set(element, { "data-unseen": name !== shown.name });
      if (sent.some((screen) => screen.name === name)) continue;
      for (const { element } of [lines, extras]) element.remove();
      this.#parts.delete(name);
    }
    this.#prepare(sent.filter((screen) => screen !== shown));
  }

  /** @param {StepScreen} screen */
  #typeset(screen) {
    const parts = this.#parts.get(screen.name) ?? this.#add(screen.name);
    parts.lines.draw({ blocks: screen.lines });
    parts.extras.draw({ blocks: screen.sums });
  }

  /** @param {string} name */
  #add(name) {
    const parts = { lines: maths(), extras: maths() };
    for (const { element } of Object.values(parts)) set(element, { "data-unseen": true });
    this.lines.append(parts.lines.element);
    this.extras.append(parts.extras.element);
    this.#parts.set(name, parts);
    return parts;
  }

  /** One at a time, and never during a drag, so that no frame waits long. @param {StepScreen[]} screens */
  #prepare([first, ...rest]) {
    clearTimeout(this.#timer);
    if (!first || store.draft) return;
    this.#timer = window.setTimeout(() => {
      this.#typeset(first);
      this.#prepare(rest);
    }, PREPARE_MS);
  }
}

/** @param {HTMLElement} lines */
function openEveryWhy(lines) {
  const closed = lines.querySelectorAll(".lsq-maths:not([data-unseen]) .why[aria-expanded=false]");
  for (const opener of closed) /** @type {HTMLElement} */ (opener).click();
}

/** @returns {View<DerivationView>} */
export function derivation() {
  const [strip, picture, options, screens] = [stepper(), board(), switches(), new StepScreens()];
  const title = html("h1", { class: "lsq" });
  const paragraph = (/** @type {string} */ kind) => html("p", { class: `lsq ${kind}` });
  const [problem, goal, lead, whose] = ["problem", "goal", "lead", "whose"].map(paragraph);
  const exercise = task(picture.element);
  picture.element.append(exercise.element);
  /** @type {StepScreen | undefined} */
  let shown;
  const print = labelledButton("print", () => window.print());
  const sheet = writing();
  /** What replaces the lines to read. @type {Record<string, View<{ view: DerivationView, screen: StepScreen }>>} */
  const others = { fill: filling(), write: sheet, unaided: sheet, variant: sheet, end: ending() };
  const openAll = labelledButton("every_why", () => openEveryWhy(screens.lines), { "data-lsq": "every-why" });
  const moreLabel = labelled("options", html("summary", { "data-lsq": "options" }));
  const more = html("details", { class: "lsq-more" }, moreLabel);
  const settings = html("div", { class: "lsq-controls settings" }, options, openAll, print);
  const bar = html("div", { class: "lsq-bar" }, strip);
  const header = html("header", {}, problem, title, goal, lead);
  const coming = comingParts(screens.lines, picture.element);
  const reading = [whose, screens.lines, coming.element, screens.extras];
  const words = html("div", { class: "lsq-words" });
  const element = html("div", { class: "lsq-derivation" });
  const page = html("div", { class: "lsq-course" });
  let shownWay = "";

  document.addEventListener("pointerdown", (event) => {
    if (!event.composedPath().includes(more)) more.open = false;
  });

  /** What stands beside the board, or in its place. @param {Place["way"]} way */
  function beside(way) {
    if (way === "read") return [header, ...reading];
    // The numerical question is Streamlit's, and stands below this view.
    return way === "fill" ? [header, others.fill] : [others[way]];
  }

  /** Until Python has sent the step that was asked for, the last one stays. @param {StepScreen[]} sent */
  function choose(sent) {
    const named = (/** @type {string | undefined} */ name) => sent.find((screen) => screen.name === name);
    return named(replayed().place.step) ?? named(shown?.name) ?? sent[0];
  }

  /** @param {StepScreen} screen */
  function drawWords(screen) {
    write(problem, screen.problem ?? "");
    write(title, screen.title);
    write(goal, screen.goal ?? "");
    set(goal, { "data-label": t("goal") });
    write(lead, screen.lead);
    write(whose, screen.whose ?? "");
  }

  /** @param {DerivationView} view */
  function draw(view) {
    const screen = choose(view.screens);
    const { way } = replayed().place;
    if (screen.name !== shown?.name || way !== shownWay) {
      const [from, to] = [shown, screen].map((one) => view.route.stops.findIndex(({ name }) => name === one?.name));
      set(element, { "data-turned": to < from ? "back" : "on" });
      scrollToTop();
    }
    [shown, shownWay] = [screen, way];
    const hasBoard = Boolean(screen.board) && (isOfAStep(way) || way === "write");
    const other = screen.board ? others[way] : undefined;
    arrange(words, screen.board ? beside(way) : [header, settings, ...reading]);
    openAll.hidden = Boolean(other);
    if (screen.board) arrange(more, [moreLabel, settings]);
    if (other) other.draw({ view, screen });
    else screens.draw(screen, view.screens);
    arrange(bar, [strip, isOfAStep(way) && more]);
    arrange(element, [hasBoard && picture, words]);
    arrange(page, [screen.board && bar, element]);
    const isBehind = Boolean(screen.board) && screen.name !== replayed().place.step;
    set(element, {
      "data-whole": !screen.board,
      "data-alone": !hasBoard,
      "data-behind": isBehind,
      "data-way": way,
      "data-unmet": screen.hiddenFigures?.join(" ") ?? "",
    });
    if (!store.draft) {
      drawWords(screen);
      options.draw(view.switches);
      if (screen.board) strip.draw(view);
    }
    if (screen.board && hasBoard) {
      picture.draw(screen.board);
      exercise.draw(screen);
    }
    coming.draw({ screen, sent: view.screens });
  }
  return { element: page, draw };
}
