// The editable table: plain text inputs on the same log as the board, with a spreadsheet's keys.

import { following } from "../../model/keys.js";
import { commit, newId, redraw, replayed, store, t } from "../../store.js";
import { heading } from "../board/axisnames.js";
import { arrange, button, html, set, write } from "../dom.js";
import { cell, fill, isDirty } from "./cell.js";
import { cellNavigation } from "./cellnavigation.js";
import { keypad } from "./keypad.js";
import { pasting } from "./pasting.js";

const PAGE = 50;

/** @typedef {{ element: HTMLElement, number: HTMLElement, remove: HTMLElement, inputs: Map<Role, HTMLInputElement> }} Row */

export class EditableTable {
  #page = 0;
  /** The id that the blank last row will have. */
  #blank = newId();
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
  #pasting = pasting(
    (input) => this.#locate(input),
    () => ({ columns: this.#roles.length, roles: this.#roles }),
  );
  #keypad = keypad((input) => this.#navigation.move(input, following(this.#locate(input), this.#roles.length)));
  #range = html("span");
  #turn = [-1, 1].map((by) => button(() => this.#turnTo(this.#page + by), {}, by > 0 ? "›" : "‹"));
  #pager = html("div", { class: "pager" }, this.#turn[0], this.#range, this.#turn[1]);
  element = html(
    "div",
    { class: "lsq-table", "data-lsq": "table" },
    html("div", { class: "scroller" }, html("table", {}, html("thead", {}, this.#head), this.#body)),
    this.#pager,
    this.#pasting.notice,
    this.#faults,
  );

  #navigation = cellNavigation(this.element, {
    locate: (input) => this.#locate(input),
    inputAt: ({ row, column }) =>
      (row === -1 ? this.#names : this.#rows.get(this.#ids[row])?.inputs)?.get(this.#roles[column]),
    size: () => ({ rows: this.#ids.length, columns: this.#roles.length }),
    reveal: (row) => this.#turnTo(Math.floor(row / PAGE)),
  });

  constructor() {
    this.element.addEventListener("paste", this.#pasting.onPaste);
    this.#body.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#keypad.attach(target);
    });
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

  /** @param {number} id @returns {Row} */
  #makeRow(id) {
    const number = html("th", { scope: "row" });
    const discard = () => commit([{ type: "remove", id }], { drawn: store.payload.table.draggable });
    const remove = button(discard, { tabindex: "-1", class: "remove" }, "×");
    const inputs = new Map(
      this.#roles.map((role) => {
        const attributes = { inputmode: "decimal", "data-id": `${id}`, "data-role": role };
        return [role, cell((text) => ({ type: "put", rows: [[id, { [role]: text }]] }), attributes)];
      }),
    );
    const cells = [...inputs.values(), remove].map((child) => html("td", {}, child));
    return { element: html("tr", { "data-id": `${id}` }, number, ...cells), number, remove, inputs };
  }

  /** @param {Role[]} roles */
  #makeHead(roles) {
    this.#roles = roles;
    this.#rows.clear();
    this.#names = new Map(
      roles.map((role) => [role, cell((name) => ({ type: "rename", role, name }), { "data-role": role })]),
    );
    const cells = [...this.#names.values()].map((input) => html("th", { scope: "col" }, input));
    this.#head.replaceChildren(html("td"), ...cells, html("td"));
  }

  /** Python's rows, and what has been written over them since. */
  #contents() {
    const { names, written } = replayed();
    const ids = replayed().ids();
    // A row that is being typed in stays, even if an undo has just taken it away.
    const typing = document.activeElement;
    if (isDirty(typing) && this.#body.contains(typing)) ids.add(Number(/** @type {HTMLElement} */ (typing).dataset.id));
    if (ids.has(this.#blank)) this.#blank = newId();
    return { ids: [...ids, this.#blank], names, written };
  }

  /** During a drag, only the dragged point's cells can change. */
  #follow() {
    for (const [id, cells] of replayed().written) {
      for (const [role, input] of this.#rows.get(id)?.inputs ?? [])
        fill(input, cells[role] ?? input.dataset.settled ?? "");
    }
  }

  draw() {
    if (store.draft) this.#follow();
    else this.#navigation.keepingSelection(() => this.#drawCells());
  }

  #drawCells() {
    const { table, faults } = store.payload;
    const roles = /** @type {Role[]} */ (Object.keys(table.names));
    if (`${roles}` !== `${this.#roles}`) this.#makeHead(roles);
    const { ids, names, written } = this.#contents();
    this.#ids = ids;
    for (const [role, input] of this.#names) {
      fill(input, names[role] ?? "");
      set(/** @type {HTMLElement} */ (input.parentElement), { "data-heading": heading(role, names[role] ?? "") });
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
      const fault = written.has(id) ? undefined : faults.find((one) => one.id === id);
      write(row.number, `${number}`);
      set(row.remove, { "aria-label": t("remove_row", { number }), hidden: id === this.#blank });
      for (const [role, input] of row.inputs) {
        const text = written.get(id)?.[role] ?? table.cells[role]?.[index] ?? "";
        const flagged = fault?.role === role && (text !== "" || id !== editing);
        fill(input, text);
        input.dataset.settled = text;
        set(input, {
          "aria-label": t("cell", { number, name: names[role] ?? "" }),
          readonly: table.fixed.includes(role) && "",
          "aria-invalid": flagged && "true",
          title: flagged && fault.message,
          placeholder: id === this.#blank && role === "x" && t("new_row"),
        });
      }
    });
    arrange(this.#body, [...this.#rows.values()]);
    this.#drawPager(lastPage);
    this.#drawMessages(editing);
  }

  /** @param {number} lastPage */
  #drawPager(lastPage) {
    const [start, count] = [this.#page * PAGE, this.#ids.length - 1];
    this.#pager.hidden = !lastPage;
    const range = { first: start + 1, last: Math.min(start + PAGE, count), count };
    write(this.#range, start < count ? t("rows", range) : t("new_row"));
    this.#turn.forEach((turn, k) => {
      set(turn, { "aria-label": t(k ? "later_rows" : "earlier_rows"), disabled: this.#page === (k ? lastPage : 0) });
    });
  }

  /** @param {number} editing The id of the row that has the focus, which may not be finished yet. */
  #drawMessages(editing) {
    const { faults, faultCount } = store.payload;
    const told = faults.filter(
      ({ id }) => id !== editing || this.#rows.get(id)?.element.querySelector("[aria-invalid]"),
    );
    const more = faultCount > 2 ? [t("more_faults", { count: faultCount - 2 })] : [];
    write(this.#faults, [...told.slice(0, 2).map(({ message }) => message), ...more].join("\n"));
    this.#pasting.draw();
  }
}
