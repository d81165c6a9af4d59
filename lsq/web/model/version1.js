// The first release's unsent gestures, as today's.

/** @param {{ type: string } & Record<string, never>} old One of its edits. @returns {Action[]} */
function actionsOf(old) {
  switch (old.type) {
    case "set": {
      const { step, ...changes } = /** @type {Partial<Preferences & Place & { operations: boolean }>} */ (old.settings);
      delete changes.operations;
      /** @type {Action[]} */
      const moves = step ? [{ type: "go", changes: { step } }] : [];
      return [{ type: "prefer", changes }, ...moves];
    }
    case "example":
    case "open":
    case "restart":
    case "predict":
    case "finish":
      return [/** @type {Action} */ (old)];
    default:
      // A line that was aimed in an exercise was never part of the work.
      return old.lent ? [] : [[/** @type {Edit} */ (old)]];
  }
}

/** @param {unknown} gestures Each was a list of edits. @returns {Gesture[]} */
export function gesturesOf(gestures) {
  const edits = Array.isArray(gestures) ? gestures.flat().filter(Boolean) : [];
  return edits.flatMap(actionsOf).map((action, k) => ({ number: k + 1, action, board: null }));
}
