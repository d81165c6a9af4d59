// Back, Next, the menu of steps and of other problems, and how far along the student is.

import { go, replayed, t } from "../../store.js";
import { arrange, hasModifier, html, isTyping, menu, rebuild, set } from "../dom.js";
import { ariaLabelled, labelledButton } from "../labels.js";
import { isPresenting } from "../shell/present.js";
import { hasComingLine, hasLineToTakeBack, turn } from "./reveal.js";

/** @type {Record<string, 1 | -1 | undefined>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 };

/** @param {string} label @param {HTMLOptionElement[]} options */
const group = (label, options) => (options.length ? [html("optgroup", { label }, ...options)] : []);

/** The line stands above the groups. @param {ProblemGroup[]} groups @param {(link: ProblemLink) => boolean} [isWanted] */
function problemOptions(groups, isWanted = () => true) {
  /** @param {ProblemLink[]} links */
  const options = (links) => links.filter(isWanted).map(({ step, label }) => new Option(label, step));
  const [line] = groups[0].problems;
  const others = groups.flatMap(({ label, problems }) => group(label, options(problems.filter((one) => one !== line))));
  return [...options([line]), ...others];
}

/** The open problem's steps, and then the other problems. @param {DerivationView} view */
function stepOptions({ steps, groups }) {
  /** @param {boolean} optional */
  const options = (optional) =>
    steps.filter(({ isOptional }) => isOptional === optional).map(({ name, label }) => new Option(label, name));
  const open = groups.flatMap(({ problems }) => problems).find(({ isOpen }) => isOpen);
  return [
    ...group(open?.label ?? "", options(false)),
    ...group(t("optional_steps"), options(true)),
    ...problemOptions(groups, ({ isOpen }) => !isOpen),
  ];
}

/** @returns {View<DerivationView>} */
export function stepper() {
  /** @type {StepLink[]} */
  let steps = [];
  const position = () => steps.findIndex(({ name }) => name === replayed().place.step);
  /** @param {number} by */
  const move = (by) => position() >= 0 && steps[position() + by] && go({ step: steps[position() + by].name });
  const back = labelledButton("back", () => turn(-1, move), { "data-lsq": "previous-step" });
  const next = labelledButton("next", () => turn(1, move), { "data-lsq": "next-step", class: "primary" });
  const list = menu((step) => go({ step }), "steps");
  let built = "";
  const strip = html("div", { class: "strip", "aria-hidden": "true" });
  const element = html("nav", { class: "lsq-stepper" }, back, list, next, strip);
  for (const part of [list, element]) ariaLabelled("steps", part);

  document.addEventListener("keydown", (event) => {
    const by = KEYS[event.key];
    const plain = !(hasModifier(event) || event.shiftKey);
    // A focused point has already taken its arrow keys.
    if (!by || !plain || !element.isConnected || event.defaultPrevented || isTyping(event) || isPresenting()) return;
    event.preventDefault();
    turn(by, move);
  });

  /** @param {DerivationView} view */
  function draw(view) {
    ({ steps } = view);
    const isWriting = replayed().place.way === "write";
    const contents = JSON.stringify([steps, view.groups, isWriting]);
    if (contents !== built) arrange(list, isWriting ? problemOptions(view.groups) : stepOptions(view));
    built = contents;
    rebuild(strip, steps, ({ name, isOptional }) =>
      html("span", { "data-step": name, class: isOptional ? "optional" : "" }),
    );
    const at = position();
    list.value = isWriting && at >= 0 ? steps[0].name : replayed().place.step;
    for (const [k, stop] of [...strip.children].entries()) {
      set(stop, { "aria-current": k === at && "step", "data-done": k < at });
    }
    set(back, { "aria-disabled": `${at === 0 && !hasLineToTakeBack()}` });
    set(next, { "aria-disabled": `${at === steps.length - 1 && !hasComingLine()}` });
  }
  return { element, draw };
}
