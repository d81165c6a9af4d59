// Gaps to fill in, one at a time: those of a step, or the one of an exercise.

import { keepDraft, recallDraft } from "../../storage/drafts.js";
import { commit, redraw, store } from "../../store.js";
import { button, html, set, write } from "../dom.js";
import { MathInput } from "../maths/input.js";
import { maths } from "../maths/maths.js";
import { canTypeset, nameFromMaths, typeset } from "../maths/typeset.js";

/** What each press of the help button gives, by the name of its label. @param {GapPrompt} question */
const helpFor = (question) => (question.canBeTyped ? ["hint", "choices", "show"] : ["hint", "show"]);

/** Nothing is shown while it is given nothing. @returns {View<Filling | null>} */
function gaps() {
  let [step, exercise, gap] = ["", "", ""];
  /** The help that is still to be had for this gap. @type {string[]} */
  let helpLeft = [];
  let said = "";
  /** The answer that was entered last, which goes back into the field if it is wrong. */
  let entered = "";
  const [lines, pen] = [maths(), new MathInput(enter, keepTyping)];
  const choices = html("div", { class: "lsq-controls choices", role: "group" });
  const hint = html("p", { class: "lsq-hint", role: "status", "data-lsq": "fill-hint" });
  const feedback = html("p", { class: "notes", role: "status", "data-lsq": "fill-feedback" });
  const progress = html("span", { class: "progress", role: "status", "data-lsq": "fill-progress" });
  const help = button(giveHelp, { "data-lsq": "fill-help" });
  const again = button(() => commit({ type: "wipe", step }), { class: "quiet", "data-lsq": "fill-again" });
  const inputArea = html("div", { class: "desk" }, hint, feedback, pen, choices);
  const actions = html("div", { class: "lsq-controls" }, help, progress, again);
  const element = html("div", { class: "lsq-fill" }, lines, inputArea, actions);
  const draftName = () => `fill:${exercise || step}`;

  /** The gap stands just above the field, so this shows the gap, the field and the keys together. */
  function bringIntoView() {
    requestAnimationFrame(() => actions.scrollIntoView({ block: "nearest" }));
  }

  let wasOnPage = false;
  new ResizeObserver(() => {
    if (element.isConnected && !wasOnPage && gap) bringIntoView();
    wasOnPage = element.isConnected;
  }).observe(element);

  function keepTyping() {
    keepDraft(draftName(), pen.field.value);
  }

  /** The field is emptied at once, so that nothing typed while Python judges is lost. @param {string} text */
  function enter(text) {
    pen.hold("");
    entered = text;
    commit({ type: "supply", gap, exercise, text });
  }

  /** @param {GapPrompt | null} question */
  function offerToMend(question) {
    if (!entered || question?.rejected !== entered) return;
    if (!pen.field.value) pen.hold(entered);
    entered = "";
  }

  /** @param {AnswerGapCommand} command */
  function supplyWithoutTyping(command) {
    pen.hold("");
    commit(command);
  }

  function giveHelp() {
    if (helpLeft[0] === "show") return supplyWithoutTyping({ type: "supply", gap, exercise });
    if (helpLeft.shift() === "hint" && !exercise) commit({ type: "hint", name: gap });
    redraw();
    bringIntoView();
  }

  /** @param {GapPrompt} question */
  function drawChoices(question) {
    const texts = `${question.choices.map(([text]) => text)}`;
    if (choices.dataset.texts !== texts) {
      const choose = (/** @type {string} */ text) => () =>
        supplyWithoutTyping({ type: "supply", gap, exercise, text, chosen: true });
      choices.replaceChildren(...question.choices.map(([text]) => button(choose(text), { "data-lsq": "fill-choice" })));
      choices.dataset.texts = texts;
    }
    for (const [k, choice] of [...choices.querySelectorAll("button")].entries()) {
      typeset(choice, question.choices[k][1]);
      nameFromMaths(choice);
    }
  }

  /** @param {GapPrompt} question @param {Pen} given */
  function drawQuestion(question, given) {
    const { words } = given;
    const showsChoices = !helpLeft.includes("choices");
    [pen.element.hidden, choices.hidden] = [showsChoices, !showsChoices];
    pen.draw(given, { label: words.part, action: words.check });
    set(choices, { "aria-label": words.part });
    drawChoices(question);
    write(hint, helpLeft.includes("hint") ? "" : question.hint);
    write(help, words[helpLeft[0]]);
  }

  /** @param {Filling | null} given */
  function draw(given) {
    if (store.draft) return;
    const isReady = canTypeset() && given;
    set(element, { "aria-busy": isReady ? null : "true" });
    if (!isReady) return;
    const { question } = given;
    const says = question?.feedback.join(given.pen.words.space) ?? "";
    const isSameTask = step === given.step && exercise === (given.exercise ?? "");
    const isNewGap = !isSameTask || gap !== (question?.gap ?? "");
    if (isSameTask ? isNewGap || says !== said : question) bringIntoView();
    if (isNewGap) helpLeft = question ? helpFor(question) : [];
    if (isSameTask) offerToMend(question);
    else {
      [step, exercise, entered] = [given.step, given.exercise ?? "", ""];
      pen.hold(`${recallDraft(draftName()) ?? ""}`);
    }
    [gap, said] = [question?.gap ?? "", says];
    write(feedback, said);
    lines.draw({ blocks: given.lines });
    inputArea.hidden = help.hidden = !question;
    again.hidden = !given.hasBegun;
    if (question) drawQuestion(question, given.pen);
    write(progress, given.progress ?? "");
    write(again, given.pen.words.again);
  }
  return { element, draw };
}

/** On the derivation's page. @returns {View<{ view: DerivationView, screen: StepScreen }>} */
export function filling() {
  const { element, draw } = gaps();
  return { element, draw: ({ view, screen }) => draw(view.filling?.step === screen.name ? view.filling : null) };
}

/** @returns {View<OneGapView>} */
export function oneGap() {
  const { element, draw } = gaps();
  return { element, draw: (view) => draw(view.filling) };
}
