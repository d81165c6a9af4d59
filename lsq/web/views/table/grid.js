// The table with all its columns. Python works out the computed ones, so nothing is previewed here.

import { newId } from "../../store.js";
import { arrange, html, isComposing, set, write } from "../dom.js";
import { cell, fill } from "./cell.js";

/** @param {Grid["columns"]} columns @param {(column: GridColumn) => HTMLInputElement} make @param {"th" | "td"} tag */
function row(columns, make, tag) {
  const [number, inputs] = [html("th", { scope: "row" }), columns.map(make)];
  return { number, inputs, element: html("tr", {}, number, ...inputs.map((input) => html(tag, {}, input))) };
}

/** @param {number} id @returns {(column: GridColumn) => HTMLInputElement} */
function cellsOf(id) {
  return ({ column, isComputed }) => {
    const input = cell((text) => ({ type: "write", id, column, text }), { "data-column": `${column}` });
    set(input, { readonly: isComputed && "", tabindex: isComputed && "-1" });
    return input;
  };
}

/** @param {GridColumn} shown */
function heading({ column }) {
  return cell((name) => ({ type: "retitle", column, name }), { "data-column": `${column}` });
}

export function grid() {
  const [head, body] = [html("thead"), html("tbody")];
  const [cut, faults] = [html("small"), html("p", { class: "faults", role: "status" })];
  const table = html("table", {}, head, body);
  const element = html("div", { class: "lsq-table", "data-lsq": "grid" }, html("div", { class: "scroller" }, table));
  element.append(cut, faults);
  /** @type {Map<number, ReturnType<typeof row>>} */
  let rows = new Map();
  let [names, outline, blank] = [row([], heading, "th"), "", newId()];

  // Enter goes down the column.
  element.addEventListener("keydown", (event) => {
    const input = event.target;
    if (!(input instanceof HTMLInputElement) || event.key !== "Enter" || isComposing(event)) return;
    const column = [...element.querySelectorAll(`input[data-column="${input.dataset.column}"]`)];
    input.blur();
    /** @type {HTMLElement} */ (column[column.indexOf(input) + 1] ?? input).focus();
  });

  /** @param {Grid} shown @param {Record<string, string>} words */
  function draw({ ids, columns, isWhole, faults: told }, words) {
    const now = JSON.stringify(columns.map(({ column, isComputed }) => [column, isComputed]));
    if (now !== outline) [names, rows, outline] = [row(columns, heading, "th"), new Map(), now];
    if (ids.includes(blank)) blank = newId();
    const listed = isWhole ? [...ids, blank] : ids;
    rows = new Map(listed.map((id) => [id, rows.get(id) ?? row(columns, cellsOf(id), "td")]));
    for (const [k, { name }] of columns.entries()) {
      fill(names.inputs[k], name);
      set(names.inputs[k], { "aria-label": words.heading, title: name });
    }
    for (const [place, { number, inputs }] of [...rows.values()].entries()) {
      write(number, `${place + 1}`);
      for (const [k, { name, cells }] of columns.entries()) {
        fill(inputs[k], cells[place] ?? "");
        set(inputs[k], { "aria-label": `${name}, ${place + 1}` });
      }
    }
    table.style.setProperty("--columns", `${columns.length}`);
    arrange(head, [names.element]);
    arrange(
      body,
      [...rows.values()].map((one) => one.element),
    );
    write(cut, isWhole ? "" : words.cut);
    write(faults, told.join("\n"));
  }
  return { element, draw };
}
