// The blank sheet by itself, for homework.

import { writing } from "./write.js";

/** @returns {View<WritingView>} */
export function sheetAlone() {
  const { element, draw, enter } = writing();
  // A last line that was typed but not added would otherwise be missing from the hand-in.
  document.addEventListener(
    "click",
    ({ target }) => {
      const isLeaving = target instanceof Element && target.closest("button, a") && !element.contains(target);
      if (isLeaving && element.isConnected) enter();
    },
    { capture: true },
  );
  return { element, draw: (view) => draw({ view }) };
}
