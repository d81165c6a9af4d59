// Gradient descent on S, by the formulas that SymPy printed.

export const MOST_ITERATIONS = 2000;
/** S − S_min, as a share of the data's spread, below which the line is the best one to the digits shown. */
const ARRIVED = 1e-11;
/** How many times S − S_min must grow for the line to have left the plot. */
const DIVERGED = 1e4;

/** @typedef {Parameters<Formula>[0]} Inputs */

/**
 * Each line on the way, from the one in `start`. Two x must differ.
 * @param {Inputs} start @param {number} rate @param {Record<string, Formula>} formulas
 * @returns {{ lines: Inputs[], outcome: "already" | "arrives" | "crawls" | "diverges" }}
 */
export function descend(start, rate, { dIntercept, dSlope, gapPart, tiltPart }) {
  const excess = (/** @type {Inputs} */ line) => gapPart(line) + tiltPart(line);
  const [atStart, lines] = [excess(start), [start]];
  const nearEnough = ARRIVED * (start.Cyy || atStart);
  if (atStart <= nearEnough) return { lines, outcome: "already" };
  for (let line = start; lines.length <= MOST_ITERATIONS; ) {
    const [drop, turn] = [rate * dIntercept(line), rate * dSlope(line)];
    // A line is held by its gap at x̄, which moves with both coefficients.
    line = { ...line, gap: line.gap - drop - turn * line.mx, b2: line.b2 - turn };
    const hasDiverged = !(excess(line) < DIVERGED * atStart);
    if (hasDiverged) return { lines, outcome: "diverges" };
    lines.push(line);
    if (excess(line) <= nearEnough) return { lines, outcome: "arrives" };
  }
  return { lines, outcome: excess(lines[MOST_ITERATIONS]) > atStart * (1 + 1e-9) ? "diverges" : "crawls" };
}
