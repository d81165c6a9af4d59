// The editable table: plain text inputs on the same log as the board, with a spreadsheet's keys.

import { arrange, button, html, set, write } from "./dom.js";
import { commit, newId, redraw, store, t, unconfirmed } from "./store.js";

const PAGE = 50;

/** @typedef {{ element: HTMLElement, number: HTMLElement, remove: HTMLElement, inputs: Map<Role, HTMLInputElement> }} Row */

/** Whether an input holds typing that has not been committed. @param {EventTarget | null} target */
export const isDirty = (target) => target instanceof HTMLInputElement && "dirty" in target.dataset;

/** @param {(text: string) => Edit} edit What committing the text does. */
function textInput(edit) {
  const input = html("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  input.addEventListener("input", () => {
    input.dataset.dirty = "";
    redraw();
  });
  input.addEventListener("focus", () => input.select());
  input.addEventListener("blur", () => {
    if (!isDirty(input)) return;
    delete input.dataset.dirty;
    commit([edit(input.value)]);
  });
  return input;
}

/** @param {HTMLInputElement} input @param {string} text */
function fill(input, text) {
  if (!isDirty(input) && input.value !== text) input.value = text;
}

export class EditableTable {
  #page = 0;
  /** The id that the blank last row will have. */
  #blank = newId();
  /** Whether Tab led to this cell, so that Enter returns to the first column. */
  #tabbed = false;
  #unclear = false;
  /** @type {Map<number, Row>} */
  #rows = new Map();
  /** @type {number[]} */
  #ids = [];
  /** @type {Role[]} */
  #roles = [];
  /** @type {Map<Role, HTMLInputElement>} */
  #names = new Map();
  #head = html("tr");
  #body = html("tbody");
  #faults = html("p", { class: "faults", role: "status" });
  #range = html("span");
  #turn = [-1, 1].map((by) => button(() => this.#turnTo(this.#page + by)));
  #pager = html("div", { class: "pager" }, this.#turn[0], this.#range, this.#turn[1]);
  element = html(
    "div",
    { class: "lsq-table", "data-lsq": "table" },
    html("div", { class: "scroller" }, html("table", {}, html("thead", {}, this.#head), this.#body)),
    this.#pager,
    this.#faults,
  );

  constructor() {
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.#body.addEventListener("focusout", () => {
      this.#unclear = false;
    });
    this.#body.addEventListener("paste", (event) => this.#onPaste(event));
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    redraw();
  }

  /** The row and column of an input; the names are row −1. @param {EventTarget | null} target */
  #locate(target) {
    const { id, role } = /** @type {HTMLElement} */ (target).dataset;
    return { row: this.#ids.indexOf(Number(id)), column: this.#roles.indexOf(/** @type {Role} */ (role)) };
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const input = event.target;
    // The Enter that confirms Japanese input is not ours.
    if (!(input instanceof HTMLInputElement) || event.isComposing) return;
    const { row, column } = this.#locate(input);
    const whole = input.selectionStart === 0 && input.selectionEnd === input.value.length;
    const last = this.#roles.length - 1;
    /** @type {Record<string, [number, number] | false | undefined>} */
    const moves = {
      Enter: event.shiftKey ? [row - 1, column] : [row + 1, this.#tabbed && column === last ? 0 : column],
      ArrowDown: [row + 1, column],
      ArrowUp: [row - 1, column],
      ArrowLeft: whole && [row, column - 1],
      ArrowRight: whole && [row, column + 1],
      Tab: !event.shiftKey && column === last && row >= 0 && row < this.#ids.length - 1 && [row + 1, 0],
    };
    if (event.key === "Escape") {
      delete input.dataset.dirty;
      redraw();
    }
    const to = moves[event.key];
    if (event.key === "Tab" || to) this.#tabbed = event.key === "Tab" && !event.shiftKey;
    if (!to) return;
    event.preventDefault();
    input.blur();
    if (to[0] >= 0 && to[0] < this.#ids.length) this.#turnTo(Math.floor(to[0] / PAGE));
    (this.#rows.get(this.#ids[to[0]])?.inputs.get(this.#roles[to[1]]) ?? input).focus();
  }

  /** A block of cells from a spreadsheet fills down and across, as one undo step. @param {ClipboardEvent} event */
  #onPaste(event) {
    const text = event.clipboardData?.getData("text/plain").replace(/[\r\n]+$/, "") ?? "";
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    // Without tabs, 1,5 may be one number or two. The Data page can show what it understood.
    this.#unclear = !text.includes("\t") && /\S[,;|，、 ]+\S/.test(text);
    if (this.#unclear) return redraw();
    const { row, column } = this.#locate(event.target);
    const roles = this.#roles.slice(column);
    const first = newId();
    const rows = text.split(/\r\n?|\n/).map((line, k) => {
      const cells = line
        .split("\t")
        .slice(0, roles.length)
        .map((cell, j) => [roles[j], cell]);
      return /** @type {[number, Cells]} */ ([this.#ids[row + k] ?? first + k, Object.fromEntries(cells)]);
    });
    delete (/** @type {HTMLElement} */ (event.target).dataset.dirty);
    commit([{ type: "put", rows }]);
  }

  /** @param {number} id @returns {Row} */
  #makeRow(id) {
    const number = html("th", { scope: "row" });
    const remove = button(() => commit([{ type: "remove", id }], store.payload.table.draggable), { tabindex: "-1" });
    remove.textContent = "×";
    const inputs = new Map(
      this.#roles.map((role) => [role, textInput((text) => ({ type: "put", rows: [[id, { [role]: text }]] }))]),
    );
    for (const [role, input] of inputs) set(input, { "data-id": id, "data-role": role });
    const cells = [...inputs.values(), remove].map((child) => html("td", {}, child));
    return { element: html("tr", { "data-id": `${id}` }, number, ...cells), number, remove, inputs };
  }

  /** @param {Role[]} roles */
  #makeHead(roles) {
    this.#roles = roles;
    this.#rows.clear();
    this.#names = new Map(roles.map((role) => [role, textInput((name) => ({ type: "rename", role, name }))]));
    for (const [role, input] of this.#names) set(input, { "data-role": role });
    const cells = [...this.#names.values()].map((input) => html("th", { scope: "col" }, input));
    this.#head.replaceChildren(html("td"), ...cells, html("td"));
  }

  /** Python's rows, and what has been written over them since. */
  #contents() {
    const { table } = store.payload;
    const ids = new Set(table.ids);
    const names = { ...table.names };
    /** @type {Map<number, Cells>} */
    const written = new Map();
    for (const edit of unconfirmed()) {
      if (edit.type === "remove") ids.delete(edit.id);
      if (edit.type === "rename") names[edit.role] = edit.name;
      for (const [id, cells] of edit.type === "put" ? edit.rows : []) {
        ids.add(id);
        written.set(id, { ...written.get(id), ...cells });
      }
    }
    // A row that is being typed in stays, even if an undo has just taken it away.
    const typing = document.activeElement;
    if (isDirty(typing) && this.#body.contains(typing)) ids.add(Number(/** @type {HTMLElement} */ (typing).dataset.id));
    if (ids.has(this.#blank)) this.#blank = newId();
    return { ids: [...ids, this.#blank], names, written };
  }

  /** During a drag, only the dragged point's cells can change. @param {Edit[]} draft */
  #follow(draft) {
    const rows = draft.flatMap((edit) => (edit.type === "put" ? edit.rows : []));
    for (const [id, cells] of rows) {
      for (const [role, input] of this.#rows.get(id)?.inputs ?? [])
        fill(input, cells[role] ?? input.dataset.settled ?? "");
    }
  }

  draw() {
    if (store.draft) return this.#follow(store.draft);
    const { table, faults, faultCount } = store.payload;
    const roles = /** @type {Role[]} */ (Object.keys(table.names));
    if (`${roles}` !== `${this.#roles}`) this.#makeHead(roles);
    const { ids, names, written } = this.#contents();
    this.#ids = ids;
    for (const [role, input] of this.#names) {
      fill(input, names[role] ?? "");
      set(input, { "aria-label": t(`name_${role}`), title: t(`name_${role}`) });
    }

    const lastPage = Math.floor((ids.length - 1) / PAGE);
    this.#page = Math.max(0, Math.min(lastPage, this.#page));
    const start = this.#page * PAGE;
    this.#rows = new Map(ids.slice(start, start + PAGE).map((id) => [id, this.#rows.get(id) ?? this.#makeRow(id)]));
    const editing = Number(/** @type {HTMLElement | null} */ (document.activeElement)?.dataset?.id);
    [...this.#rows].forEach(([id, row], k) => {
      const number = start + k + 1;
      const index = table.ids[start + k] === id ? start + k : table.ids.indexOf(id);
      const fault = written.has(id) ? undefined : faults.find(([faulty]) => faulty === id);
      write(row.number, `${number}`);
      set(row.remove, { "aria-label": t("remove_row", { number }), hidden: id === this.#blank });
      for (const [role, input] of row.inputs) {
        const text = written.get(id)?.[role] ?? table.cells[role]?.[index] ?? "";
        const flagged = fault?.[1] === role && (text !== "" || id !== editing);
        fill(input, text);
        input.dataset.settled = text;
        set(input, {
          "aria-label": t("cell", { number, name: names[role] ?? "" }),
          "aria-invalid": flagged && "true",
          title: flagged && fault[2],
          placeholder: id === this.#blank && role === "x" && t("new_row"),
        });
      }
    });
    arrange(
      this.#body,
      [...this.#rows.values()].map(({ element }) => element),
    );

    this.#pager.hidden = !lastPage;
    write(
      this.#range,
      t("rows", { first: start + 1, last: Math.min(start + PAGE, ids.length - 1), count: ids.length - 1 }),
    );
    this.#turn.forEach((turn, k) => {
      write(turn, k ? "›" : "‹");
      set(turn, { "aria-label": t(k ? "later_rows" : "earlier_rows"), disabled: this.#page === (k ? lastPage : 0) });
    });
    const told = faults.filter(([id]) => id !== editing || this.#rows.get(id)?.element.querySelector("[aria-invalid]"));
    const more = faultCount > 2 ? [t("more_faults", { count: faultCount - 2 })] : [];
    write(
      this.#faults,
      [...told.slice(0, 2).map(([, , message]) => message), ...more]
        .concat(this.#unclear ? t("paste_elsewhere") : [])
        .join("\n"),
    );
  }
}
