// What the browser can work out by itself of the gestures that Python has not yet shown.

/** @param {Action} action */
export const isUndoOrRedo = (action) => !Array.isArray(action) && ["undo", "redo"].includes(action.type);

/** @param {string[]} commands @param {Unsent} gesture */
export const isOneOf = (commands, { action }) => !Array.isArray(action) && commands.includes(action.type);

/** Commands of filling in and writing the derivation, and of answering an exercise. */
export const ANSWER_COMMANDS = ["draft", "pencil", "inscribe", "supply", "hint", "wipe"];

/** Commands that change no number on the page. */
const HARMLESS = ["prefer", "go", "share", "unfold", "onward", "turn", "arrive", ...ANSWER_COMMANDS];

/** The board's columns, in order. @type {Role[]} */
const ROLES = ["x", "y", "sigma"];

/** @param {string[]} cells @returns {Cells} */
const byRole = (cells) => Object.fromEntries(cells.map((text, k) => [ROLES[k], text]));

export class Replay {
  /** Oldest first. @type {Edit[]} */
  edits = [];
  isCleared = false;
  /** @type {Set<number>} */
  removed = new Set();
  /** The cells written in each row. @type {Map<number, Cells>} */
  written = new Map();
  /** The same for what was done on a plot; null for a point that was removed. @type {Map<number, Cells | null>} */
  dragged = new Map();
  /** Where the student's line was put last. @type {PlaceLineEdit | null} */
  aim = null;
  /** Where a slider put the student's values last. @type {TryValuesEdit["values"] | null} */
  guess = null;
  /** Whether the numbers on show are from before a change that only Python can work out. */
  isOutdated = false;

  /** @param {Payload} payload */
  constructor({ preferences, place, table }) {
    this.preferences = { ...preferences };
    this.place = { ...place };
    this.names = { ...table.names };
    this.table = table;
  }

  /** The table's rows, in order. */
  ids() {
    const kept = this.isCleared ? [] : this.table.ids.filter((id) => !this.removed.has(id));
    return new Set([...kept, ...this.written.keys()]);
  }

  /** @param {Exclude<Action, Edit[]>} command */
  perform(command) {
    if (command.type === "prefer") Object.assign(this.preferences, command.changes);
    if (command.type === "go") Object.assign(this.place, command.changes);
    if (!HARMLESS.includes(command.type)) this.isOutdated = true;
  }

  /** @param {Edit} edit @param {boolean} drawn */
  apply(edit, drawn) {
    this.edits.push(edit);
    if (!drawn) this.isOutdated = true;
    switch (edit.type) {
      case "put":
        for (const [id, cells] of edit.rows) {
          this.written.set(id, { ...this.written.get(id), ...cells });
          if (drawn) this.dragged.set(id, { ...this.dragged.get(id), ...cells });
        }
        break;
      case "remove":
        this.removed.add(edit.id);
        this.written.delete(edit.id);
        if (drawn) this.dragged.set(edit.id, null);
        break;
      case "clear":
        this.isCleared = true;
        this.written.clear();
        break;
      case "paste":
        this.isCleared = true;
        this.written = new Map(edit.rows.map(([id, cells]) => [id, edit.byRole ? byRole(cells) : {}]));
        for (const [k, role] of ROLES.entries()) if (edit.byRole && edit.names[k]) this.names[role] = edit.names[k];
        break;
      case "write":
      case "writeblock":
        for (const id of edit.type === "write" ? [edit.id] : edit.rows.map(([row]) => row))
          this.written.set(id, this.written.get(id) ?? {});
        break;
      case "rename":
        this.names[edit.role] = edit.name;
        break;
      case "guess":
        if (drawn) this.guess = edit.values;
        break;
      case "aim":
        this.aim = edit;
    }
  }
}

/** @param {Payload} payload @param {Omit<Pending, "number">[]} gestures Oldest first. */
export function replay(payload, gestures) {
  const now = new Replay(payload);
  for (const { action, board, drawn } of gestures) {
    const isForThisBoard = board === null || board === payload.board;
    if (!Array.isArray(action)) now.perform(action);
    else if (isForThisBoard && !payload.experiment?.isLocked) for (const edit of action) now.apply(edit, drawn);
  }
  return now;
}
