// What a block of cells from a spreadsheet does when it is pasted into the table.

/** @typedef {{ key: string, values?: Record<string, number> }} Note A sentence of board.toml. */
/**
 * @typedef {object} Sheet The table as the student sees it.
 * @property {number[]} ids Its rows, without the blank last one.
 * @property {Role[]} roles
 * @property {Cells} names The names that new data without headings would keep.
 * @property {boolean} own Whether the numbers are the student's, not an example's.
 */

/** A spreadsheet quotes a cell that holds a line break. */
const QUOTED = /(^|[\t\n])"((?:[^"\t]|"")*)"(?=$|[\t\n])/g;
/** Only enough to tell a heading from a measurement. Python reads the numbers. */
const NUMBER = /^[-+−–ー]? ?[.,]?\d[\d.,' ]*((e|[×x*·] ?10\^?)[-+−]?\d+)?$/i;
const SEPARATED = /\S[,;|，、 ]+\S/;

/** @param {string[]} line */
const hasNumber = (line) => line.some((text) => NUMBER.test(text.normalize("NFKC")));
/** @param {string[]} line */
const hasText = (line) => line.some(Boolean);

/** Lines of equal length, without blank columns or blank last lines. @param {string} text */
export function readBlock(text) {
  const lines = text
    .replace(/\r\n?/g, "\n")
    .replace(QUOTED, (_, before, inside) => before + inside.replaceAll('""', '"').replaceAll("\n", " "))
    .split("\n")
    .map((line) => line.split("\t").map((cell) => cell.trim()));
  const filled = new Set(lines.flatMap((line) => line.flatMap((cell, column) => (cell ? [column] : []))));
  const columns = [...filled].sort((a, b) => a - b);
  return lines.slice(0, lines.map(hasText).lastIndexOf(true) + 1).map((line) => columns.map((k) => line[k] ?? ""));
}

/** @param {string[][]} block */
export const isOneCell = (block) => block.length === 1 && block[0].length === 1;

/** How many lines at the top are headings. @param {string[][]} block @param {number} row Where it is pasted. */
function headingCount(block, row) {
  const onHeading = row < 0;
  if (isOneCell(block)) return onHeading ? 1 : 0;
  const firstNumbers = block.findIndex(hasNumber);
  if (firstNumbers < 0) return onHeading || (row === 0 && block.length === 1) ? 1 : 0;
  return block.slice(0, firstNumbers).map(hasText).lastIndexOf(true) + 1;
}

/** `L` over `m`, `(m)` or `[m]` is `L (m)`. @param {string} name @param {string} [unit] */
const withUnit = (name, unit) => (unit ? `${name} (${unit.replace(/^[([（［](.*)[)\]）］]$/, "$1")})` : name);

/**
 * Why a block cannot be taken whole and for certain. The Data page can show what it understood, and ask.
 * @param {string[][]} headings @param {string[][]} lines @param {number} column @param {number} columns
 * @returns {Note | null}
 */
function obstacle(headings, lines, column, columns) {
  const block = [...headings, ...lines];
  const count = block[0].length;
  if (count > columns) return { key: "paste_too_wide", values: { count, columns } };
  if (column + count > columns) return { key: "paste_further_left", values: { count } };
  // Without tabs, 1,5 may be one number or two.
  if (count === 1 && block.length > 1 && lines.some(([text]) => SEPARATED.test(text)))
    return { key: "paste_elsewhere" };
  const hasTitle = headings.length > 2 || (headings.length === 2 && !headings[0].every(Boolean));
  return hasTitle ? { key: "paste_titled" } : null;
}

/**
 * The edits for a block, which make one undo step, and what to tell the student.
 * @param {string[][]} block
 * @param {import("./keys.js").Place} place
 * @param {Sheet} sheet
 * @param {number} freshId The first of a run of unused row ids.
 * @returns {{ edits: Edit[], note: Note | null }}
 */
export function pasted(block, { row, column }, sheet, freshId) {
  const split = headingCount(block, row);
  const [headings, lines] = [block.slice(0, split).filter(hasText), block.slice(split)];
  const refusal = obstacle(headings, lines, column, sheet.roles.length);
  if (refusal) return { edits: [], note: refusal };

  const roles = sheet.roles.slice(column, column + block[0].length);
  const top = Math.max(row, 0);
  const hasPoints = roles.includes("x") && roles.includes("y") && lines.length > 0;
  // A few bare rows over the student's own may be corrections. Anything else from the top is a new table.
  const isWhole = row < 0 || headings.length > 0 || (!sheet.own && lines.length > 1);
  const replaces = top === 0 && hasPoints && isWhole;
  const ids = replaces ? [] : sheet.ids;

  const clear = /** @type {const} */ ({ type: "clear", sigma: roles.includes("sigma") });
  /** @type {Edit[]} */
  const edits = replaces ? [clear] : [];
  roles.forEach((role, k) => {
    const name = withUnit(headings[0]?.[k] ?? "", headings[1]?.[k]) || (replaces && sheet.names[role]);
    // Headings pasted under other rows come with more of the same data, which has its names.
    if (name && top === 0) edits.push({ type: "rename", role, name });
  });
  /** @type {[number, Cells][]} */
  const rows = lines.map((line, k) => [
    ids[top + k] ?? freshId + k,
    Object.fromEntries(roles.map((role, j) => [role, line[j]])),
  ]);
  if (rows.length) edits.push({ type: "put", rows });

  // The student's own table gets the notice that all replaced work gets.
  if (replaces) return { edits, note: sheet.ids.length && !sheet.own ? { key: "paste_replaced" } : null };
  const end = top + lines.length;
  const leavesOldRows = lines.length > 1 && end < ids.length;
  return { edits, note: leavesOldRows ? { key: "paste_left_rows", values: { first: end + 1 } } : null };
}
