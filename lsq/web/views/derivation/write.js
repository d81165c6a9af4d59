// The blank sheet on which a student writes the derivation. Python judges each line.

import { keepDraft, recallDraft } from "../../storage/drafts.js";
import { commit, newId, preferences, redraw, store } from "../../store.js";
import { arrange, button, html, repeat, set, write } from "../dom.js";
import { MathInput, reading, unread } from "../maths/input.js";
import { canTypeset, typeset } from "../maths/typeset.js";

/** @type {Record<string, string>} */
const MARKS = { right: "✓", early: "?", wrong: "✗", unreadable: "!", waiting: "…", written: "·" };

/** @param {(line: SheetLine) => void} edit */
function row(edit) {
  const [mark, notes] = [html("span", { class: "verdict", role: "img" }), html("p", { class: "notes" })];
  const text = reading();
  /** @type {SheetLine} */
  let shown;
  const change = button(() => edit(shown), { class: "quiet", "data-lsq": "edit-line" });
  const element = html("div", { class: "lsq-written", "data-lsq": "written" }, mark, text, change, notes);

  /** @param {SheetLine} line @param {Pen["words"]} words */
  function draw(line, words) {
    shown = line;
    set(element, { "data-verdict": line.verdict });
    write(mark, MARKS[line.verdict]);
    set(mark, { "aria-label": words[line.verdict] });
    text.draw(line.reading);
    write(notes, line.notes.join(words.space));
    write(change, words.edit);
  }
  return { element, draw };
}

/** The sheet's lines, with those that Python has yet to judge. @param {Sheet} sheet */
function withUnjudged({ lines: judged, paper, problem }) {
  const lines = [...judged];
  for (const { action } of store.pending) {
    if (Array.isArray(action) || action.type !== "inscribe" || action.paper !== paper) continue;
    const { id, text, problem: own = "line" } = action.line;
    if (own !== problem) continue;
    const [at, before] = [id, action.before].map((wanted) => lines.findIndex((line) => line.id === wanted));
    const waiting = text ? [{ id, verdict: "waiting", reading: unread(text), notes: [] }] : [];
    if (at >= 0) lines.splice(at, 1, ...waiting);
    else lines.splice(before >= 0 ? before : lines.length, 0, ...waiting);
  }
  return lines;
}

/** The first hint is in words, and the second is the line itself. */
function hints() {
  const [words, line] = [html("p", { class: "lsq" }), html("div")];
  let [given, about, name] = [0, "", ""];
  function giveMore() {
    given++;
    commit({ type: "hint", name });
    element.scrollIntoView({ block: "nearest" });
  }
  const ask = button(giveMore, { "data-lsq": "hint" });
  const element = html("div", { class: "lsq-hint", role: "status" }, words, line);

  /** @param {Sheet} sheet */
  function draw({ problem, hint, hintedLine, pen }) {
    const subject = `${problem} ${hint} ${hintedLine}`;
    if (subject !== about) [given, about] = [0, subject];
    name = problem;
    element.hidden = !given;
    write(words, given ? hint : "");
    typeset(line, given > 1 ? hintedLine : "");
    write(ask, given ? pen.words.more : pen.words.hint);
    ask.hidden = !hint || given > 1;
  }
  return { element, ask, draw };
}

/** The question as an exam would set it: what is given, and the goals that earn the marks. @returns {View<Sheet>} */
function question() {
  const [title, asked] = [html("h1", { class: "lsq" }), html("p", { class: "lsq question", "data-lsq": "question" })];
  const [given, goals] = [html("ul", { class: "given", "data-lsq": "given" }), html("ul", { class: "goals" })];
  const lead = html("p", { class: "lsq lead" });

  /** @param {Sheet} sheet */
  function draw(sheet) {
    const { words } = sheet.pen;
    write(title, sheet.title);
    write(asked, sheet.question);
    set(given, { "aria-label": words.given });
    repeat(given, sheet.given, () => html("li"), typeset);
    set(goals, { "aria-label": words.goals });
    const makeGoal = () => html("li", { "data-lsq": "milestone" });
    repeat(goals, sheet.goals, makeGoal, (goal, { label, isReached }) => {
      write(goal, sheet.paper ? label : `${isReached ? "✓" : "○"} ${label}`);
      set(goal, { "data-reached": isReached });
    });
    write(lead, words.lead);
  }
  return { element: html("div", {}, title, asked, given, goals, lead), draw };
}

export function writing() {
  const [heading, ending] = [question(), html("p", { class: "ending", "data-lsq": "ending" })];
  const [list, news] = [html("div", { class: "sheet" }), html("div", { class: "lsq-hidden", role: "status" })];
  const [pen, hint] = [new MathInput(submitLine, keepTyping), hints()];
  /** @type {Map<number, ReturnType<typeof row>>} */
  const rows = new Map();
  /** @type {SheetLine[]} */
  let lines = [];
  /** The line being corrected, or the one above which a new line goes. @type {{ id?: number, before?: number }} */
  let place = {};
  /** What was being typed at the foot of the sheet, while another line has the field. */
  let setAside = "";
  let lastWritten = 0;
  /** What to keep in view until the last line written has its verdict. @type {Element | undefined} */
  let watched;
  let isErasing = false;
  /** The homework whose sheet this is, if any. Undefined until it is drawn. @type {string | undefined} */
  let paper;
  let problem = "";
  const draftName = () => `write:${paper || (problem === "line" ? "" : problem)}`;

  /** @param {string} name @param {() => void} action */
  const control = (name, action) => button(action, { "data-lsq": `sheet-${name}` });
  const controls = {
    previous: control("previous", () => pen.hold(lines.at(-1)?.reading.text ?? "")),
    insert: control("insert", () => moveTo({ before: place.id }, "")),
    remove: control("remove", () => submitLine("")),
    cancel: control("cancel", () => moveTo({}, setAside)),
    print: control("print", () => window.print()),
    clear: control("clear", erase),
  };
  controls.clear.addEventListener("blur", () => {
    isErasing = false;
    redraw();
  });
  const { previous, insert, remove, cancel, print, clear } = controls;
  const actions = html("div", { class: "lsq-controls" }, previous, hint.ask, insert, remove, cancel);
  const inputArea = html("div", { class: "desk" }, hint, pen, actions);
  const footer = html("div", { class: "lsq-controls" }, print, clear);
  const element = html("div", { class: "lsq-write" }, heading, list, footer, news);
  const isAtFoot = () => place.id === undefined && place.before === undefined;

  function keepTyping() {
    const text = pen.field.value;
    keepDraft(draftName(), (text || !isAtFoot()) && { text, place, setAside });
  }

  function recallTyping() {
    const draft = /** @type {{ text: string, place: typeof place, setAside: string } | undefined} */ (
      recallDraft(draftName())
    );
    [place, setAside] = [draft?.place ?? {}, draft?.setAside ?? ""];
    pen.hold(draft?.text ?? "");
  }

  /** @param {typeof place} to @param {string} text */
  function moveTo(to, text) {
    if (isAtFoot()) setAside = pen.field.value;
    const hadFocus = document.activeElement === pen.field;
    place = to;
    pen.hold(text);
    redraw();
    if (hadFocus || matchMedia("(pointer: fine)").matches) pen.field.focus();
  }

  /** @param {string} text */
  function submitLine(text) {
    lastWritten = place.id ?? newId();
    const line = { id: lastWritten, text, notation: preferences().notation, problem };
    const { before = null } = place;
    const toWatch = isAtFoot() ? actions : rows.get(before ?? lastWritten)?.element;
    moveTo({}, isAtFoot() ? "" : setAside);
    commit({ type: "inscribe", line, before, paper });
    watched = text ? toWatch : undefined;
  }

  /** It cannot be undone, so it takes two presses. */
  function erase() {
    if (isErasing) commit({ type: "wipe", paper, problem });
    isErasing = !isErasing;
    clear.focus();
    redraw();
  }

  /** @param {Sheet} sheet */
  function drawLines({ pen: { words }, isFull }) {
    const ids = lines.map(({ id }) => id);
    if (!ids.includes(place.id ?? place.before ?? -1)) place = {};
    for (const id of rows.keys()) if (!ids.includes(id)) rows.delete(id);
    const children = lines.flatMap((line) => {
      const drawn = rows.get(line.id) ?? row(({ id, reading }) => moveTo({ id }, reading.text));
      rows.set(line.id, drawn);
      drawn.draw(line, words);
      if (line.id === place.id) return [drawn.element, inputArea];
      return line.id === place.before ? [inputArea, drawn.element] : [drawn.element];
    });
    arrange(list, isAtFoot() && !isFull ? [...children, ending, inputArea] : [...children, ending]);
    const last = lines.find(({ id }) => id === lastWritten);
    write(news, last ? [words[last.verdict], last.reading.problem, ...last.notes].join(" ") : "");
  }

  /** @param {Sheet} sheet */
  function drawControls({ pen: { words }, isFull }) {
    for (const [name, pressed] of Object.entries(controls)) write(pressed, words[name]);
    if (isErasing) write(clear, words.sure);
    previous.hidden = !lines.length || !isAtFoot();
    remove.hidden = place.id === undefined;
    insert.hidden = remove.hidden || isFull;
    cancel.hidden = isAtFoot();
    hint.ask.hidden ||= !isAtFoot();
    footer.hidden = !lines.length;
    for (const quiet of [print, clear]) set(quiet, { class: "quiet" });
  }

  /** @param {{ view: Pick<DerivationView, "sheet"> }} options */
  function draw({ view: { sheet } }) {
    if (store.draft) return;
    const isReady = canTypeset() && sheet;
    set(element, { "aria-busy": isReady ? null : "true" });
    if (!isReady) return;
    const { words } = sheet.pen;
    lines = withUnjudged(sheet);
    if (paper !== sheet.paper || problem !== sheet.problem) {
      ({ paper, problem } = sheet);
      recallTyping();
    }
    set(element, { "data-unmarked": Boolean(paper) });
    heading.draw(sheet);
    drawLines(sheet);
    hint.draw(sheet);
    drawControls(sheet);
    const action = place.id === undefined ? words.add : words.save;
    pen.draw(sheet.pen, { label: words.line, action, example: lines.length ? words.line : sheet.example });
    write(ending, sheet.isFull && !sheet.ending ? words.full : sheet.ending);
    set(ending, { "data-finished": sheet.isFinished });
    set(pen.enter, { class: sheet.isFinished ? "" : "primary" });
    watched?.scrollIntoView({ block: "nearest" });
    // The acknowledgement can come a moment before the sheet, and the line is then neither waiting nor judged.
    if (lines.some(({ id, verdict }) => id === lastWritten && verdict !== "waiting")) watched = undefined;
  }
  return { element, draw, enter: () => pen.field.value.trim() && pen.enter.click() };
}

/** For homework, or for a model on Curve fitting. @returns {View<WritingView>} */
export function sheetByItself() {
  const { element, draw, enter } = writing();
  // A last line that was typed but not added would otherwise be missing from the hand-in.
  /** @param {Event} event */
  function enterBeforeLeaving({ target }) {
    const isLeaving = target instanceof Element && target.closest("button, a") && !element.contains(target);
    if (isLeaving && element.isConnected) enter();
  }
  document.addEventListener("click", enterBeforeLeaving, { capture: true });
  /** Where it was last drawn. Each opening has a new parent. @type {Element | null} */
  let parent = null;
  /** A model's sheet takes the place of a long derivation, so the page's own position would miss it. @param {WritingView} view */
  function drawAndShow(view) {
    draw({ view });
    if (element.hasAttribute("aria-busy") || element.parentElement === parent) return;
    parent = element.parentElement;
    if (!view.sheet.paper) element.scrollIntoView();
  }
  return { element, draw: drawAndShow };
}
