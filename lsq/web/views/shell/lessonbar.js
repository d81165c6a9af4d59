// Back and Next for a student who goes through a teacher's lesson alone.

import { commit, store, t } from "../../store.js";
import { hasComingLine, turnSlide } from "../derivation/reveal.js";
import { button, html, set, write } from "../dom.js";
import { labelledButton } from "../labels.js";

export function lessonBar() {
  const [title, count] = [html("span"), html("small")];
  const leave = button(() => commit({ type: "finish" }), { "data-lsq": "lesson-leave" });
  const back = labelledButton("lesson_back", () => turnSlide(-1), { "data-lsq": "lesson-back" });
  const next = labelledButton("lesson_next", () => turnSlide(1), {
    class: "primary",
    "data-lsq": "lesson-next",
  });
  const element = html("nav", { class: "lsq-lesson" }, title, count, leave, back, next);

  function draw() {
    const { lesson } = store.payload;
    element.hidden = !lesson;
    set(document.documentElement, { "data-lsq-following": Boolean(lesson) });
    if (!lesson) return;
    set(element, { "aria-label": lesson.title });
    write(title, lesson.title);
    write(count, lesson.count);
    const isAtEnd = lesson.isLast && !hasComingLine();
    write(leave, t(isAtEnd ? "lesson_finish" : "lesson_leave"));
    set(leave, { class: isAtEnd && "primary" });
    back.disabled = lesson.isFirst;
    next.disabled = isAtEnd;
    set(next, { class: !isAtEnd && "primary" });
  }
  return { element, draw };
}
