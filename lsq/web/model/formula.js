// A formula from Python, as a function. It arrives as a list of operations and is never run as text.

/** @typedef {(coefficients: number[], x: number) => number} Evaluate */

/** @type {Record<string, (u: number) => number>} */
export const FUNCTIONS = {
  exp: Math.exp,
  ln: Math.log,
  log10: Math.log10,
  sqrt: Math.sqrt,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  abs: Math.abs,
};

/** @type {Record<string, (a: Evaluate, b: Evaluate) => Evaluate>} */
const OPERATORS = {
  add: (a, b) => (c, x) => a(c, x) + b(c, x),
  subtract: (a, b) => (c, x) => a(c, x) - b(c, x),
  multiply: (a, b) => (c, x) => a(c, x) * b(c, x),
  divide: (a, b) => (c, x) => a(c, x) / b(c, x),
  power: (a, b) => (c, x) => a(c, x) ** b(c, x),
};

/** @param {Shape["formula"]} operations Each follows what it operates on. @returns {Evaluate} */
export function interpret(operations) {
  /** @type {Evaluate[]} */
  const stack = [];
  for (const [kind, text] of operations) {
    const number = Number(text);
    if (kind === "number") stack.push(() => number);
    else if (kind === "coefficient") stack.push((c) => c[number]);
    else if (kind === "x") stack.push((_, x) => x);
    else if (kind in OPERATORS) {
      const [a, b] = stack.splice(-2);
      stack.push(OPERATORS[kind](a, b));
    } else {
      const [inner] = stack.splice(-1);
      const outer = kind === "negate" ? (/** @type {number} */ u) => -u : FUNCTIONS[text];
      stack.push((c, x) => outer(inner(c, x)));
    }
  }
  return stack[0];
}
