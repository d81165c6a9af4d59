/** For storage, which a browser may refuse or find full, and for what it holds. @template T @param {() => T} action */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
