// What a key means in the table. The headings are row −1.

/** @typedef {{ row: number, column: number }} Place */

/**
 * Where a key leads, or null if it belongs to the text or to the browser. The place may lie outside the table.
 * @param {{ key: string, shiftKey: boolean }} press
 * @param {Place} from
 * @param {{ rows: number, columns: number, editing: boolean, tabbed: boolean }} table
 *   While `editing`, ← and → move the caret. If `tabbed`, Tab led to this cell.
 * @returns {Place | null}
 */
export function destination({ key, shiftKey }, from, { rows, columns, editing, tabbed }) {
  const { row, column } = from;
  const endsRow = column === columns - 1;
  const [above, below] = [row - 1, row + 1].map((to) => ({ row: to, column }));
  const movesCaret = editing || shiftKey;
  switch (key) {
    case "Enter":
      if (shiftKey) return above;
      return tabbed && endsRow ? following(from, columns) : below;
    case "ArrowUp":
      return above;
    case "ArrowDown":
      return below;
    case "ArrowLeft":
      return movesCaret ? null : { row, column: column - 1 };
    case "ArrowRight":
      return movesCaret ? null : { row, column: column + 1 };
    case "Tab":
      // The browser's own Tab would not turn the page. From the last row, it leaves the table.
      return !shiftKey && endsRow && row < rows - 1 ? following(from, columns) : null;
    default:
      return null;
  }
}

/** The next cell in reading order. @param {Place} place @param {number} columns @returns {Place} */
export const following = ({ row, column }, columns) =>
  column < columns - 1 ? { row, column: column + 1 } : { row: row + 1, column: 0 };
