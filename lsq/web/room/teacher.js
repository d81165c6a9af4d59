// The teacher's side of a room: a screen for the projector or, when that is put away, its code in a corner.

import { appendToApp } from "../host/frame.js";
import { commit, redraw, store, subscribe } from "../store.js";
import { arrange, button, hasModifier, html, isTyping, set, write } from "../views/dom.js";
import { beginPresenting, isPresenting, present, TURNS } from "../views/shell/present.js";
import { canGuess, joinScreen, typedAddress } from "./joinscreen.js";
import { readingsOf, results } from "./results.js";
import { say, titleOf } from "./sentences.js";
import { followSlides, showSlideVotes } from "./slides.js";
import { TeacherRoom } from "./teacherroom.js";

/** @typedef {import("./teacherroom.js").RoomState} RoomState */

let isDue = false;
function drawSoon() {
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}
const room = new TeacherRoom(drawSoon);
const [between, during] = [joinScreen(room), results(room, drawSoon)];

/** @param {RoomButtonView} offer */
export async function enter(offer) {
  await room.open(offer);
  redraw();
}

/** @param {RoomButtonView} offer */
export const renew = (offer) => room.change({ offer });

/** The removed points that their students have not corrected since. @param {RoomState} state */
const stillRemoved = ({ asked }) =>
  asked?.round.removed.filter((removed) => room.tally?.marks.some(({ key }) => key === removed)) ?? [];

/** What each button does. Its label is the sentence `do_NAME`. @type {Record<string, (state: RoomState) => void>} */
const ACTIONS = {
  guess: between.askLine,
  reveal: () => room.amend({ stage: "revealed" }),
  reopen: () => room.amend({ stage: "open" }),
  restore: (state) => room.amend({ removed: stillRemoved(state).slice(0, -1) }),
  lobby: () => room.change({ screen: "lobby" }),
  resume: () => room.change({ screen: "round" }),
  hide: () => room.change({ screen: "hidden" }),
  slides: () => room.change({ screen: "hidden" }),
  present: ({ offer }) => {
    room.change({ screen: "hidden" });
    beginPresenting({ own: offer.own });
  },
  derive: ({ asked }) => {
    if (asked?.round.ask.type !== "measure") return;
    const { xName, yName } = asked.round.ask;
    const readings = readingsOf(asked.round, room.tally?.marks ?? []);
    room.change({ screen: "hidden" });
    commit({ type: "gather", names: [xName, yName], points: readings.map(({ x, y }) => [x, y]) });
    present(true);
  },
  end: () => {
    if (confirm(say("end_sure"))) room.end();
    redraw();
  },
};

/** The buttons on offer, and the ones that a clicker's Next and Back press. @param {RoomState} state */
function choices(state) {
  const [round, lesson] = [state.asked?.round, isPresenting() ? "slides" : "present"];
  if (state.screen !== "round" || !round) {
    const canResume = round && !state.asked?.slide;
    const offered = ["end", ...(isPresenting() ? [] : ["hide"]), ...(canResume ? ["resume"] : []), lesson];
    if (canResume && round.stage === "open") return { offered, next: "resume", back: "hide" };
    return { offered, next: !round && canGuess(state) && !isPresenting() ? "guess" : lesson, back: "hide" };
  }
  const offered = [...(stillRemoved(state).length ? ["restore"] : []), "lobby"];
  if (round.stage !== "revealed") return { offered: [...offered, "reveal"], next: "reveal", back: "lobby" };
  const next = round.ask.type === "measure" && room.tally?.outcome.fit ? "derive" : lesson;
  return { offered: [...offered, "reopen", next], next, back: "reopen" };
}

/** @param {string} name */
function act(name) {
  if (room.state) ACTIONS[name](room.state);
  // At once, or the next key would find the screen as it was.
  draw();
}
const buttons = Object.fromEntries(
  Object.keys(ACTIONS).map((name) => [name, button(() => act(name), { "data-lsq": `room-${name}` })]),
);
const [address, code] = [html("span", { class: "address" }), html("b", { "data-lsq": "room-code" })];
const [joined, answers] = [html("span", { "data-lsq": "joined" }), html("span", { "data-lsq": "answers" })];
const badge = html("div", { class: "lsq-badge" }, address, code, html("span", { class: "counts" }, joined, answers));
const [title, qr, footer] = [html("h2", { id: "lsq-room" }), html("img", { alt: "" }), html("footer")];
const header = html("header");
const screen = html("dialog", { class: "lsq-view lsq-room", "aria-labelledby": "lsq-room", tabindex: "-1" });
const corner = html("div", { class: "lsq-view lsq-room-corner" });
const show = button(() => act("lobby"), { "data-lsq": "room-show" });
const closedNotice = html("span", { role: "alert" });
const dismiss = button(() => {
  room.closed = null;
  drawSoon();
});

function draw() {
  isDue = false;
  if (!store.payload || !styles.sheet) return;
  followSlides(room);
  const { state, tally } = room;
  showSlideVotes(room);
  const isShown = Boolean(state && state.screen !== "hidden");
  corner.hidden = isShown || !(state || room.closed);
  if (screen.open && !isShown) {
    screen.close();
    show.blur();
  }
  if (!state) return drawClosedNotice();

  const count = tally?.marks.length ?? Object.keys(state.asked?.answers ?? {}).length;
  write(address, typedAddress(state.ticket));
  write(code, state.ticket.code);
  write(joined, room.isUp ? say("joined", { count: room.present }) : say("connecting"));
  // In the corner, a finished question's count would seem to be the slide's.
  const isCurrent = state.asked && (isShown || state.asked.slide || state.asked.round.stage === "open");
  write(answers, isCurrent ? say("answers", { count }) : "");
  set(joined, { "data-value": room.present });
  set(answers, { "data-value": count });
  write(show, say("show"));
  if (isShown) drawScreen(state);
  else arrange(corner, [show, badge]);
}

function drawClosedNotice() {
  if (room.closed) write(closedNotice, say(room.closed === "unknown" ? "closed_ended" : `closed_${room.closed}`));
  write(dismiss, say("dismiss"));
  arrange(corner, [closedNotice, dismiss]);
}

/** @param {RoomState} state */
function drawScreen(state) {
  const round = state.screen === "round" ? state.asked?.round : null;
  const { offered, next } = choices(state);
  write(title, round ? titleOf(round) : say("join_at"));
  set(qr, { src: state.ticket.qr });
  set(screen, { "data-screen": round ? "round" : "lobby" });
  for (const name of offered) {
    write(buttons[name], say(name === "present" && state.offer.own ? "do_present_own" : `do_${name}`));
    set(buttons[name], { class: name === next && "primary" });
  }
  arrange(header, [title, badge, round && qr]);
  arrange(footer, [round?.ask.type === "measure" && during.remover, ...offered.map((name) => buttons[name])]);
  arrange(screen, [header, round ? during : between, footer]);
  if (!screen.open) {
    screen.showModal();
    screen.focus();
  }
  // Until the server has heard the question, what is there belongs to the last one.
  set(during.element, { "aria-busy": !room.tally && "true" });
  if (!round) between.draw(state, next === "guess");
  else if (room.tally) during.draw(round, room.tally);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { state } = room;
  const isPaging = event.key.startsWith("Page");
  if (!state || (isTyping(event) && !isPaging) || hasModifier(event)) return;
  const [key, by] = [event.key.toLowerCase(), TURNS[event.key]];
  if (state.screen === "hidden") {
    if (key !== "r" || !isPresenting() || document.querySelector("dialog[open]")) return;
    act("lobby");
  } else if (by) act(choices(state)[by > 0 ? "next" : "back"]);
  else if (key === "escape" || key === "r") act("hide");
  else if (key === "q") act(state.screen === "lobby" && state.asked ? "resume" : "lobby");
  else if (["h", "b", "."].includes(key) && state.screen === "round") {
    act(state.asked?.round.stage === "revealed" ? "reopen" : "reveal");
  } else return;
  event.preventDefault();
}

const styles = html("link", { rel: "stylesheet", href: `${new URL("room.css", import.meta.url)}` });
document.head.appendChild(styles).addEventListener("load", drawSoon);
appendToApp(screen, corner);
// Ahead of the slides' own keys.
addEventListener("keydown", onKey, { capture: true });
screen.addEventListener("cancel", () => act("hide"));
subscribe(() => {
  if (!store.draft) drawSoon();
});
